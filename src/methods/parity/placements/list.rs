//! Lists the placements on given rows of a sub-board, class by class.
//!
//! A search queen by queen would cost as much as the join that it feeds, and find mostly classes
//! that are not wanted. So the placements on each half of the rows are listed first, by their
//! columns. A class is then put together from each way to divide its columns between the halves.

use super::pieces::Piece;
use super::{Classes, Interruption, Pieces, Plane};
use crate::engine::Work;
use crate::engine::simd::{MAX_LANES, Vectors, first_lanes};
use crate::methods::parity::buffer::Buffer;
use std::array::from_fn;
use std::cmp::Reverse;
use std::ops::{Deref, DerefMut, Range};

/// A half of so many placements fits the memory that a thread has beside its task's.
const SMALL_HALF: usize = 4096;

/// An array that starts on a cache line, so that a vector is read from one line and not from two.
#[derive(Default)]
pub struct Words(Buffer<Plane>);

impl Deref for Words {
    type Target = [u32];

    #[inline(always)]
    fn deref(&self) -> &[u32] {
        bytemuck::cast_slice(&self.0)
    }
}

impl DerefMut for Words {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [u32] {
        bytemuck::cast_slice_mut(&mut self.0)
    }
}

/// Placements as `WORDS` arrays, so that vectors can filter them. They lie in runs.
pub struct List<const WORDS: usize> {
    /// Each goes on for at least a vector behind the last run.
    pub words: [Words; WORDS],
    /// Where each run starts, and where the last ends.
    pub starts: Vec<u32>,
}

impl<const WORDS: usize> Default for List<WORDS> {
    fn default() -> Self {
        List {
            words: from_fn(|_| Words::default()),
            starts: Vec::new(),
        }
    }
}

impl<const WORDS: usize> List<WORDS> {
    #[inline(always)]
    pub fn make_room(&mut self, len: usize) {
        if self.words[0].len() < len + MAX_LANES {
            self.grow(len);
        }
    }

    #[cold]
    fn grow(&mut self, len: usize) {
        let len = len + MAX_LANES + 512;
        assert!(u32::try_from(len).is_ok());
        self.words
            .iter_mut()
            .for_each(|array| array.0.resize(len.div_ceil(MAX_LANES)));
    }

    /// Becomes these `runs` of another list.
    pub fn copy_runs<V: Vectors>(
        &mut self,
        v: V,
        from: &List<WORDS>,
        runs: impl Iterator<Item = usize> + Clone,
    ) {
        self.starts.clear();
        self.starts.push(0);
        let ends = runs.clone().scan(0, |end, run| {
            *end += from.run(run).len() as u32;
            Some(*end)
        });
        self.starts.extend(ends);
        self.make_room(self.len());
        let mut to = self.words.each_mut().map(|array| &mut array[..]);
        let sources = from.words.each_ref().map(|array| &array[..]);
        let starts = &self.starts;
        v.run(
            #[inline(always)]
            move || {
                for (run, &start) in runs.zip(starts) {
                    // What spills over is written again by the next run, or lies behind the list.
                    for (source, at) in from
                        .run(run)
                        .step_by(V::LANES)
                        .zip((start as usize..).step_by(V::LANES))
                    {
                        for (to, words) in to.iter_mut().zip(sources) {
                            v.store(&mut to[at..], v.load(&words[source..]));
                        }
                    }
                }
            },
        );
    }

    pub fn len(&self) -> usize {
        self.starts.last().map_or(0, |&end| end as usize)
    }

    #[inline(always)]
    pub fn run(&self, index: usize) -> Range<usize> {
        self.starts[index] as usize..self.starts[index + 1] as usize
    }
}

/// The placements on some of the rows, with a run for each of [`Classes::subsets`].
#[derive(Default)]
struct Part<const WORDS: usize> {
    queens: usize,
    list: List<WORDS>,
    /// The columns that all its placements take, and that any does. Fixed queens leave little between.
    always: u16,
    ever: u16,
}

/// The memory for a listing. A placement's first two words are its rising and its falling diagonals.
/// Each word is the OR of those of its pieces.
#[derive(Default)]
pub struct Lister<const WORDS: usize> {
    groups: [Part<WORDS>; 2],
    halves: [Part<WORDS>; 2],
}

impl<const WORDS: usize> Lister<WORDS> {
    /// Gives `to` a run for each of the first classes, with the last words of each placement if it is `wanted`,
    /// unless those outgrow `limit`, or a half outgrows half of it. `words` gives a piece's words,
    /// from its group and its index.
    pub fn list<V: Vectors, const KEPT: usize>(
        &mut self,
        v: V,
        (pieces, words): (&Pieces, impl Fn(usize, usize, &Piece) -> [u32; WORDS]),
        (classes, wanted): (&Classes, &[bool]),
        (to, limit): (&mut List<KEPT>, usize),
        work: &Work,
    ) -> Result<(), Interruption> {
        let sort = |part: &mut Part<WORDS>, group: usize| {
            let words = |index, piece: &Piece| words(group, index, piece);
            part.sort(&pieces.groups[group], pieces.sizes[group], words, classes);
        };
        let half_limit = SMALL_HALF.max(limit / 2);
        // The groups with the most and the fewest pieces go together, which keeps both halves short.
        let mut order = Vec::from_iter(0..pieces.groups.len());
        order.sort_by_key(|&group| Reverse(pieces.groups[group].len()));
        let pairs = match order[..] {
            [a, b, c, d] => [(a, Some(d)), (b, Some(c))],
            _ => [(order[0], None), (order[1], order.get(2).copied())],
        };
        for (half, (first, second)) in self.halves.iter_mut().zip(pairs) {
            let Some(second) = second else {
                sort(half, first);
                continue;
            };
            sort(&mut self.groups[0], first);
            sort(&mut self.groups[1], second);
            half.queens = self.groups[0].queens + self.groups[1].queens;
            let sets = (classes, classes.subsets(half.queens), None);
            combine(v, &self.groups, sets, (&mut half.list, half_limit), work)?;
            half.note_columns(classes);
        }
        combine(
            v,
            &self.halves,
            (classes, &classes.sets()[..wanted.len()], Some(wanted)),
            (to, limit),
            work,
        )
    }
}

impl<const WORDS: usize> Part<WORDS> {
    /// Becomes those of a group's pieces that fit a class.
    fn sort(
        &mut self,
        pieces: &[Piece],
        queens: usize,
        words: impl Fn(usize, &Piece) -> [u32; WORDS],
        classes: &Classes,
    ) {
        let runs = classes.subsets(queens).len();
        let list = &mut self.list;
        let fitting = (pieces.iter().enumerate())
            .map(|(index, piece)| (usize::from(classes.number(piece.columns)), index))
            .filter(|&(run, _)| run < runs);
        self.queens = queens;
        list.make_room(pieces.len());
        list.starts.clear();
        list.starts.resize(runs + 1, 0);
        fitting.clone().for_each(|(run, _)| list.starts[run] += 1);
        (0..runs).for_each(|run| list.starts[run + 1] += list.starts[run]);
        let mut arrays = list.words.each_mut().map(|array| &mut array[..]);
        for (run, index) in fitting {
            list.starts[run] -= 1;
            for (array, word) in arrays.iter_mut().zip(words(index, &pieces[index])) {
                array[list.starts[run] as usize] = word;
            }
        }
        self.note_columns(classes);
    }

    fn note_columns(&mut self, classes: &Classes) {
        (self.always, self.ever) = (u16::MAX, 0);
        for (run, &set) in classes.subsets(self.queens).iter().enumerate() {
            if !self.list.run(run).is_empty() {
                (self.always, self.ever) = (self.always & set, self.ever | set);
            }
        }
    }
}

/// Gives `to` a run for each set of columns: the peaceful pairs from two parts that take just those.
/// The run of a set that is not `wanted` stays empty.
fn combine<V: Vectors, const WORDS: usize, const KEPT: usize>(
    v: V,
    parts: &[Part<WORDS>; 2],
    (classes, sets, wanted): (&Classes, &[u16], Option<&[bool]>),
    (to, limit): (&mut List<KEPT>, usize),
    work: &Work,
) -> Result<(), Interruption> {
    // More queens make longer runs, which fill vectors better.
    let fuller = usize::from(parts[1].queens > parts[0].queens);
    let first = &parts[fuller];
    let second = &parts[1 - fuller];
    to.make_room(0);
    to.starts.clear();
    to.starts.push(0);
    // Arrays of one length share a bounds check.
    let words = [first, second].map(|part| part.list.words.each_ref().map(|array| &array[..]));
    v.run(
        #[inline(always)]
        move || {
            let mut len = 0;
            let mut words = words;
            let mut arrays = to.words.each_mut().map(|array| &mut array[..]);
            for (arrays, part) in words.iter_mut().zip([first, second]) {
                for array in arrays {
                    *array = &array[..part.list.len() + V::LANES];
                }
            }
            for (index, &set) in sets.iter().enumerate() {
                work.check()?;
                // The columns that the second part must take, and those that it can.
                let must = second.always | set & !first.ever;
                let can = set & second.ever & !first.always;
                let is_possible = must & !can == 0
                    && first.always & !set == 0
                    && wanted.is_none_or(|wanted| wanted[index]);
                let mut choice = is_possible.then_some(can ^ must);
                while let Some(chosen) = choice {
                    choice = chosen.checked_sub(1).map(|less| less & (can ^ must));
                    let subset = must | chosen;
                    if subset.count_ones() as usize != second.queens {
                        continue;
                    }
                    let runs = [
                        first.list.run(classes.number(set ^ subset).into()),
                        second.list.run(classes.number(subset).into()),
                    ];
                    if !runs[0].is_empty() && !runs[1].is_empty() {
                        let most = len + runs[0].len() * runs[1].len();
                        if arrays[0].len() < most + MAX_LANES {
                            to.grow(most);
                            arrays = to.words.each_mut().map(|array| &mut array[..]);
                        }
                        len = add_pairs(v, words, runs, &mut arrays, len);
                    }
                    if len > limit {
                        return Err(Interruption::OutOfRoom);
                    }
                }
                to.starts.push(len as u32);
            }
            Ok(())
        },
    )
}

/// Writes the pairs of two runs that share no diagonal, from `len` on. Returns where they end.
#[inline(always)]
fn add_pairs<V: Vectors, const WORDS: usize, const KEPT: usize>(
    v: V,
    [first, second]: [[&[u32]; WORDS]; 2],
    [ours, theirs]: [Range<usize>; 2],
    to: &mut [&mut [u32]; KEPT],
    mut len: usize,
) -> usize {
    let most = len + ours.len() * theirs.len();
    let mut to = to.each_mut().map(|array| &mut array[..most + V::LANES]);
    for at in ours.clone().step_by(V::LANES) {
        let mut vectors = [v.splat(0); WORDS];
        for (vector, array) in vectors.iter_mut().zip(first) {
            *vector = v.load(&array[at..at + V::LANES]);
        }
        let present = first_lanes::<V>(ours.end - at);
        for other in theirs.clone() {
            let rising = v.and(vectors[0], v.splat(second[0][other]));
            let shared = v.or(rising, v.and(vectors[1], v.splat(second[1][other])));
            let peaceful = present & !v.lanes_overlapping(shared, shared);
            for (array, word) in to.iter_mut().zip(WORDS - KEPT..) {
                let both = v.or(vectors[word], v.splat(second[word][other]));
                v.store(
                    &mut array[len..len + V::LANES],
                    v.compress_lanes(both, peaceful),
                );
            }
            len += peaceful.count_ones() as usize;
        }
    }
    len
}
