//! Picking algorithms, heuristics and limits.

use eframe::egui::{self, ComboBox, DragValue, Ui};

use super::icons::Icon;
use super::{PageContext, icons};
use crate::app::model::{Action, HeuristicChoice, LimitChoice, Method};
use crate::picture::Colours;
use crate::puzzle::{Algorithm, Heuristic, Kind};

const MAX_LANES: usize = 6;

pub(crate) fn algorithm(ui: &mut Ui, name: &str, chosen: &mut Algorithm, kind: Kind, width: f32) {
    let menu = ComboBox::from_id_salt(name)
        .width(width)
        .selected_text(chosen.title())
        .show_ui(ui, |ui| {
            for algorithm in Algorithm::ALL
                .iter()
                .copied()
                .filter(|algorithm| algorithm.suits(kind))
            {
                ui.selectable_value(chosen, algorithm, algorithm.title())
                    .on_hover_text(algorithm.row().summary);
            }
        });
    menu.response
        .accessible_name(name)
        .on_hover_text(chosen.row().summary);
}

/// A menu of heuristics. It takes the rest of the row but for `spare`.
pub(crate) fn heuristic(
    ui: &mut Ui,
    name: &str,
    chosen: &mut HeuristicChoice,
    cx: &PageContext,
    spare: f32,
) {
    let usual = Heuristic::default_for(cx.kind());
    let width = ui.available_width() - spare;
    ui.allocate_ui(egui::vec2(width, 24.0), |ui| {
        let shown = if ui.is_enabled() {
            cx.heuristic_name(chosen)
        } else {
            "none".to_owned()
        };
        let menu = ComboBox::from_id_salt(name)
            .width(width)
            .truncate()
            .selected_text(shown)
            .show_ui(ui, |ui| {
                for heuristic in
                    Heuristic::built_in().filter(|heuristic| heuristic.suits(cx.kind()))
                {
                    let choice = if heuristic == usual {
                        HeuristicChoice::Default
                    } else {
                        HeuristicChoice::BuiltIn(heuristic.clone())
                    };
                    ui.selectable_value(chosen, choice, heuristic.to_string())
                        .on_hover_text(heuristic.row().summary);
                }
                ui.selectable_value(chosen, HeuristicChoice::Script, cx.script.name())
                    .on_hover_text("Your script, as it is on the Heuristics page");
            });
        menu.response
            .accessible_name(name)
            .on_disabled_hover_text("This algorithm takes no heuristic");
    });
}

pub(crate) fn limits(ui: &mut Ui, limit_choice: &mut LimitChoice) {
    super::field(ui, "Time", |ui| {
        ui.checkbox(&mut limit_choice.timed, "at most")
            .on_hover_text("Give up after this long");
        ui.add_enabled(
            limit_choice.timed,
            DragValue::new(&mut limit_choice.seconds)
                .range(0.1..=1e6)
                .max_decimals(1)
                .suffix(" s"),
        );
    });
    super::field(ui, "Memory", |ui| {
        let memory = DragValue::new(&mut limit_choice.mebibytes)
            .range(1..=1 << 20)
            .speed(8)
            .suffix(" MiB");
        ui.add(memory).on_hover_text(
            "For the search and its tables together. The lanes of a race share it evenly",
        );
    });
}

/// The limits that every page but the study's uses.
pub(crate) fn shared_limits(ui: &mut Ui, cx: &mut PageContext) {
    let mut choice = cx.limit_choice;
    limits(ui, &mut choice);
    if choice != cx.limit_choice {
        cx.send(Action::SetLimits(choice));
    }
}

/// The lanes of a race, a row each.
pub(crate) fn lanes(ui: &mut Ui, cx: &mut PageContext) {
    let mut lanes = cx.lanes.clone();
    let mut removed = None;
    let count = lanes.len();
    for (number, lane) in lanes.iter_mut().enumerate() {
        ui.horizontal(|ui| {
            ui.colored_label(Colours::of(ui).series(number), format!("{}.", number + 1));
            algorithm(
                ui,
                &format!("Algorithm {}", number + 1),
                &mut lane.algorithm,
                cx.kind(),
                82.0,
            );
            ui.add_enabled_ui(lane.algorithm.uses_heuristic(), |ui| {
                let name = format!("Heuristic {}", number + 1);
                heuristic(ui, &name, &mut lane.heuristic, cx, 36.0)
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
    if count < MAX_LANES
        && super::button(
            ui,
            "Add a lane",
            "A lane is an algorithm and a heuristic. There may be six",
        )
    {
        let unused =
            Algorithm::ALL.iter().copied().skip(1).find(|&new| {
                new.suits(cx.kind()) && lanes.iter().all(|lane| lane.algorithm != new)
            });
        lanes.push(Method::of(unused.unwrap_or(Algorithm::AStar)));
    }
    if lanes != cx.lanes {
        cx.send(Action::SetLanes(lanes));
    }
}
