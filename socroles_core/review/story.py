"""What one period was about: its main threads with who drove them, and who helped."""

from dataclasses import dataclass

import pandas as pd

from socroles_core.features.sums.activity import Activity
from socroles_core.review.health import Health
from socroles_core.review.helps import by_thread

CANDIDATES = 20  # threads, of which an audience may see fewer

# A thread that was flagged, or in which someone was attacked, is nothing to hold up. In chat, a message without words
# is often a feed that nobody marked as a bot, and no part of the talk around it.
_VOICES = f"""
WITH within AS (
    FROM acts WHERE created_at BETWEEN $first AND $last AND thread IS NOT NULL AND author IS NOT NULL
    AND (is_threaded OR words > 0 OR NOT $has_text)
), main AS (
    SELECT thread, count(*) AS size, count(DISTINCT author) AS voices, min(seq) AS first FROM within
    GROUP BY thread HAVING voices > 1 AND NOT bool_or(attack IS TRUE OR is_flagged)
    ORDER BY size + 2 * voices DESC, first LIMIT {CANDIDATES}
)
SELECT thread, size, voices, author AS member, count(*) AS messages FROM within JOIN main USING (thread)
GROUP BY thread, size, voices, first, author ORDER BY size + 2 * voices DESC, first, messages DESC, min(seq)
"""


@dataclass(frozen=True, eq=False)
class Story:
    # The main threads first, and in each its busiest members: thread, its `size` and `voices` in the period, member
    # and their messages.
    voices: pd.DataFrame
    helped: pd.DataFrame  # rows of `by_thread`, for the help that was given in the period


def story_of(activity: Activity, health: Health, win: int, helps: pd.DataFrame) -> Story:
    """Threads rank by their messages and twice their members, so that a long exchange of two does not lead."""
    period = health.windows.periods[win]
    first, last = period.start_time, period.end_time
    voices = activity.frame(
        _VOICES, has_text="text" in activity.signals, first=first.to_pydatetime(), last=last.floor("us").to_pydatetime()
    )
    return Story(voices, by_thread(helps[helps["helped_at"].between(first, last)]))
