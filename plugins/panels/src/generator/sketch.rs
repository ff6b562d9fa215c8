//! Draws the generator's map in the background: the land and cities at once, and the roads when the
//! controls come to rest.

use std::sync::{Arc, Mutex, PoisonError};

use bevy::math::DVec2;
use bevy_egui::egui::{self, ColorImage, TextureHandle, TextureOptions};
use chicane_core::{Background, Job};
use chicane_demo::World;
use chicane_terrain::{Blueprint, City, GenerateError, HeightMap, Land, Structure, preview};
use serde::{Deserialize, Serialize};

use crate::editor::Editor;

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
enum Detail {
    Quick,
    WithRoads,
}

/// Draws a world's map.
#[derive(Clone, Serialize, Deserialize)]
pub struct SketchJob(World, Detail);

#[derive(Default, Serialize, Deserialize)]
pub struct Drawn {
    /// The side of the picture, its pixels, and what it shows.
    picture: Option<(usize, Vec<u8>, Plan)>,
    refusal: Option<String>,
}

/// What the chart needs of a blueprint.
#[derive(Serialize, Deserialize)]
pub(super) struct Plan {
    pub size: f64,
    pub cities: Vec<City>,
    pub crater: DVec2,
    summary: Option<String>,
}

#[derive(Default)]
pub(super) struct Sketcher {
    /// What is drawn, or being drawn.
    subject: Option<SketchJob>,
    running: Option<Background<Drawn>>,
    refusal: Option<String>,
    /// The last land that could be drawn.
    pub shown: Option<(TextureHandle, Plan)>,
}

/// The last file's heights are kept, because decoding is too slow for a slider.
fn heights(file: &Arc<[u8]>) -> Result<HeightMap, GenerateError> {
    static LAST: Mutex<Option<(Arc<[u8]>, HeightMap)>> = Mutex::new(None);
    let mut last = LAST.lock().unwrap_or_else(PoisonError::into_inner);
    let heights = match last.take().filter(|known| known.0 == *file) {
        Some(known) => known.1,
        None => HeightMap::from_png(file)?,
    };
    Ok(last.insert((file.clone(), heights)).1.clone())
}

/// Land that has no room for its cities or roads is still drawn, to show why.
fn draw(SketchJob(world, detail): SketchJob) -> Result<Drawn, GenerateError> {
    let heights = world.height_map.as_ref().map(heights).transpose()?;
    let land = Land::with_height_map(&world.profile, world.seed, &world.pins, heights)?;
    let (planned, side) = match detail {
        Detail::Quick => (Blueprint::without_roads(&land), 320),
        Detail::WithRoads => (Blueprint::new(&land), 768),
    };
    let refusal = planned.as_ref().err().map(ToString::to_string);
    let blueprint = planned.or_else(|_| Blueprint::without_roads(&land));
    let blueprint = blueprint.unwrap_or(Blueprint {
        crater: land.crater(),
        ..Blueprint::default()
    });
    let picture = preview(&land, &blueprint, side);
    let plan = Plan {
        size: world.profile.size.into(),
        summary: summary(&blueprint),
        crater: blueprint.crater.position,
        cities: blueprint.cities,
    };
    let picture = Some((picture.width as usize, picture.rgba, plan));
    Ok(Drawn { picture, refusal })
}

impl Job for SketchJob {
    const NAME: &str = "sketch";
    type Output = Drawn;

    fn run(self) -> Drawn {
        draw(self).unwrap_or_else(|refusal| Drawn {
            picture: None,
            refusal: Some(refusal.to_string()),
        })
    }
}

impl Sketcher {
    pub fn follow(&mut self, world: &World, context: &egui::Context, editor: &mut Editor) {
        if let Some(drawn) = Background::take_ended(&mut self.running).flatten() {
            self.take(drawn, context);
            editor.frames.request();
        }
        let is_at_rest = !context.input(|input| input.pointer.any_down());
        let detail = match &self.subject {
            Some(SketchJob(_, Detail::Quick)) if self.running.is_some() => return,
            Some(SketchJob(old, Detail::Quick)) if old == world && is_at_rest => Detail::WithRoads,
            Some(SketchJob(old, _)) if old == world => return,
            _ => Detail::Quick,
        };
        let job = self
            .subject
            .insert(SketchJob(world.clone(), detail))
            .clone();
        self.running = Some(Background::job(&editor.waker, job, |drawn| drawn));
    }

    fn take(&mut self, drawn: Drawn, context: &egui::Context) {
        self.refusal = drawn.refusal;
        if let Some((side, rgba, plan)) = drawn.picture {
            let image = ColorImage::from_rgba_unmultiplied([side; 2], &rgba);
            let handle = context.load_texture("generator", image, TextureOptions::LINEAR);
            self.shown = Some((handle, plan));
        }
    }

    /// Why this world cannot be built.
    pub fn refusal(&self) -> Option<String> {
        let mut words = self.refusal.clone()?;
        words.get_mut(..1)?.make_ascii_uppercase();
        Some(words)
    }

    pub fn summary(&self) -> &str {
        let summary = self.shown.as_ref().and_then(|it| it.1.summary.as_deref());
        summary.unwrap_or("Drag a city or the crater to pin it.")
    }
}

fn summary(blueprint: &Blueprint) -> Option<String> {
    let highway = blueprint.highway()?;
    let count = |structure: Structure| {
        let runs = highway.points.chunk_by(|a, b| a.structure == b.structure);
        let count = runs.filter(|run| run[0].structure == structure).count();
        format!(
            "{count} {}{}",
            structure.name(),
            if count == 1 { "" } else { "s" }
        )
    };
    Some(format!(
        "A lap of {:.1} km with {} and {}; {} cities. Drag one, or the crater, to pin it.",
        highway.length() / 1000.0,
        count(Structure::Bridge),
        count(Structure::Tunnel),
        blueprint.cities.len()
    ))
}
