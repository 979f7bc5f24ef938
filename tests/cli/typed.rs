//! Parquet and NumPy files. The Python tests check them against pyarrow, polars and NumPy.

use super::*;

#[test]
fn parquet_reads_back_what_it_wrote() {
    let folder = Folder::with("in", fill("id,quiz\n007,<a0>\n\"é,\n\",123\n,<b>\n"));
    assert_eq!(folder.run("solve in -o out.parquet").code, 1);
    let table = folder.run("solve in --format csv").out;
    assert_eq!(folder.run("solve out.parquet --select id,quiz,solution,status").out, table);
}

#[test]
fn array_reads_back_what_it_wrote() {
    let folder = Folder::with("in", fill("<a>\n123\n<b>\n<a>\n"));
    assert_eq!(folder.run("dedup in -o out.npy").code, 1);
    let rows = fill(&format!("puzzle\n<a0>\n{}\n<b0>\n", "0".repeat(81)));
    assert_eq!(folder.run("solve out.npy --select puzzle").out, rows);
}

#[test]
fn title_may_start_like_an_arrow_file() {
    assert_prints("solve", "ARROW SUDOKU\n<a>\n", "<A>\n");
}
