"""From the raw values of the blocks to the parts that the solver works on."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from socroles_core.common import IntArray, listed
from socroles_core.features.sums.windows import Features
from socroles_core.roles.distances import Cosine, Part, SquaredEuclidean
from socroles_core.roles.scores import DIRECTIONS, INTENT_SHARES, Scores
from socroles_core.roles.sequences import EditDistance
from socroles_core.roles.solver import sample_rows
from socroles_core.roles.weighing import Centres
from socroles_core.settings.roles import BLOCKS, BlockName, Distance

COLUMNS: dict[BlockName, tuple[str, ...]] = {
    "personality": ("friends", "partners", "personal_posts", "privacy"),
    "behavior": ("threads", "replies", "likes_given"),
    "sequence": ("sequence",),
    "affectivity": ("positive", "negative"),
    "recognition": ("replies_received", "shares", "likes"),
}
# Volume and direction give steadier roles than separate counts of threads, follow-ups and help.
BALANCED_COLUMNS: dict[BlockName, tuple[str, ...]] = COLUMNS | {
    "behavior": ("messages", *DIRECTIONS, "likes_given"),
    "affectivity": ("negative_share",),
}
# What a unit of each counts for at a weight of 1. Shares are not standardised, or a rare kind would outweigh the rest.
CONTENT_SHARES = dict.fromkeys(INTENT_SHARES.values(), 4.0) | {"thanks_share": 1.2}
CONTENT_SCORES = {"usual_words": 0.25, "subjects_spanned": 0.25}
BLOCK_LABELS: dict[BlockName, str] = {
    "personality": "Personality",
    "behavior": "Behaviour",
    "sequence": "Action sequence",
    "affectivity": "Affectivity",
    "recognition": "Recognition",
    "content": "Content",
    "own": "Your own features",
}
# A block's mean distance is taken from so many rows to so many of them.
PAIR_SAMPLE_ROWS = 10_000
PAIR_SAMPLE_CENTRES = 200


@dataclass(frozen=True, eq=False)
class Space:
    scores: Scores
    parts: tuple[Part, ...]
    columns: tuple[dict[str, float], ...]  # that each part reads, with the factor on each
    blocks: dict[BlockName, tuple[int, list[int] | None]]  # a block's part and, where it shares one, its columns
    weights: dict[BlockName, float]
    notes: tuple[str, ...]

    def applied_to(self, features: Features, centres: Centres) -> tuple["Space", Centres]:
        """Other rows under the same scales and weights, and these centres as that space knows them."""
        scores, parts, carried = self.scores.applied_to(features), list[Part](), list(centres)
        for part, columns in zip(self.parts, self.columns, strict=True):
            if isinstance(part, EditDistance):
                parts.append(part.applied_to(features.values.get("sequence"), len(features.values), centres[-1]))
                carried[-1] = np.arange(len(centres[-1]))
            elif isinstance(part, Cosine):
                parts.append(part.applied_to(features.values.reindex(columns=list(columns)).to_numpy(float)))
            else:
                parts.append(_standard_part(scores, columns))
        known = {*features.values, *scores.standard.dropna(axis=1, how="all")}
        notes = []
        if any(column not in known for columns in self.columns for column in columns):
            notes.append("These rows lack signals that the roles were fitted on, and are placed by the others alone.")
        return replace(self, scores=scores, parts=tuple(parts), notes=tuple(notes)), tuple(carried)

    def block_distances(self, row: int, centres: Centres) -> pd.DataFrame:
        """One row's weighted distance to each centre, (roles, blocks). The columns sum to D."""
        found = {}
        for block, (place, columns) in self.blocks.items():
            part, own = self.parts[place].take(np.array([row])), centres[place]
            if isinstance(part, SquaredEuclidean):
                part, own = SquaredEuclidean(part.points[:, columns]), own[:, columns]
            found[block] = part.distances(own)[:, 0]
        return pd.DataFrame(found)

    def distinct_rows(self, rows: IntArray, enough: int) -> int:
        """How many of these rows differ from each other, counted up to `enough`."""
        parts = [part.take(rows) for part in self.parts]
        nearest = np.full(len(rows), np.inf)
        for found in range(enough):
            if nearest.max() < 1e-9:
                return found
            farthest = nearest.argmax(axis=0, keepdims=True)
            nearest = np.minimum(nearest, sum(part.distances(part.centres_at(farthest))[0] for part in parts))
        return enough


def sequences_of(features: Features, distance: Distance, as_printed: bool) -> EditDistance | None:
    """The action sequences with their edit distances, which are costly and do not depend on any weight."""
    if "sequence" not in features.values:
        return None
    codes, distinct = pd.factorize(features.values["sequence"], sort=True)
    if len(distinct) < 2:
        return None
    return EditDistance.of(codes, list(distinct), relative=not as_printed, squared=distance == "balanced")


def space_of(
    scores: Scores,
    sequences: EditDistance | None,
    distance: Distance,
    weights: dict[BlockName, float],
    as_printed: bool,
) -> Space:
    """Each block is divided by its mean distance between rows, unless run as printed, and then weighted."""

    def scale(part: Part, block: BlockName) -> float:
        return weights[block] / (1 if as_printed else _mean_distance(part) or 1)

    applies = {"own": bool(scores.features.own), "content": distance == "balanced" and scores.features.reads_content}
    wanted = [block for block in BLOCKS if weights[block] > 0 and applies.get(block, True)]
    numeric: list[BlockName] = [block for block in wanted if block != "sequence"]
    parts, columns, blocks = (
        _balanced(scores, numeric, weights) if distance == "balanced" else _paper(scores, numeric, scale, as_printed)
    )
    if sequences is not None and "sequence" in wanted:
        blocks["sequence"] = (len(parts), None)
        parts.append(replace(sequences, scale=scale(sequences, "sequence")))
        columns.append({"sequence": 1})
    if not parts:
        parts, columns = [SquaredEuclidean(np.zeros((len(scores.standard), 1)))], [{"messages": 0}]
    notes = []
    if missing := [BLOCK_LABELS[block] for block in wanted if block not in blocks]:
        why = "has too few values to give a direction" if distance == "paper" else "is the same for everyone"
        notes.append(f"Roles are fitted without {listed(missing)}: the source lacks the signal, or it {why}.")
    ordered = {block: blocks[block] for block in BLOCKS if block in blocks}
    return Space(scores, tuple(parts), tuple(columns), ordered, weights, tuple(notes))


_Layout = tuple[list[Part], list[dict[str, float]], dict[BlockName, tuple[int, list[int] | None]]]


def _balanced(scores: Scores, wanted: list[BlockName], weights: dict[BlockName, float]) -> _Layout:
    """All numeric blocks as one part. Between two rows a standardised column's mean squared gap is exactly 2."""
    factors: dict[str, float] = {}
    blocks: dict[BlockName, tuple[int, list[int] | None]] = {}
    for block in wanted:
        if own := _factors(scores, block, "content" in wanted):
            blocks[block] = (0, list(range(len(factors), len(factors) + len(own))))
            factors |= {column: factor * math.sqrt(weights[block]) for column, factor in own.items()}
    if not factors:
        return [], [], blocks
    return [_standard_part(scores, factors)], [factors], blocks


def _factors(scores: Scores, block: BlockName, with_content: bool) -> dict[str, float]:
    """On each standard score of a block, at a weight of 1."""
    if block == "content":
        shares = {name: unit * scores.spreads[name] for name, unit in CONTENT_SHARES.items() if name in scores.standard}
        return shares | {name: unit for name, unit in CONTENT_SCORES.items() if name in scores.standard}
    columns = [column for column in BALANCED_COLUMNS.get(block, scores.features.own) if column in scores.standard]
    if with_content and block in ("behavior", "own"):
        # The intents tell the two directions and more. Doubled, these blocks hold their own beside them.
        columns = [column for column in columns if column not in DIRECTIONS]
        return {column: math.sqrt(1 / len(columns)) for column in columns}
    return {column: math.sqrt(1 / (2 * len(columns))) for column in columns}


def _standard_part(scores: Scores, factors: dict[str, float]) -> Part:
    standard = scores.standard.reindex(columns=list(factors)).to_numpy(float)
    return SquaredEuclidean(np.ascontiguousarray(standard * list(factors.values())))


def _paper(
    scores: Scores, wanted: list[BlockName], scale: Callable[[Part, BlockName], float], as_printed: bool
) -> _Layout:
    values = scores.features.values
    parts: list[Part] = []
    columns: list[dict[str, float]] = []
    blocks: dict[BlockName, tuple[int, list[int] | None]] = {}
    for block in wanted:
        if block == "own":  # the paper has no distance for them
            if factors := {column: 1.0 for column in scores.features.own if column in scores.standard}:
                columns.append(dict.fromkeys(factors, math.sqrt(scale(_standard_part(scores, factors), block))))
                blocks[block] = (len(parts), list(range(len(factors))))
                parts.append(_standard_part(scores, columns[-1]))
            continue
        own = [column for column in COLUMNS[block] if column in values]
        if block == "behavior" and "threads" not in values:
            own.insert(0, "messages")
        if len(own) > 1:
            part = Cosine.of(values[own].to_numpy(float), block in ("behavior", "recognition"), guarded=not as_printed)
            blocks[block] = (len(parts), None)
            parts.append(replace(part, scale=scale(part, block)))
            columns.append(dict.fromkeys(own, 1))
    return parts, columns, blocks


def _mean_distance(part: Part) -> float:
    sample = part.take(sample_rows(len(part), PAIR_SAMPLE_ROWS))
    return float(sample.distances(sample.centres_at(sample_rows(len(sample), PAIR_SAMPLE_CENTRES))).mean())
