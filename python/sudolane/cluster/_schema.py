"""One schema for all the Parquet shards of a folder. Readers take that of the first, and drop any other column."""

from functools import partial
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from ._dask import Cluster
from ._folder import Folder, Writer
from ._manifest import Record


def write_all(cluster: Cluster, folder: Folder, writers: dict[str, Writer]) -> Record:
    """Writes the shards that are missing, gives them all one schema, and closes the folder."""
    cluster.run(folder.tasks(writers))
    records = [record for record in folder.records(list(writers)) if record["file"].endswith(".parquet")]
    schemas = [pq.read_schema(folder.path / record["file"]) for record in records]
    if schemas:
        # The columns of an empty shard may be no more than a guess.
        shared = _union(
            folder.path, [each for each, its in zip(schemas, records, strict=True) if its["rows"]] or schemas
        )
        stale = [record for record, schema in zip(records, schemas, strict=True) if schema != shared]
        cluster.run([folder.revision(each["file"], partial(_widen, folder.path, each, shared)) for each in stale])
    return folder.close(list(writers))


def _union(folder: Path, schemas: list[pa.Schema]) -> pa.Schema:
    if all(schema == schemas[0] for schema in schemas):
        return schemas[0]
    # A column of text is typed as numbers in each file that has nothing else in it.
    texts = {field.name for schema in schemas for field in schema if field.type == pa.string()}
    schemas = [pa.schema(_as_text(field) if field.name in texts else field for field in schema) for schema in schemas]
    try:
        return pa.schema(field.with_nullable(True) for field in pa.unify_schemas(schemas, promote_options="permissive"))
    except pa.ArrowException as error:
        raise ValueError(f"{folder}: the shards cannot share a schema ({error}); select other columns") from None


def _as_text(field: pa.Field) -> pa.Field:
    return field.with_type(pa.string()) if field.type in (pa.int64(), pa.float64()) else field


def _widen(folder: Path, record: Record, schema: pa.Schema, draft: Path) -> Record:
    with (
        pq.ParquetFile(folder / record["file"]) as shard,
        pq.ParquetWriter(draft, schema, compression="zstd") as writer,
    ):
        for rows in shard.iter_batches(use_threads=False):
            columns = [_column(rows, field) for field in schema]
            writer.write_batch(pa.record_batch(columns, schema=schema))
    return {key: value for key, value in record.items() if key not in ("bytes", "sha256")}


def _column(rows: pa.RecordBatch, field: pa.Field) -> pa.Array:
    if field.name not in rows.schema.names:
        return pa.nulls(len(rows))
    column = rows[field.name]
    if column.type == pa.float64() and field.type == pa.string():
        # Arrow's cast would write 2.0 as 2.
        return pa.array([None if number is None else repr(number) for number in column.to_pylist()], pa.string())
    return column
