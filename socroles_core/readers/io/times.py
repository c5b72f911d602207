"""Dates and times in any mix of spellings, as UTC: one at a time, or a column at once."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from socroles_core.common import BoolArray
from socroles_core.community.schema import TIME
from socroles_core.readers.io.day_periods import AFTERNOON, MORNING, without_day_period
from socroles_core.readers.io.days import days_of

Moments = NDArray[np.datetime64]

EPOCH = datetime(1970, 1, 1)
# How programs say that there is no value.
MISSING = ("NULL", "null", "Null", "None", "none", "NaN", "nan", "NaT", "NA", "N/A", "n/a", "#N/A", "<NA>", "-", "–")
UNREADABLE_SHARE = 0.01  # more than this is no stray fault but a spelling that is not understood
_NO_TIME = np.datetime64("NaT", "us")
_DAY = 86_400
_ZERO_TIMES = pa.array(["0", "0.0", "0000-00-00", "0000-00-00 00:00:00"])  # how databases say "never"
_ZONE_HOURS = {
    **dict.fromkeys(["", "z", "ut", "utc", "gmt", "wet"], 0),
    **{
        "bst": 1,
        "cet": 1,
        "mez": 1,
        "west": 1,
        "cest": 2,
        "mesz": 2,
        "eet": 2,
        "eest": 3,
        "msk": 3,
        "jst": 9,
        "kst": 9,
    },
    **{"aest": 10, "aedt": 11, "nzst": 12, "nzdt": 13},
    **{"edt": -4, "est": -5, "cdt": -5, "cst": -6, "mdt": -6, "mst": -7, "pdt": -7, "pst": -8},
}
_ZONE_NAMES = "|".join(filter(None, _ZONE_HOURS))
_CLOCK = (
    rf"^(?P<before>|.*?[^\d:])(?P<hour>\d\d?)(?:[:h]| h )(?P<minute>\d\d)(?::(?P<second>\d\d(?:[.,]\d+)?))?"
    rf"(?P<half> ?[ap]\.? ?m\.?)?(?P<zone>(?: ?(?:{_ZONE_NAMES}))?(?: ?[+-]\d\d?(?::?\d\d)?)?)"
    rf"(?: (?:{_ZONE_NAMES}))?(?: ?\(.*\)|\[.*\])?(?P<after>|[ ,].*|[^[:ascii:]].*)$"
)
_ISO = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d(:\d\d(\.\d{1,6})?)?(Z|[+-](0\d|1[0-4]):?[0-5]\d)?", re.ASCII)
_UNIX = re.compile(r"[1-3]\d{9}(\d{3})?(\.\d+)?", re.ASCII)
_DOTTED_CLOCK = r"(\d[./-] ?\d+[./-] ?\d+\.?,? \D{0,12})(\d\d?)\.(\d\d)(?:\.(\d\d))?(| \D*)$"  # as in Finland
_KOREAN_DAY = r"^\d\d\. ?\d\d?\. ?\d\d?\.? \p{Hangul}"  # which begins with a year of two digits
_OTHER_DIGIT = r"[^\P{Nd}0-9]"
_DIRECTION_MARK = "[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]"
_COMPACT = r"^((?:19|20)\d\d)([01]\d)([0-3]\d)"
_NUMBER = r"^\d{1,19}([.,]\d+)?$|^\d\.\d{8,}e\+\d\d?$"  # a shorter mantissa has lost the time


@dataclass(frozen=True, eq=False)
class Times:
    """A column read both ways round. Where the order of day and month is no question, the two agree."""

    day_first: Moments
    month_first: Moments
    is_unreadable: BoolArray  # filled, but with no time

    @cached_property
    def readable(self) -> int:
        return int((~np.isnat(self.day_first) | ~np.isnat(self.month_first)).sum())

    @property
    def is_usable(self) -> bool:
        return self.readable > 0 and self.is_unreadable.sum() <= UNREADABLE_SHARE * len(self.is_unreadable)

    @cached_property
    def has_clock(self) -> bool:
        moments = self.in_order("day-first")
        return bool(((moments != moments.astype("M8[D]")) & ~np.isnat(moments)).any())

    @cached_property
    def orders(self) -> set[str]:
        """The orders that some row proves, as 13/04/2021 proves day-first."""
        no_day, no_month = np.isnat(self.day_first), np.isnat(self.month_first)
        proofs = {"day-first": no_month & ~no_day, "month-first": no_day & ~no_month}
        return {order for order, rows in proofs.items() if rows.any()}

    @property
    def is_ambiguous(self) -> BoolArray:
        return (self.day_first < self.month_first) | (self.day_first > self.month_first)

    def in_order(self, order: str) -> Moments:
        first, second = (self.day_first, self.month_first)[:: 1 if order == "day-first" else -1]
        return first if first is second else np.where(np.isnat(first), second, first)

    def at(self, clock: "Times") -> "Times":
        """These days at the times of day in another column."""
        offset = np.where(np.isnat(clock.day_first), 0, clock.day_first.astype(np.int64)).astype("m8[us]")
        days = [moments.astype("M8[D]") + offset for moments in (self.day_first, self.month_first)]
        for moments in days:
            moments[clock.is_unreadable] = _NO_TIME
        return Times(days[0], days[1], self.is_unreadable | clock.is_unreadable)


def read_times(batches: Iterable[pa.Array]) -> Times:
    """Read a column of text, batch by batch."""
    parts = [_read_batch(cells) for cells in batches] or [_read_batch(pa.array([], pa.string()))]
    day_first = month_first = np.concatenate([part.day_first for part in parts])
    if any(part.day_first is not part.month_first for part in parts):
        month_first = np.concatenate([part.month_first for part in parts])
    return Times(day_first, month_first, np.concatenate([part.is_unreadable for part in parts]))


def read_clocks(batches: Iterable[pa.Array]) -> Times:
    """Read times of day, as moments on the first day of 1970. A spreadsheet may give them as fractions of a day."""

    def dated(cells: pa.Array) -> pa.Array:
        is_fraction = pc.match_substring_regex(cells, r"^0([.,]\d+)?$")
        serial = pc.binary_join_element_wise("2556", pc.utf8_replace_slice(cells, 0, 1, "9"), "")
        spelled = pc.binary_join_element_wise("1970-01-01", cells, " ")
        return pc.if_else(is_missing(cells), None, pc.if_else(is_fraction, serial, spelled))

    return read_times(map(dated, batches))


def read_time(value: object, order: str | None = None) -> datetime | None:
    """One time, as `read_times` reads it in a column. None if it is none, or needs an `order` of day and month.

    >>> str(read_time("2024-01-31T15:05+01:00")), str(read_time(1706709900)), read_time("3/4/2024 9:00")
    ('2024-01-31 14:05:00', '2024-01-31 14:05:00', None)
    """
    text = str(value).strip()
    with suppress(ValueError, OverflowError):  # the two spellings of nearly every export, without the cost of a column
        if _ISO.fullmatch(text):
            moment = utc(datetime.fromisoformat(text))
            return moment if 1900 <= moment.year < 2200 else None
        if _UNIX.fullmatch(text):
            per_second = 1 if float(text) < 4.2e9 else 1e3
            return EPOCH + timedelta(microseconds=round(float(text) * (1e6 / per_second)))
    times = _read_batch(pa.array([text[:200]]))
    return None if order is None and times.is_ambiguous[0] else times.in_order(order or "day-first")[0].item()


def utc(moment: datetime) -> datetime:
    """A time as the tables hold it. One without a zone is taken to be UTC already."""
    return moment.astimezone(UTC).replace(tzinfo=None) if moment.tzinfo else moment


def is_missing(cells: pa.Array) -> pa.Array:
    return pc.or_(cells.is_null(), pc.is_in(cells, pa.array(MISSING)))


def _read_batch(cells: pa.Array) -> Times:
    is_empty = _mask(pc.or_(is_missing(cells), pc.is_in(cells, _ZERO_TIMES)))
    day_first = month_first = _from_iso(cells)
    if day_first is None or month_first is None:
        day_first, month_first = _from_any(cells)
    for moments in (day_first, month_first):
        moments[(moments < np.datetime64("1900")) | (moments >= np.datetime64("2200"))] = _NO_TIME
    return Times(day_first, month_first, np.isnat(day_first) & np.isnat(month_first) & ~is_empty)


def _from_iso(cells: pa.Array) -> Moments | None:
    for kind in (TIME, pa.timestamp("us", "UTC")):
        with suppress(pa.ArrowInvalid):
            cells[:20].cast(kind)  # failing on a few cells is quicker than on all
            return cells.cast(kind).to_numpy(zero_copy_only=False, writable=True)
    return None


def _from_any(cells: pa.Array) -> tuple[Moments, Moments]:
    cells = pc.utf8_lower(cells.fill_null(""))
    if not pc.all(pc.string_is_ascii(cells)).as_py():
        cells = _in_plain_characters(cells)
        cells = pc.replace_substring_regex(cells, _KOREAN_DAY, r"20\0")
    if pc.any(pc.match_substring_regex(cells, _COMPACT + r"($|t?\d{4}(\d\d)?($|[z+-]))")).as_py():
        cells = pc.replace_substring_regex(cells, _COMPACT + r"t?(\d\d)(\d\d)(\d\d)($|[z+-])", r"\1-\2-\3 \4:\5:\6\7")
        cells = pc.replace_substring_regex(cells, _COMPACT + r"t?(\d\d)(\d\d)($|[z+-])", r"\1-\2-\3 \4:\5\6")
        cells = pc.replace_substring_regex(cells, _COMPACT + "$", r"\1-\2-\3")
    if pc.any(pc.match_substring_regex(cells, _DOTTED_CLOCK)).as_py():
        cells = pc.replace_substring_regex(cells, _DOTTED_CLOCK, r"\1\2:\3:\4\5")
        cells = pc.replace_substring_regex(cells, r"(:\d\d):( |$)", r"\1\2")  # where there were no seconds
    grouped = r"^\d{1,3}(,\d{3}){2,}$|^\d{1,3}(\.\d{3}){2,}$|^\d{1,3}( \d{3}){2,}$"
    if pc.any(is_grouped := pc.match_substring_regex(cells, grouped)).as_py():
        cells = pc.if_else(is_grouped, pc.replace_substring_regex(cells, r"\D", ""), cells)
    is_number = _mask(pc.match_substring_regex(cells, _NUMBER))
    day_first, month_first = np.full((2, len(cells)), _NO_TIME)
    day_first[is_number] = month_first[is_number] = _from_numbers(cells.filter(is_number))
    day_first[~is_number], month_first[~is_number] = _from_words(cells.filter(~is_number))
    return day_first, month_first


def _in_plain_characters(cells: pa.Array) -> pa.Array:
    """With the digits 0 to 9 and the Latin comma, and without the marks of writing from right to left."""
    cells = pc.replace_substring_regex(pc.utf8_normalize(cells, "NFKC"), _DIRECTION_MARK, "")
    cells = pc.replace_substring(cells, "،", ",")
    if not pc.any(pc.match_substring_regex(cells, _OTHER_DIGIT)).as_py():
        return cells
    texts = cells.to_pylist()
    digits = {ord(sign): str(unicodedata.decimal(sign)) for sign in set("".join(texts)) if sign.isdecimal()}
    return pa.array([text.translate(digits) for text in texts], cells.type)


def _from_numbers(cells: pa.Array) -> Moments:
    """Spreadsheet serials and Unix times, told apart by size: for the years that matter no two ranges meet."""
    numbers = _floats(cells)
    ranges = [(numbers >= 20_000) & (numbers < 80_000)]
    microseconds = [np.round((numbers - 25_569) * _DAY) * 1e6]
    for per_second in (1, 1e3, 1e6, 1e9):
        ranges.append((numbers >= 3e8 * per_second) & (numbers < 4.2e9 * per_second))
        microseconds.append(np.round(numbers * (1e6 / per_second)))
    return np.select(ranges, microseconds, np.nan).astype("M8[us]")


def _from_words(cells: pa.Array) -> tuple[Moments, Moments]:
    """Take the clock out of each cell. The days that are left are few, and are read one by one."""
    parts = pc.extract_regex(cells, _CLOCK)
    before, hour, minute, second, half, zone, after = (part.fill_null("") for part in parts.flatten())
    hours, minutes, seconds = _floats(hour), _floats(minute), _floats(second)
    days = pc.if_else(parts.is_valid(), pc.binary_join_element_wise(before, after, "\0"), cells).dictionary_encode()
    spellings, first_hours = _day_periods(pc.utf8_slice_codeunits(days.dictionary, 0, 80).to_pylist())
    halves = [_mask(pc.match_substring(half, letter)) for letter in "ap"]
    first_hour = np.select(halves, [MORNING, AFTERNOON], first_hours[days.indices.to_numpy()])
    is_valid = (hours * 3600 + minutes * 60 + seconds <= _DAY) & (minutes < 60) & (seconds < 61)
    hours = np.where(np.isnan(first_hour) | (hours > 12), hours, (first_hour + (hours - first_hour) % 12) % 24)
    zones = zone.dictionary_encode()
    offsets = np.array(list(map(_zone_seconds, zones.dictionary.to_pylist())))[zones.indices.to_numpy()]
    clock = np.where(is_valid, np.round((hours * 3600 + minutes * 60 + seconds - offsets) * 1e6), np.nan)
    readings = days_of(spellings)
    moments = np.array(readings, "M8[us]").reshape(-1, 2)[days.indices.to_numpy()] + clock.astype("m8[us]")[:, None]
    return moments[:, 0], moments[:, 1]


def _day_periods(texts: list[str]) -> tuple[list[str], NDArray[np.float64]]:
    """For texts with a NUL where their clock stood: the rest, and the first hour of the part of the day, or NaN."""
    sides = (text.partition("\0") for text in texts)
    found = [without_day_period(before, after) if clock else (before, None) for before, clock, after in sides]
    return [spelling for spelling, _ in found], np.array([hour for _, hour in found], float)


def _zone_seconds(zone: str) -> float:
    name, sign, hours, minutes = re.findall(r" ?([a-z]*) ?([+-]?)(\d\d??(?=:?\d\d$|$))?:?(\d\d)?", zone)[0]
    if not sign:
        return _ZONE_HOURS[name] * 3600
    return int(f"{sign}1") * (int(hours) * 3600 + int(minutes or 0) * 60) if int(hours) <= 14 else np.nan


def _floats(cells: pa.Array) -> NDArray[np.float64]:
    return pc.utf8_lpad(pc.replace_substring(cells, ",", "."), 1, "0").cast(pa.float64()).to_numpy()


def _mask(condition: pa.Array) -> BoolArray:
    return condition.fill_null(False).to_numpy(zero_copy_only=False)
