//! A small table that is no rows of an input.

use std::sync::Arc;

use arrow_array::{ArrayRef, Float64Array, Int64Array, RecordBatch, StringArray};
use parquet::{arrow::ArrowWriter, errors::ParquetError};
use serde_json::Value;

use crate::table::Type;

/// The bytes of a file with these columns, which are integers, decimals or text.
pub(crate) fn encode_report(columns: Vec<(String, Type, Vec<Value>)>) -> Result<Vec<u8>, ParquetError> {
    let array = |kind: Type, values: &[Value]| -> ArrayRef {
        match kind {
            Type::Integer => Arc::new(values.iter().map(Value::as_i64).collect::<Int64Array>()),
            Type::Decimal => Arc::new(values.iter().map(Value::as_f64).collect::<Float64Array>()),
            _ => Arc::new(values.iter().map(Value::as_str).collect::<StringArray>()),
        }
    };
    let columns = columns.iter().map(|(name, kind, values)| (name, array(*kind, values), true));
    let rows = RecordBatch::try_from_iter_with_nullable(columns)?;
    let mut writer = ArrowWriter::try_new(Vec::new(), rows.schema(), None)?;
    writer.write(&rows)?;
    writer.into_inner()
}
