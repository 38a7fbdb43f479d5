//! The binary on a real pseudo-terminal, with an emulator to read its screen.

use std::fs::File;
use std::io::{Read, Write};
use std::num::NonZeroU16;
use std::process::{Child, ExitStatus};
use std::sync::{Arc, Mutex};
use std::thread;

use rustix::process::{Pid, Signal, kill_process};
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{LocalModes, Winsize, tcgetattr, tcsetwinsize};

use crate::scratch::{BINARY, Scratch, wait_until, with_default_signals};

pub struct Terminal {
    child: Child,
    master: File,
    emulator: Arc<Mutex<vt100::Parser>>,
}

impl Terminal {
    /// It is 80 by 24.
    pub fn run(scratch: &Scratch, environment: &[(&str, &str)], arguments: &str) -> Self {
        Self::run_program(scratch, environment, BINARY, arguments)
    }

    pub fn run_program(
        scratch: &Scratch,
        environment: &[(&str, &str)],
        program: &str,
        arguments: &str,
    ) -> Self {
        let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
        let master = File::from(pty::openpt(flags).unwrap());
        pty::unlockpt(&master).unwrap();
        set_size(&master, 80, 24);
        let slave = File::from(pty::ioctl_tiocgptpeer(&master, flags).unwrap());
        // setsid makes it the program's controlling terminal, which brings Ctrl-C and resizing.
        let mut command = with_default_signals("setsid");
        command
            .args(["--ctty", program])
            .args(shlex::split(arguments).unwrap())
            .current_dir(scratch.path(""));
        command
            .env_clear()
            .env("PATH", std::env::var("PATH").unwrap())
            .env("TERM", "xterm-256color")
            .envs(environment.iter().copied());
        let child = command
            .stdin(slave.try_clone().unwrap())
            .stdout(slave.try_clone().unwrap())
            .stderr(slave)
            .spawn()
            .unwrap();

        let emulator = Arc::new(Mutex::new(vt100::Parser::new(
            above_zero(24),
            above_zero(80),
            0,
        )));
        let (fed, mut output) = (Arc::clone(&emulator), master.try_clone().unwrap());
        thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(length @ 1..) = output.read(&mut buffer) {
                fed.lock().unwrap().process(&buffer[..length]);
            }
        });
        Self {
            child,
            master,
            emulator,
        }
    }

    pub fn screen(&self) -> vt100::Screen {
        self.emulator.lock().unwrap().screen().clone()
    }

    #[track_caller]
    pub fn wait_for(&self, text: &str) {
        wait_until(text, || self.screen().contents().contains(text));
    }

    pub fn press(&mut self, keys: &str) {
        self.master.write_all(keys.as_bytes()).unwrap();
    }

    pub fn resize(&self, cols: u16, rows: u16) {
        self.emulator
            .lock()
            .unwrap()
            .screen_mut()
            .set_size(above_zero(rows), above_zero(cols));
        set_size(&self.master, cols, rows);
    }

    pub fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
    }

    /// Also asserts that the terminal is as the program found it.
    #[track_caller]
    pub fn assert_ends_with(&mut self, status: i32) {
        assert_eq!(self.wait_until_restored().code(), Some(status));
    }

    /// Waits for the program's end, and asserts that the terminal is as it found it.
    #[track_caller]
    pub fn wait_until_restored(&mut self) -> ExitStatus {
        wait_until("the program to end", || {
            self.child.try_wait().unwrap().is_some()
        });
        wait_until("the usual screen and cursor", || {
            !self.screen().alternate_screen() && !self.screen().hide_cursor()
        });
        assert!(
            tcgetattr(&self.master)
                .unwrap()
                .local_modes
                .contains(LocalModes::ECHO | LocalModes::ICANON)
        );
        self.child.wait().unwrap()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn above_zero(count: u16) -> NonZeroU16 {
    count.try_into().unwrap()
}

fn set_size(master: &File, ws_col: u16, ws_row: u16) {
    tcsetwinsize(
        master,
        Winsize {
            ws_row,
            ws_col,
            ws_xpixel: 0,
            ws_ypixel: 0,
        },
    )
    .unwrap();
}
