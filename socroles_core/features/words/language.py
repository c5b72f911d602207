"""Which texts are English, judged by their function words."""

from functools import cache
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from socroles_core.common import BoolArray
from socroles_core.features.words import function_words
from socroles_core.features.words.lexicon import english_lexicon
from socroles_core.features.words.tokens import Tokens

MIN_FUNCTION_SHARE = 0.15  # English prose has about half; a foreign text that cites an English phrase, far less
SHORT = 6  # a text of so many words may well have no function word

_ENGLISH = pa.array(function_words.ENGLISH.split())
_SHARED = pa.array(function_words.SHARED.split())
_FOREIGN = pa.array(" ".join(function_words.FOREIGN.values()).split())


class Language(NamedTuple):
    """For each text. One that is neither gives too little to judge by."""

    is_english: BoolArray
    is_foreign: BoolArray


def judge_language(tokens: Tokens) -> Language:
    is_word = tokens.is_word
    is_foreign = tokens.among(_FOREIGN) | (is_word & tokens.unusual(r"[^\x00-\x7f]"))
    words, foreign, english, shared, telling = tokens.sums(
        is_word, is_foreign, tokens.among(_ENGLISH), tokens.among(_SHARED), tokens.among(_telling_words())
    )

    reads_as_english = (english > foreign) & (english + shared >= MIN_FUNCTION_SHARE * words)
    # "Nice job", "I agree": no sign of another language, and a fair part of the words are plainly English.
    is_plain = (foreign == 0) & (english + telling > 0)
    mostly_known = english + shared + telling >= np.where(words <= SHORT, 0.25, 0.4) * words
    is_english = reads_as_english | (is_plain & mostly_known)
    return Language(is_english, ~is_english & (foreign > english))


@cache
def _telling_words() -> pa.StringArray:
    doubtful = {*function_words.FALSE_FRIENDS.split(), *_SHARED.to_pylist()}
    return pa.array([word for word in english_lexicon() if word not in doubtful and not word.isdigit()])
