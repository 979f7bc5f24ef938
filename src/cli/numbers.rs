//! Our own words for a number that cannot be read.

use std::{
    error::Error as _,
    num::{IntErrorKind, ParseFloatError, ParseIntError, TryFromIntError},
};

use clap::error::{ContextKind, ErrorKind};

/// The message for clap's error, if that would be in the standard library's terms.
pub(super) fn complaint(error: &clap::Error) -> Option<String> {
    let cause = error.source().filter(|_| error.kind() == ErrorKind::ValueValidation)?;
    let wanted = match cause.downcast_ref::<ParseIntError>().map(ParseIntError::kind) {
        Some(IntErrorKind::Zero) => "a number of at least 1",
        Some(IntErrorKind::PosOverflow) => "a smaller number",
        Some(_) => "a whole number, in plain digits",
        None if cause.is::<ParseFloatError>() => "a number, such as 0.5",
        None if cause.is::<TryFromIntError>() || cause.to_string().contains(" is not in ") => {
            "a whole number that is neither negative nor so large"
        }
        None => return None,
    };
    let (flag, value) = (error.get(ContextKind::InvalidArg)?.to_string(), error.get(ContextKind::InvalidValue)?);
    Some(format!("{} takes {wanted}, not {:?}", flag.split(' ').next()?, value.to_string()))
}
