//! A globe in RON.

use serde::Deserialize;

use super::body::{RonBody, deserialize, list, quoted};
use super::outline::Outline;
use crate::format::Error;
use crate::format::tiles::{self, Entry};
use crate::globe::{Globe, Place};
use crate::puzzle::Draft;

#[derive(Deserialize)]
#[serde(rename = "Globe", deny_unknown_fields)]
struct GlobeFile {
    #[serde(default, rename = "version")]
    _version: u64,
    #[serde(default)]
    name: String,
    #[serde(default)]
    notes: String,
    tiles: Vec<TileEntry>,
}

#[derive(Deserialize)]
#[serde(rename = "Tile", deny_unknown_fields)]
struct TileEntry {
    id: String,
    at: (u32, u32),
    target: (u32, u32),
}

impl RonBody for Globe {
    const NAME: &str = "Globe";
    const WORDS: &[&str] = &["tiles", "id", "at", "target"];

    fn read(outline: &Outline, _: bool) -> Result<Draft, Error> {
        let GlobeFile {
            name, notes, tiles, ..
        } = deserialize(&outline.text)?;
        let lines = outline.item_lines("tiles").chain(std::iter::repeat(1));
        let entry = |(TileEntry { id, at, target }, line)| Ok(Entry::new(id, at, target, line));
        let sketch = tiles::assemble(tiles.into_iter().zip(lines).map(entry))?.into();
        Ok(Draft::new(name, notes, sketch))
    }

    fn fields(globe: &Self) -> Vec<String> {
        let tile = |(id, at, home): (&str, Place, Place)| {
            let [at, home] = [at, home].map(Place::degrees);
            format!("(id: {}, at: {at:?}, target: {home:?})", quoted(id))
        };
        vec![list("tiles", tiles::in_order(globe).map(tile).collect())]
    }
}
