//! The marks of a whole run, for people and for programs.

use std::{fmt, io::Write};

use serde_json::{Map, Value, json};

use super::{groups::Groups, predictions::Understood};
use crate::{
    Format, Summary,
    formats::write_loose,
    mark::Marks,
    text::{excerpt, printable, thousands},
};

/// What [`Score`](super::Score) found. It prints as a table.
#[derive(Clone, Debug)]
pub struct Scorecard {
    summary: Summary,
    reading: Understood,
    overall: Marks,
    by: Option<String>,
    groups: Vec<(String, Marks)>,
}

impl Scorecard {
    pub(super) fn new(summary: Summary, reading: Understood, by: Option<String>, groups: Groups) -> Scorecard {
        let mut groups = groups.into_sorted();
        let overall = groups.iter().map(|group| group.1).sum();
        groups.retain(|_| by.is_some());
        let mut card = Scorecard { summary, reading, overall, by, groups };
        let with_diagnosis = |value, marks: &Marks| {
            let mut members = members(value, marks);
            members.extend([("parsed".into(), json!(marks.parsed())), ("conflicts".into(), json!(marks.conflicts()))]);
            members
        };
        let mut extras = with_diagnosis(None, &card.overall);
        extras.insert("prediction_column".into(), json!(card.prediction_column()));
        if let Some(by) = &card.by {
            let groups = card.groups().map(|(value, marks)| Value::Object(with_diagnosis(Some(value), marks)));
            extras.extend([("by".into(), json!(by)), ("groups".into(), groups.collect())]);
        }
        card.summary.extras.append(&mut extras);
        card.summary.remarks.extend(card.place().map(|place| format!("read predictions from {place}")));
        card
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

    /// The column of a table, or the array of an archive, that was marked.
    pub fn prediction_column(&self) -> Option<&str> {
        match &self.reading {
            Understood::Column(name) | Understood::Tokens(Some(name), ..) => Some(name),
            _ => None,
        }
    }

    fn place(&self) -> Option<String> {
        Some(match &self.reading {
            Understood::Lines => return None,
            Understood::Column(name) => format!("column {}", excerpt(name.as_bytes())),
            Understood::Tokens(None, first, last) => format!("tokens {first} to {last}"),
            Understood::Tokens(Some(name), first, last) => {
                format!("array {}, tokens {first} to {last}", excerpt(name.as_bytes()))
            }
        })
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
        let names = fractions(&self.overall).map(|(name, _)| format!("{delimiter}{name}"));
        let mut bytes = format!("value{delimiter}scored{}\n", names.concat()).into_bytes();
        for (value, marks) in self.rows() {
            let value = value.unwrap_or("all");
            match value.parse::<f64>() {
                Ok(_) => _ = write!(bytes, "{value}{delimiter}"),
                Err(_) => write_loose(value.as_bytes(), delimiter as u8, &mut bytes),
            }
            let fractions = fractions(marks).map(|(_, fraction)| format!("{delimiter}{fraction}"));
            _ = writeln!(bytes, "{}{}", marks.scored(), fractions.concat());
        }
        bytes
    }
}

fn fractions(marks: &Marks) -> [(&'static str, f64); 5] {
    [
        ("exact", marks.exact()),
        ("valid", marks.valid()),
        ("givens_kept", marks.givens_kept()),
        ("cell_accuracy", marks.cell_accuracy()),
        ("blank_accuracy", marks.blank_accuracy()),
    ]
}

fn members(value: Option<&str>, marks: &Marks) -> Map<String, Value> {
    let fractions = fractions(marks).into_iter().map(|(key, fraction)| (key, json!(fraction)));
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

impl fmt::Display for Scorecard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let title = printable(self.by.as_deref().unwrap_or_default());
        let width = self.groups().map(|(value, _)| printable(value).chars().count()).max().unwrap_or(0);
        let width = width.max(title.chars().count()).clamp("all".len(), 60);
        write!(f, "{title:<width$} {:>10}", "scored")?;
        fractions(&self.overall).iter().try_for_each(|(name, _)| write!(f, "  {:>7}", name.replace('_', " ")))?;
        for (value, marks) in self.rows() {
            write!(f, "\n{:<width$} {:>10}", printable(value.unwrap_or("all")), thousands(marks.scored()))?;
            for (name, fraction) in fractions(marks) {
                write!(f, "  {:>1$}", percentage(fraction), name.len().max(7))?;
            }
        }
        writeln!(f)?;
        self.place().iter().try_for_each(|place| writeln!(f, "Predictions were read from {place}."))
    }
}
