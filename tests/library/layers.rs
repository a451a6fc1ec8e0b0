//! The library's groups of modules import only those below them.

use std::fs;
use std::path::{Path, PathBuf};

/// From the bottom up. The published counts come last, so that no counting code can see them.
const GROUPS: [&str; 6] = [
    "problem",
    "engine",
    "methods",
    "run",
    "solutions",
    "published",
];

fn files(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    entries
        .flat_map(|path| {
            if path.is_dir() {
                files(&path)
            } else {
                vec![path]
            }
        })
        .collect()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    (text.split(|letter: char| !letter.is_alphanumeric() && letter != '_'))
        .filter(|it| !it.is_empty())
}

/// The first name of each path that starts at the crate's root, outside comments and tests.
fn names_from_the_root(source: &str) -> Vec<String> {
    let code = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let code = String::from_iter(code.lines().filter(|line| !line.trim().starts_with("//")));
    let names = code
        .split("crate::")
        .skip(1)
        .flat_map(|path| match path.strip_prefix('{') {
            Some(list) => words(list.split('}').next().unwrap()).collect(),
            None => Vec::from_iter(words(path).next()),
        });
    names.map(String::from).collect()
}

#[test]
fn no_group_imports_one_above_it() {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let lib = fs::read_to_string(src.join("lib.rs")).unwrap();
    let exports = Vec::from_iter(lib.split("\npub use ").skip(1));
    let level = |name: &str| {
        let is_exported =
            |export: &&&str| words(export.rsplit("::").next().unwrap()).any(|it| it == name);
        let group = exports
            .iter()
            .find(is_exported)
            .and_then(|it| words(it).next());
        let group = if GROUPS.contains(&name) {
            name
        } else {
            group.unwrap_or(name)
        };
        GROUPS
            .iter()
            .position(|&it| it == group)
            .unwrap_or_else(|| panic!("{name} is in no group"))
    };
    let mut imports = 0;
    for group in &GROUPS[..5] {
        for file in files(&src.join(group))
            .iter()
            .filter(|it| !it.ends_with("tests.rs"))
        {
            let source = fs::read_to_string(file).unwrap().replace('\r', "");
            for name in names_from_the_root(&source) {
                assert!(
                    level(&name) <= level(group),
                    "{} uses {name}",
                    file.display()
                );
                imports += 1;
            }
        }
    }
    assert!(imports > 0, "no import was found");
}
