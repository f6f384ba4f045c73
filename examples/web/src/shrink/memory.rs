//! Writing loads, stores and copies in their shortest form.

use wasm_encoder::Instruction::{
    self, Block, BrIf, End, I32Add, I32Const, I32Eqz, I32Load, I32Load8U, I32Load16U, I32Store,
    I32Store8, I32Store16, I64Const, I64Load, I64Store, LocalGet, LocalTee, V128Load, V128Store,
};
use wasm_encoder::MemArg;

use super::function::{Code, last_straight_run};

/// A sum wraps round, and an offset does not. But a wrapped sum with a smaller number than this
/// would be an address below it, which is the far end of the stack and so not in use.
const OFFSET_LIMIT: i32 = 1_024;

pub(super) fn simplify(code: &mut Code<'_>) {
    for mut instruction in std::mem::take(code) {
        // The alignment is only a hint, so it is written in one way throughout.
        if let Some(access) = load(&mut instruction) {
            access.align = 0;
            fold_sum(code, code.len(), access);
        } else if let Some(access) = store(&mut instruction) {
            access.align = 0;
            if let Some(value) = last_operand(code) {
                fold_sum(code, value, access);
            }
        }
        push(code, instruction);
    }
}

fn push<'a>(code: &mut Code<'a>, instruction: Instruction<'a>) {
    match (&code[..], &instruction) {
        (&[.., I32Const(first), I32Add, I32Const(second)], I32Add) => {
            code.truncate(code.len() - 3);
            code.extend([I32Const(first.wrapping_add(second)), I32Add]);
        }
        // LLVM skips a copy of no bytes, and tests even a constant length for that.
        ([.., I32Const(1..), I32Eqz], BrIf(_)) => code.truncate(code.len() - 2),
        (_, End) => end_block(code),
        _ => code.push(instruction),
    }
}

/// A block with no branch in it needs neither its start nor its end.
fn end_block(code: &mut Code<'_>) {
    let start = last_straight_run(code);
    if matches!(code[..start], [.., Block(_)]) {
        code.remove(start - 1);
    } else {
        code.push(End);
    }
}

/// If the address that `code[..end]` leaves is a sum with a constant, makes that the offset.
fn fold_sum(code: &mut Code<'_>, end: usize, access: &mut MemArg) {
    if let [.., I32Const(addend @ 0..OFFSET_LIMIT), I32Add] = code[..end] {
        access.offset += addend as u64;
        code.drain(end - 2..end);
    }
}

/// Where the instructions begin that leave the top of the stack, if they are simple ones.
fn last_operand(code: &mut Code<'_>) -> Option<usize> {
    let mut wanted = 1;
    for (at, instruction) in code.iter_mut().enumerate().rev() {
        if load(instruction).is_some() {
            continue;
        }
        match instruction {
            LocalGet(_) | I32Const(_) | I64Const(_) => wanted -= 1,
            I32Add => wanted += 1,
            LocalTee(_) => {}
            _ => return None,
        }
        if wanted == 0 {
            return Some(at);
        }
    }
    None
}

/// Only the common kinds are known here. The others are left as they are.
fn load<'a>(instruction: &'a mut Instruction<'_>) -> Option<&'a mut MemArg> {
    match instruction {
        I32Load(it) | I32Load8U(it) | I32Load16U(it) | I64Load(it) | V128Load(it) => Some(it),
        _ => None,
    }
}

fn store<'a>(instruction: &'a mut Instruction<'_>) -> Option<&'a mut MemArg> {
    match instruction {
        I32Store(it) | I32Store8(it) | I32Store16(it) | I64Store(it) | V128Store(it) => Some(it),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use wasm_encoder::BlockType::Empty;
    use wasm_encoder::Instruction::Call;

    use super::*;

    fn at(offset: u64) -> MemArg {
        MemArg { offset, align: 0, memory_index: 0 }
    }

    #[track_caller]
    fn check(before: &[Instruction<'_>], after: &[Instruction<'_>]) {
        let mut code = before.to_vec();
        simplify(&mut code);
        assert_eq!(format!("{code:?}"), format!("{after:?}"));
    }

    #[test]
    fn small_sums_become_offsets() {
        let target = [LocalGet(0), I32Const(16), I32Add, I32Const(8), I32Add];
        let source = [LocalGet(1), I32Const(8), I32Add, I64Load(at(1))];
        check(
            &[&target[..], &source, &[I64Store(at(0))]].concat(),
            &[LocalGet(0), LocalGet(1), I64Load(at(9)), I64Store(at(24))],
        );
    }

    #[test]
    fn other_sums_stay() {
        let unchanged = |code: &[Instruction<'_>]| check(code, code);
        unchanged(&[LocalGet(0), I32Const(-4), I32Add, I32Load(at(0))]);
        unchanged(&[LocalGet(0), I32Const(1 << 20), I32Add, I32Load(at(0))]);
        // These sums are the value and an argument, not the address.
        unchanged(&[LocalGet(0), LocalGet(1), I32Const(4), I32Add, I32Store(at(0))]);
        unchanged(&[LocalGet(0), LocalGet(1), I32Const(4), I32Add, Call(0), I32Store(at(0))]);
    }

    #[test]
    fn only_a_branch_that_is_never_taken_is_dropped() {
        let guarded = |length| [Block(Empty), I32Const(length), I32Eqz, BrIf(0), Call(0), End];
        check(&guarded(48), &[Call(0)]);
        check(&guarded(0), &guarded(0));
    }
}
