//! The one piece of long work that is running outside the frame.

use std::{collections::VecDeque, path::PathBuf, time::Duration};

use bevy::{
    platform::{cell::SyncCell, time::Instant},
    prelude::*,
};
use chicane_core::{Background, Job, Waker};
use chicane_document::{Applied, Document, OpenError, Outside, Progress, Report, SaveError, Saved};

use crate::{Delivery, FileAccess};

pub(crate) enum Outcome {
    Opened(Result<Box<Document>, OpenError>),
    Applied(PathBuf, Result<Box<Applied>, OpenError>),
    Saved(Result<Saved, SaveError>),
    Checked(Result<Option<Outside>, OpenError>),
    Verified(Report),
    Finished(Finish),
    /// The work came to nothing, as these words say.
    Failed(String),
}

/// File work runs one piece at a time, so a save never races a reload.
#[derive(Resource, Default)]
pub struct Task(Option<Running>);

pub(crate) type Finish = Box<dyn FnOnce(&mut World) + Send>;
type Start = Box<dyn FnOnce(Progress, &Waker) -> Background<Outcome> + Send + Sync>;

/// Long work that other plugins want done as the [`Task`], with its progress bar and its Cancel.
#[derive(Resource, Default)]
pub struct Errands(VecDeque<(String, Start, bool)>);

impl Errands {
    /// Queues work. It runs outside the frame, and what it returns runs in the app.
    pub fn run<F: FnOnce(&mut World) + Send + 'static>(
        &mut self,
        label: impl Into<String>,
        work: impl FnOnce(&Progress) -> F + Send + Sync + 'static,
    ) {
        let start = |progress: Progress, waker: &Waker| {
            Background::run(waker, move || Outcome::Finished(Box::new(work(&progress))))
        };
        self.0.push_back((label.into(), Box::new(start), false));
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

    /// Queues a job, whose output `finish` takes in the app.
    pub fn job<J: Job>(
        &mut self,
        label: impl Into<String>,
        job: impl FnOnce(Progress) -> J + Send + Sync + 'static,
        finish: impl FnOnce(&mut World, J::Output) + Send + Sync + 'static,
    ) {
        let then = |made| Outcome::Finished(Box::new(|world| finish(world, made)));
        let start = |progress, waker: &Waker| Background::job(waker, job(progress), then);
        self.0.push_back((label.into(), Box::new(start), false));
    }

    pub(crate) fn start_next(&mut self, task: &mut Task, waker: &Waker) {
        if let Some((label, start, writes)) = self.0.pop_front() {
            task.begin(label, |progress| start(progress, waker));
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
    work: Option<Background<Outcome>>,
    /// In a browser, what was written is not saved until the page has delivered it.
    delivery: Option<Background<Result<Delivery, String>>>,
    held: SyncCell<Option<Outcome>>,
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
        self.begin(label, |progress| {
            Background::run(waker, move || work(&progress))
        });
    }

    fn begin(&mut self, label: String, start: impl FnOnce(Progress) -> Background<Outcome>) {
        let progress = Progress::default();
        self.0 = Some(Running {
            label,
            work: Some(start(progress.clone())),
            progress,
            started: Instant::now(),
            writes: false,
            delivery: None,
            held: SyncCell::new(None),
        });
    }

    pub(crate) fn take_outcome(
        &mut self,
        access: &FileAccess,
        waker: &Waker,
    ) -> Option<(Outcome, Option<Delivery>)> {
        let running = self.0.as_mut()?;
        if let Some(ended) = Background::take_ended(&mut running.work) {
            *running.held.get() = ended;
            let page = access.0.as_ref().filter(|_| running.writes);
            running.delivery = page.map(|page| Background::ask(waker, |it| page.deliver(it)));
        }
        let delivered = Background::take_ended(&mut running.delivery);
        let mut ended = (self.0).take_if(|it| it.work.is_none() && it.delivery.is_none())?;
        let failure = match (ended.held.get().take(), delivered) {
            (Some(outcome), None) => return Some((outcome, None)),
            (Some(outcome), Some(Some(Ok(delivery)))) => return Some((outcome, Some(delivery))),
            (_, Some(Some(Err(cause)))) => format!("failed: {cause}"),
            _ => "stopped on a fault in Chicane. The open track is unharmed.".into(),
        };
        Some((Outcome::Failed(format!("{} {failure}", ended.label)), None))
    }
}
