//! The library's first section: the chosen games, and what can be done with them.

use egui::{Frame, Key, Modifiers, Panel, Ui};

use super::actions::LibraryAction;
use super::followed::Followed;
use super::preview::Preview;
use super::table::{Table, is_pressed};
use crate::gui::book::{self, BookAction};
use crate::gui::look::{Theme, controls, focus};
use crate::gui::shell::{Actions, Shell, ShellAction, View};
use crate::library::{Filter, GameId, LibraryError, Order, Reviewed, Selected, SharedLibrary};
use crate::record::Format;
use crate::shogi::Color;
use crate::tr;

pub struct Listing {
    rows: Vec<Selected>,
    unreviewed: usize,
}

#[derive(Default)]
pub struct Games {
    listing: Followed<(Filter, Order), Listing>,
    table: Table,
    preview: Preview,
}

fn ids<'a>(rows: impl IntoIterator<Item = &'a Selected>) -> Vec<GameId> {
    rows.into_iter().map(|row| row.game.id).collect()
}

fn review<'a>(rows: impl IntoIterator<Item = &'a Selected>) -> LibraryAction {
    LibraryAction::Review(ids(rows.into_iter().filter(|row| row.game.reviewed != Reviewed::Wholly)))
}

fn purge(games: Vec<GameId>) -> ShellAction {
    let question = tr!("library-purge-question", count = games.len());
    ShellAction::Confirm { question, verb: tr!("library-purge"), action: LibraryAction::Purge(games).into() }
}

/// The formats that a folder of games is usually wanted in. A game that one cannot hold is written in another.
const EXPORTED: [Format; 5] = [Format::Kifu, Format::Kif, Format::Ki2, Format::Csa, Format::Jkf];

/// What can be done with some rows. A menu is filled anew in each frame, and the rows may be a million, so nothing is
/// gathered before a click.
#[derive(Clone, Copy)]
enum Deed {
    Review,
    Export(Format),
    BuildBook,
    BuildRepertoire(Color),
    SetDeleted(bool),
    Purge,
}

/// In a row's menu.
enum Picked {
    Open,
    Deed(Deed),
}

impl Deed {
    fn push<'a>(self, rows: impl Iterator<Item = &'a Selected>, actions: &mut Actions) {
        match self {
            Self::Review => actions.push(LibraryAction::Review(ids(rows))),
            Self::Export(format) => {
                actions.push(LibraryAction::ChooseExport(rows.cloned().collect(), format))
            }
            Self::BuildBook => actions.push(BookAction::Build(book::Games::Library(ids(rows)))),
            Self::BuildRepertoire(side) => actions.push(BookAction::BuildRepertoire(
                ids(rows.filter(|row| row.side == side)),
                side,
                None,
            )),
            Self::SetDeleted(is_deleted) => actions.push(LibraryAction::SetDeleted(ids(rows), is_deleted)),
            Self::Purge => actions.push(purge(ids(rows))),
        }
    }

    fn formats(ui: &mut Ui, filter: &Filter) -> Option<Self> {
        let mut deed = None;
        for format in EXPORTED {
            let button = ui.button(format.label());
            focus::enter(ui, &button);
            deed = deed.or(button.clicked().then_some(Self::Export(format)));
        }
        ui.separator();
        for side in Color::ALL.into_iter().filter(|_| filter.has_one_side()) {
            let button = ui.button(tr!("repertoire-from-library", side = side.name()));
            deed = deed.or(button.clicked().then_some(Self::BuildRepertoire(side)));
        }
        deed.or(ui.button(tr!("book-from-library")).clicked().then_some(Self::BuildBook))
    }

    fn menu(ui: &mut Ui, filter: &Filter) -> Option<Picked> {
        let deeds = if filter.deleted {
            [(Self::SetDeleted(false), "library-restore"), (Self::Purge, "library-purge")]
        } else {
            [(Self::Review, "library-review"), (Self::SetDeleted(true), "library-delete")]
        };
        let opens = ui.button(tr!("library-open")).clicked();
        let mut chosen = None;
        for (deed, key) in deeds {
            chosen = chosen.or(ui.button(tr!(key)).clicked().then_some(deed));
        }
        let deed =
            ui.menu_button(tr!("library-export"), |ui| Self::formats(ui, filter)).inner.flatten().or(chosen);
        deed.map(Picked::Deed).or(opens.then_some(Picked::Open))
    }
}

impl Games {
    pub fn follow(&mut self, filter: Filter, shell: &Shell) {
        let before = self.listing.question().cloned();
        let list = |shared: &SharedLibrary, (filter, order): (Filter, Order)| {
            let mut rows = shared.search(|library| library.select(&filter))?;
            order.sort(&mut rows);
            let unreviewed = rows.iter().filter(|row| row.game.reviewed != Reviewed::Wholly).count();
            Ok(Listing { rows, unreviewed })
        };
        if self.listing.follow(&(filter, self.table.order), shell, list) {
            if before.as_ref() != self.listing.question() {
                self.table.go_to_top();
                self.preview.forget_steps();
            }
            self.table.follow(self.listing.get().map_or(&[], |listing| &listing.rows));
        }
        if let Some(((_, id), (filter, _))) = self.table.current.zip(self.listing.question()) {
            self.preview.follow(id, filter, shell);
        }
    }

    pub fn error(&self) -> Option<&LibraryError> {
        self.listing.error()
    }

    pub fn ui(&mut self, ui: &mut Ui, view: View, actions: &mut Actions) {
        let Some((Listing { rows, unreviewed }, (filter, _))) =
            self.listing.get().zip(self.listing.question())
        else {
            return;
        };
        let before = self.table.current;
        self.table.read_keys(ui, rows);
        if self.table.current != before {
            ui.request_repaint();
        }
        let theme = Theme::of(ui);
        let frame = Frame::new().fill(theme.window.panel);
        if let Some(row) = self.table.current.and_then(|(place, _)| rows.get(place)) {
            let width = (ui.available_width() * 0.27).clamp(280.0, 520.0);
            let side = Panel::right("preview")
                .resizable(false)
                .exact_size(width)
                .frame(frame.inner_margin(theme.margin(1.5, 1.0)));
            side.show(ui, |ui| self.preview.ui(ui, view, row, actions));
        }
        let foot =
            Panel::bottom("games foot").resizable(false).frame(frame.inner_margin(theme.margin(1.5, 0.75)));
        foot.show(ui, |ui| foot_row(ui, &self.table, rows, *unreviewed, filter, actions));
        egui::CentralPanel::no_frame().frame(frame.inner_margin(theme.margin(1.0, 0.0))).show(ui, |ui| {
            if rows.is_empty() {
                return controls::placeholder(ui, tr!("library-none-match"));
            }
            let opening = |id| self.preview.opening(id);
            self.table.ui(ui, rows, filter.has_one_side(), &opening, actions, |ui, table, actions| {
                match Deed::menu(ui, filter) {
                    Some(Picked::Open) => {
                        actions.0.extend(table.selection(rows).next().map(|row| opening(row.game.id).into()))
                    }
                    Some(Picked::Deed(deed)) => deed.push(table.selection(rows), actions),
                    None => {}
                }
            });
            if is_pressed(ui, Modifiers::NONE, Key::Delete) {
                if filter.deleted { Deed::Purge } else { Deed::SetDeleted(true) }
                    .push(self.table.selection(rows), actions);
            }
        });
    }
}

/// Review and Export are for the chosen games, or else for all that are listed.
fn foot_row(
    ui: &mut Ui,
    table: &Table,
    rows: &[Selected],
    unreviewed: usize,
    filter: &Filter,
    actions: &mut Actions,
) {
    let is_deleted = filter.deleted;
    let has_choice = !table.chosen.is_empty();
    let meant = || rows.iter().filter(|row| !has_choice || table.chosen.contains(&row.game.id));
    let buttons = |ui: &mut Ui| {
        ui.add_enabled_ui(!rows.is_empty(), |ui| {
            if let Some(deed) =
                ui.menu_button(tr!("library-export"), |ui| Deed::formats(ui, filter)).inner.flatten()
            {
                deed.push(meant(), actions);
            }
            let deeds: &[_] = if is_deleted {
                &[(Deed::Purge, "library-purge"), (Deed::SetDeleted(false), "library-restore")]
            } else {
                &[(Deed::SetDeleted(true), "library-delete")]
            };
            for &(deed, key) in deeds {
                if ui.button(tr!(key)).clicked() {
                    deed.push(table.selection(rows), actions);
                }
            }
            if has_choice && ui.button(tr!("library-review")).clicked() {
                Deed::Review.push(meant(), actions);
            } else if !has_choice
                && !is_deleted
                && unreviewed > 0
                && ui.button(tr!("library-review-count", count = unreviewed)).clicked()
            {
                actions.push(review(rows));
            }
        });
    };
    let count = if has_choice {
        tr!("library-chosen", chosen = table.chosen.len(), count = rows.len())
    } else {
        tr!("library-count", count = rows.len())
    };
    controls::ends(ui, buttons, |ui| _ = ui.label(controls::faint(count)));
}
