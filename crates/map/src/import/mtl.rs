//! The material files of an OBJ. Whatever is wrong with one is only a warning.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    builder::{Builder, share},
    obj::{first_word, numbers, statements},
    presets,
};
use crate::source::Material;

const COLOUR_MAPS: &[&str] = &["map_kd"];
const EMISSIVE_MAPS: &[&str] = &["map_ke"];
/// Blender writes its normal maps as `map_Bump`.
const NORMAL_MAPS: &[&str] = &["norm", "map_bump"];

/// The text after each keyword of one material.
type Statements = BTreeMap<String, String>;

pub(super) struct Libraries<'a> {
    /// By name, each with the file that it is in.
    materials: BTreeMap<String, (&'a str, Statements)>,
    are_all_there: bool,
}

fn parse(file: &[u8]) -> Vec<(String, Statements)> {
    let mut materials = Vec::<(String, Statements)>::new();
    let read = statements(file, |keyword, rest| {
        if keyword == "newmtl" {
            materials.push((rest.to_owned(), Statements::new()));
        } else if let Some((_, statements)) = materials.last_mut() {
            statements.insert(keyword.to_owned(), rest.to_owned());
        }
        Ok(())
    });
    read.map_or(Vec::new(), |()| materials)
}

/// The file in the first of these statements, after options such as `-s 2 2 1`.
fn picture_name<'a>(statements: &'a Statements, keywords: &[&str]) -> Option<&'a str> {
    let mut rest = keywords.iter().find_map(|it| statements.get(*it))?.as_str();
    while rest.starts_with('-') && rest.contains(char::is_whitespace) {
        rest = first_word(first_word(rest).1).1;
        while let (word, after) = first_word(rest)
            && word.parse::<f64>().is_ok()
            && !after.is_empty()
        {
            rest = after;
        }
    }
    Some(rest.trim_matches('"')).filter(|name| !name.is_empty())
}

pub(super) fn pictures(file: &[u8]) -> Vec<String> {
    let materials = parse(file);
    let names = materials.iter().flat_map(|(_, statements)| {
        [COLOUR_MAPS, EMISSIVE_MAPS, NORMAL_MAPS].map(|maps| picture_name(statements, maps))
    });
    names.flatten().map(str::to_owned).collect()
}

impl<'a> Libraries<'a> {
    pub fn read(names: &[String], builder: &mut Builder<'a>) -> Self {
        let (mut materials, mut are_all_there) = (BTreeMap::new(), true);
        let mut seen = BTreeSet::new();
        for written in names {
            match builder.find(builder.file, written) {
                Some((file, bytes)) if seen.insert(file) => {
                    let parsed = parse(bytes).into_iter();
                    materials.extend(parsed.map(|(name, it)| (name, (file, it))));
                }
                Some(_) => {}
                None => {
                    are_all_there = false;
                    builder.miss("material file", written, ", so its materials are plain");
                }
            }
        }
        Self {
            materials,
            are_all_there,
        }
    }

    /// The material that a `usemtl` names. Faces before the first have an empty name.
    pub fn material(&self, name: &str, builder: &mut Builder) -> Material {
        let mut material = presets::named(name);
        let Some((file, statements)) = self.materials.get(name) else {
            if name.is_empty() {
                material.name = "default".into();
            } else if self.are_all_there {
                builder.warn(format!("No material file has the material {name}."));
            }
            material.colour = [200; 3];
            return material;
        };
        let mut picture = |maps| builder.picture_file(file, picture_name(statements, maps)?);
        material.picture = picture(COLOUR_MAPS);
        material.emissive_picture = picture(EMISSIVE_MAPS);
        material.normal_picture = picture(NORMAL_MAPS);
        material.see_through = material.picture.is_some() && statements.contains_key("map_d");

        let mut values = |keyword: &str| {
            let read = numbers(statements.get(keyword)?);
            let warn = |cause: &_| builder.warn(format!("In the material {name}, {cause}."));
            read.inspect_err(warn).ok().filter(|it| !it.is_empty())
        };
        // One number is a grey.
        let colour = |values: Vec<f64>| {
            [0, 1, 2].map(|at| (values.get(at).unwrap_or(&values[0]) * 255.0).round() as u8)
        };
        // Some programs write black where a picture gives the colour.
        let with = |picture: &Option<String>, colour: Option<[u8; 3]>, plain| match picture {
            Some(_) => colour.filter(|it| *it != [0; 3]).unwrap_or([255; 3]),
            None => colour.unwrap_or(plain),
        };
        material.colour = with(&material.picture, values("kd").map(colour), [200; 3]);
        material.emissive = with(&material.emissive_picture, values("ke").map(colour), [0; 3]);
        let mut value = |keyword| values(keyword).map(|values| values[0]);
        let shine = value("ns").map(|it| 1.0 - (it.max(0.0) / 1000.0).sqrt());
        material.roughness = value("pr").or(shine).map_or(material.roughness, share);
        material.metal = value("pm").map_or(0.0, share);
        material.gloss = value("pc").map_or(0.0, share);
        material.drawn &= value("d") != Some(0.0);
        material
    }
}
