"""A row for each thread: who started it, who answered first and when, and how heated it has been of late."""

from datetime import datetime, timedelta

import numpy as np
import pandas as pd

from socroles_core.features.sums.activity import Activity

ANSWER_WITHIN = timedelta(days=7)
WEIGHT_OF_TROUBLE = 3  # an attack or a flag, against one turn of a back-and-forth

# In chat an answer may come after the pause that ends a conversation, so one that names the starter counts too.
_THREADS = """
WITH openings AS (
    SELECT thread, min(seq) AS seq FROM acts WHERE starts AND thread IS NOT NULL GROUP BY 1
), started AS (
    SELECT thread, seq, row, created_at AS started_at, author AS starter, by_person, is_threaded, is_flagged
    FROM acts JOIN openings USING (thread, seq)
), responses AS (
    SELECT s.thread, a.seq FROM started s JOIN acts a USING (thread)
    WHERE a.seq > s.seq AND a.by_person AND a.author IS DISTINCT FROM s.starter
    UNION ALL
    SELECT s.thread, a.seq FROM (FROM acts WHERE by_person AND NOT is_threaded AND target IS NOT NULL) a
    ASOF JOIN (FROM started WHERE NOT is_threaded) s ON a.target = s.starter AND a.seq > s.seq
), first_responses AS (
    SELECT r.thread, author AS first_responder, created_at AS replied_at
    FROM (SELECT thread, min(seq) AS seq FROM responses GROUP BY 1) r JOIN acts USING (seq)
), arrivals AS (
    SELECT author AS starter, min(seq) AS arrival FROM acts GROUP BY 1
)
SELECT thread, coalesce(row, first_row) AS row, started_at, last_at, starter, seq = arrival AS is_first_message,
       by_person IS TRUE AS is_counted, is_flagged IS TRUE AS is_flagged, messages, first_responder,
       epoch_us(replied_at - started_at) / 3.6e9 AS hours_to_reply, solved
FROM (
    SELECT thread, arg_min(row, seq) AS first_row, min(seq) AS first_seq, max(created_at) AS last_at,
           CAST(count(*) AS INTEGER) AS messages, bool_or(is_accepted) AS solved
    FROM acts WHERE thread IS NOT NULL GROUP BY 1
)
LEFT JOIN started USING (thread) LEFT JOIN first_responses USING (thread) LEFT JOIN arrivals USING (starter)
ORDER BY first_seq
"""

_HEAT = """
SELECT thread, count(*) AS recent, max(in_a_day) AS burst, count(*) FILTER (WHERE is_return) AS turns,
       count(*) FILTER (WHERE attack) AS attacks, count(*) FILTER (WHERE is_flagged) AS flags,
       count(DISTINCT author) AS voices
FROM (
    SELECT thread, author, attack, is_flagged,
           count(*) OVER (PARTITION BY thread ORDER BY created_at RANGE INTERVAL 1 DAY PRECEDING) AS in_a_day,
           author = lag(author, 2) OVER turns AND author <> lag(author) OVER turns AS is_return
    FROM acts WHERE thread IS NOT NULL AND by_person AND created_at >= $since
    WINDOW turns AS (PARTITION BY thread ORDER BY seq)
) GROUP BY 1 ORDER BY 1
"""


def threads_of(activity: Activity) -> pd.DataFrame:
    """By thread's code, in order of their first messages. `starter` and `first_responder` are positions in `members`.

    A thread `is_counted` if a person started it within the analysed messages. It `is_answered` if someone else, and no
    bot, replied within 7 days, and `is_young` until it has had those.
    """
    threads = activity.frame(_THREADS).set_index("thread")
    starters = threads["starter"].fillna(0).to_numpy(int)
    threads["by_newcomer"] = threads.pop("is_first_message").eq(True) & ~activity.is_veteran[starters]
    threads["is_answered"] = threads["hours_to_reply"] <= ANSWER_WITHIN / timedelta(hours=1)
    threads["is_young"] = threads["started_at"] > activity.totals.last - ANSWER_WITHIN
    threads["solved"] = threads["solved"].astype("boolean") if "accepted" in activity.signals else pd.NA
    return threads.astype({"solved": "boolean"})


def heat_of(activity: Activity, since: datetime) -> pd.DataFrame:
    """By thread's code, for those in which people have written since then.

    heat = the most messages in a day - 1 + turns of a back-and-forth + 3 x (attacks + flags)
    """
    heat = activity.frame(_HEAT, since=since).set_index("thread")
    trouble = WEIGHT_OF_TROUBLE * (heat["attacks"] + heat["flags"])
    return heat.assign(heat=np.where(heat["voices"] > 1, heat["burst"] - 1 + heat["turns"], 0) + trouble)


def helps_of(activity: Activity) -> pd.DataFrame:
    """A row for each member and thread in which they helped, with how often and when first, in order of that time."""
    return activity.frame(
        """SELECT author AS member, occasion AS thread, CAST(count(*) AS INTEGER) AS helps,
                  min(created_at) AS helped_at, CAST(count(*) FILTER (WHERE is_accepted) AS INTEGER) AS accepted
           FROM acts WHERE helps AND attack IS NOT TRUE AND author IS NOT NULL GROUP BY 1, 2 ORDER BY min(seq)"""
    )


def messages_in(activity: Activity, thread: int) -> pd.DataFrame:
    """One thread's messages in order: row, author, created_at, is_accepted and is_flagged."""
    query = "SELECT row, author, created_at, is_accepted, is_flagged FROM acts WHERE thread = $thread ORDER BY seq"
    return activity.frame(query, thread=thread)


def threads_with(activity: Activity, rows: pd.DataFrame) -> pd.Index:
    """The threads that hold any of the messages at these `row`s."""
    return pd.Index(activity.frame("SELECT DISTINCT thread FROM acts SEMI JOIN rows USING (row)", rows=rows)["thread"])
