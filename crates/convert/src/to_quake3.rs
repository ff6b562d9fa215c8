//! Writes a map for Quake 3 and Urban Terror: as a Radiant source, a BSP, or a pk3 with its looks.

mod archive;
mod editable;
mod fixtures;
mod level;
mod looks;
mod losses;
mod pictures;
mod race;
mod seal;
mod sheets;
mod sky;
mod solids;
mod world;

use std::{borrow::Cow, path::Path};

use chicane_collision::trace::Hull;
use chicane_map::Map;
use chicane_quake3::{bsp::Bsp, compile::Lights, entities, radiant};
use chicane_scene::{Content, DVec3, Id, Light, Scene};
pub use seal::{Leak, leak};
pub(crate) use world::MOST_FACES;

use crate::{ExportError, Exported};
use looks::Looks;
use losses::Losses;
use world::World;

/// The extensions that [`export`] takes.
pub(crate) const EXTENSIONS: [&str; 3] = ["map", "bsp", "pk3"];

/// What a player on foot meets in a map, in Quake's units.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Collision {
    /// That of the map's exported BSP, bit for bit.
    pub hull: Hull,
    /// How many of those units one of the map's is.
    pub scale: f64,
    /// Each entity that has a model: its id, the model's number, and where that is put.
    pub models: Vec<(Id, u32, DVec3)>,
}

/// A map's collision as its exported BSP has it, in Quake's units. It bakes no light.
pub fn hull(map: &Map) -> Result<Hull, ExportError> {
    collision(map).map(|it| it.hull)
}

/// [`hull`], with the entities that its models belong to.
pub fn collision(map: &Map) -> Result<Collision, ExportError> {
    let mut losses = Losses::default();
    let mut world = World::new(map, &mut losses)?;
    world.seal(false);
    let plan = level::plan(&world, &mut Looks::new(map.source(), "map"));
    let models = world.entities.iter().filter_map(|(id, entity)| {
        let model = entity.get("model")?.strip_prefix('*')?.parse().ok()?;
        Some((*id, model, entity.vector("origin").unwrap_or_default()))
    });
    Ok(Collision {
        models: models.collect(),
        scale: world.scale,
        hull: plan.compile(world.base.take(), None).hull(),
    })
}

/// Writes the format that `extension`, one of [`EXTENSIONS`], names.
pub(crate) fn export(map: &Map, path: &Path, extension: &str) -> Result<Exported, ExportError> {
    let typed = path.file_stem().unwrap_or_default().to_string_lossy();
    let name = looks::word(&typed, archive::LONGEST_NAME);
    let mut losses = Losses::default();
    let mut world = World::new(map, &mut losses)?;
    let (scene, mut looks) = (map.read_scene(), Looks::new(map.source(), &name));
    world.base.iter().for_each(|level| looks.inherit(level));
    let (rooms, leak) = world.seal(extension == "map");
    losses.of_map(&world, &scene);

    let mut files = Vec::new();
    if extension == "map" {
        let objects = editable::objects(&world, &scene, &mut looks, &mut losses)?;
        let assets = archive::assets(&looks, &scene, &mut losses)?;
        files.push((path.into(), radiant::write(&objects)));
        files.push((
            path.with_file_name(format!("{typed}-textures.pk3")),
            archive::pack(&assets)?,
        ));
    } else {
        let lamps = Vec::from_iter(scene.lights.iter().map(|it| scaled(*it, world.scale)));
        let lights = Lights {
            atmosphere: &scene.atmosphere.clone().unwrap_or_default(),
            lamps: &lamps,
            rooms: rooms.as_ref(),
        };
        let mut file = bsp(&mut world, &scene, lights, &mut looks, &mut losses).into_owned();
        if extension == "pk3" {
            let mut assets = archive::assets(&looks, &scene, &mut losses)?;
            assets.extend(archive::menu(map, &name)?);
            assets.insert(format!("maps/{name}.bsp"), file);
            file = archive::pack(&assets)?;
            if name != typed {
                losses.warn(format!("The game knows the map as {name}."));
            }
        } else if looks.has_own() {
            losses.say("A BSP only names its pictures and shaders. A pk3 holds them too.");
        }
        files.push((path.into(), file));
    }
    if let Some(Leak { entity, path: way }) = leak {
        let line = |at: &DVec3| entities::numbers(&(at * world.scale).to_array()) + "\n";
        let file = path.with_extension("lin");
        losses.warn(format!(
            "The map leaks: {} has the way out from {entity}.",
            file.display()
        ));
        files.push((file, way.iter().map(line).collect::<String>().into()));
    }
    let (lost, warnings) = losses.sentences(map.source());
    Ok(Exported {
        files,
        lost,
        warnings,
    })
}

fn scaled(mut light: Light, scale: f64) -> Light {
    (light.position, light.radius) = (light.position * scale, light.radius * scale);
    light
}

fn bsp<'a>(
    world: &mut World<'a>,
    scene: &Scene,
    lights: Lights,
    looks: &mut Looks,
    losses: &mut Losses,
) -> Cow<'a, [u8]> {
    let mut plan = level::plan(world, looks);
    sheets::add(&mut plan, world, scene, looks, losses);
    let adds_nothing = plan.world.bounds().is_empty() && plan.world.sheets.is_empty();
    if let Some(original) = world.original.filter(|_| adds_nothing) {
        return original.into();
    }
    let bsp: Bsp = plan.compile(world.base.take(), Some(lights));
    losses.of_level(world, &bsp);
    bsp.write().into()
}
