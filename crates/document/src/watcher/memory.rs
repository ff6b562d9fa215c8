//! Watches the files that a browser's page keeps in memory.

use std::{io, path::Path, sync::Mutex};

use chicane_disk::memory;
pub(super) use memory::Watch;

pub(super) fn start(file: &Path, on_change: impl Fn() + Send + 'static) -> io::Result<Watch> {
    let (file, on_change) = (memory::absolute(file)?, Mutex::new(on_change));
    Ok(memory::watch(move |written| {
        if super::concerns(&file, written)
            && let Ok(on_change) = on_change.lock()
        {
            on_change();
        }
    }))
}
