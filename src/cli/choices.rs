//! The values of the options that offer a choice.

use clap::ValueEnum;
use nqueens::{Method, Order, Simd, Turn};

/// Declares the command line's copy of a library enum, whose first variant is the default.
macro_rules! mirror {
    ($name:ident, $library:ident: $default:ident $default_help:literal, $($other:ident $help:literal),*) => {
        #[derive(Clone, Copy, Default, ValueEnum)]
        pub enum $name {
            #[default]
            #[value(help = $default_help)]
            $default,
            $(#[value(help = $help)] $other),*
        }

        impl From<$name> for $library {
            fn from(value: $name) -> $library {
                match value {
                    $name::$default => $library::$default,
                    $($name::$other => $library::$other),*
                }
            }
        }
    };
}

mirror!(MethodArg, Method:
    Auto "That of any records, or else the faster",
    Rows "A bitmask search, row by row",
    Parity "A join of partial placements, far faster on large boards"
);
mirror!(SimdArg, Simd:
    Auto "The fastest that this CPU has",
    Scalar "Portable code",
    Avx2 "x86-64 since about 2013",
    Avx512 "x86-64 with AVX-512",
    Neon "64-bit ARM"
);
mirror!(OrderArg, Order:
    Lex "Ascending by each row's column, from the top row",
    Swap "That of the classic permutation generator, which swaps entries and recurses"
);

#[derive(Clone, Copy, Default, ValueEnum)]
pub enum VerifyMethod {
    /// The faster for each n
    #[default]
    Auto,
    /// A bitmask search, row by row
    Rows,
    /// A join of partial placements
    Parity,
    /// Count by each of the two, and compare
    Both,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// Lines of `.` and `Q`
    #[default]
    Board,
    /// A line for each board: the column of each row's queen, from 0
    Columns,
    /// A list of boards, each a list of row strings
    Json,
    /// A picture
    Svg,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum BoardForm {
    /// A mark for each square
    Grid,
    /// The column of each row's queen
    Columns,
    /// Chess squares, or pairs of a row and a column
    Squares,
    /// JSON that holds any of these three
    Json,
    /// The notation of chess programs
    Fen,
    /// A parameter file of CSPLib's problem 079 or 080
    Csplib,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum ColumnArg {
    /// The size of the board
    N,
    /// The number of solutions
    Total,
    /// The number up to rotation and reflection
    Fundamental,
    /// Anything else
    Skip,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum When {
    #[default]
    Auto,
    Always,
    Never,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum TurnArg {
    /// By 180 degrees (OEIS A032522)
    Half,
    /// By 90 degrees (OEIS A033148)
    Quarter,
}

impl From<TurnArg> for Turn {
    fn from(turn: TurnArg) -> Turn {
        match turn {
            TurnArg::Half => Turn::Half,
            TurnArg::Quarter => Turn::Quarter,
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum TableFormat {
    /// Rows of numbers between spaces
    #[default]
    Text,
    /// Rows of numbers between commas, for a spreadsheet
    Csv,
    /// A line of JSON for each result
    Json,
    /// A picture
    Svg,
}
