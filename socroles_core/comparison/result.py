"""Two sides' measures beside each other, and which differences are more than chance."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import special

from socroles_core.common import counted
from socroles_core.comparison.measures import Measure, Side, common_length, measures_of, subject_measures
from socroles_core.roles import Roles
from socroles_core.settings.review import Length
from socroles_core.uncertainty import beyond_chance, interval

LEAST_CASES = 20  # on each side, to test a share
_LEADS = {"subject": "Threads on “{}”"}


@dataclass(frozen=True, eq=False)
class Comparison:
    """`differences` has a row for each role's share, flow, figure and subject: kind, name, and the two values
    `a` and `b` and their `difference`, each with `_low` and `_high` for a 90% interval; and `beyond_chance`."""

    names: tuple[str, str]
    roles: Roles  # the one model
    differences: pd.DataFrame
    notes: tuple[str, ...]
    subjects: pd.DataFrame  # community, subject, and its `share` of the threads started there; the largest first

    def __repr__(self) -> str:
        real = counted(self.differences["beyond_chance"].sum(), "difference")
        return f"<Comparison of {self.names[0]} and {self.names[1]}: {real} beyond chance>"

    @property
    def shares(self) -> pd.DataFrame:
        """role, community, share, share_low and share_high."""
        rows = self.differences[self.differences["kind"] == "role"]
        sides = [
            pd.DataFrame(
                {"role": rows["name"], "community": name}
                | {f"share{end}": rows[side + end] for end in ("", "_low", "_high")}
            )
            for side, name in zip("ab", self.names, strict=True)
        ]
        return pd.concat(sides).sort_index(kind="stable").reset_index(drop=True)

    def sentences(self) -> list[str]:
        """One for each difference that is more than chance, or one that says that none is."""
        real, (one, other) = self.differences[self.differences["beyond_chance"]], self.names
        if real.empty:
            return [f"No difference between {one} and {other} is more than chance would give."]
        return [
            _LEADS.get(row.kind, "{}").format(row.name)
            + f": {shown(row.a, row.is_share)} in {one}, {shown(row.b, row.is_share)} in {other}."
            for row in real.itertuples()
        ]


def shown(value: float, is_share: bool) -> str:
    if np.isnan(value):
        return "–"
    return f"{value:.0%}" if is_share else f"{value:,.0f}" if value >= 100 else f"{value:.1f}"


def comparison_of(
    roles: Roles, sides: Sequence[Side], notes: Sequence[str], length: Length | None = None
) -> Comparison:
    """What only one side can tell is left out. All tests together have a false discovery rate of 5%.

    With a `length`, each side is one period of that length, and has the figures of its review.
    """
    one, other = sides
    by = length or common_length(sides)
    talk = [list(subject_measures(side)) for side in sides]
    # Two communities have subjects of their own, which can only be shown side by side.
    shared = talk if one.subjects is other.subjects else [[], []]
    ones, others = (
        {each[:2]: each for each in (*measures_of(side, by, bool(length)), *more)}
        for side, more in zip(sides, shared, strict=True)
    )
    table = pd.DataFrame(_row(own, others[key]) for key, own in ones.items() if key in others)
    table["beyond_chance"] = beyond_chance(table.pop("chance").to_numpy())
    shares = [
        (side.name, each.name, each.value)
        for side, own in zip(sides, talk, strict=True)
        for each in sorted(own, key=lambda each: -each.value)
    ]
    subjects = pd.DataFrame(shares, columns=["community", "subject", "share"])
    return Comparison((one.name, other.name), roles, table, tuple(notes), subjects)


def _row(one: Measure, other: Measure) -> dict[str, object]:
    difference, draws = other.value - one.value, other.draws - one.draws
    bounds = interval(np.column_stack([one.draws, other.draws, draws]))
    row: dict[str, object] = {"kind": one.kind, "name": one.name, "is_share": not np.isnan(one.cases)}
    for name, value, (low, high) in zip(
        ("a", "b", "difference"), (one.value, other.value, difference), bounds.T, strict=True
    ):
        row |= {name: value, f"{name}_low": low, f"{name}_high": high}
    variance = np.nanvar(draws) if np.isfinite(draws).any() else np.nan
    if min(one.cases, other.cases) < LEAST_CASES:
        variance = np.nan
    elif row["is_share"]:  # a side with no such case at all shows no spread in its resamples
        usual = (one.value * one.cases + other.value * other.cases) / (one.cases + other.cases)
        variance = max(variance, usual * (1 - usual) * (1 / one.cases + 1 / other.cases))
    return row | {"chance": 2 * special.ndtr(-abs(difference) / np.sqrt(variance)) if variance > 0 else np.nan}
