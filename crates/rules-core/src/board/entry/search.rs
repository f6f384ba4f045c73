//! Breadth-first searches over drafts: for the steps of a drag, and the choices of a move.

use alloc::string::ToString;
use alloc::vec;
use alloc::vec::Vec;

use hashbrown::HashTable;

use super::scene::piece_list;
use super::{Choice, Die, Draft, Entry, EntryError};
use crate::Diagram;
use crate::rules::key;

/// How many drafts are searched for the drags of one piece.
const MAX_DRAFTS: usize = 10_000;

pub(crate) struct Node<P: Diagram, D> {
    pub(crate) draft: D,
    /// The node before this one and the choice made there. The root has none.
    pub(crate) parent: Option<(usize, Choice<P::Cell>)>,
}

/// The index of each draft, with its hash.
#[derive(Default)]
struct Indices(HashTable<(u64, usize)>);

impl Indices {
    fn find_or_add(&mut self, hash: u64, is_same: &dyn Fn(usize) -> bool, new: usize) -> usize {
        let entry = self.0.entry(hash, |&(_, index)| is_same(index), |&(hash, _)| hash);
        entry.or_insert((hash, new)).get().1
    }
}

/// The distinct drafts found so far, in the order in which they were found.
pub(crate) struct Tree<P: Diagram, D> {
    pub(crate) nodes: Vec<Node<P, D>>,
    indices: Indices,
}

impl<P: Diagram, D: Draft<P>> Tree<P, D> {
    pub(crate) fn new(root: D) -> Self {
        let mut tree = Self { nodes: Vec::new(), indices: Indices::default() };
        tree.add(Node { draft: root, parent: None });
        tree
    }

    /// Adds a node unless its draft is known, and returns the index of that draft.
    pub(crate) fn add(&mut self, node: Node<P, D>) -> usize {
        let next = self.nodes.len();
        let is_same = |index: usize| self.nodes[index].draft == node.draft;
        let index = self.indices.find_or_add(key::of(&node.draft), &is_same, next);
        if index == next {
            self.nodes.push(node);
        }
        index
    }

    /// The choices that lead from the root to a node.
    pub(crate) fn path(&self, mut index: usize) -> Vec<Choice<P::Cell>> {
        let mut choices = Vec::new();
        while let Some((parent, choice)) = self.nodes[index].parent {
            choices.push(choice);
            index = parent;
        }
        choices.reverse();
        choices
    }
}

pub(super) fn choices_for<P: Entry>(position: &P, mv: P::Move) -> Option<Vec<Choice<P::Cell>>> {
    position.check(mv).ok()?;
    let mut tree = Tree::<P, P::Draft>::new(position.draft());
    let mut index = 0;
    while index < tree.nodes.len() {
        for choice in tree.nodes[index].draft.choices() {
            let mut draft = tree.nodes[index].draft.clone();
            match draft.choose(choice) {
                Ok(Some(entered)) if entered == mv => {
                    let mut choices = tree.path(index);
                    choices.push(choice);
                    return Some(choices);
                }
                Ok(None) => {
                    tree.add(Node { draft, parent: Some((index, choice)) });
                }
                Ok(Some(_)) | Err(_) => {}
            }
        }
        index += 1;
    }
    None
}

/// Whether two lists have the same items, each as often.
pub(crate) fn same_items<T: PartialEq>(
    left: impl IntoIterator<Item = T>,
    right: impl IntoIterator<Item = T>,
) -> bool {
    let mut unmatched: Vec<T> = right.into_iter().collect();
    // Lists in the same order then match at the end, where removing is quick.
    unmatched.reverse();
    for item in left {
        let Some(index) = unmatched.iter().rposition(|other| *other == item) else { return false };
        unmatched.remove(index);
    }
    unmatched.is_empty()
}

/// Whether two drafts have the same pieces and dice.
fn look_alike<P: Diagram, D: Draft<P>>(one: &D, other: &D) -> bool {
    let dice = |draft: &D| -> Vec<Die> { draft.dice().collect() };
    same_items(piece_list(one), piece_list(other)) && same_items(dice(one), dice(other))
}

/// A cell to which steps lead a piece.
struct Arrival<C> {
    cell: C,
    /// The first node in which the piece is there.
    nearest: usize,
    /// Whether it matters which way the piece goes there.
    is_ambiguous: bool,
}

/// Every draft that steps of one piece lead to.
struct Journeys<P: Diagram, D> {
    tree: Tree<P, D>,
    start: P::Cell,
    /// The start is not among them: a piece that is put back has not been dragged.
    arrivals: Vec<Arrival<P::Cell>>,
}

impl<P: Diagram, D: Draft<P>> Journeys<P, D> {
    /// `None` if there are more than [`MAX_DRAFTS`].
    fn search(draft: &D, start: P::Cell) -> Option<Self> {
        let mut journeys = Self { tree: Tree::new(draft.clone()), start, arrivals: Vec::new() };
        let mut index = 0;
        while index < journeys.tree.nodes.len() {
            if journeys.tree.nodes.len() > MAX_DRAFTS {
                return None;
            }
            let at = journeys.end(index);
            if at != start {
                journeys.arrive(index, at);
            }
            journeys.extend(index, at);
            index += 1;
        }
        Some(journeys)
    }

    /// Where the piece is in a node.
    fn end(&self, index: usize) -> P::Cell {
        match self.tree.nodes[index].parent {
            Some((_, Choice::Step { to, .. })) => to,
            _ => self.start,
        }
    }

    fn arrive(&mut self, index: usize, cell: P::Cell) {
        let draft = |index: usize| &self.tree.nodes[index].draft;
        match self.arrivals.iter_mut().find(|arrival| arrival.cell == cell) {
            Some(known) if known.is_ambiguous => {}
            Some(known) => known.is_ambiguous = !look_alike(draft(known.nearest), draft(index)),
            None => self.arrivals.push(Arrival { cell, nearest: index, is_ambiguous: false }),
        }
    }

    fn extend(&mut self, index: usize, at: P::Cell) {
        for choice in self.tree.nodes[index].draft.choices() {
            if !matches!(choice, Choice::Step { from, .. } if from == at) {
                continue;
            }
            let mut draft = self.tree.nodes[index].draft.clone();
            if draft.choose(choice).is_ok() {
                self.tree.add(Node { draft, parent: Some((index, choice)) });
            }
        }
    }
}

pub(super) fn route<P: Diagram, D: Draft<P>>(
    draft: &D,
    from: P::Cell,
    to: P::Cell,
) -> Result<Vec<Choice<P::Cell>>, EntryError<P::Illegal>> {
    let direct = Choice::Step { from, to };
    let Err(refusal) = draft.clone().choose(direct) else { return Ok(vec![direct]) };
    if let Some(Journeys { tree, arrivals, .. }) = &Journeys::search(draft, from) {
        let Some(arrival) = arrivals.iter().find(|it| it.cell == to) else { return Err(refusal) };
        if !arrival.is_ambiguous {
            return Ok(tree.path(arrival.nearest));
        }
    }
    Err(EntryError::Ambiguous { from: from.to_string(), to: to.to_string() })
}

/// The cells other than those of single steps to which the piece on `from` can be dragged.
pub(crate) fn drag_ends<P: Diagram, D: Draft<P>>(draft: &D, from: P::Cell) -> Vec<P::Cell> {
    let mut ends = Vec::new();
    let Some(Journeys { tree, arrivals, .. }) = &Journeys::search(draft, from) else { return ends };
    for arrival in arrivals {
        let is_one_step = matches!(tree.nodes[arrival.nearest].parent, Some((0, _)));
        if !is_one_step && !arrival.is_ambiguous {
            ends.push(arrival.cell);
        }
    }
    ends
}
