//! The splits that the names of files and folders give, as `datasets` finds them.

use super::{Entry, partitions};
use crate::table::SPLIT;

/// A name with the words of two splits is taken for the earlier one here, so that it is not trained on.
const WORDS: [(&str, &[&str]); 3] = [
    ("test", &["test", "testing", "eval", "evaluation"]),
    ("validation", &["validation", "valid", "dev", "val"]),
    ("train", &["train", "training"]),
];

/// The split of each file, if there is more than one. A file whose names give none keeps its rows, in no split.
pub(super) fn find(files: &[&mut Entry]) -> Option<Vec<Option<String>>> {
    let first = files.first()?;
    // A folder that holds them all, such as `eval`, tells none apart.
    let is_shared = |&level: &usize| files.iter().all(|file| file.folders().get(level) == Some(&first.names[level]));
    let shared = (0..first.folders().len()).take_while(is_shared).count();
    let split_of = |file: &Entry| {
        partitions::value(file, SPLIT)
            .or_else(|| file.stated_split.clone())
            .or_else(|| of_shard(file))
            .or_else(|| file.names.iter().skip(shared).find_map(|name| by_word(name)))
    };
    let splits: Vec<_> = files.iter().map(|file| split_of(file)).collect();
    let mut named = splits.iter().flatten();
    let first = named.next()?;
    named.any(|other| other != first).then_some(splits)
}

/// `push_to_hub` writes `data/NAME-00000-of-00001.parquet`, for a split of any name.
fn of_shard(file: &Entry) -> Option<String> {
    let is_number = |text: &str| text.len() == 5 && text.bytes().all(|byte| byte.is_ascii_digit());
    let (start, count) = file.file_name().split_once("-of-")?;
    let (split, number) = start.rsplit_once('-')?;
    let is_shard = is_number(number) && is_number(count.get(..5)?) && file.path.parent()?.ends_with("data");
    is_shard.then(|| split.to_owned())
}

fn by_word(name: &str) -> Option<String> {
    let name = name.to_lowercase();
    let is_between_words = |c: char| matches!(c, '-' | '.' | '_' | ' ' | '0'..='9');
    let has_one_of = |words: &[&str]| name.split(is_between_words).any(|word| words.contains(&word));
    let (split, _) = WORDS.iter().find(|(_, words)| !name.contains('=') && has_one_of(words))?;
    Some((*split).to_owned())
}
