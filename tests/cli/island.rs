//! The main run, its flags and its formats.

use serde_json::json;

use crate::scratch::{EXAMPLE, EXAMPLE_OUTPUT, Ran, Scratch, project_text};

#[test]
fn the_shipped_maps_give_their_golden_files() {
    for (name, flags) in [
        ("island_map", ""),
        ("coast", ""),
        ("no_bridge", ""),
        ("twin_islands", "--size 24x40"),
    ] {
        let ran = Scratch::with_map(project_text(&format!("maps/{name}.txt"))).run(flags);
        assert_eq!(
            ran,
            Ran::new(0, &project_text(&format!("tests/golden/{name}.txt")), ""),
            "{name}"
        );
    }
}

#[test]
fn the_defaults_are_the_bare_run_and_a_dash_is_stdin() {
    assert_eq!(
        Scratch::new().type_in("-", EXAMPLE),
        Ran::new(0, EXAMPLE_OUTPUT, "")
    );
}

/// Microsoft's first draws for seed 1 are 41, 18467, 6334, 26500, 19169, 15724, 11478 and 29358:
/// NE, SE, W, S, NE, S, W, W. On this map they make walks of 1, 1, 3 and 3 steps, the last unfinished.
#[test]
fn a_run_worked_by_hand() {
    let ran = Scratch::with_map("L B").run("--size 1x2 --rng msvc --seed 1 --walks 4 --steps 3");
    let expected = "Map:\nL B\n\nProbability of escape:\n 75.00 100.00\n\nMean path length:\n1.67 0.00\n\n\
                    Standard deviation of path length:\n0.94 0.00\n";
    assert_eq!(ran, Ran::new(0, expected, ""));
}

#[test]
fn a_table_is_as_wide_as_its_widest_value() {
    let ran = Scratch::with_map("L L L B").run("--size any --exact --steps unlimited");
    assert!(
        ran.out
            .contains("Mean path length:\n16.00 13.33  8.00  0.00\n"),
        "{}",
        ran.out
    );
}

#[test]
fn json_and_csv_hold_the_unrounded_numbers() {
    let scratch = Scratch::with_map(EXAMPLE);
    let found = scratch.run("--format json").json();
    let settings = json!({"exact": false, "walks": 1000, "seed": 123_456, "rng": "glibc", "steps": 10, "rows": 9, "cols": 9});
    assert_eq!(found["settings"], settings);
    assert_eq!(found["map"][1], "BLLVLLLLB");
    let [percent, mean, sd] =
        ["escape_percent", "mean_steps", "sd_steps"].map(|key| found[key][1][1].as_f64().unwrap());
    assert_eq!(format!("{percent:.2} {mean:.2} {sd:.2}"), "37.40 1.86 1.56");
    assert!((mean * 374.0 - (mean * 374.0).round()).abs() < 1e-9);

    let csv = scratch.run("--format csv").out;
    let lines: Vec<_> = csv.lines().collect();
    assert_eq!(
        lines[..2],
        [
            "row,col,cell,escape_percent,mean_steps,sd_steps",
            "0,0,B,100.0,0.0,0.0"
        ]
    );
    assert_eq!(
        (lines.len(), lines[11]),
        (82, format!("1,1,L,{percent},{mean},{sd}").as_str())
    );
}

/// The golden file comes from `tests/programs/chacha.py`, which follows the docs' definition.
#[test]
fn chacha_is_pinned_for_any_number_of_threads() {
    let scratch = Scratch::with_map("W B W\nL L V");
    for threads in [1, 3] {
        let run = |flags: &str| {
            scratch
                .run(&format!(
                    "--size any --rng chacha --format csv --threads {threads} {flags}"
                ))
                .out
        };
        let found = run("--walks 1100000 --steps 2") + &run("--walks 5000 --steps 101");
        assert_eq!(found, project_text("tests/golden/chacha.csv"));
    }
}

#[test]
fn msvc_warns_once_a_run_passes_its_period() {
    let scratch = Scratch::with_map("L B");
    let warning = |walks: u32| {
        let ran = scratch.run(&format!("--size any --rng msvc --steps 1 --walks {walks}"));
        assert_eq!(ran.status, 0);
        ran.err
    };
    assert_eq!(warning(524_288), "");
    assert!(warning(524_289).contains("repeats after 524288 draws"));
}

#[test]
fn the_largest_run_on_bare_land_takes_no_walks() {
    let ran = Scratch::with_map("L L")
        .run("--size any --walks 10000000000 --steps 1000000 --details --format json");
    assert_eq!(ran.json()["out_of_energy_percent"], json!([[100.0, 100.0]]));
}

#[test]
fn wrong_flags_have_status_2_and_print_no_result() {
    let scratch = Scratch::with_map(EXAMPLE);
    for flags in [
        "--walks 0",
        "--walks 10000000001",
        "--steps 1000001",
        "--steps -1",
        "--seed 4294967296",
        "--rng mt",
        "--size 0x9",
        "--size 4097x1",
        "--threads 0",
        "--format xml",
        "--heatmap --format json",
        "--plot island_map.txt",
        "a b",
    ] {
        let ran = scratch.run(flags);
        assert!(
            ran.status == 2 && ran.out.is_empty() && !ran.err.is_empty(),
            "{flags}: {ran:?}"
        );
    }
}

#[test]
fn a_control_code_in_a_wrong_flag_is_shown_escaped() {
    let scratch = Scratch::with_map(EXAMPLE);
    for flags in ["--walks ", "--rng ", "--size ", "visits --cell ", "--"] {
        let ran = scratch.run(&format!("{flags}\x1b[2J"));
        ran.assert_fails(2, "\\u{1b}[2J");
        assert!(!ran.err.contains('\x1b'), "{ran:?}");
    }
}

#[test]
fn a_count_may_have_an_exponent_or_underscores() {
    let scratch = Scratch::with_map("L B");
    for walks in ["1e6", "1E6", "1_000_000", "2.5e5"] {
        let ran = scratch.run(&format!(
            "--size any --format json --steps 1e1 --walks {walks}"
        ));
        let expected = if walks == "2.5e5" { 250_000 } else { 1_000_000 };
        assert_eq!(ran.json()["settings"]["walks"], expected);
    }
    for walks in ["1.5", "1e-1", "1e11", "nan", "_"] {
        scratch
            .run(&format!("--walks {walks}"))
            .assert_fails(2, "give a whole number");
    }
}

#[test]
fn a_mistyped_command_gets_a_suggestion() {
    let scratch = Scratch::new();
    let alone = scratch.run("sailer");
    alone.assert_fails(1, "sailer: cannot read it");
    assert!(alone.err.ends_with("\ndid you mean sailor?\n") && alone.out == "Error!");
    scratch
        .run("vists --cell 1,1")
        .assert_fails(2, "did you mean visits?");
    assert_eq!(scratch.run("coast.txt").err.lines().count(), 1);

    scratch.write("sailer", EXAMPLE);
    assert_eq!(scratch.run("sailer"), Ran::new(0, EXAMPLE_OUTPUT, ""));
}

#[test]
fn a_flag_with_no_effect_gets_a_warning() {
    let scratch = Scratch::with_map(EXAMPLE);
    let warnings =
        "warning: --walks has no effect with --exact\nwarning: --seed has no effect with --exact\n";
    for command in ["--exact", "visits --cell 1,1 --exact"] {
        let plain = scratch.run(command);
        assert!(
            plain.out.contains("Map:") && plain.err.is_empty(),
            "{plain:?}"
        );
        assert_eq!(
            scratch.run(&format!("{command} --walks 5 --seed 5")),
            Ran::new(0, &plain.out, warnings)
        );
    }
    assert_eq!(
        scratch.run("--quiet --format csv"),
        Ran::new(0, "", "warning: --format has no effect with --quiet\n")
    );
}

#[test]
fn help_version_and_completions() {
    let scratch = Scratch::new();
    assert!(
        scratch
            .run("--help")
            .out
            .contains("island-escape island_map.txt        the same, but says why")
    );
    assert_eq!(
        scratch.run("--version").out,
        format!("island-escape {}\n", env!("CARGO_PKG_VERSION"))
    );
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(
            scratch
                .run(&format!("completions {shell}"))
                .out
                .contains("lenient"),
            "{shell}"
        );
    }
    for (shell, kinds) in [
        ("zsh", "{compadd island sailor patrol; _files}"),
        ("zsh", "words[1]=($words[1] -- MAP)"),
        ("fish", "island]' -r -a \"island"),
    ] {
        let script = scratch.run(&format!("completions {shell}")).out;
        assert!(script.contains(kinds), "{shell}");
    }
    assert!(!scratch.run("mark --help").out.contains("chacha"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_closed_pipe_is_quiet_and_a_failed_write_is_not() {
    let scratch = Scratch::with_map(EXAMPLE);
    for arguments in [
        "",
        "--format json",
        "--format csv",
        "--help",
        "trace --cell 1,1",
        "visits --cell 1,1",
        "visits --cell 1,1 --format json",
        "visits --cell 1,1 --format csv",
        "sailor --city 4x4 --start 1,1 --trials 9",
        "patrol 4 4 --start 1,1",
        "completions bash",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let closed = scratch.command(arguments).stdout(writer).output().unwrap();
        assert!(
            closed.status.success() && closed.stderr.is_empty(),
            "{arguments}: {closed:?}"
        );
        let full = scratch
            .command(arguments)
            .stdout(std::fs::File::create("/dev/full").unwrap())
            .output()
            .unwrap();
        let causes = String::from_utf8_lossy(&full.stderr)
            .matches("os error")
            .count();
        assert!(
            full.status.code() == Some(1) && causes == 1,
            "{arguments}: {full:?}"
        );
    }
}
