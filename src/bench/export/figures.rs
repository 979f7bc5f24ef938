//! Numbers as people read them.

pub(super) use crate::text::share;
use crate::{
    bench::Measurement,
    text::{plural, thousands},
};

pub(super) const MIXED_MARK: &str = "*";
pub(super) const PARTIAL_MARK: &str = "†";
pub(super) const UNPROVEN_MARK: &str = "‡";

pub(super) fn count(count: usize) -> String {
    thousands(count as u64)
}

/// A count with its noun, as in `1 core` and `2 cores`.
pub(super) fn counted(number: usize, noun: &str) -> String {
    plural(number as u64, noun)
}

/// Three significant digits, as in `0.00123`, `12.3` and `1,230,000`.
pub(super) fn rounded(value: f64) -> String {
    let value: f64 = format!("{value:.2e}").parse().unwrap_or(value);
    match value {
        ..=0.0 => "0".to_owned(),
        ..100.0 => format!("{value:.*}", (2.0 - value.log10().floor()) as usize),
        _ => thousands(value as u64),
    }
}

pub(super) fn time(nanoseconds: f64) -> String {
    let units = [(1e9, "s"), (1e6, "ms"), (1e3, "µs")];
    let (size, unit) = units.into_iter().find(|(size, _)| nanoseconds >= 0.9995 * size).unwrap_or((1.0, "ns"));
    format!("{} {unit}", rounded(nanoseconds / size))
}

/// The rate, with the marks that qualify it.
pub(super) fn rate(result: &Measurement, puzzles: usize) -> Option<String> {
    let partial = if result.finished < puzzles { PARTIAL_MARK } else { "" };
    let unproven = if result.proves_uniqueness == Some(false) { UNPROVEN_MARK } else { "" };
    Some(format!("{}{partial}{unproven}", rounded(result.puzzles_per_second?)))
}

/// The ratio to the baseline, with the marks that qualify it.
pub(super) fn ratio(result: &Measurement) -> Option<String> {
    let mixed = if result.mixed_ratio { MIXED_MARK } else { "" };
    let partial = if result.partial_ratio { PARTIAL_MARK } else { "" };
    Some(format!("{}x{mixed}{partial}", rounded(result.ratio?)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_up_moves_on_to_the_next_unit() {
        assert_eq!(
            [0.001234, 1.0, 9.996, 99.96, 1_234_567.0].map(rounded),
            ["0.00123", "1.00", "10.0", "100", "1,230,000"]
        );
        assert_eq!([142.4, 999.6, 28_723.0, 2.5e9].map(time), ["142 ns", "1.00 µs", "28.7 µs", "2.50 s"]);
    }

    #[test]
    fn nearly_all_is_not_all() {
        assert_eq!([0.0, 1e-6, 0.5, 0.999_999, 1.0].map(share), ["0%", "0.1%", "50.0%", "99.9%", "100%"]);
    }
}
