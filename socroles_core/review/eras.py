"""What each of the graph's groups wrote about, and when. Many a group is an era, not a faction."""

import numpy as np
import pandas as pd

from socroles_core.common import IntArray
from socroles_core.features.sums.activity import Activity
from socroles_core.subjects.fitting import LEAST_THREADS
from socroles_core.subjects.sorting import Sorting

LEAST_SHARE = 0.2  # of the threads in which a group's members meet
LEAST_LIFT = 1.5  # times the subject's share among all groups

# A tie is made where one member of a group answers another. In one step, the groups would be joined with themselves.
_MEETINGS = """
WITH answers AS MATERIALIZED (SELECT grp, target, thread, created_at FROM acts JOIN groups ON member = author)
SELECT grp, thread, min(created_at) AS met_at
FROM answers SEMI JOIN groups ON member = target AND groups.grp = answers.grp
WHERE grp >= 0 GROUP BY 1, 2 ORDER BY 1, 2
"""


def group_themes(activity: Activity, sorting: Sorting, groups: IntArray) -> pd.DataFrame:
    """By group: the years that hold the middle 80% of its members' exchanges, and a `subject` if one stands out."""
    meetings = activity.frame(_MEETINGS, groups=pd.DataFrame({"member": np.arange(len(groups)), "grp": groups}))
    years = meetings["met_at"].dt.year.groupby(meetings["grp"])
    themes = pd.DataFrame({name: years.quantile(share, "nearest") for name, share in (("first", 0.1), ("last", 0.9))})
    about = meetings.join(sorting.of_thread, on="thread", how="inner")
    counts = about.groupby(["grp", "subject"], observed=True).size().reset_index(name="threads")
    shares = counts["threads"] / counts["grp"].map(meetings["grp"].value_counts())
    usual = counts.groupby("subject", observed=True)["threads"].transform("sum") / max(len(meetings), 1)
    telling = counts[(counts["threads"] >= LEAST_THREADS) & (shares >= LEAST_SHARE) & (shares >= LEAST_LIFT * usual)]
    best = telling.sort_values("threads", ascending=False, kind="stable").drop_duplicates("grp").set_index("grp")
    return themes.assign(subject=best["subject"].astype("str"))
