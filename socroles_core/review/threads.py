"""A row for each thread: who started it, who answered first and when, and how heated it has been of late."""

from datetime import datetime, timedelta

import numpy as np
import pandas as pd

from socroles_core.features.sums.activity import Activity
from socroles_core.review.helps import best_helpers
from socroles_core.settings.advice import Correction

ANSWER_WITHIN = timedelta(days=7)
WEIGHT_OF_TROUBLE = 3  # an attack or a flag, against one turn of a back-and-forth

_THREADS = """
WITH openings AS (
    SELECT thread, min(seq) AS seq FROM acts WHERE starts AND thread IS NOT NULL GROUP BY 1
), started AS (
    SELECT thread, seq, row, created_at AS started_at, author AS starter, by_person, is_flagged, asks
    FROM acts JOIN openings USING (thread, seq)
), responses AS (
    SELECT s.thread, a.seq FROM started s JOIN acts a USING (thread)
    WHERE a.seq > s.seq AND a.by_person AND a.author IS DISTINCT FROM s.starter
), first_responses AS (
    SELECT r.thread, author AS first_responder, created_at AS replied_at
    FROM (SELECT thread, min(seq) AS seq FROM responses GROUP BY 1) r JOIN acts USING (seq)
), arrivals AS (
    SELECT author AS starter, min(seq) AS arrival FROM acts GROUP BY 1
)
SELECT thread, coalesce(row, first_row) AS row, started_at, last_at, starter, seq = arrival AS is_first_message,
       by_person IS TRUE AS is_counted, is_flagged IS TRUE AS is_flagged, messages, asks, first_responder,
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


def threads_of(activity: Activity, helped: pd.DataFrame, corrections: tuple[Correction, ...]) -> pd.DataFrame:
    """By thread's code, in order of their first messages. Its members are positions in `members`.

    A thread `is_counted` if a person started it within the analysed messages. It `is_answered` if someone else, and no
    bot, replied within 7 days, and `is_young` until it has had those. Whether it `asks` is missing where that is
    unknown, and the owner's corrections outrank the text.
    """
    threads = activity.frame(_THREADS).set_index("thread")
    starters = threads["starter"].fillna(0).to_numpy(int)
    threads["by_newcomer"] = threads.pop("is_first_message").eq(True) & ~activity.is_veteran[starters]
    threads["is_answered"] = threads["hours_to_reply"] <= ANSWER_WITHIN / timedelta(hours=1)
    threads["is_young"] = threads["started_at"] > activity.totals.last - ANSWER_WITHIN
    threads["solved"] = threads["solved"].astype("boolean") if "accepted" in activity.signals else pd.NA
    threads["best_helper"] = best_helpers(helped).reindex(threads.index)
    threads = threads.astype({"solved": "boolean", "asks": "boolean"})
    if corrections:
        given = pd.DataFrame(
            list({each.message_id: each.asks for each in corrections}.items()), columns=["message_id", "asks"]
        )
        said = activity.frame("SELECT row, asks FROM given JOIN messages USING (message_id)", given=given)
        threads["asks"] = threads["row"].map(said.set_index("row")["asks"]).astype("boolean").fillna(threads["asks"])
    return threads


def heat_of(activity: Activity, since: datetime) -> pd.DataFrame:
    """By thread's code, for those in which people have written since then.

    heat = the most messages in a day - 1 + turns of a back-and-forth + 3 x (attacks + flags)
    """
    heat = activity.frame(_HEAT, since=since).set_index("thread")
    trouble = WEIGHT_OF_TROUBLE * (heat["attacks"] + heat["flags"])
    return heat.assign(heat=np.where(heat["voices"] > 1, heat["burst"] - 1 + heat["turns"], 0) + trouble)


def messages_in(activity: Activity, thread: int) -> pd.DataFrame:
    """One thread's messages in order: row, author, created_at, is_accepted and is_flagged."""
    query = "SELECT row, author, created_at, is_accepted, is_flagged FROM acts WHERE thread = $thread ORDER BY seq"
    return activity.frame(query, thread=thread)


def what_followed(activity: Activity, thread: int, most: int) -> pd.DataFrame:
    """As `messages_in`, for the next messages in a conversation's channel that were taken to be part of another."""
    query = """WITH own AS (SELECT max(seq) AS last, min(section) AS section FROM acts WHERE thread = $thread)
               SELECT row, author, created_at, is_accepted, is_flagged FROM acts, own
               WHERE seq > last AND acts.section IS NOT DISTINCT FROM own.section ORDER BY seq LIMIT $most"""
    return activity.frame(query, thread=thread, most=most)


def threads_with(activity: Activity, rows: pd.DataFrame) -> pd.Index:
    """The threads that hold any of the messages at these `row`s."""
    return pd.Index(activity.frame("SELECT DISTINCT thread FROM acts SEMI JOIN rows USING (row)", rows=rows)["thread"])
