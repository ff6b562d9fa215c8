//! The numbers in a glTF file's buffers.

use std::borrow::Cow;

use base64::{
    Engine, alphabet,
    engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig},
};
use percent_encoding::percent_decode_str;

use super::schema::{Root, Run, item};
use crate::import::{
    MAX_VALUES,
    builder::{Builder, too_many_faces},
};

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &alphabet::STANDARD,
    GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

pub(super) struct Data<'a> {
    pub root: &'a Root,
    buffers: Vec<Cow<'a, [u8]>>,
    /// How many values have been read. A small file can ask for the same ones without end.
    spent: usize,
}

/// The file that a URI names, unless it holds its data itself.
pub(super) fn file_name(uri: &str) -> Option<String> {
    let name = (!uri.starts_with("data:")).then(|| percent_decode_str(uri));
    Some(name?.decode_utf8_lossy().into_owned())
}

pub(super) fn embedded(uri: &str) -> Result<Vec<u8>, String> {
    let data = uri.split_once(";base64,").map(|it| BASE64.decode(it.1));
    let data = data.and_then(Result::ok);
    data.ok_or_else(|| "its embedded data is damaged".into())
}

impl<'a> Data<'a> {
    pub fn new<'b: 'a>(
        root: &'a Root,
        chunk: &'a [u8],
        builder: &Builder<'b>,
    ) -> Result<Self, String> {
        let mut buffers = Vec::new();
        for buffer in &root.buffers {
            buffers.push(match buffer.uri.as_ref().map(|uri| (uri, file_name(uri))) {
                None => chunk.into(),
                Some((uri, None)) => embedded(uri)?.into(),
                Some((_, Some(name))) => {
                    let found = builder.find(builder.file, &name);
                    let missing = || format!("its buffer {name} is not beside it");
                    found.ok_or_else(missing)?.1.into()
                }
            });
        }
        Ok(Self {
            root,
            buffers,
            spent: 0,
        })
    }

    pub fn view(&self, number: usize) -> Result<&[u8], String> {
        let view = item(&self.root.buffer_views, number, "buffer view")?;
        let buffer = item(&self.buffers, view.buffer, "buffer")?;
        let bytes = buffer.get(view.byte_offset..);
        let bytes = bytes.and_then(|rest| rest.get(..view.byte_length));
        bytes.ok_or_else(|| format!("buffer view {number} runs past the end of its buffer"))
    }

    pub fn spend(&mut self, values: usize) -> Result<(), String> {
        self.spent = self.spent.saturating_add(values);
        (self.spent <= MAX_VALUES)
            .then_some(())
            .ok_or_else(too_many_faces)
    }

    /// The values of an accessor, each of `N` numbers.
    pub fn values<const N: usize>(&mut self, number: usize) -> Result<Vec<[f64; N]>, String> {
        let accessor = item(&self.root.accessors, number, "accessor")?;
        let wanted = ["SCALAR", "VEC2", "VEC3"][N - 1];
        if accessor.r#type != wanted {
            return Err(format!("accessor {number} is not a {wanted}"));
        }
        self.spend(accessor.count)?;
        let run = |buffer_view, byte_offset| Run {
            buffer_view,
            byte_offset,
            component_type: accessor.component_type,
        };
        let (count, normalized) = (accessor.count, accessor.normalized);
        let mut values = match accessor.buffer_view {
            Some(view) => self.run(&run(view, accessor.byte_offset), count, normalized)?,
            None => vec![[0.0; N]; count],
        };
        if let Some(sparse) = &accessor.sparse {
            let count = sparse.count.min(count);
            let new = run(sparse.values.buffer_view, sparse.values.byte_offset);
            let places = self.run::<1>(&sparse.indices, count, false)?;
            for ([place], value) in places.into_iter().zip(self.run(&new, count, normalized)?) {
                item(&values, place as usize, "sparse value")?;
                values[place as usize] = value;
            }
        }
        Ok(values)
    }

    fn run<const N: usize>(
        &self,
        run: &Run,
        count: usize,
        normalized: bool,
    ) -> Result<Vec<[f64; N]>, String> {
        let (size, full, number): (usize, f64, fn([u8; 4]) -> f64) = match run.component_type {
            5120 => (1, 127.0, |it| (it[0] as i8).into()),
            5121 => (1, 255.0, |it| it[0].into()),
            5122 => (2, 32767.0, |it| i16::from_le_bytes([it[0], it[1]]).into()),
            5123 => (2, 65535.0, |it| u16::from_le_bytes([it[0], it[1]]).into()),
            5125 => (4, 1.0, |it| u32::from_le_bytes(it).into()),
            5126 => (4, 1.0, |it| f32::from_le_bytes(it).into()),
            other => return Err(format!("there is no component type {other}")),
        };
        let bytes = self.view(run.buffer_view)?;
        let stride = self.root.buffer_views[run.buffer_view].byte_stride;
        let stride = stride.filter(|&it| it > 0).unwrap_or(size * N);
        let value = |index: usize| {
            let start = index.checked_mul(stride)?.checked_add(run.byte_offset)?;
            let bytes = bytes.get(start..)?.get(..size * N)?;
            Some(std::array::from_fn(|part| {
                let mut word = [0; 4];
                word[..size].copy_from_slice(&bytes[part * size..][..size]);
                match normalized {
                    true => (number(word) / full).max(-1.0),
                    false => number(word),
                }
            }))
        };
        let values: Option<_> = (0..count).map(value).collect();
        values.ok_or_else(|| format!("buffer view {} is too short", run.buffer_view))
    }
}
