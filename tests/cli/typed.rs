//! Parquet, Arrow and NumPy files. The Python tests check them against pyarrow, polars, DuckDB and NumPy too.

use std::{fs::File, sync::Arc};

use arrow_array::{
    ArrayRef, DictionaryArray, Float32Array, Int8Array, ListArray, RecordBatch, StringArray, UInt64Array,
    types::{Int8Type, Int64Type},
};
use arrow_ipc::writer::{FileWriter, StreamWriter};
use arrow_select::take::take_record_batch;
use npyz::{WriteOptions, WriterBuilder};
use parquet::arrow::{ArrowWriter, arrow_reader::ParquetRecordBatchReader};

use super::*;

fn digits(grid: &str) -> Vec<i64> {
    grid.chars().map(|cell| cell.to_digit(10).unwrap_or(0).into()).collect()
}

/// Two puzzles as strings, and then columns of other types.
fn table() -> RecordBatch {
    let columns: [(&str, ArrayRef); 5] = [
        ("quiz", Arc::new(StringArray::from(vec![A, B]))),
        ("id", Arc::new(Int8Array::from(vec![Some(-3), None]))),
        ("weight", Arc::new(Float32Array::from(vec![None, Some(0.1)]))),
        ("level", Arc::new([Some("easy"), None].into_iter().collect::<DictionaryArray<Int8Type>>())),
        ("tags", Arc::new(ListArray::from_iter_primitive::<Int64Type, _, _>([None, Some([Some(1), None])]))),
    ];
    RecordBatch::try_from_iter(columns).unwrap()
}

fn as_parquet(rows: &RecordBatch) -> Vec<u8> {
    let mut writer = ArrowWriter::try_new(Vec::new(), rows.schema(), None).unwrap();
    writer.write(rows).unwrap();
    writer.into_inner().unwrap()
}

/// As Parquet, an Arrow file and an Arrow stream.
fn in_each_format(rows: &RecordBatch) -> [Vec<u8>; 3] {
    let mut file = FileWriter::try_new(Vec::new(), &rows.schema()).unwrap();
    let mut stream = StreamWriter::try_new(Vec::new(), &rows.schema()).unwrap();
    file.write(rows).and(stream.write(rows)).unwrap();
    [as_parquet(rows), file.into_inner().unwrap(), stream.into_inner().unwrap()]
}

fn as_array(shape: &[u64], values: Vec<i64>) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut writer = WriteOptions::new().default_dtype().shape(shape).writer(&mut bytes).begin_nd().unwrap();
    writer.extend(values).and_then(|()| writer.finish()).unwrap();
    bytes
}

fn read_parquet(folder: &Folder, name: &str) -> RecordBatch {
    let mut batches = ParquetRecordBatchReader::try_new(File::open(folder.path(name)).unwrap(), 100).unwrap();
    batches.next().unwrap().unwrap()
}

#[test]
fn each_format_is_found_by_content_in_a_file_or_a_pipe() {
    let expected = fill("quiz,id,weight,level,tags,solution\n<a>,-3,,easy,,<A>\n<b>,,0.1,,\"[1,null]\",<B>\n");
    for bytes in in_each_format(&table()) {
        let (folder, args) = (Folder::with("in", &bytes), "solve --select quiz,id,weight,level,tags,solution");
        assert_eq!(folder.run(&format!("{args} in")).out, expected);
        assert_eq!(folder.pipe(args, bytes).out, expected);
    }
}

#[test]
fn lists_are_grids_and_a_null_keeps_its_place() {
    let lists = [Some(digits(A)), None, Some(vec![1; 80]), Some(digits(B))];
    let lists = lists.map(|list| list.map(|cells| cells.into_iter().map(Some)));
    let column: ArrayRef = Arc::new(ListArray::from_iter_primitive::<Int64Type, _, _>(lists));
    let ran = run("solve", as_parquet(&RecordBatch::try_from_iter([("board", column)]).unwrap()));
    assert_eq!(ran.says(1, "in:3: malformed: 80 cells").out, fill("<A>\nmalformed\nmalformed\n<B>\n"));
}

#[test]
fn every_command_carries_the_other_columns_from_parquet_to_parquet() {
    let folder = Folder::with("in", as_parquet(&table().slice(0, 1)));
    let once =
        ["solve", "count", "count --list", "rate", "explain", "trace", "minimize", "canon", "dedup", "sample -n 1"];
    for (args, rows) in once.map(|args| (args, 1)).into_iter().chain([("augment --copies 2", 3)]) {
        assert_eq!(folder.run(&format!("{args} in -o out.parquet")).code, 0, "{args}");
        let expected = take_record_batch(&table(), &UInt64Array::from(vec![0; rows])).unwrap();
        assert_eq!(read_parquet(&folder, "out.parquet").columns()[1..5], expected.columns()[1..], "{args}");
    }
}

#[test]
fn parquet_reads_back_what_it_wrote() {
    let folder = Folder::with("in", fill("id,quiz\n007,<a0>\n\"é,\n\",123\n,<b>\n"));
    assert_eq!(folder.run("solve in -o out.parquet").code, 1);
    let table = folder.run("solve in --format csv").out;
    assert_eq!(folder.run("solve out.parquet --select id,quiz,solution,status").out, table);
}

#[test]
fn arrays_agree_with_another_implementation() {
    let folder = Folder::with("in", as_array(&[3, 9, 9], [A, CLASHING, B].map(digits).concat()));
    assert_eq!(folder.run("solve in -o out.npy").code, 1);
    let written = npyz::NpyFile::new(File::open(folder.path("out.npy")).unwrap()).unwrap();
    assert_eq!(written.shape(), [3, 81]);
    let cells: Vec<i64> = written.into_vec::<u8>().unwrap().into_iter().map(i64::from).collect();
    assert_eq!(cells, [digits(SOLVED_A), vec![0; 81], digits(SOLVED_B)].concat());
}

#[track_caller]
fn assert_refused(bytes: &[u8], cause: &str) {
    let folder = Folder::with("in", bytes);
    folder.run("solve in -o out.parquet").says(2, "sudolane: in: ").says(2, cause);
    assert_eq!(folder.names(), ["in"]);
}

#[test]
fn file_that_is_cut_anywhere_is_refused() {
    for bytes in in_each_format(&table()).into_iter().chain([as_array(&[1, 81], digits(A))]) {
        for length in [8, bytes.len() / 3, bytes.len() * 2 / 3, bytes.len() - 1] {
            assert_refused(&bytes[..length], "cut short");
        }
    }
}

#[test]
fn huge_claim_is_refused() {
    let ([parquet, arrow, _], huge) = (in_each_format(&table()), &i32::MAX.to_le_bytes()[..]);
    assert_refused(&[&parquet[..parquet.len() - 8], huge, b"PAR1"].concat(), "damaged");
    assert_refused(&[&arrow[..arrow.len() - 10], huge, b"ARROW1"].concat(), "larger than the file");
    for (shape, cause) in [("(1000000000000000, 81)", "cut short"), ("(1, 1000000000000000)", "1 MiB")] {
        let header = format!("{{'descr': '|u1', 'fortran_order': False, 'shape': {shape}}}");
        assert_refused(&[b"\x93NUMPY\x01\x00", &[header.len() as u8, 0][..], header.as_bytes()].concat(), cause);
    }
}

#[test]
fn wrong_shape_or_type_is_refused() {
    assert_refused(&as_array(&[1, 80], vec![0; 80]), "(1, 80)");
    assert_refused(&as_parquet(&table().project(&[2]).unwrap()), "Float32");
}

#[test]
fn tight_list_with_an_uneven_row_is_malformed() {
    let list = |rows: Vec<&[i64]>| format!("{{\"quiz\":{}}}\n", serde_json::to_string(&rows).unwrap());
    let cells = digits(A);
    let uneven = [&cells[..8], &cells[8..18]].into_iter().chain(cells[18..].chunks(9)).collect();
    assert_prints("solve", &(list(cells.chunks(9).collect()) + &list(uneven)), "<A>\nmalformed\n");
}

#[test]
fn title_may_start_like_an_arrow_file() {
    assert_prints("solve", "ARROW SUDOKU\n<a>\n", "<A>\n");
}
