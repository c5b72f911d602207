"""One module per format, each yielding the three tables (or documents) and nothing else."""

from socroles_core.readers.io.files import SourceFile
from socroles_core.readers.io.sources import source_files
from socroles_core.readers.reading import collect, collect_files, read, source_name
from socroles_core.readers.recognition import sort_files

__all__ = ["SourceFile", "collect", "collect_files", "read", "sort_files", "source_files", "source_name"]
