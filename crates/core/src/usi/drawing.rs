//! An engine's own analysis commands, and their answers as marks on a board.

use crate::shogi::{Move, Position, Square};
use crate::tr;

/// The type of an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReplyKind {
    Text,
    Squares,
    Values,
    Colors,
    Labels,
    Variation,
    Graphics,
}

/// One line of the answer to `gogui-analyze_commands`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AnalyzeCommand {
    pub kind: ReplyKind,
    pub label: String,
    /// With `%p` for a square and `%s` for text.
    pub template: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Drawing {
    pub tints: Vec<(Square, [u8; 3])>,
    /// From -1, for White, to 1, for Black.
    pub values: Vec<(Square, f32)>,
    pub labels: Vec<(Square, String)>,
    pub circles: Vec<Square>,
    /// Moves of the side to move, or of whichever piece stands there.
    pub arrows: Vec<Move>,
    /// Legal moves from the position, in turn.
    pub variation: Vec<Move>,
    pub text: Vec<String>,
}

/// How the answer to `legalmoves` differs from the rules.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MoveDifference {
    pub legal: usize,
    pub missing: Vec<Move>,
    pub illegal: Vec<Move>,
}

/// An answer that is not of its type. The text names the place and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Malformed(String);

/// Reads each line that is not blank, and says which one fails.
fn each_line(lines: &[String], mut read: impl FnMut(&str) -> Result<(), String>) -> Result<(), Malformed> {
    for (line, number) in lines.iter().map(|line| line.trim()).zip(1..) {
        if !line.is_empty() {
            read(line).map_err(|cause| Malformed(tr!("reply-malformed", number = number, cause = cause)))?;
        }
    }
    Ok(())
}

fn each_word(lines: &[String], mut read: impl FnMut(&str) -> Result<(), String>) -> Result<(), Malformed> {
    each_line(lines, |line| line.split_whitespace().try_for_each(&mut read))
}

/// Reads nine lines of nine words. `-` is an empty cell.
fn grid<T>(lines: &[String], read: fn(&str) -> Result<T, String>) -> Result<Vec<(Square, T)>, Malformed> {
    let mut cells = Vec::new();
    let mut ranks = 0_usize;
    each_line(lines, |line| {
        let words: Vec<_> = line.split_whitespace().collect();
        ranks += 1;
        if words.len() != 9 {
            return Err(tr!("reply-not-nine-words", found = words.len()));
        }
        for (word, file) in words.into_iter().zip((1..=9).rev()).filter(|&(word, _)| word != "-") {
            cells.extend(Square::new(file, ranks.min(10) as u8).zip(Some(read(word)?)));
        }
        Ok(())
    })?;
    if ranks == 9 { Ok(cells) } else { Err(Malformed(tr!("reply-not-nine-lines", found = ranks))) }
}

fn square(word: &str) -> Result<Square, String> {
    let square = if let &[file, rank] = word.as_bytes() { Square::from_usi(file, rank) } else { None };
    square.ok_or_else(|| tr!("reply-not-a-square", text = word))
}

fn usi_move(word: &str) -> Result<Move, String> {
    word.parse().map_err(|_| tr!("reply-not-a-move", text = word))
}

fn value(word: &str) -> Result<f32, String> {
    let value = word.parse().ok().filter(|value| (-1.0..=1.0).contains(value));
    value.ok_or_else(|| tr!("reply-not-a-value", text = word))
}

fn color(word: &str) -> Result<[u8; 3], String> {
    let bytes = word
        .strip_prefix('#')
        .and_then(|digits| data_encoding::HEXLOWER_PERMISSIVE.decode(digits.as_bytes()).ok());
    bytes.and_then(|bytes| bytes.try_into().ok()).ok_or_else(|| tr!("reply-not-a-colour", text = word))
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

impl AnalyzeCommand {
    /// The commands in an answer to `gogui-analyze_commands`, and what is wrong with the first line that is none.
    pub fn list(lines: &[String]) -> (Vec<Self>, Option<Malformed>) {
        let commands = lines.iter().filter_map(|line| Self::read(line).ok()).collect();
        (commands, each_line(lines, |line| Self::read(line).map(drop)).err())
    }

    fn read(line: &str) -> Result<Self, String> {
        let parts: Vec<_> = line.splitn(3, '/').map(str::trim).filter(|part| !part.is_empty()).collect();
        let [kind, label, template] = parts[..] else { return Err(tr!("reply-not-a-command", text = line)) };
        let kind = match kind {
            "string" => ReplyKind::Text,
            "plist" => ReplyKind::Squares,
            "dboard" => ReplyKind::Values,
            "cboard" => ReplyKind::Colors,
            "sboard" => ReplyKind::Labels,
            "var" => ReplyKind::Variation,
            "gfx" => ReplyKind::Graphics,
            _ => return Err(tr!("reply-unknown-type", text = kind)),
        };
        Ok(Self { kind, label: label.to_owned(), template: template.to_owned() })
    }

    pub fn needs_square(&self) -> bool {
        self.template.contains("%p")
    }

    pub fn needs_text(&self) -> bool {
        self.template.contains("%s")
    }

    /// The command to send, once it has all that it needs.
    pub fn filled(&self, square: Option<Square>, text: Option<&str>) -> Option<String> {
        let square = if self.needs_square() { square?.to_string() } else { String::new() };
        let text = if self.needs_text() { text? } else { "" };
        Some(self.template.replace("%p", &square).replace("%s", text))
    }
}

impl Drawing {
    /// Reads the answer to a command of this kind about `position`.
    pub fn read(kind: ReplyKind, lines: &[String], position: &Position) -> Result<Self, Malformed> {
        let mut drawing = Self::default();
        let mut position = *position;
        match kind {
            ReplyKind::Text => drawing.text = lines.to_vec(),
            ReplyKind::Squares => {
                each_word(lines, |word| square(word).map(|square| drawing.circles.push(square)))?
            }
            ReplyKind::Values => drawing.values = grid(lines, value)?,
            ReplyKind::Colors => drawing.tints = grid(lines, color)?,
            ReplyKind::Labels => drawing.labels = grid(lines, |word| Ok(word.to_owned()))?,
            ReplyKind::Variation => each_word(lines, |word| {
                let mv = usi_move(word)?;
                drawing.variation.push(mv);
                position.play(mv).map_err(|foul| tr!("reply-illegal-move", text = word, foul = foul))
            })?,
            ReplyKind::Graphics => each_line(lines, |line| drawing.add(line))?,
        }
        Ok(drawing.without_repeats())
    }

    fn add(&mut self, line: &str) -> Result<(), String> {
        let (verb, rest) = first_word(line);
        let mut words = rest.split_whitespace();
        let (first, others) = first_word(rest);
        match verb {
            "ARROW" => {
                for word in words {
                    self.arrows.push(usi_move(word)?);
                }
            }
            "CIRCLE" => {
                for word in words {
                    self.circles.push(square(word)?);
                }
            }
            "COLOR" => {
                let color = color(first)?;
                for word in words.skip(1) {
                    self.tints.push((square(word)?, color));
                }
            }
            "LABEL" => self.labels.push((square(first)?, others.to_owned())),
            "INFLUENCE" => {
                while let Some(word) = words.next() {
                    self.values.push((square(word)?, value(words.next().unwrap_or_default())?));
                }
            }
            "TEXT" => self.text.push(rest.to_owned()),
            _ => return Err(tr!("reply-unknown-mark", text = verb)),
        }
        Ok(())
    }

    /// The last mark of a kind on a square stands, so a long answer is no more to draw than a short one.
    fn without_repeats(mut self) -> Self {
        fn keep_last<T, K: std::hash::Hash + Eq>(marks: &mut Vec<T>, key: impl Fn(&T) -> K) {
            let mut seen = std::collections::HashSet::new();
            marks.reverse();
            marks.retain(|mark| seen.insert(key(mark)));
            marks.reverse();
        }
        keep_last(&mut self.tints, |mark| mark.0);
        keep_last(&mut self.values, |mark| mark.0);
        keep_last(&mut self.labels, |mark| mark.0);
        keep_last(&mut self.circles, |&square| square);
        keep_last(&mut self.arrows, |&mv| mv);
        self
    }
}

impl MoveDifference {
    pub fn read(lines: &[String], position: &Position) -> Result<Self, Malformed> {
        let mut listed = std::collections::HashSet::new();
        let mut illegal = Vec::new();
        each_word(lines, |word| {
            let mv = usi_move(word)?;
            if listed.insert(mv) && !position.is_legal(mv) {
                illegal.push(mv);
            }
            Ok(())
        })?;
        let missing = position.legal_moves().filter(|mv| !listed.contains(mv)).collect();
        Ok(Self { legal: position.legal_moves().count(), missing, illegal })
    }

    pub fn is_none(&self) -> bool {
        self.missing.is_empty() && self.illegal.is_empty()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(text: &str) -> Vec<String> {
        text.lines().map(str::to_owned).collect()
    }

    fn read(kind: ReplyKind, text: &str) -> Result<Drawing, Malformed> {
        Drawing::read(kind, &lines(text), &Position::start())
    }

    #[test]
    fn a_grid_starts_at_9a_and_runs_along_the_rank() {
        let text = format!("- 0.5 - - - - - - -\n{}- - - - - - - - -1", "- - - - - - - - -\n".repeat(7));
        let expected = [(square("8a").unwrap(), 0.5), (square("1i").unwrap(), -1.0)];
        assert_eq!(read(ReplyKind::Values, &text).unwrap().values, expected);
    }

    #[test]
    fn graphics_hold_every_kind_of_mark() {
        let text = "ARROW 7g7f\nCIRCLE 5e 5e\nCOLOR #Ff0080 5e 5d\nLABEL 5e a b\nINFLUENCE 5e 0.4 1a -1\nTEXT so  far";
        let drawing = read(ReplyKind::Graphics, text).unwrap();
        assert_eq!((drawing.arrows.len(), drawing.circles.len(), drawing.values.len()), (1, 1, 2));
        assert_eq!(drawing.tints[1], (square("5d").unwrap(), [255, 0, 128]));
        assert_eq!((&*drawing.labels[0].1, &*drawing.text[0]), ("a b", "so  far"));
    }

    #[test]
    fn a_malformed_answer_names_its_line_and_cause() {
        let row = "0 0 0 0 0 0 0 0 0\n";
        for (kind, text, cause) in [
            (ReplyKind::Values, row.repeat(8), "8 lines"),
            (ReplyKind::Values, row.repeat(300), "300 lines"),
            (ReplyKind::Values, format!("{row}0 0"), "line 2"),
            (ReplyKind::Values, row.replacen('0', "NaN", 1), "NaN"),
            (ReplyKind::Colors, row.replace('0', "#12345"), "#12345"),
            (ReplyKind::Squares, "5e 0j".into(), "0j"),
            (ReplyKind::Variation, "7g7f 7f7e".into(), "7f7e"),
            (ReplyKind::Graphics, "\nSTAR 5e".into(), "line 2"),
        ] {
            let error = read(kind, &text).unwrap_err().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }

    #[test]
    fn a_bad_command_does_not_hide_the_others() {
        let (commands, error) = AnalyzeCommand::list(&lines("movie/Film/film\ngfx/Look/look %p a/b %s"));
        assert!(error.unwrap().to_string().contains("movie"));
        assert_eq!(commands[0].filled(None, Some("")), None);
        assert_eq!(commands[0].filled(square("7g").ok(), Some("%p")).unwrap(), "look 7g a/b %p");
    }

    #[test]
    fn a_list_of_moves_is_compared_with_the_rules() {
        let position = Position::from_sfen("k8/9/9/9/9/9/9/9/8K b -").unwrap();
        let difference = MoveDifference::read(&lines("1i1h 1i1g\n1i2i 1i1g"), &position).unwrap();
        assert_eq!(format!("{:?} {:?}", difference.missing, difference.illegal), "[1i2h] [1i1g]");
    }
}
