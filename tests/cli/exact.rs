//! Exact answers, details and the heat map.

use serde_json::{Value, json};

use crate::scratch::{EXAMPLE, EXAMPLE_OUTPUT, Ran, Scratch};

/// A JSON grid, in row-major order.
pub fn cells(table: &Value) -> Vec<f64> {
    table
        .as_array()
        .unwrap()
        .iter()
        .flat_map(|row| row.as_array().unwrap())
        .map(|value| value.as_f64().unwrap())
        .collect()
}

/// Mostly land, with bridges and hazards scattered over it.
pub fn square_map(side: usize) -> String {
    let letter = |cell: usize| ["B", "W", "D", "V"].get(cell * cell % 97).unwrap_or(&"L");
    (0..side)
        .map(|row| {
            (0..side)
                .map(|col| *letter(row * side + col))
                .collect::<Vec<_>>()
                .join(" ")
                + "\n"
        })
        .collect()
}

#[test]
fn the_example_agrees_with_storm_and_scipy() {
    for (steps, expected) in [
        ("10", 36.656_037_252_396_345),
        ("unlimited", 36.827_251_045_049_9),
    ] {
        let found = Scratch::with_map(EXAMPLE)
            .run(&format!("--exact --steps {steps} --format json"))
            .json();
        assert!((found["escape_percent"][1][1].as_f64().unwrap() - expected).abs() < 1e-11);
    }
}

#[test]
fn land_with_no_way_to_a_bridge_is_zero() {
    for method in ["--exact", "--rng chacha", ""] {
        let flags = format!("--size any --steps unlimited --details --format json {method}");
        let parted = Scratch::with_map("L L W L B").run(&flags).json();
        assert_eq!(
            (
                &cells(&parted["escape_percent"])[..3],
                &cells(&parted["mean_steps"])[..3]
            ),
            (&[0.0; 3][..], &[0.0; 3][..])
        );
        assert_eq!(cells(&parted["out_of_energy_percent"]), [0.0; 5]);
        assert_eq!(
            Scratch::with_map("L L").run(&flags).json()["out_of_energy_percent"],
            json!([[100.0, 100.0]])
        );
    }
}

#[test]
fn the_endings_make_100_percent_and_sampling_agrees_on_each() {
    let scratch = Scratch::with_map(EXAMPLE);
    let keys = [
        "escape_percent",
        "water_percent",
        "dinosaur_percent",
        "volcano_percent",
        "out_of_energy_percent",
    ];
    let [exact, sampled] = ["--exact", "--walks 100000"].map(|method| {
        scratch
            .run(&format!("--details --format json {method}"))
            .json()
    });
    for cell in 0..81 {
        let [exact, sampled] =
            [&exact, &sampled].map(|found| keys.map(|key| cells(&found[key])[cell]));
        assert!(
            [exact, sampled]
                .iter()
                .all(|shares| (shares.iter().sum::<f64>() - 100.0).abs() < 1e-9)
        );
        assert!(
            exact
                .iter()
                .zip(sampled)
                .all(|(exact, sampled)| (exact - sampled).abs() < 0.8)
        );
    }
    assert!(
        exact.get("escape_low_percent").is_none() && sampled.get("escape_low_percent").is_some()
    );
}

#[test]
fn details_follow_the_courseworks_tables_in_every_format() {
    let scratch = Scratch::with_map(EXAMPLE);
    let text = scratch.run("--details").out;
    assert!(
        text.starts_with(EXAMPLE_OUTPUT)
            && text.contains("low end of 95% interval:\n100.00   0.00")
    );
    // SciPy's Wilson interval for 374 in 1000 is 34.45 to 40.44.
    assert!(text.contains("\n100.00  34.45 ") && text.contains("\n100.00  40.44 "));
    let header = "water_percent,dinosaur_percent,volcano_percent,out_of_energy_percent,escape_low_percent,escape_high_percent\n";
    assert!(scratch.run("--details --format csv").out.contains(header));
}

#[test]
fn too_many_cells_for_no_limit_are_refused() {
    let ran = Scratch::with_map(square_map(1025)).run("--size any --exact --steps unlimited");
    ran.assert_fails(1, "at most 1048576 cells");
    assert_eq!(ran.out, "Error!");
}

#[test]
fn a_heatmap_is_plain_text_in_a_pipe() {
    assert_eq!(
        Scratch::with_map(EXAMPLE).run("--heatmap"),
        Ran::new(0, EXAMPLE_OUTPUT, "")
    );
}
