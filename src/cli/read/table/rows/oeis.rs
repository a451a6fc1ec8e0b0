//! Entries of the OEIS, in its internal, stripped or JSON form.

use super::super::cells::{Cell, Line};
use super::Grid;
use std::collections::BTreeMap;

/// The key, the entry's number and the value of a field. A stripped line has no key.
const FIELD: &str = r#"(?m)(^%[STUO] +|^|"(?:number|data|offset)"\s*:)(A\d+ +,?|\s*"?)(\d[^"\n]*)"#;

/// Of several entries, only those on queens.
pub fn grids(text: &str) -> Vec<Grid> {
    let is_oeis = pattern!(r#"(?m)^%S |^A\d{6} ,\d|"data"\s*:\s*"\d+,"#).is_match(text);
    let (mut entries, mut number) = (BTreeMap::<usize, Grid>::new(), 0);
    let first = |text: &str| text.split([',', ' ']).next()?.parse().ok();
    for (line, text) in (1..).zip(text.lines()).filter(|_| is_oeis) {
        for (_, [key, name, value]) in pattern!(FIELD)
            .captures_iter(text)
            .map(|found| found.extract())
        {
            let is_number = key.contains("number");
            number = first(if is_number {
                value
            } else {
                name.trim_start_matches('A')
            })
            .unwrap_or(number);
            let entry = entries.entry(number).or_default();
            entry.header = Vec::from_iter((number == 2562).then(|| "fundamental".into()));
            if key.contains(['O', 'f']) {
                entry.offset = first(value).map(|first| first.min(1 << 30));
            } else if !is_number {
                let terms = value.trim().split_terminator(',').take(1000);
                (entry.rows).extend(terms.map(|term| Line::of(line, vec![Cell::new(term)])));
            }
        }
    }
    let mut grids = Vec::from_iter(
        [170, 2562]
            .iter()
            .filter_map(|number| entries.remove(number)),
    );
    if grids.is_empty() {
        grids.extend(entries.into_values().next());
    }
    grids
}
