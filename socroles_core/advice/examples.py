"""A typical message for each role."""

import numpy as np
import pandas as pd

from socroles_core.advice.quotations import LEAST_WORDS
from socroles_core.features.sums.activity import Activity
from socroles_core.features.sums.content import INTENT
from socroles_core.features.sums.windows import INTENTS
from socroles_core.roles import Roles

CANDIDATES = 30  # rows of a role, those that hold it most wholly
SHORT = 40  # words, of which a quotation shows most

_MESSAGES = f"""
SELECT role, row, thread FROM acts JOIN candidates ON member = author
WHERE created_at BETWEEN first AND last AND attack IS NOT TRUE AND NOT is_flagged AND words >= {LEAST_WORDS}
QUALIFY row_number() OVER (
    PARTITION BY role
    ORDER BY ({INTENT}) IS DISTINCT FROM intent, follows_up OR thanks IS TRUE, words > {SHORT}, place, seq
) = 1 ORDER BY role
"""


def examples_of(activity: Activity, roles: Roles) -> pd.DataFrame:
    """By role's position: the `row` and `thread` of a message of the kind that it writes most, from a typical row.

    Never an attack, a flagged message or one of a few words.
    """
    features, tables = roles.features, []
    intents = features.content.filter(INTENTS)
    for role, shares in enumerate(roles.memberships.T):
        rows = pd.Series(shares).nlargest(CANDIDATES).loc[lambda own: own > 0.5].index.to_numpy()
        periods = features.windows.periods[features.keys["win"].to_numpy()[rows]]
        table = {"role": role, "place": np.arange(len(rows)), "member": features.keys["member"].to_numpy()[rows]}
        table |= {"first": periods.start_time, "last": periods.end_time}
        tables.append(pd.DataFrame(table).assign(intent="" if intents.empty else (shares @ intents).idxmax()))
    return activity.frame(_MESSAGES, candidates=pd.concat(tables, ignore_index=True)).set_index("role")
