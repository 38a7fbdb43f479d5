//! From a traced run's last events to lines of the student's source.

use std::collections::HashMap;

use itertools::Itertools;

use super::shared::{Event, Kind, Log};
use super::{Build, Builds, ShimProgram};
use crate::marking::{Job, MachineError, Toolchain, line_named};
use crate::process::{CommandLine, interrupt};
use crate::text::{decode, lines};

/// The line of each address that lies in the student's own file.
pub struct LineTable(HashMap<u32, u32>);

impl LineTable {
    /// Finds the lines of a run of the traced build. The table is empty where the machine cannot find them.
    pub fn of(builds: &Builds, log: &Log) -> Result<Self, MachineError> {
        let Ok(ShimProgram { program, .. }) = builds.get(Build::Traced)? else {
            return Ok(Self(HashMap::new()));
        };
        let traced = log.events.iter().map(|event| event.address);
        let others = log
            .stack
            .iter()
            .copied()
            .chain(log.full_buffer.map(|(_, call)| call));
        let addresses: Vec<_> = traced.chain(others).unique().collect();
        let (Some(file), false) = (program.files.first(), addresses.is_empty()) else {
            return Ok(Self(HashMap::new()));
        };
        let command = CommandLine::new("addr2line").with(["-s", "-e", &file.name]);
        let command = command.with(addresses.iter().map(|address| format!("{address:#x}")));
        let answer = match builds.runner.run(&Job::new(
            "find the lines of a trace",
            command,
            program.files.clone(),
            Toolchain::BUILD_LIMITS,
        )) {
            Ok(run) => run.stdout,
            Err(error) if interrupt::requested() => return Err(error),
            Err(_) => Vec::new(),
        };
        let answer = decode(&answer);
        let places = addresses.into_iter().zip(lines(&answer));
        let name = &builds.setup.source_name;
        let table: HashMap<_, _> = places
            .filter_map(|(address, place)| Some((address, line_named(place, name)?)))
            .collect();
        if table.is_empty() {
            builds.shims.why_no_lines.get_or_init(|| match &*answer {
                "" => "addr2line does not run; install binutils",
                _ => "this compiler cannot trace a program, or addr2line cannot read its output",
            });
        }
        Ok(Self(table))
    }

    pub fn line(&self, address: u32) -> Option<u32> {
        self.0.get(&address).copied()
    }

    /// The line of the last event, and then those of the calls that led to it.
    pub fn last_call(&self, log: &Log) -> Vec<u32> {
        let last = log.events.last().map(|event| event.address);
        last.into_iter()
            .chain(log.stack.iter().copied())
            .filter_map(|address| self.line(address))
            .collect()
    }

    /// The lines of the first few draws.
    pub fn draws(&self, log: &Log) -> Vec<u32> {
        let draws = log
            .events
            .iter()
            .rev()
            .filter(|event| event.kind == Kind::Draw);
        draws
            .filter_map(|event| self.line(event.address))
            .unique()
            .collect()
    }

    /// The test that sent the program to its last event, and then the lines of [`Self::last_call`].
    ///
    /// Where that test only looks at a function's result, as in `if (!read_map())`, the last test in
    /// that function comes first.
    pub fn deciding(&self, log: &Log) -> Vec<u32> {
        let (outer, earlier) = self.last_branch(&log.events);
        let returned = earlier
            .iter()
            .rev()
            .take(3)
            .position(|event| event.kind == Kind::Return);
        let inner = returned.and_then(|back| {
            let (&call, in_callee) = earlier[..earlier.len() - back].split_last()?;
            let is_tested = outer.first()?.checked_sub(self.line(call.address)?)? <= 1;
            // The blocks at the function's closing brace come after its decision.
            let closing = in_callee
                .iter()
                .rev()
                .take_while(|event| event.kind == Kind::Block);
            let last_line = closing
                .clone()
                .filter_map(|event| self.line(event.address))
                .max();
            let at_brace = closing
                .take_while(|event| self.line(event.address) == last_line)
                .count();
            is_tested.then(|| self.last_branch(&in_callee[..in_callee.len() - at_brace]).0)
        });
        let inner = inner.unwrap_or_default();
        let tests = inner.iter().take(1).chain(outer.iter().take(1)).copied();
        tests
            .chain(self.last_call(log).into_iter().take(2))
            .chain(inner.clone())
            .chain(outer.clone())
            .unique()
            .collect()
    }

    /// The lines of the last test and of the branch that it chose, with the events before them.
    fn last_branch<'a>(&self, events: &'a [Event]) -> (Vec<u32>, &'a [Event]) {
        let is_test = |event: &Event| matches!(event.kind, Kind::Equal | Kind::Unequal);
        // The block just before a call is the beginning of the called function, and is no branch.
        let is_branch = |&at: &usize| {
            is_test(&events[at])
                || (events[at].kind == Kind::Block
                    && events
                        .get(at + 1)
                        .is_none_or(|next| next.kind != Kind::Call))
        };
        let Some(branch) = (0..events.len()).rev().find(is_branch) else {
            return (Vec::new(), &[]);
        };
        let test = (0..=branch)
            .rev()
            .take(2)
            .find(|&at| is_test(&events[at]))
            .unwrap_or(branch);
        let lines = [test, branch]
            .into_iter()
            .filter_map(|at| self.line(events[at].address));
        (lines.collect(), &events[..test])
    }
}
