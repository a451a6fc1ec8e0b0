//! Boards in the notation of chess programs, such as `1Q2/3Q/Q3/2Q1 w - - 0 1`.

use super::Misshapen;
use super::grid::Drawn;
use super::placement::{Form, Placement};
use nqueens::Square;

/// Far more than the ranks of any board that is written in this way.
const MOST_BYTES: usize = 1 << 16;

/// The board if the text is FEN, or else `Err` if its ranks do not make a square.
pub fn position(line: u64, text: &str) -> Option<Drawn> {
    if text.len() > MOST_BYTES || !text.contains('/') {
        return None;
    }
    let fields = pattern!(
        r#"(?i)^[\s"']*(?:\[fen ")?([\dq]+(?:/[\dq]*)+)(?: [wb](?: - -(?: \d+ \d+)?)?)?[\s"',;\]]*$"#
    );
    let ranks = fields.captures(text)?.get(1)?.as_str();
    let size = ranks.split('/').count();
    let mut queens = Vec::new();
    for (row, rank) in ranks.split('/').enumerate() {
        let mut column = 0usize;
        for (index, gap) in rank.split(['Q', 'q']).enumerate() {
            queens.extend((index > 0).then(|| Square::new(row, column)));
            let free = gap.parse::<u16>().ok().or(gap.is_empty().then_some(0))?;
            column += usize::from(index > 0) + usize::from(free);
        }
        if column != size {
            // Without a queen it is rather a date or a fraction.
            let why = format!("line {line} is FEN with a rank of the wrong length");
            return ranks.contains(['Q', 'q']).then_some(Err(Misshapen {
                line,
                why,
                is_square: true,
                lone_row: None,
            }));
        }
    }
    Some(Ok(Placement::drawn(line, Form::Fen, size, queens)))
}
