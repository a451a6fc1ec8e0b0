//! Times, sizes and texts as people read them.

use indicatif::FormattedDuration;
use std::time::Duration;
use unit_prefix::NumberPrefix;

/// About three digits.
pub fn number(value: f64) -> String {
    match value {
        0.0 => "0".into(),
        1e9.. => format!("{value:.1e}"),
        ..0.001 => format!("{value:.*}", 2 + -value.log10() as usize),
        ..0.1 => format!("{value:.4}"),
        ..9.995 => format!("{value:.2}"),
        ..99.95 => format!("{value:.1}"),
        _ => format!("{value:.0}"),
    }
}

pub fn time(duration: Duration) -> String {
    const DAY: f64 = 86_400.0;
    let seconds = duration.as_secs_f64();
    let units = [
        (730.0 * DAY, 365.25 * DAY, "years"),
        (2.0 * DAY, DAY, "days"),
        (7200.0, 3600.0, "h"),
        (120.0, 60.0, "min"),
        (1.0, 1.0, "s"),
    ];
    match units.into_iter().find(|&(from, ..)| seconds >= from) {
        Some((_, length, unit)) => format!("{} {unit}", number(seconds / length)),
        None if seconds < 1e-4 => format!("{:.2} ms", seconds * 1e3),
        None => format!("{} ms", number(seconds * 1e3)),
    }
}

/// Whole seconds, so that a running clock does not flicker.
pub fn clock(duration: Duration) -> String {
    match duration.as_secs() {
        ..172_800 => FormattedDuration(duration).to_string(),
        _ => time(duration),
    }
}

pub fn core_hours(cpu_time: Duration) -> f64 {
    cpu_time.as_secs_f64() / 3600.0
}

pub fn bytes(count: f64) -> String {
    match NumberPrefix::decimal(count) {
        NumberPrefix::Standalone(bytes) => format!("{} bytes", number(bytes)),
        NumberPrefix::Prefixed(prefix, units) => format!("{} {prefix}B", number(units)),
    }
}

pub fn plural(count: impl std::fmt::Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// A piece of the user's text for a message: quoted, and cut short.
pub fn excerpt(text: &str) -> String {
    let start: String = text.chars().take(40).collect();
    format!(
        "'{start}{}'",
        if start.len() < text.len() { "..." } else { "" }
    )
}

#[cfg(test)]
mod tests {
    #[test]
    fn small_numbers_have_no_exponent() {
        assert_eq!(
            [2.1e-4, 3.5e-7].map(super::number),
            ["0.00021", "0.00000035"]
        );
    }
}
