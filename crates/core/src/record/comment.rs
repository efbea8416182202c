//! Evaluations and marks as lines of a comment. They are written in ShogiHome's form, or floodgate's for
//! a player's own search in CSA, and read in the forms of ShogiGUI and K-Shogi as well.

use std::fmt::Write;

use super::lines::{self, push_number};
use super::{Evaluation, Mark, Notes, Source};
use crate::shogi::notation::{Marks, Notation, Written, read_line, side_mark, write_csa};
use crate::shogi::{Color, Move, Position, Score, Square};

const MARKS: &str = "#図形=";

/// Put before a line of the user's that would otherwise be read as a [`Statement`].
const ESCAPE: char = '\\';

/// What stands for a mate in floodgate's line, which takes only a number.
const MATE_CP: i32 = 30_000;

/// A comment line that is not text.
enum Statement<'a> {
    Marks(Vec<Mark>),
    /// ShogiHome's score, which further lines add to.
    Score(Evaluation),
    /// A whole evaluation, but for its line, which is still text.
    Whole {
        evaluation: Evaluation,
        line: &'a str,
        says_more: bool,
    },
}

fn centipawns(text: &str) -> Option<Score> {
    let text = text.trim().trim_end_matches(['↑', '↓']);
    let is_number = text.bytes().all(|byte| byte.is_ascii_digit() || b"+-.".contains(&byte));
    text.parse::<f64>().ok().filter(|_| is_number).map(|cp| Score::Cp(cp.round() as i32))
}

/// The source, key and value of one of ShogiHome's lines.
fn field(line: &str) -> Option<(Source, &str, &str)> {
    let source = match line.as_bytes().first()? {
        b'*' => Source::Player,
        b'#' => Source::Analysis,
        _ => return None,
    };
    line[1..].split_once('=').map(|(key, value)| (source, key, value))
}

fn shogihome(line: &str) -> Option<Statement<'_>> {
    let (source, key, value) = field(line)?;
    let score = match key {
        "評価値" => centipawns(value)?,
        "詰み" => {
            let (side, length) = value.trim().split_once("勝ち")?;
            let winner = Color::ALL.into_iter().find(|color| color.pick("先手", "後手") == side)?;
            let plies = match length {
                "" => None,
                _ => Some(length.strip_prefix(':')?.strip_suffix('手')?.parse().ok()?),
            };
            Score::Mate { winner, plies }
        }
        _ => return None,
    };
    Some(Statement::Score(Evaluation::new(source, score)))
}

/// `* 45 -3334FU +2726FU #12345`.
fn floodgate(line: &str) -> Option<Statement<'_>> {
    let text = line.strip_prefix('*')?.trim();
    let (score, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    let mut evaluation = Evaluation::new(Source::Player, centipawns(score)?);
    let counted = rest.rsplit_once('#').and_then(|(line, nodes)| Some((line, nodes.parse().ok()?)));
    evaluation.nodes = counted.map(|(_, nodes)| nodes);
    let line = counted.map_or(rest, |(line, _)| line).trim();
    let is_line = line.is_empty() || line.starts_with('%') || Written::scan(line).is_some();
    is_line.then_some(Statement::Whole { evaluation, line, says_more: false })
}

/// `*解析 0 ○ 候補1 時間 00:01.0 深さ 15/19 ノード数 250000 評価値 52 読み筋 △３四歩(33)`.
fn shogigui(line: &str) -> Option<Statement<'_>> {
    let text = line.strip_prefix('*')?;
    let (fields, moves) = text.split_once("読み筋").unwrap_or((text, ""));
    let after = |key: &'static str| fields.split_whitespace().skip_while(move |&word| word != key).skip(1);
    let source = match fields.split_whitespace().next()? {
        "対局" => Source::Player,
        "解析" | "検討" => Source::Analysis,
        _ if text.starts_with(' ') && !moves.is_empty() => Source::Analysis,
        _ => return None,
    };
    let mut value = after("評価値");
    let word = value.next()?;
    let score = match word.split_once('詰') {
        Some((sign, plies)) => {
            let plies = if plies.is_empty() { value.next().unwrap_or("") } else { plies };
            let winner = if sign == "-" || plies.starts_with('-') { Color::White } else { Color::Black };
            let plies = lines::number(plies.trim_start_matches(['+', '-']));
            Score::Mate { winner, plies: plies.and_then(|(plies, _)| plies.try_into().ok()) }
        }
        None => centipawns(word)?,
    };
    let count = |key| Some(lines::number(&after(key).next()?.replace(',', ""))?.0);
    let depth = count("深さ").and_then(|depth| depth.try_into().ok());
    let evaluation = Evaluation { depth, nodes: count("ノード数"), ..Evaluation::new(source, score) };
    Some(Statement::Whole { evaluation, line: moves, says_more: true })
}

/// `#形勢[45] △３四歩`.
fn k_shogi(line: &str) -> Option<Statement<'_>> {
    let (score, rest) = line.strip_prefix("#形勢[").or(line.strip_prefix("#指し手["))?.split_once(']')?;
    let line = rest.trim_start_matches(|letter| side_mark(letter).is_none());
    Some(Statement::Whole {
        evaluation: Evaluation::new(Source::Analysis, centipawns(score)?),
        line,
        says_more: true,
    })
}

fn marks(line: &str) -> Option<Statement<'_>> {
    let mark = |word: &str| match *word.as_bytes() {
        [file, rank] => Square::from_usi(file, rank).map(Mark::Circle),
        [a, b, c, d] => Some(Mark::Arrow { from: Square::from_usi(a, b)?, to: Square::from_usi(c, d)? }),
        _ => None,
    };
    line.strip_prefix(MARKS)?.trim_end().split(' ').map(mark).collect::<Option<_>>().map(Statement::Marks)
}

fn statement(line: &str) -> Option<Statement<'_>> {
    // Some sites put a space between the sign of a comment and its text.
    let line = line.trim_start_matches(' ');
    let forms = [shogihome, floodgate, shogigui, k_shogi, marks];
    line.starts_with(['*', '#']).then(|| forms.iter().find_map(|form| form(line)))?
}

fn needs_escape(line: &str) -> bool {
    statement(line.trim_start_matches(ESCAPE)).is_some()
}

/// The moves of a line, which may begin with the move just played, and whether all of it was read.
fn expected_line(text: &str, position: &Position, previous: Option<Square>) -> (Vec<Move>, bool) {
    let played = Written::scan(text.trim_start()).filter(|(first, _)| first.color == Some(!position.turn()));
    let (moves, rest) = read_line(position, played.map_or(text, |(_, rest)| rest), previous);
    (moves, rest.is_empty())
}

/// Adds one of ShogiHome's lines to the score above it. None if the line has to stay text.
fn add_detail(to: &mut Evaluation, line: &str, position: &Position, previous: Option<Square>) -> Option<()> {
    let (_, key, value) = field(line.trim_start_matches(' ')).filter(|&(source, ..)| source == to.source)?;
    match key {
        "深さ" if to.depth.is_none() => to.depth = Some(value.trim().parse().ok()?),
        "ノード数" if to.nodes.is_none() => to.nodes = Some(value.trim().parse().ok()?),
        "エンジン" if to.engine.is_none() => to.engine = Some(value.to_owned()),
        "解説" if to.reason.is_none() => to.reason = Some(value.to_owned()),
        "読み筋" if to.line.is_empty() => {
            let is_whole;
            (to.line, is_whole) = expected_line(value, position, previous);
            return is_whole.then_some(());
        }
        _ => return None,
    }
    Some(())
}

fn as_centipawns(score: Score) -> i32 {
    match score {
        Score::Cp(cp) => cp,
        Score::Mate { winner, .. } => winner.pick(MATE_CP, -MATE_CP),
    }
}

/// Whether `exact` is the mate for which the number in the floodgate line `above` stands.
fn is_exact_mate(exact: &Evaluation, above: &Evaluation) -> bool {
    let is_mate = matches!(exact.score, Score::Mate { .. });
    is_mate && exact.source == above.source && above.score == Score::Cp(as_centipawns(exact.score))
}

/// Sorts the lines of a comment into `notes`. `position` is the one after the node's move.
pub fn read(notes: &mut Notes, lines: &[&str], position: &Position, previous: Option<Square>) {
    let mut text = Vec::new();
    let mut blocks: Vec<Evaluation> = Vec::new();
    let mut is_floodgate = false;
    for &line in lines {
        let follows_floodgate = std::mem::take(&mut is_floodgate);
        match statement(line) {
            Some(Statement::Marks(marks)) => notes.marks.extend(marks),
            Some(Statement::Score(evaluation)) => match blocks.last_mut() {
                Some(above) if follows_floodgate && is_exact_mate(&evaluation, above) => {
                    above.score = evaluation.score
                }
                _ => blocks.push(evaluation),
            },
            Some(Statement::Whole { mut evaluation, line: moves, says_more }) => {
                let is_whole;
                (evaluation.line, is_whole) = expected_line(moves, position, previous);
                if says_more || !is_whole {
                    notes.originals.push((evaluation.clone(), line.to_owned()));
                    notes.evaluations.push(evaluation);
                } else {
                    blocks.push(evaluation);
                    is_floodgate = true;
                }
            }
            None if blocks.last_mut().and_then(|to| add_detail(to, line, position, previous)).is_some() => {}
            None => text.push(line.strip_prefix(ESCAPE).filter(|_| needs_escape(line)).unwrap_or(line)),
        }
    }
    // ShogiHome shows the last of its scores.
    notes.evaluations.splice(..0, blocks.into_iter().rev());
    if !notes.comment.is_empty() && !text.is_empty() {
        notes.comment.push('\n');
    }
    notes.comment += &text.join("\n");
}

/// Begins one of ShogiHome's lines.
fn write_key(out: &mut String, lead: &str, evaluation: &Evaluation, key: &str) {
    out.extend([lead, if evaluation.source == Source::Player { "*" } else { "#" }, key, "="]);
}

fn write_score(out: &mut String, lead: &str, evaluation: &Evaluation) {
    match evaluation.score {
        Score::Cp(cp) => {
            write_key(out, lead, evaluation, "評価値");
            if cp < 0 {
                out.push('-');
            }
            push_number(out, cp.unsigned_abs().into(), 0, ' ');
        }
        Score::Mate { winner, plies } => {
            write_key(out, lead, evaluation, "詰み");
            out.push_str(winner.pick("先手勝ち", "後手勝ち"));
            if let Some(plies) = plies {
                let _ = write!(out, ":{plies}手");
            }
        }
    }
    out.push('\n');
}

/// The depth, the `nodes`, the engine and the reason.
fn write_details(out: &mut String, lead: &str, evaluation: &Evaluation, nodes: Option<u64>) {
    for (key, count) in [("深さ", evaluation.depth.map(u64::from)), ("ノード数", nodes)] {
        if let Some(count) = count {
            write_key(out, lead, evaluation, key);
            push_number(out, count, 0, ' ');
            out.push('\n');
        }
    }
    for (key, text) in [("エンジン", &evaluation.engine), ("解説", &evaluation.reason)] {
        if let Some(text) = text {
            write_key(out, lead, evaluation, key);
            out.extend([&text.replace(['\n', '\r'], " "), "\n"]);
        }
    }
}

fn write_as_shogihome(out: &mut String, lead: &str, evaluation: &Evaluation, position: &Position) {
    write_score(out, lead, evaluation);
    if !evaluation.line.is_empty() {
        write_key(out, lead, evaluation, "読み筋");
        let mut position = *position;
        let mut previous = None;
        for &mv in &evaluation.line {
            out.push_str(Marks::Triangles.of(position.turn()));
            Notation::Japanese.append(out, &position, mv, previous.replace(mv.to()));
            position.apply(mv);
        }
        out.push('\n');
    }
    write_details(out, lead, evaluation, evaluation.nodes);
}

/// What floodgate's line cannot hold follows it in ShogiHome's lines.
fn write_as_floodgate(out: &mut String, lead: &str, evaluation: &Evaluation, position: &Position) {
    let _ = write!(out, "{lead}* {}", as_centipawns(evaluation.score));
    let mut position = *position;
    for &mv in &evaluation.line {
        out.push(' ');
        write_csa(out, &position, mv);
        position.apply(mv);
    }
    if let Some(nodes) = evaluation.nodes {
        let _ = write!(out, " #{nodes}");
    }
    out.push('\n');
    if matches!(evaluation.score, Score::Mate { .. }) {
        write_score(out, lead, evaluation);
    }
    write_details(out, lead, evaluation, None);
}

/// As [`write`], with the player's search as floodgate has it. Other programs take that line for the last
/// move's, wherever it stands.
pub fn write_after_csa_move(out: &mut String, notes: &Notes, position: &Position) {
    for evaluation in write_all_but_scores(out, "'*", notes, false) {
        match evaluation.source {
            Source::Player => write_as_floodgate(out, "'*", evaluation, position),
            Source::Analysis => write_as_shogihome(out, "'*", evaluation, position),
        }
    }
}

/// Appends the lines that stand for `notes`, its bookmark aside, each after `lead`. A carriage return
/// ends a line unless the format `keeps_returns`.
pub fn write(out: &mut String, lead: &str, notes: &Notes, position: &Position, keeps_returns: bool) {
    for evaluation in write_all_but_scores(out, lead, notes, keeps_returns) {
        write_as_shogihome(out, lead, evaluation, position);
    }
}

/// Writes the text, the marks and other programs' own lines, and gives the evaluations that are left.
fn write_all_but_scores<'a>(
    out: &mut String,
    lead: &str,
    notes: &'a Notes,
    keeps_returns: bool,
) -> impl Iterator<Item = &'a Evaluation> + use<'a> {
    // The text comes first: below a score, a line such as "#深さ=3" would be read as part of it.
    let mut write_text = |line: &str| {
        out.push_str(lead);
        if needs_escape(line) {
            out.push(ESCAPE);
        }
        out.extend([line, "\n"]);
    };
    match &*notes.comment {
        "" => {}
        text if keeps_returns => {
            for line in text.split('\n') {
                write_text(line);
            }
        }
        text => {
            for line in lines::split(text) {
                write_text(line);
            }
        }
    }
    if !notes.marks.is_empty() {
        out.extend([lead, MARKS]);
        for mark in &notes.marks {
            let _ = match mark {
                Mark::Arrow { from, to } => write!(out, "{from}{to} "),
                Mark::Circle(square) => write!(out, "{square} "),
            };
        }
        out.pop();
        out.push('\n');
    }
    let mut originals = notes.originals.iter().rev();
    let kept: Vec<_> = (notes.evaluations.iter().rev())
        .map_while(|evaluation| originals.find(|(known, _)| known == evaluation))
        .collect();
    for (_, line) in kept.iter().rev() {
        out.extend([lead, line, "\n"]);
    }
    notes.evaluations.iter().rev().skip(kept.len())
}
