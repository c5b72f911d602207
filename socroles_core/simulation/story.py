"""The sample's story: a key helper leaves, a backlog grows, a quarrel flares and a newcomer rises. A new subject
spreads, one question keeps being asked, and a wave of spam comes in.

Only behaviour is planted. The review has to find it as it would in any export.
"""

import numpy as np
import pandas as pd
import pyarrow as pa

from socroles_core.common import BoolArray, FloatArray, IntArray
from socroles_core.simulation.plan import MONTHS
from socroles_core.simulation.population import ROLE_NAMES, Population
from socroles_core.simulation.subjects import REPEATED, RISING

LAST = MONTHS - 1
# Each part's months, and how many ordinary helpers' work it does.
PARTS = {"leaves": (range(6, LAST - 2), 7.0), "rises": (range(LAST - 1, MONTHS), 6.0)}
IGNORED = {LAST - 1: 0.12, LAST: 0.33}  # of the threads, by month
QUARREL_VIGOUR = 3.0
LATE_VISITORS = 14  # so that there are newcomers among those who wait
SPREAD = {LAST - 3: 0.03, LAST - 2: 0.07, LAST - 1: 0.14, LAST: 0.26}  # the new subject's share of threads, by month
ASKED_AGAIN = 0.14  # of the visitors' threads
SPAM_DAY = "2024-11-12"
_OFFERS = (
    "Cheap designer watches",
    "Casino bonus codes",
    "Instant payday credit",
    "Discount crypto signals",
    "Exclusive essay service",
    "Unlimited streaming logins",
    "Wholesale phone cases",
    "Miracle slimming pills",
)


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


def subjects(messages: pd.DataFrame, usual: IntArray, random: np.random.Generator) -> IntArray:
    """Each message's subject, once some threads have gone to the story's two."""
    luck = random.spawn(1)[0].random(len(messages))
    spreads = luck < messages["month"].map(SPREAD).fillna(0)
    asks_again = (1 - luck < ASKED_AGAIN) & (messages["role"] == ROLE_NAMES.index("visitor"))
    return np.select([spreads, asks_again], [RISING, REPEATED], usual)[messages["root"]]


def spam() -> pa.Table:
    """Messages by accounts that write nothing else, all on one day."""
    names = [offer.title().replace(" ", "") for offer in _OFFERS]
    return pa.table(
        {
            "message_id": names,
            "author_id": names,
            "created_at": pd.date_range(SPAM_DAY, periods=len(names), freq="40min", unit="s"),
            "thread_id": names,
            "kind": ["thread"] * len(names),
            "media": ["link"] * len(names),
            "title": _OFFERS,
            "text": [f"{offer}, only this week" for offer in _OFFERS],
        }
    )
