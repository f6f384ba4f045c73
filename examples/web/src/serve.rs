//! Serving the built page to this computer. It has no logic: any static host does as well.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::thread;
use std::time::Duration;

use anyhow::{Result, anyhow};

use crate::build::Site;

const MAX_REQUEST_BYTES: u64 = 64 << 10;
const PATIENCE: Duration = Duration::from_secs(60);

pub(crate) struct Listener {
    socket: TcpListener,
    pub(crate) address: SocketAddr,
}

impl Listener {
    pub(crate) fn bind(port: u16) -> Result<Self> {
        let socket = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|why| {
            anyhow!("cannot listen on 127.0.0.1:{port}: {why}. Choose another port with --port")
        })?;
        Ok(Self { address: socket.local_addr()?, socket })
    }

    /// Each connection gets a thread, since browsers open some that they never use. One that fails
    /// is dropped, and the browser says so.
    pub(crate) fn serve(&self, site: &Site) {
        thread::scope(|scope| {
            for stream in self.socket.incoming().flatten() {
                scope.spawn(move || answer(&stream, site));
            }
        });
    }
}

/// Files are looked up in memory, so no path can lead to anything else on the disk.
fn answer(mut stream: &TcpStream, site: &Site) -> io::Result<()> {
    let request = read_request(stream)?;
    let (status, name, contents) = match request.split([' ', '?']).collect::<Vec<_>>()[..] {
        ["GET", path, ..] => {
            let name = if path == "/" { "index.html" } else { path.trim_start_matches('/') };
            match site.get(name) {
                Some(contents) => ("200 OK", name, &contents[..]),
                None => ("404 Not Found", "", &b"not found"[..]),
            }
        }
        _ => ("501 Not Implemented", "", &[][..]),
    };
    let head = format!(
        "HTTP/1.1 {status}\r\nContent-Type: {}\r\nContent-Length: {}\r\n\
         Cache-Control: no-cache\r\nConnection: close\r\n\r\n",
        media_type(name),
        contents.len(),
    );
    stream.write_all(head.as_bytes())?;
    stream.write_all(contents)
}

/// Returns the first line. The headers are read too, or closing would reset the connection.
fn read_request(stream: &TcpStream) -> io::Result<String> {
    stream.set_read_timeout(Some(PATIENCE))?;
    let mut lines = BufReader::new(stream.take(MAX_REQUEST_BYTES)).split(b'\n');
    let first = lines.next().ok_or(io::ErrorKind::UnexpectedEof)??;
    for header in lines {
        if header?.trim_ascii().is_empty() {
            break;
        }
    }
    Ok(String::from_utf8_lossy(&first).into_owned())
}

fn media_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css",
        Some("js") => "text/javascript",
        Some("svg") => "image/svg+xml",
        Some("wasm") => "application/wasm",
        _ => "text/plain; charset=utf-8",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn get(address: &str, path: &str) -> String {
        let mut stream = TcpStream::connect(address).unwrap();
        write!(stream, "GET {path} HTTP/1.0\r\n\r\n").unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        response
    }

    #[test]
    fn only_the_files_of_the_page_are_served_whoever_else_is_connected() {
        let site = Site::from([("index.html".into(), "home".into()), ("a.wasm".into(), "".into())]);
        let listener = Listener::bind(0).unwrap();
        let address = listener.address.to_string();
        assert!(address.starts_with("127.0.0.1:"));
        thread::spawn(move || listener.serve(&site));
        let _unused: Vec<_> = (0..8).map(|_| TcpStream::connect(&address).unwrap()).collect();

        assert!(get(&address, "/?from=readme").ends_with("\r\n\r\nhome"));
        assert!(get(&address, "/a.wasm").contains("Content-Type: application/wasm"));
        assert!(get(&address, "/../Cargo.toml").starts_with("HTTP/1.1 404"));
    }

    #[test]
    fn a_taken_port_is_named() {
        let first = Listener::bind(0).unwrap();
        let address = first.address.to_string();
        let port = address.rsplit(':').next().unwrap().parse().unwrap();
        let refusal = Listener::bind(port).err().unwrap().to_string();
        assert!(refusal.contains(&address) && refusal.contains("--port"), "{refusal}");
    }
}
