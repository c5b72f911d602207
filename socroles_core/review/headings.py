"""What threads say they are about: their titles, tags and sections, and the terms in those."""

import pandas as pd

from socroles_core.features.activity import Activity
from socroles_core.features.tone import function_words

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


def headings_of(activity: Activity, threads: pd.DataFrame) -> pd.DataFrame:
    """By thread: section, title and tags."""
    query = """SELECT thread, nullif(section, '') AS section, coalesce(title, '') AS title, coalesce(tags, []) AS tags
               FROM messages JOIN openings USING (row)"""
    found = activity.history.database.frame(query, openings=threads[["row"]].reset_index())
    return found.set_index("thread").reindex(threads.index)


def title_terms(headings: pd.DataFrame) -> pd.Series:
    """Each thread's distinct terms, a row each, in lower case."""
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS  # a second to import

    terms = headings["title"].astype(object).str.casefold().str.findall(_TERM).explode().dropna()
    terms = terms[~terms.isin(_STOP_WORDS | ENGLISH_STOP_WORDS)].astype("str")
    sizes = terms.value_counts()
    commonest: dict[str, str] = {}
    spelling = {}
    for term in sizes.sort_index().sort_values(ascending=False, kind="stable").index:
        stem = next(
            (term.removesuffix(end) for end in _ENDINGS if term.endswith(end) and term.removesuffix(end) in sizes), term
        )
        spelling[term] = commonest.setdefault(stem, term)
    terms = terms.map(spelling).astype("str")
    return terms[~terms.reset_index().duplicated().to_numpy()]
