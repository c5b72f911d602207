"""The sample's story: a key helper leaves, a backlog grows, a quarrel flares and a newcomer rises.

Only behaviour is planted. The review has to find it as it would in any export.
"""

import numpy as np
import pandas as pd

from socroles_core.common import BoolArray, FloatArray, IntArray
from socroles_core.simulation.plan import MONTHS
from socroles_core.simulation.population import ROLE_NAMES, Population

LAST = MONTHS - 1
# Each part's months, and how many ordinary helpers' work it does.
PARTS = {"leaves": (range(6, LAST - 2), 7.0), "rises": (range(LAST - 1, MONTHS), 6.0)}
IGNORED = {LAST - 1: 0.12, LAST: 0.33}  # of the threads, by month
QUARREL_VIGOUR = 3.0
LATE_VISITORS = 14  # so that there are newcomers among those who wait


def cast(population: Population) -> Population:
    """Two lifelong helpers take the parts. In the last month the flamers write more, and visitors keep coming."""
    members, stints, helper = population.members.copy(), population.stints.copy(), ROLE_NAMES.index("helper")
    helpers = members.index[(members["first"] == helper) & ~members["is_staff"]]
    for member, (part, (months, vigour)) in zip(helpers, PARTS.items(), strict=False):
        members.loc[member, ["part", "arrival"]] = part, months[0]
        own = pd.DataFrame({"member": member, "month": months, "role": helper, "vigour": vigour})
        stints = pd.concat([stints[stints["member"] != member], own], ignore_index=True)
    stints.loc[members["is_flamer"].to_numpy()[stints["member"]] & (stints["month"] == LAST), "vigour"] *= (
        QUARREL_VIGOUR
    )
    is_brief = ~stints["member"].duplicated(keep=False) & (stints["role"] == ROLE_NAMES.index("visitor"))
    late = stints.index[is_brief][:LATE_VISITORS]
    stints.loc[late, "month"] = members.loc[stints.loc[late, "member"], "arrival"] = LAST
    return Population(members, stints)


def heeded(month: IntArray, random: np.random.Generator) -> FloatArray:
    """For each thread, 0 if nobody will answer it, and else 1."""
    ignored = pd.Series(month).map(IGNORED).fillna(0).to_numpy()
    return (random.random(len(month)) >= ignored).astype(float)


def quarrel(root: IntArray, month: IntArray, is_flamer: BoolArray) -> IntArray:
    """The flamers' replies of the last month all go to one thread."""
    quarrelling = is_flamer & (month == LAST)
    return np.where(quarrelling, root[quarrelling][0], root)
