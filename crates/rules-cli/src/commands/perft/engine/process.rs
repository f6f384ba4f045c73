//! A program that is spoken to in lines, and that may hang or die at any time.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use rules_core::input::MAX_LINE;

use crate::failure::{Context, Failure, Result};

/// How long a program may take to exit once it is expected to.
const EXIT_TIME: Duration = Duration::from_millis(500);

/// How many lines may wait to be read. A program that floods its output then has to wait too.
const WAITING_LINES: usize = 256;

/// Why there is no next line.
pub(super) enum Silence {
    TimedOut,
    /// The output was closed. The status is known if the program has exited.
    Closed(Option<ExitStatus>),
    LineTooLong,
}

/// Both pipes are served by threads, since either could block for ever.
pub(super) struct Process {
    child: Child,
    input: Sender<String>,
    output: Receiver<Result<String, Silence>>,
}

impl Process {
    /// Starts a file, or a program with arguments that are quoted as for a shell. No shell is run.
    pub(super) fn start(command: &str) -> Result<Self> {
        let words = if Path::new(command).is_file() && command.contains(std::path::is_separator) {
            vec![command.to_string()]
        } else {
            let unclosed = || Failure::Usage(format!("--engine `{command}` has an unclosed quote"));
            shlex::split(command).ok_or_else(unclosed)?
        };
        let Some((program, arguments)) = words.split_first() else {
            return Err(Failure::Usage("--engine needs a command".into()));
        };
        let is_local_file =
            Path::new(program).is_file() && !program.contains(std::path::is_separator);
        let hint = if is_local_file { format!(" (try `./{program}`)") } else { String::new() };
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child =
            command.spawn().at(format_args!("cannot start the engine `{program}`{hint}"))?;

        let (input, to_write) = mpsc::channel();
        let (read, output) = mpsc::sync_channel(WAITING_LINES);
        let stdin = child.stdin.take().expect("the input was piped");
        let stdout = child.stdout.take().expect("the output was piped");
        thread::spawn(move || write_lines(stdin, &to_write));
        thread::spawn(move || read_lines(stdout, &read));
        Ok(Self { child, input, output })
    }

    /// If the program no longer reads, that shows when its answer is awaited.
    pub(super) fn send(&self, line: &str) {
        let _ = self.input.send(format!("{line}\n"));
    }

    pub(super) fn next_line(&mut self, deadline: Instant) -> Result<String, Silence> {
        let time_left = deadline.checked_duration_since(Instant::now()).ok_or(Silence::TimedOut)?;
        match self.output.recv_timeout(time_left) {
            Ok(line) => line,
            Err(RecvTimeoutError::Timeout) => Err(Silence::TimedOut),
            Err(RecvTimeoutError::Disconnected) => Err(Silence::Closed(self.wait_briefly())),
        }
    }

    fn wait_briefly(&mut self) -> Option<ExitStatus> {
        let deadline = Instant::now() + EXIT_TIME;
        while Instant::now() < deadline {
            if let Some(status) = self.child.try_wait().ok()? {
                return Some(status);
            }
            thread::sleep(Duration::from_millis(2));
        }
        None
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if self.wait_briefly().is_none() && self.child.kill().is_ok() {
            let _ = self.child.wait();
        }
    }
}

fn write_lines(mut stdin: ChildStdin, lines: &Receiver<String>) -> io::Result<()> {
    lines.iter().try_for_each(|line| stdin.write_all(line.as_bytes()))
}

fn read_lines(stdout: ChildStdout, lines: &SyncSender<Result<String, Silence>>) {
    let mut stdout = BufReader::new(stdout);
    loop {
        let mut bytes = Vec::new();
        let line = match stdout.by_ref().take(MAX_LINE as u64 + 1).read_until(b'\n', &mut bytes) {
            Ok(0) | Err(_) => return,
            Ok(1..=MAX_LINE) => {
                let text = String::from_utf8_lossy(&bytes);
                Ok(text.trim_start_matches('\u{feff}').trim().to_string())
            }
            Ok(_) => Err(Silence::LineTooLong),
        };
        if lines.send(line).is_err() {
            return;
        }
    }
}
