//! The process that loads a library and calls it, so that a crash or a hang goes no further.

use std::{
    ffi::c_char,
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    thread,
    time::{Duration, Instant},
};

use serde::{Deserialize, Serialize};

/// Untimed calls for this long bring the library's code and tables into the caches.
const WARM_UP: Duration = Duration::from_millis(2);

/// Far more than 81 characters, for libraries that end them with a NUL or write whole vectors.
const SOLUTION_ROOM: usize = 1024;

/// Libraries may read whole vectors too, past the last puzzle's end.
const PUZZLE_PADDING: usize = 64;

/// What the host is to do.
#[derive(Serialize, Deserialize)]
pub(super) struct Errand {
    pub library: PathBuf,
    pub symbol: String,
    /// A file with one puzzle on each line, of which the first `len` are wanted.
    pub puzzles: PathBuf,
    pub len: usize,
    pub limit: usize,
    pub calling: Calling,
    /// No call begins after this long.
    pub budget: Duration,
    /// The file for the [`Reply`]s, one on each line. Standard output is the library's.
    pub replies: PathBuf,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) enum Calling {
    /// A reply after each call, so that it is known where a crash came.
    OneByOne,
    /// Whole passes with nothing between the calls, until they have taken this long.
    PassesFor(Duration),
}

#[derive(Serialize, Deserialize)]
pub(super) enum Reply {
    CannotLoad(String),
    Calls(Calls),
    /// It wrote to the puzzles, so later passes may have had less to do.
    ChangedPuzzles,
    Done,
}

/// What came of some calls in a row.
#[derive(Serialize, Deserialize)]
pub(super) struct Calls {
    pub counts: Vec<usize>,
    pub guesses: Vec<usize>,
    /// The first 81 characters that the last call left.
    pub solution: String,
    pub time: Duration,
}

/// A library's function: from a puzzle, a limit and room for a solution, to a count of solutions and one of guesses.
type Function = Box<dyn Fn(&[u8], usize, &mut [u8; SOLUTION_ROOM]) -> (usize, usize)>;

#[expect(unsafe_code)]
fn load(path: &Path, symbol: &str) -> Result<Function, libloading::Error> {
    type Signature = unsafe extern "C" fn(*const c_char, usize, u32, *mut c_char, *mut usize) -> usize;
    // SAFETY: the user vouches for the library and for this signature, and nothing can check either. That is why this
    // process does nothing else, and why its parent verifies all that it reports. The library stays loaded for as long
    // as the function can be called. Each puzzle ends with a NUL, and all three pointers outlive the call.
    unsafe {
        let library = Box::leak(Box::new(libloading::Library::new(path)?));
        let function = *library.get::<Signature>(symbol)?;
        Ok(Box::new(move |puzzle, limit, solution| {
            let mut guesses = 0;
            let count = function(puzzle.as_ptr().cast(), limit, 0, solution.as_mut_ptr().cast(), &mut guesses);
            (count, guesses)
        }))
    }
}

static IS_OUT_OF_TIME: AtomicBool = AtomicBool::new(false);

/// Carries out the [`Errand`] in a file.
pub(crate) fn host(errand: &Path) -> io::Result<()> {
    let errand: Errand = serde_json::from_slice(&fs::read(errand)?)?;
    let mut replies = File::create(&errand.replies)?;
    let mut reply = |reply: Reply| replies.write_all((serde_json::to_string(&reply)? + "\n").as_bytes());
    let function = match load(&errand.library, &errand.symbol) {
        Ok(function) => function,
        Err(error) => {
            let cause = std::error::Error::source(&error).unwrap_or(&error);
            return reply(Reply::CannotLoad(cause.to_string()));
        }
    };

    let mut text = fs::read_to_string(&errand.puzzles)?.replace('\n', "\0").into_bytes();
    text.extend([0; PUZZLE_PADDING]);
    let original = text.clone();
    let puzzles: Vec<&[u8]> = text.split_inclusive(|&byte| byte == 0).take(errand.len).collect();
    // A flag costs less than a look at the clock between calls.
    thread::Builder::new().spawn(move || {
        thread::sleep(errand.budget);
        IS_OUT_OF_TIME.store(true, Relaxed);
    })?;

    match errand.calling {
        Calling::OneByOne => {
            for puzzle in puzzles.chunks(1).take_while(|_| !IS_OUT_OF_TIME.load(Relaxed)) {
                reply(Reply::Calls(call(&function, puzzle, errand.limit)))?;
            }
        }
        Calling::PassesFor(time) => {
            let calls = passes(&function, &puzzles, errand.limit, time);
            reply(if text == original { Reply::Calls(calls) } else { Reply::ChangedPuzzles })?;
        }
    }
    reply(Reply::Done)
}

/// Warms up, and tells from that how many passes fill the time.
fn passes(function: &Function, puzzles: &[&[u8]], limit: usize, time: Duration) -> Calls {
    let (start, mut calls) = (Instant::now(), 0);
    while calls == 0 || start.elapsed() < WARM_UP {
        function(puzzles[calls % puzzles.len()], limit, &mut [0; SOLUTION_ROOM]);
        calls += 1;
    }
    let passes = time.div_duration_f64(start.elapsed()) * calls as f64 / puzzles.len() as f64;
    call(function, &puzzles.repeat((passes as usize).max(1)), limit)
}

/// Calls the function on each puzzle, until the time is out.
fn call(function: &Function, puzzles: &[&[u8]], limit: usize) -> Calls {
    // Not zeros, so that the memory is touched off the clock.
    let mut results = vec![(usize::MAX, usize::MAX); puzzles.len()];
    let (mut solution, mut made) = ([0; SOLUTION_ROOM], 0);
    let start = Instant::now();
    for (puzzle, result) in puzzles.iter().zip(&mut results) {
        *result = function(puzzle, limit, &mut solution);
        made += 1;
        if IS_OUT_OF_TIME.load(Relaxed) {
            break;
        }
    }
    let time = start.elapsed();
    let (counts, guesses) = results[..made].iter().copied().unzip();
    Calls { counts, guesses, solution: String::from_utf8_lossy(&solution[..81]).into_owned(), time }
}
