//! Reading an assignment's TOML file. Each error names its line, and what is allowed.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::{Range, RangeInclusive};
use std::time::Duration;

use serde::Deserialize;
use toml::Spanned;

use super::Definition;
use crate::assignments::Kind;
use crate::assignments::island::reads_as_heading;
use crate::process::CommandLine;
use crate::text::{decode, excerpt};

/// The experiments need a cell with eight neighbours that are not on the border.
pub(super) const SIDES: RangeInclusive<i64> = 5..=64;
/// Above this, a percentage with two decimals does not show how many walks escaped.
pub(super) const WALKS: RangeInclusive<i64> = 10..=10_000;
pub(super) const STEPS: RangeInclusive<i64> = 3..=100;
/// A plain C program takes several times this many on a slow machine.
const STEPS_A_SECOND: f64 = 2e7;

#[derive(Debug, thiserror::Error)]
#[error("{line}: {cause}")]
pub struct DefinitionError {
    line: usize,
    cause: String,
}

type Key<T> = Option<Spanned<T>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Keys {
    kind: Kind,
    out_of: Key<f64>,
    source_file: Key<String>,
    compiler: Key<String>,
    compiler_flags: Key<String>,
    time_limit: Key<f64>,
    memory_limit: Key<i64>,
    #[serde(default)]
    points: BTreeMap<Spanned<String>, Spanned<f64>>,
    rows: Key<i64>,
    cols: Key<i64>,
    walks: Key<i64>,
    steps: Key<i64>,
    seed: Key<i64>,
    map_file: Key<String>,
    error_text: Key<String>,
    lines_per_comment: Key<i64>,
    #[serde(default)]
    headings: Headings,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Headings {
    map: Key<String>,
    probability: Key<String>,
    mean: Key<String>,
    deviation: Key<String>,
}

/// The bytes of the file that are at fault, and why.
type Fault = (Range<usize>, String);

impl Definition {
    pub fn parse(bytes: &[u8]) -> Result<Self, DefinitionError> {
        let text = decode(bytes).replace("\r\n", "\n").replace('\r', "\n");
        let keys = toml::from_str::<Keys>(&text).map_err(|error| {
            (
                error.span().unwrap_or_default(),
                error.message().replace("field", "key"),
            )
        });
        keys.and_then(Keys::definition).map_err(|(span, cause)| {
            let line = text
                .bytes()
                .take(span.start)
                .filter(|&byte| byte == b'\n')
                .count();
            let quoted = text
                .lines()
                .nth(line)
                .map(str::trim)
                .filter(|_| !span.is_empty() || span.start > 0);
            let cause = quoted.map_or(cause.clone(), |quoted| {
                format!("{}: {cause}", excerpt(quoted))
            });
            DefinitionError {
                line: line + 1,
                cause,
            }
        })
    }
}

impl Keys {
    fn definition(self) -> Result<Definition, Fault> {
        let mut definition = Definition::of_kind(self.kind);
        definition.out_of = number(&self.out_of, 0.01..=1e6)?;
        self.set_build(&mut definition)?;
        self.set_weights(&mut definition)?;
        if self.kind == Kind::Island {
            self.set_island(&mut definition)?;
        } else if let Some(span) = self.first_island_key() {
            return Err((
                span,
                format!(
                    "only the island has this key; `island-escape assignment {}` lists the keys",
                    self.kind
                ),
            ));
        }
        Ok(definition)
    }

    fn set_build(&self, Definition { setup, .. }: &mut Definition) -> Result<(), Fault> {
        let defaults = self.kind.defaults();
        let ending = defaults
            .source_name
            .rfind('.')
            .map_or("", |dot| &defaults.source_name[dot..]);
        let is_source =
            |name: &str| is_file_name(name) && name.ends_with(ending) && name != "shim.c";
        if let Some(name) = text(
            &self.source_file,
            is_source,
            format!("a plain file name that ends in {ending}"),
        )? {
            setup.source_name = name;
        }
        let command = |key: &Spanned<String>| {
            key.get_ref()
                .parse::<CommandLine>()
                .map_err(|cause| (key.span(), cause.to_string()))
        };
        let compiler = self
            .compiler
            .as_ref()
            .map_or(Ok(CommandLine::new(defaults.compiler)), command)?;
        setup.compiler = match &self.compiler_flags {
            Some(flags) if flags.get_ref().trim().is_empty() => compiler,
            Some(flags) => compiler.around(command(flags)?),
            None => compiler.with(defaults.flags),
        };
        let limits = &mut setup.limits;
        limits.time = number(&self.time_limit, 0.01..=86_400.0)?
            .map(Duration::from_secs_f64)
            .or(limits.time);
        if let Some(mib) = number(&self.memory_limit, 16..=1 << 20)? {
            setup.limit_memory(mib as u64);
        }
        Ok(())
    }

    fn set_weights(&self, definition: &mut Definition) -> Result<(), Fault> {
        let weights = &mut definition.setup.weights.0;
        let names: Vec<_> = weights.iter().map(|&(name, _)| name).collect();
        for (rule, weight) in &self.points {
            let index = names.iter().position(|name| name == rule.get_ref());
            let index = index.ok_or_else(|| {
                (
                    rule.span(),
                    format!("there is no such rule; the rules are {}", names.join(", ")),
                )
            })?;
            weights[index].1 = number(&Some(weight.clone()), 0.0..=1000.0)?.unwrap_or_default();
        }
        match self.points.keys().next() {
            Some(rule) if weights.iter().all(|&(_, weight)| weight == 0.0) => {
                Err((rule.span(), "every weight is 0; give some rule more".into()))
            }
            _ => Ok(()),
        }
    }

    fn set_island(&self, definition: &mut Definition) -> Result<(), Fault> {
        let whole = |key, range, default: u32| {
            Ok::<_, Fault>(number(key, range)?.map_or(default, |value| value as u32))
        };
        definition.lines_per_comment = whole(
            &self.lines_per_comment,
            1..=1000,
            definition.lines_per_comment,
        )?;
        let coursework = &mut definition.coursework;
        coursework.size.rows = whole(&self.rows, SIDES, coursework.size.rows as u32)? as usize;
        coursework.size.cols = whole(&self.cols, SIDES, coursework.size.cols as u32)? as usize;
        coursework.walks = whole(&self.walks, WALKS, coursework.walks)?;
        coursework.steps = whole(&self.steps, STEPS, coursework.steps)?;
        coursework.seed = whole(&self.seed, 0..=u32::MAX.into(), coursework.seed)?;

        let is_map_name = |name: &str| {
            is_file_name(name)
                && name.contains('.')
                && !name.starts_with("shim.")
                && !name.starts_with("expected_")
                && !name.ends_with(".exe")
        };
        if let Some(name) = text(
            &self.map_file,
            is_map_name,
            "a plain file name with an ending, such as map.txt",
        )? {
            coursework.map_file = name.into();
        }
        if let Some(error) = text(
            &self.error_text,
            is_one_line,
            "one line of text, with no space at either end",
        )? {
            coursework.error_text = error.into();
        }
        let cols = coursework.size.cols;
        let is_heading = |heading: &str| is_one_line(heading) && reads_as_heading(heading, cols);
        for (index, key) in self.headings.keys().into_iter().enumerate() {
            if let Some(heading) = text(
                key,
                is_heading,
                "one line of words that cannot be taken for a row of the map or of a table",
            )? {
                coursework.headings[index] = heading.into();
            }
        }
        for (index, key) in self.headings.keys().into_iter().enumerate() {
            let uses = coursework
                .headings
                .iter()
                .filter(|&heading| *heading == coursework.headings[index])
                .count();
            text(key, |_| uses == 1, "a heading that no other block has")?;
        }

        let seconds = coursework.size.cells() as f64
            * f64::from(coursework.walks * coursework.steps)
            / STEPS_A_SECOND;
        if definition
            .setup
            .limits
            .time
            .is_some_and(|limit| limit.as_secs_f64() < seconds)
        {
            let span = self
                .time_limit
                .as_ref()
                .map(Spanned::span)
                .or(self.first_island_key());
            return Err((
                span.unwrap_or_default(),
                format!(
                    "a right program could run out of time; set time_limit to at least {}",
                    (seconds * 10.0).ceil() / 10.0
                ),
            ));
        }
        Ok(())
    }

    fn first_island_key(&self) -> Option<Range<usize>> {
        let numbers = [
            &self.rows,
            &self.cols,
            &self.walks,
            &self.steps,
            &self.seed,
            &self.lines_per_comment,
        ];
        let texts = [&self.map_file, &self.error_text]
            .into_iter()
            .chain(self.headings.keys());
        let spans = numbers
            .into_iter()
            .flatten()
            .map(Spanned::span)
            .chain(texts.flatten().map(Spanned::span));
        spans.min_by_key(|span| span.start)
    }
}

impl Headings {
    fn keys(&self) -> [&Key<String>; 4] {
        [&self.map, &self.probability, &self.mean, &self.deviation]
    }
}

fn number<T: Copy + PartialOrd + Display>(
    key: &Key<T>,
    range: RangeInclusive<T>,
) -> Result<Option<T>, Fault> {
    match key {
        Some(value) if !range.contains(value.get_ref()) => Err((
            value.span(),
            format!("give a number from {} to {}", range.start(), range.end()),
        )),
        _ => Ok(key.as_ref().map(|value| *value.get_ref())),
    }
}

fn text(
    key: &Key<String>,
    is_allowed: impl Fn(&str) -> bool,
    allowed: impl Display,
) -> Result<Option<String>, Fault> {
    match key {
        Some(value) if !is_allowed(value.get_ref()) => {
            Err((value.span(), format!("give {allowed}")))
        }
        _ => Ok(key.as_ref().map(|value| value.get_ref().clone())),
    }
}

fn is_file_name(name: &str) -> bool {
    name.len() <= 100
        && name.starts_with(char::is_alphanumeric)
        && name
            .chars()
            .all(|c| c.is_alphanumeric() || "._- ".contains(c))
}

fn is_one_line(text: &str) -> bool {
    !text.is_empty() && text.trim() == text && !text.contains(char::is_control)
}
