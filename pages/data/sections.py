"""The tabs of the Data page."""

import streamlit as st
from markupsafe import Markup

from pages.data import intake
from pages.shared import controls, pickers, text, views, workspace
from socroles_core.common import counted, listed
from socroles_core.community import SIGNALS
from socroles_core.readers.guides import EXPORT_GUIDES
from socroles_core.readers.table import template_csv


def what_was_read() -> None:
    analysis = workspace.current().analysis
    provenance, sizes = analysis.provenance, analysis.sizes
    if not analysis.has_messages:
        text.heading(
            f"{counted(sizes['documents'], 'document')} in {counted(sizes['affiliations'], 'affiliation')}",
            f"{counted(sizes['actors'], 'actor')} were looked for.",
        )
        text.notes(provenance.notes)
        return
    left, right = st.columns([1, 1.7], gap="large")
    with left:
        text.heading("Read", listed(f"{counted(count, 'file')} ({name})" for name, count in provenance.formats.items()))
        skipped = [f"{reason.capitalize()}: {count:,}" for reason, count in provenance.skipped.items()]
        text.heading("Skipped", text.lines(skipped) or "Nothing.")
        text.heading(
            "The source gives",
            listed(
                signal.label.lower() for name, signal in SIGNALS.items() if name in analysis.activity.signals
            ).capitalize()
            or "Authors and dates only",
        )
        text.notes([*provenance.notes, *analysis.activity.notes])
    with right:
        missing = [
            (signal.label, signal.cost) for name, signal in SIGNALS.items() if name not in analysis.activity.signals
        ]
        text.heading(
            "Missing, and what that costs", "What a source lacks is unknown, never zero." if missing else "Nothing."
        )
        text.notes(Markup("<b>{}.</b> {}").format(*signal) for signal in missing)


def narrowing() -> None:
    space = workspace.current()
    analysis, scope = space.analysis, space.settings.scope
    if not analysis.has_messages:
        text.notice("Documents have no dates, sections or accounts to narrow by.")
        return
    left, right = st.columns(2, gap="large")
    with left:
        first, last = analysis.lookups.extent()
        controls.period("Dates", "scope", first.date(), last.date(), "Only messages of these days are analysed.")
        sections = analysis.directory.sections
        controls.showing(
            st.multiselect,
            "Sections",
            "sections",
            [name for name in scope.sections if name in sections],
            lambda chosen: space.update({"scope.sections": chosen}),
            options=list(sections),
            format_func=sections.__getitem__,
            placeholder="All sections",
            disabled=not sections,
            help="Only messages in these sections are analysed.",
        )
        controls.bound(
            st.toggle,
            "Analyse bots too",
            "scope.include_bots",
            help="Bots' messages are counted either way, but by default bots get no role, class or ties.",
        )
    with right:
        labels = pickers.member_options(
            "accounts",
            -analysis.lookups.account_messages(),
            [*scope.left_out, *st.session_state.get(space.key("merge"), ())],
        )
        controls.showing(
            st.multiselect,
            "Leave out accounts",
            "left-out",
            list(scope.left_out),
            lambda chosen: space.update(
                lambda now: {"scope.left_out": _edited(now.scope.left_out, scope.left_out, chosen)}
            ),
            options=list(labels),
            format_func=labels.__getitem__,
            placeholder="Nobody",
            help="Such as test accounts, or bots that the source does not mark.",
        )
        text.quiet("As with bots, their messages still count in the totals, but give nobody a role, class or tie.")
        _merges(labels)


def _edited(now: tuple[str, ...], shown: tuple[str, ...], chosen: list[str]) -> list[str]:
    """The user's edit of the list that they saw, made to the list as it is now."""
    kept = [member_id for member_id in now if member_id in chosen or member_id not in shown]
    return kept + [member_id for member_id in chosen if member_id not in shown and member_id not in now]


def _merges(labels: dict[str, str]) -> None:
    space = workspace.current()
    merges, key = space.settings.scope.merges, space.key("merge")

    def merge() -> None:
        space.update(lambda now: {"scope.merges": [*now.scope.merges, st.session_state[key]]})
        st.session_state[key] = []

    def undo(accounts: tuple[str, ...]) -> None:
        space.update(lambda now: {"scope.merges": [other for other in now.scope.merges if other != accounts]})

    person = st.multiselect(
        "Merge one person's accounts",
        list(labels),
        format_func=labels.__getitem__,
        key=key,
        placeholder="Choose two or more",
        help="The first that you choose gives the name.",
    )
    st.button(
        "Merge", disabled=len(person) < 2, on_click=merge, help="Count these accounts as one member. It can be undone."
    )
    for number, accounts in enumerate(merges):
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            text.html(
                "{}", " + ".join(space.analysis.directory.labels(accounts).fillna("an account that is no longer there"))
            )
            st.button(
                "Undo",
                key=f"unmerge-{number}",
                type="tertiary",
                on_click=undo,
                args=(accounts,),
                help="Count these accounts apart again.",
            )


def documents() -> None:
    space = workspace.current()
    text.quiet("Find who is named together in texts such as news, minutes or chapters. Documents give the graph only.")
    turn = st.session_state.setdefault("documents-turn", 0)
    left, right = st.columns(2)
    texts = left.file_uploader(
        "Texts",
        accept_multiple_files=True,
        key=f"texts-{turn}",
        help="Text files, an archive of them (a subfolder is an affiliation), or a table with a column of texts.",
    )
    actors = right.file_uploader(
        "Actors", key=f"actors-{turn}", help="One name a line, or a table with the columns name and aliases."
    )
    if (
        st.button(
            "Build the graph", type="primary", disabled=not (texts and actors), help="Look for the actors in the texts."
        )
        and actors
    ):
        with space.refusing("documents"):
            intake.take_documents(space, texts, actors)
            st.session_state["documents-turn"] += 1
            pickers.release([*texts, actors])
            st.switch_page(text.page("graph"))
        st.rerun()
    space.show_refusal("documents")


def guides() -> None:
    platform = st.pills(
        "Platform",
        [*EXPORT_GUIDES, "Anything else"],
        default=next(iter(EXPORT_GUIDES)),
        required=True,
        help="Where your community lives.",
    )
    if platform in EXPORT_GUIDES:
        st.markdown(EXPORT_GUIDES[platform])
    else:
        st.markdown(
            "Export a table with a row for each message: CSV, Excel, JSON or Parquet. An author and a time are "
            "enough; threads, parents and text tell much more."
        )
        views.download(
            "Template", template_csv, "template.csv", "A small table with the columns that socroles knows best."
        )
