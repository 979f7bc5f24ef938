//! Fields that hold a JSON value, as it was written.

use std::{borrow::Cow, fmt};

use serde::{
    Deserialize, Deserializer,
    de::{MapAccess, SeqAccess, Visitor},
};
use serde_json::value::RawValue;

use crate::grid::{Notation, ParseError, Shape};

/// A JSON string, borrowed unless it has escapes.
#[derive(Deserialize)]
struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

/// Shows `visit` each member of an object, or each element of a list with no key.
pub(crate) fn for_each_child<'a>(
    value: &'a str,
    visit: impl FnMut(Option<Cow<'a, str>>, &'a str),
) -> serde_json::Result<()> {
    struct Children<F>(F);

    impl<'de, F: FnMut(Option<Cow<'de, str>>, &'de str)> Visitor<'de> for Children<F> {
        type Value = ();

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("an object or a list")
        }

        fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<(), A::Error> {
            while let Some((key, value)) = map.next_entry::<Text<'de>, &RawValue>()? {
                (self.0)(Some(key.0), value.get());
            }
            Ok(())
        }

        fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<(), A::Error> {
            while let Some(value) = list.next_element::<&RawValue>()? {
                (self.0)(None, value.get());
            }
            Ok(())
        }
    }

    let mut reader = serde_json::Deserializer::from_str(value);
    (&mut reader).deserialize_any(Children(visit)).and_then(|()| reader.end())
}

/// The value at the end of a path of keys. In a list, a key is a number from 0.
pub(crate) fn nested<'a>(value: &'a [u8], path: &[String]) -> Option<&'a [u8]> {
    let child = |value: &'a str, wanted: &String| {
        let mut found = None;
        let mut index = 0;
        let visit = |key: Option<Cow<'_, str>>, child| {
            let is_wanted = key.map_or_else(|| wanted.parse() == Ok(index), |key| key == *wanted);
            (found, index) = (found.or(is_wanted.then_some(child)), index + 1);
        };
        for_each_child(value, visit).ok().and(found)
    };
    path.iter().try_fold(str::from_utf8(value).ok()?, child).map(str::as_bytes)
}

/// A value as a person would read it: a string is unquoted, and `null` is empty.
#[inline]
pub(crate) fn text(value: &[u8]) -> Cow<'_, [u8]> {
    match value {
        b"null" => Cow::Borrowed(&[]),
        [b'"', inside @ .., b'"'] if memchr::memchr(b'\\', inside).is_none() => Cow::Borrowed(inside),
        _ => serde_json::from_slice::<String>(value).map_or(Cow::Borrowed(value), |text| text.into_bytes().into()),
    }
}

/// Reads a grid from a string, a flat list or a nested one. In a list, `null` and `""` are blanks.
#[inline]
pub(crate) fn read_grid(value: &[u8], notation: Notation, cells: &mut [u8]) -> Result<(), ParseError> {
    match value {
        [b'"', inside @ .., b'"'] if notation.read_plain(inside, cells) => Ok(()),
        [b'[', inside @ ..] if read_tight_list(inside, notation, cells) => Ok(()),
        [b'[', ..] => notation.read(value, cells).or_else(|_| {
            let list = String::from_utf8_lossy(value);
            notation.read(list.replace("null", ".").replace("\"\"", ".").replace("\" \"", ".").as_bytes(), cells)
        }),
        _ => notation.read(&text(value), cells),
    }
}

/// Reads what follows the first bracket of a list that has one character for each cell and no spaces, as typed columns
/// give, and gives up on anything else.
fn read_tight_list(text: &[u8], notation: Notation, cells: &mut [u8]) -> bool {
    fn items(text: &[u8], width: usize, count: usize) -> Option<impl Iterator<Item = &[u8]>> {
        let has_commas = || text[width..].iter().step_by(width + 1).take(count - 1).all(|&byte| byte == b',');
        (text.len() == count * (width + 1) && text.ends_with(b"]") && has_commas()).then(|| text.chunks(width + 1))
    }
    let side = notation.shape.side();
    let plain = &mut [0; Shape::MAX_CELLS][..cells.len()];
    let gather = |row: &[u8], plain: &mut [u8]| {
        items(row, 1, plain.len())
            .map(|items| plain.iter_mut().zip(items).for_each(|(to, item)| *to = item[0]))
            .is_some()
    };
    let is_list = match items(text, 2 * side + 1, side).filter(|_| text.starts_with(b"[")) {
        Some(rows) => {
            rows.zip(plain.chunks_mut(side)).all(|(row, to)| row[0] == b'[' && gather(&row[1..=2 * side], to))
        }
        None => gather(text, plain),
    };
    is_list && notation.read_plain(plain, cells)
}
