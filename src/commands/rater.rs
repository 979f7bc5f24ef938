//! What `rate` and `explain` share: the columns of a rating, and the way through a batch.

use serde_json::json;

use super::{
    Job, Run,
    columns::{DETAIL, RATING, STATUS, TECHNIQUE, detail},
};
use crate::{
    Status, Summary,
    error::Result,
    pipeline::{Counter, Crew, Out},
    rate::{Answer, Hardest, Rating, Scale, answer_of},
    table::{Batch, Column, Frame, Role, Type, Value},
    text::{plural, printable},
};

const BEYOND: Counter = Counter("beyond");

/// On the basic scale, this many answers are held at once.
const FRAME_ROWS: usize = 16;

pub(super) struct Rater {
    scale: Scale,
    crew: Option<Crew>,
}

impl Rater {
    pub fn new(scale: Scale, run: &Run<'_>) -> Result<Rater> {
        Ok(Rater { scale, crew: (scale == Scale::Full).then(|| Crew::new(run.threads)).transpose()? })
    }

    /// The job of a command with these columns between the technique and the status.
    pub fn job(&self, command: &'static str, own: &[Column]) -> Job<'static> {
        let [rating, pearl, diamond] = rating_columns(self.scale);
        Job::new(command, &[&[rating, TECHNIQUE], own, &[STATUS, DETAIL, pearl, diamond]].concat())
            .only_classic()
            .with_pencilmarks()
            .resumable(&json!({ "full": self.scale == Scale::Full }))
    }

    /// Has `find` answer each unique row. `write` gets some rows at a time, in order, with an answer for each.
    pub fn answer<T: AsRef<Hardest> + Send>(
        &self,
        batch: &Batch,
        statuses: &[Status],
        out: &mut Out<'_>,
        find: impl Fn(usize) -> Result<Option<T>> + Sync,
        write: impl Fn(&[usize], &[Answer<T>], &mut Out<'_>) -> Result<()>,
    ) -> Result<()> {
        let answer = |row: usize| answer_of(statuses[row], || find(row));
        let write = |first: usize, answers: &[Answer<T>], out: &mut Out<'_>| {
            let rows = Vec::from_iter(first..first + answers.len());
            count(batch, &rows, answers, out);
            write(&rows, answers, out)
        };
        let Some(crew) = &self.crew else {
            return batch.rows().step_by(FRAME_ROWS).try_for_each(|first| {
                write(first, &(first..batch.len()).take(FRAME_ROWS).map(answer).collect::<Result<Vec<_>>>()?, out)
            });
        };
        crew.share(batch, out, answer, write)
    }

    /// Fills the columns that both commands have. There is an answer for each result of the frame.
    pub fn fill<'a, T: AsRef<Hardest>>(&self, frame: Frame<'a>, answers: &[Answer<T>]) -> Frame<'a> {
        let (batch, row, [rating, pearl, diamond]) = (frame.batch, frame.row_of(), rating_columns(self.scale));
        let hardest = |index: usize| answers[index].as_ref().ok().map(|answer| *answer.as_ref());
        let rated = |of: fn(Hardest) -> Rating| move |index| hardest(index).map(of).map_or(Value::Null, rating_value);
        let technique = |index| hardest(index).and_then(Hardest::technique);
        (frame.fill(rating, rated(Hardest::rating)))
            .fill(pearl, rated(Hardest::pearl))
            .fill(diamond, rated(Hardest::diamond))
            .fill(TECHNIQUE, |index| technique(index).map_or(Value::Null, |technique| Value::word(technique.name())))
            .fill(STATUS, |index| Value::word(status_of(&answers[index]).name()))
            .fill(DETAIL, |index| Value::Text(why(batch, row(index), status_of(&answers[index]))))
    }
}

/// `rating`, `ep` and `ed`. Only the full scale has nothing but numbers.
pub(super) fn rating_columns(scale: Scale) -> [Column; 3] {
    let kind = if scale == Scale::Full { Type::Decimal } else { RATING.kind };
    let offered = |name| Column::new(name, kind).role(Role::Offered);
    [Column { kind, ..RATING }, offered("ep"), offered("ed")]
}

pub(super) fn rating_value(rating: Rating) -> Value<'static> {
    Value::Word(rating.to_string().into())
}

/// What a format with no columns says of a row that has no answer.
pub(super) fn describe_fault(batch: &Batch, row: usize, status: Status) -> String {
    format!("{status}: {}", printable(&why(batch, row, status)))
}

/// Turns the count of puzzles rated `7.5+`, which is no status, into a remark.
pub(super) fn remark_on_beyond(mut summary: Summary) -> Summary {
    if let count @ 1.. = summary.remove(BEYOND) {
        summary.remarks.push(format!(
            "{} rated {}: --full goes on from there",
            plural(count, "puzzle"),
            Rating::BEYOND
        ));
    }
    summary
}

fn status_of<T>(answer: &Answer<T>) -> Status {
    answer.as_ref().err().copied().unwrap_or(Status::Unique)
}

fn why(batch: &Batch, row: usize, status: Status) -> std::borrow::Cow<'_, str> {
    match status {
        Status::Undecided => "its forcing chains need more work than one puzzle is allowed".into(),
        _ => detail(batch, row, status),
    }
}

fn count<T: AsRef<Hardest>>(batch: &Batch, rows: &[usize], answers: &[Answer<T>], out: &mut Out<'_>) {
    let ratings = || answers.iter().flatten().map(|answer| answer.as_ref().rating());
    out.count(Status::Unique, ratings().count() as u64);
    out.count(BEYOND, ratings().filter(|&rating| rating == Rating::BEYOND).count() as u64);
    for (&row, answer) in rows.iter().zip(answers) {
        if let &Err(status) = answer {
            out.count(status, 1);
            out.notice(batch.place(row), status.name(), || why(batch, row, status).into_owned());
        }
    }
}
