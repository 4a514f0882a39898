//! Zoom and pan for anything flat.

use eframe::egui::{Key, Modifiers, Pos2, Rect, Response, Ui, Vec2};

/// The status bar's hint for a view that zooms and pans.
pub(super) const HINT: &str =
    "Scroll to zoom, and drag to pan. Space plays a solution, and the arrow keys step through it.";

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

/// The inputs that may move a viewport, besides a pinch, the wheel and a drag with the middle
/// button.
#[derive(Clone, Copy)]
pub(crate) struct Controls {
    pub(crate) drag: bool,

    pub(crate) keys: bool,
    pub(crate) max_zoom: f32,
}

impl Viewport {
    /// Takes in the input, and gives the place of a picture that would take `whole` if it were not
    /// zoomed.
    pub(crate) fn place(
        &mut self,
        ui: &Ui,
        response: &Response,
        whole: Rect,
        controls: Controls,
    ) -> Rect {
        let (factor, fixed) = zoom_input(ui, response, controls.keys);
        let fixed = fixed.unwrap_or(whole.center());
        if controls.keys {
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

/// The factor by which the user zooms in this frame, and the point under the pointer.
pub(super) fn zoom_input(ui: &Ui, response: &Response, keys: bool) -> (f32, Option<Pos2>) {
    let mut factor = 1.0;
    if response.hovered() {
        let (pinch, scroll) = ui.input(|input| (input.zoom_delta(), input.smooth_scroll_delta()));
        factor = pinch * (scroll.y / 240.0).exp();
    }
    if keys {
        let presses = |key| ui.input(|input| input.num_presses(key) as i32);
        factor *= 1.5_f32.powi(presses(Key::Plus) + presses(Key::Equals) - presses(Key::Minus));
    }
    (factor, response.hover_pos())
}

/// The arrow keys that were pressed with Alt, as a step on the page. They move the view on every
/// canvas.
pub(crate) fn alt_arrows(ui: &Ui) -> Vec2 {
    let keys = [
        (Key::ArrowUp, Vec2::UP),
        (Key::ArrowDown, Vec2::DOWN),
        (Key::ArrowLeft, Vec2::LEFT),
        (Key::ArrowRight, Vec2::RIGHT),
    ];
    let presses =
        |key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::ALT, key)) as f32;
    keys.into_iter()
        .fold(Vec2::ZERO, |sum, (key, step)| sum + step * presses(key))
}
