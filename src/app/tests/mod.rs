//! The window, worked as a user works it, with no display. Controls are found by their accessible
//! names.

mod access;
mod advising;
mod comparing;
mod editing;
mod keeping;
mod learning;
mod maps;
mod measure;
mod packs;
mod playing;
mod rounds;
mod selecting;
mod solving;
mod tabs;
mod teaching;
mod watching;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use eframe::egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect, Role, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};

use super::pages::compare::Race;
use super::pages::solve::Solve;
use super::pages::{PAGES, Page};
use super::shell::App;
use crate::app::model::{Action, Command, PageId, Tab, Workspace};
use crate::slide::Layout;

fn key(key: Key) -> Event {
    Event::Key {
        key,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers: Modifiers::NONE,
    }
}

fn drag(from: Pos2, to: Pos2) -> [Event; 4] {
    let button = |pos, pressed| Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    };
    [
        Event::PointerMoved(from),
        button(from, true),
        Event::PointerMoved(to),
        button(to, false),
    ]
}

/// The text of a PDF's first page, without its spaces.
fn first_page(path: PathBuf) -> String {
    lopdf::Document::load(path)
        .unwrap()
        .extract_text(&[1])
        .unwrap()
        .split_whitespace()
        .collect()
}

struct Window(Harness<'static, App>);

impl Window {
    /// `home` holds the settings and the recovery files.
    fn sized(home: Option<&Path>, size: [f32; 2]) -> Self {
        let home = home.map(Path::to_owned);
        let harness = Harness::builder()
            .with_size(size)
            .with_step_dt(0.1)
            .build_eframe(|creation| {
                let mut app = App::new(&creation.egui_ctx, home, Vec::new());
                app.system_dialogs = false;
                if app.workspace.has_first_puzzle {
                    app.apply(Action::Show(PageId::SOLVE));
                }
                app
            });
        let mut window = Self(harness);
        window.settle();
        window
    }

    fn at_home(home: &Path) -> Self {
        Self::sized(Some(home), [1280.0, 900.0])
    }

    fn new() -> Self {
        Self::sized(None, [1280.0, 900.0])
    }

    fn showing(bundled: &str) -> Self {
        let mut window = Self::new();
        window.open(format!("builtin:{bundled}"));
        window
    }

    /// A window with a puzzle that was pasted, and so is unsaved.
    fn pasted(text: &str) -> Self {
        let mut window = Self::new();
        window.paste(text);
        window
    }

    fn paste(&mut self, text: &str) {
        self.0.event(Event::Paste(text.to_owned()));
        self.settle();
        self.finish_files();
    }

    /// The board as the rows of a text grid, with a slash between two rows. Walls do not show.
    fn grid(&mut self) -> String {
        let layout = self.layout();
        let letter = |square| match (layout.token_at(square), layout.target_at(square)) {
            (Some(token), _) => char::from(b'A' + token as u8),
            (None, Some(_)) => '*',
            _ if layout.is_obstacle(square) => '#',
            _ => '.',
        };
        let letters: Vec<char> = layout.squares().map(letter).collect();
        let rows = letters.chunks(layout.width().into()).map(String::from_iter);
        rows.collect::<Vec<_>>().join("/")
    }

    fn app(&mut self) -> &mut App {
        self.0.state_mut()
    }

    fn layout(&mut self) -> Layout {
        let draft = self.app().workspace.draft();
        draft.sketch.clone().try_into().unwrap()
    }

    /// The page with this id, as its own type, and the workspace that it reads.
    fn page<P: Page>(&mut self, id: PageId) -> (&mut P, &Workspace) {
        let app = self.app();
        let (page, _) = app.views.page_and_canvas(id);
        (
            <dyn std::any::Any>::downcast_mut(page).unwrap(),
            &app.workspace,
        )
    }

    fn is_idle(&mut self) -> bool {
        self.app().workspace.workers.activity().is_none()
    }

    /// The title of each tab, with a star if it is unsaved.
    fn tabs(&mut self) -> Vec<String> {
        let label = |tab: &Tab| {
            let star = if tab.document.is_unsaved() { "*" } else { "" };
            format!("{star}{}", tab.document.title())
        };
        self.app().workspace.tabs.all().iter().map(label).collect()
    }

    /// Waits until every file has been read or written.
    fn finish_files(&mut self) {
        self.wait(|window| !window.app().is_busy_with_files());
    }

    fn settle(&mut self) {
        self.0.run_steps(4);
    }

    /// Waits until `is_done`. The time limit only keeps a failing test from hanging.
    #[track_caller]
    fn wait(&mut self, is_done: impl Fn(&mut Self) -> bool) {
        let started = Instant::now();
        while !is_done(self) {
            assert!(
                started.elapsed() < Duration::from_secs(60),
                "it never came: {}",
                self.words()
            );
            std::thread::sleep(Duration::from_millis(2));
            self.0.step();
        }
        self.settle();
    }

    /// All the text in the window.
    fn words(&self) -> String {
        let nodes = self.0.root().children_recursive();
        nodes
            .flat_map(|node| [node.accesskit_node().label(), node.accesskit_node().value()])
            .flatten()
            .collect::<Vec<_>>()
            .join(" | ")
    }

    /// Checks that no control sticks out sideways, or lies on another. One that is too low can be
    /// scrolled to.
    #[track_caller]
    fn assert_fits(&self, [width, _]: [f32; 2]) {
        let is_control = |node: &egui_kittest::Node| {
            matches!(
                node.accesskit_node().role(),
                Role::Tab
                    | Role::Button
                    | Role::ComboBox
                    | Role::CheckBox
                    | Role::RadioButton
                    | Role::TextInput
                    | Role::Canvas
            )
        };
        let controls: Vec<_> = self
            .0
            .root()
            .children_recursive()
            .filter(is_control)
            // The row of documents' tabs scrolls sideways.
            .filter(|node| !(36.0..66.0).contains(&node.rect().center().y))
            .collect();
        assert!(controls.len() > 5);
        for control in &controls {
            let (rect, label) = (control.rect(), control.accesskit_node().label());
            assert!(
                rect.left() >= 0.0 && rect.right() <= width + 0.5,
                "{label:?} is at {rect} on page {}",
                self.0.state().page.title
            );
            let is_tab = control.accesskit_node().role() == Role::Tab;
            let covered = controls.iter().filter(|other| {
                is_tab && rect.top() < 30.0 && other.rect().shrink(1.0).intersects(rect)
            });
            assert!(covered.count() <= 1, "{label:?} lies on another control");
        }
    }

    fn says(&self, text: &str) -> bool {
        self.words().contains(text)
    }

    #[track_caller]
    fn wait_for(&mut self, text: &str) {
        self.wait(|window| window.says(text));
    }

    /// Of several controls with this label, the last is on top.
    fn find_control<'a>(&'a self, label: &'a str) -> Option<egui_kittest::Node<'a>> {
        let mut named = self.0.query_all_by_label_contains(label).filter(|node| {
            node.accesskit_node()
                .label()
                .is_some_and(|own| own.trim() == label)
        });
        named.rfind(|node| !matches!(node.accesskit_node().role(), Role::Tab | Role::Label))
    }

    #[track_caller]
    fn control<'a>(&'a self, label: &'a str) -> egui_kittest::Node<'a> {
        let found = self.find_control(label);
        found.unwrap_or_else(|| panic!("there is no {label} in {}", self.words()))
    }

    /// Clicks a control. Like a user, it waits for one that background work has yet to enable, so
    /// that no test depends on how quick that work is.
    #[track_caller]
    fn click(&mut self, label: &str) {
        let is_ready = |window: &mut Self| {
            let found = window.find_control(label);
            found.is_some_and(|node| !node.accesskit_node().is_disabled())
        };
        if !is_ready(self) {
            self.wait(is_ready);
        }
        self.control(label).click();
        self.settle();
    }

    #[track_caller]
    fn click_tab(&mut self, title: &str) {
        let label = format!("Tab: {title}");
        self.0.get_by_role_and_label(Role::Tab, &label).click();
        self.settle();
    }

    /// Runs a command, as its menu entry would.
    fn run(&mut self, command: Command) {
        self.app().command(command);
        self.settle();
        self.finish_files();
    }

    fn press(&mut self, key: Key) {
        self.0.key_press(key);
        self.settle();
    }

    fn press_with(&mut self, modifiers: Modifiers, key: Key) {
        self.0.key_press_modifiers(modifiers, key);
        self.settle();
    }

    /// Delivers all these events in one frame, as happens on a busy machine.
    fn at_once(&mut self, events: impl IntoIterator<Item = Event>) {
        self.0.input_mut().events.extend(events);
        self.settle();
    }

    fn command(&mut self, key: Key) {
        self.press_with(Modifiers::COMMAND, key);
    }

    fn turn_to(&mut self, title: &str) {
        let page = PAGES.iter().find(|page| page.title == title).unwrap();
        if let Some(shortcut) = page.shortcut() {
            return self.command(shortcut.logical_key);
        }
        for label in page.group.into_iter().chain([title]) {
            self.0.get_by_role_and_label(Role::Tab, label).click();
            self.settle();
        }
    }

    /// Replaces the text of a field.
    fn fill(&mut self, name: &str, text: &str) {
        self.control(name).focus();
        self.settle();
        self.command(Key::A);
        self.0.event(Event::Text(text.to_owned()));
        self.settle();
    }

    fn type_path(&mut self, path: impl Into<PathBuf>) {
        self.fill("Path", path.into().to_str().unwrap());
        self.press(Key::Enter);
        self.finish_files();
    }

    fn open(&mut self, path: impl Into<PathBuf>) {
        self.command(Key::L);
        self.type_path(path);
    }

    /// Runs the race, and skips to its end.
    fn race(&mut self) {
        self.click("Start");
        self.wait(|window| window.is_idle());
        self.wait(|window| {
            window.press(Key::End);
            window.says("Winner")
        });
    }

    fn export_picture(&mut self, path: &Path) {
        self.click("Export…");
        self.type_path(path);
    }

    fn canvas(&self) -> Rect {
        self.0.get_by_role_and_label(Role::Canvas, "Puzzle").rect()
    }

    /// A point of the board, in squares from its corner.
    fn spot(&mut self, x: f32, y: f32) -> Pos2 {
        let layout = self.layout();
        let room = self.canvas().shrink2(vec2(30.0, 22.0));
        let squares = vec2(layout.width().into(), layout.height().into());
        room.center() + (vec2(x, y) - squares / 2.0) * (room.size() / squares).min_elem().min(120.0)
    }

    fn drag_through(&mut self, button: PointerButton, points: &[Pos2]) {
        let event = |pos, pressed| Event::PointerButton {
            pos,
            button,
            pressed,
            modifiers: Modifiers::NONE,
        };
        self.0.hover_at(points[0]);
        self.0.event(event(points[0], true));
        for &point in points {
            self.0.hover_at(point);
        }
        self.0.event(event(points[points.len() - 1], false));
        self.settle();
    }

    /// Drags from the middle of one square to the middle of another.
    fn stroke(&mut self, button: PointerButton, from: (u8, u8), to: (u8, u8)) {
        let points = [from, to].map(|(x, y)| self.spot(f32::from(x) + 0.5, f32::from(y) + 0.5));
        self.drag_through(button, &points);
    }

    fn click_square(&mut self, square: (u8, u8)) {
        self.stroke(PointerButton::Primary, square, square);
    }
}
