//! All that can be done with books, for the panel's menu and the bar's.

use super::actions::BookAction;
use super::building::choose_records;
use super::open_book::Step;
use super::state::Books;
use super::writing::After;
use crate::book::Edit;
use crate::gui::shell::{Menu, Wanted};
use crate::record::Document;
use crate::shogi::Color;
use crate::tr;

pub fn contents(menu: &mut Menu, books: &Books, board: Option<&Document>) {
    let shown = books.shown();
    menu.item(tr!("book-new"), BookAction::New);
    if let Some(open) = shown {
        menu.item(tr!("book-save"), BookAction::Save(open.id, After::Nothing));
        menu.item(tr!("book-save-as"), BookAction::SaveAs(open.id, After::Nothing));
        menu.item(tr!("book-close"), BookAction::Close(open.id));
        menu.rule();
        menu.item_if(open.document.can_undo(), tr!("book-undo"), BookAction::Step(Step::Undo));
        menu.item_if(open.document.can_redo(), tr!("book-redo"), BookAction::Step(Step::Redo));
    }
    menu.rule();
    menu.item_if(board.is_some_and(|board| board.ply() > 0), tr!("book-add-line"), BookAction::AddLine);
    menu.item_if(
        board.is_some_and(|board| board.line().len() > 1),
        tr!("book-add-record"),
        BookAction::AddRecord,
    );
    if let Some(Ok(entry)) = shown.and(board).and_then(|board| books.entry(&board.position())) {
        menu.item(
            tr!("book-comment-position"),
            BookAction::EditComment(entry.position, entry.comment.clone()),
        );
        menu.item_if(entry.moves.len() > 1, tr!("book-rank"), BookAction::edit(Edit::Rank(entry.position)));
    }
    menu.rule();
    menu.nested(tr!("book-build"), |menu| {
        menu.item(tr!("book-build-files"), choose_records(Wanted::Files));
        menu.item(tr!("book-build-folder"), choose_records(Wanted::Folder));
    });
    menu.item_if(books.growing.is_none(), tr!("book-grow"), BookAction::AskToGrow);
    menu.item_if(shown.is_some(), tr!("book-minimax"), BookAction::Minimax);
    menu.item_if(books.open.len() > 1, tr!("book-merge"), BookAction::Merge);
    menu.item(tr!("book-convert"), BookAction::Convert);
    menu.nested(tr!("repertoire"), |menu| {
        let now = books.repertoire.as_ref().map(|repertoire| repertoire.side);
        for side in Color::ALL.into_iter().filter(|_| shown.is_some()) {
            let is_on = now == Some(side);
            menu.tick(
                is_on,
                tr!("repertoire-for", side = side.name()),
                BookAction::ShowRepertoire((!is_on).then_some(side)),
            );
        }
    });
}
