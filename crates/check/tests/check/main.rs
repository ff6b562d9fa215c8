//! Each test breaks a sound track in one way, and most then mend it.

mod damage;
mod ground;
mod indices;
mod map;
mod race;
mod things;

use std::sync::LazyLock;

use chicane_check::{Problem, Severity, Severity::*, check};
use chicane_demo::Template;
use chicane_pod::{
    Track, Variant,
    draft::{Draft, Face, Mesh, Sector},
};
use chicane_scene::{
    Changes, Collision, Content, DVec3, Direction::*, Edit, Id, Level::*, Patch, Splice, Value,
};

struct Subject(Track);

/// The frozen canyon circuit, which has something of every kind.
fn demo() -> Subject {
    const FILE: &[u8] = include_bytes!("../../../../tests/fixtures/canyon.bl4");
    static DEMO: LazyLock<Track> = LazyLock::new(|| Subject::read(FILE).0);
    Subject(DEMO.clone())
}

/// A track of road alone: for each sector, its quads.
fn road(sectors: &[&[[DVec3; 4]]]) -> Subject {
    Subject::read(&road_draft(sectors).write(Variant::Bl4).unwrap())
}

fn road_draft(sectors: &[&[[DVec3; 4]]]) -> Draft {
    let sector = |quads: &&[[DVec3; 4]]| Sector {
        mesh: Mesh {
            positions: quads.concat(),
            faces: Vec::from_iter((0..quads.len()).map(|quad| Face {
                corners: (4 * quad..4 * quad + 4).collect(),
                collision: Collision::Road,
                ..Face::default()
            })),
        },
        light: vec![64; 4 * quads.len()],
        visible: Some((0..sectors.len()).collect()),
        ..Sector::default()
    };
    Draft {
        sectors: sectors.iter().map(sector).collect(),
        ..Draft::default()
    }
}

fn quad([west, east]: [f64; 2], [south, north]: [f64; 2]) -> [DVec3; 4] {
    [(west, south), (east, south), (east, north), (west, north)].map(|(x, y)| DVec3::new(x, y, 0.0))
}

/// Numbers as 16.16 words.
fn fixed(numbers: &[f64]) -> Vec<i32> {
    numbers
        .iter()
        .map(|it| (it * 65536.0).round() as i32)
        .collect()
}

fn stored(words: &[i32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

impl Subject {
    fn read(file: &[u8]) -> Self {
        Self(Track::read(file, None).unwrap())
    }

    fn problems(&self) -> Vec<Problem> {
        check(&self.0, &self.0.read_scene())
    }

    fn numbers(&self, id: Id, field: &str) -> Vec<f64> {
        self.0.get(id, field).unwrap().to_numbers().unwrap()
    }

    fn stream(&self) -> &[u8] {
        self.0.buffers()[0].1
    }

    #[track_caller]
    fn edit(mut self, edit: Edit) -> Self {
        self.0.edit(&edit, &mut Changes::default()).unwrap();
        self
    }

    fn shift(self, ids: impl IntoIterator<Item = Id>, by: [f64; 3]) -> Self {
        let (ids, by) = (ids.into_iter().collect(), by.into());
        self.edit(Edit::Move { ids, by })
    }

    fn set(self, id: Id, field: &str, value: impl Into<Value>) -> Self {
        self.edit(Edit::set([id], field, value))
    }

    fn splice(&self, at: usize, words: &[i32]) -> Patch {
        Patch::from_iter([Splice {
            buffer: "stream".into(),
            at,
            old: self.stream()[at..at + 4 * words.len()].to_vec(),
            new: stored(words),
        }])
    }

    /// Writes words as another tool might, with nothing kept in step.
    fn write(mut self, at: usize, words: &[i32]) -> Self {
        self.0.apply(&self.splice(at, words)).unwrap();
        self
    }

    /// Gives a field of one word a value that an edit would refuse.
    fn force(self, id: Id, field: &str, word: i32) -> Self {
        let other = f64::from(self.numbers(id, field)[0] == 0.0);
        let at = self.0.plan(&Edit::set([id], field, other)).unwrap().splices[0].at;
        self.write(at, &[word])
    }

    fn find(&self, words: &[i32]) -> usize {
        let bytes = stored(words);
        self.stream()
            .windows(bytes.len())
            .position(|it| it == bytes)
            .unwrap()
    }

    /// Where a quad's four corner words lie, which its normal follows.
    fn corners_at(&self, face: Id) -> usize {
        let corners = self
            .numbers(face, "corners")
            .into_iter()
            .map(|it| it as i32);
        self.find(&Vec::from_iter(
            corners.chain(fixed(&self.numbers(face, "normal"))),
        ))
    }

    /// The one problem that the track has, which must have a place.
    #[track_caller]
    fn has(&self, rule: &str, severity: Severity, words: &str) -> Problem {
        let problems = self.problems();
        let is_it = |it: &Problem| {
            (it.rule, it.severity) == (rule, severity)
                && it.message.contains(words)
                && it.at.is_some()
        };
        assert!(problems.len() == 1 && is_it(&problems[0]), "{problems:#?}");
        problems[0].clone()
    }

    #[track_caller]
    fn is_sound(&self) {
        assert_eq!(self.problems(), []);
    }

    /// The track has this one problem, and none after its fix.
    #[track_caller]
    fn mends(self, rule: &str, severity: Severity, words: &str) -> Self {
        let fix = self.has(rule, severity, words).fix.expect("a fix");
        let mended = self.edit(fix.edit);
        mended.is_sound();
        mended
    }

    /// The track has a flood of one problem, which a short list and a fix for each line cure.
    #[track_caller]
    fn mends_flood(mut self, rule: &str) -> Self {
        let problems = self.problems();
        assert!(problems.iter().all(|it| it.rule == rule), "{problems:#?}");
        assert_eq!(problems.len(), 8);
        assert!(problems[7].message.contains("more like it"));
        for _ in 0..8 {
            if let Some(last) = self.problems().pop() {
                self = self.edit(last.fix.expect("a fix").edit);
            }
        }
        self.is_sound();
        self
    }
}

#[test]
fn the_templates_have_no_problems() {
    for template in Template::ALL {
        for variant in [Variant::Bl3, Variant::Bl4, Variant::Bl7, Variant::Bl9] {
            Subject::read(&template.build(variant).unwrap()).is_sound();
        }
    }
}

fn sample(name: &str) -> Subject {
    let folder = std::env::var("CHICANE_SAMPLES").expect("CHICANE_SAMPLES");
    Subject::read(&std::fs::read(format!("{folder}/pod/{name}")).unwrap())
}

#[test]
#[ignore = "needs CHICANE_SAMPLES"]
fn eight_has_no_problems() {
    for name in ["EIGHT.BL3", "EIGHT.BL4"] {
        sample(name).is_sound();
    }
}

#[test]
fn the_manual_lists_each_rule() {
    let manual = include_str!("../../../../docs/reference/checks.md");
    let rows = manual.lines().filter(|line| line.starts_with("| `"));
    let rules = include_str!("../../src/rules/mod.rs").matches("::check,");
    let of_maps = include_str!("../../src/rules/map/mod.rs").matches("::check");
    let of_tiles = include_str!("../../src/rules/tiles/mod.rs");
    let list = of_tiles.split_once("= &[").unwrap().1;
    let of_tiles = list.split_once("];").unwrap().0.matches("::").count();
    assert_eq!(rows.count(), rules.count() + of_maps.count() + of_tiles);
}
