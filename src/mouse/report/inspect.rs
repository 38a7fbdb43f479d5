//! Each maze's size, shortest path and broken rules.

use std::io::{self, Write};
use std::path::Path;

use serde::Serialize;

use crate::mouse::contest::{BrokenRule, broken_rules};
use crate::mouse::maze::{Maze, MazeError};
use crate::text::{Object, counted, printable, write_json};

/// A file that is no maze has only its name and its error.
#[derive(Serialize)]
pub struct Inspection {
    file: String,
    width: Option<usize>,
    height: Option<usize>,
    shortest: Option<u32>,
    broken_rules: Option<Vec<BrokenRule>>,
    error: Option<String>,
}

impl Inspection {
    pub fn new(file: &Path, read: Result<Maze, MazeError>) -> Self {
        let maze = read.as_ref().ok();
        Self {
            file: file.display().to_string(),
            width: maze.map(|maze| maze.size().cols),
            height: maze.map(|maze| maze.size().rows),
            shortest: maze.and_then(Maze::shortest),
            broken_rules: maze.map(broken_rules),
            error: read.as_ref().err().map(ToString::to_string),
        }
    }

    pub fn error(&self) -> Option<String> {
        Some(format!("{}: {}", self.file, self.error.as_ref()?))
    }
}

pub fn write_text(out: &mut impl Write, inspections: &[Inspection]) -> io::Result<()> {
    for maze in inspections {
        let (Some(width), Some(height), Some(broken)) =
            (maze.width, maze.height, &maze.broken_rules)
        else {
            continue;
        };
        let path = maze.shortest.map_or("no path to the goal".into(), |moves| {
            format!("shortest path {}", counted(moves, "move"))
        });
        let verdict = match broken.len() {
            0 => "legal".into(),
            count => format!("breaks {}", counted(count, "rule")),
        };
        let file = printable(&maze.file);
        writeln!(out, "{file}: {width}x{height}, {path}, {verdict}")?;
        for rule in broken {
            writeln!(out, "  {}: {}", rule.name, rule.detail)?;
        }
    }
    Ok(())
}

pub fn write_json_report(out: &mut impl Write, inspections: &[Inspection]) -> io::Result<()> {
    write_json(out, &Object(vec![("mazes", inspections)]))
}
