//! Arrays as the columns of a table. Grids become strings, and other values keep their type.

use std::{io, sync::Arc};

use arrow_array::{
    ArrayRef, ArrowPrimitiveType, BooleanArray, FixedSizeListArray, PrimitiveArray, RecordBatch, StringArray, types::*,
};
use arrow_buffer::{Buffer, ScalarBuffer};
use arrow_schema::{Field, Schema, SchemaRef};

use super::{
    Array,
    element::Class,
    grids::{self, holds_grids, holds_steps, is_grid_shape},
    header::Header,
    invalid,
};
use crate::{
    formats::arrow::{Reader, SLICE_BYTES, Slice, text_or_hex},
    table::find_column,
};

pub(crate) struct NpyReader<'a> {
    columns: Vec<(String, Array<'a>)>,
    /// The number that stands for a blank.
    blank: u8,
    schema: SchemaRef,
    rows: u64,
    left: u64,
}

impl<'a> NpyReader<'a> {
    /// An array of puzzles, and perhaps one of their solutions. HRM's tokens are the digits plus 1.
    pub fn of_grids(puzzles: Array<'a>, labels: Option<Array<'a>>, are_tokens: bool) -> io::Result<NpyReader<'a>> {
        if let Some(labels) = labels.as_ref().filter(|labels| labels.header.rows() != puzzles.header.rows()) {
            let (own, other) = (puzzles.header.rows(), labels.header.rows());
            return Err(invalid(format!("it has {own} rows, and the array of labels beside it has {other}")));
        }
        let mut columns = vec![("puzzle".to_owned(), puzzles)];
        columns.extend(labels.map(|labels| ("solution".to_owned(), labels)));
        Ok(NpyReader { blank: are_tokens.into(), ..NpyReader::new(columns, None)? })
    }

    /// If the column of puzzles is named, arrays of another length are left out. Otherwise they are an error.
    pub fn new(mut columns: Vec<(String, Array<'a>)>, puzzles: Option<&str>) -> io::Result<NpyReader<'a>> {
        nest_single_grids(&mut columns)?;
        let length = |(_, array): &(String, Array<'_>)| array.shape().first().copied();
        let names: Vec<_> = columns.iter().map(|(name, _)| name.clone().into_bytes()).collect();
        let named = puzzles.and_then(|name| length(&columns[find_column(&names, name).ok()?]));
        let rows = named.or_else(|| columns.iter().find_map(length)).unwrap_or(1);
        let others: Vec<_> = columns.extract_if(.., |column| length(column).is_some_and(|own| own != rows)).collect();
        if let Some((other, array)) = others.first().filter(|_| named.is_none()) {
            let lengths = format!("{other:?} has {} rows, and an earlier array has {rows}", array.header.rows());
            return Err(invalid(format!("{lengths}; name the column of puzzles to leave out the other lengths")));
        }
        let headers = || columns.iter().map(|(_, array)| &array.header);
        if !headers().any(may_hold_puzzles) {
            let widest = headers().max_by_key(|header| header.width()).expect("an archive has an array");
            return Err(invalid(if is_grid_shape(widest.row_shape()) {
                "the array's type is bool, and grids are integers".to_owned()
            } else {
                let hint = if widest.row_shape().len() > 1 { ". If these are logits, save their argmax" } else { "" };
                let wanted = "(N, 81) or (N, 9, 9), one such grid, or the like at another size";
                format!("{}, but it must be {wanted}{hint}", widest.describe_shape())
            }));
        }
        let mut fields = Vec::new();
        for (name, array) in &columns {
            let named = [name.as_str(), "solution"].into_iter().zip(columns_of(&array.header, &[], 0));
            fields.extend(named.map(|(name, values)| Field::new(name, values.data_type().clone(), true)));
        }
        Ok(NpyReader { columns, blank: 0, schema: Arc::new(Schema::new(fields)), rows, left: rows })
    }
}

fn may_hold_puzzles(header: &Header) -> bool {
    holds_grids(header) || holds_steps(header) || matches!(header.element.class, Class::Bytes | Class::Utf32)
}

/// Where no array has a puzzle in each row, one with the shape of a grid is a single puzzle.
fn nest_single_grids(columns: &mut [(String, Array<'_>)]) -> io::Result<()> {
    let mut has_rows = false;
    for (_, array) in columns.iter_mut() {
        // Sixteen rows of sixteen are 4x4 puzzles, unless their numbers are too large for that.
        let is_16x16 = holds_grids(&array.header) && array.shape() == [16, 16] && array.largest_number()? > 4;
        has_rows |= may_hold_puzzles(&array.header) && !array.shape().is_empty() && !is_16x16;
    }
    for (_, array) in columns.iter_mut().filter(|_| !has_rows) {
        if array.header.element.is_number() && is_grid_shape(array.shape()) {
            array.nest();
        }
    }
    Ok(())
}

impl Reader for NpyReader<'_> {
    fn schema(&self) -> SchemaRef {
        Arc::clone(&self.schema)
    }

    fn share(&self, rows: u64, _: f64) -> f64 {
        rows as f64 / self.rows.max(1) as f64
    }

    fn next(&mut self, wanted: usize) -> io::Result<Option<Slice>> {
        if self.left == 0 {
            return self.columns.iter_mut().try_for_each(|(_, array)| array.finish()).map(|()| None);
        }
        let row_bytes: usize = self.columns.iter().map(|(_, array)| array.header.row_bytes()).sum();
        let rows = self.left.min(wanted.min(SLICE_BYTES.div_ceil(row_bytes)) as u64) as usize;
        self.left -= rows as u64;
        let read = self.columns.iter_mut().map(|(_, array)| Ok((array.header.clone(), array.read(rows)?)));
        let (schema, values) = (Arc::clone(&self.schema), read.collect::<io::Result<Vec<_>>>()?);
        let blank = self.blank;
        let load = move || {
            let columns = values.iter().flat_map(|(header, values)| columns_of(header, values, blank)).collect();
            RecordBatch::try_new(schema, columns).map_err(io::Error::other)
        };
        Ok(Some(Slice { rows, load: Box::new(load) }))
    }
}

/// An array is one column, but one of steps has the solutions too.
fn columns_of(header: &Header, values: &[u8], blank: u8) -> Vec<ArrayRef> {
    if holds_steps(header) {
        grids::of_steps(header, values).into()
    } else if holds_grids(header) {
        vec![grids::of_cells(header, values, blank)]
    } else {
        vec![typed(header, values)]
    }
}

/// A list of fixed size for each dimension after the first.
fn typed(header: &Header, values: &[u8]) -> ArrayRef {
    header.row_shape().iter().rfold(flat(header, values), |items, &length| {
        let item = Arc::new(Field::new_list_field(items.data_type().clone(), true));
        Arc::new(FixedSizeListArray::new(item, length as i32, items, None))
    })
}

pub(super) fn flat(header: &Header, values: &[u8]) -> ArrayRef {
    fn numbers<T: ArrowPrimitiveType>(values: &[u8]) -> ArrayRef {
        Arc::new(PrimitiveArray::<T>::new(ScalarBuffer::from(Buffer::from_slice_ref(values)), None))
    }
    let texts = |text: fn(&[u8]) -> String| {
        Arc::new(StringArray::from_iter_values(values.chunks_exact(header.element.size).map(text)))
    };
    match (header.element.class, header.element.size) {
        (Class::Boolean, _) => Arc::new(values.iter().map(|&value| Some(value != 0)).collect::<BooleanArray>()),
        (Class::Signed, 1) => numbers::<Int8Type>(values),
        (Class::Signed, 2) => numbers::<Int16Type>(values),
        (Class::Signed, 4) => numbers::<Int32Type>(values),
        (Class::Signed, _) => numbers::<Int64Type>(values),
        (Class::Unsigned, 1) => numbers::<UInt8Type>(values),
        (Class::Unsigned, 2) => numbers::<UInt16Type>(values),
        (Class::Unsigned, 4) => numbers::<UInt32Type>(values),
        (Class::Unsigned, _) => numbers::<UInt64Type>(values),
        (Class::Float, 2) => numbers::<Float16Type>(values),
        (Class::Float, 4) => numbers::<Float32Type>(values),
        (Class::Float, _) => numbers::<Float64Type>(values),
        (Class::Bytes, _) => texts(|value| text_or_hex(unpadded(value)).into_owned()),
        (Class::Utf32, _) => texts(|value| unpadded(value.as_chunks().0).iter().map(character).collect()),
    }
}

fn unpadded<T: Default + PartialEq>(units: &[T]) -> &[T] {
    &units[..units.iter().rposition(|unit| *unit != T::default()).map_or(0, |last| last + 1)]
}

fn character(unit: &[u8; 4]) -> char {
    char::from_u32(u32::from_ne_bytes(*unit)).unwrap_or(char::REPLACEMENT_CHARACTER)
}
