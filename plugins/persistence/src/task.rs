//! The one piece of file work that is running on another thread.

use std::{
    sync::{Mutex, mpsc},
    thread,
    time::{Duration, Instant},
};

use bevy::prelude::*;
use chicane_core::Waker;
use chicane_document::{Document, OpenError, Outside, Progress, Report, SaveError, Saved};

pub(crate) enum Outcome {
    Opened(Result<Document, OpenError>),
    Saved(Result<Saved, SaveError>),
    Checked(Result<Option<Outside>, OpenError>),
    Verified(Report),
    Crashed(String),
}

/// File work runs one piece at a time, so a save never races a reload.
#[derive(Resource, Default)]
pub struct Task(Option<Running>);

struct Running {
    label: String,
    progress: Progress,
    started: Instant,
    writes: bool,
    outcome: Mutex<mpsc::Receiver<Outcome>>,
}

impl Task {
    /// Whether something is running.
    pub fn is_running(&self) -> bool {
        self.0.is_some()
    }

    /// The name and progress of work that has lasted long enough to be worth showing.
    pub fn slow(&self) -> Option<(&str, &Progress)> {
        let running = self
            .0
            .as_ref()
            .filter(|running| running.started.elapsed() > Duration::from_millis(150))?;
        Some((&running.label, &running.progress))
    }

    /// Stops the work. A save may be past stopping, so its outcome is still waited for.
    pub fn cancel(&mut self) {
        self.0.iter().for_each(|running| running.progress.cancel());
        self.0.take_if(|running| !running.writes);
    }

    /// Marks the work just started as one that writes a file.
    pub(crate) fn mark_as_writing(&mut self) {
        self.0.iter_mut().for_each(|running| running.writes = true);
    }

    pub(crate) fn start(
        &mut self,
        label: String,
        waker: &Waker,
        work: impl FnOnce(&Progress) -> Outcome + Send + 'static,
    ) {
        let (sender, receiver) = mpsc::channel();
        let (progress, waker) = (Progress::default(), waker.clone());
        let reporter = progress.clone();
        thread::spawn(move || {
            sender.send(work(&reporter)).ok();
            waker.wake();
        });
        self.0 = Some(Running {
            label,
            progress,
            started: Instant::now(),
            writes: false,
            outcome: receiver.into(),
        });
    }

    pub(crate) fn take_outcome(&mut self) -> Option<Outcome> {
        let running = self.0.as_mut()?;
        let outcome = match running.outcome.get_mut().ok()?.try_recv() {
            Ok(outcome) => outcome,
            Err(mpsc::TryRecvError::Empty) => return None,
            Err(mpsc::TryRecvError::Disconnected) => Outcome::Crashed(running.label.clone()),
        };
        self.0 = None;
        Some(outcome)
    }
}
