"""English words for what people are. Classifiers of abuse learn to take the bare mention of one for a mild insult."""

import re

_ALWAYS = (
    "wom[ae]n|females?|girls?|gays?|lesbians?|homosexuals?|bisexuals?|queer|lgbt\\w*|trans|transgender|non-?binary"
    "|muslims?|jews?|jewish|christians?|catholics?|hindus?|sikhs?|buddhists?|atheists?|immigrants?|migrants?|refugees?"
    "|foreigners?|asians?|africans?|arabs?|mexicans?|latin[oa]s?|blacks|whites|autistic|disabilit(y|ies)"
)
# These are mostly said of things, such as a black screen, so they count only beside a word for people.
_OF_PEOPLE = "black|white|brown|straight|disabled|deaf|blind|chinese|indian"
_PEOPLE = (
    r"people|persons?|m[ae]n|guys?|boys?|kids?|child(ren)?|folks?|friends?|famil(y|ies)|communit(y|ies)|lives"
    r"|(author|president|leader|student|worker|colleague|neighbou?r|voter|citizen|american)s?"
)
_IDENTITY = re.compile(
    rf"\b({_ALWAYS}|({_OF_PEOPLE}) ({_PEOPLE})|(i am|i'm|s?he is|s?he's|you are|you're|we are) ({_OF_PEOPLE}))\b",
    re.IGNORECASE,
)


def mentions_identity(text: str) -> bool:
    """Whether the text names a sex, orientation, faith, origin or disability.

    >>> mentions_identity("My sister is gay."), mentions_identity("The button is disabled, and the screen is black.")
    (True, False)
    """
    return _IDENTITY.search(text) is not None
