use crate::needs;
use crate::scratch::{Ran, Scratch};

const SIZE: &str = "Number of rows: 4\nNumber of columns: 4\n";

fn moves() -> String {
    "0,2 0,1 0,0 1,0 2,0 3,0 3,1 3,2 3,3 2,3 1,3 0,3 0,2"
        .split(' ')
        .map(|at| format!("Chihiro moved to {at}\n"))
        .collect()
}

#[test]
fn the_start_is_given_or_typed() {
    let scratch = Scratch::new();
    assert_eq!(
        scratch.run("patrol 4 4 --start 1,2"),
        Ran::new(
            0,
            &format!("{SIZE}Starting row: 1\nStarting column: 2\n{}", moves()),
            ""
        )
    );
    assert_eq!(
        scratch.type_in("patrol 4 4", "1\r\n2"),
        Ran::new(
            0,
            &format!("{SIZE}Starting row: Starting column: {}", moves()),
            ""
        )
    );
}

#[test]
fn errors_come_in_order() {
    for (arguments, typed, error) in [
        (
            "9 3 --start 9,9",
            "",
            "Number of rows and columns must be >= 4!",
        ),
        ("-4 5", "", "Number of rows and columns must be >= 4!"),
        (
            "4 99999999999999999999 --start 9,9",
            "",
            "Number of rows and columns must be <= 8!",
        ),
        ("4 5 --start -1,9", "", "Initial row outside maze!"),
        ("4 5", "3 5", "Initial column outside maze!"),
        (
            "four 5",
            "",
            "The number of rows must be a whole number, not 'four'!",
        ),
        ("4 5", "two", "Starting row must be a whole number!"),
        ("4 5", "2 2.5", "Starting column must be a whole number!"),
        (
            "4 5",
            "2",
            "the input ended before every question was answered",
        ),
        (
            "4 5 --start 1,1 --animate",
            "",
            "this needs a terminal; leave out --animate",
        ),
    ] {
        let ran = Scratch::new().type_in(&format!("patrol {arguments}"), typed);
        assert_eq!((ran.status, ran.err.trim_end()), (1, error));
        assert!(!ran.out.contains("moved"));
    }
}

#[test]
fn the_kit_overwrites_nothing_and_takes_no_maze() {
    let scratch = Scratch::new();
    let ran = scratch.run("patrol --kit p4");
    assert!(
        ran.out.starts_with("Wrote Maze.java, P4.java to p4\n"),
        "{ran:?}"
    );
    scratch.write("p4/P4.java", "my work");
    scratch.run("patrol --kit p4").assert_fails(1, "not empty");
    assert_eq!(scratch.read("p4/P4.java"), "my work");
    scratch.run("patrol 4 5 --kit new").assert_fails(2, "--kit");
    scratch.run("patrol 4").assert_fails(2, "COLS");
}

#[test]
fn the_kit_runs_a_right_patrol_and_explains_a_wrong_one() {
    needs!(Jdk);
    let scratch = Scratch::new();
    scratch.run("patrol --kit .");
    let starter = scratch.read("P4.java");
    let tool = |name: &str, arguments: &str| {
        let mut command = assert_cmd::Command::new(name);
        command
            .args(arguments.split(' '))
            .current_dir(scratch.path(""));
        command.write_stdin("1\n2\n").output().unwrap()
    };
    let run_with = |code: &str| {
        scratch.write(
            "P4.java",
            starter.replace("// Your code", &format!("{code} //")),
        );
        assert!(
            tool("javac", "-Xlint:all -Werror P4.java Maze.java")
                .status
                .success()
        );
        let output = tool("java", "P4 4 4");
        [output.stdout, output.stderr]
            .map(|bytes| String::from_utf8(bytes).unwrap().replace('\r', ""))
    };
    let right = moves()
        .replace("Chihiro moved to ", "maze.moveTo(")
        .replace('\n', ");");
    assert_eq!(
        run_with(&right),
        [scratch.type_in("patrol 4 4", "1\n2\n").out, String::new()]
    );
    for (code, words) in [
        ("maze.moveTo(0, 1);", "from 1,2 to 0,1: go one square"),
        (
            "while (true) maze.moveTo(--row, col);",
            "to -1,2: that is outside",
        ),
        (
            "while (true) maze.moveTo(row ^= 1, col);",
            "Does your loop ever end?",
        ),
        ("new Maze(4, 4, 4, 0);", "Initial row outside maze!"),
    ] {
        let [_, error] = run_with(code);
        assert!(
            error.contains(words) && error.contains("(P4.java:"),
            "{error}"
        );
    }
    assert!(String::from_utf8_lossy(&tool("java", "P4").stderr).contains("java P4 4 5"));
    // The two sources and their classes are all that is there.
    assert_eq!(std::fs::read_dir(scratch.path("")).unwrap().count(), 4);
}
