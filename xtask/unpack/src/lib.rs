//! The editor is downloaded as XZ, which is a third smaller than gzip and needs nothing of the
//! server. Browsers cannot read it, so this small program comes first.

use std::io::Read;

use wasm_bindgen::prelude::*;

/// The contents of an XZ file.
#[wasm_bindgen]
pub fn unpack(file: &[u8]) -> Result<Vec<u8>, JsError> {
    let mut contents = Vec::new();
    lzma_rust2::XzReader::new(file, false).read_to_end(&mut contents)?;
    Ok(contents)
}
