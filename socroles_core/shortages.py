"""What to say when the machine runs out of memory or disk, or a file cannot be used."""

import errno
import shutil
import tempfile
from pathlib import Path

NEARLY_FULL = 200 * 2**20  # bytes


def worded_shortage(error: OSError | MemoryError, names_files: bool = True) -> str:
    """Libraries seldom say which file they could not write, so the temporary folder's disk is looked at."""
    if isinstance(error, MemoryError):
        return "There is not enough memory for this. Close other programs, or narrow the dates or sections."
    said = error.strerror or str(error)
    if error.errno not in (errno.ENOSPC, errno.EDQUOT) and "No space left" not in said:
        if not names_files:
            return f"A file could not be read or written: {said}."
        return f"{error.filename}: {said}." if error.filename else str(error)
    temporary, named = Path(tempfile.gettempdir()), str(error.filename or said)
    if f"{temporary / 'socroles-'}" in named or shutil.disk_usage(temporary).free < NEARLY_FULL:
        where = f" {temporary}" if names_files else ""
        return f"The disk of the temporary folder{where} is full. Free some space, or set TMPDIR to another folder."
    folder = Path(error.filename).parent if names_files and error.filename else "the folder that is being saved to"
    return f"The disk of {folder} is full. Free some space, and try again."
