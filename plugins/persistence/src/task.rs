//! The one piece of long work that is running on another thread.

use std::{
    collections::VecDeque,
    path::PathBuf,
    sync::{Mutex, mpsc},
    thread,
    time::{Duration, Instant},
};

use bevy::prelude::*;
use chicane_core::Waker;
use chicane_document::{Applied, Document, OpenError, Outside, Progress, Report, SaveError, Saved};

pub(crate) enum Outcome {
    Opened(Result<Box<Document>, OpenError>),
    Applied(PathBuf, Result<Box<Applied>, OpenError>),
    Saved(Result<Saved, SaveError>),
    Checked(Result<Option<Outside>, OpenError>),
    Verified(Report),
    Finished(Finish),
    Crashed(String),
}

/// File work runs one piece at a time, so a save never races a reload.
#[derive(Resource, Default)]
pub struct Task(Option<Running>);

pub(crate) type Finish = Box<dyn FnOnce(&mut World) + Send>;
type Work = Box<dyn FnOnce(&Progress) -> Finish + Send + Sync>;

/// Long work that other plugins want done as the [`Task`], with its progress bar and its Cancel.
#[derive(Resource, Default)]
pub struct Errands(VecDeque<(String, Work, bool)>);

impl Errands {
    /// Queues work. It runs on another thread, and what it returns runs in the app.
    pub fn run<F: FnOnce(&mut World) + Send + 'static>(
        &mut self,
        label: impl Into<String>,
        work: impl FnOnce(&Progress) -> F + Send + Sync + 'static,
    ) {
        self.0.push_back((
            label.into(),
            Box::new(|progress| Box::new(work(progress))),
            false,
        ));
    }

    /// The same for work that writes files, which is waited for even after Cancel.
    pub fn write<F: FnOnce(&mut World) + Send + 'static>(
        &mut self,
        label: impl Into<String>,
        work: impl FnOnce(&Progress) -> F + Send + Sync + 'static,
    ) {
        self.run(label, work);
        self.0
            .back_mut()
            .into_iter()
            .for_each(|errand| errand.2 = true);
    }

    pub(crate) fn start_next(&mut self, task: &mut Task, waker: &Waker) {
        if let Some((label, work, writes)) = self.0.pop_front() {
            task.start(label, waker, |progress| Outcome::Finished(work(progress)));
            if writes {
                task.mark_as_writing();
            }
        }
    }
}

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
