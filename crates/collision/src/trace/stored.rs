//! A hull as the bytes that maps store: a mark with a version, then its lists in postcard.

use super::{Hull, HullError};

const MARK: &[u8] = b"Chicane hull";
const VERSION: u8 = 1;

impl Hull {
    /// Equal hulls give equal bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        postcard::to_extend(self, [MARK, &[VERSION]].concat()).expect("plain data")
    }

    /// Reads what [`Self::to_bytes`] wrote, and validates it.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, HullError> {
        let hull: Self = match bytes.strip_prefix(MARK) {
            Some([VERSION, lists @ ..]) => {
                postcard::from_bytes(lists).map_err(|_| HullError::Damaged)?
            }
            Some(&[version, ..]) => return Err(HullError::Version(version)),
            _ => return Err(HullError::Damaged),
        };
        hull.validate()?;
        Ok(hull)
    }
}
