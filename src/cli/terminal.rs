//! The whole terminal as a screen, given back as it was on every way out.

use std::io::{self, IsTerminal, Stdout};
use std::mem::ManuallyDrop;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use ratatui::Frame;
use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};
use ratatui::crossterm::{cursor, execute, terminal};

use crate::process::interrupt;

/// How soon a signal is noticed.
const SIGNAL_POLL: Duration = Duration::from_millis(50);

pub enum Input {
    Key(KeyCode),
    /// The time passed, or the terminal changed size.
    Redraw,
    /// Ctrl-C, or a signal to end.
    Interrupt,
}

pub struct Screen {
    /// Never dropped: its own tidying up panics if the terminal has gone, and [`Restorer`] does the same work.
    terminal: ManuallyDrop<ratatui::Terminal<CrosstermBackend<Stdout>>>,
    events: Receiver<Event>,
    _restorer: Restorer,
}

impl Screen {
    /// `otherwise` says what to do where there is no terminal.
    pub fn open(otherwise: &str) -> Result<Self> {
        if !io::stdout().is_terminal() {
            bail!("this needs a terminal; {otherwise}");
        }
        interrupt::defer()?;
        let report_panic = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            drop(Restorer);
            report_panic(panic);
        }));
        terminal::enable_raw_mode()
            .with_context(|| format!("cannot take over the terminal; {otherwise}"))?;
        let restorer = Restorer;
        execute!(
            io::stdout(),
            terminal::EnterAlternateScreen,
            terminal::Clear(terminal::ClearType::All)
        )?;
        // Reading never returns once the terminal has hung up, so it has a thread that can be left behind.
        let (sender, events) = mpsc::channel();
        thread::Builder::new()
            .spawn(move || while event::read().is_ok_and(|event| sender.send(event).is_ok()) {})?;
        let terminal = ratatui::Terminal::new(CrosstermBackend::new(io::stdout()))?;
        Ok(Self {
            terminal: ManuallyDrop::new(terminal),
            events,
            _restorer: restorer,
        })
    }

    pub fn draw(&mut self, render: impl FnOnce(&mut Frame)) -> Result<()> {
        self.terminal
            .draw(render)
            .map(drop)
            .context("cannot draw on the terminal")
    }

    /// Waits for a key, until `deadline` if there is one.
    pub fn wait(&self, deadline: Option<Instant>) -> Input {
        while !interrupt::requested() {
            let left = deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
            let timeout = left.map_or(SIGNAL_POLL, |left| left.min(SIGNAL_POLL));
            match self.events.recv_timeout(timeout) {
                Ok(Event::Key(key)) if key.kind == KeyEventKind::Release => {}
                Ok(Event::Key(key)) if !key.modifiers.contains(KeyModifiers::CONTROL) => {
                    return Input::Key(key.code);
                }
                Ok(Event::Key(key)) if key.code == KeyCode::Char('c') => break,
                Ok(Event::Resize(..)) => return Input::Redraw,
                Err(RecvTimeoutError::Disconnected) => break,
                _ if left.is_some_and(|left| left <= SIGNAL_POLL) => return Input::Redraw,
                _ => {}
            }
        }
        Input::Interrupt
    }
}

struct Restorer;

impl Drop for Restorer {
    fn drop(&mut self) {
        let _ = execute!(io::stdout(), terminal::LeaveAlternateScreen, cursor::Show);
        let _ = terminal::disable_raw_mode();
    }
}
