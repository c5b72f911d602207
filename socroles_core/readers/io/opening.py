"""The start of a file, by which its format is recognised."""

import json
import re
from contextlib import suppress
from functools import cache
from itertools import islice
from pathlib import PurePosixPath
from typing import Any, Self

from socroles_core.errors import InputError
from socroles_core.readers.io.files import SourceFile
from socroles_core.readers.io.json_stream import LongList, json_documents

# What an abridged file keeps: enough for any platform's first records, with all their keys.
FIRST_ITEMS = 10
FIRST_KEYS = FIRST_CHARACTERS = 200


class Opening:
    def __init__(self, file: SourceFile) -> None:
        self._file = file
        self.name = file.name
        head = file.start()
        self.text = head.decode(json.detect_encoding(head), errors="ignore").lstrip()
        self.is_json = self.text.startswith(("{", "["))

    @property
    def path(self) -> PurePosixPath:
        return self._file.path

    @classmethod
    def abridged(cls, file: SourceFile) -> Self:
        """The opening with a JSON file's texts and lists cut short, so that a long one hides no key that follows it."""
        opening = cls(file)
        with suppress(InputError):  # whoever gets a damaged file says what is wrong with it
            if opening.is_json:
                documents = islice(json_documents(file), FIRST_ITEMS)
                opening.text = "\n".join(json.dumps(_abridged(each), ensure_ascii=False) for each in documents)
        return opening

    def has(self, *keys: str) -> bool:
        """Whether the file is JSON with a field of each name, at any depth. "a|b" asks for either."""
        for key in keys:  # noqa: SIM110  # it is asked a million times of a large export, and all() takes twice as long
            if not (self.is_json and _field(key).search(self.text)):
                return False
        return True


def _abridged(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _abridged(inner) for key, inner in islice(value.items(), FIRST_KEYS)}
    if isinstance(value, list | LongList):
        return list(map(_abridged, islice(value, FIRST_ITEMS)))
    return value[:FIRST_CHARACTERS] if isinstance(value, str) else value


@cache
def _field(names: str) -> re.Pattern[str]:
    return re.compile(rf'"(?:{names})"\s*:')
