//! The user's work: the open puzzle with its history, the open script, and their own lesson.

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::files::disk::DiskFile;
use crate::explain::lesson::Lesson;
use crate::format::{self, Format, Source};
use crate::puzzle::{Draft, Puzzle, Script, ScriptError};
use crate::system::files;

/// The things that can be unsaved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) enum Work {
    Puzzle,
    Script,
    Lesson,
}

impl Work {
    pub(crate) const ALL: [Self; 3] = [Self::Puzzle, Self::Script, Self::Lesson];
}

/// Names a gesture, whose consecutive edits are undone together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stroke(pub(crate) u64);

#[derive(Clone, Debug)]
pub(crate) struct Document {
    draft: Draft,
    /// The draft as a puzzle, or what it lacks.
    puzzle: Result<Puzzle, String>,
    past: Vec<Draft>,
    future: Vec<Draft>,
    stroke: Option<Stroke>,
    /// The draft that could be had again without this document.
    saved: Option<Draft>,
    unsaved: bool,
    pub(crate) source: Option<Source>,
    /// The file, and its format if that can be written.
    pub(crate) file: Option<(DiskFile, Option<Format>)>,
}

impl Document {
    /// A draft that would be no loss.
    pub(crate) fn fresh(draft: Draft) -> Self {
        Self {
            saved: Some(draft.clone()),
            unsaved: false,
            ..Self::unsaved(draft)
        }
    }

    /// A draft that exists nowhere else.
    pub(crate) fn unsaved(draft: Draft) -> Self {
        Self {
            puzzle: draft.puzzle(),
            draft,
            past: Vec::new(),
            future: Vec::new(),
            stroke: None,
            saved: None,
            unsaved: true,
            source: None,
            file: None,
        }
    }

    pub(crate) fn open(source: Source) -> Result<Self, format::Error> {
        let (puzzle, file) = match &source {
            Source::Bundled(_) => (source.load()?, None),
            Source::File(path) => {
                let (file, bytes) = DiskFile::read(path)?;
                let (puzzle, format) =
                    format::parse_with_format(&bytes).map_err(|error| error.in_file(path))?;
                (puzzle, Some((file, format)))
            }
        };
        let mut document = Self::fresh(puzzle.draft());
        document.file = file;
        let absolute = document.path().map(|path| Source::File(path.to_owned()));
        document.source = absolute.or(Some(source));
        Ok(document)
    }

    pub(crate) fn draft(&self) -> &Draft {
        &self.draft
    }

    pub(crate) fn puzzle(&self) -> Result<&Puzzle, &str> {
        self.puzzle.as_ref().map_err(String::as_str)
    }

    pub(crate) fn is_unsaved(&self) -> bool {
        self.unsaved
    }

    pub(crate) fn path(&self) -> Option<&Path> {
        self.file.as_ref().map(|(file, _)| file.path.as_path())
    }

    /// The puzzle's name, or failing that, its file's.
    pub(crate) fn title(&self) -> String {
        match (self.draft.name.trim(), self.path()) {
            ("", None) => "Untitled".to_owned(),
            ("", Some(path)) => files::file_name(path),
            (name, _) => name
                .chars()
                .take(120)
                .map(|letter| if letter.is_control() { ' ' } else { letter })
                .collect(),
        }
    }

    /// What to call a file that is made from it.
    pub(crate) fn file_stem(&self) -> String {
        if let Some(stem) = self.path().and_then(Path::file_stem) {
            return stem.to_string_lossy().into_owned();
        }
        let title = self.title().to_lowercase();
        let words: Vec<_> = title
            .split(|letter: char| !letter.is_alphanumeric())
            .filter(|word| !word.is_empty())
            .collect();
        if words.is_empty() {
            "puzzle".to_owned()
        } else {
            words.join("-")
        }
    }

    pub(crate) fn edit(&mut self, draft: Draft, stroke: Option<Stroke>) {
        if draft == self.draft {
            return;
        }
        let before = self.replace(draft);
        if stroke.is_none() || stroke != self.stroke {
            self.past.push(before);
        }
        self.stroke = stroke;
        self.future.clear();
    }

    pub(crate) fn begin_round(&mut self, draft: Draft) {
        self.change_round(|document| document.edit(draft, None));
    }

    pub(crate) fn undo_round(&mut self) {
        self.change_round(Self::undo);
    }

    /// This round and those before it, the latest first, whether or not they were played.
    pub(crate) fn same_game(&self) -> impl Iterator<Item = &Draft> {
        std::iter::once(&self.draft).chain(
            self.past
                .iter()
                .rev()
                .take_while(|before| before.is_same_game(&self.draft)),
        )
    }

    /// The rounds of the present game, from the first to this one. A round that was left unplayed does not count.
    pub(crate) fn rounds(&self) -> Vec<&Draft> {
        let mut rounds: Vec<&Draft> = self.same_game().collect();
        rounds.dedup_by_key(|round| round.start());
        rounds.reverse();
        rounds
    }

    /// Whether the last change was from another round of the same game.
    pub(crate) fn can_undo_round(&self) -> bool {
        self.past
            .last()
            .is_some_and(|before| before.is_same_game(&self.draft))
    }

    /// A game that has no file, and was no loss, is no loss in another round either.
    fn change_round(&mut self, change: impl FnOnce(&mut Self)) {
        let is_no_loss = !self.unsaved && self.file.is_none();
        change(self);
        if is_no_loss {
            (self.saved, self.unsaved) = (Some(self.draft.clone()), false);
        }
    }

    pub(crate) fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub(crate) fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub(crate) fn undo(&mut self) {
        if let Some(earlier) = self.past.pop() {
            let undone = self.replace(earlier);
            self.future.push(undone);
            self.stroke = None;
        }
    }

    pub(crate) fn redo(&mut self) {
        if let Some(later) = self.future.pop() {
            let before = self.replace(later);
            self.past.push(before);
        }
    }

    /// Notes that `file` now holds `draft`. What its format left out stays unsaved, and so does any edit since.
    pub(crate) fn saved_as(&mut self, file: DiskFile, format: Format, draft: Draft) {
        let kept = match format.leaves_out(&draft) {
            Some(_) => Draft::unnamed(draft.sketch),
            None => draft,
        };
        self.saved = Some(kept);
        self.unsaved = self.saved.as_ref() != Some(&self.draft);
        self.source = Some(Source::File(file.path.clone()));
        self.file = Some((file, Some(format)));
        self.stroke = None;
    }

    fn replace(&mut self, draft: Draft) -> Draft {
        self.puzzle = draft.puzzle();
        self.unsaved = self.saved.as_ref() != Some(&draft);
        std::mem::replace(&mut self.draft, draft)
    }
}

/// The heuristic in the editor. Its undo is the text box's own.
#[derive(Clone, Debug)]
pub(crate) struct ScriptDocument {
    pub(crate) text: String,
    saved: Option<String>,
    name: String,
    /// A number that tells this script from every other script that has been open, even one of the same name.
    pub(crate) serial: u64,
    pub(crate) file: Option<DiskFile>,
}

impl ScriptDocument {
    /// A text that would be no loss.
    pub(crate) fn fresh(name: &str, text: &str) -> Self {
        Self {
            saved: Some(text.to_owned()),
            ..Self::unsaved(name, text.to_owned(), None)
        }
    }

    /// A text that exists nowhere else, though an earlier form of it may be in `file`.
    pub(crate) fn unsaved(name: &str, text: String, file: Option<DiskFile>) -> Self {
        static OPENED: AtomicU64 = AtomicU64::new(0);
        Self {
            text,
            saved: None,
            name: name.to_owned(),
            serial: OPENED.fetch_add(1, Relaxed),
            file,
        }
    }

    /// Reads a script. It need not compile: the editor is the place to mend it.
    pub(crate) fn open(path: PathBuf) -> Result<Self, format::Error> {
        let (file, bytes) = DiskFile::read(&path)?;
        let text = format::text::decode(&bytes).map_err(|error| error.in_file(&path))?;
        Script::check_length(&text).map_err(|error| format::Error::new(error).in_file(&path))?;
        let mut script = Self::fresh(&files::file_name(&path), &text);
        script.file = Some(file);
        Ok(script)
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn is_unsaved(&self) -> bool {
        self.saved.as_ref() != Some(&self.text)
    }

    pub(crate) fn compile(&self) -> Result<Script, ScriptError> {
        Script::new(&self.name, &self.text)
    }

    /// Notes that `file` now holds `text`.
    pub(crate) fn saved_as(&mut self, file: DiskFile, text: String) {
        (self.saved, self.name) = (Some(text), files::file_name(&file.path));
        self.file = Some(file);
    }
}

/// The user's own lesson. An empty one is no loss.
#[derive(Clone, Debug, Default)]
pub(crate) struct LessonDocument {
    pub(crate) lesson: Lesson,
    saved: Lesson,
    pub(crate) file: Option<DiskFile>,
}

impl LessonDocument {
    /// A lesson that exists nowhere else, though an earlier form of it may be in `file`.
    pub(crate) fn unsaved(lesson: Lesson, file: Option<DiskFile>) -> Self {
        Self {
            lesson,
            saved: Lesson::default(),
            file,
        }
    }

    pub(crate) fn open(path: &Path) -> Result<Self, format::Error> {
        let (file, bytes) = DiskFile::read(path)?;
        let lesson = Lesson::parse(&bytes).map_err(|error| error.in_file(path))?;
        Ok(Self {
            saved: lesson.clone(),
            lesson,
            file: Some(file),
        })
    }

    pub(crate) fn title(&self) -> &str {
        Some(self.lesson.title.trim())
            .filter(|title| !title.is_empty())
            .unwrap_or("Your lesson")
    }

    pub(crate) fn is_unsaved(&self) -> bool {
        self.lesson != self.saved
    }

    /// Notes that `file` now holds `lesson`.
    pub(crate) fn saved_as(&mut self, file: DiskFile, lesson: Lesson) {
        (self.saved, self.file) = (lesson, Some(file));
    }
}
