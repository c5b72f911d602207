"""Files that were dropped on the page, kept for as long as their reading may be corrected."""

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import IO

from streamlit.runtime.uploaded_file_manager import UploadedFile

from socroles_core.errors import SocrolesError
from socroles_core.scratch import scratch_folder

MAX_UPLOAD_BYTES = 500 * 2**20


class Dropped:
    """Between readings the files have no name on any disk, so nothing of them can be left behind."""

    def __init__(self, given: Sequence[UploadedFile]) -> None:
        self.size = sum(file.size for file in given)
        if self.size > MAX_UPLOAD_BYTES:
            raise SocrolesError("An upload may hold 500 MB in all. Give larger exports by their path: socroles SOURCE.")
        self._content: IO[bytes] = tempfile.TemporaryFile()  # noqa: SIM115 (it lasts as long as this does)
        self._files = [(file.name, self._content.write(file.getbuffer())) for file in given]

    def forget(self) -> None:
        self._content.close()

    @contextmanager
    def on_disk(self) -> Iterator[list[Path]]:
        with scratch_folder() as folder:
            yield self.write(folder.path)

    def write(self, folder: Path) -> list[Path]:
        """Write the files under the folder, keeping their subfolders, and return what then lies directly in it."""
        self._content.seek(0)
        for number, (name, size) in enumerate(self._files):
            parts = [
                part for part in PurePosixPath(name.replace("\\", "/").replace(":", "_")).parts if part.strip("./")
            ]
            path = folder.joinpath(*parts or ["upload"])
            path = path.with_name(f"{path.stem} ({number}){path.suffix}") if path.exists() else path
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(self._content.read(size))
        return sorted(folder.iterdir())
