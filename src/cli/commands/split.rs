//! `nqueens split`.

use crate::cli::args::SplitArgs;
use crate::cli::choices::TableFormat;
use crate::cli::console::{self, note};
use crate::cli::write::heat_map::{self, Map};
use crate::cli::write::json::{self, Common, Text, seconds};
use crate::cli::write::{balance, profile};
use crate::cli::{Outcome, board, human, known, progress};
use anyhow::ensure;
use nqueens::{Board, Split, Subproblem};
use serde::{Serialize, Serializer};
use std::io::{self, BufWriter, Write};

#[derive(Serialize)]
struct Fields<'a> {
    rows: usize,
    constrained: bool,
    #[serde(serialize_with = "as_lines")]
    subproblems: &'a [Subproblem],
}

#[derive(Serialize)]
struct Line<'a> {
    columns: &'a [u8],
    count: Text<u128>,
    cpu_seconds: f64,
}

fn as_lines<S: Serializer>(lines: &[Subproblem], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(lines.iter().map(|line| Line {
        columns: &line.columns,
        count: Text(line.count),
        cpu_seconds: seconds(line.cpu_time),
    }))
}

pub fn run(args: &SplitArgs) -> anyhow::Result<Outcome> {
    let format = args.table.format();
    // The text needs only the times of the lines.
    let has_profile = args.profile && format == TableFormat::Json;
    let options = args.machine.options()?.profile(has_profile);
    let described = board::describe(args.size, &args.constraints)?;
    let board = described.to_board()?;
    let size = board.size();
    let rows = args.rows.unwrap_or(size.min(2));
    ensure!(
        format != TableFormat::Svg || (1..=2).contains(&rows),
        "a heat map shows one or two rows, not {rows}: take another --format"
    );
    described.note_conflict();
    let label = format!("split of n = {size}");
    let when = args.machine.running.progress;
    let mut split = progress::watch(&label, when, &options, |options, report| {
        nqueens::split(&board, rows, options, report)
    })?;
    let first_column = u8::from(args.one_based);
    let columns = split.subproblems.iter_mut().flat_map(|it| &mut it.columns);
    columns.for_each(|column| *column += first_column);
    let lines = &split.subproblems;
    match format {
        TableFormat::Text => write_text(lines).map_err(console::write_error)?,
        TableFormat::Csv => write_csv(lines, rows).map_err(console::write_error)?,
        TableFormat::Json => write_json(&split, &board, rows)?,
        TableFormat::Svg => {
            console::write(heat_maps(lines, &board, rows, first_column).as_bytes())?
        }
    }
    let comparison = match known::of(&board) {
        Some(published) if published.total == split.total => {
            format!(", the {} total", known::source(published))
        }
        _ => String::new(),
    };
    let lines_in_words = human::plural(lines.len(), "line");
    note(format_args!(
        "the sum of {lines_in_words} is {}{comparison}",
        split.total
    ));
    if args.profile {
        console::remark(balance::text(size, lines));
    }
    known::check_total(&label, &board, (split.total, None), false, &args.machine)
}

fn write_text(lines: &[Subproblem]) -> io::Result<()> {
    let mut output = BufWriter::new(io::stdout().lock());
    for line in lines {
        (line.columns.iter()).try_for_each(|column| write!(output, "{column} "))?;
        writeln!(output, "{}", line.count)?;
    }
    output.flush()
}

fn write_csv(lines: &[Subproblem], rows: usize) -> io::Result<()> {
    let mut output = BufWriter::new(io::stdout().lock());
    (1..=rows).try_for_each(|queen| write!(output, "queen_{queen},"))?;
    writeln!(output, "count,cpu_seconds")?;
    for line in lines {
        (line.columns.iter()).try_for_each(|column| write!(output, "{column},"))?;
        writeln!(output, "{},{:.6}", line.count, seconds(line.cpu_time))?;
    }
    output.flush()
}

fn write_json(split: &Split, board: &Board, rows: usize) -> anyhow::Result<()> {
    let own = Fields {
        rows,
        constrained: board.is_constrained(),
        subproblems: &split.subproblems,
    };
    let common = Common {
        profile: profile::Fields::of_split(split),
        ..Common::of(board.size(), Some(split.total), &split.stats)
    };
    json::write(common, own)
}

/// With two rows, a map has a row for each column of the top queen.
fn heat_maps(lines: &[Subproblem], board: &Board, rows: usize, first_column: u8) -> String {
    let size = board.size();
    let constraints = if board.is_constrained() {
        " with constraints"
    } else {
        ""
    };
    let axes = match rows {
        1 => "by the column of the top queen",
        _ => "by the column of queen 1 (down) and 2 (across)",
    };
    let map = |what: &str, unit, value: fn(&Subproblem) -> u128| {
        let mut cells = vec![vec![None; size]; if rows == 1 { 1 } else { size }];
        for line in lines {
            let place = |queen: usize| usize::from(line.columns[queen] - first_column);
            let row = if rows == 1 { 0 } else { place(0) };
            cells[row][place(rows - 1)] = Some(value(line));
        }
        Map {
            title: format!("{what} {axes}, n = {size}{constraints}"),
            unit,
            cells,
            top_row: (rows == 2).then_some(first_column.into()),
            left_column: first_column.into(),
            board: None,
        }
    };
    heat_map::sheet(&[
        map("Solutions", "solutions", |line| line.count),
        map("CPU time", "microseconds", |line| line.cpu_time.as_micros()),
    ])
}
