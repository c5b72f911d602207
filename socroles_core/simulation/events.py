"""The messages and reactions of a simulated population, as numbers."""

import numpy as np
import pandas as pd

from socroles_core.common import FloatArray, IntArray
from socroles_core.simulation import story, subjects
from socroles_core.simulation.plan import (
    ATTACK_SHARE,
    BRIDGE_EVERY,
    BRIDGING_SHARE,
    FIRST_MONTH,
    LOYALTY_TO_GROUP,
    MONTHS,
)
from socroles_core.simulation.population import ROLE_NAMES, Population, drawn_columns, habit

MONTH_STARTS = pd.date_range(FIRST_MONTH, periods=MONTHS + 1, freq="MS", unit="s").to_numpy().astype(np.int64)
REACTION_KINDS = ("like", "dislike", "share", "poll_vote")
POLL_SHARE = 0.04  # of threads
TO_QUESTIONS = 16  # times as readily a helper turns to a question as to a host's thread, and others the reverse
NESTED_SHARE = 0.4  # of replies answer the one before them, and the rest the thread's start


def messages_of(population: Population, count: int, random: np.random.Generator, has_story: bool) -> pd.DataFrame:
    """Exactly `count` messages in order of time; `root` and `parent` are positions among them."""
    stints = population.stints
    thread_rate, reply_rate = habit("threads"), habit("replies")
    expected = (thread_rate + reply_rate)[stints["role"]] * stints["vigour"].to_numpy()
    at_least = int(count >= len(stints))  # so that the planted role shows in every month of a stay
    beyond = np.maximum(expected * count / expected.sum() - at_least, 0.01)
    stint = np.repeat(
        np.arange(len(stints)), at_least + random.multinomial(count - at_least * len(stints), beyond / beyond.sum())
    )
    author, month, role = (stints[column].to_numpy(np.int32)[stint] for column in ("member", "month", "role"))
    group = population.members["group"].to_numpy(np.int32)[author]
    is_flamer = population.members["is_flamer"].to_numpy()[author]

    starts = (random.random(count) < (thread_rate / (thread_rate + reply_rate))[role]) & ~is_flamer
    starts[np.unique(month, return_index=True)[1]] = True  # every month has a thread to answer
    threads, replies = np.flatnonzero(starts), np.flatnonzero(~starts)
    strays = ~starts & (author % BRIDGE_EVERY == 0) & (random.random(count) < BRIDGING_SHARE)
    group = (group + strays) % (group.max() + 1)
    draw_of_thread = habit("draw")[role[threads]] * random.lognormal(0, 0.5, len(threads))
    if has_story:
        draw_of_thread *= story.heeded(month[threads], random)
    root: IntArray = np.arange(count)
    is_question, is_helper = role[threads] != ROLE_NAMES.index("host"), role[replies] == ROLE_NAMES.index("helper")
    for own, leaning in ((replies[is_helper], TO_QUESTIONS), (replies[~is_helper], 1 / TO_QUESTIONS)):
        pull = draw_of_thread * np.where(is_question, leaning, 1)
        root[own] = threads[_pick(month[threads], group[threads], pull, month[own], group[own], random)]
    if has_story:
        root = story.quarrel(root, month, is_flamer)
    time = random.integers(MONTH_STARTS[month], MONTH_STARTS[month + 1] - 3600)
    time[replies] = _soon_after(time[root[replies]], month[replies], random)

    messages = pd.DataFrame(
        {
            "author": author,
            "month": month,
            "role": role,
            "group": group[root],
            "time": time,
            "is_poll": starts & (random.random(count) < POLL_SHARE),
            "is_attack": is_flamer & ~starts & (random.random(count) < ATTACK_SHARE),
            "is_personal": random.random(count) < habit("personal")[role],
            "media": drawn_columns(habit("media").astype(np.float32)[role], random).astype(np.int8),
        }
    )
    order = np.lexsort((~starts, time))
    messages = messages.take(order).reset_index(drop=True)
    messages["root"] = np.argsort(order)[root[order]]
    messages["parent"] = _parents(messages["root"].to_numpy(), random)
    roots = messages["root"].to_numpy()
    subject = messages["group"] % len(subjects.SECTIONS) * subjects.PER_SECTION + roots % subjects.PER_SECTION
    messages["subject"] = story.subjects(messages, subject.to_numpy(), random) if has_story else subject
    return messages


def reactions_of(population: Population, messages: pd.DataFrame, random: np.random.Generator) -> pd.DataFrame:
    stints = population.stints[~population.members["is_flamer"].to_numpy()[population.stints["member"]]]
    likes = habit("likes_given")[stints["role"]] * stints["vigour"].to_numpy()
    is_attack = messages["is_attack"].to_numpy()
    appeal = habit("appeal")[messages["role"]] * ~population.members["is_flamer"].to_numpy()[messages["author"]]
    per_like_and_pull = ((1.0, appeal), (0.01, is_attack * 1.0), (0.1, appeal**3), (0.05, messages["is_poll"] * 1.0))
    found = []
    for kind, (per_like, pull) in enumerate(per_like_and_pull):
        options = messages[np.asarray(pull) > 0][["month", "group", "author", "time"]]
        giving = stints.loc[stints.index.repeat(random.poisson(likes * per_like)), ["member", "month"]]
        giving = giving[giving["month"].isin(options["month"].unique())]
        member, month = giving["member"].to_numpy(), giving["month"].to_numpy()
        chosen = _pick(
            options["month"].to_numpy(),
            options["group"].to_numpy(),
            np.asarray(pull)[options.index],
            month,
            population.members["group"].to_numpy()[member],
            random,
        )
        time = _soon_after(options["time"].to_numpy()[chosen], month, random)
        reactions = pd.DataFrame({"member": member, "message": options.index[chosen], "time": time, "kind": kind})
        found.append(reactions[member != options["author"].to_numpy()[chosen]].drop_duplicates(["member", "message"]))
    return pd.concat(found, ignore_index=True)


def _pick(
    month: IntArray, group: IntArray, pull: FloatArray, in_month: IntArray, own: IntArray, random: np.random.Generator
) -> IntArray:
    """For each chooser, an option of their month in proportion to its pull, mostly from their own group."""
    groups = int(max(group.max(initial=0), own.max(initial=0))) + 1
    cell = month.astype(np.int64) * groups + group
    order = np.argsort(cell, kind="stable")
    bounds = np.searchsorted(cell[order], np.arange(MONTHS * groups + 1))
    month_cell = in_month.astype(np.int64) * groups
    low, high = bounds[month_cell + own], bounds[month_cell + own + 1]
    roams = (low == high) | (random.random(len(own)) > LOYALTY_TO_GROUP)
    low, high = np.where(roams, bounds[month_cell], low), np.where(roams, bounds[month_cell + groups], high)
    reach = np.r_[0, np.cumsum(pull[order])]
    return order[
        (np.searchsorted(reach, random.uniform(reach[low], reach[high]), side="right") - 1).clip(low, high - 1)
    ]


def _soon_after(time: IntArray, month: IntArray, random: np.random.Generator) -> IntArray:
    room = MONTH_STARTS[month + 1] - 1 - time
    return time + np.ceil(room * random.beta(0.8, 10, len(time))).astype(np.int64)


def _parents(root: IntArray, random: np.random.Generator) -> IntArray:
    by_thread = np.argsort(root, kind="stable")
    before = np.empty_like(root)
    before[by_thread] = np.roll(by_thread, 1)
    parent = np.where(random.random(len(root)) < NESTED_SHARE, before, root)
    return np.where(root == np.arange(len(root)), -1, parent)
