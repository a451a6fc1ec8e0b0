//! Transposes bytes.

use super::Spare;
use crate::engine::simd::Vectors;
use crate::methods::parity::placements::Plane;

/// The bytes of a list that are taken at a time.
pub const BLOCK: usize = 16;

/// So many blocks ahead, a list is asked for. A processor follows too few at once to do that by itself.
const AHEAD: usize = 16;

/// An array of `$item` for each index, written out so that it can stay in registers.
macro_rules! unrolled {
    ($index:ident in 16 => $item:expr) => {
        unrolled!($index in [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15] => $item)
    };
    ($index:ident in [$($value:literal)*] => $item:expr) => { [$({ let $index: usize = $value; $item }),*] };
}
pub(super) use unrolled;

/// Transposes the 16 x 16 bytes in each block.
#[inline(always)]
pub fn transpose_bytes<V: Vectors>(v: V, mut rows: [V::Vector; 16]) -> [V::Vector; 16] {
    unrolled!(_round in [0 1 2 3] => rows = unrolled!(row in 16 => v.zip_bytes(rows[row / 2], rows[row / 2 + 8])[row % 2]));
    rows
}

/// What is read in the place of a list that is not there.
#[derive(Default)]
struct Zeros(Vec<[u8; BLOCK]>);

/// Makes each of the `lists` a column of a matrix with so many `rows`, and fills its other columns with zeros.
/// Both the lists and the matrix must go on to a whole block.
pub fn lists<'a, V: Vectors>(
    v: V,
    mut lists: impl Iterator<Item = Option<&'a [u8]>>,
    rows: usize,
    to: &mut [u8],
    stride: usize,
) {
    let blocks = rows.div_ceil(BLOCK);
    let mut zeros = Spare::<Zeros>::take();
    if zeros.0.len() < blocks {
        zeros.0 = vec![[0; BLOCK]; blocks];
    }
    for first in (0..stride).step_by(Plane::BYTES) {
        let mut own = [&zeros.0[..blocks]; Plane::BYTES];
        for (own, list) in own.iter_mut().zip(&mut lists) {
            *own = list.map_or(own, |list| &list.as_chunks().0[..blocks]);
        }
        band(
            v,
            &own,
            &mut to[first..],
            stride,
            (stride - first).min(Plane::BYTES),
        );
    }
}

/// The same for up to 64 `columns`, whose lists have one length.
fn band<V: Vectors>(
    v: V,
    lists: &[&[[u8; BLOCK]]; Plane::BYTES],
    to: &mut [u8],
    stride: usize,
    columns: usize,
) {
    let blocks = lists[0].len();
    v.run(
        #[inline(always)]
        move || {
            for block in 0..blocks {
                if block + AHEAD < blocks {
                    unrolled!(index in 16 => v.prefetch(&lists[block % 4 * 16 + index][block + AHEAD]));
                }
                for first in (0..Plane::BYTES).step_by(V::WIDTH).take_while(|&it| it < columns) {
                    let turned = transpose_bytes(v, unrolled!(index in 16 => v.gather_blocks(
                        #[inline(always)]
                        |part| lists[first + 16 * part + index][block]
                    )));
                    let to = &mut to[BLOCK * block * stride + first..];
                    unrolled!(index in 16 => v.store(&mut to[index * stride..], turned[index]));
                }
            }
        },
    )
}
