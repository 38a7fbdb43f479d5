//! On Linux, a process's parent, group and session.
//!
//! Any of them is 0 when it lies outside our process namespace, as it may in a container. So they
//! come from `/proc`: rustix's `getsid` and `getpgid` take it for granted that an id is never 0.

use std::fs;

#[derive(Debug, PartialEq, Eq)]
pub struct ProcessIds {
    pub parent: u32,
    pub group: u32,
    pub session: u32,
}

impl ProcessIds {
    /// `None` if the process has gone.
    pub fn of(id: u32) -> Option<Self> {
        let stat = fs::read(format!("/proc/{id}/stat")).ok()?;
        Self::parse(&String::from_utf8_lossy(&stat))
    }

    fn parse(stat: &str) -> Option<Self> {
        // The program's name, in brackets, may hold anything. A letter for its state comes next.
        let mut fields = stat.rsplit_once(')')?.1.split_whitespace().skip(1);
        let mut next_id = || fields.next()?.parse().ok();
        Some(Self {
            parent: next_id()?,
            group: next_id()?,
            session: next_id()?,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::ProcessIds;

    #[test]
    fn our_parent_is_read_from_proc() {
        assert_eq!(
            ProcessIds::of(std::process::id()).unwrap().parent,
            std::os::unix::process::parent_id()
        );
    }

    #[test]
    fn a_name_may_look_like_fields_and_an_id_may_be_0() {
        assert_eq!(
            ProcessIds::parse("9 (a) S 4 5 6) R 7 8 0 34816 -1"),
            Some(ProcessIds {
                parent: 7,
                group: 8,
                session: 0
            })
        );
    }
}
