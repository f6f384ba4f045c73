//! What one game may hold. Each limit is far above what real files need, and passing it is a fault
//! of that game alone: the next is still read. A file and its lines may have any length.

/// The bytes of one move.
pub const MOVE: usize = 128;
/// The characters of one tag.
pub const TAG: usize = 8 << 10;
/// The characters of one comment.
pub const COMMENT: usize = 1 << 20;
/// The bytes of all of a game's comments together.
pub const COMMENTS: usize = 16 << 20;
/// The tags of one game.
pub const TAGS: usize = 1_000;
/// The moves, comments and NAGs of one game, those in variations included.
pub const ITEMS: usize = 1_000_000;
/// How deeply variations nest.
pub const DEPTH: usize = 1_000;
/// The bytes of one game, with any text between it and the next.
pub const GAME: usize = 32 << 20;
