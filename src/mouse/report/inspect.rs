//! Each maze's size, shortest path and broken rules.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde_json::json;

use crate::grid::Size;
use crate::mouse::contest::{BrokenRule, broken_rules};
use crate::mouse::maze::{Maze, MazeError};
use crate::text::{counted, printable, write_json};

struct Facts {
    size: Size,
    shortest: Option<u32>,
    broken: Vec<BrokenRule>,
}

pub struct Inspection {
    file: PathBuf,
    facts: Result<Facts, MazeError>,
}

impl Inspection {
    pub fn new(file: &Path, maze: Result<Maze, MazeError>) -> Self {
        let facts = maze.map(|maze| Facts {
            size: maze.size(),
            shortest: maze.shortest(),
            broken: broken_rules(&maze),
        });
        Self {
            file: file.into(),
            facts,
        }
    }

    pub fn error(&self) -> Option<String> {
        self.facts
            .as_ref()
            .err()
            .map(|error| format!("{}: {error}", self.file.display()))
    }
}

/// A file that is no maze is left to [`Inspection::error`].
pub fn write_text(out: &mut impl Write, inspections: &[Inspection]) -> io::Result<()> {
    for Inspection { file, facts } in inspections {
        let Ok(Facts {
            size,
            shortest,
            broken,
        }) = facts
        else {
            continue;
        };
        let path = shortest.map_or("no path to the goal".into(), |moves| {
            format!("shortest path {}", counted(moves, "move"))
        });
        let verdict = if broken.is_empty() {
            "legal".into()
        } else {
            format!("breaks {}", counted(broken.len(), "rule"))
        };
        writeln!(
            out,
            "{}: {}x{}, {path}, {verdict}",
            printable(&file.to_string_lossy()),
            size.cols,
            size.rows
        )?;
        for rule in broken {
            writeln!(out, "  {}: {}", rule.name, rule.detail)?;
        }
    }
    Ok(())
}

pub fn write_json_report(out: &mut impl Write, inspections: &[Inspection]) -> io::Result<()> {
    let entry = |Inspection { file, facts }: &Inspection| {
        let known = facts.as_ref().ok();
        json!({
            "file": file.to_string_lossy(),
            "width": known.map(|facts| facts.size.cols),
            "height": known.map(|facts| facts.size.rows),
            "shortest": known.and_then(|facts| facts.shortest),
            "broken_rules": known.map(|facts| facts.broken.iter().map(|rule| rule.name).collect::<Vec<_>>()),
            "error": facts.as_ref().err().map(ToString::to_string),
        })
    };
    write_json(
        out,
        &json!({ "mazes": inspections.iter().map(entry).collect::<Vec<_>>() }),
    )
}
