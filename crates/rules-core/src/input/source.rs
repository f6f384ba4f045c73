//! What the first bytes of a file decide: it is refused, converted as a whole, or passed on.

use alloc::format;
use alloc::vec::Vec;
use std::io::{self, Cursor, Read};

#[cfg(feature = "encodings")]
use super::encoding::{Decoder, Encoding};

/// How much of a file is looked at to tell what it is.
const SAMPLE: usize = 256;

const SIGNATURES: [(&[u8], &str); 9] = [
    (b"\x1f\x8b", "compressed with gzip"),
    (b"BZh91AY", "compressed with bzip2"),
    (b"\x28\xb5\x2f\xfd", "compressed with zstd"),
    (b"\x50\x2a\x4d\x18", "compressed with zstd"),
    (b"\xfd7zXZ", "compressed with xz"),
    (b"7z\xbc\xaf", "a 7z archive"),
    (b"PK\x03\x04", "a zip archive"),
    (b"\xff\xfe\0\0", "UTF-32"),
    (b"\0\0\xfe\xff", "UTF-32"),
];

/// The bytes of a file, in UTF-8 if its encoding is known.
#[derive(Debug)]
pub(super) struct Source<R> {
    input: R,
    has_started: bool,
    /// Bytes to hand out before reading more.
    ready: Cursor<Vec<u8>>,
    #[cfg(feature = "encodings")]
    pub(super) named: Option<Encoding>,
    #[cfg(feature = "encodings")]
    decoder: Option<Decoder>,
}

impl<R: Read> Source<R> {
    pub(super) const fn new(input: R) -> Self {
        Self {
            input,
            has_started: false,
            ready: Cursor::new(Vec::new()),
            #[cfg(feature = "encodings")]
            named: None,
            #[cfg(feature = "encodings")]
            decoder: None,
        }
    }

    fn start(&mut self) -> io::Result<()> {
        // One read, not a full sample: the other end may be a person or a program that waits for
        // the answer to its first line.
        let sample = self.ready.get_mut();
        let mut chunk = [0; SAMPLE];
        while sample.len() < 4 && !sample.ends_with(b"\n") {
            match self.input.read(&mut chunk)? {
                0 => break,
                count => sample.extend_from_slice(&chunk[..count]),
            }
        }
        if let Some((_, what)) = SIGNATURES.iter().find(|(start, _)| sample.starts_with(start)) {
            return Err(refusal(what));
        }
        #[cfg(feature = "encodings")]
        if let Some(encoding) = Encoding::of_file(sample, self.named) {
            if !encoding.is_utf_16() {
                refuse_binary(sample)?;
            }
            *sample = self.decoder.insert(Decoder::new(encoding)).convert(sample)?;
            return Ok(());
        }
        refuse_binary(sample)
    }
}

impl<R: Read> Read for Source<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if !self.has_started {
            self.start()?;
            self.has_started = true;
        }
        let count = self.ready.read(buffer)?;
        if count > 0 {
            return Ok(count);
        }
        #[cfg(feature = "encodings")]
        if let Some(decoder) = &mut self.decoder {
            self.ready = Cursor::new(decoder.read(&mut self.input, buffer)?);
            return self.ready.read(buffer);
        }
        self.input.read(buffer)
    }
}

fn refuse_binary(sample: &[u8]) -> io::Result<()> {
    let is_control = |byte: &&u8| matches!(byte, 0..=8 | 0x0e..=0x19 | 0x1c..=0x1f);
    if sample.iter().filter(is_control).count() * 20 > sample.len() {
        return Err(refusal(if cfg!(feature = "encodings") {
            "binary"
        } else {
            "binary or UTF-16"
        }));
    }
    Ok(())
}

fn refusal(what: &str) -> io::Error {
    let wanted = if cfg!(feature = "encodings") { "UTF-8, UTF-16 or Latin-1" } else { "UTF-8" };
    let message = format!("the file is {what}, not plain text in {wanted}");
    io::Error::new(io::ErrorKind::InvalidData, message)
}
