use std::collections::HashSet;

use serde_json::json;
use sha2::{Digest, Sha256};

use super::*;

const LAYOUTS: [&str; 6] = ["csv", "extreme", "npy", "hrm", "steps", "jsonl"];

#[track_caller]
fn array<T: npyz::Deserialize>(folder: &Folder, name: &str, shape: &[usize]) -> Vec<T> {
    let file = npyz::NpyFile::new(fs::File::open(folder.path(name)).unwrap()).unwrap();
    assert!(file.shape().iter().map(|&side| side as usize).eq(shape.iter().copied()), "{name}: {:?}", file.shape());
    file.into_vec().unwrap()
}

/// A split's name, and the puzzles and solutions that it should have.
type Split = (&'static str, Vec<[Grid; 2]>);

/// A folder with an export named for each layout.
fn exported(layouts: &[&str]) -> (Folder, [Split; 2]) {
    let folder = Folder::with("in", labelled(&puzzles(60)));
    for layout in layouts.iter().chain(&["csv"]) {
        let args = format!("export in -o {layout} --layout {layout} --copies 2 --test-fraction 0.3 --seed 4");
        folder.run(&args).says(0, "60 unique");
    }
    let splits = ["train", "test"].map(|split| {
        let table = folder.read(&format!("csv/{split}.csv"));
        (split, records(&table).iter().map(|row| [grid(row[0]), solved(&grid(row[0]))]).collect::<Vec<_>>())
    });
    assert!(!splits[1].1.is_empty() && splits[0].1.len() / 3 + splits[1].1.len() == 60);
    (folder, splits)
}

#[test]
fn no_test_puzzle_has_a_twin_in_training() {
    let originals = puzzles(400);
    let rows: Vec<Grid> = (0..1200).map(|index| disguised(&originals[index % 400], index)).collect();
    let folder = Folder::with("in", lines(&rows));
    let export = |seed: u64| {
        folder.run(&format!("export in -o out --layout csv --test-fraction 0.25 --copies 2 --seed {seed}")).says(0, "");
        ["out/train.csv", "out/test.csv"]
            .map(|name| records(&folder.read(name)).iter().map(|row| grid(row[0])).collect::<Vec<_>>())
    };
    let [train, test] = export(1);
    let classes = |puzzles: &[Grid]| puzzles.iter().map(Grid::canonical).collect::<HashSet<_>>();
    assert!(classes(&train).is_disjoint(&classes(&test)));
    assert!((65..135).contains(&classes(&test).len()));
    assert!(test.iter().all(|puzzle| rows.contains(puzzle)));
    assert_eq!(train.len() / 3 + test.len(), rows.len());
    assert_ne!(export(2)[1], test);
}

#[test]
fn text_layouts_hold_the_same_examples() {
    let (folder, splits) = exported(&["extreme", "jsonl"]);
    for (split, examples) in splits {
        let [csv, extreme] = ["csv", "extreme"].map(|layout| folder.read(&format!("{layout}/{split}.csv")));
        assert!(csv.starts_with("puzzle,solution,id\n") && extreme.starts_with("source,question,answer,rating\n"));
        let pairs =
            |table: &str, at: usize| records(table).iter().map(|row| [grid(row[at]), grid(row[at + 1])]).collect();
        assert_eq!((&pairs(&csv, 0), &pairs(&extreme, 1)), (&examples, &examples));
        assert!(records(&extreme).iter().all(|row| row[0] == "in" && row[3].parse::<u64>().is_ok()));

        let objects = folder.read(&format!("jsonl/{split}.jsonl"));
        assert_eq!(objects.lines().count(), examples.len());
        for (object, [puzzle, solution]) in objects.lines().zip(examples) {
            let spaced = |grid: Grid| {
                let cells: Vec<String> = grid.to_string().replace('.', "_").chars().map(String::from).collect();
                cells.chunks(9).map(|row| row.join(" ")).collect::<Vec<_>>().join("\n")
            };
            let object: Value = serde_json::from_str(object).unwrap();
            assert_holds(&object, json!({ "question": spaced(puzzle), "answer": spaced(solution) }));
            assert_eq!(object["metadata"]["solution"], json!(solution.digits().chunks(9).collect::<Vec<_>>()));
        }
    }
}

#[test]
fn array_layouts_hold_the_same_examples() {
    let (folder, splits) = exported(&["npy", "hrm"]);
    for ((split, examples), group) in splits.into_iter().zip([3, 1]) {
        let rows = examples.len();
        let arrays = [
            ("npy", "puzzles", 0, 0),
            ("npy", "solutions", 1, 0),
            ("hrm", "all__inputs", 0, 1),
            ("hrm", "all__labels", 1, 1),
        ];
        for (layout, name, side, offset) in arrays {
            let cells = examples.iter().flat_map(|pair| pair[side].digits().map(|digit| digit + offset));
            assert!(cells.eq(array::<u8>(&folder, &format!("{layout}/{split}/{name}.npy"), &[rows, 81])), "{name}");
        }
        let indices = |name: &str, length| array::<i32>(&folder, &format!("hrm/{split}/all__{name}.npy"), &[length]);
        assert_eq!(indices("puzzle_identifiers", rows), vec![0; rows]);
        assert!((0..=rows as i32).eq(indices("puzzle_indices", rows + 1)));
        assert!((0..=rows as i32).step_by(group).eq(indices("group_indices", rows / group + 1)));
        let metadata = folder.json(&format!("hrm/{split}/dataset.json"));
        assert_holds(&metadata, json!({ "total_groups": rows / group, "vocab_size": 11, "sets": ["all"] }));
    }
    assert_eq!(folder.json("hrm/identifiers.json"), json!(["<blank>"]));
    assert_eq!(folder.read("hrm/test.csv"), folder.read("csv/test.csv"));
}

#[test]
fn steps_list_the_givens_and_then_cells_that_follow() {
    let (folder, [(_, examples), _]) = exported(&["steps"]);
    let rows = array::<u8>(&folder, "steps/Sudoku-train-data.npy", &[examples.len(), 325]);
    for (row, [puzzle, solution]) in rows.chunks(325).zip(examples) {
        let mut cells = [0; 81];
        for (turn, step) in row[1..].chunks(4).enumerate() {
            let (row_of, column, digit, strategy) = (usize::from(step[0]), usize::from(step[1]), step[2], step[3]);
            assert_eq!(strategy == 0, turn < usize::from(row[0]));
            if turn == usize::from(row[0]) {
                assert_eq!(&cells, puzzle.digits());
            }
            cells[row_of * 9 + column] = digit;
        }
        assert_eq!(&cells, solution.digits());
        assert!(first_blank_is_a_naked_single_if_it_says_so(&puzzle, &row[1 + 4 * usize::from(row[0])..]));
    }
    folder.write("hard", include_str!("../../data/extreme.txt").lines().next().unwrap());
    folder.run("export hard in -o steps --layout steps").says(1, "1 too hard");
}

fn first_blank_is_a_naked_single_if_it_says_so(puzzle: &Grid, step: &[u8]) -> bool {
    let fits = |&digit: &u8| {
        let mut cells = *puzzle.digits();
        cells[usize::from(step[0] * 9 + step[1])] = digit;
        Grid::from_digits(cells).unwrap().clash().is_none()
    };
    (step[3] == 2) == ((1..=9).filter(fits).count() == 1)
}

#[test]
fn the_manifest_has_the_checksum_of_every_file() {
    let (folder, [(_, train), (_, test)]) = exported(&LAYOUTS);
    for (layout, file_count) in LAYOUTS.into_iter().zip([3, 3, 5, 14, 3, 3]) {
        let manifest = folder.json(&format!("{layout}/manifest.json"));
        assert_holds(&manifest["options"], json!({ "layout": layout, "copies": 2, "test_fraction": 0.3, "seed": 4 }));
        assert_holds(&manifest, json!({ "format_version": 2, "version": env!("CARGO_PKG_VERSION") }));
        assert_holds(&manifest["counts"], json!({ "puzzles": 60, "train_rows": train.len(), "test_rows": test.len() }));
        assert_eq!(manifest["files"].as_object().unwrap().len(), file_count);
        for (name, facts) in manifest["files"].as_object().unwrap() {
            let bytes = fs::read(folder.path(&format!("{layout}/{name}"))).unwrap();
            let sha256: String = Sha256::digest(&bytes).iter().map(|byte| format!("{byte:02x}")).collect();
            assert_eq!(*facts, json!({ "bytes": bytes.len(), "sha256": sha256 }));
        }
    }
}

#[test]
fn unsound_rows_are_left_out_and_named() {
    let [a, b, c] = puzzles(3)[..] else { unreachable!() };
    let rows = format!("1,{b},\n2,{c},{SMALLER}\n3,{AMBIGUOUS},{SMALLER}\n4,{CLASHING},{SMALLER}\n5,123,{SMALLER}\n");
    let folder = Folder::with("in", labelled(&[a]) + &rows);
    let ran = folder.run("export in -o out --layout csv --test-fraction 0");
    for notice in ["in:4: wrong_solution", "in:5: multiple", "in:6: unsolvable", "in:7: malformed", "4 unsound"] {
        ran.says(1, notice);
    }
    assert_eq!(
        folder.read("out/train.csv"),
        format!("puzzle,solution,id\n{a},{},0\n{b},{},1\n", solved(&a), solved(&b))
    );
}

#[test]
fn columns_of_later_files_are_matched_by_name() {
    let [a, b, c] = puzzles(3)[..] else { unreachable!() };
    let folder = Folder::with("a", format!("x,quiz,y\n1,{a},\"2,\"\n"))
        .and("b", format!("y,x,quiz\n4,3,{b}\n"))
        .and("c", lines([c]));
    folder.run("export a b c -o out --layout csv --test-fraction 1").says(0, "3 test");
    let [a, b, c] = [a, b, c].map(|puzzle| format!("{puzzle},{}", solved(&puzzle)));
    assert_eq!(folder.read("out/test.csv"), format!("puzzle,solution,x,y\n{a},1,\"2,\"\n{b},3,4\n{c},,\n"));
}

#[test]
fn only_an_empty_folder_or_an_untouched_export_is_replaced() {
    let folder = Folder::with("in", lines(puzzles(60)));
    fs::create_dir(folder.path("out")).unwrap();
    folder.run("export in -o out/ --layout hrm").says(0, "");
    folder.write("out/train/notes", "mine");
    folder.run("export in -o out --layout csv").says(2, "notes");
    fs::remove_file(folder.path("out/train/notes")).unwrap();
    folder.run("export in -o out --layout csv").says(0, "");
    assert!(!folder.path("out/train").exists());

    folder.run("export out/train.csv -o out --layout npy").says(2, "would be lost");
    folder.write("out/test.csv", "edited");
    folder.run("export in -o out --layout csv").says(2, "test.csv");
    folder.run("export in -o out/test.csv --layout csv").says(2, "this is a file");
    folder.run("export in -o . --layout csv").says(2, "would be lost");
    folder.run("export in -o new --layout csv --test-fraction 20").says(2, "from 0 to 1");
    assert_eq!((folder.read("out/test.csv").as_str(), folder.names().len()), ("edited", 2));
}

#[test]
fn a_failed_export_leaves_the_earlier_one() {
    let folder = Folder::with("in", lines(puzzles(60))).and("binary", "PAR1");
    folder.run("export in -o out --layout npy").says(0, "");
    let manifest = folder.read("out/manifest.json");
    folder.run("export in binary -o out --layout csv").says(2, "Parquet");
    assert_eq!((folder.read("out/manifest.json"), folder.names().len()), (manifest, 3));
}

#[cfg(unix)]
#[test]
fn interruption_leaves_no_folder() {
    let folder = Folder::with("unused", "");
    let mut child = folder.command("export -o out --layout hrm").stdin(process::Stdio::piped()).spawn().unwrap();
    let _stdin = child.stdin.take();
    while folder.names().len() < 2 {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    rustix::process::kill_process(rustix::process::Pid::from_child(&child), rustix::process::Signal::INT).unwrap();
    assert_eq!(
        (std::os::unix::process::ExitStatusExt::signal(&child.wait().unwrap()), folder.names().len()),
        (Some(2), 1)
    );
}
