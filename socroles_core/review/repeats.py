"""Questions that keep coming back, each with its best past answer."""

import numpy as np
import pandas as pd

from socroles_core.review.helps import FULL_REPLY, LENGTH, reception
from socroles_core.subjects.likeness import Likeness, groups_of


def repeats_of(likeness: Likeness, threads: pd.DataFrame, helps: pd.DataFrame) -> pd.DataFrame:
    """By thread, the largest group first: the thread at its `centre`, and whether it `is_best`.

    That is the one with the group's best answer, and has that message's row as `answer` and its author as `helper`.
    Of those with more than a few words, an accepted answer comes first, then the best received.
    """
    repeats = groups_of(likeness, threads).to_frame()
    answers = helps[~helps["is_flagged"] & (helps["words"] > 0)].join(repeats, on="thread", how="inner")
    ranked = answers.assign(
        score=reception(answers) + LENGTH * np.log1p(answers["words"]), says_enough=answers["words"] >= FULL_REPLY / 2
    )
    best = ranked.sort_values(["says_enough", "accepted", "score", "helped_at"], ascending=False, kind="stable")
    best = best.drop_duplicates("centre").set_index("thread")
    repeats = repeats.join(best[["row", "member"]].set_axis(["answer", "helper"], axis=1))
    return repeats.assign(is_best=repeats["answer"].notna())
