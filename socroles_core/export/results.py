"""Writing all results into a folder, whole or not at all."""

import io
import json
import zipfile
from collections.abc import Iterable
from contextlib import nullcontext
from pathlib import Path

from socroles_core.audience import View
from socroles_core.common import silent
from socroles_core.executor import beside
from socroles_core.export.csv import write_csv, write_csv_in_pieces
from socroles_core.export.folder import replacing
from socroles_core.export.gexf import gexf_text
from socroles_core.export.methods import methods_text
from socroles_core.export.note import note_text
from socroles_core.export.report import report_html
from socroles_core.export.summary import settings_toml, summary_of
from socroles_core.export.tables import DECIMALS, TABLES
from socroles_core.paging import page_out
from socroles_core.scratch import scratch_folder

# Each file, with what only socroles writes into one of that name.
FILES = {
    "summary.json": r'\A\{\s+"community":[\s\S]+"simulated":',
    **{f"{name}.csv": rf"\A{table.first_columns}\b" for name, table in TABLES.items()},
    "survey.csv": r"\Ac,m,partition_coefficient",
    "methods.md": r"\A# Methods\s+The analysis was made with socroles",
    "note.md": r"\A# .+: .*\d{4}\s+(This covers|There w(as|ere)|It was quiet)",
    "graph.gexf": r"<creator>socroles</creator>",
    "report.html": r"""content="default-src 'none'[\s\S]+: report</title>""",
    "settings.toml": r"\[origin\]\s+version = ",
}
SIDE_BY_SIDE_UP_TO = 3_000_000  # messages; with more, memory matters more than the second core


def write_results(analysis: View, folder: str | Path, survey: bool = False) -> None:
    """Write every table, graph.gexf, report.html, note.md, methods.md, summary.json and settings.toml.

    With `survey`, also survey.csv, which takes some dozens of fits. Earlier results there are replaced once the new
    ones are complete, and an InputError refuses a folder in which another file would be.
    """
    analysis.check()
    with replacing(Path(folder), FILES) as fresh:
        _write_files(analysis, fresh)
        if survey:
            write_csv(analysis.role_survey.round(DECIMALS), fresh / "survey.csv")


def _write_files(analysis: View, folder: Path) -> None:
    def write_table(name: str, of: View) -> None:
        of.progress(f"Writing {name}.csv", None)
        table = TABLES[name]
        write_csv_in_pieces(table.pieces(of) if table.pieces else iter([table.make(of)]), folder / f"{name}.csv")
        page_out()

    def write_text(name: str, pieces: Iterable[str]) -> None:
        with (folder / name).open("w", encoding="utf-8", newline="\n") as file:
            file.writelines(pieces)

    # Most stages keep one core busy, so the large tables are made beside the advice and the report.
    quiet = analysis.with_progress(silent)
    own = ("advice", "patterns") if analysis.has_messages else ()
    allowed = [name for name, table in TABLES.items() if analysis.may(table.needs)]

    def write_others() -> None:
        for name in [name for name in allowed if name not in own] if analysis.has_messages else ["ties"]:
            write_table(name, quiet)
        write_text("graph.gexf", gexf_text(quiet))
        write_text("settings.toml", [settings_toml(quiet)])

    is_large = analysis.has_messages and analysis.activity.totals.messages > SIDE_BY_SIDE_UP_TO
    if analysis.has_messages:
        _ = analysis.features  # both halves would wait for these, which keep every core busy by themselves
    if is_large:
        write_others()
    with nullcontext() if is_large else beside(write_others):
        for name in own:
            write_table(name, analysis)
        summary = json.dumps(summary_of(analysis), indent=2, ensure_ascii=False, allow_nan=False)
        write_text("summary.json", [summary, "\n"])
        analysis.progress("Writing the report", None)
        write_text("report.html", [report_html(analysis)])
        if analysis.has_messages:
            write_text("note.md", [note_text(analysis)])
        write_text("methods.md", [methods_text(analysis)])


def results_zip(analysis: View) -> bytes:
    packed = io.BytesIO()
    with scratch_folder() as folder, zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        write_results(analysis, folder.path)
        for path in sorted(folder.path.iterdir()):
            archive.write(path, path.name)
    return packed.getvalue()
