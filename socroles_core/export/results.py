"""Writing all results into a folder, whole or not at all."""

import io
import json
import re
import zipfile
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

import pyarrow as pa

from socroles_core.audience import View
from socroles_core.common import silent
from socroles_core.errors import InputError
from socroles_core.export.csv import write_csv
from socroles_core.export.gexf import gexf_text
from socroles_core.export.report import report_html
from socroles_core.export.summary import settings_toml, summary_of
from socroles_core.export.tables import TABLES
from socroles_core.library import is_saved
from socroles_core.scratch import folder_beside, scratch_folder

# Each file, with what only socroles writes into one of that name.
FILES = {
    "summary.json": r'\A\{\s+"community":[\s\S]+"simulated":',
    **{f"{name}.csv": rf"\A{table.first_columns}\b" for name, table in TABLES.items()},
    "graph.gexf": r"<creator>socroles</creator>",
    "report.html": r"""content="default-src 'none'[\s\S]+: report</title>""",
    "settings.toml": r"\[origin\]\s+version = ",
}
OPENING_BYTES = 4096
SIDE_BY_SIDE_UP_TO = 300_000  # members; with more, memory matters more than the second core


def check_target(folder: Path, inputs: Iterable[Path] = ()) -> None:
    """Earlier results may be replaced, but no other file that happens to have such a name, and none of the inputs."""
    if folder.is_file():
        raise InputError(f"{folder} is a file. Name a folder for the results.")
    if is_saved(folder):
        raise InputError(
            f"{folder} is a saved community, whose settings the results would replace. Choose another folder."
        )
    read = [path for path in inputs if path.exists()]
    for path in (folder / name for name in FILES if (folder / name).exists()):
        if any(path.samefile(source) or folder.samefile(source) for source in read):
            raise InputError(f"{path} is among the sources, and the results would replace it. Choose another folder.")
        if not _is_result(path):
            raise InputError(f"{folder} holds a {path.name} that socroles did not write there. Choose another folder.")


def _is_result(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        content = file.read(OPENING_BYTES if path.suffix != ".toml" else -1)
    return re.search(FILES[path.name], content.decode("utf-8-sig", errors="replace")) is not None


def write_results(analysis: View, folder: str | Path) -> None:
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


def _write_files(analysis: View, folder: Path) -> None:
    def write_table(name: str, of: View) -> None:
        of.progress(f"Writing {name}.csv", None)
        write_csv(TABLES[name].make(of), folder / f"{name}.csv")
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


def results_zip(analysis: View) -> bytes:
    packed = io.BytesIO()
    with scratch_folder() as folder, zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        write_results(analysis, folder.path)
        for path in sorted(folder.path.iterdir()):
            archive.write(path, path.name)
    return packed.getvalue()
