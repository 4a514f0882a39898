//! The one place where actions are carried out.

use super::App;
use crate::app::dialogs::Dialog;
use crate::app::model::files::wins::WinKey;
use crate::app::model::{Action, Document, LoadMode, PageId, PuzzleEdit, Question};
use crate::app::pages::class::Homework;
use crate::app::pages::learn::Inside;
use crate::app::pages::play::Play;
use crate::app::pages::solve::Solve;
use crate::puzzle::{Draft, Pack};

impl App {
    pub(crate) fn apply(&mut self, action: Action) {
        if matches!(action, Action::Command(command) if !self.allows(command)) {
            return;
        }
        if let Some(action) = self.call(self.page.id, |page, cx| page.intercept(action, cx)) {
            self.carry_out(action);
        }
        self.refresh();
    }

    fn carry_out(&mut self, action: Action) {
        let workspace = &mut self.workspace;
        let settings = &mut workspace.settings;
        match action {
            Action::Command(command) => self.run_command(command),
            Action::Show(page) => self.turn_to(page),
            Action::Say(text) => workspace.say(text),
            Action::Ask(question) => self.ask(question),
            Action::CopyText(text) => self.context.copy_text(text),

            Action::Edit(edit) => workspace
                .tabs
                .change(edit.document, |own| edit.apply_to(own)),
            Action::EditPuzzle(edit) => self.edit_puzzle(edit),
            Action::BeginRound(draft) => self.change_game(|game| game.begin_round(draft)),
            Action::UndoRound => self.change_game(Document::undo_round),

            Action::Load(load) => self.load(load),
            Action::Open(tab, page) => self.open_tab(tab, page),
            Action::Drop(paths) => self.open_paths(paths),
            Action::Paste(text) => self.open_pasted(text),
            Action::Tab(id, action) => self.apply_to_tab(id, action),
            Action::AddToPack(addition) => self.add_to_pack(addition),
            Action::Save(save) => self.save(save),
            Action::QuitAnyway => self.close_window(),

            Action::PlayMove(step) => {
                self.turn_to_and(PageId::PLAY, |play: &mut Play, cx| {
                    play.begin_with(step, cx)
                });
            }
            Action::SetAsHomework(pack) => {
                self.turn_to_and(PageId::HOMEWORK, |homework: &mut Homework, cx| {
                    homework.set_from_pack(pack, cx)
                });
            }
            Action::ShowReport(report) => {
                self.turn_to_and(PageId::SOLVE, |solve: &mut Solve, cx| {
                    solve.show_report(*report, cx)
                });
            }
            Action::LookInside(method) => {
                workspace.workers.stop(|activity| !activity.is_lasting);
                self.turn_to_and(PageId::INSIDE, |inside: &mut Inside, _| {
                    inside.look_at(method)
                });
            }
            Action::OpenNext => match self.library.next_to_win(workspace) {
                Some(source) => self.actions.push(Action::load(source, LoadMode::Preview)),
                None => workspace
                    .say("You have won every puzzle in the library. File > Generate makes more."),
            },
            Action::NoteRound(round) => workspace.play_log.note(round),
            Action::NoteWin { moves, was_helped } => self.note_win(moves, was_helped),
            Action::NoteProgress(lesson, scenes) => {
                let done = settings.lessons.entry(lesson).or_default();
                *done = scenes.max(*done);
            }
            Action::CountSetWritten => workspace.sets_written += 1,
            Action::NoteSet(folder) => {
                let folder = std::path::absolute(&folder).unwrap_or(folder);
                settings.last_set = folder.display().to_string();
            }

            Action::SetLanes(lanes) => workspace.lanes = lanes,
            Action::SetLimits(choice) => workspace.limit_choice = choice,
            Action::SetConventions(conventions) => settings.conventions = conventions,
            Action::SetSpeed(speed) => settings.speed = speed,
            Action::SetCameraFollows(follows) => settings.follow = follows,
            Action::HideFromLibrary(path) => {
                for list in [
                    &mut settings.folders,
                    &mut settings.packs,
                    &mut settings.recent,
                ] {
                    list.retain(|known| *known != path);
                }
            }
            Action::ShowInFolder(path) => self.show_in_folder(&path),

            Action::AskForPath(purpose) => self.ask_for_path(purpose),
            Action::TypePath(purpose) => self.ask_to_type_path(purpose),
            Action::NoPathChosen(purpose) => self.unanswered = Some(purpose),
            Action::UsePath {
                purpose,
                path,
                confirmed,
            } => self.use_path(purpose, path, confirmed),
            Action::RunConfirmed => self.call(self.page.id, |page, cx| page.run_confirmed(cx)),
        }
    }

    /// Replaces a puzzle. If the puzzle is a level of a pack, the pack's document is edited.
    fn edit_puzzle(&mut self, edit: PuzzleEdit) {
        self.workspace.tabs.change(edit.document, |document| {
            if let (Some(pack), Some(index)) = (document.of_mut::<Pack>(), edit.level) {
                let mut changed = pack.content().clone();
                if let Some(level) = changed.levels.get_mut(index) {
                    *level = edit.draft;
                }
                pack.edit(changed, edit.stroke);
            } else if let Some(puzzle) = document.of_mut::<Draft>() {
                puzzle.edit(edit.draft, edit.stroke);
            }
        });
    }

    fn change_game(&mut self, change: impl FnOnce(&mut Document<Draft>)) {
        self.workspace
            .tabs
            .change(self.workspace.current.document, |document| {
                if let Some(game) = document.of_mut() {
                    change(game);
                }
            });
    }

    fn note_win(&mut self, moves: usize, was_helped: bool) {
        let Ok(key) = self.workspace.puzzle().map(WinKey::of) else {
            return;
        };
        let settings = &mut self.workspace.settings;
        if was_helped {
            settings.helped_wins.note(&key, moves);
        } else {
            settings.wins.note(&key, moves);
        }
    }

    pub(super) fn ask(&mut self, question: Question) {
        self.dialogs.push(Dialog::Question(question));
    }

    pub(super) fn show_error(&mut self, title: &'static str, text: impl ToString) {
        self.ask(Question::message(title, text));
    }
}
