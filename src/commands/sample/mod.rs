//! Filtering, sampling and shuffling whole rows.

mod reservoir;

use std::sync::Mutex;

use reservoir::{Reservoir, Share, Ticket};
use serde_json::json;

use super::{
    classes::{locked, unlocked},
    columns::{DETAIL, count_malformed},
    held::{Held, Numbering, Records, rank},
    job::Job,
    keys::{Bins, FILTERED_OUT, Filters, Key, KeyValue, Properties},
    pooling::OneSplit,
    run::Run,
    whole_rows::{KEPT, write_rows},
};
use crate::{
    error::{Error, Result},
    files::Output,
    formats::{Format, Writing},
    pipeline::{Counter, Out, Summary},
    table::{Batch, packed::Packer},
    text::{excerpt, plural, thousands},
};

#[cfg(feature = "cli")]
pub(crate) const HELP: &str = "\
Rows stay whole. With no flag, it converts between formats. Two samples of one file may share rows
and twins; export --split train=1000,test=200 takes sets that do not.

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

    /// Take as many from each bin or value of this key, and no more than the smallest has
    #[arg(long, value_name = "KEY", requires = "rows")]
    pub balance: Option<Key>,

    /// Write the rows in a random order, however many they are
    #[arg(long, conflicts_with = "resume")]
    pub shuffle: bool,

    /// The seed of the sample and of the order [default: chosen at random, and printed]
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,

    /// Let the splits that the input has share an output that does not say which is which
    #[arg(long)]
    pub pool: bool,
}

impl Sample {
    /// # Errors
    /// As for [`Dedup::run`](super::Dedup::run), and if a key is unknown, has more values than the sample has rows,
    /// or has an empty bin.
    pub fn run(&self, run: Run<'_>) -> Result<Summary, Error> {
        if self.balance.is_some() && self.rows.is_none() {
            return Err(Error::usage("a balanced sample needs a number of rows"));
        }
        let mut summary = if self.is_random() { self.hold(run)? } else { self.stream(run)? };
        summary.add(KEPT, 0);
        summary.add(FILTERED_OUT, 0);
        if summary.puzzles() > 0 && summary.get(FILTERED_OUT) == summary.puzzles() {
            summary.warnings.push("no row passes every filter".to_owned());
        }
        Ok(summary)
    }

    pub(super) fn is_random(&self) -> bool {
        self.rows.is_some() || self.shuffle
    }

    fn job<'a>(&self) -> Job<'a> {
        let has_keys = !self.filters.is_empty() || self.balance.is_some();
        self.filters.pace(Job::new("sample", &[DETAIL]).with_columns().with_names(has_keys))
    }

    fn stream(&self, run: Run<'_>) -> Result<Summary> {
        let format = run.writing()?.format;
        let one_split = OneSplit::new(self.filters.is_empty());
        run.launch(self.job().resumable(&self.filters), &|batch, out| {
            let mut properties = Properties::new(batch, &self.filters, out.workers());
            let rows = self.matching(&mut properties, batch, out)?;
            properties.report(out);
            if !self.pool {
                one_split.unless_told_apart(batch, &rows, format == Format::Lines, out)?;
            }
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

        let seed = run.seed_or_fresh(self.seed)?;
        let shuffle = self.shuffle.then_some(seed);
        let held = Mutex::new(Held::beside(&run.output));
        let reservoir = self.rows.map(Reservoir::new).map(Mutex::new);
        let numbering = Numbering::default();
        let one_split = OneSplit::new(self.filters.is_empty());
        let job = self.job().with_names(format.has_header() || run.select.is_some());
        let mut summary = run.launch(job.to(vec![trial]), &|batch, out| {
            let first = numbering.first_of(batch, out);
            write_rows(batch, &[], format, out)?;
            locked(&held).note(&batch.schema);
            let packer = Packer::new(batch, format == Format::Parquet)?;
            let mut properties = Properties::new(batch, &self.filters, out.workers());
            let mut rows = self.matching(&mut properties, batch, out)?;
            if !self.pool {
                one_split.unless_told_apart(batch, &rows, format == Format::Lines, out)?;
            }
            if let Some(reservoir) = &reservoir {
                let ticket = |row: usize| Ticket::new(seed, first + row as u64);
                // Without bins, most rows can be turned away with no lock held.
                let highest = locked(reservoir).highest_draw(&KeyValue::MISSING);
                rows.retain(|&row| ticket(row).draw <= highest);
                rows = self.offer(batch, &ticket, &rows, &mut properties, reservoir, out)?;
            }
            let ranked = rows.into_iter().map(|row| (row, rank(shuffle, first + row as u64)));
            let records = Records::of(&packer, ranked);
            locked(&held).add(&records)?;
            properties.report(out);
            Ok(())
        })?;

        let mut held = unlocked(held);
        if let Some(reservoir) = reservoir {
            let numbers = self.drain(unlocked(reservoir), &mut summary)?;
            held.keep_only(numbers.into_iter().map(|number| rank(shuffle, number)).collect());
        }
        let write = |batch: &Batch, out: &mut Out<'_>| {
            out.count(KEPT, batch.len() as u64);
            write_rows(batch, &batch.rows().collect::<Vec<_>>(), format, out)
        };
        summary.add_pass(run.launch(self.job().from(held), &write)?);
        summary.extras.insert("seed".to_owned(), seed.into());
        Ok(summary)
    }

    /// Gives the rows that are in the sample so far.
    fn offer(
        &self,
        batch: &Batch,
        ticket: &dyn Fn(usize) -> Ticket,
        rows: &[usize],
        properties: &mut Properties<'_>,
        reservoir: &Mutex<Reservoir>,
        out: &mut Out<'_>,
    ) -> Result<Vec<usize>> {
        let key = self.balance.as_ref().filter(|_| !batch.schema.is_empty());
        let values = key.map(|key| properties.values(key, rows)).transpose()?;
        let bins = key.map(|key| key.meaning_in(&batch.schema)).transpose()?.and_then(|meaning| meaning.bins);
        let mut reservoir = locked(reservoir);
        for bin in bins.iter().flat_map(Bins::all) {
            reservoir.add_bin(bin);
        }
        let mut entered = Vec::new();
        for (index, &row) in rows.iter().enumerate() {
            let bin = values.as_ref().map_or(&KeyValue::MISSING, |values| &values[index]);
            if let Some(key) = key.filter(|_| bin.is_missing()) {
                out.count(UNBINNED, 1);
                out.notice(batch.place(row), UNBINNED.0, || format!("it has no value for {key}"));
                continue;
            }
            if reservoir.offer(bin, ticket(row)) {
                entered.push(row);
            }
        }
        match key.zip(self.rows).filter(|(_, size)| (1..reservoir.bin_count()).contains(size)) {
            None => Ok(entered),
            Some((key, size)) => Err(Error::usage(format_args!(
                "{key} has more values than a sample of {} can hold; cut it into fewer bins, as in KEY:10,20",
                plural(size, "row")
            ))),
        }
    }

    /// The numbers of the rows in the sample.
    fn drain(&self, reservoir: Reservoir, summary: &mut Summary) -> Result<Vec<u64>> {
        let mut shares: Vec<_> = reservoir.into_shares().collect();
        let short = shares.iter().filter(|share| (share.rows.len() as u64) < share.wanted);
        if let Some(Share { bin, wanted, rows }) = short.min_by_key(|share| share.rows.len()) {
            let (bin, smallest) = (excerpt(bin.to_string().as_bytes()), rows.len());
            let has = format!("has {} of the {} wanted", plural(smallest as u64, "row"), thousands(*wanted));
            summary.warnings.push(match &self.balance {
                None => format!("the input falls short: it {has}"),
                Some(key) if smallest == 0 => {
                    let cause = format!("the bin {bin} of {key} is empty, so no sample is balanced");
                    let advice = match summary.get(Counter::NOT_A_NUMBER) {
                        0 => "choose other edges".to_owned(),
                        rows => format!("the value is no number in {}", plural(rows, "row")),
                    };
                    return Err(Error::usage(format_args!("{cause}; {advice}")).see("balance"));
                }
                Some(_) => format!("the bin {bin} {has}, so every bin is cut to {}", thousands(smallest as u64)),
            });
            for share in &mut shares {
                share.rows.truncate(smallest);
            }
        }
        if let Some(key) = &self.balance {
            if shares.is_empty() && summary.puzzles() > 0 {
                return Err(Error::usage(format_args!("no row has a value for {key}")).see("balance"));
            }
            let of_share = |share: &Share| json!({ "value": share.bin.to_string(), "wanted": share.wanted, "rows": share.rows.len() });
            summary.extras.insert("bins".to_owned(), shares.iter().map(of_share).collect());
        }
        Ok(shares.into_iter().flat_map(|share| share.rows).collect())
    }
}
