//! Every key press of a frame, in order. On a slow machine one frame can hold many.

use eframe::egui::{Context, Event, Key, Ui};

use super::view::DIGITS;
use crate::slide::Direction;

/// Consumes the key presses for which `meaning` returns a value, and returns those values.
/// `meaning` is told whether Shift was held, and is not asked about shortcuts.
pub(crate) fn take_keys<T>(ui: &Ui, meaning: impl Fn(Key, bool) -> Option<T>) -> Vec<T> {
    let meaning = |event: &Event| match event {
        Event::Key {
            key,
            pressed: true,
            modifiers,
            ..
        } if !modifiers.alt && !modifiers.command => meaning(*key, modifiers.shift),
        _ => None,
    };
    let taken: Vec<T> = ui.input_mut(|input| {
        let taken = input
            .events
            .extract_if(.., |event| meaning(event).is_some());
        taken.filter_map(|event| meaning(&event)).collect()
    });
    if !taken.is_empty() {
        ui.ctx().request_repaint();
    }
    taken
}

/// Which presses of the row of digits count as digits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum DigitKeys {
    All,
    /// All but those that a layout gives to +, − or =, which zoom.
    UnlessTheyZoom,
}

/// Makes this frame's presses in the row of digits count as those digits. Without Shift, a French,
/// Belgian or Czech keyboard gives other signs there. Typed text is not affected.
pub(crate) fn use_digit_keys(context: &Context, which: DigitKeys) {
    context.input_mut(|input| {
        for event in &mut input.events {
            let Event::Key {
                key,
                physical_key: Some(physical),
                modifiers,
                ..
            } = event
            else {
                continue;
            };
            let is_digit = match key {
                Key::Plus | Key::Minus | Key::Equals => {
                    which == DigitKeys::All && !modifiers.command
                }
                // The number pad has the same codes, and without Num Lock it gives these keys.
                Key::Home | Key::End | Key::PageUp | Key::PageDown | Key::Insert => false,
                _ => arrow(*key).is_none(),
            };
            if is_digit && DIGITS.contains(physical) {
                *key = *physical;
            }
        }
    });
}

pub(crate) fn arrow(key: Key) -> Option<Direction> {
    match key {
        Key::ArrowUp => Some(Direction::Up),
        Key::ArrowDown => Some(Direction::Down),
        Key::ArrowLeft => Some(Direction::Left),
        Key::ArrowRight => Some(Direction::Right),
        _ => None,
    }
}
