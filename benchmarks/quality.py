"""How well the defaults do on any exports: `python -m benchmarks.quality SOURCE...` prints a row for each."""

import sys
from itertools import combinations

from sklearn.metrics import adjusted_rand_score

from socroles_core import View, analyze

HEADER = "| source | clear role | seeds agree | no class | harsh | AUC | best baseline |\n|---|---|---|---|---|---|---|"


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


def row(analysis: View) -> str:
    members, backtest = analysis.members, analysis.forecast.backtest if analysis.forecast else None
    regulars = members[members["messages"] >= 10]
    cells = [
        (analysis.roles.high_share, ".0%"),
        (seed_agreement(analysis), ".2f"),
        (regulars["class"].isna().mean() if len(regulars) else None, ".0%"),
        (members["class"].isin(analysis.classes.harsh).sum(), ","),
        (backtest and backtest.auc, ".2f"),
        (backtest and max(backtest.auc_by_count, backtest.auc_by_recency), ".2f"),
    ]
    return " | ".join(
        ["", analysis.community.name, *("–" if value is None else format(value, form) for value, form in cells), ""]
    ).strip()


if __name__ == "__main__":
    print(HEADER)
    for source in sys.argv[1:]:
        print(row(analyze(source)), flush=True)
