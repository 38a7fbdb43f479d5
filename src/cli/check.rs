use anyhow::{Result, ensure};

use super::assignment::{IslandFile, point_to_mark_if_source};
use super::input::Input;
use super::output::{print, warn};
use super::values::TextOrJson as Format;
use super::{Status, wrong_flags};
use crate::assignments::island::{Expected, check as report};
use crate::island::MAX_MAP_BYTES;
use crate::marking::MAX_OUTPUT_BYTES;
use crate::process::quoted_for_shell;
use crate::text::printable;

/// Say whether a program's output is right, and if not, which mistake it makes
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  ./coursework | island-escape check -\n  island-escape check output.txt --map coast.txt"
)]
pub struct Args {
    /// What the program printed: a file, or - for stdin
    output: Input,
    /// The map that the program was given [default: the assignment's map file in this folder]
    #[arg(long)]
    map: Option<Input>,
    /// Also require the reference's field widths and spacing
    #[arg(long)]
    exact_layout: bool,
    /// How to print the verdict
    #[arg(long, default_value = "text")]
    format: Format,
    #[command(flatten)]
    assignment: IslandFile,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let definition = self.assignment.definition()?;
        let coursework = &definition.coursework;
        let exact_layout = self.exact_layout || definition.exact_layout;
        let map = self
            .map
            .unwrap_or_else(|| Input::File((*coursework.map_file).into()));
        if self.output == Input::Stdin && map == Input::Stdin {
            return Err(wrong_flags(
                "only one of the output and the map can come from stdin",
            ));
        }
        point_to_mark_if_source(&self.output);
        let output = self.output.read(MAX_OUTPUT_BYTES)?;
        let mut edges_untested = false;
        let judgement = match map.read(MAX_MAP_BYTES) {
            Ok(map) => {
                let expected = Expected::of_file(&map, coursework);
                edges_untested = expected.leaves_edges_untested();
                expected.judge_from_shell(&output, exact_layout)
            }
            Err(error) => {
                let refusal = Expected::refusal("the map cannot be read", coursework);
                let judgement = refusal.judge_from_shell(&output, exact_layout);
                // A program that printed anything but Error! had a map, so we looked in the wrong place.
                ensure!(
                    judgement.numbers.pass(),
                    "{error}; name the program's map with --map"
                );
                warn(error);
                judgement
            }
        };
        let quoted = |name: String| quoted_for_shell(&printable(&name));
        let mut map = if map == Input::Stdin {
            "-".into()
        } else {
            quoted(map.to_string())
        };
        if let Some(file) = self.assignment.path() {
            map += &format!(" --assignment {}", quoted(file.display().to_string()));
        }
        let check = report::Check {
            judgement: &judgement,
            coursework,
            map: &map,
            edges_untested,
        };
        print(|out| match self.format {
            Format::Text => report::write_text(out, &check),
            Format::Json => report::write_json_report(out, &check),
        })?;
        Ok(Status::success_if(judgement.passes()))
    }
}
