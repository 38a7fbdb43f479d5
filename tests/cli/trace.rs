//! The steps of chosen walks.

use crate::scratch::{EXAMPLE, Ran, Scratch};

const CSV_HEADER: &str = "walk,step,draw,rand,direction,row,col,cell";

/// Microsoft's first draws for seed 1 are published.
#[test]
fn draws_are_numbered_over_the_whole_run() {
    let scratch = Scratch::with_map("L B L");
    let flags = "--size any --rng msvc --seed 1 --walks 2 --steps 3";
    let csv = "walk,step,draw,rand,direction,row,col,cell\n1,1,3,6334,W,0,1,B\n2,1,4,26500,S,0,2,L\n2,2,5,19169,NE,0,2,L\n2,3,6,15724,S,0,2,L\n";
    assert_eq!(
        scratch.run(&format!("trace {flags} --cell 0,2 --walk 1-2 --format csv")),
        Ran::new(0, csv, "")
    );
    let text = "Walk 1 from 0,2:\n  step      draw      rand()  % 8  move  to\n     1         3        6334    6  W     0,1 bridge\n  Escaped after 1 step.\n";
    assert_eq!(scratch.run(&format!("trace {flags} --cell 0,2")).out, text);
}

#[test]
fn a_trace_agrees_with_its_run_and_with_any_part_of_itself() {
    let scratch = Scratch::with_map(EXAMPLE);
    for flags in [
        "--walks 9000",
        "--walks 9000 --rng chacha",
        "--walks 9000 --rng chacha --steps unlimited",
    ] {
        let trace = |walks: &str| {
            scratch
                .run(&format!(
                    "trace --cell 2,3 --format csv --walk {walks} {flags}"
                ))
                .out
        };
        let whole = trace("1-9000");
        let percent = scratch.run(&format!("--format json {flags}")).json()["escape_percent"][2][3]
            .as_f64()
            .unwrap();
        assert_eq!(
            whole.matches(",B\n").count() as f64,
            (percent * 90.0).round(),
            "{flags}"
        );
        let from_8100 = &whole[whole.find("\n8100,1,").unwrap()..];
        assert_eq!(
            trace("8100-9000"),
            format!("{CSV_HEADER}{from_8100}"),
            "{flags}"
        );
    }
}

#[test]
fn cells_and_walks_that_are_not_in_the_run() {
    let scratch = Scratch::with_map(EXAMPLE);
    assert!(
        scratch
            .run("trace --cell 0,0")
            .out
            .contains("bridge, not land")
    );
    scratch
        .run("trace --cell 9,0")
        .assert_fails(1, "outside the 9x9 map");
    scratch
        .run("trace --cell 1,1 --walk 1001")
        .assert_fails(2, "last walk");
    scratch
        .run("trace --cell 1,1 --walk 5-2")
        .assert_fails(2, "counted from 1");
    scratch
        .type_in("trace - --size any --steps unlimited --cell 0,0", "L")
        .assert_fails(1, "never ends");
}

#[test]
fn a_walk_that_microsofts_short_period_traps_runs_out_of_energy() {
    let scratch = Scratch::with_map("L ".repeat(2500) + "B");
    let ran = scratch.run("trace --size any --rng msvc --steps unlimited --walks 1 --cell 0,1");
    assert!(
        ran.out.ends_with("Out of energy after 1048576 steps.\n") && ran.err.contains("repeats")
    );
}
