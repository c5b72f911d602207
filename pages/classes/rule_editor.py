"""The table of rules, editable in place."""

from itertools import combinations
from typing import Any
from uuid import uuid4

import pandas as pd
import streamlit as st

from pages.shared import text, views, workspace
from socroles_core.classes import ABOUT, Classes, coverage
from socroles_core.classes.rules import LEAST_DEGREE
from socroles_core.common import counted
from socroles_core.errors import SettingsError
from socroles_core.settings import Settings
from socroles_core.settings.classes import CHARACTERISTICS, KINDS, TERMS, VARIABLES, Rule

ANY = "any"
_CHOICES = [ANY, *(" or ".join(terms) for size in (1, 2, 3) for terms in combinations(TERMS, size))]


def table_of(rules: tuple[Rule, ...]) -> pd.DataFrame:
    def cell(rule: Rule, variable: Any) -> str:
        return " or ".join(term for term in TERMS if term in rule.when.get(variable, ())) or ANY

    rows = [[rule.name, *(cell(rule, variable) for variable in VARIABLES), rule.harsh] for rule in rules]
    return pd.DataFrame(rows, columns=["name", *VARIABLES, "harsh"]).astype({"name": "str", "harsh": bool})


def rules_in(table: pd.DataFrame) -> list[dict[str, Any]]:
    """The rows that have a name and a condition; the others are still being typed."""
    rules = []
    for row in table.to_dict("records"):
        when = {
            variable: row[variable].split(" or ")
            for variable in VARIABLES
            if isinstance(row[variable], str) and row[variable] != ANY
        }
        if when and isinstance(row["name"], str) and row["name"].strip():
            rules.append({"name": row["name"], "when": when, "harsh": row["harsh"] is True})
    return rules


def _whole_rows(table: pd.DataFrame) -> pd.Index:
    return table.index[[bool(rules_in(table.loc[[row]])) for row in table.index]]


def _outranked(classes: Classes) -> None:
    """Say why a class is empty although some members meet its rule."""
    meeting = (classes.degrees >= LEAST_DEGREE).sum()
    for name, count in meeting[(meeting > 0) & (classes.sizes[meeting.index] == 0)].items():
        text.quiet(f"Nobody is in “{name}”: another rule fits better for the {counted(count, 'member')} who meet it.")


def _save(rules: list[dict[str, Any]]) -> None:
    """What would not be kept just as it was typed is refused, except that a class named as a harsh one becomes so."""
    space = workspace.current()
    shown = space.analysis.classes.rules
    kept = Settings().changed({"classes.rules": rules}).classes.rules
    if [rule.harsh for rule in kept] != [rule["harsh"] for rule in rules]:
        if table_of(kept).equals(table_of(shown)):
            raise SettingsError("Flamer and Critic are always harsh. To use such a rule for anyone, rename its class.")
        del st.session_state["rule-draft"]
    hidden = [rule for rule in space.settings.classes.rules if rule not in shown]  # harsh ones may be
    space.update({"classes.rules": [*rules, *hidden]})


def show() -> None:
    space = workspace.current()
    classes, state = space.analysis.classes, st.session_state
    text.quiet(
        "A member must meet every condition in a row. Double-click a cell to change it, or add a row for a class of "
        "your own. Rows with one name are alternatives. Where two rules fit equally well, the more specific wins."
    )
    hides_names = space.analysis.written_settings.classes.rules != space.settings.classes.rules
    if hides_names:
        text.quiet("A class's name may give a member away, so it is hidden. Switch pseudonyms off to edit the rules.")
    uses_kinds = any(kind in rule.when for rule in classes.rules for kind in KINDS)
    kinds = st.toggle(
        "Show the five kinds of activeness",
        uses_kinds,
        help="A rule can also ask for threads, polls, posts, votes or feedback alone.",
    )
    # The editor keeps its edits as differences from the table that it was given, so that table must stay the same.
    draft = state.get("rule-draft")
    if not draft or draft["rules"] != classes.rules or draft["key"] not in state:
        draft = state["rule-draft"] = {
            "table": (table := table_of(classes.rules)),
            "whole": table.index,
            "names": table["name"],
            "rules": classes.rules,
            "key": uuid4().hex,
        }
    columns: dict[str, Any] = {
        variable: st.column_config.SelectboxColumn(
            ABOUT[variable].label, options=_CHOICES, default=ANY, width=135, help=ABOUT[variable].meaning
        )
        for variable in VARIABLES
    }
    columns["name"] = st.column_config.TextColumn("Class", max_chars=40, pinned=True)
    columns["harsh"] = st.column_config.CheckboxColumn(
        "Harsh",
        default=False,
        help="For the hostile alone, and names nobody in the report.",
    )
    space.show_refusal("rules")
    edited = st.data_editor(
        draft["table"],
        key=draft["key"],
        column_config=columns,
        hide_index=True,
        num_rows="dynamic",
        disabled=space.is_read_only or hides_names,
        column_order=["name", *(VARIABLES if kinds else CHARACTERISTICS), "harsh"],
    )
    rules = rules_in(edited)
    if rules != draft.setdefault("seen", rules_in(draft["table"])):
        draft["seen"] = rules
        with space.refusing("rules"):
            if (lost := draft["whole"].intersection(edited.index).difference(_whole_rows(edited))).size:
                name = draft["names"][lost[0]]
                raise SettingsError(
                    f"The rule for “{name}” needs a name and a condition. To remove it, delete its row."
                )
            _save(rules)
        if space.problem:
            state.pop("rule-draft", None)  # the table goes back to the rules that are in force
        else:
            draft |= {"rules": space.analysis.classes.rules, "whole": _whole_rows(edited), "names": edited["name"]}
        st.rerun()
    if len(rules) < len(edited):
        text.quiet("A row counts once it has a name and a condition.")
    _outranked(classes)

    covered, uncovered = coverage(classes.rules)["covered"], classes.uncovered()
    text.heading(
        f"The rules cover {covered.sum()} of {len(covered)} combinations of terms",
        f"{counted(uncovered['members'].sum(), 'member has', 'members have')} no clear class. These are the "
        "combinations that they are nearest to.",
    )
    if len(uncovered):
        views.table(
            uncovered,
            "uncovered",
            {name: ABOUT[name].label if name in ABOUT else "Members" for name in uncovered},
            rows=6,
        )
