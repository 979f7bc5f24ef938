//! The commands that turn rows into rows, each a method of [`Run`](crate::Run).

mod count;
mod explain;
mod load;
mod rate;
mod solve;
