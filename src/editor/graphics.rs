//! Turns a missing adapter or display, on which Bevy would panic, into a sentence.

use std::panic::{self, AssertUnwindSafe};

use anyhow::anyhow;
use chicane_scene_plugin::RenderSettings;

const WHAT_TO_INSTALL: &str = if cfg!(target_os = "linux") {
    "install your card's Vulkan driver, or Mesa's (on Debian and Ubuntu: apt install mesa-vulkan-drivers libvulkan1)"
} else {
    "install the latest driver for your graphics card"
};

/// Finds the adapter that Bevy will use.
pub(super) fn probe() -> anyhow::Result<RenderSettings> {
    let instance =
        wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let adapter =
        bevy::tasks::block_on(instance.request_adapter(&wgpu::RequestAdapterOptions::default()))
            .map_err(|_| anyhow!("no usable graphics adapter was found: {WHAT_TO_INSTALL}"))?;
    Ok(RenderSettings {
        software: adapter.get_info().device_type == wgpu::DeviceType::Cpu,
    })
}

/// Runs `connect`, which adds Bevy's window plugin.
pub(super) fn open_display(connect: impl FnOnce()) -> anyhow::Result<()> {
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let outcome = panic::catch_unwind(AssertUnwindSafe(connect));
    panic::set_hook(usual_hook);
    outcome.map_err(|panic| {
        anyhow!(
            "cannot open a window. On Linux it needs an X11 or XWayland display, and the packages \
             libxkbcommon-x11-0, libxcursor1 and libxi6.\n{}",
            panic.downcast_ref::<String>().map_or("", String::as_str)
        )
    })
}
