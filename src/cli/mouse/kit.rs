use std::fs;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use crate::cli::Status;
use crate::cli::flags::FreshSeed;
use crate::cli::output::print;
use crate::mouse::kit;
use crate::text::printable;

/// Write the C assignment's display library, with a maze and an example program
#[derive(clap::Args)]
pub struct Args {
    /// A new or empty folder
    dir: PathBuf,
    #[command(flatten)]
    seed: FreshSeed,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let name = self.dir.display();
        ensure!(
            !self.dir.is_file(),
            "{name}: this is a file; name a new folder"
        );
        let mut entries = fs::create_dir_all(&self.dir)
            .and_then(|()| fs::read_dir(&self.dir))
            .with_context(|| format!("cannot make the folder {name}"))?;
        ensure!(
            entries.next().is_none(),
            "{name}: the folder is not empty; name a new one"
        );

        let files = kit::files(self.seed.get()?);
        for (file, content) in &files {
            let path = self.dir.join(file);
            fs::write(&path, content)
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
        print(|out| {
            let names = files.map(|(file, _)| file).join(", ");
            writeln!(out, "Wrote {names} to {}", printable(&name.to_string()))?;
            writeln!(
                out,
                "In that folder, build with `cc main.c display.c -o mouse` and run `./mouse`."
            )
        })?;
        Ok(Status::Success)
    }
}
