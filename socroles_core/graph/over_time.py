"""The drawn ties, window by window."""

import numpy as np
import pandas as pd

from socroles_core.features.sums.activity import Activity, within
from socroles_core.features.sums.windows import Windows
from socroles_core.graph.layout import Layout
from socroles_core.settings import Period


def played_ties(activity: Activity, windows: Windows, layout: Layout, period: Period) -> pd.DataFrame:
    """A row for each `win` and `tie` of the layout whose members answered each other in it, within the period."""
    one, other = np.sort(layout.members[layout.ends], axis=1).T
    query = f"""SELECT DISTINCT win, tie FROM acts
                JOIN drawn ON one = least(author, target) AND other = greatest(author, target)
                JOIN days ON day = CAST(created_at AS DATE) WHERE {within(period)} ORDER BY ALL"""
    drawn = pd.DataFrame({"tie": np.arange(len(one)), "one": one, "other": other})
    return activity.frame(query, drawn=drawn, days=windows.days())
