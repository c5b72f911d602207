"""Tell the days on which a community wrote from dates that were mistyped or missing."""

from datetime import UTC, datetime

import numpy as np

from socroles_core.common import IntArray

FEW_STRAYS = 0.01  # of the messages, at either end
MOST_STRAYS = 0.2
LEAST_GAP_DAYS = 365


def true_span(days: IntArray, messages: IntArray, most_ahead: float = MOST_STRAYS) -> tuple[int, int]:
    """The positions of the first and the last day that is no stray. `days` count from 1970, in order.

    A day after tomorrow is a stray, unless over `most_ahead` of all are dated so. So are those at either end that
    lie farther from all others than those span. The more they are beyond 1%, the farther they must lie.

    >>> true_span(np.array([0, 19_000, 19_100, 47_000]), np.array([2, 120, 127, 3]))
    (1, 2)
    """
    written = messages.cumsum()
    past = int(np.searchsorted(days, datetime.now(UTC).timestamp() // 86_400 + 1, side="right"))
    if past and written[past - 1] >= (1 - most_ahead) * written[-1]:
        days, written = days[:past], written[:past]
    # Each gap parts the messages into an earlier and a later share.
    gaps, earlier = np.diff(days), written[:-1] / written[-1]
    share = np.minimum(earlier, 1 - earlier)
    trimmed = np.maximum(share, FEW_STRAYS) * written[-1]
    first, last = (np.searchsorted(written, count) for count in (trimmed // 1 + 1, written[-1] - trimmed // 1))
    span = np.maximum(days[last] - days[np.minimum(first, last)], LEAST_GAP_DAYS)
    cuts = np.flatnonzero((share <= MOST_STRAYS) & (gaps > span * np.maximum(share / FEW_STRAYS, 1)))
    is_early = earlier[cuts] < 0.5
    return int(cuts[is_early].max(initial=-1)) + 1, int(cuts[~is_early].min(initial=len(days) - 1))


def last_true_day(days: IntArray, messages: IntArray) -> int:
    """The position of the day that tells how new an export is. However many are dated ahead, none of those does."""
    return true_span(days, messages, most_ahead=1)[1]
