//! What a job writes its results to.

use std::{borrow::Cow, mem};

use super::{
    Buffers, Piece,
    ordered::Outlet,
    resume::Position,
    tally::{Notice, Tally},
};
use crate::{
    Format, Status,
    error::{Error, Result},
    input::{Fields, Row, Source},
    output::{Encoder, Packer, Plan, Stencil, Value},
};

/// A task that writes more than this hands it on in parts.
const PIECE_BYTES: usize = 1 << 20;

/// The results of one task.
pub(crate) struct Out<'a> {
    pub(super) plan: &'a Plan,
    pub(super) encoder: &'a mut Encoder,
    pub(super) packer: &'a mut Packer,
    pub(super) outlet: &'a mut Outlet<Piece>,
    pub(super) buffers: &'a Buffers,
    pub(super) tally: Tally,
    /// Kept apart from the tally, since every row adds to them.
    pub(super) statuses: [u64; Status::ALL.len()],
}

impl Out<'_> {
    /// Counts a row's status, and writes its result: `headline` in a format without columns, and otherwise what
    /// `fill` gives for the name of each of the job's columns. `status` and `detail` are filled here.
    #[inline]
    pub fn answer<'v>(
        &mut self,
        row: Row<'v>,
        status: Status,
        headline: Value<'_>,
        fill: impl Fn(&str) -> Value<'v>,
    ) -> Result<()> {
        self.count_status(row, status);
        self.write_answer(row, status, headline, fill)
    }

    /// [`Out::answer`] without the counting, for a row with several results.
    #[inline]
    pub fn write_answer<'v>(
        &mut self,
        row: Row<'v>,
        status: Status,
        headline: Value<'_>,
        fill: impl Fn(&str) -> Value<'v>,
    ) -> Result<()> {
        self.write(Some(row), headline, |name| match name {
            "status" => Value::Word(status.name()),
            "detail" => Value::Text(detail(row, status)),
            _ => fill(name),
        })
    }

    /// Writes a result and counts nothing. `row` is `None` if it comes from no input.
    #[inline]
    pub fn write<'v>(
        &mut self,
        row: Option<Row<'_>>,
        headline: Value<'_>,
        fill: impl Fn(&str) -> Value<'v>,
    ) -> Result<()> {
        self.encoder.write(self.plan, row, headline, fill);
        self.send_if_full()
    }

    /// Writes a result that is in a form of the job's own.
    pub fn write_raw(&mut self, write: impl FnOnce(&mut Vec<u8>)) -> Result<()> {
        self.encoder.separate(self.plan);
        write(&mut self.encoder.bytes);
        self.send_if_full()
    }

    /// Encodes a result into `stencil`, for [`Out::write_raw`] to print. The format must have columns.
    pub fn cut<'v>(&mut self, stencil: &mut Stencil, row: Row<'_>, fill: impl Fn(&str) -> Value<'v>) {
        stencil.cut(self.encoder, self.plan, row, fill);
    }

    /// A row's columns. Writing the row next does not split it again.
    #[inline]
    pub fn fields(&mut self, row: Row<'_>) -> &Fields {
        self.encoder.fields.of(Some(row))
    }

    pub fn format(&self) -> Format {
        self.plan.format
    }

    /// Whether the run has ended, so that a slow task may as well.
    pub fn has_stopped(&self) -> bool {
        self.outlet.has_stopped()
    }

    /// Whether one of the job's columns will be written.
    pub fn wants(&self, column: &str) -> bool {
        self.plan.wants(column)
    }

    /// Counts a row's status. The summary names the first few that are not in order.
    #[inline]
    pub fn count_status(&mut self, row: Row<'_>, status: Status) {
        self.statuses[status as usize] += 1;
        if !matches!(status, Status::Unique | Status::Solved) {
            self.notice(row.source(), row.line(), status.name(), || detail(row, status).into_owned());
        }
    }

    /// Adds to a count in the summary.
    pub fn count(&mut self, key: &str, count: u64) {
        self.tally.add(key, count);
    }

    /// Has the summary name a line, if it is among the first few of its kind.
    #[cold]
    pub fn notice(&mut self, source: &Source, line: u64, kind: &str, detail: impl FnOnce() -> String) {
        if self.tally.has_room_for(kind) {
            self.tally.notices.push(Notice {
                file: source.name.clone(),
                line,
                status: kind.to_owned(),
                detail: detail(),
            });
        }
    }

    /// Runs `action` after that of the task before, and before that of the next. A job that calls this must do so
    /// once in every task, even one with no rows.
    pub fn in_order<T>(&mut self, action: impl FnOnce() -> T) -> T {
        let _turn = self.outlet.take_turn();
        action()
    }

    #[inline]
    fn send_if_full(&mut self) -> Result<()> {
        if self.encoder.bytes.len() < PIECE_BYTES { Ok(()) } else { self.send(None) }
    }

    /// Hands on what has been written. `end` is where the task ends, and its size, if it is finished.
    pub(super) fn send(&mut self, end: Option<(Position, usize)>) -> Result<()> {
        for (status, count) in Status::ALL.into_iter().zip(mem::take(&mut self.statuses)).filter(|each| each.1 > 0) {
            self.tally.add(status.name(), count);
        }
        let mut bytes = mem::replace(&mut self.encoder.bytes, self.buffers.take());
        let text_size = bytes.len();
        if text_size > 0 {
            self.packer.pack(&mut bytes).map_err(|error| Error::io("compressing", error))?;
        }
        self.outlet.send(Piece { bytes, text_size, tally: mem::take(&mut self.tally), end })
    }
}

/// Why a row has its status.
pub(crate) fn detail(row: Row<'_>, status: Status) -> Cow<'_, str> {
    match (row.puzzle(), status) {
        (Err(fault), _) => fault.into(),
        (Ok(puzzle), Status::Unsolvable) => puzzle
            .clash()
            .map_or("no clues clash, but no solution keeps them all".into(), |clash| clash.to_string().into()),
        (_, Status::Multiple) => "more than one solution".into(),
        (_, Status::Undecided) => "it needs more guesses than the solver may make".into(),
        _ => "".into(),
    }
}
