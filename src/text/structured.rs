//! JSON and CSV writers whose errors stay I/O errors, so that a closed pipe is still known as one.

use std::io::{self, Write};

use serde::{Serialize, Serializer};

/// Indented, with a final newline.
pub fn write_json(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer_pretty(&mut *out, value)?;
    writeln!(out)
}

/// Serializes pairs of a key and a value as an object, in their order.
pub struct Object<K, V>(pub Vec<(K, V)>);

impl<K: Serialize, V: Serialize> Serialize for Object<K, V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

/// A header, then a line for each record, which is a tuple of cells.
pub fn write_csv<R: Serialize>(
    out: impl Write,
    header: &[&str],
    records: impl IntoIterator<Item = R>,
) -> io::Result<()> {
    let mut writer = csv::WriterBuilder::new()
        .has_headers(false)
        .from_writer(out);
    let written = writer.write_record(header).and_then(|()| {
        records
            .into_iter()
            .try_for_each(|record| writer.serialize(record))
    });
    match written.map_err(csv::Error::into_kind) {
        Ok(()) => writer.flush(),
        Err(csv::ErrorKind::Io(error)) => Err(error),
        Err(other) => Err(io::Error::other(format!("{other:?}"))),
    }
}
