//! Reading, solving and writing, as users of the command line see them.

#[path = "../common/mod.rs"]
mod common;

mod archives;
mod bad_rows;
mod bench;
mod corpora;
mod count;
#[cfg(unix)]
mod docs;
#[cfg(unix)]
mod files;
mod grids;
mod guard;
mod json;
mod labels;
mod layouts;
mod outputs;
mod reading;
#[cfg(unix)]
mod resume;
#[cfg(unix)]
mod signals;
mod solve;
#[cfg(feature = "parquet")]
mod typed;
mod usage;

use std::{fs, path::PathBuf};

use common::folder::{Folder, Ran};

const A: &str = "7.......5...83..6.....5.1.33.......296...3.5...2..17..64.9.....2.3..6.9.....4...8";
const SOLVED_A: &str = "734169285125837469896254173351678942967423851482591736648915327213786594579342618";
const B: &str = "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9";
const SOLVED_B: &str = "987654321246173985351928746128537694634892157795461832519286473472319568863745219";
const AMBIGUOUS: &str = "349618572782359...651742389273895...195476238864231957527164893918523764436987125";
const SMALLEST: &str = "349618572782359416651742389273895641195476238864231957527164893918523764436987125";
const CLASHING: &str = "77...............................................................................";

/// Replaces `<a>` and `<b>` with puzzles, `<A>` and `<B>` with their solutions, and `<a0>` and `<b0>` with the
/// puzzles with zeros for blanks.
fn fill(template: &str) -> String {
    let (a0, b0) = (A.replace('.', "0"), B.replace('.', "0"));
    let texts = [("<a>", A), ("<b>", B), ("<A>", SOLVED_A), ("<B>", SOLVED_B), ("<a0>", &a0), ("<b0>", &b0)];
    texts.iter().fold(template.to_owned(), |text, (mark, grid)| text.replace(mark, grid))
}

/// Runs a command on a file named `in`.
fn run(args: &str, content: impl AsRef<[u8]>) -> Ran {
    Folder::with("in", content).run(&format!("{args} in"))
}

/// Checks a command's output. Both texts are templates for [`fill`].
#[track_caller]
fn assert_prints(args: &str, input: &str, expected: &str) {
    let ran = run(args, fill(input));
    assert_eq!(ran.out, fill(expected), "for {input:?}, with the messages {}", ran.err);
}

fn sample(name: &str) -> String {
    fs::read_to_string(PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("data").join(name)).unwrap()
}
