"""A module for each platform: records in, rows out."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points

from socroles_core.errors import InputError
from socroles_core.readers.export import Platform
from socroles_core.readers.platforms.chat_logs import IRC, WHATSAPP
from socroles_core.readers.platforms.convokit import CONVOKIT
from socroles_core.readers.platforms.discord import DISCORD_JSON
from socroles_core.readers.platforms.discord_csv import DISCORD_CSV
from socroles_core.readers.platforms.discourse import DISCOURSE
from socroles_core.readers.platforms.github import GITHUB
from socroles_core.readers.platforms.mail import MAIL
from socroles_core.readers.platforms.reddit import REDDIT
from socroles_core.readers.platforms.slack import SLACK
from socroles_core.readers.platforms.stack_exchange import STACK_EXCHANGE
from socroles_core.readers.platforms.telegram import TELEGRAM

ENTRY_POINT_GROUP = "socroles.readers"
# A ConvoKit corpus may hold Reddit's fields, so it comes before.
_BUILT_IN = (
    STACK_EXCHANGE,
    DISCOURSE,
    DISCORD_JSON,
    TELEGRAM,
    SLACK,
    CONVOKIT,
    REDDIT,
    GITHUB,
    MAIL,
    DISCORD_CSV,
    WHATSAPP,
    IRC,
)


@cache
def platforms() -> tuple[Platform, ...]:
    """Every platform's reader. The first that recognises a file reads it, and installed plug-ins are asked first."""
    return (*map(_loaded, sorted(entry_points(group=ENTRY_POINT_GROUP), key=lambda point: point.name)), *_BUILT_IN)


def _loaded(point: EntryPoint) -> Platform:
    try:
        platform = point.load()
    except Exception as error:
        raise InputError(f'The reader plug-in "{point.name}" does not load ({error}). Mend or uninstall it.') from error
    if not isinstance(platform, Platform):
        raise InputError(f'The reader plug-in "{point.name}" names {point.value}, which is not a Platform.')
    return platform
