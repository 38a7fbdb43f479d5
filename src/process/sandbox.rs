//! Confines a child on Linux. Landlock guards files and signals, and a seccomp filter guards the rest.

use std::io;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, PathBeneath, PathFd, Ruleset, RulesetAttr,
    RulesetCreated, RulesetCreatedAttr, Scope, path_beneath_rules,
};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};

/// An older kernel enforces as much of this version as it has.
const VERSION: ABI = ABI::V6;

/// These calls open a socket, or read the kernel's keyring.
const NEVER: &[libc::c_long] = &[libc::SYS_socket, libc::SYS_io_uring_setup, libc::SYS_keyctl];
/// These calls change a file's mode or owner, which Landlock allows anywhere. A linker needs them.
const ONLY_FOR_TOOLS: &[libc::c_long] = &[
    #[cfg(target_arch = "x86_64")]
    libc::SYS_chmod,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_chown,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_lchown,
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    libc::SYS_fchown,
    libc::SYS_fchownat,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    452, // fchmodat2
    463, // setxattrat
];
/// On x86-64, each call has a second number with this bit set.
const X32: i64 = 1 << 30;

/// The filters for a run and for a tool. `None` on a processor that `seccompiler` does not know.
static FILTERS: LazyLock<Option<[BpfProgram; 2]>> =
    LazyLock::new(|| Some([filter(ONLY_FOR_TOOLS).ok()?, filter(&[]).ok()?]));

pub fn has_sandbox() -> bool {
    kernel_guards(AccessFs::Execute) && FILTERS.is_some()
}

fn kernel_guards(access: AccessFs) -> bool {
    let ruleset = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    ruleset.handle_access(access).is_ok()
}

/// The child may change only what is in `folder`, and may also read and run what is in `readable`.
pub fn confine(
    command: &mut Command,
    folder: &Path,
    readable: &[PathBuf],
    is_tool: bool,
) -> io::Result<()> {
    let mut ruleset = Some(ruleset(folder, readable).map_err(io::Error::other)?);
    let filter = &FILTERS.as_ref().ok_or(io::ErrorKind::Unsupported)?[usize::from(is_tool)];
    let in_the_child = move || {
        let is_confined = (ruleset.take()).is_some_and(|ruleset| ruleset.restrict_self().is_ok())
            && seccompiler::apply_filter(filter).is_ok();
        is_confined
            .then_some(())
            .ok_or_else(io::Error::last_os_error)
    };
    #[allow(unsafe_code, reason = "only the child may be confined")]
    // SAFETY: the closure makes only system calls. It does not allocate or take a lock.
    unsafe {
        command.pre_exec(in_the_child);
    }
    Ok(())
}

fn ruleset(
    folder: &Path,
    readable: &[PathBuf],
) -> Result<RulesetCreated, Box<dyn std::error::Error + Send + Sync>> {
    let everything = AccessFs::from_all(VERSION);
    // With a device of its own making, root could read the whole disk.
    let in_folder = everything & !(AccessFs::MakeBlock | AccessFs::MakeChar);
    Ok(Ruleset::default()
        .handle_access(everything)?
        .scope(Scope::from_all(VERSION))?
        .create()?
        .add_rule(PathBeneath::new(PathFd::new(folder)?, in_folder))?
        .add_rules(path_beneath_rules(["/dev/null"], everything))?
        .add_rules(path_beneath_rules(readable, AccessFs::from_read(VERSION)))?)
}

/// Each call that the filter refuses fails with "Permission denied".
fn filter(also_refused: &[libc::c_long]) -> Result<BpfProgram, seccompiler::BackendError> {
    let when = |argument, test, value| {
        let condition = SeccompCondition::new(argument, SeccompCmpArgLen::Dword, test, value)?;
        SeccompRule::new(vec![condition]).map(|rule| vec![rule])
    };
    let truncate = (!kernel_guards(AccessFs::Truncate)).then_some(&libc::SYS_truncate);
    let always = NEVER.iter().chain(also_refused).chain(truncate);
    let datagram = libc::SOCK_DGRAM as u64;
    let rules = always.map(|&call| (call, Vec::new())).chain([
        // Java needs a pair of stream sockets. A datagram socket could send to any other.
        (
            libc::SYS_socketpair,
            when(1, SeccompCmpOp::MaskedEq(datagram), datagram)?,
        ),
        // A lower limit can end another process.
        (libc::SYS_prlimit64, when(0, SeccompCmpOp::Ne, 0)?),
    ]);
    let rules = rules.flat_map(|(call, rule)| [0, X32].map(|bit| (call | bit, rule.clone())));
    SeccompFilter::new(
        rules.collect(),
        SeccompAction::Allow,
        SeccompAction::Errno(libc::EACCES as u32),
        std::env::consts::ARCH.try_into()?,
    )?
    .try_into()
}
