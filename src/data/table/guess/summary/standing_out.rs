//! A first or last row that is no statistic of the others, yet is too unlike them to be used unasked.

use super::{Rows, Summary};
use crate::data::table::guess::label::{Label, Oddness};
use crate::data::table::guess::statistics::{Totals, Written};

impl Rows<'_> {
    /// A last row may be a total or a mean that no longer adds up.
    pub(super) fn stale_summary(&self) -> Option<Summary> {
        let place = self.rows.len().checked_sub(1).filter(|&place| !self.is_kept(place))?;
        let label = Label::new(&self.rows[place], &self.rows[..place], &[], &self.sample);
        self.doubtful(place, label, 0..place, &[Totals::is_dwarfed_by, Totals::is_coarser_than])
    }

    /// A first row may give the most that each column can hold.
    pub(super) fn full_marks(&self) -> Option<Summary> {
        let label = self.first_label()?;
        self.doubtful(0, label, 1..self.rows.len(), &[Totals::is_capped_by])
    }

    /// A row to ask about, if it has a label of its own and all its numbers stand out from `data` in one way.
    fn doubtful(
        &self,
        place: usize,
        label: Label,
        data: std::ops::Range<usize>,
        ways: &[fn(&Totals, Written) -> bool],
    ) -> Option<Summary> {
        if label.oddness < Oddness::Unique || label.is_partly_familiar {
            return None;
        }
        let totals = self.totals(data);
        let numbers = self.series.iter().map(|series| series[place]);
        let filled: Vec<(&Totals, Written)> =
            totals.iter().zip(numbers).filter_map(|(totals, number)| Some((totals, number?))).collect();
        let fewest = if label.oddness == Oddness::Unique { 2 } else { 1 };
        let stands_out = ways.iter().any(|way| filled.iter().all(|&(totals, number)| way(totals, number)));
        (filled.len() >= fewest && stands_out).then(|| self.summary(place, label, false))
    }
}
