//! Grids of other sizes than 9x9, and pencilmarks.

mod commands;
#[path = "../common/mod.rs"]
mod common;
mod generating;
mod reading;
mod solving;
