//! `sources/`: each file that is marked, byte for byte.

use super::entry::Work;
use super::{ADJUSTMENTS, Entry, Notices, RecordError, Store, StudentRecord};
use crate::marking::Toolchain;
use crate::marking::intake::{HandedIn, Hash, Receipt, Submission};

const EXECUTABLE: &str = ".bin";

pub fn open(work: &Submission, toolchain: &Toolchain) -> Result<(HandedIn, Receipt), RecordError> {
    work.open(toolchain).map_err(|error| RecordError {
        path: (&work.origin.path).into(),
        cause: error.0,
    })
}

impl Store {
    pub(super) fn source_file(&self, entry: &Entry) -> String {
        match entry.work {
            Work::Executable { .. } => format!("sources/{}{EXECUTABLE}", entry.stem),
            _ => format!("sources/{}{}", entry.stem, self.ending),
        }
    }

    /// Gives `None` if the file is missing or was changed.
    pub(super) fn whole_source(&self, entry: &Entry) -> Result<Option<Vec<u8>>, RecordError> {
        let bytes = self.folder.read(&self.source_file(entry))?;
        Ok(bytes.filter(|bytes| Some(&Hash::of(bytes)) == entry.work.hash()))
    }

    /// A newer submission may have no program, or a program with another ending.
    fn move_stale_source(&self, entry: &Entry) -> Result<(), RecordError> {
        let current = entry.work.hash().map(|_| self.source_file(entry));
        for ending in [&self.ending, EXECUTABLE] {
            let name = format!("sources/{}{ending}", entry.stem);
            let is_stale = !entry.replaced.is_empty() && current.as_ref() != Some(&name);
            if is_stale && self.folder.keep(&name)?.is_some() {
                self.folder.delete(&name)?;
            }
        }
        Ok(())
    }

    /// `class` begins with the students of `download`, in the same order.
    pub(super) fn save_sources(
        &self,
        class: &[StudentRecord],
        download: &[Submission],
        toolchain: &Toolchain,
        notices: &mut Notices,
    ) -> Result<(), RecordError> {
        let (mut edited, mut lost, mut download) = (Vec::new(), Vec::new(), download.iter());
        for StudentRecord { entry, .. } in class {
            let submission = download.next();
            self.move_stale_source(entry)?;
            let (Some(hash), name) = (entry.work.hash(), self.source_file(entry)) else {
                continue;
            };
            let stored = self.folder.read(&name)?.map(Hash::of);
            if stored.as_ref() == Some(hash) {
                continue;
            }
            let was_edited = stored
                .is_some_and(|stored| entry.replaced.iter().all(|(older, _)| *older != stored));
            edited.extend(self.folder.keep(&name)?.filter(|_| was_edited));
            // The file is read again here, so that the class is never in memory all at once.
            let mut found = None;
            for given in submission.into_iter().flat_map(Submission::with_earlier) {
                if let (HandedIn::Source(bytes) | HandedIn::Executable { bytes, .. }, _) =
                    open(given, toolchain)?
                    && Hash::of(&bytes) == *hash
                {
                    found = Some(bytes);
                }
            }
            match found {
                Some(bytes) => self.folder.write(&name, &bytes)?,
                None => lost.push(name),
            }
        }
        notices.warn_of(
            "a file in sources/ was edited by hand, and is kept as",
            &edited,
            &format!("; put a copy to mark in mended/, and a change of grade in {ADJUSTMENTS}"),
        );
        let advice = "; give that download again to restore it";
        notices.warn_of("the record no longer has the original of", &lost, advice);
        Ok(())
    }
}
