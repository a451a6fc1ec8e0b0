//! Every word that says something about a number.

use std::collections::HashMap;
use std::sync::LazyLock;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    Unknown,
    /// It may stand in a name, and changes nothing.
    Filler,
    /// It says that all is well, so it is no faulty count.
    Approval,
    /// It joins a name to its number, as `=` does.
    Verb,
    /// It starts a further part of a name, as in `solutions for this size`.
    Preposition,
    Per,
    /// A unit of time, but only behind a number or a name, since alone it may be anything.
    ShortUnit,
    Unit,
    Time,
    Size,
    /// A path, or the name of a program, whose argument may be the size.
    Program,
    /// One solution, whose number may follow.
    Board,
    Solutions,
    Count,
    Total,
    /// It names only a count that comes after it.
    Outcome,
    /// Programs use it both for their solutions and for their attempts.
    Placements,
    /// Authors use it for both the total and the fundamental count.
    Distinct,
    Fundamental,
    Measure,
    /// How a test came out. It names only a number that comes after it, as a measure.
    Verdict,
    /// The unit of a measure.
    Amount,
    /// It makes a measure even of solutions, as in `3 more solutions` or `boards tried`.
    Aside,
}

use Meaning::*;

/// Each stem also stands for its plural.
#[rustfmt::skip]
const STEMS: &[(Meaning, &str)] = &[
    (Filler, "a an the of no number num nr there enter value problem puzzle chessboard so my our
        final about roughly around approximately"),
    (Approval, "ok okay yes true pass correct valid match success done verified all satisfiable"),
    (Verb, "is are was were has have equals"),
    (Preposition, "for with without in on at by to from using after before than and or but over
        can that where"),
    (Per, "per"),
    (ShortUnit, "s us m h min real user sys wall"),
    (Unit, "ns µs μs ms nsec usec msec sec second nanos micros millis nanosecond microsecond
        millisecond mins minute hr hour day hh"),
    (Time, "time runtime walltime cputime elapsed duration took date timestamp ts latency zeit
        tiempo temps"),
    (Size, "n size width dim dimension queens nqueens queencount queenscount"),
    (Board, "solution sol soln board answer ans result"),
    (Solutions, "solutions sols solns nsol nsolutions boards ways models arrangements lösungen
        loesungen soluciones soluzioni soluções solucoes решений"),
    (Count, "count cnt possible anzahl"),
    (Total, "total"),
    (Outcome, "found got expected known actual computed calculated obtained mine want results
        answers output"),
    (Placements, "placement configuration"),
    (Distinct, "distinct different nonunique"),
    (Fundamental, "unique fundamental canonical nonisomorphic inequivalent nonsymmetric"),
    (Measure, "thread nthreads process processor proc nproc np worker core cpus gpus rank goroutine
        parallelism mpi world comm job task subtask subproblem prefix split threshold chunk block
        tile batch pool queue steal message warp device
        node state step call check iteration iter backtrack recursion attempt tries move conflict
        comparison operation op branch assignment decision propagation inference evaluation
        collision visit leaves end duplicate restart generation population swap fitness cost
        depth cutoff level row column col line cycle instruction miss alloc allocation
        speedup efficiency ratio factor rate throughput growth overhead percent load
        memory mem rss heap stack cache file avg average mean median std stddev stdev
        run trial test seed rep repeat repetition round sample times loop case
        id idx index pid tid exit code status version errors warnings failures
        jan feb mar apr jun jul aug sep oct nov dec"),
    (Verdict, "passed failed fail error wrong incorrect mismatch"),
    (Amount, "byte kb mb gb tb kib mib gib mhz ghz bit"),
    (Aside, "first top more other remaining omitted hidden far limit max maximum
        tried placed visited explored checked examined tested evaluated expanded pruned considered
        attempted searched processed rejected invalid
        lab homework hw exercise project chapter week mpirun mpiexec srun sbatch head tail"),
];

impl Meaning {
    /// That of one word, which may have hyphens and any case.
    pub fn of(word: &str) -> Meaning {
        static KNOWN: LazyLock<HashMap<&str, Meaning>> = LazyLock::new(|| {
            let each = |&(meaning, stems): &(_, &'static str)| {
                stems.split_whitespace().map(move |stem| (stem, meaning))
            };
            STEMS.iter().flat_map(each).collect()
        });
        let mut word = word.to_lowercase();
        word.retain(|sign| !"-_ ()".contains(sign));
        let singular = |ending| word.strip_suffix(ending).filter(|it| it.len() > 1);
        let whole = [Some(&*word), singular("s"), singular("es")];
        let whole = whole.into_iter().flatten().find_map(|it| KNOWN.get(it));
        whole.copied().unwrap_or(Unknown)
    }

    pub fn is_unit(self) -> bool {
        matches!(self, Unit | ShortUnit)
    }

    /// Whether it says what a number is.
    pub fn is_name(self) -> bool {
        !matches!(self, Unknown | Filler | Approval | Verb | Preposition | Per)
    }
}

pub fn split(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|letter: char| !letter.is_alphabetic());
    words.filter(|word| !word.is_empty())
}

/// The meanings in a name such as `Solutions found`, `elapsedMs` or `nodes/s`.
pub fn meanings(name: &str) -> Vec<Meaning> {
    let whole = name
        .chars()
        .all(char::is_alphabetic)
        .then(|| Meaning::of(name));
    if let Some(meaning) = whole.filter(|&meaning| meaning != Unknown) {
        return vec![meaning];
    }
    let parts = pattern!(
        r"(?x) (?<program> (?i: n-?queens? | \w*[.\\/]\w*queen[\w.]* ) )
             | (?i: (?:non|speed|back)[-\x20]?[a-z]+ | (?:solution|board|way)\(s\) | queens?[_\x20]count )
             | (?<symmetry> (?i: (?:up\x20to|excluding|ignoring|modulo)\x20(?:symmetr|rotat)\w* ) )
             | (?<per> / ) | [A-Z]?[[:lower:]\w&&[^A-Z\d_]]+ | [A-Z]+"
    );
    let meaning = |part: regex::Captures| match () {
        _ if part.name("program").is_some() => Program,
        _ if part.name("symmetry").is_some() => Fundamental,
        _ if part.name("per").is_some() => Per,
        _ => Meaning::of(&part[0]),
    };
    parts.captures_iter(name).map(meaning).collect()
}
