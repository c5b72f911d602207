"""How well the default roles hold: `python -m benchmarks.roles SOURCE...` prints a row for each export.

Without a source, it prints how often the intervals of the shares cover the planted ones in simulations.
"""

import sys
from itertools import combinations

import numpy as np
import pandas as pd
from sklearn.metrics import adjusted_rand_score

from socroles_core import View, analyze, simulate

HEADER = (
    "| source | roles | clear role | answerers help | recovered | refits agree | seeds agree | beyond chance |\n"
    "|---|---|---|---|---|---|---|---|"
)


def seed_agreement(analysis: View) -> float:
    """The lowest adjusted Rand index between any two of six seeds."""
    labels = [analysis.with_settings({"seed": seed}).roles.strongest for seed in range(6)]
    return min(adjusted_rand_score(*pair) for pair in combinations(labels, 2))


def answerers_helping(analysis: View) -> float | None:
    """Of the rows held High in a role named for answering, the share that mostly help; the lowest of such roles."""
    roles, values = analysis.roles, analysis.features.values
    named = [role for role, name in enumerate(roles.names) if "answerers" in name]
    held = [values[roles.memberships[:, role] >= 0.75] for role in named]
    return min(((2 * rows["helps"] > rows["messages"]).mean() for rows in held), default=None)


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
    helping, changes = answerers_helping(analysis), analysis.patterns.table.query("kind == 'change'")
    cells = [
        analysis.community.name,
        str(len(analysis.roles.names)),
        f"{analysis.roles.high_share:.0%}",
        "–" if helping is None else f"{helping:.0%}",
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
