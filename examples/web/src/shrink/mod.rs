//! Rewriting the wasm of a Rust program so that gzip makes it smaller.
//!
//! gzip pays for every byte that differs from the 32 kB before it. So besides dropping code, this
//! makes functions that do like things look alike, and puts them next to each other.

mod chain;
mod frame;
mod function;
mod memory;
mod panics;
mod program;
mod prune;

use anyhow::{Context, Result};

use self::program::Program;

/// The same program, except that a panic stops it at once, with no message.
pub(crate) fn shrink(wasm: &[u8]) -> Result<Vec<u8>> {
    let mut program = Program::read(wasm)?;
    for function in program.functions.values_mut() {
        panics::stop_at_once(&mut function.code);
        memory::simplify(&mut function.code);
        frame::round_up(&mut function.code);
        frame::number_locals(function);
    }
    prune::merge_twins(&mut program);
    prune::drop_unused(&mut program);

    let numbers: Vec<u32> = program.functions.keys().copied().collect();
    let bodies: Vec<Vec<u8>> = program.functions.values().map(|it| it.body()).collect();
    let order: Vec<u32> = chain::chain(&bodies).into_iter().map(|at| numbers[at]).collect();
    let shrunk = program.write(&order)?;
    wasmparser::validate(&shrunk).context("shrinking has damaged the wasm")?;
    Ok(shrunk)
}
