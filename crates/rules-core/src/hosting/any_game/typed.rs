//! How a typed game answers by text.

use alloc::boxed::Box;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::error::Error;
use core::time::Duration;

use super::{AnyGame, AnyGameError, BoxedError};
use crate::{
    Action, ApplyError, Change, Clock, Event, Game, GameError, MatchScore, Message, Notation, Note,
    Outcome, Player, Random, Reason, Request, ResignationOffer, SavedGame, Settings, Snapshot,
    TagError, TakebackOffer, Turn,
};

/// Moves are read as text and so arrive legal, which leaves no need for their own code here.
pub(super) fn erase(error: GameError<impl Error + Send + Sync + 'static>) -> AnyGameError {
    error.map(|illegal| {
        let message = Message::new("illegal-move", &illegal).with("reason", &illegal);
        BoxedError::new(illegal, message)
    })
}

fn read<P: Notation>(game: &Game<P>, text: &str) -> Result<P::Move, AnyGameError> {
    game.expect_running().map_err(erase)?;
    game.position().parse_move(text).map_err(|error| {
        let message = P::refusal_message(&error);
        GameError::Illegal(BoxedError::new(error, message))
    })
}

fn read_action<P: Notation>(
    game: &Game<P>,
    player: Player,
    action: Action<String>,
) -> Result<Action<P::Move>, AnyGameError> {
    if matches!(action, Action::Premove(_)) {
        return Err(GameError::NoTable);
    }
    action.try_map(|text| {
        // Out of turn, the text would be read as the rival's move and refused for a false reason.
        game.expect_move(player).map_err(erase)?;
        read(game, &text)
    })
}

/// [`AnyGame::request`], with `act` in the place of [`Game::act`].
#[cfg(feature = "hosting")]
pub(crate) fn request_through<P: Notation, T, E: Error + crate::Coded + Send + Sync + 'static>(
    act: impl Fn(&mut Game<P>, Player, Action<P::Move>) -> Result<T, E>,
    game: &mut Game<P>,
    player: Player,
    request: Request<String>,
    waited: Duration,
) -> Result<(), AnyGameError> {
    game.expect_fresh(&request).map_err(erase)?;
    let action = read_action(game, player, request.action)?;
    let grant = |game: &mut Game<P>| {
        game.elapse(waited);
        let Err(refusal) = act(game, player, action) else { return Ok(()) };
        // What the game refuses too keeps its own variant of the error.
        game.act(player, action).map_err(erase)?;
        let message = refusal.message();
        Err(GameError::Illegal(BoxedError::new(refusal, message)))
    };
    // Tried on a copy, so that a refused request is not charged and stays out of the journal.
    grant(&mut game.clone())?;
    grant(game)
}

impl<P: Notation> AnyGame for Game<P> {
    fn name(&self) -> &'static str {
        P::NAME
    }

    fn player_count(&self) -> u8 {
        self.position().player_count()
    }

    fn player_name(&self, player: Player) -> String {
        self.position().player_name(player)
    }

    fn position(&self) -> String {
        self.position().to_string()
    }

    fn turn(&self) -> Turn {
        self.turn()
    }

    fn legal_moves(&self) -> Vec<String> {
        if self.is_over() {
            return Vec::new();
        }
        self.position().legal_move_texts().into_iter().map(|(_, text)| text).collect()
    }

    fn history(&self) -> Vec<String> {
        self.history()
    }

    fn plies(&self) -> usize {
        self.plies()
    }

    fn outcome(&self) -> Option<Outcome<Reason<String>>> {
        Some(self.outcome()?.map_reason(|reason| reason.map(|ending| ending.to_string())))
    }

    fn is_over(&self) -> bool {
        self.is_over()
    }

    fn claimable_draw(&self) -> Option<String> {
        self.claimable_draw().map(|ending| ending.to_string())
    }

    fn draw_offers(&self) -> Vec<Player> {
        self.draw_offers().collect()
    }

    fn resignation_offer(&self) -> Option<ResignationOffer> {
        self.resignation_offer()
    }

    fn clock(&self) -> Option<&Clock> {
        self.clock()
    }

    fn time_until_flag(&self) -> Option<Duration> {
        self.time_until_flag()
    }

    fn is_clock_running(&self) -> bool {
        self.is_clock_running()
    }

    fn settings(&self) -> Settings {
        self.settings()
    }

    fn carried_settings(&self) -> Settings {
        self.carried_settings()
    }

    fn places(&self) -> Vec<Option<u8>> {
        self.places()
    }

    fn rolls(&self) -> u64 {
        self.rolls()
    }

    fn occurrences(&self) -> u32 {
        self.occurrences()
    }

    fn has_started(&self) -> bool {
        self.has_started()
    }

    fn is_aborted(&self) -> bool {
        self.is_aborted()
    }

    fn is_paused(&self) -> bool {
        self.is_paused()
    }

    fn takeback_offer(&self) -> Option<TakebackOffer> {
        self.takeback_offer()
    }

    fn last_change(&self) -> u64 {
        self.last_change()
    }

    fn names(&self) -> &[String] {
        self.names()
    }

    fn tags(&self) -> &[(String, String)] {
        self.tags()
    }

    fn match_score(&self) -> Option<MatchScore> {
        self.match_score()
    }

    fn earlier_games(&self) -> Vec<&dyn AnyGame> {
        self.earlier_games().map(|game| game as &dyn AnyGame).collect()
    }

    fn up_to(&self, plies: usize) -> Box<dyn AnyGame> {
        Box::new(self.up_to(plies))
    }

    fn snapshot(&self) -> Snapshot {
        self.snapshot()
    }

    fn start(&self) -> String {
        self.start().to_string()
    }

    fn first_move_number(&self) -> u32 {
        self.start().first_move_number()
    }

    fn events(&self) -> Vec<Event<String>> {
        self.events().map(|(position, event)| event.written(position)).collect()
    }

    fn save(&self) -> SavedGame {
        self.save()
    }

    fn clone_boxed(&self) -> Box<dyn AnyGame> {
        Box::new(self.clone())
    }

    fn act(&mut self, player: Player, action: Action<String>) -> Result<(), AnyGameError> {
        let action = read_action(self, player, action)?;
        self.act(player, action).map_err(erase)
    }

    fn play(&mut self, mv: &str) -> Result<(), AnyGameError> {
        self.play(read(self, mv)?).map_err(erase)
    }

    fn roll(&mut self, random: &mut dyn Random) -> Result<String, AnyGameError> {
        let before = Game::position(self).clone();
        self.roll(random).map(|roll| before.move_text(roll)).map_err(erase)
    }

    fn record_roll(&mut self, roll: &str) -> Result<(), AnyGameError> {
        if !Game::is_over(self) && !Game::turn(self).is_roll() {
            return Err(GameError::MoveDue);
        }
        self.record_roll(read(self, roll)?).map_err(erase)
    }

    fn elapse(&mut self, time: Duration) {
        self.elapse(time);
    }

    fn call_time(&mut self) -> Result<(), AnyGameError> {
        self.call_time().map_err(erase)
    }

    fn forfeit(&mut self, player: Player) -> Result<(), AnyGameError> {
        self.forfeit(player).map_err(erase)
    }

    fn adjudicate(&mut self, verdict: Outcome<()>) -> Result<(), AnyGameError> {
        self.adjudicate(verdict).map_err(erase)
    }

    fn undo(&mut self) -> Option<String> {
        self.undo().map(|mv| Game::position(self).move_text(mv))
    }

    fn undo_event(&mut self) -> Option<Event<String>> {
        let event = self.undo_event()?;
        Some(event.written(Game::position(self)))
    }

    fn request(
        &mut self,
        player: Player,
        request: Request<String>,
        waited: Duration,
    ) -> Result<(), AnyGameError> {
        // A stale move would be read in a position that it was not meant for.
        self.expect_fresh(&request).map_err(erase)?;
        let action = read_action(self, player, request.action)?;
        self.request(player, Request::new(action, request.seen), waited).map_err(erase)
    }

    fn add_time(&mut self, player: Player, time: Duration) -> Result<(), AnyGameError> {
        self.add_time(player, time).map_err(erase)
    }

    fn set_time(&mut self, player: Player, time: Duration) -> Result<(), AnyGameError> {
        self.set_time(player, time).map_err(erase)
    }

    fn abandon(&mut self, player: Player) -> Result<(), AnyGameError> {
        self.abandon(player).map_err(erase)
    }

    fn abort(&mut self) -> Result<(), AnyGameError> {
        self.abort().map_err(erase)
    }

    fn pause(&mut self) -> Result<(), AnyGameError> {
        self.pause().map_err(erase)
    }

    fn resume(&mut self) -> Result<(), AnyGameError> {
        self.resume().map_err(erase)
    }

    fn note(&mut self, note: Note) -> Result<(), AnyGameError> {
        self.note(note).map_err(erase)
    }

    fn set_name(&mut self, player: Player, name: &str) -> Result<(), TagError> {
        self.set_name(player, name)
    }

    fn set_tag(&mut self, name: &str, value: &str) -> Result<(), TagError> {
        self.set_tag(name, value)
    }

    fn start_journal(&mut self) {
        self.start_journal();
    }

    fn take_changes(&mut self) -> Vec<Change> {
        self.take_changes()
    }

    fn apply(&mut self, change: &Change) -> Result<(), ApplyError> {
        self.apply(change)
    }
}
