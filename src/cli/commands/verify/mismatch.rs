//! Says how a listed count differs from the true one, and why if the cause is plain.

use crate::cli::read::number::Number;
use nqueens::published;

/// The difference, and any hint, as the end of a sentence.
pub fn describe(listed: &Number, truth: u128, size: usize, may_hint: bool) -> String {
    let Some(whole) = listed.whole() else {
        return "it is no exact whole number".into();
    };
    let (difference, is_short) = match listed.count() {
        Some(value) => (value.abs_diff(truth), value < truth),
        None => (truth.saturating_add(whole.unsigned_abs()), true),
    };
    let way = if is_short { "short" } else { "too large" };
    let hint = match listed.count() {
        Some(value) => hint(listed, value, truth, size).filter(|_| may_hint),
        None => Some(multiple(difference, 32) + "a signed counter may have overflowed"),
    };
    let hint = hint.map(|hint| format!(" ({hint})")).unwrap_or_default();
    format!("{way} by {difference}{hint}")
}

/// `3 x 2^32: `, or nothing if the difference is no such multiple.
fn multiple(difference: u128, bits: u32) -> String {
    match difference.trailing_zeros() >= bits {
        true => format!("{} x 2^{bits}: ", difference >> bits),
        false => String::new(),
    }
}

fn hint(listed: &Number, value: u128, truth: u128, size: usize) -> Option<String> {
    let difference = value.abs_diff(truth);
    let shortened_to = |digits: usize| {
        let unit = 10u128.pow(truth.to_string().len().saturating_sub(digits) as u32);
        value.is_multiple_of(unit) && difference < unit
    };
    let one_digit_less = |short: u128, long: u128| {
        let long = long.to_string();
        (0..long.len()).any(|at| [&long[..at], &long[at + 1..]].concat() == short.to_string())
    };
    let overflow = |bits| multiple(difference, bits) + &format!("a {bits}-bit counter");
    let is_total_of = |size| published(size).is_some_and(|other| other.total == value);
    let fundamental = published(size).and_then(|known| known.fundamental);
    Some(match *listed {
        Number::Scientific(_, digits) if shortened_to(digits) => {
            format!("rounded to {digits} digits in scientific notation, as a spreadsheet shows it")
        }
        _ if shortened_to(15) => "rounded to 15 digits, as a spreadsheet does".into(),
        _ if value == truth as f64 as u128 => "rounded to a 64-bit floating-point number".into(),
        _ if difference.is_multiple_of(1 << 64) => overflow(64) + " may have overflowed",
        _ if difference.is_multiple_of(1 << 32) => overflow(32) + " may have overflowed",
        // A small number is like another by chance.
        _ if value <= 10 => return None,
        _ if fundamental == Some(value) => "that is the fundamental count".into(),
        _ if value == 2 * truth => "twice the count".into(),
        _ if Some(truth) == value.checked_mul(2) => "half the count".into(),
        _ if size > 0 && is_total_of(size - 1) => format!("that is Q({})", size - 1),
        _ if is_total_of(size + 1) => format!("that is Q({})", size + 1),
        _ if value > 999 && one_digit_less(value, truth) => "a digit is missing".into(),
        _ if value > 999 && one_digit_less(truth, value) => "it has a digit too many".into(),
        _ => return None,
    })
}
