//! Ordering the functions of a wasm file so that it compresses better.
//!
//! Generic code is compiled once for each game, and the copies are nearly alike. gzip finds a repeat
//! only within 32 kB, but wasm-bindgen orders functions by their size. So they are put in a chain, in
//! which each is the one most like those just before it.

use std::collections::HashMap;
use std::convert::Infallible;

use anyhow::Result;
use wasm_encoder::reencode::{Error, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{CodeSectionReader, FunctionSectionReader, Parser, Payload, TypeRef};

use crate::chain::chain;

type Reencoded<T> = Result<T, Error<Infallible>>;

/// The same program, with like functions next to each other.
pub(crate) fn reorder(wasm: &[u8]) -> Result<Vec<u8>> {
    let mut imports = 0;
    let mut bodies = Vec::new();
    for payload in Parser::new(0).parse_all(wasm) {
        match payload? {
            Payload::ImportSection(section) => {
                for import in section.into_imports() {
                    imports += u32::from(matches!(import?.ty, TypeRef::Func(_)));
                }
            }
            Payload::CodeSectionEntry(body) => bodies.push(body.as_bytes()),
            _ => {}
        }
    }

    // Imported functions come first in the numbering, and keep their numbers.
    let order = chain(&bodies);
    let numbers = order.iter().map(|&body| imports + body as u32).zip(imports..).collect();
    let mut module = Module::new();
    Reordering { order, numbers }.parse_core_module(&mut module, Parser::new(0), wasm)?;
    Ok(module.finish())
}

struct Reordering {
    /// For each place in the code section, the place that its function had.
    order: Vec<usize>,
    /// The new number of each function that is not imported, by its old one.
    numbers: HashMap<u32, u32>,
}

impl Reordering {
    /// The entries of a section that has one for each function, in the new order.
    fn reordered<T: Clone>(
        &self,
        section: impl IntoIterator<Item = wasmparser::Result<T>>,
    ) -> Reencoded<Vec<T>> {
        let entries = section.into_iter().collect::<Result<Vec<T>, _>>()?;
        Ok(self.order.iter().map(|&old| entries[old].clone()).collect())
    }
}

impl Reencode for Reordering {
    type Error = Infallible;

    fn function_index(&mut self, old: u32) -> Reencoded<u32> {
        Ok(self.numbers.get(&old).copied().unwrap_or(old))
    }

    fn parse_function_section(
        &mut self,
        out: &mut FunctionSection,
        section: FunctionSectionReader<'_>,
    ) -> Reencoded<()> {
        for signature in self.reordered(section)? {
            out.function(signature);
        }
        Ok(())
    }

    fn parse_code_section(
        &mut self,
        out: &mut CodeSection,
        section: CodeSectionReader<'_>,
    ) -> Reencoded<()> {
        for body in self.reordered(section)? {
            self.parse_function_body(out, body)?;
        }
        Ok(())
    }
}
