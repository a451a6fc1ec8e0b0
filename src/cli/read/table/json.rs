//! Tables as JSON: this program's lines, lists of objects, of pairs or of terms, and maps from n.
//! Python's `{8: 92}` and `[(8, 92)]` are read as their JSON.

use super::cells::{Cell, Value};
use super::{Sheet, Told, terms};
use crate::cli::human::excerpt;
use crate::cli::read::refusal;
use crate::cli::read::text::{Line, has_digit};
use crate::cli::read::words::{self, Meaning};
use anyhow::{Result, bail, ensure};
use serde::de::{Deserializer as _, MapAccess, Visitor};
use serde_json::Deserializer;
use serde_json::value::RawValue;

const MOST_DEPTH: usize = 8;
/// The fields of this program's own lines that hold no total which the run has found.
const OWN_FIELDS: &str = "method simd threads version plan cpu profile tasks_computed tasks_resumed \
    symmetric_half symmetric_quarter line faults file tasks tasks_missing share_missing core_hours \
    digest hosts versions published";

type Members<'a> = Vec<(String, &'a RawValue)>;

/// The tables in the lines, or `None` if they are not JSON.
pub fn sheets(lines: &[Line], told: Told) -> Result<Option<Vec<Sheet>>> {
    let text = Vec::from_iter(lines.iter().map(|line| &*line.text)).join("\n");
    // A label or a code fence may surround it.
    let (Some(start), Some(end)) = (text.find(['[', '{']), text.rfind([']', '}'])) else {
        return Ok(None);
    };
    if end < start || has_digit(&text[..start]) {
        return Ok(None);
    }
    let mut json = text[start..=end].to_owned();
    let is_sure = pattern!(r#"^[\[\s]*\{\s*""#).is_match(&json);
    if !json.contains('"') {
        json = json.replace('(', "[").replace(')', "]").replace('\'', "\"");
        json = pattern!(r"([{,]\s*)(\d+) *:")
            .replace_all(&json, "$1\"$2\":")
            .into();
    }
    let mut reader = Reader {
        json: &json,
        line_ends: Vec::from_iter(json.match_indices('\n').map(|end| end.0)),
        lines: &lines[text[..start].matches('\n').count()..],
        told,
        sheets: Vec::new(),
    };
    let values = Deserializer::from_str(&json).into_iter::<&RawValue>();
    match values.collect::<Result<Vec<_>, _>>() {
        Ok(values) if !has_digit(&text[end..]) => {
            let name = words::column_name(&text[..start]).filter(|name| name.is_count());
            match values[..] {
                [only] => reader.add(only, name, 0)?,
                _ => values
                    .iter()
                    .try_for_each(|value| reader.add_item(value, name, 0))?,
            }
            Ok(Some(reader.sheets))
        }
        _ if !is_sure => Ok(None),
        Ok(_) => {
            let mut stray = lines.iter().rev().filter(|line| has_digit(&line.text));
            let Line { number, text } = stray.next().unwrap_or(&lines[0]);
            Err(refusal::line(*number, text, "a number follows the JSON"))
        }
        Err(why) => {
            let line = &reader.lines[why.line().clamp(1, reader.lines.len()) - 1];
            bail!("line {}: this is not valid JSON", line.number)
        }
    }
}

struct Reader<'a> {
    json: &'a str,
    line_ends: Vec<usize>,
    /// From the one where the JSON starts.
    lines: &'a [Line],
    told: Told<'a>,
    sheets: Vec<Sheet>,
}

impl<'a> Reader<'a> {
    fn cell(&self, value: &RawValue) -> Cell {
        let offset = value.get().as_ptr().addr() - self.json.as_ptr().addr();
        let line = self.lines[self.line_ends.partition_point(|&end| end < offset)].number;
        Cell::new(
            line,
            if value.get() == "null" {
                "?"
            } else {
                value.get()
            },
        )
    }

    fn add_row(&mut self, names: Option<Vec<Option<Meaning>>>, cells: Vec<Cell>) {
        match self.sheets.last_mut() {
            Some(sheet) if sheet.names == names => sheet.rows.push(cells),
            _ => self.sheets.push(Sheet {
                names,
                rows: vec![cells],
            }),
        }
    }

    /// Adds the rows of a value. Its key may have given its counts a `name`.
    fn add(&mut self, value: &'a RawValue, name: Option<Meaning>, depth: usize) -> Result<()> {
        let is_nested = |value: &RawValue| value.get().starts_with(['[', '{']);
        if !is_nested(value) || depth == MOST_DEPTH {
            let Cell { line, text, .. } = self.cell(value);
            let why = format!("{} is in no row of the JSON", excerpt(&text));
            let advice = "if it does not matter, remove it and its key with --ignore REGEX";
            ensure!(
                !has_digit(&text),
                refusal::advised(line, &text, why, advice)
            );
            return Ok(());
        }
        let Ok(members) = Deserializer::from_str(value.get()).deserialize_map(InOrder) else {
            let items: Vec<&RawValue> = serde_json::from_str(value.get())?;
            if items.iter().all(|item| is_nested(item)) {
                return items
                    .iter()
                    .try_for_each(|item| self.add_item(item, name, depth + 1));
            }
            let terms = items.iter().map(|item| self.cell(item)).collect();
            self.sheets
                .push(terms::sheet(terms, name, None, self.told)?);
            return Ok(());
        };
        let get = |key: &str| Some(members.iter().find(|member| member.0 == key)?.1);
        if let (Some(data), Some(offset)) = (get("data"), get("offset")) {
            return self.add_entry(get("number"), data, offset);
        } else if get("simd").and(get("version")).is_some() {
            return self.add_own(members);
        }
        let is_size = |key: &String| key.parse::<u64>().is_ok();
        if members
            .iter()
            .all(|(key, value)| is_size(key) && !is_nested(value))
        {
            for (size, count) in members {
                let count = self.cell(count);
                let names = vec![Some(Meaning::Size), name.or(Some(Meaning::Total))];
                self.add_row(Some(names), vec![Cell::new(count.line, &size), count]);
            }
        } else if members.iter().any(|member| is_nested(member.1)) {
            for (key, value) in members {
                ensure!(
                    !has_digit(&key),
                    "line {}: the key {} has no count",
                    self.cell(value).line,
                    excerpt(&key)
                );
                let name = words::column_name(&key).filter(|name| name.is_count());
                self.add(value, name, depth + 1)?;
            }
        } else {
            let names = members
                .iter()
                .map(|member| words::column_name(&member.0))
                .collect();
            self.add_row(
                Some(names),
                members.iter().map(|it| self.cell(it.1)).collect(),
            );
        }
        Ok(())
    }

    /// A list within a list is a row.
    fn add_item(&mut self, item: &'a RawValue, name: Option<Meaning>, depth: usize) -> Result<()> {
        let Ok(cells) = serde_json::from_str::<Vec<&RawValue>>(item.get()) else {
            return self.add(item, name, depth);
        };
        let names = name.map(|name| vec![Some(Meaning::Size), Some(name)]);
        self.add_row(names, cells.iter().map(|cell| self.cell(cell)).collect());
        Ok(())
    }

    /// An entry of the OEIS, whose other members are prose.
    fn add_entry(
        &mut self,
        number: Option<&RawValue>,
        data: &RawValue,
        offset: &RawValue,
    ) -> Result<()> {
        let is_fundamental =
            number.is_some_and(|it| it.get().parse() == Ok(terms::FUNDAMENTAL_ENTRY));
        let line = self.cell(data).line;
        self.sheets.push(terms::sheet(
            terms::split(line, data.get().trim_matches(['"', '['])),
            is_fundamental.then_some(Meaning::Fundamental),
            Some(terms::offset(line, offset.get())?),
            self.told,
        )?);
        Ok(())
    }

    fn add_own(&mut self, mut members: Members) -> Result<()> {
        members.retain(|(key, value)| {
            value.get() != "null" && !OWN_FIELDS.split_whitespace().any(|own| own == key)
        });
        // With --fundamental, `count` is the fundamental count.
        let is_fundamental = members.iter().any(|member| member.0 == "fundamental");
        let (mut names, mut cells) = (Vec::new(), Vec::new());
        for (key, value) in members {
            let cell = self.cell(value);
            match (&*key, &cell.value) {
                ("symmetric", _) => {
                    bail!("line {}: this count is of symmetric solutions", cell.line)
                }
                ("constrained", _) if cell.text == "true" => bail!(
                    "line {}: this count is of a board with fixed queens or blocked squares",
                    cell.line
                ),
                (_, Value::Words) => continue,
                ("count", _) if is_fundamental => names.push(Some(Meaning::Fundamental)),
                _ => names.push(words::column_name(&key)),
            }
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
