//! Lines such as `n = 8: 92 solutions (12 unique) in 3 ms`, where words name the numbers.

mod naming;
mod phrase;
mod tokens;

pub use naming::ITEM;

use super::asides;
use super::claim::{Claim, Record, Role};
use super::number::Number;
use super::text::{has_digit, is_comment};

/// No statement is longer, and a list of columns can be far too long to cut into tokens.
const MOST_BYTES: usize = 1 << 16;

/// Every number of a line, in its order.
pub fn claims(line: u64, text: &str) -> Vec<Claim> {
    if text.len() > MOST_BYTES {
        return vec![Claim::new(line, Role::Unknown, ITEM, None, "")];
    }
    if is_comment(text) || asides::is_of_tool(text) {
        as_remarks(named(line, text))
    } else if let Some((prompt, code)) = asides::typed(text) {
        let mut claims = as_remarks(named(line, prompt));
        for claim in named(line, code) {
            match claim.role {
                Role::Hint => claims.push(claim),
                role if role.is_count() && asides::is_reset(text) => claims.push(Claim {
                    role: Role::Doubtful,
                    ..claim
                }),
                _ => claims.extend(as_remarks(vec![claim])),
            }
        }
        claims
    } else if let Some(value) = pattern!(r"^Out ?\[\d+\]: *(\d+)\s*$").captures(text) {
        // All that a notebook answers is one series, which may or may not be counts.
        let number = Number::parse(&value[1]);
        vec![Claim::new(line, Role::Doubtful, "out", number, &value[1])]
    } else {
        named(line, text)
    }
}

fn named(line: u64, text: &str) -> Vec<Claim> {
    let mut claims = naming::claims(line, text);
    settle_hints(&mut claims);
    claims
}

/// Takes the force out of all claims, as in a comment.
pub fn as_remarks(mut claims: Vec<Claim>) -> Vec<Claim> {
    claims.retain(|claim| claim.is_numeric);
    for claim in &mut claims {
        claim.role = match claim.role {
            Role::Time => Role::Time,
            Role::Size if claim.size().is_some() => Role::Hint,
            _ => Role::Remark,
        };
    }
    claims
}

/// Gives each size of a line its counts: those after it, or those before it if a count comes first.
pub fn records(claims: Vec<Claim>) -> Vec<Record> {
    let is_size = |claim: &Claim| claim.role == Role::Size;
    let mut leading = claims.iter().take_while(|claim| !is_size(claim));
    let has_count_first = leading.any(|claim| claim.role.is_count());
    let mut sizes_left = claims.iter().filter(|claim| is_size(claim)).count();
    let mut records: Vec<Record> = Vec::new();
    let mut has_size = false;
    for claim in claims {
        let is_next = has_size && (is_size(&claim) || (has_count_first && sizes_left > 0));
        if is_next || records.is_empty() {
            records.push(Vec::new());
            has_size = false;
        }
        has_size |= is_size(&claim);
        sizes_left -= usize::from(is_size(&claim));
        let last = records.len() - 1;
        let place = if is_size(&claim) {
            0
        } else {
            records[last].len()
        };
        records[last].insert(place, claim);
    }
    records
}

/// A number alone takes its name from a line such as `Enter n:` directly above it.
pub fn name_by_heading(claims: &mut [Claim], heading: &str) {
    if let [only] = claims
        && only.role == Role::Alone
        && !has_digit(heading)
        && let name = heading.trim_end_matches([' ', '\t', ':', '=', '?'])
        && let role @ (Role::Size | Role::Time | Role::Measure | Role::Fundamental) = Role::of(name)
        && (role == Role::Time || name.len() < heading.trim_end().len())
    {
        *only = Claim::new(only.line, role, name, only.number.take(), &only.text);
    }
}

/// A program's argument is the size of a count on its line, and a hint if it is the only one.
fn settle_hints(claims: &mut [Claim]) {
    let has = |test: fn(Role) -> bool| claims.iter().any(|claim| test(claim.role));
    let is_of_count = has(Role::is_count) && !has(|role| role == Role::Size);
    let arguments = claims
        .iter_mut()
        .skip_while(|claim| claim.role != Role::Hint);
    let mut arguments =
        Vec::from_iter(arguments.filter(|it| matches!(it.role, Role::Hint | Role::Unknown)));
    let is_of_program = |claim: &Claim| claim.role == Role::Hint && !claim.name.starts_with('-');
    let last = arguments.len().saturating_sub(1);
    for (at, claim) in arguments.iter_mut().enumerate() {
        claim.role = match claim.size() {
            Some(_) if is_of_count && is_of_program(claim) => Role::Size,
            Some(_) if at == last && (last == 0 || is_of_program(claim)) => Role::Hint,
            _ if is_of_count && claim.role == Role::Unknown => Role::Unknown,
            _ => Role::Remark,
        };
    }
}

#[cfg(test)]
mod tests;
