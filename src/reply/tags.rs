//! The marks that models put around their thoughts and their answers.

use std::{ops::Range, sync::LazyLock};

use memchr::{memchr3_iter, memmem};

/// What opens a thought and what closes it, from the models' chat templates and from common prompts.
const THOUGHTS: &[(&[&str], &[&str])] = &[
    // DeepSeek, Qwen, GLM, Nemotron and most others
    (&["<think>"], &["</think>"]),
    // Common prompts
    (&["<thinking>"], &["</thinking>"]),
    (&["<thought>"], &["</thought>"]),
    (&["<thoughts>"], &["</thoughts>"]),
    (&["<reason>"], &["</reason>"]),
    (&["<reasoning>"], &["</reasoning>"]),
    (&["<analysis>"], &["</analysis>"]),
    (&["<scratchpad>"], &["</scratchpad>"]),
    (&["<start_working_out>"], &["<end_working_out>"]),
    (&["<|begin_of_thought|>"], &["<|end_of_thought|>"]),
    // Mistral
    (&["[THINK]"], &["[/THINK]"]),
    // Seed-OSS
    (&["<seed:think>"], &["</seed:think>"]),
    // MiniMax
    (&["<mm:think>"], &["</mm:think>"]),
    // LongCat
    (&["<longcat_think>"], &["</longcat_think>"]),
    // Kimi
    (&["◁think▷"], &["◁/think▷"]),
    // Gemma
    (&["<|channel>thought"], &["<channel|>"]),
    // Command
    (&["<|START_THINKING|>"], &["<|END_THINKING|>"]),
    // Apertus
    (&["<|inner_prefix|>"], &["<|inner_suffix|>"]),
    // Inkling
    (&["<|content_thinking|>"], &["<|content_text|>"]),
    // Apriel
    (&[], &["[BEGIN FINAL RESPONSE]"]),
    // gpt-oss, with its special tokens and without them. Its commentary is for tools. It must be last.
    (
        &["<|channel|>analysis", "assistantanalysis", "<|channel|>commentary", "assistantcommentary"],
        &["<|channel|>final", "assistantfinal"],
    ),
];

const ANSWERS: [(&str, &str); 4] = [
    ("<answer>", "</answer>"),
    ("<final_answer>", "</final_answer>"),
    ("<solution>", "</solution>"),
    // GLM
    ("<|begin_of_box|>", "<|end_of_box|>"),
];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Tag {
    /// Each has its row of [`THOUGHTS`].
    Thought(usize),
    EndOfThought(usize),
    Answer,
    EndOfAnswer,
    /// Any other special token, such as `<|im_end|>`.
    Token,
}

/// Sets `tags` to those of a reply, in order, with their bytes. Case does not matter.
pub(super) fn find_tags(reply: &[u8], tags: &mut Vec<(Tag, Range<usize>)>) {
    static ASSISTANT: LazyLock<memmem::Finder<'_>> = LazyLock::new(|| memmem::Finder::new("assistant"));
    const TRIANGLE: &[u8] = "◁".as_bytes();
    // Lists and drawn boxes are full of the first bytes of tags.
    let could_be_second = |byte: &u8| byte.is_ascii_alphabetic() || [b'/', b'|', TRIANGLE[1]].contains(byte);
    let could_be_tag = |at: &usize| reply.get(at + 1).is_some_and(could_be_second);
    let starts = memchr3_iter(b'<', b'[', TRIANGLE[0], reply).filter(could_be_tag).chain(ASSISTANT.find_iter(reply));
    tags.clear();
    tags.extend(leading_channel(reply));
    tags.extend(starts.filter_map(|at| tag_at(&reply[at..]).map(|(tag, length)| (tag, at..at + length))));
    // This merges two sorted runs.
    tags.sort_by_key(|(_, span)| span.start);
}

/// Without its special tokens, a reply of gpt-oss starts with the bare name of a channel.
fn leading_channel(reply: &[u8]) -> Option<(Tag, Range<usize>)> {
    let rest = reply.strip_prefix(b"analysis")?;
    let is_word = matches!(rest, [b':', ..] | [b' ', b'a'..=b'z', ..]);
    (!is_word).then_some((Tag::Thought(THOUGHTS.len() - 1), 0..reply.len() - rest.len()))
}

fn tag_at(text: &[u8]) -> Option<(Tag, usize)> {
    let starts_with = |mark: &str| text.get(..mark.len()).is_some_and(|own| own.eq_ignore_ascii_case(mark.as_bytes()));
    for (opening, closing) in ANSWERS {
        if starts_with(opening) {
            return Some((Tag::Answer, opening.len()));
        } else if starts_with(closing) {
            return Some((Tag::EndOfAnswer, closing.len()));
        }
    }
    for (kind, (openings, closings)) in THOUGHTS.iter().enumerate() {
        if let Some(mark) = openings.iter().find(|mark| starts_with(mark)) {
            return Some((Tag::Thought(kind), mark.len()));
        } else if let Some(mark) = closings.iter().find(|mark| starts_with(mark)) {
            return Some((Tag::EndOfThought(kind), mark.len()));
        }
    }
    let inside = text.strip_prefix(b"<|")?;
    let name = inside.iter().take_while(|&&byte| byte.is_ascii_alphabetic() || byte == b'_').count();
    inside[name..].starts_with(b"|>").then_some((Tag::Token, "<||>".len() + name))
}
