//! One puzzle in the library: its picture, its name, its difficulty, and whether it has been won.

use eframe::egui::{self, Rect, Role, Sense, StrokeKind, Ui, Vec2, WidgetInfo, vec2};

use super::cards::{Card, Cards};
use crate::app::canvas::paint;
use crate::app::model::Action;
use crate::app::widgets::{self, PageContext};
use crate::format::Source;
use crate::picture::{Colours, Mark, thumbnail};

const HEIGHT: f32 = 37.0;

pub(super) fn show(
    ui: &mut Ui,
    name: &str,
    source: &Source,
    cards: &mut Cards,
    cx: &mut PageContext,
) {
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), HEIGHT));
    // A folder may hold thousands, so only those near the visible part are made.
    if !ui.is_rect_visible(rect.expand(2.0 * HEIGHT)) {
        return;
    }
    let is_open = cx.document.source.as_ref() == Some(source);
    let response = ui.interact(rect, ui.scope_id().with(source), Sense::click());
    let card = cards.ask(source);
    let won = card.and_then(|card| cx.settings.wins.fewest_moves(&card.as_ref()?.win_key));
    let standing = match (card, won) {
        (None, _) => String::new(),
        (Some(None), _) => "Cannot be read".to_owned(),
        (Some(Some(Card { rating, .. })), None) => <&str>::from(rating.0).to_owned(),
        (Some(Some(Card { rating, .. })), Some(moves)) => {
            format!("{}, won in {moves}", <&str>::from(rating.0))
        }
    };
    response.widget_info(|| {
        WidgetInfo::selected(Role::Button, true, is_open, format!("{name}: {standing}"))
    });
    let colours = Colours::of(ui);
    if is_open || response.hovered() || response.has_focus() {
        let fill = if is_open {
            ui.visuals().selection.bg_fill
        } else {
            egui::Color32::TRANSPARENT
        };
        let edge = if response.has_focus() {
            (1.5, colours.accent)
        } else {
            (1.0, colours.border)
        };
        ui.painter().rect(rect, 6, fill, edge, StrokeKind::Inside);
    }
    let picture = Rect::from_min_size(rect.min, Vec2::splat(HEIGHT)).shrink(2.0);
    let card = card.and_then(Option::as_ref);
    if let Some(Card { draft, .. }) = card {
        paint(
            ui.painter(),
            thumbnail(&draft.sketch, draft.start(), picture, colours),
        );
    }
    let line = |text: &str, size: f32, top: f32, colour| {
        let text = egui::WidgetText::from(egui::RichText::new(text).size(size));
        let galley = text.into_galley(
            ui,
            Some(egui::TextWrapMode::Truncate),
            rect.width() - HEIGHT - 6.0,
            egui::TextStyle::Body,
        );
        let corner = rect.min + vec2(HEIGHT + 4.0, top);
        let end = corner + galley.size() * vec2(1.0, 0.5);
        ui.painter().galley(corner, galley, colour);
        end
    };
    line(name, 14.0, 2.0, colours.text);
    let end = line(
        &standing,
        11.5,
        20.0,
        if won.is_some() && !is_open {
            colours.good
        } else {
            colours.quiet
        },
    );
    paint(
        ui.painter(),
        won.map(|_| Mark::tick(end + vec2(9.0, 0.0), 9.0, [Vec2::X, Vec2::Y], colours.good)),
    );
    widgets::keep_in_view(&response);
    let tooltip = match (source, card) {
        (Source::Bundled(_), Some(card)) => card.draft.notes.clone(),
        _ => source.label(),
    };
    if response
        .on_hover_text(format!("{name}\n{tooltip}"))
        .clicked()
    {
        cx.send(Action::Open(source.clone(), None));
    }
}
