"""The social graph at one threshold: kept ties, bands, and each member's place in it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from socroles_core.common import BoolArray, IntArray
from socroles_core.graph.accessibility import NO_CLUSTER
from socroles_core.graph.groups import NO_GROUP, groups_of, numbered_like
from socroles_core.graph.strengths import Ties
from socroles_core.graph.threshold import Cut, adaptive_cut


@dataclass(frozen=True, eq=False)
class Graph:
    ties: Ties
    cut: Cut
    threshold: float  # the cut's own, unless it was set by hand

    def at(self, threshold: float | None) -> "Graph":
        """The same ties cut by hand; None leaves them as they are."""
        return self if threshold is None else Graph(self.ties, self.cut, threshold)

    @property
    def is_adaptive(self) -> bool:
        return self.threshold == self.cut.threshold

    @property
    def notes(self) -> tuple[str, ...]:
        return (*self.ties.notes, *(self.cut.notes if self.is_adaptive else ()))

    @cached_property
    def kept(self) -> BoolArray:
        return self.ties.strength >= self.threshold

    @cached_property
    def bands(self) -> IntArray:
        """Each kept tie's likeliest component, counted from 1 for the weakest; 0 for a tie that is not kept."""
        bands = self.kept.astype(np.int8)
        if self.cut.rounds:
            densities = self.cut.rounds[-1].mixture.log_densities(np.log(self.ties.ungraded().strength[self.kept]))
            bands[self.kept] = densities.argmax(axis=0) + 1
        return bands

    @property
    def clusters(self) -> IntArray:
        """Each case's accessibility cluster in the last round."""
        return self.cut.rounds[-1].clusters if self.cut.rounds else np.full(len(self.ties.member_ids), NO_CLUSTER)

    def table(self) -> pd.DataFrame:
        """Every tie, kept or not."""
        ties, bands = self.ties, self.bands
        return pd.DataFrame(
            {
                "source": pd.Categorical.from_codes(ties.source, ties.member_ids),
                "target": pd.Categorical.from_codes(ties.target, ties.member_ids),
                "strength": ties.strength,
                "kept": self.kept,
                "band": pd.arrays.IntegerArray(bands, bands == 0),
            }
        )

    def standing(self, groups: IntArray) -> pd.DataFrame:
        """By member id, for all with a kept tie: ties, their summed strength, and those that lead to other groups.

        `bridging` is the number of such ties times their share, which is high only for those who have many and
        for whom they are not a sideline.
        """
        ties = self.ties
        across = self.kept & (groups[ties.source] != groups[ties.target])
        across &= (groups[ties.source] != NO_GROUP) & (groups[ties.target] != NO_GROUP)
        count, outside = ties.degrees(self.kept), ties.degrees(across)
        table = {
            "ties": count,
            "strength": ties.degrees(self.kept, weighted=True),
            "ties_outside": outside,
            "bridging": outside**2 / count.clip(1),
            "group": groups + 1,
            "cluster": self.clusters + 1,
        }
        return pd.DataFrame(table, ties.member_ids)[count > 0]

    def member_bands(self) -> pd.DataFrame:
        """Whether each member has a tie in each band; a member can be in several."""
        present = np.unique(self.bands[self.kept]).tolist()
        return pd.DataFrame({band: self.ties.degrees(self.bands == band) > 0 for band in present}, self.ties.member_ids)

    def ties_of(self, member_id: str) -> pd.DataFrame:
        """A member's partners, the closest first: member_id, strength, kept."""
        ties, member = self.ties, self.ties.member_ids.get_loc(member_id)
        own = np.flatnonzero((ties.source == member) | (ties.target == member))
        own = own[np.argsort(-ties.strength[own], kind="stable")]
        partners = ties.member_ids[ties.source[own] + ties.target[own] - member]
        return pd.DataFrame({"member_id": partners, "strength": ties.strength[own], "kept": self.kept[own]})


def graph_of(ties: Ties, clusters: int, go_betweens: int, first_threshold: float | None = None) -> Graph:
    """The graph at the adaptive threshold."""
    cut = adaptive_cut(ties, clusters, go_betweens, first_threshold)
    return Graph(ties, cut, cut.threshold)


def groups_in(graph: Graph, seed: int) -> IntArray:
    return groups_of(graph.ties.matrix(graph.kept), seed)


def regrouped(graph: Graph, seed: int, reference: IntArray) -> IntArray:
    """The groups at another threshold, under the numbers of the reference groups that they continue."""
    return numbered_like(groups_in(graph, seed), reference)
