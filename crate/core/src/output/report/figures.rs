//! How a figure is written. The page and every table take theirs from here.

use crate::wire::{Ratios, Written};

const UNDEFINED: &str = "n/a";

/// If precision is a lower bound, so is F1.
pub(crate) fn written(ratios: Ratios, is_lower_bound: bool, milliseconds: Option<f64>, bytes: Option<u64>) -> Written {
    let bounded = |ratio: Option<f64>| {
        let sign = if is_lower_bound && ratio.is_some_and(|ratio| ratio < 1.0) { "≥" } else { "" };
        format!("{sign}{}", points(ratio))
    };
    Written {
        precision: bounded(ratios.precision),
        recall: points(ratios.recall),
        f1: bounded(ratios.f1),
        time: milliseconds.map_or(UNDEFINED.into(), duration),
        memory: bytes.map_or(UNDEFINED.into(), megabytes),
    }
}

/// In percent, to a tenth. A half goes up, as it does by hand, but only all is 100 and only none is 0.
pub(crate) fn points(ratio: Option<f64>) -> String {
    let Some(ratio) = ratio else { return UNDEFINED.into() };
    // A half such as 77/80 is not always one in binary.
    let tenths = (ratio * 1000.0 + 1e-9).round() as u32;
    let tenths = if ratio > 0.0 && ratio < 1.0 { tenths.clamp(1, 999) } else { tenths };
    format!("{}.{}", tenths / 10, tenths % 10)
}

pub(super) fn with_sign(points: &str) -> String {
    format!("{points}{}", if points == UNDEFINED { "" } else { "%" })
}

pub(super) fn percent(ratio: Option<f64>) -> String {
    with_sign(&points(ratio))
}

pub(super) fn duration(milliseconds: f64) -> String {
    match milliseconds {
        ..9.95 => format!("{milliseconds:.1} ms"),
        ..999.5 => format!("{milliseconds:.0} ms"),
        _ => format!("{:.2} s", milliseconds / 1000.0),
    }
}

fn megabytes(bytes: u64) -> String {
    match bytes as f64 / f64::from(1 << 20) {
        size @ ..9.95 => format!("{size:.1} MB"),
        size => format!("{size:.0} MB"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_half_goes_up_and_a_near_miss_is_not_perfect() {
        let ratios = [77.0 / 80.0, 1.0 / 16.0, 0.9996, 0.0001, 1.0, 0.0];
        assert_eq!(ratios.map(|ratio| points(Some(ratio))), ["96.3", "6.3", "99.9", "0.1", "100.0", "0.0"]);
    }
}
