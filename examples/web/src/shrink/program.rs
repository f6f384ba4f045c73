//! Taking a wasm file apart, and putting it together again.

use std::collections::{BTreeMap, HashMap};
use std::convert::Infallible;

use anyhow::Result;
use wasm_encoder::reencode::{Error, Reencode, RoundtripReencoder};
use wasm_encoder::{CodeSection, DataSection, FunctionSection, Module};
use wasmparser::{
    CodeSectionReader, Data, DataKind, FunctionBody, FunctionSectionReader, Operator, Parser,
    Payload, TypeRef,
};

use super::function::Function;
use super::panics;

type Reencoded<T> = Result<T, Error<Infallible>>;

pub(super) struct Program<'a> {
    wasm: &'a [u8],
    /// How many functions are imported. They come first in the numbering.
    imports: u32,
    /// The other functions, by their numbers in `wasm`.
    pub(super) functions: BTreeMap<u32, Function<'a>>,
    /// For each function that is exported or in a table, the one that now does its work.
    pub(super) entries: HashMap<u32, u32>,
}

impl<'a> Program<'a> {
    pub(super) fn read(wasm: &'a [u8]) -> Result<Self> {
        let mut imports = 0;
        let mut parameters = Vec::new();
        let mut signatures = Vec::new();
        let mut functions = BTreeMap::new();
        for payload in Parser::new(0).parse_all(wasm) {
            match payload? {
                Payload::TypeSection(section) => {
                    for signature in section.into_iter_err_on_gc_types() {
                        parameters.push(signature?.params().len() as u32);
                    }
                }
                Payload::ImportSection(section) => {
                    for import in section.into_imports() {
                        imports += u32::from(matches!(import?.ty, TypeRef::Func(_)));
                    }
                }
                Payload::FunctionSection(section) => {
                    signatures = section.into_iter().collect::<Result<_, _>>()?;
                }
                Payload::CodeSectionEntry(body) => {
                    let signature: u32 = signatures[functions.len()];
                    let function = read_function(signature, parameters[signature as usize], &body)?;
                    functions.insert(imports + functions.len() as u32, function);
                }
                _ => {}
            }
        }
        let mut entries = Entries::default();
        entries.parse_core_module(&mut Module::new(), Parser::new(0), wasm)?;
        Ok(Self { wasm, imports, functions, entries: entries.0 })
    }

    /// The file, with the functions of these numbers in this order.
    pub(super) fn write(mut self, order: &[u32]) -> Result<Vec<u8>> {
        let old_numbers = (0..self.imports).chain(order.iter().copied());
        let numbers: HashMap<u32, u32> = old_numbers.zip(0..).collect();
        for callee in self.functions.values_mut().flat_map(Function::callees) {
            *callee = numbers[callee];
        }
        let mut writer = Writer {
            functions: order.iter().map(|number| &self.functions[number]).collect(),
            entries: self.entries.iter().map(|(&entry, now)| (entry, numbers[now])).collect(),
        };
        let mut module = Module::new();
        writer.parse_core_module(&mut module, Parser::new(0), self.wasm)?;
        Ok(module.finish())
    }
}

fn read_function<'a>(
    signature: u32,
    parameters: u32,
    body: &FunctionBody<'a>,
) -> Result<Function<'a>> {
    let mut locals = Vec::new();
    for group in body.get_locals_reader()? {
        let (count, kind) = group?;
        locals.resize(locals.len() + count as usize, RoundtripReencoder.val_type(kind)?);
    }
    let mut code = Vec::new();
    for operator in body.get_operators_reader()? {
        code.push(RoundtripReencoder.instruction(operator?)?);
    }
    Ok(Function { signature, parameters, locals, code })
}

/// Notes each function that is named outside the code.
#[derive(Default)]
struct Entries(HashMap<u32, u32>);

impl Reencode for Entries {
    type Error = Infallible;

    fn function_index(&mut self, number: u32) -> Reencoded<u32> {
        self.0.insert(number, number);
        Ok(number)
    }

    fn parse_code_section(&mut self, _: &mut CodeSection, _: CodeSectionReader) -> Reencoded<()> {
        Ok(())
    }
}

/// Copies a file, but for its functions and the places of its panics.
struct Writer<'a> {
    functions: Vec<&'a Function<'a>>,
    /// The new number of each entry, by its old one.
    entries: HashMap<u32, u32>,
}

impl Reencode for Writer<'_> {
    type Error = Infallible;

    fn function_index(&mut self, old: u32) -> Reencoded<u32> {
        Ok(self.entries[&old])
    }

    fn parse_function_section(
        &mut self,
        out: &mut FunctionSection,
        _: FunctionSectionReader,
    ) -> Reencoded<()> {
        for function in &self.functions {
            out.function(function.signature);
        }
        Ok(())
    }

    fn parse_code_section(&mut self, out: &mut CodeSection, _: CodeSectionReader) -> Reencoded<()> {
        for function in &self.functions {
            out.raw(&function.body());
        }
        Ok(())
    }

    fn parse_data(&mut self, out: &mut DataSection, segment: Data) -> Reencoded<()> {
        let mut data = segment.data.to_vec();
        if let DataKind::Active { offset_expr, .. } = &segment.kind
            && let Operator::I32Const { value } = offset_expr.get_operators_reader().read()?
        {
            panics::blank_locations(&mut data, value as usize);
        }
        RoundtripReencoder.parse_data(out, Data { data: &data, ..segment })
    }
}
