//! Storing values as their text.

/// Implements `Serialize` and `Deserialize` for types through their `Display` and `FromStr`.
///
/// Positions and moves are stored this way in every serde format, so what is loaded passes the same
/// checks as what is parsed. The calling crate must depend on `serde`.
///
/// ```
/// # use std::{fmt, num::ParseIntError, str::FromStr};
/// struct Pile(u8);
/// # impl fmt::Display for Pile {
/// #     fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result { self.0.fmt(f) }
/// # }
/// # impl FromStr for Pile {
/// #     type Err = ParseIntError;
/// #     fn from_str(text: &str) -> Result<Self, Self::Err> { text.parse().map(Pile) }
/// # }
/// rules_core::serde_as_text!(Pile);
///
/// assert_eq!(serde_json::to_string(&Pile(21))?, r#""21""#);
/// assert!(serde_json::from_str::<Pile>(r#""many""#).is_err());
/// # Ok::<(), serde_json::Error>(())
/// ```
#[macro_export]
macro_rules! serde_as_text {
    ($($name:ty),+ $(,)?) => {$(
        impl ::serde::Serialize for $name {
            fn serialize<S: ::serde::Serializer>(
                &self,
                serializer: S,
            ) -> ::core::result::Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> ::serde::Deserialize<'de> for $name {
            fn deserialize<D: ::serde::Deserializer<'de>>(
                deserializer: D,
            ) -> ::core::result::Result<Self, D::Error> {
                extern crate alloc;
                let text: alloc::string::String = ::serde::Deserialize::deserialize(deserializer)?;
                text.parse().map_err(::serde::de::Error::custom)
            }
        }
    )+};
}
