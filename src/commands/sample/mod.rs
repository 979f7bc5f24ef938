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
    keys::{self, FILTERED_OUT, Filter, Key, KeyValue, Properties},
    run::Run,
    whole_rows::{KEPT, write_rows},
};
use crate::{
    Error, Format, Lanes, Output, Summary,
    error::Result,
    formats::Writing,
    pipeline::{Counter, Out},
    rate::Scale,
    table::{Batch, packed::Packer},
    text::{excerpt, plural, thousands},
};

const UNBINNED: Counter = Counter("unbinned");

/// Filters, samples and shuffles whole rows. With no option it converts between formats.
///
/// A malformed row is a row like any other, and is counted and named. [`Summary::count_of`] gives `kept`,
/// `filtered_out`, and `unbinned` for the rows that have no value to be balanced by.
///
/// ```
/// use sudolane::{Input, Output, Run, commands::Sample};
///
/// let rows = ["1", "12", "123"].map(|clues| format!("{clues:.<81}\n")).concat();
/// let run = Run::new([Input::reader("rows", std::io::Cursor::new(rows))], Output::discard());
/// let summary = Sample::default().filter(["clues=2..".parse()?]).size(1).run(run)?;
/// assert_eq!((summary.count_of("filtered_out"), summary.count_of("kept")), (1, 1));
/// # Ok::<(), sudolane::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Sample {
    filters: Vec<Filter>,
    size: Option<u64>,
    balance: Option<Key>,
    shuffle: bool,
    seed: u64,
    scale: Scale,
}

impl Sample {
    /// Keeps only the rows that pass all of these, and any given before.
    pub fn filter(mut self, filters: impl IntoIterator<Item = Filter>) -> Sample {
        self.filters.extend(filters);
        self
    }

    /// Takes a uniform sample of this many rows, in one pass, with memory for no more.
    pub fn size(self, rows: impl Into<Option<u64>>) -> Sample {
        Sample { size: rows.into(), ..self }
    }

    /// Takes the sample equally from each bin or value of a key. One that falls short is named in the summary, and the
    /// others do not make up for it.
    pub fn balance(self, key: impl Into<Key>) -> Sample {
        Sample { balance: Some(key.into()), ..self }
    }

    /// Writes the rows in a random order. Those that do not fit in memory wait in a temporary file beside the output.
    pub fn shuffle(self, shuffle: bool) -> Sample {
        Sample { shuffle, ..self }
    }

    /// The seed of the sample and of the order. By default it is 0.
    pub fn seed(self, seed: u64) -> Sample {
        Sample { seed, ..self }
    }

    /// The scale of computed ratings and techniques.
    pub fn scale(self, scale: Scale) -> Sample {
        Sample { scale, ..self }
    }

    /// # Errors
    /// As for [`Dedup::run`](super::Dedup::run), and if a key is unknown, or has more values than the sample has rows.
    pub fn run(&self, run: Run<'_>) -> Result<Summary, Error> {
        if self.balance.is_some() && self.size.is_none() {
            return Err(Error::usage("a balanced sample needs a number of rows"));
        }
        let mut summary = if self.size.is_some() || self.shuffle { self.hold(run)? } else { self.stream(run)? };
        [KEPT, FILTERED_OUT].into_iter().for_each(|counter| summary.add(counter, 0));
        if summary.puzzles() > 0 && summary.get(FILTERED_OUT) == summary.puzzles() {
            summary.warnings.push("no row passes every filter".to_owned());
        }
        Ok(summary)
    }

    fn job(&self) -> Job {
        let has_keys = !self.filters.is_empty() || self.balance.is_some();
        keys::paced(Job::new("sample", &[DETAIL]).with_columns().with_names(has_keys), self.scale)
    }

    fn stream(&self, run: Run<'_>) -> Result<Summary> {
        let (format, simd) = (run.writing()?.format, run.simd);
        let job = self.job().resumable(json!({ "where": self.filters, "full": self.scale == Scale::Full }));
        let init = || Lanes::new(simd);
        run.stream(job, init, |lanes, batch, out| {
            let rows = self.matching(&mut Properties::new(batch, lanes, self.scale, &out.stop_signal()), batch, out)?;
            out.count(KEPT, rows.len() as u64);
            write_rows(batch, &rows, format, out)
        })
    }

    fn matching(&self, properties: &mut Properties<'_>, batch: &Batch, out: &mut Out<'_>) -> Result<Vec<usize>> {
        let rows = properties.matching(&self.filters)?;
        count_malformed(batch, out);
        out.count(FILTERED_OUT, (batch.len() - rows.len()) as u64);
        Ok(rows)
    }

    fn hold(&self, mut run: Run<'_>) -> Result<Summary> {
        // Writing no rows to nowhere finds what is wrong with the columns before a long read.
        let writing = Writing { columns: self.job().columns, ..run.writing()? };
        let format = writing.format;
        let trial = Writing { format: if format.has_columns() { format } else { Format::Lines }, ..writing };
        let trial = trial.sink(Output::discard().open()?)?;
        run.output.regular_file()?;

        let (held, reservoir) = (Mutex::new(Held::beside(&run.output)), self.size.map(Reservoir::new).map(Mutex::new));
        let (numbering, shuffle, simd) = (Numbering::default(), self.shuffle.then_some(self.seed), run.simd);
        let (job, init) = (self.job().with_names(format.has_header() || run.select.is_some()), || Lanes::new(simd));
        let mut summary = run.stream_to(job, vec![trial], init, |lanes, batch, out| {
            let (first, cancelled) = (numbering.first_of(batch, out), out.stop_signal());
            write_rows(batch, &[], format, out)?;
            locked(&held).note(&batch.schema);
            let packer = Packer::new(batch, format == Format::Parquet)?;
            let mut properties = Properties::new(batch, lanes, self.scale, &cancelled);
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
        let write = |(): &mut (), batch: &Batch, out: &mut Out<'_>| {
            out.count(KEPT, batch.len() as u64);
            write_rows(batch, &batch.rows().collect::<Vec<_>>(), format, out)
        };
        summary.add_pass(run.produce(self.job(), held, || (), write)?);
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
        match key.zip(self.size).filter(|(_, size)| (1..reservoir.bin_count()).contains(size)) {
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
