//! The header, and the lumps that it points to.

use super::{Bsp, BspError, Visibility, binary::Binary};

const MAGIC: &[u8] = b"IBSP";
const VERSION: i32 = 46;
const DIRECTORY: usize = 8;
const HEADER: usize = DIRECTORY + 17 * 8;

/// Hands out the lumps in the order of the directory.
struct Reader<'a> {
    file: &'a [u8],
    entry: usize,
}

impl<'a> Reader<'a> {
    fn bytes(&mut self, lump: &'static str) -> Result<&'a [u8], BspError> {
        let [offset, length] = <[i32; 2]>::read(&self.file[self.entry..]);
        self.entry += 8;
        if length == 0 {
            return Ok(&[]);
        }
        let file = self.file;
        let within = || {
            let rest = file.get(usize::try_from(offset).ok()?..)?;
            rest.get(..usize::try_from(length).ok()?)
        };
        within().ok_or(BspError::LumpOutOfRange {
            lump,
            offset,
            length,
            size: file.len(),
        })
    }

    fn records<T: Binary>(&mut self, lump: &'static str) -> Result<Vec<T>, BspError> {
        let bytes = self.bytes(lump)?;
        let (length, record) = (bytes.len(), T::SIZE);
        if !length.is_multiple_of(record) {
            return Err(BspError::PartialRecord {
                lump,
                length,
                record,
            });
        }
        Ok(bytes.chunks_exact(record).map(T::read).collect())
    }

    fn visibility(&mut self) -> Result<Option<Visibility>, BspError> {
        let bytes = self.bytes("visibility")?;
        if bytes.is_empty() {
            return Ok(None);
        }
        let (sizes, rows) = bytes.split_at_checked(8).ok_or(BspError::Visibility)?;
        let [clusters, row_bytes] = <[u32; 2]>::read(sizes);
        Ok(Some(Visibility {
            clusters,
            row_bytes,
            rows: rows.to_vec(),
        }))
    }
}

struct Writer {
    file: Vec<u8>,
    entry: usize,
}

impl Writer {
    fn lump(&mut self, fill: impl FnOnce(&mut Vec<u8>)) {
        let offset = self.file.len();
        fill(&mut self.file);
        for number in [offset, self.file.len() - offset] {
            self.file[self.entry..][..4].copy_from_slice(&(number as u32).to_le_bytes());
            self.entry += 4;
        }
        self.file.resize(self.file.len().next_multiple_of(4), 0);
    }

    fn records<T: Binary>(&mut self, records: &[T]) {
        self.lump(|out| records.iter().for_each(|record| record.write(out)));
    }
}

impl Bsp {
    /// Reads a file, and [validates](Self::validate) it.
    pub fn read(file: &[u8]) -> Result<Self, BspError> {
        if !file.starts_with(MAGIC) {
            return Err(BspError::NotBsp);
        }
        if file.len() < HEADER {
            return Err(BspError::Truncated(file.len()));
        }
        let version = i32::read(&file[MAGIC.len()..]);
        if version != VERSION {
            return Err(BspError::Version(version));
        }
        let entry = DIRECTORY;
        let mut lumps = Reader { file, entry };
        let text = lumps.bytes("entities")?.split(|&byte| byte == 0).next();
        let bsp = Self {
            entities: text.unwrap_or_default().to_vec(),
            shaders: lumps.records("shaders")?,
            planes: lumps.records("planes")?,
            nodes: lumps.records("nodes")?,
            leaves: lumps.records("leaves")?,
            leaf_surfaces: lumps.records("leaf surfaces")?,
            leaf_brushes: lumps.records("leaf brushes")?,
            models: lumps.records("models")?,
            brushes: lumps.records("brushes")?,
            sides: lumps.records("brush sides")?,
            vertices: lumps.records("vertices")?,
            indices: lumps.records("indices")?,
            fogs: lumps.records("fogs")?,
            surfaces: lumps.records("surfaces")?,
            lightmaps: lumps.records("lightmaps")?,
            light_grid: lumps.records("light grid")?,
            visibility: lumps.visibility()?,
        };
        bsp.validate()?;
        Ok(bsp)
    }

    /// The file, with its lumps in the order of the directory. Nothing is checked.
    pub fn write(&self) -> Vec<u8> {
        let mut file = MAGIC.to_vec();
        VERSION.write(&mut file);
        file.resize(HEADER, 0);
        let entry = DIRECTORY;
        let mut lumps = Writer { file, entry };
        lumps.lump(|out| out.extend(self.entities.iter().chain(&[0])));
        lumps.records(&self.shaders);
        lumps.records(&self.planes);
        lumps.records(&self.nodes);
        lumps.records(&self.leaves);
        lumps.records(&self.leaf_surfaces);
        lumps.records(&self.leaf_brushes);
        lumps.records(&self.models);
        lumps.records(&self.brushes);
        lumps.records(&self.sides);
        lumps.records(&self.vertices);
        lumps.records(&self.indices);
        lumps.records(&self.fogs);
        lumps.records(&self.surfaces);
        lumps.records(&self.lightmaps);
        lumps.records(&self.light_grid);
        lumps.lump(|out| {
            if let Some(visibility) = &self.visibility {
                [visibility.clusters, visibility.row_bytes].write(out);
                out.extend_from_slice(&visibility.rows);
            }
        });
        lumps.file
    }
}
