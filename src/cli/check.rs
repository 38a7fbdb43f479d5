use anyhow::{Result, ensure};

use super::input::Input;
use super::output::{print, warn};
use super::values::TextOrJson as Format;
use super::{Status, wrong_flags};
use crate::island::{MAP_FILE, MAX_MAP_BYTES};
use crate::marking::report::check as report;
use crate::marking::{Expected, MAX_OUTPUT_BYTES};
use crate::text::printable;

/// Say whether a program's output is right, and if not, which mistake it makes
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  ./coursework | island-escape check -\n  island-escape check output.txt --map coast.txt"
)]
pub struct Args {
    /// What the program printed: a file, or - for stdin
    output: Input,
    /// The map that the program was given
    #[arg(long, default_value = MAP_FILE)]
    map: Input,
    /// Also require the reference's field widths and spacing
    #[arg(long)]
    exact_layout: bool,
    /// How to print the verdict
    #[arg(long, default_value = "text")]
    format: Format,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        if self.output == Input::Stdin && self.map == Input::Stdin {
            return Err(wrong_flags(
                "only one of the output and the map can come from stdin",
            ));
        }
        let output = self.output.read(MAX_OUTPUT_BYTES)?;
        let judgement = match self.map.read(MAX_MAP_BYTES) {
            Ok(map) => Expected::of_file(&map).judge(&output, self.exact_layout),
            Err(error) => {
                let refusal = Expected::Refusal("the map cannot be read".into());
                let judgement = refusal.judge(&output, self.exact_layout);
                // A program that printed anything but Error! had a map, and this is not it.
                ensure!(
                    judgement.numbers.pass(),
                    "{error}; name the program's map with --map"
                );
                warn(error);
                judgement
            }
        };
        let map = match &self.map {
            Input::Stdin => "-".into(),
            file => shlex::try_quote(&printable(&file.to_string()))?.into_owned(),
        };
        print(|out| match self.format {
            Format::Text => report::write_text(out, &judgement, &map),
            Format::Json => report::write_json_report(out, &judgement, &map),
        })?;
        Ok(Status::success_if(judgement.passes()))
    }
}
