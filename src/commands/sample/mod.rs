//! Filtering, sampling and shuffling whole rows.

mod reservoir;

use std::sync::Mutex;

use reservoir::{Reservoir, Share};
use serde_json::json;

use super::{
    classes::{locked, unlocked},
    columns::{DETAIL, count_malformed},
    held::{Draw, Held, Numbering, Records, rank},
    job::Job,
    keys::{FILTERED_OUT, Filters, Key, KeyValue, Properties},
    run::Run,
    whole_rows::{KEPT, write_rows},
};
use crate::{
    Error, Format, Output, Summary,
    error::Result,
    formats::Writing,
    pipeline::{Counter, Out},
    table::{Batch, packed::Packer},
    text::{excerpt, plural, thousands},
};

#[cfg(feature = "cli")]
pub(crate) const HELP: &str = "\
Rows stay whole. With no flag, it converts between formats.

Examples:
  sudolane sample puzzles.csv -n 1000 --seed 1 -o few.csv
  sudolane sample puzzles.csv --where clues=..25 --where rating=4.5.. -o hard.csv
  sudolane sample puzzles.csv -n 4000 --balance rating:2.6,4.5,7.5 --shuffle -o curriculum.csv
  sudolane sample puzzles.csv -o puzzles.parquet";

const UNBINNED: Counter = Counter("unbinned");

/// Filters, samples and shuffles whole rows. With no option it converts between formats.
///
/// A malformed row is a row like any other, and is counted and named. [`Summary::count_of`] gives `kept`,
/// `filtered_out`, and `unbinned` for the rows that have no value to be balanced by.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize, clap::Args)]
#[serde(default)]
#[non_exhaustive]
pub struct Sample {
    /// The rows to take.
    #[command(flatten)]
    #[serde(flatten)]
    pub filters: Filters,

    /// Take a uniform sample of this many rows
    #[arg(short = 'n', long, value_name = "N", conflicts_with = "resume")]
    pub rows: Option<u64>,

    /// Take the sample equally from each bin or value of this key
    #[arg(long, value_name = "KEY", requires = "rows")]
    pub balance: Option<Key>,

    /// Write the rows in a random order, however many they are
    #[arg(long, conflicts_with = "resume")]
    pub shuffle: bool,

    /// The seed of the sample and of the order
    #[arg(long, value_name = "S", default_value_t)]
    pub seed: u64,
}

impl Sample {
    /// # Errors
    /// As for [`Dedup::run`](super::Dedup::run), and if a key is unknown, or has more values than the sample has rows.
    pub fn run(&self, run: Run<'_>) -> Result<Summary, Error> {
        if self.balance.is_some() && self.rows.is_none() {
            return Err(Error::usage("a balanced sample needs a number of rows"));
        }
        let mut summary = if self.rows.is_some() || self.shuffle { self.hold(run)? } else { self.stream(run)? };
        [KEPT, FILTERED_OUT].into_iter().for_each(|counter| summary.add(counter, 0));
        if summary.puzzles() > 0 && summary.get(FILTERED_OUT) == summary.puzzles() {
            summary.warnings.push("no row passes every filter".to_owned());
        }
        Ok(summary)
    }

    fn job<'a>(&self) -> Job<'a> {
        let has_keys = !self.filters.is_empty() || self.balance.is_some();
        self.filters.pace(Job::new("sample", &[DETAIL]).with_columns().with_names(has_keys))
    }

    fn stream(&self, run: Run<'_>) -> Result<Summary> {
        let format = run.writing()?.format;
        run.launch(self.job().resumable(&self.filters), &|batch, out| {
            let rows = self.matching(&mut Properties::new(batch, &self.filters, out.workers()), batch, out)?;
            out.count(KEPT, rows.len() as u64);
            write_rows(batch, &rows, format, out)
        })
    }

    fn matching(&self, properties: &mut Properties<'_>, batch: &Batch, out: &mut Out<'_>) -> Result<Vec<usize>> {
        let rows = properties.matching()?;
        count_malformed(batch, out);
        out.count(FILTERED_OUT, (batch.len() - rows.len()) as u64);
        Ok(rows)
    }

    fn hold(&self, run: Run<'_>) -> Result<Summary> {
        run.refuse_resume("a sample or a shuffle")?;
        // Writing no rows to nowhere finds what is wrong with the columns before a long read.
        let writing = Writing { columns: self.job().columns, ..run.writing()? };
        let format = writing.format;
        let trial = Writing { format: if format.has_columns() { format } else { Format::Lines }, ..writing };
        let trial = trial.sink(Output::discard().open()?)?;
        run.output.regular_file()?;

        let (held, reservoir) = (Mutex::new(Held::beside(&run.output)), self.rows.map(Reservoir::new).map(Mutex::new));
        let (numbering, shuffle) = (Numbering::default(), self.shuffle.then_some(self.seed));
        let job = self.job().with_names(format.has_header() || run.select.is_some());
        let mut summary = run.launch(job.to(vec![trial]), &|batch, out| {
            let first = numbering.first_of(batch, out);
            write_rows(batch, &[], format, out)?;
            locked(&held).note(&batch.schema);
            let packer = Packer::new(batch, format == Format::Parquet)?;
            let mut properties = Properties::new(batch, &self.filters, out.workers());
            let mut rows = self.matching(&mut properties, batch, out)?;
            if let Some(reservoir) = &reservoir {
                // Without bins, most rows can be turned away with no lock held.
                let highest = locked(reservoir).highest_draw(&KeyValue::MISSING);
                rows.retain(|&row| Draw::Sample.of(self.seed, first + row as u64) <= highest);
                return self.offer(&packer, first, &rows, &mut properties, reservoir, out);
            }
            let records = Records::of(&packer, rows.into_iter().map(|row| (row, rank(shuffle, first + row as u64))));
            locked(&held).add(&records)
        })?;

        let mut held = unlocked(held);
        if let Some(reservoir) = reservoir {
            self.drain(unlocked(reservoir), &mut held, &mut summary)?;
        }
        let write = |batch: &Batch, out: &mut Out<'_>| {
            out.count(KEPT, batch.len() as u64);
            write_rows(batch, &batch.rows().collect::<Vec<_>>(), format, out)
        };
        summary.add_pass(run.launch(self.job().from(held), &write)?);
        summary.extras.insert("seed".to_owned(), json!(self.seed));
        Ok(summary)
    }

    fn offer(
        &self,
        packer: &Packer<'_>,
        first_number: u64,
        rows: &[usize],
        properties: &mut Properties<'_>,
        reservoir: &Mutex<Reservoir>,
        out: &mut Out<'_>,
    ) -> Result<()> {
        let batch = packer.batch;
        let key = self.balance.as_ref().filter(|_| !batch.schema.is_empty());
        let values = key.map(|key| properties.values(key, rows)).transpose()?;
        let bins = key.map(|key| key.meaning_in(&batch.schema)).transpose()?.and_then(|meaning| meaning.bins);
        let (mut reservoir, whole) = (locked(reservoir), KeyValue::MISSING);
        bins.iter().flat_map(|bins| bins.all()).for_each(|bin| reservoir.add_bin(bin));
        for (index, &row) in rows.iter().enumerate() {
            let (bin, number) = (values.as_ref().map_or(&whole, |values| &values[index]), first_number + row as u64);
            if let Some(key) = key.filter(|_| bin.is_missing()) {
                out.count(UNBINNED, 1);
                out.notice(batch.place(row), UNBINNED.0, || format!("it has no value for {key}"));
                continue;
            }
            let record = || Records::of(packer, [(row, rank(self.shuffle.then_some(self.seed), number))]);
            reservoir.offer(bin, Draw::Sample.of(self.seed, number), number, record);
        }
        match key.zip(self.rows).filter(|(_, size)| (1..reservoir.bin_count()).contains(size)) {
            None => Ok(()),
            Some((key, size)) => Err(Error::usage(format_args!(
                "{key} has more values than a sample of {} can hold; cut it into fewer bins, as in KEY:10,20",
                plural(size, "row")
            ))),
        }
    }

    fn drain(&self, reservoir: Reservoir, held: &mut Held, summary: &mut Summary) -> Result<()> {
        let mut bins = Vec::new();
        for Share { bin, wanted, rows } in reservoir.into_shares() {
            let taken = rows.len() as u64;
            if taken < wanted {
                let name = self.balance.as_ref().map(|_| format!("the bin {}", excerpt(bin.to_string().as_bytes())));
                let (name, has) = (name.unwrap_or("the input".to_owned()), plural(taken, "row"));
                summary.warnings.push(format!("{name} falls short: it has {has} of the {} wanted", thousands(wanted)));
            }
            bins.push(json!({ "value": bin.to_string(), "wanted": wanted, "rows": taken }));
            rows.into_iter().try_for_each(|row| held.add(&row))?;
        }
        if self.balance.is_some() {
            summary.extras.insert("bins".to_owned(), bins.into());
        }
        Ok(())
    }
}
