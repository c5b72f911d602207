"""`acts` and `votes`: the relations that every sum reads, with their declared columns and named steps."""

from typing import NamedTuple


class Column(NamedTuple):
    type: str
    meaning: str
    value: str = ""  # SQL over the step before, unless the column passes through


_FLAG, _CODE, _TIME = "BOOLEAN", "INTEGER", "TIMESTAMP"

# A member is a position in `Activity.members`, and null for a bot or an account that is deleted or left out.
# `{attacks}` says whether anything may rest on attacks.
ACTS = {
    "seq": Column(_CODE, "its place in the total order of time"),
    "row": Column(_CODE, "its place in the table of messages"),
    "created_at": Column(_TIME, "when it was written"),
    "section": Column(_CODE, "a code from `sections`"),
    "thread": Column(_CODE, "a code for its thread, or for its conversation in chat"),
    "occasion": Column(_CODE, "its thread or, where it has none, the message alone", "coalesce(thread, -1 - seq)"),
    "is_threaded": Column(_FLAG, "the source gives its place, so that nothing was guessed"),
    "author": Column(_CODE, "a member", "author_member"),
    "by_person": Column(_FLAG, "by a member or a deleted account", "author IS NULL OR author_member IS NOT NULL"),
    "starter": Column(_CODE, "the member who started its thread", "starter_member"),
    "target": Column(_CODE, "the other member whom it answers", "nullif(target_member, author_member)"),
    "addressed": Column("TINYINT", "how that is known; see conversation.threads.Addressed"),
    "to_another": Column(_FLAG, "it answers someone else, known or not", "is_to_another"),
    "answers": Column(_CODE, "the `seq` of the message that it answers"),
    "answered_at": Column(_TIME, "when that one was written"),
    "starts": Column(_FLAG, "it opens its thread"),
    "follows_up": Column(_FLAG, "a reply in its author's own thread", "starts IS NOT TRUE AND is_by_starter"),
    "helps": Column(
        _FLAG,
        "a reply in another's thread, and no mere comment",
        "(is_to_another OR is_threaded AND NOT starts) IS TRUE AND starts IS NOT TRUE AND NOT is_comment "
        "AND NOT is_by_starter",
    ),
    "asks": Column(_FLAG, "its thread's opening asks, or else tells; null if that is unknown"),
    "words": Column(_CODE, "how many of its author's own it has"),
    "is_thanked": Column(_FLAG, "someone thanked its author for it"),
    "thanks": Column(_FLAG, "it thanks someone; null outside English"),
    "is_poll": Column(_FLAG, "it is a poll"),
    "is_comment": Column(_FLAG, "a remark on a post, where the source keeps those apart from answers"),
    "is_personal": Column(_FLAG, "as the source says"),
    "is_accepted": Column(_FLAG, "as the answer to its thread"),
    "media": Column("UTINYINT", "the first letter of status, link, photo or video"),
    "likes": Column(_CODE, "that it received"),
    "dislikes": Column(_CODE, "likewise"),
    "shares": Column(_CODE, "likewise"),
    "positive": Column(_CODE, "the sum of its positive words' weights, in tenths"),
    "negative": Column(_CODE, "likewise"),
    "verdict": Column(_FLAG, "whether a person judged it an attack"),
    "by_rules": Column(_FLAG, "the rules take it for an attack", "CASE WHEN {attacks} THEN attack END"),
    "by_flags": Column(_FLAG, "the platform flagged it", "is_flagged AND {attacks}"),
    "attack": Column(
        _FLAG, "by the verdict, or else the rules", "CASE WHEN {attacks} THEN coalesce(verdict, attack) END"
    ),
    "is_flagged": Column(_FLAG, "unless a verdict cleared it", "is_flagged AND verdict IS NOT FALSE AND {attacks}"),
    "provoked": Column(_FLAG, "it answers an attack", "coalesce(verdict_on_answered, provoked) AND {attacks}"),
}

_COLUMNS = ", ".join(f"{column.value or f'related.{name}'} AS {name}" for name, column in ACTS.items())
STEPS = {
    "in_scope": "FROM ({messages}) WHERE {scope} AND {is_no_spam}",
    "related": """SELECT *, {verdict} AS verdict, {verdict_on_answered} AS verdict_on_answered,
                         to_another AND (target_member = author_member) IS NOT TRUE AS is_to_another,
                         (starter_member = author_member) IS TRUE AS is_by_starter
                  FROM in_scope""",
    "acts": f"SELECT {_COLUMNS} FROM related",
    "votes": """SELECT account_member AS member, nullif(target_member, account_member) AS target, seq, kind, created_at
                FROM ({votes}) WHERE account_member IS NOT NULL AND {scope}""",
}
WITH_ACTS = "WITH " + ", ".join(f"{name} AS NOT MATERIALIZED ({query})" for name, query in STEPS.items())
