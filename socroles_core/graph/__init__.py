"""The social graph: strengths, what chance would give, a threshold, subgroups and layout."""

from socroles_core.graph.mixture import Mixture, fit_mixture
from socroles_core.graph.result import Graph
from socroles_core.graph.strengths import Ties
from socroles_core.graph.threshold import Cut

__all__ = ["Cut", "Graph", "Mixture", "Ties", "fit_mixture"]
