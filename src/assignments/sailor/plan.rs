//! What the experiments type, and which draws they choose.

use itertools::{chain, iproduct};

use super::answers::{Answers, Question};
use super::subject::MIXED;

/// The input of the two runs that were published with the assignment, and one with many trials.
pub const ALSO_ON_THE_REAL_BUILD: [Answers; 3] = [
    Answers::new([2, 2], [1, 1], 3),
    Answers::new([10, 10], [2, 8], 1),
    Answers::new([9, 5], [7, 3], 7),
];

/// Answers and draws, simplest first. In a city that is not square, a start's X and Y differ by at
/// least 2, so that a position printed as Y X is never taken for a step from it.
pub fn walks_to_try() -> Vec<(Answers, Vec<u8>)> {
    let straight = [
        Answers::new([9, 5], [5, 2], 2),
        Answers::new([5, 9], [2, 6], 2),
        Answers::CENTRE,
    ];
    let straight = iproduct!(straight, 0..4).map(|(answers, draw)| (answers, vec![draw]));
    let mixed = [
        Answers::new([10, 10], [5, 5], 10),
        Answers::new([4, 7], [1, 6], 6),
    ];
    let mixed = chain(ALSO_ON_THE_REAL_BUILD, mixed).map(|answers| (answers, MIXED.clone()));
    // Round one block 75 times, then east: a walk has no limit on its steps.
    let long = (
        Answers::new([5, 5], [2, 2], 1),
        [[1, 2, 0, 3].repeat(75), vec![1; 9]].concat(),
    );
    straight.chain(mixed).chain([long]).collect()
}

/// Each item is the lines of one run.
pub fn values_to_refuse(question: Question) -> Vec<Vec<Vec<i64>>> {
    let good = match question {
        Question::City => vec![6, 4],
        Question::Start => vec![3, 4],
        Question::Trials => vec![2],
    };
    let checks = question.checks(Answers::ORDINARY.city);
    let below = Vec::from_iter(checks.iter().map(|check| check.allowed.start() - 1));
    let above = Vec::from_iter(checks.iter().map(|check| check.allowed.end() + 1));
    let mut runs = Vec::new();
    for axis in 0..good.len() {
        for value in [below[axis], above[axis], -3, above[axis] + 14] {
            let mut values = good.clone();
            values[axis] = value;
            runs.push(vec![values]);
        }
    }
    runs.push(vec![below.clone()]);
    runs.push(vec![below.clone(), above, below]);
    runs
}

/// Every bound, with ordinary answers before this question.
pub fn answers_to_accept(question: Question) -> Vec<Answers> {
    let ordinary = Answers::ORDINARY;
    match question {
        Question::City => [[2, 6], [6, 2], [10, 6], [6, 10], [2, 2], [10, 10]]
            .map(|city| Answers::new(city, [1, 1], ordinary.trials))
            .into(),
        Question::Start => [
            ([8, 7], [1, 3]),
            ([8, 7], [3, 1]),
            ([8, 7], [7, 3]),
            ([8, 7], [3, 6]),
            ([9, 3], [8, 2]),
            ([3, 9], [2, 8]),
        ]
        .map(|(city, start)| Answers::new(city, start, ordinary.trials))
        .into(),
        Question::Trials => [1, 2, 9, 10]
            .map(|trials| Answers { trials, ..ordinary })
            .into(),
    }
}
