//! One position on the screen, and the move that is being entered in it.

use rules_core::entry::{AnyEntry, Effect, Scene};
use rules_core::{Player, View};

use crate::{GAMES, Result, bot};

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Hint {
    None,
    Wanted,
    Given(String),
}

/// How the position goes with best play.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    None,
    Wanted,
    Given(String),
}

impl Verdict {
    pub(crate) fn text(&self) -> Option<String> {
        match self {
            Self::Given(text) => Some(text.clone()),
            _ => None,
        }
    }
}

#[derive(Debug)]
pub(crate) struct Board {
    entry: Box<dyn AnyEntry>,
    pub(crate) scene: Scene,
    selected: Option<String>,
    pub(crate) hint: Hint,
    pub(crate) verdict: Verdict,
}

/// The move, if a choice completed one.
type Entered = Result<Option<String>>;

impl Board {
    pub(crate) fn new(game: &str, position: &str) -> Result<Self> {
        let entry = GAMES.entry(game, position)?;
        let verdict =
            if bot::has_verdict(game, position) { Verdict::Wanted } else { Verdict::None };
        Ok(Self { scene: entry.scene(), entry, selected: None, hint: Hint::None, verdict })
    }

    /// Who sits at the bottom of the picture, if the game's board has two sides.
    pub(crate) fn near(&self) -> Option<Player> {
        self.entry.layout(false).near
    }

    /// Whether the board must be flipped for `player` to sit at the bottom.
    pub(crate) fn is_far(&self, player: Player) -> bool {
        let layout = self.entry.layout(false);
        if let Some(near) = layout.near {
            return near != player;
        }
        let own = self.scene.pieces.iter().filter(|(_, token)| token.player == player);
        let areas = own.filter_map(|(cell, _)| layout.area(cell.clone()));
        areas.map(|area| area.center().1 - layout.size.1 / 2.0).sum::<f32>() < 0.0
    }

    /// What the board calls a move. A choice that is only a part of one keeps its name.
    pub(crate) fn label(&self, text: &str) -> String {
        self.entry.move_label(text).unwrap_or_else(|_| text.into())
    }

    /// The named choices, as in `take or drop`.
    pub(crate) fn alternatives(&self) -> String {
        let mut labels: Vec<_> = self.named_choices().iter().map(|name| self.label(name)).collect();
        let last = labels.pop().unwrap_or_default();
        if labels.is_empty() { last } else { format!("{} or {last}", labels.join(", ")) }
    }

    /// The cell of the piece that must go on, or that has been picked up.
    pub(crate) fn in_hand(&self) -> Option<&str> {
        self.scene.moving.as_deref().or(self.selected.as_deref())
    }

    fn is_open(&self, from: Option<&str>, to: &str) -> bool {
        let mut choices = self.scene.choices.iter();
        choices.any(|open| open.from.as_deref() == from && open.to.as_deref() == Some(to))
    }

    fn owners(&self, cell: &str) -> impl Iterator<Item = Player> {
        self.scene.pieces.iter().filter(move |piece| piece.0 == cell).map(|piece| piece.1.player)
    }

    /// Whether the piece on `cell` may be picked up. One that has no move may be too, so that a
    /// person who tries it learns which rule is in the way.
    pub(crate) fn can_lift(&self, cell: &str) -> bool {
        if let Some(moving) = &self.scene.moving {
            return moving == cell;
        }
        let has_steps = self.scene.choices.iter().any(|open| open.from.is_some());
        has_steps && self.owners(cell).any(|owner| owner == self.scene.turn.player())
    }

    pub(crate) fn lift(&mut self, cell: &str) {
        if self.can_lift(cell) {
            self.selected = Some(cell.into());
        }
    }

    pub(crate) fn click(&mut self, cell: &str) -> Entered {
        if let Some(moving) = self.scene.moving.as_deref()
            && moving != cell
            && !self.is_open(Some(moving), cell)
            && self.owners(cell).any(|owner| self.is_movers(owner))
        {
            if self.open_cells().is_empty() {
                return Err(format!("choose first: {}", self.alternatives()).into());
            }
            return Err(format!("finish the jump of the piece on {moving} first").into());
        }
        if let Some(from) = self.in_hand() {
            if self.is_open(Some(from), cell) || !self.can_lift(cell) {
                return self.drop_on(cell);
            }
            if from == cell {
                return self.put_down();
            }
        }
        if self.can_lift(cell) {
            self.lift(cell);
            return Ok(None);
        }
        let places = self.scene.choices.iter().any(|open| open.from.is_none() && open.to.is_some());
        if places {
            return self.choose(cell);
        }
        if !self.named_choices().is_empty() && self.open_cells().is_empty() {
            return Err(format!("choose first: {}", self.alternatives()).into());
        }
        if self.owners(cell).next().is_some() {
            return Err("that piece belongs to another player".into());
        }
        Ok(None)
    }

    /// A second click on a piece puts it back. One that has moved stays, if that ends the move.
    fn put_down(&mut self) -> Entered {
        self.selected = None;
        match &self.named_choices()[..] {
            [only] if self.scene.moving.is_some() => self.choose(only),
            _ => Ok(None),
        }
    }

    /// Takes the piece in hand to `cell`. If that is not open, the library says why.
    pub(crate) fn drop_on(&mut self, cell: &str) -> Entered {
        let Some(from) = self.in_hand() else { return Ok(None) };
        if from == cell && !self.is_open(Some(from), cell) {
            return Ok(None);
        }
        self.choose(&format!("{from}-{cell}"))
    }

    pub(crate) fn choose(&mut self, choice: &str) -> Entered {
        self.selected = None;
        let finished = self.entry.choose(choice)?;
        self.scene = self.entry.scene();
        Ok(finished)
    }

    /// Puts the piece in hand back, or else takes back a step.
    pub(crate) fn cancel(&mut self) {
        if self.selected.take().is_none() {
            self.take_step_back();
        }
    }

    /// Returns whether there was a step.
    pub(crate) fn take_step_back(&mut self) -> bool {
        self.selected = None;
        let was_undone = self.entry.undo();
        self.scene = self.entry.scene();
        was_undone
    }

    pub(crate) fn named_choices(&self) -> Vec<String> {
        let named = self.scene.choices.iter().filter(|open| open.to.is_none());
        named.map(|open| open.text.clone()).collect()
    }

    /// The cells on which a click leads on: the targets of the piece in hand, or else the pieces
    /// that can move and the cells that take a new one.
    pub(crate) fn open_cells(&self) -> Vec<String> {
        let mut cells = Vec::new();
        for open in &self.scene.choices {
            let cell = match self.in_hand() {
                Some(in_hand) if open.from.as_deref() == Some(in_hand) => open.to.as_ref(),
                Some(_) => None,
                None => open.from.as_ref().or(open.to.as_ref()),
            };
            if let Some(cell) = cell.filter(|&cell| !cells.contains(cell)) {
                cells.push(cell.clone());
            }
        }
        cells
    }

    pub(crate) fn picture(&self, flipped: bool, last_move: Vec<String>) -> Result<String> {
        let mut view = View::default();
        view.flipped = flipped;
        view.last_move = last_move;
        view.selected = self.selected.clone();
        if let Hint::Given(mv) = &self.hint {
            for effect in self.entry.effects(mv)? {
                match effect {
                    Effect::Slide { from, to, token } if self.is_movers(token.player) => {
                        view.arrows.push((from, to));
                    }
                    Effect::Place { cell, .. } => view.chosen.push(cell),
                    _ => {}
                }
            }
        }
        Ok(self.entry.svg(&view)?)
    }

    fn is_movers(&self, owner: Player) -> bool {
        owner == self.scene.turn.player()
    }
}
