//! The controls that move along a solution: the bar under the canvas, and the list of moves.

use eframe::egui::{
    self, Align, Button, Frame, Key, Modifiers, Panel, RichText, ScrollArea, Ui, vec2,
};

use super::icons::Icon;
use super::{PageContext, icons};
use crate::app::canvas::{Handling, Shown};
use crate::app::model::{Action, Clock, Playback};
use crate::picture::Scene;
use crate::slide::Direction::{Left, Right};

const SPEEDS: [f32; 7] = [0.25, 0.5, 1.0, 2.0, 4.0, 16.0, 64.0];

/// The usual middle of a page: the large canvas, with the bar under it. With nothing to play it shows the start.
pub(crate) fn stage(ui: &mut Ui, playback: Option<&mut Playback>, cx: &mut PageContext) -> Shown {
    let mut still = Playback::standing_at(cx.draft().start());
    let playback = playback.unwrap_or(&mut still);
    let keys = cx.canvas.has_keys(ui);
    bar(ui, &mut playback.clock, keys, cx);
    let scene: Scene = playback.scene(cx.draft());
    cx.canvas.show(ui, &scene, Handling::Look)
}

/// Takes the bottom of `ui`, and runs the clock. With `keys`, the space bar and the arrows work it too.
pub(crate) fn bar(ui: &mut Ui, clock: &mut Clock, keys: bool, cx: &mut PageContext) {
    let mut frame = Frame::new();
    frame.inner_margin.top = 6;
    let panel = Panel::bottom("transport").frame(frame).resizable(false);
    panel.show_separator_line(false).show(ui, |ui| {
        ui.add_enabled_ui(clock.length > 0, |ui| {
            ui.horizontal(|ui| controls(ui, clock, keys, cx))
        });
    });
    tick(ui, clock, cx.settings.speed);
}

/// Runs a clock for one frame.
pub(crate) fn tick(ui: &Ui, clock: &mut Clock, speed: f32) {
    if clock.advance(ui.input(|input| input.stable_dt), speed) {
        ui.ctx().request_repaint();
    }
}

fn controls(ui: &mut Ui, clock: &mut Clock, keys: bool, cx: &mut PageContext) {
    ui.spacing_mut().item_spacing.x = 4.0;
    let used = |ui: &mut Ui, icon: Icon, label: &str, key: Key| {
        let pressed = keys
            && ui
                .input_mut(|input| !input.modifiers.alt && input.consume_key(Modifiers::NONE, key));
        icons::button(ui, icon, label).clicked() || pressed
    };
    if used(ui, Icon::End(Left), "To the start (Home)", Key::Home) {
        clock.jump_to(0);
    }
    if used(ui, Icon::Step(Left), "One step back (Left)", Key::ArrowLeft) {
        clock.glide_to(clock.step().saturating_sub(1));
    }
    let (icon, label) = if clock.is_playing() {
        (Icon::Pause, "Hold (Space)")
    } else {
        (Icon::Play, "Play (Space)")
    };
    if used(ui, icon, label, Key::Space) {
        clock.toggle();
    }
    let label = "One step on (Right)";
    if used(ui, Icon::Step(Right), label, Key::ArrowRight) {
        clock.glide_to(clock.step() + 1);
    }
    if used(ui, Icon::End(Right), "To the end (End)", Key::End) {
        clock.jump_to(clock.length);
    }
    ui.add_space(4.0);
    let count_width = 26.0 + 16.0 * clock.length.to_string().len() as f32;
    ui.spacing_mut().slider_width = (ui.available_width() - count_width - 72.0).max(30.0);
    let mut step = clock.step();
    if ui
        .add(egui::Slider::new(&mut step, 0..=clock.length.max(1)).show_value(false))
        .accessible_name("Step")
        .changed()
    {
        clock.jump_to(step);
    }
    ui.add_sized(
        [count_width, 24.0],
        egui::Label::new(format!("{} / {}", clock.step(), clock.length)),
    );
    let has_camera = cx.canvas.view.camera().is_some();
    let settings = &cx.workspace.settings;
    let menu = egui::ComboBox::from_id_salt("speed")
        .width(60.0)
        .selected_text(format!("{}×", settings.speed))
        .show_ui(ui, |ui| {
            for speed in SPEEDS {
                let entry = ui.selectable_label(settings.speed == speed, format!("{speed}×"));
                if entry.clicked() {
                    cx.send(Action::SetSpeed(speed));
                }
            }
            if has_camera {
                ui.separator();
                let mut follows = settings.follow;
                let tick = ui.checkbox(&mut follows, "Camera follows the ring");
                if tick.changed() {
                    cx.send(Action::SetCameraFollows(!settings.follow));
                }
            }
        });
    menu.response
        .accessible_name("Speed")
        .on_hover_text(if has_camera {
            "Speed, and the camera"
        } else {
            "Speed"
        });
}

/// The moves, a row each, in what is left of the panel. A click goes there.
pub(crate) fn move_list(ui: &mut Ui, playback: &mut Playback) {
    const ROW: f32 = 22.0;
    let step = playback.clock.step();
    let id = ui.scope_id().with("moves");
    let height = (ui.clip_rect().bottom() - ui.cursor().top() - 4.0).max(6.0 * ROW);
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.spacing_mut().interact_size.y = ROW;
        ui.spacing_mut().button_padding.y = 2.0;
        let mut list = ScrollArea::vertical()
            .id_salt("moves")
            .max_height(height)
            .min_scrolled_height(height)
            .auto_shrink([false, true]);
        // The list follows the playing, but stays where the user has put it otherwise.
        let (shown, offset) = ui
            .data(|data| data.get_temp::<(usize, f32)>(id))
            .unwrap_or_default();
        if shown != step {
            let row = step as f32 * ROW;
            list = list.vertical_scroll_offset(
                offset.min(row - ROW).max(row + 2.0 * ROW - height).max(0.0),
            );
        }
        let scrolled = list.show_rows(ui, ROW, playback.route.moves().len() + 1, |ui, rows| {
            for row in rows {
                let made = row
                    .checked_sub(1)
                    .map(|index| playback.route.moves()[index]);
                let words = made.map_or_else(
                    || "Start".to_owned(),
                    |made| format!("{row}.  {}", made.in_words()),
                );
                // A turn's words are long, and a narrow panel has no room for its notation too.
                let coded =
                    made.filter(|made| made.ring().is_none() || ui.available_width() >= 285.0);
                let code = RichText::new(coded.map(|made| made.to_string()).unwrap_or_default())
                    .monospace()
                    .weak();
                let button = Button::selectable(row == step, words)
                    .right_text(code)
                    .truncate();
                let response = ui.add(button.min_size(vec2(ui.available_width(), ROW)));
                if response.gained_focus() {
                    response.scroll_to_me(Some(Align::Center));
                }
                if response.clicked() {
                    playback.clock.glide_to(row);
                }
            }
        });
        ui.data_mut(|data| data.insert_temp(id, (step, scrolled.state.clamped_offset().y)));
    });
}
