//! The real program in a real window, on an Xvfb of its own, driven with xdotool.

use std::{
    env,
    io::{BufRead, BufReader},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use image::RgbImage;
use tempfile::TempDir;

/// Polls until `attempt` gives something. The limit only keeps a broken test from hanging.
#[track_caller]
pub fn wait_for<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = attempt() {
            return found;
        }
        assert!(
            start.elapsed() < Duration::from_secs(90),
            "gave up waiting for {what}"
        );
        thread::yield_now();
    }
}

pub fn variable(name: &str) -> PathBuf {
    env::var_os(name)
        .unwrap_or_else(|| panic!("{name} is not set"))
        .into()
}

struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

pub struct Desktop {
    editor: Option<Process>,
    _server: Process,
    display: String,
    window: String,
    pub folder: TempDir,
}

impl Desktop {
    pub fn new() -> Self {
        let arguments = "-displayfd 1 -screen 0 1280x720x24 -nolisten tcp -noreset".split(' ');
        let server = Command::new("Xvfb")
            .args(arguments)
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn();
        let (mut server, mut number) = (Process(server.expect("Xvfb is installed")), String::new());
        BufReader::new(server.0.stdout.take().unwrap())
            .read_line(&mut number)
            .unwrap();
        let display = format!(":{}", number.trim());
        Self {
            editor: None,
            _server: server,
            display,
            window: String::new(),
            folder: TempDir::new().unwrap(),
        }
    }

    pub fn command(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        command
            .env("DISPLAY", &self.display)
            .env("XDG_RUNTIME_DIR", self.folder.path());
        command
            .env("CHICANE_HOME", self.folder.path().join("home"))
            .current_dir(&self.folder);
        command
    }

    /// Runs a command of `chicane`, which must succeed.
    pub fn chicane(&self, arguments: &str) {
        let output = self
            .command(env!("CARGO_BIN_EXE_chicane"))
            .args(arguments.split(' '))
            .output()
            .unwrap();
        assert!(
            output.status.success(),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
    }

    /// Opens the editor, waits until it has drawn, and returns its process id.
    pub fn open(&mut self, file: &str) -> u32 {
        let editor = Process(
            self.command(env!("CARGO_BIN_EXE_chicane"))
                .arg(file)
                .spawn()
                .unwrap(),
        );
        let id = self.editor.insert(editor).0.id();
        self.window = wait_for("the window", || {
            Some(self.xdotool(&format!("search --name {file}"))).filter(|id| !id.is_empty())
        });
        wait_for("the first frame", || {
            (self.screenshot().get_pixel(640, 300).0 != [0; 3]).then_some(())
        });
        self.xdotool(&format!("windowfocus --sync {}", self.window));
        self.still_screenshot();
        id
    }

    /// As `kill -9`.
    pub fn kill(&mut self) {
        self.editor = None;
    }

    pub fn xdotool(&self, arguments: &str) -> String {
        let output = self
            .command("xdotool")
            .args(arguments.split(' '))
            .output()
            .expect("xdotool is installed");
        String::from_utf8_lossy(&output.stdout).trim().into()
    }

    #[track_caller]
    pub fn wait_for_title(&self, title: &str) {
        wait_for(title, || {
            (self.xdotool(&format!("getwindowname {}", self.window)) == title).then_some(())
        });
    }

    pub fn screenshot(&self) -> RgbImage {
        let arguments = "-silent -window root -depth 8 rgb:-".split(' ');
        let output = self
            .command("import")
            .args(arguments)
            .output()
            .expect("ImageMagick is installed");
        RgbImage::from_raw(1280, 720, output.stdout).expect("a whole screenshot")
    }

    /// The screen, once it has stopped changing.
    pub fn still_screenshot(&self) -> RgbImage {
        let mut last = self.screenshot();
        wait_for("a still screen", || {
            thread::sleep(Duration::from_millis(700));
            let before = std::mem::replace(&mut last, self.screenshot());
            (before == last).then_some(before)
        })
    }
}
