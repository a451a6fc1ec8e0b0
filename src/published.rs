//! Counts that others have published. No counting code reads them.

use crate::{Symmetric, Turn};

/// A published count, and how well it is established.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Published {
    /// The number of solutions.
    pub total: u128,
    /// The number up to rotation and reflection, where that is published.
    pub fundamental: Option<u128>,
    /// Whether the value comes from its authors' own pages and not from the OEIS.
    pub self_published: bool,
}

/// The published counts of the empty board, for a size up to 29.
///
/// Up to 27 they are sequences A000170 and A002562 of the On-Line Encyclopedia of Integer
/// Sequences (CC BY-SA 4.0). Q(28) is from SergeyChere/colorsplit-nqueens and
/// peterallenwebb/pnqueens, which agree, and Q(29) from pnqueens alone.
pub fn published(size: usize) -> Option<Published> {
    match OEIS.get(size) {
        // A002562 starts at n = 1.
        Some(&(total, fundamental)) => Some(Published {
            total,
            fundamental: (size > 0).then_some(fundamental),
            self_published: false,
        }),
        None => SELF_PUBLISHED
            .get(size - OEIS.len())
            .map(|&total| Published {
                total,
                fundamental: None,
                self_published: true,
            }),
    }
}

/// The published number of solutions that a turn leaves unchanged.
///
/// These are the terms that the OEIS (CC BY-SA 4.0) shows of A032522, for half turns from n = 1 to 32,
/// and of A033148, for quarter turns.
pub fn published_symmetric(problem: Symmetric) -> Option<u128> {
    let count = match problem.turn() {
        Turn::Half => HALF_TURNS.get(problem.size().checked_sub(1)?),
        Turn::Quarter => QUARTER_TURNS.get(problem.size()),
    };
    count.copied()
}

/// The total and the fundamental count, from n = 0.
const OEIS: [(u128, u128); 28] = [
    (1, 1),
    (1, 1),
    (0, 0),
    (0, 0),
    (2, 1),
    (10, 2),
    (4, 1),
    (40, 6),
    (92, 12),
    (352, 46),
    (724, 92),
    (2_680, 341),
    (14_200, 1_787),
    (73_712, 9_233),
    (365_596, 45_752),
    (2_279_184, 285_053),
    (14_772_512, 1_846_955),
    (95_815_104, 11_977_939),
    (666_090_624, 83_263_591),
    (4_968_057_848, 621_012_754),
    (39_029_188_884, 4_878_666_808),
    (314_666_222_712, 39_333_324_973),
    (2_691_008_701_644, 336_376_244_042),
    (24_233_937_684_440, 3_029_242_658_210),
    (227_514_171_973_736, 28_439_272_956_934),
    (2_207_893_435_808_352, 275_986_683_743_434),
    (22_317_699_616_364_044, 2_789_712_466_510_289),
    (234_907_967_154_122_528, 29_363_495_934_315_694),
];

/// From n = 28.
const SELF_PUBLISHED: [u128; 2] = [2_564_269_152_506_723_832, 28_898_919_943_828_158_328];

/// From n = 1.
#[rustfmt::skip]
const HALF_TURNS: [u128; 32] = [
    1, 0, 0, 2, 2, 4, 8, 4, 16, 12, 48, 80, 136, 420, 1_240, 3_000, 8_152, 18_104, 44_184, 144_620,
    375_664, 1_250_692, 3_581_240, 11_675_080, 34_132_592, 115_718_268, 320_403_024, 1_250_901_440,
    3_600_075_088, 14_589_438_024, 43_266_334_696, 181_254_386_312,
];

/// From n = 0.
#[rustfmt::skip]
const QUARTER_TURNS: [u128; 49] = [
    1, 1, 0, 0, 2, 2, 0, 0, 0, 0, 0, 0, 8, 8, 0, 0, 64, 128, 0, 0, 480, 704, 0, 0, 3_328, 3_264, 0,
    0, 32_896, 43_776, 0, 0, 406_784, 667_904, 0, 0, 5_845_504, 8_650_752, 0, 0, 77_184_000,
    101_492_736, 0, 0, 1_261_588_480, 1_795_233_792, 0, 0, 21_517_426_688,
];
