//! Bar charts, as SVG images with several panels.
//!
//! Each panel has a linear scale of its own, so that twice as long is twice as much, and each bar carries its figure,
//! so that a sliver still reads. The chart brings its own background, and is legible on a page of any colour.

use crate::text::printable;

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
.blue { fill: #2f7de1; stroke: #2f7de1 }
.orange { fill: #e08a1e; stroke: #e08a1e }
.faint { fill-opacity: 0.2 }
@media (prefers-color-scheme: dark) {
  text { fill: #e6edf3 }
  .quiet { fill: #9198a1 }
  .card { fill: #0d1117; stroke: #3d444d }
}";

#[derive(Clone, Copy)]
pub(crate) enum Colour {
    Blue,
    Orange,
}

impl Colour {
    fn class(self) -> &'static str {
        ["blue", "orange"][self as usize]
    }
}

/// Drawn from the top down.
pub(crate) struct Chart {
    elements: Vec<String>,
    /// The baseline of the current line of text.
    y: f64,
    bars_left: f64,
}

impl Chart {
    /// A chart with room for rows of these names.
    pub fn new(heading: &str, names: impl Iterator<Item = impl AsRef<str>>) -> Chart {
        let widest = names.map(|name| width_of(&printable(name.as_ref()))).fold(0.0, f64::max);
        let bars_left = MARGIN + widest.min(WIDEST_NAME).ceil() + GAP;
        let mut chart = Chart { elements: Vec::new(), y: MARGIN + FONT, bars_left };
        chart.text(MARGIN, "title", heading);
        chart
    }

    /// A name as its row shows it.
    pub fn short_name(name: &str) -> String {
        fit(name, WIDEST_NAME)
    }

    pub fn legend(&mut self, entries: impl DoubleEndedIterator<Item = (Colour, String)>) {
        let mut x = WIDTH - MARGIN;
        for (colour, meaning) in entries.rev() {
            x -= width_of(&meaning);
            self.text(x, "quiet", &meaning);
            self.rectangle(x - BAR - GAP, BAR, colour.class());
            x -= BAR + 3.0 * GAP;
        }
    }

    pub fn panel(&mut self, name: &str, remark: &str) {
        self.y += 1.6 * ROW;
        self.pair(MARGIN, ("strong", &fit(name, WIDTH - 2.0 * MARGIN - FIGURES)), remark);
    }

    /// Starts a row, which then gets a [bar](Chart::bar) or an [excuse](Chart::excuse).
    pub fn row(&mut self, name: &str) {
        self.y += ROW;
        self.text(self.bars_left - GAP, "name", &Chart::short_name(name));
    }

    /// A bar with this share of the longest one's length.
    pub fn bar(&mut self, share: f64, colour: Colour, is_faint: bool, [figure, remark]: [&str; 2]) {
        let length = (share * (WIDTH - MARGIN - FIGURES - self.bars_left)).max(1.0);
        self.rectangle(self.bars_left, length, &[colour.class(), if is_faint { " faint" } else { "" }].concat());
        self.pair(self.bars_left + length + GAP, ("rate", figure), remark);
    }

    pub fn excuse(&mut self, text: &str) {
        self.text(self.bars_left, "quiet", text);
    }

    pub fn footnotes(&mut self, notes: &[String]) {
        self.y += 0.6 * ROW;
        for note in notes {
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

    fn rectangle(&mut self, x: f64, length: f64, class: &str) {
        let y = self.y - (BAR + 0.7 * FONT) / 2.0;
        self.elements
            .push(format!(r#"<rect x="{x:.1}" y="{y:.1}" width="{length:.1}" height="{BAR}" class="{class}"/>"#));
    }

    /// `title` is for those who cannot see the picture.
    pub fn finish(self, title: &str) -> String {
        let (height, elements) = ((self.y + MARGIN).round(), self.elements.join("\n"));
        let (card_width, card_height) = (WIDTH - 1.0, height - 1.0);
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}">
<title>{title}</title>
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
