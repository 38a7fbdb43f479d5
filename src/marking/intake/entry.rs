//! A file or a folder, which behaves the same on disk and in a zip.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Read};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::Arc;

use super::archive::{Zip, path_parts};
use super::names::{decode_name, ending};
use crate::marking::MachineError;
use crate::process::is_executable;
use crate::text::{ReadError, read_file};

/// Each message follows a file's name.
#[derive(Debug, thiserror::Error)]
pub enum Unreadable {
    #[error("cannot read it: {0}")]
    Io(#[from] io::Error),
    #[error("it is larger than the limit of {} MiB", .0 >> 20)]
    TooLarge(u64),
    #[error("it passes the limit of {} MiB for all such files together", .0 >> 20)]
    TooMuch(u64),
    #[error("it passes the limit of {0} files")]
    TooManyFiles(usize),
    #[error("it passes the limit of {0} {1} inside one another")]
    TooDeep(usize, &'static str),
    #[error("the zip is damaged, cut short or not a zip")]
    Damaged,
    #[error("the zip needs a password")]
    Password,
    #[error("the zip is split into parts, or of a kind that cannot be read")]
    OtherZip,
    #[error(
        "the zip is compressed with {0}, which cannot be read; unpack it, or zip it again in the usual way"
    )]
    Compression(&'static str),
    #[error("it is an archive, but only zips can be opened")]
    OtherArchive,
    #[error("it is a link, and links are not followed")]
    Link,
    #[error("it is not a plain file")]
    Special,
    #[error("it is {0}, not plain text")]
    Document(&'static str),
}

impl From<ReadError> for Unreadable {
    fn from(error: ReadError) -> Self {
        match error {
            ReadError::Io(error) => Self::Io(error),
            ReadError::TooLarge(limit) => Self::TooLarge(limit),
        }
    }
}

impl Unreadable {
    /// The cause for a student's row, unless the fault is this machine's.
    pub(super) fn cause(self, name: &str) -> Result<String, MachineError> {
        let cause = format!("{name}: {self}");
        match self {
            Self::Io(error) if error.kind() != io::ErrorKind::PermissionDenied => {
                Err(MachineError(cause))
            }
            _ => Ok(cause),
        }
    }
}

#[derive(Clone)]
pub struct Entry {
    pub name: String,
    /// Reports show this path, which goes on through a zip as through a folder.
    pub path: String,
    place: Place,
}

#[derive(Clone)]
enum Place {
    File(PathBuf),
    Folder(PathBuf),
    Link(Option<PathBuf>),
    /// A pipe or a device.
    Special,
    ZippedFile(Arc<Zip>, usize),
    /// The files below the folder, whose paths share their first `depth` parts.
    ZippedFolder {
        zip: Arc<Zip>,
        files: Vec<usize>,
        depth: usize,
    },
}

impl Place {
    fn on_disk(path: PathBuf, kind: fs::FileType) -> Self {
        match kind {
            _ if kind.is_dir() => Self::Folder(path),
            _ if kind.is_file() => Self::File(path),
            _ if kind.is_symlink() => Self::Link(Some(path)),
            _ => Self::Special,
        }
    }
}

impl Entry {
    /// A path that the user gave, which may be a link.
    pub fn at(path: &Path) -> io::Result<Self> {
        let kind = fs::metadata(path)?.file_type();
        // `.` and `..` have no name of their own.
        let named = match path.file_name() {
            Some(_) => path.into(),
            None => fs::canonicalize(path)?,
        };
        Ok(Self {
            name: decode_name(named.file_name().unwrap_or_default().as_encoded_bytes()),
            path: decode_name(path.as_os_str().as_encoded_bytes()),
            place: Place::on_disk(path.into(), kind),
        })
    }

    /// What a link on disk leads to. Any other entry is unchanged.
    pub fn followed(self) -> Self {
        match &self.place {
            Place::Link(Some(path)) => Self::at(path).unwrap_or(self),
            _ => self,
        }
    }

    pub fn is_folder(&self) -> bool {
        matches!(self.place, Place::Folder(_) | Place::ZippedFolder { .. })
    }

    pub fn is_link(&self) -> bool {
        matches!(self.place, Place::Link(_))
    }

    pub fn is_zip(&self) -> bool {
        !self.is_folder() && ending(&self.name) == "zip"
    }

    pub fn is_folder_or_zip(&self) -> bool {
        self.is_folder() || self.is_zip()
    }

    pub fn is_in_zip_that_repeats_a_name(&self) -> bool {
        match &self.place {
            Place::ZippedFile(zip, _) | Place::ZippedFolder { zip, .. } => zip.repeats_a_name(),
            _ => false,
        }
    }

    /// Files from a Windows disk all have the executable bit, so the first bytes must be a program's too. A zip or
    /// an upload may lose that bit, so a file needs none if it has a program's name and is built for this system.
    pub fn is_program(&self, allowance: &mut Allowance) -> Result<bool, Unreadable> {
        const ELF: &[u8] = b"\x7FELF";
        const MACH_O: &[u8] = b"\xCF\xFA\xED\xFE";
        const BEGINNINGS: [&[u8]; 5] = [ELF, MACH_O, b"#!", b"MZ", b"\xCA\xFE\xBA\xBE"];
        let ending = ending(&self.name);
        let may_have_lost_mark = cfg!(unix) && ["", "out", "bin", "exe"].contains(&ending.as_str());
        let is_marked = match &self.place {
            // A Java class begins as a universal macOS program does.
            _ if ending == "class" => false,
            Place::File(path) => is_executable(path),
            Place::ZippedFile(..) if cfg!(windows) => ending == "exe",
            Place::ZippedFile(zip, index) => {
                zip.file(*index)?.unix_mode().unwrap_or(0) & 0o111 != 0
            }
            _ => false,
        };
        let mut start = Vec::new();
        match &self.place {
            _ if !is_marked && !may_have_lost_mark => {}
            Place::File(path) => drop(fs::File::open(path)?.take(4).read_to_end(&mut start)?),
            Place::ZippedFile(..) => start = self.read(allowance)?,
            _ => {}
        }
        let native = if cfg!(target_os = "macos") {
            MACH_O
        } else {
            ELF
        };
        let beginnings: &[&[u8]] = match self.place {
            _ if is_marked => &BEGINNINGS,
            Place::ZippedFile(..) => &[native, b"#!"],
            _ => &[native],
        };
        Ok(beginnings.iter().any(|known| start.starts_with(known)))
    }

    pub fn read(&self, allowance: &mut Allowance) -> Result<Vec<u8>, Unreadable> {
        match &self.place {
            Place::File(path) => {
                allowance.spend(fs::metadata(path)?.len())?;
                Ok(read_file(path, allowance.each)?)
            }
            Place::ZippedFile(zip, index) => {
                allowance.spend(zip.file(*index)?.size())?;
                zip.read(*index)
            }
            Place::Link(_) => Err(Unreadable::Link),
            _ => Err(Unreadable::Special),
        }
    }

    /// What a folder or a zip holds, in order of name. A zip is read whole, out of `allowance`.
    pub fn children(
        &self,
        most: usize,
        allowance: &mut Allowance,
    ) -> Result<Vec<Self>, Unreadable> {
        match &self.place {
            Place::Folder(folder) => self.children_on_disk(folder, most),
            Place::ZippedFolder { zip, files, depth } => {
                self.children_in_zip(zip, files.iter().copied(), *depth)
            }
            _ => self.top_of(Zip::in_memory(self.read(allowance)?, most)?),
        }
    }

    /// As [`Self::children`], but a zip on disk stays there, and so may be of any size.
    pub fn children_of_class(&self, most: usize) -> Result<Vec<Self>, Unreadable> {
        match &self.place {
            Place::File(path) => self.top_of(Zip::on_disk(path, most)?),
            _ => self.children(most, &mut Allowance::for_zips()),
        }
    }

    fn top_of(&self, zip: Zip) -> Result<Vec<Self>, Unreadable> {
        let files = 0..zip.len();
        self.children_in_zip(&Arc::new(zip), files, 0)
    }

    fn children_on_disk(&self, folder: &Path, most: usize) -> Result<Vec<Self>, Unreadable> {
        let mut children = Vec::new();
        for child in fs::read_dir(folder)? {
            if children.len() == most {
                return Err(Unreadable::TooManyFiles(most));
            }
            let child = child?;
            let place = Place::on_disk(child.path(), child.file_type()?);
            children.push(self.child(child.file_name().as_encoded_bytes(), place));
        }
        Ok(sorted(children))
    }

    fn children_in_zip(
        &self,
        zip: &Arc<Zip>,
        files: impl Iterator<Item = usize>,
        depth: usize,
    ) -> Result<Vec<Self>, Unreadable> {
        let mut children = Vec::new();
        let mut folders = BTreeMap::<_, Vec<_>>::new();
        for index in files {
            let file = zip.file(index)?;
            let mut parts = path_parts(file.name_raw()).skip(depth);
            let Some(name) = parts.next() else { continue };
            if parts.next().is_some() || file.is_dir() {
                folders.entry(name.to_vec()).or_default().push(index);
            } else if file.is_symlink() {
                children.push(self.child(name, Place::Link(None)));
            } else {
                children.push(self.child(name, Place::ZippedFile(zip.clone(), index)));
            }
        }
        children.extend(folders.into_iter().map(|(name, files)| {
            let (zip, depth) = (zip.clone(), depth + 1);
            self.child(&name, Place::ZippedFolder { zip, files, depth })
        }));
        Ok(sorted(children))
    }

    fn child(&self, name: &[u8], place: Place) -> Self {
        let name = decode_name(name);
        let folder = self.path.trim_end_matches(['/', MAIN_SEPARATOR]);
        Self {
            path: format!("{folder}{MAIN_SEPARATOR}{name}"),
            name,
            place,
        }
    }
}

fn sorted(mut entries: Vec<Entry>) -> Vec<Entry> {
    entries.sort_by(|left, right| left.name.cmp(&right.name));
    entries
}

/// How many bytes may be read from one student's files of one kind.
pub struct Allowance {
    each: u64,
    total: u64,
    spent: u64,
}

impl Allowance {
    pub fn for_sources() -> Self {
        Self::in_mebibytes(super::MAX_SOURCE_BYTES >> 20, 32)
    }

    pub fn for_executables() -> Self {
        Self::in_mebibytes(64, 128)
    }

    pub fn for_zips() -> Self {
        Self::in_mebibytes(128, 128)
    }

    fn in_mebibytes(each: u64, total: u64) -> Self {
        Self {
            each: each << 20,
            total: total << 20,
            spent: 0,
        }
    }

    fn spend(&mut self, bytes: u64) -> Result<(), Unreadable> {
        if bytes > self.each {
            return Err(Unreadable::TooLarge(self.each));
        }
        if self.spent + bytes > self.total {
            return Err(Unreadable::TooMuch(self.total));
        }
        self.spent += bytes;
        Ok(())
    }
}
