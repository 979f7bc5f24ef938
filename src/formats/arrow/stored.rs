//! The form in which Parquet stores a column, so that other readers get its values back.
//!
//! Parquet has no unit of seconds and no 64-bit dates, and would hold those as bare integers. It makes dictionaries of
//! its own, so Arrow's are decoded.

use std::sync::Arc;

use arrow_array::{Array, ArrayRef, cast::AsArray, make_array, types::*};
use arrow_schema::{ArrowError, DataType, Field, FieldRef, IntervalUnit, TimeUnit};
use arrow_select::take::take;

const MILLISECONDS_IN_A_DAY: i64 = 86_400_000;

/// A field with a new type at each of its leaves, which are visited in the order of Parquet's columns.
pub(crate) fn with_leaves(field: &FieldRef, leaf: &mut dyn FnMut(&Field) -> DataType) -> FieldRef {
    let data_type = match field.data_type() {
        DataType::List(item) => DataType::List(with_leaves(item, leaf)),
        DataType::LargeList(item) => DataType::LargeList(with_leaves(item, leaf)),
        DataType::ListView(item) => DataType::ListView(with_leaves(item, leaf)),
        DataType::LargeListView(item) => DataType::LargeListView(with_leaves(item, leaf)),
        DataType::FixedSizeList(item, length) => DataType::FixedSizeList(with_leaves(item, leaf), *length),
        DataType::Map(entries, is_sorted) => DataType::Map(with_leaves(entries, leaf), *is_sorted),
        DataType::Struct(members) if !members.is_empty() => {
            DataType::Struct(members.iter().map(|member| with_leaves(member, leaf)).collect())
        }
        _ => leaf(field),
    };
    Arc::new(Field::clone(field).with_data_type(data_type))
}

pub(crate) fn stored_type(data_type: &DataType) -> DataType {
    let stored = with_leaves(&Arc::new(Field::new("", data_type.clone(), true)), &mut |leaf| match leaf.data_type() {
        DataType::Dictionary(_, values) => stored_type(values),
        DataType::Timestamp(TimeUnit::Second, zone) => DataType::Timestamp(TimeUnit::Millisecond, zone.clone()),
        DataType::Time32(_) => DataType::Time32(TimeUnit::Millisecond),
        DataType::Date64 => DataType::Date32,
        other => other.clone(),
    });
    stored.data_type().clone()
}

/// Whether it is a dictionary of strings or of bytes, the only kinds that readers make again.
pub(crate) fn is_categorical(data_type: &DataType) -> bool {
    use DataType::*;
    matches!(data_type, Dictionary(_, values) if values.is_string() || matches!(**values, Binary | LargeBinary | BinaryView))
}

/// What Parquet cannot hold of a column, if anything.
pub(crate) fn unstorable_part(column: &FieldRef) -> Option<&'static str> {
    let mut found = None;
    with_leaves(column, &mut |leaf| {
        let is_nested = !std::ptr::eq(leaf, &**column);
        found = found.or(match stored_type(leaf.data_type()) {
            DataType::Union(..) => Some("a union"),
            DataType::Struct(members) if members.is_empty() => Some("a struct with no members"),
            DataType::Interval(IntervalUnit::MonthDayNano) => Some("an interval with nanoseconds"),
            // polars lists an Enum's categories in the field's metadata.
            _ if is_nested && leaf.dict_is_ordered() == Some(true) && leaf.metadata().is_empty() => {
                Some("the order of categories inside a list or a struct")
            }
            _ => None,
        });
        leaf.data_type().clone()
    });
    found
}

/// The same values, in their [`stored_type`].
pub(crate) fn to_stored(array: &ArrayRef) -> Result<ArrayRef, ArrowError> {
    let wanted = stored_type(array.data_type());
    let unfit = |value: i64| ArrowError::CastError(format!("{value} of {} does not fit {wanted}", array.data_type()));
    Ok(match array.data_type() {
        own if *own == wanted => Arc::clone(array),
        DataType::Dictionary(..) => {
            let dictionary = array.as_any_dictionary();
            to_stored(&take(dictionary.values(), dictionary.keys(), None)?)?
        }
        DataType::Timestamp(_, zone) => {
            let scale = |seconds: i64| seconds.checked_mul(1000).ok_or_else(|| unfit(seconds));
            let scaled = array.as_primitive::<TimestampSecondType>().try_unary::<_, TimestampMillisecondType, _>(scale);
            Arc::new(scaled?.with_timezone_opt(zone.clone()))
        }
        DataType::Time32(_) => {
            let scale = |seconds: i32| seconds.checked_mul(1000).ok_or_else(|| unfit(seconds.into()));
            Arc::new(array.as_primitive::<Time32SecondType>().try_unary::<_, Time32MillisecondType, _>(scale)?)
        }
        DataType::Date64 => {
            let days = |time: i64| match i32::try_from(time / MILLISECONDS_IN_A_DAY) {
                Ok(days) if time % MILLISECONDS_IN_A_DAY == 0 => Ok(days),
                _ => Err(unfit(time)),
            };
            Arc::new(array.as_primitive::<Date64Type>().try_unary::<_, Date32Type, _>(days)?)
        }
        _ => {
            let data = array.to_data();
            let children = data.child_data().iter().map(|child| Ok(to_stored(&make_array(child.clone()))?.to_data()));
            let children = children.collect::<Result<_, ArrowError>>()?;
            make_array(data.into_builder().data_type(wanted.clone()).child_data(children).build()?)
        }
    })
}
