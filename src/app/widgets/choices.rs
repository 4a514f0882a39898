//! Picking algorithms, heuristics and limits.

use eframe::egui::{self, ComboBox, DragValue, Ui};

use super::icons::{self, Icon};
use crate::app::desk::Desk;
use crate::app::method::{Allowance, Guide, Method};
use crate::puzzle::{Algorithm, Heuristic, Kind};

const MOST_LANES: usize = 6;

pub(in crate::app) fn algorithm(ui: &mut Ui, name: &str, chosen: &mut Algorithm, kind: Kind, width: f32) {
    let menu = ComboBox::from_id_salt(name).width(width).selected_text(chosen.title()).show_ui(ui, |ui| {
        for algorithm in Algorithm::ALL.into_iter().filter(|algorithm| algorithm.suits(kind)) {
            ui.selectable_value(chosen, algorithm, algorithm.title()).on_hover_text(algorithm.summary());
        }
    });
    menu.response.accessible_name(name).on_hover_text(chosen.summary());
}

/// Takes the rest of the row but for `spare`.
pub(in crate::app) fn guide(ui: &mut Ui, name: &str, chosen: &mut Guide, desk: &Desk, spare: f32) {
    let (usual, width) = (Heuristic::default_for(desk.kind()), ui.available_width() - spare);
    ui.allocate_ui(egui::vec2(width, 24.0), |ui| {
        let shown = if ui.is_enabled() { desk.guide_name(chosen) } else { "none".to_owned() };
        let menu =
            ComboBox::from_id_salt(name).width(width).truncate().selected_text(shown).show_ui(ui, |ui| {
                for heuristic in
                    Heuristic::BUILT_IN.into_iter().filter(|heuristic| heuristic.suits(desk.kind()))
                {
                    let guide =
                        if heuristic == usual { Guide::Usual } else { Guide::BuiltIn(heuristic.clone()) };
                    ui.selectable_value(chosen, guide, heuristic.to_string())
                        .on_hover_text(heuristic.summary());
                }
                ui.selectable_value(chosen, Guide::Script, desk.script.name())
                    .on_hover_text("Your script, as it is on the Heuristics page");
            });
        menu.response.accessible_name(name).on_disabled_hover_text("This algorithm takes no heuristic");
    });
}

pub(in crate::app) fn limits(ui: &mut Ui, allowance: &mut Allowance) {
    super::field(ui, "Time", |ui| {
        ui.checkbox(&mut allowance.timed, "at most").on_hover_text("Give up after this long");
        ui.add_enabled(
            allowance.timed,
            DragValue::new(&mut allowance.seconds).range(0.1..=1e6).max_decimals(1).suffix(" s"),
        );
    });
    super::field(ui, "Memory", |ui| {
        let memory = DragValue::new(&mut allowance.mebibytes).range(1..=1 << 20).speed(8).suffix(" MiB");
        ui.add(memory)
            .on_hover_text("For the search and its tables together. The lanes of a race share it evenly");
    });
}

/// The lanes of a race, a row each.
pub(in crate::app) fn lanes(ui: &mut Ui, desk: &mut Desk) {
    let (mut lanes, mut removed) = (desk.lanes.clone(), None);
    let count = lanes.len();
    for (number, lane) in lanes.iter_mut().enumerate() {
        ui.horizontal(|ui| {
            ui.colored_label(crate::app::theme::Colours::of(ui).series(number), format!("{}.", number + 1));
            algorithm(ui, &format!("Algorithm {}", number + 1), &mut lane.algorithm, desk.kind(), 82.0);
            ui.add_enabled_ui(lane.algorithm.uses_heuristic(), |ui| {
                guide(ui, &format!("Heuristic {}", number + 1), &mut lane.guide, desk, 36.0)
            });
            if ui
                .add_enabled_ui(count > 2, |ui| {
                    icons::button(ui, Icon::Cross, &format!("Remove lane {}", number + 1))
                })
                .inner
                .clicked()
            {
                removed = Some(number);
            }
        });
    }
    if let Some(number) = removed {
        lanes.remove(number);
    }
    if count < MOST_LANES
        && super::button(ui, "Add a lane", "A lane is an algorithm and a heuristic. There may be six")
    {
        let unused = Algorithm::ALL
            .into_iter()
            .skip(1)
            .find(|&new| new.suits(desk.kind()) && lanes.iter().all(|lane| lane.algorithm != new));
        lanes.push(Method::of(unused.unwrap_or(Algorithm::AStar)));
    }
    desk.lanes = lanes;
}
