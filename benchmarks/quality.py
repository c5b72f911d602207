"""How well the defaults do on any exports: `python -m benchmarks.quality SOURCE...` prints a row for each."""

import sys

from socroles_core import View, analyze

HEADER = "| source | no class | harsh | follows volume | AUC | best baseline |\n|---|---|---|---|---|---|"


def row(analysis: View) -> str:
    members, backtest = analysis.members, analysis.forecast.backtest if analysis.forecast else None
    regulars = members[members["messages"] >= 10]
    cells = [
        (regulars["class"].isna().mean() if len(regulars) else None, ".0%"),
        (members["class"].isin(analysis.classes.harsh).sum(), ","),
        (members.query("messages > 0")[["usefulness", "messages"]].corr("spearman").iat[0, 1], ".2f"),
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
