//! The engine's answers to queries: its commands, its legal moves, and what it sees on the board.

use std::sync::Arc;

use komadai_core::shogi::{Color, History, Move, Position, Role, Square};
use komadai_core::tr;
use komadai_core::usi::{Extension, STANDARD_COMMANDS};

use super::board::{Board, legal_moves};
use super::evaluator::Evaluator;
use super::nnue::Network;
use super::value::Value;
use super::{Limits, Line, Searcher, Settings};

/// The lines of a reply, or why there is none.
type Reply = Result<Vec<String>, String>;

/// The evaluation that the engine plays with.
#[derive(Clone, Copy, Default)]
pub(super) struct Judge<'a> {
    pub network: Option<&'a Arc<Network>>,
    pub scale: i32,
}

/// Each analysis command's type, label and words.
fn commands() -> [(&'static str, String, &'static str); 8] {
    [
        ("dboard", tr!("insight-control"), "control"),
        ("sboard", tr!("insight-worth"), "worth"),
        ("cboard", tr!("insight-danger"), "danger"),
        ("plist", tr!("insight-loose"), "loose"),
        ("gfx", tr!("insight-attackers"), "attackers %p"),
        ("var", tr!("insight-line"), "line"),
        ("var", tr!("insight-line-after"), "line %s"),
        ("string", tr!("insight-evaluation"), "eval"),
    ]
}

/// None if `command` is no query.
pub(super) fn answer(
    command: &str,
    arguments: &[&str],
    game: Option<&History>,
    judge: Judge,
) -> Option<Reply> {
    let about: fn(&History, &[&str], Judge) -> Reply = match command {
        "list_commands" => {
            let mut own = commands().map(|(.., words)| words.split(' ').next().unwrap_or(words)).to_vec();
            own.dedup();
            let all = STANDARD_COMMANDS.into_iter().chain(Extension::ALL.map(Extension::word)).chain(own);
            return Some(Ok(all.map(str::to_owned).collect()));
        }
        "gogui-analyze_commands" => {
            return Some(Ok(commands().map(|(kind, label, words)| format!("{kind}/{label}/{words}")).into()));
        }
        "legalmoves" => |game, _, _| Ok(vec![in_a_row(legal_moves(game.position()))]),
        "control" => |game, _, _| Ok(grid(|square| Some(control(game.position(), square)))),
        "worth" => |game, _, _| Ok(grid(|square| worth(game.position(), square))),
        "danger" => |game, _, _| Ok(grid(|square| danger(game.position(), square))),
        "loose" => |game, _, _| Ok(vec![in_a_row(loose(game.position()))]),
        "attackers" => |game, arguments, _| attackers(game, arguments),
        "line" => line,
        "eval" => |game, _, judge| evaluation(game.position(), judge),
        _ => return None,
    };
    Some(game.ok_or_else(|| tr!("insight-no-position")).and_then(|game| about(game, arguments, judge)))
}

fn in_a_row(items: impl IntoIterator<Item = impl ToString>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(" ")
}

fn grid<T: ToString>(cell: impl Fn(Square) -> Option<T>) -> Vec<String> {
    let word =
        |file, rank| Square::new(file, rank).and_then(&cell).map_or("-".to_owned(), |cell| cell.to_string());
    (1..=9).map(|rank| in_a_row((1..=9).rev().map(|file| word(file, rank)))).collect()
}

/// How many more of Black's pieces than of White's bear on `square`.
fn balance(position: &Position, square: Square) -> i32 {
    let [black, white] = Color::ALL.map(|color| position.attackers(square, color).count() as i32);
    black - white
}

fn control(position: &Position, square: Square) -> f32 {
    balance(position, square).clamp(-4, 4) as f32 / 4.0
}

/// The evaluation for Black, with no search.
fn value(position: &Position, judge: Judge) -> Option<Value> {
    // Taking a piece away can leave the side that is not to move in check.
    let mut position = *position;
    let mut for_turn = |turn: Color| {
        position.set_turn(turn);
        let board = Board::at(&position.validated().ok()?);
        Some(Evaluator::new(judge.network.map(Arc::as_ref), judge.scale).evaluate(&board) * turn.pick(1, -1))
    };
    let values: Vec<_> = Color::ALL.into_iter().filter_map(&mut for_turn).collect();
    values.iter().sum::<Value>().checked_div(values.len() as Value)
}

/// What its owner would lose if the piece vanished. A network has never seen a piece do that, so it is not asked.
fn worth(position: &Position, square: Square) -> Option<Value> {
    let mut without = *position;
    let piece = without.put(square, None).filter(|piece| piece.role != Role::King)?;
    Some((value(position, Judge::default())? - value(&without, Judge::default())?) * piece.color.pick(1, -1))
}

/// Around each king: green where the enemy does not reach, yellow where it is held off, red where it prevails.
fn danger(position: &Position, square: Square) -> Option<&'static str> {
    let distance =
        |king: Square| king.file().abs_diff(square.file()).max(king.rank().abs_diff(square.rank()));
    let owner =
        Color::ALL.into_iter().find(|&color| position.king(color).is_some_and(|king| distance(king) <= 1))?;
    Some(match balance(position, square) * owner.pick(1, -1) {
        _ if position.attackers(square, !owner).next().is_none() => "#3fa55b",
        0.. => "#f2d01e",
        _ => "#d8301f",
    })
}

/// The pieces that nothing defends (浮き駒).
fn loose(position: &Position) -> impl Iterator<Item = Square> {
    let pieces = position.pieces().filter(|(_, piece)| piece.role != Role::King);
    pieces
        .filter(|&(square, piece)| position.attackers(square, piece.color).next().is_none())
        .map(|(square, _)| square)
}

fn attackers(game: &History, arguments: &[&str]) -> Reply {
    let word = arguments.first().copied().unwrap_or_default();
    let to = Square::all()
        .find(|square| square.to_string() == word)
        .ok_or_else(|| tr!("reply-not-a-square", text = word))?;
    let [black, white] = Color::ALL.map(|color| game.position().attackers(to, color).collect::<Vec<_>>());
    let text = tr!("insight-attacker-count", black = black.len(), white = white.len());
    let arrows = black.iter().chain(&white).map(|&(from, _)| format!("ARROW {from}{to}"));
    Ok(arrows.chain([format!("CIRCLE {to}"), format!("TEXT {text}")]).collect())
}

/// The best line by a short search, after the moves given.
fn line(game: &History, arguments: &[&str], judge: Judge) -> Reply {
    let mut game = game.clone();
    let mut moves = Vec::<Move>::new();
    for word in arguments {
        let mv = word.parse().map_err(|_| tr!("reply-not-a-move", text = word))?;
        game.play(mv).map_err(|foul| tr!("reply-illegal-move", text = word, foul = foul))?;
        moves.push(mv);
    }
    let limits = Limits { nodes: Some(10_000), ..Limits::default() };
    let mut best = None::<Line>;
    let mut searcher =
        Searcher::new(Settings { hash_megabytes: 1, network_scale: judge.scale, ..Settings::default() });
    searcher.use_network(judge.network.cloned());
    searcher.search(&game, &limits, |report| best = report.lines.first().cloned());
    moves.extend(best.into_iter().flat_map(|line| line.moves).take(6));
    Ok(vec![in_a_row(moves)])
}

fn evaluation(position: &Position, judge: Judge) -> Reply {
    let value = value(position, judge).ok_or_else(|| tr!("insight-no-position"))?;
    Ok(vec![tr!("insight-value", value = format!("{value:+}"), moves = legal_moves(position).len())])
}

#[cfg(test)]
mod tests {
    use super::*;
    use komadai_core::usi::{AnalyzeCommand, Drawing};

    fn ask(command: &str, game: &History) -> Vec<String> {
        let words: Vec<_> = command.split(' ').collect();
        answer(words[0], &words[1..], Some(game), Judge::default()).unwrap().unwrap()
    }

    #[test]
    fn every_command_answers_in_its_own_type() {
        let game: History = "startpos moves 7g7f 3c3d 8h3c+".parse().unwrap();
        let (commands, error) = AnalyzeCommand::list(&ask("gogui-analyze_commands", &game));
        assert_eq!((commands.len(), error), (8, None));
        for command in commands {
            let reply = ask(&command.filled(Square::new(3, 3), Some("2a3c")).unwrap(), &game);
            assert_ne!(
                Drawing::read(command.kind, &reply, game.position()).unwrap(),
                Drawing::default(),
                "{command:?}"
            );
        }
    }

    #[test]
    fn the_start_position_is_seen_alike_from_both_sides() {
        let (start, at) = (Position::start(), |file, rank| Square::new(file, rank).unwrap());
        assert_eq!(
            (control(&start, at(5, 8)), control(&start, at(5, 2)), control(&start, at(5, 5))),
            (1.0, -1.0, 0.0)
        );
        assert_eq!(worth(&start, at(2, 8)), worth(&start, at(8, 2)));
        assert!(
            worth(&start, at(2, 8)) > worth(&start, at(6, 9))
                && worth(&start, at(6, 9)) > worth(&start, at(5, 7))
        );
    }
}
