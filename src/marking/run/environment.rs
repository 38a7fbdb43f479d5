//! The environment of builds and runs. A grade must not depend on the marker's own variables.

use std::path::Path;
use std::process::Command;

/// What compilers, sandboxes and Windows need to start. A final `*` stands for any ending.
const KEPT: &str = "PATH HOME USER LOGNAME XDG_* DBUS_SESSION_BUS_ADDRESS \
    LD_LIBRARY_PATH DYLD_LIBRARY_PATH LIBRARY_PATH CPATH C_INCLUDE_PATH COMPILER_PATH GCC_EXEC_PREFIX \
    JAVA_HOME SDKROOT DEVELOPER_DIR NIX_* CONDA_* CCACHE_* DOCKER_* CONTAINER* APPTAINER* SINGULARITY* \
    WINE* SYSTEMROOT SYSTEMDRIVE WINDIR COMSPEC PATHEXT USERPROFILE LOCALAPPDATA";

/// These variables change what a program, a compiler or a sanitizer does, and are never passed on.
const HARMFUL: &str = "LD_PRELOAD LD_AUDIT LD_DEBUG* DYLD_INSERT_LIBRARIES _STDBUF_* MALLOC_* \
    GLIBC_TUNABLES ASAN_* UBSAN_* LSAN_* JAVA_TOOL_OPTIONS JDK_JAVA* _JAVA_OPTIONS CLASSPATH LANGUAGE \
    GCC_COLORS CCC_OVERRIDE_OPTIONS";

fn is_listed(name: &str, list: &str) -> bool {
    list.split(' ').any(|entry| match entry.strip_suffix('*') {
        Some(start) => name.starts_with(start),
        None => name == entry,
    })
}

/// `is_wide` passes on every variable that is not known to do harm.
pub fn set_environment(command: &mut Command, folder: &Path, is_wide: bool) {
    for (name, _) in std::env::vars_os() {
        let upper = name.to_string_lossy().to_uppercase();
        if is_listed(&upper, HARMFUL) || !(is_wide || is_listed(&upper, KEPT)) {
            command.env_remove(name);
        }
    }
    // Temporary files go with the folder, and a compiler's messages stay in the English that we read.
    let temporary = if cfg!(windows) { "TMP" } else { "TMPDIR" };
    command.env(temporary, folder).env("LC_ALL", "C");
    // A compiler's cache would be shared by the whole class, and lies outside the sandbox.
    command.env("CCACHE_DISABLE", "1");
}
