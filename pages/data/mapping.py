"""The preview of an upload's tables, with the guessed columns and the choices that settle an ambiguous file."""

import math

import streamlit as st

from pages.data import intake
from pages.data.intake import Intake
from pages.shared import text, workspace
from socroles_core.audience import Right
from socroles_core.readers.table import FIELDS, TablePreview
from socroles_core.settings import Reading

_DATES = {"auto": "Work it out", "day-first": "Day first: 31/12/2024", "month-first": "Month first: 12/31/2024"}
_NOT_READ = "(not read)"
FIRST_FIELDS = 8


def show(taken: Intake) -> None:
    if taken.doubt:
        _ask(taken)
    elif taken.outcome:
        st.success(text.escaped(taken.outcome), icon=":material/check:")
    space, settings = workspace.current(), taken.reading
    if taken.is_forgotten:
        space.show_refusal("mapping")
        text.quiet("The uploaded backup has been deleted again. To read it in another way, give its path.")
        return
    title = "Check how it was read" if taken.made else "Say how to read it"
    is_open = bool(taken.previews or taken.tables or space.control == "mapping") and not taken.doubt
    with st.expander(title, expanded=is_open), st.form(f"mapping-{taken.key}", border=False):
        columns = dict(settings.map)
        tables = _tables(taken.tables, settings.tables) if taken.tables else list(settings.tables)
        for number, table in enumerate(taken.previews):
            columns |= _table(table, f"{taken.key}-{number}")
        with st.container(horizontal=True, vertical_alignment="bottom"):
            dates = st.selectbox(
                "Order of dates",
                list(_DATES),
                list(_DATES).index(settings.dates or "auto"),
                format_func=_DATES.__getitem__,
                help="Only needed when no date in the file settles it.",
            )
            encoding = st.text_input(
                "Encoding",
                settings.encoding or "",
                placeholder="Work it out",
                help="Only needed when letters look wrong: utf-8, cp1252, shift_jis and so on.",
            )
            private = st.checkbox(
                "Include private messages", settings.private_messages, help="They are left out unless you ask for them."
            )
        if st.form_submit_button("Read again", type="primary", help="Read the same files with these choices."):
            with space.refusing("mapping"):
                chosen = {"dates": dates, "encoding": encoding.strip() or None, "private_messages": private}
                taken.reading = Reading.checked({"map": columns, "tables": tables, **chosen})
                intake.read(space, taken)
            st.rerun()
        space.show_refusal("mapping")


def _tables(offered: list[str], before: tuple[str, ...]) -> list[str]:
    """The tables of a database that the user chooses, and their public sections as TABLE:SECTION."""
    names, sections = [name for name in offered if ":" not in name], [name for name in offered if ":" in name]
    tables_before = {entry.partition(":")[0] for entry in before}
    chosen = st.multiselect(
        "Tables to read",
        names,
        [name for name in names if name in tables_before],
        placeholder="Work it out",
        help="The database's tables of public messages. Leave out those of private ones.",
    )
    if not sections:
        return chosen
    may_name = workspace.current().analysis.may(Right.FILES)
    labels = {
        entry: entry.partition(":")[2] if may_name else f"Section {number}" for number, entry in enumerate(sections, 1)
    }
    public = st.multiselect(
        "Tables to read: their public sections",
        sections,
        [entry for entry in sections if entry in before or f"{entry.partition(':')[0]}:*" in before],
        labels.__getitem__,
        placeholder="Choose the sections that every member may read",
        help="The database does not say which these are. Messages in any other section count as private.",
    )
    return chosen + [entry for entry in public if not chosen or entry.partition(":")[0] in chosen]


def _ask(taken: Intake) -> None:
    space = workspace.current()
    text.warning(taken.doubt)
    with st.container(horizontal=True):
        apart = st.button("Open it as a new community", type="primary", help="The open community stays as it is.")
        forced = st.button("Update all the same", help="This changes the open community for good.")
        st.button("Cancel", type="tertiary", on_click=intake.dismiss, args=(space,), help="Forget these files.")
    if apart or forced:
        with space.refusing("mapping"):
            intake.read(space, taken if forced else Intake(taken.files), force=forced)
        st.rerun()


def _table(table: TablePreview, key: str) -> dict[str, str]:
    """The fields for which the user chose another column than the one shown."""
    names = {column: column for column in (_NOT_READ, *table.columns)}
    if not workspace.current().analysis.may(Right.FILES):
        if not table.has_header:  # what passes for one may be its first row
            names |= {column: f"Column {number}" for number, column in enumerate(table.columns, 1)}
        text.heading(f"A table of {table.kind}", "Its rows are hidden while pseudonyms are on.")
    elif table.rows.empty:
        text.heading(table.name, f"Read as a table of {table.kind}.")
    else:
        text.heading(table.name, f"Read as a table of {table.kind}. These are its first rows.")
        st.dataframe(table.rows.head(5), hide_index=True)
    options, chosen = list(names), {}
    text.quiet("Columns")
    fields = sorted(FIELDS[table.kind].items(), key=lambda item: (not item[1].required, item[0] not in table.mapping))
    first = max(FIRST_FIELDS, 4 * math.ceil((len(table.mapping) + len(table.missing)) / 4))
    shown_fields = st.container()
    folded_fields = st.expander("More fields") if len(fields) > first else shown_fields
    for number, (name, field) in enumerate(fields):
        shown = table.mapping.get(name, _NOT_READ)
        label = f"{field.label} (needed)" if name in table.missing else field.label
        if number % 4 == 0:  # row by row, so that a phone and the Tab key keep their order
            places = (shown_fields if number < first else folded_fields).columns(4)
        column = places[number % 4].selectbox(
            label,
            options,
            options.index(shown),
            names.__getitem__,
            help=field.help,
            key=workspace.current().key(f"map-{key}-{name}"),
        )
        if column != shown:
            chosen[name] = "" if column == _NOT_READ else column
    # Left to itself, the next reading would find another use for a column that was taken off its field.
    if table.kind == "messages" and any(table.mapping.get(name) for name in chosen):
        return dict.fromkeys({"recipient_id"} - table.mapping.keys(), "") | chosen
    return chosen
