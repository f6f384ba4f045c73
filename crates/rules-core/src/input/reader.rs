//! Turning a file's bytes into bytes that [`decode`](super::decode) reads.

use alloc::string::String;
use alloc::vec::Vec;
use std::io::{self, Read};

#[cfg(feature = "encodings")]
use super::encoding::{Decoder, Encoding};
use super::identify::{Units, identify};

/// How much of a file is looked at to tell what it is.
const SAMPLE: usize = 256;

/// How much is converted at once.
const CHUNK: u64 = 16 << 10;

/// A reader that drops a byte order mark and turns UTF-16 into UTF-8. Other bytes pass unchanged,
/// for [`decode`](super::decode), unless their encoding is named.
///
/// Reading fails with [`io::ErrorKind::InvalidData`] if the input is compressed or binary.
#[derive(Debug)]
pub struct TextReader<R> {
    inner: R,
    /// Unknown until the first read.
    units: Option<Units>,
    mark_length: usize,
    #[cfg(feature = "encodings")]
    decoder: Option<Decoder>,
    /// Bytes to hand out before reading more, from `served` on.
    ready: Vec<u8>,
    served: usize,
    /// Bytes that are read but not yet converted.
    raw: Vec<u8>,
}

impl<R: Read> TextReader<R> {
    /// Wraps a reader. Nothing is read yet.
    pub const fn new(inner: R) -> Self {
        Self {
            inner,
            units: None,
            mark_length: 0,
            #[cfg(feature = "encodings")]
            decoder: None,
            ready: Vec::new(),
            served: 0,
            raw: Vec::new(),
        }
    }

    /// Wraps a reader whose text is in `encoding`, and gives UTF-8. Any reader of the family can
    /// read from the result.
    ///
    /// A byte order mark overrules `encoding`. Bytes that are not valid in it are an error.
    ///
    /// ```
    /// use rules_core::input::TextReader;
    ///
    /// let reader = TextReader::with_encoding(&b"\xd2\xe0\xeb\xfc"[..], "windows-1251".parse()?);
    /// assert_eq!(std::io::read_to_string(reader)?, "Таль");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[cfg(feature = "encodings")]
    pub fn with_encoding(inner: R, encoding: Encoding) -> Self {
        Self { decoder: Some(Decoder::new(encoding)), ..Self::new(inner) }
    }

    /// The bytes that were dropped from the start of the input.
    #[doc(hidden)]
    pub const fn mark_length(&self) -> usize {
        self.mark_length
    }

    fn start(&mut self) -> io::Result<Units> {
        // One read, not a full sample: the other end may be a person or a program that waits for
        // the answer to its first line.
        let mut chunk = [0; SAMPLE];
        while self.raw.len() < 4 && !self.raw.ends_with(b"\n") {
            match self.inner.read(&mut chunk)? {
                0 => break,
                count => self.raw.extend_from_slice(&chunk[..count]),
            }
        }
        #[cfg(feature = "encodings")]
        let named = self.decoder.as_ref().and_then(Decoder::units);
        #[cfg(not(feature = "encodings"))]
        let named = None;
        let (units, mark_length) = identify(&self.raw, named)?;
        self.raw.drain(..mark_length);
        self.mark_length = mark_length;
        self.units = Some(units);
        Ok(units)
    }

    /// Adds to `raw`, and tells whether the input has ended.
    fn read_chunk(inner: &mut R, raw: &mut Vec<u8>) -> io::Result<bool> {
        Ok(inner.take(CHUNK).read_to_end(raw)? == 0)
    }

    /// The next piece of a text in UTF-16, which is empty only at its end.
    fn convert_utf16(&mut self, read_unit: fn([u8; 2]) -> u16) -> io::Result<Vec<u8>> {
        loop {
            let at_end = Self::read_chunk(&mut self.inner, &mut self.raw)?;
            let (pairs, _) = self.raw.as_chunks();
            let mut units: Vec<u16> = pairs.iter().copied().map(read_unit).collect();
            let ends_in_high_surrogate = matches!(units.last(), Some(0xd800..0xdc00));
            if ends_in_high_surrogate && !at_end {
                units.pop();
            }
            self.raw.drain(..units.len() * 2);
            if at_end && units.is_empty() && !self.raw.is_empty() {
                let message = "the UTF-16 text ends in the middle of a character";
                return Err(io::Error::new(io::ErrorKind::InvalidData, message));
            }
            if at_end || !units.is_empty() {
                return Ok(String::from_utf16_lossy(&units).into_bytes());
            }
        }
    }

    /// The next piece of a text in bytes, or `None` if the input can be passed on as it is.
    fn convert_bytes(&mut self) -> io::Result<Option<Vec<u8>>> {
        #[cfg(feature = "encodings")]
        if let Some(decoder) = &mut self.decoder
            && self.mark_length == 0
        {
            loop {
                let at_end = Self::read_chunk(&mut self.inner, &mut self.raw)?;
                let text = decoder.convert(&self.raw, at_end)?;
                self.raw.clear();
                if at_end || !text.is_empty() {
                    return Ok(Some(text));
                }
            }
        }
        if self.raw.is_empty() {
            return Ok(None);
        }
        Ok(Some(core::mem::take(&mut self.raw)))
    }
}

impl<R: Read> Read for TextReader<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let units = match self.units {
            Some(units) => units,
            None => self.start()?,
        };
        if self.served == self.ready.len() {
            self.ready = match units {
                Units::Utf16(read_unit) => self.convert_utf16(read_unit)?,
                Units::Bytes => match self.convert_bytes()? {
                    Some(text) => text,
                    None => return self.inner.read(buffer),
                },
            };
            self.served = 0;
        }
        let count = (&self.ready[self.served..]).read(buffer)?;
        self.served += count;
        Ok(count)
    }
}
