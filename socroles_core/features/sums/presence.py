"""When each member was there, so that no label speaks of the long silent as if they still were."""

from datetime import datetime

import pandas as pd

from socroles_core.features.sums.activity import Activity

_WRITTEN = """
SELECT author AS member, min(created_at) AS first_seen, max(created_at) AS last_seen
FROM acts WHERE author IS NOT NULL GROUP BY 1
"""
_HELPS = "SELECT author AS member, count(*) AS helps FROM acts WHERE helps AND author IS NOT NULL GROUP BY 1"
_REACTED = "SELECT member, min(created_at) AS first_seen, max(created_at) AS last_seen FROM votes GROUP BY 1"

# A full name has two words that are no initials. Letter case and the order of the words do not matter.
_NAMESAKES = r"""
SELECT member_id, dense_rank() OVER (ORDER BY words) AS full_name FROM (
    SELECT member_id, list_sort(regexp_extract_all(lower(name), '[\pL\pM\pN]+')) AS words
    FROM accounts SEMI JOIN seen USING (member_id) WHERE contains(name, ' ')
) WHERE len([word FOR word IN words IF length(word) > 1]) > 1 QUALIFY count(*) OVER (PARTITION BY words) > 1
"""


def presence_of(activity: Activity, active_since: datetime) -> pd.DataFrame:
    """By member id: first_seen, last_seen, is_staff, helps and is_active.

    A member is seen by their messages or, if they wrote none, by their reactions: in any section, so that
    narrowing makes nobody silent.
    """
    written, reacted = (activity.in_any_section.frame(query).set_index("member") for query in (_WRITTEN, _REACTED))
    found = written.combine_first(reacted).assign(helps=activity.frame(_HELPS).set_index("member")["helps"])
    found = found.reindex(activity.members.index)
    columns = {
        "first_seen": found["first_seen"].astype("datetime64[s]"),
        "last_seen": found["last_seen"].astype("datetime64[s]"),
        "is_staff": activity.members["is_staff"] if "staff" in activity.signals else None,
        "helps": found["helps"].fillna(0) if activity.totals.knows_targets else None,
        "is_active": found["last_seen"] >= active_since,
    }
    return pd.DataFrame(columns).astype({"is_staff": "boolean", "helps": "Int64"}).set_axis(activity.member_ids)


def presence_by_name(activity: Activity, presence: pd.DataFrame) -> pd.DataFrame:
    """By member id: first_seen, last_seen and is_active of all accounts with their full name, whether another of those
    `stayed_longer`, and whether any `came_before` this one's first analysed message.

    Such accounts may be one person with a new address, or two people. So they stay apart, and this serves only to
    hold back a claim that someone has gone or is new.
    """
    seen = presence.loc[presence["last_seen"].notna(), ["first_seen", "last_seen", "is_active"]]
    names = activity.history.database.frame(_NAMESAKES, seen=seen[[]].reset_index()).set_index("member_id")
    by_name = seen.loc[names.index].groupby(names["full_name"])
    found = presence[seen.columns].copy()
    for column, extreme in (("first_seen", "min"), ("last_seen", "max"), ("is_active", "max")):
        found.loc[names.index, column] = by_name[column].transform(extreme)
    return found.assign(
        came_before=(found["first_seen"] < presence["first_seen"]) | activity.is_veteran,
        stayed_longer=found["last_seen"] > presence["last_seen"],
    )
