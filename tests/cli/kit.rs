//! The C display library, built and run as a student would.

use std::os::unix::process::ExitStatusExt;
use std::process::Command;

use rustix::process::Signal;

use crate::pty::Terminal;
use crate::scratch::{Ran, Scratch, project_text, utf16};

fn kit() -> Scratch {
    let scratch = Scratch::new();
    assert_eq!(scratch.run("mouse kit . --seed 1").status, 0);
    scratch
}

fn build(scratch: &Scratch) {
    let flags = "-std=c99 -pedantic -Wall -Wextra -Werror main.c display.c -o mouse";
    let mut cc = Command::new("cc");
    assert!(
        cc.args(flags.split(' '))
            .current_dir(scratch.path(""))
            .status()
            .unwrap()
            .success()
    );
}

fn build_calls(scratch: &Scratch, calls: &str) {
    let includes = "#include <stdio.h>\n#include <stdlib.h>\n#include \"display.h\"";
    scratch.write(
        "main.c",
        format!("{includes}\nint main(void) {{ {calls}\nreturn 0; }}\n"),
    );
    build(scratch);
}

fn run(scratch: &Scratch, keys: &str) -> Ran {
    let mut command = assert_cmd::Command::new(scratch.path("mouse"));
    let output = command
        .current_dir(scratch.path(""))
        .write_stdin(keys)
        .output()
        .unwrap();
    let text = |bytes| std::str::from_utf8(bytes).unwrap();
    Ran::new(
        output.status.code().unwrap(),
        text(&output.stdout),
        text(&output.stderr),
    )
}

fn in_terminal(scratch: &Scratch) -> Terminal {
    Terminal::run_program(scratch, &[], "./mouse", "")
}

fn maze_on(screen: &str) -> String {
    screen
        .lines()
        .take(33)
        .map(|line| line[..65].to_owned() + "\n")
        .collect()
}

#[test]
fn the_header_defines_true_and_false() {
    let scratch = kit();
    build_calls(&scratch, r#"printf("%d %d", TRUE, FALSE);"#);
    assert_eq!(run(&scratch, "").out, "1 0");
}

#[test]
fn the_kit_has_an_unmarked_maze_and_overwrites_nothing() {
    let scratch = kit();
    let maze = project_text("maps/mazes/seed_1.txt").replace(['S', 'G'], " ");
    assert_eq!(scratch.read("maze.dat"), maze);
    assert_eq!(
        scratch.read("maze.template").matches('|').count(),
        2 * 16 + 1
    );
    scratch.write("main.c", "my work");
    scratch.run("mouse kit .").assert_fails(1, "not empty");
    scratch
        .run("mouse kit main.c")
        .assert_fails(1, "this is a file");
    assert_eq!(scratch.read("main.c"), "my work");
}

#[test]
fn without_a_terminal_the_example_prints_its_last_screen() {
    let scratch = kit();
    build(&scratch);
    let ran = run(&scratch, "wsww");
    assert_eq!((ran.status, ran.err.as_str()), (0, ""));
    assert_eq!(
        maze_on(&ran.out).replace('v', " "),
        scratch.read("maze.dat")
    );
    let lines: Vec<_> = ran.out.lines().collect();
    let panel: Vec<_> = lines[..13]
        .iter()
        .filter_map(|line| line.get(67..))
        .collect();
    let expected = [
        "X    Y",
        "0    0",
        "CELLS",
        "2",
        "UNIQUE CELLS",
        "0",
        "MOUSE CAM",
        "  +---+",
        "  | ^ |",
        "  +   +",
    ];
    assert_eq!(panel, expected);
    assert!(lines[31].starts_with("| v |") && lines[33].starts_with("w forward"));
}

#[test]
fn walls_are_read_from_a_file_saved_in_any_way() {
    let scratch = kit();
    build_calls(
        &scratch,
        "init_display(1);
        for (int i = 0, n, e, w, s; i < MAXR * MAXC; i++) {
            lvl0_get_walls(i / MAXC, i % MAXC, &n, &e, &w, &s);
            put_walls(i / MAXC, i % MAXC, n, e, w, s);
        }",
    );
    let maze = scratch.read("maze.dat");
    for file in [
        project_text("maps/mazes/seed_1.txt").into_bytes(),
        format!("\u{FEFF}{}", maze.replace('\n', " \r\n")).into_bytes(),
        format!("Maze 1\n\n{}", maze.trim_end().replace(['-', '|'], "█")).into_bytes(),
        utf16(&maze),
    ] {
        scratch.write("maze.dat", file);
        let ran = run(&scratch, "");
        assert_eq!((maze_on(&ran.out), ran.err), (maze.clone(), String::new()));
    }
}

#[test]
fn the_display_starts_again_at_any_level_and_erases_walls() {
    let scratch = kit();
    build_calls(
        &scratch,
        r#"init_display(0); write_message("old", 3); clear_screen(); clear_screen();
        puts("again"); init_display(5); put_walls(3, 4, 1, 1, 1, 1); put_walls(3, 4, 0, 0, 0, 0);
        put_walls(15, 15, 0, 0, 0, 0);
        write_message("a\033b\n", 0);"#,
    );
    let ran = run(&scratch, "");
    let (_, second) = ran.out.split_once("again\n").unwrap();
    assert_eq!(maze_on(second), scratch.read("maze.template"));
    assert!(
        second.ends_with("+\na b\n") && ran.err.is_empty(),
        "{ran:?}"
    );
}

#[test]
fn each_mistake_gets_a_message() {
    let scratch = kit();
    build_calls(
        &scratch,
        r#"int wall; show_cells(1); init_display(1);
        show_mouse(NORTH, 16, 0); show_mouse(9, 0, 0); put_walls(0, -2147483647, 1, 1, 1, 1);
        write_message("hello", 11); write_message(NULL, 0);
        lvl0_get_walls(0, 0, &wall, NULL, &wall, &wall);
        init_display(2); lvl0_get_walls(0, 0, &wall, &wall, &wall, &wall);"#,
    );
    std::fs::remove_file(scratch.path("maze.dat")).unwrap();
    scratch.write("maze.template", "+---+");
    let ran = run(&scratch, "");
    let expected = "\
show_cells: call init_display first
init_display: maze.template needs 33 lines of 65 characters
init_display: cannot open maze.dat: No such file or directory
show_mouse: y=16, x=0 is outside the maze (0 to 15)
show_mouse: dir is 9, and must be from 0 to 4
put_walls: y=0, x=-2147483647 is outside the maze (0 to 15)
write_message: line is 11, and must be from 0 to 10
write_message: str is NULL
lvl0_get_walls: a pointer is NULL
init_display: maze.template needs 33 lines of 65 characters
lvl0_get_walls: it is only for levels 0 and 1
";
    assert_eq!((ran.status, ran.err.as_str()), (0, expected));
}

#[test]
fn the_example_takes_single_keys_in_a_window_of_any_size() {
    let scratch = kit();
    build(&scratch);
    let mut terminal = in_terminal(&scratch);
    terminal.wait_for("|_^_|");
    terminal.wait_for("q quit");
    terminal.resize(40, 10);
    terminal.press("w");
    terminal.wait_for("Window too small");
    terminal.resize(80, 50);
    terminal.press("d");
    terminal.wait_for("| > ");
    terminal.wait_for("0    1");
    terminal.press("q");
    terminal.assert_ends_with(0);
}

#[test]
fn every_way_out_restores_the_terminal() {
    let scratch = kit();
    // The key r makes it recurse until the stack overflows.
    build_calls(
        &scratch,
        "static int key;
        volatile char frame[4096] = {0};
        if (!key) { init_display(0); init_display(0); show_cells(1234); key = getchar(); }
        if (key == 'a') abort();
        if (key == 'r') return main() + frame[0];",
    );
    for (key, signal) in [
        ("e", None),
        ("\x03", Some(Signal::INT)),
        ("a", Some(Signal::ABORT)),
        ("r", Some(Signal::SEGV)),
    ] {
        let mut terminal = in_terminal(&scratch);
        terminal.wait_for("1234");
        terminal.press(key);
        let status = terminal.wait_until_restored();
        assert_eq!(status.signal(), signal.map(Signal::as_raw));
    }
}
