"""Tell from a sheet's name and columns whether it holds messages, members, reactions or threads."""

import re
from collections.abc import Mapping

from socroles_core.readers.table.fields import TABLE_FIELDS, candidates, field
from socroles_core.readers.table.mapping import corrections_for
from socroles_core.readers.table.sheet import DATABASE_TABLE, Sheet, name_key
from socroles_core.readers.table.values import vocabulary_of, words_in
from socroles_core.readers.table.vocabularies import REACTIONS

KIND_BY_WORD = vocabulary_of(
    reactions="reactions reaction likes like votes vote thanks dislikes shares upvotes downvotes reaktionen reacciones",
    messages="messages message posts post comments comment replies answers questions tweets beitrage "
    "nachrichten mensajes commentaires",
    members="members member users user people profiles accounts authors participants mitglieder benutzer membres "
    "utilisateurs usuarios miembros",
    threads="threads thread topics topic discussions themen sujets temas",
    sections="forums categories channels boards sections",
)
# A database may name a table for one row, where a file called "forum" holds a whole one.
KIND_BY_TABLE_WORD = KIND_BY_WORD | vocabulary_of(sections="forum category channel board section tags")
_PROFILE = field(
    "Profile",
    "Columns that a table of members has.",
    """joined{,at,on} join{date,time} {,user}{regdate,registered} registerdate registrationdate membersince friends
    followers likesgiven dislikesgiven last{seen,seenat,login,visit,active} trustlevel postcount""",
)
PRIVATE_TITLE = re.compile(
    r"privmsgs|pmtext|(private|personal|direct|xf_conversation|gdn_conversation)[ _-]?message|direct_post|drafts?$",
    re.IGNORECASE,
)
_REACTION_WORDS = REACTIONS.keys() - {"1", "poll"}  # those that are no message's kind


def titled_kind(sheet: Sheet) -> str | None:
    """What the last telling word of its name says: post_likes holds reactions, and user_posts messages."""
    kinds = KIND_BY_TABLE_WORD if sheet.format_name == DATABASE_TABLE else KIND_BY_WORD
    return next((kinds[key] for key in title_words(sheet)[::-1] if key in kinds), None)


def message_word(sheet: Sheet) -> str:
    """The last word in its name for messages, such as "comments"."""
    return next((key for key in title_words(sheet)[::-1] if KIND_BY_WORD.get(key) == "messages"), "")


def is_titled_messages(sheet: Sheet) -> bool:
    """Whether its name ends in a word for messages, as posts_2020 does and post_timings does not."""
    return any(KIND_BY_WORD.get(key) == "messages" for key in title_words(sheet)[-1:])


def rank_of(sheet: Sheet) -> int:
    """By its name, 0 for posts, and more for answers, replies and comments, in that order."""
    word = message_word(sheet)
    return max((rank for rank, start in enumerate(("answer", "repl", "comment"), 1) if start in word), default=0)


def title_words(sheet: Sheet) -> list[str]:
    """The words of its file's name and then of its own, as keys."""
    title = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", " ".join(sheet.titles[::-1]))
    return list(map(name_key, re.findall(r"[^\W\d_]+", title)))


def is_titled_private(sheet: Sheet) -> bool:
    """Whether it is named as forum software names its table of private messages."""
    return any(PRIVATE_TITLE.search(title) for title in sheet.titles)


def kind_of(sheet: Sheet, corrections: Mapping[str, str]) -> str:
    stated = {kind: corrections_for(kind, corrections, sheet.columns) for kind in TABLE_FIELDS}
    stated_kinds = [kind for kind, mapping in stated.items() if any(mapping.values())]

    def columns(*names: str, kind: str = "messages") -> list[str]:
        return [
            column
            for name in names
            for column in [stated[kind].get(name), *candidates(TABLE_FIELDS[kind][name], sheet.columns)]
            if column
        ]

    titled = titled_kind(sheet)
    is_talk = bool(columns("text", "parent_id", "recipient_id"))
    reacted_to = columns("message_id", kind="reactions")[:1]
    if reacted_to and columns("member_id", kind="reactions") and set(columns("text", "parent_id")) <= set(reacted_to):
        kinds = (words_in(sheet, column) for column in columns("kind", kind="reactions"))
        if "reactions" in (titled, *stated_kinds) or any(found and found <= _REACTION_WORDS for found in kinds):
            return "reactions"
    if sheet.holds:
        return "threads" if sheet.holds == "posts" and not columns("text") else "messages"
    if titled == "sections" and not columns("text", "recipient_id"):
        is_activity = columns("author", "author_id") and columns("created_at")
        if not is_activity or columns("title", kind="threads"):
            return "sections"
    if titled == "members" and not (is_talk and columns("created_at")):
        return "members"
    if titled == "threads" and not is_talk:
        return "threads"
    if titled == "messages" or is_talk or columns("thread_id"):
        return "messages"
    has_own_id = set(columns("message_id")) - set(columns("member_id", kind="members"))
    is_profile = candidates(_PROFILE, sheet.columns) or (columns("is_staff", "is_bot") and not columns("created_at"))
    return "members" if (is_profile and not has_own_id) or stated_kinds == ["members"] else "messages"
