//! The columns of a text that has a row in each record: their names, and what stands above them.

use super::{SAMPLE_ROWS, Sample, columns, header};
use crate::{
    error::{Error, ErrorKind, Result},
    formats::syntax::{Dialect, Splitter, cell_in_field, line, names, records::Record},
    grid::Shape,
    table::{Fields, InputLayout},
};

/// What pandas writes above a grid of nine lines.
pub(super) const PANDAS_COLUMNS: &[u8] = b"0,1,2,3,4,5,6,7,8";

impl Sample<'_> {
    pub(super) fn table(self, mut dialect: Dialect) -> Result<Dialect> {
        let layout = dialect.layout();
        let is_filled = |record: &Record| line::filler(record.of(self.text)).is_none();
        // Replies need hold no grid, so all that follows their header is rows.
        let has_replies = self.reading.has_replies() && !layout.is_json();
        let first = self.records(layout).take_while(|_| has_replies).enumerate().find(|each| is_filled(&each.1));
        let own_header = first.filter(|_| layout != InputLayout::Lines).map(|each| each.0);
        let is_row =
            |record: &Record| if has_replies { is_filled(record) } else { self.is_row(record.of(self.text), layout) };
        let is_leading = |(index, record): &(usize, Record)| Some(*index) <= own_header || !is_row(record);
        let leading: Vec<Record> = self.records(layout).enumerate().take_while(is_leading).map(|each| each.1).collect();
        let rows: Vec<Record> = self.records(layout).skip(leading.len()).filter(is_row).take(SAMPLE_ROWS).collect();
        dialect.has_puzzles = !rows.is_empty() && !self.reading.has_replies();
        if layout == InputLayout::JsonLines {
            if let [only] = rows[..] {
                self.refuse_lost_puzzles(only.of(self.text))?;
            }
            self.name_members(&rows, &mut dialect);
        }
        let mut fields = self.split(&rows, &dialect);
        let mut widths: Vec<usize> = (0..rows.len()).map(|row| fields.width(row)).collect();
        widths.sort_unstable();
        let is_table = matches!(layout, InputLayout::Table { .. });
        dialect.width = widths.get(widths.len() / 2).copied().filter(|_| is_table).unwrap_or(1);
        let spread_grids = self.spread_grids(&fields, rows.len(), dialect.width);

        let likeliest =
            spread_grids.first().copied().unwrap_or_else(|| columns::likeliest(&fields, rows.len(), &dialect.schema));
        let header = own_header
            .or_else(|| self.header(&leading, &dialect, dialect.width, likeliest))
            .filter(|_| !layout.is_json());
        let header = header.filter(|_| !has_replies || own_header.is_some());
        let length = match header {
            None if has_replies => 0,
            Some(index) => index + usize::from(!self.reading.no_header),
            None => self.titles(&leading, &dialect, dialect.width),
        };
        let header = header.filter(|_| !self.reading.no_header);
        dialect.preamble = self.preamble(&leading[..length], header);
        if let Some(record) = header.map(|index| leading[index].of(self.text)) {
            let mut names = header::names_in(record, &dialect);
            if header::lacks_first_name(&names, dialect.width, likeliest) {
                names.insert(0, Vec::new());
            }
            if is_table && rows.len() < 3 {
                dialect.width = names.len().max(likeliest + 1);
            }
            (dialect.schema.names, dialect.schema.is_named, dialect.schema.header) =
                (names, true, Some(record.to_vec()));
        } else if rows.is_empty() && length == leading.len() && self.is_whole {
            return self.require_nothing_but_comments().map(|()| dialect);
        }
        if !spread_grids.is_empty() {
            dialect.spread_grids = spread_grids;
            fields = self.split(&rows, &dialect);
            self.name_spread_grids(&fields, &mut dialect);
        }
        self.choose_columns(&fields, &rows, dialect)
    }

    pub(super) fn split(self, rows: &[Record], dialect: &Dialect) -> Fields {
        let (mut fields, mut splitter) = (Fields::default(), Splitter::default());
        fields.text = self.text.to_vec();
        // A fault is found again when the row is read.
        for &record in rows {
            _ = splitter.split(record, dialect, &mut fields);
        }
        fields
    }

    pub(super) fn choose_columns(self, fields: &Fields, rows: &[Record], mut dialect: Dialect) -> Result<Dialect> {
        let (schema, count) = (&mut dialect.schema, rows.len());
        // Under a header, what is beyond it is extra. Without one, every field that was seen gets a name.
        let width = match schema.is_named && schema.layout != InputLayout::Lines {
            true => columns::likeliest(fields, count, schema) + 1,
            false => (0..count).map(|row| fields.width(row)).fold(1, usize::max),
        };
        let unnamed = schema.names.len()..width;
        schema.names.extend(unnamed.map(|column| format!("column_{}", column + 1).into_bytes()));
        let evidence = columns::choose(schema, fields, count, self.reading)?;
        if evidence.grids == 0
            && self.reading.input_format.is_none()
            && !schema.layout.is_json()
            && !schema.extracts
            && !(schema.is_named && names::is_only_for_puzzles(&schema.names[schema.puzzle.column]))
            && self.reading.column.is_none()
            && self.has_embedded_puzzle()
        {
            let cause = "no row can be read, but there are grids in its text; it can be read as free text";
            return Err(Error::new(ErrorKind::Input, cause).see("input_format text"));
        }
        dialect.is_evident = count == 1 && evidence.grids == 1 && (evidence.open_grids == 1 || schema.names.len() == 1);
        (dialect.has_evident_labels, dialect.sound_rows) = (evidence.labels > 0, evidence.grids);
        if let Some(first) = rows.get(count / 2) {
            dialect.row_bytes = first.span.range().len() + 1;
        }
        Ok(dialect)
    }

    /// Where grids start that have a field for each cell. In a longer run of such fields, an index may come first or a
    /// rating last, and the grids are where the fewest clash.
    fn spread_grids(self, fields: &Fields, rows: usize, width: usize) -> Vec<usize> {
        let (shape, cells) = (self.notation.shape, self.notation.shape.cells());
        if width < cells {
            return Vec::new();
        }
        let digit = |row: usize, column: usize| cell_in_field(fields.get(row, column).raw, self.notation);
        let columns: Vec<usize> = (0..width).collect();
        let is_cell = |&column: &usize| (0..rows).filter(|&row| digit(row, column).is_some()).count() * 10 >= rows * 9;
        let clashes = |first: usize| {
            let grid = |row: usize| -> [u8; Shape::MAX_CELLS] {
                std::array::from_fn(|cell| if cell < cells { digit(row, first + cell).unwrap_or(0) } else { 0 })
            };
            (0..rows.min(16)).filter(|&row| shape.clash(&grid(row)[..cells]).is_some()).count()
        };
        let mut starts = Vec::new();
        for mut run in columns.split(|column| !is_cell(column)) {
            while run.len() >= cells {
                let offsets = (0..=run.len() % cells).rev();
                let offset = offsets.min_by_key(|&offset| clashes(run[offset])).unwrap_or(0);
                // A spreadsheet may save any number of empty columns.
                let filled = |row| {
                    run[offset..][..cells].iter().filter(|&&column| !fields.get(row, column).raw.is_empty()).count()
                };
                if (0..rows).any(|row| filled(row) >= shape.side()) {
                    starts.push(run[offset]);
                }
                run = &run[offset + cells..];
            }
        }
        starts
    }

    /// Puts one name in place of those of a grid's cells.
    fn name_spread_grids(self, fields: &Fields, dialect: &mut Dialect) {
        let (names, cells) = (&mut dialect.schema.names, self.notation.shape.cells());
        for (index, &first) in dialect.spread_grids.iter().enumerate() {
            let column = first - index * (cells - 1);
            let is_full = index + 1 > usize::from(dialect.spread_grids.len() == 1)
                && line::clues(fields.get(0, column).raw, self.notation) == Ok(cells);
            if column + cells <= names.len() {
                names.splice(column..column + cells, [Vec::from(if is_full { "solution" } else { "puzzle" })]);
            }
        }
    }
}
