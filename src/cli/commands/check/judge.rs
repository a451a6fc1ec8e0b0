//! Judges the boards of a listing, one by one.

use super::totals::Totals;
use crate::cli::human;
use crate::cli::read::boards::{Form, Found, Placement};
use nqueens::{Checklist, Flaw, Square};
use std::collections::{BTreeMap, BTreeSet};

/// The faults that are named, and the missing solutions that are shown. The rest are counted.
const MOST_FAULTS: usize = 20;
const MOST_MISSING: usize = 5;
/// Some 5 GB of them, and all of n = 17.
const MAX_BOARDS: usize = 100_000_000;

#[derive(Clone, Copy, Default)]
pub struct Rules {
    /// Every solution must be there.
    pub all: bool,
    /// A board stands for its rotations and reflections.
    pub fundamental: bool,
}

#[derive(Clone, Debug, serde::Serialize)]
pub struct Fault {
    pub line: Option<u64>,
    pub text: String,
}

/// The solutions of one size.
#[derive(Clone, Debug)]
pub struct Size {
    pub size: usize,
    pub found: usize,
    /// How many there are, where that is published.
    pub exist: Option<u128>,
}

impl Size {
    pub fn missing(&self) -> Option<u128> {
        Some(self.exist?.saturating_sub(self.found as u128))
    }
}

#[derive(Clone, Debug, Default)]
pub struct Verdict {
    pub boards: usize,
    pub wrong: usize,
    pub repeated: usize,
    pub wrong_totals: usize,
    pub sizes: Vec<Size>,
    /// The first few.
    pub faults: Vec<Fault>,
    /// How the first board was read, if anything had to be inferred.
    pub reading: Option<String>,
}

impl Verdict {
    pub fn passes(&self) -> bool {
        self.faults.is_empty()
    }

    fn add(&mut self, line: Option<u64>, text: impl FnOnce() -> String) {
        if self.faults.len() < MOST_FAULTS {
            self.faults.push(Fault { line, text: text() });
        }
    }
}

/// A board's line and its number in the listing, in the 8 bytes that a checklist has room for.
#[derive(Clone, Copy)]
struct Place(u64);

impl Place {
    const BOARD_BITS: u32 = MAX_BOARDS.ilog2() + 1;

    fn new(line: u64, board: usize) -> Place {
        Place(line.min(u64::MAX >> Place::BOARD_BITS) << Place::BOARD_BITS | board as u64)
    }
}

impl std::fmt::Display for Place {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (line, board) = (
            self.0 >> Place::BOARD_BITS,
            self.0 % (1 << Place::BOARD_BITS),
        );
        write!(f, "line {line} (board {board})")
    }
}

#[derive(Clone)]
pub struct Judge {
    /// The number that lists count from.
    pub first: usize,
    rules: Rules,
    verdict: Verdict,
    lists: BTreeMap<usize, Checklist<Place>>,
    totals: Totals,
    /// The size of the last solution, or else of the last board.
    size: Option<usize>,
    /// The last size that the text has named, and where a size changed without that.
    unnamed_change: Option<Fault>,
    named_size: Option<usize>,
    named_sizes: BTreeSet<usize>,
    /// The mark that was inferred for the queens of the first such grid.
    queen: Option<char>,
    /// Whether a board has been read from pairs of numbers.
    has_pairs: bool,
    /// The last board, if it is small and the next may show it again in another form.
    caption: Option<(Form, Vec<Square>)>,
}

impl Judge {
    pub fn new(rules: Rules) -> Judge {
        Judge {
            first: 1,
            rules,
            verdict: Verdict::default(),
            lists: BTreeMap::new(),
            totals: Totals::new(rules),
            size: None,
            unnamed_change: None,
            named_size: None,
            named_sizes: BTreeSet::new(),
            queen: None,
            has_pairs: false,
            caption: None,
        }
    }

    /// An error is a limit that the listing passes.
    pub fn take(&mut self, found: &Found) -> Result<(), String> {
        match found {
            Found::Board(board) => self.take_board(board)?,
            Found::Misshapen(why) => {
                self.count_board(self.size)?;
                self.verdict.wrong += 1;
                self.verdict.add(None, || why.clone());
            }
            Found::Total(total) => self.totals.take(*total, self.named_size),
            Found::Size(size) => {
                self.named_size = Some(*size);
                self.named_sizes
                    .extend(Some(*size).filter(|&size| size <= nqueens::MAX_QUEENS));
            }
            Found::Title => self.caption = None,
        }
        Ok(())
    }

    fn count_board(&mut self, size: Option<usize>) -> Result<(), String> {
        self.totals.count_board(size);
        self.verdict.boards += 1;
        if self.verdict.boards > MAX_BOARDS {
            return Err(format!("it has more boards than the limit of {MAX_BOARDS}"));
        }
        Ok(())
    }

    fn take_board(&mut self, board: &Placement) -> Result<(), String> {
        let (size, first) = (board.least_size(self.first), self.first);
        if board.form == Form::Pairs && !self.has_pairs {
            let reach = board
                .queens(size, first)
                .map(|at| at.row.max(at.column))
                .max()
                .unwrap_or(0);
            match board.queens(size, first).count() {
                // Two numbers alone, such as n and the total.
                1 if reach > 0
                    && (self.verdict.boards == 0
                        || self.size.is_some_and(|size| reach + first >= size)) =>
                {
                    return Ok(());
                }
                queens if reach > 2 * queens => {
                    return Err(format!(
                        "line {}: these pairs of numbers make no board; `nqueens verify` takes a table of counts",
                        board.line
                    ));
                }
                _ => self.has_pairs = true,
            }
        }
        if self.shows_the_last_again(board, size) {
            return Ok(());
        }
        if self.verdict.reading.is_none() && board.form != Form::PlainGrid {
            self.verdict.reading = Some(format!(
                "line {}: {}",
                board.line,
                board.reading(size, first)
            ));
        }
        let place = Place::new(board.line, self.verdict.boards + 1);
        let new = if self.rules.fundamental {
            Checklist::fundamental
        } else {
            Checklist::new
        };
        let earlier = self.size.filter(|earlier| {
            self.lists
                .get(earlier)
                .is_some_and(|list| list.ticked() > 0)
        });
        let list = self.lists.entry(size).or_insert_with(|| new(size));
        let ticked = list
            .tick(board.queens(size, first), place)
            .map(Option::<&Place>::copied);
        let is_new_size = list.ticked() == 1 && self.named_size != Some(size);
        let oddity = self
            .oddity(board, size)
            .filter(|_| matches!(ticked, Ok(None)));
        let (verdict, line) = (&mut self.verdict, Some(board.line));
        match ticked {
            _ if oddity.is_some() => {
                verdict.wrong += 1;
                verdict.add(line, || format!("{place} {}", oddity.unwrap_or_default()));
            }
            Err(flaw @ Flaw::TooLarge(_)) => return Err(format!("{place}: {flaw}")),
            Err(flaw) => {
                verdict.wrong += 1;
                verdict.add(line, || format!("{place}: {flaw}"));
            }
            Ok(Some(twin)) => {
                verdict.repeated += 1;
                let repeats = if self.rules.fundamental {
                    "is of the same family as"
                } else {
                    "repeats"
                };
                verdict.add(line, || format!("{place} {repeats} {twin}"));
            }
            Ok(None) => {
                if let Some(earlier) = earlier.filter(|&earlier| earlier != size && is_new_size) {
                    let text = format!(
                        "{place} is {size} x {size}, but those before it are {earlier} x {earlier}; a line `n = {size}` starts another size"
                    );
                    self.unnamed_change.get_or_insert(Fault { line, text });
                }
            }
        }
        if ticked.is_ok()
            && self.rules.all
            && self
                .exist(size)
                .is_none_or(|exist| exist > MAX_BOARDS as u128)
        {
            return Err(format!(
                "--all takes up to {MAX_BOARDS} boards, and n = {size} has more"
            ));
        }
        if ticked.is_ok() || earlier.is_none() {
            self.size = Some(size);
        }

        self.count_board(self.size)
    }

    /// Why a board does not belong in this listing, even if it is a solution.
    fn oddity(&mut self, board: &Placement, size: usize) -> Option<String> {
        if let Form::Grid(mark) = board.form
            && mark != 'Q'
            && *self.queen.get_or_insert(mark) != mark
        {
            return Some(format!("has too many or too few of '{}'", self.queen?));
        }
        let named = self
            .named_size
            .filter(|_| !self.named_sizes.contains(&size))?;
        Some(format!(
            "is {size} x {size}, but the listing is of n = {named}"
        ))
    }

    /// Programs often list a board's columns and then draw it, by rows or by columns.
    fn shows_the_last_again(&mut self, board: &Placement, size: usize) -> bool {
        let is_drawn = |form| matches!(form, Form::PlainGrid | Form::Grid(_));
        let queens = || board.queens(size, self.first);
        let last = self.caption.take();
        if let Some((_, last)) = last.filter(|last| is_drawn(last.0) != is_drawn(board.form)) {
            let is_same = |turn: fn(Square) -> Square| {
                queens().count() == last.len() && queens().all(|queen| last.contains(&turn(queen)))
            };
            if is_same(|at| at) || is_same(|at| Square::new(at.column, at.row)) {
                return true;
            }
        }
        self.caption = (size <= 256).then(|| (board.form, queens().take(257).collect()));
        false
    }

    fn exist(&self, size: usize) -> Option<u128> {
        let published = nqueens::published(size)?;
        match self.rules.fundamental && size > 0 {
            true => published.fundamental,
            false => Some(published.total),
        }
    }

    pub fn share_found(&self) -> f64 {
        let exist = self.size.and_then(|size| self.exist(size));
        exist.map_or(0.0, |exist| {
            self.verdict.boards as f64 / exist.max(1) as f64
        })
    }

    pub fn finish(mut self) -> Result<Verdict, String> {
        if self.verdict.boards == 0 {
            return Err("there is no board in it".into());
        }
        for (total, boards) in self.totals.finish() {
            self.verdict.wrong_totals += 1;
            self.verdict.add(Some(total.line), || {
                format!(
                    "line {} states a total of {}, but the listing has {}",
                    total.line,
                    total.value,
                    human::plural(boards, "board")
                )
            });
        }
        // A list that has lost a queen can be a solution of the next smaller board.
        let is_whole = |(&size, list): (&usize, &Checklist<Place>)| {
            self.exist(size) == Some(list.ticked() as u128)
        };
        if !self.lists.iter().all(is_whole) {
            self.verdict.faults.extend(self.unnamed_change.take());
        }
        let lists = (self.lists.iter())
            .filter(|&(&size, list)| list.ticked() > 0 || self.size == Some(size));
        for (&size, list) in lists {
            let size = Size {
                size,
                found: list.ticked(),
                exist: self.exist(size),
            };
            let missing = size
                .missing()
                .filter(|_| self.rules.all && size.exist <= Some(MAX_BOARDS as u128));
            let shown = missing.map_or(0, |missing| missing.min(MOST_MISSING as u128) as usize);
            for solution in list.missing().into_iter().flatten().take(shown) {
                let columns = solution.columns().iter().map(|&column| usize::from(column));
                let first = if self
                    .caption
                    .as_ref()
                    .is_some_and(|last| matches!(last.0, Form::Columns | Form::Digits))
                {
                    self.first
                } else {
                    0
                };
                let columns: Vec<String> =
                    columns.map(|column| (column + first).to_string()).collect();
                let text = format!("missing: {} (columns from {first})", columns.join(" "));
                self.verdict.faults.push(Fault { line: None, text });
            }
            self.verdict.sizes.push(size);
        }
        Ok(self.verdict)
    }
}
