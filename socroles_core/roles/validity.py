"""How well a fit holds: its validity and stability, a survey of both over c and m, and signs of collapse."""

from itertools import product

import numpy as np
import pandas as pd

from socroles_core.common import FloatArray, Progress, silent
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


def stability(fit: Fit) -> float | None:
    """The mean adjusted Rand index between the best restart and the other finalists; None for a single run."""
    from sklearn.metrics import adjusted_rand_score  # a second to import, and not needed for the first picture

    scores = [adjusted_rand_score(fit.restart_labels[0], other) for other in fit.restart_labels[1:]]
    return float(np.mean(scores)) if scores else None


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
    """Validity and stability of a pooled fit for every c and m of the grid, on a sample of the rows."""
    rows = sample_rows(len(space.scores.standard), SURVEY_ROWS)
    parts = [part.take(rows) for part in space.parts]
    grid = list(product(range(2, space.distinct_rows(rows, max(SURVEY_C)) + 1), SURVEY_M))
    found = []
    for done, (c, m) in enumerate(grid):
        progress("Trying other values of c and m", done / len(grid))
        fit = solve(parts, c, RoleMethod(m=m, restarts=4, tolerance=1e-4), seed)
        shares = fit.memberships
        validity = partition_coefficient(shares), xie_beni(parts, fit), fuzzy_silhouette(parts, fit)
        found.append((c, m, *validity, high_share(shares), stability(fit)))
    columns = ["c", "m", "partition_coefficient", "xie_beni", "silhouette", "high_share", "stability"]
    return pd.DataFrame(found, columns=columns)


def suggested_c(surveyed: pd.DataFrame, m: float) -> int | None:
    """The c from 3 to 8 that ranks best at the nearest m, with stability counting as much as all validity."""
    nearest = min(SURVEY_M, key=lambda option: abs(option - m))
    options = surveyed[(surveyed["m"] == nearest) & (surveyed["c"] >= 3)].set_index("c")
    if options.empty:
        return None
    clarity = (options["partition_coefficient"] - 1 / options.index) / (1 - 1 / options.index)
    validity = (clarity.rank() + (-options["xie_beni"]).rank() + options["silhouette"].rank()) / 3
    # Above 0.9 restarts agree, and what is left is noise.
    return int((validity + options["stability"].clip(upper=0.9).rank()).idxmax())


def warnings_of(model: Model) -> list[str]:
    """What is wrong with a fit, each with its remedy."""
    options, (c, rows) = model.options, model.memberships.shape
    warnings = []
    if c == 1:
        return ["All members behave alike as far as the source shows, so there are no roles to tell apart."]
    if c < options.c:
        warnings.append(f"Only {c} different ways of taking part occur, so there are {c} roles, not {options.c}.")
    elif rows < 10 * c:
        warnings.append(f"{rows} rows are too few for {c} dependable roles. Lower c, or add more history.")
    remedy = "Lower m" + (" towards 1.3" if options.m > 1.4 else "") + ", or lower c."
    if options.distance_used == "paper":
        remedy += " The balanced distance also separates roles better."
    if (share := high_share(model.memberships)) < 0.35:
        warnings.append(
            f"Memberships have collapsed towards 1/c: only {share:.0%} of rows hold one role clearly. {remedy}"
        )
    if (profile_gaps(model.profiles, model.profiles) + np.eye(c)).min() < COINCIDING:
        warnings.append(f"Two roles have nearly the same centre, so they are one role found twice. {remedy}")
    if not all(piece.fit.phases[-1].converged for piece in model.pieces):
        warnings.append(f"J was still changing after {options.max_iterations} iterations. Raise roles.max_iterations.")
    return warnings
