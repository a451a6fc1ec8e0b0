//! The digest of a finished count, and the sample that it fixes. `docs/long-runs.md` defines both.

use sha2::{Digest, Sha256};
use std::collections::BTreeSet;

/// The SHA-256, in hexadecimal, of a line `TASK SUM` for each task.
pub fn of(task_sums: &[u128]) -> String {
    let mut hasher = Sha256::new();
    for (task, sum) in task_sums.iter().enumerate() {
        hasher.update(format!("{task} {sum}\n"));
    }
    let bytes = hasher.finalize();
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// The first `count` different tasks that the digest draws, or all `tasks` if there are no more.
/// Draw i is the first 8 bytes of the SHA-256 of the line `DIGEST i`, modulo the number of tasks.
pub fn sample(digest: &str, count: usize, tasks: usize) -> Vec<usize> {
    if count >= tasks {
        return Vec::from_iter(0..tasks);
    }
    let mut drawn = BTreeSet::new();
    let mut draws = 0u64;
    while drawn.len() < count {
        let bytes = Sha256::digest(format!("{digest} {draws}\n"));
        let number = u64::from_be_bytes(std::array::from_fn(|at| bytes[at]));
        drawn.insert((number % tasks as u64) as usize);
        draws += 1;
    }
    Vec::from_iter(drawn)
}
