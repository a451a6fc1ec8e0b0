//! Tables as JSON: this program's lines, lists of objects, of pairs or of terms, and maps from n.

use super::super::cells::{Cell, Line, MAX_CELLS};
use serde::de::{Deserializer as _, MapAccess, Visitor};
use serde_json::Deserializer;
use serde_json::value::RawValue;

/// The table in a JSON text, or `None` if the text is not JSON.
pub fn rows(text: &str) -> Result<Option<Vec<Line>>, String> {
    // Titles, comments and a code fence may surround it.
    let Some(start) = pattern!(r#"(?m)^\s*(\{\s*"|\[\s*[\[{"]|\[[\d\s,]*\]\s*\z)"#).find(text)
    else {
        return Ok(None);
    };
    let (before, rest) = text.split_at(start.start());
    let (json, after) = rest.split_once("```").unwrap_or((rest, ""));
    let row = pattern!(r"(?m)^[\s|]*\d|^[^#\n]*\d[^\w.:/\n-]\D*\d");
    if row.is_match(before) || row.is_match(after) {
        return Ok(None);
    }
    if text.matches([',', '{', '[']).count() > MAX_CELLS {
        return Err(format!("the file has more than {MAX_CELLS} cells"));
    }
    let mut rows = Vec::new();
    for value in Deserializer::from_str(json).into_iter::<&RawValue>() {
        let skipped = || before.matches('\n').count();
        match value {
            Ok(value) => add(value, true, &mut rows),
            Err(error) => refuse!(error.line() + skipped(), "this is not valid JSON"),
        }
    }
    // Each row was numbered by its address.
    let (mut line, mut seen) = (1, 0);
    for row in &mut rows {
        let at = row.number - text.as_ptr().addr();
        line += text[std::mem::replace(&mut seen, at)..at]
            .matches('\n')
            .count();
        row.number = line;
        if row.tally(|cell| cell.label == "constrained" && cell.text == "true") > 0 {
            refuse!(
                line,
                "this count is of a board with fixed queens or blocked squares"
            );
        }
    }
    Ok(Some(rows))
}

/// Reads an object's entries in their order, with any that repeat a key.
struct Entries;

impl<'a> Visitor<'a> for Entries {
    type Value = Vec<(String, &'a RawValue)>;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<Map: MapAccess<'a>>(self, mut map: Map) -> Result<Self::Value, Map::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect()
    }
}

fn cell(label: &str, value: &RawValue) -> Cell {
    let mut cell = Cell::new(value.get().trim_matches('"'));
    cell.name(label);
    cell
}

/// Adds a row, or the rows within an `outer` value.
fn add(raw: &RawValue, outer: bool, rows: &mut Vec<Line>) {
    let row = |at: &RawValue, cells| Line::of(at.get().as_ptr().addr(), cells);
    let entries = Deserializer::from_str(raw.get()).deserialize_map(Entries);
    let entries = entries.unwrap_or_default();
    let lists = Vec::from_iter(
        entries
            .iter()
            .filter(|entry| entry.1.get().starts_with('[')),
    );
    let has_number = entries.iter().any(|entry| cell("", entry.1).is_count());
    match serde_json::from_str::<Vec<&RawValue>>(raw.get()) {
        Ok(items) if outer => items.iter().for_each(|item| add(item, false, rows)),
        Ok(items) => rows.push(row(raw, items.iter().map(|item| cell("", item)).collect())),
        _ if entries.is_empty() => rows.push(row(raw, vec![cell("", raw)])),
        _ if entries.iter().all(|entry| Cell::new(&entry.0).is_count()) => {
            rows.extend(
                (entries.iter())
                    .map(|(size, count)| row(count, vec![Cell::new(size), cell("", count)])),
            );
        }
        // As in `{"title": "Queens", "results": [...]}`.
        _ if outer && lists.len() == 1 && !has_number => add(lists[0].1, true, rows),
        _ => rows.push(row(raw, labelled(&entries))),
    }
}

fn labelled(entries: &[(String, &RawValue)]) -> Vec<Cell> {
    let get = |key: &str| Some(entries.iter().find(|entry| entry.0 == key)?.1);
    let given = |key: &&str| get(key).filter(|value| value.get() != "null");
    if ["n", "count", "simd", "version"]
        .iter()
        .any(|key| get(key).is_none())
    {
        return Vec::from_iter(entries.iter().map(|(key, value)| cell(key, value)));
    }
    // The program's own. With --fundamental, `count` is the fundamental count.
    let first =
        |keys: &[&str], label| cell(label, keys.iter().find_map(given).unwrap_or(RawValue::NULL));
    let mut cells = vec![
        first(&["n"], "n"),
        first(&["listed", "total", "count"], "total"),
    ];
    cells.push(first(&["listed_fundamental", "fundamental"], "fundamental"));
    cells.extend(given(&"constrained").map(|value| cell("constrained", value)));
    cells
}
