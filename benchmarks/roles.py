"""How well the default roles hold: `python -m benchmarks.roles SOURCE...` prints a row for each export.

Without a source, it prints how often the intervals of the shares cover the planted ones in simulations.
"""

import shutil
import sys
from dataclasses import replace
from itertools import combinations

import numpy as np
import pandas as pd
import pyarrow.parquet as pq
from scipy.optimize import linear_sum_assignment
from sklearn.metrics import adjusted_rand_score

from socroles_core import View, analyze, simulate
from socroles_core.scratch import scratch_folder

HEADER = (
    "| source | roles | clear role | kept when shuffled | recovered | refits agree | seeds agree | beyond chance |\n"
    "|---|---|---|---|---|---|---|---|"
)


def seed_agreement(analysis: View) -> float:
    """The lowest adjusted Rand index between any two of six seeds."""
    labels = [analysis.with_settings({"seed": seed}).roles.strongest for seed in range(6)]
    return min(adjusted_rand_score(*pair) for pair in combinations(labels, 2))


def kept_when_shuffled(analysis: View) -> float:
    """The share of rows that keep their role, under the best matching, once texts and titles have changed places."""
    community, folder, random = analysis.community, scratch_folder(), np.random.default_rng(0)
    shutil.copytree(
        community.folder.path,
        folder.path,
        ignore=shutil.ignore_patterns("judge*", "*.by-row", "*.json", ".*"),
        dirs_exist_ok=True,
    )
    messages = pq.read_table(community.path("messages"))
    for name in ("text", "title"):
        order, has_one = np.arange(len(messages)), messages[name].is_valid().to_numpy()
        order[has_one] = random.permutation(order[has_one])
        messages = messages.set_column(messages.column_names.index(name), name, messages[name].take(order))
    pq.write_table(messages, folder.path / "messages.parquet")
    shuffled = View(replace(community, folder=folder, saved_digest=None))
    before, after = (
        own.features.labelled_keys().astype(str).assign(role=own.roles.strongest) for own in (analysis, shuffled)
    )
    rows = before.merge(after, on=["member_id", "window"])
    table = pd.crosstab(rows["role_x"], rows["role_y"]).to_numpy()
    return float(table[linear_sum_assignment(table, maximize=True)].sum() / table.sum())


def refit_agreement(analysis: View) -> float:
    """The mean adjusted Rand index with five whole analyses, each without another fifth of the members."""
    roles, features = analysis.roles, analysis.features
    member_ids = np.random.default_rng(0).permutation(features.member_ids.to_numpy())
    same = {"roles.c": len(roles.names), "window": features.windows.unit}
    refits = [analysis.with_settings({**same, "scope.left_out": list(member_ids[fifth::5])}) for fifth in range(5)]
    labels = [refit.roles.applied_to(features).strongest for refit in refits]
    return float(np.mean([adjusted_rand_score(roles.strongest, own) for own in labels]))


def coverage(simulations: int = 40) -> float:
    """The share of 90% intervals that hold their planted role's share, taken over all simulations' rows."""
    found, planted = [], []
    for seed in range(simulations):
        simulation = simulate(200, 6_000, seed)
        analysis, truth = View(simulation.community()).with_settings({"roles.c": 5}), simulation.truth()["roles"]
        rows = analysis.features.labelled_keys().astype(str).assign(found=analysis.roles.strongest).merge(truth)
        found.append(analysis.role_stability.set_axis(pd.crosstab(rows["found"], rows["role"]).idxmax(axis=1)))
        planted.append(rows["role"])
    intervals = pd.concat(found)
    shares = pd.concat(planted).value_counts(normalize=True)[intervals.index].to_numpy()
    return float(((intervals["share_low"] <= shares) & (shares <= intervals["share_high"])).mean())


def row(analysis: View) -> str:
    changes = analysis.patterns.table.query("kind == 'change'")
    cells = [
        analysis.community.name,
        str(len(analysis.roles.names)),
        f"{analysis.roles.high_share:.0%}",
        f"{kept_when_shuffled(analysis):.0%}",
        f"{analysis.role_stability['recovered'].mean():.0%}",
        f"{refit_agreement(analysis):.2f}",
        f"{seed_agreement(analysis):.2f}",
        f"{changes['beyond_chance'].sum()} of {len(changes)}",
    ]
    return f"| {' | '.join(cells)} |"


if __name__ == "__main__":
    if sources := sys.argv[1:]:
        print(HEADER)
        for source in sources:
            print(row(analyze(source)), flush=True)
    else:
        print(f"{coverage():.0%} of the intervals cover the planted share")
