//! A game's options by name, and the words that follow the fields of its position text.

use alloc::string::String;
use alloc::vec::Vec;

use super::excerpt;
use crate::OptionValue;

/// One row of an [`OptionTable`]: an option's name, and how to read and write it in the rules `R`.
/// `E` says why the rules refuse it.
///
/// ```
/// use rules_core::support::{OptionRow, OptionTable};
///
/// const FAST: OptionRow<bool, ()> = OptionRow::flag("fast", |&fast| fast, |_, on| Ok(on));
/// assert!(OptionTable::new(&[FAST], |_| ()).active(&true).eq(["fast"]));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct OptionRow<R, E> {
    name: &'static str,
    is_on: fn(&R) -> bool,
    set: fn(R, bool) -> Result<R, E>,
}

impl<R, E> OptionRow<R, E> {
    /// An option that is either on or off.
    ///
    /// ```
    /// use rules_core::support::{OptionRow, OptionTable};
    ///
    /// const FAST: OptionRow<bool, ()> = OptionRow::flag("fast", |&fast| fast, |_, on| Ok(on));
    /// assert_eq!(OptionTable::new(&[FAST], |_| ()).set(false, "fast", true), Ok(true));
    /// ```
    pub const fn flag(
        name: &'static str,
        is_on: fn(&R) -> bool,
        set: fn(R, bool) -> Result<R, E>,
    ) -> Self {
        Self { name, is_on, set }
    }
}

/// The options of a game whose rules are an `R`, so that they can be listed and set by name.
///
/// ```
/// use rules_core::support::{OptionRow, OptionTable};
///
/// #[derive(Clone, Copy, Debug, Default, PartialEq)]
/// struct Rules {
///     misere: bool,
///     swap: bool,
/// }
///
/// const OPTIONS: OptionTable<Rules, String> = OptionTable::new(
///     &[
///         OptionRow::flag("misere", |r| r.misere, |r, misere| Ok(Rules { misere, ..r })),
///         OptionRow::flag("swap", |r| r.swap, |r, swap| Ok(Rules { swap, ..r })),
///     ],
///     |name| format!("{name} is not an option"),
/// );
///
/// let rules = OPTIONS.set(Rules::default(), "swap", true)?;
/// assert!(OPTIONS.active(&rules).eq(["swap"]));
/// assert_eq!(OPTIONS.set(rules, "turbo", true), Err("turbo is not an option".into()));
/// # Ok::<(), String>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct OptionTable<R: 'static, E: 'static> {
    rows: &'static [OptionRow<R, E>],
    unknown: fn(String) -> E,
}

impl<R, E> OptionTable<R, E> {
    /// A table of these rows, in the order of position text. `unknown` makes the error for a name
    /// that no row has, from an [`excerpt`] of it.
    ///
    /// ```
    /// use rules_core::support::OptionTable;
    ///
    /// let no_options: OptionTable<(), String> = OptionTable::new(&[], |name| name);
    /// assert_eq!(no_options.set((), "fast", true), Err("fast".into()));
    /// ```
    pub const fn new(rows: &'static [OptionRow<R, E>], unknown: fn(String) -> E) -> Self {
        Self { rows, unknown }
    }

    /// The name of every option.
    ///
    /// ```
    /// # use rules_core::support::{OptionRow, OptionTable};
    /// # const FAST: OptionRow<bool, ()> = OptionRow::flag("fast", |&fast| fast, |_, on| Ok(on));
    /// # let options = OptionTable::new(&[FAST], |_| ());
    /// assert!(options.names().eq(["fast"]));
    /// ```
    pub fn names(&self) -> impl Iterator<Item = &'static str> + use<R, E> {
        self.rows.iter().map(|row| row.name)
    }

    /// The names of the options that are on in `rules`: the option words of its position text.
    ///
    /// ```
    /// # use rules_core::support::{OptionRow, OptionTable};
    /// # const FAST: OptionRow<bool, ()> = OptionRow::flag("fast", |&fast| fast, |_, on| Ok(on));
    /// # let options = OptionTable::new(&[FAST], |_| ());
    /// assert_eq!(options.active(&false).count(), 0);
    /// ```
    pub fn active<'a>(&self, rules: &'a R) -> impl Iterator<Item = &'static str> + use<'a, R, E> {
        self.rows.iter().filter(move |row| (row.is_on)(rules)).map(|row| row.name)
    }

    /// `rules` with the named option on or off.
    ///
    /// ```
    /// # use rules_core::support::{OptionRow, OptionTable};
    /// # const FAST: OptionRow<bool, ()> = OptionRow::flag("fast", |&fast| fast, |_, on| Ok(on));
    /// # let options = OptionTable::new(&[FAST], |_| ());
    /// assert_eq!(options.set(true, "fast", false), Ok(false));
    /// ```
    ///
    /// # Errors
    ///
    /// If no option has this name, or the rules refuse it.
    pub fn set(&self, rules: R, name: &str, on: bool) -> Result<R, E> {
        match self.rows.iter().find(|row| row.name == name) {
            Some(row) => (row.set)(rules, on),
            None => Err((self.unknown)(excerpt(name))),
        }
    }

    /// The options that `rules` can have, with their values, for
    /// [`Hosted::options`](crate::Hosted::options).
    ///
    /// ```
    /// # use rules_core::support::{OptionRow, OptionTable};
    /// # const FAST: OptionRow<bool, ()> = OptionRow::flag("fast", |&fast| fast, |_, on| Ok(on));
    /// # let options = OptionTable::new(&[FAST], |_| ());
    /// use rules_core::OptionValue::Switch;
    ///
    /// let rules = options.with_value(false, "fast", Switch(true)).unwrap();
    /// assert_eq!(options.values(&rules), [("fast", Switch(true))]);
    /// ```
    pub fn values(&self, rules: &R) -> Vec<(&'static str, OptionValue)>
    where
        R: Clone,
    {
        let allowed = self.rows.iter().filter(|row| (row.set)(rules.clone(), true).is_ok());
        allowed.map(|row| (row.name, OptionValue::Switch((row.is_on)(rules)))).collect()
    }

    /// `rules` with one of its [`values`](Self::values) changed, for
    /// [`Hosted::with_option`](crate::Hosted::with_option).
    pub fn with_value(&self, rules: R, name: &str, value: OptionValue) -> Option<R> {
        let OptionValue::Switch(on) = value else { return None };
        self.set(rules, name, on).ok()
    }

    /// Turns on the option that each word of a position text names. `rules` starts with none on.
    ///
    /// ```
    /// # use rules_core::support::{OptionRow, OptionTable};
    /// # use std::fmt::Error as Unknown;
    /// # const FAST: OptionRow<bool, Unknown> = OptionRow::flag("fast", |&on| on, |_, on| Ok(on));
    /// # let options = OptionTable::new(&[FAST], |_| Unknown);
    /// type Error = Box<dyn std::error::Error>;
    ///
    /// assert!(options.read::<Error>(false, &["fast"])?);
    /// let refused = options.read::<Error>(false, &["fast", "fast"]).unwrap_err();
    /// assert_eq!(refused.to_string(), r#""fast" is given twice"#);
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a word is repeated, or as for [`set`](Self::set).
    pub fn read<F>(&self, mut rules: R, words: &[&str]) -> Result<R, F>
    where
        F: From<E> + From<RepeatedWord>,
    {
        for &word in words {
            if self.active(&rules).any(|name| name == word) {
                return Err(RepeatedWord { word: word.into() }.into());
            }
            rules = self.set(rules, word, true)?;
        }
        Ok(rules)
    }
}

/// A position text has the same word twice.
///
/// ```
/// let repeated = rules_core::support::split_left(["left=1", "left=2"]).unwrap_err();
/// assert_eq!(repeated.word, "left=");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{word:?} is given twice")]
#[non_exhaustive]
pub struct RepeatedWord {
    /// The word, without any value.
    pub word: String,
}

/// Splits the words after a position's fields into the option words and the value of `left=`, which
/// [`Places::read_seats`](super::Places::read_seats) reads.
///
/// ```
/// let (options, left) = rules_core::support::split_left(["bounce", "left=41"])?;
/// assert_eq!((options, left), (vec!["bounce"], Some("41")));
/// # Ok::<(), rules_core::support::RepeatedWord>(())
/// ```
///
/// # Errors
///
/// If `left=` comes twice.
pub fn split_left<'a>(
    words: impl IntoIterator<Item = &'a str>,
) -> Result<(Vec<&'a str>, Option<&'a str>), RepeatedWord> {
    let mut options = Vec::new();
    let mut left = None;
    for word in words {
        match word.strip_prefix("left=") {
            Some(_) if left.is_some() => return Err(RepeatedWord { word: "left=".into() }),
            Some(seats) => left = Some(seats),
            None => options.push(word),
        }
    }
    Ok((options, left))
}
