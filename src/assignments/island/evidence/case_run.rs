//! One run on one case, judged once for the score and the rules alike.

use itertools::Itertools;

use super::Observation;
use crate::assignments::island::judge::Judgement;
use crate::assignments::island::reading::Printed;
use crate::assignments::island::settings::MarkingSettings;
use crate::assignments::island::suite::Case;
use crate::grid::Grid;
use crate::island::Coursework;
use crate::marking::{Run, Witness};
use crate::text::decode;

pub type CaseRun = Observation<Case>;

impl CaseRun {
    /// Reads a run of the real build.
    pub fn new(case: &Case, run: Run, settings: &MarkingSettings) -> Self {
        let judgement =
            (!run.flooded).then(|| case.expected.judge(&run.stdout, settings.exact_layout));
        let is_whole = |judged: &Judgement| {
            run.status().is_some() || judged.numbers.pass() || judged.has_tables()
        };
        Self {
            layout_faults: (judgement.as_ref()).map_or(Vec::new(), |judged| judged.layout.clone()),
            judgement: judgement.filter(is_whole),
            ..Self::read(case, run, &settings.coursework)
        }
    }

    /// Reads a run of the shim build. Its numbers do not count, so this skips the search that would judge them.
    pub fn without_numbers(case: &Case, run: Run, settings: &MarkingSettings) -> Self {
        Self {
            layout_faults: (case.expected).layout_faults(&run.stdout, settings.exact_layout),
            ..Self::read(case, run, &settings.coursework)
        }
    }

    fn read(case: &Case, run: Run, coursework: &Coursework) -> Self {
        let seen = Self::of(case.clone(), run, coursework);
        Self {
            refuses: refuses(case, &seen.run, seen.has_a_table(), coursework),
            ..seen
        }
    }

    pub fn witness(&self) -> Witness {
        let file = self.given.file.as_deref().unwrap_or_default();
        Witness::of_run(file, &self.run.stdout).at(&self.place)
    }

    /// The run has all three tables, each number with a decimal or more.
    pub fn has_readable_tables(&self) -> bool {
        let is_readable =
            |table: &Grid<Printed>| table.cells().iter().all(|number| number.decimals > 0);
        self.tables
            .iter()
            .all(|table| table.as_ref().is_some_and(is_readable))
    }

    /// An error in the middle of a walk says nothing of how the map was checked.
    pub fn refuses_before_walking(&self) -> bool {
        self.refuses && self.draws() == 0
    }

    /// Whether all these runs may have crashed or hung at one place, before any walk and any refusal.
    pub fn break_down_alike<'a>(mut runs: impl Iterator<Item = &'a Self> + Clone) -> bool {
        // The real build loses what it printed when it is ended, and each build's flood is cut elsewhere.
        let printed = (runs.clone().filter(|case_run| !case_run.run.flooded))
            .map(|case_run| &case_run.run.stdout);
        printed.filter(|stdout| !stdout.is_empty()).all_equal()
            && runs.all(|case_run| {
                case_run.run.status().is_none() && case_run.draws() == 0 && !case_run.refuses
            })
    }

    /// The run has the right status, and the right text for a refusal.
    pub fn ends_rightly(&self) -> bool {
        let expected = &self.given.expected;
        let prints_rightly = if self.is_valid() {
            !self.refuses
        } else {
            self.run.stdout == expected.output().as_bytes()
        };
        prints_rightly && self.run.status() == Some(expected.status())
    }

    pub fn is_valid(&self) -> bool {
        self.given.expected.map().is_some()
    }

    pub fn has_right_numbers(&self) -> bool {
        self.judgement
            .as_ref()
            .is_some_and(|judged| judged.numbers.pass())
    }
}

fn refuses(case: &Case, run: &Run, has_a_table: bool, coursework: &Coursework) -> bool {
    let text = &*coursework.error_text;
    // An error text of punctuation alone is not trimmed, because an empty text would match every output.
    let word = match text.trim_end_matches(|c: char| c.is_ascii_punctuation()) {
        "" => text,
        word => word,
    };
    let says = |bytes: &[u8]| decode(bytes).to_lowercase().contains(&word.to_lowercase());
    let is_valid = case.expected.map().is_some();
    // Any short message with no tables is a refusal too. An unfinished program may print only the map.
    let is_message = !is_valid
        && run.stdout.len() < coursework.size.cells()
        && !(run.stdout.is_empty() && run.stderr.is_empty());
    match run.status() {
        _ if has_a_table => !is_valid && says(&run.stdout),
        Some(status) => status != 0 || says(&run.stdout) || says(&run.stderr) || is_message,
        None => says(&run.stdout),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::process::End;

    #[test]
    fn an_error_text_of_punctuation_is_not_found_in_every_output() {
        let coursework = &Coursework {
            error_text: "!!!".into(),
            ..Coursework::DEFAULT
        };
        let case = Case::new("no-map".into(), None, coursework);
        let hang = |stdout| Run::canned(stdout, End::TimedOut);
        let refuses = |stdout| refuses(&case, &hang(stdout), false, coursework);
        assert!(refuses("!!!") && !refuses("working"));
    }
}
