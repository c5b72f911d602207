"""What an administrator can do: shortlists of members to write to, with reasons."""

from socroles_core.advice.forecast import Backtest, Forecast
from socroles_core.advice.moderators import moderator_scores
from socroles_core.advice.span import Shortlist, Span

TITLES = {
    "moderators": "Could moderate",
    "attention": "Need attention",
    "leaving": "May be leaving",
    "rising": "Coming up",
    "win_back": "Win back",
    "thanks": "Thank",
}

__all__ = ["TITLES", "Backtest", "Forecast", "Shortlist", "Span", "moderator_scores"]
