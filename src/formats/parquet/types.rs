//! The types in which a file's columns are read, where those that the `parquet` crate picks would change values.

use std::sync::Arc;

use arrow_schema::{DataType, IntervalUnit, Schema, TimeUnit};
use base64::{Engine, prelude::BASE64_STANDARD};
use parquet::{
    arrow::{ARROW_SCHEMA_META_KEY, arrow_reader::ArrowReaderMetadata},
    basic::Type as Physical,
    column::reader::ColumnReaderImpl,
    data_type::{FixedLenByteArrayType, Int96, Int96Type},
    errors::Result,
    file::serialized_reader::SerializedPageReader,
};

use super::pages::Pages;
use crate::formats::arrow::with_leaves;

const JULIAN_DAY_OF_1970: i128 = 2_440_588;
const NANOSECONDS_IN_A_DAY: i128 = 86_400_000_000_000;
const SCAN_ROWS: usize = 1 << 12;

pub(super) struct Types {
    pub schema: Schema,
    /// The columns with values that no type keeps, and what those are.
    pub lossy: Vec<(usize, &'static str)>,
}

impl Types {
    pub fn of(pages: &Pages, metadata: &ArrowReaderMetadata) -> Result<Types> {
        let note = note_of(metadata);
        let mut lossy = Vec::new();
        let mut fields = Vec::new();
        let mut leaves = metadata.parquet_schema().columns().iter().enumerate();
        let mut failure = Ok(());
        for (column, field) in metadata.schema().fields().iter().enumerate() {
            let noted = note.as_ref().and_then(|note| note.fields().get(column)).map(|noted| noted.data_type());
            fields.push(with_leaves(field, &mut |leaf| {
                let Some((index, stored)) = leaves.next() else { return leaf.data_type().clone() };
                let leaf = Leaf { pages, metadata, index, physical: stored.physical_type() }
                    .data_type(leaf.data_type(), noted);
                match leaf {
                    Ok(Reading { data_type, loses }) => {
                        lossy.extend(loses.map(|what| (column, what)));
                        data_type
                    }
                    Err(error) => {
                        failure = Err(error);
                        DataType::Null
                    }
                }
            }));
        }
        failure?;
        Ok(Types { schema: Schema::new_with_metadata(fields, metadata.schema().metadata().clone()), lossy })
    }
}

/// The types that the file's writer had.
fn note_of(metadata: &ArrowReaderMetadata) -> Option<Schema> {
    let notes = metadata.metadata().file_metadata().key_value_metadata()?;
    let note = notes.iter().find(|note| note.key == ARROW_SCHEMA_META_KEY)?.value.as_ref()?;
    arrow_ipc::convert::try_schema_from_ipc_buffer(&BASE64_STANDARD.decode(note).ok()?).ok()
}

struct Reading {
    data_type: DataType,
    loses: Option<&'static str>,
}

/// One of Parquet's columns.
struct Leaf<'a> {
    pages: &'a Pages,
    metadata: &'a ArrowReaderMetadata,
    index: usize,
    physical: Physical,
}

impl Leaf<'_> {
    fn data_type(&self, picked: &DataType, noted: Option<&DataType>) -> Result<Reading> {
        let mut loses = None;
        let data_type = match (picked, noted) {
            // Only strings and bytes are stored with a dictionary of their own.
            (DataType::Dictionary(_, values), _) if self.physical != Physical::BYTE_ARRAY => DataType::clone(values),
            // Spark's timestamps reach further than 64 bits of nanoseconds do.
            (DataType::Timestamp(..), None) if self.physical == Physical::INT96 => {
                let fits = |number: i128| i64::try_from(number).is_ok();
                if self.all::<Int96Type>(|time| nanoseconds(time) % 1000 == 0 && fits(nanoseconds(time) / 1000))? {
                    DataType::Timestamp(TimeUnit::Microsecond, None)
                } else {
                    let is_near = self.all::<Int96Type>(|time| fits(nanoseconds(time)))?;
                    loses = (!is_near).then_some("times that 64 bits cannot hold");
                    picked.clone()
                }
            }
            // pyarrow stores seconds as milliseconds, and a zone is taken from the note only if the units agree.
            (DataType::Timestamp(unit, _), Some(DataType::Timestamp(_, Some(zone)))) => {
                DataType::Timestamp(*unit, Some(Arc::clone(zone)))
            }
            (DataType::Interval(IntervalUnit::DayTime), _) => {
                let has_no_months =
                    self.all::<FixedLenByteArrayType>(|interval| interval.data().starts_with(&[0; 4]))?;
                loses = (!has_no_months).then_some("intervals with months");
                picked.clone()
            }
            _ => picked.clone(),
        };
        Ok(Reading { data_type, loses })
    }

    /// Whether all its values pass a test.
    fn all<T: parquet::data_type::DataType>(&self, test: impl Fn(&T::T) -> bool) -> Result<bool> {
        for group in self.metadata.metadata().row_groups() {
            let chunk = group.column(self.index);
            let pages =
                SerializedPageReader::new(Arc::new(self.pages.clone()), chunk, group.num_rows() as usize, None)?;
            let mut reader = ColumnReaderImpl::<T>::new(chunk.column_descr_ptr(), Box::new(pages));
            loop {
                let mut values = Vec::new();
                let (rows, ..) =
                    reader.read_records(SCAN_ROWS, Some(&mut Vec::new()), Some(&mut Vec::new()), &mut values)?;
                if !values.iter().all(&test) {
                    return Ok(false);
                } else if rows == 0 {
                    break;
                }
            }
        }
        Ok(true)
    }
}

/// Since 1970. An INT96 is the nanoseconds of a day, and then the Julian day.
fn nanoseconds(time: &Int96) -> i128 {
    let [low, high, day] = [0, 1, 2].map(|word| time.data()[word]);
    let in_day = (u64::from(high) << 32 | u64::from(low)) as i64;
    (i128::from(day as i32) - JULIAN_DAY_OF_1970) * NANOSECONDS_IN_A_DAY + i128::from(in_day)
}
