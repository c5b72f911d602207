"""A comparison as files."""

from pathlib import Path

from socroles_core.comparison import Comparison
from socroles_core.export.csv import write_csv
from socroles_core.export.folder import replacing
from socroles_core.export.markdown import as_text
from socroles_core.export.tables import DECIMALS

FILES = {
    "comparison.csv": r"\Arole,community,share",
    "differences.csv": r"\Akind,name,is_share,a,",
    "comparison.md": r"\A# A comparison by socroles",
}


def write_comparison(comparison: Comparison, folder: str | Path) -> None:
    """comparison.csv has the roles' shares, differences.csv everything, and comparison.md the roles and findings."""
    with replacing(Path(folder), FILES) as fresh:
        write_csv(comparison.shares.round(DECIMALS), fresh / "comparison.csv")
        write_csv(comparison.differences.round(DECIMALS), fresh / "differences.csv")
        (fresh / "comparison.md").write_text(_text(comparison), encoding="utf-8", newline="\n")


def _text(comparison: Comparison) -> str:
    roles, (one, other) = comparison.roles, comparison.names
    lines = [
        "# A comparison by socroles",
        "",
        f"In differences.csv, `a` is {one} and `b` is {other}.",
        "Intervals hold 90% of the resamples of members, with the roles held as fitted.",
        "All tests together have a false discovery rate of 5%.",
        *comparison.notes,
        "",
        "## Roles",
        "",
        *(f"- **{name}.** {about}" for name, about in zip(roles.names, roles.descriptions, strict=True)),
        "",
        "## More than chance",
        "",
        *(f"- {as_text(sentence)}" for sentence in comparison.sentences()),
    ]
    return "\n".join(lines) + "\n"
