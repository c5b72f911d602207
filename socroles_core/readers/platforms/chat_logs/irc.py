"""IRC logs as irssi, WeeChat, ZNC, HexChat, mIRC and logging bots write them. A whole log is one part.

A message's id is its log, a colon, and its line's number from 0.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime, timedelta
from functools import partial
from itertools import pairwise
from pathlib import PurePosixPath
from typing import NamedTuple

from socroles_core.community.policy import NO_TIME, NOTICE, READ_PRIVATE
from socroles_core.community.trees import roots
from socroles_core.errors import InputError
from socroles_core.readers.export import Export, Opening, Platform
from socroles_core.readers.identities import safe_id
from socroles_core.readers.io.files import SourceFile
from socroles_core.readers.io.markup import from_plain
from socroles_core.readers.io.times import read_time
from socroles_core.readers.platforms.chat_logs.lines import lines_of, times_of
from socroles_core.readers.rows import Rows
from socroles_core.settings import Reading

LONGEST_STEP_BACK = timedelta(hours=2)  # summer time ends, or a bouncer replays; a longer one is the next day
_DAY = timedelta(days=1)
_STAMP = re.compile(
    r"[\[(]?(?:(?P<day>\d{1,4}[./-]\w{1,3}[./-]\d{1,4})[T ,]{1,2}|(?P<yearless>[^\W\d]{3,5}\.? [ \d]?\d) )?"
    r"(?P<clock>(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d)(?:\.\d{1,9})?)?(?: ?(?P<half>(?i:[ap]m)))?"
    r"(?P<zone>Z|[+-]\d\d:?\d\d)?)[\])]?(?=[\s<*]|-\D)"
)
_NICK = r"(?P<rank>[~&@%+ ]?)(?P<nick>[\w\[\]\\`^{|}][\w\[\]\\`^{|}./-]{0,60})"
_SPEECH = re.compile(rf"\s{{0,30}}< {{0,30}}{_NICK}(?:[!:][^\s<>]{{1,100}})? ?>(?:\s|$)")
_WEECHAT_SPEECH = re.compile(rf"\t{_NICK}\t")
_ACTION = re.compile(rf"\s{{0,30}}\*\s{_NICK}(?: |$)")
# What follows the first word where a client or a bot writes an event in the form of "/me".
_EVENT = re.compile(
    "|".join(
        [
            r"[(\[]\S{0,100}@\S{1,100}[)\]] ",  # only the server gives a member's host
            r"(\(\S{1,200}\) )?has (joined|left|parted|quit|kicked|changed|been kicked|disconnected)",
            r"(\(\S{1,200}\) )?(joined|left|parted|quit)( IRC)?(\.?$|:| [(\[])",
            r"(join|part|quit|leave|enter)(s|ed)? (#|the (channel|room)\b)|left (#|the (channel|room)\b)",
            r"(sets?|change[sd]) (the |their |his |her )?(channel )?(mode|ban|topic|nick(name)?)\b",
            r"was kicked|kicked \S+ from (#|the channel)|(gives|removes) (channel|voice|ban)",
            r"(is|are) now known as|talking (in|on)|for #|by \S+ on ",
        ]
    )
)
_RENAMED = re.compile(r"(?<!\S)(\S+) (?:(?:is|are) now known as|change[sd] (?:\w+ )?nick(?:name)? to) (\S+)")
_NEW_DAY = re.compile(
    r"(?:--- (?:Log opened|Day changed)|\*{4} BEGIN LOGGING AT|Session (?:Start|Time):) "
    r"\S+ (\S+ +\d\d?|\d\d? \S+)(?: [\d:]{5,8})? (\d{4})"
)
_DAY_IN_PATH = re.compile(r"(?<!\d)((?:19|20)\d\d)[-_./]?([01]\d)[-_./]?([0-3]\d)(?!\d)")
_COLOURS = re.compile(r"\x03(?:\d\d?(?:,\d\d?)?)?|[\x02\x0f\x11\x16\x1d\x1e\x1f]")
_JOIN = re.compile(r"[ /]#\w|\* Joins: |joined the channel")
_BOT = re.compile(r"(?:Bot|[_-][Bb]ot|^(?:Chan|Nick)Serv)[\d_]*$")


class _Line(NamedTuple):
    number: int
    stamp: re.Match[str]
    day: datetime | None  # that the log last announced
    speaker: re.Match[str] | None
    text: str


def _recognises(opening: Opening) -> bool:
    lines = _COLOURS.sub("", opening.text).splitlines()[:400]
    stamps = [stamp for line in lines if (stamp := _STAMP.match(line))]
    if not stamps or (2 * len(stamps) < len(lines) and not any(map(_NEW_DAY.match, lines))):
        return False
    is_weechat = opening.path.suffix == ".weechatlog" or re.search(r":\d\d\t(-->|<--|--)\t", opening.text)
    is_quiet = re.search(r"(?:has joined|has quit|has left|Joins:|Quits:)\b", opening.text) and (
        opening.path.suffix == ".log" or "#" in opening.text
    )
    return bool(is_weechat or is_quiet) or any(_SPEECH.match(stamp.string, stamp.end()) for stamp in stamps)


def _read(export: Export) -> None:
    folders = {_named_folder(file.path) for file in export.files}
    section_of = partial(_section, len(folders) > 1)
    channels = {section_of(file.path) for file in export.files if _shows_channel(Opening(file).text.splitlines())}
    export.add_files(partial(_read_log, section_of, channels))


def _shows_channel(lines: list[str]) -> bool:
    """A private conversation has two speakers, bots and changes of nick aside, and nobody joins it."""
    speeches = [_speaker(stamp) if (stamp := _STAMP.match(_COLOURS.sub("", line))) else None for line in lines]
    notices = "\n".join(line for line, speech in zip(lines, speeches, strict=True) if not speech)
    people = {speech["nick"].lower() for speech in speeches if speech and not _BOT.search(speech["nick"])}
    first_nicks = roots({new: old for old, new in _RENAMED.findall(notices.lower())})
    return len({first_nicks.get(nick, nick) for nick in people}) > 2 or bool(_JOIN.search(notices))


def _speaker(stamp: re.Match[str]) -> re.Match[str] | None:
    text, start = stamp.string, stamp.end()
    if action := _ACTION.match(text, start):
        return None if _EVENT.match(text, action.end()) else action
    return _SPEECH.match(text, start) or _WEECHAT_SPEECH.match(text, start)


def _read_log(
    section_of: Callable[[PurePosixPath], str | None],
    channels: set[str | None],
    file: SourceFile,
    settings: Reading,
    rows: Rows,
) -> None:
    in_path = [read_time("-".join(day)) for day in _DAY_IN_PATH.findall(str(file.path))]
    lines = list(_lines(lines_of(file, settings.encoding), in_path[-1] if in_path else None, rows))
    times = _times(lines, file, settings, rows)
    channel = section_of(file.path)
    name = file.path.stem + file.path.suffix.lower()
    log = name if not channel or channel in name else f"{channel}/{name}"
    if not _DAY_IN_PATH.search(log) and (start := next(filter(None, times), None)):
        log += f"@{start:%Y-%m-%d}"  # the same name serves again for the next log
    is_private = channel not in channels and "#" not in str(file.path)
    for line, time in zip(lines, times, strict=True):
        if not line.speaker:
            rows.skip(NOTICE)
        elif not time:
            rows.skip(NO_TIME)
        elif rows.leaves_out(is_private, message_id=f"{log}:{line.number}"):
            rows.note("An IRC log of two people that names no channel counts as private.", READ_PRIVATE)
        else:
            nick, rank = line.speaker["nick"], line.speaker["rank"]
            author = safe_id(nick.lower())
            rows.add_member(author, nick, is_bot=bool(_BOT.search(nick)), is_staff=rank in ("~", "&", "@", "%") or None)
            text, media, mentions = from_plain(line.text)
            rows.add_message(
                message_id=f"{log}:{line.number}",
                author_id=author,
                created_at=time,
                section=channel,
                text=text,
                media=media,
                mentions=mentions,
            )


def _lines(texts: Iterable[str], day: datetime | None, rows: Rows) -> Iterator[_Line]:
    """The lines that have a time. Others are counted."""
    for number, text in enumerate(_COLOURS.sub("", text) for text in texts):
        if stamp := _STAMP.match(text):
            speaker = _speaker(stamp)
            yield _Line(number, stamp, day, speaker, text[speaker.end() :] if speaker else "")
        elif announced := _NEW_DAY.match(text):
            day = read_time(" ".join(announced.groups()))
        elif text.strip():
            rows.skip(NOTICE)


def _times(lines: list[_Line], file: SourceFile, settings: Reading, rows: Rows) -> list[datetime | None]:
    dated = {line.number: stamp for line in lines if (stamp := _whole_stamp(line))}
    stated = dict(zip(dated, times_of(list(dated.items()), file, settings.dates), strict=True))
    undated = [line for line in lines if line.number not in dated]
    if not all(line.stamp["zone"] for line in lines):
        rows.note("The IRC logs give times without a zone. They are taken as UTC.")
    if undated and not stated and not any(line.day for line in undated):
        raise InputError(f"{file.path} has times but no dates. Put the day in the file's name, as in 2024-01-31.log.")
    times = stated | _by_clock(undated, rows)
    return [times[line.number] for line in lines]


def _by_clock(undated: list[_Line], rows: Rows) -> dict[int, datetime | None]:
    """Each clock that runs backwards starts a new day or, on a 12-hour clock, half a day."""
    clocks = [_clock(line.stamp) for line in undated]
    is_halved = all(1 <= clock.seconds // 3600 <= 12 for clock in clocks) and any(
        one.day == other.day and earlier - later > _DAY / 2 - 2 * LONGEST_STEP_BACK and not one.stamp["half"]
        for (one, earlier), (other, later) in pairwise(zip(undated, clocks, strict=True))
    )
    if is_halved:
        rows.note("Some IRC logs have a 12-hour clock without AM or PM. Each is taken to start in the morning.")
    turn = _DAY / 2 if is_halved else _DAY
    times: dict[int, datetime | None] = {}
    day, turns, last = None, 0, timedelta()
    for line, clock in zip(undated, clocks, strict=True):
        clock %= turn
        if line.day != day:
            day, turns = line.day, 0
        elif last - clock > LONGEST_STEP_BACK:
            turns += 1
        times[line.number], last = day and day + turns * turn + clock, clock
    return times


def _whole_stamp(line: _Line) -> str | None:
    stamp = line.stamp
    if stamp["yearless"] and line.day:
        is_new_year = line.day.month == 12 and stamp["yearless"].lower().startswith("jan")
        return f"{stamp['yearless']} {line.day.year + is_new_year} {stamp['clock']}"
    return stamp["day"] and f"{stamp['day']} {stamp['clock']}"


def _clock(stamp: re.Match[str]) -> timedelta:
    hour = int(stamp["hour"])
    if stamp["half"]:
        hour = hour % 12 + (12 if stamp["half"].lower() == "pm" else 0)
    return timedelta(hours=hour, minutes=int(stamp["minute"]), seconds=int(stamp["second"] or 0))


def _section(is_by_folder: bool, path: PurePosixPath) -> str | None:
    """The channel, from "#roses/2024-01-31.log", "irc.libera.#roses.weechatlog" or "roses.2024-01-31.log"."""
    undated = _DAY_IN_PATH.split(path.stem)[0].rstrip("-_. ")
    if marked := re.findall(r"#+[^#/]+", f"{path.parent}/{undated}"):
        return marked[-1]
    return undated or (_named_folder(path) if is_by_folder else None)


def _named_folder(path: PurePosixPath) -> str | None:
    return next((part for part in reversed(path.parent.parts) if not re.fullmatch(r"[\d_-]+", part)), None)


IRC = Platform("IRC", _recognises, _read)
