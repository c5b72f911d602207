"""Subjects that hold still. Fitted anew on a few more threads they would differ, so a model is only ever added to."""

import numpy as np
import pandas as pd
from scipy import special

from socroles_core.community import Community
from socroles_core.features.history import History
from socroles_core.subjects.fitting import LEAST_THREADS, Found, subjects_in
from socroles_core.subjects.model import Model, Subject, likeness_between
from socroles_core.subjects.storing import stored_model
from socroles_core.subjects.texts import FIRST_MESSAGES, holders
from socroles_core.subjects.vectors import Vectors, vectors_of

FITTED_THREADS = 6_000
LATEST_THREADS = 500  # in which a new subject is looked for, beside as many as FITTED_THREADS / 3 earlier ones
LEAST_NEW = 6  # threads of a new subject
NEW_CHANCE = 0.001  # that its first word is so much commoner in the new threads
UNLIKE, SAME = 0.35, 0.6  # likenesses of two subjects

# Bounces and stray spam come from accounts that never talk with anyone. They would make subjects of their own.
_THREADS = """
WITH threads AS (
    SELECT thread, arg_min(row, seq) AS row, arg_min(author, seq) AS author, min(created_at) AS started_at,
           min(seq) AS seq, min(author) < max(author) AS is_talk
    FROM all_messages WHERE thread IS NOT NULL GROUP BY thread
), talkers AS (
    SELECT DISTINCT author FROM all_messages SEMI JOIN (FROM threads WHERE is_talk) USING (thread)
)
SELECT thread, started_at, (is_talk OR author IN (FROM talkers)) IS TRUE AS is_taken_up,
       md5_number_lower(message_id) AS lot
FROM threads JOIN messages USING (row) LEFT JOIN accounts ON account = author
WHERE is_bot IS NOT TRUE AND row NOT IN (SELECT row FROM spam) ORDER BY seq
"""
_OF_PEOPLE = """thread IN (SELECT thread FROM chosen) AND NOT is_flagged
                AND (author IN (SELECT account FROM accounts WHERE is_bot)) IS NOT TRUE"""


def model_of(history: History, spam: pd.DataFrame, count: int | None) -> Model:
    """The community's own model with any subjects that have arisen since, or else a new one.

    Once it has doubled, all its threads are searched again. Under another `count` it is fitted anew,
    and a subject that is found again keeps its key.
    """
    community = history.community
    stored = stored_model(community)
    if is_current(stored, community, count):
        return stored
    is_kept = bool(stored.subjects) and stored.count == count
    threads = history.database.frame(_THREADS, spam=spam[["row"]])
    threads = threads[threads["is_taken_up"]] if threads["is_taken_up"].mean() > 0.5 else threads
    if threads.empty:
        return stored
    if is_kept and len(threads) < 2 * stored.threads:
        grown = (*stored.subjects, *_arisen(history, threads, stored))
        return stored.model_copy(update={"subjects": grown, "digest": community.digest})
    vectors = _vectors(history, threads.nsmallest(FITTED_THREADS, "lot"))
    fresh = [found.subject for found in subjects_in(vectors, count)]
    return Model(
        subjects=(*stored.subjects, *_unlike(fresh, stored)) if is_kept else tuple(_with_keys_of(stored, fresh)),
        count=count,
        digest=community.digest,
        fitted=(threads["started_at"].min(), threads["started_at"].max()),
        threads=len(threads),
    )


def is_current(model: Model, community: Community, count: int | None) -> bool:
    return (model.digest, model.count) == (community.digest, count)


def _vectors(history: History, threads: pd.DataFrame) -> Vectors:
    query = FIRST_MESSAGES.format(source="all_messages", chosen=_OF_PEOPLE)
    return vectors_of(history.community, history.database.frame(query, chosen=threads[["thread"]]), LEAST_THREADS)


def _arisen(history: History, threads: pd.DataFrame, model: Model) -> list[Subject]:
    """The subjects of the latest threads that the model was not fitted on, if earlier ones hardly knew their words."""
    is_old = threads["started_at"].between(*model.fitted)
    new, old = threads[~is_old].tail(LATEST_THREADS), threads[is_old].nsmallest(FITTED_THREADS // 3, "lot")
    if len(new) < LEAST_NEW:
        return []
    vectors = _vectors(history, pd.concat([old, new]))
    is_new = vectors.threads.isin(new["thread"])

    def has_arisen(found: Found) -> bool:
        holds = vectors.weights[:, [vectors.words.get_loc(next(iter(found.subject.words)))]]
        times, in_all = holders(holds[np.flatnonzero(is_new)])[0], holds.nnz
        return bool(times >= LEAST_NEW and special.bdtrc(times - 1, in_all, is_new.mean()) < NEW_CHANCE)

    found = subjects_in(vectors, None, among=is_new)
    return _unlike([each.subject for each in filter(has_arisen, found)], model)


def _unlike(subjects: list[Subject], model: Model) -> list[Subject]:
    nearest = likeness_between(subjects, model.subjects).max(axis=1)
    return [subject for subject, likeness in zip(subjects, nearest, strict=True) if likeness < UNLIKE]


def _with_keys_of(model: Model, subjects: list[Subject]) -> list[Subject]:
    """Each takes the key of the model's subject that is most like it, if the same holds the other way."""
    likeness, subjects = likeness_between(subjects, model.subjects), list(subjects)
    for place, earlier in enumerate(likeness.argmax(axis=1) if likeness.size else ()):
        if likeness[place, earlier] >= SAME and likeness[:, earlier].argmax() == place:
            subjects[place] = subjects[place].model_copy(update={"key": model.subjects[earlier].key})
    return subjects
