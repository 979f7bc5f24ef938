//! A shell command that can be timed, and killed with all that it started.

use std::{
    fs::File,
    io,
    path::Path,
    process::{Command, ExitStatus, Stdio},
    thread,
    time::{Duration, Instant},
};

use crossbeam_channel::Receiver;

use crate::{Error, error::Result};

const POLL: Duration = Duration::from_millis(20);

pub(super) struct Running {
    id: u32,
    start: Instant,
    /// A thread waits for the exit, so that its time is exact.
    exit: Receiver<(Duration, io::Result<ExitStatus>)>,
}

pub(super) fn start(command: &str, input: Stdio, output: File, errors: File) -> io::Result<Running> {
    let mut shell = shell(command);
    shell.stdin(input).stdout(output).stderr(errors);
    let (sender, exit) = crossbeam_channel::bounded(1);
    let start = Instant::now();
    let mut child = shell.spawn()?;
    let id = child.id();
    thread::Builder::new().spawn(move || {
        let status = child.wait();
        sender.send((start.elapsed(), status))
    })?;
    Ok(Running { id, start, exit })
}

impl Running {
    /// The time that it ran, and its status unless it was killed at the limit. An error from `may_go_on` kills it too.
    pub fn wait(self, limit: Duration, may_go_on: impl Fn() -> Result<()>) -> Result<(Duration, Option<ExitStatus>)> {
        loop {
            let left = limit.saturating_sub(self.start.elapsed());
            if let Ok((time, status)) = self.exit.recv_timeout(left.min(POLL)) {
                return Ok((time, Some(status.map_err(|error| Error::io("waiting for a program", error))?)));
            }
            let verdict = may_go_on();
            if verdict.is_err() || left.is_zero() {
                kill_all(self.id);
                let time = self.start.elapsed();
                let _ = self.exit.recv_timeout(Duration::from_secs(1));
                return verdict.map(|()| (time, None));
            }
        }
    }
}

/// The shell leads a process group of its own, so that a pipeline dies with it.
#[cfg(unix)]
fn shell(command: &str) -> Command {
    use std::os::unix::process::CommandExt;
    let mut shell = Command::new("sh");
    shell.args(["-c", command]).process_group(0);
    shell
}

#[cfg(unix)]
fn kill_all(id: u32) {
    use rustix::process::{Pid, Signal, kill_process_group};
    if let Some(group) = id.try_into().ok().and_then(Pid::from_raw) {
        // It fails only if they have all just ended.
        let _ = kill_process_group(group, Signal::KILL);
    }
}

#[cfg(windows)]
fn shell(command: &str) -> Command {
    use std::os::windows::process::CommandExt;
    let mut shell = Command::new("cmd");
    shell.raw_arg(format!("/S /C \"{command}\""));
    shell
}

#[cfg(windows)]
fn kill_all(id: u32) {
    let _ = Command::new("taskkill").args(["/T", "/F", "/PID", &id.to_string()]).output();
}

/// A path as one word of a shell command.
pub(crate) fn quote(path: &Path) -> String {
    let path = path.to_string_lossy();
    if cfg!(windows) { format!("\"{path}\"") } else { format!("'{}'", path.replace('\'', r"'\''")) }
}
