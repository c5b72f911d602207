"""What a reader needs to be told where a file does not say it."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from socroles_core.settings.base import Auto, Group


def _names(value: object) -> object:
    return [name.strip() for name in value.split(",") if name.strip()] if isinstance(value, str) else value


class Reading(Group):
    dates: Auto[Literal["day-first", "month-first"]] = None
    encoding: Auto[str] = None
    private_messages: bool = False
    tables: Annotated[tuple[str, ...], BeforeValidator(_names)] = ()  # of a database; none: worked out
    map: dict[str, str] = Field(default_factory=dict)  # field -> a table's column; "" leaves the field unread
