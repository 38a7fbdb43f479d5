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
