"""The scripts as one text, and what all scenes share."""

import re
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import Any

Scene = dict[str, Any]  # of plain values, as JSON holds them


@cache
def script() -> str:
    """All modules in one scope, which gives `picture`, `corners` and `channel`. So nothing is built or fetched."""
    paths = sorted((path for path in files(__package__).iterdir() if path.name.endswith(".js")), key=str)
    return re.sub(r"(?m)^import .*\n|^export ", "", "".join(path.read_text(encoding="utf-8") for path in paths))


@cache
def style() -> str:
    return (files(__package__) / "live.css").read_text(encoding="utf-8")


def slider(name: str, label: str, values: Sequence[float], value: float, form: str, help: str) -> Scene:
    """One that steps through these values, of which `value` must be one."""
    labels = [form.format(each) for each in values]
    return {
        "name": name,
        "label": label,
        "values": list(values),
        "labels": labels,
        "at": values.index(value),
        "help": help,
    }
