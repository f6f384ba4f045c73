//! Breadth-first searches over drafts: for the steps of a drag, and the choices of a move.

use alloc::string::ToString;
use alloc::vec;
use alloc::vec::Vec;

use hashbrown::HashTable;

use super::{Choice, Draft, Entry, EntryError};
use crate::{Diagram, key};

/// How many drafts are searched for the drags of one piece.
const MAX_DRAFTS: usize = 10_000;

pub(crate) struct Node<P: Diagram, D> {
    pub(crate) draft: D,
    /// The node before this one and the choice made there. The root has none.
    pub(crate) parent: Option<(usize, Choice<P::Cell>)>,
}

/// The distinct drafts found so far, in the order in which they were found.
pub(crate) struct Tree<P: Diagram, D> {
    pub(crate) nodes: Vec<Node<P, D>>,
    indices: HashTable<usize>,
}

impl<P: Diagram, D: Draft<P>> Tree<P, D> {
    pub(crate) fn new(root: D) -> Self {
        let mut tree = Self { nodes: Vec::new(), indices: HashTable::new() };
        tree.add(Node { draft: root, parent: None });
        tree
    }

    /// Adds a node unless its draft is known, and returns the index of that draft.
    pub(crate) fn add(&mut self, node: Node<P, D>) -> usize {
        let nodes = &mut self.nodes;
        let hash = key::of(&node.draft);
        if let Some(&known) = self.indices.find(hash, |&index| nodes[index].draft == node.draft) {
            return known;
        }
        let index = nodes.len();
        nodes.push(node);
        self.indices.insert_unique(hash, index, |&index| key::of(&nodes[index].draft));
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

/// Every draft that steps of one piece lead to.
struct Journeys<P: Diagram, D> {
    tree: Tree<P, D>,
    start: P::Cell,
}

impl<P: Diagram, D: Draft<P>> Journeys<P, D> {
    /// `None` if there are more than [`MAX_DRAFTS`].
    fn search(draft: &D, start: P::Cell) -> Option<Self> {
        let mut journeys = Self { tree: Tree::new(draft.clone()), start };
        let mut index = 0;
        while index < journeys.tree.nodes.len() {
            if journeys.tree.nodes.len() > MAX_DRAFTS {
                return None;
            }
            journeys.extend(index);
            index += 1;
        }
        Some(journeys)
    }

    fn extend(&mut self, index: usize) {
        let at = self.end(index);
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

    /// Where the piece is in a node.
    fn end(&self, index: usize) -> P::Cell {
        match self.tree.nodes[index].parent {
            Some((_, Choice::Step { to, .. })) => to,
            _ => self.start,
        }
    }

    /// The nodes in which the piece has come to `to`, the nearest first. A piece that is put back
    /// where it was picked up has not been dragged.
    fn arrivals(&self, to: P::Cell) -> Vec<usize> {
        let nodes = 1..self.tree.nodes.len();
        nodes.filter(|&index| self.end(index) == to && to != self.start).collect()
    }

    fn are_alike(&self, arrivals: &[usize]) -> bool {
        arrivals.windows(2).all(|pair| {
            let one = &self.tree.nodes[pair[0]].draft;
            let other = &self.tree.nodes[pair[1]].draft;
            same_items(one.pieces(), other.pieces()) && same_items(one.dice(), other.dice())
        })
    }
}

pub(super) fn route<P: Diagram, D: Draft<P>>(
    draft: &D,
    from: P::Cell,
    to: P::Cell,
) -> Result<Vec<Choice<P::Cell>>, EntryError<P::Illegal>> {
    let direct = Choice::Step { from, to };
    let Err(refusal) = draft.clone().choose(direct) else { return Ok(vec![direct]) };
    let ambiguous = || EntryError::Ambiguous { from: from.to_string(), to: to.to_string() };
    let journeys = Journeys::search(draft, from).ok_or_else(ambiguous)?;
    let arrivals = journeys.arrivals(to);
    let Some(&nearest) = arrivals.first() else { return Err(refusal) };
    if !journeys.are_alike(&arrivals) {
        return Err(ambiguous());
    }
    Ok(journeys.tree.path(nearest))
}

/// The cells other than those of single steps to which the piece on `from` can be dragged.
pub(crate) fn drag_ends<P: Diagram, D: Draft<P>>(draft: &D, from: P::Cell) -> Vec<P::Cell> {
    let Some(journeys) = Journeys::search(draft, from) else { return Vec::new() };
    let mut seen = Vec::new();
    let mut ends = Vec::new();
    for (index, node) in journeys.tree.nodes.iter().enumerate() {
        let to = journeys.end(index);
        if seen.contains(&to) {
            continue;
        }
        seen.push(to);
        let takes_several_steps = node.parent.is_some_and(|(parent, _)| parent != 0);
        if takes_several_steps && journeys.are_alike(&journeys.arrivals(to)) {
            ends.push(to);
        }
    }
    ends
}
