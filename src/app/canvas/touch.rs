//! Every press and move of the pointer in a frame, in order. On a slow machine one frame can hold
//! many.

use eframe::egui::{Event, PointerButton, Pos2, Response, Ui};

/// What the pointer did with its main button.
#[derive(Clone, Copy)]
pub(super) enum Touch {
    /// The button was pressed on the canvas.
    Down(Pos2),
    /// The pointer moved, with the button down or not.
    Move(Pos2),
    /// The button is no longer down.
    Up,
}

pub(super) fn touches(ui: &Ui, response: &Response) -> Vec<Touch> {
    let context = ui.ctx();
    let is_taken = context
        .dragged_id()
        .is_some_and(|dragged| dragged != response.id)
        || context.any_popup_open();
    let is_ours = |point| {
        !is_taken
            && response.interact_rect.contains(point)
            && context.layer_id_at(point) == Some(ui.layer_id())
    };
    let touch = |event| match event {
        Event::PointerButton {
            button: PointerButton::Primary,
            pressed: false,
            ..
        } => Some(Touch::Up),
        Event::PointerButton {
            button: PointerButton::Primary,
            pos,
            ..
        } if is_ours(pos) => Some(Touch::Down(pos)),
        Event::PointerMoved(point) => Some(Touch::Move(point)),
        _ => None,
    };
    let (events, is_down) = ui.input(|input| (input.events.clone(), input.pointer.primary_down()));
    events
        .into_iter()
        .filter_map(touch)
        .chain((!is_down).then_some(Touch::Up))
        .collect()
}
