"""A subject's name, from its most telling words."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise, permutations

from socroles_core.features.words.terms import UNSPACED, terms_of

PARTS = 3  # of a name
SAME_STEM = 5  # letters
TOGETHER = 0.6  # of the uses of the rarer of two words, for them to be a phrase

Phrase = tuple[str, str]


def phrases_among(words: Sequence[str], texts: Iterable[str]) -> tuple[Phrase, ...]:
    """The pairs of these words that mostly stand one after the other.

    >>> phrases_among(["pi", "raspberry", "arm"], ["Raspberry Pi is an ARM", "My raspberry pi"])
    (('raspberry', 'pi'),)
    """
    terms = dict(zip(words, terms_of(words), strict=True))
    written = terms_of(re.findall(r"[\w'#-]+|[^\w ]", "\n".join(texts).lower()))
    uses, pairs = Counter(written), Counter(pairwise(written))
    return tuple(
        (one, other)
        for one, other in permutations(words, 2)
        if pairs[terms[one], terms[other]] > TOGETHER * min(uses[terms[one]], uses[terms[other]])
    )


def name_from(words: Sequence[str], phrases: Sequence[Phrase] = ()) -> str:
    """The first few words that differ in more than their ending. Phrases and overlapping characters are joined.

    >>> name_from(["animation", "animated", "bone"]), name_from(["玫瑰", "修剪", "瑰花"])
    ('animation, bone', '玫瑰花, 修剪')
    >>> name_from(["pi", "arm", "raspberry"], [("raspberry", "pi")])
    'raspberry pi, arm'
    """

    def joined(first: str, second: str) -> str:
        if (first, second) in phrases:
            return f"{first} {second}"
        return first + second[1:] if first[-1] == second[0] and re.match(f"[{UNSPACED}]", second) else ""

    parts: list[str] = []
    for word in words:
        for place, part in enumerate(parts):
            if (whole := joined(part, word) or joined(word, part)) or _share_stem(word, part):
                parts[place] = whole or part
                break
        else:
            parts.append(word)
    return ", ".join(parts[:PARTS])


def _share_stem(word: str, part: str) -> bool:
    return any(
        word.startswith(own[:SAME_STEM]) or own.startswith(word[:SAME_STEM])
        for own in part.split()
        if min(len(own), len(word)) > 2
    )
