//! The columns of a text that has a row in each record: their names, and what stands above them.

use super::{Opening, Sample, columns, header};
use crate::input::{Fields, Hints, Layout, Shape, json, looks};

impl Sample<'_> {
    /// The shape of a text that has a row in each record.
    pub(super) fn rows(self, layout: Layout, hints: &Hints) -> Result<Shape, String> {
        let Opening { leading, rows, end } = self.opening(layout);
        let mut shape = Shape { layout, has_puzzles: !rows.is_empty(), ..Shape::default() };
        let rows: Vec<&[u8]> = rows.iter().map(|record| record.of(self.text)).collect();
        if layout == Layout::Json {
            shape.names = keys_of(&rows);
            shape.is_named = !shape.names.is_empty();
        }

        let (mut census, mut widths, mut fields) = (Vec::new(), Vec::new(), Fields::default());
        for row in &rows {
            _ = fields.load(row, &shape);
            columns::add_to_census(&mut census, &fields);
            widths.push(fields.len());
        }
        widths.sort_unstable();
        let (usual_width, likeliest) =
            (widths.get(widths.len() / 2).copied().unwrap_or(1), columns::likeliest(&census));

        let texts: Vec<&[u8]> = leading.iter().map(|record| record.of(self.text)).collect();
        let header_width = if matches!(layout, Layout::Table { .. }) { usual_width } else { 1 };
        let preamble = header::find(&texts, layout, header_width, likeliest, shape.has_puzzles);
        shape.preamble = leading.get(preamble.length).map_or(end, |record| record.start);
        let header_index = preamble.header.as_ref().map(|header| header.0);
        let is_title = |&index: &usize| Some(index) != header_index && !looks::is_filler(texts[index]);
        shape.titles =
            (0..preamble.length).filter(is_title).map(|index| (leading[index].line, texts[index].to_vec())).collect();
        if let Some((index, names)) = preamble.header.filter(|_| layout != Layout::Json) {
            (shape.names, shape.is_named, shape.header) = (names, true, Some(texts[index].to_vec()));
            if header::lacks_first_name(&shape.names, header_width, likeliest) {
                shape.names.insert(0, Vec::new());
            }
        }

        // Under a header, what is beyond it is extra. Without one, every field that was seen gets a name.
        let width = if shape.is_named && layout != Layout::Lines { likeliest + 1 } else { census.len().max(1) };
        let unnamed = shape.names.len()..width;
        shape.names.extend(unnamed.map(|column| format!("column_{}", column + 1).into_bytes()));
        if !shape.is_named && hints.column.as_deref() == Some("puzzle") {
            shape.names[likeliest] = b"puzzle".to_vec();
        }
        if !shape.is_named && preamble.length == texts.len() && !shape.has_puzzles {
            // There are no rows, so no column can be missed.
            shape.names[likeliest] = b"puzzle".to_vec();
            return Ok(Shape { is_empty: self.is_whole, ..shape });
        }
        // A note is never the puzzle.
        census.truncate(if layout == Layout::Lines { 1 } else { usize::MAX });
        (shape.puzzle_column, shape.label_column) = columns::choose(&census, &shape.names, hints)?;
        let is_spare = |column: &usize| *column != shape.puzzle_column && Some(*column) != shape.label_column;
        shape.spare_grid_column =
            columns::with_grids(&census).filter(is_spare).find(|&column| column < shape.names.len());
        if !shape.is_named {
            shape.names[shape.puzzle_column] = b"puzzle".to_vec();
        }
        Ok(shape)
    }
}

/// Every key of some JSON objects, in the order in which they first appear.
fn keys_of(rows: &[&[u8]]) -> Vec<Vec<u8>> {
    const MAX_KEYS: usize = 1000;
    let mut keys: Vec<Vec<u8>> = Vec::new();
    for row in rows {
        _ = json::for_each_member(row, |key, _| {
            if keys.len() < MAX_KEYS && !keys.iter().any(|known| known == key.as_bytes()) {
                keys.push(key.into());
            }
        });
    }
    keys
}
