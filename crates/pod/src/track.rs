//! An open track: its decoded stream, and an index of where things lie in it.

use chicane_scene::{
    Changes, Content, Edit, EditError, Field, Id, Kind, Patch, PatchError, Scene, Value,
};

use crate::{
    ReadError, Variant, bytes,
    container::{self, Coding},
    fields,
    index::{Dialect, Fault, Index, Mesh, Problem},
};

/// The name of a track's one buffer.
pub(crate) const BUFFER: &str = "stream";

/// A track of any [`Variant`]. Its one buffer, `stream`, is the decoded file without its
/// checksums. Everything else is done through [`Content`].
#[derive(Clone)]
pub struct Track {
    pub(crate) stream: Vec<u8>,
    pub(crate) coding: Coding,
    pub(crate) hint: Option<Variant>,
    pub(crate) dialect: Dialect,
    pub(crate) index: Index,
}

impl Track {
    /// Reads the bytes of a file. `hint` is the variant that its name claims, which is tried first.
    ///
    /// A track opens if it is understood as far as the end of its sectors, and they have a face.
    /// Anything odd after that is among its [`Content::warnings`].
    pub fn read(file: &[u8], hint: Option<Variant>) -> Result<Self, ReadError> {
        let (stream, coding) = container::decode(file)?;
        let (dialect, index) = Index::find(&stream, coding, hint)?;
        Ok(Self {
            stream,
            coding,
            hint,
            dialect,
            index,
        })
    }

    /// The variant that it turned out to be.
    pub fn variant(&self) -> Variant {
        self.dialect.variant
    }

    /// The name of its main texture set. Unlike the track's own name, every variant stores it.
    pub fn texture_set_name(&self) -> String {
        bytes::Text::at(&self.stream, self.index.textures_name_at).decode()
    }

    /// One sentence about all that the scene leaves out or marks as missing.
    fn flaws(&self) -> Option<String> {
        let Index {
            sectors, models, ..
        } = &self.index;
        let props = &self.index.list(Id::Prop(0)).records;
        let in_meshes = |count: fn(&Mesh) -> usize| -> usize {
            let meshes = sectors.iter().map(|sector| &sector.mesh);
            let meshes = meshes.chain(models.iter().map(|model| &model.mesh));
            meshes.map(count).sum()
        };
        let lacks_model = |start| bytes::word(&self.stream, start) as usize >= models.len();
        let lost_props = props.iter().filter(|prop| lacks_model(prop.start));
        let flaws = [
            (Kind::Face, in_meshes(|mesh| mesh.broken_faces), "vertex"),
            (Kind::Face, in_meshes(|mesh| mesh.missing_pages), "page"),
            (Kind::Prop, lost_props.count(), "model"),
        ];
        let flaws: Vec<_> = (flaws.iter().filter(|flaw| flaw.1 > 0))
            .map(|(kind, count, what)| format!("{} with a missing {what}", kind.counted(*count)))
            .collect();
        let sentence = || {
            format!(
                "The track has {}; all are kept as they are.",
                flaws.join(", ")
            )
        };
        (!flaws.is_empty()).then(sentence)
    }
}

impl std::fmt::Debug for Track {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Track")
            .field("dialect", &self.dialect)
            .field("sectors", &self.index.sectors.len())
            .finish_non_exhaustive()
    }
}

impl Content for Track {
    fn as_any(&self) -> Option<&dyn std::any::Any> {
        Some(self)
    }

    fn format(&self) -> String {
        self.variant().to_string()
    }

    fn warnings(&self) -> Vec<String> {
        let variant = self.variant();
        let misnamed = self.hint.filter(|&hint| hint != variant);
        let misnamed =
            misnamed.map(|hint| format!("The file is named as {hint}, but it is a {variant}."));
        let problem = self.index.problem.map(|Problem { section, fault, .. }| {
            let what = match fault {
                Fault::Offset { .. } => "is not where it was expected",
                _ => "cannot be read, nor anything after it",
            };
            format!(
                "The {section} section {what}: {fault}. Those bytes are kept as they are, and \
                 only edits that change no length can be made."
            )
        });
        [misnamed, problem, self.flaws()]
            .into_iter()
            .flatten()
            .collect()
    }

    fn is_fully_read(&self) -> bool {
        self.index.problem.is_none()
    }

    fn buffers(&self) -> Vec<(&str, &[u8])> {
        vec![(BUFFER, &self.stream)]
    }

    fn encode(&self) -> Vec<u8> {
        container::encode(&self.stream, self.coding.key, self.coding.block_bytes)
    }

    fn duplicate(&self) -> Box<dyn Content> {
        Box::new(self.clone())
    }

    fn ids(&self, kind: Kind) -> Vec<Id> {
        let index = &self.index;
        let all = |count: usize, id: fn(u32) -> Id| (0..count as u32).map(id).collect();
        let in_sectors = |count: fn(&Mesh) -> usize, id: fn(u32, u32) -> Id| {
            let sectors = (0..).zip(&index.sectors);
            let ids = sectors.flat_map(|(number, sector)| {
                (0..count(&sector.mesh) as u32).map(move |part| id(number, part))
            });
            ids.collect()
        };
        match kind {
            Kind::Sector => all(index.sectors.len(), Id::Sector),
            Kind::Face => in_sectors(Mesh::face_count, Id::Face),
            Kind::Vertex => in_sectors(Mesh::vertex_count, Id::Vertex),
            _ => (index
                .records(|first| first.kind() == kind)
                .map(|(id, _)| id))
            .collect(),
        }
    }

    fn fields(&self, kind: Kind) -> &'static [Field] {
        fields::table(kind).fields
    }

    fn get(&self, id: Id, field: &str) -> Option<Value> {
        self.get_field(id, field)
    }

    fn copy(&self, ids: &[Id]) -> Result<String, EditError> {
        self.copy_things(ids)
    }

    fn plan(&self, edit: &Edit) -> Result<Patch, EditError> {
        self.plan_edit(edit)
    }

    fn apply(&mut self, patch: &Patch) -> Result<Changes, PatchError> {
        self.apply_patch(patch)
    }

    fn read_scene(&self) -> Scene {
        self.scene()
    }

    fn refresh_parts(&self, scene: &mut Scene, changes: &Changes) {
        self.refresh_scene(scene, changes);
    }
}
