//! A seeded simulation of a site. Clients lag, repeat, reorder and vanish, and the host crashes between
//! any two steps: before a call, before its changes are stored, and before it answers.

use std::collections::BTreeMap;
use std::time::Duration;

use rules_core::{
    Action, AnyGame, Change, Dice, DiceKey, Event, Player, Random, Request, SavedGame, Start, Table,
};

use crate::{open_start, registry};

const CLOCKS: [&[&str]; 5] = [
    &[],
    &["sudden-death 40"],
    &["increment 20 1", "free-first-turns"],
    &["per-turn 6", "seed-wait 2"],
    &["per-move 5 3"],
];

fn millis(count: u32) -> Duration {
    Duration::from_millis(count.into())
}

#[derive(Clone)]
struct Packet {
    arrives: Duration,
    player: Player,
    request: Request<String>,
    /// The same for each copy of one request.
    id: u32,
}

struct Site {
    dice: Dice,
    now: Duration,
    table: Table,
    opening: SavedGame,
    journal: Vec<Change>,
    premoves: Vec<Option<String>>,
    spectator: Box<dyn AnyGame>,
    network: Vec<Packet>,
    sent: u32,
    has_vanished: Vec<bool>,
    /// Each request for a move that was granted and stored.
    granted: Vec<u32>,
    /// How often each thing of interest has happened.
    counts: BTreeMap<String, u32>,
}

impl Site {
    fn new(game: Box<dyn AnyGame>, seed: u64) -> Self {
        let key = DiceKey::derive(&[7; 32], &seed.to_string());
        let players = usize::from(game.player_count());
        let mut site = Self {
            dice: Dice::new(seed),
            now: Duration::ZERO,
            opening: game.save(),
            spectator: game.clone(),
            table: Table::new(game, key, Duration::ZERO),
            journal: Vec::new(),
            premoves: vec![None; players],
            network: Vec::new(),
            sent: 0,
            has_vanished: vec![false; players],
            granted: Vec::new(),
            counts: BTreeMap::new(),
        };
        site.store();
        site
    }

    fn one_in(&mut self, count: u32) -> bool {
        self.dice.below(count) == 0
    }

    fn count(&mut self, name: &str) {
        *self.counts.entry(name.into()).or_default() += 1;
    }

    fn players(&self) -> impl Iterator<Item = Player> + use<> {
        Player::all(self.spectator.player_count())
    }

    fn store(&mut self) {
        for change in self.table.take_changes() {
            self.spectator.apply(&change).unwrap();
            let is_name = |word: &&str| word.parse::<u8>().is_err();
            self.count(change.text.split(' ').find(is_name).unwrap());
            self.journal.push(change);
        }
        self.premoves = self.players().map(|it| self.table.premove(it).map(String::from)).collect();
        assert_eq!(self.spectator.position(), self.table.game().position());
        assert_eq!(self.spectator.clock(), self.table.game().clock());
    }

    fn crash(&mut self) {
        self.count("crash");
        let mut game = registry().load(&self.opening).unwrap();
        for change in &self.journal {
            game.apply(change).unwrap();
        }
        assert_eq!(game.save(), self.spectator.save());
        if self.one_in(2) {
            game = registry().load(&game.save()).unwrap();
        }
        self.table = Table::new(game, self.table.key().clone(), self.now);
        for (player, text) in self.players().zip(self.premoves.clone()) {
            let Some(text) = text else { continue };
            self.table
                .request(player, Request::new(Action::Premove(text), None), self.now)
                .unwrap();
        }
        assert_eq!(self.table.take_changes(), [], "a restart changes nothing");
    }

    /// One call of the table. Its answer is `None` if a crash came before its changes were stored.
    fn step<T>(&mut self, call: impl FnOnce(&mut Table, Duration) -> T) -> Option<T> {
        if self.one_in(150) {
            self.crash();
        }
        let answer = call(&mut self.table, self.now);
        if self.one_in(150) {
            self.crash();
            return None;
        }
        self.store();
        if self.one_in(150) {
            self.crash();
        }
        Some(answer)
    }

    fn choose_action(&mut self, player: Player) -> Action<String> {
        let mut moves = self.spectator.legal_moves();
        moves.retain(|mv| mv != "drop");
        let mv = moves.swap_remove(self.dice.below(moves.len() as u32) as usize);
        match self.dice.below(40) {
            0 => Action::OfferTakeback,
            1..=3 => Action::AcceptTakeback,
            4 => Action::OfferDraw,
            5 => Action::CallTime,
            6 => Action::AutoMove(self.one_in(2)),
            7..=9 => Action::Seed(self.dice.next_word().into()),
            10 => Action::CancelPremove,
            _ if self.spectator.turn().player() == player => Action::Move(mv),
            _ => {
                let mut guess = self.spectator.clone();
                guess.play(&mv).ok();
                Action::Premove(guess.legal_moves().pop().unwrap_or(mv))
            }
        }
    }

    fn let_a_client_send(&mut self) {
        let anyone = self.dice.lot(self.spectator.player_count());
        let player = if self.one_in(3) { anyone } else { self.spectator.turn().player() };
        self.has_vanished[player.index()] |= self.one_in(400);
        if self.has_vanished[player.index()] {
            return;
        }
        let mut request =
            Request::new(self.choose_action(player), Some(self.spectator.last_change()));
        self.sent += 1;
        for _ in 0..=self.dice.below(2) {
            let longest = if self.one_in(10) { 4000 } else { 300 };
            let lag = self.dice.below(longest);
            request.lag_ms = if self.one_in(20) { u64::MAX } else { lag.into() };
            let arrives = self.now + millis(lag);
            self.network.push(Packet { arrives, player, request: request.clone(), id: self.sent });
        }
    }

    fn deliver(&mut self, packet: Packet) {
        let Packet { player, request, id, .. } = packet;
        let is_move = request.action.played().is_some();
        let answer = self.step(|table, now| table.request(player, request, now));
        if is_move && matches!(answer, Some(Ok(()))) {
            assert!(!self.granted.contains(&id), "a move that was sent twice was made twice");
            self.granted.push(id);
        }
    }

    fn let_the_host_act(&mut self) {
        let player = self.dice.lot(self.spectator.player_count());
        if self.spectator.is_paused() && self.one_in(4) {
            self.step(|table, now| table.host(now, |game| game.resume()));
        } else if self.one_in(100) {
            self.step(|table, now| table.host(now, |game| game.pause()));
        } else if self.one_in(50) {
            self.step(|table, now| table.host(now, |game| game.add_time(player, millis(1500))));
        }
    }

    /// Lets time pass, with each arrival and deadline in its order.
    fn wait_until(&mut self, end: Duration) {
        loop {
            self.network.sort_by_key(|packet| std::cmp::Reverse(packet.arrives));
            let arrival = self.network.last().map(|packet| packet.arrives);
            let deadline = self.table.deadline();
            let Some(next) = arrival.into_iter().chain(deadline).min().filter(|&at| at <= end)
            else {
                self.now = end;
                return;
            };
            self.now = self.now.max(next);
            match self.network.pop_if(|packet| packet.arrives == next) {
                Some(packet) => self.deliver(packet),
                None => drop(self.step(Table::tick)),
            }
        }
    }

    fn run(&mut self) {
        for _ in 0..20_000 {
            if self.spectator.is_over() {
                return;
            }
            self.let_a_client_send();
            self.let_the_host_act();
            let thinking = millis(self.dice.below(600));
            self.wait_until(self.now + thinking);
        }
        panic!("the game does not end: {:?}", self.spectator.snapshot());
    }

    /// No more is charged than has passed. Under sudden death, each second is on a clock or in the log.
    fn check_clocks(&self, clock: &[&str]) {
        let charged = |text: &str| text.strip_prefix("elapse ")?.parse::<f64>().ok();
        let total: f64 = self.journal.iter().filter_map(|change| charged(&change.text)).sum();
        assert!(total <= self.now.as_secs_f64() + 1e-6, "{total} of {:?}", self.now);
        if clock != ["sudden-death 40"] {
            return;
        }
        let mut left = vec![millis(40_000); self.premoves.len()];
        let mut game = self.spectator.clone();
        let mut events = Vec::new();
        while let Some(event) = game.undo_event() {
            events.push((game.turn().player().index(), event));
        }
        let mut gifts = 0;
        for (mover, event) in events.into_iter().rev() {
            match event {
                Event::Elapse(time) => left[mover] = left[mover].saturating_sub(time),
                Event::AddTime(player, time) => {
                    left[player.index()] += time;
                    gifts += 1;
                }
                _ => {}
            }
        }
        let clock = self.spectator.clock().unwrap();
        assert!(self.players().map(|player| clock.remaining(player)).eq(left));
        assert_eq!(gifts, self.counts.get("add-time").copied().unwrap_or(0));
    }
}

#[test]
fn every_game_ends_its_clocks_add_up_and_its_journal_gives_the_same_game() {
    let rounds = std::env::var("SIMULATION_ROUNDS").map_or(2, |count| count.parse().unwrap());
    let mut starts: Vec<Start> = registry().games().map(|game| Start::new(game.name)).collect();
    starts.push(Start::new("halma").with_players(3));
    let mut counts: BTreeMap<String, u32> = BTreeMap::new();
    let cases = starts.iter().flat_map(|start| CLOCKS.map(|clock| (start, clock)));
    for (seed, (start, clock)) in
        (0..).zip(cases.cycle().take(rounds * starts.len() * CLOCKS.len()))
    {
        println!("seed {seed}: {} {clock:?}", start.game);
        let limits = ["first-move-limit 20", "idle-limit 30", "max-plies 300", "takebacks 2"];
        let mut site = Site::new(open_start(start, &[clock, &limits].concat()), seed);
        site.run();
        site.check_clocks(clock);
        site.crash();
        assert_eq!(site.table.game().snapshot(), site.spectator.snapshot());
        let audit = site.table.key().audit(site.table.game());
        assert_eq!((audit.first_false_roll, audit.undone), (None, vec![]));
        for (name, count) in site.counts {
            *counts.entry(name).or_default() += count;
        }
    }
    println!("{counts:?}");
    for name in "crash lag strikes seed auto-move pause accept-takeback abort abandon".split(' ') {
        assert!(counts.contains_key(name), "no {name} in {counts:?}");
    }
}
