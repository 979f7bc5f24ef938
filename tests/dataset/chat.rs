use serde_json::json;

use super::*;

const SMALL: &str = "12.4.4....4.4..2";
const CHAT: &str = "export in -o out --layout chat --test-fraction 0";

fn examples(folder: &Folder) -> Vec<Value> {
    folder.read("out/train.jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn rendered(input: &str, template: impl AsRef<[u8]>, flags: &str) -> Value {
    let folder = Folder::with("in", input).and("t.html", template);
    folder.run(&format!("{CHAT} --template t.html {flags}")).says(0, "1 puzzle");
    examples(&folder).remove(0)
}

#[test]
fn the_default_prompt_shows_its_puzzle_and_the_completion_solves_it_at_every_size() {
    for (size, clues) in [("4", 8), ("6", 20), ("9", 45), ("12", 110), ("16", 215)] {
        let folder = Folder::new();
        folder.run(&format!("generate -n 3 --size {size} --clues {clues} --seed 1 -o in")).says(0, "3 puzzles");
        folder.run(&format!("{CHAT} --copies 1")).says(0, "3 puzzles");
        let chats = examples(&folder);
        assert!(chats[0]["prompt"][0]["content"].as_str().unwrap().contains(&format!("{size}x{size} Sudoku")));
        let bare = chats.iter().map(|chat| json!({"prompt": chat["prompt"], "response": chat["completion"]}));
        folder.write("replies", lines(bare));
        assert_holds(
            &folder.stats("score out/train.jsonl --predictions replies --join"),
            json!({"exact": 1.0, "unmatched": 0}),
        );
    }
}

#[test]
fn a_template_sees_the_row_as_data_and_its_columns_are_kept() {
    let input = format!("quiz,note,prompt\n{SMALL},{{{{ 7 * 7 }}}} <b>,old\n");
    let template = "\u{feff}{% set system = 'Be ' ~ size %}\r\n{{ note }} {{ row.prompt }}\r\n{{ puzzle | render('rows', blank='_') }}\r\n";
    let expected = json!({
        "prompt": [
            {"role": "system", "content": "Be 4"},
            {"role": "user", "content": "{{ 7 * 7 }} <b> old\n12_4\n_4__\n__4_\n4__2"},
        ],
        "completion": [{"role": "assistant", "content": "<answer>\n1 2 3 4\n3 4 2 1\n2 1 4 3\n4 3 1 2\n</answer>"}],
        "puzzle": SMALL, "solution": "1234342121434312", "note": "{{ 7 * 7 }} <b>", "prompt_2": "old",
    });
    assert_holds(&rendered(&input, template, ""), expected);
}

#[test]
fn a_column_is_not_taken_for_a_message() {
    let input = json!({"puzzle": SMALL, "system": "x", "completion": "y", "meta": {"tags": [5, 6]}}).to_string();
    let chat = rendered(&input, "{{ meta.tags[1] + 1 }}", "");
    assert_eq!(chat["prompt"], json!([{"role": "user", "content": "7"}]));
    assert!(chat["completion"][0]["content"].as_str().unwrap().starts_with("<answer>"));
}

#[test]
fn a_template_may_use_the_trace() {
    let template = "{{ events | length }} {{ events[0].event }}{% set completion %}\n{{ trace }}\n{% endset %}";
    for logic in ["none", "singles"] {
        let chat = rendered(SMALL, template, &format!("--logic {logic}"));
        let traced =
            Folder::with("in", SMALL).run(&format!("trace in --logic {logic} --format jsonl --select events,text"));
        let traced: Value = serde_json::from_str(&traced.out).unwrap();
        let events = traced["events"].as_array().unwrap();
        assert_eq!(chat["prompt"][0]["content"], format!("{} {}", events.len(), events[0]["event"].as_str().unwrap()));
        assert_eq!(chat["completion"][0]["content"], traced["text"]);
    }
}

#[test]
fn a_bad_template_is_named_with_its_line_and_leaves_no_folder() {
    let loops = "{% for i in range(9999) %}".repeat(3) + &"{% endfor %}".repeat(3);
    let doubled = "{% set text = puzzle %}".to_owned() + &"{% set text = text ~ text %}".repeat(60);
    let terms = format!("{{{{ size{} }}}}", "+1".repeat(300_000));
    let branches = format!("{{% if 0 %}}{}{{% endif %}}", "{% elif 0 %}".repeat(50_000));
    let in_loop = |tag: &str| {
        format!("{{% set kept = namespace(list=[]) %}}{{% for _ in range(50000) %}}{tag}{{% endfor %}}{{{{ kept }}}}")
    };
    let spelled_out = "{% set list = 1 %}".to_owned() + &"{% set list = [list] %}".repeat(40_000);
    for (template, message) in [
        ("\n{{ puzzle", "t:2: syntax error"),
        ("{{ puzzle }}\n{{ puzle }}", "in:1: t:2: something in \"{{ puzle }}\" is undefined"),
        ("{{ puzzle | render('fancy') }}", "the styles are"),
        ("{{ 'x' | render }}", "render needs a grid"),
        ("{% include 'in' %}", "t:1: syntax error"),
        (&loops, "t:1: the template takes too many steps"),
        (&doubled, "t:1: the template takes too many steps"),
        (&terms, "t:1: an expression or a chain of elif has more than 500 terms"),
        (&branches, "more than 500 terms"),
        (&spelled_out, "the template more than 2,000"),
        (&in_loop("{% set kept.list = [kept.list] %}"), "only 16 deep"),
        (&in_loop("{%- set _, kept.list = 1, {'in': kept.list} -%}"), "only 16 deep"),
        (&in_loop("{% set kept.list | zip([kept.list]) %}a{% endset %}"), "only 16 deep"),
        (&in_loop("{% set kept.list = kept %}"), "only 16 deep"),
    ] {
        let folder = Folder::with("in", SMALL).and("t", template);
        folder.run(&format!("{CHAT} --template t")).says(2, message);
        assert_eq!(folder.names(), ["in", "t"]);
    }
    let folder = Folder::with("in", SMALL).and("t", "Solve {puzzle}");
    folder.run(&format!("{CHAT} --template t")).says(0, "every prompt is the same");
    folder.run("export in -o other --layout csv --template t").says(2, "--layout chat");
}

#[test]
fn the_completion_of_an_export_is_not_marked_in_place_of_a_reply() {
    let folder = Folder::with("in", SMALL);
    folder.run(CHAT).says(0, "1 puzzle");
    let with = |key: &str| {
        let mut chat = examples(&folder).remove(0);
        chat[key] = json!("I give up");
        folder.write("replies", chat.to_string() + "\n");
    };
    for key in ["response", "completion"] {
        with(key);
        assert_holds(&folder.stats("score in --predictions replies"), json!({"exact": 0.0, "prediction_column": key}));
    }
    with("mine");
    folder.run("score in --predictions replies").says(2, "--prediction-column");
}

#[test]
fn a_template_may_have_nearly_as_many_terms_as_the_limit() {
    assert_eq!(rendered(SMALL, format!("{{{{ size{} }}}}", "+1".repeat(495)), "")["prompt"][0]["content"], "499");
}

#[test]
fn a_namespace_carries_values_through_a_loop() {
    let template = "{% set kept = namespace(sum=0, list=[], text='é') %}{% for n in [1, 2, 3] %}\
        {% set kept.sum, kept.last = kept.sum + n if n > 1 else 10, {'n': n} %}\
        {%- set kept.list = kept.list + [n] -%} {% set kept.text %}{{ kept.text }}{{ n }}{% endset %}\
        {% endfor %}{{ kept.sum }} {{ kept.last.n }} {{ kept.list }} {{ kept.text }} {{ size }}";
    assert_eq!(rendered(SMALL, template, "")["prompt"][0]["content"], "15 3 [1, 2, 3] é123 4");
}

#[test]
fn replies_in_any_order_find_their_chats_by_id() {
    let folder = Folder::with("in", lines(puzzles(5)));
    folder.run(&format!("{CHAT} --copies 2")).says(0, "5 puzzles");
    let reply = |chat: &Value| json!({"custom_id": chat["id"], "response": chat["completion"]});
    folder.write("replies", lines(examples(&folder).iter().rev().map(reply)));
    assert_holds(&folder.stats("score out/train.jsonl --predictions replies"), json!({"scored": 15, "valid": 1.0}));
    let own = rendered(&format!("id,puzzle\nmine,{SMALL}\n"), "{{ puzzle }}", "");
    assert_eq!((&own["id"], own.get("id_2")), (&json!("mine"), None));
}

#[test]
#[cfg(feature = "parquet")]
fn verl_gets_the_prompt_of_a_chat_and_the_puzzle_as_its_ground_truth() {
    let folder = Folder::with("in", SMALL);
    folder.run(CHAT).says(0, "1 puzzle");
    folder.run("export in -o verl --layout verl --test-fraction 0").says(0, "1 puzzle");
    let row: Value = serde_json::from_str(&folder.run("solve verl/train.parquet --format jsonl").out).unwrap();
    let expected = json!({
        "data_source": "sudoku",
        "prompt": examples(&folder)[0]["prompt"],
        "reward_model": {"style": "rule", "ground_truth": SMALL},
        "extra_info": {"index": 1, "box_rows": 2, "box_columns": 2, "symbols": "1-9A-G"},
    });
    assert_holds(&row, expected);
}
