//! Following every choice of a position.

use alloc::string::ToString;
use alloc::vec;
use alloc::vec::Vec;
use core::fmt;

use hashbrown::HashTable;

use crate::entry::search::{Node, Tree, same_items};
use crate::entry::{Choice, Draft, Entry, Layout};
use crate::rules::key;
use crate::testing::violation::ensure;
use crate::testing::{Check, Violation};
use crate::{Dice, Random};

/// How many choices of other drafts are kept, and how many of them are tried on each draft.
const STRANGERS: usize = 256;
const TRIES: usize = 4;

pub(super) struct Explorer<P: Entry> {
    dice: Dice,
    strangers: Vec<Choice<P::Cell>>,
}

/// The drafts of one position, and how they are joined.
struct Graph<'a, P: Entry> {
    position: &'a P,
    tree: Tree<P, P::Draft>,
    /// The nodes before and after each choice that does not complete the move.
    edges: Vec<(usize, usize)>,
    /// The nodes with a choice that completes it.
    exits: Vec<usize>,
    /// Each legal move, and whether choices have led to it.
    moves: HashTable<(P::Move, bool)>,
}

impl<P: Entry> Explorer<P> {
    pub(super) fn new() -> Self {
        let names = P::NAMED_CHOICES.iter().map(|name| Choice::Named(name));
        Self { dice: Dice::new(0), strangers: names.chain([Choice::PASS, Choice::STOP]).collect() }
    }

    pub(super) fn explore(
        &mut self,
        position: &P,
        layout: &Layout<P::Cell>,
    ) -> Result<(), Violation> {
        let mut graph = Graph::new(position);
        let mut index = 0;
        while index < graph.tree.nodes.len() {
            let choices = graph.tree.nodes[index].draft.choices();
            for (nth, &choice) in choices.iter().enumerate() {
                let is_new = !choices[..nth].contains(&choice);
                graph.expect(is_new, index, format_args!("{choice} is offered twice"))?;
                check_names(position, layout, choice)?;
                graph.follow(index, choice)?;
            }
            self.try_strangers(&graph, index, &choices, layout)?;
            index += 1;
        }
        graph.check_dead_ends()?;
        graph.check_moves()?;
        self.check_choices_for(position)
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        if items.is_empty() {
            return None;
        }
        Some(items[self.dice.below(items.len() as u32) as usize])
    }

    fn try_strangers(
        &mut self,
        graph: &Graph<'_, P>,
        index: usize,
        open: &[Choice<P::Cell>],
        layout: &Layout<P::Cell>,
    ) -> Result<(), Violation> {
        let mut tries = Vec::new();
        for _ in 0..TRIES {
            tries.push(self.strangers[self.dice.below(self.strangers.len() as u32) as usize]);
        }
        if let Some((cell, _)) = self.pick(&layout.cells) {
            tries.push(Choice::Place(cell));
            if let Some(Choice::Step { from, to }) = self.pick(open) {
                tries.extend([Choice::step(from, cell), Choice::step(cell, to)]);
            }
        }
        let draft = &graph.tree.nodes[index].draft;
        for choice in tries.into_iter().filter(|choice| !open.contains(choice)) {
            let mut tried = draft.clone();
            let is_refused = tried.choose(choice).is_err();
            graph.expect(
                is_refused,
                index,
                format_args!("{choice} is accepted but not offered"),
            )?;
            graph.expect(
                tried == *draft,
                index,
                format_args!("refusing {choice} has an effect"),
            )?;
        }
        if let Some(choice) = self.pick(open) {
            // The named choices at the start of the list always stay.
            if self.strangers.len() == P::NAMED_CHOICES.len() + STRANGERS {
                let oldest = P::NAMED_CHOICES.len() + 2;
                self.strangers.remove(oldest);
            }
            self.strangers.push(choice);
        }
        Ok(())
    }

    fn check_choices_for(&mut self, position: &P) -> Result<(), Violation> {
        let Some(mv) = self.pick(&position.legal_moves()) else { return Ok(()) };
        let choices = position.choices_for(mv);
        let mut draft = position.draft();
        let mut entered = None;
        for &choice in choices.iter().flatten() {
            entered = draft.choose(choice).unwrap_or(None);
        }
        let expected = if position.turn().is_roll() { None } else { Some(mv) };
        let detail = format_args!("`choices_for` gives {choices:?} for {mv:?}");
        ensure(entered == expected, Check::Choices, position, detail)
    }
}

/// Checks that a choice is on the board, and that its text reads back.
fn check_names<P: Entry>(
    position: &P,
    layout: &Layout<P::Cell>,
    choice: Choice<P::Cell>,
) -> Result<(), Violation> {
    let is_on_board = match choice {
        Choice::Step { from, to } => layout.area(from).is_some() && layout.area(to).is_some(),
        Choice::Place(cell) => layout.area(cell).is_some(),
        Choice::Named(_) => true,
    };
    ensure(is_on_board, Check::Layout, position, format_args!("{choice} is off the layout"))?;
    let back = P::parse_choice(&choice.to_string());
    let is_same = back.as_ref().is_ok_and(|&back| back == choice);
    ensure(is_same, Check::Choices, position, format_args!("`{choice}` reads as {back:?}"))
}

impl<'a, P: Entry> Graph<'a, P> {
    fn new(position: &'a P) -> Self {
        let mut moves = HashTable::new();
        if !position.turn().is_roll() {
            for mv in position.legal_moves() {
                moves.insert_unique(key::of(&mv), (mv, false), |(mv, _)| key::of(mv));
            }
        }
        let tree = Tree::new(position.draft());
        Self { position, tree, edges: Vec::new(), exits: Vec::new(), moves }
    }

    fn expect(
        &self,
        holds: bool,
        index: usize,
        fault: fmt::Arguments<'_>,
    ) -> Result<(), Violation> {
        if holds {
            return Ok(());
        }
        let made: Vec<_> = self.tree.path(index).iter().map(ToString::to_string).collect();
        let detail = format_args!("after [{}], {fault}", made.join(" "));
        ensure(false, Check::Choices, self.position, detail)
    }

    fn follow(&mut self, index: usize, choice: Choice<P::Cell>) -> Result<(), Violation> {
        let mut draft = self.tree.nodes[index].draft.clone();
        match draft.choose(choice) {
            Err(refusal) => {
                self.expect(false, index, format_args!("{choice} is offered, but {refusal}"))
            }
            Ok(None) => {
                let next = self.tree.add(Node { draft, parent: Some((index, choice)) });
                self.edges.push((index, next));
                Ok(())
            }
            Ok(Some(mv)) => self.complete(index, choice, &draft, mv),
        }
    }

    fn complete(
        &mut self,
        index: usize,
        choice: Choice<P::Cell>,
        draft: &P::Draft,
        mv: P::Move,
    ) -> Result<(), Violation> {
        let Some((_, reached)) = self.moves.find_mut(key::of(&mv), |&(other, _)| other == mv)
        else {
            return self.expect(false, index, format_args!("{choice} gives the illegal {mv:?}"));
        };
        *reached = true;
        self.exits.push(index);

        let is_closed = draft.choices().is_empty() && draft.clone().choose(choice).is_err();
        self.expect(is_closed, index, format_args!("{choice} ends the move but leaves choices"))?;
        let next = self.position.play_unchecked(mv).draft();
        let shows_next = same_items(draft.pieces(), next.pieces());
        self.expect(shows_next, index, format_args!("{choice} leaves other pieces than {mv:?}"))
    }

    /// Drafts can form loops, so this spreads backwards from those that complete a move.
    fn check_dead_ends(&self) -> Result<(), Violation> {
        let mut can_finish = vec![false; self.tree.nodes.len()];
        for &exit in &self.exits {
            can_finish[exit] = true;
        }
        let mut has_spread = true;
        while has_spread {
            has_spread = false;
            for &(before, after) in self.edges.iter().rev() {
                if can_finish[after] && !can_finish[before] {
                    can_finish[before] = true;
                    has_spread = true;
                }
            }
        }
        // The root has no choices if there is no move to enter.
        let dead_end = (1..can_finish.len()).find(|&index| !can_finish[index]);
        let index = dead_end.unwrap_or(0);
        self.expect(dead_end.is_none(), index, format_args!("no move can be completed"))
    }

    fn check_moves(&self) -> Result<(), Violation> {
        let missed = self.moves.iter().find(|(_, reached)| !reached).map(|(mv, _)| mv);
        let detail = format_args!("no choices lead to {missed:?}");
        ensure(missed.is_none(), Check::Choices, self.position, detail)
    }
}
