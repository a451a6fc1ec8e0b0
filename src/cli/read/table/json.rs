//! JSON among the lines of a file: objects, lists of pairs or of terms, and maps from n.
//! Python's `{8: 92}` and `[(8, 92)]` are read as their JSON.

use super::cells::{Cell, Value};
use super::columns::{self, Column};
use super::{Table, Told, terms};
use crate::cli::read::claim::{Claim, Record, Role};
use crate::cli::read::statement;
use crate::cli::read::text::Line;
use anyhow::{Result, bail, ensure};
use serde::de::{Deserializer as _, MapAccess, Visitor};
use serde_json::Deserializer;
use serde_json::value::RawValue;

const MOST_DEPTH: usize = 8;
/// An object with all of these keys is one of this program's.
const OWN_KEYS: [&str; 5] = ["method", "simd", "wall_seconds", "cpu_seconds", "version"];

type Members<'a> = Vec<(String, &'a RawValue)>;

pub struct Json<'a> {
    lines: &'a [Line],
    /// All lines, with Python's spelling made JSON's, and where each starts.
    text: String,
    starts: Vec<usize>,
    /// No value starts before this line. It keeps the time for many unclosed lists linear.
    tried_up_to: usize,
}

impl<'a> Json<'a> {
    pub fn new(lines: &'a [Line]) -> Json<'a> {
        let (mut text, mut starts) = (String::new(), Vec::new());
        for line in lines {
            starts.push(text.len());
            if line.text.contains('"') {
                text += &line.text;
            } else {
                let quoted = line
                    .text
                    .replace('(', "[")
                    .replace(')', "]")
                    .replace('\'', "\"");
                let quoted = quoted
                    .replace("True", "true")
                    .replace("False", "false")
                    .replace("None", "null");
                text += &pattern!(r"([{,]\s*|^\s+)(\d+) *:").replace_all(&quoted, "$1\"$2\":");
            }
            text.push('\n');
        }
        Json {
            lines,
            text,
            starts,
            tried_up_to: 0,
        }
    }

    /// Reads the value that starts on the line `at`, if one does. Returns how many lines it takes.
    pub fn read(&mut self, at: usize, told: Told, table: &mut Table) -> Result<usize> {
        let rest = &self.text[self.starts[at]..];
        let start = pattern!(r"^(?:[^\d\n\[{]*[:=]|Out\[\d+\]:)?[ \t]*[\[{]").find(rest);
        let Some(start) = start.filter(|_| at >= self.tried_up_to) else {
            return Ok(0);
        };
        let (label, rest) = rest.split_at(start.end() - 1);
        let value = match Deserializer::from_str(rest).into_iter::<&RawValue>().next() {
            Some(Ok(value)) => value,
            Some(Err(why))
                if pattern!(r#"^[\[\s]*(?:\{\s*"|\[\s*\[\s*(?:-?\d|NaN))"#).is_match(rest) =>
            {
                let line = &self.lines[(at + why.line().max(1)).min(self.lines.len()) - 1];
                bail!("line {}: this is not valid JSON", line.number)
            }
            why => {
                self.tried_up_to = at + why.and_then(Result::err).map_or(0, |why| why.line() - 1);
                return Ok(0);
            }
        };
        let behind = rest[value.get().len()..].lines().next().unwrap_or_default();
        let length = value.get().lines().count();
        let items = serde_json::from_str::<Vec<&RawValue>>(value.get()).unwrap_or_default();
        let is_flat = rest.starts_with('[') && !items.iter().any(|it| is_nested(it));
        // A short list is a row, and a long one holds terms.
        let is_row =
            is_flat && label.trim().is_empty() && (2..terms::LEAST_TERMS).contains(&items.len());
        if behind.contains(char::is_alphanumeric) || (is_flat && !is_row && length == 1) {
            self.tried_up_to = at + length;
            return Ok(0);
        }
        let mut reader = Reader {
            json: self,
            told,
            table,
        };
        reader.add(
            value,
            label.trim_matches([' ', ':', '=']),
            0,
            is_row && told.first_n.is_none(),
        )?;
        Ok(length)
    }

    fn line_of(&self, value: &RawValue) -> u64 {
        let offset = value.get().as_ptr().addr() - self.text.as_ptr().addr();
        self.lines[self.starts.partition_point(|&start| start <= offset) - 1].number
    }

    fn cell(&self, value: &RawValue) -> Cell {
        let text = serde_json::from_str::<String>(value.get());
        let text = text.as_deref().unwrap_or(value.get());
        Cell::new(
            self.line_of(value),
            if value.get() == "null" { "?" } else { text },
        )
    }
}

struct Reader<'a> {
    json: &'a Json<'a>,
    told: Told<'a>,
    table: &'a mut Table,
}

impl Reader<'_> {
    /// Adds the records of a value, whose `key` may name its counts. A list that `is_item` is a row.
    fn add(&mut self, value: &RawValue, key: &str, depth: usize, is_item: bool) -> Result<()> {
        let line = self.json.line_of(value);
        ensure!(
            depth <= MOST_DEPTH,
            "line {line}: the JSON is nested too deeply"
        );
        if let Some(members) = members(value) {
            return self.add_object(members, key, depth);
        }
        let items: Vec<&RawValue> = serde_json::from_str(value.get())?;
        if items.iter().all(|item| is_nested(item)) {
            return (items.iter()).try_for_each(|item| self.add(item, key, depth + 1, true));
        }
        let cells = Vec::from_iter(items.iter().map(|item| self.json.cell(item)));
        let column = Column::named(key);
        let is_terms = column.role.is_count()
            || key.is_empty()
            || cells.first().is_some_and(|it| it.text == "1");
        if !column.role.may_be_count() || !(is_item || is_terms) {
            let claims = Vec::from_iter(cells.iter().flat_map(|cell| column.claims(cell)));
            let is_sizes = column.role == Role::Size;
            return self.table.push(if is_sizes {
                statement::as_remarks(claims)
            } else {
                claims
            });
        } else if !is_item {
            return terms::push(&cells, key, None, self.told, self.table);
        }
        let mut names = vec!["n".into(), key.into()];
        names.retain(|_| cells.len() == 2 && column.role.is_count());
        self.push_row(&names, &cells)
    }

    fn push_row(&mut self, names: &[String], cells: &[Cell]) -> Result<()> {
        let columns = columns::of(names, cells, self.told);
        self.table.push(columns::record(&columns, cells, self.told))
    }

    fn add_object(&mut self, members: Members, key: &str, depth: usize) -> Result<()> {
        if (OWN_KEYS.iter()).all(|key| members.iter().any(|it| it.0 == *key)) {
            return self.add_own(members);
        }
        let outer = Column::named(key);
        let is_size = |key: &str| matches!(Cell::new(0, key).value, Value::Number(_) | Value::Size);
        if members.iter().all(|it| is_size(&it.0)) && outer.role.may_be_count() {
            return (members.iter())
                .try_for_each(|(size, value)| self.add_of_size(size, value, key, depth));
        }
        let (mut nested, plain): (Members, Members) =
            members.into_iter().partition(|it| is_nested(it.1));
        // In `{"input": {"n": 8}, "count": 92}`, the size is further in than its count.
        let has = |members: &Members, test: fn(Role) -> bool| {
            members.iter().any(|it| test(Role::of(&it.0)))
        };
        let is_setting =
            |inner: Members| has(&inner, |it| it == Role::Size) && !has(&inner, Role::is_count);
        if let Some(at) = (nested.iter()).position(|it| self::members(it.1).is_some_and(is_setting))
        {
            self.add(nested.remove(at).1, "", depth + 1, false)?;
        }
        // In `"time": {"best": 3}`, the outer key names the number.
        let name = |key: &str| match Role::of(key) {
            Role::Unknown if !outer.role.may_be_count() && outer.role != Role::Size => {
                outer.name.clone()
            }
            _ => key.into(),
        };
        let names = Vec::from_iter(plain.iter().map(|it| name(&it.0)));
        let cells = Vec::from_iter(plain.iter().map(|it| self.json.cell(it.1)));
        match self.told.columns {
            Some(_) if nested.is_empty() => self.push_row(&names, &cells)?,
            _ => {
                let columns = Vec::from_iter(names.iter().map(|name| Column::named(name)));
                self.table
                    .push(columns::record(&columns, &cells, self.told))?;
            }
        }
        // `{"n": [8, 9], "count": [92, 352]}` is a sideways table.
        let list = |it: &(String, &RawValue)| {
            let items: Vec<&RawValue> = serde_json::from_str(it.1.get()).ok()?;
            let is_flat = !items.iter().any(|item| is_nested(item));
            is_flat.then(|| Vec::from_iter(items.iter().map(|item| self.json.cell(item))))
        };
        let sizes = nested
            .iter()
            .filter(|it| Column::named(&it.0).role == Role::Size)
            .find_map(list);
        let length = sizes.map(|sizes| sizes.len());
        let (mut names, mut lists, mut others) = (Vec::new(), Vec::new(), Vec::new());
        for member in &nested {
            match list(member).filter(|list| Some(list.len()) == length) {
                Some(list) => {
                    names.push(member.0.clone());
                    lists.push(list);
                }
                None => others.push(member),
            }
        }
        for row in 0..length.filter(|_| lists.len() > 1).unwrap_or(0) {
            self.push_row(
                &names,
                &Vec::from_iter(lists.iter().map(|list| list[row].clone())),
            )?;
        }
        if let [sizes] = &lists[..] {
            let claims = sizes
                .iter()
                .flat_map(|cell| Column::named("n").claims(cell));
            self.table.push(
                claims
                    .map(|it| Claim {
                        role: Role::Remark,
                        ..it
                    })
                    .collect(),
            )?;
        }
        (others.into_iter())
            .try_for_each(|(key, value)| self.add(value, &name(key), depth + 1, false))
    }

    /// A member of a map from n.
    fn add_of_size(&mut self, size: &str, value: &RawValue, key: &str, depth: usize) -> Result<()> {
        let size = Cell::new(self.json.line_of(value), size);
        if members(value).is_some() {
            self.table.push(Column::named("n").claims(&size))?;
            return self.add(value, "", depth + 1, false);
        }
        let items = serde_json::from_str(value.get()).unwrap_or_else(|_| vec![value]);
        let cells = items.into_iter().map(|item| self.json.cell(item));
        let cells = Vec::from_iter([size].into_iter().chain(cells));
        let mut names = vec!["n".into(), key.into()];
        names.retain(|_| cells.len() == 2 && !key.is_empty());
        self.push_row(&names, &cells)
    }

    /// This program writes its counts as strings of digits. Its other numbers describe the run.
    fn add_own(&mut self, mut members: Members) -> Result<()> {
        members.retain(|member| !matches!(member.1.get(), "null" | "false"));
        // With --fundamental, `count` is the fundamental count.
        let is_fundamental = members.iter().any(|member| member.0 == "fundamental");
        let mut record = Record::new();
        for (key, value) in members {
            let (mut column, cell) = (Column::named(&key), self.json.cell(value));
            let why = "this count is of a puzzle, or of symmetric solutions";
            let is_plain = key != "symmetric" && key != "constrained";
            ensure!(is_plain, "line {}: {why}", cell.line);
            column.role = match &*key {
                "count" if is_fundamental => Role::Fundamental,
                // These are no totals that the run has found.
                "symmetric_half" | "symmetric_quarter" | "published" => Role::Measure,
                _ if column.role.is_count() || matches!(column.role, Role::Size | Role::Time) => {
                    column.role
                }
                _ if value.get().starts_with('"') => Role::Total,
                _ => Role::Measure,
            };
            if cell.is_number() {
                record.extend(column.claims(&cell));
            }
        }
        record.sort_by_key(|claim| claim.role != Role::Size);
        self.table.push(record)
    }
}

fn is_nested(value: &RawValue) -> bool {
    value.get().starts_with(['[', '{'])
}

/// Those of an object, in their order, with any that repeat a key.
fn members(value: &RawValue) -> Option<Members<'_>> {
    Deserializer::from_str(value.get())
        .deserialize_map(InOrder)
        .ok()
}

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
