//! Shows a run's progress on standard error, and stops the run when it is no longer wanted.

use super::args::When;
use super::console::{self, PipeClosed, note};
use super::human;
use super::interrupt::{self, Deferral};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use nqueens::{CancelToken, Options, Progress};
use std::io::{IsTerminal, stderr};
use std::time::Duration;

/// Shorter runs show no bar.
const BAR_DELAY: Duration = Duration::from_millis(400);
const BAR_STEPS: u64 = 10_000;
/// Without a bar, a run that is expected to last this long says so, once its pace has settled.
const LONG_RUN: Duration = Duration::from_secs(3600);
const SETTLING_TIME: Duration = Duration::from_secs(3);
/// Plain lines come ever more rarely, down to this.
const LONGEST_PAUSE: Duration = Duration::from_secs(300);

/// Calls the library with a progress display, and with signals and a closed pipe as cancellation.
pub fn watch<T>(
    label: &str,
    when: When,
    options: &Options,
    run: impl FnOnce(&Options, &mut dyn FnMut(Progress)) -> Result<T, nqueens::Error>,
) -> anyhow::Result<T> {
    let (token, mut display) = (CancelToken::new(), Display::new(label, when));
    let deferral = Deferral::begin();
    let result = run(
        &options.clone().cancel_token(token.clone()),
        &mut |progress| {
            progress.warnings.iter().for_each(note);
            display.update(progress.fraction, progress.elapsed, progress.remaining);
            if interrupt::received().is_some() || console::reader_has_gone() {
                token.cancel();
            }
        },
    );
    drop((display, deferral));
    match (result, interrupt::received()) {
        (Ok(_) | Err(nqueens::Error::Cancelled), Some(interrupted)) => Err(interrupted.into()),
        (Err(nqueens::Error::Cancelled), None) => Err(PipeClosed.into()),
        (result, _) => Ok(result?),
    }
}

pub struct Display {
    label: String,
    style: Style,
}

enum Style {
    Silent,
    Bar(Option<ProgressBar>),
    Lines { next: Duration },
    WarnIfLong,
}

impl Display {
    pub fn new(label: &str, when: When) -> Display {
        let terminal = stderr().is_terminal() && !ProgressDrawTarget::stderr().is_hidden();
        let style = match when {
            When::Never if terminal => Style::Silent,
            When::Auto | When::Always if terminal => Style::Bar(None),
            When::Always => Style::Lines {
                next: Duration::ZERO,
            },
            When::Auto | When::Never => Style::WarnIfLong,
        };
        Display {
            label: label.into(),
            style,
        }
    }

    /// For work that has said what it is in for by other means.
    pub fn without_warning(mut self) -> Display {
        if matches!(self.style, Style::WarnIfLong) {
            self.style = Style::Silent;
        }
        self
    }

    /// For work whose rest takes as long, for its share, as what is done.
    pub fn at_even_pace(&mut self, fraction: f64, elapsed: Duration) {
        let seconds = elapsed.as_secs_f64() * (1.0 - fraction) / fraction;
        self.update(fraction, elapsed, Duration::try_from_secs_f64(seconds).ok());
    }

    pub fn update(&mut self, fraction: f64, elapsed: Duration, remaining: Option<Duration>) {
        let label = &self.label;
        // Rounding up would show 100% too early.
        let percent = (fraction * 1000.0).floor() / 10.0;
        let (so_far, to_go) = (
            human::clock(elapsed),
            remaining.map_or("?".into(), |time| {
                human::clock(time.saturating_add(Duration::from_millis(500)))
            }),
        );
        match &mut self.style {
            Style::Bar(bar) if elapsed >= BAR_DELAY => {
                let bar = bar.get_or_insert_with(|| new_bar(label));
                bar.set_position((fraction * BAR_STEPS as f64) as u64);
                bar.set_message(format!("{percent:4.1}% {so_far} ETA {to_go}"));
            }
            Style::Lines { next }
                if elapsed >= *next || (fraction >= 1.0 && *next < Duration::MAX) =>
            {
                note(format_args!(
                    "{label}: {percent:.1}% done, elapsed {so_far}, ETA {to_go}"
                ));
                let pause = (elapsed / 4).clamp(Duration::from_secs(1), LONGEST_PAUSE);
                *next = if fraction >= 1.0 {
                    Duration::MAX
                } else {
                    elapsed + pause
                };
            }
            Style::WarnIfLong if elapsed >= SETTLING_TIME => {
                if let Some(time) = remaining.filter(|&time| time >= LONG_RUN) {
                    let roughly = human::time(time);
                    note(format_args!(
                        "{label} will take hours or more (roughly {roughly}); --progress always reports on it, and count --checkpoint DIR lets it resume"
                    ));
                    self.style = Style::Silent;
                }
            }
            _ => {}
        }
    }
}

fn new_bar(label: &str) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{prefix} {wide_bar} {msg}").expect("the template is valid");
    ProgressBar::new(BAR_STEPS)
        .with_style(style)
        .with_prefix(label.to_owned())
}

impl Drop for Display {
    fn drop(&mut self) {
        if let Style::Bar(Some(bar)) = &self.style {
            bar.finish_and_clear();
        }
    }
}
