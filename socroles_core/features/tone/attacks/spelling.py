"""Read a token as the word it stands for: chat spellings, masks and drawn-out letters."""

import re
from functools import lru_cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from socroles_core.common import IntArray
from socroles_core.features.tone.attacks.grammar import BRACKET, MENTION, OTHER, PAUSE, STOP
from socroles_core.features.words.tokens import Tokens

_RESPELLED = {
    "you": "u ya yu yuo",
    "your": "ur yer",
    "are": "r",
    "yourself": "urself yourselves",
    "please": "pls plz",
    "fuck": "fck fuk fuq fk fuc phuck eff f",
    "fucking": "fuckin fcking fking fkn fukin fuking fckin effing effin freaking frigging fricking friggin freakin",
    "stupid": "stoopid stupit",
    "idiot": "eejit idjit",
}
_STANDARD = {other: word for word, others in _RESPELLED.items() for other in others.split()}

# What a masked word may be, the likeliest first.
_MASKED = """
    fuck fucking fucker fucked shit shitty bitch ass asshole arse arsehole cunt dick dickhead prick twat wanker bastard
    idiot idiots idiotic moron morons stupid dumb dumbass jackass dipshit shithead bullshit motherfucker fuckwit retard
    retarded faggot fag nigger whore slut piss hell suck loser douche douchebag screw assholes pussy kill
""".split()  # noqa: SIM905
_MASKS = set("*#%")
_LOOKALIKES = str.maketrans("013457$@!", "oieastsai")
_DISGUISED = r"^[a-z$][a-z]*[013457*$@#!%][a-z013457*$@#!%]*$|^1d"
_DRAWN_OUT = "|".join(letter * 3 for letter in "aeiouckfmprst")
_REPEATS = re.compile(r"(.)\1{2,}")
_LONGEST_DISGUISE = 20


def symbols_of(tokens: Tokens, vocabulary: dict[str, int]) -> IntArray:
    """The symbol of each distinct token."""
    known = vocabulary | {other: vocabulary.get(word, OTHER) for other, word in _STANDARD.items()}
    plain = pc.replace_substring(pc.replace_substring(tokens.distinct, "'", ""), "-", "")
    places = pc.index_in(plain, pa.array(list(known))).fill_null(-1).to_numpy()
    symbols = np.array([*known.values(), OTHER], np.uint16)[places]

    is_disguised = tokens.unusual(_DISGUISED) | pc.match_substring_regex(plain, _DRAWN_OUT).to_numpy(False)
    disguised = np.flatnonzero(is_disguised & (symbols == OTHER))
    for place, token in zip(disguised, plain.take(disguised).to_pylist(), strict=True):
        if len(token) <= _LONGEST_DISGUISE:
            symbols[place] = next((known[word] for word in _readings(token) if word in known), OTHER)

    symbols[tokens.unusual(r"^@\w")] = MENTION
    symbols[tokens.unusual(r"^([,:()-]+|[–—\x{2600}-\x{27bf}\x{1f000}-\x{1faff}])$")] = PAUSE
    symbols[tokens.unusual(r"^[()\[\]]$")] = BRACKET
    symbols[tokens.unusual(r"^[[:punct:]\s]*[.!?;…\n][[:punct:]\s]*$")] = STOP
    return symbols


@lru_cache(maxsize=16_384)
def _readings(token: str) -> list[str]:
    """The words that a disguised token may be.

    >>> _readings("f**k"), "idiot" in _readings("id10t"), "stupid" in _readings("stuuupid")
    (['fuck'], True, True)
    """
    if _MASKS & set(token):
        return _unmasked(token)
    undisguised = token.translate(_LOOKALIKES)
    if undisguised != token:
        return [undisguised] if undisguised in _MASKED else []
    return [_REPEATS.sub(kept, token) for kept in (r"\1", r"\1\1")]


def _unmasked(token: str) -> list[str]:
    if len(token) < 3 or any(map(str.isdigit, token)):  # F#, PR#7101
        return []
    head, *_, tail = re.split("[^a-z]+", token)
    alike = [word for word in _MASKED if word.startswith(head) and word.endswith(tail)]
    fitting = [
        word
        for word in alike
        if len(word) == len(token) and all(a == b or not a.isalpha() for a, b in zip(token, word, strict=True))
    ]
    is_miscounted = tail and "**" in token and token.replace("*", "") == head + tail  # few people count their stars
    return fitting or (alike if is_miscounted else [])
