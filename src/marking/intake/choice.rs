//! Which of a student's files is the program. The marker never guesses between equal candidates.

use super::entry::Allowance;
use super::names::{Tier, ending, safe_file_name};
use super::source::{for_compiler, has_main, read_source};
use super::survey::{StudentFile, Survey, survey};
use super::{Hash, Receipt, Submission};
use crate::marking::{MachineError, Toolchain};
use crate::text::first_few;
use crate::text::utf16::Utf16;

/// This limit keeps a list of files or of students to a screenful.
pub const MOST_LISTED: usize = 20;

#[derive(Debug)]
pub enum HandedIn {
    /// The source is kept byte for byte.
    Source(Vec<u8>),
    Executable {
        name: String,
        bytes: Vec<u8>,
    },
    /// Why there is nothing to run.
    Missing(String),
}

/// A file that may be the program.
struct Candidate<'a> {
    file: &'a StudentFile,
    tier: Tier,
    /// The source, or why the file cannot be read.
    source: Result<Vec<u8>, String>,
    /// An unreadable file counts as having a `main`, since we cannot tell.
    has_main: bool,
}

impl Candidate<'_> {
    /// The candidate of the lowest rank is the program.
    fn rank(&self) -> (Tier, bool, usize) {
        let is_helper = self.tier != Tier::Asked && !self.has_main;
        (self.tier, is_helper, self.file.depth)
    }

    fn is_copy_of(&self, other: &Self) -> bool {
        let text = |own: &Self| own.source.as_deref().ok().map(for_compiler);
        text(self).is_some_and(|own| Some(own) == text(other))
    }
}

impl Submission {
    pub fn may_need_compiler(&self, toolchain: &Toolchain) -> bool {
        matches!(self.open(toolchain), Ok((HandedIn::Source(_), _)) | Err(_))
    }

    pub fn has_file_named(&self, name: &str) -> bool {
        let is_named = |file: &StudentFile| file.entry.name.eq_ignore_ascii_case(name);
        survey(&self.entries).is_ok_and(|survey| survey.files.iter().any(is_named))
    }

    /// Reads the student's files, which stay in memory only as long as the result.
    pub fn open(&self, toolchain: &Toolchain) -> Result<(HandedIn, Receipt), MachineError> {
        let survey = survey(&self.entries)?;
        let mut choice = Choice {
            submission: self,
            survey: &survey,
            asked: &toolchain.source_name,
            receipt: self.receipt.clone(),
            marked: None,
        };
        let candidates = candidates(&survey, toolchain)?;
        if candidates.len() > 1 {
            let programs = candidates.iter().filter_map(|own| {
                let hash = Hash::of(own.source.as_ref().ok()?);
                Some((hash, own.file.label.clone()))
            });
            choice.receipt.programs = programs.take(MOST_LISTED).collect();
        }
        let program = match candidates.iter().min_by_key(|candidate| candidate.rank()) {
            Some(best) => choice.source(best, &candidates),
            None => choice.executable()?,
        };
        let mut receipt = choice.finish(&program);
        if let HandedIn::Missing(_) = program {
            let files = survey.files.iter().map(|file| &file.entry);
            let names = Vec::from_iter(files.chain(&self.entries).map(|entry| &entry.name));
            let sources = Vec::from_iter(receipt.programs.iter().map(|(hash, _)| hash));
            let values = serde_json::json!([names, sources, self.origin.attempt]);
            receipt.files_hash = Some(Hash::of(values.to_string()));
        }
        Ok((program, receipt))
    }
}

fn candidates<'a>(
    survey: &'a Survey,
    toolchain: &Toolchain,
) -> Result<Vec<Candidate<'a>>, MachineError> {
    let with_tier = |file: &'a StudentFile| Some((Tier::of(&file.entry.name, toolchain)?, file));
    let mut files: Vec<_> = survey.files.iter().filter_map(with_tier).collect();
    files.sort_by_key(|&(tier, _)| tier);
    if files.first().is_some_and(|&(tier, _)| tier < Tier::Text) {
        files.retain(|&(tier, _)| tier < Tier::Text);
    }
    let (mut candidates, mut allowance) = (Vec::new(), Allowance::for_sources());
    for (tier, file) in files {
        let source = match read_source(&file.entry, &mut allowance) {
            Ok(source) => Ok(source),
            Err(why) => Err(why.cause(&file.label)?),
        };
        let has_main = source.as_deref().map_or(tier < Tier::Text, has_main);
        if has_main || tier < Tier::Text {
            candidates.push(Candidate {
                file,
                tier,
                source,
                has_main,
            });
        }
    }
    Ok(candidates)
}

struct Choice<'a> {
    submission: &'a Submission,
    survey: &'a Survey,
    asked: &'a str,
    receipt: Receipt,
    marked: Option<&'a StudentFile>,
}

impl<'a> Choice<'a> {
    fn source(&mut self, best: &Candidate<'a>, all: &[Candidate]) -> HandedIn {
        let (asked, label) = (self.asked, &best.file.label);
        let source = match &best.source {
            Ok(source) => source,
            Err(cause) => return HandedIn::Missing(cause.clone()),
        };
        let rivals = || all.iter().filter(|other| !other.is_copy_of(best));
        let equals: Vec<_> = rivals()
            .filter(|other| other.rank() == best.rank())
            .collect();
        if !equals.is_empty() {
            return self.several([best].into_iter().chain(equals).map(|equal| equal.file));
        }

        // In a plain class, a lone file bears its student's name.
        let is_lone = best.file.depth == 0 && self.submission.student.system.is_none();
        let is_usual = best.tier == Tier::Asked || (is_lone && ending(label) == ending(asked));
        let Receipt {
            notes, needs_look, ..
        } = &mut self.receipt;
        if !is_usual {
            notes.push(format!("{label} was marked as {asked}"));
        } else if best.tier == Tier::Asked && best.file.entry.name != asked {
            notes.push(format!("{label} must be named {asked}: case matters"));
        }
        if Utf16::of(source).is_some() {
            notes.push(format!("{label} was converted from UTF-16"));
        }
        // A program with another name in a subfolder is a test or an exercise.
        let could_be_meant = |other: &&Candidate| {
            let is_aside = other.tier >= Tier::Source && other.file.depth > best.file.depth;
            other.has_main && !(best.tier == Tier::Asked && is_aside)
        };
        let others = labels(rivals().filter(could_be_meant).map(|other| other.file));
        if !others.is_empty() {
            needs_look.push(format!("{label} was marked, not {}", others.join(" or ")));
        }
        match best.tier {
            Tier::Asked => notes.extend(first_few(&self.survey.problems, MOST_LISTED)),
            _ => needs_look.extend(first_few(&self.survey.problems, MOST_LISTED)),
        }
        self.marked = Some(best.file);
        HandedIn::Source(source.clone())
    }

    fn executable(&mut self) -> Result<HandedIn, MachineError> {
        let mut problems = self.survey.problems.clone();
        let (mut programs, mut allowance) = (Vec::new(), Allowance::for_executables());
        for file in &self.survey.files {
            match file.entry.is_program(&mut allowance) {
                Ok(true) => programs.push(file),
                Ok(false) => {}
                Err(why) => problems.push(why.cause(&file.label)?),
            }
        }
        let shallowest = programs.first().map(|file| file.depth);
        programs.retain(|file| Some(file.depth) == shallowest);
        let file = match programs[..] {
            [] => return Ok(self.nothing(problems)),
            [file] => file,
            _ => return Ok(self.several(programs.into_iter())),
        };
        let bytes = match file.entry.read(&mut Allowance::for_executables()) {
            Ok(bytes) => bytes,
            Err(why) => return Ok(HandedIn::Missing(why.cause(&file.label)?)),
        };
        if self.submission.student.system.is_some() {
            problems.push(format!("{} was run, as there is no source", file.label));
        }
        self.receipt
            .needs_look
            .extend(first_few(problems, MOST_LISTED));
        self.marked = Some(file);
        let name = safe_file_name(&file.entry.name);
        Ok(HandedIn::Executable { name, bytes })
    }

    fn several<'f>(&self, files: impl Iterator<Item = &'f StudentFile>) -> HandedIn {
        HandedIn::Missing(format!(
            "there are several programs ({}); keep one, and name it {}",
            labels(files).join(", "),
            self.asked
        ))
    }

    fn nothing(&self, problems: Vec<String>) -> HandedIn {
        let ending = ending(self.asked);
        HandedIn::Missing(match &self.survey.files[..] {
            _ if !problems.is_empty() => first_few(problems, MOST_LISTED).join("; "),
            [] => "no file was handed in".into(),
            [only] => format!(
                "{} is neither a .{ending} file nor an executable",
                only.label
            ),
            files => format!(
                "there is no .{ending} file and no executable among {}",
                labels(files.iter()).join(", ")
            ),
        })
    }

    fn finish(mut self, program: &HandedIn) -> Receipt {
        let is_marked = |file| self.marked.is_some_and(|marked| std::ptr::eq(marked, file));
        let others = self.survey.files.iter().filter(|&file| !is_marked(file));
        self.receipt.other_files.splice(..0, labels(others));
        self.receipt.file = self.marked.map(|file| file.entry.path.clone());
        if let HandedIn::Missing(why) = program {
            self.receipt.needs_look.insert(0, why.clone());
        }
        self.receipt
    }
}

fn labels<'a>(files: impl Iterator<Item = &'a StudentFile>) -> Vec<String> {
    first_few(files.map(|file| &file.label), MOST_LISTED)
}
