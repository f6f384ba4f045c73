//! Users' text, and words for messages.

use alloc::borrow::Cow;
use alloc::string::String;
use core::fmt;

/// How many characters of a user's text a message repeats.
const EXCERPT_LENGTH: usize = 40;

/// The start of a user's text, fit to repeat in a message.
///
/// It keeps 40 characters and marks a cut with `…`. Control characters become spaces, so the
/// message stays on one line and cannot steer a terminal. Bytes that are not UTF-8 become `�`.
///
/// ```
/// use rules_core::support::excerpt;
///
/// assert_eq!(excerpt("e4\ne5"), "e4 e5");
/// assert_eq!(excerpt("x".repeat(1000)), "x".repeat(40) + "…");
/// ```
pub fn excerpt(text: impl AsRef<[u8]>) -> String {
    excerpt_of_length(text.as_ref(), EXCERPT_LENGTH)
}

pub(crate) fn excerpt_of_length(text: &[u8], length: usize) -> String {
    // A character takes at most four bytes, and one character more shows that there is a cut.
    let enough = text.len().min(4 * (length + 1));
    let start = String::from_utf8_lossy(&text[..enough]);
    let mut letters = start.chars().map(|letter| if letter.is_control() { ' ' } else { letter });
    let mut excerpt: String = letters.by_ref().take(length).collect();
    if letters.next().is_some() {
        excerpt.push('…');
    }
    excerpt
}

/// Notation that went through a word processor, with its dashes, spaces and double quotes in ASCII
/// again, and without invisible characters.
///
/// ```
/// use rules_core::support::plain_punctuation;
///
/// assert_eq!(plain_punctuation("“O–O”\u{a0}1−0"), "\"O-O\" 1-0");
/// ```
pub fn plain_punctuation(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return Cow::Borrowed(text);
    }
    let plain = |letter: char| match letter {
        '\u{2010}'..='\u{2015}' | '−' => Some('-'),
        '“' | '”' | '„' | '‟' => Some('"'),
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => None,
        _ => Some(if letter.is_whitespace() { ' ' } else { letter }),
    };
    text.chars().filter_map(plain).collect()
}

/// A number and an English noun, which gains an `s` unless the number is 1.
///
/// ```
/// use rules_core::support::counted;
///
/// assert_eq!(counted(1, "point").to_string(), "1 point");
/// assert_eq!(counted(2, "point").to_string(), "2 points");
/// ```
pub fn counted<N>(number: N, noun: &str) -> impl fmt::Display
where
    N: fmt::Display + PartialEq + From<u8>,
{
    Counted { number, noun }
}

struct Counted<'a, N> {
    number: N,
    noun: &'a str,
}

impl<N: fmt::Display + PartialEq + From<u8>> fmt::Display for Counted<'_, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ending = if self.number == N::from(1) { "" } else { "s" };
        write!(f, "{} {}{ending}", self.number, self.noun)
    }
}

/// Gives `Display` and `FromStr` to a type that has a list `ALL` and a method `name`. The last
/// argument makes the error from an [`excerpt`] of an unknown name.
///
/// ```
/// #[derive(Clone, Copy, Debug, PartialEq)]
/// pub struct Variant(&'static str);
///
/// impl Variant {
///     const ALL: [Self; 2] = [Self("normal"), Self("misere")];
///
///     fn name(self) -> &'static str {
///         self.0
///     }
/// }
///
/// rules_core::support::text_by_name!(Variant, String, |name| format!("no variant {name}"));
///
/// assert_eq!("misere".parse(), Ok(Variant("misere")));
/// assert_eq!("wild".parse::<Variant>(), Err("no variant wild".into()));
/// ```
#[doc(hidden)]
#[macro_export]
macro_rules! __text_by_name {
    ($named:ty, $error:ty, $unknown:expr) => {
        impl ::core::fmt::Display for $named {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                f.write_str(self.name())
            }
        }

        impl ::core::str::FromStr for $named {
            type Err = $error;

            fn from_str(text: &str) -> Result<Self, $error> {
                let found = Self::ALL.iter().copied().find(|item| item.name() == text);
                found.ok_or_else(|| $unknown($crate::support::excerpt(text)))
            }
        }
    };
}

/// The value of a text that is one tag `[FEN "..."]`, and any other text as it is.
///
/// ```
/// use rules_core::support::without_fen_tag;
///
/// assert_eq!(without_fen_tag("[FEN \"W:W31:B1\"]"), "W:W31:B1");
/// ```
pub fn without_fen_tag(text: &str) -> &str {
    let inside = text.trim().strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    match inside.and_then(|inside| inside.trim().split_at_checked("FEN".len())) {
        Some((name, value)) if name.eq_ignore_ascii_case("FEN") => {
            value.trim().trim_matches(['"', '“', '”'])
        }
        _ => text,
    }
}
