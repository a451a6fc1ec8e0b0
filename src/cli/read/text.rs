//! A file or standard input as lines of text, however long it is.
//!
//! It is UTF-8, or what its byte-order mark says.

use anyhow::{Context, bail};
use indicatif::HumanBytes;
use regex::Regex;
use std::borrow::Cow;
use std::cell::Cell;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::rc::Rc;

const CHUNK_BYTES: usize = 1 << 16;
/// For a file that is read whole.
pub const MAX_FILE_BYTES: u64 = 16 << 20;
const MAX_TABLE_LINE_BYTES: usize = 64 << 10;
/// Room for the columns of the largest board.
pub const MAX_LINE_BYTES: usize = 1 << 30;

#[derive(Debug, thiserror::Error)]
#[error("it is larger than the limit of {}", in_units(*.0))]
pub struct TooLong(u64);

fn in_units(limit: u64) -> String {
    HumanBytes(limit).to_string().replace(".00", "")
}

/// A line, without its end.
pub struct Line {
    pub number: u64,
    pub text: String,
    /// Whether an empty line stands above it.
    pub is_parted: bool,
}

pub struct Text<'a> {
    /// What to call it in messages.
    pub name: String,
    /// The length of a regular file, and the bytes read so far, which a display may watch.
    pub length: Option<u64>,
    pub position: Rc<Cell<u64>>,
    /// The lines that `--ignore` has changed.
    pub ignored_lines: u64,
    ignore: &'a [Regex],
    lines: u64,
    limit: u64,
    line_limit: usize,
    source: Box<dyn Read + 'a>,
    /// Gone at the end of the source.
    decoder: Option<encoding_rs::Decoder>,
    after_return: bool,
    /// Whether all so far is printable ASCII, and so has no colour codes.
    is_plain: bool,
    /// What has been decoded, and where its unread part starts.
    decoded: String,
    start: usize,
}

impl<'a> Text<'a> {
    /// A file, or standard input for `-`.
    pub fn open(path: &Path) -> anyhow::Result<Text<'a>> {
        if path == Path::new("-") {
            return Ok(Text::new("standard input", io::stdin()));
        }
        let name = path.display().to_string();
        let file = File::open(path).with_context(|| format!("cannot read {name}"))?;
        let data = file.metadata().ok().filter(|data| data.is_file());
        Ok(Text {
            length: data.map(|data| data.len()),
            ..Text::new(&name, file)
        })
    }

    pub fn new(name: &str, source: impl Read + 'a) -> Text<'a> {
        Text {
            name: name.into(),
            length: None,
            position: Rc::default(),
            ignored_lines: 0,
            ignore: &[],
            lines: 0,
            limit: u64::MAX,
            line_limit: MAX_LINE_BYTES,
            source: Box::new(source),
            decoder: Some(encoding_rs::UTF_8.new_decoder()),
            after_return: false,
            is_plain: true,
            decoded: String::new(),
            start: 0,
        }
    }

    /// Removes what these patterns match from each line.
    pub fn ignoring(self, ignore: &'a [Regex]) -> Text<'a> {
        Text { ignore, ..self }
    }

    /// A line that does not end within so many bytes of the start is [`TooLong`].
    pub fn limit_length(&mut self, bytes: u64) {
        self.limit = bytes;
    }

    /// Also refuses a line that is too long to be cut into cells.
    pub fn limit_to_table(&mut self) {
        self.limit_length(MAX_FILE_BYTES);
        self.line_limit = MAX_TABLE_LINE_BYTES;
    }

    /// The start of the text, which stays unread.
    pub fn peek(&mut self) -> anyhow::Result<&str> {
        while self.decoded.len() < CHUNK_BYTES && self.read_more()? {}
        Ok(&self.decoded)
    }

    /// A saved notebook has its output in strings of JSON, among numbers of its own.
    pub fn refuse_notebook(&mut self) -> anyhow::Result<()> {
        if pattern!(r#"^\s*\{[^\[]*"cells": *\[\s*\{[^\[]*"cell_type""#).is_match(self.peek()?) {
            bail!("it is a Jupyter notebook; copy the output of its cells into a text file");
        }
        Ok(())
    }

    /// The next line, with its number and without its end.
    pub fn line(&mut self) -> anyhow::Result<Option<(u64, Cow<'_, str>)>> {
        let mut searched = 0;
        let length = loop {
            let unread = &self.decoded[self.start..];
            let end = unread[searched..].bytes().position(|byte| byte == b'\n');
            searched = end.map_or(unread.len(), |at| searched + at);
            if searched > self.line_limit {
                let (line, limit) = (self.lines + 1, in_units(self.line_limit as u64));
                bail!("line {line} is longer than the limit of {limit}");
            } else if end.is_some() {
                break searched;
            }
            if !self.read_more()? {
                if searched == 0 {
                    return Ok(None);
                }
                self.decoded.push('\n');
            }
        };
        let mut line = Cow::from(&self.decoded[self.start..][..length]);
        self.start += length + 1;
        self.lines += 1;
        if !self.is_plain && line.contains('\x1b') {
            remove(&mut line, pattern!(r"\x1b\[[\d;?]*[a-zA-Z]"));
        }
        let length = line.len();
        for pattern in self.ignore {
            remove(&mut line, pattern);
        }
        self.ignored_lines += u64::from(line.len() < length);
        if !self.is_plain && !line.is_ascii() {
            line = line.chars().filter_map(plain).collect();
        }
        Ok(Some((self.lines, line)))
    }

    /// Takes what the source has ready. Returns whether it had not ended before.
    fn read_more(&mut self) -> anyhow::Result<bool> {
        let Some(decoder) = &mut self.decoder else {
            return Ok(false);
        };
        let mut bytes = [0; CHUNK_BYTES];
        let room = self
            .limit
            .saturating_sub(self.position.get())
            .clamp(1, CHUNK_BYTES as u64);
        let length = self
            .source
            .read(&mut bytes[..room as usize])
            .context("cannot read it")?;
        self.position.update(|position| position + length as u64);
        if self.position.get() > self.limit {
            bail!(TooLong(self.limit));
        }
        let mut chunk = String::with_capacity(3 * length + 16);
        let _ = decoder.decode_to_string(&bytes[..length], &mut chunk, length == 0);
        self.decoder.take_if(|_| length == 0);
        self.decoded.drain(..std::mem::take(&mut self.start));
        self.append(&chunk).map(|()| true)
    }

    fn append(&mut self, chunk: &str) -> anyhow::Result<()> {
        let is_plain = |byte| matches!(byte, b' '..=b'~' | b'\n');
        if !self.after_return && chunk.bytes().fold(true, |all, byte| all & is_plain(byte)) {
            self.decoded += chunk;
            return Ok(());
        }
        self.is_plain = false;
        for character in chunk.chars() {
            let after_return = std::mem::replace(&mut self.after_return, character == '\r');
            self.decoded.push(match character {
                '\n' if after_return => continue,
                '\r' => '\n',
                // The end of a DOS file, and the mark of a joined one.
                '\x1a' | '\u{feff}' => continue,
                '\t' | '\n' | '\x1b' => character,
                '\x0b' | '\x0c' => ' ',
                _ if character.is_ascii_control() => {
                    bail!("it is binary data, or UTF-16 without its byte-order mark")
                }
                _ => character,
            });
        }
        Ok(())
    }
}

/// What a character looks like, if it takes any room.
fn plain(character: char) -> Option<char> {
    Some(match character {
        '\u{200b}'..='\u{200f}' | '\u{fe0e}' | '\u{fe0f}' => return None,
        // East Asian keyboards type full-width forms.
        '\u{ff01}'..='\u{ff5e}' => char::from((u32::from(character) - 0xfee0) as u8),
        _ if character.is_whitespace() && character != '\t' => ' ',
        _ => character,
    })
}

fn remove(line: &mut Cow<str>, pattern: &Regex) {
    if let Cow::Owned(rest) = pattern.replace_all(line, "") {
        *line = rest.into();
    }
}

pub fn has_digit(text: &str) -> bool {
    text.contains(char::is_numeric)
}

/// In `# of solutions: 3` and `# solutions: 3`, the sign means "number".
pub fn is_comment(text: &str) -> bool {
    let text = text.trim_start();
    (text.starts_with("# ") || text.starts_with("#\t"))
        && !pattern!(r"(?i)^#\s+(?:of\b|(?:\w+ )?sol(?:ution)?s\b[^\d]{0,12}[:=])").is_match(text)
}
