//! Counts each small board once, however many rows and files ask for it.

use crate::cli::args::VerifyArgs;
use crate::cli::choices::VerifyMethod;
use crate::cli::progress;
use anyhow::Result;
use nqueens::{Board, Count, Method, Options};
use std::collections::BTreeMap;

pub struct Recount<'a> {
    pub max_size: usize,
    args: &'a VerifyArgs,
    options: Options,
    methods: &'static [Method],
    /// By size, and by whether they have the fundamental count.
    counts: BTreeMap<(usize, bool), Vec<Count>>,
}

impl<'a> Recount<'a> {
    pub fn new(args: &'a VerifyArgs) -> Result<Recount<'a>> {
        let (methods, default_max): (&[Method], _) = match args.method {
            VerifyMethod::Auto => (&[Method::Auto], 18),
            VerifyMethod::Parity => (&[Method::Parity], 18),
            VerifyMethod::Rows => (&[Method::Rows], 16),
            VerifyMethod::Both => (&[Method::Rows, Method::Parity], 16),
        };
        Ok(Recount {
            max_size: args.max_n.unwrap_or(default_max),
            args,
            options: args.machine.options()?,
            methods,
            counts: BTreeMap::new(),
        })
    }

    /// The count by each method, or none if the board is too large.
    pub fn of(&mut self, size: usize, with_fundamental: bool) -> Result<&[Count]> {
        if size > self.max_size {
            return Ok(&[]);
        }
        let key = (size, with_fundamental);
        if !self.counts.contains_key(&key) {
            let count = |&method| self.count(size, method, with_fundamental);
            let counts = self.methods.iter().map(count).collect::<Result<_>>()?;
            self.counts.insert(key, counts);
        }
        Ok(&self.counts[&key])
    }

    fn count(&self, size: usize, method: Method, with_fundamental: bool) -> Result<Count> {
        let board = Board::new(size)?;
        let options = self.options.clone().method(method);
        let mut options = options.fundamental(with_fundamental);
        if let Some(plan) = self.args.plan
            && method != Method::Rows
            && size.is_multiple_of(2)
        {
            options = options.plan(plan);
        }
        progress::watch(
            &format!("n = {size}"),
            self.args.machine.running.progress,
            &options,
            |options, report| nqueens::count_with_progress(&board, options, report),
        )
    }
}
