//! The time of `parity`, by the kind of work that it goes to.

use crate::JoinKind;
use std::collections::BTreeMap;
use std::iter::Sum;
use std::ops::{Add, Mul};

/// The work on one colour of a level, with one kind of join.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Stage {
    /// The black queens on even rows.
    pub level: usize,
    /// The queens of this colour.
    pub queens: usize,
    /// How its matches are counted.
    pub join: JoinKind,
}

/// CPU seconds, and the part of them that each stage has.
#[derive(Clone, Default)]
pub(crate) struct Times {
    pub all: f64,
    pub stages: BTreeMap<Stage, f64>,
}

impl Times {
    pub fn of_stage(stage: Stage, seconds: f64) -> Times {
        Times {
            all: seconds,
            stages: [(stage, seconds)].into(),
        }
    }
}

impl From<f64> for Times {
    fn from(all: f64) -> Times {
        Times {
            all,
            ..Times::default()
        }
    }
}

impl Add for Times {
    type Output = Times;

    fn add(mut self, other: Times) -> Times {
        self.all += other.all;
        for (stage, seconds) in other.stages {
            *self.stages.entry(stage).or_default() += seconds;
        }
        self
    }
}

impl Mul<f64> for Times {
    type Output = Times;

    fn mul(mut self, factor: f64) -> Times {
        self.all *= factor;
        self.stages
            .values_mut()
            .for_each(|seconds| *seconds *= factor);
        self
    }
}

impl Sum for Times {
    fn sum<I: Iterator<Item = Times>>(times: I) -> Times {
        times.fold(Times::default(), Add::add)
    }
}
