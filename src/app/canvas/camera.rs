//! Zoom and pan for a tree or a graph that is laid out in columns and rows.

use eframe::egui::{Pos2, Rect, Response, Ui, Vec2, vec2};

use super::viewport::{alt_arrows, zoom_input};
use crate::picture::layers::Frame;

const MAX_ZOOM: f32 = 2.0;
/// The seconds in which the camera covers two thirds of what is left of its way.
const EASING: f32 = 0.09;

pub(crate) struct Camera {
    /// The size of a column and a row at a zoom of 1.
    readable: Vec2,
    zoom: f32,
    /// The column and the row that it is going to. It has none until it is first used.
    target: Option<Pos2>,
    /// Whether it keeps the whole picture in view.
    pub(crate) fits: bool,
    /// A zoom that a button asked for.
    asked: f32,
    /// Where it is now.
    now: Option<Frame>,
}

impl Camera {
    pub(crate) fn new(readable: Vec2, fits: bool) -> Self {
        Self {
            readable,
            zoom: 1.0,
            target: None,
            fits,
            asked: 1.0,
            now: None,
        }
    }

    pub(crate) fn zoom_by(&mut self, factor: f32) {
        self.asked *= factor;
    }

    /// Goes to a zoom at which everything can be read.
    pub(crate) fn close_up(&mut self, zoom: f32) {
        self.fits = false;
        self.zoom = zoom;
    }

    /// Columns shrink only until all of them fit, and rows likewise. A few rows are spread out.
    fn scale(&self, view: Rect, extent: Rect) -> Vec2 {
        let fitting = (view.size() / extent.size()).min(self.readable * vec2(1.0, 1.5));
        (self.readable * self.zoom).max(fitting)
    }

    /// Moves as little as it must to bring each of `places` into view, of which the last matters most.
    pub(crate) fn reveal(&mut self, places: impl Iterator<Item = Pos2>, view: Rect, extent: Rect) {
        let reach =
            (view.size() / self.scale(view, extent) / 2.0 - vec2(0.85, 1.6)).max(Vec2::ZERO);
        for place in places {
            let target = self.target.unwrap_or(place);
            self.target = Some(target.clamp(place - reach, place + reach));
        }
    }

    /// Takes in the input, and gives the frame in which to draw a picture that takes the columns and rows of `extent`.
    pub(crate) fn frame(
        &mut self,
        ui: &Ui,
        response: &Response,
        view: Rect,
        extent: Rect,
        keys: bool,
    ) -> Frame {
        let (factor, pointer) = zoom_input(ui, response, keys);
        let factor = factor * std::mem::replace(&mut self.asked, 1.0);
        let shift = response.drag_delta()
            - if keys {
                alt_arrows(ui) * 80.0
            } else {
                Vec2::ZERO
            };
        let is_steered = factor != 1.0 || shift != Vec2::ZERO;
        self.fits &= !is_steered;
        let whole = (view.size() / extent.size() / self.readable)
            .min_elem()
            .min(1.0);
        let before = self.scale(view, extent);
        self.zoom = if self.fits {
            whole
        } else {
            (self.zoom * factor).clamp(whole, MAX_ZOOM)
        };
        let scale = self.scale(view, extent);
        let fixed = pointer.map_or(Vec2::ZERO, |pointer| pointer - view.center());
        let mut centre =
            self.target.unwrap_or(extent.center()) + fixed / before - (fixed + shift) / scale;
        let slack = (extent.size() - view.size() / scale) / 2.0;
        // A picture that is narrower than the view stands at its left.
        let middle = extent.center() - vec2(slack.x.min(0.0), 0.0);
        let slack = slack.max(Vec2::ZERO);
        centre = centre.clamp(middle - slack, middle + slack);
        self.target = Some(centre);

        let mut frame = Frame {
            view,
            centre,
            scale,
        };
        if let Some(now) = self.now.filter(|_| !is_steered) {
            let gap =
                ((now.centre - centre) * scale).length() + (now.scale - scale).length() * 10.0;
            if gap > 0.5 {
                let part = 1.0 - (-ui.input(|input| input.stable_dt) / EASING).exp();
                frame.centre = now.centre.lerp(centre, part);
                frame.scale = now.scale + (scale - now.scale) * part;
                ui.ctx().request_repaint();
            }
        }
        *self.now.insert(frame)
    }
}
