"""Any table: CSV, TSV, workbooks, JSON, JSON Lines and Parquet.

`formats/` turns a file into sheets of text cells, and `folders` joins those of many files. `profiles/`, `layout` and
`linking` say what their columns are. `rows` turns the cells into the schema's rows with the help of `people`,
`threads`, `sections`, `marks` and `words`.
"""

from socroles_core.readers.table.fields import FIELDS, Field
from socroles_core.readers.table.importing import looks_like_table, read_tables
from socroles_core.readers.table.previews import TablePreview, preview, preview_databases, template_csv

__all__ = [
    "FIELDS",
    "Field",
    "TablePreview",
    "looks_like_table",
    "preview",
    "preview_databases",
    "read_tables",
    "template_csv",
]
