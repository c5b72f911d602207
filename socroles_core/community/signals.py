"""Which signals a source gives, and what it costs to lack each."""

from typing import NamedTuple

from socroles_core.community.database import Database


class Signal(NamedTuple):
    label: str
    cost: str
    evidence: str  # a query that has a row when the source gives the signal


def _any(table: str, condition: str) -> str:
    return f"FROM {table} WHERE {condition}"


SIGNALS = {
    "text": Signal(
        "Message text",
        "No tone: roles go without Affectivity, and nobody can be a Flamer or Critic.",
        _any("messages", "text <> ''"),
    ),
    "threads": Signal(
        "Threads",
        "Conversations are pieced together from replies or, in chat, from pauses of 30 minutes.",
        _any("messages", "thread_id IS NOT NULL"),
    ),
    "replies": Signal(
        "Who answers whom",
        "A message is taken to answer a mention, the thread's starter or, in chat, whom it names or a lone partner.",
        _any("messages", "parent_id IS NOT NULL OR recipient_id IS NOT NULL"),
    ),
    "clock": Signal(
        "Time of day",
        "Messages of one day have no order, so no conversation is guessed from their timing.",
        _any("messages", "created_at <> date_trunc('day', created_at)"),
    ),
    "sections": Signal("Sections", "The analysis cannot be narrowed by section.", _any("messages", "section <> ''")),
    "media": Signal(
        "Links and attachments", "Roles go without the action sequence.", _any("messages", "media IS NOT NULL")
    ),
    "likes": Signal(
        "Likes received",
        "Recognition and Creativeness rest on replies alone.",
        _any("messages", "likes IS NOT NULL"),
    ),
    "shares": Signal(
        "Shares", "Recognition and Creativeness go without shares.", _any("messages", "shares IS NOT NULL")
    ),
    "reactions": Signal(
        "Who reacted",
        "Attractiveness counts repliers only, and roles go without likes given.",
        _any("reactions", "kind <> 'poll_vote'"),
    ),
    "votes_given": Signal(
        "Lifetime votes given",
        "Activeness and Loyalty use named reactions where there are any, and the tone of replies.",
        _any("members", "likes_given IS NOT NULL OR dislikes_given IS NOT NULL"),
    ),
    "polls": Signal("Polls", "Activeness goes without polls started.", _any("messages", "kind = 'poll'")),
    "poll_votes": Signal(
        "Who voted in polls", "Activeness goes without poll votes.", _any("reactions", "kind = 'poll_vote'")
    ),
    "friends": Signal(
        "Friends", "The number of members talked with stands in.", _any("members", "friends IS NOT NULL")
    ),
    "privacy": Signal("Privacy level", "Personality goes without it.", _any("members", "privacy IS NOT NULL")),
    "personal": Signal("Personal posts", "Personality goes without them.", _any("messages", "is_personal IS NOT NULL")),
    "accepted": Signal("Accepted answers", "Nothing tells which threads were solved.", _any("messages", "is_accepted")),
    "flags": Signal(
        "Flags and removals",
        "What members flagged, or moderators took down, cannot be pointed out.",
        _any("messages", "moderation IS NOT NULL"),
    ),
    "staff": Signal("Staff marks", "Present staff may be suggested as moderators.", _any("members", "is_staff")),
}

# Named reactions tell what a message received, too.
_FROM_REACTIONS = {"likes": "like", "shares": "share"}


def signals_of(database: Database) -> frozenset[str]:
    def holds(query: str) -> bool:
        return len(database.table(f"SELECT 1 {query} LIMIT 1")) > 0

    stated = {name for name, signal in SIGNALS.items() if holds(signal.evidence)}
    reacted = {name for name, kind in _FROM_REACTIONS.items() if holds(_any("reactions", f"kind = '{kind}'"))}
    return frozenset(stated | reacted)
