//! How a line of a record ends.

use crate::shogi::Color;
use crate::shogi::notation::side_mark;
use crate::text::half_width;
use crate::tr;

/// An ending takes the place of the next move, so it speaks of the side to move.
#[derive(Clone, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub enum Ending {
    Resign,
    Mate,
    Timeout,
    FoulLoss,
    FoulWin,
    EnteringKing,
    /// The last move brought a king to the other king's home square.
    Try,
    Repetition,
    Impasse,
    Draw,
    MaxMoves,
    Interrupt,
    NoMate,
    DefaultWin,
    DefaultLoss,
    /// A word that no format defines, kept as it was written.
    Other(Box<str>),
}

use Ending::*;

/// Each ending with its name in JSON, the key of its translation, its KIF word and its CSA code.
static NAMES: [(Ending, [&str; 4]); 15] = [
    (Resign, ["resign", "ending-resign", "投了", "TORYO"]),
    (Mate, ["mate", "ending-mate", "詰み", "TSUMI"]),
    (Timeout, ["timeout", "ending-timeout", "切れ負け", "TIME_UP"]),
    (FoulLoss, ["foul_loss", "ending-foul-loss", "反則負け", "ILLEGAL_MOVE"]),
    (FoulWin, ["foul_win", "ending-foul-win", "反則勝ち", "反則勝ち"]),
    (EnteringKing, ["entering_king", "ending-entering-king", "入玉勝ち", "KACHI"]),
    (Try, ["try", "ending-try", "トライ", "トライ"]),
    (Repetition, ["repetition", "ending-repetition", "千日手", "SENNICHITE"]),
    (Impasse, ["impasse", "ending-impasse", "持将棋", "JISHOGI"]),
    (Draw, ["draw", "ending-draw", "引き分け", "HIKIWAKE"]),
    (MaxMoves, ["max_moves", "ending-max-moves", "最大手数", "MAX_MOVES"]),
    (Interrupt, ["interrupt", "ending-interrupt", "中断", "CHUDAN"]),
    (NoMate, ["no_mate", "ending-no-mate", "不詰", "FUZUMI"]),
    (DefaultWin, ["default_win", "ending-default-win", "不戦勝", "不戦勝"]),
    (DefaultLoss, ["default_loss", "ending-default-loss", "不戦敗", "不戦敗"]),
];

/// What else programs and people write.
static SYNONYMS: [(Ending, &[&str]); 12] = [
    (Resign, &["resigns", "resigned", "resignation"]),
    (Mate, &["詰", "詰め", "詰上り", "詰め上がり", "checkmate"]),
    (Timeout, &["時間切れ", "時間切", "時間切れ負け", "切負", "time-up", "timeup"]),
    (FoulWin, &["反則勝", "連続王手の千日手"]),
    (FoulLoss, &["反則負", "反則"]),
    (EnteringKing, &["入玉宣言", "宣言勝ち", "入玉宣言勝ち", "入玉勝", "win"]),
    (Repetition, &["rep_draw"]),
    (Draw, &["引分", "引分け", "引き分"]),
    (Interrupt, &["封じ手", "指し掛け", "指しかけ", "break"]),
    (NoMate, &["不詰み", "不詰め"]),
    (DefaultWin, &["不戦勝ち"]),
    (DefaultLoss, &["不戦負け"]),
];

/// Words that say who won, and not how.
const VERDICTS: [&str; 5] = ["勝ち", "勝", "勝利", "負け", "敗北"];

fn vocabulary() -> impl Iterator<Item = (&'static Ending, &'static str)> {
    let names =
        NAMES.iter().flat_map(|(ending, [id, _, kif, csa])| [id, kif, csa].map(|word| (ending, *word)));
    names.chain(SYNONYMS.iter().flat_map(|(ending, words)| words.iter().map(move |word| (ending, *word))))
}

/// The side that `text` begins by naming, and the rest.
pub(super) fn named_side(text: &str) -> Option<(Color, &str)> {
    let names = [["先手", "下手", "攻方", "攻め方"], ["後手", "上手", "玉方", "受方"]];
    let mark = text.chars().next().and_then(|mark| Some((side_mark(mark)??, &text[mark.len_utf8()..])));
    let rest = mark.map_or(text, |(_, rest)| rest);
    let named =
        |color: Color| Some((color, names[color as usize].iter().find_map(|name| rest.strip_prefix(name))?));
    Color::ALL.into_iter().find_map(named).or(mark)
}

impl Ending {
    /// Every ending that has a name.
    pub fn all() -> impl Iterator<Item = Self> {
        NAMES.iter().map(|(ending, _)| ending.clone())
    }

    fn names(&self) -> [&str; 4] {
        match self {
            Other(word) => [word; 4],
            _ => NAMES.iter().find(|(ending, _)| ending == self).map_or([""; 4], |&(_, names)| names),
        }
    }

    /// Its name in JSON, such as `foul_loss`.
    pub fn id(&self) -> &str {
        self.names()[0]
    }

    /// Its name in the user's language.
    pub fn name(&self) -> String {
        match self {
            Other(word) => word.to_string(),
            _ => tr!(self.names()[1]),
        }
    }

    pub(super) fn japanese(&self) -> &str {
        self.names()[2]
    }

    /// Its code in CSA and JKF, or its Japanese word where they have none.
    pub(super) fn code(&self, turn: Color) -> &str {
        match self {
            FoulWin => turn.pick("-ILLEGAL_ACTION", "+ILLEGAL_ACTION"),
            _ => self.names()[3],
        }
    }

    /// The ending that `word` stands for in any format, when `turn` is to move.
    pub(super) fn known(word: &str, turn: Color) -> Option<Self> {
        let plain: String = word.chars().take(40).map(half_width).collect();
        let is = |known: &str| known.eq_ignore_ascii_case(&plain);
        let fouled = |color| is(FoulWin.code(color));
        match vocabulary().find(|(_, known)| is(known)) {
            Some((ending, _)) => Some(ending.clone()),
            None if fouled(turn) => Some(FoulWin),
            None => fouled(!turn).then_some(FoulLoss),
        }
    }

    pub(super) fn from_word(word: &str, turn: Color) -> Self {
        Self::known(word, turn).unwrap_or_else(|| Other(word.into()))
    }

    /// The ending that a phrase such as 先手の反則勝ち tells of. Only a `lenient` reading takes one with
    /// a player's name or other words before it.
    pub(super) fn from_phrase(text: &str, turn: Color, after_foul: bool, lenient: bool) -> Option<Self> {
        let main = text.split(['(', '（', '#']).next().unwrap_or(text);
        let main: String = main.chars().filter(|letter| !letter.is_whitespace()).map(half_width).collect();
        let main = main.trim_end_matches(['。', '.', '!']);
        let main = ["です", "でした", "成立"].iter().find_map(|end| main.strip_suffix(end)).unwrap_or(main);
        if let Some(ending) = Self::known(main.trim_start_matches('%'), turn) {
            return Some(ending);
        }
        let (ending, word) = vocabulary()
            .chain(VERDICTS.map(|word| (&Resign, word)))
            .filter(|(_, word)| !word.is_ascii() && main.ends_with(word))
            .max_by_key(|(_, word)| word.len())?;
        let lead = &main[..main.len() - word.len()];
        let side = lead.char_indices().find_map(|(at, _)| named_side(&lead[at..]));
        if !lenient && !matches!(named_side(lead), Some((_, "" | "の"))) {
            return None;
        }
        let ending = match ending {
            Resign if text.contains("時間切") || text.contains("切れ負") => Timeout,
            Resign if text.contains("入玉") || text.contains("宣言") => EnteringKing,
            Resign if text.contains("反則") || after_foul && word != "投了" => FoulWin,
            _ => ending.clone(),
        };
        let stated = side.map(|(side, _)| if word.contains('勝') { side } else { !side });
        let agrees = after_foul || stated.zip(ending.winner(turn)).is_none_or(|(stated, won)| stated == won);
        Some(match ending {
            _ if agrees => ending,
            Mate => Mate,
            FoulWin => FoulLoss,
            FoulLoss => FoulWin,
            DefaultWin => DefaultLoss,
            DefaultLoss => DefaultWin,
            // No ending says that the side to move won in this way, and the opposite would be false.
            _ => Other(text.trim().into()),
        })
    }

    /// Who won, when `turn` was to move.
    pub fn winner(&self, turn: Color) -> Option<Color> {
        match self {
            Resign | Mate | Timeout | FoulLoss | Try | DefaultLoss => Some(!turn),
            FoulWin | EnteringKing | DefaultWin => Some(turn),
            Other(words) => {
                let lead = words.trim_end_matches('。').strip_suffix("の勝ち")?;
                let ends_the_lead = |(at, _)| named_side(&lead[at..]).filter(|(_, rest)| rest.is_empty());
                lead.char_indices().find_map(ends_the_lead).map(|(winner, _)| winner)
            }
            _ => None,
        }
    }
}
