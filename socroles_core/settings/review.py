"""Which period is reviewed, and what counts as a subject."""

import re
from typing import Annotated, Literal

from pydantic import Field, field_validator

from socroles_core.settings.base import Auto, Group

Length = Literal["week", "month", "quarter", "year"]
SubjectKind = Literal["section", "tag", "text"]

_FORMS: dict[Length, str] = {
    "year": r"\d{4}",
    "quarter": r"\d{4}-Q[1-4]",
    "month": r"\d{4}-(0[1-9]|1[0-2])",
    "week": r"\d{4}-W(0[1-9]|[1-4]\d|5[0-3])",
}


class ReviewSettings(Group):
    period: Auto[str] = None  # by default the last full one of a fitting length
    subjects: Auto[SubjectKind] = None
    subject_count: Auto[Annotated[int, Field(ge=2, le=60)]] = None  # to look for in the text

    @field_validator("subjects", mode="before")
    @classmethod
    def _titles_are_text(cls, kind: object) -> object:
        """Saved settings may say "title"."""
        return "text" if kind == "title" else kind

    @field_validator("period")
    @classmethod
    def _is_a_period(cls, period: str | None) -> str | None:
        period = period and re.sub(r"^(\d{4})[ -]?(?=[QW])", r"\1-", period.strip().upper())
        if period is not None and not any(re.fullmatch(form, period) for form in _FORMS.values()):
            raise ValueError(
                f"give a year, quarter, month or week, as 2022, 2022-Q3, 2022-09 or 2022-W35, not {period!r}"
            )
        return period

    @property
    def length(self) -> Length | None:
        return next((length for length, form in _FORMS.items() if re.fullmatch(form, self.period or "")), None)
