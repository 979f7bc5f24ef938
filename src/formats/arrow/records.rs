//! A command's lists of JSON objects, as lists of structs.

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
    DataType::new_list(DataType::Struct(fields(members)), true)
}

/// A member that an object lacks is null.
pub(super) fn build<'a>(members: &[Column], values: impl Iterator<Item = &'a Value<'a>>) -> Option<ArrayRef> {
    let (mut lists, mut objects) = (ListBuilder::new(StructBuilder::from_fields(fields(members), 0)), Vec::new());
    let mut found = vec![None; members.len()];
    for value in values {
        if let Value::Json(list) = value {
            json::for_each_child(list, |_, object| objects.push(object)).ok()?;
        }
        for object in objects.drain(..) {
            let place = |key: Option<&str>| members.iter().position(|member| Some(member.name) == key);
            json::for_each_child(object, |key, text| _ = place(key.as_deref()).map(|at| found[at] = Some(text)))
                .ok()?;
            append(lists.values(), &mut found)?;
        }
        lists.append(matches!(value, Value::Json(_)));
    }
    Some(Arc::new(lists.finish()))
}

/// Moves one object's members, each as it stands in JSON, into a struct.
fn append(structs: &mut StructBuilder, members: &mut [Option<&str>]) -> Option<()> {
    for (at, member) in members.iter_mut().map(Option::take).enumerate() {
        if let Some(integers) = structs.field_builder::<Int64Builder>(at) {
            integers.append_option(member.and_then(|text| text.parse().ok()));
        } else {
            let text = member.map(|text| json::text(text.as_bytes()));
            structs.field_builder::<StringBuilder>(at)?.append_option(text.as_deref().map(decode));
        }
    }
    structs.append(true);
    Some(())
}
