//! A function of a wasm file, in a form that can be edited.

use wasm_encoder::{Instruction, ValType};

pub(super) type Code<'a> = Vec<Instruction<'a>>;

pub(super) struct Function<'a> {
    /// The index of its type.
    pub(super) signature: u32,
    pub(super) parameters: u32,
    /// The types of its locals, which are numbered on from the parameters.
    pub(super) locals: Vec<ValType>,
    pub(super) code: Code<'a>,
}

impl Function<'_> {
    /// Its locals and its code, as the file holds them.
    pub(super) fn body(&self) -> Vec<u8> {
        let mut body = wasm_encoder::Function::new_with_locals_types(self.locals.iter().copied());
        for instruction in &self.code {
            body.instruction(instruction);
        }
        body.into_raw_body()
    }

    /// The numbers of the functions that it names.
    pub(super) fn callees(&mut self) -> impl Iterator<Item = &mut u32> {
        use Instruction::{Call, RefFunc, ReturnCall};
        self.code.iter_mut().filter_map(|instruction| match instruction {
            Call(callee) | ReturnCall(callee) | RefFunc(callee) => Some(callee),
            _ => None,
        })
    }
}

/// Where the instructions begin that always run, one after the other, up to the end of `code`.
pub(super) fn last_straight_run(code: &[Instruction<'_>]) -> usize {
    use Instruction::{Block, Br, BrIf, BrTable, Else, End, If, Loop, Return, Unreachable};
    let steers = |instruction: &Instruction<'_>| {
        let bounds_a_block = matches!(instruction, Block(_) | Loop(_) | If(_) | Else | End);
        let jumps = matches!(instruction, Br(_) | BrIf(_) | BrTable(..) | Return | Unreachable);
        bounds_a_block || jumps
    };
    code.iter().rposition(steers).map_or(0, |last| last + 1)
}
