//! A number as people write it.

use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Number {
    Whole(i128),
    /// A whole number that is written like `2.2E+15`, and how many digits are given.
    Scientific(i128, usize),
    Fraction(String),
    /// A bound such as `>92`, NaN, or a number of 39 digits or more. It equals no count.
    Inexact(String),
}

impl Number {
    pub fn parse(text: &str) -> Option<Number> {
        if let Ok(value) = text.parse() {
            return Some(Number::Whole(value));
        }
        if text.eq_ignore_ascii_case("nan") {
            return Some(Number::Inexact(text.into()));
        }
        let unbounded = text.strip_prefix(BOUNDS);
        let number = Number::exact(unbounded.map_or(text, |it| it.trim_start_matches(['=', ' '])))?;
        Some(unbounded.map_or(number, |_| Number::Inexact(text.into())))
    }

    fn exact(text: &str) -> Option<Number> {
        let unsigned = text.strip_prefix(['-', '−', '+']).unwrap_or(text);
        if text.len() > 200 || !unsigned.ends_with(|it: char| it.is_ascii_digit()) {
            return None;
        }
        let parts = pattern!(
            r"(?x)^( [1-9]\d{0,2} (?: (?:,\d{3})+ | (?:\.\d{3})+ | (?:[\x20'’_]\d{3})+ )
                   | [1-9]\d? (?:,\d\d)+ ,\d{3}
                   | \d* )
              (?: [.,](\d+) )? (?: [eE]([-+]?\d{1,3}) )?$"
        )
        .captures(unsigned)?;
        let part = |index| parts.get(index).map_or("", |part| part.as_str());
        if part(1).is_empty() && !unsigned.starts_with('.') || part(1).len() + part(2).len() == 0 {
            return None;
        }
        let decimals = part(2).trim_end_matches('0');
        let exponent: isize = part(3).parse().unwrap_or(0);
        let Ok(zeros) = usize::try_from(exponent - decimals.len() as isize) else {
            return Some(Number::Fraction(text.into()));
        };
        let digits = part(1).replace(|mark: char| !mark.is_ascii_digit(), "") + decimals;
        let is_negative = text.starts_with(['-', '−']);
        let value = format!("0{digits}{}", "0".repeat(zeros)).parse::<i128>();
        let value = value.map(|value| if is_negative { -value } else { value });
        Some(match value {
            Ok(value) if exponent > 0 => Number::Scientific(value, digits.len()),
            Ok(value) => Number::Whole(value),
            Err(_) => Number::Inexact(text.into()),
        })
    }

    pub fn whole(&self) -> Option<i128> {
        match *self {
            Number::Whole(value) | Number::Scientific(value, _) => Some(value),
            Number::Fraction(_) | Number::Inexact(_) => None,
        }
    }

    /// Its value, if it can be a count.
    pub fn count(&self) -> Option<u128> {
        self.whole()?.try_into().ok()
    }

    /// Its value, if it can be the size of a board.
    pub fn size(&self) -> Option<usize> {
        let size = self.whole()?.try_into().ok();
        size.filter(|&size| size <= nqueens::MAX_QUEENS)
    }
}

/// The signs that make a bound or an estimate of a number.
pub const BOUNDS: [char; 6] = ['<', '>', '~', '≈', '≤', '≥'];

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Number::Whole(value) | Number::Scientific(value, _) => value.fmt(f),
            Number::Fraction(text) | Number::Inexact(text) => f.pad(text),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_exact_whole_number_is_a_count() {
        let count = |text| Number::parse(text).map(|number| number.count());
        for text in [
            "14200",
            "14,200",
            "14.200",
            "14 200",
            "14'200",
            "14,200.00",
            "+14200.0",
            "1.42E+04",
        ] {
            assert_eq!(count(text), Some(Some(14200)), "{text}");
        }
        for text in [
            "-14200",
            "−14,200",
            ">14200",
            "~ 14200",
            "14.2",
            ".5",
            "1e-3",
            "9e99",
        ] {
            assert_eq!(count(text), Some(None), "{text}");
        }
        for text in [
            "", ".", "-", "e5", "1,42,00", "142 00", "14200x", ",5", "<<3",
        ] {
            assert_eq!(count(text), None, "{text}");
        }
    }
}
