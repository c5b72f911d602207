"""Fit one model over all rows, or one a window with the roles matched between windows."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from socroles_core.common import FloatArray, IntArray, Progress, silent
from socroles_core.roles.matching import matched
from socroles_core.roles.solver import SAMPLE_ROWS, Fit, sample_rows, solve
from socroles_core.roles.space import Space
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
    pieces: tuple[Piece, ...]
    memberships: FloatArray  # (roles, rows)
    profiles: pd.DataFrame  # (roles, standard scores)


def model_of(space: Space, options: RoleMethod, seed: int, progress: Progress = silent) -> Model:
    windows = space.scores.features.keys["win"]
    if not options.is_per_window:
        progress("Fitting roles", None)
        piece = _piece(space, None, np.arange(len(windows)), options, seed)
        return Model(space, options, (piece,), piece.fit.memberships, piece.profiles)

    pieces: list[Piece] = []
    for window, rows in (by_window := windows.groupby(windows).indices).items():
        progress("Fitting roles in each window", len(pieces) / len(by_window))
        pieces.append(_piece(space, int(window), rows, options, seed))
    # Matching each window to its neighbour would let one thin window derail all later ones. So each is matched
    # to the fullest window, and then again to the mean of all.
    profiles = max(pieces, key=lambda piece: (len(piece.roles), len(piece.rows))).profiles
    for _ in range(2):
        pieces = [_matched_to(profiles, piece) for piece in pieces]
        shares = np.zeros((len(profiles), len(windows)))
        for piece in pieces:
            shares[np.ix_(piece.roles, piece.rows)] = piece.fit.memberships
        profiles = profiles_of(space.scores.standard, shares, options.m)
    return Model(space, options, tuple(pieces), shares, profiles)


def reference_profiles(space: Space, seed: int) -> pd.DataFrame:
    """The roles under the default c and m, from which any other fit takes its order and colours."""
    return _piece(
        space,
        None,
        sample_rows(len(space.scores.standard), SAMPLE_ROWS // 2),
        RoleMethod(restarts=8, tolerance=1e-4),
        seed,
    ).profiles


def profiles_of(standard: pd.DataFrame, memberships: FloatArray, fuzziness: float) -> pd.DataFrame:
    """Each role's mean standard scores, weighted by mu^m as its centre is."""
    weights, values = memberships**fuzziness, standard.to_numpy()
    known = ~np.isnan(values)
    return pd.DataFrame(weights @ np.where(known, values, 0) / (weights @ known).clip(1e-300), columns=standard.columns)


def _piece(space: Space, window: int | None, rows: IntArray, options: RoleMethod, seed: int) -> Piece:
    standard = space.scores.standard
    is_all = len(rows) == len(standard)
    c = space.distinct_rows(rows[sample_rows(len(rows), 2_000)], options.c)
    if c < options.c:
        c = space.distinct_rows(rows, options.c)
    fit = solve(space.parts if is_all else [part.take(rows) for part in space.parts], c, options, seed)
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
