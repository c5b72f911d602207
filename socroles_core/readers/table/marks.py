"""Fields whose cells are counts or say yes or no."""

import pyarrow as pa
import pyarrow.compute as pc

from socroles_core.errors import InputError
from socroles_core.notes import Remedy
from socroles_core.readers.table.fields import map_key
from socroles_core.readers.table.layout import Layout
from socroles_core.readers.table.values import FLAGS, by_value, count_of, looked_up, present


def counts(layout: Layout, name: str, cells: dict[str, pa.Array]) -> pa.Array:
    filled = present(cells[name])
    numbers = by_value(filled, count_of, pa.int64())
    if numbers.null_count > filled.null_count:
        raise _misfit(layout, name, filled.filter(pc.and_(filled.is_valid(), numbers.is_null())), "a whole number")
    return numbers


def marked(layout: Layout, name: str, cells: dict[str, pa.Array]) -> pa.Array:
    """Yes or no for each row. Any one of the field's columns can say yes, as admin and moderator both do."""
    columns = {layout.mapping[name]: cells[name]} | {
        column: cells[f"{name}:{column}"] for column in layout.further.get(name, [])
    }
    return pc.max_element_wise(
        *(_answers(layout, name, column, present(found)).cast(pa.int8()) for column, found in columns.items())
    ).cast(pa.bool_())


def _answers(layout: Layout, name: str, column: str, cells: pa.Array) -> pa.Array:
    vocabulary = layout.vocabulary(name, column)
    answers = looked_up(cells, vocabulary, pa.bool_())
    unknown = cells.filter(pc.and_(cells.is_valid(), answers.is_null()))
    if not len(unknown) or not FLAGS.keys() <= vocabulary.keys():
        return answers
    if name in ("is_private", "is_deleted") and pc.all(pc.match_substring_regex(unknown, r"\d")).as_py():
        return pc.coalesce(answers, pc.match_substring_regex(cells, "[1-9]"))  # for whom it is, or when it went
    raise _misfit(layout, name, unknown, "yes or no", column)


def _misfit(layout: Layout, name: str, cells: pa.Array, expected: str, column: str = "") -> InputError:
    column = column or layout.mapping[name]
    cell = cells[0].as_py()
    return InputError(
        f'{layout.sheet.place(column, layout.sheet.row_of(column, cell))}: "{cell[:40]}" is not {expected}. '
        "Correct it.",
        Remedy("Or leave the column unread", f"map.{map_key(layout.kind, name)}", ("",)),
    )
