//! The forms that a report is written in, a file for each.

mod csv;
mod figures;
mod json;
mod markdown;
mod sections;
mod svg;
#[cfg(feature = "cli")]
mod table;
