"""The shortlists' span, and what an administrator has set aside or corrected."""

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


class Correction(Group):
    """The owner's word on whether a thread asks, by the id of its first message."""

    message_id: str
    asks: bool


class AdviceMethod(Group):
    span_days: Auto[Annotated[int, Field(ge=1, le=3650)]] = None


class Reviews(Group):
    reviewed: tuple[Review, ...] = ()
    corrections: tuple[Correction, ...] = ()


class AdviceSettings(Reviews, AdviceMethod):
    """Both, as the table `advice` of a settings file holds them."""
