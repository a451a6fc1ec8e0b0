//! `nqueens squares`.

use crate::cli::args::SquaresArgs;
use crate::cli::choices::TableFormat;
use crate::cli::console::{self, note};
use crate::cli::write::heat_map::{self, Map};
use crate::cli::write::json::{self, Common, Text};
use crate::cli::{Outcome, board, interrupt, known, progress};
use nqueens::{Options, Squares};
use serde::Serialize;

#[derive(Serialize)]
struct Fields {
    row: Option<usize>,
    squares: Vec<Vec<Text<u128>>>,
    sums_agree: bool,
    constrained: bool,
    tasks_computed: usize,
    tasks_resumed: usize,
}

pub fn run(args: &SquaresArgs) -> anyhow::Result<Outcome> {
    let options = args.machine.options()?.method(args.method.into());
    let options = args.checkpoint.iter().fold(options, Options::checkpoint);
    let described = board::describe(args.size, &args.constraints)?;
    let board = described.to_board()?;
    described.note_conflict();
    let label = format!("squares of n = {}", board.size());
    let squares = progress::watch(
        &label,
        args.machine.running.progress,
        &options,
        |options, report| nqueens::squares(&board, args.row, options, report),
    );
    let squares =
        squares.map_err(|error| interrupt::with_advice(error, args.checkpoint.as_deref()))?;
    let Squares {
        rows, total, stats, ..
    } = &squares;
    let sums_agree = squares.sums_agree();
    match args.table.format() {
        TableFormat::Text => {
            let widest = rows
                .iter()
                .flatten()
                .max()
                .map_or(0, |count| count.to_string().len());
            write_rows(rows, " ", widest)?;
        }
        TableFormat::Csv => write_rows(rows, ",", 0)?,
        TableFormat::Svg => {
            let filled = |row: &Vec<u128>| row.iter().copied().map(Some).collect();
            let map = Map {
                title: format!(
                    "Solutions with a queen on each square, n = {}",
                    board.size()
                ),
                unit: "solutions",
                cells: rows.iter().map(filled).collect(),
                top_row: Some(args.row.unwrap_or(0)),
                left_column: 0,
                board: Some(&described),
            };
            console::write(heat_map::sheet(&[map]).as_bytes())?;
        }
        TableFormat::Json => {
            let own = Fields {
                row: args.row,
                squares: Vec::from_iter(
                    rows.iter()
                        .map(|row| row.iter().copied().map(Text).collect()),
                ),
                sums_agree,
                constrained: board.is_constrained(),
                tasks_computed: stats.tasks_computed,
                tasks_resumed: stats.tasks_resumed,
            };
            json::write(Common::of(board.size(), Some(*total), stats), own)?;
        }
    }
    let lines = if args.row.is_some() {
        "the row"
    } else {
        "every row and column"
    };
    match sums_agree {
        true => note(format_args!("{lines} sums to the total, {total}")),
        false => note(format_args!(
            "MISMATCH: {lines} should sum to the total, {total}, so a count is wrong"
        )),
    }
    let compared = known::compare(
        &label,
        &board,
        [Some(*total), None],
        args.checkpoint.is_some(),
    );
    let outcome = Outcome::done_if(sums_agree).and(compared);
    if let Some(directory) = args
        .checkpoint
        .as_ref()
        .filter(|_| outcome == Outcome::Failed)
    {
        note(format_args!(
            "each folder in {} is a count of its own, to be audited by itself",
            directory.display()
        ));
    }
    Ok(outcome)
}

fn write_rows(rows: &[Vec<u128>], separator: &str, width: usize) -> anyhow::Result<()> {
    rows.iter().try_for_each(|row| {
        console::result(
            Vec::from_iter(row.iter().map(|count| format!("{count:>width$}"))).join(separator),
        )
    })
}
