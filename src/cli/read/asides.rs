//! Lines that a terminal shows around a program's output, and that the program has not written.

/// What valgrind, a compiler, a test runner or a notebook has added, as `7 | int count = 0;`.
pub fn is_of_tool(text: &str) -> bool {
    pattern!(
        r"(?x)^(?:
            ==\d+==(?:\x20|$)
          | \S+\.[[:alpha:]]+[(:]\d+[,:]\d+\)?:\x20(?:[wW]arning|note)\b
          | \s*\d+\x20\|\x20+[[:alpha:]][^|]*[;{]\s*$
          | (?:Tests|Test\x20Suites|Snapshots):.*\d\x20total\s*$
          | <Figure\x20size\x20.*>\s*$
          | 00:[0-5]\d\s*$
        )"
    )
    .is_match(text)
}

/// An interpreter's prompt, and the code that was typed there. It may choose a size, but no result.
pub fn typed(text: &str) -> Option<(&str, &str)> {
    let prompt = pattern!(
        r"(?x)^\s*(?:
            (?<sure> In\x20?\[[\d\x20]*\]: | \.\.\.: | julia> | irb\(\w+\)[:\d]+> )
          | >>> | \?- | \d+>
        )"
    );
    let found = prompt.captures(text)?;
    let (prompt, code) = text.split_at(found[0].len());
    // Programs print `>>>` too, and piped input leaves the answer behind the prompt.
    let call = pattern!(r"^(?: (?:\w+ = )?[\w.:]+\((?:[^=:]|\w=)*\)\.?)?\s*$");
    let is_call = call.is_match(code) && !code.trim_end().contains(") ");
    let is_code = found.name("sure").is_some() || is_call || is_reset(text);
    // A board is judged wherever it stands.
    let has_board = pattern!(r"(?:\d+\W{1,4}){3}\d|[.Q]{4}").is_match(code);
    (is_code && !has_board).then_some((prompt, code))
}

/// `>>> count = 0` may be typed, or be a program's wrong answer.
pub fn is_reset(text: &str) -> bool {
    pattern!(r"^>>> \w+ = (?:0|\[\])\s*$").is_match(text)
}

pub fn is_aside(text: &str) -> bool {
    // Each has one of these signs, and the millions of lines of a plain listing have none.
    let has_sign = text.bytes().any(|byte| b"=:|>?".contains(&byte));
    has_sign && (is_of_tool(text) || typed(text).is_some())
}
