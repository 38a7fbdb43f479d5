//! One run against the right route, and the words for what went wrong.

use super::cases::Case;
use super::drawing::draw;
use super::slip::Slip;
use crate::grid::{Position, Size};
use crate::marking::{
    Built, Fault, Finding, MachineError, Run, Witness, abnormal_end, line_named, lines_named,
};
use crate::process::End;
use crate::text::{capitalized, counted, decode, lines, shortened};

/// `Maze.java` logs each call in this file.
pub const LOG_FILE: &str = "maze.log";
/// A crash or a hang after a right route shows in every test, so it costs only a part of each.
const SHARE_WITH_BAD_ENDING: f64 = 0.8;

const NO_MAIN: &str =
    "it has no class of its file's name with a public static void main(String[] args)";

/// A row and a column as the program gave them, which may be outside the maze.
type Square = [i64; 2];

fn square(at: Position) -> Square {
    [at.row as i64, at.col as i64]
}

/// The arguments of each logged call of one kind.
fn calls<const N: usize>(run: &Run, kind: &str) -> Vec<[i64; N]> {
    let log = run.kept.iter().find(|file| file.name == LOG_FILE);
    let log = log.map(|file| decode(&file.bytes)).unwrap_or_default();
    let arguments = |line: &str| {
        let words = line.strip_prefix(kind)?.split_whitespace();
        let numbers: Option<Vec<i64>> = words.map(|word| word.parse().ok()).collect();
        numbers?.try_into().ok()
    };
    lines(&log).filter_map(arguments).collect()
}

pub fn compiles(built: &Built, source: Option<&[u8]>, source_name: &str) -> Finding {
    let why = match (&built.program, source) {
        (Ok(_), Some(_)) => return Finding::Pass,
        (Ok(_), None) => "It is not source code".into(),
        (Err(why), _) => capitalized(why),
    };
    let mut advice = format!("Hand in a {source_name} that compiles.");
    if lines(&decode(source.unwrap_or_default()))
        .any(|line| line.trim_start().starts_with("package "))
    {
        advice += " Take out the package line: Maze is in the default package.";
    }
    let witness = Witness::default().at_lines(lines_named(&built.errors, source_name));
    Fault::new(format!("{why}."), advice)
        .shown_by(witness)
        .into()
}

/// `can_lap` says that the program made a right lap from a start on the top edge.
pub fn route(case: &Case, run: &Run, source_name: &str, can_lap: bool) -> Finding {
    let ending = bad_ending(run);
    let moves: Vec<Square> = calls(run, "move");
    let wrong = wrong_maze(case, run, &ending)
        .or_else(|| sleeps_on_the_way(case, run, &moves))
        .or_else(|| wrong_route(case, &moves, &ending, can_lap));
    let fault = wrong.or_else(|| {
        let text = format!(
            "{} Your route is right, and a right program ends there. Yours did not end well: {}.",
            tried(case),
            ending?
        );
        Some(Slip::BadEnding.fault(text).earning(SHARE_WITH_BAD_ENDING))
    });
    Finding::unless(fault.map(|fault| fault.shown_by(witness(case, run, source_name))))
}

/// How far the program got depends on the clock, so the feedback does not say.
fn sleeps_on_the_way(case: &Case, run: &Run, moves: &[Square]) -> Option<Fault> {
    let route = Vec::from_iter(case.route.iter().map(|&at| square(at)));
    let is_on_the_way = moves.len() < route.len() && route.starts_with(moves);
    (is_on_the_way && run.end == End::TimedOut && run.has_mostly_slept).then(|| {
        let text = format!(
            "{} Your moves were right so far, but your program ran out of time, asleep.",
            tried(case)
        );
        Slip::Sleeps.fault(text)
    })
}

pub fn makes_a_maze(run: &Run) -> bool {
    !calls::<4>(run, "new").is_empty()
}

pub fn runs_out_of_input(run: &Run) -> bool {
    let uncaught = "Exception in thread \"main\" java.util.NoSuchElementException";
    !makes_a_maze(run) && decode(&run.stderr).contains(uncaught)
}

/// Java's launcher found no class with a `main`.
fn lacks_main(run: &Run) -> bool {
    lines(&decode(&run.stderr)).any(|line| {
        line.starts_with("Error: ") && line.contains("ain ") && line.contains(" class ")
    })
}

pub fn second_scanner(case: &Case, run: &Run, source_name: &str) -> Fault {
    let text = "It finds no input left for the starting column, yet it works when the lines are typed one \
        at a time. So it makes a second Scanner, after the first has taken all the input. We typed one line \
        at a time in the other tests.";
    let advice = "Make one Scanner, and read both the row and the column with it.";
    Fault::new(text, advice).shown_by(witness(case, run, source_name))
}

/// The lines are those of an exception's stack.
fn witness(case: &Case, run: &Run, source_name: &str) -> Witness {
    let Size { rows, cols } = case.size;
    let input = format!("arguments: {rows} {cols}\n{}", case.typed());
    Witness::of_run(input.as_bytes(), &run.stdout)
        .at_lines(lines(&decode(&run.stderr)).filter_map(|frame| line_named(frame, source_name)))
}

fn tried(case: &Case) -> String {
    format!(
        "Tried {} rows and {} columns, starting at {}.",
        case.size.rows, case.size.cols, case.start
    )
}

/// How the run ended badly, in a phrase that begins "it". Any exit status is allowed, since the assignment names none.
fn bad_ending(run: &Run) -> Option<String> {
    if let Some((_, what)) = abnormal_end(run) {
        return Some(what);
    }
    if run.status() == Some(0) {
        return None;
    }
    let stderr = decode(&run.stderr);
    let is_theirs = |line: &&str| line.starts_with("\tat ") && !line.contains("java.base/");
    let frame = lines(&stderr).find(is_theirs).unwrap_or_default();
    let place = match frame.split_once('(') {
        Some((_, place)) => format!(" ({}", shortened(place, 60)),
        None => String::new(),
    };
    lines(&stderr)
        .find_map(|line| line.split_once("Exception in thread \"main\" "))
        .map(|(_, thrown)| format!("it threw {}{place}", shortened(thrown, 120)))
        .or_else(|| lacks_main(run).then(|| NO_MAIN.into()))
}

fn wrong_maze(case: &Case, run: &Run, ending: &Option<String>) -> Option<Fault> {
    let (size, start) = (case.size, case.start);
    let right = [size.rows, size.cols, start.row, start.col].map(|value| value as i64);
    let call = |[rows, cols, row, col]: [i64; 4]| format!("new Maze({rows}, {cols}, {row}, {col})");
    let (yours, slip) = match (calls(run, "new").first(), ending) {
        (Some(&made), _) if made == right => return None,
        (Some(&made), _) => (format!("called {}", call(made)), Slip::WrongArguments),
        (None, Some(ending)) if lacks_main(run) => {
            (format!("could not be started: {ending}"), Slip::NoMain)
        }
        (None, Some(ending)) => (
            format!("did not get that far: {ending}"),
            Slip::FailsBeforeMaze,
        ),
        (None, None) => ("ended without making a Maze".into(), Slip::NoMaze),
    };
    let (tried, right) = (tried(case), call(right));
    let text = format!("{tried} A right program calls {right}. Yours {yours}.");
    Some(slip.fault(text))
}

fn wrong_route(
    case: &Case,
    moves: &[Square],
    ending: &Option<String>,
    can_lap: bool,
) -> Option<Fault> {
    let pairs = case.route.iter().zip(moves);
    let right_moves = pairs
        .take_while(|&(&right, &made)| square(right) == made)
        .count();
    let from = case.after(right_moves);
    let next = case.route.get(right_moves).copied();
    let right = match next {
        Some(to) => format!(
            "Move {} of a right program goes from {from} to {to}.",
            right_moves + 1
        ),
        None => format!(
            "A right program stops at {from}, after {}.",
            counted(right_moves, "move")
        ),
    };
    let (theirs, slip, mark, marked) = match (moves.get(right_moves), next) {
        (None, None) => return None,
        (None, Some(to)) => {
            let (why, slip) = match ending {
                Some(ending) => (format!(": {ending}"), Slip::FailsOnTheWay),
                None if !case.size.on_border(from) => (String::new(), Slip::DoesNotClimb),
                None if case.route.last() == Some(&from) => (String::new(), Slip::NeverMoves),
                None => (String::new(), Slip::StopsEarly),
            };
            (format!("did not make that move{why}"), slip, '?', Some(to))
        }
        (Some(&[row, col]), _) => {
            let to = usize::try_from(row).ok().zip(usize::try_from(col).ok());
            let to = to
                .map(|(row, col)| Position::new(row, col))
                .filter(|&to| case.size.contains(to));
            let slip = slip_of_move(case, from, next, to);
            (format!("moved to {row},{col}"), slip, 'X', to)
        }
    };
    let key = match (moves.get(right_moves), marked) {
        (None, _) => "the missing move",
        (_, Some(_)) => "the first wrong move",
        (_, None) => "where she left the maze",
    };
    let slip = match slip {
        Slip::StopsEarly | Slip::StopsLate if can_lap => slip_of_climb(case, moves).unwrap_or(slip),
        _ => slip,
    };
    let (tried, drawing) = (tried(case), draw(case, right_moves, mark, marked));
    Some(slip.fault(format!(
        "{tried} {right} Yours {theirs}.\n{drawing}\n[ ] is the start, and {mark} is {key}."
    )))
}

/// A climb and a lap can both go up, so a wrong climb may show only in where the lap ends.
fn slip_of_climb(case: &Case, moves: &[Square]) -> Option<Slip> {
    let (start, right_moves) = (case.start, case.route.len());
    if !case.size.on_border(start) {
        // A climb that is left to the lap shortens the route by no more than its own length.
        return (moves.len() + start.row >= right_moves).then_some(Slip::LapBeginsInside);
    }
    let ends_at_top = moves.last() == Some(&[0, start.col as i64]);
    (ends_at_top && moves.len() == right_moves + start.row).then_some(Slip::ClimbsFromEdge)
}

/// `to` is `None` outside the maze.
fn slip_of_move(
    case: &Case,
    from: Position,
    right: Option<Position>,
    to: Option<Position>,
) -> Slip {
    if right.is_none() {
        return Slip::StopsLate;
    }
    let Some(to) = to else {
        return Slip::LeavesMaze;
    };
    match (to.row.abs_diff(from.row), to.col.abs_diff(from.col)) {
        (0, 0) => Slip::StaysPut,
        (0, 1) | (1, 0) if !case.size.on_border(from) => Slip::DoesNotClimb,
        (0, 1) | (1, 0) if from == case.start && to.row < from.row => Slip::ClimbsFromEdge,
        (0, 1) | (1, 0) => Slip::WrongTurn,
        _ => Slip::Jumps,
    }
}

/// A JVM that could not start, or a log that could not be written, is the machine's fault.
pub fn rule_out_machine(run: &Run) -> Result<(), MachineError> {
    const SIGNS: [&str; 4] = [
        "Maze cannot write its log",
        "Error occurred during initialization of VM",
        "Error: Could not create the Java Virtual Machine",
        "# There is insufficient memory for the Java Runtime",
    ];
    let (stdout, stderr) = (decode(&run.stdout), decode(&run.stderr));
    let mut printed = lines(&stdout).chain(lines(&stderr));
    match printed.find(|line| SIGNS.iter().any(|sign| line.starts_with(sign))) {
        Some(line) if run.status() != Some(0) => Err(MachineError(format!(
            "Java failed on this machine: {}",
            shortened(line, 200)
        ))),
        _ => Ok(()),
    }
}
