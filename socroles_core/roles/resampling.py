"""How surely roles come back when members are drawn anew, and how many roles there are by default.

A resample draws as many members as there are, with replacement, and fits their rows. A role is recovered if the rows
that hold it most strongly overlap those of a refitted role by a Jaccard index of 0.75 (Hennig, Cluster-wise assessment
of cluster stability, 2007).
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.optimize import linear_sum_assignment

from socroles_core.common import BoolArray, FloatArray, IntArray, Progress, silent
from socroles_core.roles.distances import Part
from socroles_core.roles.model import Model, piece_of, profiles_of
from socroles_core.roles.scores import Scores
from socroles_core.roles.sequences import EditDistance
from socroles_core.roles.solver import rough_centres, sample_rows
from socroles_core.roles.space import space_of
from socroles_core.roles.weighing import Centres, exactly
from socroles_core.settings.roles import BlockWeights, Distance, RoleMethod
from socroles_core.uncertainty import DEVIATIONS

RECOVERED_FROM = 0.75
RESAMPLES = 50
FRESH_STARTS = 2  # that compete with the fitted centres in each resample
RESAMPLED_ROWS = 4_000  # past this many, a sample of the members stands in
DEPENDABLE = 0.8  # the share of resamples in which a role should come back
USUAL_ROLES = 5  # the most by default


@dataclass(frozen=True, eq=False)
class DefaultRoles:
    """The fit under default weights and m. Any other takes its order and colours from this one."""

    c: int
    profiles: pd.DataFrame
    tried: dict[int, float]  # for each number of roles, the share of resamples that brought back the least sure one


def default_roles_of(
    scores: Scores, sequences: EditDistance | None, distance: Distance, as_printed: bool, progress: Progress = silent
) -> DefaultRoles:
    """The most roles, up to five, that all come back dependably; failing that, those that come nearest.

    It is judged on the resamples of seed 0, whatever the seed. The paper's distance always takes five.
    """
    space = space_of(scores, sequences, distance, BlockWeights().under(distance), as_printed)
    rows, members = sample_of_members(scores.features.keys["member"].to_numpy(), RESAMPLED_ROWS)
    options = RoleMethod(restarts=8)
    if distance == "paper":
        return DefaultRoles(USUAL_ROLES, piece_of(space, None, rows, USUAL_ROLES, options, 0).profiles, {})
    parts, pieces, tried = [part.take(rows) for part in space.parts], {}, {}
    for c in range(max(space.distinct_rows(rows, USUAL_ROLES), 2), 1, -1):
        progress("Choosing the number of roles", None)
        pieces[c] = piece_of(space, None, rows, c, options, 0)
        tried[c] = _least_recovered(parts, members, pieces[c].fit.centres, options)
        if tried[c] >= DEPENDABLE:
            break
    best = max(tried, key=tried.__getitem__)
    return DefaultRoles(best, pieces[best].profiles, tried)


def _least_recovered(parts: Sequence[Part], members: IntArray, centres: Centres, options: RoleMethod) -> float:
    """How often the least sure role comes back. It stops as soon as that cannot be dependable any more."""
    misses = np.zeros(len(centres[0]))
    for done in range(RESAMPLES):
        random = np.random.default_rng([0, done])
        misses += ~_refit(parts, _drawn(members, random), centres, options, random)[1]
        if (RESAMPLES - misses.max()) / RESAMPLES < DEPENDABLE:
            break
    return float((done + 1 - misses.max()) / (done + 1))


def stability_of(model: Model, seed: int, progress: Progress = silent) -> pd.DataFrame:
    """For each of the model's roles: share_low and share_high, a 90% interval of its share; recovered; and the
    like intervals of its typical values, such as messages_low and messages_high.

    With a model per window, each resample refits one window, drawn by its rows.
    """
    everyone = model.space.scores.features.keys["member"].to_numpy()
    rows, members = sample_of_members(everyone, RESAMPLED_ROWS * len(model.pieces))
    places = [np.flatnonzero(np.isin(rows, piece.rows)) for piece in model.pieces]
    parts = [[part.take(rows[own]) for part in model.space.parts] for own in places]
    scores = model.space.scores
    standard, fitted, profiles = scores.standard.iloc[rows], model.memberships[:, rows], []
    shares, (recovered, refitted) = [], np.zeros((2, len(model.memberships)))
    for done in range(RESAMPLES):
        progress("Seeing how surely the roles come back", done / RESAMPLES)
        random = np.random.default_rng([seed, done])
        times, memberships, chosen = _drawn(members, random), fitted.copy(order="K"), 0
        if len(places) > 1:
            chosen = random.choice(len(places), p=[times[own].sum() / times.sum() for own in places])
        piece, own = model.pieces[chosen], places[chosen]
        found, is_back = _refit(parts[chosen], times[own], piece.fit.centres, model.options, random)
        memberships[np.ix_(piece.roles, own)] = found
        recovered[piece.roles] += is_back
        refitted[piece.roles] += 1
        shares.append(memberships @ times / times.sum())
        profiles.append(profiles_of(standard, memberships * times ** (1 / model.options.m), model.options.m))
    # A share varies less among all members than among a sample of them, by the root of their ratio.
    width = DEVIATIONS * np.sqrt((members.max() + 1) / np.count_nonzero(np.bincount(everyone)))
    share, margin = model.memberships.mean(axis=1), width * np.std(shares, axis=0, ddof=1)
    table = {
        "share_low": (share - margin).clip(0, 1),
        "share_high": (share + margin).clip(0, 1),
        "recovered": recovered / refitted.clip(1),
    }
    low, high = (scores.natural(model.profiles + sign * width * np.std(profiles, axis=0, ddof=1)) for sign in (-1, 1))
    for column in low:
        table |= {f"{column}_low": low[column], f"{column}_high": high[column]}
    return pd.DataFrame(table)


def sample_of_members(member: IntArray, most_rows: int) -> tuple[IntArray, IntArray]:
    """All rows of as many members as give about so many rows, and those rows' members numbered from 0."""
    members = np.flatnonzero(np.bincount(member))
    chosen = members[sample_rows(len(members), -(-len(members) * most_rows // len(member)))]
    rows = np.flatnonzero(np.isin(member, chosen))
    return rows, np.searchsorted(chosen, member[rows])


def _drawn(members: IntArray, random: np.random.Generator) -> IntArray:
    """For each row, how often its member is drawn."""
    count = members.max() + 1
    return np.bincount(random.integers(count, size=count), minlength=count)[members]


def _refit(
    parts: Sequence[Part], times: IntArray, centres: Centres, options: RoleMethod, random: np.random.Generator
) -> tuple[FloatArray, BoolArray]:
    """Fit the rows, each taken so many times. Gives all rows' memberships in the old roles, and which came back."""
    c, drawn = len(centres[0]), np.repeat(np.arange(len(times)), times)
    quick = options.model_copy(update={"restarts": FRESH_STARTS})
    refitted = rough_centres([part.take(drawn) for part in parts], c, quick, random, centres)
    before, after = (exactly(parts, own, options.m)[0] for own in (centres, refitted))
    both = np.bincount(before.argmax(axis=0) * c + after.argmax(axis=0), minlength=c * c).reshape(c, c)
    jaccard = both / (both.sum(axis=0) + both.sum(axis=1, keepdims=True) - both).clip(1)
    roles, partners = linear_sum_assignment(jaccard, maximize=True)
    return after[partners], jaccard[roles, partners] >= RECOVERED_FROM
