"""An author's own words, out of HTML, Markdown or BBCode.

Quotations, code blocks, previews and bare web addresses go; line and paragraph breaks stay. No pattern here looks
far ahead without a bound, so time grows in step with the text.
"""

import html
import re
import threading
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from lxml import etree


class Words(NamedTuple):
    text: str
    media: str  # status, link, photo or video
    mentions: list[str]  # names without the @, in order of appearance


_MEDIA = ("status", "link", "photo", "video")
_VIDEO = re.compile(
    r"^video\b|\.(mp4|m4v|mov|webm|mkv|avi|gifv)([?#]|$)"
    r"|[/.](youtube(-nocookie)?\.com/(watch|embed|shorts|live|v/)|youtu\.be/|vimeo\.com/|v\.redd\.it/|tiktok\.com/)",
    re.IGNORECASE,
)
_PHOTO = re.compile(r"^image/|\.(png|jpe?g|gif|webp|bmp|heic|avif|svg)([?#]|$)|[/.](imgur\.com|i\.redd\.it)/", re.I)
_ADDRESS = re.compile(r"<?\b((?:https?://|ftp://|www\.)[^\s<>\"]*[^\s<>\".,;:!?)\]'])>?", re.IGNORECASE)
_MENTION = re.compile(r"(?<![\w@/.])(?:@|/?u/)(\w(?:[\w.'’-]{0,60}\w)?)")
_POSSESSIVE = re.compile(r"['’]s$")


def media_of(address: str) -> str:
    """What an address, a file's name or a MIME type points to.

    >>> media_of("https://youtu.be/x"), media_of("cat.JPG"), media_of("application/pdf")
    ('video', 'photo', 'link')
    """
    return "video" if _VIDEO.search(address) else "photo" if _PHOTO.search(address) else "link"


def richest(media: Iterable[str]) -> str:
    """A message has one kind of media: video before photo before link."""
    return max(media, key=_MEDIA.index, default="status")


def from_plain(text: str, media: Iterable[str] = ()) -> Words:
    """Tidy a text that has no markup. `media` is what is already known to come with it."""
    found = list(media)
    if "://" in text or "www." in text:
        found += map(media_of, _ADDRESS.findall(text))
        text = _ADDRESS.sub("", text)
    text = "\n".join(" ".join(line.split()) for line in text.replace("\0", "").splitlines())
    text = re.sub(r"\n{3,}", "\n\n", text).strip()
    names = _MENTION.findall(text) if "@" in text or "u/" in text else []
    return Words(text, richest(found), list(dict.fromkeys(_POSSESSIVE.sub("", name) for name in names)))


def from_html(markup: str) -> Words:
    """
    >>> from_html("<blockquote>Why?</blockquote><p>See <a href='https://example.org'>this</a>, @ana.</p>")
    Words(text='See this, @ana.', media='link', mentions=['ana'])
    """
    text, media = etree.fromstring(b"<body>" + markup.encode(errors="replace"), _PER_THREAD.parser)
    return from_plain(_without_bbcode(text, media), media)


def from_markdown(markup: str, *, chat: bool = False) -> Words:
    r"""In `chat`, as on Slack and Discord, a quotation ends with its line and indented lines are not code.

    >>> from_markdown("> Why?\n\n**Look** ![](cat.png)")
    Words(text='Look', media='photo', mentions=[])
    """
    media: list[str] = []

    def label(link: re.Match[str]) -> str:
        media.append(richest([media_of(link[3]), "photo" if link[1] else "link"]))
        return "" if link[1] else link[2]

    def tag(found: re.Match[str]) -> str:
        media.append({"img": "photo", "video": "video", "a": "link"}.get(found[1].lower(), "status"))
        return "\n" if found[1].lower() in _BLOCKS | _LINES else ""

    text = _without_bbcode(_FENCED.sub("\n", markup) if "```" in markup or "~~~" in markup else markup, media)
    text = "\n".join(_own_lines(text, chat))
    if "](" in text:
        text = _LINK.sub(label, _LINK.sub(label, text))  # twice, for a picture that is a link
    if "]" in text:
        text = _REFERENCE.sub(r"\1", text)
    if "<" in text:
        text = _INLINE_TAG.sub(tag, text)
    for _ in range(2):  # twice, for one emphasis inside another
        text = _EMPHASIS.sub(r"\2", text)
    text = _ESCAPED.sub(r"\1", text.replace("`", "").replace(">!", "").replace("!<", ""))
    return from_plain(unescaped(text), media)


def unescaped(text: str) -> str:
    """Turn whole entities into characters, and leave the `&copy=1` of an address alone."""
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text) if "&" in text else text


_ENTITY = re.compile(r"&#?\w{1,10};")
_FENCED = re.compile(r"```.*?(?:```|\Z)|^~~~\w*$.*?(?:^~~~|\Z)", re.DOTALL | re.MULTILINE)
_LINK = re.compile(r"(!?)\[([^\[\]]{0,500}+)\]\(((?:[^()]|\([^()]{0,200}+\)){0,2000}+)\)")
_REFERENCE = re.compile(r"\[([^\[\]]{1,500}+)\]\[\d{1,4}\]")
_DEFINITION = re.compile(r"^ {0,3}\[[^\[\]]{1,100}\]: +(?=https?://)")
_INLINE_TAG = re.compile(
    r"</?(a|b|i|u|s|p|br|em|strong|sub|sup|kbd|code|img|video|div|span|del|details|summary)(?:\s[^<>]{0,2000}+)?/?>",
    re.IGNORECASE,
)
_EMPHASIS = re.compile(
    r"(?<![\w\\*])(\*{1,3}|_{1,3}|~~?|\|\|)(?=[^\s*_~|])((?:(?!\W\1\w)[^\n*~|]){1,500}?)(?<=[^\s\\])\1(?!\w)"
)
_ESCAPED = re.compile(r"\\([\\*_{}\[\]()#+.!>~|-])")
_QUOTED = re.compile(r" {0,3}(?:>|&gt;)(?![!.:_=<])")  # not a spoiler, and not a face such as >.<
_LINE_MARK = re.compile(r"\s{0,12}(?:#{1,6} |-# |(?P<item>[*+•-]|\d{1,3}[.)]) |[-*_=]{3,}\s*$)")


def _own_lines(text: str, chat: bool) -> Iterable[str]:
    quoting = in_list = False
    may_be_code = True
    for line in text.splitlines():
        if not line.strip():
            quoting, may_be_code = False, True
            yield ""
        elif chat and line.startswith((">>> ", "&gt;&gt;&gt;")):
            return
        elif _QUOTED.match(line):
            quoting = not chat
        elif not (quoting or (may_be_code and not chat and not in_list and line.startswith(("    ", "\t")))):
            mark = _LINE_MARK.match(line)
            in_list = bool(mark and mark["item"]) or (in_list and line[0].isspace())
            may_be_code = False
            yield line[mark.end() :] if mark else _DEFINITION.sub("", line)


_BBCODE = re.compile(
    r"\[(/?)(quote|code|php|img|attach|attachment|video|youtube|media|url|email|user|mention|b|i|u|s|color|size|font"
    r"|center|left|right|list|\*|spoiler|details|poll|indent|table|tr|td)(?:[=: ][^\[\]]{0,1000}+)?\](?!\()",
    re.IGNORECASE,
)
_BBCODE_MEDIA = {"img": "photo", "video": "video", "youtube": "video", "media": "video"}
_BBCODE_MEDIA |= dict.fromkeys(["url", "attach", "attachment"], "link")
_BBCODE_DROPPED = {"quote", "code", "php", *_BBCODE_MEDIA} - {"url"}


def _without_bbcode(text: str, media: list[str]) -> str:
    if "[/" not in text:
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
_LINES = {"br", "li", "tr", "dt", "dd", "summary"}
_DROPPED_TAGS = {"blockquote", "pre", "aside", "script", "style", "title", "svg", "video", "audio", "iframe"}
_PREVIEW_CLASSES = {"onebox", "lightbox", "lightbox-wrapper", "lazyYT", "lazy-video-container", "video-container"}
_DROPPED_CLASSES = {"quote", "gmail_quote", "gmail_signature", "moz-cite-prefix", "moz-signature", "poll", "codebox"}
_ICON_CLASSES = {"emoji", "avatar", "smilies", "smilie", "emoticon", "site-icon"}
_INNER_LINK_CLASSES = {"mention", "mention-group", "hashtag", "hashtag-cooked", "anchor"}


class _HtmlWords:
    """A target for lxml's parser. It builds no tree, so the depth of nesting costs nothing."""

    def __init__(self) -> None:
        self._begin()

    def _begin(self) -> None:
        self._media: list[str] = []
        self._parts: list[str] = []
        self._dropped_depth = 0

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if self._dropped_depth:
            self._dropped_depth += 1
            return
        classes = set(attributes.get("class", "").split()) if attributes else set()
        self._parts.append("\n\n" if tag in _BLOCKS else "\n" if tag in _LINES else " " if tag in ("td", "th") else "")
        if tag == "img" and (classes & _ICON_CLASSES or attributes.get("src", "").startswith("{SMILIES_PATH}")):
            self._parts.append("" if classes & {"avatar", "site-icon"} else f" {attributes.get('alt', '')} ")
        elif attributes or tag == "video":
            self._media.append(_element_media(tag, attributes, classes))
        if tag in _DROPPED_TAGS or classes & _DROPPED_CLASSES or classes & _PREVIEW_CLASSES:
            self._dropped_depth = 1

    def end(self, tag: str) -> None:
        if self._dropped_depth:
            self._dropped_depth -= 1
        elif tag in _BLOCKS:
            self._parts.append("\n\n")

    def data(self, text: str) -> None:
        if not self._dropped_depth:
            self._parts.append(text.replace("\r", "").replace("\n", " "))

    def close(self) -> tuple[str, list[str]]:
        found = "".join(self._parts), self._media
        self._begin()
        return found


class _PerThread(threading.local):
    """Making a parser costs more than reading a message with it, and two threads cannot share one."""

    def __init__(self) -> None:
        self.parser = etree.HTMLParser(target=_HtmlWords(), encoding="utf-8", huge_tree=True)


_PER_THREAD = _PerThread()


def _element_media(tag: str, attributes: Mapping[str, str], classes: set[str]) -> str:
    if tag == "video" or any("video" in name or name == "lazyYT" for name in classes):
        return "video"
    if tag == "img" or classes & {"lightbox", "lightbox-wrapper"}:
        return "photo"
    address = attributes.get("href") or attributes.get("data-onebox-src") or attributes.get("src")
    if address and not classes & _INNER_LINK_CLASSES and not address.startswith(("#", "mailto:")):
        return media_of(address)
    return "link" if "onebox" in classes else "status"
