//! Signals and limits leave no litter, and no program running.

use std::{
    io::Write,
    os::unix::process::ExitStatusExt,
    process::{Child, Command, Stdio},
};

use super::{
    files::{shell, signal, wait_until},
    *,
};

/// Starts a command on a pipe that stays open, and waits until it has begun its output.
fn start(folder: &Folder, mut command: Command) -> Child {
    let before = folder.names().len();
    let mut child = command.stdin(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    writeln!(child.stdin.as_ref().unwrap(), "{A}").unwrap();
    wait_until(|| folder.names().len() > before);
    assert!(child.try_wait().unwrap().is_none());
    child
}

#[test]
fn signal_leaves_the_earlier_file_and_no_litter() {
    let hang_up = cfg!(target_os = "linux").then_some(("HUP", (None, Some(1))));
    for (name, ending) in [("INT", (None, Some(2))), ("TERM", (None, Some(15)))].into_iter().chain(hang_up) {
        for args in ["solve -o out", "export -o folder --layout npy"] {
            let folder = Folder::with("out", "earlier");
            let mut child = start(&folder, folder.command(args));
            let _open_pipe = child.stdin.take();
            signal(&child, name);
            let status = child.wait().unwrap();
            assert_eq!((status.code(), status.signal()), ending, "{args}");
            assert_eq!((folder.read("out"), folder.names().len()), ("earlier".to_owned(), 1), "{name}, {args}");
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn inherited_ignore_is_kept() {
    for name in ["INT", "TERM", "HUP"] {
        let (folder, mut command) = (Folder::new(), Command::new("sh"));
        let script = format!("trap '' {name}; exec $0 solve -o out");
        command.current_dir(folder.path("")).args(["-c", &script, env!("CARGO_BIN_EXE_sudolane")]);
        let mut child = start(&folder, command);
        signal(&child, name);
        writeln!(child.stdin.as_ref().unwrap(), "{B}").unwrap();
        assert!(child.wait().unwrap().success(), "{name}");
        assert_eq!(folder.read("out"), fill("<A>\n<B>\n"));
    }
}

#[test]
fn limit_on_file_size_is_a_failed_write() {
    let folder = Folder::with("in", sample("easy.txt")).and("out", "earlier");
    for args in ["solve in -o out", "export in -o folder --layout npy"] {
        assert_eq!(shell(&folder, &format!("ulimit -f 4; exec $0 {args}")), Some(2), "{args}");
        assert_eq!((folder.read("out"), folder.names().len()), ("earlier".to_owned(), 2));
    }
}

#[test]
fn signal_stops_a_benchmarked_program() {
    let folder = Folder::with("in", A);
    let mut command = folder.command("bench in --external");
    let mut child = command.arg("slow=echo $$ > pid; exec sleep 600").stderr(Stdio::null()).spawn().unwrap();
    wait_until(|| fs::read(folder.path("pid")).is_ok_and(|text| text.ends_with(b"\n")));
    signal(&child, "TERM");
    assert_eq!(child.wait().unwrap().signal(), Some(15));
    assert_eq!(shell(&folder, "kill -0 $(cat pid)"), Some(1));
}
