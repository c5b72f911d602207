"""What kept ties foretell on any exports: `python -m benchmarks.ties SOURCE...` prints a row for each."""

import sys
from typing import NamedTuple

import numpy as np

from socroles_core import View, analyze

HEADER = "| source | ties | beyond chance | kept early | foresight | busiest pairs |\n|---|---|---|---|---|---|"


class Foresight(NamedTuple):
    kept: float  # the share of ties
    of_kept: float  # how many times as often those pairs meet again as all tied pairs do
    of_busiest: float  # the same for equally many tied pairs, taken by the product of their members' messages


def tie_foresight(analysis: View) -> Foresight | None:
    """Of the ties in the first 60% of messages; None if no tied pair shares a later thread."""
    acts = analysis.activity.frame("SELECT author, thread, CAST(created_at AS DATE) AS day FROM acts ORDER BY seq")
    last_day = acts["day"].iloc[int(0.6 * len(acts))]
    graph = analysis.with_settings({"graph.period.end": last_day}).graph
    ties, is_later = graph.ties, acts["day"] > last_day
    later = acts[is_later].dropna().groupby("author")["thread"].agg(set).to_dict()
    ends = zip(ties.source, ties.target, strict=True)
    meet = np.array([not later.get(one, set()).isdisjoint(later.get(other, ())) for one, other in ends])
    if not meet.any():
        return None
    messages = np.bincount(acts.loc[~is_later, "author"].dropna().astype(int), minlength=len(ties.member_ids))
    busiest = np.argsort(-messages[ties.source] * messages[ties.target], kind="stable")[: graph.kept.sum()]
    return Foresight(graph.kept.mean(), meet[graph.kept].mean() / meet.mean(), meet[busiest].mean() / meet.mean())


def row(analysis: View) -> str:
    ties, found = analysis.graph.ties, tie_foresight(analysis)
    foresight = f"{found.kept:.0%} | {found.of_kept:.1f} | {found.of_busiest:.1f}" if found else "– | – | –"
    return f"| {analysis.community.name} | {len(ties):,} | {ties.beyond_chance.sum():,} | {foresight} |"


if __name__ == "__main__":
    print(HEADER)
    for source in sys.argv[1:]:
        print(row(analyze(source)), flush=True)
