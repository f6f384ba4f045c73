//! Putting texts in an order in which each is like those just before it.
//!
//! This is the nearest-neighbour heuristic, with likeness measured by shared shingles: runs of a few
//! bytes.

use std::collections::{HashMap, VecDeque};
use std::ops::RangeInclusive;

const SHINGLE_BYTES: usize = 5;
/// A shingle that fewer or more texts have says nothing about the best order.
const OWNERS: RangeInclusive<usize> = 2..=100;
/// The bytes before a text in which gzip finds repeats, and those in which a repeat is cheap. A
/// shingle in both counts twice.
const WINDOWS: [usize; 2] = [28_000, 3_000];
/// Added to each text's number of shingles, so that a tiny text does not win by one or two.
const HANDICAP: usize = 30;

/// The indices of `texts`, in the order of the chain.
pub(super) fn chain(texts: &[Vec<u8>]) -> Vec<usize> {
    let index = Index::new(texts);
    let mut windows = WINDOWS.map(|bytes| Window::new(bytes, &index));
    // For each text, how many of its shingles are in the windows.
    let mut shared = vec![0; texts.len()];
    let mut left: Vec<usize> = (0..texts.len()).collect();
    let mut order = Vec::new();
    loop {
        let likeness = |text: usize| 1_000 * shared[text] / (index.shingles[text].len() + HANDICAP);
        let Some(best) = (0..left.len()).max_by_key(|&at| likeness(left[at])) else { return order };
        let next = left.swap_remove(best);
        order.push(next);
        for window in &mut windows {
            window.push(next, texts[next].len(), &mut shared);
        }
    }
}

/// The shingles of all texts, by number.
struct Index {
    /// For each text, its shingles.
    shingles: Vec<Vec<usize>>,
    /// For each shingle, the texts that have it.
    owners: Vec<Vec<usize>>,
}

impl Index {
    fn new(texts: &[Vec<u8>]) -> Self {
        let mut numbers: HashMap<&[u8], usize> = HashMap::new();
        let mut index = Self { shingles: vec![Vec::new(); texts.len()], owners: Vec::new() };
        for (text, bytes) in texts.iter().enumerate() {
            for shingle in bytes.windows(SHINGLE_BYTES) {
                let number = *numbers.entry(shingle).or_insert_with(|| {
                    index.owners.push(Vec::new());
                    index.owners.len() - 1
                });
                if index.owners[number].last() != Some(&text) {
                    index.owners[number].push(text);
                    index.shingles[text].push(number);
                }
            }
        }
        let is_telling = |&shingle: &usize| OWNERS.contains(&index.owners[shingle].len());
        for shingles in &mut index.shingles {
            shingles.retain(is_telling);
        }
        index
    }
}

/// The last texts of the chain.
struct Window<'a> {
    index: &'a Index,
    most_bytes: usize,
    bytes: usize,
    /// Each with its length.
    texts: VecDeque<(usize, usize)>,
    /// For each shingle, how many of the texts have it.
    counts: Vec<usize>,
}

impl<'a> Window<'a> {
    fn new(most_bytes: usize, index: &'a Index) -> Self {
        let counts = vec![0; index.owners.len()];
        Self { index, most_bytes, bytes: 0, texts: VecDeque::new(), counts }
    }

    fn push(&mut self, text: usize, length: usize, shared: &mut [usize]) {
        while self.bytes + length > self.most_bytes
            && let Some((oldest, its_length)) = self.texts.pop_front()
        {
            self.bytes -= its_length;
            self.forget(oldest, shared);
        }
        self.texts.push_back((text, length));
        self.bytes += length;
        self.learn(text, shared);
    }

    fn learn(&mut self, text: usize, shared: &mut [usize]) {
        for &shingle in &self.index.shingles[text] {
            self.counts[shingle] += 1;
            if self.counts[shingle] == 1 {
                for &owner in &self.index.owners[shingle] {
                    shared[owner] += 1;
                }
            }
        }
    }

    fn forget(&mut self, text: usize, shared: &mut [usize]) {
        for &shingle in &self.index.shingles[text] {
            self.counts[shingle] -= 1;
            if self.counts[shingle] == 0 {
                for &owner in &self.index.owners[shingle] {
                    shared[owner] -= 1;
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
    let order = chain(&texts.map(Vec::from));
    assert_eq!(order.len(), 4);
    assert_eq!(order[0] % 2, order[1] % 2);
}
