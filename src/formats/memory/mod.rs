//! Arrow tables in memory, as a source and a sink. They are read and written by the rules for Parquet.

mod grids;
mod sink;

use arrow_array::{RecordBatch, RecordBatchIterator};
pub use grids::GridColumn;
pub(super) use sink::TableSink;

use super::{arrow::Decoded, read::Feed, typed};
use crate::error::{Error, Result};

pub(super) fn hand_out(feed: &mut Feed<'_>, name: &str, batches: Vec<RecordBatch>) -> Result<()> {
    let schema = batches.first().map_or_else(|| arrow_schema::Schema::empty().into(), RecordBatch::schema);
    if batches.iter().any(|batch| batch.schema_ref().fields() != schema.fields()) {
        return Err(Error::input(name, "its batches differ in their columns"));
    }
    let batches = RecordBatchIterator::new(batches.into_iter().map(Ok), schema);
    typed::read(feed, name, &mut Decoded::new("Arrow", batches), None)
}
