//! A bounded summary of where a search has been: its expansions, counted by `g` and `h`.

/// The expansions at each depth, by their estimates. It takes 8 KiB at most, however long the search.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Shape {
    /// The last row and the last column also count all that lies past them.
    pub(crate) rows: Vec<[u32; Self::ESTIMATES]>,
    /// The depth of the latest expansion, and of the deepest.
    pub(crate) latest: usize,
    pub(crate) deepest: usize,
}

impl Shape {
    const DEPTHS: usize = 64;
    pub(crate) const ESTIMATES: usize = 32;

    #[inline]
    pub(super) fn count(&mut self, g: usize, h: f64, expansions: u64) {
        let row = g.min(Self::DEPTHS - 1);
        if self.rows.len() <= row {
            self.rows.resize(row + 1, [0; Self::ESTIMATES]);
        }
        let count = &mut self.rows[row][(h as usize).min(Self::ESTIMATES - 1)];
        *count = count.saturating_add(expansions as u32);
        self.latest = g;
        self.deepest = self.deepest.max(g);
    }

    /// The expansions at each depth.
    pub(crate) fn totals(&self) -> impl Iterator<Item = f32> {
        let total = |row: &[u32; Self::ESTIMATES]| row.iter().map(|&count| count as f32).sum();
        self.rows.iter().map(total)
    }
}
