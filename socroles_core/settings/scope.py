"""Which part of a community is analysed."""

from datetime import date
from typing import Self

from pydantic import model_validator

from socroles_core.settings.base import Auto, Group


class Period(Group):
    """Days from `start` to `end`, both included; `auto` leaves that side open."""

    start: Auto[date] = None
    end: Auto[date] = None

    @model_validator(mode="after")
    def _runs_forward(self) -> Self:
        if self.start and self.end and self.start > self.end:
            raise ValueError(f"the start, {self.start}, lies after the end, {self.end}")
        return self


class Scope(Period):
    sections: tuple[str, ...] = ()  # none: all of them
    include_bots: bool = False
    left_out: tuple[str, ...] = ()  # member ids
    not_spam: tuple[str, ...] = ()  # member ids, brought back from a wave of spam
    merges: tuple[tuple[str, ...], ...] = ()  # each is one person's member ids, and the first stands for all
