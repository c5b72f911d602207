"""Waves of spam: many new accounts within a day, each with an opening that is unlike the community and drew nothing.

Taking a person for spam is the worse mistake. So each test below must agree, and any doubt keeps the account.
"""

import numpy as np
import pandas as pd
import pyarrow as pa
from scipy import special

from socroles_core.common import BoolArray
from socroles_core.features.history import History
from socroles_core.features.words.language import judge_language
from socroles_core.features.words.likeness import word_vectors
from socroles_core.features.words.own_words import own_words
from socroles_core.features.words.tokens import tokenize

MOST_MESSAGES = 2  # of an account
GRACE_DAYS = 7  # in which an opening may yet draw a reply
FEW_WORDS = 8
LEAST_ACCOUNTS = 4  # within a day
USUAL_OVER = pd.Timedelta(days=45)  # on either side, from which a day's usual number is taken
MOST_CHANCE = 0.01  # that a usual day has as many
NEAREST, UNLIKE_SHARE = 5, 0.1
COMPARED, LEAST_COMPARED = 2_000, 20  # threads

_DAY = pd.Timedelta(days=1)
_REPLIED = """
replied AS (
    SELECT thread FROM all_messages LEFT JOIN accounts ON account = author
    WHERE author IS DISTINCT FROM starter AND is_bot IS NOT TRUE AND thread IS NOT NULL
)"""
# Beyond being ignored, spam carries a link or a file, or next to no words, or the very words of another account.
_SUSPECTS = f"""
WITH {_REPLIED}, lone AS (
    SELECT author FROM all_messages GROUP BY author
    HAVING count(*) <= {MOST_MESSAGES} AND coalesce(sum(likes), 0) = 0 AND NOT bool_or(introduces IS TRUE)
       AND bool_and(starts IS TRUE AND is_threaded AND thread NOT IN (FROM replied))
       AND max(created_at) <= (SELECT max(created_at) FROM all_messages) - INTERVAL {GRACE_DAYS} DAYS
)
SELECT author AS account, member_id, row, own.created_at, concat_ws(' ', title, text) AS words
FROM all_messages own SEMI JOIN lone USING (author) JOIN accounts ON account = author JOIN messages USING (row)
WHERE is_staff IS NOT TRUE AND is_bot IS NOT TRUE AND text IS NOT NULL
QUALIFY own.media <> ascii('status') OR own.words <= {FEW_WORDS} OR count(DISTINCT author) OVER (PARTITION BY text) > 1
ORDER BY seq
"""
_OF_REGULARS = f"""
WITH {_REPLIED}, regulars AS (SELECT author FROM all_messages GROUP BY author HAVING count(*) > {MOST_MESSAGES})
SELECT concat_ws(' ', title, text) AS words FROM messages SEMI JOIN (
    SELECT row FROM all_messages SEMI JOIN regulars USING (author) SEMI JOIN replied USING (thread)
    WHERE starts ORDER BY md5_number(seq::VARCHAR) LIMIT {COMPARED}
) USING (row) ORDER BY words
"""


def waves_of(history: History) -> pd.DataFrame:
    """The messages of the accounts that came in waves, in order of time: account, member_id, row and created_at."""
    suspects = history.database.frame(_SUSPECTS)
    if (is_in_wave := _in_waves(suspects)).any():  # only then are the texts worth comparing
        suspects = suspects[_is_unlike(suspects["words"], history.database.frame(_OF_REGULARS)["words"])]
        is_in_wave = _in_waves(suspects)
    return suspects[suspects["account"].isin(suspects.loc[is_in_wave, "account"])].drop(columns="words")


def _in_waves(suspects: pd.DataFrame) -> BoolArray:
    """Which lie in a day with far more new suspects than the weeks around it have."""
    firsts = np.flatnonzero(~suspects["account"].duplicated())
    times = pd.DatetimeIndex(suspects["created_at"].iloc[firsts])
    own = np.arange(len(times))
    ends = times.searchsorted(times + _DAY)
    around = times.searchsorted(times + USUAL_OVER) - times.searchsorted(times - USUAL_OVER) - (ends - own)
    chance = special.gammainc(ends - own, around / (2 * USUAL_OVER / _DAY))  # Poisson's, of as many or more
    is_wave = (ends - own >= LEAST_ACCOUNTS) & (chance < MOST_CHANCE)
    is_in_wave = np.zeros(len(suspects), bool)
    is_in_wave[firsts] = np.maximum.accumulate(np.where(is_wave, ends, 0)) > own
    return is_in_wave


def _is_unlike(suspects: pd.Series, usual: pd.Series) -> BoolArray:
    """Less like its nearest answered threads than nine in ten of those are. Another language shows nothing by that."""
    if len(usual) < LEAST_COMPARED:
        return np.zeros(len(suspects), bool)
    tokens = tokenize(own_words(pa.array([*usual, *suspects], pa.string())))
    vectors, nearness = word_vectors(tokens), []
    for start in range(0, vectors.shape[0], COMPARED):
        likeness = (vectors[start : start + COMPARED] @ vectors[: len(usual)].T).toarray()
        np.fill_diagonal(likeness[:, start:], 0)  # a thread is not its own neighbour
        nearness.append(np.partition(likeness, -NEAREST)[:, -NEAREST:].mean(axis=1))
    of_usual, of_suspects = np.split(np.concatenate(nearness), [len(usual)])
    usual_is_foreign, is_foreign = np.split(judge_language(tokens).is_foreign, [len(usual)])
    return (of_suspects < np.quantile(of_usual, UNLIKE_SHARE)) & (is_foreign == (usual_is_foreign.mean() > 0.5))
