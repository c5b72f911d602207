"""The reading list: messages that the rules, the platform's flags or a model raised, for a person to judge."""

from dataclasses import dataclass

import pandas as pd

from socroles_core.common import counted, listed
from socroles_core.community.judgements import TEXT_DIGEST, recorded
from socroles_core.features.sums.activity import Activity

# How likely a message is to be an attack on the word of each. For the rules it is their precision on human labels.
RULES_SCORE = 0.7
FLAG_SCORE = 0.5  # members also flag spam and what is off the topic
JUDGES = ("rules", "flags", "model")

# A flagged message with neither author nor text leaves nothing to read and nobody to speak to.
_RAISED = f"""
SELECT row, message_id, {TEXT_DIGEST} AS text_digest, author, raised.created_at, moderation, verdict,
       by_rules, by_flags, by_model, model_score
FROM (
    SELECT row, author, created_at, verdict, by_rules IS TRUE AS by_rules, by_flags,
           (score >= $threshold) IS TRUE AS by_model, score AS model_score
    FROM acts LEFT JOIN scores USING (row)
    WHERE by_person AND (by_rules OR by_flags OR score >= $threshold OR verdict IS NOT NULL)
) raised JOIN messages USING (row)
WHERE author IS NOT NULL OR text <> ''
"""
_READ = """
SELECT count(*) AS texts, count(score) AS read_by_model FROM messages LEFT JOIN scores USING (row) WHERE text <> ''
"""


@dataclass(frozen=True, eq=False)
class ReadingList:
    """`entries` has those without a verdict first, then the higher score, then the newer.

    Its columns: row, message_id, text_digest, member_id, created_at, moderation, by_rules, by_flags, by_model,
    model_score, raised_by, score, and verdict, which is true for an attack and missing until someone gives it.
    """

    entries: pd.DataFrame
    read_by_model: int = 0
    texts: int = 0  # that the model is to read

    @property
    def unread(self) -> pd.DataFrame:
        return self.entries[self.entries["verdict"].isna()]


def reading_list_of(activity: Activity, judge: str, threshold: float, _scores_stamp: str = "") -> ReadingList:
    """The score is the chance that any of the judges is right: 1 - (1 - rules)(1 - flag)(1 - model).

    `judge` names the model's scores. They grow while it reads, so a list that is kept goes by their stamp too.
    """
    scores = recorded(activity.history.community, judge).select(["row", "score"])
    found = activity.frame(_RAISED, scores=scores, threshold=threshold)
    doubt = (1 - RULES_SCORE * found["by_rules"]) * (1 - FLAG_SCORE * found["by_flags"])
    raisers = found[[f"by_{name}" for name in JUDGES]].to_numpy()
    entries = found.assign(
        member_id=found["author"].map(pd.Series(activity.member_ids)).astype("str"),
        verdict=found["verdict"].astype("boolean"),
        raised_by=[", ".join(name for name, did in zip(JUDGES, row, strict=True) if did) for row in raisers],
        score=(1 - doubt * (1 - found["model_score"].astype(float).fillna(0))).round(4),
        is_unread=found["verdict"].isna(),
    ).sort_values(["is_unread", "score", "created_at", "message_id"], ascending=False, ignore_index=True)
    counts = activity.row(_READ, scores=scores) if judge else {}
    return ReadingList(entries.drop(columns=["author", "is_unread"]), **counts)


def what_was_checked(activity: Activity) -> str:
    """What an empty list of the hostile rests on, and what it cannot rule out."""
    if not activity.with_attacks:
        return "Messages were not checked for attacks."
    totals = activity.totals
    counts = activity.row(
        """SELECT count(*) FILTER (WHERE by_rules AND verdict IS NULL) AS by_rules,
                  count(*) FILTER (WHERE by_flags AND verdict IS NULL) AS flagged FROM acts WHERE by_person"""
    )
    said = f"Word rules checked {totals.judged:,} of {counted(totals.messages, 'message')}, those in English"
    said += ", and they miss most insults." if totals.judged else "."
    waiting = [
        f"{counts[name]:,} {how}"
        for name, how in (("by_rules", "that the rules raised"), ("flagged", "flagged or removed on the platform"))
        if counts[name]
    ]
    if waiting:
        said += f" Messages without a verdict: {listed(waiting)}."
    return said if "flags" in activity.signals else f"{said} The source shows no flags."
