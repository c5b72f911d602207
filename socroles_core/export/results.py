"""Writing all results into a folder, whole or not at all."""

import io
import json
import zipfile
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

import pyarrow as pa

from socroles_core.analysis import Analysis
from socroles_core.common import silent
from socroles_core.errors import InputError
from socroles_core.export.csv import write_csv
from socroles_core.export.gexf import gexf_text
from socroles_core.export.report import report_html
from socroles_core.export.summary import settings_toml, summary_of
from socroles_core.export.tables import TABLES
from socroles_core.library import is_saved_community
from socroles_core.scratch import folder_beside, scratch_folder

FILES = ("summary.json", *(f"{name}.csv" for name in TABLES), "graph.gexf", "report.html", "settings.toml")
SIDE_BY_SIDE_UP_TO = 300_000  # members; with more, memory matters more than the second core


def check_target(folder: Path) -> None:
    """Earlier results may be replaced, but not an export that happens to have a members.csv of its own."""
    if folder.is_file():
        raise InputError(f"{folder} is a file. Name a folder for the results.")
    if is_saved_community(folder):
        raise InputError(
            f"{folder} is a saved community, whose settings the results would replace. Choose another folder."
        )
    in_the_way = [name for name in FILES if name != "settings.toml" and (folder / name).exists()]
    is_earlier_result = (folder / "summary.json").exists() and (folder / "graph.gexf").exists()
    if in_the_way and not is_earlier_result:
        raise InputError(f"{folder} holds a {in_the_way[0]} that socroles did not write there. Choose another folder.")


def write_results(analysis: Analysis, folder: str | Path) -> None:
    """The files are made aside first, so that a failure leaves earlier results as they were."""
    folder = Path(folder)
    check_target(folder)
    analysis.check()
    folder.mkdir(parents=True, exist_ok=True)
    with folder_beside(folder, ".writing-") as aside:
        fresh = aside.path
        _write_files(analysis, fresh)
        for name in FILES:
            if (fresh / name).exists():
                (fresh / name).replace(folder / name)
            else:
                (folder / name).unlink(missing_ok=True)  # of an earlier run, and no longer true


def _write_files(analysis: Analysis, folder: Path) -> None:
    def write_table(name: str, of: Analysis) -> None:
        of.progress(f"Writing {name}.csv", None)
        write_csv(TABLES[name](of), folder / f"{name}.csv")
        pa.default_memory_pool().release_unused()

    def write_text(name: str, pieces: Iterable[str]) -> None:
        with (folder / name).open("w", encoding="utf-8", newline="\n") as file:
            file.writelines(pieces)

    # Most stages keep one core busy, so the large tables are made beside the advice and the report.
    quiet = analysis.with_progress(silent)
    own = ("advice", "patterns") if analysis.has_messages else ()
    beside = [name for name in TABLES if name not in own] if analysis.has_messages else ["ties"]
    with ThreadPoolExecutor(1) as second:
        jobs = [second.submit(write_table, name, quiet) for name in beside]
        jobs.append(second.submit(write_text, "graph.gexf", gexf_text(quiet)))
        jobs.append(second.submit(lambda: write_text("settings.toml", [settings_toml(quiet)])))
        if analysis.has_messages and len(analysis.activity.members) > SIDE_BY_SIDE_UP_TO:
            wait(jobs)
        for name in own:
            write_table(name, analysis)
        summary = json.dumps(summary_of(analysis), indent=2, ensure_ascii=False, allow_nan=False)
        write_text("summary.json", [summary, "\n"])
        analysis.progress("Writing the report", None)
        write_text("report.html", [report_html(analysis)])
        for job in jobs:
            job.result()


def results_zip(analysis: Analysis) -> bytes:
    packed = io.BytesIO()
    with scratch_folder() as folder, zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        write_results(analysis, folder.path)
        for path in sorted(folder.path.iterdir()):
            archive.write(path, path.name)
    return packed.getvalue()
