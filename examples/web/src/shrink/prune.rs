//! Dropping the functions that are not needed.

use std::collections::{HashMap, HashSet};

use super::function::Function;
use super::program::Program;

/// Identical code folding. Each round can make twins of the callers, so it runs until none are left.
pub(super) fn merge_twins(program: &mut Program<'_>) {
    loop {
        let mut firsts = HashMap::new();
        let mut replacements = HashMap::new();
        for (&number, function) in &program.functions {
            let first = *firsts.entry((function.signature, function.body())).or_insert(number);
            if first != number {
                replacements.insert(number, first);
            }
        }
        if replacements.is_empty() {
            return;
        }
        program.functions.retain(|number, _| !replacements.contains_key(number));
        let callees = program.functions.values_mut().flat_map(Function::callees);
        for number in callees.chain(program.entries.values_mut()) {
            if let Some(&first) = replacements.get(number) {
                *number = first;
            }
        }
    }
}

/// Keeps only the functions that the entries lead to.
pub(super) fn drop_unused(program: &mut Program<'_>) {
    let mut used = HashSet::new();
    let mut waiting: Vec<u32> = program.entries.values().copied().collect();
    while let Some(number) = waiting.pop() {
        if used.insert(number)
            && let Some(function) = program.functions.get_mut(&number)
        {
            waiting.extend(function.callees().map(|callee| *callee));
        }
    }
    program.functions.retain(|number, _| used.contains(number));
}
