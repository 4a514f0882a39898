//! The controls that several pages use, and the context through which they return actions.

pub(crate) mod answers;
mod basic;
pub(crate) mod choices;
mod commands;
mod components;
mod context;
pub(crate) mod conventions;
pub(crate) mod diagram;
mod field_undo;
pub(crate) mod icons;
pub(crate) mod meters;
pub(crate) mod nearer;
mod optimum;
mod packs;
pub(crate) mod plot;
pub(crate) mod prediction;
mod right_to_left;
pub(crate) mod rounds;
pub(crate) mod scale;
mod shortcuts;
pub(crate) mod spec_fields;
pub(crate) mod speech;
pub(crate) mod tables;
pub(crate) mod theme;
pub(crate) mod transport;

pub(crate) use basic::{
    at_right, button, button_if, keep_in_view, primary, primary_of_width, rows_in_view, sentence,
    small_button, whole,
};
pub(crate) use commands::{
    command_button, export_button, pause_and_stop, run_button, run_row, stop_button, tooltip,
    with_shortcut,
};
pub(crate) use components::{
    card, divider, empty_state, field, fold, section, segmented, steady_verdict, step, tab,
    toolbar, verdict,
};
pub(crate) use context::PageContext;
pub(crate) use field_undo::{field_stroke, follow_focus};
pub(crate) use optimum::{not_a_puzzle_yet, optimum_in_words};
pub(crate) use packs::{DraggedPuzzles, add_to_pack_menu};
