//! `--variant`: a format whose games are of a given variant unless they name their own.

use std::borrow::Cow;

use rules_core::GameState;
use rules_record::{Dialect, Format, Tags, WarningKind};

use crate::failure::{Failure, Result};

pub(crate) struct WithVariant<'a, F> {
    format: F,
    variant: Option<&'a str>,
}

impl<'a, F: Format> WithVariant<'a, F> {
    pub(crate) fn new(format: F, variant: Option<&'a str>) -> Result<Self> {
        let with_variant = Self { format, variant };
        match with_variant.read_start(&Tags::default()) {
            Ok(_) => Ok(with_variant),
            Err(why) => Err(Failure::Usage(format!("--variant: {why}"))),
        }
    }

    fn completed<'t>(&self, tags: &'t Tags) -> Cow<'t, Tags> {
        let mut tags = Cow::Borrowed(tags);
        let is_named = tags.get("Variant").is_some_and(|name| !matches!(name.trim(), "" | "?"));
        if let Some(variant) = self.variant.filter(|_| !is_named) {
            let named = tags.to_mut().set("Variant", variant);
            debug_assert!(named.is_ok());
        }
        tags
    }
}

impl<F: Format> Format for WithVariant<'_, F> {
    type Position = F::Position;
    type Error = F::Error;

    const DIALECT: Dialect = F::DIALECT;
    const START_TAGS: &'static [&'static str] = F::START_TAGS;

    fn read_start(&self, tags: &Tags) -> std::result::Result<F::Position, F::Error> {
        self.format.read_start(&self.completed(tags))
    }

    fn mend_start(&self, tags: &Tags) -> Option<(F::Position, WarningKind)> {
        self.format.mend_start(&self.completed(tags))
    }

    fn write_start(&self, start: &F::Position, tags: &mut Tags) {
        self.format.write_start(start, tags);
    }

    #[inline]
    fn read_move(
        &self,
        position: &F::Position,
        word: &[u8],
    ) -> std::result::Result<<F::Position as GameState>::Move, F::Error> {
        self.format.read_move(position, word)
    }

    fn play_null(&self, position: &F::Position) -> std::result::Result<F::Position, F::Error> {
        self.format.play_null(position)
    }

    fn read_setup(
        &self,
        position: &F::Position,
        fen: &str,
    ) -> std::result::Result<F::Position, F::Error> {
        self.format.read_setup(position, fen)
    }
}
