//! What differs between the user's shells: a POSIX shell, or cmd.exe on Windows.

use std::ffi::OsStr;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

/// A word that the shell reads back as it is.
pub fn word(word: impl AsRef<OsStr>) -> String {
    let word = word.as_ref().to_string_lossy();
    match cfg!(windows) {
        true => cmd_word(&word),
        false => shell_escape::unix::escape(word).into(),
    }
}

fn cmd_word(word: &str) -> String {
    let is_plain = |sign: char| sign.is_alphanumeric() || r"-_/\:.".contains(sign);
    if !word.is_empty() && word.chars().all(is_plain) {
        return word.into();
    }
    // The crate quotes a word only if it has a space, but `&` and its like need that too.
    let quoted = shell_escape::windows::escape(format!(" {word}").into()).replacen(' ', "", 1);
    if !word.contains(['"', '%']) {
        return quoted;
    }
    // Quotes do not hide these two from cmd.exe, but a caret outside quotes does.
    let hidden = |sign| match is_plain(sign) {
        true => String::from(sign),
        false => format!("^{sign}"),
    };
    quoted.chars().map(hidden).collect()
}

/// The start of a command line, which copies the record files of some directories to `home`.
/// A copy gets a name of its own, so that an old backup of a file cannot overwrite the file.
pub fn copy_records(directories: &[PathBuf], home: &Path) -> String {
    let files = |directory| format!("{}{MAIN_SEPARATOR}*.records", word(directory));
    let files = Vec::from_iter(directories.iter().map(files)).join(" ");
    if cfg!(windows) {
        let home = home.display();
        format!(r#"(for %f in ({files}) do copy /b /y "%f" "{home}\%~zf-%~nxf") & "#)
    } else {
        let home = word(home);
        format!(
            r#"for f in {files}; do cp "$f" {home}/"$(cksum <"$f" | tr ' ' -)".records; done; "#
        )
    }
}

/// Puts the matching files in the place of each path with `*` or `?`, which Windows leaves to the program.
///
/// No name there has those signs, so it does not matter whether they were quoted. Only paths are
/// looked at, because PowerShell drops the quotes of `--queen-mark '*'`.
#[cfg(windows)]
pub fn expand_wildcards(paths: &mut Vec<PathBuf>) -> anyhow::Result<()> {
    let any_case = glob::MatchOptions {
        case_sensitive: false,
        ..glob::MatchOptions::new()
    };
    let mut unmatched = Vec::new();
    for path in std::mem::take(paths) {
        let text = path.to_string_lossy();
        let before = paths.len();
        if text.contains(['*', '?']) && !path.exists() {
            for found in glob::glob_with(&as_glob(&text), any_case)? {
                paths.push(found?);
            }
            unmatched.extend((paths.len() == before).then(|| text.to_string()));
        }
        // As in a POSIX shell, a pattern that matches nothing fails alone, like a missing file.
        if paths.len() == before {
            paths.push(path);
        }
    }
    let is_usable = unmatched.is_empty() || unmatched.len() < paths.len();
    anyhow::ensure!(is_usable, "no file matches {}", unmatched.join(" or "));
    Ok(())
}

/// To Windows, a bracket is an ordinary sign, `**` is `*`, and `*.*` also fits a name without a dot.
#[cfg(windows)]
fn as_glob(pattern: &str) -> String {
    let pattern = pattern
        .strip_suffix("*.*")
        .map_or(pattern.into(), |start| format!("{start}*"));
    let mut signs = Vec::from_iter(pattern.chars());
    signs.dedup_by(|one, other| [*one, *other] == ['*'; 2]);
    String::from_iter(signs).replace('[', "[[]")
}

#[cfg(test)]
mod tests {
    #[test]
    fn cmd_obeys_nothing_in_a_word() {
        for (word, typed) in [
            (r"C:\runs\q20", r"C:\runs\q20"),
            ("", r#""""#),
            ("*", r#""*""#),
            ("a&b", r#""a&b""#),
            (r"my runs\", r#""my runs\\""#),
            ("%PATH%", r#"^"^%PATH^%^""#),
            (r#"a"&b"#, r#"^"a\^"^&b^""#),
        ] {
            assert_eq!(super::cmd_word(word), typed);
        }
    }
}
