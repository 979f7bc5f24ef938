//! The typed values of packed rows, in Arrow's row format.

use arrow_array::{ArrayRef, RecordBatch};
use arrow_row::{RowConverter, Rows, SortField};
use arrow_schema::{ArrowError, DataType, SchemaRef};

fn converter<'a>(types: impl Iterator<Item = &'a DataType>) -> Result<RowConverter, ArrowError> {
    RowConverter::new(types.cloned().map(SortField::new).collect())
}

pub(super) fn pack(columns: &[ArrayRef]) -> Result<Rows, ArrowError> {
    converter(columns.iter().map(|column| column.data_type()))?.convert_columns(columns)
}

/// A dictionary comes back as its values.
pub(super) fn unpack(schema: &SchemaRef, rows: &[&[u8]]) -> Result<RecordBatch, ArrowError> {
    let converter = converter(schema.fields().iter().map(|field| field.data_type()))?;
    let parser = converter.parser();
    let columns = converter.convert_rows(rows.iter().map(|row| parser.parse(row)))?;
    RecordBatch::try_from_iter(schema.fields().iter().map(|field| field.name()).zip(columns))
}
