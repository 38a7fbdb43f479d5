use serde_json::{Value, json};

use crate::scratch::{EXAMPLE, EXAMPLE_OUTPUT, Scratch, utf16};

fn check(output: impl Into<Vec<u8>>, flags: &str) -> (i32, Value) {
    let ran = Scratch::with_map(EXAMPLE).type_in(&format!("check - --format json {flags}"), output);
    (ran.status, ran.json())
}

fn run(flags: &str) -> String {
    Scratch::with_map(EXAMPLE).run(flags).out
}

#[test]
fn each_verdict_on_the_numbers() {
    for (output, status, numbers, platform) in [
        (EXAMPLE_OUTPUT.into(), 0, "right", json!("Linux")),
        (run("--rng msvc"), 0, "other-platform", json!("Windows")),
        (run("--rng macos"), 0, "other-platform", json!("macOS")),
        (run("--rng musl"), 0, "other-platform", json!("musl Linux")),
        (run("--seed 7"), 1, "other-stream", Value::Null),
        (run("--seed 7 --steps 6"), 1, "wrong", Value::Null),
        (run("--exact"), 1, "wrong", Value::Null),
        ("Error!".into(), 1, "wrong", Value::Null),
        ("Segmentation fault".into(), 1, "unreadable", Value::Null),
        (
            EXAMPLE_OUTPUT.replace('.', ","),
            1,
            "unreadable",
            Value::Null,
        ),
        (String::new(), 1, "unreadable", Value::Null),
    ] {
        let (found_status, found) = check(output, "");
        assert_eq!(
            (found_status, &found["numbers"], &found["platform"]),
            (status, &json!(numbers), &platform)
        );
        assert_eq!(found["mistakes"], json!([]));
    }
    assert_eq!(check(utf16(EXAMPLE_OUTPUT), "--exact-layout").0, 0);
}

#[test]
fn a_mistake_is_named_on_any_platform() {
    let (status, found) = check(run("--steps 9 --rng msvc"), "");
    assert_eq!(
        (status, &found["mistakes"], &found["platform"]),
        (1, &json!(["one-step-too-few"]), &json!("Windows"))
    );
}

#[test]
fn with_no_explanation_it_gives_what_is_known() {
    let output = EXAMPLE_OUTPUT.replacen("0.00 1.56", "0.00 1.57", 1);
    let (_, found) = check(output.as_str(), "");
    assert_eq!(
        (&found["numbers"], &found["mistakes"]),
        (&json!("wrong"), &json!([]))
    );
    let right = ["escape_percent", "mean_steps", "sd_steps"]
        .map(|table| found["tables"][table]["right"].clone());
    assert_eq!(right, [true, true, false]);
    let text = Scratch::with_map(EXAMPLE).type_in("check -", output).out;
    assert!(
        text.contains("you print 1.57, and a right program on Linux prints 1.56"),
        "{text}"
    );
    assert!(
        text.contains("look only at the deviation") && !text.contains("trace"),
        "{text}"
    );
    let other_walks = Scratch::with_map(EXAMPLE)
        .type_in("check -", run("--steps 4"))
        .out;
    assert!(
        other_walks.contains("island-escape trace island_map.txt --cell 1,1"),
        "{other_walks}"
    );
}

#[test]
fn too_few_decimals_make_no_number_right() {
    let rounded = |word: &str| {
        word.parse::<f64>()
            .map_or(word.into(), |number| format!("{number:.0}"))
    };
    let output: String = EXAMPLE_OUTPUT
        .lines()
        .map(|line| {
            line.split_whitespace()
                .map(rounded)
                .collect::<Vec<_>>()
                .join(" ")
                + "\n"
        })
        .collect();
    assert_eq!(check(output, "").1["numbers"], "wrong");
}

#[test]
fn an_exact_layout_has_no_padding_zeros_or_signs() {
    for (old, new) in [(" 37.40", "037.40"), ("  0.00", " -0.00")] {
        let (status, found) = check(EXAMPLE_OUTPUT.replacen(old, new, 1), "--exact-layout");
        assert_eq!((status, &found["numbers"]), (1, &json!("right")), "{new}");
    }
}

#[test]
fn advice_covers_an_empty_output_and_an_untested_edge() {
    let scratch = Scratch::with_map(EXAMPLE);
    assert!(
        scratch
            .type_in("check -", "")
            .out
            .contains("The output is empty")
    );
    assert!(
        scratch
            .type_in("check -", EXAMPLE_OUTPUT)
            .out
            .contains("edges was not tested")
    );
    let coast = Scratch::with_map(EXAMPLE.replacen('W', "L", 1));
    let ran = coast.type_in("check -", coast.run("").out);
    assert!(ran.status == 0 && !ran.out.contains("edges"), "{}", ran.out);
}

#[test]
fn land_that_is_all_zeros_is_blamed_on_nothing() {
    let mut lines: Vec<_> = EXAMPLE_OUTPUT.lines().map(String::from).collect();
    for (line, row) in lines[12..21].iter_mut().zip(EXAMPLE.lines()) {
        *line = row
            .split(' ')
            .map(|cell| if cell == "B" { "100.00 " } else { "0.00 " })
            .collect();
    }
    lines[25] = "9.99 ".repeat(9);
    let found = check(lines.join("\n"), "").1;
    assert_eq!(
        (&found["numbers"], &found["first_difference"]["found"]),
        (&json!("wrong"), &json!(0.0))
    );
    assert_eq!(found["tables"]["escape_percent"]["mistakes"], json!([]));
}

#[test]
fn numbers_are_judged_whatever_the_layout() {
    let right = EXAMPLE_OUTPUT;
    let blocks: Vec<_> = right.trim_end().split("\n\n").collect();
    for (output, fault) in [
        (
            right.replace("Map:", "Island:"),
            "the heading \"Island:\" must be \"Map:\"",
        ),
        (
            right.replace("Mean path length:\n", ""),
            "the heading \"Mean path length:\" is missing",
        ),
        (
            blocks[1..].join("\n\n"),
            "the copy of the map, under the heading \"Map:\", is missing",
        ),
        (
            right.replacen("B L L V", "B L L D", 1),
            "the copy of the map differs",
        ),
        (
            right.replace("\n\n", "\n"),
            "1 blank line before \"Probability of escape:\", not 0",
        ),
        (right.replace(":\n", ":\n\n"), "no blank line within"),
        (
            right.replace(":\n", ":\n----\n0 1 2 3 4 5 6 7 8\n"),
            "8 extra lines",
        ),
        (
            right.replace("37.40", "\x1b[1;32m37.40\x1b[0m"),
            "colour codes",
        ),
        (
            right.replace("37.40", "\x1b[38:5:196m37.40\x1b[m"),
            "colour codes",
        ),
        (
            right.replace("37.40", "37.4"),
            "has 37.4 where there must be 2 decimals",
        ),
        (right.replace("37.40", "37.40%"), "only spaces between them"),
        (right.replace(" 100.00", "100.00"), "nothing between them"),
        (right.replace("escape:\n", "escape: "), "Probability"),
        (
            format!("Read 81 cells\n{right}"),
            "1 extra line, such as \"Read 81 cells\"",
        ),
        (
            [blocks[0], blocks[2], blocks[1], blocks[3]].join("\n\n"),
            "in the order",
        ),
    ] {
        let (status, found) = check(output, "");
        assert_eq!((status, &found["numbers"]), (1, &json!("right")), "{fault}");
        assert!(
            found["layout"]
                .as_array()
                .unwrap()
                .iter()
                .any(|line| line.as_str().unwrap().contains(fault)),
            "{fault}: {found}"
        );
    }
}

#[test]
fn widths_and_unseen_spaces_count_only_on_request() {
    for output in [
        EXAMPLE_OUTPUT.replace("  ", " "),
        EXAMPLE_OUTPUT.replace('\n', " \n"),
        format!("{EXAMPLE_OUTPUT}\n"),
        EXAMPLE_OUTPUT.trim_end().into(),
    ] {
        assert_eq!(
            (
                check(output.as_str(), "").0,
                check(output, "--exact-layout").0
            ),
            (0, 1)
        );
    }
}

#[test]
fn an_invalid_map_needs_the_refusal_alone() {
    let scratch = Scratch::with_map("L L L");
    let verdict = |output: Vec<u8>| {
        let ran = scratch.type_in("check - --format json", output);
        (ran.status, ran.json()["numbers"].clone())
    };
    assert_eq!(verdict("Error!".into()), (0, json!("right")));
    assert_eq!(verdict(utf16("Error!\n")), (0, json!("right")));
    assert_eq!(verdict("Error!\n".into()), (1, json!("right")));
    assert_eq!(verdict(EXAMPLE_OUTPUT.into()), (1, json!("wrong")));
    Scratch::new()
        .type_in("check -", EXAMPLE_OUTPUT)
        .assert_fails(1, "name the program's map with --map");
}

#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[test]
fn real_programs_in_single_precision_or_with_rarer_mistakes() {
    let scratch = Scratch::with_map(crate::scratch::project_text("maps/coast.txt"));
    for (flags, mistakes) in [
        (&["-DREAL=float"][..], json!([])),
        (&["-DONE_PASS_IN_INTEGERS"], json!(["integer-division"])),
        (
            &[
                "-DEDGE_MOVE_REFUSED",
                "-DEDGE_STEP_NOT_COUNTED",
                "-DCOLUMN_MAJOR_ORDER",
                "-DSAMPLE_SD",
            ],
            json!([
                "edge-move-refused",
                "edge-step-not-counted",
                "column-major-order",
                "sample-sd"
            ]),
        ),
    ] {
        scratch.compile("coursework", flags);
        let output = std::process::Command::new(scratch.path("coursework"))
            .current_dir(scratch.path(""))
            .output()
            .unwrap();
        let found = scratch
            .type_in("check - --format json", output.stdout)
            .json();
        assert_eq!(
            (&found["mistakes"], &found["platform"]),
            (&mistakes, &json!("Linux"))
        );
    }
}

#[test]
fn a_newline_that_powershell_may_have_added_is_explained() {
    let scratch = Scratch::with_map("L");
    let advises = |output| {
        scratch
            .type_in("check -", output)
            .out
            .contains("PowerShell")
    };
    assert!(advises("Error!\r\n"));
    assert!(!advises("Error!\n") && !advises("Error!\r\n\r\n"));
}

#[test]
fn a_closed_pipe_does_not_turn_a_failure_into_success() {
    let scratch = Scratch::with_map(EXAMPLE);
    scratch.write("output.txt", "wrong");
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let ran = scratch
        .command("check output.txt")
        .stdout(writer)
        .output()
        .unwrap();
    assert_eq!((ran.status.code(), ran.stderr), (Some(1), Vec::new()));
}

#[test]
fn exact_widths_are_those_of_the_outputs_own_platform() {
    let scratch = Scratch::new();
    scratch.run("suite cases --seed 5");
    let mut lengths_differ = false;
    for case in ["inland", "coast", "open", "pocket", "crowded"] {
        let map = format!("cases/valid-{case}/island_map.txt");
        let output = scratch.run(&format!("{map} --rng msvc")).out;
        lengths_differ |= output.len() != scratch.run(&map).out.len();
        assert_eq!(
            scratch
                .type_in(&format!("check - --exact-layout --map {map}"), output)
                .status,
            0,
            "{case}"
        );
    }
    assert!(lengths_differ);
}
