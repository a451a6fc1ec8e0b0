//! Collects the matches of a sparse join into one matrix per set of rows.
//!
//! A leaf's matches are scattered over all those matrices, which no cache holds together. So they
//! wait in a list per matrix, and each list is added to its matrix in one go.

use super::cells::Cells;
use super::wanted::CLASS_BITS;

#[derive(Default)]
pub struct Tally {
    /// Each match as the panel's class in the high 16 bits and the stream's in the low.
    waiting: Vec<Vec<u32>>,
    matrices: Vec<Pending>,
}

#[derive(Default)]
struct Pending {
    shape: [usize; 2],
    /// The matches of lists that grew too long to wait, if there were any.
    early: Option<Cells>,
}

impl Tally {
    /// Starts on empty matrices of these shapes.
    pub fn reset(&mut self, shapes: &[[usize; 2]]) {
        self.matrices.clear();
        self.matrices
            .extend(shapes.iter().map(|&shape| Pending { shape, early: None }));
        self.waiting.resize_with(self.matrices.len(), Vec::new);
        self.waiting.iter_mut().for_each(Vec::clear);
    }

    /// A function that notes a match, by the tree's tag and the stream's class.
    pub fn recorder(&mut self) -> impl FnMut(u16, u32) {
        let waiting = &mut self.waiting[..];
        #[inline(always)]
        move |tag, class| {
            waiting[usize::from(tag >> CLASS_BITS)]
                .push(u32::from(tag % (1 << CLASS_BITS)) << 16 | class)
        }
    }

    /// Empties the lists that have come to take more memory than their matrices. `width` is that of a vector.
    pub fn limit_memory(&mut self, width: usize) {
        for (
            waiting,
            Pending {
                shape: [rows, columns],
                early,
            },
        ) in self.waiting.iter_mut().zip(&mut self.matrices)
        {
            if size_of_val(&waiting[..]) > Cells::bytes_for(*rows, *columns) {
                let cells = early.get_or_insert_with(|| Cells::zero([*rows, *columns], width));
                cells.increment(waiting);
                waiting.clear();
            }
        }
    }

    /// Makes `cells` matrix number `index`.
    pub fn take(&self, index: usize, cells: &mut Cells, width: usize) {
        let Pending {
            shape: [rows, columns],
            early,
        } = &self.matrices[index];
        match early {
            Some(early) => cells.copy_from(early),
            None => cells.clear([*rows, *columns], width),
        }
        cells.increment(&self.waiting[index]);
    }
}
