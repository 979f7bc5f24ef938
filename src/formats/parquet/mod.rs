//! Parquet files.

mod categories;
mod columns;
mod group;
mod pages;
mod read;
mod report;
mod row_size;
mod types;
mod write;

pub(crate) use read::ParquetReader;
pub(crate) use report::encode_report;
pub(crate) use write::ParquetSink;
