//! `rules dice`.

use std::io::{self, BufReader, Write};
use std::ops::Range;

use rules_core::{AnyGame, DiceKey, Event, SavedGame};
use rules_games::Games;

use crate::args::Audit;
use crate::failure::{Context, Failure, Result};
use crate::files;

pub(super) fn run(games: &Games, options: &Audit) -> Result<()> {
    let Audit { save, key: keys, commitment: commitments } = options;
    if !commitments.is_empty() && commitments.len() != keys.len() {
        return Err(Failure::Usage("give one --commitment for each --key, or none".into()));
    }
    let name = files::name(save);
    let saved: SavedGame = serde_json::from_reader(BufReader::new(files::open(save)?))
        .at(format_args!("{name} is not a save"))?;
    let last = games.load(&saved).at(&name)?;
    let mut played = last.earlier_games();
    played.push(&*last);
    let Some(unchecked) = played.len().checked_sub(keys.len()) else {
        return Err(format!(
            "there are {} keys, but the last game is game {}",
            keys.len(),
            played.len()
        ))
        .at(name);
    };

    let mut out = io::stdout().lock();
    for number in 1..=unchecked {
        writeln!(out, "game {number}: not checked, since it has a key of its own")?;
    }
    let mut faults = Vec::new();
    for (index, (game, key)) in played[unchecked..].iter().zip(keys).enumerate() {
        let number = unchecked + index + 1;
        let heading = if played.len() > 1 { format!("game {number}: ") } else { String::new() };
        let report = check(*game, key, commitments.get(index));
        for line in report.facts {
            writeln!(out, "{heading}{line}")?;
        }
        faults.extend(report.faults.iter().map(|fault| format!("{heading}{fault}")));
    }
    if faults.is_empty() { Ok(()) } else { Err(faults.join("; ")).at(name) }
}

struct Report {
    facts: Vec<String>,
    faults: Vec<String>,
}

fn rolls(numbers: &Range<u64>) -> String {
    let last = numbers.end - 1;
    if numbers.start == last {
        format!("roll {last}")
    } else {
        format!("rolls {} to {last}", numbers.start)
    }
}

fn check(game: &dyn AnyGame, key: &DiceKey, promised: Option<&String>) -> Report {
    let mut facts = vec![format!("commitment: {}", key.commitment())];
    let mut faults = Vec::new();
    if promised.is_some_and(|promised| !promised.eq_ignore_ascii_case(&key.commitment())) {
        faults.push("the key is not the one that was promised".into());
    }
    for player in game.snapshot().players {
        facts.push(match player.seed {
            Some(seed) => {
                format!("{}: seed {}, from roll {}", player.name, seed.value, seed.first_roll)
            }
            None => format!("{}: no seed", player.name),
        });
    }
    let audit = key.audit(game);
    for numbers in &audit.taken_back {
        facts.push(format!("a takeback removed {}", rolls(numbers)));
    }
    for numbers in &audit.undone {
        faults.push(format!("the host undid {} without a takeback", rolls(numbers)));
    }
    if let Some(number) = audit.first_false_roll {
        faults.push(format!("roll {number} does not come from this key and these seeds"));
    }
    if faults.is_empty() {
        let count = game.events().iter().filter(|event| matches!(event, Event::Roll(_))).count();
        facts.push(format!("every roll is right: {count} checked"));
    }
    Report { facts, faults }
}
