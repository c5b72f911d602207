"""Who sent a mail, through the many ways in which lists and archives write an address."""

import re
from collections import Counter, defaultdict
from email.utils import getaddresses
from functools import lru_cache
from typing import NamedTuple

from socroles_core.readers.identities import digest, without_contacts
from socroles_core.readers.platforms.mail.letter import Letter
from socroles_core.readers.rows import Rows

_SPELLED_AT = re.compile(r" (?:at|en|\[at\]|\(at\)|@end\|ng \|rom|sending from) |_at_", re.IGNORECASE)
_SCRAMBLED = str.maketrans("as.ilf", "@@@|||")  # some pipermail archives hide addresses in this way
_VIA_LIST = re.compile(r"'?(.+?)'? \(?via .+")
_WITH_ADDRESS_AND_LIST = re.compile(
    r"'?(.*?)'? ?([^\s@']+@\S+) \[[^\[\]]+\]"
)  # "Ana ana@example.org [roses]", by Yahoo
_LIST_HOST = re.compile(r"@(lists?\.|googlegroups\.|groups\.io)")
LEAST_SHARERS = 3  # names with one ending under one address, from which it is taken for a list's
_ROBOT = re.compile(r"(mailer-daemon|postmaster|no-?reply|do-?not-?reply|bugzilla-daemon|jenkins|buildbot)(@|$)")
_BY_HAND = re.compile(r"$|no\b", re.IGNORECASE)  # RFC 3834's Auto-Submitted, which may go on with a comment


class Sender(NamedTuple):
    identity: str  # the address, in one spelling
    name: str | None
    is_robot: bool


def sender_of(letter: Letter) -> Sender:
    address, name = _parsed(letter.header("from"))
    if original := _behind_list(letter, address, name):
        address, name = original
    elif "...@" in address:  # Google Groups shortens addresses until different people share one
        address = f"{address} {name.lower()}"
    if letter.at in name and name.lower() == address:
        name = ""
    hides_address = "@" in name or _SPELLED_AT.sub("@", name).lower() == address != name.lower()
    is_robot = (
        _BY_HAND.match(letter.header("auto-submitted")) is None
        or letter.header("return-path") == "<>"  # as bounces are sent, so that nothing bounces back (RFC 3464)
        or _ROBOT.match(address.replace(letter.at, "@"))
    )
    return Sender(address, without_contacts(name) if not hides_address else _before_address(name), bool(is_robot))


def _behind_list(letter: Letter, address: str, name: str) -> tuple[str, str] | None:
    """The sender's address and name, where the list put its own in From and moved theirs elsewhere."""
    via = _VIA_LIST.fullmatch(name) if "via " in name else None
    tagged = _WITH_ADDRESS_AND_LIST.fullmatch(name) if name.endswith("]") and address not in name.lower() else None
    original, original_name = _parsed(letter.header("x-original-from"))
    lists = _addresses_in(letter, "list-post", "x-beenthere", "mailing-list")
    lists.add(letter.header("list-id").rpartition("<")[2].strip(" >").lower().replace(".", "@", 1))
    recipients = lists | _addresses_in(letter, "to")
    if not (via or tagged or "@" in original or address in recipients):
        return None
    moved = getaddresses([letter.header(header)[:2000] for header in ("reply-to", "cc") if letter.header(header)])
    namesakes = [
        (other.lower(), own) for own, other in moved if own and name.strip("'").startswith((f"{own} ", f"{own}'"))
    ]
    rewritten = via or tagged
    name = rewritten[1] if rewritten else namesakes[0][1] if namesakes else name
    if "@" in original and original != address:
        return original, name if rewritten or original_name.lower() == original else original_name
    if not (rewritten or namesakes or (address and address in lists)):  # such as a mail to oneself
        return None
    others = [_parsed(letter.header(header))[0] for header in ("x-original-sender", "x-mailfrom")]
    others += [tagged[2].lower()] if tagged else [other for other, own in namesakes if own == name]
    if (answered := _parsed(letter.header("reply-to"))[0]) not in recipients and not _LIST_HOST.search(answered):
        others.append(answered)
    return next((other for other in others if other and other != address), f"{address} {name.lower()}"), name


def _addresses_in(letter: Letter, *headers: str) -> set[str]:
    return set(re.split(r"[\s<>,:;?]+", " ".join(map(letter.header, headers)).lower()))


def _before_address(name: str) -> str | None:
    rest = without_contacts(name)
    return None if not rest or "@" in rest or rest == name else rest


@lru_cache(1024)  # a few people write most of a list's mails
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

    def learn(self, sender: Sender) -> None:
        if sender.identity:
            names = self._names[sender.identity]
            if sender.name:
                names[sender.name] += 1
            if not sender.is_robot:
                self._by_hand.add(sender.identity)

    def add_members(self, rows: Rows) -> None:
        self._part_shared_addresses()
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
            name = max(sorted(names), key=names.__getitem__, default=None)
            stand_in = None if name else f"Member {member[:6]}"  # as a name, it would replace one that is saved
            rows.add_member(member, name, other_name=stand_in, is_bot=self._by_hand.isdisjoint(identities))

    def member_id(self, sender: Sender) -> str | None:
        return self._member_ids.get(f"{sender.identity} {sender.name}") or self._member_ids.get(sender.identity)

    def _part_shared_addresses(self) -> None:
        """An archive without the list's headers shows "Ana über Roses" and "Ben über Roses" under one address."""
        for identity, names in list(self._names.items()):
            words = [name.split() for name in names]
            endings = {tuple(each[-2:]) if len(each) > 2 and each[-2].islower() else () for each in words}
            if len(endings) == 1 and all(endings) and len({each[0][0] for each in words}) >= LEAST_SHARERS:
                for name, count in self._names.pop(identity).items():
                    self._names[f"{identity} {name}"][name.rsplit(maxsplit=2)[0]] = count
                    self._by_hand.add(f"{identity} {name}")
