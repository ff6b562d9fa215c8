//! An edit of each kind, fitted to a scene so that it has something to change.

use chicane_map::Map;
use chicane_scene::{Area, Axis, Content, DVec3, Edit, Id, Kind, Mesh, New, Paint, Scene};

/// Each edit that applies to `scene`, with its name for the report.
pub(super) fn edits(scene: &Scene) -> Vec<(&'static str, Edit)> {
    let mut edits = Vec::new();
    if !scene.props.is_empty() {
        edits.push(("move a prop", moved(Id::Prop(0))));
        edits.push(("turn a prop", turned(Id::Prop(0))));
    }
    if !scene.lights.is_empty() {
        edits.push(("move a light", moved(Id::Light(0))));
        edits.push(("set a light's word", word(Id::Light(0))));
        edits.push(("set the global light", word(Id::GlobalLight)));
    }
    if let Some(prop) = scene.props.first() {
        let (what, at) = (New::Prop(prop.model.unwrap_or_default()), prop.position);
        let ids = vec![Id::Prop(0)];
        edits.push(("add a prop", Edit::Add { what, at }));
        edits.push(("remove a prop", Edit::Remove { ids }));
    }
    edits.extend(race(scene).into_iter().flatten());
    edits.extend(textures(scene).into_iter().flatten());
    let mut sectors = (0..).zip(&scene.sectors);
    let ground = sectors.find_map(|(sector, mesh)| ground(sector, mesh));
    edits.extend(ground.into_iter().flatten());
    edits
}

/// The same, for a map.
pub(super) fn map_edits(map: &Map) -> Vec<(&'static str, Edit)> {
    let first = |kind| map.ids(kind).first().copied();
    let named = |id| Edit::set([id], "name", "Named by verify");
    let mut edits = vec![
        ("name the map", named(Id::Map)),
        (
            "set the hour",
            Edit::set([Id::Environment], "time_of_day", 7.25),
        ),
        ("add a box", Edit::create("box", DVec3::ZERO, [])),
        ("add a gate", Edit::create("gate", DVec3::ZERO, [])),
    ];
    // A level stays as it is.
    let mut pieces = map.ids(Kind::Piece).into_iter();
    if let Some(piece) = pieces.find(|&it| map.sort(it) != "level") {
        let (ids, by) = (|| vec![piece], DVec3::X);
        edits.extend([
            ("move a piece", moved(piece)),
            ("turn a piece", turned(piece)),
            ("duplicate a piece", Edit::Duplicate { ids: ids(), by }),
            ("group a piece", Edit::Group { ids: ids() }),
            ("remove a piece", Edit::Remove { ids: ids() }),
        ]);
    }
    if let Some(handle) = first(Kind::Handle) {
        edits.push(("move a handle", moved(handle)));
    }
    if let Some(Id::Edge(road, _)) = first(Kind::Edge) {
        let after = Id::Handle(road, 0);
        edits.push(("insert a handle", Edit::Insert { after, at: None }));
    }
    edits.extend(first(Kind::Side).map(|side| ("move a side", moved(side))));
    edits.extend(first(Kind::Entity).map(|entity| ("move an entity", moved(entity))));
    edits.extend(first(Kind::Route).map(|route| ("name a route", named(route))));
    edits.extend(first(Kind::Material).map(|material| ("name a material", named(material))));
    edits
}

/// The same, for the first grid.
pub(super) fn tile_edits(scene: &Scene) -> Vec<(&'static str, Edit)> {
    let Some((&grid, track)) = scene.grids.first_key_value() else {
        return Vec::new();
    };
    let resize = Edit::ResizeGrid {
        grid,
        west: 1,
        east: -1,
        north: 1,
        south: 0,
    };
    let mut edits = vec![("resize the grid", resize)];
    // The start, so that the routes change too.
    let start = chicane_tiles::race::starts(track).next();
    if let Some(id) = start.and_then(|it| track.id_of(it)).or(track.ids().next()) {
        let (ids, by) = (|| vec![id], DVec3::Z * track.set.size.z);
        let turn = Edit::Turn {
            ids: ids(),
            degrees: 180.0,
            axis: Axis::Z,
            pivot: None,
        };
        edits.extend([
            ("move a tile", Edit::Move { ids: ids(), by }),
            ("turn a tile", turn),
            ("duplicate a tile", Edit::Duplicate { ids: ids(), by }),
            ("remove a tile", Edit::Remove { ids: ids() }),
        ]);
    }
    if scene.only_tiles {
        edits.push((
            "colour the sky",
            Edit::set([Id::Environment], "skycol", "#123456"),
        ));
    }
    edits
}

fn moved(id: Id) -> Edit {
    Edit::Move {
        ids: vec![id],
        by: DVec3::new(1.5, -2.0, 0.25),
    }
}

fn turned(id: Id) -> Edit {
    Edit::Turn {
        ids: vec![id],
        degrees: 30.0,
        axis: Axis::Z,
        pivot: None,
    }
}

fn word(id: Id) -> Edit {
    Edit::SetWord {
        id,
        word: 1,
        value: 12345,
    }
}

/// Works on the first point of a racing line.
fn race(scene: &Scene) -> Option<[(&'static str, Edit); 3]> {
    let after = *scene
        .markers
        .keys()
        .find(|id| matches!(id, Id::Point(..)))?;
    let (direction, level) = (after.direction()?, after.level()?);
    let copy = Edit::CopyToAllLevels { direction, level };
    Some([
        ("move a point", moved(after)),
        ("insert a point", Edit::Insert { after, at: None }),
        // The levels may be alike to begin with.
        ("copy a level", Edit::All(vec![moved(after), copy])),
    ])
}

/// Gives the first textured face, and its sector, the next page.
fn textures(scene: &Scene) -> Option<[(&'static str, Edit); 2]> {
    let (sector, face, page) = (0..).zip(&scene.sectors).find_map(|(sector, mesh)| {
        (0..)
            .zip(&mesh.faces)
            .find_map(|(index, face)| match face.paint {
                Paint::Texture(page) => Some((sector, index, page)),
                _ => None,
            })
    })?;
    let page = (page + 1).checked_rem(scene.pages as u32)?;
    let set = |id| Edit::set([id], "page", page);
    Some([
        ("set a sector's page", set(Id::Sector(sector))),
        ("set a face's texture", set(Id::Face(sector, face))),
    ])
}

/// Works on the first edge that has a length.
fn ground(sector: u32, mesh: &Mesh) -> Option<[(&'static str, Edit); 10]> {
    let (vertex, point, length) = mesh.faces.iter().find_map(|face| {
        let mut corners = mesh.outline(face);
        let (point, next) = (corners.next()?, corners.next()?);
        (point != next).then_some((*face.vertices().first()?, point, point.distance(next)))
    })?;
    let area = Area::around(point, length);
    let raise = |area| Edit::Raise { area, height: 2.0 };
    let (height, strength) = (point.z + 1.0, 0.5);
    let light = mesh.light.get(vertex as usize).copied().unwrap_or_default();
    let amount = if light > 0.5 { -8.0 } else { 8.0 };
    let edge = length * 0.75;
    Some([
        ("move a vertex", moved(Id::Vertex(sector, vertex))),
        ("move a sector", moved(Id::Sector(sector))),
        ("follow a sector", moved(Id::Sector(sector)).followed()),
        ("turn a sector", turned(Id::Sector(sector))),
        ("raise", raise(Area::column(point.x, point.y, length))),
        ("raise at a height", raise(area)),
        // Level ground has nothing to smooth, so it gets a bump first.
        (
            "smooth",
            Edit::All(vec![raise(area), Edit::Smooth { area, strength }]),
        ),
        (
            "flatten",
            Edit::Flatten {
                area,
                height,
                strength,
            },
        ),
        ("paint light", Edit::PaintLight { area, amount }),
        ("subdivide", Edit::Subdivide { area, edge }),
    ])
}
