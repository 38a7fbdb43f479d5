//! From the real runs and the experiments to a finding for every rule.

use enumset::EnumSet;

use super::cases::Tried;
use super::conduct::{self, Response};
use super::examination::Examination;
use super::judge::Numbers;
use super::mistake::Mistakes;
use super::rule::Rule;
use super::sheet::Sheet;
use super::suite::Case;
use super::{Island, style};
use crate::marking::{Bench, Finding, MachineError, Outcome, Run, Verdict};
use crate::process::End;
use crate::text::excerpt;

/// The faults of a walk that can hide other rules, the likeliest first.
const HIDERS: [Rule; 8] = {
    use Rule::*;
    [
        Hazards,
        Directions,
        Walks,
        StepLimit,
        Starts,
        Edges,
        Probability,
        NoEscape,
    ]
};

impl Island {
    pub(super) fn grade(&self, bench: &Bench, tried: &[Tried]) -> Result<Sheet, MachineError> {
        let mut sheet = Sheet::default();
        let why_not_run: Option<Vec<_>> = tried
            .iter()
            .map(|tried| {
                tried
                    .mark
                    .faults
                    .iter()
                    .find(|(verdict, _)| *verdict == Verdict::NotRun)
            })
            .collect();
        if let Some([(_, why), ..]) = why_not_run.as_deref() {
            sheet.record_all(
                EnumSet::all(),
                &Finding::blocked(format!("There is no program to test: {why}")),
            );
            return Ok(sheet);
        }
        let scored: Vec<_> = tried.iter().filter(|tried| tried.mark.scored).collect();
        let responses = scored
            .iter()
            .filter_map(|tried| Some(self.response(tried.case, tried.run.clone()?)))
            .collect();
        let mut exam = Examination::new(self, bench, responses);
        let valid: Vec<_> = scored
            .into_iter()
            .filter(|tried| tried.case.expected.map().is_some())
            .collect();

        match bench.source {
            Some(source) => {
                sheet.record(Rule::Warnings, style::warnings(&bench.built.warnings));
                sheet.record(
                    Rule::Comments,
                    style::comments(source, self.lines_per_comment),
                );
                let numbers_pass = valid.iter().all(|tried| {
                    tried
                        .judgement
                        .as_ref()
                        .is_some_and(|judged| judged.numbers.pass())
                });
                exam.run(source, numbers_pass, &mut sheet)?;
            }
            None => sheet.record_all(
                Rule::NEED_THE_SHIM | Rule::Warnings | Rule::Comments,
                &Finding::skipped("This needs the source, and only an executable was handed in."),
            ),
        }
        self.judge_conduct(&exam, &mut sheet);
        judge_numbers(&valid, &mut sheet);
        settle_undecided(exam.hider(&sheet), &mut sheet);
        self.add_named_mistakes(&valid, &mut sheet);
        Ok(sheet)
    }

    pub(super) fn response<'a>(&self, case: &'a Case, run: Run) -> Response<'a> {
        Response::new(case, run, &self.coursework, self.strictness.exact_layout)
    }

    fn judge_conduct(&self, exam: &Examination, sheet: &mut Sheet) {
        conduct::judge_validation(&exam.responses, exam.refusal_hint, sheet);
        conduct::judge_error_report(&exam.responses, &self.coursework, sheet);

        let gentle = exam
            .gentle
            .as_ref()
            .map(|(case, run)| self.response(case, run.clone()));
        let mut accepted: Vec<_> = exam
            .responses
            .iter()
            .filter(|response| response.is_valid() && !response.refuses)
            .collect();
        // A crash before the tables is charged to the rule that causes it, where the gentle run ends well.
        let gentle_is_clean = gentle
            .as_ref()
            .is_some_and(|gentle| gentle.has_a_table() && conduct::exit_fault(gentle).is_none());
        if gentle_is_clean
            && sheet
                .first_failed([
                    Rule::Edges,
                    Rule::NoEscape,
                    Rule::StepLimit,
                    Rule::Directions,
                    Rule::Hazards,
                    Rule::Memory,
                ])
                .is_some()
        {
            accepted.retain(|response| response.has_a_table() || response.run.status().is_some());
        }
        if !accepted.iter().any(|response| response.has_a_table()) {
            accepted.splice(0..0, gentle.iter().filter(|gentle| gentle.has_a_table()));
        }
        conduct::judge_layout(&accepted, sheet);
        let crashes_early = gentle.as_ref().is_some_and(|gentle| {
            !gentle.has_a_table() && matches!(gentle.run.end, End::Crashed(_))
        });
        let memory_explains = crashes_early && sheet.failed().contains(Rule::Memory);
        match accepted
            .iter()
            .find_map(|response| conduct::exit_fault(response))
        {
            Some(_) if memory_explains => sheet.block(Rule::Exit, Rule::Memory),
            Some(fault) => sheet.fail(Rule::Exit, fault),
            None if accepted.iter().any(|response| response.has_a_table()) => {
                sheet.pass(Rule::Exit)
            }
            None => {}
        }
    }

    /// Each goes beside the failed rule that it falls under. Any other goes beside `numbers`.
    fn add_named_mistakes(&self, valid: &[&Tried], sheet: &mut Sheet) {
        let findings = || {
            valid
                .iter()
                .filter_map(|tried| tried.judgement.as_ref()?.findings)
        };
        let whole: Mistakes = findings()
            .filter_map(|found| found.whole)
            .map(|found| found.mistakes)
            .collect();
        let partial: Mistakes = findings()
            .filter(|found| found.whole.is_none())
            .flat_map(|found| found.tables)
            .flatten()
            .map(|found| found.mistakes)
            .collect();
        for mistake in whole | partial {
            let rule = sheet
                .first_failed(Rule::of_mistake(mistake))
                .unwrap_or(Rule::Numbers);
            let extent = if whole.contains(mistake) {
                ""
            } else {
                ", seen in some of your tables"
            };
            // Under `numbers`, a match of one table is too little to go on if an experiment cleared its rule.
            let is_cleared = Rule::of_mistake(mistake).iter().all(|rule| {
                sheet
                    .get(rule)
                    .is_some_and(|found| found.outcome == Outcome::Pass)
            });
            if whole.contains(mistake) || !is_cleared {
                sheet.add(
                    rule,
                    &format!(
                        "Known mistake {mistake}{extent}: {}",
                        mistake.advice(&self.coursework)
                    ),
                );
            }
        }
    }
}

fn judge_numbers(valid: &[&Tried], sheet: &mut Sheet) {
    if valid.is_empty() {
        return sheet.record(
            Rule::Numbers,
            Finding::skipped("The suite has no valid map."),
        );
    }
    let judged = || {
        valid
            .iter()
            .filter_map(|tried| Some((tried.case, tried.judgement.as_ref()?)))
    };
    let passes = judged().filter(|(_, judged)| judged.numbers.pass()).count();
    let wrong = judged().find(|(_, judged)| judged.has_tables() && !judged.numbers.pass());
    let Some((case, judgement)) = wrong else {
        let unreadable = judged()
            .any(|(_, judged)| judged.numbers == Numbers::Unreadable)
            .then_some(Rule::Layout);
        let hiders = [Rule::FileName, Rule::Exit]
            .into_iter()
            .chain(unreadable)
            .chain([Rule::Edges, Rule::NoEscape, Rule::Validation])
            .chain(HIDERS)
            .chain([Rule::Memory]);
        return match sheet.first_failed(hiders) {
            _ if passes == valid.len() => sheet.pass(Rule::Numbers),
            Some(hider) => sheet.block(Rule::Numbers, hider),
            None => {
                sheet
                    .needs_look
                    .push("it prints no tables for a valid map, and no rule explains why".into());
                sheet.fail(
                    Rule::Numbers,
                    "On some valid maps it prints no tables, and no other rule explains why.",
                );
            }
        };
    };
    let difference = judgement.first_difference.map_or_else(
        || judgement.headline(),
        |found| {
            format!(
                "cell {} under \"{}\" should be {:.2}, and is {}",
                found.cell,
                found.quantity.title(),
                found.right,
                excerpt(&found.found.to_string())
            )
        },
    );
    let mut causes = Rule::OF_THE_WALK | Rule::Seed | Rule::FileName;
    if sheet.layout_spoils_numbers
        || judgement
            .first_difference
            .is_some_and(|found| found.found.decimals < 2)
    {
        causes |= Rule::Layout;
    }
    let advice = match sheet.first_failed(causes) {
        Some(cause) => format!("Mend `{cause}` first."),
        None => {
            sheet
                .needs_look
                .push("its numbers are wrong, and no other rule explains why".into());
            "No other rule explains why. `island-escape trace` shows a right program's walks, step by step.".into()
        }
    };
    sheet.fail(
        Rule::Numbers,
        format!(
            "The numbers are right on {passes} of {} maps. On {}, {difference}. {advice}",
            valid.len(),
            excerpt(&case.name)
        ),
    );
}

/// A rule that could not be decided is blocked by a fault that we found. With none, the failure is ours.
fn settle_undecided(hider: Option<Rule>, sheet: &mut Sheet) {
    let undecided = sheet.undecided();
    match hider.or(sheet.first_failed(HIDERS)) {
        Some(hider) => sheet.block(undecided, hider),
        None if undecided.is_empty() => {}
        None => {
            let names: Vec<&str> = undecided.iter().map(Into::into).collect();
            sheet.needs_look.push(format!(
                "our experiments could not decide {}",
                names.join(", ")
            ));
            sheet.record_all(
                undecided,
                &Finding::skipped("Our experiments could not decide this."),
            );
        }
    }
}
