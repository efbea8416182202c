//! An engine's lines as they stood at one moment, and what can be done with them.

use std::ops::Range;

use super::actions::EngineAction;
use crate::gui::look::figures;
use crate::gui::shell::{Action, Menu, ShellAction, TabId, View};
use crate::record::{Edit, NodeId};
use crate::shogi::notation::Marks;
use crate::shogi::{Color, Position, Square};
use crate::tr;
use crate::usi::PvLine;

#[derive(Clone)]
pub struct Candidates {
    pub engine: String,
    pub position: Position,
    /// Where the move before went.
    pub previous: Option<Square>,
    pub tab: TabId,
    /// The position's place in that tab's record, if the lines may be added there.
    pub node: Option<NodeId>,
    /// Whose comment takes them: that node, or the ending after it if the user is there.
    pub commented: Option<NodeId>,
    pub near: Color,
    /// The score that wins 73% of games.
    pub scale: f64,
    /// Each has a move.
    pub lines: Vec<PvLine>,
}

/// Puts the first moves of lines into the book that is on show, with their scores.
pub struct AddToBook {
    pub position: Position,
    pub lines: Vec<PvLine>,
}

/// Something to do with one line or with all: its name, and its action if it can be done now.
pub type Use = (String, Option<Action>);

impl Candidates {
    /// The lines as text. It may be read anywhere later, so its scores are Sente's and its marks fit any encoding.
    fn text(&self, ranks: Range<usize>, view: View) -> String {
        let write = |line: &PvLine| {
            let score = line.score.map(|score| {
                let lead = figures::lead(score, self.scale, Marks::Triangles);
                let score = figures::score(score, line.bound).replace('≥', ">=").replace('≤', "<=");
                format!("{score} {lead}")
            });
            let depth = line.depth.map(|depth| tr!("figure-depth", depth = depth));
            let facts: Vec<_> = [Some(self.engine.clone()), depth, score].into_iter().flatten().collect();
            let moves = view.notation().line(&self.position, &line.moves, self.previous, Marks::Triangles);
            tr!("line-text", facts = facts.join(&tr!("line-text-separator")), moves = moves)
        };
        self.lines[ranks].iter().map(write).collect::<Vec<_>>().join("\n")
    }

    fn edit(&self, edit: impl FnOnce(NodeId) -> Edit) -> Option<Action> {
        Some(self.tab.address(edit(self.node?)))
    }

    fn uses(&self, ranks: Range<usize>, names: [String; 3], view: View) -> [Use; 3] {
        let text = self.text(ranks.clone(), view);
        let moves = self.lines[ranks].iter().map(|line| line.moves.clone()).collect();
        let [copy, comment, variation] = names;
        [
            (copy, Some(ShellAction::CopyText(text.clone()).into())),
            (comment, self.commented.map(|node| self.tab.address(Edit::AddComment(node, text)))),
            (variation, self.edit(|node| Edit::AddLines(node, moves))),
        ]
    }

    pub fn uses_of_one(&self, rank: usize, view: View) -> [Use; 3] {
        self.uses(rank..rank + 1, [tr!("line-copy"), tr!("line-to-comment"), tr!("line-to-variation")], view)
    }

    /// Plays a line as far as its first `plies` moves.
    pub fn play(&self, rank: usize, plies: usize) -> Option<Action> {
        self.edit(|node| Edit::Branch(node, self.lines[rank].moves[..plies].to_vec()))
    }

    pub fn read(&self, rank: usize) -> Action {
        EngineAction::ReadLine(Box::new(self.clone()), rank).into()
    }

    pub fn menu_of_one(&self, menu: &mut Menu, rank: usize) {
        menu.item(tr!("line-read"), self.read(rank));
        offer(menu, (tr!("play-line"), self.play(rank, self.lines[rank].moves.len())));
        for item in self.uses_of_one(rank, menu.view) {
            offer(menu, item);
        }
        menu.item(
            tr!("book-add-engine-move"),
            AddToBook { position: self.position, lines: vec![self.lines[rank].clone()] },
        );
    }

    pub fn menu_of_all(&self, menu: &mut Menu) {
        let names = [tr!("lines-copy"), tr!("lines-to-comment"), tr!("lines-to-variations")];
        for item in self.uses(0..self.lines.len(), names, menu.view) {
            offer(menu, item);
        }
        menu.item(
            tr!("book-add-engine-moves"),
            AddToBook { position: self.position, lines: self.lines.clone() },
        );
    }
}

fn offer(menu: &mut Menu, (name, action): Use) {
    if let Some(action) = action {
        menu.item(name, action);
    }
}
