"""Help, weighed by how it was received: accepted, liked or thanked.

A reply in another's thread is help, unless it attacks. It is *valued* if it was well received in a thread that asks,
or may ask. Praise under a showcase draws likes and thanks too, and is no help for that.
"""

from datetime import datetime

import numpy as np
import pandas as pd

from socroles_core.features.sums.activity import Activity, row_keys

# What each sign adds to the value of a member's help in one thread.
ACCEPTED, LIKED, THANKED = 3, 2, 1.5  # LIKED is times log(1 + likes)
UNRECEIVED = 0.25  # for having replied, in FULL_REPLY words or more
FULL_REPLY = 20
LENGTH = 0.3  # times log(1 + words); it only chooses a thread's best helper

_HELPS = """
SELECT author AS member, occasion AS thread, created_at AS helped_at, row, words, is_flagged,
       is_accepted AS accepted, asks IS NOT FALSE AND is_thanked AS thanked,
       CASE WHEN asks IS NOT FALSE OR is_accepted THEN greatest(likes - coalesce(dislikes, 0), 0) ELSE 0 END AS likes
FROM acts WHERE helps AND attack IS NOT TRUE AND author IS NOT NULL ORDER BY seq
"""


def helps_of(activity: Activity) -> pd.DataFrame:
    """A row for each message that helps, in order of time. Where a source has no text, each is a FULL_REPLY."""
    helps = activity.frame(_HELPS)
    return helps if "text" in activity.signals else helps.assign(words=FULL_REPLY)


def by_thread(helps: pd.DataFrame, since: datetime | None = None) -> pd.DataFrame:
    """A row for each member and thread in which they helped, from a moment on, in order of `helped_at`.

    That is their first help there, and `last_at` their last. The others are helps, words, likes, accepted, thanked,
    `is_valued` and `value`.
    """
    recent = helps.iloc[helps["helped_at"].searchsorted(since) :] if since else helps
    # Each pair gets a number, in order of its first help. A groupby would take several times the memory.
    pair = pd.factorize(row_keys(recent, "thread"))[0]
    counts = np.bincount(pair).astype(np.int32)

    def reduced(how: np.ufunc, values: np.ndarray, start: int = 0) -> np.ndarray:
        result = np.full(len(counts), start, values.dtype)
        how.at(result, pair, values)
        return result

    places = np.arange(len(pair), dtype=np.int32)
    first = reduced(np.minimum, places, len(pair))
    found = pd.DataFrame(
        {
            **{name: recent[name].to_numpy()[first] for name in ("member", "thread", "helped_at")},
            "last_at": recent["helped_at"].to_numpy()[reduced(np.maximum, places)],
            "helps": counts,
            **{name: reduced(np.add, recent[name].fillna(0).to_numpy(int)) for name in ("words", "likes")},
            **{name: reduced(np.maximum, recent[name].to_numpy(bool)) for name in ("accepted", "thanked")},
        },
        copy=False,
    )
    return found.assign(is_valued=reception(found) > 0, value=value_of(found))


def reception(helps: pd.DataFrame) -> pd.Series:
    """How well each row's help was received; 0 where nothing shows that it was."""
    return ACCEPTED * helps["accepted"] + LIKED * np.log1p(helps["likes"]) + THANKED * helps["thanked"]


def value_of(helps: pd.DataFrame) -> pd.Series:
    """The reception, and a little for the reply itself, which is all that some sources show."""
    return reception(helps) + UNRECEIVED * (helps["words"] / FULL_REPLY).clip(upper=1)


def best_helpers(helped: pd.DataFrame) -> pd.Series:
    """By thread, from `by_thread`: whose answer was accepted or, failing that, best received. Of equals, the first."""
    score = (reception(helped) + LENGTH * np.log1p(helped["words"])).to_numpy()
    ranked = helped[["thread", "member"]].iloc[np.lexsort((-score, ~helped["accepted"].to_numpy()))]
    return ranked.drop_duplicates("thread").set_index("thread")["member"]


def valued_by_member(activity: Activity, helped: pd.DataFrame) -> pd.Series:
    """By member id, the threads in which their help was valued; missing where the source cannot tell."""
    counts = np.bincount(helped.loc[helped["is_valued"], "member"], minlength=len(activity.members))
    is_known = activity.totals.knows_targets and activity.totals.knows_reception
    return pd.Series(counts if is_known else None, activity.member_ids, "Int64", "valued_helps")
