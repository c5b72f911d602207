"""Fuzzy c-means over a distance that is a sum of parts.

J = sum_j sum_i mu_ij^m D(x_j, c_i) is lowered by turns: memberships from the centres, then centres from the
memberships (Bezdek, Pattern Recognition with Fuzzy Objective Function Algorithms, 1981).
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from socroles_core.blas import one_blas_thread
from socroles_core.common import FloatArray, IntArray
from socroles_core.errors import InputError, SettingsError
from socroles_core.roles.distances import Part, SquaredEuclidean
from socroles_core.roles.sequences import EditDistance
from socroles_core.roles.weighing import Centres, exactly, memberships, total_distances, weigh
from socroles_core.settings.roles import RoleMethod

SAMPLE_ROWS = 12_000  # with more than twice as many, restarts run on a sample and only the best goes on to all rows
FINALISTS = 4  # restarts that are run to the end
ROUGH_TOLERANCE = 2e-4
ROUGH_ROWS = 2_500
SINGLE_PRECISION_TRUST = 1e-4
ROUNDING_STEPS = 16


@dataclass(frozen=True)
class Phase:
    """A run of iterations, with the centres and J at each. Centres may cover the first parts only."""

    label: str
    rows: int
    centres: tuple[Centres, ...]
    objectives: tuple[float, ...]
    converged: bool


@dataclass(frozen=True)
class Fit:
    phases: tuple[Phase, ...]
    memberships: FloatArray  # (roles, rows)
    objective: float

    @property
    def centres(self) -> Centres:
        return self.phases[-1].centres[-1]

    @property
    def history(self) -> tuple[float, ...]:
        return self.phases[-1].objectives


@dataclass(frozen=True)
class Clustering:
    centers: FloatArray  # (c, d)
    memberships: FloatArray  # (n, c)
    objective: float
    iterations: int
    history: tuple[float, ...]  # J at each iteration
    converged: bool


def cmeans(
    points: ArrayLike,
    c: int,
    m: float,
    *,
    seed: int = 0,
    restarts: int = 5,
    max_iterations: int = 300,
    tolerance: float = 1e-6,
) -> Clustering:
    """Fuzzy c-means with the squared Euclidean distance, by the same solver as roles.

    >>> cmeans([[0], [0], [4], [4]], c=2, m=2).memberships.max(axis=1).tolist()
    [1.0, 1.0, 1.0, 1.0]
    """
    options = RoleMethod.checked(
        {"restarts": restarts, "max_iterations": max_iterations, "tolerance": tolerance, "m": m}
    )
    if c < 1:
        raise SettingsError(f"c must be at least 1, not {c}")
    values = np.asarray(points, float)
    if values.ndim != 2 or not values.size or not np.isfinite(total := np.ones(len(values)) @ values).all():
        raise InputError("The points must be a table of finite numbers with at least one row.")
    mean = total / len(values)
    # About 0 and of a size near 1, so that single precision can hold any points. A power of two loses nothing.
    centred = values - mean
    scale = 2.0 ** int(np.frexp(max(centred.max(), -centred.min()))[1])
    centred /= scale
    fit = solve([SquaredEuclidean(centred)], c, options, seed)
    history = tuple(objective * scale**2 for objective in fit.history)
    centers, converged = fit.centres[0] * scale + mean, fit.phases[-1].converged
    return Clustering(centers, fit.memberships.T, fit.objective * scale**2, len(history), history, converged)


@one_blas_thread()
def solve(parts: Sequence[Part], c: int, options: RoleMethod, seed: int) -> Fit:
    """The best of several restarts. A sequence part, if any, must come last."""
    random, rows = np.random.default_rng(seed), len(parts[0])
    is_large = rows > 2 * SAMPLE_ROWS
    sample = [part.take(sample_rows(rows, SAMPLE_ROWS)) for part in parts] if is_large else parts
    if options.as_printed:
        start = random.choice(rows, c, replace=c > rows)
        runs = [[_converge("As printed", parts, tuple(part.centres_at(start) for part in parts), options)]]
    elif options.restarts == 1:
        runs = [_run(parts, _seeds(sample, c, random), options, quick=is_large)]
    else:
        runs = (_restarts_on_samples if is_large else _restarts)(sample, c, options, random)
        runs.sort(key=lambda phases: phases[-1].objectives[-1])
        if is_large:
            runs[0].append(_converge("On all rows", parts, runs[0][-1].centres[-1], options, quick=True))
    phases = runs[0]
    shares, objective = exactly(parts, phases[-1].centres[-1], options.m)
    if abs(objective - phases[-1].objectives[-1]) > SINGLE_PRECISION_TRUST * objective:
        phases.append(_converge("In double precision", parts, phases[-1].centres[-1], options))
        shares, objective = exactly(parts, phases[-1].centres[-1], options.m)
    return Fit(tuple(phases), shares, objective)


def fit_at(parts: Sequence[Part], centres: Centres, fuzziness: float) -> Fit:
    """The memberships that given centres lead to, with no iteration."""
    shares, objective = exactly(parts, centres, fuzziness)
    return Fit((Phase("Given centres", len(parts[0]), (centres,), (objective,), True),), shares, objective)


def rough_centres(
    parts: Sequence[Part], c: int, options: RoleMethod, random: np.random.Generator, known: Centres
) -> Centres:
    """The best of a few rough runs, for when many fits are needed. `known` centres compete as one more start."""
    if options.as_printed:
        return solve(parts, c, options, int(random.integers(2**32))).centres
    starts = [*(_seeds(parts, c, random) for _ in range(options.restarts)), known]
    ends = [_run(parts, start, _rough(options), quick=True)[-1] for start in starts]
    best = min(ends, key=lambda phase: phase.objectives[-1])
    closer = _rough(options, ROUGH_TOLERANCE / 20)
    return _converge(best.label, parts, best.centres[-1], closer, quick=True).centres[-1]


def sample_rows(rows: int, size: int) -> IntArray:
    """A sample that is the same for every seed, so that seeds differ in their first centres alone."""
    return np.sort(np.random.default_rng(0).choice(rows, min(size, rows), replace=False))


def _restarts(parts: Sequence[Part], c: int, options: RoleMethod, random: np.random.Generator) -> list[list[Phase]]:
    """Many rough runs find the best optimum more surely than a few careful ones. The finalists are run anew."""
    starts = [_seeds(parts, c, random) for _ in range(options.restarts)]
    if len(starts) > FINALISTS:
        starts.sort(key=lambda start: _run(parts, start, _rough(options), quick=True)[-1].objectives[-1])
    return [_run(parts, start, options, quick=False) for start in starts[:FINALISTS]]


def _restarts_on_samples(
    parts: Sequence[Part], c: int, options: RoleMethod, random: np.random.Generator
) -> list[list[Phase]]:
    """The same for a sample of a large input: rough runs on a part of it are judged, and finished, on all of it."""
    few = [part.take(sample_rows(len(part), ROUGH_ROWS)) for part in parts]
    runs = [_run(few, _seeds(few, c, random), _rough(options), quick=True) for _ in range(options.restarts)]
    weights = np.empty((c, len(parts[0])), np.float32)
    runs.sort(key=lambda run: weigh(parts, run[-1].centres[-1], options.m, weights))
    closer = _rough(options, ROUGH_TOLERANCE / 20)
    return [
        [*run, _converge("On a larger sample", parts, run[-1].centres[-1], closer, quick=True)]
        for run in runs[:FINALISTS]
    ]


def _rough(options: RoleMethod, tolerance: float = ROUGH_TOLERANCE) -> RoleMethod:
    return options.model_copy(update={"tolerance": max(options.tolerance, tolerance)})


def _run(parts: Sequence[Part], start: Centres, options: RoleMethod, quick: bool) -> list[Phase]:
    # A medoid moves in jumps and gets stuck, so the other parts find their places first.
    if len(start) == len(parts):
        return [_converge("All blocks", parts, start, options, quick)]
    *numeric, sequence = parts
    warm_up = _converge("Without the sequence", numeric, start, options, quick)
    weights = memberships(total_distances(numeric, warm_up.centres[-1]), options.m) ** options.m
    centres = (*warm_up.centres[-1], sequence.moved(np.zeros(len(weights), int), weights))
    return [warm_up, _converge("All blocks", parts, centres, options, quick)]


def _seeds(parts: Sequence[Part], c: int, random: np.random.Generator) -> Centres:
    """Greedy k-means++: of a few rows drawn in proportion to their distance, take the one that helps most."""
    if len(parts) > 1 and isinstance(parts[-1], EditDistance):
        parts = parts[:-1]

    def distances_from(rows: IntArray) -> FloatArray:
        return total_distances(parts, tuple(part.centres_at(rows) for part in parts))

    chosen = random.integers(len(parts[0]), size=1)
    nearest = distances_from(chosen)[0]
    for _ in range(c - 1):
        trials = random.choice(len(nearest), 2 + int(np.log(c)), p=nearest / nearest.sum() if nearest.any() else None)
        outcomes = np.minimum(nearest, distances_from(trials))
        best = outcomes.sum(axis=1).argmin()
        chosen, nearest = np.r_[chosen, trials[best]], outcomes[best]
    return tuple(part.centres_at(chosen) for part in parts)


def _converge(label: str, parts: Sequence[Part], centres: Centres, options: RoleMethod, quick: bool = False) -> Phase:
    weights = np.empty((len(centres[0]), len(parts[0])), np.float32 if quick else float)
    path, objectives = [centres], [weigh(parts, centres, options.m, weights)]
    converged = False
    while not converged and len(path) < options.max_iterations:
        centres = tuple(part.moved(own, weights) for part, own in zip(parts, centres, strict=True))
        objective = weigh(parts, centres, options.m, weights)
        fall = objectives[-1] - objective
        if options.as_printed:
            converged = abs(fall) <= options.tolerance
        else:
            # Distances are scaled to about 1 a row, so rounding can lift J by this much. More is no convergence.
            rounding = ROUNDING_STEPS * float(np.finfo(weights.dtype).eps) * max(objective, len(parts[0]))
            converged = -rounding <= fall <= options.tolerance * objective
        path.append(centres)
        objectives.append(objective)
    return Phase(label, len(parts[0]), tuple(path), tuple(objectives), converged)
