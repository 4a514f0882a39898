//! Zoom and pan for anything flat.

use eframe::egui::{Key, Modifiers, Rect, Response, Ui, Vec2};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Viewport {
    /// The magnification. 1 shows the whole.
    zoom: f32,
    /// The step from the middle of the view to the middle of the picture.
    offset: Vec2,
}

impl Default for Viewport {
    fn default() -> Self {
        Self {
            zoom: 1.0,
            offset: Vec2::ZERO,
        }
    }
}

/// What may work a viewport, beside a pinch, the wheel with Ctrl, and a drag with the middle button.
#[derive(Clone, Copy)]
pub(crate) struct Controls {
    pub(crate) drag: bool,
    pub(crate) wheel: bool,
    pub(crate) keys: bool,
    pub(crate) max_zoom: f32,
}

impl Viewport {
    /// Takes in the input, and gives the place of a picture that would take `whole` if it were not zoomed.
    pub(crate) fn place(
        &mut self,
        ui: &Ui,
        response: &Response,
        whole: Rect,
        controls: Controls,
    ) -> Rect {
        let mut factor = 1.0;
        let mut fixed = whole.center();
        if let Some(pointer) = response.hover_pos() {
            let (pinch, wheel) =
                ui.input(|input| (input.zoom_delta(), input.smooth_scroll_delta()));
            let scrolled = if controls.wheel { wheel.y } else { 0.0 };
            factor = pinch * (scrolled / 240.0).exp();
            fixed = pointer;
        }
        if controls.keys {
            let pressed = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
            let closer = pressed(Key::Plus) || pressed(Key::Equals);
            factor *= 1.5_f32.powi(i32::from(closer) - i32::from(pressed(Key::Minus)));
            self.offset -= alt_arrows(ui) * 80.0;
        }
        let zoom = (self.zoom * factor).clamp(1.0, controls.max_zoom.max(1.0));
        self.offset =
            (self.offset - (fixed - whole.center())) * zoom / self.zoom + (fixed - whole.center());
        self.zoom = zoom;
        if controls.drag && response.dragged()
            || response.dragged_by(eframe::egui::PointerButton::Middle)
        {
            self.offset += response.drag_delta();
        }
        let slack = whole.size() * (zoom - 1.0) / 2.0;
        self.offset = self.offset.clamp(-slack, slack);
        Rect::from_center_size(whole.center() + self.offset, whole.size() * zoom)
    }

    pub(crate) fn reveal(&mut self, part: Rect, view: Rect) {
        self.offset +=
            (view.min - part.min).max(Vec2::ZERO) + (view.max - part.max).min(Vec2::ZERO);
    }
}

/// The arrow keys that were pressed with Alt, as a step on the page. They move the view on every canvas.
pub(crate) fn alt_arrows(ui: &Ui) -> Vec2 {
    let keys = [
        (Key::ArrowUp, Vec2::UP),
        (Key::ArrowDown, Vec2::DOWN),
        (Key::ArrowLeft, Vec2::LEFT),
        (Key::ArrowRight, Vec2::RIGHT),
    ];
    let pressed = keys
        .into_iter()
        .filter(|&(key, _)| ui.input_mut(|input| input.consume_key(Modifiers::ALT, key)));
    pressed.fold(Vec2::ZERO, |sum, (_, step)| sum + step)
}
