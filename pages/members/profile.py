"""One member: their class and why, their roles, their closest ties, and the messages behind it all."""

import re
from datetime import datetime

import pandas as pd
import streamlit as st

from pages.shared import quotations, reviews, text, verdicts, views, workspace
from pages.shared.wording import worded
from socroles_core import charts
from socroles_core.advice import TITLES
from socroles_core.audience import Right, View
from socroles_core.charts.style import class_colours, role_colours
from socroles_core.classes import ABOUT, Classes, in_words, reason_for
from socroles_core.common import counted, shortened

MESSAGES = 5
SUBJECTS = 3
RAISED = 20
EXCERPT = 700  # characters


def show(member_id: str) -> None:
    analysis = workspace.current().analysis
    classes, roles, ranking = analysis.classes, analysis.roles, analysis.ranking
    text.html('<div class="large">{}</div>', analysis.directory.label(member_id))
    if member_id not in ranking.index:
        text.notice("This account is not analysed: it is a bot, was left out or merged, or did nothing in these dates.")
        return
    name, role, place = classes.named[member_id], roles.main[member_id], ranking.loc[member_id]
    presence = analysis.presence.loc[member_id]
    is_past = not presence["is_active"] and pd.notna(presence["last_seen"])
    former = "Formerly: " if is_past else ""
    tags = [text.dot(class_colours(classes)[name]) + former + name]
    if role in roles.names:
        tags.append(text.dot(role_colours(roles)[role]) + former + role)
    tags.append(counted(classes.measures.conduct.loc[member_id, "messages"], "message"))
    tags.append(f"Usefulness {place['usefulness']:.2f}, number {place['rank']:,} of {len(ranking):,}")
    if place["in_core"]:
        tags.append("Was in the core" if is_past else "In the core")
    if pd.notna(presence["is_staff"]) and presence["is_staff"]:
        tags.append("Staff")
    text.html("{}", _seen(presence, analysis.span.as_of))
    if analysis.may(Right.NAMES) and (namesakes := analysis.by_name.loc[member_id])["stayed_longer"]:
        text.quiet(
            f"Another account with this name was seen on {namesakes['last_seen']:%Y-%m-%d}. It may be the same person."
        )
    text.html('<span class="tag">{}</span>' * len(tags), *tags)

    _known_by(analysis, member_id)
    _subjects(analysis, member_id, is_past)
    _lists(analysis, member_id)
    if len(quoted := quotations.of(member_id)):
        with st.container(border=True, gap=None):
            text.heading("Their help, in their own words")
            quotations.show(quoted, member_id)

    with st.container(border=True):
        text.heading("Why this class", f"{name}: {classes.gloss(name)}.")
        reason = reason_for(classes, member_id)
        text.html("{}", reason.worded(is_past) if reason else "None of the rules can be applied to this member.")
        text.notes(classes.gaps)
        left, right = st.columns(2, gap="large")
        with left:
            text.heading("Characteristics", "Each on a scale of 0 to 1, as it counts for usefulness.")
            _characteristics(classes, member_id)
        with right:
            text.heading("Degree in every class", "The strongest is given, if it reaches 0.25.")
            views.chart(charts.member_degrees(classes, member_id), "degrees")
    _raised(analysis, member_id)
    left, right = st.columns(2, border=True)
    with left:
        text.heading("Roles over time", "A member can hold several at once.")
        views.chart(charts.member_roles(roles, member_id), "member-roles")
    with right:
        _class_history(analysis, member_id)
    left, right = st.columns(2, border=True)
    with left:
        _ties(analysis, member_id)
    with right:
        text.heading("Latest messages")
        _messages(analysis, analysis.lookups.latest_messages(member_id, MESSAGES))


def _subjects(analysis: View, member_id: str, is_past: bool) -> None:
    talk = analysis.subjects.talk
    if len(own := talk[talk.index == member_id].head(SUBJECTS)):
        with st.container(horizontal=True, vertical_alignment="center", gap="small"):
            st.markdown("Wrote about" if is_past else "Writes about", width="content")
            for row in own.itertuples():
                views.subject_link(row.subject, f"in {counted(row.threads, analysis.health.words.thread)}")


def _lists(analysis: View, member_id: str) -> None:
    for name, found in analysis.shortlists.items():
        entry = found.entries[found.entries["member_id"] == member_id]
        if entry.empty and member_id not in found.set_aside:
            continue
        with st.container(horizontal=True, vertical_alignment="center", wrap=False, border=True):
            with st.container():
                text.heading(
                    f"On the list “{TITLES[name]}”",
                    entry["reason"].iloc[0] if len(entry) else "Reviewed, and set aside.",
                )
            if len(entry):
                reviews.mark_button(name, member_id, entry["evidence_at"].iloc[0])
            else:
                reviews.undo_button(name, member_id)


def _seen(presence: pd.Series, as_of: datetime) -> str:
    if pd.isna(presence["last_seen"]):
        return "Only undated votes are known of this member."
    first, last = (f"{presence[name]:%Y-%m-%d}" for name in ("first_seen", "last_seen"))
    if presence["is_active"]:
        return f"First seen on {first}, and last on {last}."
    silence = counted((as_of - presence["last_seen"]).days, "day")
    when = f"on {last}" if first == last else f"from {first} to {last}"
    return f"Silent for {silence}. Took part {when}, and what follows describes that time."


def _characteristics(classes: Classes, member_id: str) -> None:
    """As text and meters, which wrap on a phone where a chart's labels would be cut."""
    measures = classes.measures
    for name, scaled in measures.scaled.loc[member_id].dropna().items():
        text.html(
            '<b>{}</b> <span class="quiet">{}</span><div class="meter"><i style="width: {:.0%}"></i></div>',
            ABOUT[name].label,
            in_words(name, measures.values.at[member_id, name], measures.conduct.loc[member_id]),
            scaled,
        )


def _raised(analysis: View, member_id: str) -> None:
    if not analysis.may(Right.HARSH_NAMES):
        return
    entries = analysis.to_read.entries
    own = entries[entries["member_id"] == member_id]
    if own.empty:
        return
    # The label stays the same from one verdict to the next, or the box would close.
    flags = f", {own['by_flags'].sum():,} by flags or removals on the platform" if own["by_flags"].any() else ""
    with st.expander(f"{counted(len(own), 'message')} raised for reading{flags}", expanded=len(own) > 1):
        cut = f" These are the {RAISED} most urgent." if len(own) > RAISED else ""
        text.quiet(f"{own['verdict'].count():,} with a verdict. Any judge can misread banter and quotation.{cut}")
        with st.container(height=460 if len(own) > 2 else "content", border=False):
            verdicts.cards(own.head(RAISED), with_authors=False)


def _class_history(analysis: View, member_id: str) -> None:
    history, days = analysis.class_history(member_id)
    text.heading(
        "Class over time", f"Each dot covers the {counted(days, 'day')} up to it, and is judged against such spans."
    )
    if history.empty:
        text.notice("This member's votes have no dates, so they cannot be placed in time.")
        return
    views.chart(charts.member_classes(analysis.classes, history), "member-classes")
    changes = history[history["moved"] != ""].tail(3)
    text.notes(
        f"{end:%Y-%m-%d}, to {name}: {moved}." for end, name, moved in changes[["end", "class", "moved"]].to_numpy()
    )


def _ties(analysis: View, member_id: str) -> None:
    ties, shown_id = analysis.graph.ties_of(member_id), analysis.directory.ids([member_id])[0]
    text.heading("Closest ties")
    if ties.empty:
        has_ties = len(analysis.graph.ties) > 0
        text.notice("No ties are known for this member." if has_ties else " ".join(map(worded, analysis.graph.notes)))
        return
    columns = {"member_id": "Member", "strength": views.number("Strength", "%.3g"), "kept": "Kept"}
    if analysis.graph.ties.expected is not None:
        help = "The threads in which these two would meet by chance, given how active each was at the time."
        columns |= {"expected": views.number("Expected", "%.2f", help), "beyond_chance": "Beyond chance"}
    ties = ties.sort_values("beyond_chance", ascending=False, kind="stable")
    marks = {name: ties[name].map({True: "yes", False: "no"}) for name in ("kept", "beyond_chance")}
    views.table(ties.assign(**marks), f"ties:{shown_id}", columns, rows=8)
    st.page_link(
        text.page("graph"),
        label="See their neighbourhood",
        icon=":material/hub:",
        query_params={"around": shown_id},
    )


def _messages(analysis: View, rows: list[int]) -> None:
    if not analysis.may(Right.TEXT):
        text.quiet("Message text is hidden under pseudonyms, and in a public view.")
        return
    if not rows:
        text.quiet("This member wrote nothing.")
    with st.container(height=380 if len(rows) > 2 else "content", border=False):
        around = analysis.lookups.surroundings(rows)
        titles = views.titles_of(around["thread"])
        for message in analysis.directory.messages(rows).itertuples():
            link = text.outward(message.url, "open the original")
            with st.container(gap=None):
                if (thread := around.at[message.row, "thread"]) in titles.index:
                    views.thread_link(titles.loc[thread], 80)
                text.html('<div class="quiet">{}{}</div>', f"{message.created_at:%Y-%m-%d %H:%M}", link)
                text.html('<div class="words">{}</div>', shortened(message.text, EXCERPT) or "(no text)")


def _known_by(analysis: View, member_id: str) -> None:
    """Someone for whom the source has no name can still be known by where they wrote."""
    if analysis.directory.is_masked or not re.fullmatch(r"Member [0-9a-f]{6}", analysis.directory.label(member_id)):
        return
    around = analysis.lookups.surroundings(analysis.lookups.latest_messages(member_id, MESSAGES))
    titles = views.titles_of(around["thread"])
    with st.container(gap=None):
        text.quiet("The export has no name for this member. They last wrote in:")
        for _, own in titles.iloc[::-1].iterrows():
            views.thread_link(own)
