//! One run of principal variation search.
//!
//! Every value is from the view of the player at the root, who maximizes while all others minimize.
//! A win loses 1 with each ply that it is handed up, so a value never depends on the distance from
//! the root and goes into the table as it is.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::{ControlFlow, Range};

use rules_core::{GameState, Player};

use super::rank::{Ranking, Stage};
use super::table::{Bound, Entry, Transpositions};
use super::window::{INFINITY, Window, one_ply_later};
use super::{Analysis, Budget, Progress};
use crate::evaluator::{place_reward, value_of};
use crate::{Evaluator, History, POINT, Tension};

/// The longest line, with rolls and the quiescence search.
const MAX_PLY: usize = 160;
const NODES_PER_CALLBACK: u64 = 1_024;
/// What it costs to return to a position in a game with no rule against that. Without it two bots
/// could go back and forth for ever.
const IDLE_PENALTY: i64 = POINT / 100;

pub(super) type Watch<'a, M> = dyn FnMut(Progress<'_, M>) -> ControlFlow<()> + 'a;

/// The budget is spent, or the callback has ended the search.
struct Stopped;

#[derive(Clone, Copy)]
struct Queued<M> {
    mv: M,
    priority: i32,
    /// Its index in the generated list.
    index: usize,
}

pub(super) struct Searcher<'a, 'w, P: GameState, E> {
    me: Player,
    evaluator: &'a E,
    table: &'a mut Transpositions,
    history: &'a History,
    budget: Budget,
    watch: &'a mut Watch<'w, P::Move>,
    nodes: u64,
    /// How many values were estimates. If a search adds none, a deeper one would find nothing new.
    estimates: u64,
    /// How many values were draws that depend on the way to the position.
    path_draws: u64,
    /// The keys from the root to the parent of the present position. Its length is the ply.
    path: Vec<u64>,
    /// The moves of every position on the path, one list after another.
    queue: Vec<Queued<P::Move>>,
    generated: P::Moves,
    /// Room for sorting the generated moves.
    ranking: Ranking,
    /// For each ply, the best line from there, last move first.
    lines: Vec<Vec<P::Move>>,
    killers: Vec<[Option<P::Move>; 2]>,
}

impl<'a, 'w, P: GameState, E: Evaluator<P>> Searcher<'a, 'w, P, E> {
    pub(super) fn new(
        root: &P,
        evaluator: &'a E,
        table: &'a mut Transpositions,
        history: &'a History,
        budget: Budget,
        watch: &'a mut Watch<'w, P::Move>,
    ) -> Self {
        Self {
            me: root.turn().player(),
            evaluator,
            table,
            history,
            budget,
            watch,
            nodes: 0,
            estimates: 0,
            path_draws: 0,
            path: vec![root.key()],
            queue: Vec::new(),
            generated: P::Moves::default(),
            ranking: Ranking::default(),
            lines: vec![Vec::new(); MAX_PLY + 1],
            killers: vec![[None; 2]; MAX_PLY + 1],
        }
    }

    /// Iterative deepening. Of equally good moves, the earlier in `moves` is chosen.
    pub(super) fn deepen(mut self, root: &P, moves: &mut [P::Move]) -> Option<Analysis<P::Move>> {
        self.sort_by_priority(root, moves);
        let best = *moves.first()?;
        let value = self.estimate(root);
        let mut analysis = Analysis { best, value, line: vec![best], depth: 0, nodes: 0 };
        for depth in 1..=self.budget.depth {
            self.estimates = 0;
            let mut deeper = analysis.clone();
            let is_complete = self.search_root(root, moves, depth, &mut deeper).is_ok();
            // In halma, trusting the few moves of an unfinished depth loses more games than it wins.
            if is_complete || depth == 1 {
                analysis = deeper;
            }
            analysis.nodes = self.nodes;
            if !is_complete {
                break;
            }
            analysis.depth = depth.into();
            let flow = (self.watch)(Progress { nodes: self.nodes, completed: Some(&analysis) });
            if flow.is_break() || self.estimates == 0 {
                break;
            }
        }
        Some(analysis)
    }

    fn sort_by_priority(&mut self, root: &P, moves: &mut [P::Move]) {
        let unsorted = moves.to_vec();
        for &mv in &unsorted {
            self.ranking.push(Stage::Other, self.evaluator.priority(root, mv));
        }
        for (mv, (index, _)) in moves.iter_mut().zip(self.ranking.sorted()) {
            *mv = unsorted[index];
        }
    }

    /// Puts each move that is the best so far into `analysis`, and at the front of `moves`.
    fn search_root(
        &mut self,
        root: &P,
        moves: &mut [P::Move],
        depth: u8,
        analysis: &mut Analysis<P::Move>,
    ) -> Result<(), Stopped> {
        let mut best = -INFINITY;
        for index in 0..moves.len() {
            let mv = moves[index];
            let next = root.play_unchecked(mv);
            let penalty = IDLE_PENALTY * i64::from(self.history.idle_repetitions(&next));
            let window = Window { alpha: best + penalty, beta: INFINITY };
            let value = if index == 0 {
                self.child(&next, depth - 1, Window::FULL)?
            } else {
                self.later_child(&next, depth - 1, window, true)?
            };
            if value > window.alpha {
                best = value - penalty;
                analysis.best = mv;
                analysis.value = value;
                analysis.line.clear();
                analysis.line.push(mv);
                analysis.line.extend(self.lines[1].iter().rev());
                moves[..=index].rotate_right(1);
            }
        }
        Ok(())
    }

    fn child(&mut self, next: &P, depth: u8, window: Window) -> Result<i64, Stopped> {
        self.value(next, depth, window.for_child()).map(one_ply_later)
    }

    /// A move after the first is probably worse, which a null window shows at less cost.
    fn later_child(
        &mut self,
        next: &P,
        depth: u8,
        window: Window,
        maximizes: bool,
    ) -> Result<i64, Stopped> {
        // The rolls are searched with a full window anyway.
        if depth > 0 && !next.turn().is_roll() {
            let value = self.child(next, depth, window.null(maximizes))?;
            if !window.contains(value) {
                return Ok(value);
            }
        }
        self.child(next, depth, window)
    }

    fn value(&mut self, position: &P, depth: u8, window: Window) -> Result<i64, Stopped> {
        self.count_node()?;
        let ply = self.path.len();
        self.lines[ply].clear();
        if let Some(value) = self.final_value(position) {
            return Ok(value);
        }
        let key = position.key();
        if self.history.is_drawn(position, key, &self.path) {
            self.path_draws += 1;
            return Ok(0);
        }
        let is_roll = position.turn().is_roll();
        if ply == MAX_PLY || (depth == 0 && is_roll) {
            return Ok(self.estimate(position));
        }

        let queued = self.queue.len();
        self.path.push(key);
        let value = if depth == 0 {
            self.quiesce(position, window)?
        } else {
            self.expand(position, key, depth, window)?
        };
        self.path.pop();
        self.queue.truncate(queued);
        Ok(value)
    }

    fn count_node(&mut self) -> Result<(), Stopped> {
        if self.nodes == self.budget.nodes {
            return Err(Stopped);
        }
        self.nodes += 1;
        if !self.nodes.is_multiple_of(NODES_PER_CALLBACK) {
            return Ok(());
        }
        let flow = (self.watch)(Progress { nodes: self.nodes, completed: None });
        if flow.is_break() { Err(Stopped) } else { Ok(()) }
    }

    fn final_value(&self, position: &P) -> Option<i64> {
        match position.outcome() {
            Some(outcome) => {
                Some(value_of(outcome.reward(self.me)) * i64::from(outcome.points().max(1)))
            }
            None => place_reward(position, self.me).map(value_of),
        }
    }

    fn estimate(&mut self, position: &P) -> i64 {
        self.estimates += 1;
        self.evaluator.evaluate(position, self.me).clamp(-INFINITY / 2, INFINITY / 2)
    }

    fn quiesce(&mut self, position: &P, window: Window) -> Result<i64, Stopped> {
        let tension = self.evaluator.tension(position, &mut self.generated);
        if tension == Tension::Quiet || self.generated.is_empty() {
            return Ok(self.estimate(position));
        }
        self.estimates += 1;
        let standing = match tension {
            Tension::Optional => Some(self.estimate(position)),
            _ => None,
        };
        let moves = self.enqueue(position, None);
        let (value, _) = self.best_of(position, moves, 0, window, standing)?;
        Ok(value)
    }

    fn expand(
        &mut self,
        position: &P,
        key: u64,
        depth: u8,
        window: Window,
    ) -> Result<i64, Stopped> {
        let is_roll = position.turn().is_roll();
        let known = self.table.get(key);
        // A position on the principal variation is searched again, so that the line is whole.
        if let Some(entry) = known
            && (window.is_null() || is_roll)
            && entry.settles(depth, window.alpha, window.beta)
        {
            self.estimates += u64::from(entry.depth != Entry::SOLVED);
            return Ok(entry.value);
        }

        let estimates_before = self.estimates;
        let path_draws_before = self.path_draws;
        position.generate(&mut self.generated);
        if self.generated.is_empty() {
            return Ok(self.estimate(position));
        }
        let (value, best) = if is_roll {
            (self.average(position, depth)?, 0)
        } else {
            let moves = self.enqueue(position, known.map(|entry| entry.best.into()));
            self.best_of(position, moves, depth, window, None)?
        };

        let bound = if value == 0 && self.path_draws != path_draws_before {
            Bound::Unknown
        } else if is_roll {
            Bound::Exact
        } else {
            window.bound_of(value)
        };
        let depth = if self.estimates == estimates_before { Entry::SOLVED } else { depth };
        self.table.insert(key, Entry { value, best: best as u16, depth, bound });
        Ok(value)
    }

    /// The mean value of the generated rolls.
    fn average(&mut self, position: &P, depth: u8) -> Result<i64, Stopped> {
        let first = self.queue.len();
        let queued = |&mv| Queued { mv, priority: 0, index: 0 };
        self.queue.extend(self.generated.iter().map(queued));
        let mut sum = 0;
        let mut total_weight = 0;
        for at in first..self.queue.len() {
            let roll = self.queue[at].mv;
            let weight = i128::from(position.weight(roll));
            let value = self.child(&position.play_unchecked(roll), depth, Window::FULL)?;
            sum += weight * i128::from(value);
            total_weight += weight;
        }
        Ok((sum / total_weight.max(1)) as i64)
    }

    /// Queues the generated moves in the order in which to try them.
    fn enqueue(&mut self, position: &P, from_table: Option<usize>) -> Range<usize> {
        let first = self.queue.len();
        let killers = self.killers[self.path.len() - 1];
        self.ranking.clear();
        for (index, &mv) in self.generated.iter().enumerate() {
            let priority = self.evaluator.priority(position, mv);
            let stage = if from_table == Some(index) {
                Stage::FromTable
            } else if priority > 0 {
                Stage::Urgent
            } else if killers.contains(&Some(mv)) {
                Stage::Killer
            } else {
                Stage::Other
            };
            self.ranking.push(stage, priority);
        }
        let moves = &*self.generated;
        for (index, priority) in self.ranking.sorted() {
            self.queue.push(Queued { mv: moves[index], priority, index });
        }
        first..self.queue.len()
    }

    /// The value and the index of the best queued move. `standing` is the value of making none.
    fn best_of(
        &mut self,
        position: &P,
        moves: Range<usize>,
        depth: u8,
        mut window: Window,
        standing: Option<i64>,
    ) -> Result<(i64, usize), Stopped> {
        let ply = self.path.len() - 1;
        let maximizes = position.turn().player() == self.me;
        let mut best = standing.unwrap_or(if maximizes { -INFINITY } else { INFINITY });
        let mut best_index = 0;
        window.narrow(best, maximizes);
        for at in moves.clone() {
            if window.is_closed() {
                break;
            }
            let Queued { mv, priority, index } = self.queue[at];
            let next = position.play_unchecked(mv);
            let value = if at == moves.start {
                self.child(&next, depth.saturating_sub(1), window)?
            } else {
                self.later_child(&next, depth.saturating_sub(1), window, maximizes)?
            };
            let is_better = if maximizes { value > best } else { value < best };
            if !is_better {
                continue;
            }
            best = value;
            best_index = index;
            if window.contains(value) {
                self.lines.swap(ply, ply + 1);
                self.lines[ply].push(mv);
            }
            window.narrow(value, maximizes);
            let [latest_killer, _] = self.killers[ply];
            if window.is_closed() && priority <= 0 && latest_killer != Some(mv) {
                self.killers[ply] = [Some(mv), latest_killer];
            }
        }
        Ok((best, best_index))
    }
}
