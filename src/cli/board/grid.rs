//! The grid form: n lines of n characters, `.` free, `Q` a queen, `X` blocked.

use nqueens::{Board, MAX_SIZE, Square};

/// What may stand between squares, in a grid that was typed by hand or saved from a spreadsheet.
fn is_filler(character: char) -> bool {
    character.is_whitespace() || ",;|\"'".contains(character)
}

fn without_comment(line: &str) -> &str {
    line.split('#').next().unwrap_or(line)
}

/// The delimiter, if this is a spreadsheet whose free squares are empty cells and not dots.
fn sheet_delimiter(text: &str) -> Option<char> {
    let lines = || text.lines().map(without_comment);
    let leaves_cells_empty = |&delimiter: &char| {
        lines().any(|line| {
            line.contains(delimiter)
                && line
                    .split(delimiter)
                    .any(|cell| cell.chars().all(is_filler))
        })
    };
    let dotted = lines().any(|line| line.contains(['.', '…']));
    [',', ';', '\t']
        .into_iter()
        .filter(|_| !dotted)
        .find(leaves_cells_empty)
}

pub fn parse(text: &str) -> Result<Board, String> {
    let delimiter = sheet_delimiter(text);
    let with_dots = |line: &'_ str, delimiter: char| {
        let cells = without_comment(line).split(delimiter);
        cells
            .map(|cell| {
                if cell.chars().all(is_filler) {
                    "."
                } else {
                    cell
                }
            })
            .collect::<Vec<_>>()
            .join(",")
    };
    let filled = text.lines().map(|line| match delimiter {
        Some(delimiter) if without_comment(line).contains(delimiter) => with_dots(line, delimiter),
        _ => line.into(),
    });
    let mut lines = (1..)
        .zip(filled)
        .filter(|(_, line)| !without_comment(line).chars().all(is_filler))
        .peekable();
    let is_total = |line: &str| line.trim().bytes().all(|byte| byte.is_ascii_digit());
    let mut rows: Vec<Vec<char>> = Vec::new();
    let mut last_line = 0;
    while let Some((number, line)) = lines.next() {
        // `print` ends with the number of boards. All that it writes for n = 0 is "1".
        if is_total(&line)
            && lines.peek().is_none()
            && (!rows.is_empty() || (number, line.trim()) == (2, "1"))
        {
            last_line = last_line.max(1);
            break;
        }
        let row = squares(number, &line)?;
        match rows.first().map(Vec::len) {
            Some(size) if row.len() != size => {
                return Err(format!(
                    "line {number} has {} squares, but the first row has {size}",
                    row.len()
                ));
            }
            Some(size) if rows.len() == size => {
                return Err(format!(
                    "line {number} is row {} of a board with {size} columns; a file holds one square board",
                    size + 1
                ));
            }
            _ => rows.push(row),
        }
        last_line = number;
    }
    let size = rows.first().map_or(0, Vec::len);
    if last_line == 0 {
        return Err("there is no board in it".into());
    }
    if rows.len() < size {
        return Err(format!(
            "the grid ends at line {last_line} with {} rows, but it has {size} columns",
            rows.len()
        ));
    }
    let mut board = Board::new(size).map_err(|error| error.to_string())?;
    for (index, mark) in rows.iter().flatten().enumerate() {
        let square = Square::new(index / size, index % size);
        match mark {
            'Q' => board.place_queen(square),
            'X' => board.block(square),
            _ => Ok(()),
        }
        .map_err(|error| error.to_string())?;
    }
    Ok(board)
}

fn squares(number: usize, line: &str) -> Result<Vec<char>, String> {
    let mut row = Vec::new();
    for (column, character) in (1..).zip(line.chars()) {
        match character.to_ascii_uppercase() {
            mark @ ('.' | 'Q' | 'X') => row.push(mark),
            // Word processors turn three dots into one character.
            '…' => row.extend(['.'; 3]),
            '#' => break,
            _ if is_filler(character) => {}
            _ => {
                return Err(format!(
                    "line {number}, column {column}: {character:?} is none of '.' (free), 'Q' (queen) and 'X' (blocked)"
                ));
            }
        }
        if row.len() > MAX_SIZE {
            return Err(format!(
                "line {number} has more than {MAX_SIZE} squares, and n runs from 0 to {MAX_SIZE}"
            ));
        }
    }
    Ok(row)
}
