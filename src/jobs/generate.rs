use std::ops::Range;

use serde_json::json;

use crate::{
    Error, Lanes, Run, Status, Summary,
    error::Result,
    generate::{Generator, Options, Puzzle},
    output::{Columns, Value},
    pipeline::{Job, Out},
    rate::rate_unique,
};

const COLUMNS: Columns =
    Columns { added: &["puzzle", "solution", "clues"], offered: &["index", "rating", "technique", "effort"] };

impl Run<'_> {
    /// Writes the puzzles with these indices. The run must have no inputs.
    ///
    /// ```
    /// use sudolane::{Output, Run, generate::Options};
    ///
    /// let mut lines = Vec::new();
    /// Run::new([], Output::writer(&mut lines)).generate(&Options::new(7), 0..10)?;
    /// assert_eq!(lines.len(), 10 * 82);
    /// # Ok::<(), sudolane::Error>(())
    /// ```
    ///
    /// # Errors
    /// Those of [`Options::validate`], or if the output cannot be written. If a puzzle is too rare to find, the error
    /// is [`GaveUp`](crate::ErrorKind::GaveUp), and the output holds the puzzles before it.
    pub fn generate(self, options: &Options, indices: Range<u64>) -> Result<Summary, Error> {
        options.validate()?;
        let mut recorded = options.to_json();
        (recorded["start"], recorded["end"]) = (json!(indices.start), json!(indices.end));
        let (job, simd) = (Job { command: "generate", columns: COLUMNS, options: Some(recorded) }, self.simd);
        let init = || (Generator::with_simd(options, simd).expect("the options are valid"), Lanes::new(simd));
        let mut summary = self.produce(job, indices, options.batch_len(), init, |(generator, lanes), batch, out| {
            let mut puzzles = Vec::new();
            let filled = generator.fill(batch.clone(), &mut puzzles, || out.has_stopped());
            write(batch, &puzzles, lanes, out).and(filled)
        })?;
        summary.extras.insert("seed".to_owned(), json!(options.seed));
        Ok(summary)
    }
}

fn write(indices: Range<u64>, puzzles: &[Puzzle], lanes: &mut Lanes, out: &mut Out<'_>) -> Result<()> {
    let mut efforts = vec![0; puzzles.len()];
    if out.wants("effort") {
        lanes.efforts(&puzzles.iter().map(|each| *each.puzzle()).collect::<Vec<_>>(), &mut efforts);
    }
    let wants_rating = out.wants("rating") || out.wants("technique");
    out.count(Status::Unique.name(), puzzles.len() as u64);
    indices.zip(puzzles).zip(efforts).try_for_each(|((index, each), effort)| {
        let hardest = wants_rating.then(|| rate_unique(each.puzzle()));
        let rating = hardest.map(|hardest| hardest.rating().to_string()).unwrap_or_default();
        let technique = hardest.and_then(|hardest| hardest.technique());
        out.write(None, Value::Grid(each.puzzle()), |column| match column {
            "puzzle" => Value::Grid(each.puzzle()),
            "solution" => Value::Grid(each.solution()),
            "clues" => Value::Number(each.puzzle().clue_count() as u64),
            "index" => Value::Number(index),
            "rating" => Value::Word(&rating),
            "technique" => technique.map_or(Value::Empty, |technique| Value::Word(technique.name())),
            _ => Value::Number(effort),
        })
    })
}
