//! Rows of JSON Lines.

use crate::{
    grid::Notation,
    table::{Field, Frame, FreeNames, Kind, Origin, Value},
    text::decode,
};

pub(super) fn write_rows(frame: &Frame<'_>, bytes: &mut Vec<u8>) {
    let (fields, schema, projection) = (&frame.batch.fields, &frame.batch.schema, &frame.projection);
    let (names, carried) = (projection.distinct_names(), projection.carried.filter(|_| !schema.names.is_empty()));
    let keys: Vec<String> = names.iter().map(|name| format!("{}:", serde_json::Value::from(decode(name)))).collect();
    let (free, keeps_gaps) = (FreeNames::beside(&names), carried.is_some() && schema.layout.is_json());
    for index in 0..frame.len() {
        let row = frame.row_of()(index);
        bytes.push(b'{');
        for (column, (origin, key)) in projection.origins.iter().zip(&keys).enumerate() {
            match (origin, frame.value(column, index)) {
                (&Origin::Input(input) | &Origin::Either(_, input), Value::Null) => {
                    let field = fields.get(row, input);
                    if keeps_gaps && field.kind == Kind::Missing {
                        continue;
                    }
                    bytes.extend_from_slice(key.as_bytes());
                    match field.kind {
                        // An empty string would not fit a column of numbers.
                        Kind::Missing if !schema.types.is_empty() => bytes.extend_from_slice(b"null"),
                        _ => write_field(field, bytes),
                    }
                }
                (_, value) => {
                    bytes.extend_from_slice(key.as_bytes());
                    write_value(value, schema.notation, bytes);
                }
            }
            bytes.push(b',');
        }
        let extras = carried.map_or(0..0, |carried| carried..fields.width(row));
        for extra in extras.filter(|&extra| fields.get(row, extra).kind != Kind::Missing) {
            let key = fields.extra_key(row, extra).or(schema.awaited_key(extra));
            let key = key.map_or_else(|| format!("column_{}", extra + 1).into_bytes(), <[u8]>::to_vec);
            write_string(&free.first_free(&key).0, bytes);
            bytes.push(b':');
            write_field(fields.get(row, extra), bytes);
            bytes.push(b',');
        }
        bytes.pop_if(|last| *last == b',');
        bytes.extend_from_slice(b"}\n");
    }
}

#[inline]
fn write_field(field: Field<'_>, bytes: &mut Vec<u8>) {
    match field.kind {
        Kind::Json => bytes.extend_from_slice(field.raw),
        Kind::NotFinite => bytes.extend_from_slice(b"null"),
        _ => write_string(field.raw, bytes),
    }
}

#[inline(always)]
fn write_value(value: &Value<'_>, notation: Notation, bytes: &mut Vec<u8>) {
    match value {
        Value::Null => bytes.extend_from_slice(b"null"),
        Value::Integer(_) | Value::Decimal(_) | Value::Boolean(_) | Value::Json(_) => value.write_bare(notation, bytes),
        Value::Text(text) => write_string(text.as_bytes(), bytes),
        Value::Record(text) => write_string(text, bytes),
        Value::Grid(_) | Value::ZeroGrid(_) | Value::Word(_) => {
            bytes.push(b'"');
            value.write_bare(notation, bytes);
            bytes.push(b'"');
        }
    }
}

fn write_string(text: &[u8], bytes: &mut Vec<u8>) {
    serde_json::to_writer(bytes, &decode(text)).expect("a string can be written to memory");
}
