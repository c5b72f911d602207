"""The social graph at one threshold: kept ties, bands, and each member's place in it."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from socroles_core.common import BoolArray, IntArray, counted
from socroles_core.graph.accessibility import NO_CLUSTER
from socroles_core.graph.groups import NO_GROUP, groups_of, numbered_like
from socroles_core.graph.paper_loop import PaperLoop, Round
from socroles_core.graph.strengths import Ties
from socroles_core.graph.threshold import Cut, Decider, cut_of
from socroles_core.notes import Note, Remedy
from socroles_core.settings.graph import Method

FEW_TIES = 30
NEARLY_ALL = 0.9


@dataclass(frozen=True, eq=False)
class Graph:
    ties: Ties
    cut: Cut
    loop: PaperLoop
    subgroups: Round | None  # a round of the loop at the cut's threshold, which gives clusters and bands
    threshold: float  # the cut's own, unless it was set by hand

    def at(self, threshold: float | None) -> "Graph":
        """The same ties cut by hand; None leaves them as they are."""
        return self if threshold is None else replace(self, threshold=threshold)

    @property
    def is_adaptive(self) -> bool:
        return self.threshold == self.cut.threshold

    @property
    def decided_by(self) -> Decider:
        return self.cut.decided_by if self.is_adaptive else "hand"

    @property
    def reason(self) -> str:
        """What decided the threshold, as a sentence."""
        return {
            "two_kinds": "The strengths are of two kinds, and the threshold parts them.",
            "share": "The strengths do not fall into two kinds, so the threshold is a convention: it comes as near as "
            f"it can to keeping the strongest {100 * self.cut.share:g}% of the ties.",
            "paper": "The threshold is where the paper's loop ended.",
            "hand": "The threshold was set by hand.",
        }[self.decided_by]

    @property
    def notes(self) -> tuple[str | Note, ...]:
        notes: list[str | Note] = [*self.ties.notes]
        if not len(self.ties):
            return tuple(notes)
        if len(self.ties.distinct[0]) == 1 and self.kept.all():
            return (*notes, "All ties are equally strong, so there is nothing to cut and all are kept.")
        if self.decided_by == "share":
            notes.append(Note(self.reason, Remedy("Choose another share", "graph.share", ("SHARE",))))
        if self.is_adaptive and len(self.ties) < FEW_TIES:
            notes.append(f"With {counted(len(self.ties), 'tie')}, the threshold is not dependable.")
        if (kept := self.kept.mean()) >= NEARLY_ALL:
            notes.append(f"The threshold keeps {kept:.0%} of the ties, so being kept says little of a tie.")
        return tuple(notes)

    @cached_property
    def kept(self) -> BoolArray:
        return self.ties.strength >= self.threshold

    @cached_property
    def bands(self) -> IntArray:
        """Each kept tie's likeliest component, counted from 1 for the weakest; 0 for a tie that is not kept."""
        bands = self.kept.astype(np.int8)
        if self.subgroups:
            densities = self.subgroups.mixture.log_densities(self.loop.ties.strength[self.kept])
            bands[self.kept] = densities.argmax(axis=0) + 1
        return bands

    @property
    def clusters(self) -> IntArray:
        """Each case's accessibility cluster."""
        return self.subgroups.clusters if self.subgroups else np.full(len(self.ties.member_ids), NO_CLUSTER)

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
                **ties.against_chance(),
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
        """A member's partners, the closest first: member_id, strength, kept, expected, beyond_chance."""
        ties, member = self.ties, self.ties.member_ids.get_loc(member_id)
        own = np.flatnonzero((ties.source == member) | (ties.target == member))
        own = own[np.argsort(-ties.strength[own], kind="stable")]
        partners = ties.member_ids[ties.source[own] + ties.target[own] - member]
        columns = {"member_id": partners, "strength": ties.strength[own], "kept": self.kept[own]}
        return pd.DataFrame(columns | ties.against_chance(own))


def graph_of(
    ties: Ties,
    method: Method = "compare",
    share: float | None = None,
    clusters: int = 3,
    go_betweens: int = 2,
    first_threshold: float | None = None,
) -> Graph:
    """The graph at the threshold that this method finds. The last three arguments are those of the paper's loop."""
    loop = PaperLoop(ties.ungraded(), clusters, go_betweens, first_threshold)
    cut = cut_of(ties, loop, method, share)
    return Graph(ties, cut, loop, loop.round_from(cut.threshold) if loop.can_run else None, cut.threshold)


def groups_in(graph: Graph, seed: int) -> IntArray:
    return groups_of(graph.ties.matrix(graph.kept), seed)


def regrouped(graph: Graph, seed: int, reference: IntArray) -> IntArray:
    """The groups at another threshold, under the numbers of the reference groups that they continue."""
    return numbered_like(groups_in(graph, seed), reference)
