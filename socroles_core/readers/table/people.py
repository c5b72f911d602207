"""Who a cell names: one id for a member across all tables, and none for a deleted account."""

import re
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property

import pyarrow as pa
import pyarrow.compute as pc

from socroles_core.common import counted
from socroles_core.errors import InputError
from socroles_core.readers.identities import EMAIL, digest, safe_id, without_contacts
from socroles_core.readers.io.times import MISSING
from socroles_core.readers.table.layout import Layout
from socroles_core.readers.table.sheet import blanked, distinct
from socroles_core.readers.table.values import ids, is_rounded, is_zeroed, rewritten

_DELETED = (
    r"(?i)^(\[(deleted|removed|unknown|gelöscht|supprimé|eliminado)\]|[(<\[]?(deleted([ _-]?(user|account|member))?"
    r"|(user|account)[ _-]deleted|former member|gelöschte[rs] (benutzer|nutzer|mitglied|konto)"
    r"|(utilisateur|compte|membre) supprimé|usuario eliminado|cuenta eliminada)[)>\]]?)(#0000)?$"
)
_GUEST = r"(?i)^[(<\[]?(anonymous( user)?|guest|unknown( user)?|gast|anonym|anonyme|invité|anónimo|invitado)[)>\]]?$"
_BOT = r"\[bot\]$|^(AutoModerator|discobot)$"
_MAY_HOLD_CONTACT = r"@| [\[(]?at[\])]? |\+\d|\d{3}[^\pL\d]\d{3}"
_GUEST_IDS = ("0", "1", "-1")  # under which forum software files the posts of guests
# What a script writes for a missing author. "null" and "NA" are not among them, since people do choose those names.
_NULLS = pa.array(["None", "NULL", "NaN", "nan", "<NA>", "N/A", "#N/A", "undefined", "(null)"])
_NOBODY = {*MISSING, "0", "-1", "all", "All", "ALL", "everyone", "Everyone"}
_ID_AND_NAME = {"messages": ("author_id", "author"), "members": ("member_id", "name"), "reactions": ("member_id", "")}


def member_ids(cells: pa.Array) -> pa.Array:
    """Cells as ids, with a digest for an address or a phone number."""
    return rewritten(cells, pc.match_substring_regex(cells, _MAY_HOLD_CONTACT), _member_id)


def _member_id(cell: str) -> str:
    """An address stands for one person, unless it is that of a list which relays for many: `Ann via List <...>`."""
    address = EMAIL.search(cell)
    return digest(address[0].lower()) if address and " via " not in cell else safe_id(cell)


def shown_names(cells: pa.Array) -> pa.Array:
    return rewritten(cells, pc.match_substring_regex(cells, _MAY_HOLD_CONTACT), without_contacts)


@dataclass
class Persons:
    """The different pairs of id and name in a table, and who each pair is."""

    by_row: pa.Array  # which pair each row has
    ids: pa.Array
    names: pa.Array
    is_proper: pa.Array  # whether the id is a real one, and not a name that stands in
    notes: list[str] = field(default_factory=list)

    @property
    def guest_ids(self) -> set[str]:
        """Of the account that forum software keeps for all guests, as phpBB's Anonymous."""
        return set(self.ids.filter(_matches(self.names, _GUEST)).to_pylist()).intersection(_GUEST_IDS)

    @property
    def bots(self) -> pa.Array:
        """Those whom a platform's own spelling marks."""
        return self.ids.filter(_matches(pc.coalesce(self.names, self.ids), _BOT)).drop_null()


def _pair_keys(layout: Layout, cells: dict[str, pa.Array]) -> pa.Array:
    id_cells, name_cells = (cells.get(name, "") for name in _ID_AND_NAME[layout.kind])
    return pc.binary_join_element_wise(id_cells, name_cells, "\x1f", null_handling="replace")


def _persons(layout: Layout, known_guests: Collection[str] = ()) -> Persons:
    fields = _ID_AND_NAME[layout.kind]
    joined = pa.chunked_array([_pair_keys(layout, cells) for cells in layout.batches(*fields)], pa.string())
    encoded = joined.combine_chunks().dictionary_encode()
    keys = encoded.dictionary
    pairs = pc.split_pattern(keys, "\x1f", max_splits=1)
    own_ids, names = (
        ids(blanked(cells, pc.equal(cells, ""))) for cells in (pc.list_element(pairs, side) for side in (0, 1))
    )
    own_ids, names = _without_nulls(own_ids), blanked(names, pc.is_in(names, _NULLS))
    for guest in _GUEST_IDS:
        if layout.kind == "messages" and (guest in known_guests or _is_for_guests(guest, own_ids, names)):
            own_ids = blanked(own_ids, pc.equal(own_ids, guest))
    notes = []
    rounded = is_rounded(own_ids, is_zeroed(own_ids))
    own_ids = blanked(own_ids, rounded)
    stand_ins = pc.if_else(own_ids.is_null(), names, None)
    lost = pc.or_(pc.and_(rounded, names.is_null()), is_rounded(stand_ins, is_zeroed(stand_ins)))
    place = layout.sheet.place(layout.mapping.get(fields[0]) or layout.mapping[fields[1]])
    if lost.true_count:
        raise InputError(
            f"{place}: a spreadsheet has rounded the ids (as in 1.85E+17), so members cannot be told apart. "
            "Export the table again and keep that column as text, or add a column of names."
        )
    if rounded.true_count:
        notes.append(f"{place}: a spreadsheet has rounded the ids, so members are told apart by name.")
    identities = pc.coalesce(own_ids, names)
    is_nobody = pc.or_(_matches(names, _DELETED), _matches(identities, f"{_DELETED}|{_GUEST}"))
    is_proper = pc.and_(own_ids.is_valid(), pc.invert(_matches(own_ids, "@")))
    has_names = layout.kind == "members" or fields[1] in layout.mapping
    if not has_names or layout.mapping.get(fields[0]) == layout.mapping.get(fields[1]):
        is_proper = pa.repeat(False, len(keys))  # a lone column may hold names, whatever it is called
    shown = shown_names(pc.coalesce(names, own_ids))
    return Persons(encoded.indices, member_ids(blanked(identities, is_nobody)), shown, is_proper, notes)


def _without_nulls(cells: pa.Array) -> pa.Array:
    """Among numbers, no word for a missing value is an id."""
    others = blanked(cells, pc.is_in(cells, pa.array(MISSING)))
    are_numbers = pc.all(pc.match_substring_regex(others, r"^-?\d+$")).as_py()
    return blanked(others if are_numbers else cells, pc.is_in(cells, _NULLS))


def _is_for_guests(guest: str, own_ids: pa.Array, names: pa.Array) -> bool:
    sharing = names.filter(pc.equal(own_ids, guest)).drop_null()
    # 1 is as often the founder, who may have changed names. Where it is phpBB's guest, only guests have names.
    may_be_shared = guest != "1" or len(sharing) == len(names.drop_null())
    return _matches(sharing, _GUEST).true_count > 0 or (may_be_shared and len(sharing.unique()) > 1)


def _matches(cells: pa.Array, pattern: str) -> pa.Array:
    return pc.match_substring_regex(cells, pattern).fill_null(False)


class People:
    """Everyone whom the tables name. One table may give by name or address a member whom another gives by id."""

    def __init__(self, layouts: Collection[Layout]) -> None:
        profiles = {layout: _persons(layout) for layout in layouts if layout.kind == "members"}
        guests = {guest for persons in profiles.values() for guest in persons.guest_ids}
        self._persons = {
            layout: profiles.get(layout) or _persons(layout, guests)
            for layout in layouts
            if layout.kind in _ID_AND_NAME
        }
        self._proper: set[str] = set()
        owners: dict[str, set[str]] = defaultdict(set)
        for layout, persons in self._persons.items():
            proper = pc.and_(persons.is_proper, persons.ids.is_valid())
            self._proper.update(persons.ids.filter(proper).to_pylist())
            aliases = [(persons.names.filter(proper), persons.ids.filter(proper))]
            if "email" in layout.mapping:
                aliases.append((member_ids(layout.cells("email").combine_chunks()), persons.ids.take(persons.by_row)))
            for names, members in aliases:
                for name, member in zip(names.to_pylist(), members.to_pylist(), strict=True):
                    if name and member:
                        owners[name].add(member)
        self._by_alias = {
            name: min(members) for name, members in owners.items() if len(members) == 1 and name not in self._proper
        }
        for persons in self._persons.values():
            is_alias = pc.invert(persons.is_proper) if self._by_alias else pa.repeat(False, len(persons.ids))
            resolved = rewritten(persons.ids, is_alias, lambda cell: self._by_alias.get(cell, cell))
            persons.names = blanked(
                persons.names, pc.or_(pc.not_equal(resolved, persons.ids), pc.equal(persons.names, resolved))
            )
            persons.ids = resolved
        self._everyone = distinct(persons.ids for persons in self._persons.values())

    @property
    def notes(self) -> list[str]:
        notes = [note for persons in self._persons.values() for note in persons.notes]
        names = self._everyone.filter(pc.invert(pc.is_in(self._everyone, pa.array(self._proper, pa.string()))))
        if alike := len(names) - len(pc.utf8_rtrim(pc.utf8_lower(pc.utf8_normalize(names, "NFKC")), ".").unique()):
            notes.append(
                f"{counted(alike, 'name differs', 'names differ')} from another only in letter case, letter width or "
                "a final full stop. They count as different members; merge the accounts if they are one person's."
            )
        return notes

    def ids(self, layout: Layout, start: int, size: int) -> pa.Array:
        """The member of each of these rows: its author, or who reacted."""
        persons = self._persons[layout]
        return persons.ids.take(persons.by_row.slice(start, size))

    def names(self, layout: Layout) -> pa.Table:
        persons = self._persons[layout]
        return pa.table({"member_id": persons.ids, "name": persons.names}).drop_null()

    def bots(self, layout: Layout) -> pa.Table:
        found = self._persons[layout].bots
        return pa.table({"member_id": found, "is_bot": pa.repeat(True, len(found))})

    def addressed(self, cells: pa.Array) -> pa.Array:
        """The members whom each cell names, as lists; a deleted account is a null in its list."""
        encoded = ids(cells).dictionary_encode()
        values = encoded.dictionary
        is_gone = pc.or_(_matches(values, f"{_DELETED}|{_GUEST}"), is_rounded(values, zeroed=False)).to_pylist()
        members = [
            [value] if value in self._members else [None] if gone else self._listed(value)
            for value, gone in zip(values.to_pylist(), is_gone, strict=True)
        ]
        return pa.array(members, pa.list_(pa.string())).take(encoded.indices)

    def mentioned(self, cells: pa.Array) -> pa.Array:
        """The members in each cell of a column of mentions, as lists."""
        members = self.addressed(pc.replace_substring(cells, ",", ";"))
        return blanked(members, pc.list_element(members, 0).is_null())

    def _listed(self, cell: str) -> list[str] | None:
        if cell in self._by_alias:
            return [self._by_alias[cell]]
        if addresses := EMAIL.findall(cell):
            parts = list(map(_member_id, addresses))
        else:
            parts = [part.strip(" '\"@") for part in re.split(r"[;|]", cell.strip("[]").replace("',", ";"))]
            between_commas = [part.strip(" @") for part in cell.split(",")]
            if all(part in self._members or part in self._by_alias for part in between_commas):
                parts = between_commas
            parts = [safe_id(part) for part in parts if part and part not in _NOBODY]
        return list(map(self._resolved, parts)) or None

    def _resolved(self, name: str) -> str:
        if name in self._members:
            return name
        return self._by_alias.get(name) or self._by_lower_case.get(name.lower()) or name

    @cached_property
    def _by_lower_case(self) -> dict[str, str | None]:
        """People who address a member seldom mind the letter case. None where two members would fit."""
        found: dict[str, str | None] = {}
        for name, member in (self._by_alias | {member: member for member in self._members}).items():
            found[name.lower()] = member if found.get(name.lower(), member) == member else None
        return found

    @cached_property
    def _members(self) -> set[str]:
        return set(self._everyone.to_pylist())
