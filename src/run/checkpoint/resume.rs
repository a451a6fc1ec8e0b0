//! A directory that a run resumes from.

use super::files::{first_problem, record_files};
use super::ledger::Ledger;
use crate::methods::plan::{Plan, Subject};
use crate::{Error, Method};
use std::path::Path;

/// Reads the directory, if it exists, and changes nothing in it. Its records decide the method
/// and the plan, where those are left open.
pub(crate) fn resume(
    directory: &Path,
    subject: &Subject,
    method: Method,
    version: Option<u32>,
) -> Result<(Plan, Ledger), Error> {
    let mut warnings = Vec::new();
    let files = match directory.exists() {
        true => record_files(directory, &mut warnings)?,
        false => Vec::new(),
    };
    let recorded = first_problem(&files)?.map(|(problem, _)| problem);
    let plan = match recorded.filter(|recorded| recorded.subject == *subject) {
        Some(recorded) if [Method::Auto, recorded.method].contains(&method) => {
            let plan = Plan::of(subject, recorded.method, Some(recorded.version))?;
            if let Some(asked) = version.filter(|&asked| asked != recorded.version) {
                return Err(Error::UnusableRecords(format!(
                    "{} follows plan {} and this count plan {asked}: ask for no plan, or use another directory",
                    directory.display(),
                    recorded.version
                )));
            }
            plan
        }
        _ => Plan::of(subject, method, version)?,
    };
    let ledger = Ledger::of(&plan.problem, "this count", &files, warnings)?;
    Ok((plan, ledger))
}
