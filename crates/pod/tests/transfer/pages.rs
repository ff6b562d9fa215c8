//! Importing and adding pages.

use sha2::{Digest, Sha256};

use super::*;

fn picture(texel: impl Fn(usize, usize) -> [u8; 4]) -> Texture {
    let mut picture = Texture::default();
    (picture.width, picture.height) = (256, 256);
    let texels = (0..256 * 256).flat_map(|index| texel(index % 256, index / 256));
    picture.rgba = texels.collect();
    picture
}

fn asset(picture: &Texture) -> Asset {
    Asset::new("paint.png", picture.to_png().unwrap())
}

fn import(page: u32, picture: &Texture) -> Edit {
    let picture = asset(picture);
    Edit::ImportPage { page, picture }
}

fn add(picture: &Texture) -> Edit {
    let picture = asset(picture);
    Edit::AddPage { picture }
}

fn page(track: &Track, number: usize) -> Texture {
    track.read_scene().textures.swap_remove(number)
}

fn shaded(variant: Variant) -> Track {
    let mut draft = common::draft();
    draft.pages[0] = shades();
    written(&draft, variant)
}

/// A BL3 whose palette is full, and then changed.
fn with_palette(change: impl FnOnce(&mut [u8])) -> Track {
    let mut stream = stream(&shaded(Variant::Bl3));
    // The set's name, its counts and two empty lists of regions come before the palette.
    let head = [common::text("TEST"), common::words(&[2, 0, 0, 0])].concat();
    let at = stream.windows(head.len()).position(|run| run == head);
    change(&mut stream[at.unwrap() + head.len()..][..768]);
    Track::read(&common::coded(&stream, 0xF7E), Some(Variant::Bl3)).unwrap()
}

#[test]
fn a_page_comes_back_unchanged_but_for_what_was_repainted() {
    let doubled = with_palette(|palette| palette.copy_within(0..384, 384));
    for track in [doubled, shaded(Variant::Bl4), shaded(Variant::Bl8)] {
        let mut picture = page(&track, 0);
        assert!(track.plan(&import(0, &picture)).unwrap().is_empty());

        let colour = *texels(&picture).iter().rfind(|it| it[3] > 0).unwrap();
        picture.rgba[..12].copy_from_slice(&[colour; 3].concat());
        let repainted = edited(&track, &import(0, &picture));
        assert!(page(&repainted, 0) == picture);
        let (old, new) = (stream(&track), stream(&repainted));
        let changed: Vec<_> = (0..old.len()).filter(|&at| old[at] != new[at]).collect();
        assert!(changed[changed.len() - 1] - changed[0] < 6);
    }
}

#[test]
fn only_transparent_pixels_become_holes() {
    let painted = [[0, 0, 0, 255], [2, 1, 3, 255], [90, 9, 9, 128]];
    let clear = [[0, 0, 0, 0], [255, 255, 255, 0], [90, 9, 9, 127]];
    let picture = picture(|x, y| [painted, clear][y % 2][x % 3]);
    for variant in [Variant::Bl3, Variant::Bl4] {
        for track in [open(variant), shaded(variant)] {
            let page = page(&edited(&track, &import(1, &picture)), 1);
            for (index, texel) in texels(&page).iter().enumerate() {
                assert_eq!(texel[3] == 0, index / 256 % 2 == 1);
            }
        }
    }
}

#[test]
fn pages_are_added_to_a_track_that_has_none() {
    let reds = picture(|x, y| [x as u8, y as u8 / 2, 10, 255]);
    let blues = picture(|x, y| [10, y as u8 / 2, x as u8, 255]);
    let mut draft = common::draft();
    draft.pages.clear();
    draft.sectors.drain(..2);
    for &variant in Variant::ALL {
        let one = edited(&written(&draft, variant), &add(&reds));
        let two = edited(&one, &add(&blues));
        assert_eq!(two.read_scene().pages, 2);
        assert!(page(&two, 0) == page(&one, 0));
        assert!(error(&reds, &page(&two, 0)) < 3.5, "{variant}");
        assert!(error(&blues, &page(&two, 1)) < 4.5, "{variant}");
    }
}

#[test]
fn a_full_palette_stays_and_spare_entries_take_new_colours_exactly() {
    let stripes = picture(|x, _| [x as u8 % 200, 77, 1, 255]);
    let roomy = open(Variant::Bl3);
    let added = edited(&roomy, &add(&stripes));
    assert!(page(&added, 2) == stripes && page(&added, 0) == page(&roomy, 0));

    let full = shaded(Variant::Bl3);
    let known: BTreeSet<_> = texels(&page(&full, 0)).iter().copied().collect();
    let added = page(&edited(&full, &add(&stripes)), 2);
    assert!(texels(&added).iter().all(|texel| known.contains(texel)));
}

#[test]
fn a_picture_that_does_not_fit_is_refused_by_name() {
    let track = open(Variant::Bl4);
    let mut wide = picture(|_, _| [0; 4]);
    assert_eq!(
        refusal(&track, &import(2, &wide)),
        "there is no page:2: the track has 2 pages, counted from 0"
    );
    let no_black = with_palette(|palette| palette[0] = 9);
    assert!(refusal(&no_black, &add(&wide)).starts_with("paint.png: it has transparent pixels"));
    (wide.width, wide.height) = (512, 128);
    assert_eq!(
        refusal(&track, &add(&wide)),
        "paint.png: the picture is 512 × 128, and a page is 256 × 256"
    );
    let picture = Asset::new("paint.jpg", *b"\xFF\xD8\xFF");
    assert_eq!(
        refusal(&track, &Edit::AddPage { picture }),
        "paint.jpg: this is not a PNG file"
    );
}

#[test]
#[ignore = "needs CHICANE_SAMPLES and CHICANE_PYTHON"]
fn ubipod_finds_the_new_page_and_no_other_change() {
    let white = picture(|_, _| [255; 4]);
    for name in samples() {
        let track = sample(name);
        let scene = track.read_scene();
        for (number, page) in (0..).zip(&scene.textures[..scene.pages]) {
            assert!(track.plan(&import(number, page)).unwrap().is_empty());
        }
        let added = edited(&track, &add(&white));
        let imported = edited(&added, &import(0, &white));
        let read = oracle::ubipod(name, &[track, added, imported]);
        let [old, added, imported] = [0, 1, 2].map(|it| &read[it]["route_file"]["texture_chapter"]);

        let mut allowed = vec!["descriptors", "pages"];
        allowed.extend((name == "TINY.BL3").then_some("palette"));
        let path = |key| format!(".route_file.texture_chapter.{key}");
        let allowed: Vec<_> = allowed.into_iter().map(path).collect();
        assert_eq!(differences(&read[0], &read[1]), allowed, "{name}");
        let (new, kept) = oracle::items(&added["pages"]).split_last().unwrap();
        assert_eq!(kept, oracle::items(&old["pages"]));
        let is_plain = |pixels: Vec<u8>| *new == format!("{:x}", Sha256::digest(pixels));
        assert!(is_plain(vec![255; 1 << 17]) || (0..=255).any(|it| is_plain(vec![it; 1 << 16])));

        let mut expected = read[1].clone();
        expected["route_file"]["texture_chapter"]["pages"][0] = new.clone();
        assert!(
            read[2] == expected && imported["pages"][0] == *new,
            "{name}"
        );
    }
}
