//! The fields of pieces, and of their handles and sides.

use chicane_scene::{
    DVec3,
    FieldType::{Bool, Link, Text},
    Kind,
    tiles::Grid,
};
use chicane_terrain::Profile;

use super::{
    stored::{CONTENTS, FORM, SIDES, STRUCTURE},
    *,
};
use crate::{
    edit::tidy,
    source::{
        Block, Brush, Curve, Form, Handle, Piece, Placed, Road, Shape, Sheet, Terrain, Tiles,
    },
};

const MATERIAL: FieldType = Link(Kind::Material);
const SIDE: FieldType = integer(1.0..=Grid::MAX_SIDE as f64);
const COUNT: FieldType = integer(0.0..=u16::MAX as f64);
const BANK: FieldType = number(limits::BANK);

pub(crate) const SIDE_SURFACE: Field = Field::new(
    "surface",
    SURFACE,
    "What this side is like. On a box or ramp it may differ from the piece.",
);

/// The pattern of a piece of one of these shapes, which binds one of its values.
macro_rules! of {
    ($name:ident: $($shape:ident)*) => {
        Piece { shape: $(of!(@$shape $name))|*, .. }
    };
    (@road $name:ident) => { Shape::Road(Road { $name, .. }) };
    (@brush $name:ident) => { Shape::Brush(Brush { $name, .. }) };
    (@patch $name:ident) => { Shape::Patch(Sheet { $name, .. }) };
    (@mesh $name:ident) => { Shape::Mesh(Placed { $name, .. }) };
    (@tiles $name:ident) => { Shape::Tiles(Tiles { $name, .. }) };
    (@land $name:ident) => { Shape::Terrain(Terrain { $name, .. }) };
    (@profile $name:ident) => { Shape::Terrain(Terrain { profile: Profile { $name, .. }, .. }) };
    (@curve $name:ident) => { Shape::Curve { curve: Curve { $name, .. }, .. } };
    (@turning $name:ident) => { of!(@forms $name Corkscrew SineWave) };
    (@holed $name:ident) => { of!(@forms $name Cylinder Funnel Corkscrew) };
    (@forms $name:ident $($form:ident)*) => {
        Shape::Curve { curve: Curve { form: $(Form::$form)|*, $name, .. }, .. }
    };
    (@block $name:ident) => {
        Shape::Box(Block { $name, .. })
            | Shape::Ramp(Block { $name, .. })
            | Shape::Curve { block: Block { $name, .. }, .. }
    };
}

/// A row that shows a road's first handle, and sets them all.
macro_rules! of_handles {
    ($name:ident: $kind:expr, $help:literal) => {
        Row::new(
            Field::new(stringify!($name), $kind, $help),
            |piece| Some(piece.road()?.handles.first()?.$name.show($kind)),
            |piece, value| handles(piece).try_for_each(|it| it.$name.store(value)),
        )
    };
}

#[rustfmt::skip]
impl Fields for Piece {
    const ROWS: &[Row<Self>] = &[
        stored!(name: Text, "Its name, which may be empty."),
        Row::new(
            Field::new("position", POSITION, "The middle of its underside, a mesh's origin, a road's first handle, a grid's north-west tile, or land's south-west corner. Setting it moves the whole piece."),
            |piece| Some(piece.position().into()),
            set_position,
        ),
        stored!(angles in of!(angles: block mesh), ANGLES, "Its turn about x, then y, then z, in degrees."),
        stored!(size in of!(size: block), SIZE, "The box that it fills, along its own axes."),
        stored!(model in of!(model: mesh), Link(Kind::Model), "The mesh's model."),
        stored!(scale in of!(scale: mesh), number(limits::SCALE), "1 is the model's own size."),
        stored!(form in of!(form: curve), FORM, "Which curve it is."),
        stored!(slices in of!(slices: curve), integer(limits::SLICES), "How many flat slices make a quarter of a circle or wave."),
        stored!(turns in of!(turns: turning), number(limits::TURNS), "How many turns a corkscrew makes, or how many waves there are."),
        stored!(hole in of!(hole: holed), number(limits::HOLE), "The width of the hole in a cylinder, funnel or corkscrew, as a share of the whole."),
        stored!(clip in of!(clip: curve), Bool, "Whether unseen, overlapping clip brushes bury the curve's seams."),
        stored!(closed in of!(closed: road), Bool, "Whether the road's last handle leads back to its first."),
        of_handles!(width: LENGTH, "The width of the carriageway. Shows the first handle's, and sets every handle's."),
        of_handles!(bank: BANK, "Degrees by which the right edge is above the left, at every handle."),
        of_handles!(kerbs: SIDES, "Where every stretch has kerbs."),
        of_handles!(walls: SIDES, "Where every stretch has walls."),
        of_handles!(structure: STRUCTURE, "What carries or covers every stretch."),
        stored!(floor in of!(floor: road), number(limits::COORDINATE), "The height that the road's embankments and supports reach down to."),
        stored!(forks_from in of!(forks_from: road), Link(Kind::Piece), "The road that its first handle leaves."),
        stored!(joins in of!(joins: road), Link(Kind::Piece), "The road that its last handle meets."),
        Row::new(
            Field::new("material", MATERIAL, "What covers it; for a road, the carriageway. A brush shows its first side's, and sets every side's."),
            material,
            set_material,
        ),
        stored!(kerb_material in of!(kerb_material: road), MATERIAL, "What covers the road's kerbs."),
        stored!(wall_material in of!(wall_material: road), MATERIAL, "What covers its walls."),
        stored!(structure_material in of!(structure_material: road), MATERIAL, "What covers its tunnels, decks and supports."),
        stored!(bank_material in of!(bank_material: road), MATERIAL, "What covers its embankments."),
        stored!(solid in of!(solid: block mesh brush patch), Bool, "False for decoration."),
        stored!(contents in of!(contents: block brush patch), CONTENTS, "What fills it."),
        stored!(detail in of!(detail: brush), Bool, "Whether a compiler neither shapes its tree by the brush nor counts on it to seal the map."),
        stored!(entity in of!(entity: brush patch), Link(Kind::Entity), "The entity whose shape it is part of."),
        Row::new(
            Field::new("surface", SURFACE, "What it is like; for a road, every stretch. With neither road nor wall, each side's slope decides."),
            surface,
            set_surface,
        ),
        Row::new(
            Field::new("points", POINTS, "The x, y and z of each of the road's handles."),
            |piece| Some(Vec::from_iter(piece.road()?.handles.iter().map(|it| it.position)).show(POINTS)),
            set_points,
        ),
        // Setting these three takes the tile set, so an edit does it.
        Row::new(
            Field::new("columns", SIDE, "How many tiles the grid has from west to east. They come and go in the east."),
            |piece| Some(f64::from(piece.tiles()?.columns()).into()),
            |_, _| Ok(()),
        ),
        Row::new(
            Field::new("rows", SIDE, "How many it has from north to south. They come and go in the south."),
            |piece| Some((piece.tiles()?.rows.len() as u32).into()),
            |_, _| Ok(()),
        ),
        stored!(set in of!(set: tiles), FieldType::File(&["ron"]), "The map's own copy of the grid's tile set."),
        stored!(source in of!(source: tiles), Text, "The tile set's file that the grid follows, or empty: a path from the map's folder, or a whole one."),
        Row::new(Field::new("seed", land::SEED, "Chooses the land. Roads, cities and strokes stay where they are."), land::seed, land::set_seed),
        Row::new(
            Field::new("land_size", integer(Profile::SIZE), "The side of the land's square, in metres. Its features scale with it."),
            |piece| Some(piece.terrain()?.profile.size.into()),
            land::set_size,
        ),
        stored!(relief in of!(relief: profile), number(Profile::RELIEF), "From the deepest sea bed to the highest possible peak, in metres at a size of 4096."),
        stored!(sea in of!(sea: profile), number(Profile::SEA), "The mean sea level, as a share of the relief."),
        stored!(mountains in of!(mountains: profile), number(Profile::MOUNTAINS), "How high the ranges are."),
        stored!(hills in of!(hills: profile), number(Profile::HILLS), "How high the hills are."),
        stored!(warmth in of!(warmth: profile), number(Profile::WARMTH), "Added to the temperature, which is 0 at the ice and 1 at the equator."),
        stored!(crater_radius in of!(crater_radius: profile), number(Profile::CRATER_RADIUS), "The radius of the crater's rim, in metres at a size of 4096."),
        stored!(wasteland_radius in of!(wasteland_radius: profile), number(Profile::WASTELAND_RADIUS), "The mean radius of the wasteland, in metres at a size of 4096."),
        stored!(height_map in of!(height_map: land), FieldType::File(&["png"]), "The square picture whose heights the land has, in place of the seed's."),
        Row::new(
            Field::new("strokes", COUNT, "How many strokes of the brush the land has. Lowering it takes away the latest, and 0 clears them."),
            |piece| Some((piece.terrain()?.strokes.len() as u32).into()),
            land::set_strokes,
        ),
        Row::new(
            Field::new("cities", COUNT, "How many cities have buildings. Lowering it takes away the towns first."),
            |piece| Some((piece.terrain()?.cities.len() as u32).into()),
            land::set_cities,
        ),
        Row::new(Field::new("covers", land::COVERS, "The material of each biome and of the buildings and trees, in order."), land::covers, land::set_covers),
        Row::new(
            Field::new("generator", COUNT, "The version of the generator that shapes the land.").read_only(),
            |piece| Some(piece.terrain()?.generator.into()),
            |_, _| Ok(()),
        ),
        stored!(group: Link(Kind::Group), "The group that it is in."),
    ];
}

#[rustfmt::skip]
impl Fields for Handle {
    const ROWS: &[Row<Self>] = &[
        stored!(position: POSITION, "The middle of the carriageway."),
        stored!(width: LENGTH, "The width of the carriageway here, without its kerbs."),
        stored!(bank: BANK, "Degrees by which the right edge is above the left, as a left turn wants."),
        stored!(kerbs: SIDES, "Where the stretch to the next handle has kerbs."),
        stored!(walls: SIDES, "Where that stretch has walls."),
        stored!(structure: STRUCTURE, "What carries or covers that stretch."),
        stored!(surface: SURFACE, "What that stretch is like, besides being road."),
    ];
}

fn handles(piece: &mut Piece) -> impl Iterator<Item = &mut Handle> {
    piece.road_mut().into_iter().flat_map(|it| &mut it.handles)
}

fn material(piece: &Piece) -> Option<Value> {
    let material = match piece {
        of!(material: block road patch) => *material,
        _ => piece.brush()?.sides.first()?.material,
    };
    Some(material.show(MATERIAL))
}

fn set_material(piece: &mut Piece, value: &Value) -> Result<(), String> {
    match piece {
        of!(material: block road patch) => material.store(value),
        _ => (piece.materials_mut().into_iter()).try_for_each(|it| it.store(value)),
    }
}

fn surface(piece: &Piece) -> Option<Value> {
    let surface = match piece {
        of!(surface: block patch) => *surface,
        of!(sides: brush) => sides.first()?.surface,
        _ => piece.road()?.handles.first()?.surface,
    };
    Some(surface.show(SURFACE))
}

fn set_surface(piece: &mut Piece, value: &Value) -> Result<(), String> {
    match piece {
        of!(surface: block patch) => surface.store(value),
        of!(sides: brush) => sides.iter_mut().try_for_each(|it| it.surface.store(value)),
        _ => handles(piece).try_for_each(|it| it.surface.store(value)),
    }
}

fn set_position(piece: &mut Piece, value: &Value) -> Result<(), String> {
    let (old, mut new) = (piece.position(), DVec3::ZERO);
    new.store(value)?;
    for (index, point) in piece.points_mut().into_iter().enumerate() {
        *point = if index == 0 && *point == old {
            new
        } else {
            tidy::moved(*point, new - old)
        };
    }
    Ok(())
}

/// Each handle keeps its width and the rest, and those that are new take the last one's.
fn set_points(piece: &mut Piece, value: &Value) -> Result<(), String> {
    let mut points = Vec::<DVec3>::new();
    points.store(value)?;
    if let Some(road) = piece.road_mut() {
        let last = road.handles.last().copied().unwrap_or_default();
        road.handles.resize(points.len(), last);
    }
    (handles(piece).zip(points)).for_each(|(handle, point)| handle.position = point);
    Ok(())
}
