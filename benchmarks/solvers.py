"""The two solvers against scikit-fuzzy and scikit-learn."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import skfuzzy
from sklearn.mixture import GaussianMixture

from benchmarks.figures import Figure, seconds
from socroles_core.graph import fit_mixture
from socroles_core.roles import cmeans

ITERATIONS = 30


def measure() -> Iterator[Figure]:
    random = np.random.default_rng(0)
    points = random.normal(0, 0.6, (6, 11))[random.integers(6, size=200_000)] + random.normal(size=(200_000, 11))
    for m in (2, 1.3):
        own = partial(cmeans, points, 6, m, restarts=1, max_iterations=ITERATIONS, tolerance=0)
        peer = partial(skfuzzy.cmeans, points.T, 6, m, error=0, maxiter=ITERATIONS, seed=0)
        yield Figure(
            f"`cmeans` per iteration, m = {m}", seconds(own, 3) / own().iterations, seconds(peer, 2) / peer()[5], 1 / 12
        )

    component = random.choice(3, 1_000_000, p=[0.6, 0.3, 0.1])
    values = random.normal(np.array([0, 2, 4.5])[component], np.array([0.8, 0.9, 0.7])[component])
    reference = GaussianMixture(3, tol=1e-6, max_iter=2_000, random_state=0)
    peer_seconds = seconds(lambda: reference.fit(values[:, None]))
    likelihood = np.log(np.exp(fit_mixture(values, 3).log_densities(values)).sum(axis=0)).mean()
    if likelihood < reference.score(values[:, None]) - 1e-6:
        raise RuntimeError("fit_mixture is less likely than scikit-learn's fit, so their times cannot be compared.")
    yield Figure("`fit_mixture`, a million values", seconds(lambda: fit_mixture(values, 3), 3), peer_seconds, 1 / 100)
