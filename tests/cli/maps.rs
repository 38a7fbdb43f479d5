//! Which files are maps.

use crate::scratch::{EXAMPLE, EXAMPLE_OUTPUT, Ran, Scratch, utf16};

fn example() -> String {
    EXAMPLE.replace("\r\n", "\n")
}

/// `place` is where stderr must say that the fault is.
#[track_caller]
fn assert_refused(scratch: &Scratch, place: &str) {
    assert_eq!(scratch.run(""), Ran::new(1, "Error!", ""), "{place}");
    let named = scratch.run("island_map.txt");
    assert!(
        named.status == 1
            && named.out == "Error!"
            && named.err.starts_with(&format!("island_map.txt:{place}")),
        "{named:?}"
    );
}

#[test]
fn what_an_editor_does_unseen_changes_nothing() {
    let map = example();
    let texts = [
        format!("{map}\n"),
        map.replace('\n', "\r\n"),
        map.replace('\n', "\r"),
        map.replacen('\n', "\r\n", 3),
        format!("{map}\n\n \n"),
        format!("\u{FEFF}{map}"),
    ];
    for file in texts
        .map(String::into_bytes)
        .into_iter()
        .chain([utf16(&map)])
    {
        assert_eq!(
            Scratch::with_map(file).run(""),
            Ran::new(0, EXAMPLE_OUTPUT, "")
        );
    }
}

#[test]
fn these_need_lenient() {
    let map = example();
    for (file, place) in [
        (
            map.replacen('D', "d", 1),
            "3:11: found 'd'; cells are L, B, W, D or V (--lenient accepts lower case)",
        ),
        (
            map.replacen('\n', " \n", 1),
            "1:18: found a space at the end",
        ),
        (format!(" {map}"), "1:1: found a space"),
        (map.replace(' ', "  "), "1:3: found a space"),
        (map.replace(' ', "\t"), "1:2: found a tab"),
        (map.replace(' ', "\u{A0}"), "1:2: found a no-break space"),
        (map.replace(' ', ","), "1:2: found ','"),
        (map.replace(' ', "; "), "1:2: found ';'"),
        (
            format!("\"{}\"", map.replace(' ', "\",\"").replace('\n', "\"\n\"")),
            "1:1: found '\"'",
        ),
        (map.replace(' ', ""), "1:2: found 'W'"),
        (
            format!("Map:\n{map}"),
            "1:1: found 'M'; cells are L, B, W, D or V. This line looks like a title, which --lenient skips",
        ),
        (format!("\n{map}"), "1:1: found a blank line"),
        (map.replace('\n', "\n\n"), "2:1: found a blank line"),
    ] {
        let scratch = Scratch::with_map(file);
        assert_refused(&scratch, place);
        let warning = if place.contains("title") {
            "warning: island_map.txt:1: \"Map:\" is taken for a title, and skipped\n"
        } else {
            ""
        };
        assert_eq!(
            scratch.run("--lenient"),
            Ran::new(0, EXAMPLE_OUTPUT, warning),
            "{place}"
        );
    }
}

#[test]
fn these_are_never_maps() {
    let map = example();
    let texts = [
        (String::new(), "1:1: the file ends after 0 rows"),
        (map[18..].to_owned(), "9:1: the file ends after 8 rows"),
        (
            format!("{map}\n{}", &map[..17]),
            "10:1: found another line after 9 rows",
        ),
        (format!("{map}\n\nThe end"), "11:1: found another line"),
        (
            map[2..].to_owned(),
            "1:16: this row ends after 8 of 9 cells",
        ),
        (format!("L {map}"), "1:19: found more than 9 cells"),
        (map.replace('\n', " "), "1:19: found more than 9 cells"),
        (map.replacen('V', "X", 1), "2:7: found 'X'"),
        (
            map.replacen('V', "\0", 1),
            "2:7: found the character U+0000",
        ),
        (
            map.replacen('B', "\u{412}", 1),
            "1:1: found '\u{412}' (U+0412)",
        ),
        (format!("B W X B B W B W W\n{map}"), "1:5: found 'X'"),
    ];
    for (file, place) in texts
        .map(|(text, place)| (text.into_bytes(), place))
        .into_iter()
        .chain([(
            [&map.as_bytes()[..18], b"\x80"].concat(),
            "2:1: found bytes that are not UTF-8 or UTF-16 text; save the map as plain text",
        )])
    {
        let scratch = Scratch::with_map(file);
        assert_refused(&scratch, place);
        assert_eq!(scratch.run("--lenient").out, "Error!", "{place}");
    }
}

#[test]
fn a_first_line_that_could_be_a_row_is_never_skipped() {
    for (first, cause) in [
        ("Ll1w", "1:3: found '1'"),
        ("LBXL", "1:3: found 'X'; cells are L, B, W, D or V\n"),
        (
            "Wild",
            "1:2: found 'i'; cells are L, B, W, D or V. If this line is a title, delete it",
        ),
    ] {
        let ran = Scratch::with_map(format!("{first}\nLBLL\nLBLL")).run("--lenient --size any");
        ran.assert_fails(1, cause);
        assert_eq!((ran.out.as_str(), ran.err.lines().count()), ("Error!", 1));
    }
}

#[test]
fn every_command_names_the_title_that_it_skips() {
    let scratch = Scratch::with_map(format!("\nMy \x1b[31misland\n{}", example()));
    for command in ["", "trace --cell 1,1", "visits --cell 1,1"] {
        let ran = scratch.run(&format!("{command} --lenient"));
        let warning =
            "warning: island_map.txt:2: \"My island\" is taken for a title, and skipped\n";
        assert_eq!((ran.status, ran.err.as_str()), (0, warning), "{command}");
    }
}

#[test]
fn a_file_that_cannot_be_read_is_refused() {
    let scratch = Scratch::new();
    assert_refused(&scratch, " cannot read it");
    std::fs::create_dir(scratch.path("island_map.txt")).unwrap();
    assert_refused(&scratch, " cannot read it");
    for arguments in ["island_map.txt", "missing.txt", "visits --cell 1,1"] {
        let cause = scratch.run(arguments).err;
        assert_eq!(cause.matches("os error").count(), 1, "{cause}");
    }
}

#[test]
fn a_huge_or_endless_file_is_refused() {
    let scratch = Scratch::new();
    std::fs::File::create(scratch.path("island_map.txt"))
        .unwrap()
        .set_len((64 << 20) + 1)
        .unwrap();
    assert_refused(&scratch, " it is larger than the limit of 64 MiB");
    #[cfg(unix)]
    scratch
        .run("/dev/zero --size any")
        .assert_fails(1, "larger than the limit of 64 MiB");
}

#[test]
fn size_takes_one_shape_or_any_rectangle() {
    let scratch = Scratch::with_map("L B W\nL L L");
    assert_eq!(
        (
            scratch.run("--size 2x3").status,
            scratch.run("--size any").status
        ),
        (0, 0)
    );
    scratch
        .run("--size 3x2")
        .assert_fails(1, "1:5: found more than 2 cells");
    scratch
        .type_in("- --size any", "L B\nL")
        .assert_fails(1, "stdin:2:2: this row ends after 1 of 2 cells");
}
