//! On Linux, what `/proc` says of a process and its descendants.

use std::fs;
use std::path::Path;
use std::sync::LazyLock;
use std::time::Duration;

use super::meter::{MAX_PROCESSES, Usage};

/// An id is 0 when it lies outside our process namespace, as it may in a container. That is why
/// ids come from here: rustix's `getsid` and `getpgid` take it for granted that one is never 0.
#[derive(Debug, PartialEq, Eq)]
pub struct Stat {
    pub parent: u32,
    pub group: u32,
    pub session: u32,
    /// It is running, or waiting for a core or a disk.
    is_runnable: bool,
    /// The processor time of all its threads, and of the children that it has waited for.
    ticks: u64,
    threads: u64,
}

impl Stat {
    /// `None` if the process has gone.
    pub fn of(id: u32) -> Option<Self> {
        Self::read(&format!("/proc/{id}/stat"))
    }

    fn read(path: &str) -> Option<Self> {
        Self::parse(&String::from_utf8_lossy(&fs::read(path).ok()?))
    }

    fn parse(stat: &str) -> Option<Self> {
        // The program's name, in brackets, may hold anything.
        let fields: Vec<_> = stat.rsplit_once(')')?.1.split_whitespace().collect();
        // Numbered as in proc(5).
        let field = |number: usize| fields.get(number - 3).copied();
        let count = |number| field(number)?.parse::<u64>().ok();
        Some(Self {
            is_runnable: matches!(field(3)?, "R" | "D"),
            parent: field(4)?.parse().ok()?,
            group: field(5)?.parse().ok()?,
            session: field(6)?.parse().ok()?,
            ticks: (14..=17).map(count).sum::<Option<u64>>()?,
            threads: count(20)?,
        })
    }
}

/// Of `root` and all its descendants. `None` where `/proc` is missing, or is another namespace's.
pub fn usage(root: u32) -> Option<Usage> {
    static PROC_IS_OURS: LazyLock<bool> = LazyLock::new(|| {
        fs::read_link("/proc/self").is_ok_and(|us| us == Path::new(&std::process::id().to_string()))
    });
    if !*PROC_IS_OURS {
        return None;
    }
    let (mut usage, mut ticks, mut unread) = (Usage::default(), 0, vec![root]);
    // A parent is read before its children, so one that ends meanwhile is not counted twice.
    while let Some(id) = unread.pop()
        && usage.processes <= MAX_PROCESSES
    {
        let Some(stat) = Stat::of(id) else {
            // It has just ended, or we have no file descriptor to spare. Neither shows it asleep.
            usage.is_runnable = true;
            continue;
        };
        usage.processes += 1;
        usage.is_runnable |= stat.is_runnable;
        ticks += stat.ticks;
        unread.extend(children(id, id));
        if stat.threads > 1 {
            for thread in ids_in(&format!("/proc/{id}/task")).filter(|&thread| thread != id) {
                let stat = Stat::read(&format!("/proc/{id}/task/{thread}/stat"));
                usage.is_runnable |= stat.is_none_or(|stat| stat.is_runnable);
                unread.extend(children(id, thread));
            }
        }
    }
    usage.processor_time =
        Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second());
    Some(usage)
}

/// Those that one thread of a process started or adopted.
pub fn children(id: u32, thread: u32) -> Vec<u32> {
    static KERNEL_LISTS_THEM: LazyLock<bool> =
        LazyLock::new(|| Path::new("/proc/thread-self/children").exists());
    if *KERNEL_LISTS_THEM {
        let list = fs::read_to_string(format!("/proc/{id}/task/{thread}/children"));
        let list = list.unwrap_or_default();
        list.split_whitespace().flat_map(str::parse).collect()
    } else if thread == id {
        ids_in("/proc")
            .filter(|&other| Stat::of(other).is_some_and(|stat| stat.parent == id))
            .collect()
    } else {
        Vec::new()
    }
}

fn ids_in(folder: &str) -> impl Iterator<Item = u32> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok())
}

#[cfg(test)]
mod tests {
    use super::Stat;

    #[test]
    fn our_parent_is_read_from_proc() {
        assert_eq!(
            Stat::of(std::process::id()).unwrap().parent,
            std::os::unix::process::parent_id()
        );
    }

    #[test]
    fn a_name_may_look_like_fields_and_an_id_may_be_0() {
        assert_eq!(
            Stat::parse("9 (a) S 4 5 6) R 7 8 0 34816 -1 4194304 90 0 0 0 1 20 300 4000 20 0 3 0"),
            Some(Stat {
                parent: 7,
                group: 8,
                session: 0,
                is_runnable: true,
                ticks: 4321,
                threads: 3,
            })
        );
    }
}
