//! How far a long piece of work has come, and the means to stop it.

use std::{
    ops::ControlFlow,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

/// Shared between the thread that works and the one that watches. Clones see the same work.
#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<Mutex<State>>);

#[derive(Debug, Default)]
struct State {
    stage: &'static str,
    fraction: f32,
    cancelled: bool,
}

/// The work was asked to stop.
pub(crate) struct Cancelled;

impl Progress {
    /// How much is done, from 0 to 1.
    pub fn fraction(&self) -> f32 {
        self.state().fraction
    }

    /// What is being done, in a word or two.
    pub fn stage(&self) -> String {
        self.state().stage.to_owned()
    }

    /// Stops the work before its next stage.
    pub fn cancel(&self) {
        self.state().cancelled = true;
    }

    /// Says how far work outside this crate has come. Breaks once it is cancelled.
    pub fn report(&self, stage: &'static str, fraction: f32) -> ControlFlow<()> {
        self.enter(stage, fraction)
            .map_or(ControlFlow::Break(()), ControlFlow::Continue)
    }

    pub(crate) fn enter(&self, stage: &'static str, fraction: f32) -> Result<(), Cancelled> {
        let mut state = self.state();
        if state.cancelled {
            return Err(Cancelled);
        }
        (state.stage, state.fraction) = (stage, fraction);
        Ok(())
    }

    pub(crate) fn finish(&self) {
        let mut state = self.state();
        (state.stage, state.fraction) = ("Done", 1.0);
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
