//! Writes everything from the track's name to its repair zones.

use chicane_scene::{Bounds, Collision, DMat3, DVec3};

use super::writer::{Writer, Written};
use super::{Draft, Face, Light, Lighting, Mesh, Model, Page, Paint, Problem, Prop, Sector, Sound};
use crate::bytes::ONE;
use crate::container;
use crate::edit::{REPAIR_SECONDS, ZONE_HEIGHT, ZONE_REACH};
use crate::face::{FaceForm, Shading, flag};

const DETAIL_TABLE_WORDS: usize = 16;
const LENS_FLARE_WORDS: usize = 128 * 128 / 2;

impl Writer {
    pub(super) fn scenery(&mut self, draft: &Draft) -> Written {
        let variant = self.variant;
        if !variant.is_late() {
            self.text(&draft.name)?;
        }
        if !variant.has_palette() {
            self.zeros(DETAIL_TABLE_WORDS);
        }
        self.texture_set(&draft.name, &draft.pages, Page::SIDE)?;
        self.sectors(draft)?;
        self.props(draft)?;

        if variant.is_late() {
            self.animations(draft)?;
            self.lights(draft)?;
        } else {
            let lit = draft.lighting != Lighting::default()
                || !draft.lights.is_empty()
                || draft.sectors.iter().any(|sector| !sector.lights.is_empty());
            if self.optional("track.lum", lit)? {
                self.lights(draft)?;
            }
            let moves =
                !draft.clips.is_empty() || draft.sectors.iter().any(|it| !it.animations.is_empty());
            if self.optional("track.anc", moves)? {
                self.animations(draft)?;
            }
        }
        self.surroundings(draft)?;
        self.surface_animations(draft)?;
        self.repair_zones(&draft.repair_zones)
    }

    fn repair_zones(&mut self, zones: &[[DVec3; 4]]) -> Written {
        self.place = "repair zones".into();
        if !self.optional("track.lev", !zones.is_empty())? {
            return Ok(());
        }
        self.count(zones.len());
        for corners in zones {
            corners.iter().try_for_each(|&it| self.vector(it))?;
            self.vector(corners.iter().sum::<DVec3>() / 4.0)?;
            self.fixed(ZONE_HEIGHT)?;
            self.fixed(ZONE_REACH)?;
        }
        self.fixed(REPAIR_SECONDS.into())
    }

    fn sounds(&mut self, sounds: &[Sound]) -> Written {
        self.place = "sounds".into();
        if !self.optional("track.hp", !sounds.is_empty())? {
            return Ok(());
        }
        self.count(sounds.len());
        for sound in sounds {
            // It is in use.
            self.words([1]);
            self.vector(sound.position)?;
            self.matrix(DMat3::IDENTITY)?;
            self.words([sound.number]);
        }
        Ok(())
    }

    fn sectors(&mut self, draft: &Draft) -> Written {
        // Faces have no names.
        self.zeros(1);
        self.count(draft.sectors.len());
        for (index, sector) in draft.sectors.iter().enumerate() {
            self.place = format!("sector {index}");
            self.sector(sector, draft.pages.len())?;
        }
        self.count(draft.sectors.len());
        for (index, sector) in draft.sectors.iter().enumerate() {
            self.place = format!("sector {index}");
            let Some(visible) = &sector.visible else {
                self.words([-1]);
                continue;
            };
            self.count(visible.len());
            for &other in visible {
                self.index("visible sector", other, draft.sectors.len())?;
            }
        }
        Ok(())
    }

    fn sector(&mut self, sector: &Sector, pages: usize) -> Written {
        let form = FaceForm {
            reflection: self.variant.has_reflection(),
            flags: self.variant.has_sector_flags(),
            ..self.model_form()
        };
        let bounds = self.mesh(&sector.mesh, pages, form)?;
        let vertices = sector.mesh.positions.len();
        self.expect_count("vertex lights", sector.light.len(), vertices)?;
        if let Some(&light) = sector.light.iter().find(|&&light| light > 127) {
            return self.refuse(Problem::Brightness(light));
        }
        self.bytes(sector.light.iter().copied());
        self.vector(bounds.min)?;
        self.vector(bounds.max)
    }

    pub(super) fn model_form(&self) -> FaceForm {
        FaceForm {
            named: false,
            shuffled: container::is_chained(self.variant.key()),
            reflection: false,
            flags: true,
        }
    }

    /// Returns the box around the vertices. All that is derived comes from the positions as they
    /// are stored, which is what an edit will see.
    pub(super) fn mesh(&mut self, mesh: &Mesh, pages: usize, form: FaceForm) -> Written<Bounds> {
        self.count(mesh.positions.len());
        let mut positions = Vec::with_capacity(mesh.positions.len());
        for &position in &mesh.positions {
            self.vector(position)?;
            positions.push((position * ONE).round() / ONE);
        }

        self.count(mesh.faces.len());
        for corners in [3, 4] {
            let faces = mesh.faces.iter();
            self.count(faces.filter(|face| face.corners.len() == corners).count());
        }
        let mut normals = vec![DVec3::ZERO; positions.len()];
        for (index, face) in mesh.faces.iter().enumerate() {
            let normal = self
                .face(face, &positions, pages, form)
                .map_err(|mut error| {
                    error.place = format!("{}, face {index}", error.place);
                    error
                })?;
            for &corner in &face.corners {
                normals[corner] += normal;
            }
        }
        for normal in normals {
            self.vector(normal.normalize_or(DVec3::Z))?;
        }

        let bounds = match positions.is_empty() {
            true => Bounds::of([DVec3::ZERO]),
            false => Bounds::of(positions),
        };
        self.fixed(bounds.size().length() / 2.0)?;
        Ok(bounds)
    }

    /// Returns the face's normal.
    fn face(
        &mut self,
        face: &Face,
        positions: &[DVec3],
        pages: usize,
        form: FaceForm,
    ) -> Written<DVec3> {
        let count = face.corners.len();
        if !matches!(count, 3 | 4) {
            return self.refuse_count("corners", count, "3 or 4");
        }
        let mut corners = [0; 4];
        let mut outline = [DVec3::ZERO; 4];
        for (place, &corner) in face.corners.iter().enumerate() {
            self.check_index("vertex", corner, positions.len())?;
            corners[place] = corner as u32;
            outline[place] = positions[corner];
        }
        self.words(form.corner_words(count, corners));

        let normal = newell(&outline[..count]).normalize_or_zero();
        self.vector(normal)?;
        let textured = matches!(face.paint, Paint::Page(_));
        self.text(
            Shading {
                textured,
                smooth: face.smooth,
            }
            .name(),
        )?;
        match face.paint {
            Paint::Colour([red, green, blue]) => self.bytes([blue, green, red, 0]),
            Paint::Page(page) => self.index("page", page, pages)?,
        }
        self.words(face.uv.into_iter().flatten().map(i32::from));
        // Words of unknown meaning.
        self.zeros(if count == 4 { 4 } else { 1 });
        if form.reflection && normal != DVec3::ZERO {
            self.zeros(1);
        }
        if form.flags {
            self.bytes(flags(face).to_le_bytes());
        }
        Ok(normal)
    }

    fn props(&mut self, draft: &Draft) -> Written {
        let lists = || {
            let sectors = draft.sectors.iter().map(|sector| &sector.props);
            [&draft.props].into_iter().chain(sectors)
        };
        let present = !draft.models.is_empty() || lists().any(|props| !props.is_empty());
        if !self.optional("track.env", present)? {
            return Ok(());
        }
        // No script steps.
        self.zeros(1);
        self.count(draft.models.len());
        for (index, model) in draft.models.iter().enumerate() {
            self.place = format!("model {index}");
            self.model(model)?;
        }
        let mut numbers = 0..;
        for props in lists() {
            self.count(props.len());
            for (prop, number) in props.iter().zip(&mut numbers) {
                self.place = format!("prop {number}");
                self.prop(prop, draft.models.len())?;
            }
        }
        Ok(())
    }

    fn model(&mut self, model: &Model) -> Written {
        self.text(&model.name)?;
        self.texture_set(&model.name, &model.pages, self.variant.small_page_side())?;
        // Faces have no names.
        self.zeros(1);
        let bounds = self.mesh(&model.mesh, model.pages.len(), self.model_form())?;
        let half = bounds.size() / 2.0;
        self.vector(half)?;
        self.fixed(half.truncate().length())?;
        self.vector(bounds.centre())?;
        self.words([model.mass]);
        // The units of inertia are unknown. No resistance, friction or contacts.
        self.vector(DVec3::ONE)?;
        self.zeros(3);
        Ok(())
    }

    fn prop(&mut self, prop: &Prop, models: usize) -> Written {
        self.index("model", prop.model, models)?;
        // No hooks.
        self.zeros(1);
        self.vector(prop.position)?;
        self.matrix(prop.rotation)
    }

    fn lights(&mut self, draft: &Draft) -> Written {
        self.place = "lighting".into();
        let lighting = &draft.lighting;
        self.count(draft.sectors.len());
        self.words([lighting.ambient]);
        self.direction(lighting.direction)?;
        self.words([lighting.bright, lighting.dark]);
        self.words([lighting.tunnel, lighting.shadow]);
        self.bytes(lighting.limits.into_iter().flatten());

        let sectors = draft.sectors.iter().map(|sector| &sector.lights);
        let mut numbers = 0..;
        for lights in [&draft.lights].into_iter().chain(sectors) {
            self.count(lights.len());
            for (light, number) in lights.iter().zip(&mut numbers) {
                self.place = format!("light {number}");
                self.light(light)?;
            }
        }
        Ok(())
    }

    fn light(&mut self, light: &Light) -> Written {
        // A cylinder: the one shape whose number is not disputed.
        self.zeros(1);
        self.vector(light.position)?;
        self.matrix(DMat3::IDENTITY)?;
        self.fixed(light.radius)?;
        self.fixed(light.strength)?;
        // Linear falloff, and no cone.
        self.words([1, 0]);
        Ok(())
    }

    /// Sounds, fog, horizon and sky. Most settings stay zero, as stock values are unknown.
    fn surroundings(&mut self, draft: &Draft) -> Written {
        let early_fog = self.variant.has_early_fog();
        if !early_fog {
            self.sounds(&draft.sounds)?;
        }
        self.place = "fog".into();
        self.fixed(draft.fog_distance)?;
        self.words([0, 0, 0, draft.horizon.is_some().into(), 0]);
        if early_fog {
            self.sounds(&draft.sounds)?;
        }
        let name = |letter: char, page: &Option<Page>| match page {
            Some(_) => format!("{letter}{}", draft.name),
            None => String::new(),
        };

        self.place = "horizon".into();
        let pages = draft.horizon.as_slice();
        self.texture_set(&name('F', &draft.horizon), pages, Page::SIDE)?;
        self.zeros(2);

        self.place = "sky".into();
        self.words([draft.sky.is_some().into(), 0, 0, 0, 0, 0]);
        let side = self.variant.small_page_side();
        self.texture_set(&name('C', &draft.sky), draft.sky.as_slice(), side)?;
        if !self.variant.has_palette() {
            self.zeros(LENS_FLARE_WORDS);
        }
        // The sun's colour.
        self.zeros(1);
        Ok(())
    }
}

fn flags(face: &Face) -> u32 {
    let bits = [
        (!face.hidden, flag::DRAWN),
        (face.collision == Collision::Road, flag::ROAD),
        (face.collision == Collision::Wall, flag::WALL),
        (face.see_through, flag::SEE_THROUGH),
        (face.two_sided, flag::TWO_SIDED),
    ];
    let set = bits.into_iter().filter(|bit| bit.0).map(|bit| bit.1);
    set.sum::<u32>() | u32::from(face.surface) << 16
}

/// Newell's sum, which for up to four corners is the cross product of the diagonals.
pub(super) fn newell(outline: &[DVec3]) -> DVec3 {
    (outline[2] - outline[0]).cross(outline[3 % outline.len()] - outline[1])
}
