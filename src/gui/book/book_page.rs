//! An opening book's moves for the position on the board.

use egui::{Align, FontId, Role, ScrollArea, Sense, Ui, vec2};

use super::actions::BookAction;
use super::book_menu;
use super::editors::mark_label;
use super::open_book::{BookId, Step};
use super::repertoire::Section;
use super::state::Books;
use super::writing::After;
use crate::book::{BookMove, BookPosition, Edit, MoveMark};
use crate::gui::look::icon::Icon;
use crate::gui::look::scrolling::Scrolling;
use crate::gui::look::{Theme, controls, figures, fonts};
use crate::gui::record::RecordView;
use crate::gui::shell::{Actions, Command, Menu};
use crate::shogi::Bound;
use crate::tr;

pub(super) const ROW: f32 = 26.0;

pub fn page(ui: &mut Ui, view: RecordView, books: &Books, actions: &mut Actions) {
    heading(ui, view, books, actions);
    if let Some(growing) = &books.growing {
        growing.ui(ui, actions);
    }
    if let Some(repertoire) = &books.repertoire {
        repertoire.ui(ui, view, books, actions);
        if repertoire.section != Section::Moves {
            return;
        }
    }
    match books.entry(view.position) {
        _ if books.being_opened > 0 => controls::placeholder(ui, tr!("book-opening")),
        Some(Err(error)) => controls::warning(ui, error.to_string()),
        Some(Ok(entry)) => moves(ui, view, entry, books.shown.is_some(), actions),
        None => {}
    }
}

fn heading(ui: &mut Ui, view: RecordView, books: &Books, actions: &mut Actions) {
    let buttons = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        controls::icon_menu(ui, Icon::More, &tr!("book-menu"), |ui| {
            Menu::show(ui, view.window, actions, |menu| {
                menu.commands(&[Command::OpenBook]);
                book_menu::contents(menu, books, Some(view.document));
            })
        });
        let Some(open) = books.shown() else {
            let label = Command::OpenBook.label();
            return actions.on_click(controls::icon_button(ui, Icon::Folder, &label), Command::OpenBook);
        };
        let offers = [
            (
                open.document.is_changed(),
                Icon::Download,
                tr!("book-save"),
                BookAction::Save(open.id, After::Nothing),
            ),
            (open.document.can_undo(), Icon::Reset, tr!("book-undo"), BookAction::Step(Step::Undo)),
            (view.document.ply() > 0, Icon::Add, tr!("book-add-line"), BookAction::AddLine),
        ];
        for (is_enabled, icon, label, action) in offers {
            actions.on_click(
                ui.add_enabled_ui(is_enabled, |ui| controls::icon_button(ui, icon, &label)).inner,
                action,
            );
        }
    };
    let name = |id: &Option<BookId>| match books.open.iter().find(|open| Some(open.id) == *id) {
        Some(open) if open.document.is_changed() => format!("{} *", open.name()),
        Some(open) => open.name(),
        None => tr!("book-built-in"),
    };
    let mut shown = books.shown;
    controls::ends(ui, buttons, |ui| {
        if books.open.is_empty() {
            ui.add(egui::Label::new(controls::faint(name(&None))).truncate());
        } else {
            let all = books.open.iter().map(|open| Some(open.id)).chain([None]);
            controls::choice(
                ui,
                &tr!("book-shown"),
                (ui.available_width() - 4.0).clamp(40.0, 260.0),
                &mut shown,
                all,
                name,
            );
        }
    });
    if shown != books.shown {
        actions.push(BookAction::Show(shown));
    }
}

fn moves(ui: &mut Ui, view: RecordView, entry: &BookPosition, is_editable: bool, actions: &mut Actions) {
    if !entry.comment.is_empty() {
        ui.add(egui::Label::new(crate::text::one_line(&entry.comment)).truncate());
    }
    if entry.moves.is_empty() {
        return controls::placeholder(ui, tr!("book-no-moves"));
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    let area = ScrollArea::vertical().id_salt("book").auto_shrink(false).min_scrolled_height(0.0);
    area.scrolled_rows(ui, ROW, entry.moves.len(), |ui, rows| {
        for at in rows {
            let menu = |ui: &mut Ui, actions: &mut Actions| {
                Menu::show(ui, view.window, actions, |menu| move_menu(menu, view, entry, at))
            };
            let (whole, _) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::hover());
            let mut rect = whole;
            let corner = is_editable.then(|| controls::cut_right(&mut rect, ui.spacing().interact_size.y));
            let response = row(ui, rect, view, &entry.moves[at], actions);
            if let Some(corner) = corner {
                response.context_menu(|ui| menu(ui, actions));
                let label = tr!("book-move-menu", mv = view.written(entry.moves[at].mv));
                let ui = &mut ui.new_child(
                    egui::UiBuilder::new()
                        .id_salt(entry.moves[at].mv)
                        .max_rect(corner)
                        .layout(egui::Layout::left_to_right(Align::Center)),
                );
                controls::icon_menu(ui, Icon::More, &label, |ui| menu(ui, actions));
            }
        }
    });
}

fn move_menu(menu: &mut Menu, view: RecordView, entry: &BookPosition, at: usize) {
    let position = entry.position;
    let listed = &entry.moves[at];
    menu.item(tr!("book-edit-move"), BookAction::EditMove(position, listed.clone(), view.written(listed.mv)));
    menu.nested(tr!("book-mark"), |menu| {
        for mark in [None].into_iter().chain(MoveMark::ALL.map(Some)) {
            let marked = Edit::Replace(position, BookMove { mark, ..listed.clone() });
            menu.choice(listed.mark == mark, mark_label(&mark), BookAction::edit(marked));
        }
    });
    let put_at = |place| BookAction::edit(Edit::Reorder(position, listed.mv, place));
    menu.item_if(at > 0, tr!("book-move-up"), put_at(at.saturating_sub(1)));
    menu.item_if(at + 1 < entry.moves.len(), tr!("book-move-down"), put_at(at + 1));
    menu.rule();
    menu.item(tr!("book-delete-move"), BookAction::edit(Edit::Remove(position, listed.mv)));
}

fn row(
    ui: &mut Ui,
    mut rect: egui::Rect,
    view: RecordView,
    entry: &BookMove,
    actions: &mut Actions,
) -> egui::Response {
    let response = ui.interact(rect, ui.make_persistent_id(("move", entry.mv)), Sense::click());
    controls::patch(ui, rect, &response, false);
    let colors = &Theme::of(ui).window;
    let small = FontId::proportional(12.0);
    let label = view.written(entry.mv);
    rect = rect.shrink2(vec2(8.0, 0.0));
    controls::text_in(
        ui,
        controls::cut_left(&mut rect, 96.0),
        Align::Min,
        &label,
        fonts::bold(13.5),
        colors.text,
    );
    let cells = [
        (56.0, entry.score.map(|score| figures::score(score, Bound::Exact))),
        (42.0, entry.share.map(figures::percent)),
    ];
    for (width, text) in cells {
        controls::text_in(
            ui,
            controls::cut_right(&mut rect, width),
            Align::Max,
            &text.unwrap_or_default(),
            small.clone(),
            colors.text,
        );
    }
    let bar_width = if entry.share.is_some() { (rect.width() * 0.6).clamp(0.0, 72.0) } else { 0.0 };
    let bar = controls::cut_right(&mut rect, bar_width).shrink2(vec2(2.0, 10.0));
    if let Some(share) = entry.share {
        ui.painter().rect_filled(bar, 3, colors.hover);
        ui.painter().rect_filled(bar.with_max_x(bar.left() + bar.width() * share as f32), 3, colors.accent);
    }
    let note = if entry.legal { entry.mark.map(|mark| mark.label()) } else { Some(tr!("book-illegal")) };
    let note = note.or(entry.comment.lines().next().map(str::to_owned)).unwrap_or_default();
    controls::text_in(ui, rect, Align::Min, &note, small, colors.faint_text);
    controls::name(&response, Role::Link, || tr!("book-move", mv = label));

    let details = [
        entry.count.map(|count| tr!("book-count", times = count)),
        entry.depth.map(|depth| tr!("figure-depth", depth = depth)),
        Some(entry.comment.clone()).filter(|comment| !comment.is_empty()),
    ];
    let details: Vec<_> = details.into_iter().flatten().collect();
    let response = if details.is_empty() { response } else { response.on_hover_text(details.join("\n")) };
    if entry.legal && response.clicked() {
        actions.push(entry.mv);
    }
    response
}
