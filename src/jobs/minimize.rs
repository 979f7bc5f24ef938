use serde_json::json;

use crate::{
    Error, Lanes, Run, Status, Summary,
    generate::minimize_batch,
    output::{Columns, Value},
    pipeline::Job,
};

const COLUMNS: Columns = Columns { added: &["minimal", "status"], offered: &["minimal_clues", "solution", "detail"] };

impl Run<'_> {
    /// Removes the redundant clues of each row, as [`minimize`](crate::generate::minimize) does. A row that does not
    /// have exactly one solution keeps its place, and gets its [`Status`] instead.
    ///
    /// # Errors
    /// As for [`Run::solve`].
    pub fn minimize(self, seed: u64) -> Result<Summary, Error> {
        let job = Job { command: "minimize", columns: COLUMNS, options: Some(json!({ "seed": seed })) };
        let simd = self.simd;
        let init = || Lanes::new(simd);
        self.map_rows(job, init, |lanes, rows, out| {
            rows.iter().zip(minimize_batch(lanes, rows.puzzles(), seed)).try_for_each(|(row, result)| {
                match row.puzzle().map_or(Err(Status::Malformed), |_| result) {
                    Err(status) => out.answer(row, status, Value::Word(status.name()), |_| Value::Empty),
                    Ok(minimal) => {
                        out.answer(row, Status::Unique, Value::Grid(minimal.puzzle()), |column| match column {
                            "minimal" => Value::Grid(minimal.puzzle()),
                            "solution" => Value::Grid(minimal.solution()),
                            _ => Value::Number(minimal.puzzle().clue_count() as u64),
                        })
                    }
                }
            })
        })
    }
}
