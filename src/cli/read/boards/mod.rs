//! Finds the boards in a text, for `check` and `--board`. `docs/boards.md` lists the forms.
//!
//! [`line`] cuts each line into items. Rows go on to [`grid`] and single squares to [`squares`],
//! which gather them into boards; a list of columns or a FEN is a board already.
//! Nothing here knows the rules of the game, so no reading can be chosen because it passes.

mod csplib;
mod grid;
mod line;
mod lists;
mod marks;
mod placement;
mod row;
mod squares;
mod statements;

pub use placement::{Form, Placement};
pub use statements::Total;

use crate::cli::human;
use crate::cli::read::text::MAX_LINE_BYTES;
use line::Item;

/// What the boards are read for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// As finished solutions.
    Solutions,
    /// As fixed queens and blocked squares: `X` is blocked, and a stray row is an error.
    Constraints,
}

/// What a text holds, in its order.
#[derive(Debug)]
pub enum Found {
    Board(Placement),
    /// A board that is not square. The words name the line.
    Misshapen(String),
    Total(Total),
    /// Words such as `n = 8`.
    Size(usize),
    /// A title such as `Solution 3`, which parts two boards.
    Title,
}

/// Takes a text line by line, in memory for a few boards.
pub struct Reader {
    /// For the caller to drain.
    pub found: Vec<Found>,
    /// Whether any words were passed over, outside comments.
    pub skipped_words: bool,
    line: u64,
    /// The first few bytes, by which the smallest listings are known.
    start: String,
    grid: grid::Grid,
    squares: squares::Squares,
    csplib: csplib::Collector,
    /// A list that goes on over several lines, and the first of them.
    open_list: Option<(u64, String)>,
    /// Columns such as `1 2 3 4`, which label the files if a grid follows.
    labels: Option<Placement>,
    /// The form and size of the last list of columns.
    last_list: Option<(Form, usize)>,
    /// The last list that was too short or too wild to be a board by itself.
    doubtful: Option<(u64, Vec<u32>)>,
    /// Whether a header has named the first number of each list as its index.
    is_indexed: bool,
}

impl Reader {
    pub fn new(purpose: Purpose) -> Reader {
        Reader {
            found: Vec::new(),
            skipped_words: false,
            line: 0,
            start: String::new(),
            grid: grid::Grid::new(purpose),
            squares: Default::default(),
            csplib: Default::default(),
            open_list: None,
            labels: None,
            last_list: None,
            doubtful: None,
            is_indexed: false,
        }
    }

    /// Reads a whole text.
    pub fn read(purpose: Purpose, text: &str) -> Result<Reader, String> {
        let mut reader = Reader::new(purpose);
        text.lines().try_for_each(|line| reader.take(line))?;
        reader.finish().map(|()| reader)
    }

    /// Takes the next line. An error names its place.
    pub fn take(&mut self, text: &str) -> Result<(), String> {
        self.line += 1;
        if self.start.len() < 16 {
            self.start
                .extend(text.trim().chars().take(16).chain(['\n']));
        }
        if self.csplib.takes(self.line, text)? {
            return Ok(());
        }
        match self.open_list.take() {
            Some((first, list)) if list.len() > MAX_LINE_BYTES => Err(format!(
                "line {first}: the list is longer than the limit of 1 GiB"
            )),
            Some((first, list)) if lists::continues(text) && !text.contains(']') => {
                self.open_list = Some((first, list + " " + text));
                Ok(())
            }
            Some((first, list)) if lists::continues(text) => {
                self.take_joined(first, list + " " + text)
            }
            Some((first, list)) => {
                self.take_items(first, &list)?;
                self.take_joined(self.line, text)
            }
            None => self.take_joined(self.line, text),
        }
    }

    fn take_joined(
        &mut self,
        line: u64,
        text: impl AsRef<str> + Into<String>,
    ) -> Result<(), String> {
        if lists::is_open(text.as_ref()) {
            self.open_list = Some((line, text.into()));
            return Ok(());
        }
        self.take_items(line, text.as_ref())
    }

    fn take_items(&mut self, line: u64, text: &str) -> Result<(), String> {
        // The program's own rows, by the million.
        if self.grid.takes_plain_row(line, text) {
            return self.grid.cut_boards(&mut self.found);
        }
        let items = line::items(text)
            .map_err(|why| format!("line {line}: {} {why}", human::excerpt(text.trim())))?;
        if items.is_empty() {
            self.squares.end(&mut self.found);
        }
        for item in items {
            self.take_item(line, item)?;
        }
        Ok(())
    }

    fn take_item(&mut self, line: u64, item: Item) -> Result<(), String> {
        let found = match item {
            Item::Row(row) => {
                self.labels
                    .take_if(|labels| row.could_have_labels(labels.least_size(0)));
                if !row.is_rule() {
                    self.end_lists();
                }
                let mut rows = row.unfolded().into_iter();
                return rows.try_for_each(|row| self.grid.take(line, row, &mut self.found));
            }
            Item::Squares(form, squares) => {
                self.grid.end(&mut self.found)?;
                self.squares.take(line, form, squares, &mut self.found);
                return Ok(());
            }
            Item::Labels(columns) if self.grid.has_width(columns.len()) => return Ok(()),
            Item::Labels(columns) => {
                self.end()?;
                self.labels = Some(Placement::of_columns(line, Form::Columns, columns));
                return Ok(());
            }
            Item::Columns(columns) => self.columns(line, columns),
            Item::Fen(size, queens) => vec![Found::Board(Placement::drawn(
                line,
                Form::Fen,
                size,
                queens,
            ))],
            Item::Number(digits) => self.number(line, digits),
            Item::Words(words) => {
                self.skipped_words |= !words.starts_with('#');
                self.is_indexed |= words.matches([',', ';', '\t']).count() > 3
                    && pattern!(r#"(?i)^"?(id|index|solution|no|#|)"?[,;\t]\W*\w+[,;\t"]"#)
                        .is_match(words);
                statements::in_words(line, words)
            }
            Item::End => Vec::new(),
        };
        self.end()?;
        self.found.extend(found);
        Ok(())
    }

    /// A doubtful list is a board only beside others.
    fn columns(&mut self, line: u64, mut columns: Vec<u32>) -> Vec<Found> {
        if self.is_indexed && !columns.is_empty() {
            columns.remove(0);
        }
        let is_beside = |(_, size): (Form, usize)| columns.len() <= size;
        if lists::is_doubtful(&columns) && !self.last_list.is_some_and(is_beside) {
            self.doubtful = Some((line, columns));
            return Vec::new();
        }
        let before = self
            .doubtful
            .take()
            .filter(|before| before.1.len() <= columns.len());
        let lists = before.into_iter().chain([(line, columns)]);
        Vec::from_iter(lists.map(|(line, columns)| self.list(line, Form::Columns, columns)))
    }

    fn list(&mut self, line: u64, form: Form, columns: Vec<u32>) -> Found {
        self.last_list = Some((form, columns.len()));
        Found::Board(Placement::of_columns(line, form, columns))
    }

    /// `15863724` is a board, unless the boards before it look different.
    fn number(&mut self, line: u64, digits: &str) -> Vec<Found> {
        let columns: Vec<u32> = digits
            .chars()
            .map_while(|digit| digit.to_digit(10))
            .collect();
        let is_board = match self.last_list {
            Some(last) => last == (Form::Digits, columns.len()),
            None => self.grid.is_unused() && lists::is_permutation(&columns),
        };
        if is_board {
            vec![self.list(line, Form::Digits, columns)]
        } else {
            Vec::from_iter(Total::bare(line, digits).map(Found::Total))
        }
    }

    fn end_lists(&mut self) {
        self.squares.end(&mut self.found);
        self.found.extend(self.labels.take().map(Found::Board));
    }

    fn end(&mut self) -> Result<(), String> {
        self.grid.end(&mut self.found)?;
        self.end_lists();
        Ok(())
    }

    /// Takes the end of the text.
    pub fn finish(&mut self) -> Result<(), String> {
        if let Some((first, list)) = self.open_list.take() {
            self.take_items(first, &list)?;
        }
        self.end()?;
        self.found.extend(self.csplib.finish()?.map(Found::Board));
        // These are all that `print` writes for the smallest boards.
        if self.start == "\n1\n" || self.start.replace('\n', "") == "[[]]" {
            let empty = Placement::drawn(1, Form::PlainGrid, 0, Vec::new());
            self.found = vec![Found::Board(empty)];
        } else if matches!(self.start.trim(), "0" | "1") {
            return Err(
                "there is no board in it: a lone 0 or 1 may be a total as well as a column".into(),
            );
        }
        Ok(())
    }
}

#[cfg(test)]
pub mod tests;
