//! The seven-pair table on disk. It is built only on request, and trusted only if it checks out whole.
//!
//! The file is a line of text that names the format's version, the pairs and the depths; then the planes;
//! then an XXH3 checksum of each 8 MiB of each plane.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64;

use super::sweep::{Plane, plane_bytes};
use super::tables::{CACHED, Layer, Recipe, Sieve};
use crate::search::{Halt, Monitor, crew};
use crate::system::files;
use crate::system::memory::MIB;

const VERSION: u32 = 1;
const PIECE: usize = 8 * MIB;

/// What a quick look finds. The checksums are compared only when the table is loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum State {
    Missing,
    /// Cut short, or written by another version.
    Unusable,
    Present,
}

pub(crate) fn path() -> Option<PathBuf> {
    files::cache_folder().map(|folder| folder.join("globe-seven-pairs.table"))
}

/// The table's size, on disk and in memory.
pub(crate) fn bytes() -> usize {
    CACHED.bytes()
}

pub(crate) fn state() -> State {
    match path().map(|path| open(&CACHED, &path)) {
        Some(Ok(_)) => State::Present,
        Some(Err(error)) if error.kind() != io::ErrorKind::NotFound => State::Unusable,
        _ => State::Missing,
    }
}

/// Builds the table and saves it, unless a whole one is there already.
pub(crate) fn build(monitor: &mut Monitor) -> Result<(), Halt> {
    let path = path().ok_or_else(|| Halt::Failed("this account has no cache folder".to_owned()))?;
    let failed = |error: io::Error| Halt::Failed(format!("cannot write {}: {error}", path.display()));
    if bytes() > monitor.bytes_left() {
        return Err(Halt::Failed(format!("the table needs a memory limit of {} MiB", bytes().div_ceil(MIB))));
    }
    CACHED.built.forget();
    if load(monitor)?.is_some() {
        return Ok(());
    }
    // Find out that the folder cannot be written before the work, not after it.
    let folder = path.parent().unwrap_or(&path);
    fs::create_dir_all(folder).and_then(|()| tempfile::tempfile_in(folder)).map_err(failed)?;
    clear().map_err(failed)?;
    let sieve = monitor.setup("Building the table", |monitor| CACHED.build(monitor))?;
    let saved = monitor.setup("Saving the table", |monitor| write(&CACHED, &sieve, &path, monitor));
    saved.map_err(|error| error.downcast().unwrap_or_else(failed))
}

/// Deletes the table, and what a killed build left of one.
pub(crate) fn clear() -> io::Result<()> {
    CACHED.built.forget();
    let Some(path) = path() else { return Ok(()) };
    for entry in path.parent().and_then(|folder| fs::read_dir(folder).ok()).into_iter().flatten() {
        let found = entry?.path();
        if found == path || files::file_name(&found).starts_with(files::DRAFT_PREFIX) {
            fs::remove_file(found)?;
        }
    }
    Ok(())
}

/// The table, or `None` if there is no whole one.
pub(super) fn load(monitor: &mut Monitor) -> Result<Option<Arc<Sieve>>, Halt> {
    let Some(path) = path() else { return Ok(None) };
    let left = monitor.bytes_left();
    let loaded = monitor.setup("Loading the table", |monitor| {
        CACHED.built.get(bytes(), monitor, |monitor| read(&CACHED, &path, monitor))
    });
    match loaded {
        Err(Halt::Failed(_) | Halt::MemoryLimit) => {
            monitor.release(left - monitor.bytes_left());
            Ok(None)
        }
        other => other.map(Some),
    }
}

fn header(recipe: &Recipe) -> String {
    format!("Puzzlescope table {VERSION}: pairs {:?}, depths {:?}\n", recipe.pattern.0, recipe.depths)
}

fn write(recipe: &Recipe, sieve: &Sieve, path: &Path, monitor: &mut Monitor) -> io::Result<()> {
    files::write_with(path, |file| {
        file.write_all(header(recipe).as_bytes())?;
        let mut checksums = Vec::new();
        for (done, piece) in sieve.layers.iter().flat_map(|layer| layer.plane.chunks(PIECE)).enumerate() {
            monitor.setup_done((done * PIECE) as f32 / recipe.bytes() as f32);
            monitor.check().map_err(io::Error::other)?;
            file.write_all(piece)?;
            checksums.extend(xxh3_64(piece).to_le_bytes());
        }
        file.write_all(&checksums)
    })
}

/// The file's checksums, if its header and its length are right.
fn open(recipe: &Recipe, path: &Path) -> io::Result<Vec<u8>> {
    let (mut file, expected) = (File::open(path)?, header(recipe));
    let mut found = vec![0; expected.len()];
    file.read_exact(&mut found)?;
    let mut checksums = vec![0; 8 * recipe.depths.len() * plane_bytes(recipe.pattern).div_ceil(PIECE)];
    file.seek_relative(recipe.bytes() as i64)?;
    file.read_exact(&mut checksums)?;
    if found == expected.as_bytes() { Ok(checksums) } else { Err(io::ErrorKind::InvalidData.into()) }
}

/// The table is copied, not mapped, so that no later change to the file can reach a search.
fn read(recipe: &Recipe, path: &Path, monitor: &mut Monitor) -> Result<Sieve, Halt> {
    let failed = |error: io::Error| Halt::Failed(error.to_string());
    let checksums = open(recipe, path).map_err(failed)?;
    let planes = recipe.depths.clone().map(|_| monitor.zeroed(plane_bytes(recipe.pattern)));
    let mut planes: Vec<Plane> = planes.collect::<Result<_, _>>()?;
    let mut files: Vec<_> =
        (0..monitor.threads()).map(|_| File::open(path)).collect::<Result<_, _>>().map_err(failed)?;
    let mut end = header(recipe).len();
    let pieces = planes.iter_mut().flat_map(|plane| plane.chunks_mut(PIECE)).map(move |piece| {
        end += piece.len();
        (end - piece.len(), piece)
    });
    crew::share(
        monitor,
        &mut files,
        pieces.zip(checksums.chunks(8)),
        |file, ((start, piece), checksum), crew| {
            crew.monitor().setup_done(start as f32 / recipe.bytes() as f32);
            file.seek(SeekFrom::Start(start as u64)).and_then(|_| file.read_exact(piece)).map_err(failed)?;
            if xxh3_64(piece).to_le_bytes() == checksum {
                Ok(())
            } else {
                Err(failed(io::ErrorKind::InvalidData.into()))
            }
        },
    )?;
    let layers = recipe.depths.clone().zip(planes).map(|(depth, plane)| Layer::new(depth, plane)).collect();
    Ok(Sieve { pattern: recipe.pattern, layers })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::globe::tables::{MEDIUM, SMALL};

    #[test]
    fn a_saved_table_loads_only_while_every_byte_is_as_written() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("table");
        let monitor = &mut Monitor::default();
        let built = SMALL.build(monitor).unwrap();
        write(&SMALL, &built, &path, monitor).unwrap();
        let loaded = read(&SMALL, &path, monitor).unwrap();
        assert_eq!(loaded.layers.len(), built.layers.len());
        assert!(
            loaded.layers.iter().zip(&built.layers).all(|(a, b)| a.depth == b.depth && *a.plane == *b.plane)
        );
        assert!(read(&MEDIUM, &path, monitor).is_err(), "it is another table");

        let whole = fs::read(&path).unwrap();
        for at in [0, 18, 100, whole.len() / 2, whole.len() - 1] {
            let mut damaged = whole.clone();
            damaged[at] ^= 1;
            fs::write(&path, damaged).unwrap();
            assert!(read(&SMALL, &path, monitor).is_err(), "byte {at} is wrong");
            fs::write(&path, &whole[..at]).unwrap();
            assert!(read(&SMALL, &path, monitor).is_err(), "it ends at byte {at}");
        }
    }
}
