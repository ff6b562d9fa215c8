//! Sets fields, and finds what links name.

use chicane_scene::{Content, EditError, Field, FieldType, Id, Kind, Value};

use super::{Done, Draft, refuse};
use crate::{
    fields::{self, Fields, SIDE_SURFACE, Stored, words},
    library,
    source::*,
};

/// Sets a field of a record, if its sort has that field.
fn store<T: Fields>(record: &mut T, id: Id, field: &Field, value: &Value) -> Done {
    let has = |row: &&fields::Row<T>| (row.get)(record).is_some();
    let Some(row) = T::row(field.name).filter(has) else {
        return Err(EditError::NoSuchField {
            id,
            field: field.name.into(),
            available: T::ROWS.iter().filter(has).map(|it| it.field.name).collect(),
        });
    };
    (row.set)(record, value).or_else(|cause| refuse(format!("{} of {id}: {cause}", field.name)))
}

fn is_none(word: &str) -> bool {
    word.is_empty() || word.eq_ignore_ascii_case("none")
}

impl Draft<'_> {
    pub fn set(&mut self, id: Id, field: &str, value: &Value) -> Done {
        let (field, value) = self.map.accept(id, field, value)?;
        let value = &self.found(id, field, value)?;
        if let (Value::Text(name), "height_map") = (value, field.name)
            && let Some(file) = self.files().get(name.as_str())
        {
            super::land::check_heights(name, file)?;
        }
        match id {
            Id::Piece(number)
                if self
                    .get::<Piece>(number)
                    .is_some_and(|it| it.tiles().is_some()) =>
            {
                match field.name {
                    "columns" | "rows" => self.set_side(number, field.name, value),
                    "set" => self.choose_set(number, &value.to_string()),
                    _ => store(self.edit::<Piece>(number)?, id, field, value),
                }
            }
            Id::Piece(_) if field.name == "position" && self.points(id, "moved")?.is_empty() => {
                Ok(())
            }
            Id::Handle(piece, _)
                if self
                    .get::<Piece>(piece)
                    .is_some_and(|it| it.sheet().is_some()) =>
            {
                let mut points = self.points(id, "moved")?.into_iter();
                points.try_for_each(|point| store(point, id, field, value))
            }
            Id::Map => store(&mut self.changed.identity, id, field, value),
            Id::Rules => store(&mut self.changed.rules, id, field, value),
            Id::Environment => store(&mut self.changed.environment, id, field, value),
            Id::Piece(number) => store(self.edit::<Piece>(number)?, id, field, value),
            Id::Entity(number) => store(self.edit::<Entity>(number)?, id, field, value),
            Id::Route(number) => store(self.edit::<Route>(number)?, id, field, value),
            Id::Material(number) => store(self.edit::<Material>(number)?, id, field, value),
            Id::Model(number) => store(self.edit::<Model>(number)?, id, field, value),
            Id::Group(number) => store(self.edit::<Group>(number)?, id, field, value),
            Id::Handle(piece, index) => store(self.handle(piece, index)?, id, field, value),
            Id::Edge(piece, index) => store(self.handle(piece, index / 2)?, id, field, value),
            Id::Side(piece, index) => match &mut self.edit::<Piece>(piece)?.shape {
                Shape::Brush(brush) => store(&mut brush.sides[index as usize], id, field, value),
                _ if field.name != SIDE_SURFACE.name => refuse(format!(
                    "a block has one {}, so set that of piece:{piece}",
                    field.name
                )),
                Shape::Box(block) | Shape::Ramp(block) => {
                    let mut surface = block.surface;
                    surface.store(value).or_else(refuse)?;
                    block.sides[index as usize] = (surface != block.surface).then_some(surface);
                    Ok(())
                }
                _ => refuse(format!(
                    "a curve has one {}, so set that of piece:{piece}",
                    SIDE_SURFACE.name
                )),
            },
            _ => refuse(format!("{id} has no fields")),
        }
    }

    /// The value with each link as an id, and each file by its exact name.
    fn found(&mut self, id: Id, field: &Field, value: Value) -> Done<Value> {
        let (kind, text) = match (field.kind, &value) {
            (FieldType::Link(_) | FieldType::Links(_) | FieldType::File(_), Value::Text(text)) => {
                (field.kind, text.as_str())
            }
            _ => return Ok(value),
        };
        let is_list = matches!(kind, FieldType::Links(_)) || field.name == "previews";
        let given = match text {
            _ if is_none(text) && ["model", "geometry"].contains(&field.name) => {
                return refuse(format!("{id} needs a {}", field.name));
            }
            _ if is_none(text) => Vec::new(),
            _ if is_list => words::split(text),
            _ => vec![text.to_owned()],
        };
        let mut found = Vec::new();
        for word in &given {
            found.push(match kind {
                FieldType::Link(kind) | FieldType::Links(kind) => {
                    self.target(id, field.name, kind, word)?.to_string()
                }
                _ => self.file_named(field, word)?,
            });
        }
        Ok(Value::Text(match is_list {
            true => words::join(&found),
            false => found.concat(),
        }))
    }

    fn target(&mut self, id: Id, field: &str, kind: Kind, word: &str) -> Done<Id> {
        let sorts = fields::sorts_of(field);
        let map = self.map;
        let fits = |it: Id| sorts.is_empty() || sorts.contains(&map.sort(it));
        let target = match kind {
            Kind::Piece => self.named::<Piece>(word, fits)?,
            Kind::Entity => self.named::<Entity>(word, fits)?,
            Kind::Group => self.named::<Group>(word, fits)?,
            Kind::Material => self.material_named(word)?.map(Id::Material),
            _ => self.model_named(word)?.map(Id::Model),
        };
        match target {
            None => refuse(self.unknown(kind, word)),
            Some(target) if target == id => refuse(format!("{id} cannot link to itself")),
            Some(target) if !fits(target) => refuse(format!(
                "{field} must be a {}, and {target} is a {}",
                sorts.join(" or "),
                map.sort(target)
            )),
            Some(target) => Ok(target),
        }
    }

    /// The thing with this id, or name, or else number. Of several with the name, one that `fits`.
    fn named<R: Record>(&self, word: &str, fits: impl Fn(Id) -> bool) -> Done<Option<Id>> {
        let existing = |number: u32| self.get::<R>(number).map(|_| R::id(number));
        if let Ok(id) = word.parse().map(|id| self.map.resolve(id))
            && id.is_beside(R::id(0))
        {
            return Ok(id.index().and_then(existing));
        }
        let mut alike = self.those(|it: &R| it.name() == word);
        if alike.is_empty() {
            let lower = word.to_lowercase();
            alike = self.those(|it: &R| it.name().to_lowercase() == lower);
        }
        let mut alike = Vec::from_iter(alike.into_iter().map(R::id));
        if alike.iter().copied().any(&fits) {
            alike.retain(|&id| fits(id));
        }
        match alike[..] {
            [] => Ok(word.parse().ok().and_then(existing)),
            [only] => Ok(Some(only)),
            [one, other, ..] => refuse(format!(
                "both {one} and {other} are called {word:?}, so give the id"
            )),
        }
    }

    /// The map's material of this name or id, or else a copy of the library's.
    pub fn material_named(&mut self, word: &str) -> Done<Option<u32>> {
        let own = self.named::<Material>(word, |_| true)?.and_then(Id::index);
        Ok(own.or_else(|| self.stock_material(word)))
    }

    /// The same, for a model.
    pub fn model_named(&mut self, word: &str) -> Done<Option<u32>> {
        let own = self.named::<Model>(word, |_| true)?.and_then(Id::index);
        let mut stock = library().models.values();
        let stock = stock.find(|it| it.name.eq_ignore_ascii_case(word));
        Ok(own.or_else(|| Some(self.bring_model(library(), stock?))))
    }

    /// The map's first material of this name, or else a copy of the library's.
    pub fn stock_material(&mut self, name: &str) -> Option<u32> {
        let is_named = |it: &Material| it.name.eq_ignore_ascii_case(name);
        self.those(is_named).first().copied().or_else(|| {
            let stock = library().materials.values().find(|it| is_named(it))?;
            Some(self.bring_material(library(), stock))
        })
    }

    fn unknown(&self, kind: Kind, word: &str) -> String {
        let stock: Vec<&str> = match kind {
            Kind::Material => library().materials.values().map(|it| it.name()).collect(),
            Kind::Model => library().models.values().map(|it| it.name()).collect(),
            _ => return format!("the map has no {} {word:?}", kind.name()),
        };
        let (kind, stock) = (kind.name(), stock.join(", "));
        format!("the map has no {kind} {word:?}, and the library has only {stock}")
    }
}
