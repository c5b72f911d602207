"""How to export from each platform. The texts are the Markdown files in export_guides/, which the docs link to."""

from importlib.resources import files

_FILE_NAMES: tuple[str, ...] = (
    "discourse",
    "slack",
    "discord",
    "telegram",
    "reddit",
    "stack-exchange",
    "mailing-lists",
    "convokit",
)
_FILE_NAMES += ("github", "whatsapp", "irc")


def _guide(name: str) -> tuple[str, str]:
    text = (files("socroles_core.readers") / "export_guides" / f"{name}.md").read_text(encoding="utf-8")
    heading, _, body = text.partition("\n")
    return heading.removeprefix("# "), body.strip()


EXPORT_GUIDES: dict[str, str] = dict(map(_guide, _FILE_NAMES))
