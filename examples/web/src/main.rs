//! Builds the page that plays every game in the browser, and serves it on loopback.

mod build;
mod script;
mod serve;
mod shrink;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Parser;

use crate::build::Site;
use crate::serve::Listener;

/// Builds the page that plays every game in the browser, and serves it on 127.0.0.1.
#[derive(Parser)]
struct Args {
    /// The port to listen on. With 0, the system picks a free one.
    #[arg(long, default_value_t = 8000)]
    port: u16,
    /// Write the page into this folder, for any static host, and do not serve it.
    #[arg(long, value_name = "FOLDER", conflicts_with = "port")]
    out: Option<PathBuf>,
    /// Shrink nothing: keep the names of the wasm's functions, the comments and the types.
    #[arg(long)]
    plain: bool,
}

fn main() -> ExitCode {
    match run(Args::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(args: Args) -> Result<()> {
    if let Some(folder) = args.out {
        write(&build::site(args.plain)?, &folder)?;
        println!("The page is in {}", folder.display());
        return Ok(());
    }
    // A port that is taken should be known before the build, which takes a while.
    let listener = Listener::bind(args.port)?;
    let site = build::site(args.plain)?;
    println!("Play at http://{}/", listener.address);
    listener.serve(&site);
    Ok(())
}

fn write(site: &Site, folder: &Path) -> Result<()> {
    fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
    for (name, contents) in site {
        let path = folder.join(name);
        fs::write(&path, contents).with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}
