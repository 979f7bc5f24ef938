//! A model's marks, for people and for programs.

use std::{fmt, io::Write};

use serde_json::{Map, Value, json};

use super::{Groups, Marks};
use crate::{
    Format, Summary,
    output::write_loose,
    text::{decode, printable, thousands},
};

/// What [`Run::score`](crate::Run::score) found. It prints as the command line shows it.
#[derive(Clone, Debug)]
pub struct Score {
    summary: Summary,
    reading: Option<String>,
    overall: Marks,
    by: Option<String>,
    groups: Vec<(String, Marks)>,
}

impl Score {
    pub(super) fn new(mut summary: Summary, reading: Option<String>, by: Option<&str>, groups: Groups) -> Score {
        let mut overall = Marks::default();
        groups.values().for_each(|&marks| overall.add(marks));
        let mut groups: Vec<_> = groups.into_iter().filter(|_| by.is_some()).collect();
        groups.sort_by(|(a, _), (b, _)| leading_number(a).total_cmp(&leading_number(b)).then_with(|| a.cmp(b)));
        let groups = groups.into_iter().map(|(value, marks)| (decode(&value).into_owned(), marks)).collect();
        summary.extras.extend(members(None, &overall));
        let mut score = Score { summary, reading, overall, by: by.map(str::to_owned), groups };
        if let Some(by) = by {
            let groups = score.groups().map(|(value, marks)| Value::Object(members(Some(value), marks))).collect();
            score.summary.extras.extend([("by".to_owned(), json!(by)), ("groups".to_owned(), Value::Array(groups))]);
        }
        score
    }

    /// The rows and predictions that were at fault, and the time. Its JSON is the whole report.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// The marks of all the predictions.
    pub fn overall(&self) -> &Marks {
        &self.overall
    }

    /// The marks for each value of the chosen column: numbers in order, then text.
    pub fn groups(&self) -> impl Iterator<Item = (&str, &Marks)> {
        self.groups.iter().map(|(value, marks)| (value.as_str(), marks))
    }

    /// The groups, then all rows together, which have no value.
    fn rows(&self) -> impl Iterator<Item = (Option<&str>, &Marks)> {
        self.groups().map(|(value, marks)| (Some(value), marks)).chain([(None, &self.overall)])
    }

    pub(super) fn encode(&self, format: Format) -> Vec<u8> {
        match format {
            Format::Csv => self.table(','),
            Format::Tsv => self.table('\t'),
            Format::Jsonl => {
                let lines = self.rows().map(|(value, marks)| format!("{}\n", Value::Object(members(value, marks))));
                lines.collect::<String>().into_bytes()
            }
            _ => self.to_string().into_bytes(),
        }
    }

    fn table(&self, delimiter: char) -> Vec<u8> {
        let names = self.overall.fractions().map(|(name, _)| format!("{delimiter}{name}"));
        let mut bytes = format!("value{delimiter}scored{}\n", names.concat()).into_bytes();
        for (value, marks) in self.rows() {
            let value = value.unwrap_or("all");
            match value.parse::<f64>() {
                Ok(_) => _ = write!(bytes, "{value}{delimiter}"),
                Err(_) => write_loose(value.as_bytes(), delimiter as u8, &mut bytes),
            }
            let fractions = marks.fractions().map(|(_, fraction)| format!("{delimiter}{fraction}"));
            _ = writeln!(bytes, "{}{}", marks.scored(), fractions.concat());
        }
        bytes
    }
}

/// Infinite for text. `7.5+` is a rating.
fn leading_number(value: &[u8]) -> f64 {
    decode(value).trim_end_matches('+').parse().unwrap_or(f64::INFINITY)
}

fn members(value: Option<&str>, marks: &Marks) -> Map<String, Value> {
    let fractions = marks.fractions().into_iter().map(|(key, fraction)| (key, json!(fraction)));
    let all = fractions.chain([("scored", json!(marks.scored()))]).chain(value.map(|value| ("value", json!(value))));
    all.map(|(key, value)| (key.to_owned(), value)).collect()
}

/// One wrong prediction in a million must not be rounded away.
fn percentage(fraction: f64) -> String {
    match fraction {
        _ if fraction.is_nan() => "-".to_owned(),
        0.0 | 1.0 => format!("{:.2}%", 100.0 * fraction),
        _ => format!("{:.2}%", (100.0 * fraction).clamp(0.01, 99.99)),
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let title = printable(self.by.as_deref().unwrap_or_default());
        let width = self.groups().map(|(value, _)| printable(value).chars().count()).max().unwrap_or(0);
        let width = width.max(title.chars().count()).clamp("all".len(), 60);
        write!(f, "{title:<width$} {:>10}", "scored")?;
        self.overall.fractions().iter().try_for_each(|(name, _)| write!(f, "  {:>7}", name.replace('_', " ")))?;
        for (value, marks) in self.rows() {
            write!(f, "\n{:<width$} {:>10}", printable(value.unwrap_or("all")), thousands(marks.scored()))?;
            for (name, fraction) in marks.fractions() {
                write!(f, "  {:>1$}", percentage(fraction), name.len().max(7))?;
            }
        }
        writeln!(f)?;
        self.reading.iter().try_for_each(|reading| writeln!(f, "Predictions were read from {reading}."))
    }
}
