//! Arrays as the columns of a table. Grids become strings, and other values keep their type.

use std::{io, sync::Arc};

use arrow_array::{
    ArrayRef, ArrowPrimitiveType, BooleanArray, FixedSizeListArray, PrimitiveArray, RecordBatch, StringArray,
    builder::StringBuilder, types::*,
};
use arrow_buffer::{Buffer, ScalarBuffer};
use arrow_schema::{Field, Schema, SchemaRef};

use super::{Array, element::Class, header::Header, invalid};
use crate::{
    Shape,
    formats::arrow::{Reader, Slice, Wanted, printer},
    table::find_column,
    text::decode,
};

/// The most bytes of values in a slice.
const SLICE_BYTES: usize = 16 << 20;

pub(crate) struct NpyReader<'a> {
    columns: Vec<(String, Array<'a>)>,
    schema: SchemaRef,
    rows: u64,
    left: u64,
}

impl<'a> NpyReader<'a> {
    pub fn of_one(array: Array<'a>) -> io::Result<NpyReader<'a>> {
        NpyReader::new(vec![("puzzle".to_owned(), array)], None)
    }

    /// If the column of puzzles is named, arrays of another length are left out. Otherwise they are an error.
    pub fn new(mut columns: Vec<(String, Array<'a>)>, puzzles: Option<&str>) -> io::Result<NpyReader<'a>> {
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
        if !headers().any(|header| holds_grids(header) || matches!(header.element.class, Class::Bytes | Class::Utf32)) {
            let widest = headers().max_by_key(|header| header.width()).expect("an archive has an array");
            return Err(invalid(if has_grid_shape(widest) {
                "the array's type is bool, and grids are integers".to_owned()
            } else {
                let hint = if widest.row_shape().len() > 1 { ". If these are logits, save their argmax" } else { "" };
                let wanted = "(N, 81) or (N, 9, 9), or the like at another size";
                format!("{}, but it must be {wanted}{hint}", widest.describe_shape())
            }));
        }
        let field = |(name, array): &(String, Array<'_>)| {
            Field::new(name, column(&array.header, &[]).data_type().clone(), true)
        };
        let schema = Arc::new(Schema::new(columns.iter().map(field).collect::<Vec<_>>()));
        Ok(NpyReader { columns, schema, rows, left: rows })
    }
}

impl Reader for NpyReader<'_> {
    fn schema(&self) -> SchemaRef {
        Arc::clone(&self.schema)
    }

    fn share(&self, rows: u64, _: f64) -> f64 {
        rows as f64 / self.rows.max(1) as f64
    }

    fn next(&mut self, wanted: Wanted) -> io::Result<Option<Slice>> {
        if self.left == 0 {
            return self.columns.iter_mut().try_for_each(|(_, array)| array.finish()).map(|()| None);
        }
        let row_bytes: usize = self.columns.iter().map(|(_, array)| array.header.row_bytes()).sum();
        let rows = self.left.min(wanted.rows.min(SLICE_BYTES.div_ceil(row_bytes)) as u64) as usize;
        self.left -= rows as u64;
        let read = self.columns.iter_mut().map(|(_, array)| Ok((array.header.clone(), array.read(rows)?)));
        let (schema, values) = (Arc::clone(&self.schema), read.collect::<io::Result<Vec<_>>>()?);
        let load = move || {
            let columns = values.iter().map(|(header, values)| column(header, values)).collect();
            RecordBatch::try_new(schema, columns).map_err(io::Error::other)
        };
        Ok(Some(Slice { rows, load: Box::new(load) }))
    }
}

fn holds_grids(header: &Header) -> bool {
    header.element.is_number() && has_grid_shape(header)
}

fn has_grid_shape(header: &Header) -> bool {
    let is_like =
        |shape: Shape| header.row_shape() == [shape.cells() as u64] || header.row_shape() == [shape.side() as u64; 2];
    Shape::all().any(is_like)
}

fn column(header: &Header, values: &[u8]) -> ArrayRef {
    if !holds_grids(header) {
        return typed(header, values);
    }
    let (digits, mut list) = (header.element.narrow(values), Vec::new());
    let mut grids = StringBuilder::with_capacity(digits.len() / header.width(), digits.len());
    for (digits, values) in digits.chunks_exact(header.width()).zip(values.chunks_exact(header.row_bytes())) {
        list.clear();
        // Any other row is written as a list, which says what it holds even if that is no grid.
        if header.width() <= 81 && digits.iter().fold(0, |highest, &digit| digit.max(highest)) <= 9 {
            list.extend(digits.iter().map(|digit| b'0' + digit));
        } else {
            let numbers = flat(header, values);
            let print = printer(&numbers);
            for cell in 0..numbers.len() {
                list.push(if cell == 0 { b'[' } else { b',' });
                print(cell, &mut list);
            }
            list.push(b']');
        }
        grids.append_value(decode(&list));
    }
    Arc::new(grids.finish())
}

/// A list of fixed size for each dimension after the first.
fn typed(header: &Header, values: &[u8]) -> ArrayRef {
    header.row_shape().iter().rfold(flat(header, values), |items, &length| {
        let item = Arc::new(Field::new_list_field(items.data_type().clone(), true));
        Arc::new(FixedSizeListArray::new(item, length as i32, items, None))
    })
}

fn flat(header: &Header, values: &[u8]) -> ArrayRef {
    fn numbers<T: ArrowPrimitiveType>(values: &[u8]) -> ArrayRef {
        Arc::new(PrimitiveArray::<T>::new(ScalarBuffer::from(Buffer::from_slice_ref(values)), None))
    }
    let texts = |text: fn(&[u8]) -> String| {
        let texts = values.chunks_exact(header.element.size).map(|value| text(value).trim_end_matches('\0').to_owned());
        Arc::new(StringArray::from_iter_values(texts))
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
        (Class::Bytes, _) => texts(|value| decode(value).into_owned()),
        (Class::Utf32, _) => texts(|value| value.as_chunks().0.iter().map(character).collect()),
    }
}

fn character(unit: &[u8; 4]) -> char {
    char::from_u32(u32::from_ne_bytes(*unit)).unwrap_or(char::REPLACEMENT_CHARACTER)
}
