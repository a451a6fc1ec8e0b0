//! Runs the built program, for the tests of the command line.

use std::io::Write;
#[cfg(unix)]
use std::os::{fd::OwnedFd, unix::net::UnixStream};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
#[cfg(unix)]
use std::time::{Duration, Instant};

/// What a finished process left behind.
#[derive(Debug)]
pub struct Run {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

/// The program in `directory`, with `arguments` split at spaces.
pub fn command_in(directory: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_nqueens"));
    command
        .current_dir(directory)
        .env_clear()
        .args(arguments.split_whitespace());
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    #[cfg(unix)]
    heed_interrupts(&mut command);
    command
}

/// Tests that run in the background, or under `nohup`, would pass on an ignored signal.
#[cfg(unix)]
fn heed_interrupts(command: &mut Command) {
    // SAFETY: `signal` is safe between fork and exec.
    unsafe {
        std::os::unix::process::CommandExt::pre_exec(command, || {
            libc::signal(libc::SIGINT, libc::SIG_DFL);
            libc::signal(libc::SIGHUP, libc::SIG_DFL);
            Ok(())
        });
    }
}

pub fn start(arguments: &str) -> Child {
    command_in(Path::new("."), arguments).spawn().unwrap()
}

pub fn finish(child: Child) -> Run {
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run {
        status: output.status.code(),
        stdout: text(output.stdout),
        // Whether a run lasts long enough to forecast its time depends on the machine.
        stderr: (text(output.stderr).split_inclusive('\n'))
            .filter(|line| {
                !line.contains("will take hours") && !line.contains("at its pace so far")
            })
            .collect(),
    }
}

pub fn run(arguments: &str) -> Run {
    finish(start(arguments))
}

pub fn run_with_input(arguments: &str, input: impl AsRef<[u8]>) -> Run {
    let mut child = start(arguments);
    // The program may stop reading early.
    let _ = child.stdin.take().unwrap().write_all(input.as_ref());
    finish(child)
}

/// The options with which a refusal ends.
#[track_caller]
pub fn advice(refusal: &Run) -> Vec<String> {
    assert_eq!(refusal.status, Some(2), "{refusal:?}");
    let text = &refusal.stderr;
    let at = text.rfind("say --").or(text.rfind("with --"));
    let options = &text[at.unwrap_or_else(|| panic!("{refusal:?}"))..];
    // Of two ways to read a puzzle's mark, this takes the first.
    let options = options.split(" or --").next().unwrap();
    let words = regex::Regex::new(r#"'([^']*)'|"([^"]*)"|(\S+)"#).unwrap();
    let word = |it: regex::Captures| it.extract::<1>().1[0].to_owned();
    words.captures_iter(options).skip(1).map(word).collect()
}

pub fn run_with_options(arguments: &str, options: &[String], input: &str) -> Run {
    let mut command = command_in(Path::new("."), arguments);
    let mut child = command.args(options).spawn().unwrap();
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    finish(child)
}

/// Runs `arguments` with the options that their refusal ends with.
#[track_caller]
pub fn run_as_advised(arguments: &str, input: &str) -> Run {
    run_with_options(arguments, &advice(&run_with_input(arguments, input)), input)
}

/// The options that a refusal offers let the file pass, and do not hide the `fault`.
#[track_caller]
pub fn settled_in_one_round(arguments: &str, input: &str, fault: (&str, &str)) {
    let options = advice(&run_with_input(arguments, input));
    run_with_options(arguments, &options, input).ok();
    let spoiled = run_with_options(arguments, &options, &input.replace(fault.0, fault.1));
    assert_eq!(spoiled.status, Some(1), "{input}{options:?}{spoiled:?}");
}

impl Run {
    /// The standard output of a success.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.status, Some(0), "{self:?}");
        self.stdout
    }

    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|_| panic!("{self:?}"))
    }

    /// Bad input gets status 2, no result, and one line that names the cause.
    #[track_caller]
    pub fn refused(self, cause: &str) {
        let shape = (
            self.status,
            self.stdout.as_str(),
            self.stderr.lines().count(),
        );
        assert!(
            shape == (Some(2), "", 1) && self.stderr.contains(cause),
            "{cause}: {self:?}"
        );
    }
}

/// A working directory that goes with the test.
pub struct Scratch(tempfile::TempDir);

impl Scratch {
    pub fn new() -> Scratch {
        Scratch(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn command(&self, arguments: &str) -> Command {
        command_in(self.0.path(), arguments)
    }

    pub fn run(&self, arguments: &str) -> Run {
        finish(self.command(arguments).spawn().unwrap())
    }

    /// Runs a shell line, in which `$0` is the program.
    #[cfg(unix)]
    pub fn shell(&self, line: &str) -> Run {
        let mut shell = Command::new("sh");
        shell
            .args(["-c", line, env!("CARGO_BIN_EXE_nqueens")])
            .current_dir(self.0.path());
        finish(
            shell
                .stdout(Stdio::piped())
                .stderr(Stdio::piped())
                .spawn()
                .unwrap(),
        )
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
    }

    /// The text of each file in a directory, by name. A missing directory has none.
    pub fn files(&self, directory: &str) -> Vec<String> {
        let entries = std::fs::read_dir(self.path(directory))
            .into_iter()
            .flatten();
        let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
        paths.sort();
        paths
            .iter()
            .map(|path| std::fs::read_to_string(path).unwrap())
            .collect()
    }

    /// The whole records in a directory.
    pub fn records(&self, directory: &str) -> usize {
        let records = |text: &String| text.matches('\n').count().saturating_sub(1);
        self.files(directory).iter().map(records).sum()
    }
}

/// Waits for something that must happen. The limit only keeps a failure from hanging.
#[cfg(unix)]
#[track_caller]
pub fn wait_until(mut happened: impl FnMut() -> bool) {
    let start = Instant::now();
    while !happened() {
        assert!(
            start.elapsed() < Duration::from_secs(1200),
            "it never happened"
        );
        std::thread::sleep(Duration::from_millis(1));
    }
}

#[cfg(unix)]
pub fn send_signal(child: &Child, name: &str) {
    let line = format!("kill -{name} {}", child.id());
    assert!(
        Command::new("sh")
            .args(["-c", &line])
            .status()
            .unwrap()
            .success()
    );
}

/// Both ends of a socket that takes no more bytes at the second.
#[cfg(unix)]
pub fn full_socket() -> (UnixStream, OwnedFd) {
    let (unread, mut full) = UnixStream::pair().unwrap();
    full.set_nonblocking(true).unwrap();
    while full.write(&[0; 4096]).is_ok() {}
    full.set_nonblocking(false).unwrap();
    (unread, full.into())
}

/// The keyboard and screen of a new terminal, and its end for a program.
#[cfg(target_os = "linux")]
pub fn terminal() -> (std::fs::File, OwnedFd) {
    use rustix::fs::{Mode, OFlags};
    use rustix::pty::{OpenptFlags, openpt, ptsname, unlockpt};
    let keyboard = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC).unwrap();
    unlockpt(&keyboard).unwrap();
    let name = ptsname(&keyboard, Vec::new()).unwrap();
    let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
    (
        keyboard.into(),
        rustix::fs::open(name, flags, Mode::empty()).unwrap(),
    )
}
