//! Reading moves as people type them.
//!
//! Plain English SAN that names one legal move is read straight from the bytes. Anything else is
//! first rewritten in that form, and then looked at closely enough to say what is wrong with it.

use core::str::FromStr;

use arrayvec::ArrayVec;
use rules_core::GameState;

use super::ParseMoveError;
use crate::board::Board;
use crate::tables::{
    FILE_A, RANK_1, SQUARES, has_several, second_rank, slide_diagonal, slide_straight,
};
use crate::{
    Bitboard, IllegalMove, Language, Move, Piece, Position, Role, Side, Square, Wing, attacks,
};
use rules_core::support::excerpt;

/// What a text says about a move other than castling.
struct Route {
    role: Option<Role>,
    /// The squares on which the piece may stand.
    from: u64,
    to: Square,
    takes: bool,
    promotion: Option<Role>,
}

static CAPITALS: [Option<Role>; 256] = {
    let mut table = [None; 256];
    let mut at = 0;
    while at < 6 {
        table[Role::ALL[at].to_char() as usize] = Some(Role::ALL[at]);
        at += 1;
    }
    table
};

#[inline(always)]
fn without_marks(mut text: &[u8]) -> &[u8] {
    while let [rest @ .., b'+' | b'#' | b'!' | b'?'] = text {
        text = rest;
    }
    text
}

fn read_wing(text: &[u8]) -> Option<Wing> {
    match text {
        b"O-O" | b"0-0" | b"o-o" | b"OO" | b"oo" | b"00" => Some(Wing::Kingside),
        b"O-O-O" | b"0-0-0" | b"o-o-o" | b"OOO" | b"ooo" | b"000" => Some(Wing::Queenside),
        _ => None,
    }
}

#[inline(always)]
fn read_route(mut text: &[u8]) -> Option<Route> {
    let mut promotion = None;
    if let [rest @ .., letter @ b'A'..=b'z'] = text {
        promotion = Some(Role::from_char(char::from(*letter))?);
        text = rest.strip_suffix(b"=").unwrap_or(rest);
    }
    let (start, &[file, rank]) = text.split_last_chunk()?;
    let to = Square::from_ascii(file, rank)?;
    let role = CAPITALS[usize::from(text[0])];
    let hints = start.get(usize::from(role.is_some())..)?;
    let (hints, takes) = match hints {
        [rest @ .., mark @ (b'x' | b'-')] => (rest, *mark == b'x'),
        _ => (hints, false),
    };
    let from = match *hints {
        [] => !0,
        [file @ b'a'..=b'h'] => FILE_A << (file - b'a'),
        [rank @ b'1'..=b'8'] if role.is_some() => RANK_1 << (8 * (rank - b'1')),
        [file, rank] => Square::from_ascii(file, rank)?.bit(),
        _ => return None,
    };
    Some(Route { role, from, to, takes, promotion })
}

/// A move without its spaces, its marks of check and quality, and any `e.p.`.
pub(crate) fn without_annotations(text: &str) -> &str {
    const EN_PASSANT: [&str; 5] = ["e.p.", "e.p", "ep", "(ep)", "(e.p.)"];
    let is_mark = |mark: char| mark.is_whitespace() || "+#!?†‡".contains(mark);
    let text = text.trim().trim_end_matches(is_mark);
    let text = EN_PASSANT.iter().find_map(|suffix| text.strip_suffix(suffix)).unwrap_or(text);
    text.trim_end_matches(is_mark)
}

/// The role named at the start of `text`, whose first character is `letter`, and the length of its
/// name. The name may be the language's capital, a figurine, or the letter in lower case.
pub(crate) fn leading_role(text: &str, letter: char, language: Language) -> Option<(Role, usize)> {
    // The king goes first: in Russian its letters begin with the knight's.
    for role in Role::ALL.into_iter().rev() {
        if text.starts_with(language.letter(role)) {
            return Some((role, language.letter(role).len()));
        }
    }
    let is_last = text.len() == letter.len_utf8();
    let may_be_file = !is_last && ('a'..='h').contains(&letter);
    for role in Role::ALL {
        let is_figurine = Side::ALL.iter().any(|&side| Piece::new(side, role).figurine() == letter);
        let is_lower_case = !may_be_file && language.letter(role).chars().eq([capital(letter)]);
        if is_figurine || is_lower_case {
            return Some((role, letter.len_utf8()));
        }
    }
    None
}

/// The capital of a Latin or Cyrillic letter, the two alphabets of [`Language`]. It spares a program
/// the tables of `char::to_uppercase`.
fn capital(letter: char) -> char {
    match letter {
        'а'..='я' => char::from_u32(letter as u32 - 'а' as u32 + 'А' as u32).unwrap_or(letter),
        _ => letter.to_ascii_uppercase(),
    }
}

/// Rewrites a move with English capitals and ASCII marks, and without what says nothing.
fn in_english(text: &str, language: Language) -> Result<ArrayVec<u8, 24>, ParseMoveError> {
    let syntax = || ParseMoveError::Syntax(excerpt(text.trim()));
    let mut rest = without_annotations(text);
    let is_castling = rest.chars().all(|letter| "Oo0-–—‑".contains(letter));
    let mut english = ArrayVec::new();
    let mut unknown = None;
    while let Some(letter) = rest.chars().next() {
        if !is_castling && let Some((role, length)) = leading_role(rest, letter, language) {
            english.try_push(role.to_char() as u8).map_err(|_| syntax())?;
            rest = &rest[length..];
            continue;
        }
        rest = &rest[letter.len_utf8()..];
        let is_last = rest.is_empty();
        let ascii = match letter {
            'x' | 'X' | ':' | '×' => 'x',
            '-' | '–' | '—' | '‑' => '-',
            '=' | '/' | '(' => '=',
            ')' if is_last && english.contains(&b'=') => continue,
            // Variation selectors, which may follow a figurine.
            '\u{fe0e}' | '\u{fe0f}' => continue,
            'a'..='h' | '0'..='9' => letter,
            'q' | 'r' | 'n' if is_last => letter,
            'O' | 'o' if is_castling => letter,
            _ => {
                if !letter.is_alphabetic() {
                    return Err(syntax());
                }
                // Any piece stands in, to learn whether the rest has the form of a move.
                unknown = unknown.or(Some(letter));
                'K'
            }
        };
        english.try_push(ascii as u8).map_err(|_| syntax())?;
    }
    let Some(letter) = unknown else { return Ok(english) };
    if read_route(&english).is_none() {
        return Err(syntax());
    }
    Err(ParseMoveError::UnknownLetter { letter, language })
}

/// The rules against which a move's text is resolved: those of chess, or of a variant.
pub(crate) trait Judge: GameState {
    fn board(&self) -> &Board;

    /// The ranks from which a pawn of the side to move may step twice.
    fn double_step_ranks(&self) -> u64;

    fn rule_on(&self, mv: Move) -> Result<(), IllegalMove>;

    /// As [`Position::find_move`].
    fn rule_on_drag(
        &self,
        from: Square,
        to: Square,
        promotion: Option<Role>,
    ) -> Result<Move, IllegalMove>;

    fn rule_on_castling(&self, wing: Wing) -> Result<Move, IllegalMove>;
}

impl Judge for Position {
    #[inline]
    fn board(&self) -> &Board {
        &self.board
    }

    #[inline]
    fn double_step_ranks(&self) -> u64 {
        second_rank(self.board.side)
    }

    #[inline]
    fn rule_on(&self, mv: Move) -> Result<(), IllegalMove> {
        self.board.check(mv)
    }

    #[inline]
    fn rule_on_drag(
        &self,
        from: Square,
        to: Square,
        promotion: Option<Role>,
    ) -> Result<Move, IllegalMove> {
        self.find_move(from, to, promotion)
    }

    #[inline]
    fn rule_on_castling(&self, wing: Wing) -> Result<Move, IllegalMove> {
        self.board.castling_move(wing)
    }
}

impl Route {
    /// Our men that fit the text and whose way is clear, whatever that leaves the king to.
    #[inline(always)]
    fn candidates(&self, position: &impl Judge, role: Role) -> u64 {
        let board = position.board();
        let men = &board.men;
        let to = self.to;
        let around = &SQUARES[self.to.index()];
        let occupied = men.occupied();
        let reach = match role {
            Role::Pawn if self.may_advance() => {
                let back = board.side.opponent().forward() as u32;
                let step = (to.bit() & !occupied).rotate_left(back);
                let double_step =
                    (step & !occupied).rotate_left(back) & position.double_step_ranks();
                step | double_step
            }
            Role::Pawn if occupied & to.bit() != 0 || to.index() == usize::from(board.passed) => {
                around.pawn[board.side.opponent() as usize]
            }
            Role::Pawn => 0,
            Role::Knight => around.knight,
            Role::King => around.king,
            // One branch for the three sliders is mispredicted less often than three.
            _ => {
                let diagonal = slide_diagonal(to, occupied) & men.diagonal();
                let straight = slide_straight(to, occupied) & men.straight();
                diagonal | straight
            }
        };
        reach & self.from & men.of(role) & board.us
    }

    /// `d5` never means a capture, but `xd5` does, and so does `ed5`.
    #[inline(always)]
    fn may_advance(&self) -> bool {
        let own_file = FILE_A << (self.to.index() % 8);
        self.from & own_file != 0 && !(self.takes && self.from == !0)
    }

    #[inline(always)]
    fn move_from(&self, from: Square) -> Move {
        let mv = Move::new(from, self.to);
        self.promotion.map_or(mv, |role| mv.with_promotion(role))
    }

    fn resolve(&self, position: &impl Judge) -> Result<Move, ParseMoveError> {
        let board = position.board();
        let to = self.to;
        let piece = Piece::new(board.side, self.role.unwrap_or(Role::Pawn));
        let fitting = Bitboard(board.men.of(piece.role) & board.us & self.from);
        if !has_several(self.from) && (self.role.is_none() || !fitting.is_empty()) {
            return Ok(position.rule_on_drag(Square::lowest(self.from), to, self.promotion)?);
        }
        let candidates = Bitboard(self.candidates(position, piece.role));
        let is_legal = |&from: &Square| {
            board.us & to.bit() == 0 && position.rule_on(self.move_from(from)).is_ok()
        };
        let legal: Bitboard = candidates.into_iter().filter(is_legal).collect();
        if legal.len() > 1 {
            return Err(ParseMoveError::Ambiguous { role: piece.role, from: legal, to });
        }
        if let Some(from) = legal.first() {
            return Ok(self.move_from(from));
        }
        if !position.has_moves() {
            return Err(IllegalMove::GameOver.into());
        }
        // The man that comes nearest to making the move tells why it fails.
        let could_reach = |&from: &Square| match piece.role {
            Role::Pawn if self.may_advance() => board.pawn_advances(from) & to.bit() != 0,
            _ => attacks::piece(piece, from, Bitboard::EMPTY).contains(to),
        };
        let nearest = candidates.into_iter().chain(fitting.into_iter().filter(could_reach)).next();
        if let Some(from) = nearest {
            position.rule_on(self.move_from(from))?;
        }
        Err(ParseMoveError::NoSuchPiece { piece, to, from: self.origins(piece.role) })
    }

    /// The squares on which the text allows the piece to stand. For a pawn with no file given,
    /// that depends on whether the text says that it takes.
    fn origins(&self, role: Role) -> Bitboard {
        if role != Role::Pawn || self.from != !0 {
            return Bitboard(self.from);
        }
        let own_file = Bitboard::from(self.to.file());
        if self.takes { !own_file } else { own_file }
    }
}

impl Position {
    /// Reads a move as [`parse_move`](rules_core::Notation::parse_move) does, with the piece
    /// letters of `language`. Figurines, UCI and castling are the same in every language.
    ///
    /// ```
    /// use chess_rules::Language;
    /// use chess_rules::prelude::*;
    ///
    /// let start = Position::default();
    /// assert_eq!(start.parse_move_in("Sf3", Language::German)?, start.parse_move("Nf3")?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the text is not a move, fits several, or names one that breaks a rule.
    #[inline]
    pub fn parse_move_in(&self, text: &str, language: Language) -> Result<Move, ParseMoveError> {
        if language == Language::English
            && let Some(mv) = self
                .parse_usual_move(text.as_bytes())
                .or_else(|| self.parse_plain_move(text.as_bytes()))
        {
            return Ok(mv);
        }
        parse_any_move(self, text, language)
    }

    /// English SAN or UCI as programs write them. `None` says only that a closer look is needed.
    fn parse_plain_move(&self, text: &[u8]) -> Option<Move> {
        let text = without_marks(text);
        match read_route(text) {
            Some(route) => route.resolve(self).ok(),
            None => self.board.castling_move(read_wing(text)?).ok(),
        }
    }
}

/// The one legal move that plain English SAN or UCI names. `None` says only that a closer look is
/// needed.
#[cfg(feature = "variants")]
pub(crate) fn parse_route(position: &impl Judge, text: &str) -> Option<Move> {
    read_route(without_marks(text.as_bytes()))?.resolve(position).ok()
}

#[cold]
pub(crate) fn parse_any_move(
    position: &impl Judge,
    text: &str,
    language: Language,
) -> Result<Move, ParseMoveError> {
    // UCI promotes in English, though `b`, `n` and `r` are other pieces in some languages.
    let is_uci = text.ends_with(['q', 'r', 'b', 'n']) && text.parse::<Move>().is_ok();
    let english = in_english(text, if is_uci { Language::English } else { language })?;
    if let Some(wing) = read_wing(&english) {
        let over = |rule| if position.has_moves() { rule } else { IllegalMove::GameOver };
        return Ok(position.rule_on_castling(wing).map_err(over)?);
    }
    match read_route(&english) {
        Some(route) => route.resolve(position),
        None => Err(ParseMoveError::Syntax(excerpt(text.trim()))),
    }
}

/// Reads UCI text with no position at hand, so castling must be the king onto its rook.
impl FromStr for Move {
    type Err = ParseMoveError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let route = read_route(text.as_bytes());
        let route = route.filter(|route| route.role.is_none() && !has_several(route.from));
        let route = route.ok_or_else(|| ParseMoveError::Syntax(excerpt(text)))?;
        Ok(route.move_from(Square::lowest(route.from)))
    }
}
