//! Rows in memory, and the two ends that they travel between.
//!
//! A [`Source`] hands out [`Part`]s, which workers read into a [`Batch`]. A command answers with a [`Frame`]: some of
//! the batch's rows, and typed columns of its own. An [`Encoder`] turns that into pieces for its [`Sink`].

mod batch;
mod buffers;
mod column;
mod fields;
mod frame;
pub(crate) mod json;
pub(crate) mod numbers;
pub(crate) mod packed;
#[cfg(feature = "parquet")]
mod packed_arrays;
mod projection;
mod schema;
mod selection;
mod sink;
mod skipped;
mod source;
mod utf8;
mod wire;

pub(crate) use batch::{Batch, Place};
pub(crate) use buffers::Buffers;
pub(crate) use column::{Column, Role, Type, Value};
pub(crate) use fields::{Field, Fields, Kind, Span};
pub(crate) use frame::Frame;
pub(crate) use projection::{FreeNames, Origin, Projection};
pub(crate) use schema::{InputLayout, Locator, SPLIT, Schema, find_column};
pub(crate) use selection::Selection;
pub(crate) use sink::{Encoder, Piece, Sink};
pub(crate) use skipped::{NAMED, Skip, Skipped};
pub(crate) use source::{AnySource, Indices, Part, Parts, Source};
