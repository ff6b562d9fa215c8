//! Work that is done outside the frame: on a thread or, in a browser, between frames or by a worker.

#[cfg_attr(target_family = "wasm", path = "background/browser.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "background/threads.rs")]
mod runner;

use std::sync::{Mutex, mpsc};

pub(crate) use runner::after;
pub use runner::take_turn;
use serde::{Serialize, de::DeserializeOwned};

use crate::Waker;

/// Work that would freeze a page. A browser's worker shares no memory with the page, so the job
/// and its output travel as bytes. Each is named in `web/src/worker.rs`.
pub trait Job: Serialize + DeserializeOwned + Send + 'static {
    /// Jobs of one name share a worker, which skips those that a later one has overtaken.
    const NAME: &str;
    /// What it makes.
    type Output: Serialize + DeserializeOwned + Send + 'static;

    /// Does the work.
    fn run(self) -> Self::Output;

    /// The same, as a worker does it.
    fn run_packed(job: &[u8]) -> postcard::Result<Vec<u8>> {
        postcard::to_stdvec(&postcard::from_bytes::<Self>(job)?.run())
    }
}

/// A result that is on its way.
pub struct Background<T>(Mutex<mpsc::Receiver<T>>);

/// Where that result goes. The window wakes when this is sent or dropped.
pub struct Reply<T> {
    sender: mpsc::Sender<T>,
    // Dropped after the sender, so that the frame finds the channel closed.
    _alarm: Alarm,
}

struct Alarm(Waker);

impl Drop for Alarm {
    fn drop(&mut self) {
        self.0.wake();
    }
}

impl<T> Reply<T> {
    /// Hands the result over, if it is still wanted.
    pub fn send(self, result: T) {
        self.sender.send(result).ok();
    }
}

impl<T: Send + 'static> Background<T> {
    /// Waits for the reply that `ask` is given.
    pub fn ask(waker: &Waker, ask: impl FnOnce(Reply<T>)) -> Self {
        let ((sender, receiver), _alarm) = (mpsc::channel(), Alarm(waker.clone()));
        ask(Reply { sender, _alarm });
        Self(receiver.into())
    }

    /// Starts work. In a browser, the page stands still while it runs.
    pub fn run(waker: &Waker, work: impl FnOnce() -> T + Send + 'static) -> Self {
        Self::ask(waker, |reply| runner::spawn(|| reply.send(work())))
    }

    /// Starts a job, and passes its output through `then`.
    pub fn job<J: Job>(
        waker: &Waker,
        job: J,
        then: impl FnOnce(J::Output) -> T + Send + 'static,
    ) -> Self {
        Self::ask(waker, |reply| {
            runner::job(job, |made| reply.send(then(made)))
        })
    }

    /// Empties the slot once its work has ended. The inner `None` means that no result came of it.
    pub fn take_ended(slot: &mut Option<Self>) -> Option<Option<T>> {
        match slot.as_mut()?.0.get_mut().ok()?.try_recv() {
            Err(mpsc::TryRecvError::Empty) => None,
            ended => slot.take().and(Some(ended.ok())),
        }
    }
}

/// For `#[serde(with)]` on a [`Job`]'s field of a type that only text can hold, such as an `Edit`.
pub mod as_ron {
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

    #[allow(missing_docs)]
    pub fn serialize<S: Serializer>(value: &impl Serialize, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(&ron::to_string(value).map_err(ser::Error::custom)?)
    }

    #[allow(missing_docs)]
    pub fn deserialize<'a, T: de::DeserializeOwned, D: Deserializer<'a>>(
        from: D,
    ) -> Result<T, D::Error> {
        ron::from_str(&String::deserialize(from)?).map_err(de::Error::custom)
    }
}
