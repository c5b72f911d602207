"""Conversations in chat against people's labels: `python -m benchmarks.conversations DATA [--write]`.

DATA holds Slack help channels labelled by Chatterjee et al. (2020) in chat/, and Ubuntu's IRC logs labelled by
Kummerfeld et al. (2019) in irc/. Each Slack channel is scored with weights fitted on the others and on IRC. With
`--write`, the weights fitted on all of them replace the package's.
"""

import sys
import zipfile
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
import tomli_w
from sklearn.linear_model import LogisticRegression

from benchmarks.chat import FIRST_LABELLED_LINE
from socroles_core import read
from socroles_core.features.conversation import starts
from socroles_core.features.conversation.stated import NONE, Stated
from socroles_core.features.conversation.threads import conversation_of
from socroles_core.features.history import stated_in

IRC_WEIGHT = 0.3  # of each of its lines, since it has several times as many, and a far busier channel


class Labelled(NamedTuple):
    stated: Stated
    is_start: pd.Series  # by position, for the labelled messages
    conversation: pd.Series


class Scores(NamedTuple):
    starts: float  # F1
    truly_unanswered: float  # of the conversations shown with no reply
    unanswered_shown: float  # of those that have none


def slack(data: Path) -> Labelled:
    stated, ids = stated_in(read(data / "chat/slack-help.csv"))
    labels = pd.read_csv(data / "chat/slack-help-conversations.csv", dtype=str, index_col="message_id")["conversation"]
    conversation = ids.map(labels) + pd.Series(stated.section).astype(str)
    return Labelled(stated, ~conversation.duplicated(), conversation)


def irc(data: Path) -> Labelled:
    """There, a line that starts a conversation is linked to itself alone."""
    stated, ids = stated_in(read(data / "irc/ubuntu.zip"))
    is_start: dict[tuple[str, int], bool] = {}
    with zipfile.ZipFile(data / "irc/reply-links.zip") as archive:
        for name in archive.namelist():
            for link in archive.read(name).decode().splitlines():
                earlier, later = sorted(map(int, link.split()[:2]))
                line = Path(name).name.split(".")[0], later
                is_start[line] = is_start.get(line, True) and earlier == later
    lines = [(log.split(".")[0], int(line)) for log, line in ids.str.rsplit(":", n=1)]
    found = pd.Series([is_start.get(line) if line[1] >= FIRST_LABELLED_LINE else None for line in lines]).dropna()
    return Labelled(stated, found.astype(bool), pd.Series())


def fitted(slow: Labelled, busy: Labelled, without_section: int = NONE) -> starts.Weights:
    frames = []
    for (stated, is_start, _), weight in ((slow, 1), (busy, IRC_WEIGHT)):
        flow = starts.Flow(stated)
        evidence = list(starts.evidence(flow))
        frame = pd.DataFrame({name: values for _, name, values in evidence}, flow.positions)
        is_used = frame.index.isin(is_start.index) & ((flow.section != without_section) | (stated is busy.stated))
        frames.append(frame[is_used].astype(float).assign(label=is_start, weight=weight))
    cases, weights = pd.concat(frames), {}
    for number, model in enumerate(starts.MODELS):
        seen = cases[[name for first, name, _ in evidence if first in starts.MODELS[: number + 1]]]
        fit = LogisticRegression(solver="newton-cholesky")
        fit.fit(seen, cases["label"].astype(bool), cases["weight"])
        found = dict(zip(seen, fit.coef_[0], strict=True))
        found["bias"] += fit.intercept_[0]
        weights[model] = {name: round(float(value), 3) for name, value in found.items()}
    return weights


def held_out(slow: Labelled, busy: Labelled, *unknown: str) -> Scores:
    """With these signs of the texts unknown, as in another language."""
    stated = replace(slow.stated, **{sign: np.full(len(slow.is_start), NONE) for sign in unknown})
    thread, is_start = np.zeros((2, len(stated.time)), int)
    for section in np.unique(stated.section):
        found, is_own = conversation_of(stated, True, fitted(slow, busy, section)), stated.section == section
        thread[is_own], is_start[is_own] = found.thread[is_own], found.starts[is_own]
    shown, true = (pd.Series(stated.author).groupby(by).transform("nunique") == 1 for by in (thread, slow.conversation))
    is_start = is_start == 1
    return Scores(
        2 * (is_start & slow.is_start).sum() / (is_start.sum() + slow.is_start.sum()),
        true[shown & is_start].mean(),
        shown[true & slow.is_start].mean(),
    )


if __name__ == "__main__":
    labelled = slack(Path(sys.argv[1])), irc(Path(sys.argv[1]))
    print(
        "| texts | starts, F1 | of those shown with no reply, truly so | of those with none, shown |\n|---|---|---|---|"
    )
    for texts, signs in (("in English", ()), ("without the English signs", ("greets",))):
        print(f"| {texts} | {' | '.join(f'{score:.2f}' for score in held_out(*labelled, *signs))} |")
    if "--write" in sys.argv:
        heading = "# Log odds that a message starts a conversation. Written by benchmarks/conversations.py.\n\n"
        Path(starts.__file__).with_suffix(".toml").write_text(heading + tomli_w.dumps(fitted(*labelled)))
