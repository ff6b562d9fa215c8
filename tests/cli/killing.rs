//! Kills `chicane` while it saves. `.ci/slow` sets `CHICANE_KILLS` to 1,000.

use std::{
    process::{Child, Stdio},
    thread::sleep,
    time::{Duration, Instant},
};

use super::*;

/// A command that saves over a file, with what that file is before and after.
struct Save {
    folder: Folder,
    name: &'static str,
    line: String,
    old: Vec<u8>,
    new: Vec<u8>,
    /// How long a run took until its temporary file appeared, and from then on.
    times: [Duration; 2],
}

impl Save {
    fn new(name: &'static str, setup: &str, edit: &str) -> Self {
        let folder = Folder::empty();
        folder.write(
            "in.bl4",
            include_bytes!("../../crates/document/tests/document/version-1.bl4"),
        );
        folder.run(setup);
        let mut save = Self {
            old: folder.read(name),
            line: format!("edit {name} {edit} {name}"),
            new: Vec::new(),
            times: Default::default(),
            folder,
            name,
        };
        let (start, mut child) = (Instant::now(), save.start());
        save.await_writing(&mut child);
        let before = start.elapsed();
        assert!(child.wait().unwrap().success());
        (save.times, save.new) = ([before, start.elapsed() - before], save.folder.read(name));
        assert!(save.new != save.old);
        save
    }

    fn start(&self) -> Child {
        let mut command = std::process::Command::new(PROGRAM);
        command
            .current_dir(&self.folder.0)
            .args(self.line.split(' '));
        command
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap()
    }

    fn names_ending(&self, end: &str) -> Vec<String> {
        self.folder
            .names()
            .into_iter()
            .filter(|it| it.ends_with(end))
            .collect()
    }

    fn await_writing(&self, child: &mut Child) {
        while self.names_ending(".tmp").is_empty() && child.try_wait().unwrap().is_none() {
            sleep(Duration::from_micros(100));
        }
    }

    /// What the kill found, or `None` if it came too late.
    fn kill(&self, share: f64, while_writing: bool) -> Option<&'static str> {
        for name in [self.names_ending(".tmp"), self.names_ending(".orig")].concat() {
            fs::remove_file(self.folder.path(&name)).unwrap();
        }
        self.folder.write(self.name, &self.old);
        let mut child = self.start();
        if while_writing {
            self.await_writing(&mut child);
        }
        sleep(self.times[usize::from(while_writing)].mul_f64(share));
        child.kill().unwrap();
        let is_late = child.wait().unwrap().success();

        let (file, backups) = (self.folder.read(self.name), self.names_ending(".orig"));
        assert!(
            file == self.new || (file == self.old && !is_late),
            "{} is torn",
            self.name
        );
        assert!(backups.iter().all(|it| self.folder.read(it) == self.old));
        assert!(file == self.old || backups.len() == 1);
        (!is_late).then_some(match self.names_ending(".tmp").is_empty() {
            _ if file == self.new => "after the rename",
            true => "before the writing",
            false => "during the writing",
        })
    }
}

#[test]
fn a_killed_save_leaves_the_file_wholly_old_or_wholly_new() {
    let kills = std::env::var("CHICANE_KILLS").map_or(12, |it| it.parse().unwrap());
    let saves = [
        Save::new(
            "a.bl4",
            "edit in.bl4 --out a.bl4",
            "--move-prop 0 0 0 1 --out",
        ),
        Save::new(
            "a.chicane",
            "new a.chicane --template empty",
            "--set map name New --out",
        ),
        Save::new(
            "a.mod.ron",
            "edit in.bl4 --turn-prop 0 9 --save-mod a.mod.ron",
            "--move-prop 0 0 0 1 --save-mod",
        ),
    ];
    let mut seed = 1_u64;
    let attempt = |round: usize| {
        seed = seed
            .wrapping_mul(6364136223846793005)
            .wrapping_add(1442695040888963407);
        // Writing is a small part of a run, so most kills wait for it to begin.
        saves[round % saves.len()].kill(
            (seed >> 11) as f64 / (1_u64 << 53) as f64,
            !round.is_multiple_of(4),
        )
    };
    let mut found = std::collections::BTreeMap::<_, usize>::new();
    for moment in (0..kills * 20).filter_map(attempt).take(kills) {
        *found.entry(moment).or_default() += 1;
    }
    println!("{found:?}");
    assert_eq!(found.values().sum::<usize>(), kills);

    for save in saves {
        save.kill(0.0, true);
        save.folder.write(save.name, &save.old);
        save.folder.run(&save.line);
        assert!(save.folder.read(save.name) == save.new);
    }
}
