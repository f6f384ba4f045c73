//! Fair, replayable randomness.

use core::fmt;

use rand_chacha::ChaCha12Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::Player;

/// A fair source fails a try less than half of the time, so only a stuck one uses them all.
const MAX_TRIES: u32 = 128;

/// Where ChaCha's last block begins, in words. No run lasts long enough to throw it.
const LAST_BLOCK: u128 = (u64::MAX as u128) * 16;

/// A source of random numbers: seeded [`Dice`], or any closure that returns a random `u64`.
///
/// ```
/// use rules_core::Random;
///
/// let mut state = 1_u64;
/// let mut mine = move || {
///     state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
///     state
/// };
/// assert!((1..=6).contains(&mine.die()));
/// ```
pub trait Random {
    /// Thirty-two random bits.
    fn next_word(&mut self) -> u32;

    /// A number from `0..bound`, each as likely as the next. A bound of 0 gives 0.
    ///
    /// This is Lemire's method: the high half of `word * bound`. The word is drawn again while the
    /// low half is under `2^32 mod bound`, which removes all bias.
    ///
    /// ```
    /// use rules_core::{Dice, Random};
    ///
    /// let openings = ["e4", "d4", "c4"];
    /// let index = Dice::new(1).below(3);
    /// assert!(openings.get(index as usize).is_some());
    /// ```
    #[inline]
    fn below(&mut self, bound: u32) -> u32 {
        let mut product = u64::from(self.next_word()) * u64::from(bound);
        if (product as u32) < bound {
            let unfair = bound.wrapping_neg() % bound;
            for _ in 0..MAX_TRIES {
                if product as u32 >= unfair {
                    break;
                }
                product = u64::from(self.next_word()) * u64::from(bound);
            }
        }
        (product >> 32) as u32
    }

    /// One throw of a die, from 1 to 6.
    #[inline]
    fn die(&mut self) -> u8 {
        self.below(6) as u8 + 1
    }

    /// Draws lots among the players, for who starts or takes White. With two it is a coin toss.
    #[inline]
    fn lot(&mut self, player_count: u8) -> Player {
        Player::new(self.below(player_count.into()) as u8)
    }
}

impl<F: FnMut() -> u64> Random for F {
    #[inline]
    fn next_word(&mut self) -> u32 {
        (self() >> 32) as u32
    }
}

/// Seeded dice. A seed gives the same throws on every platform and in every release.
///
/// The words are the ChaCha12 key stream, with the seed as its key. `Debug` shows nothing of it, so
/// a log cannot give away the next roll. With the feature `serde`, stored dice go on from where they
/// were, and whoever reads them knows every throw.
///
/// ```
/// use rules_core::{Dice, Random};
///
/// let mut first = Dice::new(7);
/// let mut again = Dice::new(7);
/// assert_eq!([first.die(), first.die()], [again.die(), again.die()]);
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Dice {
    words: ChaCha12Rng,
    /// Whether these dice came from [`Dice::stream`], and so share their key with other streams.
    is_stream: bool,
}

impl Dice {
    /// Dice for tests and simulations. The key is the seed in little-endian order, then zeros.
    pub fn new(seed: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        Self::from_seed(key)
    }

    /// Dice from a full key, such as 32 bytes from the operating system. A server should use a
    /// `DiceKey` for each game, which survives a restart and can be revealed.
    pub fn from_seed(seed: [u8; 32]) -> Self {
        Self { words: ChaCha12Rng::from_seed(seed), is_stream: false }
    }

    /// Dice with a key from `random`, which tell nothing of its later numbers.
    ///
    /// ```
    /// use rules_core::{Dice, Random};
    ///
    /// let mut dice = Dice::new(7);
    /// assert_ne!(Dice::from_random(&mut dice).next_word(), Dice::from_random(&mut dice).next_word());
    /// ```
    pub fn from_random<R: Random + ?Sized>(random: &mut R) -> Self {
        let mut seed = [0; 32];
        for word in seed.as_chunks_mut().0 {
            *word = random.next_word().to_le_bytes();
        }
        Self::from_seed(seed)
    }

    /// Independent dice from the same seed, for one thread or one game of a simulation. New dice
    /// throw as their stream 0 does, and whoever learns the seed knows every stream.
    ///
    /// A stream has streams of its own, to any depth. Their key is the first half of its last block.
    /// What these dice have thrown so far makes no difference.
    ///
    /// ```
    /// use rules_core::{Dice, Random};
    ///
    /// let mut dice = Dice::new(7);
    /// let third_game = dice.stream(2).next_word();
    /// dice.die();
    /// assert_eq!(dice.stream(2).next_word(), third_game);
    /// assert_ne!(dice.stream(3).next_word(), third_game);
    /// assert_ne!(dice.stream(1).stream(2).next_word(), third_game);
    /// ```
    #[must_use]
    pub fn stream(&self, number: u64) -> Self {
        let mut words = ChaCha12Rng::from_seed(self.key_of_streams());
        words.set_stream(number);
        Self { words, is_stream: true }
    }

    fn key_of_streams(&self) -> [u8; 32] {
        let mut key = self.words.get_seed();
        if self.is_stream {
            let mut words = self.words.clone();
            words.set_word_pos(LAST_BLOCK);
            words.fill_bytes(&mut key);
        }
        key
    }
}

impl Random for Dice {
    #[inline]
    fn next_word(&mut self) -> u32 {
        self.words.next_u32()
    }
}

impl fmt::Debug for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Dice").finish_non_exhaustive()
    }
}

#[cfg(feature = "serde")]
mod stored {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::Dice;

    #[derive(Serialize, Deserialize)]
    #[serde(rename = "Dice")]
    struct Stored {
        key: [u8; 32],
        stream: Option<u64>,
        words_used: u64,
    }

    impl Serialize for Dice {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let key = self.words.get_seed();
            let stream = self.is_stream.then(|| self.words.get_stream());
            let words_used = self.words.get_word_pos() as u64;
            Stored { key, stream, words_used }.serialize(serializer)
        }
    }

    impl<'de> Deserialize<'de> for Dice {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            let Stored { key, stream, words_used } = Stored::deserialize(deserializer)?;
            let root = Self::from_seed(key);
            let mut dice = match stream {
                Some(number) => root.stream(number),
                None => root,
            };
            dice.words.set_word_pos(words_used.into());
            Ok(dice)
        }
    }
}
