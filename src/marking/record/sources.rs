//! `sources/`: each file that is marked, byte for byte.

use super::enrolment::Work;
use super::folder::Hash;
use super::{ADJUSTMENTS, Entry, Record, RecordError};
use crate::marking::Toolchain;
use crate::marking::intake::{HandedIn, MOST_LISTED, Submission};
use crate::text::listed;

const EXECUTABLE: &str = ".bin";

impl Record {
    pub(super) fn source_file(&self, entry: &Entry) -> String {
        let ending = if matches!(entry.work, Work::Executable { .. }) {
            EXECUTABLE
        } else {
            &self.ending
        };
        format!("sources/{}{ending}", entry.stem)
    }

    /// `None` if the file is missing or was changed.
    pub(super) fn whole_source(&self, entry: &Entry) -> Result<Option<Vec<u8>>, RecordError> {
        let bytes = self.folder.read(&self.source_file(entry))?;
        Ok(bytes.filter(|bytes| Some(&Hash::of(bytes)) == entry.work.hash()))
    }

    /// A newer submission may have no program, or one with another ending.
    fn move_stale_source(&self, entry: &Entry) -> Result<(), RecordError> {
        let current = entry.work.hash().map(|_| self.source_file(entry));
        for name in
            [&self.ending, EXECUTABLE].map(|ending| format!("sources/{}{ending}", entry.stem))
        {
            if !entry.replaced.is_empty()
                && current.as_ref() != Some(&name)
                && self.folder.keep(&name)?.is_some()
            {
                self.folder.delete(&name)?;
            }
        }
        Ok(())
    }

    /// `submissions` are those of the first entries, in the same order.
    pub(super) fn save_sources(
        &mut self,
        submissions: &[Submission],
        toolchain: &Toolchain,
    ) -> Result<(), RecordError> {
        let (mut edited, mut lost) = (Vec::new(), Vec::new());
        for (index, entry) in self.entries.iter().enumerate() {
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
            match submissions
                .get(index)
                .map(|one| self.opened(one, toolchain))
                .transpose()?
            {
                Some((HandedIn::Source(bytes) | HandedIn::Executable { bytes, .. }, _))
                    if Hash::of(&bytes) == *hash =>
                {
                    self.folder.write(&name, &bytes)?
                }
                _ => lost.push(name),
            }
        }
        if !edited.is_empty() {
            self.news.warnings.push(format!(
                "a file in sources/ was edited by hand, and is kept as {}; put a copy to mark in mended/, \
                 and a change of grade in {ADJUSTMENTS}",
                listed(edited.iter().map(|path| path.display()), MOST_LISTED)
            ));
        }
        if !lost.is_empty() {
            self.news.warnings.push(format!(
                "the record no longer has the original of {}; give that download again to restore it",
                listed(lost, MOST_LISTED)
            ));
        }
        Ok(())
    }
}
