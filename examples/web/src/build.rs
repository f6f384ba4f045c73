//! Compiling the engine to wasm, and gathering the files of the page.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";
const HERE: &str = env!("CARGO_MANIFEST_DIR");

/// The contents of each file, by name. There are no folders.
pub(crate) type Site = BTreeMap<String, Vec<u8>>;

/// A `plain` site keeps the names of the wasm's functions.
pub(crate) fn site(plain: bool) -> Result<Site> {
    check_target()?;
    let wasm = compile()?;
    let bindings = wasm.with_file_name("bindings");
    Bindgen::new()
        .input_path(&wasm)
        .out_name("engine")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(false)
        .remove_name_section(!plain)
        .remove_producers_section(true)
        .generate(&bindings)?;

    let mut site = Site::new();
    add_folder(&mut site, &bindings)?;
    add_folder(&mut site, &Path::new(HERE).join("page"))?;
    Ok(site)
}

fn add_folder(site: &mut Site, folder: &Path) -> Result<()> {
    let cannot_read = |path: &Path| format!("cannot read {}", path.display());
    for entry in fs::read_dir(folder).with_context(|| cannot_read(folder))? {
        let entry = entry?;
        let path = entry.path();
        let contents = fs::read(&path).with_context(|| cannot_read(&path))?;
        site.insert(entry.file_name().to_string_lossy().into_owned(), contents);
    }
    Ok(())
}

/// The program that cargo names in this variable, or else the one on the `PATH`.
fn tool(variable: &str, name: &str) -> Command {
    Command::new(env::var_os(variable).unwrap_or_else(|| OsString::from(name)))
}

/// Without this check, a missing target would show as an error in each crate.
fn check_target() -> Result<()> {
    let output = tool("RUSTC", "rustc")
        .args(["--print", "target-libdir", "--target", TARGET])
        .output()
        .context("cannot run rustc")?;
    let library = String::from_utf8_lossy(&output.stdout);
    ensure!(
        Path::new(library.trim()).is_dir(),
        "this Rust cannot compile to wasm yet. Run `rustup target add {TARGET}` and try again"
    );
    Ok(())
}

/// Returns where the wasm is. The crate type is not in the manifest, since the tests need an `rlib`,
/// and cargo does not optimise at link time for a crate that is both.
fn compile() -> Result<PathBuf> {
    let output = tool("CARGO", "cargo")
        .args(["rustc", "--locked", "--profile", "small", "--target", TARGET])
        .arg("--crate-type=cdylib")
        .arg(format!("--config=target.{TARGET}.rustflags=['-Ctarget-feature=+simd128']"))
        .arg("--message-format=json-render-diagnostics")
        .arg("--manifest-path")
        .arg(Path::new(HERE).join("engine/Cargo.toml"))
        .stderr(Stdio::inherit())
        .output()
        .context("cannot run cargo")?;
    ensure!(output.status.success(), "the engine did not compile");

    for message in serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>() {
        let message = message?;
        let files = message["filenames"].as_array().into_iter().flatten();
        if let Some(wasm) = files.filter_map(Value::as_str).find(|name| name.ends_with(".wasm")) {
            return Ok(wasm.into());
        }
    }
    anyhow::bail!("cargo made no wasm file")
}
