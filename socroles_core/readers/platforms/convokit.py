"""ConvoKit corpora: utterances.jsonl, with conversations.json where it is there."""

import re
from datetime import datetime
from functools import partial
from typing import Any

from pydantic import AliasChoices, AliasPath, Field

from socroles_core.community.policy import NO_TIME
from socroles_core.readers.export import Export, Opening, Part, Platform
from socroles_core.readers.identities import safe_id
from socroles_core.readers.io.json_stream import json_entries
from socroles_core.readers.io.markup import from_markdown, from_plain
from socroles_core.readers.io.records import EPOCH, Body, Record, Time
from socroles_core.readers.platforms import reddit
from socroles_core.readers.platforms.reactions import from_score
from socroles_core.readers.rows import Rows

_NOBODY = {*reddit.GONE, "[missing]"}


class _Utterance(Record):
    """Older corpora say user, root and reply-to."""

    id: str
    speaker: str = Field("", validation_alias=AliasChoices(AliasPath("speaker", "id"), "speaker", "user"))
    conversation_id: str | None = Field(None, validation_alias=AliasChoices("conversation_id", "root"))
    reply_to: str | None = Field(None, validation_alias=AliasChoices("reply_to", "reply-to"))
    timestamp: Time | None = None
    text: Body = ""
    meta: dict[str, Any] = Field(default_factory=dict)  # each corpus has its own fields, of its own types


class _Conversation(Record):
    title: Any = Field(
        None, validation_alias=AliasChoices(AliasPath("meta", "title"), AliasPath("meta", "page_title"), "title")
    )


def _recognises(opening: Opening) -> bool:
    if opening.name in ("utterances.jsonl", "utterances.json"):
        is_damaged = not opening.has(r"[\w-]+") or (
            len(opening.text) < 100 and not opening.text.rstrip().endswith(("}", "]"))
        )
        return is_damaged or opening.has("speaker|user", "conversation_id|root")
    return opening.has("id", "speaker|user", "conversation_id|root", "reply_to|reply-to", "text", "meta")


def _read(export: Export) -> None:
    titles = {
        key: conversation.title
        for file in export.named("conversations.json")
        for key, conversation in json_entries(file, _Conversation)
        if isinstance(conversation.title, str)
    }
    export.add(partial(_read_part, titles))


def _read_part(titles: dict[str, str], part: Part, rows: Rows) -> None:
    for utterance in part.checked(_Utterance):
        if utterance.timestamp and utterance.timestamp.year > EPOCH.year:
            _add_utterance(rows, utterance, utterance.timestamp, titles)
        else:  # scripted corpora number their turns in this field, or leave it empty
            rows.skip(NO_TIME)


def _add_utterance(rows: Rows, utterance: _Utterance, time: datetime, titles: dict[str, str]) -> None:
    author = None if utterance.speaker in _NOBODY else safe_id(utterance.speaker)
    rows.add_member(author, utterance.speaker, is_bot=author in reddit.BOTS)
    subreddit, score, link = (utterance.meta.get(key) for key in ("subreddit", "score", "permalink"))
    is_reddit = isinstance(subreddit, str) or "top_level_comment" in utterance.meta
    text = "" if utterance.text in reddit.GONE else utterance.text
    words = from_markdown(text) if is_reddit else from_plain(text)
    starts = not utterance.reply_to or utterance.id == utterance.conversation_id
    has_link = is_reddit and isinstance(link, str) and link.startswith("/r/")
    rows.add_message(
        message_id=utterance.id,
        author_id=author,
        created_at=time,
        thread_id=utterance.conversation_id,
        parent_id=utterance.reply_to or None,
        section=subreddit if isinstance(subreddit, str) else None,
        kind="thread" if starts else "reply",
        title=titles.get(utterance.conversation_id or utterance.id) if starts else None,
        url=f"https://www.reddit.com{link}" if has_link else None,
        text=words.text,
        media=words.media,
        mentions=words.mentions,
        moderation="removed" if utterance.text == "[removed]" else None,
        **from_score(int(whole[1]) if (whole := re.fullmatch(r"(-?\d{1,12})(\.0)?", str(score))) else None),
    )


_SIDE_NAMES = frozenset({"conversations.json", "speakers.json", "users.json", "corpus.json", "index.json"})
CONVOKIT = Platform("ConvoKit", _recognises, _read, _SIDE_NAMES)
