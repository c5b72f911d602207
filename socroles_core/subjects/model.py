"""A community's subjects as data: for each, the words that speak for it and how strongly."""

from collections.abc import Collection, Sequence
from datetime import datetime

import numpy as np
import pandas as pd
from pydantic import BaseModel, ConfigDict
from scipy import sparse

from socroles_core.common import FloatArray
from socroles_core.features.words.terms import terms_of
from socroles_core.subjects.naming import Phrase, name_from
from socroles_core.subjects.texts import of_length_one


class Subject(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    key: str  # by which the owner's edits find it; it holds none of its words
    words: dict[str, int]  # with their weights, the most telling first
    least_fit: float  # of a thread that is about it
    naming: int  # how many of the first words are good enough for its name
    phrases: tuple[Phrase, ...] = ()  # among those

    @property
    def name(self) -> str:
        return name_from(list(self.words)[: self.naming], self.phrases)

    def with_only(self, terms: Collection[str]) -> "Subject":
        """Without the words that are none of these terms."""
        is_held = [term in terms for term in terms_of(self.words)]
        words = {word: weight for (word, weight), held in zip(self.words.items(), is_held, strict=True) if held}
        phrases = tuple(phrase for phrase in self.phrases if words.keys() >= set(phrase))
        return self.model_copy(update={"words": words, "phrases": phrases})


class Model(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    subjects: tuple[Subject, ...] = ()
    count: int | None = None  # the setting that it was fitted under
    digest: str = ""  # of the community in which new subjects were last looked for
    fitted: tuple[datetime, datetime] = (datetime.min, datetime.min)  # when the threads of the last whole fit began
    threads: int = 0  # how many they were

    def with_only(self, terms: Collection[str]) -> "Model":
        """The same for all subjects. One that has no word left goes."""
        subjects = (subject.with_only(terms) for subject in self.subjects)
        return self.model_copy(update={"subjects": tuple(subject for subject in subjects if subject.words)})


def weights_of(subjects: Sequence[Subject]) -> tuple[pd.Index, sparse.csr_array]:
    """All their terms, and the weights as (terms, subjects)."""
    places, terms = pd.factorize(pd.Index([term for each in subjects for term in terms_of(each.words)], dtype="str"))
    weights = np.array([weight for each in subjects for weight in each.words.values()], np.int64)
    columns = np.repeat(np.arange(len(subjects)), [len(each.words) for each in subjects])
    return terms, sparse.csr_array((weights, (places, columns)), (len(terms), len(subjects)))


def likeness_between(ones: Sequence[Subject], others: Sequence[Subject]) -> FloatArray:
    """The cosine of their weights, as (ones, others)."""
    vectors = of_length_one(weights_of([*ones, *others])[1].T.astype(float))
    return (vectors[: len(ones)] @ vectors[len(ones) :].T).toarray()
