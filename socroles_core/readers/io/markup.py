"""An author's own words, out of HTML, Markdown or BBCode.

Quotations, code, previews and bare web addresses go; line and paragraph breaks stay. No pattern here looks far ahead
without a bound, so time grows in step with the text.
"""

import html
import re
import threading
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

import pyromark
from lxml import etree


class Words(NamedTuple):
    text: str
    media: str  # status, link, photo or video
    mentions: list[str]  # names without the @, in order of appearance


# A pattern that begins with a few characters, and minds their case, is searched for many times faster.
_VIDEO = re.compile(
    r"[/.]((?<=\.)(mp4|m4v|mov|webm|mkv|avi|gifv)([?#]|$)"
    r"|youtube(-nocookie)?\.com/(watch|embed|shorts|live|v/)|youtu\.be/|vimeo\.com/|v\.redd\.it/|tiktok\.com/)"
)
_VIDEO_TYPE = re.compile(r"video\b")
_PHOTO = re.compile(r"[/.]((?<=\.)(png|jpe?g|gif|webp|bmp|heic|avif|svg)([?#]|$)|(imgur\.com|i\.redd\.it)/)")
_ADDRESS = re.compile(r"(?=[<hfw])<?\b((?:https?://|ftp://|www\.)[^\s<>\"]*[^\s<>\".,;:!?)\]'])>?", re.IGNORECASE)
_MENTION = re.compile(r"[@/u](?<![\w@/.].)(?:(?<=@)|(?<=/)u/|(?<=u)/)(\w(?:[\w.'’-]{0,60}\w)?)")
_POSSESSIVE = re.compile(r"['’]s$")


def media_of(address: str) -> str:
    """What an address, a file's name or a MIME type points to.

    >>> media_of("https://youtu.be/x"), media_of("cat.JPG"), media_of("application/pdf")
    ('video', 'photo', 'link')
    """
    address = address.lower()
    if _VIDEO.search(address) or _VIDEO_TYPE.match(address):
        return "video"
    return "photo" if _PHOTO.search(address) or address.startswith("image/") else "link"


def richest(media: Iterable[str]) -> str:
    """A message has one kind of media: video before photo before link."""
    found = set(media)
    return "video" if "video" in found else "photo" if "photo" in found else "link" if "link" in found else "status"


def from_plain(text: str, media: Iterable[str] = ()) -> Words:
    """Tidy a text that has no markup. `media` is what is already known to come with it."""
    found, text = list(media), unicodedata.normalize("NFC", text)
    has_slash = "/" in text  # one character is found far faster than several
    if (has_slash and "://" in text) or "www." in text:
        pieces = _ADDRESS.split(text)
        found += map(media_of, pieces[1::2])
        text = "".join(pieces[::2])
    lines = [""]
    for line in map(str.strip, text.replace("\0", "").splitlines()):
        if line:
            lines.append(line if line.isprintable() and "  " not in line else " ".join(line.split()))
        elif lines[-1]:  # one empty line is kept between paragraphs
            lines.append("")
    text = "\n".join(lines).strip()
    names = _MENTION.findall(text) if "@" in text or (has_slash and "u/" in text) else []
    names = names and list(dict.fromkeys(_POSSESSIVE.sub("", name) for name in names))
    return Words(text, richest(found) if found else "status", names)


def from_html(markup: str) -> Words:
    """
    >>> from_html("<blockquote>Why?</blockquote><p>See <a href='https://example.org'>this</a>, @ana.</p>")
    Words(text='See this, @ana.', media='link', mentions=['ana'])
    """
    if "&" in markup or _BEYOND_PARAGRAPHS.search(markup):
        text, media = etree.fromstring(b"<body>" + markup.encode(errors="replace"), _PER_THREAD.parser)
    else:  # many posts are plain paragraphs, and need no parser
        text, media = markup.replace("<p>", _GAPS["p"]).replace("</p>", _GAPS["p"]).replace("<br>", _BREAK), []
    text = text.replace("\r", "").replace("\n", " ")
    return from_plain(_without_bbcode(text, media), media)


def from_markdown(markup: str, *, chat: bool = False) -> Words:
    r"""In `chat`, as on Slack and Discord, a quotation ends with its line and indented lines are not code.

    >>> from_markdown("> Why?\n\n**Look** at `x = 1` ![](cat.png)")
    Words(text='Look at', media='photo', mentions=[])
    """
    media: list[str] = []
    text = _FENCED.sub("\n", markup) if "`" in markup or "~" in markup else markup
    text = _without_bbcode(text.replace("\r\n", "\n") if "\r" in text else text, media)
    if ">" in text or ("&" in text and "&gt;" in text):
        text = _SPOILER.sub(r"\1", text.replace("&gt;", ">").replace("!&lt;", "!<"))
        text = _CHAT_QUOTE.sub("", text) if chat else text
    if not (_INLINE_MARK.search(text) or _LINE_MARK.search(f"\n\n{text}")):
        return from_plain(unescaped(text), media)
    text = _LOOKS_MARKED.sub(lambda found: "".join(f"\\{mark}" for mark in found[0]), text)
    if "](" in text:
        text = _SPACED_ADDRESS.sub(lambda found: found[0].replace(" ", "%20"), text)
    if chat:
        text = _CHAT_MARKS.sub(lambda found: found[1] or "", text)
        text = _CHAT_INDENT.sub("", f"\n{text}").replace("\n>", "\n\\>")
    text = _LINE_END.sub("  \n", text.encode(errors="replace").decode())  # two spaces keep a line break
    words = from_html("".join(map(_MARKDOWN.html, _stretches(text))))
    if not words.text and not chat and text.lstrip().startswith(">"):
        return from_markdown(markup, chat=True)  # an answer typed right under a quotation is not part of it
    return words._replace(media=richest([words.media, *media])) if media else words


def unescaped(text: str) -> str:
    """Turn whole entities into characters, and leave the `&copy=1` of an address alone."""
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text) if "&" in text else text


_ENTITY = re.compile(r"&#?\w{1,10};")
_FENCED = re.compile(r"```.*?(?:```|\Z)|^~~~\w*$.*?(?:^~~~|\Z)", re.DOTALL | re.MULTILINE)
_SPOILER = re.compile(r">!([^<>]*)!<")
_SPACED_ADDRESS = re.compile(r"\]\(http[^()\"\n]{1,2000}+\)")  # which older dialects allow
_QUOTE_MARK = r"^ {0,3}>(?![.:_=<])"  # not a face such as >.<
_CHAT_QUOTE = re.compile(rf"^>>> (?s:.*)|{_QUOTE_MARK}.*\n?", re.MULTILINE)
_CHAT_MARKS = re.compile(r"\|\||^-# |(?<![\w~])~([^\s~][^\n~]{0,500}+)(?<! )~(?![\w~])", re.MULTILINE)
# Most messages have neither of these, and need no parser.
_INLINE_MARK = re.compile(r"[*`\\<~|_\]](?<![^\W_]_)(?<![\w/]~)(?:(?<!\])|[(:])")
_LINE_MARK = re.compile(r"\n(?:\n(?: {4}|\t)| {0,3}(?:[>#=+-]|\d{1,9}[.)]\s))")
_TAGS = "a|b|i|u|s|p|br|hr|em|strong|sub|sup|kbd|code|pre|img|video|div|span|del|details|summary|blockquote|h[1-6]"
_TAGS += "|ul|ol|li|table|thead|tbody|tr|td|th"
# CommonMark would lose these, though people mean them as text: 2*3*4, don`t, >.<, List<T> and "[edit]: typo".
_LOOKS_MARKED = re.compile(
    r"(?=[*`><\[])(?:(?<=[^\W_])(?:\*++|`)(?=[^\W_])|^>(?=[.:_=<])|^\[(?=[^\[\]\n]{1,100}\]:(?! *<?(?:http|/)))"
    rf"|(?<!\\)<(?!/?(?:{_TAGS})(?:\s[^<>]{{0,2000}}+)?/?>|!--|https?:))",
    re.IGNORECASE | re.MULTILINE,
)
LONGEST_STRETCH = 5000  # the parser takes quadratic time on some texts, so it gets a long one in stretches
_MARKDOWN = pyromark.Markdown(options=pyromark.Options.ENABLE_STRIKETHROUGH)
_LINE_END = re.compile(r"\n(?<![^\\]\\\n)")  # but for one that a backslash keeps already
_CHAT_INDENT = re.compile(r"^[ \t]+", re.MULTILINE)


def _stretches(text: str) -> Iterator[str]:
    start = 0
    while len(text) - start > LONGEST_STRETCH:
        breaks = (text.rfind(gap, start + 1, start + LONGEST_STRETCH) for gap in ("\n\n", "\n", " "))
        end = next((position for position in breaks if position > 0), start + LONGEST_STRETCH)
        yield text[start:end]
        start = end
    yield text[start:]


_BBCODE = re.compile(
    r"\[(/?)(quote|code|php|img|attach|attachment|video|youtube|media|url|email|user|mention|b|i|u|s|color|size|font"
    r"|center|left|right|list|\*|spoiler|details|poll|indent|table|tr|td)(?:[=: ][^\[\]]{0,1000}+)?\](?!\()",
    re.IGNORECASE,
)
_BBCODE_MEDIA = {"img": "photo", "video": "video", "youtube": "video", "media": "video"}
_BBCODE_MEDIA |= dict.fromkeys(["url", "attach", "attachment"], "link")
_BBCODE_DROPPED = {"quote", "code", "php", *_BBCODE_MEDIA} - {"url"}


def _without_bbcode(text: str, media: list[str]) -> str:
    if "[" not in text or "[/" not in text:
        return text
    tags = list(_BBCODE.finditer(text))
    closed = {tag[2].lower() for tag in tags if tag[1]} | {"*"}  # the i of a[i] is never closed, and is no tag
    kept, position, depth, dropping = [], 0, 0, ""
    for tag in tags:
        name, opens = tag[2].lower(), not tag[1]
        if name not in closed:
            continue
        if not depth:
            kept += [text[position : tag.start()], "\n" if name in ("quote", "code", "*", "tr") else ""]
            media.append(_BBCODE_MEDIA.get(name, "status"))
            if opens and name in _BBCODE_DROPPED:
                depth, dropping = 1, name
        elif name == dropping:
            depth += 1 if opens else -1
        position = tag.end()
    return "".join(kept) + text[position:]


_BLOCKS = {"p", "div", "ul", "ol", "dl", "table", "hr", "details", "blockquote", "pre", "aside"}
_BLOCKS |= {f"h{level}" for level in range(1, 7)}
_BEYOND_PARAGRAPHS = re.compile(r"<(?!/?p>|br>)")
_BREAK = "\x1e"  # ends a line for str.splitlines, whereas the line ends of HTML are only spaces
_GAPS = dict.fromkeys(_BLOCKS, 2 * _BREAK) | dict.fromkeys(("br", "li", "tr", "dt", "dd", "summary"), _BREAK)
_GAPS |= {"td": " ", "th": " "}
_DROPPED_TAGS = {"blockquote", "pre", "code", "aside", "script", "style", "title", "svg", "video", "audio", "iframe"}
_PREVIEW_CLASSES = {"onebox", "lightbox", "lightbox-wrapper", "lazyYT", "lazy-video-container", "video-container"}
_DROPPED_CLASSES = {"quote", "gmail_quote", "gmail_signature", "moz-cite-prefix", "moz-signature", "poll", "codebox"}
_ICON_CLASSES = {"emoji", "avatar", "smilies", "smilie", "emoticon", "site-icon"}
_CLASS_MEDIA = {"lazyYT": "video", "lightbox": "photo", "lightbox-wrapper": "photo", "onebox": "link"}
_INNER_LINK_CLASSES = {"mention", "mention-group", "hashtag", "hashtag-cooked", "anchor"}


class _Style(NamedTuple):
    """What an element's classes say of it."""

    is_dropped: bool
    is_icon: bool
    is_portrait: bool  # an icon that stands for no word
    is_inner_link: bool
    media: str


@lru_cache(1024)
def _style(names: str) -> _Style:
    classes = set(names.split())
    media = {_CLASS_MEDIA.get(name, "video" if "video" in name else "status") for name in classes}
    return _Style(
        is_dropped=bool(classes & _DROPPED_CLASSES or classes & _PREVIEW_CLASSES),
        is_icon=bool(classes & _ICON_CLASSES),
        is_portrait=bool(classes & {"avatar", "site-icon"}),
        is_inner_link=bool(classes & _INNER_LINK_CLASSES),
        media=richest(media),
    )


class _HtmlWords:
    """A target for lxml's parser. It builds no tree, so the depth of nesting costs nothing."""

    def __init__(self) -> None:
        self._media: list[str] = []
        self._parts: list[str] = []
        self.data = self._parts.append  # of dropped elements too, which `end` takes out again
        self._dropped_depth = self._dropped_from = 0

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if self._dropped_depth:
            self._dropped_depth += 1
            return
        if tag in _GAPS:
            self._parts.append(_GAPS[tag])
        is_dropped = tag in _DROPPED_TAGS
        if attributes or tag == "video":
            style = _style(attributes.get("class", ""))
            is_dropped = is_dropped or style.is_dropped
            if tag == "img" and (style.is_icon or attributes.get("src", "").startswith("{SMILIES_PATH}")):
                self._parts.append("" if style.is_portrait else f" {attributes.get('alt', '')} ")
            else:
                self._media.append(_element_media(tag, attributes, style))
        if is_dropped:
            self._dropped_depth, self._dropped_from = 1, len(self._parts)

    def end(self, tag: str) -> None:
        if self._dropped_depth:
            self._dropped_depth -= 1
            del self._parts[self._dropped_from :]
        elif tag in _BLOCKS:
            self._parts.append(_GAPS[tag])

    def close(self) -> tuple[str, list[str]]:
        text = "".join(self._parts[: self._dropped_from] if self._dropped_depth else self._parts)
        media, self._media, self._dropped_depth = self._media, [], 0
        self._parts.clear()
        return text, media


class _PerThread(threading.local):
    """Making a parser costs more than reading a message with it, and two threads cannot share one."""

    def __init__(self) -> None:
        self.parser = etree.HTMLParser(target=_HtmlWords(), encoding="utf-8", huge_tree=True)


_PER_THREAD = _PerThread()


def _element_media(tag: str, attributes: Mapping[str, str], style: _Style) -> str:
    if "video" in (tag, style.media):
        return "video"
    if tag == "img" or style.media == "photo":
        return richest(["photo", media_of(attributes.get("src", ""))])
    address = attributes.get("href") or attributes.get("data-onebox-src") or attributes.get("src")
    if address and not style.is_inner_link and not address.startswith(("#", "mailto:")):
        return media_of(address)
    return style.media
