use super::*;
use crate::{Grid, Shape};

const RIGHT: &str = "1234341221434321";
const OTHER: &str = "2134341212434321";

fn tiny() -> Shape {
    Shape::new(2, 2).unwrap()
}

fn digits(text: &str) -> Vec<u8> {
    text.bytes().map(|byte| byte - b'0').collect()
}

fn answer(reply: &str) -> Option<Vec<u8>> {
    let mut answers = Answers::new(tiny());
    answers.push_reply(reply.replace('@', RIGHT).replace('%', OTHER));
    answers.get(0).map(<[u8]>::to_vec)
}

#[test]
fn the_answer_is_the_last_full_grid_and_a_tag_comes_first() {
    for reply in [
        "@",
        "Not %, but @.",
        "It is @, from 1000000000000000",
        "<answer>%</answer> No: <ANSWER>\n% or @\n</ANSWER> and not %",
        "\\boxed{\\text{@}} and not %",
        "<answer>%</answer> \\boxed{@} %",
        "\\boxed{%} <answer>@</answer> %",
        "<answer>@</answer> % took \\boxed{3} steps",
        "% <answer>@",
        "@ <answer>see above</answer>",
        "<think>%</think>@<think><answer>%</answer> \\boxed{%}</think>",
        "@ <think>cut off at %",
        "<answer>%</answer></think>@",
        "<answer>@<thinking>%</thinking></answer>",
    ] {
        assert_eq!(answer(reply), Some(digits(RIGHT)), "{reply}");
    }
}

#[test]
fn thoughts_and_unfinished_grids_are_no_answer() {
    for reply in [
        "",
        "<",
        "<think>@</think>",
        "<think><answer>@</answer>",
        "<think>1</think> <think> <think>2</think> @ </think>",
        "@</think> I give up",
        "So far 1234341221434300",
        "Look: 1234\n3412<think></think>\n2143\n4321",
    ] {
        assert_eq!(answer(reply), None, "{reply}");
    }
    assert_eq!(answer("1234\n3412\n2143\n43.."), Some(digits("1234341221434300")));
}

#[test]
fn megabytes_of_markup_hide_no_answer() {
    for noise in ["<answer>", "\\boxed{", "<think></think>", "<a", "{", "1 ", "-", "|", "\n", "1234\n\n1 ", "\\begin{"]
    {
        let reply = format!("{}\nSo then:\n@", noise.repeat(400_000 / noise.len()));
        assert_eq!(answer(&reply), Some(digits(RIGHT)), "{noise}");
    }
}

#[test]
fn each_mark_counts_what_it_says() {
    let (puzzle, label) = (digits("0034341200434321"), digits(RIGHT));
    let marks = |prediction: &str| {
        let marks = Marks::of(tiny(), &puzzle, &label, Some(&digits(prediction)));
        [
            marks.exact(),
            marks.valid(),
            marks.givens_kept(),
            marks.cell_accuracy(),
            marks.blank_accuracy(),
            marks.conflicts(),
        ]
    };
    assert_eq!(marks(RIGHT), [1.0, 1.0, 1.0, 1.0, 1.0, 0.0]);
    assert_eq!(marks(OTHER), [0.0, 1.0, 1.0, 0.75, 0.0, 0.0]);
    assert_eq!(marks("0034341200434321"), [0.0, 0.0, 1.0, 0.75, 0.0, 0.0]);
    assert_eq!(marks("1234341221434322"), [0.0, 0.0, 0.0, 15.0 / 16.0, 1.0, 3.0]);
    assert_eq!(marks("1111111111111111")[5], 36.0);
}

#[test]
fn a_puzzle_with_no_label_and_no_solution_counts_nothing() {
    let puzzles = Grids::from_iter([Grid([1; 81]), Grid::EMPTY]);
    let marks = score(&mut Lanes::default(), &puzzles, &puzzles.clone().into(), None, || false).unwrap();
    assert_eq!([marks[0].scored(), marks[1].scored()], [0, 1]);
    let error = score(&mut Lanes::default(), &puzzles, &Answers::new(Shape::CLASSIC), None, || false).unwrap_err();
    assert_eq!(error.to_string(), "there are 0 predictions for 2 puzzles");
}

#[test]
fn triples_are_placed_in_any_order() {
    let right = digits(RIGHT);
    let mut triples: Vec<u8> = (0..16).rev().flat_map(|cell| [cell / 4, cell % 4, right[usize::from(cell)]]).collect();
    let mut answers = Answers::new(tiny());
    answers.push_array(&triples, 48, None).unwrap();
    triples[45..].copy_from_slice(&[3, 3, 2]);
    triples[42] = 4;
    answers.push_array(&triples, 48, None).unwrap();
    assert_eq!([answers.get(0).unwrap(), answers.get(1).unwrap()], [right, digits("0034341221434321")]);
}

#[test]
fn padding_is_dropped_and_surplus_answers_are_not() {
    let zeros = "0".repeat(16);
    for (surplus, is_padding) in
        [(zeros.repeat(2), true), (RIGHT.into(), true), (OTHER.repeat(2), true), (OTHER.into(), false)]
    {
        let mut answers = Answers::from(Grids::from_cells(tiny(), digits(&format!("{RIGHT}{surplus}"))).unwrap());
        assert_eq!(answers.drop_padding(1), is_padding);
        assert_eq!(answers.len() == 1, is_padding);
    }
}
