//! What a model's reply says: its text inside a message, that text without its thoughts, and the moves in it.
//!
//! Everything here takes linear time.

pub(crate) mod messages;
pub(crate) mod moves;
pub(crate) mod spoken;
mod tags;
pub(crate) mod trail;
