//! Which image of a colour's lines is joined. The same holds for its rows and for its columns.
//!
//! A *pair* is a set of even lines and one of odd lines. Its *images* are its shifts by an even
//! number of lines and its reflections about a line, as far as they stay on the board. Every pair
//! has an image in one of three *rectangles*, which together hold a little over half of all pairs:
//!
//! | even lines | odd lines |
//! | --- | --- |
//! | lack the first | have the first, and lead |
//! | have the first and the last, and do not lead | have the last |
//! | any others | all |
//!
//! A set *leads* if it is at most its mirror image within its own span.

use crate::problem::bits;
use std::ops::Range;

/// The two lists of sets along one axis, in an order that makes each rectangle a range of each.
pub struct Axis {
    width: usize,
    is_from_far_end: bool,
    pub sets: [Vec<u32>; 2],
    pub rectangles: [[Range<usize>; 2]; 3],
    /// By set, its place in each list. Both are as seen from the end that the lines are numbered from.
    places: [Vec<u16>; 2],
}

/// A pair's place in a rectangle.
#[derive(Clone, Copy)]
pub struct Place {
    pub rectangle: usize,
    /// In each list.
    pub at: [usize; 2],
}

fn leads(set: u32) -> bool {
    set == 0 || set >> set.trailing_zeros() <= set.reverse_bits() >> set.leading_zeros()
}

impl Axis {
    /// Each list must be of whole families.
    pub fn new(width: usize, mut sets: [Vec<u32>; 2]) -> Axis {
        let has_last = |set: u32| (set << 1) >> width == 1;
        let even_kind = |&set: &u32| match set & 1 {
            0 if set != 0 => 0,
            _ if has_last(set) && !leads(set) => 1,
            _ => 2,
        };
        let odd_kind = |&set: &u32| match (set & 1 == 1 && leads(set), has_last(set)) {
            (true, false) => 0,
            (true, true) => 1,
            (false, true) => 2,
            (false, false) => 3,
        };
        sets[0].sort_by_key(even_kind);
        sets[1].sort_by_key(odd_kind);
        let even = |kind| sets[0].partition_point(|set| even_kind(set) < kind);
        let odd = |kind| sets[1].partition_point(|set| odd_kind(set) < kind);
        let places = |sets: &Vec<u32>| {
            let mut places = vec![0; 1 << width];
            (0..)
                .zip(sets)
                .for_each(|(place, &set)| places[set as usize] = place);
            places
        };
        Axis {
            width,
            is_from_far_end: false,
            rectangles: [
                [0..even(1), 0..odd(2)],
                [even(1)..even(2), odd(1)..odd(3)],
                [even(2)..even(3), 0..odd(4)],
            ],
            places: sets.each_ref().map(places),
            sets,
        }
    }

    /// The same with the lines numbered from the far end, where even and odd change places. Each
    /// rectangle then has about half of the even sets or all of them, which makes for larger trees.
    pub fn from_far_end(width: usize, sets: [Vec<u32>; 2]) -> Axis {
        let reversed =
            |sets: Vec<u32>| sets.iter().map(|&set| bits::reversed(set, width)).collect();
        let turned = |[even, odd]: [Vec<u32>; 2]| [odd, even].map(reversed);
        let axis = Axis::new(width, turned(sets));
        Axis {
            is_from_far_end: true,
            sets: turned(axis.sets),
            rectangles: axis.rectangles.map(|[even, odd]| [odd, even]),
            ..axis
        }
    }

    fn area_before(&self, rectangle: usize) -> usize {
        let area = |[even, odd]: &[Range<usize>; 2]| even.len() * odd.len();
        self.rectangles[..rectangle].iter().map(area).sum()
    }

    /// The number of a place, counted through the rectangles row by row.
    pub fn number(&self, Place { rectangle, at }: Place) -> usize {
        let [even, odd] = &self.rectangles[rectangle];
        self.area_before(rectangle) + (at[0] - even.start) * odd.len() + at[1] - odd.start
    }

    /// The image of a pair that is joined. It is pushed against the first line, as it is or mirrored.
    pub fn image(&self, [even, odd]: [u32; 2]) -> Place {
        let [even, odd] = match self.is_from_far_end {
            true => [odd, even].map(|set| bits::reversed(set, self.width)),
            false => [even, odd],
        };
        let mirrored = [
            bits::reversed(even, self.width) << 1,
            bits::reversed(odd, self.width),
        ];
        let place = |pair: [u32; 2]| {
            let shift = (pair[0] | pair[1] | 1 << self.width).trailing_zeros();
            let at = |list: usize| self.places[list].get((pair[list] >> shift) as usize);
            let mut at = [usize::from(*at(0)?), usize::from(*at(1)?)];
            if self.is_from_far_end {
                at.reverse();
            }
            let holds =
                |[even, odd]: &[Range<usize>; 2]| even.contains(&at[0]) && odd.contains(&at[1]);
            let rectangle = self.rectangles.iter().position(holds)?;
            Some(Place { rectangle, at })
        };
        (place([even, odd]).or_else(|| place(mirrored)))
            .expect("every pair has an image in a rectangle")
    }
}
