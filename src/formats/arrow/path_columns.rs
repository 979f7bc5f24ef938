//! The columns that a file's path stands for, as arrays.

use std::{iter::repeat_n, sync::Arc};

use arrow_array::{ArrayRef, Int64Array, RecordBatch, StringArray};
use arrow_schema::{DataType, Field, Schema, SchemaRef};

use crate::files::PathColumn;

pub(crate) fn with_path_fields(own: &Schema, columns: &[PathColumn]) -> SchemaRef {
    let field = |column: &PathColumn| {
        Arc::new(Field::new(&column.name, if column.is_integer { DataType::Int64 } else { DataType::Utf8 }, true))
    };
    let fields: Vec<_> = own.fields().iter().cloned().chain(columns.iter().map(field)).collect();
    Arc::new(Schema::new_with_metadata(fields, own.metadata().clone()))
}

/// `schema` is what [`with_path_fields`] gave.
pub(crate) fn with_path_columns(rows: &RecordBatch, schema: &SchemaRef, columns: &[PathColumn]) -> RecordBatch {
    let array = |column: &PathColumn| -> ArrayRef {
        let value = column.value.as_deref();
        match column.is_integer {
            true => Arc::new(Int64Array::from_iter(repeat_n(value.and_then(|it| it.parse().ok()), rows.num_rows()))),
            false => Arc::new(StringArray::from_iter(repeat_n(value, rows.num_rows()))),
        }
    };
    let arrays = rows.columns().iter().cloned().chain(columns.iter().map(array)).collect();
    RecordBatch::try_new(Arc::clone(schema), arrays).expect("the arrays were made for the schema")
}
