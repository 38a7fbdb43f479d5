//! mms's statistics and score.

use strum::{EnumIter, EnumString, IntoStaticStr, VariantNames};

const UNSOLVED_SCORE: f64 = 2000.0;
const RESET_PENALTY: f64 = 15.0;

/// What `getStat` can ask for, in the order of the reports.
#[derive(Debug, Clone, Copy, PartialEq, Eq, EnumIter, EnumString, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Statistic {
    TotalDistance,
    TotalTurns,
    TotalEffectiveDistance,
    BestRunDistance,
    BestRunTurns,
    BestRunEffectiveDistance,
    CurrentRunDistance,
    CurrentRunTurns,
    CurrentRunEffectiveDistance,
    Score,
}

#[derive(Clone, Copy, Default)]
struct Totals {
    half_steps: f64,
    turns: f64,
    effective_distance: f64,
}

impl Totals {
    fn cost(self) -> f64 {
        self.turns + self.effective_distance
    }
}

#[derive(Default)]
pub struct Scorecard {
    pub crashes: u64,
    total: Totals,
    best_run: Option<Totals>,
    current_run: Totals,
    is_running: bool,
    /// Charged when the next run starts.
    penalty: f64,
}

impl Scorecard {
    pub fn score(&self) -> f64 {
        // Dividing last gives a result that prints as a short decimal.
        self.best_run.map_or(UNSOLVED_SCORE, |best| {
            (10.0 * best.cost() + self.total.cost()) / 10.0
        })
    }

    /// `None` for a statistic of the best run, until a run is finished.
    pub fn value(&self, statistic: Statistic) -> Option<f64> {
        Some(match statistic {
            Statistic::TotalDistance => self.total.half_steps,
            Statistic::TotalTurns => self.total.turns,
            Statistic::TotalEffectiveDistance => self.total.effective_distance,
            Statistic::BestRunDistance => self.best_run?.half_steps,
            Statistic::BestRunTurns => self.best_run?.turns,
            Statistic::BestRunEffectiveDistance => self.best_run?.effective_distance,
            Statistic::CurrentRunDistance => self.current_run.half_steps,
            Statistic::CurrentRunTurns => self.current_run.turns,
            Statistic::CurrentRunEffectiveDistance => self.current_run.effective_distance,
            Statistic::Score => self.score(),
        })
    }

    pub(super) fn start_run(&mut self) {
        (self.current_run, self.is_running) = (Totals::default(), true);
        let penalty = std::mem::take(&mut self.penalty);
        self.charge(|totals| totals.effective_distance += penalty);
    }

    pub(super) fn charge_move(&mut self, half_steps: i64) {
        let distance = half_steps as f64;
        self.charge(|totals| {
            totals.half_steps += distance;
            totals.effective_distance += distance.min(distance / 2.0 + 1.0);
        });
    }

    pub(super) fn charge_turn(&mut self) {
        self.charge(|totals| totals.turns += 1.0);
    }

    pub(super) fn finish_run(&mut self) {
        let is_better = |best: Totals| self.current_run.cost() < best.cost();
        if std::mem::take(&mut self.is_running) && self.best_run.is_none_or(is_better) {
            self.best_run = Some(self.current_run);
        }
    }

    pub(super) fn abandon_run(&mut self) {
        self.is_running = false;
    }

    pub(super) fn reset(&mut self) {
        self.abandon_run();
        self.penalty = RESET_PENALTY;
    }

    pub(super) fn has_finished_a_run(&self) -> bool {
        self.best_run.is_some()
    }

    fn charge(&mut self, add: impl Fn(&mut Totals)) {
        add(&mut self.total);
        if self.is_running {
            add(&mut self.current_run);
        }
    }
}
