"""The signs in a text of what it does. Marks are read in any language, and words only in English."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from socroles_core.common import BoolArray, IntArray
from socroles_core.features.intents import phrases
from socroles_core.features.words.language import SHORT, Language
from socroles_core.features.words.tokens import Tokens

SIGNS = pa.schema(
    {
        "words": pa.int32(),
        "sentences": pa.int32(),
        "questions": pa.int32(),  # sentences that end in a question mark, or begin as an English question does
        # These are null where the text is not known to be English.
        "seeks_help": pa.bool_(),  # it asks for help in so many words, or reports a failure
        "thanks": pa.bool_(),  # for something that was done, unlike "thanks in advance" or a signature
        "greets": pa.bool_(),
        "introduces": pa.bool_(),  # its author
    }
)
OPENING_TOKENS = 3  # in which a greeting stands
CLOSING_TOKENS = 8  # in which thanks are only a way to sign off, unless the text is hardly longer


def signs_in(tokens: Tokens, language: Language, are_titles: bool = False) -> list[pa.Array]:
    """The columns of SIGNS, with a row for each text."""
    [words] = tokens.sums(tokens.is_word)
    ends = _sentence_ends(tokens)
    is_asked = tokens.unusual("[?？؟]")[tokens.codes[ends]]
    openers = tokens.places_of(phrases.QUESTION_OPENERS)
    openers = openers[openers == np.r_[0, ends + 1][np.searchsorted(ends, openers)]]  # those that begin a sentence
    is_asked[np.searchsorted(ends, openers[language.is_english[tokens.texts_at(openers)]])] = True

    greetings = tokens.places_of(phrases.GREETINGS)
    found = (
        tokens.places_of(phrases.SEEKING_HELP.rstrip() + (phrases.SEEKING_HELP_IN_TITLE if are_titles else "")),
        _thanks(tokens, np.append(ends[is_asked], -1)),
        greetings[greetings - tokens.bounds[tokens.texts_at(greetings)] < OPENING_TOKENS],
        tokens.places_of(phrases.INTRODUCTIONS),
    )
    is_readable = language.is_english | (~language.is_foreign & (words > 0) & (words <= SHORT))
    counts = (words, _counts(tokens, ends), _counts(tokens, ends[is_asked]))
    return [
        *(pa.array(count, pa.int32()) for count in counts),
        *(pa.array(_counts(tokens, places) > 0, mask=~is_readable) for places in found),
    ]


def _counts(tokens: Tokens, places: IntArray) -> IntArray:
    return np.diff(np.sort(places).searchsorted(tokens.bounds))


def _sentence_ends(tokens: Tokens) -> IntArray:
    """The last token of each sentence. A mark with no space after it, as in "file.txt" or "?help", ends none."""
    marks = np.flatnonzero(tokens.each(~tokens.is_word & tokens.unusual(r"[.!?\n。！？؟।]")))
    has_space: BoolArray = pc.match_substring_regex(tokens.written.take(marks), r"\s").to_numpy(zero_copy_only=False)
    is_end = np.zeros(len(tokens.codes), bool)
    is_end[marks[has_space]] = is_end[tokens.bounds[1:][np.diff(tokens.bounds) > 0] - 1] = True
    return np.flatnonzero(is_end)


def _thanks(tokens: Tokens, question_ends: IntArray) -> IntArray:
    places = tokens.places_of(phrases.THANKS)
    early = tokens.places_of(phrases.EARLY_THANKS)
    texts = tokens.texts_at(places)
    before, after = places - tokens.bounds[texts], tokens.bounds[texts + 1] - places
    has_asked = question_ends[np.searchsorted(question_ends[:-1], places) - 1] >= tokens.bounds[texts]
    signs_off = (after <= CLOSING_TOKENS) & (before > 2 * CLOSING_TOKENS)
    is_true = ~has_asked & ~signs_off & ~np.isin(places, early)
    return np.concatenate([places[is_true], tokens.places_of(phrases.SUCCESS)])
