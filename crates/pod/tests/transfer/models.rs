//! Copying prop models between tracks.

use Variant::*;
use chicane_scene::{DVec3, Kind, Mesh, New, Paint, Scene};
use serde_json::json;

use super::*;

fn copy(donor: &Track, model: u32) -> Edit {
    let from = Asset::new(format!("donor.{}", donor.variant()), donor.encode());
    Edit::CopyModel { from, model }
}

/// Its second model has two pages, of which a face uses the second.
fn donor(name: &str) -> draft::Draft {
    let mut draft = common::draft();
    let model = &mut draft.models[1];
    (model.name, model.pages) = (name.into(), vec![draft::Page::default(), shades()]);
    model.pages[1].regions.push(draft::Region {
        name: "paint".into(),
        first: [64, 0],
        last: [127, 255],
    });
    model.mesh.faces[0].paint = draft::Paint::Page(1);
    model.mesh.faces[0].see_through = true;
    draft
}

/// The last model's mesh with no paint on its first face, and that face's texture.
fn last_model(scene: &Scene) -> (Mesh, &Texture) {
    let mut mesh = scene.models.last().unwrap().mesh.clone();
    match std::mem::replace(&mut mesh.faces[0].paint, Paint::Missing) {
        Paint::Texture(texture) => (mesh, &scene.textures[texture as usize]),
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_model_keeps_its_shape_and_its_look_between_any_two_variants() {
    let donors = Variant::ALL.iter().map(|&it| written(&donor("tree"), it));
    let donors: Vec<_> = donors.map(|it| (it.read_scene(), it)).collect();
    for (given, donor) in &donors {
        for (native, to) in &donors {
            let (track, pair) = (open(to.variant()), (donor.variant(), to.variant()));
            let [old, new] = [&track, &edited(&track, &copy(donor, 1))].map(Track::read_scene);
            assert!(new.models[..2] == old.models && new.models[2].name == "tree");
            assert!((&new.sectors, &new.props) == (&old.sectors, &old.props));
            let [given, native, copied] = [given, native, &new].map(last_model);
            assert!(copied.0 == native.0, "{pair:?}");
            assert_eq!(
                (copied.1.width, &copied.1.regions),
                (native.1.width, &native.1.regions)
            );
            match given.1.width == copied.1.width {
                true => assert!(given.1 == copied.1, "{pair:?}"),
                false => assert!(error(given.1, copied.1) < 4.0, "{pair:?}"),
            }
        }
    }
}

#[test]
fn a_track_with_no_props_takes_a_model_and_a_prop_of_it() {
    let mut bare = common::draft();
    (bare.models, bare.props, bare.sectors[1].props) = Default::default();
    let add = Edit::Add {
        what: New::Prop(0),
        at: DVec3::X,
    };
    let edit = Edit::All(vec![copy(&written(&donor("tree"), Bl3), 1), add]);
    for &variant in Variant::ALL {
        let scene = edited(&written(&bare, variant), &edit).read_scene();
        assert_eq!((scene.models.len(), scene.props[0].model), (1, Some(0)));
        assert_eq!(last_model(&scene).1.regions[0].name, "paint");
    }
}

#[test]
fn a_name_that_is_taken_gains_a_number() {
    let long = "é".repeat(255);
    for (name, expected) in [
        ("CONE", ["CONE2", "CONE3"]),
        ("tree.obj", ["tree.obj", "tree2.obj"]),
        (&long, [&long, &format!("{}2", &long[2..])]),
    ] {
        let edit = copy(&written(&donor(name), Bl4), 1);
        let twice = edited(&open(Bl4), &Edit::All(vec![edit; 2])).read_scene();
        assert_eq!([2, 3].map(|it| &twice.models[it].name), expected);
    }
}

#[test]
fn a_model_with_a_blank_palette_brings_that_of_its_track() {
    let mut draft = donor("tree");
    draft.pages[0] = shades();
    draft.models[1].pages[1].regions.clear();
    let mut stream = stream(&written(&draft, Bl3));
    let head = [common::text("tree"), common::words(&[2, 0, 0, 0])].concat();
    let at = stream.windows(head.len()).position(|run| run == head);
    stream[at.unwrap() + head.len()..][..768].fill(0);
    let donor = Track::read(&common::coded(&stream, 0xF7E), Some(Bl3)).unwrap();
    let copied = edited(&open(Bl6), &copy(&donor, 1));
    assert!(last_model(&copied.read_scene()) == last_model(&donor.read_scene()));
}

#[test]
fn what_cannot_be_copied_is_refused_by_name() {
    let track = open(Bl4);
    assert_eq!(
        refusal(&track, &copy(&open(Bl3), 2)),
        "donor.BL3: there is no model:2: the track has 2 models, counted from 0"
    );
    let from = Asset::new("notes.txt", *b"no track");
    assert!(refusal(&track, &Edit::CopyModel { from, model: 0 }).starts_with("notes.txt: "));

    let damaged = |at| Track::read(&common::spliced(at, 4, &[0x7F; 4]), Some(Bl4)).unwrap();
    let late = damaged(common::surface_animations_at());
    assert!(refusal(&late, &copy(&track, 0)).contains("was not understood"));
    assert_eq!(edited(&track, &copy(&late, 0)).ids(Kind::Model).len(), 3);
    let first_prop = common::find(&common::words(&[1, 0, 0, 20 << 16, 5 << 16]));
    let message = refusal(&track, &copy(&damaged(first_prop), 0));
    assert_eq!(message, "donor.BL4: its props were not understood");
}

#[test]
#[ignore = "needs CHICANE_SAMPLES and CHICANE_PYTHON"]
fn ubipod_finds_the_new_model_and_no_other_change() {
    let donors = &FULL;
    let first_model = |name: &&str| {
        let mut read = oracle::ubipod(name, &[sample(name)]);
        read[0]["environment_file"]["descriptors"][0].take()
    };
    let given: Vec<_> = donors.iter().map(first_model).collect();
    let is_eight_bit = |name: &str| name.ends_with(['3', '6', '8']);
    for name in samples() {
        let track = sample(name);
        let edits = donors.iter().map(|donor| copy(&sample(donor), 0));
        let copied = edited(&track, &Edit::All(edits.collect()));
        let (models, sectors) = (track.ids(Kind::Model).len(), track.ids(Kind::Sector).len());
        let [mut old, mut new] = oracle::ubipod(name, &[track, copied]).try_into().unwrap();

        let all = new["environment_file"]["descriptors"]
            .as_array_mut()
            .unwrap();
        for key in ["filename", "texture_chapter_name"] {
            let names = all[models.saturating_sub(1)..].iter();
            let names: Vec<_> = names.map(|it| it[key].to_string().to_uppercase()).collect();
            assert_eq!(BTreeSet::from_iter(&names).len(), names.len(), "{names:?}");
        }
        let added = all.split_off(models);
        assert_eq!(added.len(), donors.len());
        for ((donor, given), added) in donors.iter().zip(&given).zip(added) {
            let mut allowed = vec![".filename", ".texture_chapter_name"];
            if is_eight_bit(donor) != is_eight_bit(name) {
                allowed.extend([".palette", ".pages", ".regions.right", ".regions.bottom"]);
            }
            for path in differences(given, &added) {
                let is_allowed = allowed.iter().any(|end| path.ends_with(end));
                assert!(is_allowed, "{donor} to {name}: {path}");
            }
        }
        if old["environment_filename"] == "NEANT" {
            old["environment_filename"] = json!("track.env");
            old["environment_file"]["sector_lists"] =
                json!(vec![json!({"decorations": []}); sectors]);
        }
        assert_eq!(differences(&old, &new), [""; 0], "{name}");
    }
}
