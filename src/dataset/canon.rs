//! The canonical form of each row.

use serde_json::json;

use crate::{
    Error, Run, Status, Summary,
    output::{Columns, Value},
    pipeline::Job,
};

const COLUMNS: Columns = Columns { added: &["canonical"], offered: &["detail"] };

impl Run<'_> {
    /// Writes the [canonical form](crate::Grid::canonical) of each row. A malformed row keeps its place.
    ///
    /// # Errors
    /// As for [`Run::solve`].
    pub fn canon(self) -> Result<Summary, Error> {
        let job = Job { command: "canon", columns: COLUMNS, options: Some(json!({})) };
        self.map_rows(
            job,
            || (),
            |(), rows, out| {
                rows.iter().try_for_each(|row| {
                    let Ok(puzzle) = row.puzzle() else {
                        return out.answer(row, Status::Malformed, Value::Word("malformed"), |_| Value::Empty);
                    };
                    let form = puzzle.canonical();
                    let fill = |column: &str| if column == "canonical" { Value::Grid(&form) } else { Value::Empty };
                    out.write(Some(row), Value::Grid(&form), fill)
                })
            },
        )
    }
}
