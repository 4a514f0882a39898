//! Maps in the layouts that courses and graph libraries use. Each layout has a file here and a row
//! in `table.rs`, and fills a [`MapBuilder`]. `docs/maps.md` describes them.

mod attributes;
pub(super) mod autograder;
mod builder;
mod columns;
pub(super) mod counted;
pub(super) mod dictionary;
mod directives;
pub(super) mod dot;
mod estimate_table;
mod estimates;
mod fields;
pub(super) mod graphml;
mod literal;
pub(super) mod neighbours;
mod options;
pub(super) mod roads;
#[cfg(test)]
mod tests;

pub(super) use builder::MapBuilder;
pub(crate) use builder::RoadDirection;
pub(crate) use estimates::with_estimates;
pub(crate) use options::MapOptions;
