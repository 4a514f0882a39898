//! The files in a folder or a zip, and in the zips inside it. Nothing is unpacked onto the disk.

use std::fs::File;
use std::io::{BufReader, Cursor, Read};
use std::path::{Path, PathBuf};

use itertools::Itertools;
use typed_index_collections::TiVec;
use zip::ZipArchive;

use super::web_page::shown_text;
use crate::class::ids::FileId;
use crate::format::{Error, text};
use crate::search::Control;
use crate::system::files;
use crate::system::memory::MIB;

/// A larger answer is not read. The longest real ones take about 1 MiB.
const MAX_ANSWER_BYTES: usize = 4 * MIB;
const MAX_FILES: usize = 200_000;
/// For the zips inside the download: the size of one, how deep they lie in each other, and all that
/// they hold.
const MAX_INNER_ZIP_BYTES: usize = 64 * MIB;
const MAX_NESTING: usize = 2;
const MAX_UNPACKED_BYTES: usize = 256 * MIB;

enum Content {
    OnDisk(PathBuf),
    /// An entry of the download, if that is a zip.
    Entry(usize),
    /// The bytes, or in words why they cannot be had.
    Unpacked(Result<Vec<u8>, String>),
}

impl Content {
    fn checksum_on_disk(&self) -> Option<u32> {
        let Self::OnDisk(path) = self else {
            return None;
        };
        let start = File::open(path).ok()?.take(MAX_INNER_ZIP_BYTES as u64);
        let mut reader = flate2::CrcReader::new(start);
        std::io::copy(&mut reader, &mut std::io::sink()).ok()?;
        Some(reader.crc().sum())
    }
}

pub(crate) struct Download {
    /// Each file's path, with `/` between its parts. A student's zip counts as a folder.
    pub(crate) paths: TiVec<FileId, String>,
    /// The folders at the top that hold nothing.
    pub(crate) empty_folders: Vec<String>,
    contents: TiVec<FileId, Content>,
    /// Each file's CRC-32, where a zip states it.
    checksums: TiVec<FileId, Option<u32>>,
    zip: Option<ZipArchive<BufReader<File>>>,
    /// The bytes that have been unpacked from students' zips so far.
    unpacked: usize,
}

fn larger_than(most: usize) -> String {
    format!("it is larger than {} MiB", most / MIB)
}

fn read_up_to(stream: impl Read, most: usize) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    stream
        .take(most as u64 + 1)
        .read_to_end(&mut bytes)
        .map_err(|error| format!("it cannot be read: {error}"))?;
    if bytes.len() > most {
        Err(larger_than(most))
    } else {
        Ok(bytes)
    }
}

fn entry_bytes<R: Read + std::io::Seek>(
    zip: &mut ZipArchive<R>,
    number: usize,
    most: usize,
) -> Result<Vec<u8>, String> {
    read_up_to(
        zip.by_index(number)
            .map_err(|error| format!("it cannot be unpacked: {error}"))?,
        most,
    )
}

fn stated_checksum<R: Read + std::io::Seek>(zip: &ZipArchive<R>, number: usize) -> Option<u32> {
    Some(zip.metadata().entry(number).ok()?.crc32())
}

/// The number and the path of each file in a zip.
fn entries<R: Read + std::io::Seek>(zip: &ZipArchive<R>) -> Vec<(usize, String)> {
    let named = (0..zip.len())
        .filter_map(|number| Some((number, zip.name_for_index(number)?.ok()?.replace('\\', "/"))));
    named
        .filter(|(_, name)| !name.ends_with('/'))
        .map(|(number, name)| (number, name.trim_start_matches("./").to_owned()))
        .collect()
}

fn is_zip(path: &str) -> bool {
    files::extension(path.as_ref()) == "zip" && !is_hidden(path)
}

/// Whether a file is one that an operating system or a tool leaves behind.
pub(crate) fn is_hidden(path: &str) -> bool {
    path.split('/').any(|part| {
        part.starts_with('.') && part != ".."
            || ["__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"].contains(&part)
    })
}

/// What is handed in beside an answer: programs, and copies of the puzzles.
const PROGRAMS: &str = "py pyc java class jar c cc cpp h hpp rs js ts go rb cs m sh bat exe o \
    ipynb mb ron rhai toml lock";

pub(crate) fn is_program(path: &str) -> bool {
    PROGRAMS
        .split(' ')
        .contains(&files::extension(path.as_ref()).as_str())
}

impl Download {
    /// Lists the files. Links are not followed.
    pub(crate) fn open(path: &Path, control: &Control) -> Result<Self, Error> {
        let mut download = Self {
            paths: TiVec::new(),
            empty_folders: Vec::new(),
            contents: TiVec::new(),
            checksums: TiVec::new(),
            zip: None,
            unpacked: 0,
        };
        let listed = if path.is_dir() {
            download.list_folder(path, control)
        } else {
            download.list_zip(path, control)
        };
        listed
            .map(|()| download)
            .map_err(|error| error.in_file(path))
    }

    fn list_folder(&mut self, folder: &Path, control: &Control) -> Result<(), Error> {
        let entries = walkdir::WalkDir::new(folder)
            .min_depth(1)
            .sort_by_file_name()
            .into_iter()
            .filter_entry(|entry| entry.file_name() != ".git");
        for entry in entries.take_while(|_| !control.is_cancelled()) {
            let entry =
                entry.map_err(|error| Error::new(format!("it cannot be listed: {error}")))?;
            let path = itertools::join(
                entry
                    .path()
                    .strip_prefix(folder)
                    .unwrap_or(entry.path())
                    .iter()
                    .map(|part| part.display()),
                "/",
            );
            if entry.file_type().is_file() {
                self.add(path, Content::OnDisk(entry.into_path()), None, 0)?;
            } else if !entry.file_type().is_dir() {
                self.add(
                    path,
                    Content::Unpacked(Err(
                        "it is a link or a device, which is not followed".to_owned()
                    )),
                    None,
                    0,
                )?;
            } else if entry.depth() == 1
                && std::fs::read_dir(entry.path()).is_ok_and(|mut inside| {
                    inside.all(|file| {
                        file.is_ok_and(|file| is_hidden(&file.file_name().to_string_lossy()))
                    })
                })
            {
                self.empty_folders
                    .extend((!is_hidden(&path)).then_some(path));
            }
        }
        Ok(())
    }

    fn list_zip(&mut self, path: &Path, control: &Control) -> Result<(), Error> {
        let file = File::open(path).map_err(|error| Error::io("it cannot be read", &error))?;
        let zip = ZipArchive::new(BufReader::new(file)).map_err(|error| {
            Error::new(format!("it is neither a folder nor a whole zip: {error}"))
        })?;
        let entries = entries(&zip);
        let checksums = entries
            .iter()
            .map(|&(number, _)| stated_checksum(&zip, number))
            .collect_vec();
        self.zip = Some(zip);
        entries
            .into_iter()
            .zip(checksums)
            .take_while(|_| !control.is_cancelled())
            .try_for_each(|((number, path), checksum)| {
                self.add(path, Content::Entry(number), checksum, 0)
            })
    }

    /// Adds a file, or if it is a zip, the files in it.
    fn add(
        &mut self,
        path: String,
        mut content: Content,
        mut checksum: Option<u32>,
        nesting: usize,
    ) -> Result<(), Error> {
        if is_zip(&path) {
            checksum = checksum.or_else(|| content.checksum_on_disk());
            let bytes = if nesting < MAX_NESTING {
                self.bytes(&content, MAX_INNER_ZIP_BYTES)
            } else {
                Err(format!("it is a zip inside {MAX_NESTING} others"))
            };
            match bytes.and_then(|bytes| {
                ZipArchive::new(Cursor::new(bytes))
                    .map_err(|error| format!("it cannot be unpacked: {error}"))
            }) {
                Ok(zip) if entries(&zip).iter().all(|(_, name)| is_hidden(name)) => {
                    content = Content::Unpacked(Err(
                        "its zip is empty, or holds only hidden files".to_owned()
                    ))
                }
                Ok(zip) => return self.add_zip(&path, zip, nesting + 1),
                Err(why) => content = Content::Unpacked(Err(why)),
            }
        }
        if self.paths.len() == MAX_FILES {
            return Err(Error::new("it holds more than 200,000 files"));
        }
        self.paths.push(path);
        self.contents.push(content);
        self.checksums.push(checksum);
        Ok(())
    }

    fn add_zip(
        &mut self,
        path: &str,
        mut zip: ZipArchive<Cursor<Vec<u8>>>,
        nesting: usize,
    ) -> Result<(), Error> {
        // Each zip has a limit of its own, so that one student's cannot use up the limit on all.
        let room = (self.unpacked + MAX_INNER_ZIP_BYTES).min(MAX_UNPACKED_BYTES);
        for (number, name) in entries(&zip) {
            let most = if is_zip(&name) {
                MAX_INNER_ZIP_BYTES
            } else {
                MAX_ANSWER_BYTES
            };
            let size = zip.by_index_raw(number).map_or(0, |entry| entry.size());
            let bytes = if is_program(&name) || is_hidden(&name) {
                Ok(Vec::new())
            } else if size > most as u64 {
                Err(larger_than(most))
            } else if self.unpacked >= room {
                Err("its zip holds too much: unpack it, and keep the answers".to_owned())
            } else {
                entry_bytes(&mut zip, number, most)
                    .inspect(|bytes| self.unpacked += bytes.len())
                    .inspect_err(|_| self.unpacked += MIB)
            };
            let checksum = stated_checksum(&zip, number);
            self.add(
                format!("{path}/{name}"),
                Content::Unpacked(bytes),
                checksum,
                nesting,
            )?;
        }
        Ok(())
    }

    fn bytes(&mut self, content: &Content, most: usize) -> Result<Vec<u8>, String> {
        match (content, &mut self.zip) {
            (Content::OnDisk(path), _) => read_up_to(
                File::open(path).map_err(|error| format!("it cannot be read: {error}"))?,
                most,
            ),
            (&Content::Entry(number), Some(zip)) => entry_bytes(zip, number, most),
            (Content::Unpacked(bytes), _) => bytes.clone(),
            (Content::Entry(_), None) => Ok(Vec::new()),
        }
    }

    /// A number that tells a file from another of the same name.
    pub(crate) fn checksum(&self, file: FileId) -> u32 {
        self.checksums[file]
            .or_else(|| self.contents[file].checksum_on_disk())
            .unwrap_or(0)
    }

    /// An answer's text, or in words why it has none. A web page gives the text that it shows.
    pub(crate) fn text(&mut self, file: FileId) -> Result<String, String> {
        let text = self.source(file, MAX_ANSWER_BYTES)?;
        Ok(match files::extension(self.paths[file].as_ref()).as_str() {
            "html" | "htm" => shown_text(&text),
            _ => text,
        })
    }

    /// The text of a course system's own file, as it is written. It may be larger than an answer.
    pub(crate) fn system_text(&mut self, file: FileId) -> Option<String> {
        self.source(file, MAX_INNER_ZIP_BYTES).ok()
    }

    /// The markup of a web page that holds an answer.
    pub(crate) fn markup(&mut self, file: FileId) -> Option<String> {
        self.source(file, MAX_ANSWER_BYTES).ok()
    }

    fn source(&mut self, file: FileId, most: usize) -> Result<String, String> {
        let contents = std::mem::take(&mut self.contents);
        let bytes = self.bytes(&contents[file], most);
        self.contents = contents;
        let bytes = bytes?;
        let is_document = bytes.starts_with(b"%PDF") || bytes.starts_with(br"{\rtf");
        let text = text::decode(&bytes).ok().filter(|_| !is_document);
        text.ok_or_else(|| "it is not plain text".to_owned())
    }
}
