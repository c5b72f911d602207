"""Which conversation a mail belongs to: by the mails that it names or, failing that, by its subject."""

import re
from datetime import datetime, timedelta
from typing import NamedTuple

from socroles_core.readers.io.trees import roots

SAME_SUBJECT_WITHIN = timedelta(days=30)
_PREFIXES = re.compile(r"(?:\s*(?:\[[^\]]{0,40}\]|(?:re|aw|sv|antw|odp|fwd?)(?:\[\d+\])? ?:))*\s*", re.IGNORECASE)
_REPLY_PREFIX = re.compile(r"\b(?:re|aw|sv|antw|odp)(?:\[\d+\])? ?:", re.IGNORECASE)


class Heading(NamedTuple):
    time: datetime
    id: str
    ancestors: tuple[str, ...]  # the parent last
    subject: str
    quotes: bool


def bare_subject(subject: str) -> str:
    """
    >>> bare_subject("Re: [Rd] RE: Pruning")
    'Pruning'
    """
    return _PREFIXES.sub("", subject, count=1)


def says_reply(subject: str) -> bool:
    return bool(_REPLY_PREFIX.search(subject.removesuffix(bare_subject(subject))))


def threads_of(headings: list[Heading]) -> dict[str, str]:
    """Each mail's thread, named by the id of its first mail, which the archive may lack."""
    present = {heading.id for heading in headings}
    above: dict[str, str] = {}
    latest: dict[str, Heading] = {}
    for heading in sorted(headings):
        subject = bare_subject(heading.subject).casefold()
        namesake = latest.get(subject) if subject else None
        is_reply = heading.ancestors or heading.quotes or says_reply(heading.subject)
        if known := [ancestor for ancestor in heading.ancestors if ancestor in present]:
            above.setdefault(heading.id, known[-1])
        elif is_reply and namesake and heading.time - namesake.time <= SAME_SUBJECT_WITHIN:
            if namesake.id != heading.id:
                above.setdefault(heading.id, namesake.id)
        elif heading.ancestors:
            above.setdefault(heading.id, heading.ancestors[0])
        latest[subject] = heading
    return roots(above)
