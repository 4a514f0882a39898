//! Writes several files of a folder as one: all of them, or none.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::files;

/// A file's name, and what it is to hold.
pub(crate) type Content = (String, Vec<u8>);

/// The file or folder that could not be written, and why.
pub(crate) type Refusal = (PathBuf, io::Error);

/// Puts files in a folder, which need not exist yet, in place of any of the same names.
pub(crate) fn write(folder: &Path, contents: &[Content]) -> Result<(), Refusal> {
    write_by(folder, contents, |from, to| fs::rename(from, to))
}

/// All files are made in a draft folder before `put` moves any. Even that can fail, as on Windows for a file that
/// a spreadsheet has open, so what was replaced until then is put back.
fn write_by(
    folder: &Path,
    contents: &[Content],
    put: impl Fn(&Path, &Path) -> io::Result<()>,
) -> Result<(), Refusal> {
    let failed = |error| (folder.to_owned(), error);
    let absolute = std::path::absolute(folder).map_err(failed)?;
    let is_there = folder.is_dir();
    let beside = absolute.parent().filter(|_| !is_there).unwrap_or(&absolute);
    fs::create_dir_all(beside).map_err(failed)?;
    let mut draft = tempfile::Builder::new()
        .prefix(files::DRAFT_PREFIX)
        .tempdir_in(beside)
        .map_err(failed)?;
    let [new, old] = ["new", "old"].map(|name| draft.path().join(name));
    for part in [&new, &old] {
        fs::create_dir(part).map_err(failed)?;
    }
    for (name, bytes) in contents {
        let place = folder.join(name);
        keep_copy(&place, &old.join(name))
            .and_then(|()| files::write(&new.join(name), bytes))
            .map_err(|error| (place, error))?;
    }
    if !is_there {
        return put(&new, &absolute).map_err(failed);
    }
    for (done, (name, _)) in contents.iter().enumerate() {
        if let Err(mut error) = put(&new.join(name), &folder.join(name)) {
            let mut is_undone = true;
            for (name, _) in &contents[..done] {
                let undone = match old.join(name).exists() {
                    true => fs::rename(old.join(name), folder.join(name)),
                    false => fs::remove_file(folder.join(name)),
                };
                is_undone &= undone.is_ok();
            }
            if !is_undone {
                draft.disable_cleanup(true);
                let why = format!(
                    "{}, and not all of the earlier files could be put back. They are in {}",
                    error.kind(),
                    old.display()
                );
                error = io::Error::other(why);
            }
            return Err((folder.join(name), error));
        }
    }
    Ok(())
}

/// Copies the file at `place`, if there is one.
fn keep_copy(place: &Path, copy: &Path) -> io::Result<()> {
    match fs::metadata(place) {
        Ok(facts) if facts.is_file() => fs::copy(place, copy).map(drop),
        Ok(_) => Err(io::Error::other(
            "something of this name, which is not a file, is in the way",
        )),
        Err(_) => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_cannot_be_replaced_leaves_all_as_they_were() {
        let folder = tempfile::tempdir().unwrap();
        let folder = folder.path();
        let contents = |names: &[&str], text: &str| -> Vec<Content> {
            let content = |name: &&str| (name.to_string(), text.into());
            names.iter().map(content).collect()
        };
        write(folder, &contents(&["sheet", "key"], "old")).unwrap();
        let put = |from: &Path, to: &Path| match to.ends_with("key") {
            true => Err(io::ErrorKind::PermissionDenied.into()),
            false => fs::rename(from, to),
        };
        let new = contents(&["sheet", "added", "key"], "new");
        let (place, _) = write_by(folder, &new, put).unwrap_err();
        assert_eq!(place, folder.join("key"));
        assert_eq!(fs::read(folder.join("sheet")).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder).unwrap().count(), 2);

        write(folder, &new).unwrap();
        assert_eq!(fs::read(folder.join("sheet")).unwrap(), b"new");
        assert_eq!(fs::read_dir(folder).unwrap().count(), 3);
    }
}
