"""Guess which column of a sheet fills which field, from the columns' names and all their cells."""

import re
from collections.abc import Iterator, Mapping

import pyarrow as pa
import pyarrow.compute as pc

from socroles_core.notes import Note, Remedy
from socroles_core.readers.io.times import MISSING, Times, read_clocks, read_times
from socroles_core.readers.table import evidence, vocabularies
from socroles_core.readers.table.families import Families, families_of
from socroles_core.readers.table.fields import (
    MESSAGE_FIELDS,
    REPLY_PREFIX,
    TABLE_FIELDS,
    candidates,
    column_keys,
    is_known,
    lookalikes,
    near_misses,
)
from socroles_core.readers.table.kinds import kind_of
from socroles_core.readers.table.mapping import corrections_for, quoted
from socroles_core.readers.table.profiles.applying import Match
from socroles_core.readers.table.sheet import HOLDER, Sheet, distinct, name_key
from socroles_core.readers.table.values import FLAGS, count_of, ids, link_ids, phone_numbers, present, words_in

COUNTS = ("likes", "dislikes", "shares", "friends", "likes_given", "dislikes_given")
LINKS = ("message_id", "thread_id", "parent_id")


# Columns that say yes or no; others of their fields name a state, and a 1 in them may mean anything.
_FLAG_NAME = re.compile(
    r"^(author|user)?(is|priv|whisper|confidential|internal|removed|dead|"
    r"(date)?deleted|hidden|draft|(read)?restricted|accepted|staff|moderator|admin|bot|personal)(?!acy)"
)
_SHOWN_NAME = re.compile(r"(is|comment)?(approved|visible|published)")
_STATES = {
    "is_staff": vocabularies.STAFF_ROLES,
    "is_private": vocabularies.PRIVATE_STATES,
    "is_deleted": vocabularies.DELETED_STATES,
    "is_bot": vocabularies.BOT_TYPES,
}
_MAY_SHARE_A_COLUMN = {"title": "thread_id", "media": "kind"}
_PEOPLE = ("author", "author_id", "recipient_id", "member_id", "name")
_PHONE_NAME = re.compile(r"phone|telefon|mobile|msisdn|^tel$")


class Layout:
    """A sheet with its kind and its mapping from field to column."""

    def __init__(
        self, sheet: Sheet, corrections: Mapping[str, str], kind: str = "", match: Match | None = None
    ) -> None:
        self.sheet = sheet
        self.software = match.table.software if match else ""
        self.is_unlisted = False  # a table of a known software's database that its profile does not list
        self.answers_posts = False  # whether its parents are known to be the rows of another table
        self.notes = list(sheet.notes)
        self._times: dict[str, Times] = {}
        self.kind = kind or (match.table.kind if match else kind_of(sheet, corrections))
        self.lists_sections = self.kind == "sections"  # which have an id, a name and a privacy, as threads do
        self.kind = "threads" if self.lists_sections else self.kind
        self.corrected = corrections_for(self.kind, corrections, sheet.columns)
        self.stated = (match.mapping if match else {}) | self.corrected
        self.mapping = {name: column for name, column in self.stated.items() if column}
        self.further: dict[str, list[str]] = {}  # for marks, which several columns may give
        # The columns that a profile's marks rest on have a meaning of their own.
        self._free = [column for column in sheet.columns if not (match and match.is_mark(column))]
        self._families = families_of(sheet) if self.kind == "messages" and not match else Families()
        for name in TABLE_FIELDS[self.kind]:
            if name not in self.stated and (column := self._guess(name)):
                self.mapping[name] = column
            elif name in ("is_private", "is_deleted") and name in self.stated.keys() - self.corrected.keys():
                self.further[name] = list(filter(None, [self._guess(name), *self.further[name]]))
        if self.kind == "messages":
            self._take_lookalikes()
            self._adjust_messages()
        elif self.kind == "members" and (identity := self.mapping.get("name") or self.mapping.get("email")):
            self.mapping.setdefault("member_id", identity)

    @property
    def missing(self) -> list[str]:
        """The required fields that no column fills."""
        filled = {*self.mapping, *(["author"] if "author_id" in self.mapping else [])}
        filled |= {"thread_id"} if self.lists_sections else set()
        return [name for name, spec in TABLE_FIELDS[self.kind].items() if spec.required and name not in filled]

    def batches(self, *fields: str) -> Iterator[dict[str, pa.Array]]:
        """The cells by field, for those of the fields that are mapped, or for all."""
        further = {f"{name}:{column}": column for name, columns in self.further.items() for column in columns}
        further |= {HOLDER: HOLDER} if self.sheet.is_nested else {}
        wanted = (self.mapping | further).items()
        mapping = {name: column for name, column in wanted if not fields or name.partition(":")[0] in fields}
        for batch in self.sheet.batches(mapping.values()):
            yield {
                name: phone_numbers(batch[column]) if self._holds_phones(name) else batch[column]
                for name, column in mapping.items()
            }

    def ids(self, name: str) -> pa.ChunkedArray:
        """A whole field as ids; empty where it is not mapped."""
        read = link_ids if name in LINKS else ids
        return pa.chunked_array([read(chunk) for chunk in self.cells(name).chunks], pa.string())

    def cells(self, name: str) -> pa.ChunkedArray:
        return self.sheet.column(self.mapping[name]) if name in self.mapping else pa.chunked_array([], pa.string())

    def times(self, name: str) -> Times:
        times = self._times_in(self.mapping[name])
        if "time_of_day" in self.mapping:
            return times.at(self._clocks_in(self.mapping["time_of_day"]))
        return times

    def vocabulary(self, name: str, column: str) -> dict[str, bool]:
        """The words by which a column says yes or no."""
        if name == "is_deleted" and _SHOWN_NAME.fullmatch(column_keys(column)[1]):
            return vocabularies.NOT_SHOWN | _STATES[name]
        takes_flags = self.stated.get(name) == column or any(map(_FLAG_NAME.match, column_keys(column)))
        vocabulary = (FLAGS if takes_flags else {}) | _STATES.get(name, {})
        if name == "is_deleted" and not takes_flags and False in map(vocabulary.get, words_in(self.sheet, column)):
            vocabulary["pending"] = True  # beside "approved", and not beside "solved"
        return vocabulary

    def _holds_phones(self, name: str) -> bool:
        """Bare digits could be any id, so the column's name decides. Recipients are given as authors are."""
        telling = (name, "author", "author_id") if name == "recipient_id" else (name,)
        return name in _PEOPLE and any(_PHONE_NAME.search(name_key(self.mapping.get(each, ""))) for each in telling)

    def _take_lookalikes(self) -> None:
        """A field that no known name fills takes the only column whose name is like one."""
        for name in ("text", "author", "created_at", "thread_id", "parent_id", "recipient_id"):
            spec = MESSAGE_FIELDS[name]
            if name not in self.missing and (spec.required or name in self.mapping or name in self.stated):
                continue
            unread = [column for column in self.sheet.columns if column not in self.mapping.values()]
            found = lookalikes(spec, unread) if "text" in self.mapping else []
            if not (found or self.software or name in LINKS):
                found = near_misses(spec, unread)
            if name == "created_at":
                found = [column for column in found if self._times_in(column).is_usable]
            elif name == "text":
                found = [column for column in found if evidence.is_prose(self.sheet.column(column))]
            if len(found) == 1:
                self._take(name, found[0])

    def _take(self, name: str, column: str) -> None:
        self.mapping[name] = column
        remedy = Remedy("If that is wrong, name the column", f"map.{name}", ("COLUMN",))
        self.notes.append(Note(f"{self.sheet.place(column)} was read as {name}.", remedy))

    def _take_by_evidence(self) -> None:
        """Without a known column for what a message answers, look for one that holds other rows' ids, or members."""
        columns = [each for each in self.sheet.columns if each not in self.mapping.values() and evidence.may_link(each)]
        # A column of authors that the user has put aside holds members too, and is no list of recipients for that.
        put_aside = [name for name in ("author", "author_id") if name in self.corrected]
        columns = [
            each
            for each in columns
            if not any(
                candidates(MESSAGE_FIELDS[name], [each]) or lookalikes(MESSAGE_FIELDS[name], [each])
                for name in put_aside
            )
        ]
        own_ids, threads = self.ids("message_id").combine_chunks(), self.ids("thread_id").combine_chunks()
        people = [self.ids(name).combine_chunks() for name in ("author_id", "author") if name in self.mapping]
        known = distinct([own_ids, *people])
        found: dict[str, list[str]] = {"parent_id": [], "recipient_id": [], "doubtful": []}
        # A table without text or threads is there to say who wrote to whom, and many receivers never write.
        least = evidence.NEARLY_ALL if {"text", "thread_id"} & self.mapping.keys() else evidence.SOME
        for column in sorted(each for each in columns if not is_known(each)):
            first = next(self.sheet.batches([column]))[column].drop_null()[:1000]
            if evidence.share_among(evidence.references(pa.chunked_array([first])), known) < least:
                continue
            cells = evidence.references(self.sheet.column(column))
            moments = self.times("created_at").in_order("day-first")
            is_parent = len(own_ids) > 0 and evidence.names_parents(cells, own_ids, moments)
            if is_parent is not False:
                found["parent_id" if is_parent else "doubtful"].append(column)
            elif any(evidence.names_addressees(cells, each, threads, least) for each in people):
                found["recipient_id"].append(column)
        name = "parent_id" if found["parent_id"] or found["doubtful"] else "recipient_id"
        if len(found[name]) == 1:
            self._take(name, found[name][0])
        elif doubtful := found[name] or found["doubtful"]:
            text = f"{self.sheet.name}: {quoted(doubtful)} may say what each message answers, but that is not certain."
            self.notes.append(Note(text, Remedy("If so, name the column", f"map.{name}", ("COLUMN",))))

    def _guess(self, name: str) -> str | None:
        shared = self.mapping.get(_MAY_SHARE_A_COLUMN.get(name, ""))
        taken = () if name == "is_deleted" else self.mapping.values()  # a status may say private, or deleted
        columns = self._free if name.startswith("is_") else self.sheet.columns
        free = [column for column in columns if column == shared or column not in taken]
        free = [column for column in free if column != self.stated.get(name)]
        found = candidates(TABLE_FIELDS[self.kind][name], free)
        found = [column for column in self._families.candidates(name, found) if column in free]
        if name in ("created_at", "joined_at"):
            return self._best_time(found)
        if (self.kind, name) == ("messages", "message_id"):
            return self._best_id(found)
        if name == "text" and len(found) > 1:
            found = self._own_texts(found)
        fitting = (column for column in found if self._fits(name, column))
        if len(found) < 2 or name.startswith("is_"):
            first = next(fitting, None)
            self.further[name] = list(fitting)
            return first
        filled = (column for column in found if not self._is_empty(column) and self._fits(name, column))
        return next(filled, None) or next(fitting, None)

    def _own_texts(self, found: list[str]) -> list[str]:
        """Without the columns that give the post above each message: its number, or its text over and over."""
        first = next(self.sheet.batches(found), {})
        texts = {column: cells.drop_null() for column, cells in first.items()}
        texts = {column: cells for column, cells in texts.items() if pc.ascii_is_decimal(cells).false_count}
        variety = {column: len(cells.unique()) for column, cells in texts.items()}
        return [column for column in found if 2 * variety.get(column, 0) > max(variety.values(), default=0)] or found

    def _best_time(self, found: list[str]) -> str | None:
        """The first column that can be read and has a clock, or else the first that can be read."""
        usable: list[tuple[int, str]] = []
        for column in found:
            times = self._times_in(column)
            if times.is_usable and times.has_clock and all(times.readable >= other for other, _ in usable):
                return column
            if times.is_usable:
                usable.append((times.readable, column))
        if usable:
            return max(usable, key=lambda pair: pair[0])[1]
        return next((column for column in found if self.kind == "messages"), None)  # so that its fault is named

    def _fits(self, name: str, column: str) -> bool:
        """Whether a column's cells bear out what its name suggests."""
        if name in COUNTS:
            cells = present(self.sheet.distinct(column)).drop_null().sort()[:1000].to_pylist()
            return 2 * sum(count_of(cell) is not None for cell in cells) >= len(cells)
        if name.startswith("is_"):
            vocabulary = self.vocabulary(name, column)
            words = words_in(self.sheet, column)
            if vocabulary.get("false"):  # where nothing is approved, nothing needs to be
                return words <= vocabulary.keys() and False in map(vocabulary.get, words)
            if "true" in vocabulary:  # a moderator column may also hold the moderator's name
                return name in ("is_private", "is_deleted") or not words or not words.isdisjoint(vocabulary)
            return any(vocabulary.get(word) for word in words)
        match self.kind, name:
            case "messages", "author" if name_key(column).startswith(("source", "src")):  # or else the app or site
                return not candidates(MESSAGE_FIELDS["author_id"], self.sheet.columns)
            case "messages", "time_of_day":
                is_needed = "created_at" in self.mapping and not self._times_in(self.mapping["created_at"]).has_clock
                return is_needed and self._clocks_in(column).readable > 0
            case "messages", "thread_id":
                return name_key(column) != "postid" or self._is_thread(column)
            case "messages", "kind":
                return not words_in(self.sheet, column).isdisjoint(vocabularies.KINDS)
            case "messages", "media":
                return not words_in(self.sheet, column).isdisjoint(vocabularies.MEDIA.keys() - {"none"})
            case "messages", "section" if name_key(column) == "nodeid":  # a forum's number, or the row's own id
                return pc.all(pc.ascii_is_decimal(ids(self.sheet.distinct(column)))).as_py() is not False
            case "messages", "moderation":
                return not words_in(self.sheet, column).isdisjoint(vocabularies.MODERATION)
            case "reactions", "kind":
                return any(
                    word in vocabularies.REACTIONS or not word.isascii() for word in words_in(self.sheet, column)
                )
        return True

    def _best_id(self, found: list[str]) -> str | None:
        """A plain id is the message's own, where a post_id that many comments share is their thread."""
        if self.sheet.is_nested and len(found) > 1:
            found = [each for each in found if not self.sheet.column(each).equals(self.sheet.column("parent_id"))]
        if not found or name_key(found[0]) in ("messageid", "commentid"):
            return next(iter(found), None)
        different = {column: pc.count_distinct(self.sheet.column(column)).as_py() for column in found}
        best = max(found, key=different.__getitem__)
        is_referred_to = bool(candidates(MESSAGE_FIELDS["parent_id"], self.sheet.columns))
        variety = self.sheet.variety(best) if self.sheet.files[1:] else different[best]
        return best if is_referred_to or variety > 0.7 * pc.count(self.sheet.column(best)).as_py() else None

    def _is_thread(self, column: str) -> bool:
        return name_key(self.mapping.get("message_id", "")) != "id" or self._repeats(column)

    def _repeats(self, column: str) -> bool:
        cells = self.sheet.column(column)
        return pc.count_distinct(cells).as_py() < pc.count(cells).as_py()

    def _adjust_messages(self) -> None:
        mapping = self.mapping
        if self.corrected.get("author") and "author_id" not in self.stated and not self._name_the_same_people():
            mapping.pop("author_id", None)
        if self.corrected.get("author_id") and "author" not in self.stated and not self._name_the_same_people():
            mapping.pop("author", None)
        if "recipient_id" not in {*mapping, *self.stated} and self._answers_members():
            mapping["recipient_id"] = mapping.pop("parent_id")
        if not (self.software or self.missing or {"parent_id", "recipient_id"} & {*mapping, *self.stated}):
            self._take_by_evidence()
        if "message_id" not in self.stated and self._has_a_row_per_recipient():
            del mapping["message_id"]
            text = f"{self.sheet.name} lists some messages once for each recipient, so every row counts as a message."
            self.notes.append(Note(text))
        if not {"thread_id", "parent_id"} & {*mapping, *self.stated} and self._shares_titles():
            mapping["thread_id"] = mapping["title"]

    def _name_the_same_people(self) -> bool:
        if not {"author", "author_id"} <= self.mapping.keys():
            return True
        pairs = self._pairs("author", "author_id")
        return len(pairs) <= 1.1 * min(len(column.unique()) for column in pairs.columns)

    def _answers_members(self) -> bool:
        """Whether a "reply to" column names members rather than messages."""
        if "parent_id" not in self.mapping or self.software or self.sheet.is_nested:
            return False
        parents = self.ids("parent_id")
        is_named_id = "message_id" in self.mapping and name_key(self.mapping["parent_id"]).endswith("id")
        if is_named_id and pc.any(pc.match_substring_regex(parents, r"^[1-9]\d{0,5}$")).as_py():
            return False  # members and messages are both counted from 1
        parents = parents.filter(pc.invert(pc.is_in(parents, pa.array(["0", "-1", *MISSING]))))
        people = distinct(chunk for name in ("author", "author_id") for chunk in self.ids(name).chunks)
        named = pc.sum(pc.is_in(pc.utf8_ltrim(parents, "@"), people)).as_py() or 0
        return named > 0 and named > (pc.sum(pc.is_in(parents, self.ids("message_id").drop_null())).as_py() or 0)

    def _has_a_row_per_recipient(self) -> bool:
        if "parent_id" in self.mapping or not {"message_id", "recipient_id"} <= self.mapping.keys():
            return False
        pairs = self._pairs("message_id", "recipient_id")
        return len(pairs) > len(pairs["message_id"].unique())

    def _pairs(self, *names: str) -> pa.Table:
        return pa.table({name: self.cells(name) for name in names}).group_by(list(names)).aggregate([]).drop_null()

    def _shares_titles(self) -> bool:
        """Whether every message has a title and many repeat one, so that titles name the threads."""
        titles = self.cells("title")
        if not len(titles) or titles.null_count:
            return False
        return 1 < pc.count_distinct(pc.replace_substring_regex(titles, REPLY_PREFIX, "")).as_py() <= 0.8 * len(titles)

    def _is_empty(self, column: str) -> bool:
        return all(batch[column].null_count == len(batch[column]) for batch in self.sheet.batches([column]))

    def _times_in(self, column: str) -> Times:
        if column not in self._times:
            self._times[column] = read_times(batch[column] for batch in self.sheet.batches([column]))
        return self._times[column]

    def _clocks_in(self, column: str) -> Times:
        return read_clocks(batch[column] for batch in self.sheet.batches([column]))
