//! Replies with random damage. `PROPTEST_CASES` makes this a long search.

use proptest::{prelude::*, sample::Index};

use super::Answers;
use crate::grid::{Blank, Finder, Notation, Shape, Stated, Style, Symbols};

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "1", "0", "12", "99", "4.0", "1234", "1 2 3 4\n", "A", "x", ".", "-", "- ", "*", "**", "_", "?", " ", "\t", "\n", "\r\n",
    "\\n", ",", "|", "||", "&", "\\", "\\\\", "[", "]", "{", "}", "$", "<", "<td>", "</td>", "<td></td>", "\\begin{array}",
    "\\end", "\\cdot", "\\color{", "\\boxed{", "<think>", "</think>", "<answer>", "</answer>", "row ", "Row 2: ", "r1",
    "word", "null", "---+---", "___", "│", "─", "·", "é", "\0",
];

fn notations() -> impl Strategy<Value = Notation> {
    let shapes = prop::sample::select(Shape::all().collect::<Vec<_>>());
    let blanks = prop::sample::select(&[None, None, Some("-1"), Some("+"), Some("é")][..]);
    (shapes, prop::sample::select(&Symbols::ALL[..]), blanks).prop_map(|(shape, symbols, blank)| Notation {
        symbols,
        blank: blank.and_then(Blank::new),
        ..Notation::new(shape)
    })
}

/// Each edit cuts some bytes, and puts a piece or a part of the text in their place.
fn damaged(text: String, edits: &[(Index, usize, Index, usize)]) -> Vec<u8> {
    let mut text = text.into_bytes();
    for (place, cut, source, copied) in edits {
        let (start, from) = (place.index(text.len() + 1), source.index(text.len() + 1));
        let put = match copied.checked_sub(100) {
            Some(length) => text[from..text.len().min(from + length)].to_vec(),
            None => source.get(PIECES).repeat(1 + copied / 80 * (copied % 20)).into_bytes(),
        };
        text.splice(start..text.len().min(start + cut), put);
    }
    text
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: prop::test_runner::RngSeed::Fixed(17),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn damage_gives_no_panic_and_hides_no_later_answer(
        notation in notations(),
        [first, second] in prop::array::uniform2(prop::sample::select(Style::ALL)),
        digits in prop::collection::vec(any::<u8>(), Shape::MAX_CELLS),
        edits in prop::collection::vec((any::<Index>(), 0..3usize, any::<Index>(), 0..140usize), 0..12),
    ) {
        let (shape, side) = (notation.shape, notation.shape.side() as u8);
        let grid: Vec<u8> = digits[..shape.cells()].iter().map(|digit| digit % side + 1).collect();
        let other: Vec<u8> = digits[..shape.cells()].iter().map(|digit| digit / 8 % (side + digits[0] % 2) + 1 - digits[0] % 2).collect();
        let noise = damaged(first.to_text(notation, &other, None), &edits);

        let mut end = 0;
        for found in Finder::new(notation).find(&noise) {
            prop_assert!(end <= found.span.start && found.span.start <= found.span.end && found.span.end <= noise.len());
            prop_assert!(found.cells.iter().all(|&digit| digit <= side));
            end = found.span.end;
        }
        if edits.len() == 1 {
            _ = Finder::detect(Stated::default(), &[&noise]);
        }

        let mut answers = Answers::in_notation(notation);
        answers.push_reply(&noise);
        let clean = second.to_text(notation, &grid, None);
        let unthinking = String::from_utf8_lossy(&noise).replace("think>", " ");
        for reply in [
            format!("{unthinking}\n<answer>{clean}</answer>"),
            format!("<think>{unthinking}</think>{clean}<think>{unthinking}"),
            format!("{}\nSo we have this.\n{clean}", unthinking.replace("answer>", " ").replace("boxed", " ")),
        ] {
            answers.push_reply(&reply);
            prop_assert_eq!(answers.get(answers.len() - 1), Some(&grid[..]), "\n{}", reply);
        }
    }
}
