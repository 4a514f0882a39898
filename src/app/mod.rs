//! The window. `docs/architecture.md` tells how its parts fit together.

mod canvas;
mod dialogs;
mod launch;
mod model;
mod pages;
mod shell;
#[cfg(test)]
mod tests;
mod widgets;

pub use self::launch::main;
