"""Which chat messages start a conversation: a logistic model over the channel's rhythm and the signs in each text.

Its weights are in starts.toml, which `python -m benchmarks.conversations` fits on people's labels.
"""

import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files

import numpy as np
import pandas as pd

from socroles_core.common import BoolArray, FloatArray, IntArray
from socroles_core.features.conversation.stated import NONE, Stated, at, latest_by

RECENT = 30  # messages
LONGEST_PAUSE = 7 * 86_400  # seconds; after it, a conversation is over
SLOW = 60  # seconds; the labelled channels are hardly slower, so nothing is made of a longer usual pause
AWAY = 6 * 3600  # seconds after which someone comes fresh, however few wrote meanwhile
MODELS = ("rhythm", "marks", "english")  # each sees what those before it see, and more

Weights = Mapping[str, Mapping[str, float]]


class Flow:
    """The messages outside threads, channel by channel in order of time. Arrays go by place in that order."""

    def __init__(self, stated: Stated) -> None:
        loose = np.flatnonzero(stated.thread == NONE)
        self.stated, self.positions = stated, loose[np.argsort(stated.section[loose], kind="stable")]
        self.seconds, self.author = stated.time[self.positions] / 1e6, stated.author[self.positions]
        self.place, self.section = np.arange(len(loose)), stated.section[self.positions]
        self.before = np.where(np.diff(self.section, prepend=NONE - 1) == 0, self.place - 1, NONE)
        self.addressee = np.where(stated.recipient != NONE, stated.recipient, stated.mention)[self.positions]
        self.own, self.named = (
            latest_by(self.author, self.section, self.place, who) for who in (self.author, self.addressee)
        )

    def since(self, earlier: IntArray) -> FloatArray:
        """The seconds from these messages to each, and LONGEST_PAUSE at most."""
        return np.where(earlier == NONE, LONGEST_PAUSE, np.minimum(self.seconds - self.seconds[earlier], LONGEST_PAUSE))

    def is_recent(self, earlier: IntArray) -> BoolArray:
        """Whether these are among the last few messages before each."""
        return (earlier != NONE) & (self.place - earlier <= RECENT) & (self.since(earlier) < LONGEST_PAUSE)


def evidence(flow: Flow) -> Iterator[tuple[str, str, FloatArray | BoolArray]]:
    """Each piece of evidence, with the first model that sees it and its name."""
    stated, before = flow.stated, flow.before
    pause, is_own = np.log1p(flow.since(before)), (at(flow.author, before) == flow.author) & (flow.author != NONE)
    was_named = latest_by(flow.addressee, flow.section, flow.place, flow.author)
    is_fresh = ~flow.is_recent(flow.own) | (flow.since(flow.own) > AWAY)
    yield "rhythm", "bias", np.ones(len(pause))
    yield "rhythm", "pause", pause
    yield (
        "rhythm",
        "usual_pause",
        pd.Series(pause).groupby(flow.section).transform("mean").to_numpy().clip(max=np.log1p(SLOW)),
    )
    yield "rhythm", "since_own", np.log1p(flow.since(flow.own))
    yield "rhythm", "is_fresh", is_fresh
    yield "rhythm", "experience", np.log1p(pd.Series(pause).groupby([flow.section, flow.author]).cumcount().to_numpy())
    yield "rhythm", "is_first", flow.own == NONE
    yield "rhythm", "follows_own", is_own
    yield "rhythm", "follows_fresh", is_fresh[before] & ~is_own
    yield "rhythm", "names_someone", flow.is_recent(flow.named)
    yield "rhythm", "was_named", flow.is_recent(was_named) & (was_named > flow.own)

    length, has_question = np.log1p(stated.words[flow.positions]), stated.questions[flow.positions] > 0
    follows_question = has_question[before] & ~is_own
    yield "marks", "length", length
    yield "marks", "has_question", has_question
    yield "marks", "fresh_question", has_question & is_fresh
    yield "marks", "follows_question", follows_question
    yield "marks", "states_after_question", follows_question & ~has_question
    for sign in ("greets", "seeks_help", "thanks"):
        yield "english", sign, getattr(stated, sign)[flow.positions] == 1


def starts_in(flow: Flow, weights: Weights | None = None) -> BoolArray:
    """Each message is judged by the model that sees the most of what is known of it."""
    weights, odds = weights or _fitted(), np.zeros((len(MODELS), len(flow.place)))
    for _, name, values in evidence(flow):
        for row, model in enumerate(MODELS):
            odds[row] += weights[model].get(name, 0) * values
    is_english, has_text = flow.stated.greets[flow.positions] != NONE, flow.stated.words[flow.positions].any()
    chosen = np.where(is_english, odds[2], odds[1] if has_text else odds[0])
    return (chosen > 0) | (flow.since(flow.before) >= LONGEST_PAUSE)


@cache
def _fitted() -> Weights:
    return tomllib.loads((files(__package__) / "starts.toml").read_text(encoding="utf-8"))
