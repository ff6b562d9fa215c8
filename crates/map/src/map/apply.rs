//! Applies a patch, and works out from the records before and after it what is out of date. So an
//! undo reports what its edit did, the other way round.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use chicane_scene::{Changes, Id, Patch, PatchError, Shift};

use super::Map;
use crate::{
    MapError,
    compile::road::MOST_ANCESTORS,
    source::{
        Buffer, Entity, Entry, Handle, Material, Piece, Record, Source, UsesFiles, check_faces,
    },
};

/// What a patch has put out of date.
#[derive(Default)]
struct Stale {
    changes: Changes,
    /// The pieces to compile again.
    pieces: BTreeSet<u32>,
    /// The roads whose neighbours are too.
    roads: BTreeSet<u32>,
    /// The materials and models whose users are too.
    materials: BTreeSet<u32>,
    models: BTreeSet<u32>,
    /// The grids to read again, and those whose sets are to be built again.
    grids: BTreeSet<u32>,
    sets: BTreeSet<u32>,
    /// The land to read again.
    lands: BTreeSet<u32>,
    /// The entities that came, went or changed their sort.
    targets: BTreeSet<u32>,
}

impl Map {
    pub(super) fn apply_patch(&mut self, patch: &Patch) -> Result<Changes, PatchError> {
        let buffers = self.spliced(patch)?;
        if buffers.is_empty() {
            return Ok(Changes::default());
        }
        let sectors = self.sector_count();
        let replaced = (self.read_in(&buffers)).map_err(|error| PatchError(error.to_string()))?;
        for (name, bytes) in buffers {
            match bytes.is_empty() {
                true => self.buffers.remove(name),
                false => self.buffers.insert(name.into(), bytes),
            };
        }
        let mut stale = Stale::default();
        for old in replaced {
            self.compare(old, &mut stale);
        }
        let mut changes = self.spread(stale);
        let now = self.sector_count();
        changes.sectors.extend(sectors.min(now)..sectors.max(now));
        changes.fields = true;
        self.hash = Arc::default();
        Ok(changes)
    }

    /// The new bytes of each buffer that the patch changes.
    fn spliced<'a>(&self, patch: &'a Patch) -> Result<BTreeMap<&'a str, Arc<[u8]>>, PatchError> {
        let mut buffers = BTreeMap::<&str, Vec<u8>>::new();
        for splice in &patch.splices {
            let (name, at) = (&*splice.buffer, splice.at);
            let bytes = (buffers.entry(name)).or_insert_with(|| self.buffer(name).to_vec());
            let run = at..at.saturating_add(splice.old.len());
            if bytes.get(run.clone()) != Some(&splice.old) {
                return Err(PatchError(format!("byte {at} of {name} differs")));
            }
            bytes.splice(run, splice.new.iter().copied());
        }
        buffers.retain(|name, bytes| bytes != self.buffer(name));
        Ok((buffers.into_iter().map(|(name, it)| (name, it.into()))).collect())
    }

    /// Reads buffers into the source, all or none, and returns what they replaced.
    fn read_in(&mut self, buffers: &BTreeMap<&str, Arc<[u8]>>) -> Result<Vec<Entry>, MapError> {
        let mut entries = BTreeMap::new();
        for (&name, bytes) in buffers {
            let fault = |cause| MapError::new(name, cause);
            let buffer = Buffer::named(name).map_err(fault)?;
            let entry = buffer.clone().read_over(bytes, &self.source.pieces);
            entries.insert(buffer, entry.map_err(fault)?);
        }
        let is_grid = |it: &Entry| matches!(it, Entry::Piece(_, Some(it)) if it.tiles().is_some());
        let (has_grid, source) = (entries.values().any(is_grid), &mut self.source);
        let adds_land = entries.values().any(|it| {
            matches!(it, Entry::Piece(number, Some(it))
                if it.terrain().is_some() && !self.lands.contains_key(number))
        });
        let cuts_patches = entries.values().any(|it| match it {
            Entry::Piece(_, Some(piece)) => piece.sheet().is_some(),
            Entry::Identity(new) => new.metres_per_unit != source.identity.metres_per_unit,
            _ => false,
        });
        let replaced = Vec::from_iter(entries.into_values().map(|entry| source.put(entry)));
        let faces = faces_after(source, &replaced, self.faces);
        let mut checked = source.check_numbers().and(check_faces(faces));
        if replaced.iter().any(|old| matches!(old, Entry::File(..))) {
            checked = checked.and(source.check_files());
        }
        let is_level = |it: &Entry| matches!(it, Entry::Piece(number, _) if source.pieces.get(number).is_some_and(|it| it.level().is_some()));
        if replaced.iter().any(is_level) {
            checked = checked.and(source.check_levels());
        }
        if has_grid {
            checked = checked.and(source.check_grids());
        }
        if cuts_patches {
            checked = checked.and(source.check_patches());
        }
        if adds_land {
            checked = checked.and(source.check_terrains());
        }
        if let Err(error) = checked {
            replaced.into_iter().for_each(|old| drop(source.put(old)));
            return Err(error);
        }
        self.faces = faces;
        Ok(replaced)
    }

    fn compare(&mut self, old: Entry, stale: &mut Stale) {
        let (source, changes) = (&self.source, &mut stale.changes);
        match old {
            Entry::Identity(old) if old.metres_per_unit != source.identity.metres_per_unit => {
                changes.everything = true;
                stale.pieces.extend(source.pieces.keys());
                stale.sets.extend(self.grids.keys());
                stale.lands.extend(self.lands.keys());
            }
            Entry::Identity(_) | Entry::Rules(_) | Entry::Next(_) => {}
            Entry::Environment(_) => changes.looks = true,
            Entry::Piece(number, old) => self.compare_piece(number, old.as_deref(), stale),
            Entry::Entity(number, old) => self.compare_entity(number, old.as_deref(), stale),
            Entry::Route(number, old) => {
                note_shift(source, number, old.as_deref(), changes);
                changes.routes = true;
            }
            Entry::Material(number, old) => {
                let new = note_shift(source, number, old.as_deref(), changes);
                let in_faces = |it: &Material| {
                    let flags = [it.see_through, it.two_sided, it.drawn, it.solid, it.sky];
                    (it.size, it.surface, flags, it.game_flags)
                };
                if old.as_deref().map(in_faces) != new.map(in_faces) {
                    stale.materials.insert(number);
                }
                changes.looks = true;
            }
            Entry::Model(number, _) => drop(stale.models.insert(number)),
            Entry::Group(number, old) => drop(note_shift(source, number, old.as_deref(), changes)),
            Entry::File(name, _) => {
                let users = source.models.iter().filter(|it| it.1.geometry == name);
                stale.models.extend(users.map(|it| it.0));
                (stale.sets).extend(self.grids_where(|tiles| tiles.set == name));
                let reads_it =
                    |it: &u32| self.lands[it].sculpted.terrain.height_map.as_ref() == Some(&name);
                stale.lands.extend(self.terrains().filter(reads_it));
                let level = source.level().map(|it| it.0);
                (stale.pieces)
                    .extend(level.filter(|it| source.pieces[it].files().contains(&&name)));
                self.index.note_file(&name, source.files.get(&name));
                changes.looks = true;
            }
        }
    }

    fn compare_piece(&mut self, number: u32, old: Option<&Piece>, stale: &mut Stale) {
        let changes = &mut stale.changes;
        let new = note_shift(&self.source, number, old, changes);
        self.index.note_piece(number, old, new);
        if old.into_iter().chain(new).any(|it| it.tiles().is_some()) {
            stale.grids.insert(number);
            let grid_in = |piece: Option<&Piece>| piece?.tiles().and(Some(piece?.group));
            if grid_in(old) == grid_in(new) {
                return;
            }
        }
        if old.into_iter().chain(new).any(|it| it.terrain().is_some()) {
            stale.lands.insert(number);
            let land_in = |piece: Option<&Piece>| piece?.terrain().and(Some(piece?.group));
            if land_in(old) == land_in(new) {
                return;
            }
        }
        changes.sectors.insert(number);
        if old.map(|it| &it.shape) == new.map(|it| &it.shape) {
            return;
        }
        stale.pieces.insert(number);
        (changes.markers).extend(
            old.into_iter()
                .chain(new)
                .filter_map(Piece::owner)
                .map(Id::Entity),
        );
        (changes.markers).extend(old.into_iter().flat_map(|old| old.parts(number)));
        match (old.and_then(Piece::road), new.and_then(Piece::road)) {
            (None, None) => return,
            (Some(old), Some(new)) => {
                (changes.shifts).extend(handle_shifts(number, &old.handles, &new.handles));
            }
            _ => {}
        }
        changes.routes |= !self.source.routes.is_empty();
        stale.roads.insert(number);
        (stale.pieces).extend(old.into_iter().flat_map(Piece::trunks));
    }

    fn compare_entity(&mut self, number: u32, old: Option<&Entity>, stale: &mut Stale) {
        let changes = &mut stale.changes;
        let new = note_shift(&self.source, number, old, changes);
        let [props, lights] = self.index.note_entity(number, new);
        changes.props.extend(props);
        changes.lights.extend(lights);
        changes.markers.insert(Id::Entity(number));
        let shown = [old, new].map(|entity| {
            let inline = entity?.inline.filter(|it| it.drawn || it.solid)?;
            Some((inline, entity?.position))
        });
        if shown[0] != shown[1] {
            stale.pieces.extend(self.source.level().map(|it| it.0));
        }
        let sorts = [old, new].map(|entity| entity.map(|it| it.purpose.sort()));
        if sorts[0] != sorts[1] {
            stale.targets.insert(number);
        }
        let is_raced = sorts.contains(&Some("gate")) || sorts.contains(&Some("spawn"));
        changes.routes |= is_raced && !self.source.routes.is_empty();
    }

    /// Follows the links to all that depends on what changed, and forgets what was compiled there.
    fn spread(&mut self, mut stale: Stale) -> Changes {
        stale.pieces.extend(self.sculpt(&stale.lands));
        let (source, mut changes) = (&self.source, stale.changes);
        let is_carved_anew = !stale.roads.is_empty() || !stale.materials.is_empty();
        if !stale.materials.is_empty() || !stale.models.is_empty() {
            let is_stale = |material: u32| stale.materials.contains(&material);
            let models = source.models.iter();
            let painted = models.filter(|it| it.1.materials.iter().copied().any(is_stale));
            stale.models.extend(painted.map(|it| it.0));
            changes.everything |= !stale.models.is_empty();
            let users = source.pieces.iter().filter(|(_, piece)| {
                piece.materials().any(is_stale)
                    || piece.model().is_some_and(|it| stale.models.contains(&it))
            });
            let others = users.filter(|it| it.1.tiles().is_none());
            stale.pieces.extend(others.map(|it| it.0));
            stale.sets.extend(self.grids_where(|tiles| {
                tiles.materials.values().copied().any(is_stale)
                    || tiles.models.values().any(|it| stale.models.contains(it))
            }));
        }
        if !stale.targets.is_empty() {
            let is_stale = |target: &u32| stale.targets.contains(target);
            let entities = source.entities.iter();
            let linked = entities.filter(|it| it.1.purpose.links().iter().any(is_stale));
            changes.markers.extend(linked.map(|it| Id::Entity(*it.0)));
        }
        stale.pieces.extend(self.joined_to(stale.roads));
        for number in stale.pieces {
            let Some(piece) = source.pieces.get(&number) else {
                self.built.remove(&number);
                continue;
            };
            self.built.insert(number, Arc::default());
            changes.sectors.insert(number);
            changes.markers.extend(piece.parts(number));
        }
        changes.terrains.extend(stale.lands);
        if is_carved_anew {
            self.uncarve();
            changes.terrains.extend(self.terrains());
        }
        self.lay_grids(&stale.grids, &stale.sets);
        changes.grids.extend(stale.grids.union(&stale.sets));
        changes.routes |= !changes.grids.is_empty();
        changes
    }

    /// The roads whose shape may depend on these. A branch bends with its trunk, and a trunk opens
    /// its walls to each branch.
    pub(crate) fn joined_to(&self, roads: BTreeSet<u32>) -> BTreeSet<u32> {
        let mut bent = self.bent_by(roads);
        let pieces = bent.iter().filter_map(|road| self.source.pieces.get(road));
        bent.extend(Vec::from_iter(pieces.flat_map(|piece| piece.trunks())));
        bent
    }

    /// These roads, and those whose splines depend on theirs.
    pub(crate) fn bent_by(&self, mut roads: BTreeSet<u32>) -> BTreeSet<u32> {
        let mut last = Vec::from_iter(roads.iter().copied());
        for _ in 0..=MOST_ANCESTORS {
            let branches = last.iter().flat_map(|&road| self.index.branches(road));
            last = branches.filter(|&branch| roads.insert(branch)).collect();
        }
        roads
    }
}

/// Reports a record that came or went, and returns it as it is now.
fn note_shift<'a, R: Record>(
    source: &'a Source,
    number: u32,
    old: Option<&R>,
    changes: &mut Changes,
) -> Option<&'a R> {
    let new = R::table(source).get(&number).map(|record| &**record);
    match (old, new) {
        (None, Some(_)) => changes.shifts.push(Shift::Inserted(R::id(number))),
        (Some(_), None) => changes.shifts.push(Shift::Removed(R::id(number))),
        _ => {}
    }
    new
}

/// The handles that came or went. They are matched by position;
/// where that fails, the difference is at the end.
fn handle_shifts(piece: u32, old: &[Handle], new: &[Handle]) -> Vec<Shift> {
    let grew = new.len() > old.len();
    let (few, many) = if grew { (old, new) } else { (new, old) };
    let mut kept = few.iter().peekable();
    let mut is_extra = |it: &Handle| kept.next_if(|kept| kept.position == it.position).is_none();
    let mut extra = Vec::from_iter((0..many.len()).filter(|&index| is_extra(&many[index])));
    if extra.len() != many.len() - few.len() {
        extra = Vec::from_iter(few.len()..many.len());
    }
    let ids = extra.into_iter().map(|it| Id::Handle(piece, it as u32));
    match grew {
        true => ids.map(Shift::Inserted).collect(),
        false => ids.rev().map(Shift::Removed).collect(),
    }
}

/// The estimate of a source's faces, from the one before these entries were replaced.
fn faces_after(source: &Source, replaced: &[Entry], mut faces: u64) -> u64 {
    let is_shared =
        |it: &Entry| matches!(it, Entry::Identity(_) | Entry::Model(..) | Entry::File(..));
    if replaced.iter().any(is_shared) {
        return source.faces();
    }
    for entry in replaced {
        if let Entry::Piece(number, old) = entry {
            faces += source
                .pieces
                .get(number)
                .map_or(0, |it| source.faces_of(it));
            faces -= old.as_ref().map_or(0, |it| source.faces_of(it));
        }
    }
    faces
}
