//! What one cell holds.

use std::fmt;

/// A whole number of any length.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Number {
    digits: String,
    /// The digits given, if it was written like `2.2E+15`.
    pub significant: Option<usize>,
}

impl Number {
    fn new(digits: impl Iterator<Item = char>) -> Number {
        let digits: String = digits
            .filter(char::is_ascii_digit)
            .skip_while(|&digit| digit == '0')
            .collect();
        Number {
            digits: if digits.is_empty() {
                "0".into()
            } else {
                digits
            },
            significant: None,
        }
    }

    /// `None` below 0 and beyond 2^128.
    pub fn value(&self) -> Option<u128> {
        self.digits.parse().ok()
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.digits)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    Count(Number),
    /// Empty, or a sign that nothing is known.
    Blank,
    /// Something with digits that is no count: a time, a date, a slip of the finger.
    Measure,
    Text,
}

/// Whether `2.680` or `2,680` could as well be a time with three decimals.
pub fn could_be_decimal(text: &str) -> bool {
    pattern!(r"^\d{1,3}[.,]\d{3}$").is_match(text)
}

pub fn parse(text: &str) -> Value {
    if !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit()) {
        return Value::Count(Number::new(text.chars()));
    }
    // Emphasis, a spreadsheet's marks for text, and footnotes.
    let text = pattern!(r"(\[\w{1,4}\])+$").replace(text.trim(), "");
    let text = text
        .trim_matches(|character| "*`$\"'=_†‡ ".contains(character))
        .replace(['’', '‘', 'ʼ'], "'")
        .replace("{,}", ",")
        .replace("\\,", ",");
    if pattern!(r"(?i)^(|\?+|-+|–|—|n/?a|#n/a|nan|null|none|unknown|open|tbd)$").is_match(&text)
    {
        return Value::Blank;
    }
    let text = pattern!(r"(?i)^(?:(?:[a-z]\w*\(|(?:n|size) ?[=:] ?)(\d+)\)?|(\d+) ?(?:[x×] ?\d+|-?queens|solutions?))$").replace(&text, "$1$2");
    let whole = pattern!(
        r"^\+?(\d+|[1-9]\d{0,2}(?:(?:,\d{3})+|(?:\.\d{3})+|(?:[ '_]\d{3})+)|[1-9]\d?(?:,\d\d)+,\d{3})(?:[.,]00?|[.:])?$"
    );
    if let Some(parts) = whole.captures(&text) {
        Value::Count(Number::new(parts[1].chars()))
    } else if let Some(number) = scientific(&text) {
        Value::Count(number)
    } else if pattern!(r"^[-+−~≈<>(]?\.?\d|^\w?\d+$").is_match(&text) {
        Value::Measure
    } else {
        Value::Text
    }
}

/// What can only be a count gone wrong: a negative number, or one with a short or long group of digits.
pub fn faulty(text: &str) -> Option<Number> {
    let parts =
        pattern!(r"^(?:([-−])[1-9][\d,' ]*|\d{1,3}(?:[,.' ]\d{1,4}){2,})$").captures(text)?;
    let mut number = Number::new(text.chars());
    if parts.get(1).is_some() {
        number.digits.insert(0, '-');
    }
    Some(number)
}

fn scientific(text: &str) -> Option<Number> {
    let parts =
        pattern!(r"^([1-9])(?:[.,](\d+))?(?:[eE]\+?| ?[x×*] ?10\^)(\d{1,3})$").captures(text)?;
    let decimals = parts
        .get(2)
        .map_or("", |decimals| decimals.as_str())
        .trim_end_matches('0');
    let zeros = parts[3]
        .parse::<usize>()
        .ok()?
        .checked_sub(decimals.len())?;
    let number = Number::new(
        parts[1]
            .chars()
            .chain(decimals.chars())
            .chain(std::iter::repeat_n('0', zeros)),
    );
    Some(Number {
        significant: Some(1 + decimals.len()),
        ..number
    })
}
