//! Version 1 of the checkpoint. One is resumed only if the rows that it stands for are those that would be written
//! today, so that no file mixes old rows with new.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use serde_json::{Value, json};

use super::{job::Job, run::Run};
use crate::{
    error::Result,
    formats::Needs,
    pipeline::{Checkpoint, Position},
    table::{Batch, InputLayout},
};

impl Run<'_> {
    /// The options of such a checkpoint under today's names, if it can be resumed.
    pub(super) fn upgrade(&self, saved: &Checkpoint, needs: Needs) -> Result<Option<Value>> {
        match todays_options(saved) {
            Some(options) if self.inputs.is_empty() || self.reads_alike(saved, needs)? => Ok(Some(options)),
            _ => Ok(None),
        }
    }

    /// Whether today's reader finds the rows that were finished, and no others among them.
    fn reads_alike(&self, saved: &Checkpoint, needs: Needs) -> Result<bool> {
        if self.reading.extract || self.inputs.iter().any(|input| input.regular_file().is_none()) {
            return Ok(false);
        }
        let (finished, is_alike) = (AtomicU64::new(0), AtomicBool::new(true));
        let job = Job { needs, ..Job::new("resume", &[]).with_pencilmarks() }.to(Vec::new());
        self.beside(self.inputs.clone()).reading(self.reading.clone()).launch(job, &|batch, _| {
            let position = |row| Position { source: batch.schema.index, line: batch.point_of(row) };
            finished.fetch_add(batch.rows().filter(|&row| position(row) < saved.position).count() as u64, Relaxed);
            is_alike.fetch_and(means_the_same(batch, &saved.options, needs), Relaxed);
            Ok(())
        })?;
        Ok(is_alike.into_inner() && finished.into_inner() == saved.count("puzzles"))
    }
}

/// Whether the puzzles of a file, and the columns beside them, were understood as they are today.
fn means_the_same(batch: &Batch, options: &Value, needs: Needs) -> bool {
    let schema = &batch.schema;
    let has_minimal = schema.names.iter().any(|name| name.eq_ignore_ascii_case(b"minimal"));
    let may_be_other_puzzles = schema.notation.has_pencilmarks || has_minimal && options["column"].is_null();
    // A note that came late had no place in the header.
    let writes_notes = schema.layout == InputLayout::Lines && schema.names.len() > 1 && needs.columns;
    let may_have_other_columns = writes_notes || schema.is_transposed || schema.path_columns > 0;
    let has_other_results = match options["command"].as_str() {
        Some("canon") => schema.notation.shape.side() > 9,
        Some("augment") => !schema.other_grids.is_empty(),
        _ => false,
    };
    !(may_be_other_puzzles || may_have_other_columns || has_other_results)
}

fn todays_options(saved: &Checkpoint) -> Option<Value> {
    let (old, mut options) = (&saved.options, saved.options.clone());
    let is_set = |key: &str| !old[key].is_null() && old[key] != false;
    let selects = |name: &str| old["select"].as_array().is_some_and(|names| names.contains(&json!(name)));
    let is_alike = match old["command"].as_str()? {
        // The limit on guesses did not bound a list.
        "count" => !(is_set("list") && is_set("max_guesses")),
        // Ratings stopped at 7.5+, and were strings in JSON.
        "rate" => {
            options["full"] = Value::Null;
            (is_set("full") || saved.count("beyond") == 0) && old["format"] != "jsonl"
        }
        "explain" => false,
        // Each set of options now has a stream of its own.
        "generate" => {
            options["count"] = json!(old["end"].as_u64()?.checked_sub(old["start"].as_u64()?)?);
            (options["end"], options["min_effort"]) = (Value::Null, Value::Null);
            let is_plain = old["min_effort"] == 0 && old["symmetry"] == "none";
            let has_goal = ["clues", "rating", "technique", "max_effort"].into_iter().any(is_set);
            is_plain && !has_goal && !selects("rating") && !selects("technique")
        }
        "sample" => {
            options["full"] = Value::Null;
            !old["where"].as_array()?.iter().any(names_difficulty)
        }
        _ => true,
    };
    is_alike.then_some(options)
}

fn names_difficulty(filter: &Value) -> bool {
    filter.as_str().is_some_and(|filter| ["rating", "technique"].iter().any(|key| filter.to_lowercase().contains(key)))
}
