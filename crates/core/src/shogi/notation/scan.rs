//! The grammar of one move, in every notation that people type or print.

use super::{Direction, Motion, Written, role_of_csa_code};
use crate::shogi::{Color, Role, Square};
use crate::text::half_width;

/// A digit of either width, or a kanji numeral.
#[inline]
pub fn digit(letter: char) -> Option<u8> {
    Some(match letter {
        '0'..='9' => letter as u8 - b'0',
        '０'..='９' => (letter as u32 - '０' as u32) as u8,
        // The two katakana look the same as the numerals, and get typed for them.
        '一' | 'ー' => 1,
        '二' | 'ニ' => 2,
        '三' => 3,
        '四' => 4,
        '五' => 5,
        '六' => 6,
        '七' => 7,
        '八' => 8,
        '九' => 9,
        _ => return None,
    })
}

/// The side that a mark stands for. The inner value is none for those that either side has, such as ▼.
pub fn side_mark(letter: char) -> Option<Option<Color>> {
    match letter {
        '▲' | '☗' | '⛊' | '▴' | '●' | '■' | '◆' => Some(Some(Color::Black)),
        '△' | '☖' | '⛉' | '▽' | '▵' | '○' | '◯' | '□' | '◇' | '∆' | 'Δ' | '∇' => {
            Some(Some(Color::White))
        }
        '▼' | '🔺' | '🔻' => Some(None),
        _ => None,
    }
}

/// The piece with this one-character name.
pub fn role_of_kanji(letter: char) -> Option<Role> {
    match letter {
        '王' => Some(Role::King),
        '竜' => Some(Role::Dragon),
        'ト' | '个' => Some(Role::Tokin),
        '步' => Some(Role::Pawn),
        _ => Role::ALL.into_iter().find(|role| role.kanji() == letter),
    }
}

#[derive(Clone, Copy)]
struct Scanner<'a>(&'a str);

impl Scanner<'_> {
    /// Takes the next character if `meaning` finds one in it.
    #[inline(always)]
    fn take<T>(&mut self, meaning: impl FnOnce(char) -> Option<T>) -> Option<T> {
        let mut letters = self.0.chars();
        let value = meaning(letters.next()?)?;
        self.0 = letters.as_str();
        Some(value)
    }

    #[inline(always)]
    fn eat(&mut self, any_of: &[char]) -> bool {
        self.take(|letter| any_of.contains(&half_width(letter)).then_some(())).is_some()
    }

    fn skip_spaces(&mut self) {
        self.0 = self.0.trim_start();
    }

    /// Runs `part`, and takes nothing if it fails.
    fn attempt<T>(&mut self, part: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        let value = part(&mut ahead)?;
        *self = ahead;
        Some(value)
    }

    fn next_is(&self, test: impl FnOnce(char) -> bool) -> bool {
        self.0.chars().next().is_some_and(test)
    }

    fn square(&mut self) -> Option<Square> {
        self.attempt(|text| {
            let file = text.take(|letter| digit(letter).filter(|_| letter != 'ー'))?;
            Square::new(file, text.take(digit).or_else(|| text.take(rank_letter))?)
        })
    }

    /// `7 六` or `7-6`.
    fn parted_square(&mut self) -> Option<Square> {
        self.attempt(|text| {
            let file = text.take(digit)?;
            text.eat(&['-', '・']);
            text.skip_spaces();
            Square::new(file, text.take(digit)?)
        })
    }

    /// A piece's name that was typed and not converted to kanji.
    fn kana_role(&mut self) -> Option<Role> {
        const NAMES: [&str; 14] = [
            "ふ",
            "きょう",
            "けい",
            "ぎん",
            "きん",
            "かく",
            "ひしゃ",
            "ぎょく",
            "と",
            "なりきょう",
            "なりけい",
            "なりぎん",
            "うま",
            "りゅう",
        ];
        let (name, role) = NAMES.into_iter().zip(Role::ALL).find(|(name, _)| self.0.starts_with(name))?;
        self.0 = &self.0[name.len()..];
        Some(role)
    }

    /// A square, or none for the `00` of a drop.
    fn origin(&mut self) -> Option<Option<Square>> {
        let hand = self.attempt(|text| (text.eat(&['0']) && text.eat(&['0'])).then_some(None));
        hand.or_else(|| self.square().map(Some))
    }

    fn bracketed_origin(&mut self) -> Option<Option<Square>> {
        self.attempt(|text| {
            text.skip_spaces();
            text.eat(&['(', '[', '<', '〔']).then(|| text.skip_spaces())?;
            let origin = text.origin()?;
            text.skip_spaces();
            text.eat(&[')', ']', '>', '〕']).then_some(origin)
        })
    }

    fn kanji_role(&mut self) -> Option<Role> {
        // `15 トライ` is an ending, and no move of a tokin to 1五.
        if self.0.starts_with("トライ") {
            return None;
        }
        if self.eat(&['成']) {
            return self.take(role_of_kanji)?.promoted();
        }
        let role = self.take(role_of_kanji)?;
        let second: &[char] = match role {
            Role::Dragon if self.eat(&['馬']) => return Some(Role::Horse),
            Role::Dragon => &['王'],
            Role::Pawn => &['兵'],
            Role::Lance | Role::Rook => &['車'],
            Role::Knight => &['馬'],
            Role::Tokin => &['金'],
            _ => &['将'],
        };
        self.eat(second);
        Some(role)
    }

    /// One of the words that follow the piece.
    fn word(&mut self, written: &mut Written) -> Option<()> {
        let mut rest = *self;
        let mut with = *written;
        let is_new = match rest.take(Some)? {
            '左' => with.side.replace(Direction::Left).is_none(),
            '右' => with.side.replace(Direction::Right).is_none(),
            '直' => with.side.replace(Direction::Straight).is_none(),
            '上' | '行' | '入' => with.motion.replace(Motion::Forward).is_none(),
            '寄' => with.motion.replace(Motion::Sideways).is_none(),
            '引' | '下' => with.motion.replace(Motion::Back).is_none(),
            '打' | '合' => !std::mem::replace(&mut with.drop, true),
            'な' | 'ナ' if rest.eat(&['り', 'リ']) => with.promote.replace(true).is_none(),
            'な' => rest.eat(&['ら']) && rest.eat(&['ず']) && with.promote.replace(false).is_none(),
            '生' => with.promote.replace(false).is_none(),
            '不' => rest.eat(&['成']) && with.promote.replace(false).is_none(),
            '成' => with.promote.replace(!(rest.eat(&['ら']) && rest.eat(&['ず']))).is_none(),
            _ => false,
        };
        rest.eat(&['り', 'る', 'ち', 'つ', 'き', 'く', 'ぐ']);
        is_new.then(|| (*self, *written) = (rest, with))
    }

    fn words(&mut self, written: &mut Written) {
        while self.word(written).is_some() {}
        // After a space they count only if they stand alone: 上手 and 引き分け begin with the same characters.
        let mut rest = Self(self.0.trim_start());
        let mut with = *written;
        let is_bracketed = rest.eat(&['(']);
        while rest.word(&mut with).is_some() {}
        if with != *written
            && if is_bracketed { rest.eat(&[')']) } else { !rest.next_is(char::is_alphabetic) }
        {
            *self = rest;
            *written = with;
        }
    }

    /// `７六歩(77)`, `同　銀右不成`, `24同歩`.
    fn japanese(&mut self) -> Option<Written> {
        let mut to = self.square().or_else(|| self.parted_square());
        self.skip_spaces();
        if self.eat(&['同', '仝', '〃']) {
            self.eat(&['じ']).then(|| self.eat(&['く']));
            self.skip_spaces();
            to = to.or_else(|| self.square());
        } else {
            to?;
        }
        let mut written = Written {
            to,
            role: Some(self.attempt(Self::kanji_role).or_else(|| self.kana_role())?),
            ..Written::default()
        };
        self.words(&mut written);
        if let Some(origin) = self.bracketed_origin() {
            written.from = origin;
            written.drop |= origin.is_none();
            self.words(&mut written);
        } else if !written.drop && written.promote.is_none() && self.eat(&['+']) {
            // After an origin or 打, as in KIF, the sign says that there is a variation.
            written.promote = Some(true);
        }
        Some(written)
    }

    /// `先手：７六歩`.
    fn named_japanese(&mut self) -> Option<Written> {
        let color = self.take(|letter| match letter {
            '先' | '下' => Some(Color::Black),
            '後' | '上' => Some(Color::White),
            _ => None,
        })?;
        self.eat(&['手']).then(|| self.skip_spaces());
        self.eat(&[':', '、']).then(|| self.skip_spaces());
        Some(Written { color: Some(color), ..self.japanese()? })
    }

    /// `+7776FU`.
    fn csa(&mut self) -> Option<Written> {
        let color = self.take(|sign| match half_width(sign) {
            '+' => Some(Color::Black),
            '-' => Some(Color::White),
            _ => None,
        });
        // With its sign, the move is plain enough to have spaces in it.
        let gap = |text: &mut Self| color.map(|_| text.skip_spaces());
        gap(self);
        let from = self.origin()?;
        gap(self);
        let to = self.square()?;
        gap(self);
        let mut letter = || self.take(|letter| u8::try_from(half_width(letter)).ok());
        let role = role_of_csa_code(str::from_utf8(&[letter()?, letter()?]).ok()?)?;
        Some(Written {
            color,
            to: Some(to),
            from,
            role: Some(role),
            drop: from.is_none(),
            ..Written::default()
        })
    }

    fn latin_role(&mut self) -> Option<Role> {
        let promoted = self.eat(&['+']);
        let role = self.take(|letter| Role::from_letter(half_width(letter)))?;
        if promoted { role.promoted() } else { Some(role) }
    }

    /// `P-7f`, `G69-58`, `Bx22+`, `P'23`, `Sx`; and USI's `7g7f` and `P*5e`.
    fn western(&mut self, digits_suffice: bool) -> Option<Written> {
        let start = self.0;
        let role = self.attempt(Self::latin_role);
        let first = self.square().or_else(|| self.bracketed_origin()?);
        let drop = first.is_none() && self.eat(&['*', '\'', '’', '@']);
        let takes = !drop && self.eat(&['x', 'X', '×']);
        let goes = !drop && !takes && self.eat(&['-']);
        let (from, to) = match self.square() {
            Some(to) => (first, Some(to)),
            None if takes => (first, None),
            None if goes || drop => return None,
            None => (None, Some(first?)),
        };
        let has_letter =
            start[..start.len() - self.0.len()].chars().any(|letter| rank_letter(letter).is_some());
        if role.is_none() && !(from.is_some() && to.is_some() && (has_letter || digits_suffice)) {
            return None;
        }
        let promote = if self.eat(&['+', '成']) { Some(true) } else { self.eat(&['=']).then_some(false) };
        let ends = !self.next_is(|letter| half_width(letter).is_ascii_alphanumeric());
        ends.then_some(Written { to, from, role, drop, promote, ..Written::default() })
    }
}

fn rank_letter(letter: char) -> Option<u8> {
    let letter = half_width(letter).to_ascii_lowercase();
    ('a'..='i').contains(&letter).then(|| letter as u8 - b'a' + 1)
}

impl Written {
    /// The move with which `text` begins, and the text after it.
    pub fn scan(text: &str) -> Option<(Self, &str)> {
        let mut text = Scanner(text);
        let mark = text.take(side_mark);
        if mark.is_some() {
            // Phones follow a mark with a variation selector.
            text.eat(&['\u{fe0e}', '\u{fe0f}']);
            text.skip_spaces();
        }
        let written = text
            .attempt(Scanner::japanese)
            .or_else(|| text.attempt(Scanner::named_japanese))
            .or_else(|| text.attempt(Scanner::csa))
            .or_else(|| text.attempt(|text| text.western(false)))?;
        Some((Self { color: mark.flatten().or(written.color), ..written }, text.0))
    }

    /// As [`Written::scan`], for `7776`, which only a move field can take: in a file it is a number.
    pub(super) fn scan_digits(text: &str) -> Option<(Self, &str)> {
        let mut text = Scanner(text);
        Some((text.western(true)?, text.0))
    }
}
