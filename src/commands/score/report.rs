//! The marks of a whole run, for people and for programs.

use std::{fmt, io::Write};

use serde_json::{Map, Value, json};

use super::{attempts::Attempts, groups::Groups, predictions::Understood};
use crate::{
    error::Error,
    formats::{Format, write_loose},
    mark::Marks,
    pipeline::Summary,
    text::{excerpt, printable, thousands},
};

/// What [`Score`](super::Score) found. It prints as a table.
#[derive(Clone, Debug)]
pub struct Scorecard {
    summary: Summary,
    reading: Understood,
    overall: Group,
    by: Option<String>,
    groups: Vec<(String, Group)>,
    /// The values of k that are reported. There are none unless some puzzle has several predictions.
    ks: Vec<u64>,
}

#[derive(Clone, Debug)]
struct Group {
    marks: Marks,
    attempts: Attempts,
}

impl From<Attempts> for Group {
    fn from(attempts: Attempts) -> Group {
        Group { marks: attempts.marks(), attempts }
    }
}

impl Scorecard {
    pub(super) fn new(summary: Summary, reading: Understood, by: Option<String>, groups: Groups) -> Scorecard {
        let (mut groups, mut overall) = (groups.into_sorted(), Attempts::default());
        for (_, attempts) in &groups {
            overall.absorb(attempts);
        }
        groups.retain(|_| by.is_some());
        let groups = groups.into_iter().map(|(value, attempts)| (value, attempts.into())).collect();
        let mut card = Scorecard { summary, reading, ks: overall.usual_ks(), overall: overall.into(), by, groups };
        let with_diagnosis = |value, group @ Group { marks, .. }: &Group| {
            let mut members = card.members(value, group);
            members.insert("conflicts".into(), json!(marks.conflicts()));
            members
        };
        let mut extras = with_diagnosis(None, &card.overall);
        extras.insert("prediction_column".into(), json!(card.prediction_column()));
        if let Some(by) = &card.by {
            let groups = card.groups.iter().map(|(value, group)| Value::Object(with_diagnosis(Some(value), group)));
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

    /// The marks of all the puzzles. Each counts once, however many predictions it has.
    pub fn overall(&self) -> &Marks {
        &self.overall.marks
    }

    /// The mean chance that k of a puzzle's predictions, drawn without replacement, include a valid one. It is NaN if
    /// some puzzle has fewer than k.
    pub fn pass_at(&self, k: u64) -> f64 {
        self.overall.attempts.pass_at(k)
    }

    /// The marks for each value of the chosen key: numbers in order, then text.
    pub fn groups(&self) -> impl Iterator<Item = (&str, &Marks)> {
        self.groups.iter().map(|(value, group)| (value.as_str(), &group.marks))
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
    fn rows(&self) -> impl Iterator<Item = (Option<&str>, &Group)> {
        self.groups.iter().map(|(value, group)| (Some(value.as_str()), group)).chain([(None, &self.overall)])
    }

    fn names(&self) -> impl Iterator<Item = String> {
        let marks = Marks::SHARES.map(|(name, _)| name.to_owned());
        marks.into_iter().chain(self.ks.iter().map(|k| format!("pass@{k}")))
    }

    fn fractions(&self, Group { marks, attempts }: &Group) -> impl Iterator<Item = f64> {
        let marks = Marks::SHARES.map(|(_, share)| share(marks));
        marks.into_iter().chain(self.ks.iter().map(|&k| attempts.pass_at(k)))
    }

    fn members(&self, value: Option<&str>, group: &Group) -> Map<String, Value> {
        let others =
            [("scored", json!(group.marks.scored()))].into_iter().chain(value.map(|value| ("value", json!(value))));
        let fractions = self.names().zip(self.fractions(group).map(|fraction| json!(fraction)));
        fractions.chain(others.map(|(key, value)| (key.to_owned(), value))).collect()
    }

    /// A JSON map would sort its keys, and the fairest mark is to come first.
    fn json_line(&self, value: Option<&str>, group: &Group) -> String {
        let value = value.map_or(String::new(), |value| format!(r#""value":{},"#, json!(value)));
        let member = |(name, fraction): (String, f64)| format!(r#","{name}":{}"#, json!(fraction));
        let marks: String = self.names().zip(self.fractions(group)).map(member).collect();
        format!("{{{value}\"scored\":{}{marks}}}\n", group.marks.scored())
    }

    pub(super) fn encode(&self, format: Format) -> Result<Vec<u8>, Error> {
        Ok(match format {
            Format::Csv => self.table(','),
            Format::Tsv => self.table('\t'),
            Format::Jsonl => self.rows().flat_map(|(value, group)| self.json_line(value, group).into_bytes()).collect(),
            Format::Parquet => self.parquet()?,
            _ => self.to_string().into_bytes(),
        })
    }

    #[cfg(feature = "parquet")]
    fn parquet(&self) -> Result<Vec<u8>, Error> {
        use crate::table::Type;

        let rows: Vec<_> = self.rows().map(|(value, group)| self.members(value.or(Some("all")), group)).collect();
        let first = [("value".to_owned(), Type::Text), ("scored".to_owned(), Type::Integer)];
        let columns = first.into_iter().chain(self.names().map(|name| (name, Type::Decimal))).map(|(name, kind)| {
            let values = rows.iter().map(|row| row[&name].clone()).collect();
            (name, kind, values)
        });
        crate::formats::encode_report(columns.collect())
            .map_err(|error| Error::new(crate::error::ErrorKind::Internal, error))
    }

    #[cfg(not(feature = "parquet"))]
    fn parquet(&self) -> Result<Vec<u8>, Error> {
        Err(Error::usage("Parquet needs the Cargo feature `parquet`"))
    }

    fn table(&self, delimiter: char) -> Vec<u8> {
        let names: String = self.names().map(|name| format!("{delimiter}{name}")).collect();
        let mut bytes = format!("value{delimiter}scored{names}\n").into_bytes();
        for (value, group) in self.rows() {
            let value = value.unwrap_or("all");
            match value.parse::<f64>() {
                Ok(_) => _ = write!(bytes, "{value}{delimiter}"),
                Err(_) => write_loose(value.as_bytes(), delimiter as u8, &mut bytes),
            }
            let fractions: String = self.fractions(group).map(|fraction| format!("{delimiter}{fraction}")).collect();
            _ = writeln!(bytes, "{}{fractions}", group.marks.scored());
        }
        bytes
    }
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
        self.names().try_for_each(|name| write!(f, "  {:>7}", name.replace('_', " ")))?;
        for (value, group) in self.rows() {
            write!(f, "\n{:<width$} {:>10}", printable(value.unwrap_or("all")), thousands(group.marks.scored()))?;
            for (name, fraction) in self.names().zip(self.fractions(group)) {
                write!(f, "  {:>1$}", percentage(fraction), name.len().max(7))?;
            }
        }
        writeln!(f)?;
        self.place().iter().try_for_each(|place| writeln!(f, "Predictions were read from {place}."))
    }
}
