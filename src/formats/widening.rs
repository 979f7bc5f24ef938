//! What the rows of a file gain once they are read: the columns that its path stands for, and their types.

use std::sync::Arc;

use crate::{
    files::{PathColumn, Placement},
    table::{Batch, Kind, Schema, numbers::Types},
};

pub(super) struct Widening {
    /// The file's columns as commands see them.
    pub schema: Arc<Schema>,
    /// The place of the first new column.
    start: usize,
    columns: Vec<PathColumn>,
}

impl Widening {
    /// `None` if the rows stay as they are read. A column that the file has itself is not added.
    pub fn of(own: &Schema, placement: &Placement, types: Option<&Types>) -> Option<Widening> {
        if own.is_empty() || placement.columns.is_empty() && types.is_none() {
            return None;
        }
        let is_new = |column: &&PathColumn| !own.names.iter().any(|name| name == column.name.as_bytes());
        let columns: Vec<PathColumn> = placement.columns.iter().filter(is_new).cloned().collect();
        let mut schema = Schema {
            path_columns: columns.len(),
            is_one_of_splits: placement.is_one_of_splits,
            split: placement.split.clone(),
            ..own.clone()
        };
        // With no header it takes the first file's names, so the new columns must stand where they do there.
        if let Some(first) = own.first.as_ref().filter(|_| !own.is_named && !columns.is_empty()) {
            let lacking = own.names.len()..first.names.len() - first.path_columns;
            schema.names.extend(lacking.map(|column| first.names[column].clone()));
        }
        let start = schema.names.len() - usize::from(schema.awaits_label);
        schema.names.splice(start..start, columns.iter().map(|column| column.name.clone().into_bytes()));
        if schema.awaits_label {
            schema.label = Some((schema.names.len() - 1).into());
        }
        #[cfg(feature = "parquet")]
        if let Some(arrow) = &schema.arrow {
            schema.arrow = Some(super::arrow::with_path_fields(arrow, &columns));
        }
        if let Some(types) = types {
            schema.types = types.of(&schema);
        }
        Some(Widening { schema: Arc::new(schema), start, columns })
    }

    pub fn apply(&self, batch: &mut Batch) {
        batch.schema = Arc::clone(&self.schema);
        let fields = &mut batch.fields;
        let field = |column: &PathColumn| match &column.value {
            Some(value) => (if column.is_integer { Kind::Json } else { Kind::Loose }, fields.store(value.as_bytes())),
            None => (Kind::Json, fields.store(b"null")),
        };
        let added: Vec<_> = self.columns.iter().map(field).collect();
        if !added.is_empty() {
            fields.insert_columns(self.start, &added);
        }
        batch.mark_numbers();
        #[cfg(feature = "parquet")]
        if let (Some(rows), Some(schema)) = (&mut batch.arrays, &self.schema.arrow) {
            *rows = super::arrow::with_path_columns(rows, schema, &self.columns);
        }
    }
}
