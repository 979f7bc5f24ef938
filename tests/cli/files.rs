//! What `-o` does to the file system.

use std::{
    os::unix::fs::{FileTypeExt, PermissionsExt, symlink},
    process::{Child, Command},
    thread,
    time::Duration,
};

use super::*;

pub fn signal(child: &Child, name: &str) {
    assert!(Command::new("sh").args(["-c", &format!("kill -{name} {}", child.id())]).status().unwrap().success());
}

pub fn wait_until(condition: impl Fn() -> bool) {
    let mut tries = (0..60_000).inspect(|_| thread::sleep(Duration::from_millis(1)));
    assert!(tries.any(|_| condition()), "it never happened");
}

/// Runs a shell command in which `$0` is the program.
pub fn shell(folder: &Folder, script: &str) -> Option<i32> {
    let mut command = Command::new("sh");
    command.current_dir(folder.path("")).args(["-c", script, env!("CARGO_BIN_EXE_sudolane")]);
    command.output().unwrap().status.code()
}

fn mode(folder: &Folder, name: &str) -> u32 {
    fs::metadata(folder.path(name)).unwrap().permissions().mode() & 0o777
}

#[test]
fn permissions_are_ordinary_or_kept() {
    let folder = Folder::with("in", A);
    shell(&folder, "umask 027; touch old; chmod 600 old; $0 solve in -o new; $0 solve in -o old");
    assert_eq!((mode(&folder, "new"), mode(&folder, "old")), (0o640, 0o600));
    assert_eq!(folder.read("old"), fill("<A>\n"));
}

#[test]
fn input_is_never_the_output() {
    let folder = Folder::with("in", A);
    symlink("in", folder.path("link")).unwrap();
    fs::hard_link(folder.path("in"), folder.path("twin")).unwrap();
    for args in
        ["in -o in", "in -o ./link", "twin -o in", "in --stats in", "-o in < in", "in >> in", "in -o in --resume"]
    {
        assert_eq!(shell(&folder, &format!("$0 solve {args}")), Some(2), "{args}");
        assert_eq!(folder.read("in"), A);
    }
    folder.run("solve in -o out --stats ./out").says(2, "same file");
}

#[test]
fn links_and_pipes_are_written_through() {
    let folder = Folder::with("in", A);
    symlink("target", folder.path("link")).unwrap();
    shell(&folder, "$0 solve in -o link; mkfifo pipe; cat pipe > copy & $0 solve in -o pipe; wait");
    assert!(folder.path("link").is_symlink() && fs::metadata(folder.path("pipe")).unwrap().file_type().is_fifo());
    assert_eq!([folder.read("target"), folder.read("copy")], [fill("<A>\n"), fill("<A>\n")]);

    shell(&folder, "echo first > log; $0 solve in -o /dev/stdout >> log; $0 solve in -o /dev/fd/3 3>> log");
    assert_eq!(folder.read("log"), fill("first\n<A>\n<A>\n"));
}

#[test]
fn failed_write_leaves_the_earlier_file() {
    let folder = Folder::with("in", sample("easy.txt"));
    folder.write("out", "earlier");
    assert_eq!(shell(&folder, "trap '' XFSZ; ulimit -f 4; $0 solve in -o out"), Some(2));
    assert_eq!((folder.read("out"), folder.names().len()), ("earlier".to_owned(), 2));
}
