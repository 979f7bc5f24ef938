//! The columns of a Parquet output: as they are stored, and as its note of Arrow's types gives them to readers.

use std::sync::Arc;

use arrow_array::{ArrayRef, new_empty_array};
use arrow_schema::{DataType, Field, FieldRef, SchemaRef};

use crate::{
    error::{Error, Result},
    formats::arrow::{arrow_schema, is_categorical, stored_type, unstorable_part, with_leaves},
    table::{Origin, Projection, Schema},
};

/// Every row group repeats the categories. More than this are kept only if their order means something.
const MAX_UNORDERED_CATEGORIES: usize = 1 << 16;

pub(super) struct Columns {
    own: SchemaRef,
    pub stored: SchemaRef,
    /// For each column of categories, those that the first file has.
    pub categories: Vec<Option<ArrayRef>>,
}

impl Columns {
    pub fn new(first: &Schema, projection: &Projection) -> Result<Columns> {
        let own = arrow_schema(first, projection);
        for field in own.fields() {
            if let Some(part) = unstorable_part(field) {
                let cause =
                    format!("Parquet cannot hold {part}, as column {:?} has; select other columns", field.name());
                return Err(Error::input(&first.file, cause).see("select"));
            }
        }
        let stored = |field: &FieldRef| Field::clone(field).with_data_type(stored_type(field.data_type()));
        let stored = Arc::new(arrow_schema::Schema::new(own.fields().iter().map(stored).collect::<Vec<_>>()));
        let categories = own.fields().iter().zip(&projection.origins).map(|(field, origin)| {
            let &Origin::Input(input) = origin else { return None };
            let known = first.categories.get(input)?.clone().filter(|_| is_categorical(field.data_type()))?;
            let is_kept = known.len() <= MAX_UNORDERED_CATEGORIES || field.dict_is_ordered() == Some(true);
            Some(if is_kept { known } else { new_empty_array(known.data_type()) })
        });
        Ok(Columns { categories: categories.collect(), own, stored })
    }

    /// The note. Keys are widened where the categories that later files have added would not fit them.
    pub fn noted(&self, new_categories: &[usize]) -> arrow_schema::Schema {
        let noted = |(column, field): (usize, &FieldRef)| {
            let count = self.categories[column].as_ref().map_or(0, |known| known.len() + new_categories[column]);
            with_leaves(field, &mut |leaf| match leaf.data_type() {
                DataType::Dictionary(keys, values) if is_categorical(leaf.data_type()) => {
                    let bits = 8 * keys.primitive_width().unwrap_or(0) - usize::from(keys.is_signed_integer());
                    let fits = bits >= 31 || count < 1 << bits;
                    DataType::Dictionary(if fits { keys.clone() } else { Box::new(DataType::Int32) }, values.clone())
                }
                other => stored_type(other),
            })
        };
        let fields: Vec<_> = self.own.fields().iter().enumerate().map(noted).collect();
        arrow_schema::Schema::new_with_metadata(fields, self.own.metadata().clone())
    }
}
