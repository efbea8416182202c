//! Whether two records are of one game, and whether one holds all that the other does.

use super::{Headers, Node, NodeId, Record, Step};
use crate::shogi::Color;

impl Record {
    fn child(&self, parent: NodeId, step: &Step) -> Option<NodeId> {
        self.children(parent).find(|&child| self[child].step() == step)
    }

    /// The node at which `other`'s main line ends here, if this has all of that line, if only as a variation.
    fn end_of(&self, other: &Self) -> Option<NodeId> {
        let mut steps = other.line_from(NodeId::ROOT).skip(1).map(|node| other[node].step());
        steps.try_fold(NodeId::ROOT, |node, step| self.child(node, step))
    }

    /// Whether this is `other`'s game, however it has been annotated. It has the same moves, and names no other
    /// players or date. If both give the same date, one may have more moves, or a corrected name.
    pub fn is_same_game(&self, other: &Self) -> bool {
        let differ = |ours: Option<&str>, theirs: Option<&str>| {
            ours.zip(theirs).is_some_and(|(ours, theirs)| ours != theirs)
        };
        let [date, others_date] =
            [self, other].map(|record| record.headers.get(Headers::STARTED).filter(|date| !date.is_empty()));
        if self.start() != other.start() || differ(date, others_date) {
            return false;
        }
        let renamed = Color::ALL
            .into_iter()
            .filter(|&color| differ(self.headers.player(color), other.headers.player(color)))
            .count();
        let end = self.end_of(other);
        let has_same_moves = end
            .is_some_and(|end| self[end].next().is_none_or(|next| matches!(self[next].step(), Step::End(_))));
        let is_continued = end.is_some() || other.end_of(self).is_some();
        let is_dated = date.is_some() && others_date.is_some();
        match renamed {
            0 => has_same_moves || is_dated && is_continued,
            1 => has_same_moves && is_dated,
            _ => false,
        }
    }

    /// Whether nothing of `other` would be lost if this took its place.
    pub fn holds(&self, other: &Self) -> bool {
        let has_header =
            |(key, value): (&str, &str)| value.is_empty() || self.headers.get(key) == Some(value);
        if self.start() != other.start()
            || self.moves_before < other.moves_before
            || !other.headers.iter().all(has_header)
        {
            return false;
        }
        let mut pending = vec![(NodeId::ROOT, NodeId::ROOT)];
        while let Some((ours, theirs)) = pending.pop() {
            if !self[ours].holds(&other[theirs]) {
                return false;
            }
            // The order of variations is the author's too, so each is looked for after the one before it.
            let mut twins = self.children(ours);
            for child in other.children(theirs) {
                let Some(twin) = twins.find(|&twin| self[twin].step() == other[child].step()) else {
                    return false;
                };
                pending.push((twin, child));
            }
        }
        true
    }
}

impl Node {
    fn holds(&self, other: &Self) -> bool {
        let ours = self.notes();
        let theirs = other.notes();
        other.time.is_none_or(|time| self.time == Some(time))
            && ours.comment.contains(&theirs.comment)
            && (theirs.bookmark.is_none() || ours.bookmark == theirs.bookmark)
            && theirs.marks.iter().all(|mark| ours.marks.contains(mark))
            && theirs.evaluations.iter().all(|evaluation| ours.evaluations.contains(evaluation))
            && theirs.originals.iter().all(|original| ours.originals.contains(original))
    }
}

#[cfg(test)]
mod tests {
    use crate::record::{Record, read_text};

    fn game(text: &str) -> Record {
        read_text(text).unwrap().games.remove(0)
    }

    #[test]
    fn a_record_holds_another_only_with_every_name_note_and_line() {
        let full = game("先手：太郎\n▲76歩\n*初手\n△34歩\n変化：2手\n△84歩");
        for part in ["▲76歩", "先手：太郎\n▲76歩\n*初手\n△34歩"] {
            assert!(full.holds(&game(part)) && !game(part).holds(&full), "{part}");
        }
        for other in ["先手：次郎\n▲76歩", "▲76歩\n*疑問手", "▲26歩", "▲76歩△84歩\n変化：2手\n△34歩"]
        {
            assert!(!full.holds(&game(other)), "{other}");
        }
    }

    #[test]
    fn a_game_is_the_same_with_notes_but_not_with_other_players_or_moves() {
        let source = game("先手：太郎\n▲76歩△34歩");
        assert!(game("先手：太郎\n▲76歩\n*初手\n△84歩\n変化：2手\n△34歩").is_same_game(&source));
        for other in ["先手：次郎\n▲76歩△34歩", "先手：太郎\n▲76歩", "先手：太郎\n▲76歩△34歩▲26歩"]
        {
            assert!(!game(other).is_same_game(&source), "{other}");
        }
        let dated = |text: &str| game(&format!("開始日時：2027/01/02 10:00:00\n{text}"));
        for other in ["先手：次郎\n▲76歩△34歩", "先手：太郎\n▲76歩", "先手：太郎\n▲76歩△34歩▲26歩"]
        {
            assert!(dated(other).is_same_game(&dated("先手：太郎\n▲76歩△34歩")), "{other}");
        }
    }
}
