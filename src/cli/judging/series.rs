//! Decides what each series is, where its name has not. A series is all the numbers of one name.

use crate::cli::read::claim::{Claim, Record, Role};
use crate::cli::read::number::Number;
use crate::cli::read::words::{self, Meaning};
use std::collections::{HashMap, HashSet};

/// A measure may equal a smaller count by chance.
const LEAST_TELLING_COUNT: u128 = 40;
/// A larger number without a name is no size.
const MOST_UNNAMED_SIZE: usize = 64;

/// What the numbers of one series are like.
#[derive(Default)]
struct Series {
    numbers: usize,
    /// How many equal the total of their size, and how many its fundamental count.
    right: [usize; 2],
    /// How many of those are too large to be chance.
    telling: usize,
    /// Whether one is within a factor of two of a total that is as large.
    has_near_miss: bool,
    /// Without zeros, which a measure has too.
    wholes: usize,
    fractions: usize,
    /// Whether a row has another number without a name, which may be its count instead.
    has_rival: bool,
    is_beside_size: bool,
    is_beside_count: bool,
}

impl Series {
    fn add(&mut self, claim: &Claim, size: Option<usize>) {
        self.numbers += usize::from(claim.is_numeric);
        let known = size.and_then(nqueens::published);
        let truths = [
            known.map(|it| it.total),
            known.and_then(|it| it.fundamental),
        ];
        for (right, truth) in self.right.iter_mut().zip(truths) {
            let is_right = truth.is_some() && truth == claim.count();
            *right += usize::from(is_right);
            self.telling += usize::from(is_right && truth >= Some(LEAST_TELLING_COUNT));
        }
        self.has_near_miss |= truths[0].zip(claim.count()).is_some_and(|(total, count)| {
            total >= LEAST_TELLING_COUNT && (total / 2..=2 * total).contains(&count)
        });
        // `3.441` may be a German count, but `46.0` is no evidence of either.
        let decimals = claim.text.split_once('.').map(|(_, decimals)| decimals);
        match (&claim.number, decimals) {
            (Some(Number::Fraction(_)), _) => self.fractions += 1,
            (None | Some(Number::Whole(0)), _) => {}
            (_, None) => self.wholes += 1,
            (_, Some(decimals)) => self.fractions += usize::from(decimals.len() == 3),
        }
    }

    fn is_fractions(&self) -> bool {
        self.fractions > self.wholes && self.telling == 0
    }

    /// The first rule that fits decides.
    fn role(&self, named: Role) -> Role {
        let count = match self.right {
            [total, fundamental] if fundamental > total => Role::Fundamental,
            _ => Role::Total,
        };
        match named {
            Role::Answer => Role::Total,
            Role::Distinct => count,
            _ if !matches!(named, Role::Alone | Role::Doubtful | Role::Unknown) => named,
            _ if self.is_fractions() => Role::Measure,
            Role::Alone if !self.has_rival => Role::Total,
            _ if self.telling > 0 => count,
            Role::Unknown if self.is_beside_size || self.is_beside_count => Role::Doubtful,
            Role::Unknown => Role::Remark,
            _ if self.numbers > 0 && self.right.contains(&self.numbers) => count,
            _ => Role::Doubtful,
        }
    }
}

/// Gives each claim its last role, and returns the size of each record. What stays
/// [`Role::Doubtful`] must be refused. `given` is the size that the user has named.
pub fn settle(records: &mut [Record], given: Option<usize>) -> Vec<Option<usize>> {
    let has_size = |record: &Record| record[0].role == Role::Size;
    if given.is_none() && !records.iter().any(has_size) {
        take_first_numbers_for_sizes(records);
    }
    let sizes = sizes(records, given);
    let key = |claim: &Claim| (claim.role, claim.name.clone());
    let mut all = HashMap::<_, Series>::new();
    for (record, &size) in records.iter().zip(&sizes) {
        (record.iter()).for_each(|claim| all.entry(key(claim)).or_default().add(claim, size));
    }
    for record in records.iter() {
        let is_rival = |it: &&Claim| it.role == Role::Alone && !all[&key(it)].is_fractions();
        let has_rival = record.iter().filter(is_rival).count() > 1;
        let is_count = |it: &Claim| it.number.is_some() && all[&key(it)].role(it.role).is_count();
        let has_count = record.iter().any(is_count);
        for claim in record.iter().filter(|claim| claim.is_numeric) {
            let series = all.entry(key(claim)).or_default();
            series.has_rival |= has_rival;
            series.is_beside_size |= has_size(record);
            series.is_beside_count |= has_count;
        }
    }
    // Where `Serial: 92` is a count, `Parallel: 93` may be one too.
    let has_unnamed_count = (all.iter()).any(|(key, series)| {
        key.0 == Role::Unknown && series.telling > 0 && !series.is_beside_size
    });
    for claim in records.iter_mut().flatten() {
        let series = &all[&key(claim)];
        claim.role = match (claim.role, series.role(claim.role)) {
            (Role::Unknown, Role::Remark) if has_unnamed_count && series.has_near_miss => {
                Role::Doubtful
            }
            // A column `total` may add up times.
            (Role::Total, _)
                if claim.name == "total" && series.wholes == 0 && series.is_fractions() =>
            {
                Role::Doubtful
            }
            (_, role) => role,
        };
    }
    // `bitmask count` is a count after all, if the file has no other.
    if !records.iter().flatten().any(|claim| claim.role.is_count()) {
        let is_named = |it: &Meaning| matches!(it, Meaning::Count | Meaning::Total);
        for claim in records.iter_mut().flatten() {
            if claim.role == Role::Doubtful && words::meanings(&claim.name).iter().any(is_named) {
                claim.role = Role::Total;
            }
        }
    }
    sizes
}

/// A count belongs to the size in its record, or else to the last one that was stated.
fn sizes(records: &mut [Record], given: Option<usize>) -> Vec<Option<usize>> {
    let (mut size, mut is_stated, mut has_count) = (given, given.is_some(), false);
    let size_of = |record: &mut Record| {
        for claim in record.iter() {
            is_stated |= claim.role == Role::Size;
            if claim.role == Role::Size || (claim.role == Role::Hint && !is_stated) {
                (size, has_count) = (claim.size(), false);
            }
        }
        // A number on its own line may be an exit status, once the count has been given.
        if let [only] = &mut record[..]
            && only.role == Role::Alone
            && has_count
        {
            only.role = Role::Doubtful;
        }
        has_count |= record.iter().any(|claim| claim.role.is_count());
        size
    };
    records.iter_mut().map(size_of).collect()
}

/// In lines such as `8 Damen => 92`, no known word says which number is the size.
fn take_first_numbers_for_sizes(records: &mut [Record]) {
    let first = |record: &Record| record.iter().position(|claim| claim.role != Role::Time);
    let is_nameless = |claim: &Claim| matches!(claim.role, Role::Unknown | Role::BoardNumber);
    let (mut seen, mut names) = (HashSet::new(), HashSet::new());
    for record in records.iter() {
        let [size, others @ ..] = &record[first(record).unwrap_or(0)..] else {
            continue;
        };
        let may_be_size =
            is_nameless(size) && size.size().is_some_and(|it| it <= MOST_UNNAMED_SIZE);
        let Some(count) = others
            .iter()
            .find(|it| may_be_size && it.role.may_be_count() && it.number.is_some())
        else {
            continue;
        };
        let is_repeated = !seen.insert((size.name.clone(), count.name.clone()));
        if is_repeated || count.role.is_count() || records.len() == 1 {
            names.insert(size.name.clone());
        }
    }
    for record in records {
        let is_size = |&at: &usize| is_nameless(&record[at]) && names.contains(&record[at].name);
        if let Some(at) = first(record).filter(is_size) {
            record.swap(0, at);
            // A size that is only inferred earns no status 1.
            for claim in record
                .iter_mut()
                .filter(|it| it.role.may_be_count() && it.role != Role::Fundamental)
            {
                claim.role = Role::Doubtful;
            }
            record[0].role = Role::Size;
        }
    }
}
