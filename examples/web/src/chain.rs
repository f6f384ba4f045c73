//! Putting texts in an order in which each is like those just before it.
//!
//! This is the nearest-neighbour heuristic, with likeness measured by shared shingles: runs of a few
//! bytes.

use std::collections::{HashMap, VecDeque};

const SHINGLE_BYTES: usize = 6;
/// One shingle in this many is looked at, which is as good and much faster.
const SAMPLING: u64 = 4;
/// A shingle that more texts have tells nothing about any of them.
const MOST_OWNERS: usize = 200;
/// How many bytes before a text count as just before it.
const WINDOW: usize = 28_000;

/// The indices of `texts`, in the order of the chain.
pub(crate) fn chain(texts: &[&[u8]]) -> Vec<usize> {
    let shingles: Vec<Vec<u64>> = texts.iter().map(|text| shingles_of(text)).collect();
    let mut recent = Recent::new(&shingles);
    let mut window: VecDeque<usize> = VecDeque::new();
    let mut window_bytes = 0;
    let mut left: Vec<usize> = (0..texts.len()).collect();
    let mut order = Vec::new();
    loop {
        // The addend keeps a tiny text from winning by one or two shingles.
        let likeness = |text: usize| 1_000 * recent.shared[text] / (shingles[text].len() + 8);
        let Some(best) = (0..left.len()).max_by_key(|&at| likeness(left[at])) else { return order };
        let next = left.swap_remove(best);
        order.push(next);

        while window_bytes + texts[next].len() > WINDOW
            && let Some(oldest) = window.pop_front()
        {
            window_bytes -= texts[oldest].len();
            recent.remove(&shingles[oldest]);
        }
        window.push_back(next);
        window_bytes += texts[next].len();
        recent.add(&shingles[next]);
    }
}

/// The hashes of a sample of the text's shingles, each once.
fn shingles_of(text: &[u8]) -> Vec<u64> {
    let hash = |bytes: &[u8]| {
        let number = bytes.iter().fold(0, |number, &byte| (number << 8) | u64::from(byte));
        // Fibonacci hashing.
        number.wrapping_mul(0x9e37_79b9_7f4a_7c15)
    };
    let mut sample: Vec<u64> =
        text.windows(SHINGLE_BYTES).map(hash).filter(|&hash| hash < u64::MAX / SAMPLING).collect();
    sample.sort_unstable();
    sample.dedup();
    sample
}

#[derive(Default)]
struct Shingle {
    /// The texts that have it.
    owners: Vec<usize>,
    /// How many of those are in the window.
    in_window: usize,
}

/// The shingles of the texts in the window.
struct Recent {
    shingles: HashMap<u64, Shingle>,
    /// For each text, how many of its shingles are in the window.
    shared: Vec<usize>,
}

impl Recent {
    fn new(of_each_text: &[Vec<u64>]) -> Self {
        let mut shingles: HashMap<u64, Shingle> = HashMap::new();
        for (text, hashes) in of_each_text.iter().enumerate() {
            for &hash in hashes {
                shingles.entry(hash).or_default().owners.push(text);
            }
        }
        shingles.retain(|_, shingle| shingle.owners.len() <= MOST_OWNERS);
        Self { shingles, shared: vec![0; of_each_text.len()] }
    }

    fn add(&mut self, hashes: &[u64]) {
        for hash in hashes {
            let Some(shingle) = self.shingles.get_mut(hash) else { continue };
            shingle.in_window += 1;
            if shingle.in_window == 1 {
                for &owner in &shingle.owners {
                    self.shared[owner] += 1;
                }
            }
        }
    }

    fn remove(&mut self, hashes: &[u64]) {
        for hash in hashes {
            let Some(shingle) = self.shingles.get_mut(hash) else { continue };
            shingle.in_window -= 1;
            if shingle.in_window == 0 {
                for &owner in &shingle.owners {
                    self.shared[owner] -= 1;
                }
            }
        }
    }
}

#[test]
fn like_texts_come_together() {
    let count = |step: u32| (0..400).map(|n| (n * step).to_string()).collect::<String>();
    let [threes, sevens] = [count(3), count(7_001)];
    let texts = [&threes[..], &sevens[..], &threes[9..], &sevens[9..]];
    let order = chain(&texts.map(str::as_bytes));
    assert_eq!(order.len(), 4);
    assert_eq!(order[0] % 2, order[1] % 2);
}
