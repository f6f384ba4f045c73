//! Where the moves of a game end, and where the next game starts.
//!
//! Mostly a result ends the moves, and tags start the next game. Without those, a game can also
//! start with the move number 1 or after an empty line.

use crate::read::lexer::tag::{Form, TagSpan};
use crate::read::lexer::{Gap, Lexer, Token};
use crate::read::prose::{self, Sequel};

/// What the game has had so far, outside variations.
#[derive(Default)]
struct Seen {
    has_tags: bool,
    has_numbers: bool,
    /// Counted up to two.
    moves: u8,
    ends_in_word: bool,
    /// No prose that starts before this runs on to the next game. It keeps the search linear.
    prose_ruled_out: usize,
}

/// Passes over the moves and what follows them. It gives the start of any prose that stands in
/// place of a result, and the start of the next game.
pub(super) fn skip(mut lexer: Lexer<'_>, has_tags: bool) -> (Option<usize>, usize) {
    let mut seen = Seen { has_tags, ..Seen::default() };
    let mut depth = 0_usize;
    loop {
        let token = lexer.next();
        match token {
            // Within a line, this is more likely a remark in brackets.
            Token::Tag(TagSpan { form: Form::Malformed, .. }) if lexer.gap() == Gap::None => {}
            Token::Tag(_) | Token::End => return (None, lexer.start),
            Token::Open => depth += 1,
            Token::Close => depth = depth.saturating_sub(1),
            _ if depth > 0 => {}
            Token::Score(_) if !prose::is_move(&lexer, &token) => return (None, next_game(lexer)),
            Token::Number(1) if seen.numbers_start_over(lexer) => return (None, lexer.start),
            Token::Number(_) => seen.has_numbers = true,
            Token::Setup(_) => seen.moves = 0,
            Token::Word | Token::Score(_) | Token::Bad(_) => {
                if lexer.gap() == Gap::EmptyLine {
                    if seen.is_bare_game() && prose::starts_game(lexer) {
                        return (None, lexer.start);
                    }
                    if seen.prose_runs_to_next_game(lexer) {
                        return (Some(lexer.start), next_game(lexer.rewound()));
                    }
                }
                if seen.moves < 2 && prose::is_move(&lexer, &token) {
                    seen.moves += 1;
                }
            }
            _ => {}
        }
        seen.ends_in_word = matches!(token, Token::Word);
    }
}

impl Seen {
    /// Whether the last token, which is the move number 1, opens a game that has no tags.
    fn numbers_start_over(&self, lexer: Lexer<'_>) -> bool {
        let may_start = match (self.moves, lexer.gap()) {
            (0, _) => false,
            // After one move, `1.` may also stand for `1...`.
            (1, Gap::None) => false,
            (1, Gap::LineEnd) => self.ends_in_word,
            (_, Gap::None) => !self.has_tags,
            _ => true,
        };
        may_start && prose::starts_game(lexer)
    }

    /// With no tags, numbers or results, only an empty line can part two games.
    fn is_bare_game(&self) -> bool {
        !self.has_tags && !self.has_numbers && self.moves > 1 && self.ends_in_word
    }

    /// Whether the last token starts prose, and no more moves of this game follow.
    fn prose_runs_to_next_game(&mut self, lexer: Lexer<'_>) -> bool {
        if lexer.start < self.prose_ruled_out {
            return false;
        }
        self.prose_ruled_out = match prose::sequel(lexer.rewound()) {
            Sequel::Tags if self.moves > 0 || self.has_tags => return true,
            Sequel::FirstMove(_) if self.moves > 0 => return true,
            Sequel::Tags => usize::MAX,
            Sequel::FirstMove(at) | Sequel::Moves(at) => at,
        };
        false
    }
}

/// Passes over what follows the moves. Comments that an empty line sets apart introduce the next
/// game, if there is one.
fn next_game(mut lexer: Lexer<'_>) -> usize {
    let mut introduction = None;
    loop {
        match lexer.next() {
            Token::End => return lexer.start,
            Token::Tag(_) => return introduction.unwrap_or(lexer.start),
            Token::Comment { .. } | Token::BadComment(_) => {
                if lexer.gap() == Gap::EmptyLine {
                    introduction.get_or_insert(lexer.start);
                }
            }
            Token::Nag(_) | Token::Score(_) => introduction = None,
            _ if prose::starts_game(lexer) => return introduction.unwrap_or(lexer.start),
            _ => {
                introduction = None;
                prose::skip_line(&mut lexer);
            }
        }
    }
}
