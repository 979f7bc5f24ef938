//! Examples as the messages of a chat.

use serde_json::json;
use xxhash_rust::xxh3::xxh3_64;

use super::{
    sink::{COMPLETION, Complete, ID, PROMPT, PUZZLE, SOLUTION},
    template::{Renderer, Template},
    verl,
};
use crate::{
    commands::copies::Copies,
    error::Result,
    pipeline::Out,
    table::{Batch, Value},
};

/// Messages are written once they are this long between them.
const FRAME_BYTES: usize = 1 << 18;

/// Two lists of messages, as JSON.
struct Chat {
    prompt: String,
    completion: String,
}

/// Fills the columns of both the chat layout and verl's.
pub(super) fn write(
    template: &Template,
    batch: &Batch,
    copies: &Copies,
    complete: Complete<'_>,
    sink: usize,
    out: &mut Out<'_>,
) -> Result<()> {
    let mut renderer = Renderer::new(template, batch.schema.notation);
    if batch.is_first && sink == 0 {
        renderer.warn_if_constant(out);
    }
    let (mut chats, mut bytes) = (Vec::new(), 0);
    for (index, &row) in copies.rows.iter().enumerate() {
        batch.require_text(row, &|_| true)?;
        let texts = renderer.render(batch, copies, index, &out.workers());
        let texts = texts.map_err(|error| error.at(batch.place(row)))?;
        let system = texts.system.map_or(String::new(), |text| message("system", &text) + ",");
        let prompt = format!("[{system}{}]", message("user", &texts.user));
        let completion = format!("[{}]", message("assistant", &texts.completion));
        bytes += prompt.len() + completion.len();
        chats.push(Chat { prompt, completion });
        if bytes >= FRAME_BYTES || index + 1 == copies.rows.len() {
            let first = index + 1 - chats.len();
            let prompt = |at: usize| Value::Json((&chats[at].prompt).into());
            let frame = (out.frame_for(sink, batch, &copies.rows[first..=index]))
                .fill(PROMPT, prompt)
                .fill(COMPLETION, |at| Value::Json((&chats[at].completion).into()))
                .fill(PUZZLE, |at| Value::Grid(&copies.puzzles[first + at]))
                .fill(SOLUTION, |at| Value::Grid(&copies.labels[first + at]))
                .fill(ID, |at| Value::Text(id_of(batch, copies, first + at).into()));
            out.write_to(sink, complete(first, verl::fill(frame, batch, copies, first, prompt))?)?;
            (chats, bytes) = Default::default();
        }
    }
    Ok(())
}

fn message(role: &str, content: &str) -> String {
    format!(r#"{{"role":"{role}","content":{}}}"#, json!(content.trim()))
}

/// The puzzle is in it, so that the results of one export never pass for those of another.
fn id_of(batch: &Batch, copies: &Copies, index: usize) -> String {
    let row = copies.rows[index];
    let place = [batch.schema.index as u64, batch.lines[row]].map(u64::to_le_bytes);
    let hash = xxh3_64(&[&batch.puzzles[row], place.as_flattened()].concat());
    format!("{hash:016x}-{}", copies.numbers[index])
}
