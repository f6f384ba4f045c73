//! The lines that answer `go perft`. UCI does not define them, so several layouts are read.

use chess_rules::Square;
use chess_rules::variant::Move;

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Answer {
    /// A move and the count under it, as in `e2e4: 600`.
    Part(String, u64),
    /// The last line, as in `Nodes searched: 8902`.
    Total(u64),
    /// A move without a count that can be read.
    Garbled,
    /// The engine searches for a best move, or says that it does not know the command.
    Unsupported,
    /// Anything else, such as `info string`.
    Remark,
}

pub(super) fn read(line: &str) -> Answer {
    let mut line = line.to_ascii_lowercase();
    for letter in ["q", "r", "b", "n", "k"] {
        line = line.replace(&format!("={letter}"), letter);
    }
    let is_gap = |letter: char| letter.is_whitespace() || matches!(letter, ':' | '=');
    let words: Vec<&str> = line.split(is_gap).filter(|word| !matches!(*word, "" | "-")).collect();
    match words[..] {
        ["o-o" | "0-0", ref rest @ ..] => part("O-O".into(), rest),
        ["o-o-o" | "0-0-0", ref rest @ ..] => part("O-O-O".into(), rest),
        [mv, ref rest @ ..] if is_move(&bare(mv)) => part(bare(mv), rest),
        [word, ref rest @ ..] if word.contains('@') => match word.parse::<Move>() {
            Ok(drop) => part(drop.to_string(), rest),
            Err(_) => Answer::Remark,
        },
        ["bestmove", ..] | ["unknown", "command", ..] => Answer::Unsupported,
        ["nodes", "searched", total, ..]
        | ["total", "nodes", total, ..]
        | ["nodes" | "total", total, ..]
        | [total] => number(total).map_or(Answer::Remark, Answer::Total),
        _ => Answer::Remark,
    }
}

fn part(mv: String, rest: &[&str]) -> Answer {
    match rest.first().and_then(|count| number(count)) {
        Some(count) => Answer::Part(mv, count),
        None => Answer::Garbled,
    }
}

/// Without the sign between the squares, as in `e2-e4` and `e4xd5`.
fn bare(word: &str) -> String {
    word.replacen(['-', 'x'], "", 1)
}

/// Two squares, and perhaps a letter. A wrong letter is for the comparison to report.
fn is_move(word: &str) -> bool {
    let is_square =
        |range| word.get(range).is_some_and(|name: &str| name.parse::<Square>().is_ok());
    let is_plain = word.bytes().all(|byte| byte.is_ascii_alphanumeric());
    is_plain && word.len() <= 5 && is_square(0..2) && is_square(2..4)
}

fn number(word: &str) -> Option<u64> {
    word.replace([',', '_'], "").parse().ok()
}

#[cfg(test)]
mod tests {
    use super::{Answer, read};

    #[test]
    fn the_usual_layouts_are_read() {
        for line in
            ["e7e8q: 1200", "e7e8q 1200", "e7e8Q - 1,200", "e7e8q:1200 nodes", "e7-e8=Q: 1200"]
        {
            assert_eq!(read(line), Answer::Part("e7e8q".into(), 1200), "{line}");
        }
        for line in ["Nodes searched: 20", "Total nodes: 20", "nodes 20 time 1", "Total: 20", "20"]
        {
            assert_eq!(read(line), Answer::Total(20), "{line}");
        }
        for line in ["", "info depth 1 nodes 20", "Total time: 20", "é2é4: 1", "Nodes/second: 9"]
        {
            assert_eq!(read(line), Answer::Remark, "{line}");
        }
        assert_eq!(read("0-0-0: 3"), Answer::Part("O-O-O".into(), 3));
        assert_eq!(read("N@f3: 12"), Answer::Part("N@f3".into(), 12));
        assert_eq!(read("e2e4: -1"), Answer::Garbled);
    }
}
