"""Opening what earlier releases saved. It is migrated in the open copy, and on disk with the next update."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from socroles_core.community.schema import OPTIONAL_FACTS, ROWS_PER_GROUP, SCHEMAS, conformed
from socroles_core.community.tables import table_path
from socroles_core.library.manifest import damaged
from socroles_core.library.store import file_in


def from_format_1(place: Path, manifest: dict[str, Any], copy: Path) -> dict[str, Any]:
    """Write the tables into `copy` with today's columns, and return the manifest with today's fields.

    Format 1 has no digests. Every row is decoded here, which finds what damage can be found.
    """
    for table, schema in SCHEMAS.items():
        target = table_path(copy, table)
        with pq.ParquetWriter(target, schema) as writer:
            for rows in _decoded(place, target.name, [name for name in schema.names if name not in OPTIONAL_FACTS]):
                writer.write_table(conformed(rows, schema))
    provenance = manifest["provenance"]
    notes = [{"text": text, "remedy": None} for text in provenance["notes"]]
    return manifest | {"provenance": provenance | {"notes": notes}, "digest": None, "files": {}}


def _decoded(place: Path, name: str, columns: list[str]) -> Iterator[pa.Table]:
    try:
        with pq.ParquetFile(file_in(place, name)) as file:
            if file.schema_arrow.names != columns:
                raise damaged(place, name)
            for rows in file.iter_batches(ROWS_PER_GROUP):
                rows.validate(full=True)
                yield pa.table(rows)
    except PermissionError:
        raise
    except (OSError, ValueError, pa.ArrowException):
        raise damaged(place, name) from None
