//! The controls of the heat map, and the words under them.

use eframe::egui::{ComboBox, Ui};

use super::Findings;
use super::heat::HeatMap;
use crate::app::model::Tone;
use crate::app::widgets;
use crate::picture::Tint;
use crate::puzzle::count_moves;
use crate::slide::{Layout, letter};

impl Findings {
    pub(super) fn heat_map(&mut self, ui: &mut Ui, layout: &Layout) {
        let choice = &mut self.heat_choice;
        choice.token.take_if(|token| *token >= layout.tokens.len());
        let before = *choice;
        ui.horizontal(|ui| {
            ui.checkbox(&mut self.shows_heat, "Heat map")
                .on_hover_text("What it would take if the target were on each square");
            let whose = |token: Option<usize>| {
                token.map_or_else(
                    || "of any token".to_owned(),
                    |token| format!("of {}", letter(token)),
                )
            };
            let menu = ComboBox::from_id_salt("heat")
                .selected_text(whose(choice.token))
                .show_ui(ui, |ui| {
                    for token in std::iter::once(None).chain((0..layout.tokens.len()).map(Some)) {
                        ui.selectable_value(&mut choice.token, token, whose(token));
                    }
                });
            menu.response.accessible_name("Token of the heat map");
        });
        if self.shows_heat {
            let counts = [(false, "Moves"), (true, "Distinct solutions")];
            widgets::segmented(ui, &mut choice.counts_solutions, counts);
        }
        if *choice != before {
            self.shows_heat = true;
        }
        if self.shows_heat {
            Tone::Quiet.label(
                ui,
                self.heat_in_words(layout).unwrap_or("Working…".to_owned()),
            );
        }
    }

    fn heat_in_words(&self, layout: &Layout) -> Option<String> {
        let HeatMap { tint, cut_at } = self.heat.as_deref()?;
        let Tint { values, hardest } = tint;
        let Some(index) = values.iter().position(|moves| *moves == Some(*hardest)) else {
            let why = match cut_at {
                _ if layout.tokens.is_empty() => "It needs a token.",
                Some(_) => "Too large: no square was settled in time.",
                None => "By these rules, no square can be won.",
            };
            return Some(why.to_owned());
        };
        let square = layout.square(index);
        let moves = count_moves(*hardest as usize);
        Some(match cut_at {
            _ if self.heat_choice.counts_solutions => {
                "A number is the distinct optimal solutions for a target there, so 1 marks a \
                 unique one. A blank square cannot be reached, or there was no time to count it."
                    .to_owned()
            }
            None => format!(
                "A number is the fewest moves that stop a token there. The hardest square is \
                 {square}, at {moves}."
            ),
            Some(0) => format!(
                "Too large to finish: a blank square may not have been tried. The hardest \
                 known is {square}, at {moves}."
            ),
            Some(cut) => format!(
                "Too large to finish: blank squares take {cut} or more. The hardest known is \
                 {square}, at {moves}."
            ),
        })
    }
}
