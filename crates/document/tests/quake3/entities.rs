use chicane_map::source::Purpose;
use chicane_quake3::entities::{self, Entity};
use chicane_scene::Kind;
use quake_entities::Body;

use super::*;

const START: Id = Id::Entity(1);
const TELEPORTER: Id = Id::Entity(5);
const PAD: Id = Id::Entity(7);
const MODEL: Id = Id::Entity(9);
const UNKNOWN: Id = Id::Entity(10);

fn of_class(game: &Entities, class: &str) -> Vec<Entity> {
    let all = game.list.iter().map(|it| it.entity.clone());
    all.filter(|it| it.is(class)).collect()
}

/// What the entity that was made from `id` acts on, through any relays.
fn fired(game: &Entities, id: Id) -> Vec<Entity> {
    fn by(game: &Entities, entity: &Entity) -> Vec<Entity> {
        let name = entity.get("target").unwrap_or("no name");
        let all = game.list.iter().map(|it| &it.entity);
        let named = all.filter(|it| {
            it.get("targetname")
                .is_some_and(|it| it.eq_ignore_ascii_case(name))
        });
        let ends = named.map(|it| {
            if it.is("target_relay") {
                by(game, it)
            } else {
                vec![it.clone()]
            }
        });
        ends.flatten().collect()
    }
    by(
        game,
        &game.list.iter().find(|it| it.from == id).unwrap().entity,
    )
}

fn with_text(old: &str, new: &str) -> Document {
    let change = |bsp: &mut Bsp| {
        let text = String::from_utf8_lossy(&bsp.entities);
        bsp.entities = text.replace(old, new).into();
    };
    changed_yard(change).unwrap()
}

#[test]
fn entities_become_typed_and_timers_a_route() {
    let yard = yard();
    let sorts = yard.content().ids(Kind::Entity).into_iter();
    let sorts = Vec::from_iter(sorts.map(|it| yard.content().sort(it))).join(" ");
    assert_eq!(
        sorts,
        "spawn gate gate other gate teleporter other pad other other other bonus"
    );
    let source = map(&yard).source();
    let route = &source.routes[&0];
    assert_eq!((&*route.name, route.colour), ("Easy", [0, 255, 0]));
    assert_eq!(
        (route.start, route.stop, &*route.cancels),
        (Some(1), Some(2), &[4][..])
    );
    assert_eq!(source.entities[&0].position, DVec3::new(-448.0, 0.0, 0.0));
    let (width, height) = (256.0, 128.0);
    assert_eq!(source.entities[&1].purpose, Purpose::Gate { width, height });
    assert_eq!(source.entities[&4].angles.z, 90.0);
    assert_eq!(get(&yard, TELEPORTER, "to"), "entity:6");
    let velocity = DVec3::new(400.0, 0.0, 400.0);
    assert_eq!(yard.content().get(PAD, "velocity"), Some(velocity.into()));
    let keys = r#"zeta = 1, alpha = "two, three", target = nowhere"#;
    assert_eq!(get(&yard, UNKNOWN, "keys"), keys);
    assert_eq!(source.rules.gravity, 25.0);
}

#[test]
fn every_key_comes_out_again() {
    let (game, original) = (game(&yard()), Bsp::read(&yard_bsp()).unwrap().entities);
    let original = entities::read(&original).unwrap();
    assert!(
        game.is_original && game.losses.is_empty(),
        "{:?}",
        game.losses
    );
    assert_eq!(game.list.len(), original.len());
    for entity in original {
        let is_timer = entity.class().starts_with("ut_jump");
        let stays = |(key, value): &&(String, String)| match &**key {
            "origin" | "targetname" => !is_timer,
            _ => value != "0",
        };
        let has_all = |it: &Entity| {
            entity
                .pairs
                .iter()
                .filter(stays)
                .all(|pair| it.pairs.contains(pair))
        };
        assert!(
            of_class(&game, entity.class()).iter().any(has_all),
            "{entity:?}"
        );
    }
    assert_eq!(fired(&game, START)[0].get("name"), Some("^2Easy"));
    assert_eq!(fired(&game, Id::Entity(2)).len(), 2);
}

#[test]
fn edited_links_are_made_again_by_name() {
    let mut yard = yard();
    set(&mut yard, TELEPORTER, "to", "entity:0");
    set(&mut yard, PAD, "velocity", DVec3::new(0.0, 100.0, 800.0));
    set(&mut yard, UNKNOWN, "targets", "entity:3, entity:9");
    shift(&mut yard, MODEL, DVec3::X * 8.0);
    let edited = game(&yard);
    assert!(!edited.is_original);
    assert_eq!(
        fired(&edited, TELEPORTER)[0].get("origin"),
        Some("-448 0 24")
    );
    assert_eq!(fired(&edited, PAD)[0].get("origin"), Some("-416 292 404"));
    let mut classes = Vec::from_iter(
        fired(&edited, UNKNOWN)
            .iter()
            .map(|it| it.class().to_owned()),
    );
    classes.sort();
    assert_eq!(classes, ["func_static", "target_print"]);
    assert_eq!(fired(&edited, Id::Entity(2)).len(), 2);
    assert_eq!(
        of_class(&edited, "func_static")[0].get("origin"),
        Some("8 64 0")
    );

    set(&mut yard, PAD, "velocity", DVec3::Y * 300.0);
    let push = &fired(&game(&yard), PAD)[0];
    assert_eq!(
        ["angle", "speed"].map(|it| push.get(it).unwrap()),
        ["90", "300"]
    );
}

#[test]
fn a_copied_gate_times_only_its_own_route_and_a_sized_one_is_a_box() {
    let mut yard = yard();
    let (ids, by) = (vec![START], DVec3::X * 64.0);
    yard.edit(&Edit::Duplicate { ids, by }).unwrap();
    assert!(game(&yard).is_original);
    let ends = [("start", "entity:1".into()), ("stop", "entity:12".into())];
    yard.edit(&Edit::create("route", DVec3::ZERO, ends))
        .unwrap();
    set(&mut yard, START, "width", 100.0);
    let game = game(&yard);
    let timers = |id| {
        Vec::from_iter(
            fired(&game, id)
                .iter()
                .map(|it| format!("{} {}", it.class(), it.get("type").unwrap())),
        )
    };
    assert_eq!(timers(START), ["ut_jumpstart 1", "ut_jumpstart 2"]);
    assert_eq!(timers(Id::Entity(12)), ["ut_jumpstop 2"]);
    let body = |id| &game.list.iter().find(|it| it.from == id).unwrap().body;
    assert!(matches!(body(START), Body::Box(corners) if corners[2].y - corners[0].y == 100.0));
    assert_eq!(*body(Id::Entity(12)), Body::Inline(1));
}

#[test]
fn links_that_lead_nowhere_and_maps_with_no_route_are_normal() {
    let broken = with_text("\"target\" \"", "\"target\" \"no ");
    let route = &map(&broken).source().routes[&0];
    assert_eq!((route.start, route.stop), (None, None));
    let untimed = with_text("ut_jump", "my_jump");
    assert!(map(&untimed).source().routes.is_empty());
    for document in [broken, untimed] {
        assert!(game(&document).is_original);
        assert_eq!(game(&document).list.len(), 16);
    }
}

#[test]
fn a_trigger_that_only_fires_a_teleporter_is_one() {
    let old = "\"classname\" \"trigger_teleport\"\n\"model\" \"*4\"";
    let new = r#""classname" "trigger_multiple" "model" "*4" "target" "t" } { "classname" "target_teleporter" "targetname" "t""#;
    let yard = with_text(old, new);
    assert_eq!(get(&yard, TELEPORTER, "to"), "entity:7");
    assert!(fired(&game(&yard), TELEPORTER)[0].is("target_teleporter"));
}

#[test]
fn a_timer_behind_a_relay_is_a_routes_and_stays_behind_it() {
    let relayed = |flags: &str| {
        let relay = format!(
            r#""target" "first" }} {{ "classname" "target_relay" "targetname" "first" "target" "second" }}
            {{ "classname" "target_relay" "targetname" "second" "target" "first" }}
            {{ "classname" "target_relay" "targetname" "second" "target" "Start1" {flags}"#
        );
        with_text("\"target\" \"Start1\"", &relay)
    };
    let start = |document: &Document| map(document).source().routes[&0].start;
    assert_eq!(start(&relayed(r#""spawnflags" "1""#)), None);

    let mut yard = relayed("");
    let name_of_start = |game: &Entities| {
        let timers = of_class(game, "ut_jumpstart");
        assert_eq!(timers.len(), 1);
        timers[0].get("targetname").unwrap().to_lowercase()
    };
    assert_eq!(start(&yard), Some(1));
    assert!(game(&yard).is_original);
    shift(&mut yard, START, DVec3::X * 8.0);
    assert_eq!(name_of_start(&game(&yard)), "start1");
    assert_eq!(of_class(&game(&yard), "target_relay").len(), 3);

    let gate = create(&mut yard, "gate", DVec3::ZERO);
    set(&mut yard, Id::Route(0), "start", &*gate.to_string());
    assert_ne!(name_of_start(&game(&yard)), "start1");
    assert!(fired(&game(&yard), gate)[0].is("ut_jumpstart"));
}

#[test]
fn a_name_that_must_change_is_reported_once() {
    let mut yard = yard();
    set(&mut yard, Id::Route(0), "name", "The \"easy\" way");
    assert!(matches!(game(&yard).losses[..], [(Id::Route(0), _)]));
}
