//! All that needs a terminal.

use rustix::process::Signal;
use vt100::Color;

use crate::mouse::FORK;
use crate::pty::Terminal;
use crate::scratch::{EXAMPLE, Scratch, assert_all_gone};

#[test]
fn play_takes_arrows_survives_resizing_and_quits() {
    let scratch = Scratch::new();
    let mut terminal = Terminal::run(&scratch, &[], "mouse play");
    terminal.wait_for("q quit");
    terminal.wait_for(&".___".repeat(16));
    terminal.press("\x1b[A");
    terminal.wait_for("Y: 1");
    terminal.resize(10, 3);
    terminal.resize(100, 45);
    terminal.wait_for(&"+---".repeat(16));
    terminal.press("++++p");
    terminal.wait_for("The solver has run the shortest route");
    terminal.press("q");
    terminal.assert_ends_with(0);
}

#[test]
fn every_way_out_restores_the_terminal() {
    for arguments in ["mouse play", "patrol 4 5 --start 2,3 --animate --delay 60"] {
        for signal in [
            None,
            Some(Signal::TERM),
            Some(Signal::INT),
            Some(Signal::HUP),
        ] {
            let scratch = Scratch::new();
            let mut terminal = Terminal::run(&scratch, &[], arguments);
            terminal.wait_for("q ");
            match signal {
                Some(signal) => terminal.signal(signal),
                None => terminal.press("\x03"),
            }
            terminal.assert_ends_with(130);
        }
    }
}

#[test]
fn an_animated_patrol_ends_with_its_transcript() {
    let scratch = Scratch::new();
    let mut terminal = Terminal::run(&scratch, &[], "patrol 4 5 --animate --delay 0.01");
    terminal.wait_for("Starting row:");
    terminal.press("2\n3\n");
    terminal.assert_ends_with(0);
    terminal.wait_for("Chihiro moved to 0,4\nChihiro moved to 0,3");
}

#[test]
fn a_program_is_shown_with_its_colours_walls_and_log() {
    let scratch = Scratch::new();
    scratch.write("maze.dat", FORK);
    scratch.write("mouse.sh", "echo $$ > ids; printf 'setColor 1 2 b\\nsetText 1 2 wide text\\nsetWall 2 1 n\\n'; printf 'hel\\033[2Jlo\\n' >&2; sleep 600");
    let mut terminal = Terminal::run(&scratch, &[], "mouse play --program 'sh mouse.sh'");
    terminal.wait_for("|wide text");
    terminal.wait_for("log: hello");
    terminal.wait_for("+         +---------+---------+");
    assert_eq!(
        terminal.screen().cell(2, 12).unwrap().bgcolor(),
        Color::Idx(21)
    );
    terminal.press("q");
    terminal.assert_ends_with(0);
    assert_all_gone(&scratch.read("ids"));
}

#[test]
fn a_heatmap_sets_ink_and_background_unless_colour_is_off() {
    let scratch = Scratch::with_map("L B");
    for (environment, is_shaded) in [(&[][..], true), (&[("NO_COLOR", "1")], false)] {
        let terminal = Terminal::run(&scratch, environment, "--size any --heatmap");
        terminal.wait_for("Standard deviation");
        let cell = terminal.screen().cell(4, 3).unwrap().clone();
        assert_eq!(
            [
                cell.fgcolor() != Color::Default,
                cell.bgcolor() != Color::Default
            ],
            [is_shaded; 2]
        );
    }
}

#[test]
fn a_long_run_shows_its_progress() {
    let scratch = Scratch::with_map(EXAMPLE);
    Terminal::run(&scratch, &[], "--walks 10000000000 --threads 1").wait_for("0%");
}
