//! Mouse programs, sound and faulty.

use serde_json::{Value, json};

use crate::mouse::FORK;
use crate::scratch::Scratch;

const STAIRS: &str = "\
+---+---+---+
|   |     G |
+---+   +---+
|       |   |
+   +---+---+
| S |       |
+---+---+---+
";

fn solve(scratch: &Scratch, maze: &str, flags: &str) -> (i32, Value) {
    scratch.write("maze.txt", maze);
    let ran = scratch.run(&format!("mouse solve maze.txt --format json {flags}"));
    (ran.status, ran.json()["mazes"][0].clone())
}

fn run_script(script: &str, flags: &str) -> (i32, Value) {
    let scratch = Scratch::new();
    scratch.write("my mice/mouse.sh", script);
    solve(
        &scratch,
        FORK,
        &format!("--program 'sh mouse.sh' --dir 'my mice' {flags}"),
    )
}

/// By hand: seven moves of two half steps; two turns in the dead end, then left, right, left and
/// left. So 14 + 6, plus a tenth of that.
#[test]
fn a_wall_follower_is_scored_and_stopped() {
    let scratch = Scratch::new();
    scratch.compile("hugger", &[]);
    let (status, found) = solve(&scratch, FORK, "--program ./hugger --stop-at-goal");
    assert_eq!(
        (
            status,
            &found["total_moves"],
            &found["score"],
            &found["error"]
        ),
        (0, &json!(7), &json!(22.0), &Value::Null)
    );

    let (status, found) = solve(&scratch, FORK, "--program ./hugger");
    assert_eq!(
        (
            status,
            &found["search_moves"],
            &found["total_moves"],
            &found["ending"]
        ),
        (0, &json!(7), &json!(180), &json!("move-limit"))
    );
    let (status, found) = solve(&scratch, FORK, "--program ./hugger --max-moves 6");
    assert_eq!(
        (status, &found["search_moves"], &found["score"]),
        (1, &Value::Null, &json!(2000.0))
    );
    let (status, found) = solve(
        &scratch,
        FORK,
        "--program ./hugger --max-moves 999999999 --time-limit 2",
    );
    assert_eq!(
        (status, &found["ending"], &found["error"]),
        (0, &json!("time-limit"), &Value::Null)
    );
}

/// By hand: the run ends on the goal's edge, after half steps of 1 and 3, which count 1 + 2.5, and
/// one turn: 4.5. A turn and a half step follow, so the total is 6.5.
#[test]
fn a_diagonal_mouse_is_scored() {
    let scratch = Scratch::new();
    scratch.compile("diagonal", &[]);
    let (status, found) = solve(&scratch, STAIRS, "--program ./diagonal");
    assert_eq!(
        (
            status,
            &found["best_run"],
            &found["crashes"],
            &found["error"]
        ),
        (0, &json!(4), &json!(0), &Value::Null)
    );
    assert_eq!(
        (
            &found["score"],
            &found["stats"]["best-run-distance"],
            &found["stats"]["total-turns"]
        ),
        (&json!(5.15), &json!(4.0), &json!(2.0))
    );
    assert!(
        scratch
            .run("mouse solve maze.txt --program ./diagonal --format csv")
            .out
            .ends_with("maze.txt,4,4,4,5,4,finished,,0,5,2,4.5,4,1,3.5,4,1,3.5,5.15,0,\n")
    );
}

#[test]
fn each_fault_ends_the_maze_with_its_cause() {
    let faults = [
        (
            "echo hello; echo fly; echo; read reply",
            4,
            "the ignored line \"fly\" (unknown command)",
        ),
        (
            "echo turnLeft 2; read reply",
            4,
            "wrong arguments; write turnLeft",
        ),
        (
            "echo hello; echo turnLeft; read reply; read reply",
            4,
            "time limit; flush stdout",
        ),
        ("yes hello", 4, "only lines that are no commands"),
        (
            "echo 'no maze' >&2; exit 3",
            60,
            "it exited with status 3 (its log ends \"no maze\")",
        ),
        ("true", 60, "it exited before reaching the goal"),
        ("kill -SEGV $$", 60, "a bad memory access"),
        ("sleep 600", 1, "flush stdout"),
        ("exec >&-; sleep 600", 1, "flush stdout"),
        ("yes wallFront", 60, "does not read its replies"),
        (
            "while :; do echo moveForward; echo turnLeft; echo turnLeft; done",
            60,
            "does not read its replies",
        ),
        (
            "while :; do echo turnLeft; read reply; done",
            2,
            "it only spins",
        ),
        ("yes clearAllColor", 4, "it only spins"),
        ("yes | tr -d '\\n'", 2, "end each command with a newline"),
        ("yes >&2", 60, "its log on stderr passed 64 MiB"),
    ];
    // Many of these wait for their time limit, so they wait together.
    std::thread::scope(|scope| {
        for (script, time_limit, cause) in faults {
            scope.spawn(move || {
                let (status, found) = run_script(script, &format!("--time-limit {time_limit}"));
                assert!(
                    status == 1 && found["error"].as_str().unwrap().contains(cause),
                    "{script}: {found}"
                );
            });
        }
    });
    let (status, found) = solve(&Scratch::new(), FORK, "--program ./nowhere");
    assert!(
        status == 1
            && found["error"]
                .as_str()
                .unwrap()
                .starts_with("cannot start ./nowhere")
    );
}

#[test]
fn what_was_achieved_before_a_fault_stands() {
    let script = "printf '%s\\r\\n' moveForward turnRight 'moveForward 2' turnRight moveForward turnLeft moveForward turnLeft moveForward; exit 3";
    let (status, found) = run_script(script, "");
    assert_eq!(
        (
            status,
            &found["best_run"],
            &found["crashes"],
            &found["ending"]
        ),
        (1, &json!(5), &json!(1), &json!("error"))
    );
}

#[test]
fn a_mouse_that_arrives_and_waits_for_a_reset_has_finished() {
    let script = "ask() { echo $1; read reply; }
        for step in moveForward turnRight moveForward turnRight moveForward turnLeft moveForward turnLeft moveForward; do ask $step; done
        while :; do ask wasReset; done";
    let (status, found) = run_script(script, "");
    assert_eq!((status, &found["ending"]), (0, &json!("finished")));
}

#[test]
fn a_fault_of_the_set_up_or_in_play_is_told_on_stderr() {
    let scratch = Scratch::new();
    scratch.write("maze.dat", FORK);
    scratch
        .run("mouse solve maze.dat --program true --dir nowhere")
        .assert_fails(1, "nowhere: there is no such folder");
    scratch
        .run("mouse solve maze.dat --program maze.dat --format csv")
        .assert_fails(1, "write ./maze.dat");
    scratch
        .run("mouse play --program false --keys p --format json")
        .assert_fails(1, "it exited with status 1");
}

#[test]
fn invalid_lines_are_counted_and_drawing_is_not_limited() {
    let scratch = Scratch::new();
    scratch.compile("hugger", &[]);
    scratch.write(
        "mouse.sh",
        "echo '=ready'; echo; echo setColor 0 0 p; printf '%070000d\\n' 0
        yes setText 1 1 7 | head -n 300000; exec ./hugger",
    );
    let flags = "--program 'sh mouse.sh' --stop-at-goal --time-limit 100";
    let (status, found) = solve(&scratch, FORK, flags);
    assert_eq!(
        (
            status,
            &found["error"],
            &found["ignored_lines"],
            &found["first_ignored_line"]
        ),
        (0, &Value::Null, &json!(4), &json!("=ready"))
    );
    let report = |format| {
        scratch
            .run(&format!("mouse solve maze.txt {flags} --format {format}"))
            .out
    };
    assert!(report("text").contains("ignored 4 lines on stdout, starting with \"=ready\""));
    assert!(report("csv").ends_with(",4,'=ready\n"));
}

#[test]
fn play_warns_of_what_has_no_effect_with_a_program() {
    let ran = Scratch::new().run("mouse play --program 'echo fly' --level 1 --keys wp");
    let warnings = "\
warning: --level has no effect with --program
warning: 'w' in --keys has no effect with --program
warning: ignored 1 line on stdout, starting with \"fly\" (unknown command)
";
    assert_eq!((ran.status, ran.err.as_str()), (0, warnings));
}

/// Waiting again for each key would take far longer than a test is allowed.
#[test]
fn keys_wait_only_once_for_a_silent_program() {
    let keys = " prx".repeat(50);
    let ran = Scratch::new().run(&format!("mouse play --program 'sleep 600' --keys '{keys}'"));
    assert!(
        ran.status == 0 && ran.err.contains("gave up waiting"),
        "{ran:?}"
    );
}

#[test]
fn no_process_is_left_behind() {
    let scratch = Scratch::new();
    scratch.write(
        "mouse.sh",
        "setsid sleep 600 & echo $$ $! > ids; echo moveForward; sleep 600",
    );
    assert_eq!(
        solve(&scratch, FORK, "--program 'sh mouse.sh' --max-moves 1").1["ending"],
        "move-limit"
    );
    crate::scratch::assert_all_gone(&scratch.read("ids"));
}

#[test]
fn play_steps_resets_and_shows_a_programs_drawing() {
    let scratch = Scratch::new();
    scratch.compile("hugger", &[]);
    scratch.write("maze.dat", FORK);
    let play = |keys: &str, format: &str| {
        scratch.run(&format!(
            "mouse play --program ./hugger --keys '{keys}' --format {format}"
        ))
    };
    assert_eq!(play("  ", "json").json()["y"], 2);
    assert_eq!(play("  x", "json").json()["cells"], 0);
    let reset = play(" r  ", "json").json();
    assert_eq!((&reset["y"], &reset["cells"]), (&json!(0), &json!(2)));
    let screen = play("p", "text").out;
    assert!(
        screen.contains("Centre reached") && screen.contains("| go|"),
        "{screen}"
    );
}
