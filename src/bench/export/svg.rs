//! A bar chart with a panel for each corpus.
//!
//! Each panel has a linear scale of its own, so that twice as long is twice as fast, and each bar carries its figure,
//! so that a sliver still reads. The chart brings its own background, and is legible on a page of any colour.

use super::{
    figures::{self, MIXED_MARK, PARTIAL_MARK, count, counted, rounded, share},
    sections::conditions,
};
use crate::{
    bench::{CorpusReport, Measurement, Report, Timing},
    text::printable,
};

const WIDTH: f64 = 800.0;
const MARGIN: f64 = 24.0;
const ROW: f64 = 22.0;
const BAR: f64 = 14.0;
const GAP: f64 = 8.0;
const FONT: f64 = 13.0;
const WIDEST_NAME: f64 = 200.0;
/// The room for the figures after the longest bar.
const FIGURES: f64 = 190.0;

const STYLE: &str = "\
text { font: 13px system-ui, 'Segoe UI', Helvetica, Arial, sans-serif; fill: #1f2328 }
.title { font-size: 17px; font-weight: 600 }
.strong { font-weight: 600 }
.name { text-anchor: end }
.quiet { fill: #59636e }
.card { fill: #ffffff; stroke: #d1d9e0 }
.memory { fill: #2f7de1; stroke: #2f7de1 }
.process { fill: #e08a1e; stroke: #e08a1e }
.partial { fill-opacity: 0.2 }
@media (prefers-color-scheme: dark) {
  text { fill: #e6edf3 }
  .quiet { fill: #9198a1 }
  .card { fill: #0d1117; stroke: #3d444d }
}";

impl Report {
    /// A bar chart of puzzles per second, as an SVG image.
    pub fn to_svg(&self) -> String {
        let names = self.measurements().map(|result| width_of(&printable(&result.contestant)));
        let bars_left = MARGIN + names.fold(0.0, f64::max).min(WIDEST_NAME).ceil() + GAP;
        let mut chart = Chart { elements: Vec::new(), y: MARGIN + FONT, bars_left };
        chart.heading(self);
        self.corpora.iter().for_each(|corpus| chart.panel(corpus));
        chart.footnotes(self);
        chart.finish()
    }
}

/// Drawn from the top down.
struct Chart {
    elements: Vec<String>,
    /// The baseline of the current line of text.
    y: f64,
    bars_left: f64,
}

impl Chart {
    fn heading(&mut self, report: &Report) {
        self.text(MARGIN, "title", "Puzzles per second");
        let mut x = WIDTH - MARGIN;
        for timing in [Timing::WholeProcess, Timing::InMemory] {
            if report.measurements().any(|result| result.timing == timing) {
                x -= width_of(&timing.to_string());
                self.text(x, "quiet", &timing.to_string());
                self.bar(x - BAR - GAP, BAR, colour(timing));
                x -= BAR + 3.0 * GAP;
            }
        }
    }

    fn panel(&mut self, corpus: &CorpusReport) {
        self.y += 1.6 * ROW;
        let name = fit(&corpus.name, WIDTH - 2.0 * MARGIN - FIGURES);
        self.pair(MARGIN, ("strong", &name), &counted(corpus.puzzles, "puzzle"));
        let fastest = corpus.results.iter().filter_map(rate).fold(0.0, f64::max);
        for result in &corpus.results {
            self.y += ROW;
            self.text(self.bars_left - GAP, "name", &fit(&result.contestant, WIDEST_NAME));
            match rate(result) {
                Some(rate) => self.result(result, rate, fastest, result.finished < corpus.puzzles),
                None => self.text(self.bars_left, "quiet", &excuse(result, corpus.puzzles)),
            }
        }
    }

    fn result(&mut self, result: &Measurement, rate: f64, fastest: f64, is_partial: bool) {
        let length = (rate / fastest * (WIDTH - MARGIN - FIGURES - self.bars_left)).max(1.0);
        let (shade, mark) = if is_partial { (" partial", PARTIAL_MARK) } else { ("", "") };
        self.bar(self.bars_left, length, &format!("{}{shade}", colour(result.timing)));
        let ratio = figures::ratio(result).unwrap_or_default();
        self.pair(self.bars_left + length + GAP, ("rate", &(rounded(rate) + mark)), &ratio);
    }

    fn footnotes(&mut self, report: &Report) {
        let [hardware, task] = conditions(report);
        let mut notes = vec![format!("{task}. Each panel has its own scale.")];
        if report.measurements().any(|result| result.ratio.is_some()) {
            notes.push(format!("Ratios are to {}.", fit(&report.baseline, WIDEST_NAME)));
        }
        if report.measurements().any(|result| result.mixed_ratio) {
            notes.push(format!("{MIXED_MARK} Not like for like: an in-memory time against a whole process."));
        }
        let is_stopped = |it: &CorpusReport| it.results.iter().any(|result| (1..it.puzzles).contains(&result.finished));
        if report.corpora.iter().any(is_stopped) {
            let budget = report.budget_seconds;
            notes.push(format!(
                "{PARTIAL_MARK} Rests on a run that was stopped after {budget} s, part-way through the file."
            ));
        }
        self.y += 0.6 * ROW;
        for note in notes.iter().chain([&hardware]) {
            self.y += 0.85 * ROW;
            self.text(MARGIN, "quiet", &fit(note, WIDTH - 2.0 * MARGIN));
        }
    }

    fn text(&mut self, x: f64, class: &str, text: &str) {
        self.elements.push(format!(r#"<text x="{x:.1}" y="{:.1}" class="{class}">{}</text>"#, self.y, escape(text)));
    }

    /// Some text, and a quieter remark after it.
    fn pair(&mut self, x: f64, (class, text): (&str, &str), remark: &str) {
        let (y, text, remark) = (self.y, escape(text), escape(remark));
        self.elements.push(format!(
            r#"<text x="{x:.1}" y="{y:.1}"><tspan class="{class}">{text}</tspan> <tspan dx="6" class="quiet">{remark}</tspan></text>"#
        ));
    }

    fn bar(&mut self, x: f64, length: f64, class: &str) {
        let y = self.y - (BAR + 0.7 * FONT) / 2.0;
        self.elements
            .push(format!(r#"<rect x="{x:.1}" y="{y:.1}" width="{length:.1}" height="{BAR}" class="{class}"/>"#));
    }

    fn finish(self) -> String {
        let (height, elements) = ((self.y + MARGIN).round(), self.elements.join("\n"));
        let (card_width, card_height) = (WIDTH - 1.0, height - 1.0);
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}">
<title>Puzzles per second for each Sudoku solver</title>
<style>
{STYLE}
</style>
<rect x="0.5" y="0.5" width="{card_width}" height="{card_height}" rx="8" class="card"/>
{elements}
</svg>
"#
        )
    }
}

/// A solver that gave up gets no bar, or it would often have the longest.
fn rate(result: &Measurement) -> Option<f64> {
    result.puzzles_per_second.filter(|_| result.is_comparable())
}

fn excuse(result: &Measurement, puzzles: usize) -> String {
    match result.finished {
        0 => "finished no puzzle in time".to_owned(),
        finished if finished < puzzles => {
            format!("left {} of the first {} undecided", count(result.undecided), count(finished))
        }
        _ => format!("left {} undecided", share(result.undecided as f64 / puzzles as f64)),
    }
}

fn colour(timing: Timing) -> &'static str {
    match timing {
        Timing::InMemory => "memory",
        Timing::WholeProcess => "process",
    }
}

/// The viewer chooses the font, so this is a generous estimate.
fn width_of(text: &str) -> f64 {
    let ems = |character| match character {
        ' ' | '.' | ',' | ':' | ';' | '-' | '/' | '(' | ')' | 'f' | 'i' | 'j' | 'l' | 'r' | 't' => 0.4,
        'm' | 'w' | 'M' | 'W' | '@' | '%' => 1.0,
        'a'..='z' | '0'..='9' => 0.64,
        '!'..='~' => 0.8,
        _ => 1.1,
    };
    FONT * text.chars().map(ems).sum::<f64>()
}

/// Cuts out the middle, since paths and the names of variants differ at their ends.
fn fit(text: &str, width: f64) -> String {
    let text = printable(text);
    if width_of(&text) <= width {
        return text.into_owned();
    }
    let characters: Vec<char> = text.chars().collect();
    let ends = |kept: usize| characters[..kept].iter().chain(&['…']).chain(&characters[characters.len() - kept..]);
    let shortened = (0..=characters.len() / 2).map(|kept| ends(kept).collect::<String>());
    shortened.take_while(|text| width_of(text) <= width).last().unwrap_or_default()
}

/// XML has no way at all to write the last two.
fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
