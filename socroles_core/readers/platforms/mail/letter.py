"""One mail, decoded: its headers, its time and its parts."""

import codecs
import email
import re
from collections.abc import Callable, Iterator
from datetime import datetime
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message
from email.utils import parsedate_to_datetime
from functools import cached_property, partial
from typing import NamedTuple

from chardet import EncodingEra, detect

from socroles_core.community.schema import MAX_MESSAGE_BYTES
from socroles_core.readers.identities import EMAIL, digest
from socroles_core.readers.io.times import EPOCH, read_time, utc

LONGEST_HEADER = 20_000
# With those of DOS and old Macs too, a lone "ü" may pass for one of their signs.
_MAIL_ERAS = EncodingEra.MODERN_WEB | EncodingEra.LEGACY_ISO | EncodingEra.LEGACY_REGIONAL
_SIGN_AT, _WORD_AT = re.compile(r"@[\w-]{1,63}\.\w"), re.compile(r"at[\])]? [\w-]{1,63}\.\w")
_ENCODED_WORD = re.compile(r"=\?[^?\s]{1,40}\?[BbQq]\?[^?]{0,1000}\?=")


class TooLongError(Exception):
    """The text is past the limit for one message."""


class MimePart(NamedTuple):
    type: str  # such as text/plain
    is_attached: bool
    text: Callable[[], str]  # most attachments are never decoded


class Letter:
    def __init__(self, raw: bytes, encoding: str | None) -> None:
        self.raw = raw
        self._given_encoding = encoding
        head = raw.partition(b"\n\n")[0][: 20 * LONGEST_HEADER]
        text = self.decoded(head)
        self._envelope = text.partition("\n")[0] if text.startswith("From ") else ""
        fields = re.findall(r"^([\w.-]+):(.*(?:\n[ \t].*)*)", text, re.MULTILINE)
        self._headers = {name.lower(): value[:LONGEST_HEADER] for name, value in reversed(fields)}

    def header(self, name: str) -> str:
        if name not in self._headers:
            return ""
        value = " ".join(self._headers[name].split())
        return _ENCODED_WORD.sub(self._word, value.replace("?= =?", "?==?")) if "=?" in value else value

    @cached_property
    def at(self) -> str:
        """What stands for the @ of addresses in this mail. Pipermail writes "at" in the list's language."""
        spelled = re.match(r"[\w.+=%'-]+( [^\W\d_]{1,10} )[\w-]+\.[\w.-]+(?: \(|$)", self.header("from"))
        return spelled[1] if spelled else " at "

    def without_addresses(self, text: str) -> str:
        """An address in a text would give away whose digest a member id is."""
        if self.at != " at ":
            text = re.sub(rf"(?<=\w){self.at}(?=[\w-]{{1,63}}(?:\.[\w-]{{1,63}}){{0,6}}\.[^\W\d_]{{2}})", "@", text)
        if not _has_at(text):
            return text
        lines = text.split("\n")
        return "\n".join([EMAIL.sub("", line).replace("<>", "") if _has_at(line) else line for line in lines])

    def ids(self, name: str) -> list[str]:
        """The message ids in a header, as digests: many hold their sender's address."""
        value = self._headers.get(name, "")
        found = re.findall(r"<([^<>]+)>", value) or re.findall(r"^\s*([^\s<>]+)\s*$", value)
        if name == "in-reply-to" and not value.lstrip().startswith("<"):  # Message from Ana <address> of "date" <id>
            found = found[-1:]
        return [digest("".join(each.replace(" at ", "@").split())) for each in found]

    @cached_property
    def time(self) -> datetime | None:
        """From the Date header or, where that is missing or senseless, from when the mail arrived."""
        return next(filter(None, map(_time, self._stamps())), None)

    def parts(self) -> list[MimePart]:
        """The parts in order, without the insides of mails that are attached."""
        head, _, body = self.raw.partition(b"\n\n")
        if b"content-" not in head.lower():  # as in every pipermail archive: spare the parser's time
            return [MimePart("text/plain", False, partial(self._text, body))]
        found, waiting = [], [email.message_from_bytes(self.raw)]
        while waiting:
            part = waiting.pop()
            if part.get_content_maintype() == "multipart" and part.is_multipart():
                waiting += [inner for inner in part.get_payload() if isinstance(inner, Message)][::-1]
            else:
                is_attached = part.get_content_disposition() == "attachment"
                found.append(MimePart(part.get_content_type(), is_attached, partial(self._text_of, part)))
        return found

    def decoded(self, data: bytes, declared: str | None = None) -> str:
        """Pipermail drops the declared encoding, and one archive mixes many, so each mail is judged alone."""
        if not (encoding := declared and text_codec(declared)):
            if data.isascii() and b"\x1b" not in data:
                return data.decode()
            encoding = self._given_encoding or detect(data, encoding_era=_MAIL_ERAS, max_bytes=len(data))["encoding"]
        return data.decode(encoding or "ascii", errors="replace").encode(errors="replace").decode()

    def _stamps(self) -> Iterator[str]:
        yield self.header("date")
        yield from re.findall(r"\w{3} +\w{3} +\d{1,2} +\d+:\d.*", self._envelope)
        yield self.header("received").rpartition(";")[2]

    def _text_of(self, part: Message) -> str:
        data = part.get_payload(decode=True)
        return self._text(data, part.get_content_charset()) if isinstance(data, bytes) else ""

    def _text(self, data: bytes, declared: str | None = None) -> str:
        if len(data) > MAX_MESSAGE_BYTES:
            raise TooLongError
        return self.decoded(data, declared).replace("\r\n", "\n")

    def _word(self, word: re.Match[str]) -> str:
        try:
            data, charset = decode_header(word[0])[0]
        except (HeaderParseError, UnicodeError):
            return ""
        return data if isinstance(data, str) else self.decoded(data, charset)


def text_codec(declared: str | None) -> str | None:
    try:
        b"test".decode(declared or "ascii", errors="replace")  # some codecs are not for text
        name = codecs.lookup(declared or "ascii").name
    except (LookupError, ValueError):
        return None
    return {"ascii": None, "iso8859-1": "cp1252", "gb2312": "gb18030"}.get(name, name)  # as mail programs mean them


def _has_at(text: str) -> bool:
    """Two patterns that each begin with fixed characters are searched for four times as fast as one for both."""
    return bool(_SIGN_AT.search(text) or _WORD_AT.search(text))


def _time(stamp: str) -> datetime | None:
    stamp = re.sub(r"(?<=:\d\d )(?:GMT|UTC)?([+-]\d\d):?(\d\d)(?: [A-Z(].*)?$", r"\1\2", stamp.strip())  # +0200 CEST
    try:
        time: datetime | None = utc(parsedate_to_datetime(stamp))
    except (ValueError, OverflowError, IndexError):
        time = read_time(stamp) if stamp else None
    return time if time and EPOCH.year < time.year < 2100 else None
