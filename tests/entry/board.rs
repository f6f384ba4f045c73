//! A click-to-move board with no code for any game, as a page would have it.

use rules_core::entry::{AnyEntry, Effect, Layout, OpenChoice, Scene, Token};
use rules_core::{AnyGame, Coded, Dice, Message, Registry};

pub(crate) struct Board<'a> {
    registry: &'a Registry,
    pub(crate) game: Box<dyn AnyGame>,
    dice: Dice,
    entry: Box<dyn AnyEntry>,
    pub(crate) layout: Layout<String>,
    pub(crate) scene: Scene,
    selected: Option<String>,
    /// The pieces on the screen. After the start, only animations move them.
    pub(crate) sprites: Vec<(String, Token)>,
}

impl<'a> Board<'a> {
    pub(crate) fn new(registry: &'a Registry, game: Box<dyn AnyGame>, flipped: bool) -> Self {
        let entry = registry.entry(game.name(), &game.position()).unwrap();
        let layout = entry.layout(flipped);
        let scene = entry.scene();
        let sprites = scene.pieces.clone();
        let dice = Dice::new(1);
        let mut board =
            Self { registry, game, dice, entry, layout, scene, selected: None, sprites };
        board.start_turn();
        board
    }

    /// Picks a piece up, puts it down, or places a new one.
    pub(crate) fn click(&mut self, point: (f32, f32)) -> Result<(), Message> {
        let cell = self.layout.cell_at(point);
        let from = self.selected.take();
        let is_meant = |open: &&OpenChoice| open.from == from && open.to == cell;
        if cell.is_none() {
            return Ok(());
        }
        if let Some(choice) = self.scene.choices.iter().find(is_meant) {
            return self.press(&choice.text.clone());
        }
        if self.scene.choices.iter().any(|open| open.from == cell) {
            self.selected = cell;
            return Ok(());
        }
        // The library is asked all the same, since it knows what is wrong.
        let cells: Vec<String> = from.into_iter().chain(cell).collect();
        self.press(&cells.join("-"))
    }

    /// Makes a choice, as the button for a named one does.
    pub(crate) fn press(&mut self, choice: &str) -> Result<(), Message> {
        self.selected = None;
        match self.entry.choose(choice).map_err(|refusal| refusal.message())? {
            Some(mv) => self.play(&mv),
            None => self.scene = self.entry.scene(),
        }
        Ok(())
    }

    pub(crate) fn undo(&mut self) -> bool {
        self.selected = None;
        let was_undone = self.entry.undo();
        self.scene = self.entry.scene();
        was_undone
    }

    fn play(&mut self, mv: &str) {
        for effect in self.entry.effects(mv).unwrap() {
            self.animate(effect);
        }
        self.game.play(mv).unwrap();
        self.start_turn();
    }

    fn animate(&mut self, effect: Effect<String>) {
        match effect {
            Effect::Slide { from, to, token } => self.sprite(&from, token).0 = to,
            Effect::Change { cell, token, into } => self.sprite(&cell, token).1 = into,
            Effect::Place { cell, token } => self.sprites.push((cell, token)),
            Effect::Remove { cell, token } => {
                self.sprite(&cell, token).0.clear();
                self.sprites.retain(|sprite| !sprite.0.is_empty());
            }
            _ => panic!("the board cannot show {effect:?}"),
        }
    }

    fn sprite(&mut self, cell: &str, token: Token) -> &mut (String, Token) {
        self.sprites.iter_mut().find(|sprite| sprite.0 == cell && sprite.1 == token).unwrap()
    }

    fn start_turn(&mut self) {
        while !self.game.is_over() && self.game.turn().is_roll() {
            self.game.roll(&mut self.dice).unwrap();
        }
        self.entry = self.registry.entry(self.game.name(), &self.game.position()).unwrap();
        self.scene = self.entry.scene();
    }
}
