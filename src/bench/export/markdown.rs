//! Tables for a web page.

use super::sections::{Section, conditions, sections};
use crate::{bench::Report, text::printable};

impl Report {
    /// A table for each corpus, then the warnings, in GitHub's Markdown.
    pub fn to_markdown(&self) -> String {
        let mut paragraphs = vec![escape(&(conditions(self).join(". ") + "."))];
        for section in sections(self) {
            paragraphs.extend([format!("### {}", escape(&section.title)), table(&section)]);
            paragraphs.extend(section.notes.iter().map(|note| escape(note)));
        }
        paragraphs.extend(self.warnings.iter().map(|warning| format!("Warning: {}.", escape(warning))));
        paragraphs.join("\n\n") + "\n"
    }
}

fn table(section: &Section) -> String {
    let mut rows: Vec<Vec<_>> = section.rows().map(|row| row.map(escape).collect()).collect();
    rows.insert(1, section.columns.iter().map(|it| if it.is_numeric { "---:" } else { "---" }.to_owned()).collect());
    rows.iter().map(|cells| format!("| {} |", cells.join(" | "))).collect::<Vec<_>>().join("\n")
}

fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for character in printable(text).chars() {
        if r"\`*_[]<>|&#~$".contains(character) {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}
