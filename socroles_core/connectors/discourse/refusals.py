"""What an answer means when it lacks what was asked for, and whether it came from Discourse at all."""

import re

from socroles_core.connectors.client import Answer, SyncError, Unanswered

_SIGN_IN = re.compile(r"/(login|session/sso|auth/)")
_CRAWLER_BLOCKED = b"Crawler is not allowed!"  # from Discourse's lib/middleware/anonymous_cache.rb
# Each status with its `error_type`, from the `rescue_from` blocks of Discourse's application_controller.rb.
_DENIALS = ((404, "not_found"), (410, "not_found"), (403, "invalid_access"), (403, "not_logged_in"))


class NeedsKey(SyncError):
    """The forum shows nothing without a key. The command and the page each say how to give one."""


def denial(answer: Answer) -> str | None:
    """The type of error by which Discourse itself withholds something. None for any other answer, as from a proxy."""
    kind = answer.fields.get("error_type")
    return kind if (answer.status, kind) in _DENIALS and "errors" in answer.fields else None


def wants_key(answer: Answer) -> bool:
    """Whether the answer is a login wall or a block on crawlers, both of which a valid key passes."""
    if answer.moved_to:
        return bool(_SIGN_IN.search(answer.moved_to.path))
    return _blocks_crawlers(answer) or (answer.status in (401, 403) and "errors" in answer.fields)


def explained(answer: Answer, address: str, has_key: bool) -> SyncError:
    """The error to raise for an answer of the forum at `address` that lacks what was asked for."""
    if _blocks_crawlers(answer) and has_key:
        return SyncError(f"{address} blocks crawlers even with an API key. Ask its admin to allow the agent socroles.")
    if _blocks_crawlers(answer):
        return NeedsKey(f"{address} blocks crawlers, and counts socroles as one, so it needs an API key.")
    if wants_key(answer) and has_key:
        return SyncError(
            f"{address} refused the API key. Check the key and its user name, and that it may read everything: "
            "the scope Read-only does."
        )
    if wants_key(answer):
        return NeedsKey(f"{address} can be read only after logging in, so it needs an API key.")
    if answer.moved_to:
        return Unanswered(f"{address} now redirects to {answer.moved_to.host}, which was not followed.")
    return Unanswered(
        f"{address} gave an answer that is not Discourse's (HTTP {answer.status}). A firewall or a proxy may be in "
        "the way. Try again later."
    )


def _blocks_crawlers(answer: Answer) -> bool:
    return answer.status == 403 and answer.start.startswith(_CRAWLER_BLOCKED)
