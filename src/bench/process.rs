//! A process that can be timed, and killed with all that it started.

use std::{
    io,
    path::Path,
    process::{Command, ExitStatus},
    thread,
    time::{Duration, Instant},
};

use crossbeam_channel::Receiver;
use wait4::{ResUse, Wait4};

use crate::error::{Error, Result};

const POLL: Duration = Duration::from_millis(20);

pub(super) struct Running {
    id: u32,
    start: Instant,
    /// A thread waits for the exit, so that its time is exact.
    exit: Receiver<(Duration, io::Result<ResUse>)>,
}

pub(super) struct Exit {
    pub time: Duration,
    /// User and system time, with that of the children that it waited for. Unknown if it was killed.
    pub cpu_time: Option<Duration>,
    /// `None` if it was killed at the limit.
    pub status: Option<ExitStatus>,
}

pub(super) fn start(command: &mut Command) -> io::Result<Running> {
    // It leads a process group of its own, so that a pipeline dies with it.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    let (sender, exit) = crossbeam_channel::bounded(1);
    let start = Instant::now();
    let mut child = command.spawn()?;
    let id = child.id();
    thread::Builder::new().spawn(move || {
        let usage = child.wait4();
        sender.send((start.elapsed(), usage))
    })?;
    Ok(Running { id, start, exit })
}

impl Running {
    /// Kills it at the limit, or on an error from `may_go_on`.
    pub fn wait(self, limit: Duration, may_go_on: impl Fn() -> Result<()>) -> Result<Exit> {
        loop {
            let left = limit.saturating_sub(self.start.elapsed());
            if let Ok((time, usage)) = self.exit.recv_timeout(left.min(POLL)) {
                let ResUse { status, rusage } = usage.map_err(|error| Error::io("waiting for a program", error))?;
                return Ok(Exit { time, cpu_time: Some(rusage.utime + rusage.stime), status: Some(status) });
            }
            let verdict = may_go_on();
            if verdict.is_err() || left.is_zero() {
                kill_all(self.id);
                let time = self.start.elapsed();
                let _ = self.exit.recv_timeout(Duration::from_secs(1));
                return verdict.map(|()| Exit { time, cpu_time: None, status: None });
            }
        }
    }
}

#[cfg(unix)]
pub(super) fn shell(command: &str) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", command]);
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
pub(super) fn shell(command: &str) -> Command {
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
