//! Running the command in a folder of its own.

use std::{fs, path::PathBuf, process};

use assert_cmd::Command;
use serde_json::Value;
use tempfile::TempDir;

pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Ran {
    /// Checks the exit code, and that standard error holds the message.
    #[track_caller]
    pub fn says(&self, code: i32, message: &str) -> &Ran {
        self.holds(&self.err, code, message)
    }

    /// The same for standard output.
    #[track_caller]
    pub fn prints(&self, code: i32, text: &str) -> &Ran {
        self.holds(&self.out, code, text)
    }

    #[track_caller]
    fn holds(&self, stream: &str, wanted_code: i32, wanted: &str) -> &Ran {
        let Ran { code, out, err } = self;
        let is_right = *code == wanted_code && stream.contains(wanted);
        assert!(is_right, "wanted {wanted_code} and {wanted:?}, got {code} with\nstdout: {out}\nstderr: {err}");
        self
    }
}

/// The command would inherit an "ignore" from `nohup` or a shell's `&`. A handler is not inherited.
#[cfg(unix)]
fn stop_ignoring_signals() {
    use std::sync::{Arc, Once};

    use signal_hook::{
        consts::{SIGHUP, SIGINT, SIGTERM},
        flag::register_conditional_default,
    };

    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        for signal in [SIGINT, SIGTERM, SIGHUP] {
            register_conditional_default(signal, Arc::new(true.into())).unwrap();
        }
    });
}

/// A folder to run the command in.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Folder {
        #[cfg(unix)]
        stop_ignoring_signals();
        Folder(TempDir::new().unwrap())
    }

    pub fn with(name: &str, content: impl AsRef<[u8]>) -> Folder {
        Folder::new().and(name, content)
    }

    pub fn and(self, name: &str, content: impl AsRef<[u8]>) -> Folder {
        self.write(name, content);
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn json(&self, name: &str) -> Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    pub fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// `args` are split at spaces.
    pub fn command(&self, args: &str) -> process::Command {
        let mut command = process::Command::new(env!("CARGO_BIN_EXE_sudolane"));
        command.current_dir(self.0.path()).args(args.split_whitespace());
        command
    }

    pub fn run(&self, args: &str) -> Ran {
        self.pipe(args, "")
    }

    pub fn pipe(&self, args: &str, stdin: impl AsRef<[u8]>) -> Ran {
        let output = Command::from_std(self.command(args)).write_stdin(stdin.as_ref()).output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Ran { code: output.status.code().unwrap(), out: text(&output.stdout), err: text(&output.stderr) }
    }

    /// The JSON of `--stats`, from a run that finishes.
    #[track_caller]
    pub fn stats(&self, args: &str) -> Value {
        let ran = self.run(&format!("{args} --stats stats.json"));
        assert!(ran.code < 2, "{}", ran.err);
        self.json("stats.json")
    }
}
