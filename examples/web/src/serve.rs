//! Serving the built page to this computer. It has no logic: any static host does as well.

use std::net::Ipv4Addr;

use anyhow::{Result, anyhow};
use tiny_http::{Header, Request, Response, Server};

use crate::build::Site;

pub(crate) struct Listener(Server);

impl Listener {
    pub(crate) fn bind(port: u16) -> Result<Self> {
        Server::http((Ipv4Addr::LOCALHOST, port)).map(Self).map_err(|why| {
            anyhow!("cannot listen on 127.0.0.1:{port}: {why}. Choose another port with --port")
        })
    }

    pub(crate) fn address(&self) -> String {
        self.0.server_addr().to_string()
    }

    pub(crate) fn serve(&self, site: &Site) {
        for request in self.0.incoming_requests() {
            if let Err(why) = answer(request, site) {
                eprintln!("cannot answer a request: {why}");
            }
        }
    }
}

/// Files are looked up in memory, so no path can lead to anything else on the disk.
fn answer(request: Request, site: &Site) -> std::io::Result<()> {
    let path = request.url().split('?').next().unwrap_or_default().trim_start_matches('/');
    let name = if path.is_empty() { "index.html" } else { path };
    let Some(contents) = site.get(name) else {
        return request.respond(Response::from_string("not found").with_status_code(404));
    };
    let response = Response::from_data(contents.as_slice())
        .with_header(header("Content-Type", media_type(name)))
        .with_header(header("Cache-Control", "no-cache"));
    request.respond(response)
}

fn header(name: &'static str, value: &'static str) -> Header {
    Header::from_bytes(name, value).expect("the headers here are ASCII")
}

fn media_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css",
        Some("js") => "text/javascript",
        Some("svg") => "image/svg+xml",
        Some("wasm") => "application/wasm",
        _ => "application/octet-stream",
    }
}

#[cfg(test)]
mod tests {
    use std::io::{Read, Write};
    use std::net::TcpStream;
    use std::thread;

    use super::*;

    fn get(address: &str, path: &str) -> String {
        let mut stream = TcpStream::connect(address).unwrap();
        write!(stream, "GET {path} HTTP/1.0\r\n\r\n").unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        response
    }

    #[test]
    fn only_the_files_of_the_page_are_served() {
        let site = Site::from([("index.html".into(), "home".into()), ("a.wasm".into(), "".into())]);
        let listener = Listener::bind(0).unwrap();
        let address = listener.address();
        assert!(address.starts_with("127.0.0.1:"));
        thread::spawn(move || listener.serve(&site));

        assert!(get(&address, "/?from=readme").ends_with("\r\n\r\nhome"));
        assert!(get(&address, "/a.wasm").contains("Content-Type: application/wasm"));
        assert!(get(&address, "/../Cargo.toml").starts_with("HTTP/1.0 404"));
    }

    #[test]
    fn a_taken_port_is_named() {
        let first = Listener::bind(0).unwrap();
        let address = first.address();
        let port = address.rsplit(':').next().unwrap().parse().unwrap();
        let refusal = Listener::bind(port).err().unwrap().to_string();
        assert!(refusal.contains(&address) && refusal.contains("--port"), "{refusal}");
    }
}
