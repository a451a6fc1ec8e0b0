//! Tables as JSON: this program's lines, lists of objects, of pairs or of terms, and maps from n.

use super::line::{Cell, Line};
use super::{Grid, MAX_CELLS};
use serde_json::value::RawValue;
use serde_json::{Deserializer, Map, Value};
use std::collections::HashMap;

/// The table in a JSON text, or `None` if the text is not JSON.
pub(super) fn grid(text: &str) -> Result<Option<Grid>, String> {
    // Titles and comments may come first.
    let Some(start) = pattern!(r#"(?m)^\s*(\{\s*"|\[\s*[\[{"]|\[[\d\s,]*\]\s*\z)"#)
        .find(text)
        .map(|found| found.start())
    else {
        return Ok(None);
    };
    if text[..start].lines().any(|line| {
        line.trim_start()
            .starts_with(|first: char| first.is_ascii_digit())
    }) {
        return Ok(None);
    }
    if text.matches([',', '{', '[']).count() > MAX_CELLS {
        return Err(format!("the file has more than {MAX_CELLS} cells"));
    }
    let mut reader = Reader {
        text,
        position: 0,
        line: 1,
        grid: Grid::default(),
    };
    for value in Deserializer::from_str(&text[start..]).into_iter::<&RawValue>() {
        let skipped = || text[..start].matches('\n').count();
        let value = value.map_err(|error| {
            format!("line {}: this is not valid JSON", error.line() + skipped())
        })?;
        reader.add(value, true)?;
    }
    Ok(Some(reader.grid))
}

struct Reader<'a> {
    text: &'a str,
    /// A place in the text, and its line.
    position: usize,
    line: usize,
    grid: Grid,
}

fn cell(value: &Value) -> Cell {
    value
        .as_str()
        .map_or_else(|| Cell::new(&value.to_string()), Cell::new)
}

impl<'a> Reader<'a> {
    /// The line on which a part of the text starts. Parts must be asked for in order.
    fn line_of(&mut self, part: &str) -> usize {
        let position = part.as_ptr().addr() - self.text.as_ptr().addr();
        self.line += self.text[self.position..position].matches('\n').count();
        self.position = position;
        self.line
    }

    /// Adds a row, or the rows within an `outer` value.
    fn add(&mut self, raw: &'a RawValue, outer: bool) -> Result<(), String> {
        let line = self.line_of(raw.get());
        let invalid = |_| format!("line {line}: this is not valid JSON");
        let cells = match serde_json::from_str(raw.get()).map_err(invalid)? {
            Value::Array(_) if outer => {
                let items: Vec<&RawValue> = serde_json::from_str(raw.get()).map_err(invalid)?;
                return items.into_iter().try_for_each(|item| self.add(item, false));
            }
            Value::Object(map)
                if !map.is_empty() && map.keys().all(|key| Cell::new(key).count().is_some()) =>
            {
                // The parsed map has lost its lines, and any n that is given twice.
                let entry = pattern!(r#""([^"]*)"\s*:\s*("[^"]*"|[^,}\s]+)"#);
                for found in entry.captures_iter(raw.get()) {
                    let line = self.line_of(found.get(1).map_or(raw.get(), |size| size.as_str()));
                    let cells = vec![Cell::new(&found[1]), Cell::new(&found[2])];
                    self.grid.rows.push(Line::of(line, cells));
                }
                return Ok(());
            }
            // As in `{"results": [...]}`.
            Value::Object(map) if outer && map.len() == 1 && map.values().all(Value::is_array) => {
                let inner: HashMap<String, &RawValue> =
                    serde_json::from_str(raw.get()).map_err(invalid)?;
                return inner
                    .into_values()
                    .try_for_each(|list| self.add(list, true));
            }
            Value::Object(map) => self.named_cells(&map)?,
            Value::Array(items) => items.iter().map(cell).collect(),
            term => vec![cell(&term)],
        };
        self.grid.rows.push(Line::of(line, cells));
        Ok(())
    }

    /// The values of an object, in the order of the first object's keys.
    fn named_cells(&mut self, map: &Map<String, Value>) -> Result<Vec<Cell>, String> {
        if map.get("constrained") == Some(&Value::Bool(true)) {
            return Err(format!(
                "line {}: this count is of a board with fixed queens or blocked squares",
                self.line
            ));
        }
        let given = |key: &str| map.get(key).filter(|value| !value.is_null());
        let own = ["n", "count", "simd", "version"]
            .iter()
            .all(|key| map.contains_key(*key));
        let first = |keys: &[&str]| {
            cell(
                keys.iter()
                    .find_map(|key| given(key))
                    .unwrap_or(&Value::Null),
            )
        };
        let named: Vec<(&str, Cell)> = if own {
            // With --fundamental, `count` is the fundamental count and `total` the other.
            let (total, fundamental) = if given("fundamental").is_some() {
                ("total", "count")
            } else {
                ("count", "fundamental")
            };
            vec![
                ("n", first(&["n"])),
                ("total", first(&["listed", total])),
                ("fundamental", first(&["listed_fundamental", fundamental])),
            ]
        } else {
            map.iter()
                .map(|(key, value)| (key.as_str(), cell(value)))
                .collect()
        };
        let header = self.grid.header.get_or_insert_default();
        let mut cells = vec![Cell::new(""); header.len()];
        for (key, cell) in named {
            match header.iter().position(|name| name == key) {
                Some(index) => cells[index] = cell,
                None if header.len() >= 64 => {
                    return Err(format!(
                        "line {}: the objects have more than 64 different keys",
                        self.line
                    ));
                }
                None => {
                    header.push(key.into());
                    cells.push(cell);
                }
            }
        }
        Ok(cells)
    }
}
