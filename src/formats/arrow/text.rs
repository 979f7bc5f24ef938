//! Arrow values as fields of text: numbers, lists and structs as JSON, and dates as ISO 8601.

use std::{
    borrow::Cow,
    fmt::{Display, Write as _},
    io::Write,
    ops::Range,
};

use arrow_array::{cast::AsArray, types::*, *};
use arrow_schema::{DataType, TimeUnit};

use crate::table::Kind;

/// Writing stops here, since a few bytes of Arrow can stand for a list of any length.
pub(crate) const MAX_TEXT: usize = 1 << 28;

/// Appends the value in a row of one array.
pub(crate) type Printer<'a> = Box<dyn Fn(usize, &mut Vec<u8>) -> Kind + 'a>;

/// How many lists deep a grid's text or numbers lie, in a column of this type. `None` if it cannot hold grids.
pub fn grid_depth(data_type: &DataType) -> Option<usize> {
    use DataType::*;
    match data_type {
        Null | Utf8 | LargeUtf8 | Utf8View | Binary | LargeBinary | BinaryView | FixedSizeBinary(_) => Some(0),
        Dictionary(_, values) => grid_depth(values),
        RunEndEncoded(_, values) => grid_depth(values.data_type()),
        List(item) | LargeList(item) | ListView(item) | LargeListView(item) | FixedSizeList(item, _) => {
            if item.data_type().is_numeric() { Some(1) } else { Some(grid_depth(item.data_type())? + 1) }
        }
        _ => None,
    }
}

pub(crate) fn printer(array: &dyn Array) -> Printer<'_> {
    let values = value_printer(array);
    match array.nulls().filter(|nulls| nulls.null_count() > 0) {
        None => values,
        Some(nulls) => Box::new(move |row, text| if nulls.is_null(row) { null(text) } else { values(row, text) }),
    }
}

fn value_printer(array: &dyn Array) -> Printer<'_> {
    macro_rules! integers {
        ($type:ty) => {
            integers(array.as_primitive::<$type>().values())
        };
    }
    match array.data_type() {
        DataType::Null => Box::new(|_, text| null(text)),
        DataType::Boolean => Box::new(|row, text| display(array.as_boolean().value(row), Kind::Json, text)),
        DataType::Int8 => integers!(Int8Type),
        DataType::Int16 => integers!(Int16Type),
        DataType::Int32 => integers!(Int32Type),
        DataType::Int64 => integers!(Int64Type),
        DataType::UInt8 => integers!(UInt8Type),
        DataType::UInt16 => integers!(UInt16Type),
        DataType::UInt32 => integers!(UInt32Type),
        DataType::UInt64 => integers!(UInt64Type),
        DataType::Float16 => floats(array.as_primitive::<Float16Type>().values(), f32::from),
        DataType::Float32 => floats(array.as_primitive::<Float32Type>().values(), f32::from),
        DataType::Float64 => floats(array.as_primitive::<Float64Type>().values(), f64::from),
        DataType::Decimal32(..) => decimals::<Decimal32Type>(array),
        DataType::Decimal64(..) => decimals::<Decimal64Type>(array),
        DataType::Decimal128(..) => decimals::<Decimal128Type>(array),
        DataType::Decimal256(..) => decimals::<Decimal256Type>(array),
        DataType::Utf8 => strings(array.as_string::<i32>()),
        DataType::LargeUtf8 => strings(array.as_string::<i64>()),
        DataType::Utf8View => strings(array.as_string_view()),
        DataType::Binary => binary(array.as_binary::<i32>()),
        DataType::LargeBinary => binary(array.as_binary::<i64>()),
        DataType::BinaryView => binary(array.as_binary_view()),
        DataType::FixedSizeBinary(_) => binary(array.as_fixed_size_binary()),
        DataType::Date32 => times::<Date32Type, _>(array, PrimitiveArray::value_as_date, ""),
        DataType::Date64 => times::<Date64Type, _>(array, PrimitiveArray::value_as_date, ""),
        DataType::Time32(TimeUnit::Second) => times::<Time32SecondType, _>(array, PrimitiveArray::value_as_time, ""),
        DataType::Time32(_) => times::<Time32MillisecondType, _>(array, PrimitiveArray::value_as_time, ""),
        DataType::Time64(TimeUnit::Nanosecond) => {
            times::<Time64NanosecondType, _>(array, PrimitiveArray::value_as_time, "")
        }
        DataType::Time64(_) => times::<Time64MicrosecondType, _>(array, PrimitiveArray::value_as_time, ""),
        DataType::Timestamp(unit, zone) => timestamps(array, *unit, if zone.is_some() { "Z" } else { "" }),
        DataType::Duration(TimeUnit::Second) => integers!(DurationSecondType),
        DataType::Duration(TimeUnit::Millisecond) => integers!(DurationMillisecondType),
        DataType::Duration(TimeUnit::Microsecond) => integers!(DurationMicrosecondType),
        DataType::Duration(TimeUnit::Nanosecond) => integers!(DurationNanosecondType),
        DataType::Interval(_) => intervals(array),
        DataType::List(_) => lists(array.as_list::<i32>()),
        DataType::LargeList(_) => lists(array.as_list::<i64>()),
        DataType::ListView(_) => lists(array.as_list_view::<i32>()),
        DataType::LargeListView(_) => lists(array.as_list_view::<i64>()),
        DataType::FixedSizeList(..) => lists(array.as_fixed_size_list()),
        DataType::Struct(_) => structs(array.as_struct()),
        DataType::Map(..) => maps(array.as_map()),
        DataType::Dictionary(..) => dictionaries(array.as_any_dictionary()),
        DataType::Union(..) => Box::new(|row, text| printer(&array.as_union().value(row))(0, text)),
        DataType::RunEndEncoded(..) => downcast_run_array! {
            array => {
                let values = printer(array.values());
                Box::new(move |row, text| values(array.get_physical_index(row), text))
            },
            _ => unreachable!("run ends are integers"),
        },
    }
}

fn null(text: &mut Vec<u8>) -> Kind {
    display("null", Kind::Json, text)
}

fn display(value: impl Display, kind: Kind, text: &mut Vec<u8>) -> Kind {
    _ = write!(text, "{value}");
    kind
}

fn integers<T: itoa::Integer + TryInto<u8>>(values: &[T]) -> Printer<'_> {
    Box::new(|row, text| {
        match values[row].try_into() {
            Ok(digit @ 0..=9) => text.push(b'0' + digit),
            _ => text.extend_from_slice(itoa::Buffer::new().format(values[row]).as_bytes()),
        }
        Kind::Json
    })
}

fn floats<'a, T: Copy + Into<f64>, F: serde::Serialize + 'a>(values: &'a [T], widen: fn(T) -> F) -> Printer<'a> {
    Box::new(move |row, text| match values[row].into() {
        value if !value.is_finite() => display(value, Kind::NotFinite, text),
        _ => {
            _ = serde_json::to_writer(text, &widen(values[row]));
            Kind::Json
        }
    })
}

fn decimals<T: DecimalType>(array: &dyn Array) -> Printer<'_> {
    Box::new(|row, text| display(array.as_primitive::<T>().value_as_string(row), Kind::Json, text))
}

fn strings<'a>(array: impl ArrayAccessor<Item = &'a str> + 'a) -> Printer<'a> {
    Box::new(move |row, text| {
        text.extend_from_slice(array.value(row).as_bytes());
        Kind::Loose
    })
}

fn binary<'a>(array: impl ArrayAccessor<Item = &'a [u8]> + 'a) -> Printer<'a> {
    Box::new(move |row, text| {
        text.extend_from_slice(text_or_hex(array.value(row)).as_bytes());
        Kind::Loose
    })
}

/// Bytes that are not UTF-8 are written in hexadecimal.
pub(crate) fn text_or_hex(bytes: &[u8]) -> Cow<'_, str> {
    if let Ok(text) = str::from_utf8(bytes) {
        return text.into();
    }
    let mut hex = String::with_capacity(2 * bytes.len());
    for byte in bytes {
        _ = write!(hex, "{byte:02x}");
    }
    hex.into()
}

/// A time beyond the calendar is written as the number that is stored.
fn times<'a, T: ArrowTemporalType, D: Display + 'a>(
    array: &'a dyn Array,
    convert: fn(&PrimitiveArray<T>, usize) -> Option<D>,
    zone: &'static str,
) -> Printer<'a> {
    let array = array.as_primitive::<T>();
    Box::new(move |row, text| match convert(array, row) {
        Some(time) => display(format_args!("{time}{zone}"), Kind::Cell, text),
        None => display(format_args!("{:?}", array.value(row)), Kind::Cell, text),
    })
}

fn timestamps<'a>(array: &'a dyn Array, unit: TimeUnit, zone: &'static str) -> Printer<'a> {
    match unit {
        TimeUnit::Second => times::<TimestampSecondType, _>(array, PrimitiveArray::value_as_datetime, zone),
        TimeUnit::Millisecond => times::<TimestampMillisecondType, _>(array, PrimitiveArray::value_as_datetime, zone),
        TimeUnit::Microsecond => times::<TimestampMicrosecondType, _>(array, PrimitiveArray::value_as_datetime, zone),
        TimeUnit::Nanosecond => times::<TimestampNanosecondType, _>(array, PrimitiveArray::value_as_datetime, zone),
    }
}

fn intervals(array: &dyn Array) -> Printer<'_> {
    Box::new(|row, text| {
        let (months, days, nanoseconds) = if let Some(array) = array.as_primitive_opt::<IntervalYearMonthType>() {
            (array.value(row), 0, 0)
        } else if let Some(array) = array.as_primitive_opt::<IntervalDayTimeType>() {
            (0, array.value(row).days, i64::from(array.value(row).milliseconds) * 1_000_000)
        } else {
            IntervalMonthDayNanoType::to_parts(array.as_primitive::<IntervalMonthDayNanoType>().value(row))
        };
        let members = format_args!(r#"{{"months":{months},"days":{days},"nanoseconds":{nanoseconds}}}"#);
        display(members, Kind::Json, text)
    })
}

fn dictionaries(array: &dyn AnyDictionaryArray) -> Printer<'_> {
    if array.values().is_empty() {
        return Box::new(|_, text| null(text));
    }
    let (keys, values) = (array.normalized_keys(), printer(array.values()));
    Box::new(move |row, text| values(keys[row], text))
}

fn lists(array: &dyn ListLikeArray) -> Printer<'_> {
    let items = printer(array.values());
    Box::new(move |row, text| joined(*b"[]", array.element_range(row), text, |item, text| json(&items, item, text)))
}

fn structs(array: &StructArray) -> Printer<'_> {
    let members: Vec<_> = array.columns().iter().map(|column| printer(column)).collect();
    Box::new(move |row, text| {
        joined(*b"{}", 0..members.len(), text, |member, text| {
            _ = serde_json::to_writer(&mut *text, array.fields()[member].name());
            text.push(b':');
            json(&members[member], row, text);
        })
    })
}

fn maps(array: &MapArray) -> Printer<'_> {
    let keys = printer(array.keys());
    let values = printer(array.values());
    let offsets = array.value_offsets();
    Box::new(move |row, text| {
        joined(*b"{}", offsets[row] as usize..offsets[row + 1] as usize, text, |entry, text| {
            let start = text.len();
            keys(entry, text);
            quote(text, start);
            text.push(b':');
            json(&values, entry, text);
        })
    })
}

fn joined(brackets: [u8; 2], items: Range<usize>, text: &mut Vec<u8>, print: impl Fn(usize, &mut Vec<u8>)) -> Kind {
    text.push(brackets[0]);
    for item in items.clone() {
        if text.len() > MAX_TEXT {
            break;
        } else if item > items.start {
            text.push(b',');
        }
        print(item, text);
    }
    text.push(brackets[1]);
    Kind::Json
}

#[inline]
fn json(print: &Printer<'_>, row: usize, text: &mut Vec<u8>) {
    let start = text.len();
    match print(row, text) {
        Kind::Json => {}
        Kind::NotFinite => {
            text.truncate(start);
            null(text);
        }
        _ => quote(text, start),
    }
}

/// Makes a JSON string of the text from `start` on.
fn quote(text: &mut Vec<u8>, start: usize) {
    let plain = text.split_off(start);
    _ = serde_json::to_writer(text, &String::from_utf8_lossy(&plain));
}
