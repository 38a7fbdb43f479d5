//! The pictures of the tables and of visits.

use crate::exact::square_map;
use crate::scratch::{EXAMPLE, EXAMPLE_OUTPUT, Ran, Scratch};

/// The picture that these arguments draw.
fn plot(map: &str, arguments: &str) -> String {
    let scratch = Scratch::with_map(map);
    let ran = scratch.run(&format!("{arguments} --size any --plot a.svg --quiet"));
    assert_eq!(ran, Ran::new(0, "", ""));
    scratch.read("a.svg")
}

/// The part of a picture from one panel's title to the next.
fn panel<'a>(picture: &'a str, title: &str) -> &'a str {
    let mut panels = picture.split("font-weight=\"bold\"").skip(1);
    panels
        .find(|panel| texts(panel)[0].starts_with(title))
        .unwrap()
}

fn texts(picture: &str) -> Vec<&str> {
    let ends = picture
        .match_indices("</text>")
        .map(|(end, _)| &picture[..end]);
    ends.map(|before| before.rsplit('>').next().unwrap().trim())
        .collect()
}

#[test]
fn a_small_plot_shows_numbers_and_a_large_one_rasters() {
    let scratch = Scratch::with_map(EXAMPLE);
    assert_eq!(
        scratch.run("--plot small.svg"),
        Ran::new(0, EXAMPLE_OUTPUT, "")
    );
    let small = scratch.read("small.svg");
    for text in [
        "37.40",
        "1.86",
        "1.56",
        "Probability of escape (%)",
        "Mean path length (steps)",
        "dinosaur",
    ] {
        assert!(small.contains(text), "{text}");
    }
    assert_eq!(
        scratch
            .type_in("- --size any --exact --plot large.svg", square_map(300))
            .status,
        0
    );
    let large = scratch.read("large.svg");
    assert!(
        !small.contains("<image")
            && large.matches("data:image/png;base64,iVBOR").count() == 4
            && large.len() < 1 << 20
    );
}

#[test]
fn a_plot_is_opened_first_and_replaced_only_when_whole() {
    let scratch = Scratch::with_map(EXAMPLE);
    scratch
        .run("--walks 10000000000 --steps 1000 --plot nowhere/a.svg")
        .assert_fails(1, "cannot write nowhere/a.svg");
    scratch.write("old.svg", "old");
    assert_eq!(scratch.type_in("- --plot old.svg", "not a map").status, 1);
    assert_eq!(
        (
            scratch.read("old.svg").as_str(),
            std::fs::read_dir(scratch.path("")).unwrap().count()
        ),
        ("old", 2)
    );
}

#[cfg(unix)]
#[test]
fn a_plot_keeps_a_files_mode_and_refuses_a_read_only_file() {
    use std::fs::{Permissions, metadata, set_permissions};
    use std::os::unix::fs::PermissionsExt;

    let scratch = Scratch::with_map(EXAMPLE);
    for command in ["--plot a.svg", "visits --cell 1,1 --plot a.svg"] {
        let path = scratch.path("a.svg");
        scratch.write("a.svg", "old");
        set_permissions(&path, Permissions::from_mode(0o444)).unwrap();
        scratch
            .run(command)
            .assert_fails(1, "cannot write a.svg: it is read-only");
        assert_eq!(scratch.read("a.svg"), "old");

        set_permissions(&path, Permissions::from_mode(0o600)).unwrap();
        assert_eq!(scratch.run(command).status, 0);
        assert!(scratch.read("a.svg").starts_with("<svg"));
        assert_eq!(metadata(&path).unwrap().permissions().mode() & 0o777, 0o600);
    }
}

#[test]
fn land_from_which_nothing_escapes_has_no_length() {
    let picture = plot("L L W L B", "--exact");
    for title in ["Mean path length", "Standard deviation"] {
        let panel = panel(&picture, title);
        // The two cells, and the legend.
        assert_eq!(panel.matches("url(#no-value)").count(), 3);
        assert!(texts(panel).contains(&"no value") && !texts(panel).contains(&"0.00"));
    }
    let chances = texts(panel(&picture, "Probability of escape"));
    assert!(chances.contains(&"0.00") && !chances.contains(&"no value"));
}

/// In one step, a land cell beside the bridge escapes by one move in eight, and the others never do.
#[test]
fn the_scale_of_probability_fits_the_land() {
    let picture = plot("B W W\nW L W\nW L W\nW W W", "--exact --steps 1");
    let labels = texts(panel(&picture, "Probability of escape")).join(" ");
    assert!(
        labels.ends_with("0 5 10 15 not land Linear scale, fitted to the land."),
        "{labels}"
    );

    let corridor = format!("{0}W\nB {1}L\n{0}W", "W ".repeat(8), "L ".repeat(7));
    let picture = plot(&corridor, "--exact --steps unlimited");
    assert!(panel(&picture, "Probability of escape").contains("Logarithmic scale"));
}

#[test]
fn a_plot_of_visits_has_the_start_both_grids_and_the_lengths() {
    let picture = plot(EXAMPLE, "visits --cell 1,1");
    assert!(texts(panel(&picture, "Map")).contains(&"start 1,1"));
    assert!(texts(panel(&picture, "Escapes by")).contains(&"37.40% escape within 10 steps."));
    let found = Scratch::with_map(EXAMPLE)
        .run("visits --cell 1,1 --format json")
        .json();
    for (title, key) in [
        ("Mean visits", "visits"),
        ("Where the walks end", "end_percent"),
    ] {
        let value = format!("{:.2}", found[key][1][0].as_f64().unwrap());
        assert!(texts(panel(&picture, title)).contains(&value.as_str()));
    }
}

#[test]
fn a_plot_of_visits_enlarges_the_part_of_a_large_map_that_they_cover() {
    let land = ("L ".repeat(199) + "L\n").repeat(200);
    let picture = plot(&land, "visits --cell 100,1 --exact --steps 3");
    assert!(panel(&picture, "Map").contains("below: rows 96 to 104 and columns 0 to 5"));
    assert_eq!(picture.matches("<image").count(), 1);
    assert!(panel(&picture, "Escapes by").contains("No walk escapes."));
}

#[test]
fn the_panels_of_how_walks_end_share_one_kind_of_scale() {
    let titles = [
        "of escape",
        "of ending in",
        "of ending at a d",
        "of ending at a v",
        "of running",
    ];
    // On the twin islands, only the escapes and the volcanoes would be logarithmic by themselves.
    let twins = include_str!("../../maps/twin_islands.txt");
    for (map, kind) in [(EXAMPLE, "Linear scale"), (twins, "Logarithmic scale")] {
        let picture = plot(map, "--exact --details");
        for title in titles {
            let shown = panel(&picture, &format!("Probability {title}"));
            assert!(shown.contains(kind), "{title} lacks a {kind}");
        }
    }
}

#[test]
fn the_ends_of_the_interval_share_the_scale_of_escape() {
    let picture = plot(EXAMPLE, "--details --walks 20");
    let ticks = |title: &str| {
        let mut texts = texts(panel(&picture, title));
        texts.truncate(texts.iter().position(|&text| text == "not land").unwrap());
        texts.split_off(texts.len() - 4)
    };
    let escape = ticks("Probability of escape (%)");
    assert_eq!(
        ["low", "high"].map(|end| ticks(&format!("Probability of escape, {end}"))),
        [escape.clone(), escape]
    );
}

#[test]
fn a_key_is_shown_only_if_some_cell_needs_it() {
    let picture = plot("L B\nW L", "visits --cell 0,0");
    assert!(!texts(panel(&picture, "Where the walks end")).contains(&"not land"));
}
