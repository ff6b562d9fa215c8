//! A page has one thread. Work runs between its frames, and jobs go to workers.

use std::time::Duration;

use js_sys::{Promise, futures::JsFuture};
use wasm_bindgen::prelude::*;

use super::Job;

#[wasm_bindgen(raw_module = "./work.js")]
extern "C" {
    #[wasm_bindgen(js_name = setTimer)]
    fn set_timer(work: JsValue, milliseconds: f64);
    #[wasm_bindgen(js_name = runBusy)]
    fn run_busy(work: JsValue);
    #[wasm_bindgen(js_name = nextTurn)]
    fn next_turn() -> Promise;
    #[wasm_bindgen(js_name = sendJob)]
    fn send_job(name: &str, job: Vec<u8>, done: JsValue);
}

pub(super) fn spawn(work: impl FnOnce() + 'static) {
    run_busy(Closure::once_into_js(work));
}

pub(crate) fn after(delay: Duration, work: impl FnOnce() + 'static) {
    set_timer(Closure::once_into_js(work), delay.as_secs_f64() * 1e3);
}

pub(super) fn job<J: Job>(job: J, done: impl FnOnce(J::Output) + 'static) {
    let unpack = |made: Option<Vec<u8>>| {
        if let Some(Ok(output)) = made.as_deref().map(postcard::from_bytes) {
            done(output);
        }
    };
    if let Ok(job) = postcard::to_stdvec(&job) {
        send_job(J::NAME, job, Closure::once_into_js(unpack));
    }
}

/// Await it first in each of a pool's many small tasks. They would otherwise all run before the
/// next frame.
pub async fn take_turn() {
    JsFuture::from(next_turn()).await.ok();
}
