//! Keeping the first row of each class.

use std::sync::Mutex;

use super::{
    against::Against,
    classes::{Fingerprint, Seen},
    locked,
};
use crate::{
    Error, Format, Input, Run, Status, Summary,
    error::Result,
    input::{Row, Source},
    output::{Columns, Value},
    pipeline::{Job, Out},
};

const COLUMNS: Columns = Columns { added: &[], offered: &["detail"] };

#[derive(Clone, Copy, PartialEq, Eq)]
enum Fate {
    Kept,
    Duplicate,
    Leaked,
    Malformed,
}

const COUNTS: [(Fate, &str); 3] = [(Fate::Kept, "kept"), (Fate::Duplicate, "duplicates"), (Fate::Leaked, "leaked")];

impl Run<'_> {
    /// Writes the first row of each class, unchanged, unless a file in `against` holds that class. A malformed row is
    /// kept too. [`Summary::count_of`] gives `kept`, `duplicates` and `leaked`.
    ///
    /// In [`Format::Lines`], a row is its whole line, and the input's header is written too.
    ///
    /// # Errors
    /// As for [`Run::solve`].
    pub fn dedup(mut self, against: impl IntoIterator<Item = Input>) -> Result<Summary, Error> {
        let against = Against::read(&mut self, against.into_iter().collect(), |_| ())?;
        let state = Mutex::new((Seen::default(), FirstHeader::default()));
        let mut summary = self.map_rows(
            Job { command: "dedup", columns: COLUMNS, options: None },
            || (),
            |(), rows, out| {
                let (classes, is_raw) = (Fingerprint::of_classes(rows), out.format() == Format::Lines);
                let (fates, header) = out.in_order(|| {
                    let (seen, first_header) = &mut *locked(&state);
                    let fate = |class: Option<Fingerprint>| match class {
                        None => Fate::Malformed,
                        Some(class) if against.classes.get(class).is_some() => Fate::Leaked,
                        Some(class) => seen.earlier_or_insert(class, ()).map_or(Fate::Kept, |()| Fate::Duplicate),
                    };
                    let fates: Vec<Fate> = classes.into_iter().map(fate).collect();
                    (fates, if is_raw { first_header.due(rows.source()) } else { Ok(None) })
                });
                header?.map_or(Ok(()), |header| write_line(header, out))?;
                for (fate, key) in COUNTS {
                    out.count(key, fates.iter().filter(|&&each| each == fate).count() as u64);
                }
                let mut kept = rows.iter().zip(fates).filter(|each| matches!(each.1, Fate::Kept | Fate::Malformed));
                kept.try_for_each(|(row, _)| write_row(row, out))
            },
        )?;
        against.add_faults_to(&mut summary);
        Ok(summary)
    }
}

fn write_row(row: Row<'_>, out: &mut Out<'_>) -> Result<()> {
    if row.puzzle().is_err() {
        out.count_status(row, Status::Malformed);
    }
    match row.puzzle() {
        _ if out.format() == Format::Lines => write_line(row.text(), out),
        Ok(puzzle) => out.write(Some(row), Value::Grid(puzzle), |_| Value::Empty),
        Err(_) => out.write_answer(row, Status::Malformed, Value::Word("malformed"), |_| Value::Empty),
    }
}

fn write_line(line: &[u8], out: &mut Out<'_>) -> Result<()> {
    out.write_raw(|bytes| {
        bytes.extend_from_slice(line);
        bytes.push(b'\n');
    })
}

/// The name and the header of the first file that is not empty.
#[derive(Default)]
struct FirstHeader(Option<(String, Option<Vec<u8>>)>);

impl FirstHeader {
    /// The header, if it is to be written before these rows.
    fn due<'a>(&mut self, source: &'a Source) -> Result<Option<&'a [u8]>> {
        let header = source.shape.header.as_deref();
        match &self.0 {
            _ if source.shape.is_empty => Ok(None),
            None => {
                self.0 = Some((source.name.clone(), header.map(<[u8]>::to_vec)));
                Ok(header)
            }
            Some((name, Some(first))) if header.is_some_and(|header| !header.eq_ignore_ascii_case(first)) => {
                let cause = "so their rows cannot share a file; choose columns with --select";
                Err(Error::usage(format_args!("{}: its header differs from that of {name}, {cause}", source.name)))
            }
            Some(_) => Ok(None),
        }
    }
}
