//! The commands that turn rows into rows, each a method of [`Run`](crate::Run).

mod count;
mod load;
mod solve;
