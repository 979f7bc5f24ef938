//! Generating and minimizing.

#[cfg(feature = "cli")]
mod command;
mod library;
