//! Where the walks from one start go.

use serde_json::{Value, json};

use crate::exact::{cells, square_map};
use crate::scratch::{EXAMPLE, Ran, Scratch};

fn by_steps(found: &Value) -> Vec<f64> {
    serde_json::from_value(found["escape_percent_by_steps"].clone()).unwrap()
}

/// Each step goes west by three moves in eight, east by three, and nowhere by two.
#[test]
fn a_map_worked_by_hand() {
    let scratch = Scratch::with_map("B L V");
    let run = |format: &str| {
        scratch.run(&format!(
            "visits --size any --cell 0,1 --exact --steps 2 --format {format}"
        ))
    };
    let expected = json!({
        "settings": {"exact": true, "walks": null, "seed": null, "rng": null, "steps": 2, "rows": 1, "cols": 3},
        "map": ["BLV"],
        "start": [0, 1],
        "visits": [[0.46875, 1.3125, 0.46875]],
        "end_percent": [[46.875, 6.25, 46.875]],
        "escape_percent_by_steps": [0.0, 37.5, 9.375],
        "escape_percent_rest": 0.0,
    });
    assert_eq!(run("json").json(), expected);

    let csv = "row,col,cell,visits,end_percent\n0,0,B,0.46875,46.875\n0,1,L,1.3125,6.25\n0,2,V,0.46875,46.875\n";
    assert_eq!(run("csv"), Ran::new(0, csv, ""));

    let text = "\
Walks from 0,1: 1x3 island, at most 2 steps, exact values

Map:
B L V

Mean visits (per walk):
0.47 1.31 0.47

Where the walks end (%):
 46.88   6.25  46.88

Escapes by number of steps:
  1  37.50%  ########################################
  2   9.38%  ##########

How the walks end, after 1.25 steps on average:
  46.88%  escape
   0.00%  in water
   0.00%  at a dinosaur
  46.88%  at a volcano
   6.25%  out of energy

Likeliest bridges:
  46.88%  0,0 bridge

Likeliest hazards:
  46.88%  0,2 volcano
";
    assert_eq!(run("text"), Ran::new(0, text, ""));
}

/// A quarter of the walks go on after each step, and 4^-15 is the first power under a billionth.
#[test]
fn with_no_limit_the_list_ends_where_the_rest_is_negligible() {
    let flags = "visits --size any --cell 0,1 --exact --steps unlimited --format json";
    let found = Scratch::with_map("B L V").run(flags).json();
    let list = by_steps(&found);
    assert_eq!(list.len(), 16);
    for (power, percent) in (0..).zip(&list[1..]) {
        assert!((percent * 4_f64.powi(power) - 37.5).abs() < 1e-12);
    }
    let rest = found["escape_percent_rest"].as_f64().unwrap();
    assert!((rest - 50.0 / 4_f64.powi(15)).abs() < 1e-12);

    let no_bridge = Scratch::with_map("W L V").run(flags).json();
    assert_eq!(
        (by_steps(&no_bridge), &no_bridge["escape_percent_rest"]),
        (vec![0.0], &json!(0.0))
    );
}

#[test]
fn visits_agree_with_the_tables() {
    let scratch = Scratch::with_map(EXAMPLE);
    for flags in [
        "",
        "--steps 0",
        "--steps unlimited",
        "--rng msvc --steps unlimited",
        "--rng macos --seed 7 --walks 20000",
        "--rng chacha --steps 101 --walks 9000",
        "--exact",
        "--exact --steps unlimited",
    ] {
        let tables = scratch
            .run(&format!("--details --format json {flags}"))
            .json();
        let found = scratch
            .run(&format!("visits --cell 5,3 --format json {flags}"))
            .json();
        let assert_agrees = |value: f64, key: &str| {
            let in_table = tables[key][5][3].as_f64().unwrap();
            assert!(
                (value - in_table).abs() < 1e-6,
                "{flags}: {key} is {in_table}, not {value}"
            );
        };
        for (kind, key) in [
            ("B", "escape_percent"),
            ("W", "water_percent"),
            ("D", "dinosaur_percent"),
            ("V", "volcano_percent"),
            ("L", "out_of_energy_percent"),
        ] {
            let ends = EXAMPLE.split_whitespace().zip(cells(&found["end_percent"]));
            assert_agrees(ends.filter(|end| end.0 == kind).map(|end| end.1).sum(), key);
        }
        let list = by_steps(&found);
        let escapes: f64 = list.iter().sum();
        let steps: f64 = (0..)
            .zip(list)
            .map(|(steps, percent)| f64::from(steps) * percent)
            .sum();
        assert_agrees(escapes, "escape_percent");
        assert_agrees(steps / escapes.max(f64::MIN_POSITIVE), "mean_steps");
    }
}

#[test]
fn sampled_visits_are_the_steps_of_the_trace() {
    let scratch = Scratch::with_map(EXAMPLE);
    let mut expected = [0.0; 81];
    expected[4 * 9 + 4] = 1000.0;
    for line in scratch
        .run("trace --cell 4,4 --walk 1-1000 --format csv")
        .out
        .lines()
        .skip(1)
    {
        let field = |index| {
            line.split(',')
                .nth(index)
                .unwrap()
                .parse::<usize>()
                .unwrap()
        };
        expected[field(5) * 9 + field(6)] += 1.0;
    }
    let found = scratch.run("visits --cell 4,4 --format json").json();
    assert_eq!(
        cells(&found["visits"]),
        expected.map(|count| count / 1000.0)
    );
}

#[test]
fn a_start_that_is_not_land_ends_at_once() {
    let scratch = Scratch::with_map("B L V");
    for method in ["", "--exact"] {
        let run = |flags: &str| scratch.run(&format!("visits --size any {method} {flags}"));
        let bridge = run("--cell 0,0 --steps 2 --format json").json();
        assert_eq!(
            (cells(&bridge["visits"]), by_steps(&bridge)),
            (vec![1.0, 0.0, 0.0], vec![100.0, 0.0, 0.0])
        );
        let volcano = run("--cell 0,2 --steps unlimited --format json").json();
        assert_eq!(
            (cells(&volcano["end_percent"]), by_steps(&volcano)),
            (vec![0.0, 0.0, 100.0], vec![0.0])
        );
        assert!(
            run("--cell 0,2 --plot a.svg")
                .out
                .contains("Cell 0,2 is volcano, not land")
        );
        assert!(
            run("--cell 0,0 --plot a.svg")
                .out
                .contains("\n   0 100.00%  ####")
        );
    }
}

#[test]
fn equally_likely_cells_are_named_in_the_maps_order() {
    let ran = Scratch::with_map("W B W\nW L W\nW B W").run("visits --size any --cell 1,1 --exact");
    let expected = "\
Likeliest bridges:
  12.50%  0,1 bridge
  12.50%  2,1 bridge

Likeliest hazards:
  12.50%  0,0 water
  12.50%  0,2 water
  12.50%  1,0 water
  12.50%  1,2 water
  12.50%  2,0 water
  12.50%  1 other
";
    assert!(ran.out.ends_with(expected), "{}", ran.out);
}

#[test]
fn the_text_shows_only_the_visited_part_of_a_large_map() {
    let land = ("L ".repeat(199) + "L\n").repeat(200);
    let text = Scratch::with_map(land)
        .run("visits --size any --cell 100,199 --steps 1")
        .out;
    assert!(
        text.contains("rows 98 to 102 and columns 197 to 199.") && text.lines().count() < 45,
        "{text}"
    );
}

#[test]
fn walks_that_cannot_be_followed_get_a_message() {
    let scratch = Scratch::with_map(EXAMPLE);
    scratch
        .run("visits --cell 3,9")
        .assert_fails(1, "outside the 9x9 map");
    scratch.run("visits").assert_fails(2, "--cell");
    scratch
        .run("visits --cell 1,1 --plot a.png")
        .assert_fails(2, "ends in .svg");
    let unlimited = "visits - --size any --cell 0,1 --steps unlimited";
    for method in ["", "--rng msvc", "--exact"] {
        scratch
            .type_in(&format!("{unlimited} {method}"), "L L")
            .assert_fails(1, "never ends");
    }
    scratch
        .type_in(
            "visits - --size any --cell 0,2 --steps unlimited --exact",
            square_map(1025),
        )
        .assert_fails(1, "at most 1048576 cells");
}
