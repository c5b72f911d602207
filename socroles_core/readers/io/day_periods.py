"""The words beside a 12-hour clock, as AM and PM are written in each language (Unicode CLDR)."""

import re
import unicodedata
from functools import cache
from importlib import import_module

from socroles_core.readers.io.days import LANGUAGES, is_english

# A word is known by the first of the twelve hours that it can stand beside.
MORNING, AFTERNOON = 0, 12
# Chinese clocks name finer parts of the day (CLDR's "flexible day periods"), which dateparser's data lacks.
_FINER = {"凌晨": MORNING, "清晨": MORNING, "早上": MORNING, "中午": 6, "晚上": 13, "午夜": 18}
# Words in plain Latin letters mean other things elsewhere, so those come only from these languages.
_IN_LATIN_LETTERS = (*LANGUAGES, "af", "ms", "sq", "vi")
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")


def without_day_period(before: str, after: str) -> tuple[str, int | None]:
    """The text around a clock without its word for the part of the day, and the hour at which that part begins.

    >>> without_day_period("2024/3/14 下午", ""), without_day_period("14/3/24, ", " π.μ.")
    (('2024/3/14  ', 12), ('14/3/24,  ', 0))
    """
    following, rest = re.findall(r"^([^\d,]*)(.*)", after)[0]
    # Two letters before a date are more often a preposition, as in "3:00 em 14/03/2024".
    if not (_is_short(following) and rest[:1].isdigit()) and (hour := _first_hour(following)) is not None:
        return f"{before} {rest}", hour
    preceding = re.findall(r"[^\d,]*$", before)[0].strip()
    # Chinese and Japanese set no space before the word, which has two characters there.
    for word in (preceding.lstrip(". "), preceding.rpartition(" ")[2], "" if preceding.isascii() else preceding[-2:]):
        is_doubtful = _is_short(word) and word not in ("am", "pm") and not word.endswith(".")
        if not is_doubtful and (hour := _first_hour(word)) is not None and _key(word) not in _weekdays():
            return f"{before.rstrip().removesuffix(word)} {after}", hour
    return f"{before} {after}", None


def _key(word: str) -> str:
    return re.sub(r"[. ]", "", unicodedata.normalize("NFKC", word))


def _is_short(word: str) -> bool:
    return word.isascii() and len(_key(word)) <= 2


def _first_hour(word: str) -> int | None:
    key = _key(word)
    is_worth_loading = any(map(str.isalpha, key)) and not is_english(word)
    return _first_hours().get(key) if is_worth_loading else None


def _names(language: str, *fields: str) -> set[str]:
    """What a language calls these things in any of its countries, from the CLDR data that dateparser holds."""
    data = import_module(f"dateparser.data.date_translation_data.{language}").info
    countries = [data, *data.get("locale_specific", {}).values()]
    return {_key(word) for country in countries for field in fields for word in country.get(field, ())}


@cache
def _first_hours() -> dict[str, int]:
    from dateparser.data.languages_info import language_order  # half a second to import, and seldom needed

    hours = {
        word: hour
        for language in language_order
        for field, hour in (("am", MORNING), ("pm", AFTERNOON))
        for word in _names(language, field)
        if language in _IN_LATIN_LETTERS or not word.isascii()
    }
    return hours | _FINER


@cache
def _weekdays() -> set[str]:
    """A weekday may stand before a clock too: "Sa." is Saturday in German, and morning in Vietnamese."""
    return {word for language in LANGUAGES for word in _names(language, *_WEEKDAYS)}
