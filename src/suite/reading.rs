//! Reading a suite from plain lines, records, or ShogiHome's sets of next-move problems.

use std::path::{Path, PathBuf};

use super::{Case, Goal};
use crate::files::{self, InputFile};
use crate::library::problems::ProblemSet;
use crate::record::{self, Format, NodeId, Record};
use crate::shogi::{Handicap, History, Move, notation};
use crate::text::one_line;
use crate::tr;
use crate::tsume::MateProblem;

const MOST_POSITIONS: usize = 100_000;
/// Each case holds its moves, so a few very long games could fill the memory.
const MOST_MOVES: usize = 10_000_000;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Suite {
    pub cases: Vec<Case>,
    moves: usize,
}

impl Suite {
    /// The positions of all `paths`, in order. Any fault refuses the whole, since a score over a part would mislead.
    pub fn read(paths: &[PathBuf]) -> Result<Self, String> {
        let mut suite = Self::default();
        for path in paths {
            let before = suite.cases.len();
            suite.add_path(path)?;
            if suite.cases.len() == before {
                return Err(tr!("suite-empty", path = path.display()));
            }
        }
        Ok(suite)
    }

    /// A plain suite, as if it were the file at `path`.
    pub fn parse(text: &str, path: &Path) -> Result<Self, String> {
        let mut suite = Self::default();
        suite.add_lines(text, path)?;
        Ok(suite)
    }

    fn add(&mut self, name: String, game: History, goal: Option<Goal>) -> Result<(), String> {
        self.moves += game.moves().len();
        if self.cases.len() == MOST_POSITIONS || self.moves > MOST_MOVES {
            return Err(tr!("suite-too-large", positions = MOST_POSITIONS, moves = MOST_MOVES));
        }
        self.cases.push(Case { name: one_line(&name), game, goal });
        Ok(())
    }

    fn add_path(&mut self, path: &Path) -> Result<(), String> {
        let is_record = Format::from_path(path).is_some_and(|it| !matches!(it, Format::Usi | Format::Sfen));
        if !path.is_dir() {
            let text = files::read_text(path).map_err(|error| error.to_string())?;
            if text.trim_start().starts_with('{') && (!is_record || text.contains("\"problems\"")) {
                return self
                    .add_problems(&text, path)
                    .map_err(|cause| format!("{}: {cause}", path.display()));
            }
            if !is_record {
                return self.add_lines(&text, path);
            }
        }
        for input in files::find(&[path.to_owned()], None) {
            self.add_records(&input).map_err(|cause| format!("{}: {cause}", input.path.display()))?;
        }
        Ok(())
    }

    fn add_lines(&mut self, text: &str, path: &Path) -> Result<(), String> {
        let before = self.cases.len();
        let text = text.replace("\r\n", "\n");
        for (number, line) in (1..).zip(text.split(['\n', '\r'])) {
            let fields: Vec<_> = line.split('\t').map(|field| field.trim().trim_matches('"')).collect();
            let fields = &fields[fields.iter().take_while(|field| field.is_empty()).count()..];
            let is_title = self.cases.len() == before
                && !fields.iter().copied().any(is_like_a_position)
                && !line.split_whitespace().any(|word| word.parse::<Move>().is_ok());
            if is_title || fields.first().is_none_or(|first| first.starts_with('#')) {
                continue;
            }
            self.add_line(fields, format!("{}:{number}", file_name(path)))
                .map_err(|cause| tr!("suite-line", path = path.display(), number = number, cause = cause))?;
        }
        Ok(())
    }

    /// A position and its right answer, with a name before or after them.
    fn add_line(&mut self, fields: &[&str], place: String) -> Result<(), String> {
        let field = |index: usize| fields.get(index).copied().unwrap_or_default();
        let (name, position, answer) = if !is_like_a_position(field(0)) && is_like_a_position(field(1)) {
            (field(0), field(1), field(2))
        } else {
            (field(2), field(0), field(1))
        };
        let game = match position.parse() {
            Ok(game) => game,
            Err(_) => record::position_as_usi(position)?.parse::<History>().map_err(|it| it.to_string())?,
        };
        let goal = read_goal(answer, &game)?;
        self.add(if name.is_empty() { place } else { name.to_owned() }, game, goal)
    }

    fn add_problems(&mut self, text: &str, path: &Path) -> Result<(), String> {
        let set = ProblemSet::read(text).map_err(|error| error.to_string())?;
        for (number, problem) in (1..).zip(set.problems) {
            let accepted = problem.candidates.iter().filter(|candidate| candidate.is_accepted);
            let goal = Goal::Moves(accepted.map(|candidate| candidate.line[0]).collect());
            let game = History::new(problem.position).map_err(|problem| problem.to_string())?;
            self.add(format!("{} #{number}", file_name(path)), game, Some(goal))?;
        }
        Ok(())
    }

    fn add_records(&mut self, input: &InputFile) -> Result<(), String> {
        let reading = input.open()?;
        if let Some(damage) = reading.damage.first() {
            return Err(damage.to_string());
        }
        for (number, record) in (1..).zip(&reading.games) {
            let mut name = file_name(&input.path);
            if reading.games.len() > 1 {
                name = format!("{name} #{number}");
            }
            self.add_record(record, name)?;
        }
        Ok(())
    }

    /// A record that begins at a diagram is one problem. A whole game gives each of its positions, to be scored.
    fn add_record(&mut self, record: &Record, name: String) -> Result<(), String> {
        let mut game = record.history_at(NodeId::ROOT).map_err(|error| error.to_string())?;
        let mut moves = record.line_from(NodeId::ROOT).filter_map(|node| record[node].step().mv());
        if MateProblem::is_evident(record) {
            return self.add(name, game, Some(Goal::Mate));
        }
        if Handicap::of(record.start()).is_none() {
            return self.add(name, game, moves.next().map(|mv| Goal::Moves(vec![mv])));
        }
        for mv in moves {
            let name = tr!("suite-after-moves", name = &name, count = game.moves().len());
            self.add(name, game.clone(), None)?;
            if game.play(mv).is_err() {
                break;
            }
        }
        Ok(())
    }
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// Whether `field` is meant as a position, sound or not.
fn is_like_a_position(field: &str) -> bool {
    field.matches(['/', '／']).count() >= 5
        || field.to_ascii_lowercase().contains("startpos")
        || field.contains('~') && record::read_text(field).is_ok()
}

/// With no `answer`, a position in which the side to move has no king is a mating problem.
fn read_goal(answer: &str, game: &History) -> Result<Option<Goal>, String> {
    let position = game.position();
    match &*answer.to_lowercase() {
        "" => return Ok(position.king(position.turn()).is_none().then_some(Goal::Mate)),
        "mate" | "詰み" | "詰" => return Ok(Some(Goal::Mate)),
        "nomate" | "不詰" => return Ok(Some(Goal::NoMate)),
        _ => {}
    }
    let mut moves = Vec::new();
    for word in answer.split([' ', '\u{a0}', ',', '、']).filter(|word| !word.is_empty()) {
        let read = notation::read(position, word, game.previous_square());
        moves.push(read.map_err(|cause| tr!("suite-bad-move", text = one_line(word), cause = cause))?);
    }
    Ok((!moves.is_empty()).then_some(Goal::Moves(moves)))
}
