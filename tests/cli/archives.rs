//! Compressed input and output.

use std::io::{Cursor, Read, Write};

use flate2::{Compression, read::MultiGzDecoder, write::GzEncoder};
use zip::{ZipWriter, write::SimpleFileOptions};

use super::*;

fn gzip(text: &str) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

fn zstd(text: &str) -> Vec<u8> {
    zstd::encode_all(text.as_bytes(), 1).unwrap()
}

fn zip(entries: &[(&str, &str)]) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in entries {
        writer.start_file(*name, SimpleFileOptions::default()).unwrap();
        writer.write_all(text.as_bytes()).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

#[test]
fn archives_are_known_by_content_in_files_and_pipes() {
    let text = fill("id,puzzle\n1,<a>\n2,<b>\n");
    let (start, end) = text.split_at(50);
    let zipped = zip(&[("__MACOSX/._sudoku.csv", "\0\x05\x16\x07"), ("sudoku.csv", &text), (".DS_Store", "\0")]);
    for archive in [gzip(&text), [gzip(start), gzip(end)].concat(), [zstd(start), zstd(end)].concat(), zipped] {
        assert_eq!(run("solve", &archive).out, fill("<A>\n<B>\n"));
        assert_eq!(Folder::new().pipe("solve", &archive).out, fill("<A>\n<B>\n"));
    }
}

#[test]
fn truncated_archive_is_an_error_and_leaves_no_output() {
    let text = sample("puzzles.csv");
    for archive in [gzip(&text), zstd(&text), zip(&[("sudoku.csv", &text)])] {
        for length in [archive.len() / 2, archive.len() - 3] {
            let folder = Folder::with("in", &archive[..length]);
            folder.run("solve in -o out.txt").says(2, "truncated");
            assert_eq!(folder.names(), ["in"]);
        }
    }
}

#[test]
fn spreadsheet_is_refused() {
    run("solve", zip(&[("[Content_Types].xml", "<Types/>"), ("xl/workbook.xml", "")])).says(2, "xlsx");
}

#[test]
fn output_is_compressed_by_its_extension() {
    for (input, format) in [(sample("puzzles.csv"), "csv"), (sample("hard.txt"), "pretty"), (String::new(), "lines")] {
        let folder = Folder::with("in", input);
        let plain = folder.run(&format!("solve in --format {format}")).out;
        let unpacked = |name: &str, decoder: fn(fs::File) -> Box<dyn Read>| {
            folder.run(&format!("solve in -j 3 --format {format} -o {name}"));
            std::io::read_to_string(decoder(fs::File::open(folder.path(name)).unwrap())).unwrap()
        };
        assert_eq!(unpacked("out.gz", |file| Box::new(MultiGzDecoder::new(file))), plain);
        assert_eq!(unpacked("out.zst", |file| Box::new(zstd::Decoder::new(file).unwrap())), plain);
    }
}
