//! Games as data for training an evaluation: YaneuraOu's psv, dlshogi's hcpe and rsshogi's sbinpack.

mod sbinpack;

use komadai_core::record::{Ending, NodeId, Record, Source};
use komadai_core::shogi::{Color, Move, Position, Score};

use crate::format::packed::{APERY, YANEURAOU, pack};
use crate::format::{apery, ybb};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Psv,
    Hcpe,
    Sbinpack,
}

/// A game that has a result.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    pub start: Position,
    /// The number of its first move.
    pub number: u32,
    /// They are legal. Each has the score of the position before it, if that is known.
    pub moves: Vec<(Move, Option<Score>)>,
    pub winner: Option<Color>,
    pub ending: Ending,
}

/// A position that is learnt from.
struct Sample {
    position: Position,
    number: u32,
    mv: Move,
    /// For the side to move.
    score: i16,
}

impl Format {
    pub const ALL: [Self; 3] = [Self::Psv, Self::Hcpe, Self::Sbinpack];

    pub fn extension(self) -> &'static str {
        match self {
            Self::Psv => "psv",
            Self::Hcpe => "hcpe",
            Self::Sbinpack => "sbinpack",
        }
    }

    /// Appends the positions of `game` that have a score and both kings, and tells how many those are.
    pub fn encode(self, game: &Game, out: &mut Vec<u8>) -> usize {
        let samples = game.samples();
        match self {
            Self::Psv => samples.iter().filter_map(|sample| psv(sample, game.winner, out)).count(),
            Self::Hcpe => samples.iter().filter_map(|sample| hcpe(sample, game.winner, out)).count(),
            Self::Sbinpack => sbinpack::encode(game, &samples, out),
        }
    }
}

fn psv(sample: &Sample, winner: Option<Color>, out: &mut Vec<u8>) -> Option<()> {
    let result: i8 = winner.map_or(0, |winner| if winner == sample.position.turn() { 1 } else { -1 });
    out.extend(pack(&sample.position, &YANEURAOU)?);
    out.extend(sample.score.to_le_bytes());
    out.extend(ybb::move16(sample.mv).to_le_bytes());
    out.extend(u16::try_from(sample.number).unwrap_or(u16::MAX).to_le_bytes());
    out.extend([result.cast_unsigned(), 0]);
    Some(())
}

fn hcpe(sample: &Sample, winner: Option<Color>, out: &mut Vec<u8>) -> Option<()> {
    out.extend(pack(&sample.position, &APERY)?);
    out.extend(sample.score.to_le_bytes());
    out.extend(apery::move16(sample.mv).to_le_bytes());
    out.extend([winner.map_or(0, |winner| winner.pick(1, 2)), 0]);
    Some(())
}

impl Game {
    /// The main line of `record`, unless that has no result. A move has its player's score, or else that of the
    /// analysis before it.
    pub fn of(record: &Record) -> Option<Self> {
        let ending = record.ending()?.clone();
        let winner = record.winner_at(record.end_of_main_line());
        let is_draw =
            matches!(ending, Ending::Repetition | Ending::Impasse | Ending::Draw | Ending::MaxMoves);
        if winner.is_none() && !is_draw {
            return None;
        }
        let score = |node: NodeId, source| record[node].notes().evaluation(source).map(|found| found.score);
        let mut moves = Vec::new();
        let mut position = *record.start();
        let mut before = NodeId::ROOT;
        while let Some(node) = record[before].next()
            && let Some(mv) = record[node].step().mv()
            && position.play(mv).is_ok()
        {
            moves.push((mv, score(node, Source::Player).or(score(before, Source::Analysis))));
            before = node;
        }
        Some(Self {
            start: *record.start(),
            number: record.moves_before.saturating_add(1),
            moves,
            winner,
            ending,
        })
    }

    fn samples(&self) -> Vec<Sample> {
        let mut samples = Vec::with_capacity(self.moves.len());
        let mut position = self.start;
        let mut number = self.number;
        for &(mv, score) in &self.moves {
            if let Some(score) = score {
                samples.push(Sample { position, number, mv, score: score.short(position.turn()) });
            }
            position.apply(mv);
            number = number.saturating_add(1);
        }
        samples
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn game(scores: [Option<i32>; 5]) -> Game {
        let moves = ["7g7f", "3c3d", "8h2b+", "3a2b", "B*4e"].map(|text| text.parse().unwrap());
        Game {
            start: Position::start(),
            number: 1,
            moves: moves.into_iter().zip(scores.map(|score| score.map(Score::Cp))).collect(),
            winner: Some(Color::Black),
            ending: Ending::Resign,
        }
    }

    fn hex(format: Format, game: &Game) -> (usize, String) {
        let mut bytes = Vec::new();
        let count = format.encode(game, &mut bytes);
        (count, bytes.iter().map(|byte| format!("{byte:02x}")).collect())
    }

    #[test]
    fn each_format_has_the_bytes_that_its_own_library_writes() {
        let game = game([10, 20, 300, 310, 400].map(Some));
        let packed = "58a451220ceb67227e9653221caf447824c22b119e53221ceb6f223e9651220c";
        let coded = "58a449210cd757217e8e4d212caf427814c2ab109e4d212cd75f213e8e49210c";

        let (count, psv) = hex(Format::Psv, &game);
        assert_eq!(
            (count, &psv[..80], &psv[144..160]),
            (5, &*format!("{packed}0a003b1e01000100"), "ecff150a0200ff00")
        );
        assert_eq!(hex(Format::Hcpe, &game).1[..76], format!("{coded}0a003b1e0100"));
        let chunk = format!("53424e3235000000{packed}00003b1e01000005000414041426b0041f1434b401");
        assert_eq!(hex(Format::Sbinpack, &game), (5, chunk));
    }

    #[test]
    fn a_move_with_no_score_is_left_out() {
        let game = game([None, Some(1), None, Some(2), Some(3)]);

        assert_eq!(Format::ALL.map(|format| hex(format, &game).0), [3; 3]);
        assert_eq!(hex(Format::Sbinpack, &self::game([None; 5])), (0, String::new()));
    }
}
