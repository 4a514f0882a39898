//! The colours of the window and of pictures, in light and dark.

use ecolor::Color32;

use crate::slide::MAX_TOKENS;

/// Okabe and Ito's colours, which people with any common colour blindness can tell apart.
pub(crate) const PALETTE: [u32; 6] = [0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9];

const fn hex(rgb: u32) -> Color32 {
    Color32::from_rgb((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Colours {
    pub(crate) dark: bool,
    /// The grounds behind the canvas, and behind the panels and cards.
    pub(crate) backdrop: Color32,
    pub(crate) panel: Color32,
    pub(crate) control: Color32,
    pub(crate) border: Color32,
    pub(crate) text: Color32,
    pub(crate) quiet: Color32,
    pub(crate) accent: Color32,
    pub(crate) good: Color32,
    pub(crate) warning: Color32,
    pub(crate) bad: Color32,
    /// A board's squares, the lines between them, and its obstacles and walls.
    pub(crate) floor: Color32,
    pub(crate) seam: Color32,
    pub(crate) solid: Color32,
    /// The globe, between its rings.
    pub(crate) ball: Color32,
}

impl Colours {
    pub(crate) const LIGHT: Self = Self {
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

    pub(crate) const DARK: Self = Self {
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

    /// The colour of a lane or of a plot's series.
    pub(crate) fn series(&self, number: usize) -> Color32 {
        hex(PALETTE[number % PALETTE.len()])
            .lerp_to_gamma(Color32::WHITE, if self.dark { 0.2 } else { 0.0 })
    }
}

/// The colour that a token's name in `slide/notation.rs` stands for, from Okabe and Ito's palette.
pub(crate) fn token_colour(token: usize) -> Color32 {
    const COLOURS: [u32; MAX_TOKENS] = [
        0xd8501a, 0x009e73, 0x1f7fd0, 0xecd53a, 0xaeb6c2, 0xbd6fb4, 0xe69f00, 0x62c6ee,
    ];
    hex(COLOURS[token % MAX_TOKENS])
}

/// Black or white, whichever reads better on `ground`.
pub(crate) fn ink_on(ground: Color32) -> Color32 {
    if ground.intensity() > 0.54 {
        hex(0x0c1018)
    } else {
        Color32::WHITE
    }
}
