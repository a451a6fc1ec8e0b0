//! The names of the choices, as they are displayed and parsed.

use crate::{Error, JoinKind, Method, Order, Simd, Turn};
use std::fmt;
use std::str::FromStr;

macro_rules! names {
    ($type:ident: $($variant:ident $name:literal),*) => {
        impl fmt::Display for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(match self {
                    $($type::$variant => $name),*
                })
            }
        }

        impl FromStr for $type {
            type Err = Error;

            fn from_str(name: &str) -> Result<$type, Error> {
                match name {
                    $($name => Ok($type::$variant),)*
                    _ => Err(Error::Invalid(format!("'{name}' is none of {}", [$($name),*].join(", ")))),
                }
            }
        }
    };
}

names!(Method: Auto "auto", Rows "rows", Parity "parity", Symmetric "symmetric");
names!(Simd: Auto "auto", Scalar "scalar", Avx2 "avx2", Avx512 "avx512", Neon "neon");
names!(Order: Lex "lex", Swap "swap");
names!(Turn: Half "half", Quarter "quarter");
names!(JoinKind: Dense "dense", Sliced "sliced", Sparse "sparse");
