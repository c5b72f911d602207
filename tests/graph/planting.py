"""Ties of which the strong ones are known."""

import numpy as np
import pandas as pd

from socroles_core.graph import Ties

STRENGTHS = {
    "far apart": lambda random, strong: random.lognormal(2.2 * strong, 0.4),
    "a shoulder": lambda random, strong: random.lognormal(2 * strong, 0.6),
    "skewed": lambda random, strong: random.gamma(np.where(strong, 16, 1), np.where(strong, 0.5, 1)),
    "gaussian": lambda random, strong: random.normal(5 + 7 * strong, 1),
    "counts far apart": lambda random, strong: 1 + 2 * strong + random.poisson(np.where(strong, 8, 0.5)),
    "counts that overlap": lambda random, strong: 1 + random.poisson(np.where(strong, 6, 1)),
    "counts of one or eight": lambda random, strong: np.where(strong, 8, 1),
}


def ties_of(edges, measure="affiliation"):
    source, target, strength = map(np.array, zip(*sorted(edges), strict=True))
    return Ties(pd.Index(range(target.max() + 1)).astype(str), source, target, strength.astype(float), measure)


def planted(shape, share, count=3_000):
    random = np.random.default_rng(0)
    source, target = np.triu_indices(300, 1)
    chosen, strong = np.sort(random.choice(len(source), count, replace=False)), random.random(count) < share
    edges = zip(source[chosen], target[chosen], STRENGTHS[shape](random, strong), strict=True)
    return ties_of(edges, "replies" if "counts" in shape else "affiliation"), strong


def f1(found, true):
    return 2 * (found & true).sum() / (found.sum() + true.sum())
