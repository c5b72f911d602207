"""Roles as people meet them: ordered, coloured, named and described."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count

import numpy as np
import pandas as pd

from socroles_core.common import FloatArray, IntArray, listed
from socroles_core.features.sums.windows import Features
from socroles_core.notes import Note
from socroles_core.paging import WORTH_PAGING, paged
from socroles_core.roles import validity
from socroles_core.roles.matching import matched, profile_gaps
from socroles_core.roles.model import Model, Piece
from socroles_core.roles.naming import describe, habits_of, intents_in_words, numbered, role_names
from socroles_core.roles.resampling import DefaultRoles
from socroles_core.roles.sequences import EditDistance
from socroles_core.roles.space import CONTENT_SCORES, CONTENT_SHARES
from socroles_core.settings.roles import RoleName

LEVELS = ("L", "M", "H")
NAME_FOLLOWS_WITHIN = 0.45  # standard deviations between the profile that was named and today's


@dataclass(frozen=True, eq=False)
class Roles:
    """The roles in order of activity. Rows are those of `features`."""

    model: Model
    order: IntArray  # the model's role at each place
    names: tuple[str, ...]
    descriptions: tuple[str, ...]
    colours: tuple[int, ...]  # places in the palette
    unused_names: tuple[str, ...]  # of the user's own

    def applied_to(self, features: Features) -> "Roles":
        """The same roles, with their scales, centres and names, held by other rows: a period, or another community.

        The rows' windows must be of the same length. Memberships and shares are theirs; profiles stay as fitted.
        """
        return replace(self, model=self.model.applied_to(features))

    @property
    def notes(self) -> tuple[str, ...]:
        return (*self.features.notes, *self.model.space.notes)

    @cached_property
    def warnings(self) -> tuple[Note, ...]:
        return (*validity.warnings_of(self.model), *self.name_warnings)

    @property
    def name_warnings(self) -> tuple[Note, ...]:
        if not self.unused_names:
            return ()
        names = listed((f'"{name}"' for name in self.unused_names), "or")
        return (Note(f"No role is now like the one that you named {names}. The name is kept until one is."),)

    @property
    def features(self) -> Features:
        return self.model.space.scores.features

    @cached_property
    def memberships(self) -> FloatArray:
        """(rows, roles)"""
        ordered = self.model.memberships[self.order]
        return (paged(ordered) if ordered.nbytes >= WORTH_PAGING else ordered).T

    @cached_property
    def strongest(self) -> IntArray:
        return self.memberships.argmax(axis=1)

    @cached_property
    def profiles(self) -> pd.DataFrame:
        """Each role's centre in standard deviations from the mean row."""
        return self.by_name(self.model.profiles)

    @cached_property
    def typical(self) -> pd.DataFrame:
        """The same in counts and shares."""
        return self.model.space.scores.natural(self.profiles)

    @cached_property
    def shares(self) -> FloatArray:
        return self.memberships.mean(axis=0)

    @property
    def partition_coefficient(self) -> float:
        return validity.partition_coefficient(self.model.memberships)

    @property
    def high_share(self) -> float:
        return validity.high_share(self.model.memberships)

    @cached_property
    def main(self) -> pd.Series:
        """The role in which each member did most, by member id; missing for those with no dated activity."""
        totals = self._by_member(1 + self.features.values["messages"].to_numpy())
        codes = np.where(totals.any(axis=0), totals.argmax(axis=0), -1)
        return pd.Series(pd.Categorical.from_codes(codes, list(self.names)), self.features.member_ids, name="role")

    def typical_members(self, most: int) -> list[pd.Index]:
        """For each role, those who held it most wholly, and for longer than a moment."""
        totals = self._by_member(1)
        best = [pd.Series(score).nlargest(most) for score in totals / (totals.sum(axis=0) + 1)]
        return [self.features.member_ids[scores.index[scores > 0.25]] for scores in best]

    def _by_member(self, weights: IntArray | int) -> FloatArray:
        """Weighted memberships summed over windows, (roles, members)."""
        members, everyone = self.features.keys["member"].to_numpy(), len(self.features.member_ids)
        return np.array([np.bincount(members, role * weights, everyone) for role in self.memberships.T])

    def places(self, piece: Piece) -> IntArray:
        """Where each centre of one run of the solver stands among the roles."""
        return np.argsort(self.order)[piece.roles]

    def drift(self) -> pd.DataFrame:
        """Under per-window fitting, how far each window's centre lies from the role's profile: (windows, roles)."""
        drift = pd.DataFrame(np.nan, self.features.windows.labels, list(self.names))
        for piece in self.model.pieces:
            if piece.window is not None:
                gaps = profile_gaps(piece.profiles, self.model.profiles)
                drift.iloc[piece.window, self.places(piece)] = gaps[np.arange(len(gaps)), piece.roles]
        return drift

    def renamed(self, names: dict[int, str]) -> tuple[RoleName, ...]:
        """The setting that gives these roles these names."""
        profiles = self.profiles.round(3)
        return tuple(
            RoleName.checked({"name": name, "profile": profiles.iloc[role].to_dict()}) for role, name in names.items()
        )

    def table(self) -> pd.DataFrame:
        about = {"role": self.names, "description": self.descriptions, "share": self.shares}
        # Last, so that the columns of earlier versions keep their places.
        later = ("follow_ups", "helps", "comments", *CONTENT_SHARES, *CONTENT_SCORES)
        columns = sorted(self.typical, key=lambda column: column in later)
        return pd.concat([pd.DataFrame(about), self.typical[columns].reset_index(drop=True)], axis=1)

    def by_name(self, table: pd.DataFrame) -> pd.DataFrame:
        """A table with a row for each of the model's roles, in this order and under these names."""
        return table.iloc[self.order].set_axis(list(self.names))

    def membership_table(self) -> pd.DataFrame:
        """A row for every member, window and role."""
        keys, shares, count = self.features.labelled_keys(), self.memberships.ravel(), len(self.names)
        columns = {name: column.array.repeat(count) for name, column in keys.items()}
        columns["role"] = pd.Categorical.from_codes(
            np.tile(np.arange(count, dtype=np.int8), len(keys)), list(self.names)
        )
        columns |= {"membership": shares, "level": pd.Categorical.from_codes(levels(shares), list(LEVELS))}
        return pd.DataFrame(columns, copy=False)


def levels(memberships: FloatArray) -> IntArray:
    """Positions in LEVELS: L below 0.25, M from 0.25 and H from 0.75."""
    return (memberships >= validity.MEDIUM).astype(np.int8) + (memberships >= validity.HIGH)


def roles_of(model: Model, default: DefaultRoles, edited: tuple[RoleName, ...]) -> Roles:
    """Order and colours come from the default fit, so that they hold while c or m moves."""
    reference, features = default.profiles, model.space.scores.features
    partner = matched(model.profiles, reference)
    own, usual = _activity(model.profiles), _activity(reference)
    order = np.argsort(
        [-usual[partner[role]] if role in partner else -own[role] for role in range(len(own))], kind="stable"
    )
    usual_place, spare = np.argsort(np.argsort(-usual, kind="stable")), count(len(reference))
    colours = tuple(int(usual_place[partner[role]]) if role in partner else next(spare) for role in order)

    profiles = model.profiles.iloc[order].reset_index(drop=True)
    typical, holds = model.space.scores.natural(profiles), model.memberships[order] >= validity.HIGH
    by_content = "content" in model.space.blocks
    told = profiles if by_content else profiles.drop(columns=[*CONTENT_SHARES, *CONTENT_SCORES], errors="ignore")
    names = role_names(
        told, typical, habits_of(features, holds, by_content), [_sequence(model, role) for role in order]
    )
    given = {name.name: name.profile for name in edited}  # of a name that was given twice, the later profile
    reaches = [_reach(profile, profiles) for profile in given.values()]
    follows = matched(pd.DataFrame(given.values()), profiles, reaches) if given else {}
    for place, role in follows.items():
        names[role] = list(given)[place]
    # The clear rows count most, as they alone do for the name.
    intents = [intents_in_words(features, own**4) if by_content else "" for own in model.memberships[order]]
    descriptions = tuple(
        describe(told.iloc[role], typical.iloc[role], features, own) for role, own in enumerate(intents)
    )
    unused = tuple(name for place, name in enumerate(given) if place not in follows)
    return Roles(model, order, tuple(numbered(names)), descriptions, colours, unused)


def _reach(named: dict[str, float], profiles: pd.DataFrame) -> float:
    """How far a name follows. One from version 0.1.0 knows no helping, and its role was cut by another distance."""
    if "help_share" in profiles and "help_share" not in named:
        return 2 * NAME_FOLLOWS_WITHIN
    return NAME_FOLLOWS_WITHIN


def _activity(profiles: pd.DataFrame) -> FloatArray:
    return profiles["messages"].to_numpy() if "messages" in profiles else np.zeros(len(profiles))


def _sequence(model: Model, role: int) -> str:
    """The role's medoid sequence, in the fullest run that has the role."""
    last = model.space.parts[-1]
    if not isinstance(last, EditDistance):
        return ""
    piece = max((piece for piece in model.pieces if role in piece.roles), key=lambda piece: len(piece.rows))
    return last.candidates[piece.fit.centres[-1][list(piece.roles).index(role)]]
