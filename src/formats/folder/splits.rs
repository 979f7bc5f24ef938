//! The splits that the names of files and folders give, as `datasets` finds them.

use std::collections::HashSet;

use super::{Entry, partitions, shared_start};
use crate::table::SPLIT;

/// A name with the words of two splits is taken for the earlier one here, so that it is not trained on.
const WORDS: [(&str, &[&str]); 3] = [
    ("test", &["test", "testing", "eval", "evaluation"]),
    ("validation", &["validation", "valid", "dev", "val"]),
    ("train", &["train", "training"]),
];

/// The split of each file, if there is more than one. A file whose names give none keeps its rows, in no split.
pub(super) fn find(files: &[&mut Entry]) -> Option<Vec<Option<String>>> {
    // A folder that holds them all, such as `eval`, tells none apart.
    let shared = shared_start(files.iter().map(|file| file.folders()));
    // Others name shards so too, but `push_to_hub` puts them in `data`, or else in a folder for each config.
    let configs: HashSet<_> =
        files.iter().filter(|file| of_shard(file) == Some("train")).filter_map(|file| file.path.parent()).collect();
    let is_pushed = |file: &Entry| file.path.parent().is_some_and(|it| it.ends_with("data") || configs.contains(it));
    let by_names = |file: &Entry| {
        partitions::value(file, SPLIT)
            .or_else(|| file.stated_split.clone())
            .or_else(|| of_shard(file).filter(|_| is_pushed(file)).map(str::to_owned))
            .or_else(|| file.names.iter().skip(shared).find_map(|name| by_word(name)))
    };
    // These may be any folders, such as `/dev/shm`, so they count only if they give several splits by themselves.
    let by_outer_folders = |file: &Entry| file.outer_folders.iter().rev().find_map(|name| by_word(name));
    if_several(files, by_names).or_else(|| if_several(files, by_outer_folders))
}

fn if_several(files: &[&mut Entry], split_of: impl Fn(&Entry) -> Option<String>) -> Option<Vec<Option<String>>> {
    let splits: Vec<_> = files.iter().map(|file| split_of(file)).collect();
    let mut named = splits.iter().flatten();
    let first = named.next()?;
    named.any(|other| other != first).then_some(splits)
}

/// The `NAME` of `NAME-00000-of-00001.parquet`.
fn of_shard(file: &Entry) -> Option<&str> {
    let is_number = |text: &str| text.len() == 5 && text.bytes().all(|byte| byte.is_ascii_digit());
    let (start, count) = file.file_name().split_once("-of-")?;
    let (split, number) = start.rsplit_once('-')?;
    (is_number(number) && is_number(count.get(..5)?)).then_some(split)
}

fn by_word(name: &str) -> Option<String> {
    let name = name.to_lowercase();
    let is_between_words = |c: char| matches!(c, '-' | '.' | '_' | ' ' | '0'..='9');
    let has_one_of = |words: &[&str]| name.split(is_between_words).any(|word| words.contains(&word));
    let (split, _) = WORDS.iter().find(|(_, words)| !name.contains('=') && has_one_of(words))?;
    Some((*split).to_owned())
}
