//! The commands that turn rows into rows, each a method of [`Run`](crate::Run).

mod count;
mod explain;
mod generate;
mod load;
mod minimize;
mod rate;
mod solve;
