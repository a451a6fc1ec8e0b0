//! Cuts a line into items. Brackets divide it, and each part is judged by what it is made of.

use super::row::{self, Row};
use super::{Form, lists, squares};
use nqueens::Square;

pub(super) enum Item<'a> {
    Row(Row),
    Columns(Vec<u32>),
    /// Columns that count up or down, as the labels of files do.
    Labels(Vec<u32>),
    Squares(Form, Vec<[u32; 2]>),
    Fen(usize, Vec<Square>),
    /// Digits that stand alone.
    Number(&'a str),
    Words(&'a str),
    /// A bracket that closes a board.
    End,
}

/// The text between two brackets.
#[derive(Clone, Copy)]
pub(super) struct Part<'a> {
    pub text: &'a str,
    /// Whether the bracket before it opens, and whether the one after it closes.
    pub opened: bool,
    pub closed: bool,
    /// The text before that first bracket, as `queen` in `queen(1,3)`.
    pub name: &'a str,
    /// Whether it lies between two closing brackets.
    pub ends_list: bool,
}

pub(super) fn parts(text: &str) -> impl Iterator<Item = Part<'_>> {
    const OPENING: [char; 3] = ['[', '(', '{'];
    const CLOSING: [char; 3] = [']', ')', '}'];
    let mut before = "";
    text.split_inclusive(['[', '(', '{', ']', ')', '}'])
        .map(move |piece| {
            let previous = std::mem::replace(&mut before, piece);
            let closed = piece.ends_with(CLOSING);
            Part {
                text: piece.trim_end_matches(OPENING).trim_end_matches(CLOSING),
                opened: previous.ends_with(OPENING),
                closed,
                name: previous.trim_end_matches(OPENING),
                ends_list: closed
                    && previous.ends_with(CLOSING)
                    && !piece.contains(char::is_alphanumeric),
            }
        })
}

/// The items of a line. An error is the end of a sentence about it.
pub(super) fn items(text: &str) -> Result<Vec<Item<'_>>, &'static str> {
    let trimmed = text.trim();
    if let Some(number) = lists::lone_number(trimmed) {
        return Ok(vec![Item::Number(number)]);
    }
    if let Some(columns) = lists::plain(trimmed) {
        return Ok(vec![Item::Columns(columns)]);
    }
    if let Some(row) = row::in_line(text) {
        return Ok(vec![Item::Row(row)]);
    }
    let (is_comment, text) = (trimmed.starts_with('#'), trimmed);
    if !text.contains(|character: char| character.is_alphanumeric() || "[]".contains(character))
        && row::several(text).is_none()
    {
        return Ok(Vec::new());
    }
    if let Some((size, queens)) = lists::fen(text)? {
        return Ok(vec![Item::Fen(size, queens)]);
    }
    if let Some(columns) = lists::assignments(text)? {
        return Ok(vec![Item::Columns(columns)]);
    }

    if let Some(square) = squares::assigned(text) {
        return Ok(vec![Item::Squares(Form::Atoms, vec![square])]);
    }

    let (mut items, mut squares) = (Vec::new(), squares::OnLine::new(text));
    for part in parts(text) {
        if squares.takes(part)? {
            continue;
        }
        let (before, inside) = (items.len(), part.opened || part.closed);
        if part.ends_list {
            items.extend(squares.item());
            items.push(Item::End);
        } else if part.opened && part.closed && part.text.is_empty() && part.name.trim() == "," {
            items.push(Item::Columns(Vec::new()));
        } else if let Some(rows) = row::several(part.text) {
            items.extend(rows.into_iter().map(Item::Row));
            items.extend(part.closed.then_some(Item::End));
        } else if let Some(row) = row::in_part(part.text, inside) {
            items.push(Item::Row(row));
        } else {
            for columns in lists::columns(part.text, part.opened && part.closed)? {
                match lists::counts_off(&columns) {
                    true if is_comment => {}
                    true if !inside && !part.text.contains(':') => {
                        items.push(Item::Labels(columns))
                    }
                    _ => items.push(Item::Columns(columns)),
                }
            }
        }
        if items.len() == before && part.text.contains(char::is_alphabetic) {
            items.push(Item::Words(part.text));
        }
    }
    items.extend(squares.item());
    let is_words = |item: &Item| matches!(item, Item::Words(_));
    if !items.is_empty() && items.iter().all(is_words) {
        let labelled = text
            .rsplit_once([':', '='])
            .map(|(label, rest)| (label, rest.trim()));
        return Ok(match labelled {
            // As in `Solution 1: 15863724`.
            Some((label, digits))
                if lists::names_one_board(label)
                    && digits.len() >= 4
                    && lists::lone_number(digits).is_some() =>
            {
                vec![Item::Number(digits)]
            }
            _ => vec![Item::Words(text)],
        });
    }
    // A remark beside a row or a square must not end its board.
    let parts_of_boards = |item: &&Item| matches!(item, Item::Row(_) | Item::Squares(..));
    if items.iter().filter(parts_of_boards).count() == 1 && !matches!(items[..], [.., Item::End]) {
        items.retain(|item| !is_words(item));
    }
    Ok(items)
}
