//! A batch stored by serde, as its starts and its tables.

use alloc::string::String;
use alloc::vec::Vec;

use rules_core::GameState;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Batch, widths_of};
use crate::env::checkpoint::Checkpoint;
use crate::{Encoder, Learnable};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Batch")]
struct Stored<Starts, Tables> {
    starts: Starts,
    tables: Tables,
}

fn resume<P: GameState, E: Encoder<P>>(
    Stored { starts, tables }: Stored<Vec<P>, Vec<Checkpoint<P>>>,
    encoder_for: impl Fn(&P) -> E,
) -> Result<Batch<P, E>, String> {
    let resumed = tables.into_iter().map(|table| table.resume(&encoder_for));
    let envs = resumed.collect::<Result<Vec<_>, _>>()?;
    let widths = envs.first().map(widths_of).unwrap_or_default();
    if envs.iter().any(|env| widths_of(env) != widths) {
        return Err("the checkpoint's tables are of different variants".into());
    }
    let batch = Batch { ended: alloc::vec![None; envs.len()], envs, starts, widths };
    batch
        .check_starts()
        .map_err(|why| alloc::format!("a start of the checkpoint is refused: {why}"))?;
    Ok(batch)
}

/// A checkpoint of every table. After resuming, [`observe`](Batch::observe) fills the buffers for the
/// next step.
///
/// ```
/// use ludo_rules::prelude::*;
/// use rules_learn::{Batch, Env};
///
/// let batch = Batch::new(&Env::new(Position::default(), Dice::new(1), 5_000)?, 8);
/// let resumed: Batch<Position> = serde_json::from_str(&serde_json::to_string(&batch)?)?;
/// assert_eq!(resumed.envs()[7].position(), batch.envs()[7].position());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl<P: GameState + Serialize, E: Encoder<P>> Serialize for Batch<P, E> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Stored { starts: &self.starts, tables: &self.envs }.serialize(serializer)
    }
}

impl<'de, P: Learnable + Deserialize<'de>> Deserialize<'de> for Batch<P> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        resume(Stored::deserialize(deserializer)?, P::encoder).map_err(D::Error::custom)
    }
}

impl<'de, P: GameState + Deserialize<'de>, E: Encoder<P>> Batch<P, E> {
    /// Resumes a checkpoint that was made with an encoder of your own.
    ///
    /// ```
    /// use rules_learn::{Batch, Env, Learnable};
    /// use tictactoe_rules::prelude::*;
    ///
    /// let encoder = Position::default().encoder();
    /// let batch = Batch::new(&Env::with_encoder(encoder, Position::default(), Dice::new(1), 9)?, 4);
    /// let resumed = Batch::deserialize_with_encoder(encoder, serde_json::to_value(&batch)?)?;
    /// assert_eq!(resumed.envs().len(), 4);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the checkpoint is not valid, or is of another [`Encoder::VERSION`].
    pub fn deserialize_with_encoder<D: Deserializer<'de>>(
        encoder: E,
        deserializer: D,
    ) -> Result<Self, D::Error> {
        resume(Stored::deserialize(deserializer)?, |_| encoder.clone()).map_err(D::Error::custom)
    }
}
