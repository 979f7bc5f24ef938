use std::ops::Range;

use serde_json::json;

use crate::{
    Error, Run, Status, Summary,
    error::Result,
    generate::{Generator, Options, Puzzle},
    output::{Columns, Value},
    pipeline::{Job, Out},
    rate::{Difficulty, rate_batch},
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
        let init = || (Generator::with_simd(options, simd).expect("the options are valid"), Vec::new());
        let mut summary =
            self.produce(job, indices, options.batch_len(), init, |(generator, puzzles), batch, out| {
                puzzles.clear();
                let filled = generator.fill(batch.clone(), puzzles, || out.has_stopped());
                write(batch, puzzles, out).and(filled)
            })?;
        summary.extras.insert("seed".to_owned(), json!(options.seed));
        Ok(summary)
    }
}

fn write(indices: Range<u64>, puzzles: &[Puzzle], out: &mut Out<'_>) -> Result<()> {
    let wants_difficulty = ["rating", "technique", "effort"].iter().any(|column| out.wants(column));
    let difficulties = match wants_difficulty {
        true => rate_batch(&puzzles.iter().map(|each| *each.puzzle()).collect::<Vec<_>>()),
        false => Vec::new(),
    };
    out.count(Status::Unique.name(), puzzles.len() as u64);
    indices.zip(puzzles).enumerate().try_for_each(|(place, (index, each))| {
        let difficulty = || -> Difficulty { difficulties[place].expect("a generated puzzle has one solution") };
        out.write(None, Value::Grid(each.puzzle()), |column| match column {
            "puzzle" => Value::Grid(each.puzzle()),
            "solution" => Value::Grid(each.solution()),
            "clues" => Value::Number(each.puzzle().clue_count() as u64),
            "index" => Value::Number(index),
            "rating" => Value::Text(difficulty().rating().to_string().into()),
            "technique" => difficulty().technique().map_or(Value::Empty, |technique| Value::Word(technique.name())),
            _ => Value::Number(difficulty().effort()),
        })
    })
}
