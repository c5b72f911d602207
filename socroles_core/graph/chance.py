"""How often two members would meet if everyone picked partners at random, and who meets more often than that.

The busiest members meet most, which says nothing of whom they seek out. So each keeps their own numbers of answers
given and received, slice by slice of the history, and only who goes with whom is left to chance.
"""

import numpy as np
import pandas as pd
from scipy.special import gammainc

from socroles_core import uncertainty
from socroles_core.common import BoolArray, FloatArray, IntArray

SLICES = 12  # with equally many meetings each, since members of different years could never have met
LEAST_MEETINGS = 3  # of the many pairs of quiet members, some always meet once or twice against long odds
_FITTING_ROUNDS = 30


def expected_meetings(meetings: pd.DataFrame, source: IntArray, target: IntArray, members: int) -> FloatArray:
    """For each pair of `source` and `target`, how many of the meetings would be theirs by chance.

    `meetings` has a row for each pair in each thread, in order of time: `author` answered `target` first.
    """
    expected = np.zeros(len(source))
    for part in np.array_split(meetings[["author", "target"]].to_numpy(int), SLICES):
        gives, receives = _propensities(*(np.bincount(ends, minlength=members) for ends in part.T))
        expected += gives[source] * receives[target] + gives[target] * receives[source]
    return expected


def beyond_chance(met: FloatArray, expected: FloatArray) -> BoolArray:
    """Which pairs met more often than a Poisson count would, by Benjamini and Hochberg (1995).

    >>> beyond_chance(np.array([1, 4, 12]), np.array([0.001, 0.1, 10])).tolist()
    [False, True, False]
    """
    p_values = np.where(met >= LEAST_MEETINGS, gammainc(met, expected), 1)  # gammainc(n, mean) is P(count >= n)
    return uncertainty.beyond_chance(p_values)


def _propensities(given: IntArray, received: IntArray) -> tuple[FloatArray, FloatArray]:
    """Factors a and b such that i answers j a_i b_j times, and everyone's totals hold (Deming and Stephan, 1940).

    That is about given_i x received_j / all, but nobody answers themselves, which matters where one member is in most.
    """
    receives = received.astype(float)
    for _ in range(_FITTING_ROUNDS):
        gives = np.divide(given, receives.sum() - receives, out=np.zeros(len(given)), where=given > 0)
        receives = np.divide(received, gives.sum() - gives, out=np.zeros(len(given)), where=received > 0)
    return gives, receives
