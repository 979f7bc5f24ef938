//! Generating, minimizing and mining, and the depth that they can ask for.

#[cfg(feature = "cli")]
mod command;
#[path = "../common/mod.rs"]
mod common;
mod depth;
mod library;
#[cfg(feature = "cli")]
mod mine_command;
mod mining;
