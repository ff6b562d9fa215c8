//! Adds new things, of a useful size and look.

use std::collections::BTreeMap;

use chicane_scene::{Bounds, DVec3, Id, New, Value};

use super::{Done, Draft, refuse, tidy};
use crate::{fields::SOUNDS, library, source::*};

/// The words for all that [`Edit::Create`](chicane_scene::Edit::Create) makes in a map.
#[rustfmt::skip]
pub const SORTS: &[&str] = &[
    "road", "box", "ramp", "quarter-pipe", "bowl", "cylinder", "funnel", "corkscrew", "sine-wave",
    "mesh", "tiles", "terrain", "brush", "patch", "spawn", "gate", "trigger", "teleporter", "pad", "repair-zone", "prop",
    "light", "bonus", "secret", "sound-zone", "other", "route", "material",
];

/// The length of a road that is given no points, in metres.
const STRAIGHT: f64 = 60.0;

type Given = BTreeMap<String, Value>;

impl Draft<'_> {
    pub fn add_new(&mut self, what: New, at: DVec3) -> Done {
        let (sort, field) = match what {
            New::Prop(model) => {
                let model = self.one(Id::Model(model))?.to_string();
                ("prop", Some(("model", model)))
            }
            New::Sound(index) => {
                let files = self.files().into_keys();
                let mut sounds = files.filter(|name| has_extension(name, SOUNDS));
                let sound = sounds.nth(index as usize);
                ("sound-zone", sound.map(|name| ("sound", name.into())))
            }
            New::Light => ("light", None),
            New::RepairZone => ("repair-zone", None),
            _ => return refuse(format!("a map has no {}", what.kind().plural())),
        };
        let field = field.map(|(name, value)| (name.into(), Value::Text(value)));
        self.create(sort, at, &field.into_iter().collect())
    }

    pub fn create(&mut self, sort: &str, at: DVec3, fields: &Given) -> Done {
        let sort = sort.trim().to_lowercase().replace(['_', ' '], "-");
        let named = |name: &String| name.to_lowercase().replace('-', "_");
        let mut given = Given::from_iter(fields.iter().map(|it| (named(it.0), it.1.clone())));
        let id = if let Some(shape) = self.shape(&sort, at, &given)? {
            Id::Piece(self.add(Piece::from(shape)))
        } else if let Some(purpose) = self.purpose(&sort, &given)? {
            Id::Entity(self.add(self.placed(purpose, at)))
        } else if sort == "tiles" {
            Id::Piece(self.new_grid(at, &mut given)?)
        } else if sort == "route" {
            Id::Route(self.new_route(at, &given)?)
        } else if sort == "material" {
            let name = self.free_name::<Material>("material");
            Id::Material(self.add(Material {
                name,
                ..Material::default()
            }))
        } else {
            let sorts = SORTS.join(", ");
            return refuse(format!("a map has no sort {sort:?}; it has {sorts}"));
        };
        // The points come first, because other fields set each of them.
        if let Some(points) = given.remove("points") {
            self.set(id, "points", &points)?;
        }
        (given.iter()).try_for_each(|(field, value)| self.set(id, field, value))?;
        if let Id::Piece(number) = id
            && let Some(road) = self.edit::<Piece>(number)?.road_mut()
            && !given.contains_key("floor")
        {
            road.floor = (road.handles.iter()).fold(0.0, |low, it| it.position.z.min(low));
        }
        Ok(())
    }

    fn metres(&self, size: [f64; 3]) -> DVec3 {
        (DVec3::from(size) * self.metre()).map(tidy::exact)
    }

    /// The library's material, unless the field is about to be set.
    fn usual(&mut self, given: &Given, field: &str, name: &str) -> Option<u32> {
        (!given.contains_key(field)).then(|| self.stock_material(name))?
    }

    /// The map's first model or the library's, unless one is about to be set.
    fn usual_model(&mut self, given: &Given) -> Done<u32> {
        let first = self.all::<Model>().next().map(|it| it.0);
        match (first, library().models.values().next()) {
            _ if given.contains_key("model") => Ok(0),
            (Some(first), _) => Ok(first),
            (None, Some(stock)) => Ok(self.bring_model(library(), stock)),
            (None, None) => refuse("the map has no model; import a mesh first"),
        }
    }

    fn shape(&mut self, sort: &str, at: DVec3, given: &Given) -> Done<Option<Shape>> {
        let (form, size) = match sort {
            "road" => return Ok(Some(Shape::Road(self.road(at, given)))),
            "terrain" => return Ok(Some(Shape::Terrain(self.new_land(at)))),
            "mesh" => {
                return Ok(Some(Shape::Mesh(Placed {
                    model: self.usual_model(given)?,
                    position: at,
                    ..Placed::default()
                })));
            }
            "brush" | "patch" => {
                let (half, material) =
                    (self.metres([4.0; 3]), self.usual(given, "material", "grid"));
                let point = |index: u32| {
                    let place = [index % 3, index / 3, 1].map(|it| f64::from(it) - 1.0);
                    tidy::moved(at, DVec3::from(place) * half)
                };
                let bounds = Bounds::of([point(0), tidy::moved(at, half)]);
                return Ok(Some(match sort {
                    "brush" => Shape::Brush(Brush::filling(bounds, material)),
                    _ => Shape::Patch(Sheet {
                        points: (0..9).map(point).collect(),
                        material,
                        ..Sheet::default()
                    }),
                }));
            }
            "box" => (None, [8.0, 8.0, 4.0]),
            "ramp" => (None, [16.0, 8.0, 4.0]),
            "quarter-pipe" => (Some(Form::QuarterPipe), [16.0, 24.0, 16.0]),
            "bowl" => (Some(Form::Bowl), [64.0, 64.0, 16.0]),
            "cylinder" => (Some(Form::Cylinder), [32.0, 32.0, 16.0]),
            "funnel" => (Some(Form::Funnel), [64.0, 64.0, 16.0]),
            "corkscrew" => (Some(Form::Corkscrew), [64.0, 64.0, 16.0]),
            "sine-wave" => (Some(Form::SineWave), [64.0, 24.0, 6.0]),
            _ => return Ok(None),
        };
        let block = Block {
            position: at,
            size: self.metres(size),
            material: self.usual(given, "material", "grid"),
            ..Block::default()
        };
        let curve = form.map(|form| Curve {
            form,
            ..Curve::default()
        });
        Ok(Some(match curve {
            Some(curve) => Shape::Curve { curve, block },
            None if sort == "ramp" => Shape::Ramp(block),
            None => Shape::Box(block),
        }))
    }

    fn road(&mut self, at: DVec3, given: &Given) -> Road {
        let handle = |position| Handle {
            position,
            width: tidy::exact(Handle::default().width * self.metre()),
            ..Handle::default()
        };
        let end = tidy::moved(at, self.metres([STRAIGHT, 0.0, 0.0]));
        Road {
            handles: vec![handle(at), handle(end)],
            material: self.usual(given, "material", "asphalt"),
            kerb_material: self.usual(given, "kerb_material", "kerb"),
            wall_material: self.usual(given, "wall_material", "barrier"),
            structure_material: self.usual(given, "structure_material", "concrete"),
            bank_material: self.usual(given, "bank_material", "grass"),
            ..Road::default()
        }
    }

    fn purpose(&mut self, sort: &str, given: &Given) -> Done<Option<Purpose>> {
        let [width, height, radius] = self.metres([22.0, 6.0, 30.0]).to_array();
        let size = self.metres([8.0, 8.0, 4.0]);
        Ok(Some(match sort {
            "spawn" => Purpose::Spawn,
            "gate" => Purpose::Gate { width, height },
            "trigger" => Purpose::Trigger {
                size,
                by: Activation::Touched,
                targets: Vec::new(),
            },
            "teleporter" => Purpose::Teleporter { size, to: None },
            "pad" => Purpose::Pad {
                size: self.metres([8.0, 6.0, 1.0]),
                velocity: self.metres([60.0, 0.0, 0.0]),
            },
            "repair-zone" => Purpose::RepairZone {
                size: self.metres([24.0, 8.0, 4.0]),
            },
            "prop" => Purpose::Prop {
                model: self.usual_model(given)?,
                scale: 1.0,
            },
            "light" => Purpose::Light {
                colour: [255, 226, 180],
                radius,
                strength: 1.0,
            },
            "bonus" => Purpose::Bonus {
                item: "points".into(),
                amount: 1.0,
            },
            "other" => Purpose::Other {
                class: "info_notnull".into(),
                targets: Vec::new(),
            },
            "secret" => Purpose::Secret { size },
            "sound-zone" => Purpose::SoundZone {
                size: self.metres([40.0, 40.0, 16.0]),
                sound: None,
                volume: 1.0,
            },
            _ => return Ok(None),
        }))
    }
}
