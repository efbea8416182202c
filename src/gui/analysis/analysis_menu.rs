//! What the menus offer for the lines that the analysts have found.

use std::collections::HashSet;

use super::restriction::RestrictionEdit;
use super::view::AnalysisView;
use crate::gui::shell::Menu;
use crate::record::Edit;
use crate::tr;

/// What a click or a right-click on an engine's line does, for the keyboard.
pub fn candidates(menu: &mut Menu, view: AnalysisView) {
    let thoughts = view.analysis.analysts.iter().filter_map(|analyst| analyst.best(view.position));
    let mut lines: Vec<_> =
        thoughts.flat_map(|thinking| thinking.lines.clone()).map(|line| line.moves).collect();
    let mut seen = HashSet::new();
    lines.retain(|moves| moves.first().is_some_and(|&first| seen.insert(first)));
    for moves in lines {
        let mv = moves[0];
        let name = view.written(moves[0]);
        menu.nested(name.clone(), |menu| {
            menu.item_if(view.allows_variations, tr!("play-line"), Edit::Play(moves));
            menu.item(tr!("study-alone", mv = name), RestrictionEdit::Alone(mv));
            menu.item(tr!("leave-out", mv = name), RestrictionEdit::LeaveOut(mv));
        });
    }
}

/// What the row under the engines offers, for the command palette.
pub fn at_hand(menu: &mut Menu, view: AnalysisView) {
    if view.analysis.is_shown() {
        menu.item(tr!("what-about"), RestrictionEdit::AwaitMove(true));
        menu.item_if(
            view.analysis.restriction.holds_in(view.position),
            tr!("restriction-clear"),
            RestrictionEdit::Clear,
        );
    }
}
