//! A suite's results on the page: each engine's tally, two engines compared, and the positions.

use egui::{Label, RichText, ScrollArea, Ui};

use super::list;
use super::scatter::Scatter;
use crate::gui::look::scrolling::Scrolling;
use crate::gui::look::{Theme, controls};
use crate::gui::shell::panes::section;
use crate::gui::shell::{Actions, View};
use crate::suite::Results;
use crate::tr;

#[derive(Clone, Copy, PartialEq)]
enum Listing {
    All,
    Missed,
    Disagreements,
}

pub struct Report {
    pub results: Results,
    /// The rows and the plot are to be worked out again.
    pub is_stale: bool,
    /// The engines that are compared, across and up.
    pair: [usize; 2],
    listing: Listing,
    /// The indices of the positions that are listed.
    rows: Vec<usize>,
    scatter: Scatter,
}

impl Listing {
    fn label(self) -> String {
        match self {
            Self::All => tr!("suite-all"),
            Self::Missed => tr!("suite-missed"),
            Self::Disagreements => tr!("suite-disagreements"),
        }
    }
}

impl Report {
    pub fn new(results: Results) -> Self {
        Self {
            results,
            is_stale: true,
            pair: [0, 1],
            listing: Listing::All,
            rows: Vec::new(),
            scatter: Scatter::default(),
        }
    }

    fn refresh(&mut self) {
        if !std::mem::take(&mut self.is_stale) {
            return;
        }
        let disagreements = self.results.disagreements(self.pair);
        let all = 0..self.results.suite.cases.len();
        self.rows = match self.listing {
            Listing::All => all.collect(),
            Listing::Missed => all.filter(|&index| self.results.is_missed(index)).collect(),
            Listing::Disagreements => disagreements.iter().map(|disagreement| disagreement.index).collect(),
        };
        self.scatter = Scatter::of(&disagreements);
    }

    pub fn tallies(&self, ui: &mut Ui) {
        let theme = Theme::of(ui);
        for (index, tally) in self.results.engines.iter().enumerate() {
            let name = RichText::new(&tally.name).color(theme.series(index)).strong();
            controls::ends(ui, |ui| ui.label(tally.summary()), |ui| _ = ui.add(Label::new(name).truncate()));
            if let Some(error) = &tally.error {
                controls::notice(ui, theme.window.danger, |ui| ui.label(error));
            }
        }
    }

    pub fn comparison(&mut self, ui: &mut Ui, view: View, actions: &mut Actions) {
        let count = self.results.engines.len();
        if count < 2 {
            return;
        }
        section(ui, None, |ui| {
            let show_largest = |ui: &mut Ui| ui.link(tr!("suite-disagreements")).clicked();
            if controls::ends(ui, show_largest, |ui| _ = ui.label(controls::strong(tr!("suite-scores")))) {
                self.listing = Listing::Disagreements;
                self.is_stale = true;
            }
            if count > 2 {
                ui.horizontal(|ui| {
                    let width = (ui.available_width() - ui.spacing().item_spacing.x) / 2.0;
                    let name = |&engine: &usize| self.results.engines[engine].name.clone();
                    for (engine, label) in self.pair.iter_mut().zip([tr!("suite-across"), tr!("suite-up")]) {
                        self.is_stale |= controls::choice(ui, &label, width, engine, 0..count, name);
                    }
                });
            }
            if self.is_stale {
                ui.request_repaint();
            }
            self.scatter.ui(ui, view, &self.results, self.pair, actions);
        });
    }

    pub fn positions(&mut self, ui: &mut Ui, view: View, actions: &mut Actions) {
        self.refresh();
        let count = controls::strong(tr!("suite-count", count = self.rows.len()));
        let compared = (self.results.engines.len() > 1).then_some(Listing::Disagreements);
        let listings = [Listing::All, Listing::Missed].into_iter().chain(compared);
        let choose = |ui: &mut Ui| {
            controls::choice(ui, &tr!("suite-listing"), 220.0, &mut self.listing, listings, |it| it.label())
        };
        if controls::ends(ui, choose, |ui| _ = ui.label(count)) {
            self.is_stale = true;
            ui.request_repaint();
        }
        if self.rows.is_empty() {
            return controls::placeholder(ui, tr!("suite-none-listed"));
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        let area = ScrollArea::vertical().id_salt((view.tab, self.listing as u8)).auto_shrink(false);
        area.scrolled_rows(ui, list::height(&self.results), self.rows.len(), |ui, rows| {
            for &index in &self.rows[rows] {
                list::row(ui, view, &self.results, index, actions);
            }
        });
    }
}
