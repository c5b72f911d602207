"""A mail's subject, and the prefixes that lists and answers put before it."""

import re

_PREFIXES = re.compile(r"(?:\s*(?:\[[^\]]{0,40}\]|(?:re|aw|sv|antw|odp|fwd?)(?:\[\d+\])? ?:))*\s*", re.IGNORECASE)
_REPLY_PREFIX = re.compile(r"\b(?:re|aw|sv|antw|odp)(?:\[\d+\])? ?:", re.IGNORECASE)


def bare_subject(subject: str) -> str:
    """
    >>> bare_subject("Re: [Rd] RE: Pruning")
    'Pruning'
    """
    return _PREFIXES.sub("", subject, count=1)


def says_reply(subject: str) -> bool:
    return bool(_REPLY_PREFIX.search(subject.removesuffix(bare_subject(subject))))
