//! Tables as JSON: this program's lines, lists of objects, of pairs or of terms, and maps from n.
//! Python's `{8: 92}` and `[(8, 92)]` are read as their JSON.

use super::cells::Cell;
use super::{Names, Role, Sheet, Told, columns, terms};
use crate::cli::human::excerpt;
use crate::cli::read::refusal;
use crate::cli::read::statement::has_number;
use crate::cli::read::text::{Line, has_digit};
use anyhow::{Result, bail, ensure};
use serde::de::{Deserializer as _, MapAccess, Visitor};
use serde_json::Deserializer;
use serde_json::value::RawValue;

const MOST_DEPTH: usize = 8;
/// An object with all of these keys is one of this program's.
const OWN_KEYS: [&str; 5] = ["method", "simd", "wall_seconds", "cpu_seconds", "version"];

type Members<'a> = Vec<(String, &'a RawValue)>;

/// The tables in the lines, or `None` if they are not JSON.
pub fn sheets(lines: &[Line], told: Told) -> Result<Option<Vec<Sheet>>> {
    let text = Vec::from_iter(lines.iter().map(|line| &*line.text)).join("\n");
    // A label or a code fence may surround it.
    let bounds = text.find(['[', '{']).zip(text.rfind([']', '}']));
    let Some((start, end)) = bounds.filter(|it| it.0 < it.1 && !has_number(&text[..it.0])) else {
        return Ok(None);
    };
    let mut json = text[start..=end].to_owned();
    let is_sure = pattern!(r#"^[\[\s]*\{\s*""#).is_match(&json);
    if !json.contains('"') {
        let quoted = json.replace('(', "[").replace(')', "]").replace('\'', "\"");
        let key = pattern!(r"([{,]\s*)(\d+) *:");
        json = key.replace_all(&quoted, "$1\"$2\":").into();
    }
    let lines = &lines[text[..start].matches('\n').count()..];
    let stray = lines.iter().rev().find(|line| has_number(&line.text));
    let stray = stray.filter(|_| has_number(&text[end..]));
    let values = Deserializer::from_str(&json).into_iter::<&RawValue>();
    let values = match (values.collect::<Result<Vec<_>, _>>(), stray) {
        (Ok(values), None) => values,
        _ if !is_sure => return Ok(None),
        (Ok(_), Some(line)) => bail!(refusal::line(line.number, &line.text, "follows the JSON")),
        (Err(why), _) => {
            let line = &lines[why.line().clamp(1, lines.len()) - 1];
            bail!("line {}: this is not valid JSON", line.number)
        }
    };
    let mut reader = Reader {
        json: &json,
        line_ends: Vec::from_iter(json.match_indices('\n').map(|end| end.0)),
        lines,
        told,
        sheets: Vec::new(),
    };
    let depth = usize::from(values.len() > 1);
    for value in values {
        reader.add(value, &text[..start], depth, depth > 0)?;
    }
    Ok(Some(reader.sheets))
}

struct Reader<'a> {
    json: &'a str,
    line_ends: Vec<usize>,
    /// From the one where the JSON starts.
    lines: &'a [Line],
    told: Told<'a>,
    sheets: Vec<Sheet>,
}

impl Reader<'_> {
    fn cell(&self, value: &RawValue) -> Cell {
        let offset = value.get().as_ptr().addr() - self.json.as_ptr().addr();
        let line = self.lines[self.line_ends.partition_point(|&end| end < offset)].number;
        let is_null = value.get() == "null";
        Cell::new(line, if is_null { "?" } else { value.get() })
    }

    fn add_row(&mut self, names: Option<Names>, cells: Vec<Cell>) {
        let rows = vec![cells];
        match self.sheets.last_mut() {
            Some(sheet) if sheet.names == names => sheet.rows.extend(rows),
            _ => self.sheets.push(Sheet { names, rows }),
        }
    }

    /// Adds the rows of a value, whose `key` may name its counts. A list that `is_item` is a row.
    fn add(&mut self, value: &RawValue, key: &str, depth: usize, is_item: bool) -> Result<()> {
        let is_nested = |value: &RawValue| value.get().starts_with(['[', '{']);
        let name = columns::name(key).filter(|name| name.is_count());
        let pair = |name| vec![Some(Role::N), Some(name)];
        let is_leaf = !is_nested(value) || depth == MOST_DEPTH;
        if has_digit(key) || (is_leaf && (name.is_some() || has_number(value.get()))) {
            let Cell { line, text, .. } = self.cell(value);
            let why = format!("{} is in no row of the JSON", excerpt(&text));
            bail!(
                "line {line}: {why}; if it does not matter, remove it and its key with --ignore REGEX"
            );
        } else if is_leaf {
            return Ok(());
        }
        let Ok(members) = Deserializer::from_str(value.get()).deserialize_map(InOrder) else {
            let items: Vec<&RawValue> = serde_json::from_str(value.get())?;
            if !is_item && items.iter().all(|item| is_nested(item)) {
                return (items.iter()).try_for_each(|item| self.add(item, key, depth + 1, true));
            }
            let cells = items.iter().map(|item| self.cell(item)).collect();
            match is_item {
                true => self.add_row(name.map(pair), cells),
                false => self
                    .sheets
                    .push(terms::sheet(cells, name, None, self.told)?),
            }
            return Ok(());
        };
        let is_count_of_size = |it: &(String, _)| it.0.parse::<u64>().is_ok() && !is_nested(it.1);
        if (OWN_KEYS.iter()).all(|key| members.iter().any(|it| it.0 == *key)) {
            self.add_own(members)?;
        } else if members.iter().all(is_count_of_size) {
            for (size, count) in members {
                let count = self.cell(count);
                let cells = vec![Cell::new(count.line, &size), count];
                self.add_row(Some(pair(name.unwrap_or(Role::Total))), cells);
            }
        } else if members.iter().any(|member| is_nested(member.1)) {
            for (key, value) in members {
                self.add(value, &key, depth + 1, false)?;
            }
        } else {
            let column = |it: &(String, _)| (columns::name(&it.0), self.cell(it.1));
            let (names, cells) = members.iter().map(column).unzip();
            self.add_row(Some(names), cells);
        }
        Ok(())
    }

    /// This program writes its counts as strings of digits. Its other numbers describe the run.
    fn add_own(&mut self, mut members: Members) -> Result<()> {
        members.retain(|member| !matches!(member.1.get(), "null" | "false"));
        // With --fundamental, `count` is the fundamental count.
        let is_fundamental = members.iter().any(|member| member.0 == "fundamental");
        let (mut names, mut cells) = (Vec::new(), Vec::new());
        for (key, value) in members {
            let (name, cell) = (columns::name(&key), self.cell(value));
            let why = "this count is of a puzzle, or of symmetric solutions";
            let is_plain = key != "symmetric" && key != "constrained";
            ensure!(is_plain, "line {}: {why}", cell.line);
            let is_count = cell.is_number() && cell.text.starts_with('"');
            names.push(match &*key {
                "n" => Some(Role::N),
                "count" if is_fundamental => Some(Role::Fundamental),
                // These are no totals that the run has found.
                "symmetric_half" | "symmetric_quarter" | "published" => continue,
                _ if is_count || name.is_some_and(Role::is_count) => name,
                _ => continue,
            });
            cells.push(cell);
        }
        self.add_row(Some(names), cells);
        Ok(())
    }
}

/// Reads an object's members in their order, with any that repeat a key.
struct InOrder;

impl<'a> Visitor<'a> for InOrder {
    type Value = Members<'a>;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<Map: MapAccess<'a>>(self, mut map: Map) -> Result<Self::Value, Map::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect()
    }
}
