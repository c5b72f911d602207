"""A researcher's own columns beside the features that were counted."""

from dataclasses import replace

import pandas as pd

from socroles_core.common import counted, listed
from socroles_core.community.own_features import OwnFeatures
from socroles_core.errors import InputError, SettingsError
from socroles_core.features.sums.content import OF_TEXT
from socroles_core.features.sums.windows import INTENTS, Features
from socroles_core.notes import Note, Remedy

# Beside the columns that this source gives: those that others give, and those of roles.csv.
_RESERVED = (
    *("friends", "partners", "personal_posts", "privacy", "threads", "replies", "likes_given", "sequence", "positive"),
    *("negative", "replies_received", "shares", "likes", "follow_ups", "helps", "comments", "help_share", "own_share"),
    *INTENTS,
    *OF_TEXT,
    *("ask_share", "tell_share", "answer_share", "discuss_share", "thanks_share"),
    *("negative_share", "role", "description", "share", "share_low", "share_high", "recovered"),
)


def with_own(features: Features, own: OwnFeatures | None) -> Features:
    """A value by member holds in all their windows. What the table lacks is unknown, and adds nothing to a distance."""
    if own is None:
        return features
    if own.window not in (None, features.windows.unit):
        problem = f"Your own features are by {own.window}, and the windows by {features.windows.unit}."
        raise SettingsError(Note(problem, Remedy("Make them agree", "window", (str(own.window),))))
    if taken := [f'"{name}"' for name in own.values if name in (*features.values, *_RESERVED)]:
        raise InputError(f"socroles has a feature of its own called {listed(taken)}. Give your column another name.")
    keys = features.labelled_keys().astype("str")
    values = own.values.reindex(pd.MultiIndex.from_frame(keys) if own.window else keys["member_id"])
    lacking = int(values.isna().all(axis=1).sum())
    if lacking == len(values):
        raise InputError("Your own features are about no member and window that is analysed.")
    notes = [f"Your own features say nothing of {counted(lacking, 'row')} of {len(values):,}."] if lacking else []
    return replace(
        features,
        values=pd.concat([features.values, values.reset_index(drop=True)], axis=1),
        own=tuple(own.values),
        notes=(*features.notes, *notes),
    )
