//! An opening book's moves for the position on the board.

use egui::{Align, FontId, Role, ScrollArea, Sense, Ui, vec2};

use super::open_book::{BookAction, OpenBook};
use crate::book::BookMove;
use crate::gui::look::icon::Icon;
use crate::gui::look::scrolling::Scrolling;
use crate::gui::look::{Theme, controls, figures, fonts};
use crate::gui::record::RecordView;
use crate::gui::shell::{Actions, Command};
use crate::shogi::Bound;
use crate::tr;

const ROW: f32 = 26.0;

pub fn page(ui: &mut Ui, view: RecordView, open: &OpenBook, actions: &mut Actions) {
    let Some((book, path)) = open.book.as_ref().zip(view.settings.book.as_ref()) else {
        ui.label(egui::RichText::new(tr!("book-invitation")).weak());
        return actions.on_click(ui.button(Command::OpenBook.label()), Command::OpenBook);
    };
    let buttons = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        actions.on_click(controls::icon_button(ui, Icon::Close, &tr!("book-close")), BookAction::Close);
        actions
            .on_click(controls::icon_button(ui, Icon::Folder, &Command::OpenBook.label()), Command::OpenBook);
    };
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    controls::ends(ui, buttons, |ui| _ = ui.add(egui::Label::new(controls::faint(name)).truncate()));
    let moves = open.moves.as_ref().filter(|(key, _)| *key == view.position.key());
    match (book.get(), moves.and_then(|(_, moves)| moves.get())) {
        (None, _) => controls::placeholder(ui, tr!("book-opening")),
        (Some(Err(error)), _) | (_, Some(Err(error))) => controls::warning(ui, error.to_string()),
        (_, Some(Ok(moves))) if moves.is_empty() => controls::placeholder(ui, tr!("book-no-moves")),
        (_, Some(Ok(moves))) => {
            ui.spacing_mut().item_spacing.y = 0.0;
            let area = ScrollArea::vertical().id_salt("book").auto_shrink(false).min_scrolled_height(0.0);
            area.scrolled_rows(ui, ROW, moves.len(), |ui, rows| {
                moves[rows].iter().for_each(|entry| row(ui, view, entry, actions))
            });
        }
        (_, None) => {}
    }
}

fn row(ui: &mut Ui, view: RecordView, entry: &BookMove, actions: &mut Actions) {
    let (mut rect, response) = ui.allocate_exact_size(
        vec2(ui.available_width(), ROW),
        if entry.legal { Sense::click() } else { Sense::hover() },
    );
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
    let bar = controls::cut_right(&mut rect, 72.0).shrink2(vec2(2.0, 10.0));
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
    actions.on_click(response, entry.mv);
}
