//! Chooses fonts for text, and measures it. The window's own font is built in. System fonts are
//! read only for letters that the built-in font lacks.

use std::sync::{Arc, LazyLock};

use itertools::Itertools;
use resvg::usvg::fontdb::{Database, FaceInfo, Source, Style};
use rustybuzz::{Direction, Face, GlyphBuffer, ShapePlan, UnicodeBuffer, script};
use unicode_bidi::{BidiClass, ParagraphBidiInfo, bidi_class};

pub(super) const BUILT_IN_FAMILY: &str = "Ubuntu";
/// The width, at a size of 1, that is allowed for a letter whose font is not known.
const UNKNOWN_WIDTH: f32 = 1.0;

static BUILT_IN: LazyLock<Face> = LazyLock::new(|| {
    Face::from_slice(epaint_default_fonts::UBUNTU_LIGHT, 0).expect("the built-in font is sound")
});

/// Fails if a text has a letter that no font has. Use it before long work that ends in a PDF.
pub(crate) fn check_letters(text: &str) -> Result<(), MissingLetters> {
    let mut fonts = Fonts::new();
    for line in text.lines() {
        fonts.runs(line);
    }
    fonts.check_missing()
}

/// The width of a line of text, near enough to lay out a page. No font file is read.
pub(crate) fn text_width(text: &str, size: f32) -> f32 {
    static ASCII_WIDTHS: LazyLock<Vec<f32>> =
        LazyLock::new(|| ('\0'..='\x7f').map(letter_width).collect());
    let width = |letter| {
        let known = ASCII_WIDTHS.get(letter as usize).copied();
        known.unwrap_or_else(|| letter_width(letter))
    };
    size * text.chars().map(width).sum::<f32>()
}

fn letter_width(letter: char) -> f32 {
    BUILT_IN
        .glyph_index(letter)
        .and_then(|glyph| BUILT_IN.glyph_hor_advance(glyph))
        .map_or(UNKNOWN_WIDTH, |advance| {
            f32::from(advance) / BUILT_IN.units_per_em() as f32
        })
}

/// A paragraph in lines of at most `width`. A word that is wider than that is broken.
pub(crate) fn wrapped(text: &str, size: f32, width: f32) -> Vec<String> {
    let mut lines = vec![String::new()];
    let mut used = 0.0;
    for word in text.split_inclusive(' ') {
        let is_long = text_width(word, size) > width;
        for piece in word.split_inclusive(|_| is_long) {
            if used > 0.0 && used + text_width(piece.trim_end(), size) > width {
                lines.push(String::new());
                used = 0.0;
            }
            used += text_width(piece, size);
            if let Some(line) = lines.last_mut() {
                line.push_str(piece);
            }
        }
    }
    lines
        .iter()
        .map(|line| line.trim_end().to_owned())
        .collect()
}

/// The text, with an ellipsis in place of its middle if it is wider than `width`.
pub(crate) fn shortened(text: &str, size: f32, width: f32) -> String {
    let letters: Vec<char> = text.chars().collect();
    let kept = |half: usize| {
        letters[..half]
            .iter()
            .chain(&['…'])
            .chain(&letters[letters.len() - half..])
            .collect::<String>()
    };
    let shorter = (0..letters.len().min(400) / 2).rev().map(kept);
    std::iter::once(text.to_owned())
        .chain(shorter)
        .find(|text| text_width(text, size) <= width)
        .unwrap_or_default()
}

/// Letters that no font can draw.
#[derive(Debug, thiserror::Error)]
#[error(
    "no font on this computer has {}: install one that does, such as Noto Sans for that script",
    .0.iter().map(|&letter| format!("{letter} (U+{:04X})", u32::from(letter))).join(", ")
)]
pub(crate) struct MissingLetters(Vec<char>);

/// A part of a line that has one font and one direction.
#[derive(Debug)]
pub(super) struct Run {
    pub(super) text: String,
    /// `None` stands for the built-in font.
    pub(super) family: Option<String>,
    /// The font's index among those of the document. The built-in font is the first.
    pub(super) font: usize,
    pub(super) is_right_to_left: bool,
    /// The width at a size of 1.
    pub(super) width: f32,
}

/// The fonts of one document.
pub(crate) struct Fonts {
    /// The built-in font, and then each system font that has been needed.
    used: Arc<Database>,
    system: Option<Database>,
    missing: Vec<char>,
}

impl Fonts {
    pub(crate) fn new() -> Self {
        let mut used = Database::new();
        used.load_font_source(Source::Binary(Arc::new(epaint_default_fonts::UBUNTU_LIGHT)));
        Self {
            used: Arc::new(used),
            system: None,
            missing: Vec::new(),
        }
    }

    /// The fonts of a computer whose only system fonts are those in `system`.
    #[cfg(test)]
    pub(super) fn with_system(system: Database) -> Self {
        Self {
            system: Some(system),
            ..Self::new()
        }
    }

    pub(super) fn used(&self) -> Arc<Database> {
        self.used.clone()
    }

    /// The text with a question mark in place of each letter that no font has.
    pub(crate) fn drawable(&mut self, text: &str) -> String {
        self.runs(text);
        text.replace(&self.missing[..], "?")
    }

    /// Fails if any letter so far had no font.
    pub(super) fn check_missing(&self) -> Result<(), MissingLetters> {
        if self.missing.is_empty() {
            Ok(())
        } else {
            Err(MissingLetters(self.missing.clone()))
        }
    }

    /// Splits a line into runs, in the order that they stand from left to right.
    pub(super) fn runs(&mut self, line: &str) -> Vec<Run> {
        // XML cannot hold control characters, or the last two of Unicode's first plane.
        let is_forbidden =
            |letter: char| letter.is_control() || "\u{fffe}\u{ffff}".contains(letter);
        let text = line.replace(is_forbidden, " ");
        if has_letters(&BUILT_IN, &text) {
            let width = text_width(&text, 1.0);
            return vec![Run {
                text,
                family: None,
                font: 0,
                is_right_to_left: false,
                width,
            }];
        }
        let (levels, ranges) = ParagraphBidiInfo::new(&text, None).visual_runs(0..text.len());
        let mut runs = Vec::new();
        for range in ranges {
            let is_right_to_left = levels[range.start].is_rtl();
            let mut parts = self.split_by_font(&text[range]);
            if is_right_to_left {
                parts.reverse();
            }
            let run = |(font, text)| self.measure(font, text, is_right_to_left);
            runs.extend(parts.into_iter().map(run));
        }
        runs
    }

    /// Splits text into parts, each with its font's index in `used`. The whole text keeps to one
    /// font if possible, or else each word does.
    fn split_by_font(&mut self, text: &str) -> Vec<(Option<usize>, String)> {
        let font = self.font_for(text);
        let mut parts = text.split_inclusive(' ').collect_vec();
        if parts.len() == 1 {
            parts = text.split_inclusive(|_| true).collect();
        }
        if font.is_some() || parts.len() == 1 {
            let is_new = |letter: &char| font.is_none() && !self.missing.contains(letter);
            let missing = text.chars().find(is_new);
            self.missing.extend(missing);
            return vec![(font, text.to_owned())];
        }
        let parts = parts.into_iter().flat_map(|part| self.split_by_font(part));
        let join = |left: (Option<usize>, String), right: (Option<usize>, String)| {
            if left.0 == right.0 {
                Ok((left.0, left.1 + right.1.as_str()))
            } else {
                Err((left, right))
            }
        };
        parts.coalesce(join).collect()
    }

    fn font_for(&mut self, text: &str) -> Option<usize> {
        let suits = |fonts: &Database, font: &FaceInfo| {
            !is_last_resort(font)
                && with_face(fonts, font, |face| has_letters(face, text)) == Some(true)
        };
        let known = self.used.faces().position(|font| suits(&self.used, font));
        if known.is_some() || text.contains(&self.missing[..]) {
            return known;
        }
        let system = self.system.get_or_insert_with(|| {
            let mut system = Database::new();
            system.load_system_fonts();
            system
        });
        // An SVG names a font by its family, so a second font of one family could not be asked for.
        let is_new = |font: &&FaceInfo| self.used.faces().all(|used| family(used) != family(font));
        let plainest_first = system.faces().filter(is_new).sorted_by_key(|font| {
            (
                font.style != Style::Normal,
                font.weight.0.abs_diff(400),
                font.monospaced,
                &font.post_script_name,
            )
        });
        let found = { plainest_first }.find(|font| suits(system, font))?.clone();
        Arc::make_mut(&mut self.used).push_face_info(found);
        Some(self.used.len() - 1)
    }

    fn measure(&self, font: Option<usize>, text: String, is_right_to_left: bool) -> Run {
        let info = font.and_then(|font| self.used.faces().nth(font));
        let mut run = Run {
            width: text_width(&text, 1.0),
            family: info
                .filter(|_| font != Some(0))
                .map(|info| family(info).to_owned()),
            font: font.unwrap_or(0),
            is_right_to_left,
            text,
        };
        if let Some((glyphs, units_per_em)) = font.and_then(|_| self.shape(&run)) {
            let advances = glyphs.glyph_positions().iter().map(|glyph| glyph.x_advance);
            run.width = advances.map(|advance| advance as f32).sum::<f32>() / units_per_em;
        }
        run
    }

    /// The glyphs of a run from left to right, and how many of their units make a size of 1.
    pub(super) fn shape(&self, run: &Run) -> Option<(GlyphBuffer, f32)> {
        // To make a plan takes longer than to shape a short text with it.
        static PLAN_FOR_ASCII: LazyLock<ShapePlan> = LazyLock::new(|| {
            ShapePlan::new(
                &BUILT_IN,
                Direction::LeftToRight,
                Some(script::LATIN),
                None,
                &[],
            )
        });
        let mut buffer = UnicodeBuffer::new();
        buffer.push_str(&run.text);
        buffer.set_direction(if run.is_right_to_left {
            Direction::RightToLeft
        } else {
            Direction::LeftToRight
        });
        if run.font == 0 && run.text.is_ascii() && !run.is_right_to_left {
            buffer.set_script(script::LATIN);
            let glyphs = rustybuzz::shape_with_plan(&BUILT_IN, &PLAN_FOR_ASCII, buffer);
            return Some((glyphs, BUILT_IN.units_per_em() as f32));
        }
        with_face(&self.used, self.used.faces().nth(run.font)?, |face| {
            (
                rustybuzz::shape(face, &[], buffer),
                face.units_per_em() as f32,
            )
        })
    }

    /// The file of a run's font, and the font's index in that file.
    pub(super) fn file(&self, run: &Run) -> Option<(Vec<u8>, u32)> {
        let id = self.used.faces().nth(run.font)?.id;
        self.used
            .with_face_data(id, |bytes, index| (bytes.to_vec(), index))
    }
}

fn family(font: &FaceInfo) -> &str {
    font.families.first().map_or("", |(name, _)| name)
}

/// Whether this is the font of macOS that has a glyph for every letter, each of them only a box.
fn is_last_resort(font: &FaceInfo) -> bool {
    let names = [family(font), &font.post_script_name];
    names.iter().any(|name| {
        name.replace(' ', "")
            .trim_start_matches('.')
            .starts_with("LastResort")
    })
}

fn with_face<T>(fonts: &Database, font: &FaceInfo, read: impl FnOnce(&Face) -> T) -> Option<T> {
    fonts.with_face_data(font.id, |bytes, index| {
        Some(read(&Face::from_slice(bytes, index)?))
    })?
}

/// Joiners, marks of direction and selectors of variants take no room, so a font need not have
/// them.
fn has_letters(face: &Face, text: &str) -> bool {
    let is_invisible = |letter| {
        bidi_class(letter) == BidiClass::BN
            || matches!(
                letter,
                '\u{200e}'..='\u{200f}'
                    | '\u{202a}'..='\u{202e}'
                    | '\u{2066}'..='\u{2069}'
                    | '\u{fe00}'..='\u{fe0f}'
            )
    };
    text.chars()
        .all(|letter| face.glyph_index(letter).is_some() || is_invisible(letter))
}
