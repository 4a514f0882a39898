//! The help: the rules, the shortcuts and the counters.

use eframe::egui::{self, RichText, Ui};

use crate::app::command::Command;
use crate::app::document::Work;
use crate::app::widgets::{self, Tone, meters};
use crate::puzzle::{Algorithm, Heuristic};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::app) enum Topic {
    Rules,
    Shortcuts,
    Counters,
    Algorithms,
    About,
}

impl Topic {
    pub(in crate::app) const ALL: [Self; 5] =
        [Self::Rules, Self::Shortcuts, Self::Counters, Self::Algorithms, Self::About];

    pub(in crate::app) fn title(self) -> &'static str {
        ["Rules", "Shortcuts", "Counters", "Algorithms", "About"][self as usize]
    }
}

const RULES: [(&str, &[&str]); 2] = [
    (
        "Sliding tokens",
        &[
            "A move slides one token up, down, left or right as far as it can go. It stops before the edge, an obstacle, a wall or another token.",
            "The puzzle is won when a token stops on a target. Passing over it does not count. A target with a letter counts only for that token, and some puzzles need all their targets covered at once.",
            "A slide often cannot be undone, so a careless move can leave no way to win.",
        ],
    ),
    (
        "The globe",
        &[
            "Three rings of 12 tiles cross at six places. A move turns one ring by one tile: an increment (+) carries the tiles to the right in the flat view, and a decrement (−) to the left.",
            "The puzzle is won when every tile is home. A place is a latitude and a longitude, with latitude 0 at the north pole. A tile's colour comes from its home, and so does its usual label.",
            "Opposite tiles always stay opposite, so some arrangements can never be solved.",
        ],
    ),
];

const CANVAS_KEYS: [(&str, &str); 13] = [
    ("Tab, Shift+Tab", "Go from control to control. Space or Enter works it"),
    ("Esc", "Leave a control, which gives the keys below back to the canvas"),
    ("Space", "Play or hold a solution"),
    ("Left, Right, Home, End", "Step through a solution"),
    ("+ and −, or the wheel", "Zoom the board"),
    ("Alt+arrows, middle drag", "Pan the board, or look around the globe"),
    ("A to H, then arrows", "Play: choose a token and slide it"),
    ("1 to 3, then Left or Right", "Choose a ring and turn it"),
    ("1 to 5", "Edit: choose a tool"),
    ("Arrows", "Edit: move the cursor"),
    ("Space", "Edit: use the tool at the cursor"),
    ("Shift+arrows", "Edit: draw, put a wall on that side, or move a token or target"),
    ("Delete, right click", "Edit: erase"),
];

pub(super) fn show(ui: &mut Ui, topic: &mut Topic) {
    ui.horizontal_wrapped(|ui| {
        for other in Topic::ALL {
            if widgets::tab(ui, other.title(), other == *topic).clicked() {
                *topic = other;
            }
        }
    });
    let height = (ui.ctx().content_rect().height() - 190.0).clamp(120.0, 440.0);
    egui::ScrollArea::vertical()
        .id_salt(topic.title())
        .max_height(height)
        .min_scrolled_height(height)
        .auto_shrink(false)
        .show(ui, |ui| {
            let pages = ui.input(|input| {
                input.num_presses(egui::Key::PageUp) as f32 - input.num_presses(egui::Key::PageDown) as f32
            });
            ui.scroll_with_delta(egui::vec2(0.0, pages * height * 0.8));
            content(ui, *topic);
        });
}

fn content(ui: &mut Ui, topic: Topic) {
    match topic {
        Topic::Rules => {
            for (title, paragraphs) in RULES {
                widgets::section(ui, title);
                paragraphs.iter().for_each(|paragraph| drop(Tone::Plain.label(ui, *paragraph)));
            }
        }
        Topic::Shortcuts => {
            widgets::section(ui, "On the canvas");
            CANVAS_KEYS.into_iter().for_each(|(keys, meaning)| entry(ui, keys, meaning));
            widgets::section(ui, "Anywhere");
            for (command, keys) in Command::with_shortcuts(Work::Puzzle)
                .filter_map(|command| Some((command, command.shortcut()?)))
            {
                entry(ui, &ui.ctx().format_shortcut(&keys), command.words().0);
            }
        }
        Topic::Counters => {
            meters::ALL.iter().for_each(|meter| entry(ui, meter.name, meter.meaning));
            entry(
                ui,
                "Branching",
                "The effective branching factor: that of an even tree which is as deep as the solution and has as many nodes as were generated.",
            );
        }
        Topic::Algorithms => {
            Algorithm::ALL
                .into_iter()
                .for_each(|algorithm| entry(ui, algorithm.title(), algorithm.summary()));
            widgets::section(ui, "Heuristics");
            Heuristic::BUILT_IN
                .iter()
                .for_each(|heuristic| entry(ui, &heuristic.to_string(), heuristic.summary()));
        }
        Topic::About => {
            ui.heading(concat!("Puzzlescope ", env!("CARGO_PKG_VERSION")));
            Tone::Plain.label(
                ui,
                concat!(env!("CARGO_PKG_DESCRIPTION"), ". It is free software, under the MIT licence."),
            );
            if let Some(folder) = crate::system::files::data_folder() {
                Tone::Quiet
                    .label(ui, format!("Settings and recovery files are kept in {}.", folder.display()));
            }
        }
    }
}

fn entry(ui: &mut Ui, term: &str, meaning: &str) {
    ui.horizontal_top(|ui| {
        let term = ui.label(RichText::new(term).color(crate::app::theme::Colours::of(ui).accent));
        ui.add_space((170.0 - term.rect.width()).max(0.0));
        Tone::Plain.label(ui, meaning);
    });
}
