//! An edit as bytes: what was there and what replaces it, so that it runs both ways.

use std::borrow::Cow;

/// Replaces one run of bytes in one of a document's buffers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Splice {
    /// The name of the buffer.
    pub buffer: Cow<'static, str>,
    /// Where the run starts, once the splices before this one have been made.
    pub at: usize,
    /// The bytes that are there.
    pub old: Vec<u8>,
    /// The bytes that replace them, of any length.
    pub new: Vec<u8>,
}

/// [`Splice`]s, made in order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Patch {
    /// The splices.
    pub splices: Vec<Splice>,
}

/// A [`Patch`] met bytes that it was not made for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the change does not fit this document: {0}")]
pub struct PatchError(pub String);

impl Splice {
    fn replace(&self, bytes: &mut Vec<u8>, old: &[u8], new: &[u8]) -> Result<(), PatchError> {
        let run = self.at..self.at.saturating_add(old.len());
        match bytes.get_mut(run.clone()) {
            Some(found) if found == old && old.len() == new.len() => found.copy_from_slice(new),
            Some(found) if found == old => drop(bytes.splice(run, new.iter().copied())),
            _ => {
                return Err(PatchError(format!(
                    "byte {} of {} differs",
                    self.at, self.buffer
                )));
            }
        }
        Ok(())
    }
}

impl Patch {
    /// Whether it changes nothing.
    pub fn is_empty(&self) -> bool {
        self.splices.is_empty()
    }

    /// The patch that undoes this one.
    pub fn reversed(&self) -> Self {
        let reverse = |splice: &Splice| Splice {
            buffer: splice.buffer.clone(),
            at: splice.at,
            old: splice.new.clone(),
            new: splice.old.clone(),
        };
        self.splices.iter().rev().map(reverse).collect()
    }

    /// Applies it, whole or not at all, to a document that has the one buffer `name`.
    pub fn apply_to(&self, name: &str, bytes: &mut Vec<u8>) -> Result<(), PatchError> {
        if let Some(splice) = self.splices.iter().find(|splice| splice.buffer != name) {
            return Err(PatchError(format!("it has no buffer {:?}", splice.buffer)));
        }
        for (done, splice) in self.splices.iter().enumerate() {
            if let Err(error) = splice.replace(bytes, &splice.old, &splice.new) {
                for made in self.splices[..done].iter().rev() {
                    made.replace(bytes, &made.new, &made.old)?;
                }
                return Err(error);
            }
        }
        Ok(())
    }
}

impl FromIterator<Splice> for Patch {
    fn from_iter<I: IntoIterator<Item = Splice>>(splices: I) -> Self {
        Self {
            splices: splices.into_iter().collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn splice(at: usize, old: &str, new: &str) -> Splice {
        Splice {
            buffer: "text".into(),
            at,
            old: old.into(),
            new: new.into(),
        }
    }

    #[test]
    fn a_patch_runs_both_ways() {
        let patch = Patch::from_iter([splice(0, "a", "AAA"), splice(4, "cd", "")]);
        let mut bytes = b"abcde".to_vec();
        patch.apply_to("text", &mut bytes).unwrap();
        assert_eq!(bytes, b"AAAbe");
        patch.reversed().apply_to("text", &mut bytes).unwrap();
        assert_eq!(bytes, b"abcde");
    }

    #[test]
    fn a_patch_that_does_not_fit_changes_nothing() {
        let mut bytes = b"abcde".to_vec();
        for last in [splice(3, "x", "y"), splice(usize::MAX, "x", "")] {
            let patch = Patch::from_iter([splice(0, "a", "AAA"), last]);
            assert!(patch.apply_to("text", &mut bytes).is_err());
            assert_eq!(bytes, b"abcde");
        }
    }
}
