//! What some work costs, in measures that other programs on the machine hardly disturb.

use std::{cmp::min_by, hint::black_box, time::Duration};

use anyhow::Result;
use cpu_time::ProcessTime;
use peak_alloc::PeakAlloc;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

/// Work is repeated until it has taken this long, with its preparation.
const ENOUGH: Duration = Duration::from_millis(400);

#[derive(Clone, Copy)]
pub struct Cost {
    /// CPU time, so waiting for the disk is left out.
    pub milliseconds: f64,
    /// The most that the heap held, above what it held before.
    pub megabytes: f64,
}

/// Otherwise both measures would depend on the number of cores.
pub fn use_one_thread() -> Result<()> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1);
    Ok(pool.use_current_thread().build_global()?)
}

impl Cost {
    /// Of one call, without dropping its result.
    pub fn of<T>(work: impl FnOnce() -> Result<T>) -> Result<Self> {
        HEAP.reset_peak_usage();
        let (held, start) = (HEAP.current_usage(), ProcessTime::now());
        let _result = black_box(work()?);
        Ok(Self {
            milliseconds: start.elapsed().as_secs_f64() * 1e3,
            megabytes: (HEAP.peak_usage() - held) as f64 / 1e6,
        })
    }

    pub fn or_quicker(self, other: Self) -> Self {
        min_by(self, other, |a, b| {
            a.milliseconds.total_cmp(&b.milliseconds)
        })
    }

    /// The quickest of several runs.
    pub fn least(mut run: impl FnMut() -> Result<Self>) -> Result<Self> {
        let start = ProcessTime::now();
        let mut least = run()?;
        while start.elapsed() < ENOUGH {
            least = least.or_quicker(run()?);
        }
        Ok(least)
    }
}
