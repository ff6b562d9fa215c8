//! Turns a game's track into a map.

mod environment;
mod looks;
mod race;
mod tiles;

use chicane_map::{
    Map, Source,
    source::{Entity, Piece, Placed, Purpose, Shape},
};
use chicane_pod::Track;
use chicane_scene::{
    Bounds, Content, DVec3, Id, Kind, Marker, Prop, Scene, Value, angles_of, rotation_of,
};

use self::looks::Looks;
use crate::ExportError;

/// A track as a map.
#[derive(Clone)]
#[non_exhaustive]
pub struct Mapped {
    /// The map.
    pub map: Map,
    /// What a map does not keep, in sentences.
    pub lost: Vec<String>,
}

/// The map that shows and drives as a track does. A map gives itself.
pub fn to_map(content: &dyn Content) -> Result<Mapped, ExportError> {
    if let Some(map) = Map::of(content) {
        return Ok(Mapped {
            map: map.clone(),
            lost: Vec::new(),
        });
    }
    let (scene, mut source) = (content.read_scene(), Source::default());
    if scene.only_tiles {
        let lost = tiles::add(&mut source, &scene);
        let map = Map::new(&source)?;
        return Ok(Mapped { map, lost });
    }
    let track = content.as_any().and_then(|it| it.downcast_ref());
    if let Some(name) = track.map(Track::texture_set_name)
        && !name.trim().is_empty()
    {
        source.identity.name = name;
    }
    let mut looks = Looks::new(&scene);
    for (number, mesh) in scene.sectors.iter().enumerate() {
        // Geometry has fewer digits than a track, so it is kept near its own origin.
        let position = Bounds::of(mesh.positions.iter().copied()).centre().round();
        let name = format!("sector {number}");
        if let Some(model) = looks.add_model(&mut source, &name, mesh, position)? {
            let placed = Placed {
                model,
                position,
                ..Placed::default()
            };
            source.add_piece(Piece {
                name,
                ..Shape::Mesh(placed).into()
            });
        }
    }
    let mut models = Vec::new();
    for model in &scene.models {
        models.push(looks.add_model(&mut source, &model.name, &model.mesh, DVec3::ZERO)?);
    }
    looks.add_sky(&mut source)?;

    let props = scene
        .props
        .iter()
        .filter_map(|it| Some(prop(it, models[it.model? as usize]?)));
    let lights = (0..).zip(&scene.lights).map(|(index, light)| Entity {
        position: light.position,
        purpose: Purpose::Light {
            colour: [255; 3],
            radius: light.radius.max(1.0),
            strength: number(content, Id::Light(index), "strength")
                .unwrap_or(1.0)
                .clamp(0.0, 4.0),
        },
        ..Entity::default()
    });
    let markers = scene.markers.iter().filter_map(|(&id, marker)| match id {
        Id::RepairZone(_) => repair_zone(marker),
        Id::Sound(_) => Some(Entity {
            name: format!("sound {}", number(content, id, "number")?),
            position: marker.position,
            purpose: Purpose::SoundZone {
                size: DVec3::splat(20.0),
                sound: None,
                volume: 1.0,
            },
            ..Entity::default()
        }),
        _ => None,
    });
    for entity in props.chain(lights).chain(markers) {
        source.add_entity(entity);
    }
    race::add(&mut source, content, &scene);
    Ok(Mapped {
        lost: lost(&scene, &source),
        map: Map::new(&source)?,
    })
}

fn number(content: &dyn Content, id: Id, field: &str) -> Option<f64> {
    match content.get(id, field)? {
        Value::Number(number) => Some(number),
        _ => None,
    }
}

/// The nearest turn and scale to a prop's matrix.
fn turn_and_scale(prop: &Prop) -> (DVec3, f64) {
    let scale = (prop.rotation.x_axis.length() * 1e3)
        .round()
        .clamp(10.0, 1e5)
        / 1e3;
    (angles_of(prop.rotation / scale), scale)
}

fn prop(prop: &Prop, model: u32) -> Entity {
    let (angles, scale) = turn_and_scale(prop);
    Entity {
        position: prop.position,
        angles,
        purpose: Purpose::Prop { model, scale },
        ..Entity::default()
    }
}

/// The angles of something level that faces this way.
fn facing(ahead: DVec3) -> DVec3 {
    DVec3::Z * (libm::atan2(ahead.y, ahead.x).to_degrees() * 1e3).round() / 1e3
}

fn repair_zone(marker: &Marker) -> Option<Entity> {
    let [a, b, c, _] = marker.outline[..] else {
        return None;
    };
    let size = DVec3::new(a.distance(b), b.distance(c), 5.0).max(DVec3::ONE);
    let purpose = Purpose::RepairZone { size };
    Some(Entity {
        position: marker.position,
        angles: facing(b - a),
        purpose,
        ..Entity::default()
    })
}

fn lost(scene: &Scene, source: &Source) -> Vec<String> {
    let count = |kind: Kind| scene.markers.keys().filter(|id| id.kind() == kind).count();
    let is_warped = |prop: &&Prop| {
        let (angles, scale) = turn_and_scale(prop);
        !(rotation_of(angles) * scale).abs_diff_eq(prop.rotation, 0.01)
    };
    let faces = scene.sectors.iter().flat_map(|it| &it.faces);
    let counts = [
        (
            Kind::Animation,
            count(Kind::Animation),
            "Left out, since nothing moves in a map: #.",
        ),
        (
            Kind::Sector,
            scene.animated_sectors().len(),
            "Textures and shapes stand still in #.",
        ),
        (
            Kind::Face,
            faces.filter(|it| !crate::object::is_sound(it)).count(),
            "Left out for lack of three corners: #.",
        ),
        (
            Kind::Prop,
            scene.props.iter().filter(|it| it.model.is_none()).count(),
            "Left out for lack of a model: #.",
        ),
        (
            Kind::Prop,
            scene.props.iter().filter(is_warped).count(),
            "No longer mirrored or sheared: #.",
        ),
        (
            Kind::Plane,
            count(Kind::Plane),
            "The scripts of # are left out.",
        ),
    ];
    let counts = counts.into_iter().filter(|it| it.1 > 0);
    let mut lost =
        Vec::from_iter(counts.map(|(kind, count, text)| text.replace('#', &kind.counted(count))));
    lost.push("Vertex light and visibility lists are left out: a map works them out.".into());
    lost.push(match source.routes.is_empty() {
        true => "The map has no route, since the track has no racing line.".into(),
        false => "Only the forward race's first racing line, checkpoints and front slot are kept. \
            Left out: the reverse race, other lines, route graphs, times and rivals."
            .into(),
    });
    lost
}
