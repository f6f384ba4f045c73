//! Reading a range of bytes from a PGN or PDN file.
//!
//! Each end of the range moves forward to the next place where a game surely starts. Two ranges that
//! meet still meet afterwards, so no game is lost or read twice, even where a start is passed over.

use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::ops::Range;

use super::{FileFormat, ReadOptions, Reader, SAMPLE, format, sample};
use crate::{Error, Games};

const RESULTS: [&str; 8] = ["1-0", "0-1", "1/2-1/2", "*", "2-0", "0-2", "1-1", "0-0"];

/// How much of a line is held at a time, and how far a comment is followed.
const REACH: u64 = 1 << 20;

impl Games {
    /// As [`read`](Self::read), for a range of bytes in a plain PGN or PDN file. Ranges that cover the
    /// file give each game once, so machines can share a database out. Games and lines are numbered from
    /// the first game of the part.
    ///
    /// ```
    /// use std::io::Cursor;
    ///
    /// use rules_games::{Games, ReadOptions};
    ///
    /// let games = Games::all();
    /// let file = "[White \"Ann\"]\n1. e4 *\n\n[White \"Bob\"]\n1. d4 *\n";
    /// for (bytes, name) in [(0..10, "Ann"), (10..u64::MAX, "Bob")] {
    ///     let part = games.read_part(Cursor::new(file), bytes, &ReadOptions::default())?;
    ///     assert_eq!(part.map(|game| game.check().names.concat()).collect::<Vec<_>>(), [name]);
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As `read`, or if the file is compressed, in UTF-16 or of another format.
    pub fn read_part<'a>(
        &'a self,
        mut file: impl Read + Seek + Send + 'a,
        bytes: Range<u64>,
        options: &ReadOptions,
    ) -> Result<Reader<'a>, Error> {
        let refusal = || Error::UnknownFormat("only plain PGN or PDN can be read in parts".into());
        let mut head = Vec::new();
        file.rewind()?;
        file.by_ref().take(SAMPLE).read_to_end(&mut head)?;
        format::refuse_foreign(&head, &options.file_name)?;
        if head.contains(&0) || head.starts_with(&[0x28, 0xb5, 0x2f, 0xfd]) {
            return Err(refusal());
        }
        let format = self.detect(&sample(&head)?, options)?;
        if !matches!(format, FileFormat::Pgn | FileFormat::Pdn) {
            return Err(refusal());
        }
        let start = cut_after(&mut file, bytes.start)?;
        let end = cut_after(&mut file, bytes.end)?;
        file.seek(SeekFrom::Start(start))?;
        let part = Box::new(file.take(end.saturating_sub(start)));
        self.reader(format, options.decoded(part), options)
    }
}

/// The start of the first tag line that follows a result, on lines that begin after `offset`.
fn cut_after(file: &mut (impl Read + Seek), offset: u64) -> io::Result<u64> {
    let length = file.seek(SeekFrom::End(0))?;
    if offset == 0 || offset >= length {
        return Ok(offset.min(length));
    }
    let mut place = file.seek(SeekFrom::Start(offset))?;
    let mut lines = BufReader::new(file);
    let mut line = Vec::new();
    let mut is_whole = false;
    let mut follows_result = false;
    while lines.by_ref().take(REACH).read_until(b'\n', &mut line)? > 0 {
        let text = line.trim_ascii();
        if follows_result && is_tag(text) && !ends_comment(text, &mut lines)? {
            return Ok(place);
        }
        let has_end = line.ends_with(b"\n");
        follows_result =
            is_whole && has_end && if text.is_empty() { follows_result } else { ends_game(text) };
        is_whole = has_end;
        place += line.len() as u64;
        line.clear();
    }
    Ok(length)
}

fn is_tag(line: &[u8]) -> bool {
    matches!(line, [b'[', first, .., b'"', b']'] if first.is_ascii_alphabetic())
}

fn ends_game(line: &[u8]) -> bool {
    let last = line.rsplit(u8::is_ascii_whitespace).next().unwrap_or_default();
    let is_comment = line.starts_with(b"%") || line.contains(&b';');
    !is_comment && RESULTS.iter().any(|result| result.as_bytes() == last)
}

/// Whether the next brace closes a comment, as it does after a game that a comment quotes.
fn ends_comment(line: &[u8], rest: &mut BufReader<impl Read + Seek>) -> io::Result<bool> {
    let mut ahead = Vec::new();
    rest.by_ref().take(REACH).read_until(b'{', &mut ahead)?;
    rest.seek_relative(-(ahead.len() as i64))?;
    Ok(line.contains(&b'}') || ahead.contains(&b'}'))
}
