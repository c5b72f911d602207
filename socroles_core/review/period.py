"""One period's review: its findings, and its figures against the period before and a year ago."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from socroles_core.errors import SettingsError
from socroles_core.notes import Note
from socroles_core.review.findings import Finding, baselines, findings_of, is_settled, shown, value_of
from socroles_core.review.health import COLUMNS, Health

TREND = 12  # periods


@dataclass(frozen=True)
class Figure:
    name: str
    label: str
    meaning: str
    value: float  # NaN where it is unknown
    comparisons: dict[str, float]  # by the other period's name
    trend: pd.Series  # by period, up to this one

    def shown(self, value: float) -> str:
        return "–" if np.isnan(value) else shown(self.name, value)


@dataclass(frozen=True, eq=False)
class Review:
    health: Health
    win: int
    findings: tuple[Finding, ...]

    @property
    def period(self) -> str:
        return self.health.windows.labels[self.win]

    @property
    def is_complete(self) -> bool:
        return bool(self.health.figures["is_complete"].iat[self.win])

    @property
    def is_settled(self) -> bool:
        return is_settled(self.health, self.win)

    @property
    def figures(self) -> list[Figure]:
        """Those that the source can tell."""
        table, labels = self.health.figures, self.health.windows.labels
        lately = [win for win in range(max(self.win - TREND + 1, 0), self.win + 1) if table["is_complete"].iat[win]]
        rows = {win: table.iloc[win] for win in {self.win, *lately, *self._compared.values()}}
        return [
            Figure(
                name,
                label,
                meaning,
                value_of(name, rows[self.win]),
                {period: value_of(name, rows[win]) for period, win in self._compared.items()},
                pd.Series({labels[win]: value_of(name, rows[win]) for win in lately}, dtype=float),
            )
            for name, (label, meaning) in self._meanings.items()
            if table[name].notna().any()
        ]

    def summary(self) -> dict[str, Any]:
        """The period's row of health.csv, as plain values."""
        row = self.health.figures[list(COLUMNS)].iloc[[self.win]].round(4).astype(object)
        return {"period": self.period, **row.where(row.notna(), None).to_dict("records")[0]}

    @property
    def _compared(self) -> dict[str, int]:
        wins = baselines(self.health, self.win) if self.is_complete else ()
        return {self.health.windows.labels[win]: win for win in wins if win is not None}

    @property
    def _meanings(self) -> dict[str, tuple[str, str]]:
        thread, answered = self.health.words
        return {
            "messages": ("Messages", "All messages, also those of bots and deleted accounts."),
            "writers": ("Writers", "Members who wrote, without bots."),
            "newcomers": ("Newcomers", "Members who wrote for the first time in this export."),
            "threads": (f"New {thread}s", "Those that a person started."),
            "answered": (
                answered.capitalize(),
                f"New {thread}s to which someone else replied within 7 days, of those that are 7 days old.",
            ),
            "median_hours": ("First reply after", f"The median, over the {thread}s that were {answered}."),
            "solved": ("Solved", f"New {thread}s that have an accepted answer by now."),
            "bus_factor": ("Bus factor", "The fewest writers who wrote half of the messages."),
        }


def win_of(health: Health, period: str | None) -> int:
    """The position of the period with this name, or else of the last full one."""
    labels, complete = health.windows.labels, np.flatnonzero(health.figures["is_complete"])
    if period and period not in labels:
        raise SettingsError(
            Note(f"{period} lies outside the messages, {labels[0]} to {labels[-1]}.", about="review.period")
        )
    return labels.index(period) if period else int(complete[-1]) if len(complete) else len(labels) - 1


def review_of(health: Health, win: int, by_name: pd.DataFrame, trends: pd.DataFrame) -> Review:
    return Review(health, win, tuple(findings_of(health, win, by_name, trends)))
