"""The shortlists' span, and the entries that an administrator has set aside."""

from datetime import datetime
from typing import Annotated, Literal, get_args

from pydantic import Field, NaiveDatetime

from socroles_core.settings.base import Auto, Group

ListName = Literal["moderators", "attention", "leaving", "rising", "win_back", "thanks"]
LISTS: tuple[ListName, ...] = get_args(ListName)


class Review(Group):
    """An entry marked "reviewed, not a problem". Evidence from after `through` reopens it."""

    shortlist: ListName
    member_id: str
    through: Annotated[datetime, NaiveDatetime]


class AdviceMethod(Group):
    span_days: Auto[Annotated[int, Field(ge=1, le=3650)]] = None


class Reviews(Group):
    reviewed: tuple[Review, ...] = ()


class AdviceSettings(Reviews, AdviceMethod):
    """Both, as the table `advice` of a settings file holds them."""
