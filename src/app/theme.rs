//! The colours and the spacing, in light and dark.

use eframe::egui::{
    self, Color32, CornerRadius, FontId, Stroke, Style, TextStyle, ThemePreference, Ui, vec2,
};

use super::files::settings::Theme;
use crate::slide::MOST_TOKENS;
use crate::study::chart::PALETTE;

const fn hex(rgb: u32) -> Color32 {
    Color32::from_rgb((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Colours {
    pub(super) dark: bool,
    /// Behind the canvas, and behind the panels and cards.
    pub(super) backdrop: Color32,
    pub(super) panel: Color32,
    pub(super) control: Color32,
    pub(super) border: Color32,
    pub(super) text: Color32,
    pub(super) quiet: Color32,
    pub(super) accent: Color32,
    pub(super) good: Color32,
    pub(super) warning: Color32,
    pub(super) bad: Color32,
    /// A board's squares, the lines between them, and its obstacles and walls.
    pub(super) floor: Color32,
    pub(super) seam: Color32,
    pub(super) solid: Color32,
    /// The globe, between its rings.
    pub(super) ball: Color32,
}

impl Colours {
    pub(super) const LIGHT: Self = Self {
        dark: false,
        backdrop: hex(0xeef1f6),
        panel: hex(0xfbfcfe),
        control: hex(0xe4e8f0),
        border: hex(0xd3d9e4),
        text: hex(0x10151f),
        quiet: hex(0x4f596b),
        accent: hex(0x1663c7),
        good: hex(0x00714f),
        warning: hex(0x935700),
        bad: hex(0xb92d1c),
        floor: hex(0xffffff),
        seam: hex(0xdde2eb),
        solid: hex(0x3a4457),
        ball: hex(0x4b5872),
    };

    pub(super) const DARK: Self = Self {
        dark: true,
        backdrop: hex(0x12151c),
        panel: hex(0x1b1f29),
        control: hex(0x2c3341),
        border: hex(0x323a4a),
        text: hex(0xe9edf5),
        quiet: hex(0xa0aabd),
        accent: hex(0x5aa7ff),
        good: hex(0x4fd6a5),
        warning: hex(0xf2b84b),
        bad: hex(0xff8674),
        floor: hex(0x212734),
        seam: hex(0x313949),
        solid: hex(0x96a2ba),
        ball: hex(0x3b465d),
    };

    pub(super) fn of(ui: &Ui) -> &'static Self {
        if ui.visuals().dark_mode { &Self::DARK } else { &Self::LIGHT }
    }

    /// The colour of a lane or of a plot's series.
    pub(super) fn series(&self, number: usize) -> Color32 {
        let [red, green, blue] = PALETTE[number % PALETTE.len()];
        Color32::from_rgb(red, green, blue).lerp_to_gamma(Color32::WHITE, if self.dark { 0.2 } else { 0.0 })
    }
}

/// In the order of [`TOKEN_COLOURS`](crate::study::notation::TOKEN_COLOURS), from Okabe and Ito's palette.
pub(super) fn token_colour(token: usize) -> Color32 {
    const COLOURS: [u32; MOST_TOKENS] =
        [0xd8501a, 0x009e73, 0x1f7fd0, 0xecd53a, 0xaeb6c2, 0xbd6fb4, 0xe69f00, 0x62c6ee];
    hex(COLOURS[token % MOST_TOKENS])
}

/// Black or white, whichever reads better on `ground`.
pub(super) fn ink_on(ground: Color32) -> Color32 {
    if ground.intensity() > 0.54 { hex(0x0c1018) } else { Color32::WHITE }
}

pub(super) fn choose(context: &egui::Context, theme: Theme) {
    let wanted = match theme {
        Theme::System => ThemePreference::System,
        Theme::Light => ThemePreference::Light,
        Theme::Dark => ThemePreference::Dark,
    };
    if context.options(|options| options.theme_preference) != wanted {
        context.set_theme(wanted);
        context.request_repaint();
    }
}

pub(super) fn install(context: &egui::Context) {
    context.style_mut_of(egui::Theme::Light, |style| dress(style, &Colours::LIGHT));
    context.style_mut_of(egui::Theme::Dark, |style| dress(style, &Colours::DARK));
}

fn dress(style: &mut Style, colours: &Colours) {
    style.text_styles.extend([
        (TextStyle::Small, FontId::proportional(11.5)),
        (TextStyle::Body, FontId::proportional(14.0)),
        (TextStyle::Button, FontId::proportional(14.0)),
        (TextStyle::Heading, FontId::proportional(20.0)),
        (TextStyle::Monospace, FontId::monospace(12.5)),
    ]);
    style.interaction.selectable_labels = false;
    style.spacing.item_spacing = vec2(6.0, 6.0);
    style.spacing.button_padding = vec2(9.0, 4.0);
    style.spacing.interact_size = vec2(40.0, 24.0);
    style.spacing.combo_height = 320.0;
    style.spacing.tooltip_width = 340.0;
    style.spacing.scroll.dormant_handle_opacity = 0.35;

    let visuals = &mut style.visuals;
    (visuals.panel_fill, visuals.window_fill) = (colours.panel, colours.panel);
    (visuals.extreme_bg_color, visuals.faint_bg_color) =
        (colours.backdrop, colours.control.gamma_multiply(0.35));
    visuals.text_edit_bg_color = Some(if colours.dark { colours.backdrop } else { colours.floor });
    visuals.window_stroke = Stroke::new(1.0, colours.border);
    visuals.window_corner_radius = CornerRadius::same(10);
    visuals.weak_text_color = Some(colours.quiet);
    (visuals.hyperlink_color, visuals.warn_fg_color, visuals.error_fg_color) =
        (colours.accent, colours.warning, colours.bad);
    visuals.selection.bg_fill = colours.panel.lerp_to_gamma(colours.accent, 0.3);
    visuals.selection.stroke = Stroke::new(1.5, colours.text);
    visuals.slider_trailing_fill = true;
    visuals.indent_has_left_vline = false;
    visuals.handle_shape = egui::style::HandleShape::Circle;

    let lit = colours.control.lerp_to_gamma(colours.accent, 0.2);
    let widgets = &mut visuals.widgets;
    for (widget, fill, edge) in [
        (&mut widgets.noninteractive, colours.panel, Stroke::new(1.0, colours.border)),
        (&mut widgets.inactive, colours.control, Stroke::new(1.0, colours.border)),
        (&mut widgets.hovered, lit, Stroke::new(1.0, colours.accent.gamma_multiply(0.6))),
        (&mut widgets.active, lit, Stroke::new(1.5, colours.accent)),
        (&mut widgets.open, lit, Stroke::new(1.0, colours.border)),
    ] {
        (widget.bg_fill, widget.weak_bg_fill, widget.bg_stroke) = (fill, fill, edge);
        (widget.fg_stroke.color, widget.corner_radius, widget.expansion) =
            (colours.text, CornerRadius::same(6), 0.0);
    }
}
