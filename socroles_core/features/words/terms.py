"""The terms that may tell what a text is about, in any language."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from socroles_core.features.words import function_words
from socroles_core.features.words.own_words import own_words
from socroles_core.features.words.tokens import tokenize

SHORTEST, LONGEST = 2, 30  # characters

_STOP_WORDS = pa.array(
    " ".join(
        [function_words.ENGLISH, function_words.SHARED, *function_words.FOREIGN.values(), function_words.GENERAL]
    ).split()
)
_ELISION = r"^(?:[cdjlmnst]|qu|dell|nell|all)'|'s$"
_PLURAL = r"([a-zé]{2}[^s])s$"
_HAN, _KATAKANA, _HIRAGANA, _THAI = "\u3400-\u9fff", "\u30a1-\u30fa\u30fc", "\u3041-\u309f", "\u0e00-\u0e7f"
UNSPACED = _HAN + _KATAKANA + _HIRAGANA + _THAI
# Hiragana mostly writes grammar, and only parts the words around it.
_PIECES = re.compile(rf"([{_HAN}]+|[{_THAI}]+)|([{_KATAKANA}]+|[^\W\d_{UNSPACED}][^\W{UNSPACED}]*)")
_FUNCTION_CHARACTERS = re.compile(f"[{function_words.CHINESE}]")


class Counted(NamedTuple):
    terms: pd.Index  # in order
    counts: sparse.csr_array  # (texts, terms)
    plurals: np.ndarray  # for each term, how many more of its uses have an "s" at the end than lack one


def terms_in(texts: pa.StringArray) -> Counted:
    """Each text's terms: its author's own words, without those that any text may hold. A word and its plural are one.

    >>> terms_in(pa.array(["Thanks, the roses and a rose", "玫瑰花的修剪"])).terms.tolist()
    ['rose', '修剪', '玫瑰', '瑰花']
    """
    tokens = tokenize(own_words(texts))
    codes = np.flatnonzero(tokens.is_word)
    words = pc.replace_substring_regex(tokens.distinct.take(codes), _ELISION, "")
    is_unspaced = pc.match_substring_regex(words, f"[{UNSPACED}]").to_numpy(zero_copy_only=False)
    pieces = pa.array(map(list, map(_unspaced_words, words.filter(is_unspaced).to_pylist())), pa.list_(pa.string()))
    codes = np.r_[codes[~is_unspaced], codes[is_unspaced][pc.list_parent_indices(pieces).to_numpy()]]
    words = pa.concat_arrays([words.filter(~is_unspaced), pieces.flatten()])

    has_form = pc.match_substring_regex(words, f"^[^']{{{SHORTEST},{LONGEST}}}$")
    is_term = pc.and_not(has_form, pc.is_in(words, _STOP_WORDS)).to_numpy(zero_copy_only=False)
    codes, words = codes[is_term], words.filter(is_term)
    singulars = pc.replace_substring_regex(words, _PLURAL, r"\1")
    places, terms = pd.factorize(singulars.to_pandas(), sort=True)
    meanings = sparse.csr_array((np.ones(len(codes), np.int32), (codes, places)), (len(tokens.distinct), len(terms)))
    uses = np.bincount(tokens.codes, minlength=len(tokens.distinct))[codes]
    signs = np.where(pc.equal(words, singulars).to_numpy(zero_copy_only=False), -1, 1)
    counts = (tokens.occurrences @ meanings).astype(np.int32)
    return Counted(pd.Index(terms, dtype="str"), counts, np.bincount(places, uses * signs, len(terms)))


def terms_of(words: Iterable[str]) -> list[str]:
    """The term that each of these words, in lower case, counts as."""
    return [re.sub(_PLURAL, r"\1", word) if word.endswith("s") else word for word in words]


def stacked(parts: Sequence[Counted]) -> Counted:
    """The texts of all the parts, as if they had been counted together."""
    terms = parts[0].terms.append([part.terms for part in parts[1:]]).unique().sort_values()
    blocks, plurals = [], np.zeros(len(terms))
    for own, counts, own_plurals in parts:
        places = terms.get_indexer(own)
        plurals[places] += own_plurals
        shape = counts.shape[0], len(terms)
        blocks.append(sparse.csr_array((counts.data, places[counts.indices], counts.indptr), shape))
    return Counted(terms, sparse.vstack(blocks, format="csr"), plurals)


def _unspaced_words(token: str) -> Iterator[str]:
    """Where a script sets no spaces, each two characters in a row stand for a word."""
    for run, whole in _PIECES.findall(token):
        yield whole
        for part in _FUNCTION_CHARACTERS.split(run):
            yield from (part[start : start + 2] for start in range(len(part) - 1))
