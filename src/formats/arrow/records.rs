//! A command's JSON objects, as structs.

use std::sync::Arc;

use arrow_array::{
    ArrayRef,
    builder::{Int64Builder, ListBuilder, StringBuilder, StructBuilder},
};
use arrow_schema::{DataType, Field, Fields};

use crate::{
    table::{Column, Type, Value, json},
    text::decode,
};

fn fields(members: &[Column]) -> Fields {
    let data_type = |member: &Column| if member.kind == Type::Integer { DataType::Int64 } else { DataType::Utf8 };
    members.iter().map(|member| Field::new(member.name, data_type(member), true)).collect()
}

pub(super) fn data_type(members: &[Column]) -> DataType {
    DataType::Struct(fields(members))
}

pub(super) fn structs<'a>(members: &[Column], values: impl Iterator<Item = &'a Value<'a>>) -> Option<ArrayRef> {
    let mut structs = StructBuilder::from_fields(fields(members), 0);
    for value in values {
        append(&mut structs, members, if let Value::Json(object) = value { Some(object) } else { None })?;
    }
    Some(Arc::new(structs.finish()))
}

pub(super) fn lists<'a>(members: &[Column], values: impl Iterator<Item = &'a Value<'a>>) -> Option<ArrayRef> {
    let mut lists = ListBuilder::new(StructBuilder::from_fields(fields(members), 0));
    let mut objects = Vec::new();
    for value in values {
        if let Value::Json(list) = value {
            json::for_each_child(list, |_, object| objects.push(object)).ok()?;
        }
        for object in objects.drain(..) {
            append(lists.values(), members, Some(object))?;
        }
        lists.append(matches!(value, Value::Json(_)));
    }
    Some(Arc::new(lists.finish()))
}

/// A member that the object lacks is null.
fn append(structs: &mut StructBuilder, members: &[Column], object: Option<&str>) -> Option<()> {
    let mut found = vec![None; members.len()];
    json::for_each_child(object.unwrap_or("{}"), |key, text| {
        if let Some(at) = members.iter().position(|member| Some(member.name) == key.as_deref()) {
            found[at] = Some(text);
        }
    })
    .ok()?;
    for (at, member) in found.into_iter().enumerate() {
        if let Some(integers) = structs.field_builder::<Int64Builder>(at) {
            integers.append_option(member.and_then(|text| text.parse().ok()));
        } else {
            let text = member.map(|text| json::text(text.as_bytes()));
            structs.field_builder::<StringBuilder>(at)?.append_option(text.as_deref().map(decode));
        }
    }
    structs.append(object.is_some());
    Some(())
}
