"""Ties in chat against human labels: `python -m benchmarks.chat LOGS.zip LINKS.zip`.

The two archives hold the Ubuntu IRC logs of Kummerfeld et al. (2019) and their annotations, under matching names.
"""

import sys
import zipfile
from datetime import timedelta
from pathlib import Path

import pandas as pd

from socroles_core import analyze, read
from socroles_core.scratch import scratch_folder

FIRST_LABELLED_LINE = 1_000


def pair_scores(logs: Path, links: Path, *, exact_times: bool) -> tuple[float, float, float]:
    """Precision, recall and F1 of the pairs of members who answer each other in each log's labelled lines.

    The logs have times to the minute. For `exact_times`, each minute's messages are spread evenly over it, in order,
    and read again as a table.
    """
    messages = read(logs).messages
    log_and_line = messages["message_id"].str.rsplit(":", n=1, expand=True)
    messages = messages.assign(log=log_and_line[0].str.split(".").str[0], line=log_and_line[1].astype(int))
    messages = messages.sort_values(["log", "line"])
    folder = scratch_folder()
    source = _with_exact_times(messages, folder.path / "chat.csv") if exact_times else logs
    activity = analyze(source, settings={"scope.include_bots": True}).activity
    answers = activity.frame(
        """SELECT message_id, acts.author, acts.target FROM acts JOIN messages USING (row)
           WHERE acts.author IS NOT NULL AND acts.target IS NOT NULL"""
    ).merge(messages[messages["line"] >= FIRST_LABELLED_LINE], on="message_id")
    ids = activity.member_ids
    found = {(row.log, frozenset(ids[[row.author, row.target]])) for row in answers.itertuples()}
    true = _labelled_pairs(links, messages.set_index(["log", "line"])["author_id"].to_dict())
    right = len(found & true)
    return right / len(found), right / len(true), 2 * right / (len(found) + len(true))


def _with_exact_times(messages: pd.DataFrame, path: Path) -> Path:
    minute = messages.groupby("created_at")["line"]
    times = messages["created_at"] + minute.cumcount() / minute.transform("size") * timedelta(minutes=1)
    table = messages[["message_id", "author_id", "text"]].assign(created_at=times)
    table.to_csv(path, index=False, date_format="%Y-%m-%d %H:%M:%S.%f")
    return path


def _labelled_pairs(links: Path, authors: dict[tuple[str, int], str]) -> set[tuple[str, frozenset[str]]]:
    pairs = set()
    with zipfile.ZipFile(links) as archive:
        for name in archive.namelist():
            log = Path(name).name.split(".")[0]
            for link in archive.read(name).decode().splitlines():
                ends = [(log, int(line)) for line in link.split()[:2]]
                if len(pair := frozenset(authors[end] for end in ends if end in authors)) == 2:
                    pairs.add((log, pair))
    return pairs


if __name__ == "__main__":
    print("| times | precision | recall | F1 |\n|---|---|---|---|")
    for times, exact in (("to the minute", False), ("exact", True)):
        scores = pair_scores(Path(sys.argv[1]), Path(sys.argv[2]), exact_times=exact)
        print(f"| {times} | {' | '.join(f'{score:.2f}' for score in scores)} |")
