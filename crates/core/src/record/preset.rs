//! What KIF and JKF call the handicaps.

use crate::i18n::Language;
use crate::shogi::notation::digit;
use crate::shogi::{Handicap, Position};
use crate::text::half_width;

/// The KIF name and the JKF preset, in the order of [`Handicap`].
const NAMES: [(&str, &str); 16] = [
    ("平手", "HIRATE"),
    ("香落ち", "KY"),
    ("右香落ち", "KY_R"),
    ("角落ち", "KA"),
    ("飛車落ち", "HI"),
    ("飛香落ち", "HIKY"),
    ("二枚落ち", "2"),
    ("三枚落ち", "3"),
    ("四枚落ち", "4"),
    ("五枚落ち", "5"),
    ("左五枚落ち", "5_L"),
    ("六枚落ち", "6"),
    ("左七枚落ち", "7_L"),
    ("右七枚落ち", "7_R"),
    ("八枚落ち", "8"),
    ("十枚落ち", "10"),
];

/// lishogi's further handicaps, with Gote's three ranks and the hands. In a 得 game Sente holds the pieces.
const RARE: [(&str, &str, &str); 22] = [
    ("両香落ち", "1nsgkgsn1/1r5b1/ppppppppp", "-"),
    ("七枚落ち", "3gkgs2/9/ppppppppp", "-"),
    ("九枚落ち", "4kg3/9/ppppppppp", "-"),
    ("歩三兵", "4k4/9/9", "3p"),
    ("裸玉", "4k4/9/9", "-"),
    ("トンボ", "4k4/1r5b1/ppppppppp", "-"),
    ("トンボ＋香", "l3k3l/1r5b1/ppppppppp", "-"),
    ("トンボ＋桂香", "ln2k2nl/1r5b1/ppppppppp", "-"),
    ("太閤将棋", "lnsgkgsnl/1r5b1/p1ppppppp", "-"),
    ("香得", "lnsgkgsn1/1r5b1/ppppppppp", "L"),
    ("両香得", "1nsgkgsn1/1r5b1/ppppppppp", "2L"),
    ("角得", "lnsgkgsnl/1r7/ppppppppp", "B"),
    ("飛車得", "lnsgkgsnl/7b1/ppppppppp", "R"),
    ("飛香得", "lnsgkgsn1/7b1/ppppppppp", "RL"),
    ("二枚得", "lnsgkgsnl/9/ppppppppp", "RB"),
    ("三枚得", "1nsgkgsnl/9/ppppppppp", "RBL"),
    ("四枚得", "1nsgkgsn1/9/ppppppppp", "RB2L"),
    ("五枚得", "2sgkgsn1/9/ppppppppp", "RBN2L"),
    ("六枚得", "2sgkgs2/9/ppppppppp", "RB2N2L"),
    ("七枚得", "3gkgs2/9/ppppppppp", "RBS2N2L"),
    ("八枚得", "3gkg3/9/ppppppppp", "RB2S2N2L"),
    ("九枚得", "4kg3/9/ppppppppp", "RBG2S2N2L"),
];

/// The KIF name and the JKF preset of `start`, if every program knows them. If not, a diagram is safer.
pub fn well_known(start: &Position) -> Option<(&'static str, &'static str)> {
    use Handicap::*;
    let rare = [ThreePieces, FivePieces, LeftFivePieces, LeftSevenPieces, RightSevenPieces];
    Handicap::of(start).filter(|handicap| !rare.contains(handicap)).map(|handicap| NAMES[handicap as usize])
}

/// What the spellings of one name have in common: 2枚落 and 二枚落ち give the same.
fn stem(name: &str) -> String {
    let name = name.split(['(', '（']).next().unwrap_or(name);
    let letters = name.chars().filter(|letter| !letter.is_whitespace() && !"落ち車戦".contains(*letter));
    let stem: String =
        letters.map(|letter| digit(letter).map_or(half_width(letter), |n| (b'0' + n).into())).collect();
    match &*stem {
        "左香" => "香".to_owned(),
        "飛角" => "2枚".to_owned(),
        "右5枚" => "5枚".to_owned(),
        _ if stem.is_ascii() => {
            let fillers = ["and", "pieces", "piece", "+", "-", "&"];
            fillers.iter().fold(stem.to_lowercase(), |stem, filler| stem.replace(filler, ""))
        }
        _ => stem.replace('十', "10"),
    }
}

/// The handicap that `name` stands for in KIF, in JKF or in English.
fn named(name: &str) -> Option<Handicap> {
    let exact = |&handicap: &Handicap| <[&str; 2]>::from(NAMES[handicap as usize]).contains(&name);
    Handicap::all().find(exact).or_else(|| {
        let wanted = stem(name);
        Handicap::all().find(|&handicap| {
            let (kif, jkf) = NAMES[handicap as usize];
            [kif, jkf, &Language::English.speaking(|| handicap.name())].map(stem).contains(&wanted)
        })
    })
}

fn with_gotes(ranks: &str, hands: &str) -> Option<Position> {
    Position::from_sfen(&format!("{ranks}/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w {hands}")).ok()
}

/// The start position that `name` stands for.
pub fn position(name: &str) -> Option<Position> {
    named(name).map(Handicap::position).or_else(|| {
        let wanted = stem(name);
        let &(_, ranks, hands) = RARE.iter().find(|(known, ..)| stem(known) == wanted)?;
        with_gotes(ranks, hands)
    })
}

/// The same in a record of lishogi's, whose 三枚落ち keeps the other lance.
pub fn position_on_lishogi(name: &str) -> Option<Position> {
    if named(name) == Some(Handicap::ThreePieces) {
        with_gotes("1nsgkgsnl/9/ppppppppp", "-")
    } else {
        position(name)
    }
}

/// Whether a 手合割 header says nothing that the start position does not.
pub fn is_implied(name: &str) -> bool {
    name.is_empty() || name == "その他" || named(name).is_some()
}
