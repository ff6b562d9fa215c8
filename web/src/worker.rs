//! What a worker runs. It is a second copy of the same program, with no window.

use chicane_core::Job;
use chicane_panels::{BuildJob, CheckJob, SketchJob};
use chicane_reload::BakeJob;
use wasm_bindgen::prelude::*;

/// Does a job, and returns its output.
#[wasm_bindgen]
pub fn work(name: &str, job: &[u8]) -> Result<Vec<u8>, JsError> {
    Ok(match name {
        BakeJob::NAME => BakeJob::run_packed(job)?,
        BuildJob::NAME => BuildJob::run_packed(job)?,
        CheckJob::NAME => CheckJob::run_packed(job)?,
        SketchJob::NAME => SketchJob::run_packed(job)?,
        _ => return Err(JsError::new(&format!("there is no job called {name}"))),
    })
}
