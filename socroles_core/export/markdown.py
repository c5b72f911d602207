"""Markdown in which members' text stays text, wherever it is pasted."""

import re
from urllib.parse import quote

_JOINER = "\u2060"  # unseen, and it breaks up what a forum would turn into a link, a mention or an emoji
_SPECIAL = re.compile(r"[\\`*\[\]<>|~$]|&(?=#?\w+;)|(?<![^\W_])_|_(?![^\W_])")
_AT_LINE_START = re.compile(r"^([-+#=]|\d+(?=[.)](?: |$)))")
_LIVE = re.compile(r"([@#:]|\bwww)(?=\S)")


def as_text(words: str) -> str:
    r"""On one line, with no more marks than it takes, since a mail shows them.

    >>> print(as_text("1. Is [b]snake_case[/b]\n*really* bad?"))
    1\. Is \[b\]snake_case\[/b\] \*really\* bad?
    """
    line = _SPECIAL.sub(r"\\\g<0>", " ".join(words.split()))
    line = _AT_LINE_START.sub(lambda found: f"{found[1]}\\" if found[1].isdigit() else f"\\{found[1]}", line)
    return _LIVE.sub(rf"\1{_JOINER}", line)


def link(label: str, url: str | None) -> str:
    """Or the label alone, where there is no address."""
    return f"[{as_text(label)}]({quote(url, safe=':/?#=&%+,;@')})" if url else as_text(label)


def quotation(words: str) -> str:
    """A block that keeps the text's paragraphs."""
    return "\n>\n".join(f"> {as_text(part)}" for part in re.split(r"\n\s*\n", words.strip()))
