//! The edit options that only a map takes.

use chicane_scene::{DVec3, Edit, Value};

use super::{request::Request, table::EditOption, words::Words};

pub const SAVE_ASSEMBLY: &str = "save-assembly";

pub const OPTIONS: &[EditOption] = &[
    (
        "add",
        "SORT X Y Z",
        "Add a piece, entity, route or material: box, ramp, bowl, spawn, gate, pad and so on",
        |words| {
            let (sort, at) = (words.text(), words.point()?);
            Ok(Request::Edit(Edit::create(sort, at, [])))
        },
    ),
    (
        "add-road",
        "POINTS",
        "Add a road through points, written 'X,Y,Z X,Y,Z ...'",
        |words| road(words, false),
    ),
    (
        "add-closed-road",
        "POINTS",
        "The same, and lead the last point back to the first",
        |words| road(words, true),
    ),
    (
        "add-route",
        "ROAD",
        "Add a route along a road such as piece:0, with its gates and spawn",
        |words| Ok(Request::Edit(Edit::AddRoute { road: words.id()? })),
    ),
    (
        "import-mesh",
        "FILE X Y Z",
        "Add a glTF or OBJ file as a mesh piece",
        |words| Ok(Request::ImportMesh(words.text().into(), words.point()?)),
    ),
    (
        "reload-meshes",
        "",
        "Read again the file of each imported mesh",
        |_| Ok(Request::ReloadMeshes),
    ),
    (
        "attach",
        "ID FIELD FILE",
        "Bring in a picture, sound or video, and set a field to it",
        |words| {
            let (id, field) = (words.id()?, words.text().into());
            Ok(Request::Attach(id, field, words.text().into()))
        },
    ),
    (
        "group",
        "IDS",
        "Put pieces and entities in a new group",
        |words| Ok(Request::Edit(Edit::Group { ids: words.ids()? })),
    ),
    (
        "ungroup",
        "IDS",
        "Take groups apart, and keep what was in them",
        |words| Ok(Request::Edit(Edit::Ungroup { ids: words.ids()? })),
    ),
    (
        SAVE_ASSEMBLY,
        "FILE IDS",
        "Write things, with all that they need, as NAME.assembly.ron",
        |words| Ok(Request::SaveAssembly(words.text().into(), words.ids()?)),
    ),
    (
        "place-assembly",
        "FILE X Y Z",
        "Add an assembly, with the middle of its underside at a place",
        |words| Ok(Request::PlaceAssembly(words.text().into(), words.point()?)),
    ),
];

fn road(words: &mut Words, closed: bool) -> Result<Request, String> {
    let points = words.points()?;
    let least = 2 + usize::from(closed);
    if points.len() < least {
        return Err(format!("POINTS must be at least {least} points"));
    }
    let numbers = points.iter().flat_map(DVec3::to_array).collect();
    let fields = [("points", Value::List(numbers))].into_iter();
    let fields = fields.chain(closed.then(|| ("closed", true.into())));
    Ok(Request::Edit(Edit::create("road", points[0], fields)))
}
