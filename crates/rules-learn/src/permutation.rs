//! Symmetries as rearrangements of actions and inputs.

use alloc::vec::Vec;

use rules_core::Symmetry;

use crate::Error;
use crate::error::check_len;

/// A symmetry of a game, as it moves actions and inputs. It turns one training sample into another.
///
/// ```
/// use rules_learn::{Encoder, Learnable};
/// use tictactoe_rules::prelude::*;
///
/// let symmetries = Position::default().encoder().symmetries();
/// let half_turn = symmetries.iter().find(|each| each.symmetry().degrees() == 180).unwrap();
/// assert_eq!(half_turn.actions(), [8, 7, 6, 5, 4, 3, 2, 1, 0]);
///
/// let mut policy = [0; 9];
/// half_turn.permute_actions(&[70, 30, 0, 0, 0, 0, 0, 0, 0], &mut policy)?;
/// assert_eq!(policy, [0, 0, 0, 0, 0, 0, 0, 30, 70]);
/// # Ok::<(), rules_learn::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Permutation {
    symmetry: Symmetry,
    actions: Vec<u16>,
    inputs: Vec<usize>,
}

impl Permutation {
    /// The symmetry that turns action `i` into `actions[i]`, and moves input `i` to `inputs[i]`.
    /// `None` unless both lists are permutations.
    pub fn new(symmetry: Symmetry, actions: Vec<u16>, inputs: Vec<usize>) -> Option<Self> {
        let wide_actions = actions.iter().copied().map(usize::from).collect();
        if !is_permutation(wide_actions) || !is_permutation(inputs.clone()) {
            return None;
        }
        Some(Self { symmetry, actions, inputs })
    }

    pub(crate) fn identity(action_count: usize, input_count: usize) -> Self {
        let actions = (0..=u16::MAX).take(action_count).collect();
        Self { symmetry: Symmetry::IDENTITY, actions, inputs: (0..input_count).collect() }
    }

    /// The turn or mirror of the board that this stands for.
    pub const fn symmetry(&self) -> Symmetry {
        self.symmetry
    }

    /// For each action, the one that it becomes.
    pub fn actions(&self) -> &[u16] {
        &self.actions
    }

    /// For each index of an observation, the one to which its number goes.
    pub fn inputs(&self) -> &[usize] {
        &self.inputs
    }

    /// Writes the image of a mask or a policy.
    ///
    /// # Errors
    ///
    /// If a slice does not have one item for each action.
    pub fn permute_actions<T: Copy>(&self, original: &[T], image: &mut [T]) -> Result<(), Error> {
        check_len("actions", original, self.actions.len())?;
        check_len("actions", image, self.actions.len())?;
        for (&to, &item) in self.actions.iter().zip(original) {
            image[usize::from(to)] = item;
        }
        Ok(())
    }

    /// Writes the image of an observation.
    ///
    /// ```
    /// use rules_learn::{Encoder, Env};
    /// use tictactoe_rules::prelude::*;
    ///
    /// let env = Env::new("X../.../...".parse::<Position>()?, Dice::new(1), 9)?;
    /// let mut observation = [0.0; 18];
    /// env.observe(&mut observation)?;
    ///
    /// let symmetries = env.encoder().symmetries();
    /// let half_turn = symmetries.iter().find(|each| each.symmetry().degrees() == 180).unwrap();
    /// let mut image = [0.0; 18];
    /// half_turn.permute_inputs(&observation, &mut image)?;
    /// assert_eq!(observation[9], 1.0);
    /// assert_eq!(image[17], 1.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a slice does not have one item for each input.
    pub fn permute_inputs<T: Copy>(&self, original: &[T], image: &mut [T]) -> Result<(), Error> {
        check_len("inputs", original, self.inputs.len())?;
        check_len("inputs", image, self.inputs.len())?;
        for (&to, &item) in self.inputs.iter().zip(original) {
            image[to] = item;
        }
        Ok(())
    }
}

fn is_permutation(mut indices: Vec<usize>) -> bool {
    indices.sort_unstable();
    indices.iter().copied().eq(0..indices.len())
}
