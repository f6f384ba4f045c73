//! A game's tags.

use alloc::string::String;
use alloc::vec::Vec;

/// A game's tags in the order of the file, repeated names included.
///
/// ```
/// use rules_record::Tags;
///
/// let mut tags = Tags::default();
/// tags.set("White", "Menchik, Vera")?;
/// assert_eq!(tags.get("White"), Some("Menchik, Vera"));
/// assert!(tags.set("two words", "").is_err());
/// # Ok::<(), rules_record::InvalidTagName>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Tags(Vec<(String, String)>);

/// A tag's name would not read back as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a tag's name is made of letters, digits and `_+#=:-`")]
#[non_exhaustive]
pub struct InvalidTagName;

#[inline]
pub(crate) const fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'+' | b'#' | b'=' | b':' | b'-')
}

impl Tags {
    /// The value of the last tag with this name, whatever its case.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.iter().rfind(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    /// Gives a tag this value, in its old place or else at the end.
    ///
    /// # Errors
    ///
    /// If the name is empty, or has other characters than letters, digits and `_+#=:-`.
    pub fn set(&mut self, name: &str, value: impl Into<String>) -> Result<(), InvalidTagName> {
        if name.is_empty() || !name.bytes().all(is_name_byte) {
            return Err(InvalidTagName);
        }
        self.replace(name, value.into());
        Ok(())
    }

    /// Takes out every tag with this name, and returns the value that [`get`](Self::get) gave.
    pub fn remove(&mut self, name: &str) -> Option<String> {
        let removed = self.0.extract_if(.., |(known, _)| known.eq_ignore_ascii_case(name));
        removed.last().map(|(_, value)| value)
    }

    /// Each name with its value.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (&str, &str)> + ExactSizeIterator {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// How many tags there are.
    pub const fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there are none.
    pub const fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn replace(&mut self, name: &str, value: String) {
        match self.0.iter_mut().rfind(|(known, _)| known.eq_ignore_ascii_case(name)) {
            Some((_, old)) => *old = value,
            None => self.push(name, value),
        }
    }

    pub(crate) fn push(&mut self, name: &str, value: String) {
        self.0.push((name.into(), value));
    }
}
