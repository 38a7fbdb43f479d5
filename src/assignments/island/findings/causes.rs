//! Which fault accounts for a rule that no run reached, or for wrong numbers. One slip is charged once.

use super::calls::READ_THE_MAP;
use super::output;
use crate::assignments::island::evidence::{CaseRun, Evidence};
use crate::assignments::island::rule::Rule::{self, *};
use crate::marking::{Doubt, Finding, Findings, Witness};

/// A fault under one of these rules can lead a program outside its arrays.
pub const UNSAFE_WALK: &[Rule] = &[Edges, NoEscape, StepLimit, Directions, Walks, Hazards];
/// A fault under one of these rules can crash or hang a program on some maps only.
pub const CAN_CRASH: [Rule; 5] = [Edges, NoEscape, StepLimit, Directions, Hazards];

/// The rules whose faults can leave `rule` untested, the likeliest first.
#[rustfmt::skip]
fn suspects(rule: Rule) -> &'static [Rule] {
    match rule {
        Validation => &[],
        ErrorReport => &[Validation],
        Memory => UNSAFE_WALK,
        Probability | Mean | Deviation => &[
            Layout, Hazards, Memory, Mean, Probability, StepLimit, Walks, Directions, Starts, Edges, NoEscape,
        ],
        Exit | Numbers => &[
            FileName, Exit, Layout, Edges, NoEscape, Validation, Hazards, Directions, Walks, StepLimit, Starts,
            Probability, Memory,
        ],
        _ => &[Hazards, Directions, Walks, StepLimit, Starts, Edges, Probability, NoEscape],
    }
}

/// The finding for a rule that no run reached.
pub fn why_untested(rule: Rule, evidence: &Evidence, found: &Findings) -> Finding {
    let hides_others = |rule: &Rule| (found.get(*rule).fault()).is_some_and(|f| !f.hides_nothing);
    let needs_walk = (Rule::OF_THE_WALK | FileName | Seed).contains(rule);
    match fault_that_stops_everything(evidence, found) {
        None if needs_walk && evidence.lacks_walk() => why_no_walk(evidence).into(),
        None => Finding::hidden_by(suspects(rule).iter().copied().find(hides_others)),
        cause => Finding::hidden_by(cause),
    }
}

fn fault_that_stops_everything(evidence: &Evidence, found: &Findings) -> Option<Rule> {
    match evidence.walk() {
        _ if evidence.refused_letter().is_some() => return Some(Validation),
        Some(walk) if walk.misreads_map => return Some(Layout),
        Some(walk) if walk.broken.is_some() => return found.first_failed(Rule::OF_THE_WALK),
        _ if !evidence.lacks_walk() => return None,
        _ => {}
    }
    let has_no_table = !valid_runs(evidence).any(CaseRun::has_a_table);
    let refuses = valid_runs(evidence).any(CaseRun::refuses_before_walking);
    let fails_baseline = evidence.baseline().is_some_and(|run| !run.has_a_table());
    let misuses_memory = evidence.memory_fault_on_valid_map().is_some();
    let suspects = [
        (FileName, evidence.opens_no_file()),
        (Validation, has_no_table && refuses),
        (Layout, has_no_table),
        (Memory, fails_baseline && misuses_memory),
    ];
    found.first_failed(suspects.iter().filter(|row| row.1).map(|row| row.0))
}

fn valid_runs(evidence: &Evidence) -> impl Iterator<Item = &CaseRun> {
    let cases = evidence.clearest_runs().into_iter();
    (evidence.baseline().into_iter()).chain(cases.filter(|case| case.is_valid()))
}

fn why_no_walk(evidence: &Evidence) -> Doubt {
    match evidence.baseline() {
        _ if evidence.ignores_map() => {
            let text = format!(
                "It prints the same tables for every map, so they show nothing of its walks. {READ_THE_MAP}"
            );
            let witness = valid_runs(evidence).next().map(CaseRun::witness);
            Doubt::new(text, witness.unwrap_or_default())
        }
        Some(baseline) => output::no_tables(baseline),
        None => {
            let text = "Its numbers are not all right, and we could not choose what its rand() returns to \
                find out why. That needs a source that uses the C library's own rand, srand and fopen.";
            Doubt::new(text, Witness::default())
        }
    }
}

/// The cause of wrong numbers is the first failed rule whose fault can change them.
pub fn cause_of_wrong_numbers(evidence: &Evidence, found: &Findings) -> Option<Rule> {
    let lacks_decimals = evidence
        .wrong_numbers()
        .filter_map(|(_, judged)| judged.first_difference)
        .any(|at| at.found.decimals < 2);
    let mut causes = Rule::OF_THE_WALK | Seed | FileName;
    causes.extend((evidence.reads_another_map() || lacks_decimals).then_some(Layout));
    let damage = evidence.memory_fault_on_valid_map();
    causes.extend(damage.filter(|fault| fault.changes_numbers).map(|_| Memory));
    found.first_failed(causes)
}
