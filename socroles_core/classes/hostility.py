"""The one definition of hostile, for classes and lists alike: a member's attack rate is surely above a small share.

The rate is over their latest messages, so that a long calm past hides no quarrel and a long calm present ends one.
"""

import numpy as np
import pandas as pd
from scipy.special import betaincinv

from socroles_core.common import counted
from socroles_core.features.sums.conduct import RATED_MESSAGES

HOSTILE_RATE = 0.03  # above the 2% of harmless messages that the rules misread in heated debate
IMAGINARY_HARMLESS = 30  # messages, so that a few misread ones of a newcomer prove nothing
DOUBT = 0.05  # that the rate lies below its interval, and likewise above

DEFINITION = (
    f"A member is hostile when it is {1 - DOUBT:.0%} sure that over {HOSTILE_RATE:.0%} of their messages attack "
    f"someone, going by their latest {RATED_MESSAGES}."
)


def attack_rates(conduct: pd.DataFrame) -> pd.DataFrame:
    """For each row of conduct: `attacks` among the `rated` messages, the `rate` from `low` to `high`, and `is_hostile`.

    The rate has the distribution Beta(attacks, rated - attacks + IMAGINARY_HARMLESS).

    >>> attack_rates(pd.DataFrame({"messages": [3, 4, 900, 900], "rated_attacks": [3, 4, 7, 8]}))["is_hostile"].tolist()
    [False, True, False, True]
    """
    attacks, rated = conduct["rated_attacks"].to_numpy(), conduct["messages"].to_numpy().clip(max=RATED_MESSAGES)
    harmless, has_any = rated - attacks + IMAGINARY_HARMLESS, attacks > 0
    low, high = np.zeros((2, len(conduct)))
    low[has_any], high[has_any] = betaincinv(attacks[has_any], harmless[has_any], [[DOUBT], [1 - DOUBT]])
    columns = {"attacks": attacks, "rated": rated, "rate": attacks / (attacks + harmless), "low": low, "high": high}
    return pd.DataFrame(columns | {"is_hostile": low > HOSTILE_RATE}, conduct.index)


def rate_in_words(rates: pd.Series) -> str:
    """One row of `attack_rates`, in words."""
    latest = "latest " if rates["rated"] == RATED_MESSAGES else ""
    return (
        f"{rates['attacks']:,} of their {latest}{counted(rates['rated'], 'message')} read as an attack on a person. "
        f"Allowing for chance and for misread messages, at least {rates['low']:.0%} of what they write attacks someone."
    )
