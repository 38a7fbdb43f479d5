//! What a confined job may read, beside its own folder.

use std::env;
use std::fs;
use std::path::{Path, PathBuf};

use itertools::{Itertools, chain};

use super::{Job, Runner, Toolchain};
use crate::text::decode;

/// What any program may need to start, and what the sanitizers and Java ask about the machine.
const SYSTEM: &str = "/nix/store /proc /sys/devices/system/cpu /sys/fs/cgroup /etc/ld.so.cache \
    /etc/localtime /dev/zero /dev/random /dev/urandom";
/// How the names of the toolchains' settings in `/etc` begin.
const SETTINGS: &str = "java clang ld.so.conf ld-musl os-release lsb-release debian_version";
/// The system's programs and libraries are installed in these.
const SYSTEM_PREFIXES: [&str; 3] = ["/", "/usr", "/usr/local"];
/// The folders of an installation. Any other folder beside them, such as `/usr/src`, may hold anything.
const INSTALLED: &str = "bin lib lib32 lib64 libexec include Cellar";
/// The programs that a compiler or a sanitizer may start, or that we start beside them.
const HELPERS: [&str; 4] = ["as", "ld", "addr2line", "llvm-symbolizer"];
const SEARCH_PATHS: &str = "LIBRARY_PATH CPATH C_INCLUDE_PATH COMPILER_PATH GCC_EXEC_PREFIX";

pub struct Readable {
    pub by_runs: Vec<PathBuf>,
    pub by_tools: Vec<PathBuf>,
}

impl Readable {
    /// Leaves out the home folder, the temporary folder, our own binary and each path in `private`.
    /// `unconfined` asks the compiler where it is installed.
    pub fn new(toolchain: &Toolchain, unconfined: &dyn Runner, private: &[PathBuf]) -> Self {
        let words = || chain(toolchain.build.words(), toolchain.launch.words());
        let words = Vec::from_iter(words().map(|word| word.to_string_lossy()));
        let programs = chain(words.iter().map(AsRef::as_ref), HELPERS).filter_map(found_on_path);
        let java = in_variables("JAVA_HOME").map(|home| home.join("bin"));
        let programs = chain(programs, search_dirs(toolchain, unconfined)).collect_vec();
        let parts = chain(programs.clone(), java);
        let prefixes = parts.flat_map(|part| prefixes_of(&part));
        let prefixes = chain(SYSTEM_PREFIXES.map(PathBuf::from), prefixes).unique();
        let installed = prefixes.flat_map(|prefix| installed_in(&prefix));
        let is_setting = |name: &str| SETTINGS.split(' ').any(|start| name.starts_with(start));
        let named = |wanted: fn(&str) -> bool| {
            let flags = words.iter().filter(move |word| wanted(word));
            flags.flat_map(|flag| paths_in(flag))
        };
        let for_runs = Vec::from_iter(chain!(
            SYSTEM.split_whitespace().map(PathBuf::from),
            entries(Path::new("/etc"), is_setting),
            installed,
            programs,
            in_variables("LD_LIBRARY_PATH"),
            named(|flag| flag.starts_with("-Wl,") || flag.contains(".so")),
        ));
        let for_tools = chain!(
            for_runs.clone(),
            named(|_| true),
            in_variables(SEARCH_PATHS)
        );
        let for_tools = for_tools.collect_vec();

        let our_binaries = for_tools.iter().map(|at| at.join(env!("CARGO_PKG_NAME")));
        let markers_paths = chain!(env::home_dir(), [env::temp_dir()], env::current_exe());
        let hidden = canonical(chain!(private.iter().cloned(), our_binaries, markers_paths));
        let visible = |paths: Vec<PathBuf>| {
            let paths = canonical(paths).into_iter();
            paths.flat_map(|path| without(path, &hidden)).collect()
        };
        Self {
            by_runs: visible(for_runs),
            by_tools: visible(for_tools),
        }
    }
}

/// Drops each path that does not exist, and the root folder.
fn canonical(paths: impl IntoIterator<Item = PathBuf>) -> Vec<PathBuf> {
    let paths = paths.into_iter().flat_map(fs::canonicalize);
    let paths = paths.filter(|path| path.parent().is_some());
    paths.unique().collect()
}

/// Landlock cannot forbid a part of what it allows, so a folder that holds a hidden path is allowed entry by entry.
fn without(path: PathBuf, hidden: &[PathBuf]) -> Vec<PathBuf> {
    if hidden.contains(&path) || path.is_symlink() {
        Vec::new()
    } else if hidden.iter().any(|inner| inner.starts_with(&path)) {
        let entries = entries(&path, |_| true).into_iter();
        entries.flat_map(|entry| without(entry, hidden)).collect()
    } else {
        vec![path]
    }
}

fn entries(folder: &Path, is_wanted: impl Fn(&str) -> bool) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let wanted = entries.filter(|entry| is_wanted(&entry.file_name().to_string_lossy()));
    wanted.map(|entry| entry.path()).collect()
}

fn installed_in(prefix: &Path) -> Vec<PathBuf> {
    if canonical(env::home_dir()) == canonical([prefix.into()]) && prefix.parent().is_some() {
        return vec![prefix.join("bin")];
    }
    // A compiler's own headers may lie in a folder such as `x86_64-conda-linux-gnu`. A JDK has a file `release`.
    let (target, is_jdk) = (
        format!("{}-", env::consts::ARCH),
        prefix.join("release").is_file(),
    );
    entries(prefix, |name| {
        INSTALLED.split(' ').contains(&name)
            || name.starts_with(&target)
            || (is_jdk && name == "conf")
    })
}

/// The installations that `part` belongs to, before and after its links are followed: `/opt/gcc` for `/opt/gcc/bin/cc`.
fn prefixes_of(part: &Path) -> Vec<PathBuf> {
    let Ok(target) = fs::canonicalize(part) else {
        return Vec::new();
    };
    let folders = chain(part.parent(), target.ancestors());
    let folders = folders.filter(|folder| folder.ends_with("bin") || folder.ends_with("lib"));
    folders.flat_map(Path::parent).map_into().collect()
}

fn found_on_path(program: &str) -> Option<PathBuf> {
    // Joining keeps an absolute path as it is.
    let places = chain(in_variables("PATH"), [PathBuf::new()]).map(|folder| folder.join(program));
    places
        .filter(|place| place.is_absolute())
        .find(|place| place.is_file())
}

fn in_variables(names: &str) -> impl Iterator<Item = PathBuf> + Clone + use<> {
    let values = names.split(' ').flat_map(env::var_os).collect_vec();
    let paths = values.iter().flat_map(env::split_paths);
    paths
        .filter(|path| path.is_absolute())
        .collect_vec()
        .into_iter()
}

/// The absolute paths in a flag such as `-I/course/include` or `-Wl,-rpath,/course/lib`.
fn paths_in(flag: &str) -> Vec<PathBuf> {
    let joined = ["-I", "-L", "-B", "-isystem", "-iquote", "-idirafter", "@"];
    let joined = joined.iter().filter_map(|start| flag.strip_prefix(start));
    let parts = chain!([flag], joined, flag.split([',', '=', ':'])).map(PathBuf::from);
    parts.filter(|path| path.is_absolute()).collect()
}

/// This finds the compiler behind a script, or behind `ccache`.
fn search_dirs(toolchain: &Toolchain, unconfined: &dyn Runner) -> Vec<PathBuf> {
    let ask = |command| {
        let purpose = "ask the compiler for its folders";
        let job = Job::new(purpose, command, Vec::new(), toolchain.build_limits);
        // A compiler that does not start is reported when it is first needed.
        unconfined.run(&job).ok()
    };
    let run = toolchain.search_dirs.clone().and_then(ask);
    let said = run
        .as_ref()
        .map(|run| decode(&run.stdout))
        .unwrap_or_default();
    said.lines().flat_map(paths_in).collect()
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_flag_names_only_absolute_paths() {
        for (flag, path) in [
            ("-I/a b", Some("/a b")),
            ("/a", Some("/a")),
            ("-Wl,-rpath,/a", Some("/a")),
            ("--sysroot=/a", Some("/a")),
            ("-Ilib/", None),
            ("-I./a", None),
        ] {
            assert_eq!(paths_in(flag).first(), path.map(PathBuf::from).as_ref());
        }
    }
}
