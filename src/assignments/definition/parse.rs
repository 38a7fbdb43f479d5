//! Reading an assignment's TOML file. Each error names its line, and what is allowed.

use std::time::Duration;

use serde::Deserialize;
use strum::VariantNames;
use toml::Value;

use super::Definition;
use super::island::{ensure_enough_time, set_headings, set_island};
use super::table::{Entries, Fault, MISPLACED, Table, is_file_name};
use crate::assignments::kind::Kind;
use crate::assignments::setup::Setup;
use crate::marking::RuleSpec;
use crate::process::CommandLine;
use crate::text::{decode, describe_char, excerpt};

pub(super) const VERSION: u32 = 1;

#[derive(Debug, thiserror::Error)]
#[error("{line}: {cause}")]
pub struct DefinitionError {
    line: usize,
    cause: String,
}

/// A [`Value`] forgets the places of the keys within it, so the tables are read a second time.
#[derive(Deserialize)]
struct Tables {
    #[serde(default)]
    points: Entries,
    #[serde(default)]
    headings: Entries,
}

impl Definition {
    pub fn parse(bytes: &[u8]) -> Result<Self, DefinitionError> {
        let text = decode(bytes).replace("\r\n", "\n").replace('\r', "\n");
        read(&text).map_err(|Fault { at, mut cause }| {
            let before = text.bytes().take(at.unwrap_or(0));
            let line = 1 + before.filter(|&byte| byte == b'\n').count();
            if let Some(quoted) = at.and(text.lines().nth(line - 1)) {
                let setting = quoted.split("  #").next().unwrap_or(quoted);
                cause = format!("`{}`: {cause}", excerpt(setting.trim()));
            }
            DefinitionError { line, cause }
        })
    }
}

fn read(text: &str) -> Result<Definition, Fault> {
    let not_toml = |error| syntax_fault(text, &error);
    let mut keys = Table::new(toml::from_str(text).map_err(not_toml)?);
    let is_known = |value: &Value| (value.as_integer() == Some(VERSION.into())).then_some(());
    let allowed = format!("{VERSION}, the only version that this release reads");
    keys.get("version", allowed, is_known)?;
    let kinds = format!("one of \"{}\"", Kind::VARIANTS.join("\", \""));
    let Some(kind) = keys.get("kind", &kinds, |value| value.as_str()?.parse().ok())? else {
        let cause = format!("the file must begin with `kind =` and {kinds}");
        return Err(keys.fault("kind", cause));
    };

    let mut definition = Definition::of_kind(kind);
    definition.out_of = keys.number("out_of", 0.01..=1e6)?;
    set_build(&mut keys, kind, &mut definition.setup)?;
    if kind == Kind::Island {
        set_island(&mut keys, &mut definition)?;
        keys.allow_table("headings", "heading")?;
    }
    keys.allow_table("points", "rule")?;
    keys.finish(|_, known| format!("the {kind} has no such key; its keys are {known}"))?;

    let tables: Tables = toml::from_str(text).map_err(not_toml)?;
    set_weights(Table::new(tables.points), &keys, &mut definition.setup)?;
    definition.warnings = unlikely_weights(&keys, &definition.setup);
    if kind == Kind::Island {
        let headings = Table::new(tables.headings);
        set_headings(headings, &keys, &mut definition.coursework)?;
        ensure_enough_time(&keys, &definition)?;
    }
    Ok(definition)
}

fn syntax_fault(text: &str, error: &toml::de::Error) -> Fault {
    let at = error.span().map(|span| span.start);
    // A word processor or a web page leaves curly quotes and no-break spaces, which look right.
    let cause = match at.and_then(|at| text.get(at..)?.chars().next()) {
        Some(found) if !found.is_ascii() => format!(
            "found {}; type plain quotes and spaces",
            describe_char(found)
        ),
        _ => format!(
            "each line must be `key = 12`, `key = \"text\"`, a [table] or a # comment, and each key comes once ({})",
            error.message().trim_end()
        ),
    };
    Fault { at, cause }
}

fn set_build(keys: &mut Table, kind: Kind, setup: &mut Setup) -> Result<(), Fault> {
    let source_name = if kind == Kind::Patrol {
        let allowed = "a class's name, other than Maze, with .java";
        keys.text("source_file", allowed, is_java_name)?
    } else {
        let allowed = "a plain file name that ends in .c and does not begin with shim";
        let is_c_name = |name: &str| is_file_name(name) && name.ends_with(".c");
        keys.text("source_file", allowed, is_c_name)?
    };
    setup.source_name = source_name.unwrap_or(setup.source_name.clone());

    let defaults = kind.defaults();
    let compiler = keys.get("compiler", "a command, in quotes", |value| {
        value.as_str()?.parse().ok()
    })?;
    let allowed = "the flags in quotes, such as \"-O2 -Wall\"";
    let flags = keys.get("compiler_flags", allowed, |value| match value {
        Value::Array(flags) => flags
            .iter()
            .map(|flag| flag.as_str().map(String::from))
            .collect(),
        _ => shlex::split(value.as_str()?),
    })?;
    let compiler: CommandLine = compiler.unwrap_or(CommandLine::new(defaults.compiler));
    setup.compiler = match flags {
        Some(flags) => compiler.with(flags),
        None => compiler.with(defaults.flags),
    };

    if let Some(seconds) = keys.number("time_limit", 0.01..=86_400.0)? {
        setup.limits.time = Some(Duration::from_secs_f64(seconds));
    }
    if let Some(mib) = keys.whole("memory_limit", 16..=1 << 20)? {
        setup.limit_memory(mib.into());
    }
    Ok(())
}

fn is_java_name(name: &str) -> bool {
    name.strip_suffix(".java").is_some_and(|class| {
        class.starts_with(|c: char| c.is_ascii_alphabetic())
            && class.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
            && !class.eq_ignore_ascii_case("Maze")
    })
}

fn set_weights(mut points: Table, keys: &Table, setup: &mut Setup) -> Result<(), Fault> {
    for RuleSpec { name, weight, .. } in &mut setup.rubric.rules {
        // `walks = 500`, added at the end of a file, is not meant as the weight of the rule `walks`.
        let given = if keys.knows(name) {
            points.number(name, 0.0..=99.0).map_err(|fault| Fault {
                cause: format!(
                    "under [points] this is a rule's weight, so {}; or {MISPLACED}",
                    fault.cause
                ),
                ..fault
            })
        } else {
            points.number(name, 0.0..=1000.0)
        };
        *weight = given?.unwrap_or(*weight);
    }
    points.finish_under(keys, "rule")?;
    if setup.rubric.rules.iter().all(|rule| rule.weight == 0.0) {
        return Err(keys.fault("points", "every weight is 0; give some rule more"));
    }
    Ok(())
}

/// `seed = 42`, added at the end of a file, falls under `[points]` and sets the weight of the rule `seed`.
fn unlikely_weights(keys: &Table, setup: &Setup) -> Vec<String> {
    let rules = &setup.rubric.rules;
    let others = rules.iter().filter(|rule| !keys.knows(rule.name));
    let heaviest = others.map(|rule| rule.weight).fold(0.0, f64::max);
    let warning = |RuleSpec { name, weight, .. }: &RuleSpec| {
        format!(
            "`{name} = {weight}` is under [points], so it is a rule's weight; if it is the setting, {MISPLACED}"
        )
    };
    rules
        .iter()
        .filter(|rule| keys.knows(rule.name) && rule.weight > heaviest)
        .map(warning)
        .collect()
}
