"""The messages that show why a member is recommended."""

import re
from datetime import timedelta

import pandas as pd

from socroles_core.common import IntArray, shortened
from socroles_core.review.helps import FULL_REPLY, reception, value_of

QUOTED = 2
LEAST_WORDS = FULL_REPLY // 2  # that say enough
LENGTH = 160  # characters
_SALUTATION = re.compile(r"\A(?:(?:\S+ ){0,2}\S+[,:]\n+)?(?:.*(?:wrote|writes):\n+)?")
_OTHERS_LINES = re.compile(r"^[:|>] .*|^[:|>]$", re.MULTILINE)  # some mail programs quote in this way


def quoted_helps(helps: pd.DataFrame, members: IntArray, span: timedelta) -> pd.DataFrame:
    """Rows of `helps`: each member's best, each from another thread. Of the valued, the latest come first.

    Never a flagged message, nor one without words. A few words say little, so a fuller reply is preferred.
    """
    own = helps[helps["member"].isin(members) & ~helps["is_flagged"] & (helps["words"] > 0)]
    ranked = own.assign(
        says_enough=own["words"] >= LEAST_WORDS,
        is_valued=reception(own) > 0,
        is_late=own["helped_at"] > own.groupby("member")["helped_at"].transform("max") - span,
        value=value_of(own),
    ).sort_values(["says_enough", "is_valued", "is_late", "value", "helped_at"], ascending=False, kind="stable")
    return ranked.drop_duplicates(["member", "thread"]).groupby("member").head(QUOTED)


def excerpt(text: str, length: int = LENGTH) -> str:
    r"""The start of a text on one line, without its salutation and others' lines.

    >>> excerpt("Dear Ana,\n\nPrune in March,\nand feed in May.")
    'Prune in March, and feed in May.'
    """
    own = _OTHERS_LINES.sub("", text).strip()
    line = shortened(" ".join((_SALUTATION.sub("", own, count=1) or own).split()), length)
    return re.sub(r" \S{1,20}…$", " …", line)  # no half word
