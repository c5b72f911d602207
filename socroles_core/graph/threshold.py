"""Where the ties are cut: between two kinds of tie if there are two, and otherwise at a stated share."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from socroles_core.graph.paper_loop import PaperLoop, scores
from socroles_core.graph.strengths import Ties
from socroles_core.graph.two_kinds import TwoKinds, two_kinds_of
from socroles_core.settings.graph import USUAL_SHARE, Method

Decider = Literal["two_kinds", "share", "paper", "hand"]


@dataclass(frozen=True)
class Cut:
    threshold: float
    decided_by: Decider
    share: float  # of the ties, which is kept unless something else decides
    two_kinds: TwoKinds | None = None


def cut_of(ties: Ties, loop: PaperLoop, method: Method = "compare", share: float | None = None) -> Cut:
    """The threshold by this method. Without a share, the usual one for the ties' measure applies."""
    share = USUAL_SHARE[ties.measure] if share is None else share
    if method == "paper" and loop.rounds:
        return Cut(loop.rounds[-1].threshold, "paper", share)
    whole = ties.ungraded()  # our own grades would pass for kinds
    if kinds := two_kinds_of(whole):
        curve = scores(*whole.distinct, kinds.relation)
        return Cut(float(curve[curve[:, 3].argmax(), 0]), "two_kinds", share, kinds)
    return Cut(threshold_keeping(ties, share), "share", share)


def threshold_keeping(ties: Ties, share: float) -> float:
    """The threshold that comes nearest to keeping this share. Equal ties are kept or dropped together."""
    if not len(ties):
        return 0.0
    strengths, counts = ties.distinct
    kept = np.cumsum(counts[::-1])[::-1] / len(ties)
    return float(strengths[np.abs(kept - share).argmin()])
