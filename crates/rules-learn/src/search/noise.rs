//! The random numbers that vary a search.

use alloc::vec::Vec;
use core::f32::consts::TAU;

use libm::{cosf, expf, logf, sqrtf};
use rules_core::{Dice, Random};

/// Between 0 and 1, and never either.
fn uniform(dice: &mut Dice) -> f32 {
    const STEPS: u32 = 1 << 23;
    (dice.below(STEPS) as f32 + 0.5) / STEPS as f32
}

pub(super) fn gumbels(dice: &mut Dice, scale: f32, count: usize) -> Vec<f32> {
    (0..count).map(|_| -scale * logf(-logf(uniform(dice)))).collect()
}

pub(super) fn softmax(logits: &[f32]) -> Vec<f32> {
    let highest = logits.iter().copied().fold(f32::NEG_INFINITY, f32::max);
    let weights: Vec<f32> = logits.iter().map(|logit| expf(logit - highest)).collect();
    let sum: f32 = weights.iter().sum();
    weights.iter().map(|weight| weight / sum).collect()
}

pub(super) fn dirichlet(dice: &mut Dice, alpha: f32, count: usize) -> Vec<f32> {
    softmax(&(0..count).map(|_| log_gamma_variate(dice, alpha)).collect::<Vec<_>>())
}

/// By the method of Marsaglia and Tsang. With a small `alpha` the variate itself would underflow.
fn log_gamma_variate(dice: &mut Dice, alpha: f32) -> f32 {
    let shape = alpha + 2.0 / 3.0;
    loop {
        let normal = sqrtf(-2.0 * logf(uniform(dice))) * cosf(TAU * uniform(dice));
        let root = 1.0 + normal / sqrtf(9.0 * shape);
        let cube = root * root * root;
        if root > 0.0
            && logf(uniform(dice)) < normal * normal / 2.0 + shape * (1.0 - cube + logf(cube))
        {
            return logf(shape * cube) + logf(uniform(dice)) / alpha;
        }
    }
}

#[test]
fn dirichlet_noise_has_the_variance_of_its_alpha() {
    let mut dice = Dice::new(1);
    for alpha in [0.03, 0.3, 3.0] {
        let squares =
            (0..20_000).map(|_| libm::powf(dirichlet(&mut dice, alpha, 4)[0] - 0.25, 2.0));
        let expected = 0.25 * 0.75 / (4.0 * alpha + 1.0);
        assert!((squares.sum::<f32>() / 20_000.0 / expected - 1.0).abs() < 0.05, "{alpha}");
    }
}
