//! Run, pause and speed.

use std::time::Duration;

const MOVES_A_SECOND: [u32; 8] = [1, 2, 5, 10, 20, 50, 200, 1000];
/// Faster than this, a frame shows several moves.
const FRAMES_A_SECOND: u32 = 50;

#[derive(Debug, Clone, Copy)]
pub struct Pace {
    pub is_running: bool,
    speed: usize,
}

impl Pace {
    pub const KEYS: &str = "p+=-";
    pub const HINTS: [(&str, &str); 2] = [("p", "run/pause"), ("+ -", "speed")];

    pub fn new(is_running: bool) -> Self {
        Self {
            is_running,
            speed: 3,
        }
    }

    pub fn press(&mut self, key: char) {
        match key {
            'p' => self.is_running = !self.is_running,
            '+' | '=' => self.speed = (self.speed + 1).min(MOVES_A_SECOND.len() - 1),
            '-' => self.speed = self.speed.saturating_sub(1),
            _ => {}
        }
    }

    pub fn interval(self) -> Option<Duration> {
        self.is_running
            .then(|| Duration::from_secs(1) / MOVES_A_SECOND[self.speed].min(FRAMES_A_SECOND))
    }

    pub fn moves_a_tick(self) -> u32 {
        if self.is_running {
            MOVES_A_SECOND[self.speed].div_ceil(FRAMES_A_SECOND)
        } else {
            0
        }
    }

    pub fn label(self) -> String {
        let state = if self.is_running { "running" } else { "paused" };
        format!("{state} {}/s", MOVES_A_SECOND[self.speed])
    }
}
