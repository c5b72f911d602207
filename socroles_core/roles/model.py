"""Fit one model over all rows, or one a window with the roles matched between windows; apply it to other rows."""

from copy import copy
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from socroles_core.common import FloatArray, IntArray, Progress, silent
from socroles_core.errors import SettingsError
from socroles_core.features.sums.windows import Features
from socroles_core.notes import Note
from socroles_core.roles.matching import matched
from socroles_core.roles.solver import Fit, fit_at, sample_rows, solve
from socroles_core.roles.space import Space
from socroles_core.roles.weighing import ROWS_IN_CACHE, Centres
from socroles_core.settings.roles import RoleMethod


@dataclass(frozen=True, eq=False)
class Piece:
    """One run of the solver, and where its rows and centres belong in the whole."""

    window: int | None  # None when pooled
    rows: IntArray
    fit: Fit
    roles: IntArray  # the role of each of its centres
    profiles: pd.DataFrame  # of each of its centres


@dataclass(frozen=True, eq=False)
class Model:
    space: Space
    options: RoleMethod
    wanted: int  # roles; there are fewer where fewer rows differ
    pieces: tuple[Piece, ...]
    memberships: FloatArray  # (roles, rows)
    profiles: pd.DataFrame  # (roles, standard scores)

    @property
    def centres(self) -> Centres:
        """One for each role. A model per window has them where its memberships over all windows put them."""
        fullest = max(self.pieces, key=lambda piece: (len(piece.roles), len(piece.rows)))
        if fullest.window is None:
            return fullest.fit.centres
        weights, places = self.memberships**self.options.m, np.argsort(fullest.roles)
        pairs = zip(self.space.parts, fullest.fit.centres, strict=True)
        return tuple(part.moved(own[places], weights) for part, own in pairs)

    def applied_to(self, features: Features) -> "Model":
        """The memberships of other rows, with scales, weights and centres as they were fitted."""
        unit = self.space.scores.features.windows.unit
        if features.windows.unit != unit:
            raise SettingsError(
                Note(f"these roles were fitted on windows of a {unit}, and fit no others.", about="window")
            )
        space, centres = self.space.applied_to(features, self.centres)
        fit = fit_at(space.parts, centres, self.options.m)
        shares = fit.memberships
        piece = Piece(None, np.arange(shares.shape[1]), fit, np.arange(len(shares)), self.profiles)
        return replace(self, space=space, pieces=(piece,), memberships=shares)


def model_of(space: Space, c: int, options: RoleMethod, seed: int, progress: Progress = silent) -> Model:
    """Fit `c` roles to the rows of a space."""
    windows = space.scores.features.keys["win"]
    if not options.is_per_window:
        progress("Fitting roles", None)
        piece = piece_of(space, None, np.arange(len(windows)), c, options, seed)
        return Model(space, options, c, (piece,), piece.fit.memberships, piece.profiles)

    pieces: list[Piece] = []
    for window, rows in (by_window := windows.groupby(windows).indices).items():
        progress("Fitting roles in each window", len(pieces) / len(by_window))
        pieces.append(piece_of(space, int(window), rows, c, options, seed))
    # Matching each window to its neighbour would let one thin window derail all later ones. So each is matched
    # to the fullest window, and then again to the mean of all.
    profiles = max(pieces, key=lambda piece: (len(piece.roles), len(piece.rows))).profiles
    for _ in range(2):
        pieces = [_matched_to(profiles, piece) for piece in pieces]
        shares = np.zeros((len(profiles), len(windows)))
        for piece in pieces:
            shares[np.ix_(piece.roles, piece.rows)] = piece.fit.memberships
        profiles = profiles_of(space.scores.standard, shares, options.m)
    return Model(space, options, c, tuple(pieces), shares, profiles)


def profiles_of(standard: pd.DataFrame, memberships: FloatArray, fuzziness: float) -> pd.DataFrame:
    """Each role's mean standard scores, weighted by mu^m as its centre is."""
    sums, totals = np.zeros((2, len(memberships), standard.shape[1]))
    for start in range(0, len(standard), ROWS_IN_CACHE):  # all at once, they would be copied three times
        rows = slice(start, start + ROWS_IN_CACHE)
        weights, values = memberships[:, rows] ** fuzziness, standard.iloc[rows].to_numpy()
        known = ~np.isnan(values)
        sums += weights @ np.where(known, values, 0)
        totals += weights @ known
    return pd.DataFrame(sums / totals.clip(1e-300), columns=standard.columns)


def piece_of(space: Space, window: int | None, rows: IntArray, wanted: int, options: RoleMethod, seed: int) -> Piece:
    """Run the solver on these rows, for as many of the wanted roles as they can hold."""
    standard = space.scores.standard
    is_all = len(rows) == len(standard)
    c = space.distinct_rows(rows[sample_rows(len(rows), 2_000)], wanted)
    if c < wanted:
        c = space.distinct_rows(rows, wanted)
    # Copies, so that what the solver prepares for itself goes with them.
    fit = solve([copy(part) if is_all else part.take(rows) for part in space.parts], c, options, seed)
    return Piece(
        window,
        rows,
        fit,
        np.arange(c),
        profiles_of(standard if is_all else standard.iloc[rows], fit.memberships, options.m),
    )


def _matched_to(profiles: pd.DataFrame, piece: Piece) -> Piece:
    roles = np.array(list(matched(piece.profiles, profiles).values()))
    return Piece(piece.window, piece.rows, piece.fit, roles, piece.profiles)
