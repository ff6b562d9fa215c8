//! Draws the generator's map on another thread: the land and cities at once, and the roads when the
//! controls come to rest.

use std::{
    sync::{Arc, Mutex, mpsc},
    thread,
};

use bevy_egui::egui::{self, ColorImage, TextureHandle, TextureOptions};
use chicane_demo::World;
use chicane_scene::Texture;
use chicane_terrain::{Blueprint, GenerateError, HeightMap, Land, Structure, preview};

use crate::editor::Editor;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Detail {
    Quick,
    WithRoads,
}

/// A height map's file and its heights, kept because decoding is too slow for a slider.
type Heights = Option<(Arc<[u8]>, HeightMap)>;

#[derive(Default)]
struct Drawn {
    heights: Heights,
    picture: Option<(Texture, Blueprint)>,
    refusal: Option<GenerateError>,
}

#[derive(Default)]
pub(super) struct Sketcher {
    /// What is drawn, or being drawn.
    subject: Option<(World, Detail)>,
    running: Option<Mutex<mpsc::Receiver<Drawn>>>,
    heights: Heights,
    refusal: Option<GenerateError>,
    /// The last land that could be drawn, with its size.
    pub shown: Option<(TextureHandle, Blueprint, f64)>,
}

/// Land that has no room for its cities or roads is still drawn, to show why.
fn draw(world: World, detail: Detail, drawn: &mut Drawn) -> Result<(), GenerateError> {
    drawn.heights = match (world.height_map, drawn.heights.take()) {
        (Some(file), Some(known)) if Arc::ptr_eq(&file, &known.0) => Some(known),
        (Some(file), _) => Some((file.clone(), HeightMap::from_png(&file)?)),
        (None, _) => None,
    };
    let heights = drawn.heights.as_ref().map(|it| it.1.clone());
    let land = Land::with_height_map(&world.profile, world.seed, &world.pins, heights)?;
    let (planned, side) = match detail {
        Detail::Quick => (Blueprint::without_roads(&land), 320),
        Detail::WithRoads => (Blueprint::new(&land), 768),
    };
    let blueprint = planned.unwrap_or_else(|refusal| {
        drawn.refusal = Some(refusal);
        Blueprint::without_roads(&land).unwrap_or(Blueprint {
            crater: land.crater(),
            ..Blueprint::default()
        })
    });
    drawn.picture = Some((preview(&land, &blueprint, side), blueprint));
    Ok(())
}

impl Sketcher {
    pub fn follow(&mut self, world: &World, context: &egui::Context, editor: &mut Editor) {
        let running = self.running.as_mut().and_then(|it| it.get_mut().ok());
        match running.map(|it| it.try_recv()) {
            None | Some(Err(mpsc::TryRecvError::Empty)) => {}
            Some(drawn) => {
                self.running = None;
                drawn.into_iter().for_each(|it| self.take(it, context));
                editor.frames.request();
            }
        }
        let is_at_rest = !context.input(|input| input.pointer.any_down());
        let detail = match &self.subject {
            Some((_, Detail::Quick)) if self.running.is_some() => return,
            Some((old, Detail::Quick)) if old == world && is_at_rest => Detail::WithRoads,
            Some((old, _)) if old == world => return,
            _ => Detail::Quick,
        };
        let (sender, receiver) = mpsc::channel();
        (self.subject, self.running) = (Some((world.clone(), detail)), Some(receiver.into()));
        let (world, heights, waker) = (world.clone(), self.heights.clone(), editor.waker.clone());
        thread::spawn(move || {
            let mut drawn = Drawn {
                heights,
                ..Drawn::default()
            };
            if let Err(refusal) = draw(world, detail, &mut drawn) {
                drawn.refusal = Some(refusal);
            }
            sender.send(drawn).ok();
            waker.wake();
        });
    }

    fn take(&mut self, drawn: Drawn, context: &egui::Context) {
        (self.heights, self.refusal) = (drawn.heights, drawn.refusal);
        if let (Some((picture, blueprint)), Some((world, _))) = (drawn.picture, &self.subject) {
            let size = [picture.width, picture.height].map(|side| side as usize);
            let image = ColorImage::from_rgba_unmultiplied(size, &picture.rgba);
            let handle = context.load_texture("generator", image, TextureOptions::LINEAR);
            self.shown = Some((handle, blueprint, world.profile.size.into()));
        }
    }

    /// Why this world cannot be built.
    pub fn refusal(&self) -> Option<String> {
        let mut words = self.refusal.as_ref()?.to_string();
        words.get_mut(..1)?.make_ascii_uppercase();
        Some(words)
    }

    pub fn summary(&self) -> String {
        let blueprint = self.shown.as_ref().map(|it| &it.1);
        let Some((blueprint, highway)) = blueprint.and_then(|it| Some((it, it.highway()?))) else {
            return "Drag a city or the crater to pin it.".into();
        };
        let count = |structure: Structure| {
            let runs = highway.points.chunk_by(|a, b| a.structure == b.structure);
            let count = runs.filter(|run| run[0].structure == structure).count();
            format!(
                "{count} {}{}",
                structure.name(),
                if count == 1 { "" } else { "s" }
            )
        };
        format!(
            "A lap of {:.1} km with {} and {}; {} cities. Drag one, or the crater, to pin it.",
            highway.length() / 1000.0,
            count(Structure::Bridge),
            count(Structure::Tunnel),
            blueprint.cities.len()
        )
    }
}
