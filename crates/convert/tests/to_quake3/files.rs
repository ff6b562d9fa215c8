//! What a pk3 holds, and what is said of the rest.

use std::sync::{Arc, LazyLock};

use chicane_demo::Template;
use chicane_map::source::{Material, Route, Sheet};
use chicane_quake3::{bsp::surface, radiant, shader};
use chicane_scene::{Blend, Surface, Texture};

use super::*;

pub static JUMP: LazyLock<Files> = LazyLock::new(|| {
    let exported = export(&Template::Jump.map(), "lagoon.pk3".as_ref()).unwrap();
    assert_eq!(exported.warnings, [""; 0]);
    archive(&exported.files[0].1)
});

fn read(files: &Files, path: &str) -> Vec<u8> {
    files.read(path).unwrap().expect(path)
}

#[test]
fn a_pk3_holds_every_shader_and_picture_that_its_level_draws() {
    let bsp = Bsp::read(&read(&JUMP, "maps/lagoon.bsp")).unwrap();
    let shaders = shader::read(&read(&JUMP, "scripts/lagoon.shader"));
    let mut slick = 0;
    for drawn in bsp
        .surfaces
        .iter()
        .map(|it| bsp.shaders[it.shader as usize])
    {
        let shader = shaders
            .iter()
            .find(|it| it.name == drawn.name.text())
            .unwrap();
        let picture =
            (shader.picture.clone()).or(shader.sky_box.as_ref().map(|it| format!("{it}_up")));
        assert!(
            JUMP.size(&format!("{}.jpg", picture.unwrap())).is_some(),
            "{shader:?}"
        );
        assert_eq!(
            shader.flags.surface & surface::SLICK,
            drawn.surface & surface::SLICK
        );
        slick += drawn.surface & surface::SLICK;
    }
    assert!(slick > 0 && JUMP.names().all(|it| it.len() < 64));
    for name in JUMP.names().filter(|it| it.ends_with(".jpg")) {
        let sides = Texture::size_in(&read(&JUMP, name)).unwrap();
        assert!(sides.iter().all(|it| it.is_power_of_two()), "{name}");
    }
    let [starts, stops] = ["ut_jumpstart", "ut_jumpstop"].map(|it| of_class(&bsp, it));
    assert!(starts.len() == 2 && starts[0].get("targetname") == starts[1].get("targetname"));
    assert!(stops.len() == 2 && stops[0].get("targetname") != stops[1].get("targetname"));
    let counts = ["info_player_deathmatch", "trigger_push", "trigger_teleport"];
    assert_eq!(counts.map(|it| of_class(&bsp, it).len()), [1, 1, 2]);
}

#[test]
fn holes_and_blending_keep_their_alpha_and_a_preview_is_the_levelshot() {
    let (mut source, mut picture) = (empty(), Texture::default());
    (picture.width, picture.height) = (20, 50);
    picture.rgba = [[255, 0, 0, 255].repeat(500), [0; 4].repeat(500)].concat();
    source
        .files
        .insert("a.png".into(), picture.to_png().unwrap().into());
    source.identity.previews.push("a.png".into());
    for (see_through, blend) in [
        (true, Blend::Opaque),
        (false, Blend::Alpha),
        (false, Blend::Add),
    ] {
        let mut block = block([0.0, 99.0, 0.0], [64.0, 128.0, 64.0]);
        block.material = Some(source.add_material(Material {
            name: "net".into(),
            picture: Some("a.png".into()),
            see_through,
            blend,
            ..Material::default()
        }));
        source.add_piece(Shape::Box(block).into());
    }
    let files = archive(&exported(&source, "test.pk3").files[0].1);
    let shaders = shader::read(&read(&files, "scripts/test.shader"));
    let looks = Vec::from_iter(shaders.iter().take(3).map(|it| (it.see_through, it.blend)));
    assert_eq!(
        looks,
        [
            (true, Blend::Opaque),
            (false, Blend::Alpha),
            (false, Blend::Add)
        ]
    );
    let net = Texture::from_file(&read(&files, "textures/test/net-0.tga")).unwrap();
    assert_eq!((net.width, net.height), (16, 64));
    let row = |row: usize| &net.rgba[row * 16 * 4..][..4];
    assert_eq!((row(10), row(50)[3]), (&[255, 0, 0, 255][..], 0));
    assert!(files.size("levelshots/test.jpg").is_some());
}

#[test]
fn no_name_breaks_the_entities_a_script_or_a_path() {
    let name = "a\"\n}\n{\r\n\"classname\" \"x\" // ../é/*;\\".repeat(3);
    let mut source = floor();
    source.identity.name = name.clone();
    let (width, height) = (64.0, 64.0);
    let gate = Some(add_entity(
        &mut source,
        [99.0, 0.0, 0.0],
        Purpose::Gate { width, height },
    ));
    source.add_route(Route {
        name: name.clone(),
        start: gate,
        stop: gate,
        ..Route::default()
    });
    for game_flags in [None, Some([0, 1])] {
        let mut block = block([0.0, 99.0, 0.0], [64.0, 128.0, 64.0]);
        block.material = Some(source.add_material(Material {
            name: name.clone(),
            game_flags,
            ..Material::default()
        }));
        source.add_piece(Shape::Box(block).into());
    }
    let stem = "My {\"map\"}\n;é ".repeat(6);
    let packed = exported(&source, &format!("{stem}.pk3"));
    assert_says(&packed.warnings, &["knows the map as my___map_"]);
    let files = archive(&packed.files[0].1);
    let is_plain = |it: u8| it.is_ascii_alphanumeric() || b"_-/.".contains(&it);
    assert!(
        files
            .names()
            .all(|it| it.len() < 64 && it.bytes().all(is_plain))
    );
    let named = |end: &str| read(&files, files.names().find(|it| it.ends_with(end)).unwrap());
    assert_eq!(shader::read(&named(".shader")).len(), 4);
    let arena = String::from_utf8(named(".arena")).unwrap();
    assert_eq!(
        ['{', '}', '"', '\n'].map(|it| arena.matches(it).count()),
        [1, 1, 6, 5]
    );

    let level = entities::read(&Bsp::read(&named(".bsp")).unwrap().entities).unwrap();
    let objects = radiant::read(&exported(&source, "test.map").files[0].1).unwrap();
    let classes =
        "worldspawn info_player_deathmatch trigger_multiple ut_jumpstop ut_jumpstart trigger_hurt";
    assert!(level.iter().map(|it| it.class()).eq(classes.split(' ')));
    assert!(
        objects
            .iter()
            .map(|it| it.entity.class())
            .eq(classes.split(' '))
    );
}

#[test]
fn what_the_game_cannot_hold_is_listed_by_piece() {
    let mut source = floor();
    let far = add_box(&mut source, [70_000.0; 3], [70_100.0; 3]);
    Arc::make_mut(source.pieces.get_mut(&far).unwrap()).name = "moon".into();
    let mut rubber = block([-20.0, -20.0, 0.0], [20.0, 20.0, 80.0]);
    rubber.surface = Surface::BOUNCE;
    source.add_piece(Shape::Box(rubber).into());
    let wave = |it: u32| {
        DVec3::new(
            (it % 31).into(),
            (it / 31).into(),
            (it % 2 + it / 31 % 2).into(),
        )
    };
    let patch = Sheet {
        width: 31,
        points: (0..31 * 31).map(|it| wave(it) * 200.0).collect(),
        ..Sheet::default()
    };
    source.add_piece(Shape::Patch(patch).into());
    let size = DVec3::splat(8.0);
    add_entity(&mut source, [0.0; 3], Purpose::RepairZone { size });
    for step in 0..255 {
        add_entity(
            &mut source,
            [step.into(), 99.0, 0.0],
            Purpose::Teleporter { size, to: Some(0) },
        );
    }
    let exported = exported(&source, "test.bsp");
    assert_says(&exported.lost, &["from the origin", "piece:1 \"moon\""]);
    assert_says(&exported.lost, &["bounce", "piece:2"]);
    assert_says(&exported.lost, &["facets", "piece:3"]);
    assert_says(&exported.lost, &["repair zone", "entity:1"]);
    assert_says(&exported.lost, &["models", ": entity:255, entity:256."]);
    assert_says(&exported.warnings, &["entity:0", "stuck"]);
    assert_eq!(Bsp::read(&exported.files[0].1).unwrap().models.len(), 254);
}

#[test]
fn an_empty_map_is_a_sky_box_with_a_warning() {
    let exported = exported(&Source::default(), "test.bsp");
    assert_says(&exported.warnings, &["no spawn"]);
    assert_eq!(Bsp::read(&exported.files[0].1).unwrap().brushes.len(), 7);
}

#[test]
fn the_race_of_a_grid_gets_a_spawn_and_timers() {
    let map = Template::Tiles.map();
    let objects = radiant::read(&export(&map, "test.map".as_ref()).unwrap().files[0].1).unwrap();
    for class in ["info_player_deathmatch", "ut_jumpstart", "ut_jumpstop"] {
        assert_eq!(
            objects.iter().filter(|it| it.entity.is(class)).count(),
            1,
            "{class}"
        );
    }
}

#[test]
fn the_same_map_gives_the_same_bytes() {
    let mut source = floor();
    add_box(&mut source, [64.0, 0.0, 0.0], [128.0, 64.0, 64.0]);
    assert!(exported(&source, "test.bsp") == exported(&source, "test.bsp"));
}
