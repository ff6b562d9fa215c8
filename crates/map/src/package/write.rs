//! Packs a map. Nothing is compressed: no compressor promises the same bytes from one release to
//! the next, and pictures and sounds are compressed already.

use std::{
    collections::BTreeMap,
    io::{Cursor, Write},
};

use chicane_scene::{Content, Route};
use serde::Serialize;
use zip::{CompressionMethod, System, ZipWriter, result::ZipResult, write::SimpleFileOptions};

use super::{BLOBS, Blob, COLLISION, Counts, LIGHT, MANIFEST, Manifest, TILES};
use crate::{Map, compile::tiles, source::text};

/// The manifest holds no more of a route's name than this.
const NAME_LETTERS: usize = 200;

/// The bytes of a `.chicane` file. It compiles every piece and bakes the light, unless the map
/// remembers them, so a window calls it on another thread.
pub fn pack(map: &Map) -> Vec<u8> {
    let scene = map.read_scene();
    let faces = scene.sectors.iter().flat_map(|mesh| &mesh.faces);
    let mut triangles = faces.map(|face| face.triangles().len()).sum();
    for track in map.tracks() {
        triangles += track
            .grid
            .bricks()
            .map(|it| track.tile(it).triangles)
            .sum::<usize>();
    }
    let mut blobs = vec![
        compiled(COLLISION, &map.collision_but_tiles()),
        compiled(LIGHT, &map.baker().bake(&scene)),
    ];
    let grids = Vec::from_iter(map.tracks().map(tiles::instanced));
    blobs.extend((!grids.is_empty()).then(|| compiled(TILES, &grids)));
    let of_grids = &scene.routes[map.source().routes.len()..];
    pack_with(map, map.hash(), triangles, of_grids, &blobs)
}

/// A file that opens as the same map, made without compiling anything.
pub fn pack_source(map: &Map) -> Vec<u8> {
    pack_with(map, String::new(), 0, &[], &[])
}

/// The hash of its [`Manifest::index`], which any change to a buffer changes, and nothing else.
pub fn source_hash(map: &Map) -> String {
    chicane_scene::hash(text::write(&index(map), 1).as_bytes())
}

fn compiled<'a>((name, start): (&'a str, &[u8]), data: &impl Serialize) -> (&'a str, Vec<u8>) {
    let bytes = postcard::to_extend(data, start.to_vec());
    (name, bytes.expect("a vector takes any bytes"))
}

fn index(map: &Map) -> BTreeMap<&str, Blob> {
    let buffers = map.buffers().into_iter();
    buffers.map(|(name, it)| (name, Blob::of(it))).collect()
}

fn pack_with(
    map: &Map,
    hash: String,
    triangles: usize,
    of_grids: &[Route],
    compiled: &[(&str, Vec<u8>)],
) -> Vec<u8> {
    let (source, index) = (map.source(), index(map));
    let index_text = text::write(&index, 1);
    let previews = source
        .identity
        .previews
        .iter()
        .chain(&source.identity.video);
    let blob_of =
        |name: &String| Some((name.clone(), index.get(&*format!("files/{name}"))?.clone()));
    let routes = (source
        .routes
        .values()
        .map(|it| (&it.name, it.checkpoints.len())))
    .chain(of_grids.iter().map(|it| (&it.name, it.checkpoints.len())))
    .map(|(name, gates)| (name.chars().take(NAME_LETTERS).collect(), gates));
    let manifest = Manifest {
        version: source.version(),
        identity: source.identity.clone(),
        hash,
        counts: Counts {
            pieces: source.pieces.len(),
            entities: source.entities.len(),
            materials: source.materials.len(),
            models: source.models.len(),
            files: source.files.len(),
            triangles,
        },
        routes: routes.collect(),
        previews: previews.filter_map(blob_of).collect(),
        index: Blob::of(index_text.as_bytes()),
        compiled: (compiled.iter())
            .map(|(name, bytes)| (name.to_string(), Blob::of(bytes)))
            .collect(),
    };

    let mut blobs = BTreeMap::from([(&manifest.index.hash, index_text.as_bytes())]);
    blobs.extend((index.iter()).map(|(name, blob)| (&blob.hash, map.buffer(name))));
    blobs.extend((compiled.iter()).map(|(name, bytes)| (&manifest.compiled[*name].hash, &**bytes)));
    let file = zipped(&text::write(&manifest, 2), blobs);
    file.expect("a vector takes any bytes, and no two blobs have one name")
}

fn zipped(manifest: &str, blobs: BTreeMap<&String, &[u8]>) -> ZipResult<Vec<u8>> {
    let options = SimpleFileOptions::DEFAULT
        .compression_method(CompressionMethod::Stored)
        .system(System::Unix)
        .unix_permissions(0o644);
    let mut zip = ZipWriter::new(Cursor::new(Vec::new())).set_auto_large_file();
    zip.start_file(MANIFEST, options)?;
    zip.write_all(manifest.as_bytes())?;
    for (hash, bytes) in blobs {
        zip.start_file(format!("{BLOBS}{hash}"), options)?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}
