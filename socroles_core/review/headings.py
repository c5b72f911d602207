"""What threads say they are about: their titles, tags and sections, and the terms in those."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from scipy import sparse

from socroles_core.common import BoolArray
from socroles_core.features.sums.activity import Activity
from socroles_core.features.words import function_words
from socroles_core.settings.review import SubjectKind

# Words that any question may hold, and that name no subject.
_FILLERS = """
add anyone best better cannot change correct correctly create custom different
does doesn don error errors example get getting good help
issue issues make making need needed new possible problem problems question questions right solved thing time try
multiple set trying use used using want way work working works wrong fwd
"""
_STOP_WORDS = frozenset(
    " ".join([function_words.ENGLISH, function_words.SHARED, *function_words.FOREIGN.values(), _FILLERS]).split()
)
_ENDINGS = ("s", "ing")  # terms that differ by one of these are one, under the commoner spelling
_TERM = r"[^\W\d_][^\W_]{2,}"

# Each thread's `words` of one kind, by its `place` among the threads.
_USES = "(SELECT place, unnest({}) AS word FROM messages JOIN openings USING (row))"
_WORDS: dict[SubjectKind, str] = {
    "title": "string_split(title, ' ')",
    "tag": "tags",
    "section": "[nullif(section, '')]",
}


@dataclass(frozen=True, eq=False)
class Labels:
    names: pd.Index  # in order
    held: sparse.csr_array  # (threads, names): 1 where a thread has the label

    @cached_property
    def sizes(self) -> pd.Series:
        return pd.Series(np.bincount(self.held.indices, minlength=len(self.names)), self.names)


@dataclass(frozen=True, eq=False)
class Headings:
    threads: pd.Index
    has_title: BoolArray
    labels: dict[SubjectKind, Labels]  # a title's are its terms, in lower case


def headings_of(activity: Activity, threads: pd.DataFrame) -> Headings:
    database = activity.history.database
    openings = pd.DataFrame({"row": threads["row"].to_numpy(), "place": np.arange(len(threads), dtype=np.int32)})

    def labels_of(kind: SubjectKind) -> Labels:
        """Titles repeat their words, so each different one is looked at once, and only numbers leave the database."""
        uses = _USES.format(_WORDS[kind])
        query = f"SELECT word, count(*) AS uses FROM {uses} WHERE word IS NOT NULL GROUP BY 1"
        words = database.frame(query, openings=openings).set_index("word")["uses"]
        found = _terms(words) if kind == "title" else words.index.to_series()
        if found.empty:
            return Labels(pd.Index([], "str"), sparse.csr_array((len(threads), 0), dtype=np.int8))
        codes, names = pd.factorize(found, sort=True)
        coded = pd.DataFrame({"word": found.index, "code": codes.astype(np.int32)})
        pairs = database.table(
            f"SELECT place, code FROM {uses} JOIN coded USING (word)", openings=openings, coded=coded
        )
        ends = pairs["place"].to_numpy(), pairs["code"].to_numpy()
        held = sparse.csr_array((np.ones(len(pairs), bool), ends), (len(threads), len(names)))
        return Labels(names, held.astype(np.int8))

    has_title = np.zeros(len(threads), bool)
    titled = database.table("SELECT place FROM messages JOIN openings USING (row) WHERE title <> ''", openings=openings)
    has_title[titled["place"].to_numpy()] = True
    return Headings(threads.index, has_title, {kind: labels_of(kind) for kind in _WORDS})


def _terms(uses: pd.Series) -> pd.Series:
    """The terms in each word, a row each, from how often each word is used."""
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS  # a second to import

    found = uses.index.to_series().astype(object).str.casefold().str.findall(_TERM).explode().dropna()
    found = found[~found.isin(_STOP_WORDS | ENGLISH_STOP_WORDS)].astype("str")
    sizes = uses[found.index].groupby(found.to_numpy()).sum()
    return found.map(_commonest_spellings(sizes)).astype("str")


def _commonest_spellings(sizes: pd.Series) -> dict[str, str]:
    commonest: dict[str, str] = {}
    spelling = {}
    for term in sizes.sort_values(ascending=False, kind="stable").index:
        stems = (term.removesuffix(end) for end in _ENDINGS if term.endswith(end))
        spelling[term] = commonest.setdefault(next((stem for stem in stems if stem in sizes), term), term)
    return spelling
