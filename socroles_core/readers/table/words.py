"""Columns of message text. Ordinary prose passes as it is; only cells with markup are handled one by one."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from socroles_core.executor import over_parts
from socroles_core.readers.io.markup import Words, from_html, from_markdown, from_plain, media_of, richest
from socroles_core.readers.table.sheet import blanked
from socroles_core.readers.table.values import by_value, rewritten

_HTML = r"(?i)</(p|div|blockquote|span|a|li|pre|td|h\d|r|t|aside)>|<(br|p|hr) ?/?>|<(img|blockquote|iframe|video)\b"
_MARKUP = r"<[a-zA-Z/]|&#?\w+;|\[/[a-zA-Z]|\]\(|`|\*\*|__|~~|[*_]\w[^\n]*[*_]|(^|\n) {0,3}(>|#{1,6} )|\n\r?\n( {4}|\t)"
_UNTIDY = r"[\x00\xa0\x{300}-\x{36f}]"
_POINTER = r"@|://|www\.|\bu/"
_ADDRESS = r"""(?i) ?\b(?:https?://|ftp://|www\.)[^\s<>"]*[^\s<>".,;:!?)\]']"""
_NO_TEXT = pa.array([b"NULL", b"[deleted]", b"[removed]"])
_NO_FILES = ("", "0", "false", "no")
_SAMPLED_CELLS, _MUCH_MARKUP = 2000, 0.05  # they decide where the work runs, and no result
_WORDS = pa.struct({"text": pa.string(), "media": pa.string(), "mentions": pa.list_(pa.string())})


def own_words_of(batches: Iterable[pa.Array]) -> Iterator[pa.StructArray]:
    """`own_words` of each batch. Arrow reads prose, in threads; markup is read in Python, and so needs processes."""
    batches = iter(batches)
    first = list(islice(batches, 1))
    marked = [pc.mean(pc.match_substring_regex(cells[:_SAMPLED_CELLS], _MARKUP)).as_py() or 0 for cells in first]
    for words in over_parts(own_words, chain(first, batches), suits_threads=sum(marked) < _MUCH_MARKUP):
        yield pa.StructArray.from_arrays(list(words.values()), list(words))


def own_words(cells: pa.Array) -> dict[str, pa.Array]:
    """The columns text, media and mentions."""
    cells = rewritten(cells, pc.starts_with(cells, "'"), lambda cell: re.sub(r"^'(?=[-=+@])", "", cell))
    cells = blanked(cells, pc.is_in(pc.binary_slice(cells.cast(pa.binary()), 0, 10), _NO_TEXT))
    is_special = pc.match_substring_regex(cells, f"{_MARKUP}|{_UNTIDY}|{_POINTER}|\r").fill_null(False)
    special = cells.filter(is_special)
    if pc.any(pc.match_substring_regex(special, "\r")).as_py():
        special = pc.replace_substring(pc.replace_substring(special, "\r\n", "\n"), "\r", "\n")
    is_marked = pc.match_substring_regex(special, f"{_MARKUP}|{_UNTIDY}")
    chosen = special.filter(is_marked)
    forms = (pc.match_substring_regex(chosen, pattern).to_pylist() for pattern in (_MARKUP, _HTML))
    marked = _as_array(map(_words, chosen.to_pylist(), *forms))
    if len(marked) == len(cells):
        return {field.name: marked.field(field.name) for field in _WORDS}
    found = pc.coalesce(marked.take(_places(is_marked)), _plain(blanked(special, is_marked)))
    places = _places(is_special)
    return {
        "text": pc.replace_with_mask(cells, is_special, found.field("text")) if len(found) else cells,
        "media": found.field("media").take(places).fill_null("status"),
        "mentions": found.field("mentions").take(places),
    }


def _plain(cells: pa.Array) -> pa.StructArray:
    """Prose with addresses or @names. Only those words are read one by one."""
    words = pc.ascii_split_whitespace(cells.fill_null(""))
    is_pointer = pc.match_substring_regex(words.values, _POINTER)
    offsets = np.append(0, np.cumsum(is_pointer.to_numpy(zero_copy_only=False)))[words.offsets.to_numpy()]
    pointers = pa.ListArray.from_arrays(offsets.astype(np.int32), words.values.filter(is_pointer))
    different = pc.binary_join(pointers, " ").dictionary_encode()
    found = _as_array(map(from_plain, different.dictionary.to_pylist())).take(different.indices)
    text = pc.ascii_trim_whitespace(pc.replace_substring_regex(cells, _ADDRESS, ""))
    return pa.StructArray.from_arrays([text, found.field("media"), found.field("mentions")], fields=list(_WORDS))


def _as_array(words: Iterable[Words]) -> pa.StructArray:
    texts, media, mentions = list(zip(*words, strict=True)) or ((), (), ())
    encoded = pa.array(map(str.encode, texts), pa.binary(), size=len(texts)).view(pa.string())
    columns = [
        encoded,
        pa.array(media, pa.string()),
        pa.array([names or None for names in mentions], pa.list_(pa.string())),
    ]
    return pa.StructArray.from_arrays(columns, fields=list(_WORDS))


def _places(is_chosen: pa.Array) -> pa.Array:
    """Each chosen row's position among the chosen, and null for the others."""
    return pc.if_else(is_chosen, pc.subtract(pc.cumulative_sum(is_chosen.cast(pa.int32())), 1), None)


def with_attachments(media: pa.Array | None, attachments: pa.Array) -> pa.Array:
    """The media of messages, given what their text holds and the names or addresses of their files."""
    pairs = pc.binary_join_element_wise("" if media is None else media, attachments, " ", null_handling="replace")

    def richest_of(pair: str) -> str:
        in_text, *files = re.split(r"[\s,;'\"\[\]]+", pair)
        return richest([in_text or "status", *(media_of(file) for file in files if file.lower() not in _NO_FILES)])

    return by_value(pairs, richest_of, pa.string())


def _words(cell: str, has_markup: bool, has_html: bool) -> Words:
    if cell.startswith(("<r>", "<t>")):  # as phpBB and Flarum store a post
        return from_html(re.sub(r"<(/?)(?:QUOTE|CODE)\b", r"<\1blockquote", re.sub(r"<([sei])>[^<]*+</\1>", "", cell)))
    if not has_markup:
        return from_plain(cell)
    if has_html and ("```" not in cell or (cell.startswith("<") and cell.endswith(">"))):
        return from_html(cell)
    return from_markdown(cell)
