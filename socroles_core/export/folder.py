"""A folder of results, which changes whole or not at all, and never at the cost of somebody's own file."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from socroles_core.errors import InputError
from socroles_core.library import is_saved
from socroles_core.scratch import folder_beside

# Each file's name, with a pattern that only what socroles writes into one of that name matches.
Files = Mapping[str, str]

OPENING_BYTES = 4096


def check_folder(folder: Path, files: Files, inputs: Iterable[Path] = ()) -> None:
    """Earlier results may be replaced, but no other file that happens to have such a name, and none of the inputs."""
    if folder.is_file():
        raise InputError(f"{folder} is a file. Name a folder for the results.")
    if is_saved(folder):
        raise InputError(f"{folder} is a saved community, which is no place for results. Choose another folder.")
    read = [path for path in inputs if path.exists()]
    for path in (folder / name for name in files if (folder / name).exists()):
        if any(path.samefile(source) or folder.samefile(source) for source in read):
            raise InputError(f"{path} is among the sources, and the results would replace it. Choose another folder.")
        if not (path.is_file() and re.search(files[path.name], _opening(path))):
            raise InputError(f"{folder} holds a {path.name} that socroles did not write there. Choose another folder.")


@contextmanager
def replacing(folder: Path, files: Files) -> Iterator[Path]:
    """A folder aside in which to make the files, so that a failure leaves earlier results as they were."""
    check_folder(folder, files)
    folder.mkdir(parents=True, exist_ok=True)
    with folder_beside(folder, ".writing-") as aside:
        yield aside.path
        for name in files:
            if (aside.path / name).exists():
                (aside.path / name).replace(folder / name)
            else:
                (folder / name).unlink(missing_ok=True)  # of an earlier run, and no longer true


def _opening(path: Path) -> str:
    """A settings file has its mark at the end, and is read whole."""
    with path.open("rb") as file:
        return file.read(-1 if path.suffix == ".toml" else OPENING_BYTES).decode("utf-8-sig", errors="replace")
