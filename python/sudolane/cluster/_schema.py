"""One schema for all the Parquet shards of a folder. Readers take that of the first, and drop any other column."""

from collections.abc import Collection
from functools import partial
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from ._dask import Runner
from ._folder import Folder, Record


def share_schema(folder: Folder, run: Runner, as_text: Collection[str] = ()) -> None:
    """Rewrites each shard that lacks a column of another, with nulls there. The columns `as_text` become strings."""
    records = {number: record for number, record in enumerate(folder.records()) if record["file"].endswith(".parquet")}
    schemas = {number: pq.read_schema(folder.path / record["file"]) for number, record in records.items()}
    if not schemas:
        return
    # The columns of an empty shard may be no more than a guess.
    known = [schema for number, schema in schemas.items() if records[number]["rows"]] or list(schemas.values())
    shared = _union(folder.path, [_with_text(schema, as_text) for schema in known])
    stale = {number: records[number] for number, schema in schemas.items() if schema != shared}
    run([folder.revision(number, partial(_widen, folder.path, record, shared)) for number, record in stale.items()])


def _with_text(schema: pa.Schema, names: Collection[str]) -> pa.Schema:
    fields = [field.with_type(pa.string()) if field.name in names else field for field in schema]
    return pa.schema(fields, schema.metadata)


def _union(folder: Path, schemas: list[pa.Schema]) -> pa.Schema:
    if all(schema == schemas[0] for schema in schemas):
        return schemas[0]
    try:
        return pa.schema(field.with_nullable(True) for field in pa.unify_schemas(schemas, promote_options="permissive"))
    except pa.ArrowException as error:
        raise ValueError(f"{folder}: the shards cannot share a schema ({error}); select other columns") from None


def _widen(folder: Path, record: Record, schema: pa.Schema, draft: Path) -> Record:
    with (
        pq.ParquetFile(folder / record["file"]) as shard,
        pq.ParquetWriter(draft, schema, compression="zstd") as writer,
    ):
        for rows in shard.iter_batches(use_threads=False):
            columns = [rows[name] if name in rows.schema.names else pa.nulls(len(rows)) for name in schema.names]
            writer.write_batch(pa.record_batch(columns, schema=schema))
    return {key: value for key, value in record.items() if key not in ("bytes", "sha256")}
