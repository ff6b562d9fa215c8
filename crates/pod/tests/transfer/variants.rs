//! Converting between the variants.

use Variant::*;
use chicane_pod::ConvertError;
use chicane_scene::Collision;

use super::*;

fn convert(track: &Track, to: Variant) -> (Track, String) {
    let converted = track.convert(to).unwrap();
    let read = Track::read(&converted.file, Some(to)).unwrap();
    assert_eq!((read.variant(), read.warnings()), (to, vec![]));
    (read, converted.lost.join("\n"))
}

#[test]
fn a_converted_track_is_the_one_that_the_writer_makes() {
    let mut plain = common::draft();
    plain.pages[0].texels[1] = [0; 3];
    let mut dark = plain.clone();
    dark.lights.clear();
    dark.sectors[1].lights.clear();
    for draft in [plain, dark] {
        let tracks: Vec<_> = Variant::ALL.iter().map(|&it| written(&draft, it)).collect();
        for from in tracks.iter().filter(|track| track.variant() != Bl7) {
            for to in &tracks {
                let converted = from.convert(to.variant()).unwrap();
                assert!(converted.file == to.encode(), "{from:?} to {to:?}");
            }
        }
    }
}

#[test]
fn pages_keep_their_look_and_their_holes() {
    let mut draft = common::draft();
    let mut page = shades();
    page.regions.push(draft::Region {
        name: "tile".into(),
        first: [64, 0],
        last: [127, 255],
    });
    draft.pages[0] = page.clone();
    draft.models[0].pages.push(page.clone());
    (draft.sky, draft.horizon) = (Some(page.clone()), Some(page));
    for (from, to, limit) in [(Bl4, Bl3, 4.0), (Bl3, Bl4, 3.0)] {
        let track = written(&draft, from);
        let (converted, lost) = convert(&track, to);
        assert!(
            lost.contains("the colours of 4 pages are rounded"),
            "{lost}"
        );
        assert_eq!(lost.contains("detail is lost from 2 pages"), to == Bl4);
        let [old, new, wanted] = [track, converted, written(&draft, to)].map(|it| it.read_scene());
        for ((old, new), wanted) in old.textures.iter().zip(&new.textures).zip(wanted.textures) {
            assert_eq!((new.width, &new.regions), (wanted.width, &wanted.regions));
            let error = (old.width == old.height).then(|| error(old, new));
            assert!(error < Some(limit), "{to}: {error:?}");
        }
    }
}

#[test]
fn few_colours_come_through_eight_bits_exactly() {
    let mut draft = common::draft();
    let mut page = shades();
    (page.texels.iter_mut()).for_each(|texel| *texel = texel.map(|channel| channel & 0xE0));
    draft.sky = Some(page);
    let track = written(&draft, Bl4);
    let (there, lost) = convert(&track, Bl3);
    assert_eq!(lost, "");
    assert!(convert(&there, Bl4).0.encode() == track.encode());
}

#[test]
fn flags_are_listed_when_lost_and_when_guessed() {
    let (bare, lost) = convert(&open(Bl4), Bl7);
    assert!(lost.starts_with("BL7 has no flags") && lost.ends_with("33 faces."));
    let (guessed, lost) = convert(&bare, Bl4);
    assert!(lost.contains("guessed for 33 faces"));
    let faces = &guessed.read_scene().sectors[0].faces;
    let [floor, side] = [0, 2].map(|number| (faces[number].drawn, faces[number].collision));
    assert_eq!(
        [floor, side],
        [(true, Collision::Road), (true, Collision::Wall)]
    );
}

#[test]
fn a_track_that_is_not_understood_only_becomes_itself() {
    let file = common::spliced(common::surface_animations_at(), 4, &[0x7F; 4]);
    let track = Track::read(&file, Some(Bl4)).unwrap();
    assert!(track.convert(Bl4).unwrap().file == file);
    let section = "surface animations";
    assert!(track.convert(Bl3) == Err(ConvertError::NotUnderstood { section }));
}

/// The ends of the paths at which two variants may differ, by ubipod's names.
fn may_differ(from: Variant, to: Variant) -> Vec<&'static str> {
    let traits: [(&[Variant], &[&str]); 4] = [
        (
            &[Bl3, Bl6, Bl8],
            &[
                ".palette",
                "chapter.pages",
                ".regions.right",
                ".regions.bottom",
                ".face_lod",
                ".sky_lensflare_texture",
            ],
        ),
        (&[Bl4, Bl7], &[".sectors.object.faces.mirror"]),
        (&[Bl7], &[".sectors.object.faces.property"]),
        (
            &[Bl8, Bl9],
            &[".route_filename", ".light_filename", ".animation_filename"],
        ),
    ];
    let differs = |(group, _): &(&[Variant], _)| group.contains(&from) != group.contains(&to);
    let paths = traits.into_iter().filter(differs).flat_map(|it| it.1);
    paths.copied().collect()
}

#[test]
#[ignore = "needs CHICANE_SAMPLES and CHICANE_PYTHON"]
fn ubipod_finds_the_same_track_in_every_variant() {
    for name in samples() {
        let track = sample(name);
        let (from, stem) = (track.variant(), &name[..name.len() - 4]);
        let old = oracle::ubipod(name, std::slice::from_ref(&track)).remove(0);
        for &to in Variant::ALL {
            let (converted, _) = convert(&track, to);
            let mut allowed = may_differ(from, to);
            if allowed.is_empty() {
                assert!(convert(&converted, from).0.encode() == track.encode());
            }
            // Where there were no lights or animations, BL8 and BL9 have an empty list a sector.
            if [Bl8, Bl9].contains(&to) {
                let absent = |name: &str| old[name] == "NEANT";
                allowed.extend(absent("light_filename").then_some(".light_file.sector_lists"));
                allowed
                    .extend(absent("animation_filename").then_some(".animation_file.sector_lists"));
            }
            let new = oracle::ubipod(&format!("{stem}.{to}"), &[converted]).remove(0);
            for path in differences(&old, &new) {
                let is_allowed = allowed.iter().any(|end| path.ends_with(end));
                assert!(is_allowed, "{name} to {to}: {path}");
            }
        }
    }
}
