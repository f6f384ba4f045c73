//! A game as a tree of moves.
//!
//! The nodes lie in one vector and name each other by index, so nothing recurses, however long or
//! deep the game.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::ops::{Index, IndexMut};

use super::{Format, Score, Tags, Warning};
use rules_core::GameState;

/// What leads from one position of a record to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ply<M> {
    /// A legal move.
    Move(M),
    /// The turn is handed over and nothing moves.
    Null,
    /// Another position is set up.
    Setup,
}

/// Names a node of one [`Record`], which is indexed with it. Edits leave it valid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(usize);

/// A position of a [`Record`], with the move that led to it and the notes on that move.
#[derive(Clone, Debug)]
pub struct Node<P: GameState> {
    /// Comments that go before the move, at the start of a variation.
    pub comments_before: Vec<String>,
    /// Comments after the move. Those of the root introduce the game.
    pub comments: Vec<String>,
    /// Numeric annotation glyphs (NAGs): 1 is `!`, 2 is `?`, and so on.
    pub nags: Vec<u8>,
    position: P,
    origin: Option<(NodeId, Ply<P::Move>)>,
    children: Vec<NodeId>,
}

impl<P: GameState> Node<P> {
    fn new(position: P, origin: Option<(NodeId, Ply<P::Move>)>) -> Self {
        Self {
            comments_before: Vec::new(),
            comments: Vec::new(),
            nags: Vec::new(),
            position,
            origin,
            children: Vec::new(),
        }
    }

    /// The position after the move.
    pub const fn position(&self) -> &P {
        &self.position
    }

    /// What led here. The root has nothing.
    pub fn ply(&self) -> Option<Ply<P::Move>> {
        self.origin.map(|(_, ply)| ply)
    }

    /// The node before this one. The root has none.
    pub fn parent(&self) -> Option<NodeId> {
        self.origin.map(|(parent, _)| parent)
    }

    /// The continuations: the main one first, then its variations.
    pub fn children(&self) -> &[NodeId] {
        &self.children
    }
}

/// An annotated game: tags, and a tree of legal moves with comments, NAGs and variations.
///
/// Index it with a [`NodeId`] to reach a [`Node`]. An id from another record may panic.
#[derive(Clone, Debug)]
pub struct Record<P: GameState> {
    /// The tags. Those that give the start position are put right when the record is written.
    pub tags: Tags,
    pub(crate) score: Score,
    pub(crate) warnings: Vec<Warning>,
    nodes: Vec<Node<P>>,
}

impl<P: GameState> Record<P> {
    /// A game from `start` with no tags and no moves.
    pub fn new(start: P) -> Self {
        let nodes = alloc::vec![Node::new(start, None)];
        Self { tags: Tags::default(), score: Score::Unknown, warnings: Vec::new(), nodes }
    }

    /// The result that ends the moves or, if that is `*` or missing, the one in the `Result` tag.
    pub const fn score(&self) -> Score {
        self.score
    }

    /// Sets the result, and the `Result` tag with it.
    pub fn set_score(&mut self, score: Score) {
        self.score = score;
        self.tags.replace("Result", score.to_string());
    }

    /// What the reader had to repair or found doubtful. A clean game has none.
    ///
    /// ```
    /// use chess_rules::pgn::{Reader, WarningKind};
    ///
    /// let record = Reader::new("1. e4 e5 2.".as_bytes()).next().unwrap()?;
    /// assert_eq!(record.warnings()[0].kind(), WarningKind::MissingResult);
    /// # Ok::<(), chess_rules::pgn::ReadError>(())
    /// ```
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// The node of the start position.
    pub const fn root(&self) -> NodeId {
        NodeId(0)
    }

    /// The last node of the main line.
    pub fn end(&self) -> NodeId {
        self.main_line().last().unwrap_or(self.root())
    }

    /// The nodes of the main line, after the root.
    ///
    /// ```
    /// use chess_rules::pgn::Reader;
    ///
    /// let record = Reader::new("1. e4 {Best by test} (1. d4) e5 *".as_bytes()).next().unwrap()?;
    /// let nodes: Vec<_> = record.main_line().collect();
    /// assert_eq!(nodes.len(), 2);
    /// assert_eq!(record[nodes[0]].comments, ["Best by test"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn main_line(&self) -> impl Iterator<Item = NodeId> {
        self.line_after(self.root())
    }

    /// The nodes that follow `node` by always taking the first continuation.
    pub fn line_after(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        core::iter::successors(Some(node), |&at| self[at].children.first().copied()).skip(1)
    }

    /// Every node of the tree, each before its continuations, and main lines before variations.
    pub fn walk(&self) -> impl Iterator<Item = NodeId> {
        let mut waiting = alloc::vec![self.root()];
        core::iter::from_fn(move || {
            let node = waiting.pop()?;
            waiting.extend(self[node].children.iter().rev());
            Some(node)
        })
    }

    /// Adds a move after `node`: as its main continuation if it has none, and else as a variation.
    ///
    /// ```
    /// use chess_rules::pgn::{self, Record};
    /// use chess_rules::prelude::*;
    ///
    /// let mut record = Record::default();
    /// let root = record.root();
    /// record.add_move(root, Move::new(Square::E2, Square::E4))?;
    /// record.add_move(root, Move::new(Square::D2, Square::D4))?;
    /// assert!(pgn::write(&record).contains("1. e4 (1. d4) *"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The rule that the move breaks.
    pub fn add_move(&mut self, node: NodeId, mv: P::Move) -> Result<NodeId, P::Illegal> {
        let position = self[node].position.play(mv)?;
        Ok(self.add(node, Ply::Move(mv), position))
    }

    /// Adds a null move after `node`, as [`add_move`](Self::add_move) adds a move.
    ///
    /// # Errors
    ///
    /// If `format` does not allow one there.
    pub fn add_null<F: Format<Position = P>>(
        &mut self,
        node: NodeId,
        format: &F,
    ) -> Result<NodeId, F::Error> {
        let position = format.play_null(&self[node].position)?;
        Ok(self.add(node, Ply::Null, position))
    }

    /// Makes `node` the main continuation of its parent.
    ///
    /// ```
    /// use chess_rules::pgn::{self, Reader};
    ///
    /// let mut record = Reader::new("1. e4 (1. d4) *".as_bytes()).next().unwrap()?;
    /// let variation = record[record.root()].children()[1];
    /// record.promote(variation);
    /// assert!(pgn::write(&record).contains("1. d4 (1. e4) *"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn promote(&mut self, node: NodeId) {
        if let Some((siblings, place)) = self.siblings(node) {
            siblings[..=place].rotate_right(1);
        }
    }

    /// Cuts `node` and all that follows it out of the tree. The root stays.
    pub fn remove(&mut self, node: NodeId) {
        if let Some((siblings, place)) = self.siblings(node) {
            siblings.remove(place);
        }
    }

    fn siblings(&mut self, node: NodeId) -> Option<(&mut Vec<NodeId>, usize)> {
        let parent = self[node].parent()?;
        let siblings = &mut self[parent].children;
        let place = siblings.iter().position(|&sibling| sibling == node)?;
        Some((siblings, place))
    }

    pub(crate) fn add(&mut self, parent: NodeId, ply: Ply<P::Move>, position: P) -> NodeId {
        let node = NodeId(self.nodes.len());
        self.nodes.push(Node::new(position, Some((parent, ply))));
        self[parent].children.push(node);
        node
    }

    #[cfg(feature = "std")]
    pub(crate) fn set_start(&mut self, start: P) {
        self.nodes[0].position = start;
    }
}

impl<P: GameState + Default> Default for Record<P> {
    fn default() -> Self {
        Self::new(P::default())
    }
}

impl<P: GameState> Index<NodeId> for Record<P> {
    type Output = Node<P>;

    fn index(&self, node: NodeId) -> &Node<P> {
        &self.nodes[node.0]
    }
}

impl<P: GameState> IndexMut<NodeId> for Record<P> {
    fn index_mut(&mut self, node: NodeId) -> &mut Node<P> {
        &mut self.nodes[node.0]
    }
}

/// Records are equal when their tags, results and trees are, however the trees were built.
/// Warnings do not count.
impl<P: GameState> PartialEq for Record<P> {
    fn eq(&self, other: &Self) -> bool {
        let same = |(left, right): (NodeId, NodeId)| {
            let left = &self[left];
            let right = &other[right];
            left.position == right.position
                && left.ply() == right.ply()
                && left.children.len() == right.children.len()
                && left.comments_before == right.comments_before
                && left.comments == right.comments
                && left.nags == right.nags
        };
        self.tags == other.tags
            && self.score == other.score
            && self.walk().zip(other.walk()).all(same)
    }
}

impl<P: GameState> Eq for Record<P> {}
