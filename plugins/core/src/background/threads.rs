//! On the desktop, all work gets a thread.

use std::{thread, time::Duration};

use super::Job;

pub(super) fn spawn(work: impl FnOnce() + Send + 'static) {
    thread::spawn(work);
}

pub(crate) fn after(delay: Duration, work: impl FnOnce() + Send + 'static) {
    spawn(move || {
        thread::sleep(delay);
        work();
    });
}

pub(super) fn job<J: Job>(job: J, done: impl FnOnce(J::Output) + Send + 'static) {
    spawn(|| done(job.run()));
}

/// Await it first in each of a pool's many small tasks. In a browser they would otherwise all run
/// before the next frame.
pub async fn take_turn() {}
