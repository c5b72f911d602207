"""Cut a batch of texts into words and marks, so that all later work is done once for each distinct token."""

from dataclasses import dataclass
from functools import cache, cached_property
from string import ascii_letters, digits, whitespace
from typing import TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from scipy.sparse import csr_array

from socroles_core.common import BoolArray, IntArray

Value = TypeVar("Value", bound=np.generic)

_SPACE, _MARK, _WORD, _JOINER, _NEWLINE = range(5)


def _kind(byte: int) -> int:
    character = chr(byte)
    if byte > 127 or character in ascii_letters + digits + "_*@$#":  # the signs that mask letters, too
        return _WORD
    if character in "'-!%":  # part of a word when inside one
        return _JOINER
    if character == "\n":
        return _NEWLINE
    return _SPACE if character in whitespace else _MARK


_KINDS = bytes(map(_kind, range(256)))


@dataclass(frozen=True)
class Tokens:
    written: pa.StringArray  # every token of the batch as it was written, with the spaces after it
    distinct: pa.StringArray  # in lower case, without spaces or the stars of emphasis
    codes: IntArray  # for each token, its place in `distinct`
    bounds: IntArray  # text i has the tokens bounds[i]:bounds[i + 1]

    def among(self, words: pa.StringArray) -> BoolArray:
        """For each distinct token, whether it is one of these words."""
        return _mask(pc.is_in(self.distinct, words))

    @cached_property
    def is_plain(self) -> BoolArray:
        """For each distinct token, whether it has only the letters a to z."""
        return _mask(pc.ascii_is_alpha(self.distinct))

    @cached_property
    def is_word(self) -> BoolArray:
        """For each distinct token, whether it begins with a letter."""
        return self.is_plain | self.unusual(r"^\pL")

    def texts_at(self, places: IntArray) -> IntArray:
        """The text that each of these tokens is in."""
        return np.searchsorted(self.bounds, places, side="right") - 1

    def places_of(self, phrases: str) -> IntArray:
        """The tokens at which a phrase begins. Each line is a phrase, in which "a|b" stands for either word."""
        words, fits, ends = _phrase_bits(phrases)
        entry_of = pc.index_in(self.distinct, words).fill_null(-1).to_numpy()
        places = np.flatnonzero(self.each(fits[0].take(entry_of) > 0))
        open_lines, found = ~np.zeros(len(places), np.uint64), []
        for step, (fitting, ending) in enumerate(zip(fits, ends, strict=True)):
            open_lines = open_lines & fitting.take(entry_of.take(self.codes.take(places + step, mode="clip")))
            places, open_lines = places[open_lines > 0], open_lines[open_lines > 0]
            whole = places[open_lines & ending > 0]
            found.append(whole[whole + step < self.bounds[self.texts_at(whole) + 1]])
        return np.unique(np.concatenate(found))

    def each(self, values: NDArray[Value]) -> NDArray[Value]:
        """Values that are given for each distinct token, for every token of the batch."""
        return values.take(self.codes)

    def unusual(self, pattern: str) -> BoolArray:
        """For each distinct token, whether it is not plain and holds the pattern."""
        found = ~self.is_plain
        found[found] = _mask(pc.match_substring_regex(self._unusual, pattern))
        return found

    def sums(self, *values: IntArray | BoolArray) -> IntArray:
        """Sum over each text's tokens some values given for each distinct token; the shape is (values, texts)."""
        return (self.occurrences @ np.column_stack(values).astype(np.int64)).T

    def phrase(self, start: int, stop: int) -> str:
        return " ".join("".join(self.written[start:stop].to_pylist()).split())

    @cached_property
    def _unusual(self) -> pa.StringArray:
        return self.distinct.filter(~self.is_plain)

    @cached_property
    def occurrences(self) -> csr_array:
        """(texts, distinct tokens), with an entry of 1 for each use. A product adds those up."""
        shape = len(self.bounds) - 1, len(self.distinct)
        return csr_array((np.ones(len(self.codes), np.int64), self.codes, self.bounds), shape)


def tokenize(texts: pa.StringArray) -> Tokens:
    """A token is a run of letters or a run of marks. It is a view of the texts' own bytes, so nothing is copied."""
    _, offset_buffer, data = texts.buffers()
    offsets = np.frombuffer(offset_buffer, np.int32)[texts.offset : texts.offset + len(texts) + 1]
    content = data[offsets[0] : offsets[-1]]
    offsets = offsets - offsets[0]
    starts = _token_starts(content, offsets)
    written = pa.StringArray.from_buffers(len(starts) - 1, pa.py_buffer(starts), content)
    encoded = written.dictionary_encode()
    merged = _bare(encoded.dictionary).dictionary_encode()
    codes = merged.indices.to_numpy().astype(np.intp).take(encoded.indices.to_numpy())
    return Tokens(written, merged.dictionary, codes, starts.searchsorted(offsets))


@cache
def _phrase_bits(phrases: str) -> tuple[pa.StringArray, NDArray[np.uint64], NDArray[np.uint64]]:
    """The phrases' words; for each step and word, the lines that it fits; and for each step, those that end there.

    A set of lines is a number with a bit for each, so that all are followed at once. Any other word has the last place.
    """
    lines = [[word.split("|") for word in line.split()] for line in phrases.strip().splitlines()]
    vocabulary = sorted({word for line in lines for words in line for word in words})
    fits = np.zeros((max(map(len, lines)), len(vocabulary) + 1), np.uint64)
    ends = np.zeros(len(fits), np.uint64)
    for bit, line in enumerate(lines):
        ends[len(line) - 1] |= 1 << bit
        for step, words in enumerate(line):
            fits[step, list(map(vocabulary.index, words))] |= 1 << bit
    return pa.array(vocabulary), fits, ends


def _bare(tokens: pa.StringArray) -> pa.StringArray:
    bare = pc.utf8_lower(pc.ascii_trim_whitespace(tokens))
    is_line_break = pc.and_(pc.starts_with(tokens, "\n"), pc.equal(bare, ""))
    is_emphasised = pc.or_(pc.starts_with(bare, "*"), pc.starts_with(bare, "_"))
    return pc.if_else(is_line_break, "\n", pc.if_else(is_emphasised, pc.ascii_trim(bare, "*_"), bare))


def _mask(values: pa.BooleanArray) -> BoolArray:
    return values.to_numpy(zero_copy_only=False)


def _token_starts(content: pa.Buffer, offsets: IntArray) -> IntArray:
    """Where each token starts, and lastly where the content ends."""
    padded = bytearray(content)
    padded += b" "
    letters = np.frombuffer(padded, np.uint8)
    kinds = np.frombuffer(padded.translate(_KINDS), np.uint8)
    opens_text = np.zeros(len(kinds) + 1, bool)
    opens_text[offsets] = True

    undecided = np.flatnonzero(kinds >= _JOINER)
    following = undecided + 1
    is_inner = ~opens_text[undecided] & ~opens_text[following]
    is_newline = kinds[undecided] == _NEWLINE
    joins = is_inner & ~is_newline & (kinds[undecided - 1] == _WORD) & (kinds[following] == _WORD)
    wraps = is_inner & is_newline & (letters[following] >= ord("a"))  # the sentence goes on, as in mail
    kinds[undecided] = np.select([joins, wraps], [_WORD, _SPACE], _MARK)

    opens_token = opens_text[:-1]
    opens_token[1:] |= (kinds[1:] != kinds[:-1]) & (kinds[1:] != _SPACE)
    return np.flatnonzero(opens_token).astype(np.int32)
