//! What one line is, in a file that has a line for each row of a grid.

use super::{cell_in_field, line};
use crate::{
    grid::{Notation, Pencilmarks, Shape, is_rule, is_separator},
    text::{decode, is_letter, is_placeholder, trimmed},
};

/// The digits of a row, then zeros.
pub(crate) type RowDigits = [u8; Shape::MAX_SIDE];

pub(crate) enum GridLine {
    Row(RowDigits),
    /// A row of pencilmarks.
    Candidates([u16; 9]),
    /// A row with too few cells, too many or a foreign one, and which.
    BadRow(String),
    /// A whole puzzle on one line, sound or not.
    Puzzle,
    Empty,
    Rule,
    Comment,
    Label,
}

/// Blanks that also draw rules, the comma that stands for an empty field, and the space between two bars. A line of
/// these alone is a row only in a file that is known to use them.
const DOUBTFUL_MARKS: &[u8] = b"-_*, ";

/// How a file draws its grids.
#[derive(Clone, Default)]
pub(crate) struct Drawing {
    /// The doubtful marks that it uses for blanks.
    marks: Vec<u8>,
    /// Whether each row starts with its number or its letter.
    pub has_row_names: bool,
}

impl Drawing {
    pub fn of(lines: &[&[u8]], notation: Notation) -> Drawing {
        let bare = Classifier::new(notation, &Drawing { marks: DOUBTFUL_MARKS.to_vec(), has_row_names: false });
        let named_rows = lines.iter().filter_map(|line| split_row_name(line)).filter(|(_, rest)| bare.is_row(rest));
        let places: Vec<u32> = named_rows.map(|(place, _)| place).collect();
        let has_row_names = places.windows(notation.shape.side()).any(counts_up);
        let mut used = Vec::new();
        for &line in lines.iter().filter(|line| line.len() < MAX_LINE_BYTES) {
            let row = split_row_name(line).filter(|_| has_row_names).map_or(line, |(_, rest)| rest);
            if let Some((_, marks)) = bare.cells(row).filter(|(digits, _)| *digits != RowDigits::default()) {
                used.extend(marks);
            }
        }
        Drawing { marks: DOUBTFUL_MARKS.iter().copied().filter(|mark| used.contains(mark)).collect(), has_row_names }
    }

    /// Whether blanks are empty fields, as in a spreadsheet.
    pub fn has_empty_fields(&self) -> bool {
        self.marks.contains(&b',')
    }
}

pub(crate) fn counts_up<T: Copy + Into<u32>>(numbers: &[T]) -> bool {
    numbers.windows(2).all(|pair| pair[0].into() + 1 == pair[1].into())
}

/// Whether a line has more fields than a 9x9 grid, each empty or one number. Nine of them are no lists of candidates.
fn is_of_larger_sheet(line: &[u8]) -> bool {
    let mut fields = line.split(|byte| b",;\t".contains(byte));
    fields.clone().count() > 10 && fields.all(|field| field.len() <= 2 && field.iter().all(u8::is_ascii_digit))
}

/// The place of a row that is named as `3`, `r3` or `C`, and what follows its name.
fn split_row_name(line: &[u8]) -> Option<(u32, &[u8])> {
    let line = line.trim_ascii_start();
    let end = line.iter().position(|byte| b",;\t |:".contains(byte))?;
    let place = match str::from_utf8(&line[..end]).ok()?.trim_end_matches(".0").trim_matches(['"', '.', ')']) {
        name if name.len() == 1 && name.starts_with(char::is_alphabetic) => name.as_bytes()[0].into(),
        name => name.trim_start_matches(char::is_alphabetic).parse::<u8>().ok()?.into(),
    };
    Some((place, &line[end + usize::from(line[end] != b'|')..]))
}

/// Sniffing does not study longer lines.
const MAX_LINE_BYTES: usize = 16 * Shape::MAX_SIDE;

const SEPARATOR: u8 = 0x40;
const OTHER: u8 = 0x80;

pub(crate) struct Classifier {
    notation: Notation,
    drawing: Drawing,
    /// For each byte its digit, if there is no doubt of that.
    table: [u8; 256],
}

impl Classifier {
    pub fn new(notation: Notation, drawing: &Drawing) -> Classifier {
        let table = std::array::from_fn(|byte| match byte as u8 {
            _ if notation.blank.is_some() || notation.has_pencilmarks || drawing.has_row_names => OTHER,
            b' ' | b'\t' | b',' | b'|' => SEPARATOR,
            byte if DOUBTFUL_MARKS.contains(&byte) => OTHER,
            byte => notation.cell_value(byte).unwrap_or(OTHER),
        });
        Classifier { notation, drawing: drawing.clone(), table }
    }

    #[inline(always)]
    pub fn classify(&self, line: &[u8]) -> GridLine {
        match self.plain_row(line) {
            Some(row) => GridLine::Row(row),
            None if line.is_empty() => GridLine::Empty,
            None if self.drawing.has_row_names => self.classify_named(line),
            None => self.classify_slowly(line),
        }
    }

    /// A row of the usual cells and separators, which is nearly every line.
    #[inline(always)]
    pub fn plain_row(&self, line: &[u8]) -> Option<RowDigits> {
        // With a side that the compiler knows, the usual loops are unrolled.
        if self.notation.shape == Shape::CLASSIC {
            self.row_of(9, line)
        } else {
            self.row_of(self.notation.shape.side(), line)
        }
    }

    #[inline(always)]
    fn row_of(&self, side: usize, line: &[u8]) -> Option<RowDigits> {
        let value = |byte: u8| self.table[usize::from(byte)];
        // The digits gather in a register, from the last, since bytes stored one by one are slow to load as a whole.
        let (mut digits, mut count, mut seen) = (0u128, 0, 0);
        let mut add = |digit: u8| (digits, count, seen) = (digits << 8 | u128::from(digit), count + 1, seen | digit);
        match line.as_chunks() {
            _ if line.len() == side => line.iter().rev().for_each(|&byte| add(value(byte))),
            (pairs, &[last])
                if pairs.len() + 1 == side
                    && pairs.iter().all(|pair| pair[1] == pairs[0][1])
                    && value(pairs[0][1]) == SEPARATOR =>
            {
                add(value(last));
                for &[cell, _] in pairs.iter().rev() {
                    add(value(cell));
                }
            }
            _ => {
                let runs = line.split(|&byte| value(byte) == SEPARATOR).filter(|run| !run.is_empty()).rev();
                let runs = runs.inspect(|run| run.iter().rev().for_each(|&byte| add(value(byte)))).count();
                // Many short runs, or a few among empty fields, may be numbers such as `12` and `4.0`.
                let has_fields = || line.iter().filter(|byte| b",\t".contains(byte)).count() + 1 >= side;
                if runs != side && (2 * runs >= side || has_fields()) {
                    return None;
                }
            }
        }
        (count == side && seen < SEPARATOR).then(|| digits.to_le_bytes())
    }

    pub fn is_row(&self, line: &[u8]) -> bool {
        line.len() < MAX_LINE_BYTES && matches!(self.classify(line), GridLine::Row(_) | GridLine::Candidates(_))
    }

    /// Where rows have names, a line of numbers that has none names the columns.
    fn classify_named(&self, line: &[u8]) -> GridLine {
        let row = split_row_name(line).map(|(_, rest)| self.classify_slowly(rest));
        match (row, self.classify_slowly(line)) {
            (Some(GridLine::Row(digits)), _) => GridLine::Row(digits),
            (Some(GridLine::BadRow(_)), GridLine::Row(digits)) if counts_up(&digits[..self.notation.shape.side()]) => {
                GridLine::Label
            }
            (Some(GridLine::BadRow(cause)), _) => GridLine::BadRow(cause),
            _ if line::is_empty(line) => GridLine::Empty,
            (None, GridLine::Row(_) | GridLine::BadRow(_)) => GridLine::Label,
            (_, whole) => whole,
        }
    }

    fn classify_slowly(&self, line: &[u8]) -> GridLine {
        // The dashes of a list in YAML are no blanks.
        let dashes = line.iter().take_while(|byte| b"- ".contains(byte)).count();
        let line = if line[dashes..].starts_with(b"[") { &line[dashes..] } else { line };
        // A grid in a program starts after its name, as in `board = [[5, 3`.
        let line = &line[line.windows(2).position(|pair| pair == b"[[").unwrap_or(0)..];
        let is_foreign = |byte: u8| byte.is_ascii_alphabetic() && self.notation.cell_value(byte).is_none();
        let starts_with_word =
            matches!(*line, [first, second, ..] if first != second && is_foreign(first) && is_foreign(second));
        let is_short = line.len() <= self.notation.shape.cells() / 2;
        if starts_with_word && is_short && self.notation.blank.is_none() && !is_placeholder(line) {
            return GridLine::Label;
        }
        let lists = self.notation.has_pencilmarks.then(|| Pencilmarks::parse_row(&decode(line))).flatten();
        if let Some(lists) = lists.filter(|lists| (2..18).contains(&lists.len()) && !is_of_larger_sheet(line)) {
            let fault = || GridLine::BadRow(format!("has {} lists of candidates, not 9", lists.len()));
            return lists[..].try_into().map_or_else(|_| fault(), GridLine::Candidates);
        }
        let is_sure = |mark: &u8| !DOUBTFUL_MARKS.contains(mark) || self.drawing.marks.contains(mark);
        match self.cells(line) {
            Some((row, marks)) if marks.iter().any(is_sure) => GridLine::Row(row),
            _ if line::is_empty(line) => GridLine::Empty,
            _ if is_rule(&decode(line)) => GridLine::Rule,
            _ if is_placeholder(line) => GridLine::Puzzle,
            _ if line::is_comment(line) => GridLine::Comment,
            _ if line::filler(line).is_some() => GridLine::Label,
            _ => self.classify_odd(line),
        }
    }

    /// A row's digits, and the first character of each as it is written.
    fn cells(&self, line: &[u8]) -> Option<(RowDigits, Vec<u8>)> {
        // NumPy saves 4 as `4.000e+00`, where the plus is no gap.
        let text = decode(line).replace("0e+0", "0e0");
        let text = self.notation.with_usual_blanks(text.trim_matches(['\u{feff}', '\x1a']));
        let collect = |fields: &mut dyn Iterator<Item = &str>| {
            let (mut row, mut marks) = (RowDigits::default(), Vec::new());
            for field in fields {
                *row.get_mut(marks.len())? = cell_in_field(field.as_bytes(), self.notation)?;
                marks.push(field.bytes().next().unwrap_or(b','));
            }
            (marks.len() == self.notation.shape.side()).then_some((row, marks))
        };
        let is_gap = |c: char| is_separator(c) || c == ':' || c == '+';
        let (side, words) = (self.notation.shape.side(), || text.split(is_gap).filter(|word| !word.is_empty()));
        // Numbers such as `12` and `4.0` must not make up for empty fields, or for missing ones.
        let (runs, has_fields) = (words().count(), text.split([',', ';', '\t']).count() >= side);
        let has_numbers = runs != side && (has_fields && runs > 1 || side > 9 && 2 * runs > side);
        let by_character = collect(&mut text.matches(|c| !is_gap(c))).filter(|_| !has_numbers);
        let by_field = |delimiter| collect(&mut text.split(delimiter).map(|field| field.trim_matches([' ', '"'])));
        by_character
            .or_else(|| [',', ';', '\t'].into_iter().find_map(by_field))
            .or_else(|| {
                // With few digits, `07` is more likely two cells than one.
                let is_one_cell = |word: &&str| word.len() == 1 || word.contains('.') || side > 9;
                collect(&mut words()).filter(|_| words().all(|word| is_one_cell(&word)))
            })
            .or_else(|| self.cells_between_bars(&text))
    }

    /// The same for a row whose blanks are spaces, so that a cell is known by its place between two bars.
    fn cells_between_bars(&self, text: &str) -> Option<(RowDigits, Vec<u8>)> {
        let (side, is_bar) = (self.notation.shape.side(), |c: char| "|│┃║".contains(c));
        let groups: Vec<&str> = text.trim().strip_prefix(is_bar)?.strip_suffix(is_bar)?.split(is_bar).collect();
        let (count, width) = (side / groups.len(), groups[0].len());
        let is_even = side.is_multiple_of(groups.len()) && groups.iter().all(|group| group.len() == width);
        if !is_even || groups.len() < 2 || width < count {
            return None;
        }
        let (mut digits, mut marks, pitch) = (RowDigits::default(), Vec::new(), width / count);
        for group in groups {
            for place in 0..count {
                let end = if place + 1 == count { width } else { (place + 1) * pitch };
                let cell = group.get(place * pitch..end)?.trim();
                // Beside another mark for blanks, a space is a cell that has been lost.
                let digit = cell_in_field(cell.as_bytes(), self.notation);
                digits[marks.len()] = digit.filter(|&digit| digit != 0 || cell.is_empty())?;
                marks.push(cell.bytes().next().unwrap_or(b' '));
            }
        }
        Some((digits, marks))
    }

    fn classify_odd(&self, line: &[u8]) -> GridLine {
        let (text, shape) = (decode(trimmed(line)), self.notation.shape);
        let is_cell = |c: char| u8::try_from(c).is_ok_and(|byte| self.notation.cell_value(byte).is_some());
        let symbols: Vec<char> = text.chars().filter(|&c| !is_separator(c)).collect();
        let cells = symbols.iter().filter(|&&c| is_cell(c)).count();
        let words = text.split(is_separator).filter(|word| !word.is_empty()).count();
        let is_word = |pair: &[char]| {
            (pair[0] != pair[1] || !pair[0].is_ascii()) && pair.iter().all(|&c| is_letter(c) && !is_cell(c))
        };
        let has_word = symbols.windows(2).any(is_word);
        let starts_with_word = symbols.windows(2).next().is_some_and(is_word);
        match decode(line).chars().enumerate().find(|&(_, c)| !is_cell(c) && !is_separator(c)) {
            _ if cells > shape.cells() / 2 && line::holds_grid(line, self.notation) => GridLine::Puzzle,
            _ if symbols.is_empty() => GridLine::Rule,
            None if shape.side() > 9 && 2 * words > shape.side() && words != shape.side() => {
                GridLine::BadRow(format!("has {words} numbers, not {}", shape.side()))
            }
            None => GridLine::BadRow(format!("has {cells} cells, not {}", shape.side())),
            // Where letters are digits, most of a title's may be too.
            Some((_, c)) if c.is_alphabetic() && shape.side() > 9 && 3 * symbols.len() <= 2 * shape.side() => {
                GridLine::Label
            }
            Some(_) if starts_with_word || (has_word || symbols.len() <= 4) && cells * 3 <= symbols.len() * 2 => {
                GridLine::Label
            }
            Some((index, c)) => {
                GridLine::BadRow(format!("has {c:?} at position {}, which is not a digit or a blank", index + 1))
            }
        }
    }
}
