//! A prediction on each line.
//!
//! A line with no grid may be a model's whole answer, or only layout. The number of rows tells which.

use std::io::{BufRead, Read};

use super::{
    columns::is_known_name,
    loaded::{Loaded, refuse_flood, wrong_count},
};
use crate::{
    commands::score::survey::Survey,
    error::{Error, Result},
    text::{decode, plural, trimmed},
};

const MAX_LINE_BYTES: u64 = 64 << 20;
const LINES_PER_REPORT: u64 = 1 << 16;

/// What a line is, from the likeliest prediction to the least likely.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// A grid, whole or damaged, or prose between two of those.
    Sure,
    /// Prose before the first or after the last.
    Outer,
    /// An empty line, a rule or a comment.
    Layout,
}

/// The kinds that may be the predictions, in the order in which they are tried.
const READINGS: [&[Kind]; 4] =
    [&[Kind::Sure], &[Kind::Sure, Kind::Outer, Kind::Layout], &[Kind::Sure, Kind::Outer], &[Kind::Sure, Kind::Layout]];

/// The lines of one kind. More than there are rows cannot be the predictions, so those are only counted.
#[derive(Default)]
struct Lines {
    count: u64,
    numbers: Vec<u64>,
}

impl Lines {
    fn push(&mut self, line: u64, rows: usize) {
        self.count += 1;
        if self.numbers.len() <= rows {
            self.numbers.push(line);
        }
    }

    fn append(&mut self, more: Lines, rows: usize) {
        self.count += more.count;
        self.numbers.extend(more.numbers.into_iter().take((rows + 1).saturating_sub(self.numbers.len())));
    }
}

pub(super) fn read(
    name: &str,
    mut text: impl BufRead,
    survey @ Survey { rows, notation, .. }: Survey,
    mut go_on: impl FnMut(u64) -> Result<()>,
) -> Result<Loaded> {
    let (mut grids, mut bytes, mut first_number) = (Loaded::new(name, notation), Vec::new(), None);
    let [mut sure, mut outer, mut layout, mut pending]: [Lines; 4] = Default::default();
    let ending = line_ending(text.fill_buf().map_err(|error| Error::io(name, error))?);
    for number in 1u64.. {
        bytes.clear();
        match (&mut text).take(MAX_LINE_BYTES).read_until(ending, &mut bytes).map_err(|error| Error::io(name, error))? {
            0 => break,
            length if length as u64 == MAX_LINE_BYTES => {
                return Err(Error::input(format_args!("{name}:{number}"), "the line is longer than 64 MiB"));
            }
            _ if number.is_multiple_of(LINES_PER_REPORT) => {
                refuse_flood(name, number, rows).and_then(|()| go_on(number))?
            }
            _ => {}
        }
        let line = trimmed(&bytes);
        if line.starts_with(b"# ") || !line.iter().any(|&byte| byte.is_ascii_alphanumeric()) && line.len() < 16 {
            // Comments that lead the file are no predictions, whatever the count.
            if line.is_empty() || line[0] != b'#' || sure.count + pending.count + layout.count > 0 {
                layout.push(number, rows);
            }
            continue;
        }
        let read = grids.answers.read_reply(line);
        let cells = line.iter().filter(|&&byte| notation.cell_value(byte).is_some()).count();
        let is_first = sure.count + pending.count == 0;
        // A title has several words. One word is a header if it is a known name, and otherwise what a model said.
        let is_verdict =
            is_first && line.iter().all(|&byte| byte.is_ascii_alphabetic() || byte == b'_') && !is_known_name(line);
        if read.is_ok() || is_verdict || 2 * cells > notation.shape.cells().max(line.len() / 2) {
            if sure.count == 0 { &mut outer } else { &mut sure }.append(std::mem::take(&mut pending), rows);
            sure.push(number, rows);
            read.unwrap_or_else(|cause| grids.note_fault(number, cause));
            if grids.records.len() < rows {
                grids.close_record(number, None);
            }
        } else if is_first && is_known_name(line) {
            layout = Lines::default();
        } else {
            first_number = first_number.or(decode(line).parse::<u64>().ok().filter(|_| number == 1));
            pending.push(number, rows);
        }
        grids.answers.truncate(grids.records.len());
    }
    outer.append(pending, rows);
    if first_number.is_some_and(|count| count == rows as u64 || count == sure.count) {
        outer.count -= 1;
        outer.numbers.remove(0);
    }
    line_up(grids, [sure, outer, layout], survey)
}

fn line_ending(start: &[u8]) -> u8 {
    if start.contains(&b'\r') && !start.contains(&b'\n') { b'\r' } else { b'\n' }
}

/// Puts the lines that make up the number of rows among the grids.
fn line_up(mut grids: Loaded, lines: [Lines; 3], Survey { rows, notation, .. }: Survey) -> Result<Loaded> {
    let total = |kinds: &[Kind]| kinds.iter().map(|&kind| lines[kind as usize].count).sum::<u64>();
    let Some(kinds) = READINGS.into_iter().find(|kinds| total(kinds) == rows as u64) else {
        let first = lines[1..].iter().filter_map(|lines| lines.numbers.first()).min();
        let others = plural(total(&[Kind::Outer, Kind::Layout]), "more line");
        let more = first.map(|line| format!(". {others} held no grid, the first at line {line}"));
        return Err(wrong_count(&grids.name, total(&[Kind::Sure]), rows, &more.unwrap_or_default()));
    };
    if let Some(first) = lines[Kind::Outer as usize].numbers.first().filter(|_| !kinds.contains(&Kind::Outer)) {
        let count = plural(total(&[Kind::Outer]), "line");
        grids.warning = Some(format!("{}:{first}: {count} of prose around the predictions left out", grids.name));
    }
    if grids.records.len() == rows {
        return Ok(grids);
    }
    let mut numbers: Vec<u64> = kinds.iter().flat_map(|&kind| &lines[kind as usize].numbers).copied().collect();
    numbers.sort_unstable();
    let (mut all, mut next) = (Loaded { warning: grids.warning.take(), ..Loaded::new(&grids.name, notation) }, 0);
    for number in numbers {
        let is_grid = grids.records.get(next).is_some_and(|record| record.line == number);
        let answer = grids.answers.get(next).filter(|_| is_grid);
        next += usize::from(is_grid);
        if answer.is_none() {
            let known = grids.faults.iter().find(|fault| fault.0 == number);
            all.note_fault(number, known.map_or("the line holds no grid", |fault| &fault.1));
        }
        all.answers.push(answer);
        all.close_record(number, None);
    }
    Ok(all)
}
