"""The review: what changed in a period, how newcomers fared, who is waiting, and who knows which subject."""

from socroles_core.review.findings import Finding
from socroles_core.review.health import Health
from socroles_core.review.period import Figure, Review
from socroles_core.review.subjects import Subjects
from socroles_core.review.words import Words

__all__ = ["Figure", "Finding", "Health", "Review", "Subjects", "Words"]
