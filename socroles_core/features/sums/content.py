"""What each member's messages do in each window."""

from dataclasses import replace

import pandas as pd

from socroles_core.features.sums.activity import Activity, row_keys
from socroles_core.features.sums.windows import INTENTS, Features

OF_TEXT = ("thanking", "usual_words", "subjects_spanned")
STEPS = 100  # in which a logarithm is summed, since whole numbers add up the same in any order

# One of INTENTS, or null. A comment on a post is no answer, whatever it stands under.
INTENT = """CASE WHEN starts OR follows_up THEN CASE acts.asks WHEN true THEN 'asks' WHEN false THEN 'tells' END
                 WHEN is_comment OR NOT acts.asks THEN 'discusses' WHEN acts.asks THEN 'answers' END"""
_CONTENT = f"""
SELECT author AS member, win, {", ".join(f"count(*) FILTER (WHERE intent = '{name}') AS {name}" for name in INTENTS)},
       count(*) FILTER (WHERE thanks) AS thanking, count(DISTINCT code) AS subjects_spanned,
       round(exp(sum(CAST({STEPS} * ln(1 + words) AS INTEGER)) / {STEPS} / count(*)) - 1, 2) AS usual_words
FROM (SELECT *, {INTENT} AS intent FROM acts) JOIN days ON day = CAST(created_at AS DATE) LEFT JOIN coded USING (thread)
WHERE author IS NOT NULL GROUP BY ALL
"""


def with_content(features: Features, activity: Activity, subjects: pd.Series) -> Features:
    """Add INTENTS and, with text, OF_TEXT: the messages that thank, their length, and how many subjects they are on.

    `subjects` is each thread's main one. The words are a geometric mean, and unknown in a row without messages.
    """
    coded = pd.DataFrame({"thread": subjects.index, "code": subjects.cat.codes.to_numpy()})
    found = activity.frame(_CONTENT, days=features.windows.days(), coded=coded)
    found = found.set_axis(row_keys(found, "win")).reindex(row_keys(features.keys, "win")).reset_index(drop=True)
    columns = list(INTENTS) if found[list(INTENTS)].any(axis=None) else []
    if "text" in activity.signals:
        columns += [name for name in OF_TEXT if found[name].any()]
    counts = dict.fromkeys(set(columns) - {"usual_words"}, 0)
    return replace(features, content=found[columns].fillna(counts).astype(dict.fromkeys(counts, "int32")))
