"""How well a fit holds: its validity, a survey of that over c and m, and signs of collapse."""

from itertools import product

import numpy as np
import pandas as pd

from socroles_core.common import FloatArray, Progress, counted, silent
from socroles_core.notes import Note, Remedy
from socroles_core.roles.distances import Part
from socroles_core.roles.matching import profile_gaps
from socroles_core.roles.model import Model
from socroles_core.roles.solver import Fit, sample_rows, solve
from socroles_core.roles.space import Space
from socroles_core.roles.weighing import total_distances
from socroles_core.settings.roles import RoleMethod

MEDIUM, HIGH = 0.25, 0.75  # the memberships from which a role's level is M, and H
SURVEY_C = range(2, 9)
SURVEY_M = (1.1, 1.2, 1.3, 1.5, 2.0)
SURVEY_ROWS = 2_000
COINCIDING = 0.1  # profiles so near, in standard deviations, are one role found twice


def partition_coefficient(memberships: FloatArray) -> float:
    """The mean of sum_i mu_ij^2: 1 when every row has one role, 1 / c when all are shared evenly."""
    return float(np.einsum("ij,ij->", memberships, memberships) / memberships.shape[1])


def high_share(memberships: FloatArray) -> float:
    return float((memberships.max(axis=0) >= HIGH).mean())


def xie_beni(parts: list[Part], fit: Fit) -> float:
    """J per row over the least distance between two roles, each taken at its nearest row. Lower is better."""
    distances = total_distances(parts, fit.centres)
    between = distances[:, distances.argmin(axis=1)] + np.diag(np.full(len(distances), np.inf))
    return fit.objective / distances.shape[1] / max(between.min(), 1e-12)


def fuzzy_silhouette(parts: list[Part], fit: Fit) -> float:
    """Each row's silhouette by centres, weighted by the lead of its strongest role (Campello and Hruschka, 2006)."""
    nearest, second = np.sqrt(np.sort(total_distances(parts, fit.centres), axis=0)[:2])
    lead = np.diff(np.sort(fit.memberships, axis=0)[-2:], axis=0)[0]
    return float((1 - nearest / second.clip(1e-12)) @ lead / max(lead.sum(), 1e-12))


def survey(space: Space, seed: int, progress: Progress = silent) -> pd.DataFrame:
    """Validity of a pooled fit for every c and m of the grid, on a sample of the rows."""
    rows = sample_rows(len(space.scores.standard), SURVEY_ROWS)
    parts = [part.take(rows) for part in space.parts]
    grid = list(product(range(2, space.distinct_rows(rows, max(SURVEY_C)) + 1), SURVEY_M))
    found = []
    for done, (c, m) in enumerate(grid):
        progress("Trying other values of c and m", done / len(grid))
        fit = solve(parts, c, RoleMethod(m=m, restarts=4, tolerance=1e-4), seed)
        shares = fit.memberships
        validity = partition_coefficient(shares), xie_beni(parts, fit), fuzzy_silhouette(parts, fit)
        found.append((c, m, *validity, high_share(shares)))
    columns = ["c", "m", "partition_coefficient", "xie_beni", "silhouette", "high_share"]
    return pd.DataFrame(found, columns=columns)


def warnings_of(model: Model) -> list[Note]:
    """What is wrong with a fit, each with its remedy."""
    options, (c, rows) = model.options, model.memberships.shape
    if c == 1:
        return [Note("All members behave alike as far as the source shows, so there are no roles to tell apart.")]
    warnings, fewer = [], Remedy("Ask for fewer roles", "roles.c", ("NUMBER",))
    if c < model.wanted:
        warnings.append(Note(f"Only {c} ways of taking part occur, so there are {c} roles, not {model.wanted}."))
    elif rows < 10 * c:
        warnings.append(Note(f"{rows} rows are too few for {c} dependable roles.", fewer if c > 2 else None))
    if options.m > 1.4:
        remedy = Remedy("Lower the fuzziness", "roles.m", ("1.3",))
    elif options.distance_used == "paper" and not options.as_printed:
        remedy = Remedy("Choose the balanced distance", "roles.distance", ("balanced",))
    else:
        remedy = fewer
    if (share := high_share(model.memberships)) < 0.35:
        said = f"Memberships have collapsed towards 1/c: only {share:.0%} of rows hold one role clearly."
        warnings.append(Note(said, remedy))
    if (profile_gaps(model.profiles, model.profiles) + np.eye(c)).min() < COINCIDING:
        warnings.append(Note("Two roles have nearly the same centre, so they are one role found twice.", remedy))
    if not all(piece.fit.phases[-1].converged for piece in model.pieces):
        said = f"The fit was still changing after {counted(options.max_iterations, 'iteration')}."
        warnings.append(Note(said, Remedy("Allow more", "roles.max_iterations", ("NUMBER",))))
    return warnings
