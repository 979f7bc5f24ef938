//! Version 1 of the checkpoint. One is resumed only if the rows that it stands for are those that would be written
//! today, so that no file mixes old rows with new.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use serde_json::{Value, json};

use super::{job::Job, run::Run};
use crate::{
    error::Result,
    formats::Needs,
    pipeline::{Checkpoint, Position},
    table::Batch,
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
            is_alike.fetch_and(means_the_same(batch, &saved.options), Relaxed);
            Ok(())
        })?;
        Ok(is_alike.into_inner() && finished.into_inner() == saved.count("puzzles"))
    }
}

/// Whether the puzzles of a file, and the columns beside them, were understood as they are today.
fn means_the_same(batch: &Batch, options: &Value) -> bool {
    let schema = &batch.schema;
    let has_column = |name: &str| schema.names.iter().any(|each| each.eq_ignore_ascii_case(name.as_bytes()));
    let is_chosen = options["column"].is_string();
    let has_new_results = match options["command"].as_str() {
        Some("canon") => schema.notation.shape.side() > 9,
        // Other columns of grids are now rearranged too.
        Some("augment") => schema.names.len() > 1 + usize::from(schema.label.is_some()) && options["format"] != "lines",
        _ => false,
    };
    !(has_new_results || schema.notation.has_pencilmarks || has_column("minimal") && !is_chosen)
}

fn todays_options(saved: &Checkpoint) -> Option<Value> {
    let mut options = saved.options.clone();
    let mut take = |key: &str| options.as_object_mut()?.remove(key).filter(|value| !value.is_null() && *value != false);
    let is_full = take("full").is_some();
    let old = &saved.options;
    let is_set = |key: &str| !old[key].is_null();
    let selects = |name: &str| old["select"].as_array().is_some_and(|names| names.contains(&json!(name)));
    // A rating that stopped at 7.5+ was text.
    let has_exact_ratings = is_full || saved.count("beyond") == 0 && old["format"] != "jsonl";
    let is_alike = match old["command"].as_str()? {
        // The lanes make other guesses now.
        "solve" => old["solver"] != "lanes" || !(is_set("max_guesses") || selects("guesses") || old["first"] == true),
        "count" => !is_set("max_guesses") && old["list"] != true,
        "rate" => has_exact_ratings,
        // Its text now folds singles.
        "explain" => has_exact_ratings && ["csv", "tsv", "jsonl"].iter().any(|format| old["format"] == *format),
        "trace" => {
            options["full"] = json!(is_full);
            true
        }
        // Each set of options now has a stream of its own.
        "generate" => {
            let is_plain = take("min_effort") == Some(json!(0)) && old["symmetry"] == "none";
            options["count"] = json!(take("end")?.as_u64()?.saturating_sub(old["start"].as_u64()?));
            is_plain && !["clues", "rating", "technique", "max_effort"].into_iter().any(is_set) && !selects("rating")
        }
        "sample" => old["where"].as_array().is_some_and(|filters| !filters.iter().any(names_difficulty)),
        _ => true,
    };
    is_alike.then_some(options)
}

fn names_difficulty(filter: &Value) -> bool {
    filter.as_str().is_some_and(|filter| ["rating", "technique"].iter().any(|key| filter.to_lowercase().contains(key)))
}
