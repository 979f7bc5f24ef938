"""Shards as CSV or Parquet, a block of rows at a time. The engine writes CSV; Parquet is made from that."""

import csv
import itertools
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TextIO

import numpy as np
import pyarrow as pa
import pyarrow.csv
import pyarrow.parquet as pq
from numpy.typing import NDArray

FORMATS = ("csv", "parquet")

_BLOCK_ROWS = 1 << 16
_BLOCK_BYTES = 16 << 20


def checked_format(name: str) -> str:
    if name not in FORMATS:
        raise ValueError(f"there is no format {name!r} for shards; choose from {', '.join(FORMATS)}")
    return name


def columns(table: Path) -> list[str]:
    if table.suffix == ".parquet":
        return list(pq.read_schema(table).names)
    with _open(table, "r") as file:
        return next(_records(file), ("", []))[1]


def read_column(table: Path, position: int) -> Iterator[list[str]]:
    """The values of a column as text, in blocks."""
    if table.suffix == ".parquet":
        with pq.ParquetFile(table) as parquet:
            for block in parquet.iter_batches(_BLOCK_ROWS, columns=[columns(table)[position]]):
                yield block.column(0).cast(pa.string()).to_pylist()
        return
    with _open(table, "r") as file:
        rows = itertools.islice(_records(file), 1, None)
        values = (fields[position] if position < len(fields) else "" for _, fields in rows)
        while block := list(itertools.islice(values, _BLOCK_ROWS)):
            yield block


def copy_rows(table: Path, copy: Path, keep: NDArray[np.bool_]) -> None:
    """Copies the header and the rows to `keep`, unchanged."""
    if table.suffix == ".parquet":
        with pq.ParquetFile(table) as parquet, _parquet_writer(copy, parquet.schema_arrow) as writer:
            for block in parquet.iter_batches(_BLOCK_ROWS):
                writer.write_batch(block.filter(keep[: len(block)]))
                keep = keep[len(block) :]
        return
    with _open(table, "r") as source, _open(copy, "w") as target:
        texts = (text for text, _ in _records(source))
        target.writelines(itertools.compress(texts, itertools.chain([True], keep)))


def to_parquet(table: Path, parquet: Path, types: Mapping[str, str], origin: str) -> None:
    """Columns that are not in `types` stay text, so that nothing loses its leading zeros."""
    schema = pa.schema([(name, types.get(name, "string")) for name in _utf8(columns(table), origin)])
    with _parquet_writer(parquet, schema) as writer:
        if not schema.names:
            return
        try:
            with pyarrow.csv.open_csv(
                table,
                pyarrow.csv.ReadOptions(block_size=_BLOCK_BYTES, use_threads=False),
                pyarrow.csv.ParseOptions(newlines_in_values=True, ignore_empty_lines=False),
                pyarrow.csv.ConvertOptions(column_types=schema),
            ) as blocks:
                for block in blocks:
                    writer.write_batch(block)
        except pa.ArrowInvalid as error:
            raise _unfit(origin, repr(str(error))) from None


def _utf8(names: list[str], origin: str) -> list[str]:
    if any(name.encode(errors="replace").decode() != name for name in names):
        raise _unfit(origin, "the header")
    return names


def _unfit(origin: str, cause: str) -> ValueError:
    way_out = 'Use format="csv", or select the columns to keep'
    return ValueError(f"{origin}: Parquet needs UTF-8 text and rows no longer than the header ({cause}). {way_out}")


def _parquet_writer(path: Path, schema: pa.Schema) -> pq.ParquetWriter:
    return pq.ParquetWriter(path, schema, compression="zstd")


def _open(table: Path, mode: str) -> TextIO:
    """Opens a CSV so that every byte survives, whatever the encoding of the columns that passed through."""
    return table.open("w" if mode == "w" else "r", encoding="utf-8", errors="surrogateescape", newline="")


def _records(file: TextIO) -> Iterator[tuple[str, list[str]]]:
    """The text and the fields of each record."""
    csv.field_size_limit(max(csv.field_size_limit(), _BLOCK_BYTES))
    lines: list[str] = []

    def remember() -> Iterator[str]:
        for line in file:
            lines.append(line)
            yield line

    for fields in csv.reader(remember()):
        yield "".join(lines), fields
        lines.clear()
