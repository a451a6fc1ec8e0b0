//! Boards that are lists of squares: `a2 b5`, `(1, 3)`, `queen(1,3)`, `row 1, column 3`.

use super::line::{Item, Part};
use super::lists::{SHORT_TEXT, counts_off, entry, number};
use super::{Form, Found, Placement};

/// The squares on one line.
pub(super) struct OnLine {
    /// Words such as `trying (0, 1)` show a search at work, and no result.
    is_prose: bool,
    /// Then other pairs, such as `free(1,2)`, are something else.
    names_queens: bool,
    form: Form,
    squares: Vec<[u32; 2]>,
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split([' ', '\t', ',', ';', '"', '\'', '|'])
        .filter(|word| !word.is_empty())
}

/// The rank and file of `b4` or `Qb4`, from 1.
fn chess(word: &str) -> Option<[u32; 2]> {
    let word = word.trim_end_matches('.');
    let (letters, rank) = word.split_at(word.find(|digit: char| digit.is_ascii_digit())?);
    match letters
        .strip_prefix(['Q', '♛', '♕'])
        .filter(|file| !file.is_empty())
        .unwrap_or(letters)
        .as_bytes()
    {
        [file] if file.is_ascii_alphabetic() && rank.len() < 3 => Some([
            number(rank).filter(|&rank| rank > 0)?,
            (file.to_ascii_lowercase() - b'a' + 1).into(),
        ]),
        _ => None,
    }
}

/// The square in `x[1] = 2`.
pub(super) fn assigned(text: &str) -> Option<[u32; 2]> {
    let text =
        Some(text).filter(|text| text.len() < 40 && text.contains(']') && text.contains('='))?;
    let found = pattern!(r"^\w+\[(\d+)\] *= *(-?\d+)[;,]?$").captures(text)?;
    Some([number(&found[1])?, entry(&found[2])?])
}

impl OnLine {
    pub fn new(text: &str) -> OnLine {
        let before = text.split(['(', '[', '{']).next().unwrap_or_default();
        let prose = pattern!(
            r"(?i)\b(try|tried|plac(e\b|ing)|remov|backtrack|conflict|attack|mov(e|ing)|shape|size)"
        );
        let short = |text: &str| text.len() < SHORT_TEXT;
        OnLine {
            is_prose: short(before)
                && before.len() < text.len()
                && before.contains(char::is_alphabetic)
                && prose.is_match(before)
                && text.matches('(').count() < 3,
            names_queens: text.contains("queen(") || text.contains("q("),
            form: Form::Pairs,
            squares: Vec::new(),
        }
    }

    /// Takes a part of the line if it is one square or more, and tells whether it was.
    pub fn takes(&mut self, part: Part) -> Result<bool, &'static str> {
        let (before, text) = (self.squares.len(), part.text);
        if self.is_prose || text.len() > SHORT_TEXT {
            return Ok(false);
        }
        let unlabelled = text.rsplit([':', '=']).next().unwrap_or(text);
        let numbering = |word: &&str| word.strip_suffix('.').and_then(number).is_some();
        let chess = Vec::from_iter(words(unlabelled).skip_while(numbering).map(chess));
        let squares = Vec::from_iter(chess.iter().flatten().copied());
        let pair = || match words(unlabelled).take(3).map(entry).collect::<Vec<_>>()[..] {
            [Some(row), Some(column)] => Some([row, column]),
            _ => None,
        };
        let is_alone = part.name.is_empty() && !part.opened && unlabelled == text;
        let name = part
            .name
            .rsplit(|sign: char| !sign.is_alphabetic())
            .next()
            .unwrap_or_default();
        if let Some(pair) = pair().filter(|_| (part.opened && part.closed) || is_alone) {
            if self.names_queens && !matches!(name, "q" | "queen") {
                return Ok(true);
            }
            self.form = if name.is_empty() {
                Form::Pairs
            } else {
                Form::Atoms
            };
            self.squares.push(pair);
        } else if squares.len() > 2
            && squares.iter().all(|square| square[1] == squares[0][1])
            && counts_off(&Vec::from_iter(squares.iter().map(|square| square[0])))
        {
            // A header such as `q1,q2,q3,q4`.
        } else if squares.len() == chess.len() {
            // A lone `x2` or `v1` is rather a word.
            if squares.len() > 1
                || squares
                    .iter()
                    .any(|square| square[1] <= 16 && unlabelled == text)
            {
                self.form = Form::Chess;
                self.squares.extend(squares);
            }
        } else if squares.len() > 2 && 2 * squares.len() > chess.len() {
            return Err("looks like a list of squares, but has other words in it");
        } else if text.contains(['w', 'W']) {
            let named = pattern!(
                r"(?i)^\W*(?:queen\D{0,9}\d*(?:\W*(?:is|placed|at|in|on))*\W*)?row\W*(\d+)\W*col(?:umn)?\W*(\d+)\W*$"
            );
            let found = named.captures(text);
            self.squares
                .extend(found.and_then(|found| Some([number(&found[1])?, number(&found[2])?])));
        }
        Ok(self.squares.len() > before)
    }

    /// The squares taken since the last call.
    pub fn item<'a>(&mut self) -> Option<Item<'a>> {
        (!self.squares.is_empty())
            .then(|| Item::Squares(self.form, std::mem::take(&mut self.squares)))
    }
}

/// Gathers the squares of one board, which may take several lines.
#[derive(Default)]
pub(super) struct Squares {
    /// The first line and the form.
    start: Option<(u64, Form)>,
    squares: Vec<[u32; 2]>,
    /// The lowest and the highest number among them.
    span: [u32; 2],
}

impl Squares {
    pub fn take(&mut self, line: u64, form: Form, squares: Vec<[u32; 2]>, found: &mut Vec<Found>) {
        let widened = |span: [u32; 2]| {
            (squares.as_flattened().iter())
                .fold(span, |[low, high], &at| [low.min(at), high.max(at)])
        };
        // More queens than the numbers have room for must belong to the next board.
        let [low, high] = widened(self.span);
        let overflows = self.squares.len() >= 3
            && self.squares.len() + squares.len() > (high - low) as usize + 1;
        if overflows || self.start.is_some_and(|start| start.1 != form) {
            self.end(found);
        }
        if self.start.is_none() {
            (self.start, self.span) = (Some((line, form)), [1, 1]);
        }
        self.span = widened(self.span);
        self.squares.extend(squares);
    }

    pub fn end(&mut self, found: &mut Vec<Found>) {
        if let Some((line, form)) = self.start.take() {
            found.push(Found::Board(Placement::of_pairs(
                line,
                form,
                std::mem::take(&mut self.squares),
            )));
        }
    }
}
