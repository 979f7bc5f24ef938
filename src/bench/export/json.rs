//! The whole report, in the one form that can be read back.

use serde::Deserialize;

use crate::{
    bench::{Report, report::FORMAT_VERSION},
    error::{Error, ErrorKind},
};

impl Report {
    /// The whole report as JSON.
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("a report holds only what JSON can") + "\n"
    }

    /// Reads what [`Report::to_json`] wrote.
    ///
    /// # Errors
    /// If the text is not a report, or has a format version that this release does not know.
    pub fn from_json(json: &str) -> Result<Report, Error> {
        #[derive(Deserialize)]
        struct Header {
            format_version: u32,
        }
        let not_a_report = |error| Error::new(ErrorKind::Input, format!("not a benchmark report in JSON: {error}"));
        match serde_json::from_str::<Header>(json).map_err(not_a_report)?.format_version {
            FORMAT_VERSION => serde_json::from_str(json).map_err(not_a_report),
            other => Err(Error::new(
                ErrorKind::Input,
                format!("the report has format version {other}, and this release reads version {FORMAT_VERSION}"),
            )),
        }
    }
}
