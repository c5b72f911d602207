"""The user's corrections to the guess: which column fills which field."""

from collections.abc import Iterable, Mapping

from socroles_core.errors import InputError
from socroles_core.readers.table.fields import FIELDS, map_key
from socroles_core.readers.table.sheet import Sheet, name_key

MOST_COLUMNS_LISTED = 60

_KEYS = [key for fields in FIELDS.values() for key in fields]
_SPELLINGS = (
    {name_key(key.removeprefix("members.")): key for key in FIELDS["members"]}
    | {name_key(key.removesuffix("_id")): key for key in _KEYS}
    | {name_key(f"messages.{key}"): key for key in FIELDS["messages"]}
    | {name_key(key): key for key in _KEYS}
    | {"time": "created_at", "date": "created_at", "id": "message_id", "authorname": "author", "replyto": "parent_id"}
)


def checked_fields(corrections: Mapping[str, str]) -> dict[str, str]:
    """The corrections under their fields' proper names."""
    if wrong := [field for field in corrections if name_key(field) not in _SPELLINGS]:
        raise InputError(f'The mapping is wrong: there is no field "{wrong[0]}". The fields are {", ".join(_KEYS)}.')
    return {_SPELLINGS[name_key(field)]: column for field, column in corrections.items()}


def check_columns(corrections: Mapping[str, str], sheets: list[Sheet]) -> None:
    for field, column in corrections.items():
        if column and not any(find_column(column, sheet.columns) for sheet in sheets):
            names = dict.fromkeys(name for sheet in sheets for name in sheet.columns)
            place = sheets[0].name + (" and the other tables" if len(sheets) > 1 else "")
            raise InputError(f'{place}: there is no column "{column}" for {field}. The columns are {quoted(names)}.')


def corrections_for(kind: str, corrections: Mapping[str, str], columns: list[str]) -> dict[str, str]:
    """Those that concern a table of this kind with these columns."""
    found = {
        key.removeprefix(map_key(kind, "")): column and find_column(column, columns)
        for key, column in corrections.items()
        if key in FIELDS[kind]
    }
    return {field: column for field, column in found.items() if column is not None}


def find_column(name: str, columns: list[str]) -> str | None:
    """The column of that name or, failing that, of that name in another spelling."""
    return name if name in columns else next((column for column in columns if name_key(column) == name_key(name)), None)


def quoted(columns: Iterable[str]) -> str:
    names = [f'"{name[:40]}"' for name in columns]
    return ", ".join(names[:MOST_COLUMNS_LISTED]) + (", ..." if len(names) > MOST_COLUMNS_LISTED else "")
