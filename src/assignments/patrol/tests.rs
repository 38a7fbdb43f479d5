use itertools::Itertools;

use super::*;
use crate::assignments::{Definition, Kind};
use crate::marking::{Built, Fault, File, Marks, Outcome, Run};
use crate::process::{CommandLine, End};

/// The assignment's own example: 4 rows and 5 columns, from 2,3.
const EXAMPLE: &str = "1,3 0,3 0,2 0,1 0,0 1,0 2,0 3,0 3,1 3,2 3,3 3,4 2,4 1,4 0,4 0,3";

fn logged(maze: &str, moves: &str, status: i32) -> Run {
    let moves: String = moves
        .split_whitespace()
        .map(|to| format!("move {}\n", to.replace(',', " ")))
        .collect();
    Run {
        kept: vec![File::new(judge::LOG_FILE, format!("new {maze}\n{moves}"))],
        ..Run::canned("", End::Exited(status))
    }
}

fn on_example(run: &Run) -> Finding {
    judge::route(&Case::new([4, 5, 2, 3]).unwrap(), run, "P4.java", false)
}

fn fault(run: &Run) -> Fault {
    on_example(run).fault().unwrap().clone()
}

fn feedback(moves: &str) -> String {
    let fault = fault(&logged("4 5 2 3", moves, 0));
    assert_eq!(fault.share, 0.0);
    fault.feedback()
}

fn patrol() -> Patrol {
    Patrol::new(Definition::of_kind(Kind::Patrol).setup)
}

fn mark(runner: &dyn Runner, program: Result<Program, String>) -> Result<Marks, MachineError> {
    let built = Built::from(program);
    let assessment = patrol().assess(&BuiltSubmission {
        runner,
        source: Some(b""),
        built: &built,
    })?;
    Ok(Marks::new(assessment, &cases::rubric()))
}

fn program() -> Result<Program, String> {
    Ok(Program {
        command: CommandLine::new("java"),
        files: Vec::new(),
    })
}

#[test]
fn the_assignments_example_passes_with_any_status() {
    for status in [0, 255] {
        let run = logged("4 5 2 3", EXAMPLE, status);
        assert_eq!(on_example(&run), Finding::Pass);
    }
}

#[test]
fn feedback_draws_the_route_and_marks_the_first_wrong_move() {
    let drawing = "
     right route            your route
     0  1  2  3  4          0  1  2  3  4
  0  v  <  <  <  <       0  .  .  .  .  X
  1  v  .  .  ^  ^       1  .  .  .  ^  .
  2  v  .  . [^] ^       2  .  .  . [^] .
  3  >  >  >  >  ^       3  .  .  .  .  .
";
    let feedback = feedback("1,3 0,3 0,4 1,4");
    assert!(
        feedback.contains("Move 3 of a right program goes from 0,3 to 0,2. Yours moved to 0,4.")
    );
    assert!(feedback.contains(drawing), "{feedback}");
}

#[test]
fn each_kind_of_wrong_move_has_its_advice() {
    for (moves, advice) in [
        ("", "she must go straight up"),
        ("1,3", "where your climb stops"),
        ("1,3 0,3", "Check that your loop starts"),
        ("2,3", "She was there already"),
        ("2,2", "she must go straight up"),
        ("0,3", "must go one square"),
        ("1,3 0,3 -1,3", "outside the maze"),
        (&EXAMPLE[..EXAMPLE.len() - 4], "Go on until she is back"),
        (
            &format!("{EXAMPLE} 0,2"),
            "A right program stops at 0,3, after 16 moves",
        ),
    ] {
        assert!(feedback(moves).contains(advice), "{}", feedback(moves));
    }
}

#[test]
fn the_maze_must_be_made_and_moved_in() {
    let swapped = fault(&logged("5 4 2 3", EXAMPLE, 0));
    assert!(swapped.text.contains("Yours called new Maze(5, 4, 2, 3)"));
    let printed: String = EXAMPLE
        .split(' ')
        .map(|to| format!("Chihiro moved to {to}\n"))
        .collect();
    let only_printed = fault(&Run::canned(&printed, End::Exited(0)));
    assert!(only_printed.text.contains("without making a Maze"));
}

#[test]
fn an_exception_after_a_right_route_costs_a_fifth_and_is_placed() {
    let stderr = "Exception in thread \"main\" java.util.NoSuchElementException\n\
                  \tat java.base/java.util.Scanner.next(Scanner.java:1594)\n\tat P4.main(P4.java:40)\n";
    let finding = fault(&Run {
        stderr: stderr.into(),
        ..logged("4 5 2 3", EXAMPLE, 1)
    });
    assert_eq!(finding.share, 0.8);
    assert_eq!(finding.witness.lines, [40]);
    let thrown = "it threw java.util.NoSuchElementException (P4.java:40)";
    assert!(finding.text.contains(thrown));
}

#[test]
fn each_test_starts_where_the_assignment_says() {
    for (test, sides) in TESTS.iter().zip([
        "T",
        "R",
        "B",
        "L",
        "TL",
        "TR",
        "BL",
        "BR",
        "",
        "",
        "",
        "T R B L",
        "TL TR BL BR",
    ]) {
        let sides_of = |&[rows, cols, row, col]: &[usize; 4]| {
            let sides = [
                ('T', row == 0),
                ('B', row == rows - 1),
                ('L', col == 0),
                ('R', col == cols - 1),
            ];
            sides
                .iter()
                .filter(|(_, is_on)| *is_on)
                .map(|(side, _)| side)
                .collect::<String>()
        };
        assert_eq!(test.starts.iter().map(sides_of).join(" ").trim(), sides);
    }
    for start in TESTS[..9].iter().flat_map(|test| test.starts) {
        assert_eq!(start[..2], [4, 5]);
    }
    assert_eq!(TESTS[9].starts[0][..2], [7, 4]);
}

#[test]
fn compiling_earns_ten_and_not_compiling_blocks_the_rest() {
    let silent = |_: &Job| Run::canned("", End::Exited(0));
    assert_eq!(mark(&silent, program()).unwrap().grade(), 10.0);
    let marks = mark(&silent, Err("it does not compile".into())).unwrap();
    assert_eq!(marks.grade(), 0.0);
    assert_eq!(marks.rules_with(Outcome::Blocked).count(), 13);
}

#[test]
fn a_missing_jdk_or_a_jvm_that_cannot_start_is_our_failure() {
    let printed = "Error occurred during initialization of VM\n";
    let broken = |_: &Job| Run::canned(printed, End::Exited(1));
    let MachineError(cause) = patrol().prepare(&broken).unwrap_err();
    assert!(cause.contains("needs a JDK"));
    assert!(mark(&broken, program()).is_err());
}
