//! Choosing the conventions by which a map is searched.

use eframe::egui::{Button, ComboBox, Frame, Id, Key, RichText, Ui, Window, vec2};
use strum::VariantArray;

use super::icons::{self, Icon};
use super::{PageContext, at_right, field, scale, section};
use crate::app::model::{Action, Tone};
use crate::map::MapSketch;
use crate::search::conventions::{Conventions, GoalTest, Preset, Repeats, Ties};

/// On a map, a button that shows the map's conventions and the user's own in a small window. The
/// page stays in view, and follows each change.
pub(crate) fn button(ui: &mut Ui, cx: &mut PageContext) {
    if <&MapSketch>::try_from(&cx.draft().sketch).is_err() {
        return;
    }
    let id = Id::unique(("the conventions are on show", cx.page));
    let mut is_open = ui.data(|data| data.get_temp(id)).unwrap_or(false);
    let is_chosen = cx
        .puzzle()
        .is_ok_and(|puzzle| !puzzle.conventions().is_empty());
    let label = if is_chosen {
        "Conventions (set)"
    } else {
        "Conventions"
    };
    let button = ui.add(
        Button::new(label)
            .selected(is_open)
            .min_size(vec2(126.0, 0.0)),
    );
    is_open ^= button
        .clone()
        .on_hover_text("The goal test, repeats and ties of your course")
        .clicked();
    let has_no_menu = !ui.ctx().any_popup_open();
    is_open &= !(has_no_menu && ui.input(|input| input.key_pressed(Key::Escape)));
    Window::new("Conventions")
        .title_bar(false)
        .frame(Frame::window(ui.style()).inner_margin(scale::APART))
        .resizable(false)
        .default_width(270.0)
        .default_pos(button.rect.left_bottom() + vec2(0.0, scale::NEAR))
        .open(&mut is_open.clone())
        .show(ui.ctx(), |ui| {
            ui.horizontal(|ui| {
                ui.label(RichText::new("Conventions").size(scale::LEAD));
                let close = |ui: &mut Ui| icons::button(ui, Icon::X, "Close the conventions");
                is_open &= !at_right(ui, close).clicked();
            });
            section(ui, "This map's own");
            of_the_map(ui, cx);
            section(ui, "Yours, for every map that has none");
            let mut own = cx.settings.conventions;
            fields(ui, "your maps", "None", &mut own);
            if own != cx.settings.conventions {
                cx.send(Action::SetConventions(own));
            }
            Tone::Quiet.label(
                ui,
                "They apply to BFS, DFS, UCS, Greedy, A* and Weighted A*.",
            );
        });
    ui.data_mut(|data| data.insert_temp(id, is_open));
}

/// The menus for the conventions that are saved with the current map.
pub(crate) fn of_the_map(ui: &mut Ui, cx: &mut PageContext) {
    let Ok(sketch) = <&MapSketch>::try_from(&cx.draft().sketch) else {
        return;
    };
    let mut conventions = sketch.conventions;
    fields(ui, "this map", "None", &mut conventions);
    if conventions != sketch.conventions {
        let mut draft = cx.draft().clone();
        draft.sketch = MapSketch {
            conventions,
            ..sketch.clone()
        }
        .into();
        cx.send(cx.puzzle_edit(draft, None));
    }
}

/// A menu for the course, and one for each choice that can differ from the course's. `name` tells
/// these menus from others on the page, and `unset` is the entry for choosing no course.
pub(crate) fn fields(ui: &mut Ui, name: &str, unset: &str, chosen: &mut Conventions) {
    let presets = Preset::VARIANTS
        .iter()
        .map(|&preset| (preset, preset.title()));
    menu(ui, name, "Course", unset, presets, &mut chosen.preset);
    let as_usual = if chosen.preset.is_some() {
        "As in the course"
    } else {
        "As usual"
    };
    let goal_tests = [
        (GoalTest::Generated, "When generated"),
        (GoalTest::Chosen, "When chosen"),
    ];
    menu(
        ui,
        name,
        "Goal test",
        as_usual,
        goal_tests,
        &mut chosen.goal_test,
    );
    let repeats = [
        (Repeats::Reached, "Drop if reached before"),
        (Repeats::Expanded, "Drop if expanded before"),
        (Repeats::Path, "Drop if on its own path"),
        (Repeats::None, "Drop nothing"),
    ];
    menu(ui, name, "Repeats", as_usual, repeats, &mut chosen.repeats);
    let ties = [
        (Ties::Oldest, "Oldest first"),
        (Ties::Newest, "Newest first"),
        (Ties::Name, "By name"),
        (Ties::LowerH, "Lower h first"),
    ];
    menu(ui, name, "Ties", as_usual, ties, &mut chosen.ties);
}

fn menu<'a, T: Copy + PartialEq>(
    ui: &mut Ui,
    name: &str,
    label: &str,
    unset: &'a str,
    entries: impl IntoIterator<Item = (T, &'a str)>,
    chosen: &mut Option<T>,
) {
    let entries = entries
        .into_iter()
        .map(|(value, words)| (Some(value), words));
    let entries: Vec<_> = std::iter::once((None, unset)).chain(entries).collect();
    let shown = entries
        .iter()
        .find(|(value, _)| value == chosen)
        .map_or(unset, |(_, words)| words);
    field(ui, label, |ui| {
        let menu = ComboBox::from_id_salt((name, label))
            .width(180.0)
            .selected_text(shown)
            .show_ui(ui, |ui| {
                for &(value, words) in &entries {
                    ui.selectable_value(chosen, value, words);
                }
            });
        menu.response.accessible_name(format!("{label} of {name}"));
    });
}
