use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::*;
use crate::testing::{any_exits, seeded};

const STRICT: MapFormat = MapFormat {
    size: None,
    lenient: false,
};
const LENIENT: MapFormat = MapFormat {
    size: None,
    lenient: true,
};

fn any_map() -> impl Strategy<Value = Map> {
    any_exits(12).prop_map(|exits| {
        Map::new(exits.map(|&exit| {
            Cell::ALL
                .into_iter()
                .find(|cell| cell.exit() == exit)
                .unwrap()
        }))
    })
}

fn encoded(text: &str, encoding: usize) -> Vec<u8> {
    let marked = format!("\u{FEFF}{text}");
    match encoding {
        0 => text.into(),
        1 => marked.into(),
        2 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn what_an_editor_does_unseen_changes_nothing(
        map in any_map(),
        ends in prop::collection::vec(select(&["\n", "\r\n", "\r"][..]), 12),
        tail in select(&["", "\n", "\r\n\r\n", "\n \t\n"][..]),
        encoding in 0..4_usize,
    ) {
        let text: String = map.to_string().lines().zip(ends).flat_map(|(row, end)| [row, end]).collect();
        let bytes = encoded(&(text.trim_end().to_owned() + tail), encoding);
        prop_assert_eq!(STRICT.parse(&bytes), Ok(map));
    }

    #[test]
    fn lenient_takes_any_separators_and_either_case(
        map in any_map(),
        separator in select(&["", "  ", "\t", "\u{A0}", ",", "; "][..]),
        title in select(&["", "Map:\n", "\nMy island\n\n"][..]),
        lower: bool,
    ) {
        let text = map.to_string().replace(' ', separator).replace('\n', &format!("{separator}\n\n"));
        let text = title.to_owned() + &if lower { text.to_lowercase() } else { text };
        prop_assert_eq!(LENIENT.parse(text.as_bytes()), Ok(map));
    }

    #[test]
    fn a_wrong_letter_is_found_where_it_is(
        map in any_map(), row: Index, col: Index, wrong in select(&['X', '7', '\0', '\u{412}'][..]), lenient: bool,
    ) {
        let (row, col) = (row.index(map.size().rows), col.index(map.size().cols));
        let mut text = map.to_string();
        let offset = 2 * (row * map.size().cols + col);
        text.replace_range(offset..=offset, &wrong.to_string());
        let error = MapFormat { size: None, lenient }.parse(text.as_bytes()).unwrap_err();
        prop_assert_eq!((error.line, error.column), (row + 1, 2 * col + 1));
    }

    #[test]
    fn strict_accepts_only_a_maps_own_text(text in "[LB \n]{0,12}") {
        if let Ok(map) = STRICT.parse(text.as_bytes()) {
            let rest = text.strip_prefix(map.to_string().trim_end()).unwrap();
            prop_assert!(rest.is_empty() || (rest.starts_with('\n') && rest.trim().is_empty()));
        }
    }

    #[test]
    fn whatever_strict_accepts_lenient_reads_alike(
        bytes in prop::collection::vec(select(&b"LLLb  \n\r,\xFF\xFE\0"[..]), 0..8),
    ) {
        let lenient = LENIENT.parse(&bytes);
        prop_assert!(STRICT.parse(&bytes).ok().is_none_or(|map| lenient == Ok(map)));
    }
}

#[test]
fn each_side_is_limited() {
    assert!(LENIENT.parse("L".repeat(MAX_SIDE).as_bytes()).is_ok());
    assert!(LENIENT.parse("L\n".repeat(MAX_SIDE).as_bytes()).is_ok());
    for (cell, place) in [("L", (1, 4097)), ("L\n", (4097, 1))] {
        let error = LENIENT
            .parse(cell.repeat(MAX_SIDE + 1).as_bytes())
            .unwrap_err();
        assert_eq!((error.line, error.column), place);
    }
}
