//! Files compressed with gzip or zstd. Either may be several compressed parts in a row.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use flate2::bufread::GzDecoder;
use ruzstd::decoding::errors::{FrameDecoderError, ReadFrameHeaderError};
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};

use super::Input;

/// What `input` holds, if its first bytes are those of gzip or zstd, and otherwise `input` itself.
pub(super) fn decompressed(mut input: Input<'_>) -> io::Result<Input<'_>> {
    let mut head = Vec::new();
    input.by_ref().take(4).read_to_end(&mut head)?;
    let whole: Input<'_> = Box::new(Cursor::new(head.clone()).chain(input));
    Ok(match head[..] {
        [0x1f, 0x8b, ..] => {
            Box::new(Named("gzip", Gzip(Some(GzDecoder::new(BufReader::new(whole))))))
        }
        // A frame, or a skippable frame (RFC 8878, section 3.1).
        [0x28, 0xb5, 0x2f, 0xfd] | [0x50..=0x5f, 0x2a, 0x4d, 0x18] => Box::new(Named(
            "zstd",
            Zstd { input: BufReader::new(whole), frame: FrameDecoder::new() },
        )),
        _ => whole,
    })
}

/// A decoder whose errors name its kind of compression.
struct Named<R>(&'static str, R);

impl<R: Read> Read for Named<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Self(kind, decoder) = self;
        if buffer.is_empty() {
            return Ok(0);
        }
        decoder.read(buffer).map_err(|error| {
            io::Error::new(error.kind(), format!("cannot decompress the {kind} data: {error}"))
        })
    }
}

/// The present member, or `None` after the last.
struct Gzip<'a>(Option<GzDecoder<BufReader<Input<'a>>>>);

impl Read for Gzip<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.0 {
            let length = member.read(buffer)?;
            if length > 0 {
                return Ok(length);
            }
            let has_next = pass_padding(member.get_mut())?;
            self.0 =
                self.0.take().filter(|_| has_next).map(|last| GzDecoder::new(last.into_inner()));
        }
        Ok(0)
    }
}

/// Tapes and some archivers pad a file with zeros. Returns whether anything follows them.
fn pass_padding(input: &mut impl BufRead) -> io::Result<bool> {
    loop {
        let bytes = input.fill_buf()?;
        let zeros = bytes.iter().take_while(|&&byte| byte == 0).count();
        if zeros == 0 {
            return Ok(!bytes.is_empty());
        }
        input.consume(zeros);
    }
}

struct Zstd<'a> {
    input: BufReader<Input<'a>>,
    frame: FrameDecoder,
}

impl Zstd<'_> {
    fn start_frame(&mut self) -> io::Result<()> {
        match self.frame.reset(&mut self.input) {
            Err(FrameDecoderError::ReadFrameHeaderError(ReadFrameHeaderError::SkipFrame {
                length,
                ..
            })) => {
                let skipped =
                    io::copy(&mut self.input.by_ref().take(length.into()), &mut io::sink())?;
                if skipped < length.into() {
                    Err(io::ErrorKind::UnexpectedEof.into())
                } else {
                    Ok(())
                }
            }
            other => other.map_err(io::Error::other),
        }
    }
}

impl Read for Zstd<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.frame.can_collect() == 0 {
            if !self.frame.is_finished() {
                let block = BlockDecodingStrategy::UptoBlocks(1);
                self.frame.decode_blocks(&mut self.input, block).map_err(io::Error::other)?;
                continue;
            }
            let stated = self.frame.get_checksum_from_data();
            if stated.is_some() && stated != self.frame.get_calculated_checksum() {
                return Err(io::Error::other("the checksum is wrong"));
            }
            if self.input.fill_buf()?.is_empty() {
                return Ok(0);
            }
            self.start_frame()?;
        }
        self.frame.read(buffer)
    }
}
