//! Builds the page that plays every game in the browser, and serves it on loopback.

mod build;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow};
use clap::Parser;
use tiny_http::{Header, Response, Server};

use crate::build::Site;

/// Builds the page that plays every game in the browser, and serves it on 127.0.0.1.
#[derive(Parser)]
struct Args {
    /// The port to listen on. With 0, the system picks a free one.
    #[arg(long, default_value_t = 8000)]
    port: u16,
    /// Write the page into this folder, for any static host, and do not serve it.
    #[arg(long, value_name = "FOLDER", conflicts_with = "port")]
    out: Option<PathBuf>,
    /// Keep the names of the wasm's functions, for debugging.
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
    let server = Server::http(("127.0.0.1", args.port))
        .map_err(|error| anyhow!("cannot listen on port {}: {error}", args.port))?;
    let site = build::site(args.plain)?;
    println!("Play at http://{}/", server.server_addr());
    serve(&site, &server);
    Ok(())
}

fn serve(site: &Site, server: &Server) {
    for request in server.incoming_requests() {
        let name = match request.url().split('?').next() {
            Some("/") | None => "index.html",
            Some(path) => path.trim_start_matches('/'),
        };
        let mut response = match site.get(name) {
            Some(contents) => Response::from_data(contents.clone()),
            None => Response::from_string("not found").with_status_code(404),
        };
        if let Some(media_type) = mime_guess::from_path(name).first_raw()
            && let Ok(header) = Header::from_bytes("Content-Type", media_type)
        {
            response.add_header(header);
        }
        if let Err(error) = request.respond(response) {
            eprintln!("cannot answer a request: {error}");
        }
    }
}

fn write(site: &Site, folder: &Path) -> Result<()> {
    fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
    for (name, contents) in site {
        let path = folder.join(name);
        fs::write(&path, contents).with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}
