//! Finds a font for each letter: the window's own, or else one of the system's.

use std::collections::HashMap;
use std::sync::Arc;

use krilla::text::Font;
use resvg::usvg::fontdb;
use ttf_parser::Face;
use unicode_normalization::char::is_combining_mark;

/// Some letters that are set in one font, and their width at a size of 1.
pub(super) struct Run {
    pub(super) font: Font,
    pub(super) text: String,
    pub(super) width: f32,
}

struct Loaded {
    bytes: Arc<Vec<u8>>,
    index: u32,
    font: Font,
}

pub(super) struct Fonts {
    /// The first is the window's own.
    loaded: Vec<Loaded>,
    system: Option<fontdb::Database>,
    /// For each letter so far, its font's place in `loaded` and its width.
    letters: HashMap<char, (usize, f32)>,
}

fn width_in(bytes: &[u8], index: u32, letter: char) -> Option<f32> {
    let face = Face::parse(bytes, index).ok()?;
    let has_outlines = face.tables().glyf.is_some() || face.tables().cff.is_some();
    let advance = face.glyph_hor_advance(face.glyph_index(letter).filter(|_| has_outlines)?)?;
    Some(f32::from(advance) / f32::from(face.units_per_em()))
}

impl Loaded {
    fn new(bytes: &[u8], index: u32) -> Option<Self> {
        let bytes = Arc::new(bytes.to_vec());
        Some(Self {
            font: Font::new(bytes.clone().into(), index)?,
            bytes,
            index,
        })
    }
}

impl Fonts {
    pub(super) fn new() -> Self {
        let own =
            Loaded::new(epaint_default_fonts::UBUNTU_LIGHT, 0).expect("the window's font is sound");
        Self {
            loaded: vec![own],
            system: None,
            letters: HashMap::new(),
        }
    }

    /// The font and the width of a letter. One that no font has is shown as a box, but is still in the text.
    fn find(&mut self, letter: char) -> (usize, f32) {
        let known = self
            .loaded
            .iter()
            .enumerate()
            .find_map(|(place, own)| Some((place, width_in(&own.bytes, own.index, letter)?)));
        known
            .or_else(|| {
                let system = self.system.get_or_insert_with(|| {
                    let mut system = fontdb::Database::new();
                    system.load_system_fonts();
                    system
                });
                let mut faces: Vec<_> = system.faces().collect();
                faces.sort_by_key(|face| {
                    (
                        face.style != fontdb::Style::Normal,
                        face.weight.0.abs_diff(400),
                        face.monospaced,
                        &face.post_script_name,
                    )
                });
                let load = |bytes: &[u8], index| {
                    Some((width_in(bytes, index, letter)?, Loaded::new(bytes, index)?))
                };
                let (width, loaded) = faces
                    .into_iter()
                    .find_map(|face| system.with_face_data(face.id, load)?)?;
                self.loaded.push(loaded);
                Some((self.loaded.len() - 1, width))
            })
            .unwrap_or((0, 0.5))
    }

    pub(super) fn runs(&mut self, text: &str) -> Vec<Run> {
        let mut runs: Vec<(usize, Run)> = Vec::new();
        for letter in text.chars() {
            let found = self
                .letters
                .get(&letter)
                .copied()
                .unwrap_or_else(|| self.find(letter));
            let (place, width) = *self.letters.entry(letter).or_insert(found);
            // A space stays in its run, so that words which read from right to left keep their order.
            match runs.last_mut().filter(|(current, _)| {
                *current == place || letter == ' ' || is_combining_mark(letter)
            }) {
                Some((_, run)) => {
                    run.text.push(letter);
                    run.width += width;
                }
                None => runs.push((
                    place,
                    Run {
                        font: self.loaded[place].font.clone(),
                        text: letter.to_string(),
                        width,
                    },
                )),
            }
        }
        runs.into_iter().map(|(_, run)| run).collect()
    }
}
