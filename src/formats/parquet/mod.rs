//! Parquet files.

mod group;
mod pages;
mod read;
mod report;
mod write;

pub(crate) use read::ParquetReader;
pub(crate) use report::encode_report;
pub(crate) use write::ParquetSink;
