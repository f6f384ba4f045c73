//! The encoder of chess, whose one position type stands for the standard game and its variants.

use chess_rules::variant::{Move, Position};
use rules_learn::encoders::ChessVariantEncoder;
use rules_learn::{Encoder, Learnable};

/// Standard chess and Chess960 get their own smaller tensors, and the variants theirs.
#[derive(Clone, Debug)]
pub(crate) struct ChessByRules {
    variants: ChessVariantEncoder,
    is_standard: bool,
    shape: [usize; 3],
    action_count: usize,
}

impl ChessByRules {
    pub(crate) fn of(position: &Position) -> Self {
        let variants = position.encoder();
        let (shape, action_count) = match position.as_standard().map(Learnable::encoder) {
            Some(standard) => (standard.shape(), standard.action_count()),
            None => (variants.shape(), variants.action_count()),
        };
        Self { variants, is_standard: position.as_standard().is_some(), shape, action_count }
    }
}

impl Encoder<Position> for ChessByRules {
    type Draft = Position;

    const VERSION: u32 = ChessVariantEncoder::VERSION;

    fn action_count(&self) -> usize {
        self.action_count
    }

    fn shape(&self) -> [usize; 3] {
        self.shape
    }

    fn suits(&self, position: &Position) -> bool {
        position.as_standard().is_some() == self.is_standard
    }

    fn draft(&self, position: &Position) -> Position {
        *position
    }

    fn each_action(&self, position: &Position, visit: impl FnMut(u16)) {
        match position.as_standard() {
            Some(standard) => standard.encoder().each_action(standard, visit),
            None => self.variants.each_action(position, visit),
        }
    }

    fn advance(&self, position: &mut Position, action: u16) -> Option<Move> {
        match position.as_standard() {
            Some(&(mut standard)) => {
                standard.encoder().advance(&mut standard, action).map(Into::into)
            }
            None => self.variants.advance(position, action),
        }
    }

    fn observe(&self, position: &Position, occurrences: u32, out: &mut [f32]) {
        match position.as_standard() {
            Some(standard) => standard.encoder().observe(standard, occurrences, out),
            None => self.variants.observe(position, occurrences, out),
        }
    }

    // The two encoders give a standard move the same number.
    fn action_text(&self, position: &Position, action: u16) -> String {
        self.variants.action_text(position, action)
    }

    fn actions_for(&self, position: &Position, mv: Move) -> Option<Vec<u16>> {
        self.variants.actions_for(position, mv)
    }

    fn ends_repetitions(&self, position: &Position) -> bool {
        self.variants.ends_repetitions(position)
    }
}
