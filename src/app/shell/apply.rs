//! The one place where actions and commands are carried out.

use eframe::egui::{self, ViewportCommand};

use super::App;
use super::frame::LIBRARY_POPUP;
use crate::app::dialogs::{Dialog, generate};
use crate::app::model::files::recovery::Slot;
use crate::app::model::files::saves::Save;
use crate::app::model::files::wins::WinKey;
use crate::app::model::{
    Action, Bookmark, Command, Destination, Document, PageId, Purpose, Question, Transition,
};
use crate::app::pages::PAGES;
use crate::app::pages::learn::Inside;
use crate::app::pages::play::Play;
use crate::app::pages::solve::Solve;
use crate::explain::lesson::{LessonScene, MAX_SCENES};
use crate::format::{Format, Writer};
use crate::print::handout::Handout;
use crate::puzzle::generate::{fresh_seed, game};
use crate::puzzle::{Draft, Move};
use crate::search::Limits;

const PRESENTING_ZOOM: f32 = 1.5;

impl App {
    pub(crate) fn apply(&mut self, action: Action) {
        if matches!(action, Action::Command(command) if !self.allows(command)) {
            return;
        }
        let Some(action) = self.call(self.page, |page, cx| page.intercept(action, cx)) else {
            return;
        };
        let workspace = &mut self.workspace;
        match action {
            Action::Command(command) => self.run_command(command),
            Action::Show(page) => self.turn_to(page),
            Action::Say(text) => workspace.say(text),
            Action::Edit(draft, stroke) => {
                self.change_document(|document| document.edit(draft, stroke))
            }
            Action::BeginRound(draft) => {
                self.change_document(|document| document.begin_round(draft))
            }
            Action::UndoRound => self.change_document(Document::undo_round),
            Action::EditScript(text) => workspace.script.text = text,
            Action::EditLesson(lesson) => workspace.lesson.lesson = lesson,
            Action::NoteProgress(lesson, scenes) => {
                let done = workspace.settings.lessons.entry(lesson).or_default();
                *done = scenes.max(*done);
            }
            Action::NoteSet(folder) => {
                workspace.settings.last_set = std::path::absolute(&folder)
                    .unwrap_or(folder)
                    .display()
                    .to_string()
            }
            Action::PlayMove(step) => {
                self.turn_to(PageId::PLAY);
                self.call_page(|play: &mut Play, cx| play.begin_with(step, cx));
            }
            Action::Drop(paths) => self.open_paths(paths),
            Action::SetLanes(lanes) => workspace.lanes = lanes,
            Action::SetLimits(choice) => workspace.limit_choice = choice,
            Action::SetTheme(theme) => workspace.settings.theme = theme,
            Action::SetSpeed(speed) => workspace.settings.speed = speed,
            Action::SetCameraFollows(follows) => workspace.settings.follow = follows,
            Action::HideFolder(folder) => {
                workspace.settings.folders.retain(|known| *known != folder)
            }
            Action::Open(source, report) => self.open_puzzle(source, report),
            Action::OpenNext => match self.library.next_to_win(workspace) {
                Some(source) => self.open_puzzle(source, None),
                None => workspace
                    .say("You have won every puzzle in the library. File > Generate makes more."),
            },
            Action::NoteWin(moves) => {
                if let Ok(puzzle) = workspace.document.puzzle() {
                    workspace.settings.wins.note(&WinKey::of(puzzle), moves);
                }
            }
            Action::Ask(question) => self.ask(question),
            Action::Paste(text) => self.open_pasted(text),
            Action::GoTo(transition) => self.go_to(transition),
            Action::Settle(work, choice, transition) => self.settle(work, choice, transition),
            Action::DeleteRecoveryFile(path) => self
                .autosave
                .take_offered(&path)
                .into_iter()
                .for_each(Slot::clear),
            Action::AskForPath(purpose) => self.ask_for_path(purpose),
            Action::TypePath(purpose) => self.ask_to_type_path(purpose),
            Action::UsePath {
                purpose,
                path,
                confirmed,
            } => self.use_path(purpose, path, confirmed),
            Action::SaveTo(work, path, then) => self.save(Save {
                work,
                path: Some(path),
                then,
            }),
            Action::StopAllBut(spared) => {
                let pages = self.pages.iter_mut().zip(PAGES);
                let others = pages.filter(|(_, row)| row.id != spared);
                others.for_each(|(page, _)| page.stop());
            }
            Action::ShowReport(report) => {
                self.turn_to(PageId::SOLVE);
                self.call_page(|solve: &mut Solve, cx| solve.show_report(*report, cx));
            }
            Action::LookInside(method) => self.call_page(|inside: &mut Inside, cx| {
                inside.look_at(method);
                if cx.why_not_run(true).is_none() {
                    cx.send(Action::StopAllBut(cx.page));
                }
            }),
            Action::RunConfirmed => self.call(self.page, |page, cx| page.run_confirmed(cx)),
        }
    }

    pub(super) fn allows(&self, command: Command) -> bool {
        let document = &self.workspace.document;
        self.pages[self.page]
            .allows(command)
            .unwrap_or(match command {
                Command::Undo => document.can_undo(),
                Command::Redo => document.can_redo(),
                Command::AddScene => self.pages[self.page].bookmark().is_some(),
                Command::ToggleWholeGlobe => self.canvas.view.camera().is_some(),
                Command::CopySolution => self.solution().is_some(),
                Command::CopyPuzzle | Command::CopyPlain | Command::CopyDump => {
                    document.puzzle().is_ok()
                }
                Command::Stop => self.activity().is_some(),
                _ => true,
            })
    }

    fn run_command(&mut self, command: Command) {
        let kind = self.workspace.kind();
        match command {
            Command::New(kind) => {
                let document = Box::new(Document::fresh(Draft::blank(kind)));
                self.go_to(Transition::to(Destination::Draft(document)));
            }
            Command::NewGame => {
                let document = Box::new(Document::fresh(game(kind, fresh_seed())));
                self.go_to(Transition::to(Destination::Game(document)));
            }
            Command::Generate => self
                .dialogs
                .push(Dialog::Generate(Box::new(generate::Form::new(kind)))),
            Command::Open => self.ask_for_path(Purpose::Open),
            Command::OpenPath => self.ask_to_type_path(Purpose::Open),
            Command::AddFolder => self.ask_for_path(Purpose::LibraryFolder),
            Command::Save(work) => self.save(Save {
                work,
                path: None,
                then: None,
            }),
            Command::SaveAs(work) => self.save_as(work, None),
            Command::Export => {
                let handout = Handout {
                    draft: self.workspace.document.draft().clone(),
                    solution: self.pages[self.page].solution().map(<[_]>::to_vec),
                    camera: self.canvas.view.camera(),
                };
                self.ask_for_path(Purpose::picture(
                    &self.workspace.document.file_stem(),
                    move || handout.page(),
                ));
            }
            Command::Quit => self.go_to(Transition::to(Destination::Exit)),
            Command::Undo => self.change_document(Document::undo),
            Command::Redo => self.change_document(Document::redo),
            Command::CopyPuzzle => self.copy_puzzle(Format::Ron),
            Command::CopyDump => self.copy_puzzle(Format::Droids),
            Command::CopyPlain => {
                let plain = Writer::all()
                    .filter(|writer| writer.only == Some(kind))
                    .last();
                self.copy_puzzle(plain.map_or(Format::Ron, |writer| writer.format));
            }
            Command::CopySolution => {
                self.context
                    .copy_text(Move::list(self.solution().unwrap_or_default()));
                self.workspace.say("Copied the solution.");
            }
            Command::Paste => self
                .context
                .send_viewport_cmd(ViewportCommand::RequestPaste),
            Command::Run => {
                self.workspace.status.clear();
                self.call(self.page, |page, cx| page.run(cx));
            }
            Command::Stop => self.pages.iter_mut().for_each(|page| page.stop()),
            Command::Present => self.present(!self.workspace.presenting),
            Command::ToggleLibrary if !self.has_room_for_library() => {
                egui::Popup::toggle_id(&self.context, egui::Id::unique(LIBRARY_POPUP))
            }
            Command::ToggleLibrary => self.workspace.settings.show_library ^= true,
            Command::FindPuzzle => {
                self.workspace.settings.show_library = true;
                self.library.is_sought = true;
                if !self.has_room_for_library() {
                    egui::Popup::open_id(&self.context, egui::Id::unique(LIBRARY_POPUP));
                }
            }
            Command::ToggleWholeGlobe => self.workspace.settings.whole_globe ^= true,
            Command::Booklet => self.turn_to(PageId::BOOKLET),
            Command::AddScene => self.add_scene(),
            Command::ResetView => self.canvas.reset_view(kind),
            Command::Help(topic) => self.dialogs.push(Dialog::Help(topic)),
        }
    }

    fn add_scene(&mut self) {
        let workspace = &mut self.workspace;
        let (
            Some(Bookmark {
                view,
                methods,
                step,
                ..
            }),
            Ok(puzzle),
        ) = (
            self.pages[self.page].bookmark(),
            workspace.document.puzzle().cloned(),
        )
        else {
            return;
        };
        let searches = methods
            .iter()
            .flat_map(|method| workspace.request(method, Limits::default()))
            .collect();
        let scenes = &mut workspace.lesson.lesson.scenes;
        if scenes.len() == MAX_SCENES {
            return workspace.say(format!("A lesson has at most {MAX_SCENES} scenes."));
        }
        scenes.push(LessonScene {
            puzzle,
            view,
            searches,
            step,
            steps: 0,
            caption: String::new(),
            question: None,
        });
        let count = scenes.len();
        workspace.say(format!(
            "That is now scene {count} of your lesson, under Learn > Lessons."
        ));
    }

    /// Enters or leaves presentation mode. Its zoom is not kept in the settings.
    fn present(&mut self, presenting: bool) {
        self.workspace.presenting = presenting;
        let zoom = self.workspace.settings.zoom;
        self.context.set_zoom_factor(if presenting {
            zoom.max(PRESENTING_ZOOM)
        } else {
            zoom
        });
        self.context
            .send_viewport_cmd(ViewportCommand::Fullscreen(presenting));
        self.context.memory_mut(|memory| memory.stop_text_input());
        self.workspace.status.clear();
        self.settling = 2;
    }

    pub(super) fn turn_to(&mut self, page: PageId) {
        let found = PAGES.iter().position(|row| row.id == page);
        self.page = found.unwrap_or(self.page);
        self.workspace.status.clear();
    }

    /// The solution on this page, or else the one on Solve.
    fn solution(&self) -> Option<&[Move]> {
        self.pages[self.page]
            .solution()
            .or(self.pages[self.number_of::<Solve>()].solution())
    }

    fn copy_puzzle(&mut self, format: Format) {
        match format.write(self.workspace.document.draft()) {
            Ok(text) => {
                self.context.copy_text(text);
                self.workspace.say("Copied the puzzle.");
            }
            Err(error) => self.show_error("It cannot be copied that way", error),
        }
    }

    /// Changes the document. A new name or new notes leave the results standing.
    fn change_document(&mut self, change: impl FnOnce(&mut Document)) {
        let before = self.workspace.document.draft().sketch.clone();
        change(&mut self.workspace.document);
        if self.workspace.document.draft().sketch != before {
            self.forget_results();
        }
    }

    pub(super) fn forget_results(&mut self) {
        self.workspace.has_first_puzzle = false;
        self.workspace.status.clear();
        (0..PAGES.len()).for_each(|page| self.call(page, |page, cx| page.puzzle_changed(cx)));
    }

    pub(super) fn ask(&mut self, question: Question) {
        self.dialogs.push(Dialog::Question(question));
    }

    pub(super) fn show_error(&mut self, title: &'static str, text: impl ToString) {
        self.ask(Question::message(title, text));
    }
}
