"""What the judges made of each message, kept beside the tables so that each text is judged once. It holds no text.

A message has at most one judgement by each judge, and always of its present text: `adopt` lets no other in.
"""

import hashlib
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from socroles_core.community.database import quoted
from socroles_core.community.tables import Community

JUDGEMENTS = "judgements.parquet"
_BY_ROW = ".by-row"
SCHEMA = pa.schema(
    {
        "message_id": pa.string(),
        "text_digest": pa.string(),
        "judge": pa.string(),
        "version": pa.string(),
        "score": pa.float32(),  # how much it reads as an attack, from 0 to 1; null if the judge cannot tell
        "positive": pa.int32(),  # the sums of word weights, from the judge that adds them up
        "negative": pa.int32(),
        # What the rules saw of a text's intent; features/intents/signs.py says what each is.
        **dict.fromkeys(("words", "sentences", "questions"), pa.int32()),
        **dict.fromkeys(("seeks_help", "thanks", "greets", "introduces"), pa.bool_()),
    }
)
TEXT_DIGEST = "left(md5(coalesce(text, '')), 16)"  # SQL, over a message


def judgements_file(community: Community) -> Path:
    """With all that was recorded. It is replaced whole, so a copy of it is never half written."""
    with community.judging:
        for by_row in sorted(community.folder.path.glob(f"*{_BY_ROW}")):
            # The texts go through a join of their own, so that none is held in the table of the other.
            query = f"""WITH found AS (FROM {_table(by_row)}), texts AS MATERIALIZED (
                            SELECT row, message_id, {TEXT_DIGEST} AS text_digest
                            FROM messages SEMI JOIN found USING (row)
                        ) SELECT * EXCLUDE (row) FROM texts JOIN found USING (row)"""
            _add(community, query)
            by_row.unlink()
        return _file(community)


def judgements_stamp(community: Community) -> str:
    """Different after each change to the judgements."""
    status = judgements_file(community).stat()
    return f"{status.st_mtime_ns} {status.st_size}"


def recorded(community: Community, judge: str, version: str | None = None) -> pa.Table:
    """`row` and the columns from `score` on, for what this judge has read, in this version or in any."""
    with community.judging:
        path = judgements_file(community) if _by_row(community, judge).exists() else _file(community)
        query = f"""SELECT row, {", ".join(SCHEMA.names[SCHEMA.names.index("score") :])}
                    FROM (FROM all_columns UNION ALL BY NAME FROM {_table(path)})
                    JOIN messages USING (message_id)
                    WHERE judge = $judge AND version = coalesce($version, version) ORDER BY row"""
        return community.database().table(query, judge=judge, version=version, all_columns=SCHEMA.empty_table())


def record(community: Community, judge: str, version: str, found: pa.Table) -> None:
    """Keep judgements, given by `row` with a `score` and perhaps more, in place of the judge's earlier ones.

    Their ids and digests are worked out when the file is next asked for, which a single analysis never does.
    """
    for name, value in (("judge", judge), ("version", version)):
        found = found.append_column(name, pa.DictionaryArray.from_arrays(np.zeros(len(found), np.int8), [value]))
    with community.judging:
        if (by_row := _by_row(community, judge)).exists():
            judgements_file(community)
        pq.write_table(found, by_row.with_suffix(".new"))
        by_row.with_suffix(".new").replace(by_row)


def adopt(community: Community, file: Path) -> None:
    """Take from another table of judgements those that the community lacks, of texts that it holds unchanged."""
    texts = f"SELECT message_id, {TEXT_DIGEST} AS text_digest FROM messages"
    query = f"""SELECT * FROM {_table(file)} offered SEMI JOIN ({texts}) texts USING (message_id, text_digest)
                ANTI JOIN {_table(judgements_file(community))} own USING (message_id, judge)"""
    _add(community, query)


def _file(community: Community) -> Path:
    if not (path := community.folder.path / JUDGEMENTS).exists():
        pq.write_table(SCHEMA.empty_table(), path)
    return path


def _by_row(community: Community, judge: str) -> Path:
    """Where a judge's latest judgements wait. A model's name may hold anything."""
    return community.folder.path / (hashlib.sha256(judge.encode()).hexdigest() + _BY_ROW)


def _add(community: Community, query: str) -> None:
    path, database = _file(community), community.database()
    fresh = path.with_suffix(".new")
    with community.judging:
        database.run(f"CREATE TABLE added AS {query}")
        database.run(
            f"""COPY (FROM {_table(path)} ANTI JOIN added USING (message_id, judge) UNION ALL BY NAME FROM added
                      ORDER BY judge, message_id) TO {quoted(fresh)} (FORMAT parquet, COMPRESSION zstd)"""
        )
        fresh.replace(path)


def _table(path: Path) -> str:
    return f"read_parquet({quoted(path)}, hive_partitioning = false)"
