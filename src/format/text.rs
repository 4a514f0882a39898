//! From a file to plain text, whatever its encoding and line ends. Every format is read through here.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::Error;
use crate::system::memory::MIB;

pub(super) const MAX_BYTES: usize = 64 * MIB;

const MAX_STRAY_BYTES: usize = 8 * MIB;
const NOT_TEXT: &str = "this is binary data, not text: save it as UTF-8 text";

fn too_large() -> Error {
    Error::new("it is too large: the limit is 64 MiB")
}

/// The bytes of a file or a pipe.
pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>, Error> {
    let facts = fs::metadata(path).map_err(unreadable)?;
    if facts.is_dir() {
        return Err(Error::new("it is a folder, not a file"));
    }
    #[cfg(unix)]
    if !facts.is_file() && !std::os::unix::fs::FileTypeExt::is_fifo(&facts.file_type()) {
        return Err(Error::new("it is a device, not a text file"));
    }
    if facts.len() > MAX_BYTES as u64 {
        return Err(too_large());
    }
    read_into(
        Vec::with_capacity(facts.len() as usize + 1),
        File::open(path).map_err(unreadable)?,
    )
}

/// The bytes of a stream, which may never end.
pub(crate) fn read_limited(stream: impl Read) -> Result<Vec<u8>, Error> {
    read_into(Vec::new(), stream)
}

fn read_into(mut bytes: Vec<u8>, stream: impl Read) -> Result<Vec<u8>, Error> {
    let mut limited = stream.take(MAX_BYTES as u64 + 1);
    limited.read_to_end(&mut bytes).map_err(unreadable)?;
    match bytes.len() {
        ..=MAX_BYTES => Ok(bytes),
        _ => Err(too_large()),
    }
}

fn unreadable(error: std::io::Error) -> Error {
    Error::io("it cannot be read", &error)
}

/// The text, with `\n` for every line end.
pub(crate) fn decode(bytes: &[u8]) -> Result<String, Error> {
    if bytes.len() > MAX_BYTES {
        return Err(too_large());
    }
    let (marked, mark) = Encoding::for_bom(bytes).unzip();
    let body = &bytes[mark.unwrap_or(0)..];
    let encoding = marked.unwrap_or_else(|| match body {
        [1..=255, 0, _, 0, ..] => UTF_16LE,
        [0, 1..=255, 0, _, ..] => UTF_16BE,
        _ if std::str::from_utf8(body).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    });
    let is_stray = |byte: &&u8| !byte.is_ascii();
    // Each of these would take up to three bytes once decoded, and no text in a puzzle file has so many.
    if encoding != UTF_8 && body.iter().filter(is_stray).count() > MAX_STRAY_BYTES {
        return Err(Error::new(NOT_TEXT));
    }
    let (decoded, broken) = match encoding.decode_without_bom_handling_and_without_replacement(body)
    {
        Some(decoded) => (decoded, false),
        None => (
            encoding
                .decode_without_bom_handling(&body[..body.len().min(MAX_STRAY_BYTES)])
                .0,
            true,
        ),
    };
    let mut text = decoded.into_owned();
    // Old editors end a file with Ctrl-Z, and some copies pad it with zeroes.
    text.truncate(text.trim_end_matches(['\x1a', '\0']).len());
    let mut bytes = text.into_bytes();
    let mut previous = 0;
    bytes.retain_mut(|byte| {
        let is_second_half = std::mem::replace(&mut previous, *byte) == b'\r' && *byte == b'\n';
        *byte = if *byte == b'\r' { b'\n' } else { *byte };
        !is_second_half
    });
    let text = String::from_utf8(bytes).map_err(Error::new)?;
    let is_fault = |letter: char| {
        letter.is_ascii_control() && !letter.is_whitespace() || broken && letter == '\u{fffd}'
    };
    match text.find(is_fault) {
        Some(at) => Err(Error::at(line_of(&text, at), NOT_TEXT)),
        None if broken => Err(Error::new(NOT_TEXT)),
        None => Ok(text),
    }
}

/// Any white space, and the invisible marks that copying from a web page leaves.
pub(crate) fn is_space(letter: char) -> bool {
    letter.is_whitespace()
        || ('\u{200b}'..='\u{200f}').contains(&letter)
        || "\u{2060}\u{feff}\u{ad}".contains(letter)
}

/// The line that a byte is on, counted from 1.
pub(super) fn line_of(text: &str, offset: usize) -> usize {
    text.bytes()
        .take(offset)
        .filter(|&byte| byte == b'\n')
        .count()
        + 1
}

/// The lines that are not blank, trimmed, with their numbers.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..)
        .zip(text.lines().map(|line| line.trim_matches(is_space)))
        .filter(|(_, line)| !line.is_empty())
}

/// What follows `prefix` in any letter case, and any spaces after it.
pub(super) fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start
        .eq_ignore_ascii_case(prefix)
        .then(|| rest.trim_start_matches(is_space))
}

/// The start of some text, for quoting in a message.
pub(crate) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(48) {
        Some((end, _)) => format!("`{}…`", &text[..end]),
        None => format!("`{text}`"),
    }
}

/// A program's output without the codes that colour it on a terminal.
pub(crate) fn without_colours(bytes: &[u8]) -> Vec<u8> {
    let mut parts = bytes.split(|&byte| byte == 0x1b);
    let mut plain = parts.next().unwrap_or_default().to_vec();
    for part in parts {
        let code = part
            .iter()
            .skip(1)
            .take_while(|&&byte| byte.is_ascii_digit() || byte == b';')
            .count();
        match (part.first(), part.get(1 + code)) {
            (Some(b'['), Some(b'm' | b'K')) => plain.extend(&part[2 + code..]),
            _ => plain.extend([0x1b].iter().chain(part)),
        }
    }
    plain
}
