"""The calendar day that a piece of text names."""

import re
from datetime import date
from functools import cache, lru_cache
from typing import Any

Readings = tuple[date | None, date | None]

GIVE_UP_AFTER = 20  # so many more spellings without a month than with one show that the column holds no dates
_ENGLISH = "january february march april may june july august september october november december"
_MONTHS = {name[:length]: number for number, name in enumerate(_ENGLISH.split(), 1) for length in (3, 4, 9)}
_WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday"
_IGNORED = {day[:length] for day in _WEEKDAYS.split() for length in (3, 4, 5, 9)}
_IGNORED |= {
    "t",
    "st",
    "nd",
    "rd",
    "th",
    "of",
    "at",
    "on",
    "um",
    "uhr",
    "à",
    "klo",
    "kl",
    "г",
    "ч",
    "น",
    *"年月日년월일",
}
# Languages are tried in this order, whatever was read before. Croatian is left out: its months are Polish ones.
_LANGUAGES = "en de fr es it pt nl sv da nb fi pl cs sk hu ro tr ru uk bg el ca id"
LANGUAGES = tuple(_LANGUAGES.split())


def is_english(text: str) -> bool:
    """Whether a text's words are all English months and weekdays, or fillers, which need no language's data."""
    return all(word in _MONTHS or word in _IGNORED for word in re.findall(r"[^\W\d_]+", text))


def days_of(spellings: list[str]) -> list[Readings]:
    """For each spelling in lower case, the day if the day comes first, and if the month does. Most give one twice.

    >>> [str(day) for pair in days_of(["3/4/21", "4. märz 2004"]) for day in pair]
    ['2021-04-03', '2021-03-04', '2004-03-04', '2004-03-04']
    """
    readings, tries_left = [], GIVE_UP_AFTER
    for spelling in spellings:
        words = tuple(word for word in re.findall(r"[^\W\d_]+", spelling) if word not in _IGNORED)
        numbers = re.findall(r"[0-9]+", spelling)
        month = None
        if len(numbers) in (2, 3) and words and tries_left > 0:
            month = _month(words, len(numbers) == 2)
            tries_left += -1 if month is None else 1
        readings.append((None, None) if words and month is None else _readings(numbers, month))
    return readings


def _readings(numbers: list[str], month: int | None) -> Readings:
    if month and len(numbers) == 2:
        day, year = numbers[::-1] if len(numbers[0]) == 4 else numbers
        return (_day(year, str(month), day),) * 2
    if len(numbers) != 3:
        return None, None
    first, second, third = numbers
    if len(first) == 4:
        return (_day(first, second, third),) * 2
    return _day(third, second, first), _day(third, first, second)


@lru_cache(maxsize=1 << 12)
def _month(words: tuple[str, ...], needs_month: bool) -> int | None:
    """The month that the words name, or 0 where they are only a weekday and the like. None for any other words."""
    if needs_month and len(words) == 1 and words[0] in _MONTHS:
        return _MONTHS[words[0]]
    if len(words) > 5 or max(map(len, words)) < 2:
        return None
    if not needs_month:
        return 0 if _parsed(f"{' '.join(words)} 2001-01-13") else None
    # The last word that is a month, since an earlier "mar" is a Tuesday.
    days = (_parsed(f"13 {word} 2001") for word in words[::-1] if len(word) > 2)
    return next((day.month for day in days if day), None)


@lru_cache(maxsize=1 << 12)
def _parsed(text: str) -> date | None:
    day = _parser().get_date_data(text).date_obj
    return day if day and (day.day, day.year) == (13, 2001) else None


@cache
def _parser() -> Any:
    from dateparser.date import DateDataParser  # half a second to import, and seldom needed

    settings: Any = {"STRICT_PARSING": True, "PARSERS": ["absolute-time"]}
    return DateDataParser(list(LANGUAGES), try_previous_locales=False, use_given_order=True, settings=settings)


def _day(year: str, month: str, day: str) -> date | None:
    if len(year) not in (2, 4) or len(month) > 2 or len(day) > 2:
        return None
    number = int(year)
    if len(year) == 2:
        number += 1900 if number >= 69 else 2000
        if number > date.today().year + 1:  # more likely a day, in a date that begins with its year
            return None
    try:
        return date(number, int(month), int(day))
    except ValueError:
        return None
