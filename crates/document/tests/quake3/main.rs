//! Quake 3's files as documents.

mod entities;
mod levels;
mod openarena;
mod samples;
mod sources;

use std::fs;

use chicane_convert::quake_entities::{self, Entities};
use chicane_document::{Document, OpenError, Progress};
use chicane_map::{Map, source::Material};
use chicane_quake3::{bsp::Bsp, pk3::Files};
use chicane_scene::{Content, DVec3, Edit, Id, Value};

/// A floor with ice, a fence, a flame and an arch on it, and an entity of each sort.
const YARD: &[u8] = include_bytes!("../../../../tests/fixtures/yard.pk3");

fn yard_bsp() -> Vec<u8> {
    let mut files = Files::default();
    files.add_bytes("yard", YARD).unwrap();
    files.read("maps/yard.bsp").unwrap().unwrap()
}

/// Opens the first of some files, which lie in a folder of their own.
fn open(files: &[(&str, &[u8])]) -> Result<Document, OpenError> {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    Document::open(&folder.path().join(files[0].0), &Progress::default())
}

fn yard() -> Document {
    open(&[("yard.pk3", YARD)]).unwrap()
}

fn changed_yard(change: impl FnOnce(&mut Bsp)) -> Result<Document, OpenError> {
    let mut bsp = Bsp::read(&yard_bsp()).unwrap();
    change(&mut bsp);
    open(&[("changed.bsp", &bsp.write())])
}

fn map(document: &Document) -> &Map {
    Map::of(document.content()).unwrap()
}

fn game(document: &Document) -> Entities {
    quake_entities::of(map(document), 1.0)
}

fn material<'a>(document: &'a Document, name: &str) -> &'a Material {
    let mut materials = map(document).source().materials.values();
    materials.find(|it| it.name.ends_with(name)).unwrap()
}

fn get(document: &Document, id: Id, field: &str) -> String {
    document.content().get(id, field).unwrap().to_string()
}

fn set(document: &mut Document, id: Id, field: &str, value: impl Into<Value>) {
    document.edit(&Edit::set([id], field, value)).unwrap();
}

fn shift(document: &mut Document, id: Id, by: DVec3) {
    document.edit(&Edit::Move { ids: vec![id], by }).unwrap();
}

/// Adds an entity.
fn create(document: &mut Document, sort: &str, at: DVec3) -> Id {
    document.edit(&Edit::create(sort, at, [])).unwrap();
    Id::Entity(map(document).source().next.entity - 1)
}
