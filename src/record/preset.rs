//! What KIF and JKF call the handicaps.

use crate::i18n::Language;
use crate::shogi::notation::{digit, half_width};
use crate::shogi::{Handicap, Position};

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
        _ => stem.replace('十', "10").to_lowercase(),
    }
}

/// The handicap that `name` stands for in KIF, in JKF or in English.
pub fn named(name: &str) -> Option<Handicap> {
    let exact = |&handicap: &Handicap| <[&str; 2]>::from(NAMES[handicap as usize]).contains(&name);
    Handicap::all().find(exact).or_else(|| {
        let wanted = stem(name);
        Handicap::all().find(|&handicap| {
            let (kif, jkf) = NAMES[handicap as usize];
            [kif, jkf, &Language::English.message(handicap.key(), &[])].map(stem).contains(&wanted)
        })
    })
}

/// Whether a 手合割 header says nothing that the start position does not.
pub fn is_implied(name: &str) -> bool {
    name.is_empty() || name == "その他" || named(name).is_some()
}
