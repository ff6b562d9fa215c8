//! Each kind of document, at any size.

use std::{
    env, fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use chicane_demo::{Template, World};
use chicane_document::OpenOptions;
use chicane_map::{
    Map, package,
    source::{Block, Entity, Handle, Purpose, Road, Shape},
};
use chicane_pod::{Track, Variant};
use chicane_scene::{Area, Changes, Content, DVec3, Edit, Id, Kind as Thing, sin_cos_degrees};
use chicane_terrain::Profile;

use crate::grids;

pub struct Kind {
    pub name: &'static str,
    /// What its size counts.
    pub unit: &'static str,
    extension: &'static str,
    compiles_to: &'static str,
    /// Given how many times the usual size is wanted.
    build: fn(u32) -> Result<Built>,
}

pub struct Built {
    pub bytes: Vec<u8>,
    pub size: f64,
    /// A usual edit, which is as large in a document of any size.
    pub edit: Edit,
}

/// A [`Built`] document on the disk.
pub struct Specimen {
    pub file: PathBuf,
    pub size: f64,
    pub edit: Edit,
    pub compiles_to: &'static str,
}

pub const KINDS: &[Kind] = &[
    Kind::new("pod", "faces", ["bl4", "bl3"], pod),
    Kind::new("roads", "faces", ["chicane", "bl4"], roads),
    Kind::new("tiles", "cells", ["chicane", "bl4"], grids::map),
    Kind::new("world", "hectares", ["chicane", "bl4"], world),
    Kind::new("stunts", "cells", ["track", "bl4"], grids::stunts),
    Kind::new("course", "faces", ["chicane", "pk3"], course),
    Kind::new("level", "faces", ["pk3", "pk3"], level),
];

impl Kind {
    const fn new(
        name: &'static str,
        unit: &'static str,
        [extension, compiles_to]: [&'static str; 2],
        build: fn(u32) -> Result<Built>,
    ) -> Self {
        Self {
            name,
            unit,
            extension,
            compiles_to,
            build,
        }
    }

    pub fn write(&self, times: u32, folder: &Path) -> Result<Specimen> {
        let Built { bytes, size, edit } = (self.build)(times)?;
        let file = folder.join(format!("{}{times}.{}", self.name, self.extension));
        fs::write(&file, bytes)?;
        Ok(Specimen {
            file,
            size,
            edit,
            compiles_to: self.compiles_to,
        })
    }
}

pub fn options() -> Result<OpenOptions> {
    let samples = env::var_os("CHICANE_SAMPLES").context("set CHICANE_SAMPLES")?;
    let mut options = OpenOptions::default();
    options.data = Some(PathBuf::from(samples).join("ultimate-stunts"));
    Ok(options)
}

fn faces(content: &dyn Content) -> f64 {
    let sectors = content.read_scene().sectors;
    sectors.iter().map(|it| it.faces.len() as f64).sum()
}

fn nudge(id: Id) -> Edit {
    let (ids, by) = (vec![id], DVec3::ONE);
    Edit::Move { ids, by }.followed()
}

/// A winding lap of 2.5 km with a race, and the demo's materials. Boxes, props and lamps line it.
fn circuit(times: u32) -> Result<Map> {
    let mut source = Template::Demo.map().source().clone();
    let first_road = source.pieces.values().find_map(|it| it.road()).cloned();
    let looks = first_road.context("the demo has no road")?;
    (source.pieces, source.entities) = Default::default();
    (source.routes, source.groups) = Default::default();
    (source.next.piece, source.next.entity, source.next.route) = (0, 0, 0);

    let around = |share: f64, aside: f64| {
        let (sin, cos) = sin_cos_degrees(share * 360.0);
        let (wave, _) = sin_cos_degrees(share * 360.0 * 4.0 * f64::from(times));
        DVec3::new(cos, sin, 0.0) * (380.0 * f64::from(times) + 30.0 * wave + aside)
    };
    let shares =
        |count: u32| (0..count * times).map(move |it| f64::from(it) / f64::from(count * times));
    let handle = |share| Handle {
        position: around(share, 0.0),
        ..Handle::default()
    };
    let road = Road {
        handles: shares(24).map(handle).collect(),
        closed: true,
        ..looks.clone()
    };
    source.add_piece(Shape::Road(road).into());
    for share in shares(50) {
        let block = Block {
            position: around(share, 35.0),
            material: looks.structure_material,
            ..Block::default()
        };
        source.add_piece(Shape::Box(block).into());
        let (model, scale) = (9, 1.0);
        let lamp = Purpose::Light {
            colour: [255, 206, 140],
            radius: 24.0,
            strength: 0.5,
        };
        for (purpose, position) in [
            (Purpose::Prop { model, scale }, block.position.with_z(8.0)),
            (lamp, around(share, -14.0).with_z(7.0)),
        ] {
            source.add_entity(Entity {
                position,
                purpose,
                ..Entity::default()
            });
        }
    }
    let mut map = Map::new(&source)?;
    let route = Edit::AddRoute { road: Id::Piece(0) };
    map.edit(&route, &mut Changes::default())?;
    Ok(map)
}

fn roads(times: u32) -> Result<Built> {
    let map = circuit(times)?;
    Ok(Built {
        bytes: package::pack_source(&map),
        size: faces(&map),
        edit: nudge(Id::Handle(0, 6)),
    })
}

fn pod(times: u32) -> Result<Built> {
    let bytes = chicane_convert::compile(&circuit(times)?, Variant::Bl4)?.file;
    let track = Track::read(&bytes, None)?;
    let area = Area::around(track.read_scene().sectors[3].positions[0], 35.0);
    Ok(Built {
        bytes,
        size: faces(&track),
        edit: Edit::Raise { area, height: 1.0 }.followed(),
    })
}

/// Ten times the area is the largest world that there can be.
fn world(times: u32) -> Result<Built> {
    let side = Profile::SIZE.end() * (f64::from(times) / 10.0).sqrt();
    let mut world = World::default();
    world.profile = Profile::sized(side as u32);
    Ok(Built {
        bytes: package::pack_source(&world.map(|_| ())?),
        size: side * side / 1e4,
        edit: nudge(Id::Handle(1, 6)),
    })
}

/// Copies of the jump course side by side, in rows of four.
fn courses(times: u32) -> Result<Map> {
    let mut map = Template::Jump.map();
    let ids = [Thing::Piece, Thing::Entity].map(|it| map.ids(it)).concat();
    let boxes = map.read_scene().sectors.into_iter().map(|it| it.bounds);
    let size = boxes
        .reduce(|all, it| all.union(it))
        .context("no pieces")?
        .size();
    for copy in 1..times {
        let by = size * DVec3::new((copy % 4).into(), (copy / 4).into(), 0.0);
        let ids = ids.clone();
        map.edit(&Edit::Duplicate { ids, by }, &mut Changes::default())?;
    }
    Ok(map)
}

fn course(times: u32) -> Result<Built> {
    let map = courses(times)?;
    Ok(Built {
        bytes: package::pack_source(&map),
        size: faces(&map),
        edit: nudge(Id::Piece(0)),
    })
}

/// Those courses as a level of Quake 3, to which a box is added.
fn level(times: u32) -> Result<Built> {
    let map = courses(times)?;
    let mut exported = chicane_convert::export(&map, "level.pk3".as_ref())?;
    Ok(Built {
        bytes: exported.files.swap_remove(0).1,
        size: faces(&map),
        edit: Edit::create("box", DVec3::ZERO, []),
    })
}
