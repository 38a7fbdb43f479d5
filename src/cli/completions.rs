use std::io::Write;

use anyhow::Result;
use clap::builder::PossibleValuesParser;
use clap::{Arg, Command, CommandFactory};
use clap_complete::Shell;
use itertools::Itertools;
use strum::VariantNames;

use super::output::print;
use super::{Cli, Status};
use crate::assignments::Kind;

const INSTALLING: &str = "\
To install it, add your shell's line to that shell's startup file:
  ~/.bashrc                    source <(island-escape completions bash)
  ~/.zshrc, after compinit     source <(island-escape completions zsh)
  ~/.config/fish/config.fish   island-escape completions fish | source
  $PROFILE                     island-escape completions powershell | Out-String | Invoke-Expression";

const ZSH_START: &str = "local context curcontext=\"$curcontext\" state line";

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = INSTALLING)]
pub struct Args {
    shell: Shell,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let kinds = |flag: Arg| flag.value_parser(PossibleValuesParser::new(Kind::VARIANTS));
        let mut command =
            Cli::command().mut_subcommand("mark", |mark| mark.mut_arg("assignment", kinds));
        // The generator panics when a write fails, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command, "island-escape", &mut script);
        // `--assignment` also takes a file. Zsh and fish would offer none beside a list of values.
        let kinds = Kind::VARIANTS.join(" ");
        let script = String::from_utf8_lossy(&script)
            .replace(
                &format!(".toml:({kinds})"),
                &format!(".toml:{{compadd {kinds}; _files}}"),
            )
            .replace("island]' -r -f -a", "island]' -r -a")
            .replace(ZSH_START, &zsh_start(&command));
        print(|out| out.write_all(script.as_bytes()))?;
        Ok(Status::Success)
    }
}

/// Zsh would take a subcommand for the optional map, so a stand-in for the map goes before it.
fn zsh_start(command: &Command) -> String {
    let names = command.get_subcommands().map(Command::get_name).join("|");
    format!(
        "{ZSH_START}
    if (( CURRENT > 2 )) && [[ $words[2] == ({names}) ]]; then
        words[1]=($words[1] -- MAP)
        (( CURRENT += 2 ))
    fi"
    )
}
