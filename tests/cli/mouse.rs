use serde_json::{Value, json};

use crate::scratch::{Ran, Scratch, project_text};

/// The goal is five moves away. A left hugger first goes up the west side and back: seven.
pub const FORK: &str = "\
+---+---+---+
|   |       |
+   +---+   +
|       | G |
+   +   +   +
| S |       |
+---+---+---+
";
const SEALED: &str = "+---+---+---+\n| S     | G |\n+---+---+---+\n";

fn with_fork() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("fork.txt", FORK);
    scratch
}

fn play(level: u8, keys: &str, format: &str) -> Ran {
    with_fork().run(&format!(
        "mouse play fork.txt --level {level} --keys '{keys}' --format {format}"
    ))
}

#[test]
fn keys_do_what_their_level_allows() {
    for (level, keys, expected) in [
        (
            0,
            "wdw",
            json!({"x": 1, "y": 1, "heading": "east", "cells": 2}),
        ),
        (0, "wwww", json!({"y": 2, "crashed": false})),
        (0, "as", json!({"heading": "east"})),
        (0, "lr p", json!({"cells": 0})),
        (0, "wqw", json!({"y": 1})),
        (
            1,
            "wawdw",
            json!({"y": 1, "heading": "west", "crashed": true}),
        ),
        (
            1,
            "wawx",
            json!({"y": 0, "heading": "north", "crashed": false, "cells": 1}),
        ),
        (1, "wx", json!({"y": 1})),
        (
            1,
            "lllllll",
            json!({"cells": 7, "unique_cells": 7, "at_goal": true}),
        ),
        (1, "rrrrr", json!({"cells": 5, "at_goal": true})),
        (2, "wsw  ", json!({"cells": 2, "unique_cells": 2})),
        (3, "  ", json!({"cells": 2})),
        (3, "wwawxp", json!({"at_goal": true})),
    ] {
        let found = play(level, keys, "json").json();
        assert!(
            expected
                .as_object()
                .unwrap()
                .iter()
                .all(|(key, value)| found[key] == *value),
            "level {level}, {keys}: {found}"
        );
    }
}

#[test]
fn walls_show_as_they_are_sensed() {
    let board = |level, keys| {
        play(level, keys, "text")
            .out
            .lines()
            .skip(1)
            .take(7)
            .map(|line| line[..13].to_owned() + "\n")
            .collect::<String>()
    };
    let (whole, at_start) = (
        FORK.replace('S', "^"),
        "+---+---+---+\n|           |\n+   +   +   +\n|         G |\n+   +   +   +\n| ^ |       |\n+---+---+---+\n",
    );
    assert_eq!(
        [board(0, ""), board(1, "m"), board(1, "mn")],
        [whole.as_str(); 3]
    );
    assert_eq!([board(1, ""), board(2, "mn")], [at_start; 2]);
    assert!(board(1, "ww").contains("| ^ |       |\n+   +   +   +"));
}

#[test]
fn the_screen_has_each_levels_readings_and_keys() {
    for (level, last_shown, first_hidden) in [
        (0, "q quit", "MOUSE CAM"),
        (1, "front open", "UNIQUE CELLS"),
        (2, "n hide unseen", "solver"),
    ] {
        let screen = play(level, "", "text").out;
        assert!(
            screen.contains("X: 0")
                && screen.contains(last_shown)
                && !screen.contains(first_hidden),
            "{screen}"
        );
    }
    let finished = play(3, "p", "text").out;
    assert!(
        finished.contains("Centre reached")
            && finished.contains("5, proven")
            && finished.contains("| S | *   * |"),
        "{finished}"
    );
}

/// After its last run the solver knows every wall on the way, so the values are plain distances.
#[test]
fn flood_values_are_shown_with_their_meaning() {
    let screen = play(3, "pf", "text").out;
    assert!(
        screen.contains("Values: moves to the goal") && screen.contains("| 5 | 2   1 |"),
        "{screen}"
    );
}

#[test]
fn flags_and_keys_that_do_nothing_get_a_warning() {
    let scratch = with_fork();
    for (arguments, warning) in [
        (
            "play fork.txt --keys zwz",
            "'z' in --keys has no effect at level 3",
        ),
        (
            "play fork.txt --level 2 --keys 'w '",
            "a space in --keys has no effect at level 2",
        ),
        (
            "solve fork.txt --seed 2",
            "--seed has no effect without --solver random",
        ),
    ] {
        let ran = scratch.run(&format!("mouse {arguments}"));
        assert_eq!((ran.status, ran.err), (0, format!("warning: {warning}\n")));
    }
    for arguments in [
        "play fork.txt --keys 'wasdlrmnxftb+-p q'",
        "solve fork.txt --solver random --seed 2",
    ] {
        let ran = scratch.run(&format!("mouse {arguments}"));
        assert_eq!((ran.status, ran.err.as_str()), (0, ""));
    }
}

#[test]
fn goals_on_the_command_line_replace_the_mazes_own() {
    let scratch = with_fork();
    let shortest = |arguments: &str| {
        scratch
            .run(&format!("mouse {arguments} --format json"))
            .json()["mazes"][0]["shortest"]
            .clone()
    };
    assert_eq!(shortest("solve fork.txt --goal 1,2"), 7);
    assert_eq!(shortest("inspect fork.txt --goal 1,2 --goal 0,2"), 2);
    let played = scratch.run("mouse play fork.txt --goal 0,2 --keys ww --format json");
    assert_eq!(played.json()["at_goal"], true);
    scratch
        .run("mouse inspect fork.txt --goal 3,0")
        .assert_fails(1, "fork.txt: the goal 3,0 is outside the maze");
    scratch
        .run("mouse solve fork.txt --goal 3")
        .assert_fails(2, "give X and Y");
}

#[test]
fn a_closed_pipe_does_not_change_the_status() {
    let scratch = with_fork();
    for (flags, status) in [("", 0), ("--max-moves 1", 1)] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = scratch.command(&format!("mouse solve fork.txt {flags}"));
        let ran = command.stdout(writer).output().unwrap();
        assert_eq!((ran.status.code(), ran.stderr), (Some(status), Vec::new()));
    }
}

#[test]
fn the_means_leave_out_a_solvable_maze_that_the_mouse_failed() {
    let scratch = with_fork();
    scratch.write("short.txt", SEALED.replace("| G", "  G"));
    let report = scratch
        .run("mouse solve fork.txt short.txt --solver left --max-moves 3")
        .out;
    let means = "mean      2.0      2.0      2.0      2.0      3.0  reached the goal in 1 of 2";
    assert!(report.contains(means), "{report}");
}

#[test]
fn play_finds_its_maze_and_template_in_the_folder() {
    let scratch = Scratch::new();
    let screen = || scratch.run("mouse play --level 1 --keys ''").out;
    assert!(screen().contains(&"+---".repeat(16)));
    scratch.write("maze.dat", FORK);
    assert!(screen().contains("|         G |"));
    scratch.write(
        "maze.template",
        FORK.replace("|   |       |\n+   +---+", "|       |   |\n+   +   +"),
    );
    assert!(screen().contains("|       | G |") && !screen().contains("|       |   |"));
}

#[test]
fn solve_keeps_the_order_given_and_passes_over_a_bad_file() {
    let scratch = with_fork();
    scratch.write("more/bad.txt", FORK.replace("| S", "  S"));
    scratch.write("more/sealed.txt", SEALED);
    scratch.write("more/LICENSE", "not a maze");
    let ran = scratch.run("mouse solve more fork.txt --solver left --format json");
    let entry = |file: &str, numbers: [Option<u32>; 5], ending: &str, error: Value| {
        let [shortest, search, total, unique, best] = numbers;
        json!({"file": file, "shortest": shortest, "search_moves": search, "total_moves": total, "unique_cells": unique, "best_run": best, "ending": ending, "error": error})
    };
    let within = |name| {
        std::path::Path::new("more")
            .join(name)
            .display()
            .to_string()
    };
    let expected = [
        entry(
            &within("bad.txt"),
            [None; 5],
            "error",
            json!("line 6, column 1: the border is open; give it a wall"),
        ),
        entry(
            &within("sealed.txt"),
            [None, None, Some(3), Some(2), None],
            "circling",
            Value::Null,
        ),
        entry(
            "fork.txt",
            [5, 7, 7, 7, 7].map(Some),
            "finished",
            Value::Null,
        ),
    ];
    assert_eq!((ran.status, ran.json()), (1, json!({"mazes": expected})));
}

#[test]
fn the_text_ranks_by_best_run_then_by_unique_cells() {
    let scratch = with_fork();
    scratch.write("sealed.txt", SEALED);
    scratch.write("short.txt", SEALED.replace("| G", "  G"));
    let expected = "\
rank best run shortest   search    moves   unique  ending      maze
   1        2        2        2        6        3  finished    short.txt
   2        5        5        5       15        6  finished    fork.txt
   3        -        -        -        1        2  unsolvable  sealed.txt
mean      3.5      3.5      3.5     10.5      4.5  reached the goal in 2 of 2 solvable mazes
      the means are over the 2 mazes where it reached the goal
";
    assert_eq!(
        scratch.run("mouse solve sealed.txt fork.txt short.txt"),
        Ran::new(0, expected, "")
    );
    assert!(
        scratch
            .run("mouse solve sealed.txt --format csv")
            .out
            .ends_with("ending,error\nsealed.txt,,,1,2,,unsolvable,\n")
    );
}

#[test]
fn a_generated_maze_is_legal_pinned_and_defeats_the_huggers() {
    let scratch = Scratch::new();
    scratch.write("new.txt", scratch.run("mouse generate --seed 1").out);
    assert_eq!(
        scratch.read("new.txt"),
        project_text("maps/mazes/seed_1.txt")
    );
    assert!(
        scratch
            .run("mouse inspect new.txt")
            .out
            .ends_with(", legal\n")
    );
    let attempt = |flags: &str| {
        scratch
            .run(&format!("mouse solve new.txt --format json {flags}"))
            .json()["mazes"][0]
            .clone()
    };
    assert_eq!(
        [
            &attempt("--solver left")["ending"],
            &attempt("--solver right")["ending"]
        ],
        ["circling"; 2]
    );
    assert_eq!(attempt("--solver random --max-moves 9")["total_moves"], 9);
    assert_eq!(attempt("--solver random --seed 2")["search_moves"], 759);
    assert_ne!(
        attempt("--solver random --seed 2"),
        attempt("--solver random --seed 3")
    );
}

#[test]
fn inspect_names_the_broken_rules() {
    let scratch = with_fork();
    let ran = scratch.run("mouse inspect missing.txt fork.txt");
    assert_eq!(
        ran.out,
        "fork.txt: 3x3, shortest path 5 moves, breaks 1 rule\n  entrances: the centre has 2 ways in, not one\n"
    );
    ran.assert_fails(1, "missing.txt: cannot read it");
    assert!(
        scratch
            .type_in("mouse inspect -", FORK)
            .out
            .starts_with("-: 3x3")
    );
}
