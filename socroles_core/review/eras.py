"""What each of the graph's groups wrote about, and when. Many a group is an era, not a faction."""

import numpy as np
import pandas as pd

from socroles_core.common import IntArray
from socroles_core.features.sums.activity import Activity
from socroles_core.review.subjects import LEAST_THREADS, Subjects

LEAST_LIFT = 1.5  # times the subject's share among all groups

# A tie is made where one member of a group answers another.
_MEETINGS = """
SELECT one.grp, thread, min(created_at) AS met_at
FROM acts JOIN groups one ON one.member = author JOIN groups other ON other.member = target
WHERE one.grp = other.grp AND one.grp >= 0 GROUP BY 1, 2 ORDER BY 1, 2
"""


def group_themes(activity: Activity, subjects: Subjects, groups: IntArray) -> pd.DataFrame:
    """By group: the years that hold the middle 80% of its members' exchanges, and a `subject` if one stands out."""
    meetings = activity.frame(_MEETINGS, groups=pd.DataFrame({"member": np.arange(len(groups)), "grp": groups}))
    years = meetings["met_at"].dt.year.groupby(meetings["grp"])
    themes = pd.DataFrame({name: years.quantile(share, "nearest") for name, share in (("first", 0.1), ("last", 0.9))})
    about = meetings.join(subjects.of_thread, on="thread", how="inner")
    counts = about.groupby(["grp", "subject"], observed=True).size()
    sizes, usual = meetings["grp"].value_counts(), about["subject"].value_counts() / max(len(meetings), 1)
    group, subject = (counts.index.get_level_values(name) for name in ("grp", "subject"))
    expected = sizes[group].to_numpy() * usual[subject].to_numpy()
    excess = ((counts - expected) / np.sqrt(expected))[(counts >= LEAST_THREADS) & (counts >= LEAST_LIFT * expected)]
    best = excess.sort_values(ascending=False, kind="stable").reset_index().drop_duplicates("grp").set_index("grp")
    return themes.assign(subject=best["subject"].astype("str"))
