//! A command's results as Arrow arrays. The input's own arrays pass through as they are.

use std::sync::Arc;

use arrow_array::{
    Array, ArrayRef, BooleanArray, Float64Array, Int64Array, LargeStringArray, RecordBatch, StringArray, UInt64Array,
    builder::StringBuilder, new_null_array,
};
use arrow_schema::{DataType, Field as ArrowField, SchemaRef};
use arrow_select::take::take;

use super::records;
use crate::{
    error::{Error, Result},
    table::{Frame, Kind, Origin, Place, Projection, Role, Schema, Type, Value},
    text::decode,
};

/// Notes that stay true when columns are added. Spark's, for one, would hide those.
const KEPT_METADATA: [&str; 2] = ["pandas", "huggingface"];

/// The output's columns. Those of a file of text are strings, so that nothing loses its leading zeros.
pub(crate) fn arrow_schema(schema: &Schema, projection: &Projection) -> SchemaRef {
    // A later file need not have the columns of the first.
    let may_lack =
        projection.origins.iter().any(|origin| origin.column().is_some_and(|it| it.role == Role::SetsPuzzle));
    let field = |(name, origin): (Vec<u8>, &Origin)| match (origin, &schema.arrow) {
        (&Origin::Input(input), Some(own)) => {
            own.field(input).clone().with_name(decode(&name)).with_nullable(may_lack || own.field(input).is_nullable())
        }
        (Origin::Command(column), _) => ArrowField::new(decode(&name), data_type(column.kind), true),
        _ => ArrowField::new(decode(&name), DataType::Utf8, true),
    };
    let fields: Vec<_> = projection.distinct_names().into_iter().zip(&projection.origins).map(field).collect();
    let notes = schema.arrow.iter().flat_map(|own| own.metadata().iter());
    let kept = notes.filter(|(key, _)| KEPT_METADATA.contains(&key.as_str()));
    let kept: std::collections::HashMap<_, _> = kept.map(|(key, value)| (key.clone(), value.clone())).collect();
    Arc::new(arrow_schema::Schema::new_with_metadata(fields, kept))
}

fn data_type(kind: Type) -> DataType {
    match kind {
        Type::Integer => DataType::Int64,
        Type::Index => DataType::UInt64,
        Type::Decimal => DataType::Float64,
        Type::Boolean => DataType::Boolean,
        Type::Records(members) => records::data_type(members),
        Type::Grid | Type::Text | Type::Json => DataType::Utf8,
    }
}

/// The frame's rows, and about how many bytes they take.
pub(crate) fn record_batch(frame: &Frame<'_>, schema: &SchemaRef) -> Result<(RecordBatch, usize)> {
    refuse_extra_fields(frame)?;
    let (batch, mut columns) = (frame.batch, Vec::new());
    let mut bytes = batch.arrays.as_ref().map_or(0, |_| batch.size * frame.len() / batch.len().max(1));
    let rows = (0..frame.len()).map(frame.row_of());
    let is_chosen = batch.arrays.is_some() && !rows.clone().eq(batch.rows());
    let rows: Option<UInt64Array> = is_chosen.then(|| rows.map(|row| row as u64).collect());
    for (place, (origin, field)) in frame.projection.origins.iter().zip(schema.fields()).enumerate() {
        let own = match (origin, &batch.arrays) {
            (&Origin::Input(input), Some(arrays)) => arrays.columns().get(input),
            _ => None,
        };
        let unfit = || {
            let (name, found) = (field.name(), own.map_or(&DataType::Utf8, |own| own.data_type()));
            let cause = format!("its column {name:?} is {found}, and was {} before", field.data_type());
            Error::usage(format_args!("{cause}; select other columns")).at(&batch.schema.file).see("select")
        };
        columns.push(match (own, field.data_type()) {
            (Some(own), wanted) if own.data_type() == wanted => match &rows {
                Some(rows) => take(own, rows, None).map_err(|error| Error::input(&batch.schema.file, error))?,
                None => Arc::clone(own),
            },
            (Some(own), wanted) if own.logical_null_count() == own.len() => new_null_array(wanted, frame.len()),
            (None, wanted) if matches!(origin, &Origin::Input(input) if input >= batch.schema.names.len()) => {
                new_null_array(wanted, frame.len())
            }
            (_, wanted) => {
                let built = build(frame, place, wanted).ok_or_else(unfit)?;
                bytes += built.get_buffer_memory_size();
                built
            }
        });
    }
    let rows = RecordBatch::try_new(Arc::clone(schema), columns);
    Ok((rows.map_err(|error| Error::input(&batch.schema.file, error))?, bytes))
}

fn refuse_extra_fields(frame: &Frame<'_>) -> Result<()> {
    let (batch, Some(carried)) = (frame.batch, frame.projection.carried) else { return Ok(()) };
    let has_extras = |&row: &usize| {
        !batch.schema.is_empty()
            && (carried..batch.fields.width(row)).any(|extra| !batch.fields.get(row, extra).text().is_empty())
    };
    (0..frame.len()).map(frame.row_of()).find(has_extras).map_or(Ok(()), |row| {
        let Place { file, line } = batch.place(row);
        let cause = format!("Parquet needs rows no longer than the header, and line {line} is longer");
        Err(Error::input(file, format_args!("{cause}; select the columns to keep")).see("select"))
    })
}

/// `None` if the column cannot have this type.
fn build(frame: &Frame<'_>, place: usize, wanted: &DataType) -> Option<ArrayRef> {
    let values = (0..frame.len()).map(|index| frame.value(place, index));
    if let Some(Type::Records(members)) = frame.projection.origins[place].column().map(|column| column.kind) {
        return records::build(members, values);
    }
    Some(match wanted {
        DataType::Utf8 => Arc::new(strings(frame, place)),
        DataType::LargeUtf8 => Arc::new(strings(frame, place).iter().collect::<LargeStringArray>()),
        DataType::Utf8View => Arc::new(arrow_array::StringViewArray::from(&strings(frame, place))),
        _ if frame.projection.origins[place].column().is_none() => return None,
        DataType::Int64 => Arc::new(values.map(|value| integer(value)?.try_into().ok()).collect::<Int64Array>()),
        DataType::UInt64 => Arc::new(values.map(integer).collect::<UInt64Array>()),
        DataType::Float64 => Arc::new(values.map(decimal).collect::<Float64Array>()),
        _ => Arc::new(values.map(boolean).collect::<BooleanArray>()),
    })
}

/// A count that has reached its limit is that number, without its `+`.
fn integer(value: &Value<'_>) -> Option<u64> {
    match value {
        Value::Integer(number) => Some(*number),
        Value::Word(word) => word.trim_end_matches('+').parse().ok(),
        _ => None,
    }
}

fn decimal(value: &Value<'_>) -> Option<f64> {
    match value {
        Value::Decimal(number) => Some(*number),
        Value::Word(word) => word.parse().ok(),
        _ => integer(value).map(|number| number as f64),
    }
}

fn boolean(value: &Value<'_>) -> Option<bool> {
    if let Value::Boolean(truth) = value { Some(*truth) } else { None }
}

fn strings(frame: &Frame<'_>, place: usize) -> StringArray {
    let (batch, origin, mut text) = (frame.batch, frame.projection.origins[place], Vec::new());
    let is_grids = origin.column().is_some_and(|column| column.kind == Type::Grid);
    let width = if is_grids { batch.puzzles.shape().cells() } else { 8 };
    let mut strings = StringBuilder::with_capacity(frame.len(), frame.len() * width);
    for index in 0..frame.len() {
        match (origin, frame.value(place, index)) {
            (Origin::Input(input) | Origin::Either(_, input), Value::Null) => {
                let field = batch.fields.get(frame.row_of()(index), input);
                let is_null = matches!((field.kind, field.raw), (Kind::Missing, _) | (Kind::Json, b"null"));
                strings.append_option((!is_null).then(|| field.text()).as_deref().map(decode));
            }
            (_, Value::Null) => strings.append_null(),
            (_, Value::Text(words) | Value::Word(words) | Value::Json(words)) => strings.append_value(words),
            (_, Value::Record(record)) => strings.append_value(decode(record)),
            (_, value) => {
                text.clear();
                value.write_bare(batch.schema.notation, &mut text);
                strings.append_value(decode(&text));
            }
        }
    }
    strings.finish()
}
