//! Against a C program that calls glibc's own `rand()`.

use std::process::Command;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::scratch::Scratch;

fn compare(maps: usize, c_flags: &[&str], our_flags: &str) {
    let (scratch, mut rng) = (Scratch::new(), ChaCha8Rng::seed_from_u64(1));
    scratch.compile("coursework", c_flags);
    for _ in 0..maps {
        let letters: Vec<_> = ["B", "W", "D", "V"]
            .into_iter()
            .chain(vec!["L"; rng.random_range(1..60)])
            .collect();
        let rows = [(); 9].map(|()| {
            [(); 9]
                .map(|()| *letters.choose(&mut rng).unwrap())
                .join(" ")
        });
        scratch.write("island_map.txt", rows.join("\n"));
        let theirs = Command::new(scratch.path("coursework"))
            .current_dir(scratch.path(""))
            .output()
            .unwrap();
        assert_eq!(
            scratch.run(our_flags).out,
            String::from_utf8(theirs.stdout).unwrap()
        );
    }
}

#[test]
fn the_bare_run_prints_the_same_bytes() {
    compare(25, &[], "");
}

#[test]
fn so_does_the_fast_path_with_a_seed_that_c_reads_as_negative() {
    compare(
        1,
        &["-DWALKS=70001", "-DSEED=4000000000u"],
        "--walks 70001 --seed 4000000000",
    );
}
