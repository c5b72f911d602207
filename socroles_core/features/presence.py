"""When each member was there, so that no label speaks of the long silent as if they still were."""

from datetime import datetime

import pandas as pd

from socroles_core.features.activity import Activity

_WRITTEN = """
SELECT author AS member, min(created_at) AS first_seen, max(created_at) AS last_seen
FROM acts WHERE author IS NOT NULL GROUP BY 1
"""
_HELPS = "SELECT author AS member, count(*) AS helps FROM acts WHERE helps AND author IS NOT NULL GROUP BY 1"
_REACTED = "SELECT member, min(created_at) AS first_seen, max(created_at) AS last_seen FROM votes GROUP BY 1"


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
