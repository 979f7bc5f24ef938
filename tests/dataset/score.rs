use serde_json::json;

use super::*;

/// A dataset named `in`, and its solutions as text.
fn dataset(count: usize) -> (Folder, Vec<String>) {
    let puzzles = puzzles(count);
    (Folder::with("in", labelled(&puzzles)), puzzles.iter().map(|puzzle| solved(puzzle).to_string()).collect())
}

fn npy(descr: &str, is_fortran: bool, shape: &str, data: &[u8]) -> Vec<u8> {
    let order = if is_fortran { "True" } else { "False" };
    let header = format!("{{'descr': '{descr}', 'fortran_order': {order}, 'shape': ({shape}), }}\n");
    [b"\x93NUMPY\x01\x00".as_slice(), &[header.len() as u8, 0], header.as_bytes(), data].concat()
}

#[test]
fn each_mark_counts_what_it_says() {
    let changed_given = format!("4{}", &SMALLER[1..]);
    let folder = Folder::with("in", format!("puzzle,solution\n{}", lines(vec![format!("{AMBIGUOUS},{SMALLER}"); 5])))
        .and("guesses", lines([SMALLER, LARGER, &changed_given, &SMALLER[1..], AMBIGUOUS]));
    // The puzzle has six blanks, and its two solutions differ in all of them.
    let expected = json!({
        "scored": 5, "unreadable": 1, "exact": 0.2, "valid": 0.4, "givens_kept": 0.6,
        "cell_accuracy": (81.0 + 75.0 + 80.0 + 75.0) / 405.0, "blank_accuracy": 0.4,
    });
    assert_holds(&folder.stats("score in --predictions guesses"), expected);
    folder.run("score in --predictions guesses").says(0, "guesses:4: unreadable").prints(0, "20.00%");
}

#[test]
fn an_unreadable_prediction_shifts_no_other() {
    let (folder, solutions) = dataset(8);
    for header in ["", "prediction\n", "# model 3\n"] {
        for junk in ["I cannot, sorry.", "12345", "None", "NO_SOLUTION", "<answer>no</answer>", "unsolvable"] {
            for places in [&[0][..], &[3], &[7], &[0, 1, 4, 6, 7]] {
                let rows = (0..8).map(|row| if places.contains(&row) { junk } else { &solutions[row] });
                folder.write("guesses", format!("{header}{}", lines(rows)));
                let expected = json!({ "exact": 1.0 - places.len() as f64 / 8.0, "unreadable": places.len() });
                println!("{header:?} {junk:?} {places:?}");
                assert_holds(&folder.stats("score in --predictions guesses"), expected);
            }
        }
    }
}

#[test]
fn layout_lines_are_not_predictions() {
    let (folder, solutions) = dataset(4);
    let as_grids = folder.run("solve in --format pretty").out;
    for text in [solutions.join("\n\n"), format!("# Answers of my model\n{}\n\n", lines(&solutions)), as_grids] {
        folder.write("guesses", text);
        assert_eq!(folder.stats("score in --predictions guesses")["exact"], 1.0);
    }
}

#[test]
fn text_is_lined_up_in_one_way() {
    let (folder, solutions) = dataset(3);
    folder.write("titled", format!("Answers of my model\n{}", lines(&solutions)));
    folder.run("score in --predictions titled").says(2, "4 predictions for 3 puzzles");
    folder.write("gap", lines([&solutions[0], "", &solutions[2]]));
    folder.run("score in --predictions gap").says(2, "--keep-empty");
    assert_eq!(folder.stats("score in --predictions gap --keep-empty")["valid"], 2.0 / 3.0);
}

#[test]
fn a_different_number_of_rows_is_an_error() {
    let (folder, solutions) = dataset(4);
    for header in ["", "prediction\n", "# model 3\n"] {
        folder.write("few", format!("{header}{}", lines(&solutions[1..])));
        assert_eq!(folder.run("score in --predictions few").says(2, "3 predictions for 4 puzzles").out, "");
    }
    folder.and("many", lines(&solutions).repeat(2)).run("score in --predictions many").says(2, "8 predictions");
}

#[test]
fn the_truth_is_never_taken_for_the_predictions() {
    let [a, b] = puzzles(2)[..] else { unreachable!() };
    let (right_a, right_b) = (solved(&a), solved(&b));
    let rows = format!("{a},{right_a},{right_a}\n{b},{right_b},{right_a}\n");
    let folder = Folder::with("named", format!("puzzle,solution,y_pred\n{rows}"))
        .and("unnamed", format!("puzzle,solution,mine\n{rows}"))
        .and("unlabelled", format!("puzzle,prediction\n{a},{right_a}\n{b},{right_a}\n"))
        .and("json", format!("{{\"answer\":\"{right_a}\",\"output\":\"{right_a}\"}}\n{{\"answer\":\"{right_b}\",\"output\":\"no\"}}\n"));
    folder.run("score named --predictions unnamed").says(2, "--prediction-column");
    for args in [
        "named --predictions named",
        "named --predictions unnamed --prediction-column mine",
        "named --predictions json",
        "unlabelled --predictions unlabelled",
    ] {
        assert_eq!(folder.stats(&format!("score {args}"))["exact"], 0.5, "{args}");
    }
}

#[test]
fn arrays_of_any_integer_type_shape_order_and_tokens_are_read() {
    let (folder, solutions) = dataset(3);
    let digits: Vec<u8> = solutions.concat().bytes().map(|byte| byte - b'0').collect();
    let fortran = |cell: fn(usize) -> usize| (0..243).map(|at| digits[at % 3 * 81 + cell(at / 3)]).collect::<Vec<_>>();
    let bytes = |convert: &dyn Fn(u8) -> Vec<u8>| digits.iter().flat_map(|&digit| convert(digit)).collect::<Vec<_>>();
    for array in [
        npy("|u1", false, "3, 81", &digits),
        npy("<i8", false, "3, 9, 9", &bytes(&|digit| i64::from(digit + 1).to_le_bytes().into())),
        npy(">u2", false, "3, 81", &bytes(&|digit| vec![0, digit - 1])),
        npy("|i1", true, "3, 81", &fortran(|cell| cell)),
        npy("|i1", true, "3, 9, 9", &fortran(|cell| cell % 9 * 9 + cell / 9)),
    ] {
        folder.write("guesses.npy", array);
        assert_eq!(folder.stats("score in --predictions guesses.npy")["exact"], 1.0);
    }
    assert_eq!(folder.stats("score in --predictions guesses.npy --tokens hrm")["cell_accuracy"], 0.0);

    let mut wide = bytes(&|digit| vec![digit, 0]);
    wide[1] = 1;
    folder.write("guesses.npy", npy("<i2", false, "3, 81", &wide));
    let accuracy = folder.stats("score in --predictions guesses.npy")["cell_accuracy"].as_f64().unwrap();
    assert_eq!((accuracy * 243.0).round(), 242.0);
}

#[test]
fn an_array_that_is_not_predictions_is_refused() {
    let (folder, _) = dataset(1);
    for (array, cause) in [
        (npy("|b1", false, "1, 81", &[0; 81]), "not an integer"),
        (npy("|u1", false, "1, 81, 9", &[0; 729]), "argmax"),
        (npy("|u1", false, "99999999999, 81", &[0; 100]), "cut short"),
        (b"\x93NUMPY\x01\x00\x05\x00{{{{{".to_vec(), "damaged"),
    ] {
        folder.write("guesses.npy", array);
        folder.run("score in --predictions guesses.npy").says(2, cause);
    }
}

#[test]
fn groups_are_in_order_and_a_malformed_row_takes_its_prediction_with_it() {
    let [a, b, c] = puzzles(3)[..] else { unreachable!() };
    let folder = Folder::with("in", format!("puzzle,level\n{a},10\n123,9\n{b},9\n{c},10\n"))
        .and("guesses", lines([a, a, b, a].map(|puzzle| solved(&puzzle))));
    let ran = folder.run("score in --predictions guesses --by level --format csv");
    let starts: Vec<_> = records(&ran.says(1, "in:3: malformed").out).iter().map(|row| row[..3].join(",")).collect();
    assert_eq!(starts, ["9,1,1", "10,2,0.5", &format!("all,3,{}", 2.0 / 3.0)]);
    let stats = folder.stats("score in --predictions guesses --by level");
    assert_holds(&stats["groups"][1], json!({ "value": "10", "exact": 0.5 }));
    folder.run("score in --predictions guesses --by size").says(2, "no column \"size\"");
}

#[test]
fn labels_are_not_marked_in_place_of_bad_predictions() {
    let table = labelled(&puzzles(3)).replace("answer", "solution");
    let with_column = |name: &str, value: &str| {
        let values = [name].into_iter().chain([value; 3]);
        lines(table.lines().zip(values).map(|(row, value)| format!("{row},{value}")))
    };
    let folder = Folder::with("in", &table)
        .and("own", with_column("solution_2", ""))
        .and("cut", with_column("model", &SMALLER[1..]));
    folder.run("score in --predictions own").says(2, "--prediction-column");
    folder.run("score in --predictions cut").says(2, "--prediction-column");
}

#[test]
fn a_model_that_gives_up_is_not_marked_on_the_labels() {
    let (folder, solutions) = dataset(3);
    let rows = |row: &dyn Fn(&Grid, &str) -> String| lines(puzzles(3).iter().zip(&solutions).map(|(p, s)| row(p, s)));
    folder.write("own", format!("puzzle,solution,model\n{}", rows(&|p, s| format!("{p},{s},I give up"))));
    folder.run("score in --predictions own").says(2, "--prediction-column");
    assert_eq!(folder.stats("score in --predictions own --prediction-column model")["exact"], 0.0);
    let json = |p: &Grid, s: &str| json!({"question": p.to_string(), "generations": ["I give up"], "ground_truth": s});
    folder.write("json", rows(&|p, s| json(p, s).to_string()));
    assert_holds(
        &folder.stats("score in --predictions json"),
        json!({"exact": 0.0, "prediction_column": "generations"}),
    );

    folder.write("pairs", format!("puzzle,solution\n{}", rows(&|p, s| format!("{p},{s}"))));
    folder.write("named", format!("model,puzzle\n{}", rows(&|p, _| format!("mine,{p}"))));
    folder.write("solved", folder.run("solve named --format csv").out);
    for file in ["pairs", "solved"] {
        let args = format!("score in --predictions {file}");
        assert_holds(&folder.stats(&args), json!({"exact": 1.0, "prediction_column": "solution"}));
        folder.run(&format!("{args} --format csv")).says(0, "column \"solution\"");
    }
}

#[test]
fn predictions_in_another_order_are_an_error_that_names_the_first() {
    let (folder, mut puzzles) = (dataset(4).0, puzzles(4));
    puzzles.swap(1, 3);
    let row = |puzzle: &Grid| json!({"prompt": format!("Solve {puzzle} now"), "response": solved(puzzle).to_string()});
    folder.write("table", labelled(&puzzles));
    folder.write("json", lines(puzzles.iter().map(row)));
    folder
        .run("score in --predictions table")
        .says(2, "table:3: this prediction is for another puzzle than that of in:3");
    folder.run("score in --predictions json").says(2, "json:2: this prediction");
}

#[test]
fn replies_are_read_from_lines_tables_and_json() {
    let (folder, solutions) = dataset(3);
    let rows = |text: &str| lines(text.as_bytes().chunks(9).map(|row| String::from_utf8_lossy(row)));
    let on_lines = ["Unsolved".to_owned(), format!("Sure, <answer>{}</answer>", solutions[1]), "No.".to_owned()];
    let replies = ["Unsolved".to_owned(), format!("Sure:\n\n```\n{}```", rows(&solutions[1])), String::new()];
    let each = |row: &dyn Fn(&str) -> String| lines(replies.iter().map(|reply| row(reply)));
    let chat =
        |reply: &str| json!([{"role": "user", "content": solutions[0]}, {"role": "assistant", "content": reply}]);
    for text in [
        lines(on_lines),
        format!("response\n{}", each(&|reply| format!("\"{reply}\""))),
        format!("tokens,y_pred\n{}\n", each(&|reply| format!("7,\"{reply}\""))),
        each(&|reply| json!({"output": reply, "output_tokens": 7}).to_string()),
        each(&|reply| json!({"completion": chat(reply)}).to_string()),
        each(&|reply| json!({"messages": chat(reply)}).to_string()),
        each(&|reply| chat(reply).to_string()),
        each(&|reply| json!(reply).to_string()),
        format!("{:#}", json!(replies)),
        json!(replies.iter().map(|reply| json!({"reply": reply})).collect::<Vec<_>>()).to_string(),
    ] {
        println!("{text}");
        folder.write("guesses", text);
        assert_holds(&folder.stats("score in --predictions guesses"), json!({"exact": 1.0 / 3.0, "unreadable": 2}));
    }
}

#[test]
fn joined_samples_give_pass_at_k_and_faults_for_what_is_left_over() {
    let [a, b, c, stranger] = puzzles(4)[..] else { unreachable!() };
    let sample = |(puzzle, is_right): (Grid, bool)| {
        let reply = if is_right { format!("<answer>{}</answer>", solved(&puzzle)) } else { "No idea.".to_owned() };
        json!({"prompt": [{"role": "user", "content": format!("Solve {puzzle} now")}], "completion": reply})
    };
    let samples = [(b, false), (a, true), (b, false), (a, false), (a, false), (b, false)];
    let folder = Folder::with("two", labelled(&[a, b])).and("three", labelled(&[a, b, c]));
    folder.write("samples", lines(samples.map(sample)));
    folder.run("score two --predictions samples").says(2, "6 predictions for 2 puzzles");
    let stats = folder.stats("score two --predictions samples --join");
    // One of the three draws for `a` is valid, and two of its three pairs hold that one.
    for (key, wanted) in [("valid", 1.0 / 6.0), ("pass@1", 1.0 / 6.0), ("pass@2", 1.0 / 3.0), ("pass@3", 0.5)] {
        assert!((stats[key].as_f64().unwrap() - wanted).abs() < 1e-12, "{key}");
    }
    folder.write("samples", lines([(b, true), (stranger, true), (a, true)].map(sample)));
    let args = "score three --predictions samples --join";
    folder.run(args).says(1, "three:4: unanswered").says(1, "samples:2: unmatched").prints(1, "66.67%");
    folder.and("plain", lines([solved(&a)])).run("score two --predictions plain --join").says(2, "column of puzzles");
}

#[test]
fn a_list_of_replies_is_several_samples_and_a_list_of_rows_is_one_grid() {
    let (folder, solutions) = dataset(2);
    let rows: Vec<_> = solutions[1].as_bytes().chunks(9).map(String::from_utf8_lossy).collect();
    folder.write("guesses", lines([json!({"outputs": ["I give up", solutions[0]]}), json!({ "outputs": rows })]));
    assert_holds(&folder.stats("score in --predictions guesses"), json!({"scored": 3, "valid": 0.75, "pass@1": 0.75}));
}

#[test]
fn each_row_keeps_its_place_and_gets_its_marks() {
    let folder = Folder::with("in", format!("id,puzzle\na,{AMBIGUOUS}\nb,123\nc,{AMBIGUOUS}\n"))
        .and("guesses", lines([LARGER, SMALLER, "I give up"]));
    let ran = folder.run("score in --predictions guesses --per-row");
    let expected = [
        "id,puzzle,prediction,parsed,valid,exact,givens_kept,cell_accuracy,blank_accuracy,conflicts".to_owned(),
        format!("a,{AMBIGUOUS},{LARGER},true,true,false,true,{},0.0,0", 75.0 / 81.0),
        "b,123,,,,,,,,".to_owned(),
        format!("c,{AMBIGUOUS},,false,false,false,false,0.0,0.0,"),
    ];
    assert_eq!(ran.says(1, "in:3: malformed").out, lines(expected));
}

#[test]
fn padded_arrays_and_triples_are_read_packed_or_in_an_archive() {
    use std::io::Write;
    let (folder, solutions) = dataset(3);
    let tokens = |grids: String| grids.replace('.', "0").bytes().map(|byte| byte - b'0' + 1).collect::<Vec<_>>();
    let padded = npy("|u1", false, "5, 81", &[tokens(solutions.concat()), vec![3; 162]].concat());
    let triple = |(cell, digit): (usize, u8)| [(cell % 81 / 9) as u8, (cell % 9) as u8, digit - b'0'];
    let triples: Vec<u8> = solutions.concat().bytes().enumerate().flat_map(triple).collect();
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    let inputs = [tokens(puzzles(3).iter().map(Grid::to_string).collect()), vec![0; 162]].concat();
    for (name, array) in [("inputs.npy", &npy("|u1", false, "5, 81", &inputs)), ("preds.npy", &padded)] {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(array).unwrap();
    }
    let archive = zip.finish().unwrap().into_inner();
    for bytes in [zstd::encode_all(&padded[..], 1).unwrap(), npy("|u1", false, "3, 243", &triples), archive] {
        folder.write("guesses", bytes);
        assert_eq!(folder.stats("score in --predictions guesses")["exact"], 1.0);
    }
    folder.write("reversed", labelled(&puzzles(3).into_iter().rev().collect::<Vec<_>>()));
    assert_eq!(folder.stats("score reversed --predictions guesses --join")["exact"], 1.0);
    folder.and("fewer", labelled(&puzzles(2))).run("score fewer --predictions guesses").says(2, "5 predictions");
}

#[test]
fn a_flood_of_empty_lines_is_refused() {
    let (folder, _) = dataset(3);
    folder.write("flood", zstd::encode_all(&vec![b'\n'; 1 << 20][..], 1).unwrap());
    folder.run("score in --predictions flood").says(2, "0 predictions for 3 puzzles");
    folder.write("flood", zstd::encode_all(&vec![b'\n'; 1 << 26][..], 1).unwrap());
    folder.run("score in --predictions flood").says(2, "over 2,000,096 lines for 3 puzzles");
}

#[test]
fn no_kind_of_table_has_its_labels_marked_in_place_of_a_failure() {
    let (folder, solutions) = dataset(3);
    for (header, failure) in [
        ("puzzle,solution,model\n", "-1"),
        ("input,output,model\n", "I give up"),
        ("input,output,answer\n", "No"),
        ("input,output,source\n", "I give up"),
        ("puzzle,solution,prediction\n", "0"),
        ("puzzle,expected_output,mine\n", "I give up"),
        ("input,output,model_answer\n", "I give up"),
        ("puzzle,reference_response,response\n", "I give up"),
        ("", "I give up"),
    ] {
        let rows = puzzles(3).into_iter().zip(&solutions).map(|(puzzle, label)| format!("{puzzle},{label},{failure}"));
        folder.write("guesses", format!("{header}{}", lines(rows)));
        let ran = folder.run("score in --predictions guesses --format csv");
        assert!(
            ran.err.contains("--prediction-column") || ran.out.contains("\nall,3,0,0,0,"),
            "{header}{}{}",
            ran.out,
            ran.err
        );
    }
}

#[test]
fn only_a_known_name_heads_a_single_column() {
    let (folder, solutions) = dataset(3);
    for (first, rest, exact) in [("Unsolved", &solutions[1..], 2.0 / 3.0), ("Prediction", &solutions[..], 1.0)] {
        folder.write("guesses.csv", format!("{first}\n{}", lines(rest)));
        assert_eq!(folder.stats("score in --predictions guesses.csv")["exact"], exact);
    }
    folder.write("guesses.csv", format!("Unsolved\n{}", lines(&solutions[1..])));
    folder
        .and("two", labelled(&puzzles(3)[1..]))
        .run("score two --predictions guesses.csv")
        .says(2, "3 predictions for 2");
}

fn batch_result(id: impl ToString, contents: &[Value], thought: &str) -> Value {
    let choice = |content| json!({"message": {"role": "assistant", "reasoning": thought, "content": content}});
    let body = json!({"choices": contents.iter().map(choice).collect::<Vec<_>>()});
    json!({"id": "batch_req_x", "custom_id": id.to_string(), "response": {"status_code": 200, "body": body}, "error": null})
}

#[test]
fn batch_results_are_joined_by_id_and_only_their_content_is_marked() {
    let (folder, solutions) = dataset(4);
    let result = |row: usize, content: Value| batch_result(row, &[content], &solutions[row]);
    let failed = json!({"id": "x", "custom_id": "1", "response": null, "error": {"message": "The batch has expired."}});
    let results = [result(2, json!(solutions[2])), result(3, Value::Null), failed, result(0, json!(solutions[0]))];
    folder.write("results", lines(&results));
    assert_holds(&folder.stats("score in --predictions results"), json!({"valid": 0.5, "parsed": 0.5, "unmatched": 0}));
    folder.write("some", lines(&results[..3]));
    folder.run("score in --predictions some").says(1, "in:2: unanswered: no prediction has its id");

    let choices = |row: usize| batch_result(row, &[json!(solutions[row]), json!("No.")], "");
    folder.write("choices", lines([3, 1, 0, 2].map(choices)));
    assert_holds(&folder.stats("score in --predictions choices"), json!({"scored": 8, "valid": 0.5, "pass@2": 1.0}));

    let anthropic = |row: usize| {
        let content = json!([{"type": "thinking", "thinking": solutions[0]}, {"type": "text", "text": solutions[row]}]);
        let message = json!({"type": "message", "role": "assistant", "content": content});
        json!({"custom_id": row.to_string(), "result": {"type": "succeeded", "message": message}})
    };
    folder.write("anthropic", lines([3, 1, 0, 2].map(anthropic)));
    assert_eq!(folder.stats("score in --predictions anthropic")["valid"], 1.0);
}

#[test]
fn ids_that_name_no_row_are_refused_unless_they_count_up() {
    let (folder, solutions) = dataset(3);
    let results =
        |ids: [&str; 3]| lines(ids.iter().zip(&solutions).map(|(id, grid)| batch_result(id, &[json!(grid)], "")));
    folder.write("results", results(["request-9", "request-10", "request-11"]));
    assert_eq!(folder.stats("score in --predictions results")["valid"], 1.0);
    folder.write("results", results(["request-2", "request-0", "request-1"]));
    folder.run("score in --predictions results").says(2, "none of its ids").says(2, "--in-order");
    assert_eq!(folder.stats("score in --predictions results --in-order")["valid"], 1.0);

    folder.write("twice", folder.read("in").replace("\n2,", "\n1,"));
    folder.write("results", results(["1", "0", "1"]));
    folder.run("score twice --predictions results").says(2, "an id twice");
}

#[test]
fn an_object_that_is_no_message_is_not_searched() {
    let (folder, solutions) = dataset(2);
    folder.write("own", lines(solutions.iter().map(|grid| json!({"output": {"draft": grid, "final": "No."}}))));
    folder.run("score in --predictions own").says(2, "own:1: the prediction is an object");
    assert_eq!(folder.stats("score in --predictions own --prediction-column output.final")["valid"], 0.0);
    let printed = |grid| format!("\"{{'role': 'assistant', 'content': 'No.', 'reasoning': '{grid}'}}\"");
    folder.write("printed", format!("response\n{}", lines(solutions.iter().map(printed))));
    folder.run("score in --predictions printed").says(2, "printed:2: the prediction is a message as Python prints it");
}

#[test]
fn an_object_or_an_unfinished_grid_beside_the_labels_could_be_the_reply() {
    let ((folder, solutions), puzzles) = (dataset(2), puzzles(2));
    let beside_labels = |name: &str, value: &dyn Fn(usize) -> Value| {
        folder.write("own", lines((0..2).map(|row| json!({"output": solutions[row], name: value(row)}))));
        folder.run("score in --predictions own --format csv")
    };
    beside_labels("theirs", &|_| json!({"answer": "None"})).says(2, "--prediction-column");
    beside_labels("theirs", &|row| json!(format!(".{}", &solutions[row][1..]))).says(2, "for another puzzle");
    beside_labels("theirs", &|row| json!(puzzles[row].to_string())).prints(0, "all,2,1,");
    beside_labels("usage", &|_| json!({"tokens": 7, "details": {"cached": 0}})).prints(0, "all,2,1,");
}

#[test]
fn json_in_a_text_is_the_reply_unless_it_is_a_saved_response() {
    let (folder, solutions) = dataset(2);
    let written = json!({"message": "Solved!", "grid": solutions[0]});
    let saved = batch_result(1, &[json!("I give up")], &solutions[1]);
    folder.write("own", lines([written, saved].map(|value| json!({"reply": value.to_string()}))));
    let ran = folder.run("score in --predictions own --per-row --select valid");
    assert_eq!(ran.out, "valid\ntrue\nfalse\n");
}

#[test]
fn results_of_gemini_are_joined_by_key_and_a_blocked_one_is_empty() {
    let (folder, solutions) = dataset(3);
    let result =
        |row: usize, candidate: Value| json!({"key": row.to_string(), "response": {"candidates": [candidate]}});
    let answer = |row: usize| result(row, json!({"content": {"role": "model", "parts": [{"text": solutions[row]}]}}));
    folder.write("results", lines([answer(2), answer(0), result(1, json!({"finishReason": "SAFETY"}))]));
    assert_holds(&folder.stats("score in --predictions results"), json!({"valid": 2.0 / 3.0, "unreadable": 1}));
}

#[test]
fn each_puzzle_counts_once_and_k_stops_at_the_fewest_samples() {
    let ((folder, solutions), puzzles) = (dataset(12), puzzles(12));
    let sample = |row: usize| json!({"puzzle": puzzles[row].to_string(), "response": solutions[0]});
    folder.write("samples", lines([0; 10].into_iter().chain(1..12).map(sample)));
    let stats = folder.stats("score in --predictions samples --join");
    assert_holds(&stats, json!({"scored": 21, "valid": 1.0 / 12.0, "pass@1": 1.0 / 12.0}));
    assert!(stats.get("pass@2").is_none());
}

#[test]
fn a_wrong_label_is_a_fault_and_its_puzzle_is_solved() {
    let (folder, solutions) = dataset(2);
    folder.write("in", folder.read("in").replace(&solutions[1], &solutions[0]));
    for (guesses, marks) in [([0, 0], "all,2,0.5,1,0.5,"), ([0, 1], "all,2,1,1,1,")] {
        folder.write("guesses", lines(guesses.map(|row| &solutions[row])));
        let ran = folder.run("score in --predictions guesses --format csv");
        ran.says(1, "in:3: wrong_solution").prints(1, "value,scored,valid,parsed,exact,").prints(1, marks);
    }
}

#[test]
fn keys_choose_and_group_the_rows() {
    let (puzzles, clues) = (puzzles(240), |puzzle: &Grid| puzzle.clue_count());
    let guess = |puzzle: &Grid| if clues(puzzle) < 40 { solved(puzzle).to_string() } else { "no".to_owned() };
    let folder = Folder::with("in", labelled(&puzzles)).and("guesses", lines(puzzles.iter().map(guess)));
    let few = puzzles[10..200].iter().filter(|puzzle| clues(puzzle) < 40).count();
    let expected = json!([["<40", few, 1.0], [">=40", 190 - few, 0.0]]);
    let groups = |flags: &str| -> Value {
        let stats = folder.stats(&format!("score in --predictions guesses {flags}"));
        stats["groups"].as_array().unwrap().iter().map(|it| json!([it["value"], it["scored"], it["exact"]])).collect()
    };
    assert_eq!(groups("--by clues:40 --where id=10..199"), expected);
    let rows = folder.run("score in --predictions guesses --per-row --where id=238.. --select id,prediction_line");
    assert_eq!(rows.out, "id,prediction_line\n238,239\n239,240\n");

    let rated = folder.run("rate in").out;
    for group in groups("--by rating").as_array().unwrap() {
        assert_eq!(group[1], rated.lines().filter(|&rating| group[0] == rating).count());
    }
    folder.run("score in --predictions guesses --where level=3").says(2, "these can be computed");
}

#[test]
fn a_filter_leaves_no_joined_prediction_unmatched() {
    let (folder, _) = dataset(4);
    let stats = folder.stats("score in --predictions in --prediction-column answer --join --where id=1");
    assert_holds(&stats, json!({"scored": 1, "exact": 1.0, "unmatched": 0, "unanswered": 0}));
}

#[test]
#[cfg(feature = "parquet")]
fn parquet_goes_in_and_comes_out() {
    let (folder, _) = dataset(3);
    folder.run("solve in -o solved.parquet").says(0, "3 puzzles");
    folder.run("score solved.parquet --predictions solved.parquet --per-row -o rows.parquet").says(0, "3 puzzles");
    let back = folder.run("solve rows.parquet --column quiz --format jsonl --select exact,cell_accuracy,conflicts");
    assert_eq!(back.out, lines([r#"{"exact":true,"cell_accuracy":1.0,"conflicts":0}"#; 3]));
    folder.run("score in --predictions in -o marks.npy").says(2, "a format with columns");
}
