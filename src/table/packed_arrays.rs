//! The typed values of packed rows, in Arrow's row format.

use std::{collections::HashMap, sync::Arc};

use arrow_array::{
    ArrayRef, ArrowPrimitiveType, DictionaryArray, PrimitiveArray, RecordBatch, UInt64Array, downcast_integer,
    make_array, new_empty_array, types::ArrowDictionaryKeyType,
};
use arrow_buffer::ArrowNativeType;
use arrow_row::{RowConverter, Rows, SortField};
use arrow_schema::{ArrowError, DataType, SchemaRef};
use arrow_select::take::take;

fn converter<'a>(types: impl Iterator<Item = &'a DataType>) -> Result<RowConverter, ArrowError> {
    RowConverter::new(types.cloned().map(SortField::new).collect())
}

pub(super) fn pack(columns: &[ArrayRef]) -> Result<Rows, ArrowError> {
    converter(columns.iter().map(|column| column.data_type()))?.convert_columns(columns)
}

pub(super) fn unpack(schema: &SchemaRef, rows: &[&[u8]]) -> Result<RecordBatch, ArrowError> {
    let types = || schema.fields().iter().map(|field| field.data_type());
    let converter = converter(types())?;
    let parser = converter.parser();
    let columns = converter.convert_rows(rows.iter().map(|row| parser.parse(row)))?;
    let columns = columns.into_iter().zip(types()).map(|(column, wanted)| retyped(column, wanted));
    RecordBatch::try_new(Arc::clone(schema), columns.collect::<Result<_, _>>()?)
}

/// The row format gives back a dictionary's values, at any depth, and this encodes them again.
fn retyped(array: ArrayRef, wanted: &DataType) -> Result<ArrayRef, ArrowError> {
    macro_rules! with_keys {
        ($key:ty, $values:expr) => {
            dictionary::<$key>(retyped(array, $values)?)
        };
    }
    match wanted {
        _ if array.data_type() == wanted => Ok(array),
        DataType::Dictionary(key, values) => downcast_integer! {
            key.as_ref() => (with_keys, values),
            _ => Err(ArrowError::SchemaError(format!("{key} cannot index a dictionary"))),
        },
        _ => {
            let (data, model) = (array.to_data(), new_empty_array(wanted).to_data());
            let children = data.child_data().iter().zip(model.child_data());
            let children =
                children.map(|(own, model)| Ok(retyped(make_array(own.clone()), model.data_type())?.to_data()));
            let children = children.collect::<Result<_, ArrowError>>()?;
            data.into_builder().data_type(wanted.clone()).child_data(children).build().map(make_array)
        }
    }
}

fn dictionary<K: ArrowDictionaryKeyType>(values: ArrayRef) -> Result<ArrayRef, ArrowError> {
    let (rows, mut known, mut firsts) = (pack(std::slice::from_ref(&values))?, HashMap::new(), Vec::new());
    let mut key_of = |index: usize| {
        let key = *known.entry(rows.row(index)).or_insert(firsts.len());
        firsts.extend((key == firsts.len()).then_some(index as u64));
        <K as ArrowPrimitiveType>::Native::from_usize(key).ok_or(ArrowError::DictionaryKeyOverflowError)
    };
    let keys = (0..values.len()).map(|index| values.is_valid(index).then(|| key_of(index)).transpose());
    let keys: PrimitiveArray<K> = keys.collect::<Result<_, _>>()?;
    Ok(Arc::new(DictionaryArray::try_new(keys, take(&values, &UInt64Array::from(firsts), None)?)?))
}
