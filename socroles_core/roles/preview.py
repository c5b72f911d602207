"""A quick fit for while a slider is held."""

from dataclasses import replace

import numpy as np

from socroles_core.roles.model import Model, Piece, profiles_of
from socroles_core.roles.solver import ROUGH_ROWS, fit_at, rough_centres, sample_rows

RESTARTS = 3


def preview_of(model: Model, c: int, m: float) -> Model:
    """One pooled model from a sample of rows. Under the same c the fitted centres are one of its starts."""
    space, rows = model.space, model.memberships.shape[1]
    chosen = sample_rows(rows, ROUGH_ROWS)
    c, is_same = space.distinct_rows(chosen, c), c == len(model.memberships)
    options = model.options.changed(m=m, as_printed=False, fitting="pooled", restarts=1 if is_same else RESTARTS)
    parts = [part.take(chosen) for part in space.parts]
    start = model.centres if is_same else tuple(part.centres_at(np.arange(c)) for part in parts)
    centres = rough_centres(parts, c, options, np.random.default_rng(0), start)
    fit = fit_at(space.parts, centres, m)
    profiles = profiles_of(space.scores.standard, fit.memberships, m)
    piece = Piece(None, np.arange(rows), fit, np.arange(c), profiles)
    return replace(model, options=options, wanted=c, pieces=(piece,), memberships=fit.memberships, profiles=profiles)
