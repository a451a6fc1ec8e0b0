//! A solution of an empty board by formula.
//!
//! It is the recipe in Wikipedia's article "Eight queens puzzle". Where n mod 6 is neither 2 nor 3, that
//! gives the boards of Hoffman, Loessi and Moore (1969). For the other sizes theirs are different.

/// Two staircases of knight's moves: one on the odd columns, and then one on the even.
/// They clash where n mod 6 is 2 or 3, and then a few steps change places.
pub fn of(size: u32) -> Option<Vec<u32>> {
    if matches!(size, 2 | 3) {
        return None;
    }
    let mut columns = Vec::from_iter((1..size).step_by(2).chain((0..size).step_by(2)));
    let (odd, even) = columns.split_at_mut(size as usize / 2);
    match size % 6 {
        2 => {
            even.swap(0, 1);
            even[2..].rotate_left(1);
        }
        3 => {
            odd.rotate_left(1);
            even.rotate_left(2);
        }
        _ => {}
    }
    Some(columns)
}
