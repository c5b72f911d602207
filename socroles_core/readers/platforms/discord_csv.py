"""Discord channels as DiscordChatExporter writes them in CSV, which has no message ids, replies or marks of bots."""

import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from itertools import groupby, islice
from typing import NamedTuple

from socroles_core.community.policy import NO_TIME, NOTICE
from socroles_core.community.trees import roots
from socroles_core.errors import InputError
from socroles_core.readers.export import Export, Opening, Platform
from socroles_core.readers.identities import safe_id
from socroles_core.readers.io.files import SourceFile
from socroles_core.readers.io.markup import media_of, richest
from socroles_core.readers.io.times import read_times
from socroles_core.readers.platforms.discord import DELETED_USER, DELETED_USER_ID, RELAYED, relayed_id, words_of
from socroles_core.readers.platforms.reactions import Reaction, add_reactions
from socroles_core.readers.rows import Rows
from socroles_core.readers.table.fields import is_known
from socroles_core.readers.table.formats import read_sheets
from socroles_core.readers.table.sheet import Request, Sheet, name_key
from socroles_core.readers.table.times import moments_of
from socroles_core.readers.table.values import ids as plain_ids
from socroles_core.readers.table.values import is_rounded, is_zeroed

_ROWS_AT_ONCE = 10_000
_COLUMNS = ("authorid", "author", "content", "attachments", "reactions")
_NEEDED = {"author", "date", "content", "attachments"}
_FILE_NAME = re.compile(r"(?P<guild>.*?) - (?:.* - )?(?P<channel>.+?) \[(?P<id>\d+)\]")
_MENTION = re.compile(r"(?<![\w@/.])@(\w(?:[\w.'’-]{0,60}\w)?)(?= (\w{1,32})|)")
# The exporter's words, not the member's.
_PINNED = "Pinned a message."
_NOTICE = re.compile(
    r"(Joined the server|Started a thread|Started a call( that lasted \d[\d,.\s]* minutes)?|Left the group"
    r"|(Added|Removed) a recipient|Added .{1,40} to the group|Removed .{1,40} from the group"
    r"|Changed the channel (icon|name))\.|Changed the channel name: .*"
)


class _Row(NamedTuple):
    author: str | None
    name: str
    time: datetime | None
    content: str
    attachments: str
    reactions: str


def _recognises(opening: Opening) -> bool:
    """By the exporter's columns, however they were saved again. With more that tell something, it is a table."""
    for line in opening.text[:4000].splitlines()[:20]:
        names = {name_key(cell) for cell in re.split(r"[,;\t|]", line)} - {""}
        if names >= _NEEDED:
            return not any(is_known(name) for name in names - {*_COLUMNS} if not name.startswith("date"))
    return False


class _Channel:
    """One file's rows."""

    def __init__(self, file: SourceFile, export: Export) -> None:
        request = Request(lambda cell: name_key(cell) in {*_COLUMNS, "date"}, export.settings.encoding)
        self.file = file
        self.named = _FILE_NAME.match(file.path.stem)
        self.sheet: Sheet = read_sheets(file, request)[0]
        self._columns = {name_key(column): column for column in self.sheet.columns}
        if self.sheet.rows and not self._columns.keys() >= _NEEDED:
            raise InputError(f"{file.path}: the header of the Discord export is damaged. Export it again.")
        dates = {
            column: read_times(batch[column] for batch in self.sheet.batches([column]))
            for key, column in self._columns.items()
            if key.startswith("date")
        } or {"Date": read_times([])}
        # People add a column with the day alone. The exporter's own has the time too.
        self._date = max(dates, key=lambda column: (dates[column].is_usable, dates[column].has_clock))
        self.times = dates[self._date]
        ids = plain_ids(self.sheet.distinct(self._columns.get("authorid", "")))
        self.rounded_ids = set(ids.filter(is_rounded(ids, is_zeroed(ids))).to_pylist())

    def rows(self, stated_order: str | None, proven_orders: set[str]) -> Iterator[_Row]:
        times = iter(moments_of(self.times, self.sheet, self._date, stated_order, proven_orders))
        columns = [self._columns.get(key, "") for key in _COLUMNS]
        for batch in self.sheet.batches(columns):
            if "authorid" in self._columns:
                batch[columns[0]] = plain_ids(batch[columns[0]])
            for cells in zip(*(batch[column].fill_null("").to_pylist() for column in columns), strict=True):
                own_id, name, *others = cells
                is_gone = own_id == DELETED_USER_ID or DELETED_USER.fullmatch(name)
                author = ("" if own_id in self.rounded_ids else own_id) or safe_id(name)
                yield _Row(None if is_gone else author or None, name, next(times).item(), *others)


class _Server:
    """All the files, since one may tell the order of day and month, or the id that another has lost."""

    def __init__(self, channels: list[_Channel], stated_order: str | None) -> None:
        self.channels = channels
        self._stated_order = stated_order
        self._proven_orders = {order for channel in self.channels for order in channel.times.orders}
        ids = defaultdict(set)
        self.webhooks: set[str] = set()
        for channel in self.channels:
            names = defaultdict(list)
            for row in channel.rows(stated_order, self._proven_orders):
                if row.author:
                    names[row.author].append(row.name)
            self.webhooks |= {author for author, own in names.items() if _is_bridge(own)}
            for author, own in names.items():
                for name in set(own):
                    ids[name].add(relayed_id(name) if author in self.webhooks else author)
        owners = {name: found - {name} or found for name, found in ids.items()}
        self.ids = {name: min(found) for name, found in owners.items() if len(found) == 1}

    def rows(self, channel: _Channel) -> Iterator[_Row]:
        for row in channel.rows(self._stated_order, self._proven_orders):
            yield row._replace(author=relayed_id(row.name)) if row.author in self.webhooks else row

    def sections(self) -> list[str | None]:
        """A file's name tells its channel. Of renamed files, those where one begins inside another are one channel."""
        renamed = [channel for channel in self.channels if not channel.named]
        same: dict[str, str] = {}
        if len(renamed) > 1:
            firsts = defaultdict(list)
            for channel in renamed:
                timed = ((row.time, row.name, row.content) for row in self.rows(channel) if row.time)
                firsts[min(timed, default=None)].append(channel.file.path.stem)
            for channel in renamed:
                for row in self.rows(channel):
                    for other in firsts.get((row.time, row.name, row.content), []) if row.time else []:
                        if other != channel.file.path.stem:
                            same.setdefault(other, channel.file.path.stem)
        first_of = roots(same)
        stems = {channel: first_of.get(channel.file.path.stem, channel.file.path.stem) for channel in renamed}
        is_alone = len(set(stems.values())) == 1 and len(renamed) == len(self.channels)
        return [each.named["channel"] if each.named else None if is_alone else stems[each] for each in self.channels]


def _is_bridge(names: list[str]) -> bool:
    """Whether the names of one id's rows in a file are several people's.

    The exporter gives an account its present name in every row. One change is allowed for, as where two exports were
    pasted together, unless the names end as a webhook's did in older exports.
    """
    turns = [name for name, _ in groupby(names)]
    return len(turns) > (1 if all(name.endswith("#0000") for name in turns) else 2)


def _read(export: Export) -> None:
    server = _Server([_Channel(file, export) for file in export.files], export.settings.dates)
    handles: dict[str, dict[str, str]] = defaultdict(dict)  # in lower case -> member -> as written
    for name, member in server.ids.items():
        handles[name.partition("#")[0].casefold()][member] = name.partition("#")[0]
    for done, (channel, section) in enumerate(zip(server.channels, server.sections(), strict=True)):
        is_private = bool(channel.named and channel.named["guild"] == "Direct Messages")
        remaining = server.rows(channel)
        while block := list(islice(remaining, _ROWS_AT_ONCE)):
            export.progress("Reading Discord CSV messages", done / len(server.channels))
            with export.rows(channel.file) as rows:
                if channel.rounded_ids:
                    rows.note("A spreadsheet has rounded the Discord ids, so members are told apart by name.")
                if server.webhooks:
                    rows.note(RELAYED)
                for row in block:
                    author = server.ids.get(row.name, row.author) if row.author == row.name else row.author
                    _add_row(rows, row._replace(author=author), section, is_private, handles)


def _add_row(rows: Rows, row: _Row, section: str | None, is_private: bool, handles: dict[str, dict[str, str]]) -> None:
    if row.time is None:
        return rows.skip(NO_TIME)
    if _NOTICE.fullmatch(row.content):
        return rows.skip(NOTICE)
    if rows.leaves_out(is_private, section="Direct messages"):
        return None
    rows.add_member(row.author, row.name)
    words = words_of("" if row.content == _PINNED else row.content)
    named = {found.start(): _mentioned(found[1], found[2], handles) for found in _MENTION.finditer(words.text)}
    reactions = re.findall(r"([^,()]{1,100}) \((\d{1,9})\)", row.reactions)
    return rows.add_message(
        author_id=row.author,
        created_at=row.time,
        recipient_id=named.get(0),
        mentions=list(dict.fromkeys(filter(None, named.values()))),
        section="Direct messages" if is_private else section,
        media=richest([words.media, *map(media_of, filter(None, row.attachments.split(",")))]),
        text=words.text,
        **add_reactions(rows, None, (Reaction(emoji.strip(), int(times)) for emoji, times in reactions)),
    )


def _mentioned(first: str, following: str | None, handles: dict[str, dict[str, str]]) -> str | None:
    """A mention holds a display name, with nothing to mark its end: "@Ada Wren" need not be the account "ada"."""
    first = first.removesuffix("'s").removesuffix("’s")
    if owners := handles.get(f"{first} {following}".casefold()):
        return min(owners) if len(owners) == 1 else None
    owners = handles.get(first.casefold(), {})
    may_go_on = following and len(following) > 1 and following.istitle()
    return min(owners) if len(owners) == 1 and (first in owners.values() or not may_go_on) else None


DISCORD_CSV = Platform("Discord CSV", _recognises, _read)
