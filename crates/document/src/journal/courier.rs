//! Takes messages to the writer.

use super::writer::{Message, Writer};

/// The writer has a thread, so that editing never waits for the disk.
#[cfg(not(target_family = "wasm"))]
pub(super) struct Courier(std::sync::mpsc::Sender<Message>);

#[cfg(not(target_family = "wasm"))]
impl Courier {
    pub fn start(writer: impl Fn() -> Writer) -> Self {
        use std::{sync::mpsc, thread, time::Duration};

        const RETRY: Duration = Duration::from_secs(1);
        let ((messages, inbox), mut own) = (mpsc::channel(), writer());
        let run = move || {
            loop {
                let patience = if own.is_behind() {
                    RETRY
                } else {
                    Duration::MAX
                };
                let first = match inbox.recv_timeout(patience) {
                    Err(mpsc::RecvTimeoutError::Disconnected) => return,
                    received => received.ok(),
                };
                if own
                    .take(first.into_iter().chain(inbox.try_iter()))
                    .is_break()
                {
                    return;
                }
            }
        };
        if let Err(cause) = thread::Builder::new().name("journal".into()).spawn(run) {
            writer().report(cause);
        }
        Self(messages)
    }

    pub fn send(&mut self, message: Message) {
        // The writer is only missing if it never started, which was reported then.
        self.0.send(message).ok();
    }
}

/// A browser has no threads, and its files are in memory, so the writer works at once.
#[cfg(target_family = "wasm")]
pub(super) struct Courier(Writer);

#[cfg(target_family = "wasm")]
impl Courier {
    pub fn start(writer: impl Fn() -> Writer) -> Self {
        Self(writer())
    }

    pub fn send(&mut self, message: Message) {
        _ = self.0.take([message]);
    }
}

impl std::fmt::Debug for Courier {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("Courier")
    }
}
