//! Our own words for a number that cannot be read.

use std::{
    error::Error as _,
    num::{IntErrorKind, ParseFloatError, ParseIntError, TryFromIntError},
};

use clap::{
    Arg,
    error::{ContextKind, ErrorKind},
};

/// Makes `-5` after a flag its bad value, which clap would take for an unknown flag.
pub(super) fn allow_negative(flag: Arg) -> Arg {
    let takes_value = flag.get_action().takes_values();
    flag.allow_negative_numbers(takes_value)
}

/// The message for clap's error, if that would be in the standard library's terms.
pub(super) fn complaint(error: &clap::Error) -> Option<String> {
    let cause = error.source().filter(|_| error.kind() == ErrorKind::ValueValidation)?;
    let flag = error.get(ContextKind::InvalidArg)?.to_string();
    let value = error.get(ContextKind::InvalidValue)?.to_string();
    let wanted = match cause.downcast_ref::<ParseIntError>().map(ParseIntError::kind) {
        Some(IntErrorKind::Zero) => "a number of at least 1",
        Some(IntErrorKind::PosOverflow) => "a smaller number",
        Some(_) if value.starts_with('-') => "a number that is not negative",
        Some(_) => "a whole number, in plain digits",
        None if cause.is::<ParseFloatError>() => "a number, such as 0.5",
        None if cause.is::<TryFromIntError>() || cause.to_string().contains(" is not in ") => {
            "a whole number that is neither negative nor so large"
        }
        None => return None,
    };
    Some(format!("{} takes {wanted}, not {value:?}", flag.split(' ').next()?))
}
