//! What the tests of both file readers share.

use super::text::Text;
use fastrand::Rng;

/// The text of a file with these bytes, unless they are binary data.
pub fn decode(bytes: &[u8]) -> Option<String> {
    Text::new("file", bytes).whole().ok()
}

/// The rounds of a property test. `NQUEENS_TEST_EFFORT=1000` turns the tests into a long fuzzing run.
pub fn rounds(usual: usize) -> usize {
    usual * std::env::var("NQUEENS_TEST_EFFORT").map_or(1, |effort| effort.parse().unwrap())
}

/// The same text as some editor might save it.
pub fn resaved(text: &str, rng: &mut Rng) -> Vec<u8> {
    let text = if rng.bool() { text } else { text.trim_end() };
    let text = text.replace(
        '\n',
        rng.choice(["\n", "\r\n", "\r", " \n", "\n\n"]).unwrap(),
    );
    let marked = format!("\u{feff}{text}");
    match rng.u8(..5) {
        0 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        1 => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        2 => marked.into_bytes(),
        _ => text.into_bytes(),
    }
}

/// The text with a few stretches cut, repeated or replaced.
pub fn mangled(text: &str, rng: &mut Rng) -> Vec<u8> {
    const PIECES: &str = "0~1~32~999~-1~340282366920938463463374607431768211456~9e999~2.2E+15~\n~ ~\t~,~;~|~.~:~=~\"~'~[~]~{~}~(~)~#~$~%S ~%O 4294967295~é~…~×~\u{a0}~n~Q~X~total~unique~letting~null~-~+~/~*~0100~<!--~```~♛~queen(~a1~diags =~ to ~4294967295~A000170 ,";
    let pieces: Vec<&str> = PIECES.split('~').collect();
    let mut bytes = text.as_bytes().to_vec();
    for _ in 0..rng.usize(1..6) {
        let start = rng.usize(..=bytes.len());
        let reach = rng.choice([0, 1, 4, 40, 4000]).unwrap();
        let stretch = start..rng.usize(start..=bytes.len().min(start + reach));
        let replacement = match rng.u8(..8) {
            0 => vec![rng.u8(..)],
            1 => bytes[stretch.clone()].repeat(2),
            2 => Vec::new(),
            _ => rng.choice(&pieces).unwrap().as_bytes().to_vec(),
        };
        bytes.splice(stretch, replacement);
    }
    bytes
}
