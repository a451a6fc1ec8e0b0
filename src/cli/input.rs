//! Reads what users supply: a text file of bounded size, or n from standard input.

use super::{console, human, values};
use anyhow::{Context, anyhow, bail};
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

const MAX_FILE_BYTES: u64 = 16 << 20;
/// Standard input is given up on if it has no whole word within this many bytes.
const MAX_BYTES_TO_N: u64 = 1 << 16;

/// What to call a file in messages.
pub fn name(path: &Path) -> String {
    if path == Path::new("-") {
        "standard input".into()
    } else {
        path.display().to_string()
    }
}

/// The text of a file, or of standard input for `-`, with `\n` for every kind of line end.
pub fn read_text(path: &Path) -> anyhow::Result<String> {
    let mut bytes = Vec::new();
    let mut read = |source: &mut dyn Read| source.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes);
    let length = if path == Path::new("-") {
        read(&mut io::stdin())
    } else {
        File::open(path).and_then(|mut file| read(&mut file))
    };
    if length.with_context(|| format!("cannot read {}", name(path)))? as u64 > MAX_FILE_BYTES {
        bail!("{} is larger than the limit of 16 MiB", name(path));
    }
    decode(&bytes).ok_or_else(|| anyhow!("{} is binary data, not text", name(path)))
}

/// Decodes UTF-8, UTF-16 or Windows-1252. `None` means that the bytes are no text.
pub fn decode(bytes: &[u8]) -> Option<String> {
    use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
    // A byte-order mark overrides this guess.
    let encoding = match bytes {
        [1..=255, 0, ..] => UTF_16LE,
        [0, 1..=255, ..] => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    };
    let (text, ..) = encoding.decode(bytes);
    // DOS ends a file with Ctrl-Z, and joined files have byte-order marks inside.
    let text = text
        .trim_end_matches('\x1a')
        .replace("\r\n", "\n")
        .replace('\r', "\n")
        .replace(['\u{feff}', '\u{200b}', '\u{200e}', '\u{200f}'], "");
    let text: String = text.chars().map(narrowed).collect();
    let binary = |character: char| {
        character.is_ascii_control() && !character.is_whitespace() && character != '\x1b'
    };
    (!text.contains(binary)).then_some(text)
}

/// East Asian keyboards type full-width forms of the ASCII characters.
fn narrowed(character: char) -> char {
    match character {
        '\u{ff01}'..='\u{ff5e}' => char::from((u32::from(character) - 0xfee0) as u8),
        _ => character,
    }
}

/// The first word of standard input as n, taken without waiting for more.
pub fn read_size() -> anyhow::Result<usize> {
    if io::stdin().is_terminal() {
        console::remark("n = ");
    }
    let (mut word, mut length) = (Vec::new(), 0);
    for byte in io::stdin().lock().take(MAX_BYTES_TO_N).bytes() {
        length += 1;
        match byte.context("cannot read standard input")? {
            // UTF-16 has a zero beside each digit.
            0 => {}
            byte if !byte.is_ascii_whitespace() => word.push(byte),
            _ if !word.is_empty() => break,
            _ => {}
        }
        if matches!(word[..], [0xef, 0xbb, 0xbf] | [0xff, 0xfe] | [0xfe, 0xff]) {
            word.clear();
        }
    }
    if length == MAX_BYTES_TO_N {
        bail!("standard input has no n in its first 64 KiB");
    }
    if word.is_empty() {
        bail!("standard input is empty: give n there or as an argument, as in `nqueens 8`");
    }
    let word = String::from_utf8_lossy(&word);
    values::size(&word).map_err(|why| {
        anyhow!(
            "invalid value {} on standard input: {why}",
            human::excerpt(&word)
        )
    })
}
