//! Says how a listed count differs from the true one, and why if the cause is plain.

use crate::cli::read::table::Number;

/// The difference, and any hint, as the end of a sentence.
pub fn describe(listed: &Number, truth: u128, size: usize, may_hint: bool) -> String {
    let Some(value) = listed.value() else {
        return match listed.to_string().strip_prefix('-') {
            Some(digits) => below_zero(digits, truth),
            None => "too large by more than 2^127".into(),
        };
    };
    let difference = format!(
        "{} by {}",
        if value < truth { "short" } else { "too large" },
        value.abs_diff(truth)
    );
    match hint(listed, value, truth, size).filter(|_| may_hint) {
        Some(hint) => format!("{difference} ({hint})"),
        None => difference,
    }
}

fn below_zero(digits: &str, truth: u128) -> String {
    let difference = digits
        .parse()
        .ok()
        .and_then(|depth| truth.checked_add(depth));
    let hint = "a signed counter may have overflowed";
    match difference {
        Some(difference) if difference.is_multiple_of(1 << 32) => {
            format!(
                "short by {difference} ({} x 2^32: {hint})",
                difference >> 32
            )
        }
        Some(difference) => format!("short by {difference} ({hint})"),
        None => "short by more than 2^127".into(),
    }
}

fn hint(listed: &Number, value: u128, truth: u128, size: usize) -> Option<String> {
    let (difference, text, true_text) =
        (value.abs_diff(truth), value.to_string(), truth.to_string());
    let shortened_to = |digits: usize| {
        let unit = 10u128.pow(true_text.len().saturating_sub(digits) as u32);
        value.is_multiple_of(unit) && difference < unit
    };
    let one_digit_less = |short: &str, long: &str| {
        (0..long.len()).any(|at| [&long[..at], &long[at + 1..]].concat() == short)
    };
    let published = |size: Option<usize>| nqueens::published(size?);
    let is_total_of =
        |size| value > 10 && published(size).is_some_and(|other| other.total == value);
    Some(match listed.significant {
        Some(digits) if shortened_to(digits) => {
            format!("rounded to {digits} digits in scientific notation, as a spreadsheet shows it")
        }
        _ if shortened_to(15) => "rounded to 15 digits, as a spreadsheet does".into(),
        _ if value == truth as f64 as u128 => "rounded to a 64-bit floating-point number".into(),
        _ if difference.is_multiple_of(1 << 64) => format!(
            "{} x 2^64: a 64-bit counter may have overflowed",
            difference >> 64
        ),
        _ if difference.is_multiple_of(1 << 32) => format!(
            "{} x 2^32: a 32-bit counter may have overflowed",
            difference >> 32
        ),
        _ if value > 10
            && published(Some(size)).is_some_and(|known| known.fundamental == Some(value)) =>
        {
            "that is the fundamental count".into()
        }
        _ if is_total_of(size.checked_sub(1)) => format!("that is Q({})", size - 1),
        _ if is_total_of(Some(size + 1)) => format!("that is Q({})", size + 1),
        _ if text.len() > 3 && one_digit_less(&text, &true_text) => "a digit is missing".into(),
        _ if text.len() > 3 && one_digit_less(&true_text, &text) => {
            "it has a digit too many".into()
        }
        _ => return None,
    })
}
