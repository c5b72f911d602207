"""How far a forum has been fetched. It is saved with the rows, and holds no key and no member's name or words."""

from datetime import datetime
from pathlib import Path

from pydantic import BaseModel, Field, ValidationError

from socroles_core import library
from socroles_core.connectors.discourse.forum import Listing, Mark


class Span(BaseModel):
    """A stretch of the forum that is still to be walked, from newer to older."""

    floor: int = 0  # the posts with ids above this one
    top: int | None = None  # and up to this one; None at first, for the newest
    since: datetime | None = None  # and the topics bumped later than this; None for all
    page: int | None = 0  # of the topic list, to be read next; None after the last
    listed: dict[int, Listing] = Field(default_factory=dict)  # topics read there, and not yet fetched
    fetched: set[int] = Field(default_factory=set)  # topics fetched by themselves since it began


class State(BaseModel):
    address: str
    full_at: datetime  # when the last reading of everything began
    spans: list[Span] = Field(default_factory=list)
    owed: set[int] = Field(default_factory=set)  # topics that have changed, and are not yet saved whole
    failed: set[int] = Field(default_factory=set)  # of those, the ones that go last, since they may fail every time
    newest: int = 0  # post id
    bumped_at: datetime | None = None  # the latest in the topic list
    digests: dict[int, int] = Field(default_factory=dict)  # of the newest posts, by which a change shows
    marks: dict[int, Mark] = Field(default_factory=dict)  # of each listed topic, when it was last saved whole
    sections: dict[int, str] = Field(default_factory=dict)  # the public categories that were met

    @classmethod
    def parsed(cls, saved: bytes) -> "State | None":
        """None if there is none or it cannot be read; everything is then fetched again."""
        try:
            return cls.model_validate_json(saved)
        except ValidationError:
            return None


def synced_address(place: Path) -> str | None:
    """The address that a saved community was last fetched from."""
    state = State.parsed(library.sync_state(place))
    return state.address if state else None
