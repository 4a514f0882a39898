//! Keeps undo right for what is typed or dragged in a field.

use eframe::egui::{Context, Id, TextEdit};

use crate::app::model::{DocumentId, Stroke};

/// The stroke for edits in the field that is being dragged or typed in. Each visit to a field has a
/// stroke of its own.
pub(crate) fn field_stroke(context: &Context) -> Option<Stroke> {
    let focused = context.memory(|memory| memory.focused());
    let field = context.dragged_id().or(focused);
    context.data_mut(|data| {
        let visit: &mut Option<(Id, Stroke)> = data.get_temp_mut_or_default(Id::unique("visit"));
        if visit.map(|(visited, _)| visited) != field {
            *visit = field.map(|field| (field, Stroke::unique()));
        }
        visit.map(|(_, stroke)| stroke)
    })
}

/// Notes which field has the focus, and the document and the level that the page shows. The shell
/// calls this after each frame.
///
/// While a text field has the focus, Undo goes to the history that egui keeps for that field. One
/// field serves every tab, so its history is cleared when it comes to show another document.
pub(crate) fn follow_focus(context: &Context, shown: Option<(DocumentId, usize)>) {
    field_stroke(context);
    let Some(field) = context.memory(|memory| memory.focused()) else {
        return;
    };
    let before =
        context.data_mut(|data| std::mem::replace(data.get_temp_mut_or(field, shown), shown));
    if before != shown
        && let Some(mut state) = TextEdit::load_state(context, field)
    {
        state.clear_undoer();
        state.store(context, field);
    }
}
