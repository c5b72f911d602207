"""The words that a mail's sender wrote, without quotations, signatures and the list's footer."""

import re
from itertools import zip_longest

from socroles_core.readers.io.markup import Words, from_html, from_plain, media_of
from socroles_core.readers.platforms.mail.letter import Letter

_END_OF_WORDS = re.compile(
    r"\n(?:-- *$|_{20,} *$|-{2,} ?(?:Original|Forwarded|Ursprüngliche|Message d.origine|Mensaje original|next part)"
    r"|-{14} [^\n-]{3,40} -{14}$|Begin forwarded message|Sent from my \w+ *$|-----BEGIN PGP SIGNATURE|diff --git "
    r"|\*?(?:From|Von|De) ?:.{0,200}\n(?:.{1,200}\n){0,2}\*?(?:Sent|Date|Gesendet|Envoyé|Enviado) ?:)",
    re.MULTILINE | re.IGNORECASE,
)
_QUOTED_LINE = r"\n[ \t]{0,8}+(?:>|[A-Za-z]{1,12}+>|\|(?![^ \n])).*"
# A long quotation is matched a thousand lines at a time, as the matcher needs memory for each.
_QUOTATION = re.compile(f"({_QUOTED_LINE}(?:{_QUOTED_LINE}){{0,999}})")
_ATTRIBUTION = re.compile(r"(?:wrote|writes|said|schrieb|écrit|escribió|scritto|schreef|escreveu|пишет|писал).{0,90}:$")
_ATTRIBUTION_START = re.compile(r"(?:On|Am|Le|El|Il|Op|Em) .{0,200}\d")
_ARCHIVE_REMARK = re.compile(
    r"\n[^\S\n]*+(?:\[\[alternative .{0,30} deleted\]\]|An? .{0,50} was scrubbed\.\.\.|-----BEGIN PGP SIGNED.*"
    r"|Hash: SHA\d+)$",
    re.MULTILINE,
)
# Mailman's note on an attachment, in any language: a rule, a sentence, some fields and the attachment's address.
_SCRUBBED = re.compile(
    r"^(?:-{5,20} .{3,40} -{5,20}\n)?.{1,150}\n"
    r"(?:[^\n:]{1,20}:.{0,300}\n){0,6}?(?i:url) ?: ?<?\S{0,300}/attachments?/.*",
    re.MULTILINE,
)
_SCRUBBED_TYPE = re.compile(r"^[^\n:]{1,20}: *((?:image|video|audio|text|application)/[\w.+-]+)$", re.MULTILINE)
_NOT_ATTACHMENTS = re.compile(r"signature|vcard|ms-tnef|text/html")


def words_of(letter: Letter) -> Words:
    parts = letter.parts()
    inline = [part for part in parts if not part.is_attached]
    # A part that still says that it has parts is broken, and its text is all that can be had.
    plain = [part for part in inline if part.type == "text/plain" or part.type.startswith("multipart/")]
    pages = [part for part in inline if part.type == "text/html"]
    types = [part.type for part in parts if part not in plain]
    texts = [text for part in plain if (text := part.text()).strip()]
    media = []
    if pages and not (texts and _own_lines(texts[0])):
        page = from_html(pages[0].text())
        texts, media = [page.text], [page.media]
    text = "\n\n".join(texts)
    notes = [text.partition("- next part -")[2]]
    if "/attachment" in text:
        notes += _SCRUBBED.findall(text)
        text = _SCRUBBED.sub("", text)
    types += _SCRUBBED_TYPE.findall("\n".join(notes))
    media += [media_of(kind) for kind in types if not _NOT_ATTACHMENTS.search(kind)]
    words = from_plain(_own_lines(text), media)
    if (private := letter.without_addresses(words.text)) != words.text:
        words = from_plain(private, [words.media])
    return words._replace(mentions=[])


def quotes(letter: Letter) -> bool:
    return b"\n>" in letter.raw or b"Original Message" in letter.raw


def _own_lines(text: str) -> str:
    text = f"\n{text}".replace("\n>From ", "\nFrom ")  # mbox escapes these lines
    if end := _END_OF_WORDS.search(text):
        text = text[: end.start()]
    stretches = _QUOTATION.split(_ARCHIVE_REMARK.sub("", text))
    own: list[str] = []
    for written, quoted in zip_longest(stretches[::2], stretches[1::2], fillvalue="\n"):
        own += map(str.rstrip, written.split("\n")[1:])
        _drop_attributions(own, at_most=quoted.count("\n"))
        own.append("")
    return "\n".join(own).strip()


def _drop_attributions(lines: list[str], at_most: int) -> None:
    """Take "On Monday, Ana wrote:" off the end, also where it runs over two lines."""
    for _ in range(at_most):
        while lines and not lines[-1]:
            lines.pop()
        if not (lines and lines[-1].endswith(":") and _ATTRIBUTION.search(lines[-1][-200:])):
            return
        last = lines.pop()
        if lines and not _ATTRIBUTION_START.match(last) and _ATTRIBUTION_START.match(lines[-1]):
            lines.pop()
