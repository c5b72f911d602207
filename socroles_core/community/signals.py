"""Which signals a source gives, and what it costs to lack each."""

from typing import NamedTuple

from socroles_core.community.database import Database


class Signal(NamedTuple):
    label: str
    cost: str
    table: str
    condition: str  # which some row of that table meets when the source gives the signal


SIGNALS = {
    "text": Signal(
        "Message text",
        "No tone: roles go without Affectivity, and nobody can be a Flamer or Critic.",
        "messages",
        "text <> ''",
    ),
    "threads": Signal(
        "Threads",
        "Conversations are pieced together from replies or, in chat, guessed from its text and rhythm.",
        "messages",
        "thread_id IS NOT NULL",
    ),
    "replies": Signal(
        "Who answers whom",
        "A message is taken to answer a mention, the thread's starter or, in chat, whom it names or a lone partner.",
        "messages",
        "parent_id IS NOT NULL OR recipient_id IS NOT NULL",
    ),
    "clock": Signal(
        "Time of day",
        "Messages of one day have no order, so no conversation is guessed from their timing.",
        "messages",
        "created_at <> date_trunc('day', created_at)",
    ),
    "sections": Signal("Sections", "The analysis cannot be narrowed by section.", "messages", "section <> ''"),
    "media": Signal("Links and attachments", "Roles go without the action sequence.", "messages", "media IS NOT NULL"),
    "likes": Signal(
        "Likes received",
        "Recognition and Creativeness rest on replies alone.",
        "messages",
        "likes IS NOT NULL",
    ),
    "shares": Signal("Shares", "Recognition and Creativeness go without shares.", "messages", "shares IS NOT NULL"),
    "reactions": Signal(
        "Who reacted",
        "Attractiveness counts repliers only, and roles go without likes given.",
        "reactions",
        "kind <> 'poll_vote'",
    ),
    "votes_given": Signal(
        "Lifetime votes given",
        "Activeness and Loyalty use named reactions where there are any, and the tone of replies.",
        "members",
        "likes_given IS NOT NULL OR dislikes_given IS NOT NULL",
    ),
    "polls": Signal("Polls", "Activeness goes without polls started.", "messages", "kind = 'poll'"),
    "poll_votes": Signal(
        "Who voted in polls", "Activeness goes without poll votes.", "reactions", "kind = 'poll_vote'"
    ),
    "friends": Signal("Friends", "The number of members talked with stands in.", "members", "friends IS NOT NULL"),
    "privacy": Signal("Privacy level", "Personality goes without it.", "members", "privacy IS NOT NULL"),
    "personal": Signal("Personal posts", "Personality goes without them.", "messages", "is_personal IS NOT NULL"),
    "accepted": Signal("Accepted answers", "Nothing tells which threads were solved.", "messages", "is_accepted"),
    "flags": Signal(
        "Flags and removals",
        "What members flagged, or moderators took down, cannot be pointed out.",
        "messages",
        "moderation IS NOT NULL",
    ),
    "staff": Signal("Staff marks", "Present staff may be suggested as moderators.", "members", "is_staff"),
}

# Named reactions tell what a message received, too.
_FROM_REACTIONS = {"likes": "like", "shares": "share"}


def signals_of(database: Database) -> frozenset[str]:
    """The names of the signals that the database's three tables give."""
    tests = [(name, signal.table, signal.condition) for name, signal in SIGNALS.items()]
    tests += [(name, "reactions", f"kind = '{kind}'") for name, kind in _FROM_REACTIONS.items()]
    found = ", ".join(f"EXISTS (FROM {table} WHERE {condition})" for _, table, condition in tests)
    holding = database.row(f"SELECT [{found}] AS holding")["holding"]
    return frozenset(name for (name, *_), holds in zip(tests, holding, strict=True) if holds)
