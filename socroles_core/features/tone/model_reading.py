"""Letting a model read a community's messages: the newest first, each once, for as long as it is wanted."""

import time
from collections.abc import Callable

import pyarrow as pa

from socroles_core.common import Progress, silent
from socroles_core.community import Community
from socroles_core.community.judgements import record, recorded
from socroles_core.features.tone.classifier import Classifier
from socroles_core.settings.tone import ToneSettings

SECONDS_BETWEEN_SAVES = 20
_TEXTS_AT_ONCE = 2048


def score_with_model(
    community: Community,
    tone: ToneSettings,
    progress: Progress = silent,
    keep: Callable[[], None] = lambda: None,
    is_stopped: Callable[[], bool] = lambda: False,
) -> None:
    """Score the messages that the model has not read. This alone loads a model, and downloads it if need be.

    Scores go into the community's judgements now and then, and however the reading ends; `keep` is called each time.
    """
    progress("Loading the model", None)
    classifier = Classifier(tone.model, tone.model_output)
    database = community.database()
    waiting = database.table(
        "SELECT row FROM messages ANTI JOIN done USING (row) WHERE text <> '' ORDER BY created_at DESC, message_id",
        done=(done := recorded(community, tone.judge, classifier.version)),
    )
    scores: dict[int, float] = {}

    def save() -> None:
        if scores:
            found = pa.table({"row": list(scores), "score": pa.array(scores.values(), pa.float32())})
            record(community, tone.judge, classifier.version, found)
            scores.clear()
            keep()

    read, total, saved_at = len(done), len(done) + len(waiting), time.monotonic()
    try:
        for start in range(0, len(waiting), _TEXTS_AT_ONCE):
            texts = database.frame(
                "SELECT row, text FROM messages SEMI JOIN part USING (row) ORDER BY created_at DESC, message_id",
                part=waiting.slice(start, _TEXTS_AT_ONCE),
            )
            for row, text in zip(texts["row"], texts["text"], strict=True):
                if is_stopped():
                    return
                scores[row] = classifier.score(text)
                read += 1
                progress(f"The model has read {read:,} of {total:,} messages", read / total)
                if time.monotonic() > saved_at + SECONDS_BETWEEN_SAVES:
                    save()
                    saved_at = time.monotonic()
    finally:
        save()
