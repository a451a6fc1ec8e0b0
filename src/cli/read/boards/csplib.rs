//! The parameter files of CSPLib's problems 079 (completion) and 080 (blocked queens):
//!
//! ```text
//! letting n = 8
//! letting init = [[3, 1], [4, 3]]    $ queens, from 0
//! letting blocks = [[1, 5]]          $ blocked squares, from 1
//! diags = [[3, 1], [8, 0]]           $ row + column = 3; row - column = 8 - (n - 1)
//! ```

use super::placement::{Form, Placement};
use crate::cli::human::excerpt;
use crate::cli::read::text::{MAX_FILE_BYTES, Text, has_digit, is_comment};
use crate::cli::values::large_size;
use anyhow::{Context, Result, anyhow, bail, ensure};
use nqueens::Square;

const NAMES: [&str; 5] = ["n", "init", "blocks", "numdiags", "diags"];
/// As many squares as the largest grid that can be read. A diagonal is a short way to name many.
const MOST_BLOCKED: usize = 1 << 24;

/// Whether the start of a text has a line that only these files have.
pub fn is_in(start: &str) -> bool {
    let line = pattern!(r"(?i)^(letting\b|(num)?diags *=|n *=.*diags *=)");
    let mut lines = start.lines().map(str::trim_start);
    lines.any(|text| text.starts_with(['l', 'L', 'n', 'N', 'd', 'D']) && line.is_match(text))
}

pub fn board(text: &mut Text) -> Result<Placement> {
    let statements = statements(text)?;
    let mut sizes = statements.iter().filter(|it| it.1 == "n");
    let (line, _, value) = sizes
        .next()
        .context("there is no `letting n = ...` in it")?;
    let size = large_size(value.trim());
    let size = size.map_err(|why| anyhow!("line {line}: {}: {why}", excerpt(value.trim())))?;
    if let Some((line, ..)) = sizes.next() {
        bail!("line {line}: n is given twice");
    }
    let (mut queens, mut blocked, mut diagonals) = (Vec::new(), Vec::new(), 0);
    for &(line, list, ref value) in statements.iter().filter(|it| !it.1.starts_with('n')) {
        let json = value.replace(['(', '{'], "[").replace([')', '}'], "]");
        let json = json.replace(", ]", "]").replace(",]", "]");
        let Ok(pairs) = serde_json::from_str::<Vec<[i32; 2]>>(&json) else {
            bail!("line {line}: {list} is no list of pairs of whole numbers");
        };
        diagonals += if list == "diags" { pairs.len() } else { 0 };
        let has_room = diagonals.saturating_mul(size) <= MOST_BLOCKED;
        ensure!(
            has_room,
            "its diagonals have too many squares: the limit is {MOST_BLOCKED}"
        );
        let first = i64::from(list == "blocks");
        for pair in pairs {
            let squares = squares(list, pair.map(|at| i64::from(at) - first), size as i64);
            match list {
                _ if squares.is_empty() => bail!(
                    "line {line}: {pair:?} is off the {size} x {size} board ({list} counts from {first})"
                ),
                "init" => queens.extend(squares),
                _ => blocked.extend(squares),
            }
        }
    }
    for (line, _, stated) in statements.iter().filter(|it| it.1 == "numdiags") {
        let is_right = stated.trim().parse() == Ok(diagonals);
        ensure!(is_right, "line {line}: numdiags should be {diagonals}");
    }
    blocked.sort_unstable();
    blocked.dedup();
    let board = Placement::drawn(statements[0].0, Form::Csplib, size, queens);
    Ok(Placement { blocked, ..board })
}

/// The line, the name and the value of each statement.
fn statements(source: &mut Text) -> Result<Vec<(u64, &'static str, String)>> {
    source.limit_length(MAX_FILE_BYTES);
    let mut statements: Vec<(u64, &str, String)> = Vec::new();
    while let Some((line, text)) = source.line()? {
        let is_title = statements.is_empty() && !has_digit(&text) && !is_in(&text);
        if is_title || is_comment(&text) {
            continue;
        }
        let text = text.to_lowercase();
        let code = text.split('$').next();
        let code = code.filter(|code| !code.trim_start().starts_with("language essence"));
        for word in code.unwrap_or_default().split([' ', '\t', '=', ';']) {
            let name = NAMES.iter().find(|&&name| name == word);
            match (name, statements.last_mut()) {
                _ if matches!(word, "" | "letting" | "be") => {}
                (Some(name), _) => statements.push((line, name, String::new())),
                (_, Some(last)) if !word.starts_with(char::is_alphabetic) => {
                    last.2.extend([" ", word])
                }
                _ => bail!("line {line}: {} is none of {NAMES:?}", excerpt(word)),
            }
        }
    }
    Ok(statements)
}

/// The squares of the board that a pair from 0 names.
fn squares(list: &str, pair: [i64; 2], size: i64) -> Vec<Square> {
    let mut all = match (list, pair) {
        ("diags", [sum, 1]) => Vec::from_iter((0..size).map(|row| [row, sum - row])),
        ("diags", [shift, 0]) => Vec::from_iter((0..size).map(|row| [row, row + size - 1 - shift])),
        ("diags", _) => Vec::new(),
        _ => vec![pair],
    };
    all.retain(|pair| pair.iter().all(|at| (0..size).contains(at)));
    Vec::from_iter((all.iter()).map(|&[row, column]| Square::new(row as usize, column as usize)))
}
