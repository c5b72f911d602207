"""What each member did and drew in a span of time: the counts that classes are made from."""

from datetime import datetime

import pandas as pd

from socroles_core.features.conversation.threads import Addressed
from socroles_core.features.sums.activity import Activity

RATED_MESSAGES = 100  # a member's latest, over which their attack rate is taken

# An attack earns its author nothing, however many like or answer it, and neither does being attacked.
_WRITTEN = """
SELECT author AS member, span, count(*) AS messages,
       count(*) FILTER (WHERE starts AND NOT is_poll) AS threads, count(*) FILTER (WHERE is_poll) AS polls,
       count(*) FILTER (WHERE to_another) AS replies_to_others,
       count(*) FILTER (WHERE attack) AS attacks,
       count(*) FILTER (WHERE is_flagged) AS flagged,
       count(*) FILTER (WHERE to_another AND NOT attack) AS friendly_replies,
       count(*) FILTER (WHERE thanks AND attack IS NOT TRUE) AS thanks_given,
       count(*) FILTER (WHERE helps AND attack IS NOT TRUE AND is_accepted) AS accepted,
       count(*) FILTER (WHERE helps AND attack IS NOT TRUE AND is_thanked AND asks IS NOT FALSE) AS thanked,
       sum(likes) FILTER (WHERE attack IS NOT TRUE) AS likes, sum(dislikes) AS dislikes,
       sum(shares) FILTER (WHERE attack IS NOT TRUE) AS shares
FROM acts {spans} WHERE author IS NOT NULL GROUP BY ALL
"""
_RATED = f"""
SELECT author AS member, span, count(*) FILTER (WHERE attack) AS rated_attacks
FROM (
    SELECT author, span, attack FROM acts {{spans}} WHERE author IN (SELECT author FROM acts WHERE attack)
    QUALIFY row_number() OVER (PARTITION BY author, span ORDER BY seq DESC) <= {RATED_MESSAGES}
) GROUP BY ALL
"""
_GIVEN = """
SELECT member, span, count(*) FILTER (WHERE kind = 'poll_vote') AS votes,
       count(*) FILTER (WHERE kind = 'like') AS likes_given, count(*) FILTER (WHERE kind = 'dislike') AS dislikes_given,
       count(*) FILTER (WHERE kind = 'share') AS shares_given
FROM votes {spans} GROUP BY ALL
"""
_RECEIVED = """
SELECT target AS member, span, count(*) FILTER (WHERE counts) AS replies_received, count(DISTINCT other) AS audience
FROM (
    SELECT target, author AS other, created_at, attack IS NOT TRUE AND NOT provoked AS counts FROM acts
    UNION ALL SELECT target, member, created_at, false FROM votes
) {spans} WHERE target IS NOT NULL AND other IS NOT NULL GROUP BY ALL
"""


def conduct_of(activity: Activity, days: pd.DataFrame | None = None) -> pd.DataFrame:
    """A row for each member and span in which the member wrote or reacted, in that order.

    `days` has a row for each day of each span; without it there is one span, 0, of everything.
    """
    spans = "CROSS JOIN (SELECT 0 AS span)" if days is None else "JOIN days ON day = CAST(created_at AS DATE)"
    written, given, *extras = (query.format(spans=spans) for query in (_WRITTEN, _GIVEN, _RECEIVED, _RATED))
    conduct = activity.combined("span", [written, given], extras, **({} if days is None else {"days": days}))
    if days is None and activity.is_whole:
        conduct = _with_lifetime_votes(conduct, activity.members)
    return conduct.fillna(0).astype("int32")


def _with_lifetime_votes(conduct: pd.DataFrame, members: pd.DataFrame) -> pd.DataFrame:
    given = ["likes_given", "dislikes_given"]
    lifetime = members.loc[members[given].sum(axis=1) > 0, given]
    conduct = conduct.set_index("member")
    conduct = conduct.reindex(conduct.index.union(lifetime.index))
    conduct[given] = conduct[given].fillna(0).clip(lower=lifetime.reindex(conduct.index).fillna(0))
    return conduct.reset_index(names="member")


def attacks_of(activity: Activity) -> pd.DataFrame:
    """Every written attack in order of time: author, target (only where the author named one), created_at, row."""
    return activity.frame(
        f"""SELECT author, CASE WHEN addressed <= {Addressed.MENTION} THEN target END AS target, created_at, row
            FROM acts WHERE attack AND author IS NOT NULL ORDER BY seq"""
    )


def surroundings(activity: Activity, rows: list[int]) -> pd.DataFrame:
    """By `row` in the table of messages: the thread, and the row and author of the message that it `answered`."""
    query = """SELECT own.row, own.thread, other.row AS answered, other.author AS answered_author
               FROM acts own LEFT JOIN acts other ON other.seq = own.answers WHERE list_contains($rows, own.row)"""
    return activity.frame(query, rows=rows).set_index("row")


def latest_messages(activity: Activity, member_id: str, most: int) -> list[int]:
    """Where in the table of messages a member's latest ones are."""
    query = "SELECT row FROM acts WHERE author = $member ORDER BY seq DESC LIMIT $most"
    return activity.frame(query, member=int(activity.member_ids.get_loc(member_id)), most=most)["row"].tolist()


def daily_conduct(activity: Activity) -> pd.DataFrame:
    """Each member's messages on each day, with the replies that they received on it, in order of day."""
    return activity.frame(
        """SELECT CAST(day - DATE '1970-01-01' AS INTEGER) AS day, member,
                  CAST(sum(written) AS INTEGER) AS messages, CAST(sum(started) AS INTEGER) AS threads,
                  CAST(count(*) - sum(written) AS INTEGER) AS replies_received
           FROM (
               SELECT CAST(created_at AS DATE) AS day, author AS member, 1 AS written,
                      CAST(starts IS TRUE AS INTEGER) AS started FROM acts
               UNION ALL SELECT CAST(created_at AS DATE), target, 0, 0 FROM acts WHERE author IS NOT NULL
           ) WHERE member IS NOT NULL GROUP BY 1, 2 ORDER BY 1, 2"""
    )


def helpfulness(activity: Activity, since: datetime) -> pd.DataFrame:
    """For each author from a moment on: messages, flags, active weeks, and the members whom they helped.

    An attack is no help.
    """
    return activity.frame(
        """SELECT author AS member, count(*) AS messages, count(*) FILTER (WHERE is_flagged) AS flagged,
                  count(attack) AS judged, count(DISTINCT date_trunc('week', created_at)) AS weeks,
                  max(created_at) AS last, count(DISTINCT target) FILTER (WHERE is_kind) AS members_helped,
                  count(*) FILTER (WHERE is_kind) AS helpful
           FROM (SELECT *, helps AND attack IS NOT TRUE AS is_kind FROM acts)
           WHERE author IS NOT NULL AND created_at >= $since GROUP BY 1 ORDER BY 1""",
        since=since,
    )
