//! The options that offer a choice.

/// A way to count. The methods share no search code, so a count by one can check a count by the other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// That of the checkpoint directory if it has records, or else the one expected to be faster.
    #[default]
    Auto,
    /// A bitmask search, row by row.
    Rows,
    /// A join of partial placements, far faster on large boards.
    Parity,
    /// The search of a [`Symmetric`](crate::Symmetric) count, which takes it whatever the options
    /// say. It cannot count all solutions of a board.
    Symmetric,
}

/// An instruction set to count with. Every one gives the same result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Simd {
    /// The fastest one that this CPU has, for the method.
    #[default]
    Auto,
    /// Portable code, which needs no vector instructions.
    Scalar,
    /// x86-64 with AVX2 and BMI2.
    Avx2,
    /// x86-64 with AVX-512 F, BW, DQ and VL: Skylake servers, Zen 4 and later.
    Avx512,
    /// 64-bit ARM.
    Neon,
}

/// The order of a listing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Order {
    /// Ascending by each row's column, from the top row.
    #[default]
    Lex,
    /// That of the classic permutation generator: start from columns `0..n`; at depth d, for i
    /// from d to n - 1, swap entries d and i, recurse, and swap back.
    Swap,
}

/// A way in which `parity` counts the pairs of placements that match. Each task chooses its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum JoinKind {
    /// With a counter for every eight placements, for short lists or many matches.
    Dense,
    /// With a counter for every placement, for long lists.
    Sliced,
    /// Match by match, where there are few.
    Sparse,
}
