//! mms's statistics and score.

const UNSOLVED_SCORE: f64 = 2000.0;
const RESET_PENALTY: f64 = 15.0;

/// One of [`Statistic::all`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Statistic(usize);

impl Statistic {
    pub const NAMES: [&str; 10] = [
        "total-distance",
        "total-turns",
        "total-effective-distance",
        "best-run-distance",
        "best-run-turns",
        "best-run-effective-distance",
        "current-run-distance",
        "current-run-turns",
        "current-run-effective-distance",
        "score",
    ];

    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::NAMES.len()).map(Self)
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|statistic| statistic.name() == name)
    }

    pub fn name(self) -> &'static str {
        Self::NAMES[self.0]
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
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

#[derive(Debug, Clone, Default, PartialEq)]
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

    /// `None` while it has no value.
    pub fn value(&self, statistic: Statistic) -> Option<f64> {
        let all = [Some(self.total), self.best_run, Some(self.current_run)];
        match all.get(statistic.0 / 3) {
            Some(totals) => totals.map(|totals| {
                [totals.half_steps, totals.turns, totals.effective_distance][statistic.0 % 3]
            }),
            None => Some(self.score()),
        }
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
        if std::mem::take(&mut self.is_running)
            && self
                .best_run
                .is_none_or(|best| self.current_run.cost() < best.cost())
        {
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
