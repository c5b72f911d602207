"""Who sent a mail, through the many ways in which lists and archives write an address."""

import re
from collections import Counter, defaultdict
from typing import NamedTuple

from socroles_core.readers.export import Export
from socroles_core.readers.identities import digest, without_contacts
from socroles_core.readers.platforms.mail.letter import Letter

_SPELLED_AT = re.compile(r" (?:at|en|\[at\]|\(at\)|@end\|ng \|rom|sending from) |_at_", re.IGNORECASE)
_SCRAMBLED = str.maketrans("as.ilf", "@@@|||")  # some pipermail archives hide addresses in this way
_VIA_LIST = re.compile(r"'?(.+?)'? \(?via .+")
_ROBOT = re.compile(r"(mailer-daemon|postmaster|no-?reply|do-?not-?reply|bugzilla-daemon|jenkins|buildbot)@")


class Sender(NamedTuple):
    identity: str  # the address, in one spelling
    name: str | None


def sender_of(letter: Letter) -> Sender:
    address, name = _parsed(letter.header("from"))
    if rewritten := _VIA_LIST.fullmatch(name):  # the list put its own address in the sender's place
        name = rewritten[1]
        others = (_parsed(letter.header(header))[0] for header in ("x-original-from", "x-mailfrom", "reply-to"))
        address = next((other for other in others if other and other != address), f"{address} {name.lower()}")
    elif "...@" in address:  # Google Groups shortens addresses until different people share one
        address = f"{address} {name.lower()}"
    hides_address = "@" in name or _SPELLED_AT.sub("@", name).lower() == address != name.lower()
    return Sender(address, without_contacts(name) if not hides_address else _before_address(name))


def _before_address(name: str) -> str | None:
    rest = without_contacts(name)
    return None if not rest or "@" in rest or rest == name else rest


def _parsed(header: str) -> tuple[str, str]:
    header = header[:1000]
    if angled := re.search(r"<([^<>]+)>", header):
        address, name = angled[1], header[: angled.start()]
    elif commented := re.fullmatch(r"([^()]+?) ?\((.*)\)", header.replace(" (at) ", "@")):
        address, name = commented.groups()
    else:
        address, name = header, header
    return _SPELLED_AT.sub("@", address.strip(), count=1).lower(), name.replace("\\", "").strip(' "')


class Senders:
    """Everyone who wrote, under the name that they used most."""

    def __init__(self) -> None:
        self._names: dict[str, Counter[str]] = defaultdict(Counter)
        self._by_hand: set[str] = set()
        self._member_ids: dict[str, str] = {}

    def learn(self, letter: Letter) -> None:
        identity, name = sender_of(letter)
        if identity:
            self._names[identity].update([name] if name else [])
            if letter.header("auto-submitted").lower() in ("", "no") and not _ROBOT.match(identity):
                self._by_hand.add(identity)

    def add_members(self, export: Export) -> None:
        plain = defaultdict(list)
        for identity in self._names:
            if identity != (scrambled := identity.translate(_SCRAMBLED)):
                plain[scrambled].append(identity)
        spellings = defaultdict(list)
        for identity in self._names:
            owners = plain.get(identity, [])
            self._member_ids[identity] = digest(owners[0] if len(owners) == 1 else identity)
            spellings[self._member_ids[identity]].append(identity)
        for member, identities in spellings.items():
            names = sum((self._names[identity] for identity in identities), Counter[str]())
            name = max(sorted(names), key=names.__getitem__, default=f"Member {member[:6]}")
            export.add_member(member, name, is_bot=self._by_hand.isdisjoint(identities))

    def member_id(self, letter: Letter) -> str | None:
        return self._member_ids.get(sender_of(letter).identity)
