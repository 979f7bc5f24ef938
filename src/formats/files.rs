//! The inputs of a run, as one source.

use std::{collections::VecDeque, sync::Arc};

use super::{
    Reading,
    folder::PassedOver,
    open::{self, Content, Member, Meter, Text},
    read::{self, Feed},
    sniff,
    survey::Survey,
};
use crate::{
    error::{Error, Result},
    files::{Input, Placement},
    table::{Parts, Source, numbers::Types},
};

/// The most compressed files that are unpacked at once, and how far each may get ahead of its turn.
const MAX_OPEN_FILES: usize = 16;
const READ_AHEAD_BYTES: usize = 16 << 20;

/// Enough to keep the unpacker of the only file busy.
const LONE_READ_AHEAD_BYTES: usize = 1 << 20;

/// An archive in an archive is an accident, and a deeper one an attack.
const MAX_NESTING: usize = 2;

pub(crate) struct Files {
    /// No folder is among them.
    pub inputs: Vec<Input>,
    pub passed_over: Vec<PassedOver>,
    pub reading: Reading,
    /// Those of other rows, which a column must fit too.
    pub other_types: Types,
    pub threads: usize,
}

/// An input that has been opened, perhaps before its turn.
struct Opened {
    name: String,
    is_member: bool,
    placement: Placement,
    size: Option<u64>,
    meter: Arc<Meter>,
    content: Result<Content<'static>>,
}

impl Source for Files {
    fn hand_out(mut self, parts: &mut dyn Parts) -> Result<()> {
        self.inputs.retain(|input| !input.placement.is_labels);
        let sizes = self.inputs.iter().map(Input::size).collect::<Result<Vec<_>>>()?;
        let types = if self.reading.needs.types { Some(self.survey(&sizes, parts)?) } else { None };
        let mut feed = Feed::new(parts, self.reading, self.threads, &sizes);
        feed.types = types;
        for (name, reason) in &self.passed_over {
            feed.pass_over(name, reason)?;
        }
        read_all(&mut feed, self.inputs, &sizes)
    }
}

impl Files {
    fn survey(&mut self, sizes: &[Option<u64>], parts: &mut dyn Parts) -> Result<Types> {
        let inputs = self.inputs.iter_mut().map(twin).collect();
        let mut types = Survey::run(parts, |parts| {
            let mut feed = Feed::new(parts, self.reading.clone(), self.threads, sizes);
            feed.wants_only_text = true;
            read_all(&mut feed, inputs, sizes)
        })?;
        types.narrow_by(&self.other_types);
        Ok(types)
    }
}

/// An input with the same bytes, to be read before this one.
fn twin(input: &mut Input) -> Input {
    let mut twin = input.clone();
    if !input.can_be_read_twice() {
        let (first, second) = open::recorded(input.origin.clone());
        (twin.origin, input.origin) = (Input::reader("", first).origin, Input::reader("", second).origin);
    }
    twin
}

fn read_all(feed: &mut Feed<'_>, inputs: Vec<Input>, sizes: &[Option<u64>]) -> Result<()> {
    let at_once = feed.threads.min(MAX_OPEN_FILES).min(sizes.len());
    let read_ahead = if at_once > 1 { READ_AHEAD_BYTES } else { LONE_READ_AHEAD_BYTES };
    let encoding = feed.reading.stated_encoding();
    let open = |(input, &size): (Input, &Option<u64>)| {
        let name = input.name.clone();
        let placement = input.placement.clone();
        let meter = Arc::default();
        Opened {
            name,
            is_member: input.is_member,
            placement,
            size,
            content: open::open(input, encoding, &meter, read_ahead),
            meter,
        }
    };
    let mut waiting = inputs.into_iter().zip(sizes).peekable();
    let mut opened = VecDeque::new();
    while let Some(input) = opened.pop_front().or_else(|| waiting.next().map(open)) {
        // Opening a pipe waits for its writer, so only files are opened early.
        while let Some(next) = waiting.next_if(|(_, size)| size.is_some() && opened.len() + 1 < at_once) {
            opened.push_back(open(next));
        }
        feed.begin_input(&input.meter, input.size);
        read_content(feed, &input.name, input.content?, input.placement, usize::from(input.is_member))?;
    }
    Ok(())
}

/// `depth` is 0 for a file that the user has named.
fn read_content(
    feed: &mut Feed<'_>,
    name: &str,
    content: Content<'_>,
    placement: Placement,
    depth: usize,
) -> Result<()> {
    feed.placement = placement.clone();
    match content {
        Content::Text(text) => read_text(feed, text, depth > 0),
        Content::Typed(..) if feed.wants_only_text => Ok(()),
        #[cfg(feature = "parquet")]
        Content::Typed(format, file) => super::typed::hand_out(feed, name, format, file),
        #[cfg(not(feature = "parquet"))]
        Content::Typed(..) => Err(Error::input(name, "Parquet, Arrow and NumPy need the Cargo feature `parquet`")),
        #[cfg(feature = "parquet")]
        Content::Table(_) if feed.wants_only_text => Ok(()),
        #[cfg(feature = "parquet")]
        Content::Table(batches) => super::memory::hand_out(feed, name, batches),
        Content::Zip(_) if depth > MAX_NESTING => Err(Error::input(name, "the archives are nested too deeply")),
        Content::Zip(file) => {
            feed.has_one_file = false;
            open::for_each_member(name, file, feed.reading.stated_encoding(), &feed.meter(), &mut |name, member| {
                match member {
                    Member::Data(content, own) => read_content(feed, name, *content, own.inside(&placement), depth + 1),
                    Member::PassedOver(reason) => feed.pass_over(name, reason),
                }
            })
        }
    }
}

fn read_text(feed: &mut Feed<'_>, mut text: Text<'_>, is_member: bool) -> Result<()> {
    let dialect = sniff::dialect_of(&mut text, &feed.reading);
    if is_member && text.has_ended && sniff::is_json_with_no_grid(text.known(), &feed.reading) {
        return feed.pass_over(&text.name, "JSON with no grid");
    }
    read::hand_out(feed, text, dialect?)
}
