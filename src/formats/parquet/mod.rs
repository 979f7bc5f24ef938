//! Parquet files.

mod pages;
mod read;
mod write;

pub(crate) use read::ParquetReader;
pub(crate) use write::ParquetSink;
