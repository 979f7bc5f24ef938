//! Every documented command runs.
