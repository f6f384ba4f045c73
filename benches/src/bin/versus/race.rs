//! The method: contenders take turns in many short rounds, and each keeps its best. Clock speed and
//! neighbours drift within seconds, and this puts all contenders through the same weather.

use std::hint::black_box;

use serde_json::json;

use crate::platform::{cost_so_far, counts_instructions, print};

/// One side's way of doing a task. Each run should last some milliseconds.
pub(crate) struct Contender<'a> {
    name: &'static str,
    /// Does the work once, and returns how many items (leaves, positions, games) that was.
    run: Box<dyn FnMut() -> u64 + 'a>,
}

pub(crate) fn contender<'a>(name: &'static str, run: impl FnMut() -> u64 + 'a) -> Contender<'a> {
    Contender { name, run: Box::new(run) }
}

pub(crate) struct Versus<'a> {
    pub(crate) game: &'static str,
    pub(crate) tasks: &'a [String],
    pub(crate) rounds: u32,
    pub(crate) json: bool,
}

impl Versus<'_> {
    pub(crate) fn wants(&self, task: &str) -> bool {
        self.tasks.is_empty() || self.tasks.iter().any(|wanted| wanted == task)
    }

    /// Races one task. Ours is the first contender, and `items` names what the runs count.
    pub(crate) fn race(&self, task: &str, items: &str, contenders: Vec<Contender<'_>>) {
        self.race_parts(task, items, vec![contenders]);
    }

    /// Races a task of several parts, each with the same contenders in the same order. A contender's
    /// speed is the geometric mean over the parts.
    pub(crate) fn race_parts(&self, task: &str, items: &str, mut parts: Vec<Vec<Contender<'_>>>) {
        if !self.wants(task) {
            return;
        }
        // Items per nanosecond, or per instruction.
        let mut best = vec![vec![0.0_f64; parts[0].len()]; parts.len()];
        for _ in 0..self.rounds {
            for (part, best) in parts.iter_mut().zip(&mut best) {
                for (contender, best) in part.iter_mut().zip(best) {
                    let began = cost_so_far();
                    let done = black_box((contender.run)());
                    *best = best.max(done as f64 / (cost_so_far() - began));
                }
            }
        }
        let mean = |at: usize| {
            (best.iter().map(|part| part[at].ln()).sum::<f64>() / best.len() as f64).exp()
        };
        let speeds: Vec<_> =
            parts[0].iter().enumerate().map(|(at, c)| (c.name, mean(at))).collect();
        self.print(task, items, &speeds);
        if best.len() > 1 && !self.json {
            let lead = |part: &Vec<f64>| part[0] / part[1..].iter().copied().fold(0.0, f64::max);
            let leads: Vec<_> = best.iter().map(|part| format!("{:.2}x", lead(part))).collect();
            print(&format!("  each part against its fastest peer: {}", leads.join(" ")));
        }
    }

    fn print(&self, task: &str, items: &str, speeds: &[(&str, f64)]) {
        let ours = speeds[0].1;
        if self.json {
            if let Some((peer, speed)) = speeds[1..].iter().max_by(|a, b| a.1.total_cmp(&b.1)) {
                let ratio = (ours / speed * 100.0).round() / 100.0;
                let line = json!({ "game": self.game, "task": task, "peer": peer, "ratio": ratio });
                print(&line.to_string());
            }
            return;
        }
        let title = format!("{} {task}", self.game);
        let (rate, cost) = if counts_instructions() {
            (format!("{items}/k instr."), "instr. each")
        } else {
            (format!("M {items}/s"), "ns each")
        };
        print(&format!("{title:<36} {rate:>20} {cost:>12} {:>8}", "ratio"));
        for (at, (name, speed)) in speeds.iter().enumerate() {
            let ratio = if at == 0 { String::new() } else { format!("{:.2}x", ours / speed) };
            print(&format!("  {name:<34} {:>20.2} {:>12.2} {ratio:>8}", speed * 1e3, 1.0 / speed));
        }
    }
}
