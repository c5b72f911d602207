"""Bringing two sides under one model."""

from dataclasses import replace

import numpy as np
import pandas as pd

from socroles_core.audience import View
from socroles_core.common import listed
from socroles_core.comparison.measures import Side
from socroles_core.comparison.result import Comparison, comparison_of
from socroles_core.errors import SettingsError
from socroles_core.features.sums.windows import MAX_WINDOWS, Features, window_counts, windows_of
from socroles_core.roles import Roles
from socroles_core.roles.model import model_of
from socroles_core.roles.resampling import default_roles_of
from socroles_core.roles.result import roles_of
from socroles_core.roles.scores import scores_of
from socroles_core.roles.space import sequences_of, space_of
from socroles_core.settings import WINDOWS, Methods
from socroles_core.settings.review import ReviewSettings
from socroles_core.settings.roles import RoleMethod
from socroles_core.uncertainty import Resamples


def compare_communities(one: View, other: View) -> Comparison:
    """Roles are fitted to the rows of both, on the signals that both have, with the first one's methods."""
    other = other.with_settings(one.settings.values(Methods.dotted_names()))
    unit = max((view.features.windows.unit for view in (one, other)), key=WINDOWS.index)
    views = [view.with_settings({"window": unit}) for view in (one, other)]
    features = [view.features for view in views]
    shared = [column for column in features[0].values if column in features[1].values]
    features = [replace(own, values=own.values[shared]) for own in features]
    roles, seed = _fitted(_pooled(*features), one), one.settings.seed
    names = [view.title for view in views]
    if names[0] == names[1]:
        names = [f"{name} ({letter})" for name, letter in zip(names, "AB", strict=True)]
    sides = [
        Side(
            name,
            view,
            roles.applied_to(own),
            Resamples(len(own.member_ids), [seed, number]),
            view.subjects.of_thread,
            view,
        )
        for number, (name, view, own) in enumerate(zip(names, views, features, strict=True))
    ]
    notes = []
    if dropped := sorted({column for view in views for column in view.features.values} - set(shared)):
        notes.append(f"Only one of the two gives {listed(dropped)}, so the roles go without.")
    return comparison_of(roles, sides, notes)


def compare_periods(analysis: View, one: str, other: str) -> Comparison:
    """Roles are fitted to the whole history and applied to each period. A member is drawn for both at once."""
    periods = [ReviewSettings.checked({"period": period}) for period in (one, other)]
    if periods[0].period == periods[1].period:
        raise SettingsError("Name two different periods.")
    views = [_narrowed(analysis, period) for period in periods]
    # No window longer than a period, nor one that the whole history has too many of.
    counts = window_counts(analysis.activity)
    shortest = min(WINDOWS.index(period.length or "year") for period in periods)
    wanted = min(shortest, max(WINDOWS.index(view.features.windows.unit) for view in views))
    unit = next(unit for unit in WINDOWS[wanted:] if counts[unit] <= MAX_WINDOWS)
    whole, *views = (view.with_settings({"window": unit}) for view in (analysis, *views))
    subjects = analysis.subjects.of_thread
    resamples = Resamples(len(analysis.activity.members), analysis.settings.seed)
    sides = [
        Side(str(period.period), view, whole.roles.applied_to(view.features), resamples, subjects, analysis)
        for period, view in zip(periods, views, strict=True)
    ]
    return comparison_of(whole.roles, sides, [], periods[0].length if periods[0].length == periods[1].length else None)


def _narrowed(analysis: View, review: ReviewSettings) -> View:
    windows = windows_of(analysis.activity, review.length)
    if review.period not in windows.labels:
        raise SettingsError(f"{review.period} lies outside the messages, {windows.labels[0]} to {windows.labels[-1]}.")
    period = windows.periods[windows.labels.index(str(review.period))]
    return analysis.within(period.start_time.date(), period.end_time.date())


def _pooled(one: Features, other: Features) -> Features:
    """The rows of both, as if of one community. Which window a row is of plays no part in a pooled fit."""
    later = other.keys.assign(member=other.keys["member"] + len(one.member_ids))
    return replace(
        one,
        member_ids=one.member_ids.append(other.member_ids),
        keys=pd.concat([one.keys, later], ignore_index=True).assign(win=0),
        values=pd.concat([one.values, other.values], ignore_index=True),
        content=pd.concat([one.content, other.content], join="inner", ignore_index=True),
        is_arrival=np.r_[one.is_arrival, other.is_arrival],
        has_threads=one.has_threads and other.has_threads,
        notes=(),
    )


def _fitted(features: Features, analysis: View) -> Roles:
    options = analysis.settings.roles.part(RoleMethod).changed(fitting="pooled", as_printed=False)
    scores, sequences = scores_of(features), sequences_of(features, options.distance, False)
    default = default_roles_of(scores, sequences, options.distance, False, analysis.progress)
    space = space_of(scores, sequences, options.distance, options.weights_used, False)
    model = model_of(space, options.c or default.c, options, analysis.settings.seed, analysis.progress)
    return roles_of(model, default, ())
