//! Giving all functions the same local variables, and most of them the same size of stack frame.

use wasm_encoder::Instruction::{
    self, GlobalGet, GlobalSet, I32Add, I32Const, I32Sub, LocalGet, LocalSet, LocalTee,
};
use wasm_encoder::ValType;

use super::function::Function;

/// The global that holds the top of the stack.
const STACK: u32 = 0;
const FRAME_STEP: u32 = 128;

/// The number of the first local. Few functions have more parameters.
const FIRST_LOCAL: usize = 7;
/// The locals of each type begin at a multiple of this.
const LOCAL_STEP: usize = 16;

/// Makes the stack frame a multiple of [`FRAME_STEP`]. Its contents are counted from its low end,
/// so only the code that takes it and gives it back changes.
pub(super) fn round_up(code: &mut [Instruction<'_>]) {
    let [GlobalGet(STACK), ref amount, ref sign, LocalTee(frame), GlobalSet(STACK), ..] = *code
    else {
        return;
    };
    let Some(step @ ..0) = addend(amount, sign) else { return };
    let mut exits = Vec::new();
    for at in 5..code.len() {
        match &code[at - 3..=at] {
            [LocalGet(local), amount, sign, GlobalSet(STACK)]
                if *local == frame && addend(amount, sign) == Some(-step) =>
            {
                exits.push(at - 2);
            }
            [.., GlobalSet(STACK)] => return,
            _ => {}
        }
    }

    let size = step.unsigned_abs().next_multiple_of(FRAME_STEP) as i32;
    code[1..3].clone_from_slice(&[I32Const(size), I32Sub]);
    for at in exits {
        code[at..at + 2].clone_from_slice(&[I32Const(size), I32Add]);
    }
}

/// What two instructions add to the top of the stack.
fn addend(amount: &Instruction<'_>, sign: &Instruction<'_>) -> Option<i32> {
    match (amount, sign) {
        (I32Const(amount), I32Add) => Some(*amount),
        (I32Const(amount), I32Sub) => amount.checked_neg(),
        _ => None,
    }
}

/// Numbers the locals by type, and then in the order of their first use. Unused ones fill the gaps,
/// so that the frame's address, above all, is in the same local whatever the parameters are.
pub(super) fn number_locals(function: &mut Function<'_>) {
    let parameters = function.parameters as usize;
    let mut used = Vec::new();
    for local in function.code.iter_mut().filter_map(local_of) {
        if let Some(index) = (*local as usize).checked_sub(parameters)
            && !used.contains(&index)
        {
            used.push(index);
        }
    }
    let old_types = std::mem::take(&mut function.locals);
    used.sort_by_key(|&index| old_types[index]);

    // These two have the parameters too.
    let mut types = vec![ValType::I32; parameters];
    let mut numbers: Vec<usize> = (0..parameters + old_types.len()).collect();
    for group in used.chunk_by(|&one, &next| old_types[one] == old_types[next]) {
        let kind = old_types[group[0]];
        let lowest = if kind == ValType::I32 { FIRST_LOCAL } else { LOCAL_STEP };
        let first = types.len().max(lowest);
        types.resize((first + group.len()).next_multiple_of(LOCAL_STEP), kind);
        for (&index, number) in group.iter().zip(first..) {
            numbers[parameters + index] = number;
        }
    }
    function.locals = types.split_off(parameters);
    for local in function.code.iter_mut().filter_map(local_of) {
        *local = numbers[*local as usize] as u32;
    }
}

fn local_of<'a>(instruction: &'a mut Instruction<'_>) -> Option<&'a mut u32> {
    match instruction {
        LocalGet(local) | LocalSet(local) | LocalTee(local) => Some(local),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_frame(taken: i32, given_back: i32) -> Vec<Instruction<'static>> {
        let entry = [GlobalGet(STACK), I32Const(taken), I32Sub, LocalTee(1), GlobalSet(STACK)];
        let exit = [LocalGet(1), I32Const(given_back), I32Add, GlobalSet(STACK)];
        [&entry[..], &exit, &exit].concat()
    }

    fn rounded(mut code: Vec<Instruction<'_>>) -> String {
        round_up(&mut code);
        format!("{code:?}")
    }

    #[test]
    fn a_frame_grows_at_its_entry_and_every_exit() {
        assert_eq!(rounded(with_frame(144, 144)), format!("{:?}", with_frame(256, 256)));
    }

    #[test]
    fn a_frame_with_an_unusual_exit_stays() {
        assert_eq!(rounded(with_frame(32, 16)), format!("{:?}", with_frame(32, 16)));
    }

    #[test]
    fn locals_keep_their_types_and_parameters_their_numbers() {
        let locals = vec![ValType::I64, ValType::I32, ValType::F32, ValType::I32];
        let code = vec![LocalGet(1), LocalSet(5), LocalGet(2), LocalTee(3), LocalGet(5)];
        let mut function = Function { signature: 0, parameters: 2, locals, code };
        number_locals(&mut function);
        let numbers: Vec<u32> =
            function.code.iter_mut().filter_map(local_of).map(|it| *it).collect();
        assert_eq!(numbers, [1, 7, 16, 8, 7]);
        assert_eq!(function.locals, [&[ValType::I32; 14][..], &[ValType::I64; 16]].concat());
    }
}
