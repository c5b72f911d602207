"""Two communities, or two periods of one, under one window, one scaling and one set of roles."""

from socroles_core.comparison.result import Comparison
from socroles_core.comparison.sides import compare_communities, compare_periods

__all__ = ["Comparison", "compare_communities", "compare_periods"]
