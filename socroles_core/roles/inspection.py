"""Looking into a fit: the map of rows, the solver's steps, one row worked out, and who moved between two fits."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from socroles_core.common import FloatArray, IntArray, listed
from socroles_core.roles.matching import matched
from socroles_core.roles.model import Piece
from socroles_core.roles.resampling import sample_of_members
from socroles_core.roles.result import LEVELS, Roles, levels
from socroles_core.roles.solver import sample_rows
from socroles_core.roles.space import BLOCK_LABELS
from socroles_core.roles.weighing import memberships, total_distances

MAP_ROWS, PLAYED_ROWS = 1_000, 4_000
REAL_PART = 0.25  # of a role's rows


@dataclass(frozen=True)
class RoleMap:
    """Rows on the two principal directions of their standard scores."""

    points: pd.DataFrame  # member_id, window, x, y, role (a position), membership
    centres: FloatArray  # (roles, 2); NaN for a role that is not in the picture
    trails: FloatArray | None = None  # (steps, roles, 2): where the centres have been


def role_map(roles: Roles) -> RoleMap:
    """A sample of all rows."""
    return _map_of(roles, sample_rows(len(roles.memberships), MAP_ROWS))


def whole_lives(roles: Roles) -> RoleMap:
    """All rows of a sample of members, who can then be followed from window to window."""
    return _map_of(roles, sample_of_members(roles.features.keys["member"].to_numpy(), PLAYED_ROWS)[0])


def _map_of(roles: Roles, rows: IntArray) -> RoleMap:
    centres = roles.profiles.to_numpy() @ roles.model.space.scores.plane
    return RoleMap(_points(roles, rows, roles.memberships[rows]), centres)


def steps_of(piece: Piece) -> pd.DataFrame:
    """The best restart's iterations: phase, objective and the rows that it sums over, numbered from 1."""
    steps = [(phase.label, objective, phase.rows) for phase in piece.fit.phases for objective in phase.objectives]
    return pd.DataFrame(steps, pd.RangeIndex(1, len(steps) + 1), ["phase", "objective", "rows"])


def map_at_step(roles: Roles, piece: Piece, step: int) -> RoleMap:
    """The map after so many iterations. A centre is drawn at the mu^m-weighted mean of the rows' places."""
    model = roles.model
    rows = piece.rows[sample_rows(len(piece.rows), MAP_ROWS)]
    parts, places = [part.take(rows) for part in model.space.parts], _places(roles, rows)
    shares = np.zeros((len(roles.names), len(rows)))
    trails = []
    for centres in [centres for phase in piece.fit.phases for centres in phase.centres][:step]:
        shares[roles.places(piece)] = memberships(total_distances(parts, centres), model.options.m)
        weights = shares**model.options.m
        totals = weights.sum(axis=1, keepdims=True)
        trails.append(weights @ places / np.where(totals > 0, totals, np.nan))
    return RoleMap(_points(roles, rows, shares.T), trails[-1], np.array(trails))


def worked_example(roles: Roles, row: int) -> pd.DataFrame:
    """One row's block distances to each centre, their sum D, and the memberships that follow, by role name."""
    model, window = roles.model, roles.features.keys["win"].iloc[row]
    piece = next(piece for piece in model.pieces if piece.window in (None, window))
    blocks = model.space.block_distances(row, piece.fit.centres).rename(columns=BLOCK_LABELS)
    total = blocks.sum(axis=1).to_numpy(float)
    shares = memberships(total[:, None], model.options.m)[:, 0]
    table = blocks.assign(
        D=total, nearness=shares / shares.max(), membership=shares, level=np.array(LEVELS)[levels(shares)]
    )
    return table.set_axis(roles.places(piece)).sort_index().rename(index=dict(enumerate(roles.names)))


def moved_rows(pinned: Roles, current: Roles) -> pd.DataFrame | None:
    """The rows whose strongest role is not the pinned one's counterpart; None if the two fits have other rows."""
    if not _have_same_rows(pinned, current):
        return None
    partner = matched(pinned.profiles, current.profiles)
    expected = np.array([partner.get(role, -1) for role in range(len(pinned.names))])[pinned.strongest]
    rows = np.flatnonzero(expected != current.strongest)
    # An automatic name can pass to another role, so each pinned role is told with what became of it.
    fates = [f"now {current.names[partner[role]]}" if role in partner else "gone" for role in range(len(pinned.names))]
    before = [
        name if fate == f"now {name}" else f"{name} ({fate})" for name, fate in zip(pinned.names, fates, strict=True)
    ]
    return current.features.labelled_keys(rows).assign(
        before=pd.Categorical.from_codes(pinned.strongest[rows], before),
        after=pd.Categorical.from_codes(current.strongest[rows], list(current.names)),
        membership=current.memberships[rows].max(axis=1),
    )


def splits_and_merges(pinned: Roles, current: Roles) -> list[str]:
    """Sentences on the pinned roles of which a real part went to each of several, and on those that went to one."""
    if not _have_same_rows(pinned, current):
        return ["It has other windows or members. Pin again to compare."]
    shape = len(pinned.names), len(current.names)
    rows = np.bincount(pinned.strongest * shape[1] + current.strongest, minlength=shape[0] * shape[1]).reshape(shape)
    shares = pd.DataFrame(rows / rows.sum(axis=1, keepdims=True).clip(min=1), pinned.names, current.names)
    splits = {name: own.index[own >= REAL_PART] for name, own in shares.iterrows()}
    merges = {name: own.index[own > 0.5] for name, own in shares.items()}
    said = [f"{name} split into {listed(parts)}." for name, parts in splits.items() if len(parts) > 1]
    said += [f"{listed(parts)} merged into {name}." for name, parts in merges.items() if len(parts) > 1]
    return said or ["No role has split or merged."]


def _have_same_rows(pinned: Roles, current: Roles) -> bool:
    one, other = pinned.features, current.features
    is_alike = one.member_ids.equals(other.member_ids) and one.windows.unit == other.windows.unit
    return is_alike and one.keys.equals(other.keys)


def _places(roles: Roles, rows: IntArray) -> FloatArray:
    scores = roles.model.space.scores
    return np.nan_to_num(scores.standard.iloc[rows].to_numpy()) @ scores.plane


def _points(roles: Roles, rows: IntArray, shares: FloatArray) -> pd.DataFrame:
    x, y = _places(roles, rows).T
    return roles.features.labelled_keys(rows).assign(
        x=x, y=y, role=shares.argmax(axis=1), membership=shares.max(axis=1)
    )
