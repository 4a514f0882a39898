//! Works out the heat map that the user has chosen.

use crate::picture::Tint;
use crate::puzzle::{RunError, new_monitor};
use crate::search::{Control, Limits};
use crate::slide::Layout;
use crate::slide::heat::Heat;

/// What the heat map shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct HeatChoice {
    /// The one token that the heat map is for, or `None` for any token.
    pub(super) token: Option<usize>,
    /// Whether the heat map shows how many distinct solutions take the fewest moves, instead of the
    /// moves.
    pub(super) counts_solutions: bool,
}

pub(super) struct HeatMap {
    pub(super) tint: Tint,
    /// The depth at which the search was cut short, if it was.
    pub(super) cut_at: Option<u32>,
}

impl HeatMap {
    /// The moves get the whole of `limits`, and so does any count of solutions.
    pub(super) fn of(
        layout: &Layout,
        choice: HeatChoice,
        limits: Limits,
        control: &Control,
    ) -> Result<Self, RunError> {
        let monitor = || new_monitor(limits, control);
        let heat = Heat::of(layout, choice.token, &mut monitor())?;
        let (values, cut_at) = if choice.counts_solutions {
            (
                heat.distinct_counts(layout, choice.token, &mut monitor())?,
                None,
            )
        } else {
            (heat.moves, heat.cut_at)
        };
        let highest = values.iter().flatten().copied().max().unwrap_or(0);
        let tint = Tint::new(values.into(), highest);
        Ok(Self { tint, cut_at })
    }
}
