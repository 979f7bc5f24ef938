//! Grids of other sizes than 9x9, and pencilmarks.

#[path = "../common/mod.rs"]
mod common;
mod generating;
mod solving;
