use serde_json::json;

use super::*;
use crate::grid::Grid;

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
fn the_answer_is_in_the_last_tag_or_box_or_else_is_the_last_full_grid() {
    for reply in [
        "@",
        "Not %, but @.",
        "It is @, from 1000000000000000",
        "<answer>%</answer> No: <ANSWER>\n% or @\n</ANSWER> and not %",
        "\\boxed{\\text{@}} and not %",
        "<answer>%</answer> \\boxed{@} %",
        "\\boxed{%} <answer>@</answer> %",
        "<answer>@ took \\boxed{3} steps</answer>",
        "% <answer>@",
        "@ <answer> </answer> \\boxed{ }",
        "<answer>@</answer> is in the <answer> tags, and % is not",
        "I need no <think> block for @",
        "With no `<think>`: <answer>@</answer> <think>%</think>",
        "analysisIt could be %assistantfinal@",
        "analysis of the rows gives @",
        "<|channel|>analysis<|message|>%<|end|><|start|>assistant<|channel|>final<|message|>@<|return|>",
        "%[BEGIN FINAL RESPONSE]@[END FINAL RESPONSE]",
        "<think>%</think>@<think><answer>%</answer> \\boxed{%}</think>",
        "@ <think>cut off at %",
        "<answer>%</answer></think>@",
        "<answer>@<thinking>%</thinking></answer>",
        "<answer>@</answer> As asked, it is between <answer> and </answer>.",
        "You want `<answer>` and `</answer>`, but here it is: @",
        "% <answer>\n@\n<answer>",
        "No “<think>” or **<think>** is needed for @",
        "@ needs no <think> or </think> tag",
        "<answer>It is <|begin_of_box|>@<|end_of_box|>, not %</answer>",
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
        "Let me <think>@</think> No.",
        "Fine. <think>@",
        "<think></reasoning>@",
        "analysisIt is @",
        "analysis@assistantfinalI cannot.",
        "@ <answer>No solution exists.</answer>",
        "@ <answer>\nNo solution exists.\n<answer>",
        "@ <SOLUTION>None</SOLUTION>",
        "@ is my draft, and the <think> tags hide it.\n</think>\nI give up.",
        "@ <answer>1234\n3412\n2143</answer>",
        "<answer>@</answer> or rather <answer>1234 34",
        "<answer>@</answer> took \\boxed{3} steps",
        "If r1c1=1, I am stuck.",
        "So far 1234341221434300",
        "Look: 1234\n3412<think></think>\n2143\n4321",
    ] {
        assert_eq!(answer(reply), None, "{reply}");
    }
    assert_eq!(answer("1234\n3412\n2143\n43.."), Some(digits("1234341221434300")));
}

#[test]
fn no_kind_of_thought_is_an_answer() {
    for (opening, closing) in [
        ("<reasoning>", "</reasoning>"),
        ("<scratchpad>", "</scratchpad>"),
        ("<start_working_out>", "<end_working_out>"),
        ("<mm:think>", "</mm:think>"),
        ("<|channel|>commentary to=python<|message|>", "<|call|><|start|>assistant<|channel|>final<|message|>"),
        ("[THINK]", "[/THINK]"),
        ("<seed:think>", "</seed:think>"),
        ("◁think▷", "◁/think▷"),
        ("<|channel>thought\n", "<channel|>"),
        ("<|START_THINKING|>", "<|END_THINKING|>"),
        ("<|channel|>analysis<|message|>", "<|end|><|start|>assistant<|channel|>final<|message|>"),
    ] {
        assert_eq!(answer(&format!("{opening}<answer>@</answer>")), None, "{opening}");
        assert_eq!(answer(&format!("{opening}@{closing}I cannot.")), None, "{opening}");
        assert_eq!(answer(&format!("@{closing}I cannot.")), None, "{opening}");
        assert_eq!(answer(&format!("{opening}%{closing}@")), Some(digits(RIGHT)), "{opening}");
    }
}

#[test]
fn a_marked_grid_keeps_its_blanks() {
    for grid in ["12343412214343.1", "1 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 _ 1", "[[1,2,3,4],[3,4,1,2],[2,1,4,3],[4,3,0,1]]"]
    {
        for frame in
            ["#", "@ <answer>\n#\n</answer>", "@ \\boxed{#}", "<answer>So:\n#</answer>", "<think>@</think>#<|im_end|>"]
        {
            assert_eq!(answer(&frame.replace('#', grid)), Some(digits("1234341221434301")), "{frame} {grid}");
        }
    }
}

#[test]
fn moves_are_marked_as_the_grid_that_they_make() {
    let puzzle = digits("0034341200434321");
    for (reply, grid) in [
        ("As r1c1=2 fails: <ANSWER>\nr1c1: 1\nr1c2: 2\nr3c1: 2\nr3c2: 1\n</ANSWER>", RIGHT),
        ("[1 1 1] [1 2 2] [3 1 2] [3 2 1]", RIGHT),
        ("\\boxed{1 2 2}", "0234341200434321"),
        (r#"<answer>{"r1c1": 1, "r1c2": "2"}</answer>"#, "1234341200434321"),
        ("r1c1=1, r1c1=2, r1c3=4", "2044341200434321"),
        ("<answer>guess 2 in r1c1\nplace 1 in r1c2\ntake back 2 in r1c1\nr3c1=2</answer>", "0034341220434321"),
    ] {
        let mut answers = Answers::new(tiny());
        answers.push_reply(reply);
        assert_eq!(answers.grid_for(0, &puzzle).as_deref(), Some(&digits(grid)[..]), "{reply}");
    }
}

#[test]
fn moves_with_as_many_numbers_as_a_grid_are_still_moves() {
    let mut answers = Answers::new(Shape::CLASSIC);
    answers.push_reply((0..27).map(|cell| format!("[{} {} 5]\n", cell / 9 + 1, cell % 9 + 1)).collect::<String>());
    assert_eq!(answers.get(0).unwrap(), [[5; 27], [0; 27], [0; 27]].concat());
}

#[test]
fn a_message_gives_what_the_model_said_and_what_is_not_understood_gives_nothing() {
    let asked = json!({"role": "user", "content": "Solve it."});
    for (value, texts) in [
        (json!([{"type": "human", "content": "Well?"}, {"type": "ai", "content": "No."}]), vec!["No."]),
        (json!({"output": null, "content": "No."}), vec!["No."]),
        (json!({"role": "assistant", "content": null, "reasoning": RIGHT}), vec![""]),
        (json!([asked]), vec![""]),
        (json!([RIGHT, "No."]), vec![RIGHT, "No."]),
        (json!(["1234", [3, 4]]), vec![r#"["1234",[3,4]]"#]),
    ] {
        assert_eq!(replies_in(&value, 16).unwrap(), texts, "{value}");
    }
    for unknown in [
        json!([asked, {"role": "bot", "content": RIGHT}]),
        json!({"error": null, "draft": RIGHT}),
        json!([{"type": "text", "text": {"value": RIGHT}}]),
        json!({"content": {}}),
        json!([{}]),
    ] {
        assert_eq!(replies_in(&unknown, 16), None, "{unknown}");
    }
}

#[test]
fn a_wrong_digit_cancels_a_right_one() {
    let (puzzle, label) = (digits("0034341200434321"), digits(RIGHT));
    for (prediction, credit) in
        [(OTHER, 1.0), ("1234341220434321", 0.75), ("1234341222434321", 0.5), ("1134341211434321", 0.0)]
    {
        assert_eq!(Marks::of(tiny(), &puzzle, &label, Some(&digits(prediction))).credit(), credit, "{prediction}");
    }
}

#[test]
fn a_label_that_does_not_solve_its_puzzle_is_not_used() {
    let grids = |text: &str| Grids::from_cells(tiny(), digits(text)).unwrap();
    let marks = score(&grids("1034341200434321"), &grids(RIGHT).into(), Some(&grids(OTHER)), || false).unwrap();
    assert_eq!((marks[0].exact(), marks[0].wrong_labels()), (1.0, 1));
}

#[test]
fn megabytes_of_markup_hide_no_answer() {
    for noise in [
        "<answer>",
        "\\boxed{",
        "[1 ",
        "<|",
        "a <think> ",
        "assistant",
        "<think></think>",
        "<a",
        "{",
        "1 ",
        "-",
        "|",
        "\n",
        "1234\n\n1 ",
        "\\begin{",
    ] {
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
    let marks = score(&puzzles, &puzzles.clone().into(), None, || false).unwrap();
    assert_eq!([marks[0].scored(), marks[1].scored()], [0, 1]);
    let error = score(&puzzles, &Answers::new(Shape::CLASSIC), None, || false).unwrap_err();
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
