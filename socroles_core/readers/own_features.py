"""Reading a researcher's own columns, and finding the members whom they are about."""

import re

import numpy as np
import pandas as pd

from socroles_core.common import counted, listed
from socroles_core.community import Community
from socroles_core.community.own_features import OwnFeatures
from socroles_core.errors import InputError
from socroles_core.readers.io.files import SourceFile
from socroles_core.readers.table.formats import read_sheets
from socroles_core.readers.table.sheet import ROW, Request, Sheet, name_key
from socroles_core.settings import Window

MOST_COLUMNS = 20
_MEMBER = ("memberid", "authorid", "userid", "id", "member", "author", "user", "username", "name")  # the surest first
_WINDOW = ("window", "period")
_UNKNOWN = ("na", "n/a", "nan", "null", "none", "-", "–")
_TRUTHS = {"true": "1", "yes": "1", "false": "0", "no": "0"}
_LABELS: dict[Window, str] = {
    "year": r"\d{4}",
    "quarter": r"\d{4}-Q[1-4]",
    "month": r"\d{4}-\d\d",
    "week": r"\d{4}-W\d\d",
    "day": r"\d{4}-\d\d-\d\d",
}


def read_own_features(file: SourceFile, community: Community, encoding: str | None = None) -> OwnFeatures:
    """A table with a column of member ids or names, perhaps one of windows, and numbers. An empty cell is unknown."""
    sheet = read_sheets(file, Request(lambda cell: name_key(cell) in (*_MEMBER, *_WINDOW), encoding))[0]
    by_key = {name_key(column): column for column in sheet.columns}
    who = [by_key[key] for key in _MEMBER if key in by_key]
    when = [by_key[key] for key in _WINDOW if key in by_key][:1]
    columns = [column for column in sheet.columns if column not in (*who, *when) and len(sheet.distinct(column))]
    if not who:
        raise InputError(f'{sheet.name}: no column of members was found. Head it "member_id" or "name".')
    if not 0 < len(columns) <= MOST_COLUMNS:
        raise InputError(f"{sheet.name} must have from 1 to {MOST_COLUMNS} columns of numbers, and has {len(columns)}.")
    keys, window = {"member_id": _member_ids(sheet, who[0], community)}, None
    if when:
        keys["window"] = _cells(sheet, when[0]).str.upper().str.replace(r"^(\d{4})[ -]?([QW])", r"\1-\2", regex=True)
        window = _window_of(sheet, when[0], keys["window"])
    values = pd.DataFrame(keys | {column: _numbers(sheet, column) for column in columns}).drop_duplicates()
    if (repeats := values.duplicated(list(keys))).any():
        raise InputError(
            f"{sheet.place(who[0], repeats.idxmax())}: this member has other values in an earlier row. Give one row a "
            'member, or a column "window" and one row for each member and window.'
        )
    return OwnFeatures(values.set_index(list(keys)), window)


def _cells(sheet: Sheet, column: str) -> pd.Series:
    """By row number."""
    return pd.Series(sheet.column(column).to_pandas().array, sheet.column(ROW).to_numpy(), dtype="str")


def _member_ids(sheet: Sheet, column: str, community: Community) -> pd.Series:
    """A cell is an id, or a name that only one member has. Results' own apostrophes before formulas do not count."""
    members, cells = community.members, _cells(sheet, column).fillna("")
    by_name = members.drop_duplicates("name", keep=False).set_index("name")["member_id"]
    found = pd.Series(np.nan, cells.index, dtype="str")
    for spelling in (cells, cells.str.removeprefix("'")):
        ways = [spelling.where(spelling.isin(members["member_id"])), spelling.map(by_name).astype("str")]
        for way in ways[::-1] if name_key(column).endswith("name") else ways:
            found = found.fillna(way)
    if len(unknown := cells[found.isna()].drop_duplicates()):
        examples = listed(f'"{cell}"' for cell in unknown.head(3))
        raise InputError(
            f"{sheet.place(column, unknown.index[0])}: {counted(len(unknown), 'value is', 'values are')} neither the "
            f"id of a member nor a name that just one has, such as {examples}. Use the member_id of members.csv."
        )
    return found


def _window_of(sheet: Sheet, column: str, labels: pd.Series) -> Window:
    window = next((unit for unit, form in _LABELS.items() if re.fullmatch(form, str(labels.iloc[0]))), None)
    fits = labels.fillna("").str.fullmatch(_LABELS[window or "year"])
    if not (window and fits.all()):
        raise InputError(
            f"{sheet.place(column, fits.idxmin())}: windows must be of one length and written as in features.csv: "
            "2024, 2024-Q3, 2024-09, 2024-W35 or 2024-09-30."
        )
    return window


def _numbers(sheet: Sheet, column: str) -> pd.Series:
    """A comma is a decimal mark, unless points are. Where all are as in 1,234, it could be either."""
    cells = _cells(sheet, column)
    text = cells.str.lower().replace(_TRUTHS).str.replace(r"[\s\u00a0\u202f']", "", regex=True).str.replace("−", "-")
    text = text.mask(text.isin(_UNKNOWN))
    with_commas = text[text.str.contains(",", na=False)]
    if len(with_commas) and with_commas.str.fullmatch(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?").all():
        if not text.str.contains(r"\.|,.*,", na=False).any():
            raise InputError(
                f"{sheet.place(column, with_commas.index[0])}: the comma in {with_commas.iloc[0]} could mark decimals "
                "or thousands. Write the numbers with a decimal point and no separators."
            )
        text = text.str.replace(",", "")
    elif len(with_commas):
        text = text.str.replace(r"\.(?=\d{3}([.,]|$))", "", regex=True).str.replace(",", ".")
    numbers = pd.to_numeric(text, errors="coerce").astype(float)
    if (is_wrong := text.notna() & ~np.isfinite(numbers)).any():
        row = is_wrong.idxmax()
        raise InputError(
            f'{sheet.place(column, row)}: "{cells[row][:40]}" is not a number. Correct it, or leave it empty.'
        )
    return numbers
