//! Decides what each piece of a text is: part of a board, a statement, or a title.

use super::brackets::{Brackets, Piece};
use super::grid::{Drawn, Grid};
use super::header::Header;
use super::placement::{Form, Placement};
use super::row::{self, Row};
use super::sequence::{self, Sequence};
use super::suspects::Suspects;
use super::{Sink, Told, csplib, fen, labels, lists, puzzle};
use crate::cli::choices::BoardForm;
use crate::cli::human::excerpt;
use crate::cli::read::asides::is_aside;
use crate::cli::read::claim::{Claim, Role};
use crate::cli::read::doubts::Doubts;
use crate::cli::read::number::Number;
use crate::cli::read::text::{Text, has_digit, is_comment};
use crate::cli::read::{statement, words};
use anyhow::Result;

/// Gives the `sink` all that the text holds, and returns what was unclear.
pub fn read(text: &mut Text, told: Told, sink: Sink) -> Result<Doubts> {
    let mut reader = Reader {
        told,
        sequence: Sequence::new(told, sink),
        grid: Grid::new(told.is_puzzle),
        squares: None,
        plain_row: Row::default(),
        digits: None,
        unknown_word: None,
        suspects: Suspects::default(),
        heading: String::new(),
        last_label: String::new(),
        header: None,
    };
    text.refuse_notebook()?;
    if told.form == Some(BoardForm::Csplib) || csplib::is_in(text.peek()?) {
        reader.sequence.board(csplib::board(text)?)?;
        return Ok(Doubts::default());
    }
    let mut brackets = Brackets::default();
    while let Some((line, text)) = text.line()? {
        let is_plain = text
            .bytes()
            .fold(true, |all, it| all & matches!(it, b'.' | b'Q'));
        if is_plain && brackets.are_closed() {
            reader.plain_line(line, &text)?;
        } else if !told.is_puzzle && brackets.are_closed() && is_aside(&text) {
            reader.say(line, &text, statement::claims(line, &text), Piece::Line)?;
        } else if !is_comment(&text) || row::parse(&text, &told).is_some_and(|it| it.len() == 1) {
            brackets.cut(line, &text, &mut |line, text, piece| {
                reader.piece(line, text, piece)
            })?;
        } else if !told.is_puzzle {
            reader.sequence.claims(statement::claims(line, &text))?;
        } else if told.form.is_none() && pattern!("(?i)block|hole|forbid").is_match(&text) {
            reader.unknown_word.get_or_insert((line, excerpt(&text)));
        }
    }
    brackets.finish()?;
    reader.close()?;
    reader.sequence.finish()?;
    reader.grid.refuse_spare_row()?;
    let (form, mut doubts) = (reader.sequence.form, reader.sequence.doubts);
    reader.suspects.report(
        form.filter(|_| reader.sequence.boards > 0 && !told.is_puzzle),
        &mut doubts,
    );
    if let (Some((line, word)), Some(form @ (BoardForm::Squares | BoardForm::Columns))) =
        (reader.unknown_word, form)
    {
        let why =
            format_args!("beside {word}, the squares need not be queens, but are read as such");
        doubts.offer(line, why, "--from", &sequence::name(form));
    }
    Ok(doubts)
}

/// What a piece of text may draw or list.
enum Content {
    Rows(Vec<Row>),
    Columns(Vec<Vec<i32>>),
    Squares(Form, Vec<i32>),
    Fen(Drawn),
    /// Two numbers without brackets.
    BarePair(Vec<i32>),
}

struct Reader<'a> {
    told: Told,
    sequence: Sequence<'a>,
    grid: Grid,
    /// The squares of a board that may go on, and the least and the greatest of their numbers.
    squares: Option<(Placement, [i32; 2])>,
    /// Saves an allocation for each row of a long listing.
    plain_row: Row,
    /// The length of the lists of columns that are written without spaces.
    digits: Option<usize>,
    /// The first word in a puzzle that could say something else of its squares.
    unknown_word: Option<(u64, String)>,
    suspects: Suspects,
    /// The last statement, if it had no number and nothing has come since.
    heading: String,
    last_label: String,
    header: Option<Header>,
}

impl Reader<'_> {
    /// An empty line, or one of `.` and `Q`.
    fn plain_line(&mut self, line: u64, text: &str) -> Result<()> {
        if text.is_empty() || [self.told.queen_mark, self.told.blocked_mark].contains(&Some('.')) {
            return self.piece(line, text, Piece::Line);
        }
        self.close_squares_of_listing()?;
        self.plain_row.marks.clear();
        self.plain_row.marks.extend(text.bytes().map(char::from));
        self.sequence.drawn(self.grid.push(line, &self.plain_row)?)
    }

    fn piece(&mut self, line: u64, text: &str, piece: Piece) -> Result<()> {
        // A spreadsheet saves an empty row as its delimiters.
        let padding: &[char] = match piece {
            Piece::Line if self.told.is_puzzle => &[' '],
            _ => &[' ', '\t', ',', ';'],
        };
        if text.trim_matches(padding).is_empty() {
            let is_end =
                piece == Piece::End || (piece == Piece::Line && self.grid.ends_at_empty_line());
            return if is_end { self.close() } else { Ok(()) };
        }
        if piece == Piece::Between {
            // `array([1, 3, 0, 2])` wraps a list. Anything else stands in the place of one.
            let wrapping = pattern!(r"^(?:[\s,()]|[\w.]+\()*$");
            if !wrapping.is_match(text) {
                self.suspects.add(None, line, text);
            }
            return Ok(());
        } else if self.told.is_puzzle && text.contains(':') {
            puzzle::refuse_unknown_key(line, text)?;
        }
        if let Some((claims, board)) = self.header.as_ref().and_then(|it| it.read(line, text))
            && let Some(content) = self.content(line, &board, piece)
        {
            self.say(line, text, claims, Piece::Beside)?;
            return self.take(line, text, content);
        }
        if !self.told.is_puzzle
            && let Some(header) = Header::parse(text)
        {
            self.header = Some(header);
            return Ok(());
        } else if self.header.as_ref().is_some_and(|it| it.fits(text)) {
            self.suspects.add(None, line, text);
            return Ok(());
        }
        match (text, piece) {
            ("[]", Piece::Inner) => return self.take(line, text, Content::Columns(vec![vec![]])),
            ("[]", _) => return self.say(line, "0", statement::claims(line, "total 0"), piece),
            _ => {}
        }
        if let Some(content) = self.content(line, text, piece) {
            return self.take(line, text, content);
        }
        if let Some((label, content)) = self.behind_label(line, text, piece) {
            return self.take_labelled(line, label, text, content);
        }
        let mut claims = statement::claims(line, text);
        if self.told.is_puzzle {
            for row in row::beside_words(text, &self.told) {
                self.grid.leave_out(line, (row.marks.len(), row.delimiter));
            }
        }
        let is_lost = piece == Piece::Inner && (claims.is_empty() || text.starts_with('['));
        // `Queens at: 0` starts as the last board did.
        let rest = text
            .strip_prefix(&*self.last_label)
            .filter(|_| self.last_label.contains(char::is_alphabetic));
        let is_stump = rest.is_some_and(|rest| lists::numbers(rest).is_some());
        match is_lost || is_stump || self.grid.has_row_in(text) {
            true => self.suspects.add(None, line, text),
            false => self.suspects.examine(line, text, &claims),
        }
        statement::name_by_heading(&mut claims, &self.heading);
        self.say(line, text, claims, piece)
    }

    fn take_labelled(
        &mut self,
        line: u64,
        label: &str,
        text: &str,
        content: Content,
    ) -> Result<()> {
        label.clone_into(&mut self.last_label);
        let mut claims = statement::claims(line, label);
        for number in claims.iter_mut().filter(|it| it.role == Role::Alone) {
            number.role = Role::BoardNumber;
        }
        self.say(line, label, claims, Piece::Beside)?;
        self.take(line, text, content)
    }

    /// The label and the board of a text that has both.
    fn behind_label<'t>(
        &mut self,
        line: u64,
        text: &'t str,
        piece: Piece,
    ) -> Option<(&'t str, Content)> {
        let is_loose = |it: &Claim| matches!(it.role, Role::Unknown | Role::Answer | Role::Alone);
        let has_loose_number = || statement::claims(line, text).iter().any(is_loose);
        labels::splits(lists::inside(text).unwrap_or(text)).find_map(|(label, rest)| {
            // `Nodes: 1,3` and `Job 2413` are no boards.
            let is_list = |numbers: Vec<i32>| match numbers.len() {
                ..3 => labels::names_board(label) && has_loose_number(),
                3 => has_loose_number() && !labels::names_measure(label),
                _ => !labels::names_measure(label),
            };
            let content = lists::numbers(rest)
                .is_none_or(is_list)
                .then(|| self.content(line, rest, piece))??;
            let is_board = match &content {
                Content::Rows(rows) => {
                    rows[0].label.is_none()
                        && rows[0].marks.len() > 3
                        && !rows.iter().all(Row::is_uniform)
                        // `Clojure 1.11.1` and the `Qs).` at the end of a call are no rows.
                        && !pattern!(r"^\s*\d+(?:\.\d+)+\s*$|^[^(]*\)").is_match(rest)
                }
                Content::Fen(_) => rest.contains(['Q', 'q']),
                // Nor is `CPU: i7`.
                Content::Squares(_, numbers) => {
                    numbers.len() > 2 || self.told.is_puzzle || labels::names_queen(label)
                }
                _ => true,
            };
            is_board.then_some((label, content))
        })
    }

    fn say(&mut self, line: u64, text: &str, claims: Vec<Claim>, piece: Piece) -> Result<()> {
        if self.told.is_puzzle {
            let doubts = &mut self.sequence.doubts;
            puzzle::doubt_other_numbers(line, text, &claims, piece == Piece::Line, doubts);
            if self.told.form.is_none() && self.unknown_word.is_none() {
                self.unknown_word = puzzle::unknown_word(text).map(|word| (line, excerpt(word)));
            }
        }
        let is_title = piece == Piece::Line
            && !self.told.is_puzzle
            && words::split(text).any(|word| word.len() > 1);
        let is_claim =
            |it: &Claim| it.role.is_count() || matches!(it.role, Role::Size | Role::BoardNumber);
        if is_title || claims.iter().any(is_claim) {
            self.close()?;
        }
        self.heading.clear();
        if claims.is_empty() && text.len() < labels::MOST_BYTES {
            self.heading += text;
        }
        (statement::records(claims).into_iter()).try_for_each(|record| self.sequence.claims(record))
    }

    fn content(&mut self, line: u64, text: &str, piece: Piece) -> Option<Content> {
        let rows = || row::parse(text, &self.told).filter(|_| piece != Piece::Beside);
        let Some(numbers) = lists::numbers(text) else {
            return (rows().map(Content::Rows))
                .or_else(|| fen::position(line, text).map(Content::Fen))
                .or_else(|| lists::tuples(text).map(Content::Columns))
                .or_else(|| lists::squares(text).map(|(form, it)| Content::Squares(form, it)));
        };
        let form = self.sequence.form;
        let is_bare = lists::inside(text).is_none();
        let is_binary = || text.bytes().all(|byte| !matches!(byte, b'2'..=b'9' | b'-'));
        let may_be_matrix = self.told.form != Some(BoardForm::Columns)
            && (form != Some(BoardForm::Columns)
                || self.sequence.boards < 2
                || self.grid.width() > 0);
        if may_be_matrix && is_binary() {
            // After a board, `1000` is a total unless the grids are that wide.
            let fits = |rows: &Vec<Row>| match rows[0].marks.len() {
                width if numbers.len() == 1 => {
                    self.sequence.boards == 0 || width == self.grid.width()
                }
                width => width > 2 || self.grid.width() == 2,
            };
            if let Some(rows) = rows().filter(fits) {
                return Some(Content::Rows(rows));
            }
        }
        // `2,680` and `14 200` are totals.
        let is_told_squares = self.told.form == Some(BoardForm::Squares);
        let digits = text.trim().bytes().rev().take_while(u8::is_ascii_digit);
        let may_be_grouped = digits.count() == 3 && is_bare && !is_told_squares;
        Some(match numbers.len() {
            _ if !has_digit(text) && is_bare => return None,
            1 if is_bare => Content::Columns(vec![self.run_of_digits(text.trim())?]),
            2..=8 if may_be_grouped && Number::parse(text.trim()).is_some() => return None,
            length if is_told_squares && length % 2 == 0 => Content::Squares(Form::Pairs, numbers),
            2 if form == Some(BoardForm::Columns) || self.told.size == Some(2) => {
                Content::Columns(vec![numbers])
            }
            2 if is_bare => Content::BarePair(numbers),
            2 => Content::Squares(Form::Pairs, numbers),
            _ => Content::Columns(vec![numbers]),
        })
    }

    /// The columns of `2413`. The first such list must show that it is no total.
    fn run_of_digits(&mut self, text: &str) -> Option<Vec<i32>> {
        let digits = text.chars().map(|digit| Some(digit.to_digit(10)? as i32));
        let digits: Vec<i32> = digits.collect::<Option<_>>()?;
        let mut sorted = digits.clone();
        sorted.sort_unstable();
        let is_told = self.told.form == Some(BoardForm::Columns);
        if self.sequence.boards == 0 && counts_in_order(&sorted) && (digits.len() > 3 || is_told) {
            self.digits = Some(digits.len());
        }
        (self.digits == Some(digits.len())).then_some(digits)
    }

    fn take(&mut self, line: u64, text: &str, content: Content) -> Result<()> {
        self.heading.clear();
        match content {
            Content::Rows(rows) => {
                // A rule parts two lists of squares, as a title does.
                self.close_squares_of_listing()?;
                for row in &rows {
                    self.sequence.drawn(self.grid.push(line, row)?)?;
                }
                if rows.len() > 1 {
                    self.close()?;
                }
                Ok(())
            }
            Content::Columns(lists) => {
                self.close()?;
                let is_bare = !text.contains(|it: char| it.is_alphabetic() || "[({:.".contains(it));
                lists.into_iter().try_for_each(|list| {
                    let is_ruler = is_bare && list.len() > 1 && counts_in_order(&list);
                    let board = Placement::listed(line, Form::Columns, list);
                    match is_ruler {
                        true => self.sequence.ruler(board),
                        false => self.sequence.board(board),
                    }
                })
            }
            Content::Squares(form, numbers) => self.take_squares(line, form, &numbers),
            Content::Fen(board) => {
                self.close()?;
                self.sequence.drawn(Some(board))
            }
            Content::BarePair(_) if self.sequence.boards > 0 || self.grid.width() > 0 => {
                self.suspects.add(None, line, text);
                Ok(())
            }
            Content::BarePair(numbers) => {
                let why = format!(
                    "{} is a pair without brackets, and is read as a queen (`nqueens verify` takes a table of counts)",
                    excerpt(text.trim())
                );
                self.sequence.doubts.offer(line, why, "--from", "squares");
                // Reading on shows which further options it needs.
                self.told.form = Some(BoardForm::Squares);
                self.take_squares(line, Form::Pairs, &numbers)
            }
        }
    }

    fn take_squares(&mut self, line: u64, form: Form, numbers: &[i32]) -> Result<()> {
        self.sequence.drawn(self.grid.close())?;
        let is_whole_line = numbers.len() > 2;
        for square in numbers.chunks(2) {
            // A square within a board that has a queen for each row starts the next board.
            let is_next = self.squares.as_ref().is_some_and(|(board, [least, most])| {
                let is_full = board.length() as i64 == i64::from(*most) - i64::from(*least) + 1;
                let is_within = square.iter().all(|at| (least..=most).contains(&at));
                board.form != form
                    || (is_full && is_within && board.length() > 3 && (0..=1).contains(least))
            });
            if is_next {
                self.close_squares()?;
            }
            let empty = (Placement::listed(line, form, Vec::new()), [square[0]; 2]);
            let (board, [least, most]) = self.squares.get_or_insert(empty);
            board.numbers.extend(square);
            *least = square[0].min(square[1]).min(*least);
            *most = square[0].max(square[1]).max(*most);
        }
        if is_whole_line {
            self.close_squares_of_listing()?;
        }
        Ok(())
    }

    /// The squares of a puzzle go on to the end of their list or of the file.
    fn close_squares_of_listing(&mut self) -> Result<()> {
        match self.told.is_puzzle {
            true => Ok(()),
            false => self.close_squares(),
        }
    }

    fn close_squares(&mut self) -> Result<()> {
        let squares = self.squares.take();
        squares.map_or(Ok(()), |(board, _)| self.sequence.board(board))
    }

    fn close(&mut self) -> Result<()> {
        self.sequence.drawn(self.grid.close())?;
        self.close_squares()
    }
}

/// Whether the numbers are 0, 1, 2 and so on, or 1, 2, 3.
fn counts_in_order(numbers: &[i32]) -> bool {
    matches!(numbers.first(), Some(0 | 1)) && (numbers[0]..).zip(numbers).all(|(a, &b)| a == b)
}
