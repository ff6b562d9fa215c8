//! A game's track of tiles, as a map.

use std::{collections::BTreeMap, fs, path::PathBuf};

use chicane_convert::to_map;
use chicane_scene::{Content, Paint, Scene, Texture, tiles::Tile};
use chicane_stunts::{Disk, Library, Track};
use chicane_tiles::{faults, race::Race, road};

/// A start and an icy straight beside a lawn, and a tile that is missing. A hut is not used.
fn small_track() -> Track {
    let band = |slot, west, east, uses| {
        let corners = [(west, 30), (east, 30), (east, -30), (west, -30)];
        let vertices = corners.map(|(x, z)| format!("TexCoord {x},{z}\nVertex {x},0,{z}\n"));
        format!(
            "Lod {uses}\nTexture {slot}\nQuads\n{}End\n",
            vertices.concat()
        )
    };
    let road = band(0, -30, -7, "1s") + &band(1, -7, 7, "1s") + &band(0, 7, 30, "1s");
    let way = "[routes]\nnumber=1\n[route0]\nin_number=1\nin_0=0,0,1\nout_number=1\nout_0=0,0,-1";
    let tiles = [
        ("lawn", band(0, -30, 30, "1s"), String::new()),
        (
            "hut",
            band(0, -30, 30, "1s") + &band(1, 0, 5, "c"),
            String::new(),
        ),
        ("ice", road.clone() + &band(1, 8, 9, "c"), way.into()),
        ("start", road, format!("flags=sf\n{way}")),
    ];
    let mut files = BTreeMap::<String, Vec<u8>>::new();
    for (name, model, rest) in tiles {
        let textures = "textures=a/green.png;b/green.png mu=0.5";
        let text = format!("[model]\nglbfile={name}.glt\n{textures}\n{rest}");
        files.insert(format!("tiles/{name}.conf"), text.into());
        files.insert(format!("{name}.glt"), model.into());
    }
    for (name, green) in [("a/green.png", 100), ("b/green.png", 200)] {
        let mut texture = Texture::default();
        (texture.width, texture.height, texture.rgba) = (1, 1, vec![0, green, 0, 255]);
        files.insert(name.into(), texture.to_png().unwrap());
    }
    let list = ["empty", "lawn", "ice", "start", "lost"].map(|it| format!("tiles/{it}.conf\n"));
    let sections = [
        "",
        "lightdir = 0.6,-0.7,0.3\n",
        &list.concat(),
        "\t1/0/0\t1/0/0\n\t2/2/0\t1/1/0\n\t3/0/0\t4/0/0\n",
        "",
    ];
    let sections = sections.map(|it| format!("BEGIN\n{it}END\n")).concat();
    let file = format!("TRACKFILE\n2\n3\n1\n{sections}");
    Track::read(file.as_bytes(), &Library::new(files)).unwrap()
}

/// For each picture and way of touching a car, the area of a tile's faces that have it, and their
/// sums of places in space and on the picture, weighted by area.
fn looks(scene: &Scene, tile: &Tile) -> BTreeMap<String, [f64; 3]> {
    let mut looks = BTreeMap::<String, [f64; 3]>::new();
    for face in &tile.mesh.faces {
        let picture = match face.paint {
            Paint::Material(key) => scene.materials[&key].picture.as_ref(),
            _ => None,
        };
        let picture = picture.map(|it| it.texture().unwrap().rgba[..4].to_vec());
        let look = format!("{:?}", (picture, face.drawn, face.collision, face.flags));
        let [a, b, c] = [0, 1, 2].map(|it| tile.mesh.positions[face.corners[it] as usize]);
        let area = (b - a).cross(c - a).length() / 2.0;
        let uv: f32 = face.uv[..3].as_flattened().iter().sum();
        let sums = looks.entry(look).or_default();
        let parts = [1.0, (a + b + c).abs().element_sum(), uv.abs().into()];
        (0..3).for_each(|it| sums[it] += area * parts[it]);
    }
    looks
}

/// Returns the names in the map's set.
fn assert_same_as_map(track: &Track) -> Vec<String> {
    let map = to_map(track).unwrap().map;
    let (before, after) = (track.read_scene(), map.read_scene());
    let (old, new) = (track.tiles(), after.grids.values().next().unwrap());
    let bricks = [old, new].map(|it| Vec::from_iter(it.grid.bricks().map(|brick| it.named(brick))));
    assert_eq!(bricks[0], bricks[1]);
    for tile in &new.set.tiles {
        let original = old.set.tile(old.set.find(&tile.name).unwrap());
        let rules = |it: &Tile| (it.role, it.land, it.room.clone(), it.penalty_seconds);
        assert_eq!(rules(tile), rules(original), "{}", tile.name);
        if original.role != chicane_scene::tiles::TileRole::Missing {
            let (own, others) = (looks(&after, tile), looks(&before, original));
            assert_eq!(Vec::from_iter(own.keys()), Vec::from_iter(others.keys()));
            for (own, other) in own.values().flatten().zip(others.values().flatten()) {
                assert!(
                    (own - other).abs() <= 0.005 * other + 0.01,
                    "{}: {own} for {other}",
                    tile.name
                );
            }
        }
    }
    let [faults, mapped_faults] = [old, new].map(|it| faults(it).len());
    assert_eq!(faults, mapped_faults);
    let offers = [old, new].map(|it| {
        let offers = road::cursors(it)
            .first()
            .map(|&cursor| road::offers(it, cursor));
        Vec::from_iter(offers.into_iter().flatten().map(|offer| offer.id))
    });
    assert_eq!(offers[0], offers[1]);
    let races = [old, new].map(|it| Race::of(it).map(|race| (race.ending, race.main.len())));
    assert_eq!(races[0], races[1]);
    let suns = [before, after.clone()].map(|it| it.atmosphere.unwrap().to_sun);
    assert!(suns[0].dot(suns[1]) > 0.93, "{suns:?}");
    new.set.tiles.iter().map(|it| it.name.clone()).collect()
}

#[test]
fn a_track_of_tiles_keeps_its_grid_looks_and_rules() {
    let mut names = assert_same_as_map(&small_track());
    names.sort();
    assert_eq!(names, ["ice", "lawn", "lost", "start"]);
}

#[test]
#[ignore = "needs the samples"]
fn every_real_track_of_tiles_does_too() {
    let samples = PathBuf::from(std::env::var_os("CHICANE_SAMPLES").unwrap());
    let data = samples.join("ultimate-stunts");
    let library = Library::new(Disk::new(&data));
    let files = Vec::from_iter(fs::read_dir(data.join("tracks")).unwrap());
    assert_eq!(files.len(), 15);
    for file in files {
        let file = fs::read(file.unwrap().path()).unwrap();
        assert_same_as_map(&Track::read(&file, &library).unwrap());
    }
}
