//! A command's results as Arrow arrays. The input's own arrays pass through as they are.

use std::{collections::HashMap, str::FromStr, sync::Arc};

use arrow_array::{
    Array, ArrayRef, BooleanArray, Float64Array, Int64Array, LargeStringArray, RecordBatch, StringArray, UInt64Array,
    builder::StringBuilder, new_null_array,
};
use arrow_schema::{DataType, Field as ArrowField, SchemaRef};
use arrow_select::take::take;

use super::{
    pandas, records,
    stored::{stored_type, to_stored},
};
use crate::{
    error::{Error, Result},
    table::{Frame, Kind, Origin, Place, Projection, Role, Schema, Type, Value},
    text::decode,
};

/// The note of `datasets` stays true when columns change. Spark's, for one, would hide those that are added.
const DATASETS_KEY: &str = "huggingface";

/// The output's columns. Those of a file of text are strings, unless they are known to hold only numbers.
pub(crate) fn arrow_schema(schema: &Schema, projection: &Projection) -> SchemaRef {
    // A later file need not have the columns of the first.
    let may_lack =
        projection.origins.iter().any(|origin| origin.column().is_some_and(|it| it.role == Role::SetsPuzzle));
    let field = |(name, origin): (Vec<u8>, &Origin)| match (origin, &schema.arrow) {
        (&Origin::Input(input), Some(own)) => {
            own.field(input).clone().with_name(decode(&name)).with_nullable(may_lack || own.field(input).is_nullable())
        }
        (&Origin::Input(input), None) => {
            ArrowField::new(decode(&name), schema.types.get(input).copied().map_or(DataType::Utf8, data_type), true)
        }
        (Origin::Command(column), _) => ArrowField::new(decode(&name), data_type(column.kind), true),
        _ => ArrowField::new(decode(&name), DataType::Utf8, true),
    };
    let fields: Vec<_> = projection.distinct_names().into_iter().zip(&projection.origins).map(field).collect();
    let notes = schema.arrow.as_ref().map(|own| notes(own, &fields, &projection.origins));
    Arc::new(arrow_schema::Schema::new_with_metadata(fields, notes.unwrap_or_default()))
}

/// What is still true of the notes on an input.
fn notes(input: &arrow_schema::Schema, fields: &[ArrowField], origins: &[Origin]) -> HashMap<String, String> {
    let mut unchanged = Vec::new();
    for (field, origin) in fields.iter().zip(origins) {
        if matches!(*origin, Origin::Input(column) if input.field(column).name() == field.name()) {
            unchanged.push(field.name().as_str());
        }
    }
    let notes = [
        (pandas::KEY, pandas::note_for(input, &unchanged, unchanged.len() < fields.len())),
        (DATASETS_KEY, input.metadata().get(DATASETS_KEY).cloned()),
    ];
    notes.into_iter().filter_map(|(key, note)| Some((key.to_owned(), note?))).collect()
}

fn data_type(kind: Type) -> DataType {
    match kind {
        Type::Integer => DataType::Int64,
        Type::Index => DataType::UInt64,
        Type::Decimal => DataType::Float64,
        Type::Boolean => DataType::Boolean,
        Type::Records(members) => DataType::new_list(records::data_type(members), true),
        Type::Record(members) => records::data_type(members),
        Type::Grid | Type::Text | Type::Json => DataType::Utf8,
    }
}

/// The frame's rows, and about how many bytes they take. A column may be wanted in its [`stored_type`].
pub(crate) fn record_batch(frame: &Frame<'_>, schema: &SchemaRef) -> Result<(RecordBatch, usize)> {
    refuse_extra_fields(frame)?;
    if frame.batch.arrays.is_none() {
        frame.require_text()?;
    }
    let batch = frame.batch;
    let mut columns = Vec::new();
    let rows = (0..frame.len()).map(frame.row_of());
    let mut bytes = if batch.arrays.is_some() { rows.clone().map(|row| batch.fields.size(row)).sum() } else { 0 };
    let is_chosen = batch.arrays.is_some() && !rows.clone().eq(batch.rows());
    let rows: Option<UInt64Array> = is_chosen.then(|| rows.map(|row| row as u64).collect());
    let follows_typed = batch.schema.first.as_ref().is_none_or(|first| first.arrow.is_some());
    for (place, (origin, field)) in frame.projection.origins.iter().zip(schema.fields()).enumerate() {
        let own = match (origin, &batch.arrays) {
            (&Origin::Input(input), Some(arrays)) => arrays.columns().get(input),
            _ => None,
        };
        let unfit = || {
            let name = field.name();
            let found = own.map_or(&DataType::Utf8, |own| own.data_type());
            let cause = format!("its column {name:?} is {found}, and was {} before", field.data_type());
            Error::usage(format_args!("{cause}; select other columns")).at(&batch.schema.file).see("select")
        };
        columns.push(match (own, field.data_type()) {
            (Some(own), wanted) if own.data_type() == wanted || stored_type(own.data_type()) == *wanted => {
                let chosen = rows.as_ref().map_or_else(|| Ok(Arc::clone(own)), |rows| take(own, rows, None));
                let stored = if own.data_type() == wanted { chosen } else { chosen.and_then(|own| to_stored(&own)) };
                stored.map_err(|error| {
                    let cause = format!("column {:?} cannot be kept ({error}); select other columns", field.name());
                    Error::input(&batch.schema.file, cause).see("select")
                })?
            }
            (Some(own), wanted) if own.logical_null_count() == own.len() => new_null_array(wanted, frame.len()),
            (None, wanted) if matches!(origin, &Origin::Input(input) if input >= batch.schema.names.len()) => {
                new_null_array(wanted, frame.len())
            }
            // Between two typed files, a difference is no matter of spelling.
            (Some(own), wanted)
                if follows_typed && !(stored_type(own.data_type()).is_string() && wanted.is_string()) =>
            {
                return Err(unfit());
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
    match frame.projection.origins[place].column().map(|column| column.kind) {
        Some(Type::Records(members)) => return records::lists(members, values),
        Some(Type::Record(members)) => return records::structs(members, values),
        _ => {}
    }
    Some(match wanted {
        DataType::Utf8 => Arc::new(strings(frame, place)),
        DataType::LargeUtf8 => Arc::new(strings(frame, place).iter().collect::<LargeStringArray>()),
        DataType::Utf8View => Arc::new(arrow_array::StringViewArray::from(&strings(frame, place))),
        _ if frame.projection.origins[place].column().is_none() => return parsed(frame, place, wanted),
        DataType::Int64 => Arc::new(values.map(|value| integer(value)?.try_into().ok()).collect::<Int64Array>()),
        DataType::UInt64 => Arc::new(values.map(integer).collect::<UInt64Array>()),
        DataType::Float64 => Arc::new(values.map(decimal).collect::<Float64Array>()),
        _ => Arc::new(values.map(boolean).collect::<BooleanArray>()),
    })
}

/// A column of the input's text, as numbers or truth values.
fn parsed(frame: &Frame<'_>, place: usize, wanted: &DataType) -> Option<ArrayRef> {
    fn each<T: FromStr, A: FromIterator<Option<T>>>(frame: &Frame<'_>, column: usize) -> Option<A> {
        let parse = |index| match frame.batch.fields.get(frame.row_of()(index), column) {
            field if field.is_empty() => Some(None),
            // A survey has made JSON of what is safe to parse.
            field if field.kind == Kind::Json => str::from_utf8(field.raw).ok()?.parse().ok().map(Some),
            _ => None,
        };
        (0..frame.len()).map(parse).collect()
    }
    let Origin::Input(column) = frame.projection.origins[place] else { return None };
    Some(match wanted {
        DataType::Int64 => Arc::new(each::<i64, Int64Array>(frame, column)?),
        DataType::UInt64 => Arc::new(each::<u64, UInt64Array>(frame, column)?),
        DataType::Float64 => Arc::new(each::<f64, Float64Array>(frame, column)?),
        DataType::Boolean => Arc::new(each::<bool, BooleanArray>(frame, column)?),
        _ => return None,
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
    let batch = frame.batch;
    let origin = frame.projection.origins[place];
    let mut text = Vec::new();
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
