//! Openings and castles, each from the moves that a book would give.

use komadai::i18n::Language;
use komadai::library::naming::{Names, Tags, known_name, known_names, label};

use crate::game;

fn tags(moves: &str) -> Tags {
    Names::of(&game(&format!("position startpos moves {moves}"))).tags()
}

/// Sente plays `moves` while Gote's king steps to and fro.
fn alone(moves: &str) -> Tags {
    let replies = ["5a5b", "5b5a"].into_iter().cycle();
    tags(&moves.split(' ').zip(replies).map(|(ours, theirs)| format!("{ours} {theirs} ")).collect::<String>())
}

const CASTLES: [(&str, &str); 27] = [
    ("片美濃", "2h6h 5i4h 4h3h 3h2h 3i3h"),
    ("本美濃", "2h6h 5i4h 4h3h 3h2h 3i3h 6i5h"),
    ("高美濃", "2h6h 5i4h 4h3h 3h2h 3i3h 6i5h 4g4f 5h4g"),
    ("ダイヤモンド美濃", "2h7h 5i4h 4h3h 3h2h 3i3h 6i5h 4g4f 5g5f 7i6h 6h5g 5g4h 4h4g"),
    ("木村美濃", "2h6h 5i4h 4h3h 3h2h 3i3h 4g4f 3h4g 4i3h"),
    ("銀冠", "2h6h 5i4h 4h3h 3h2h 3i3h 2g2f 3h2g 4i3h"),
    ("銀冠", "7g7f 8h7g 5i6h 6h7h 7h8h 7i7h 8g8f 7h8g 6i7h"),
    ("振り飛車穴熊", "2h6h 5i4h 4h3h 3h2h 1i1h 2h1i 3i2h"),
    ("金無双", "2h7h 5i4h 4h3h 4i4h 6i5h"),
    ("舟囲い", "5i6h 6h7h 4i5h"),
    ("エルモ囲い", "5i6h 6h7h 7i6h 6i7i"),
    ("左美濃", "7g7f 8h7g 5i6h 6h7h 7h8h 7i7h"),
    ("天守閣美濃", "8g8f 5i6h 6h7h 7h8g 7i7h"),
    ("居飛車穴熊", "7g7f 8h7g 5i6h 6h7h 7h8h 9i9h 8h9i 7i8h"),
    ("松尾流穴熊", "7g7f 8h7g 5i6h 6h7h 7h8h 9i9h 8h9i 7i8h 6i7h 5g5f 3i4h 4h5g 5g6h 6h7i"),
    ("ミレニアム", "7g7f 8h6f 8i7g 5i6h 6h7h 7h8i 7i8h 6i7i"),
    ("金矢倉", "7g7f 7i6h 6h7g 6i7h 6g6f 4i5h 5h6g 5i6i"),
    ("銀矢倉", "7g7f 7i6h 6h7g 6i7h 6g6f 5i6i 5g5f 3i4h 4h5g 5g6h 6h6g"),
    ("片矢倉", "7g7f 7i6h 6h7g 6g6f 5i6h 6h7h 4i5h 5h6g 6i6h"),
    ("土居矢倉", "7g7f 7i6h 6h7g 6g6f 5i6h 6h7h 4i5h 5h6g 6i5h"),
    ("カニ囲い", "7i6h 6i7h 5i6i 4i5h"),
    ("雁木", "6g6f 7i6h 6h6g 6i7h 5i6i"),
    ("中住まい", "6i7h 5i5h 4i3h"),
    ("中原囲い", "6i7h 5i6i 3i4h 4i5i"),
    ("右玉", "4g4f 3i3h 3h4g 3g3f 2i3g 2h2i 5i4h"),
    ("左美濃", "5i6h 7i7h 6h7i"),
    ("銀冠穴熊", "7g7f 8h7g 5i6h 6h7h 7h8h 7i7h 8g8f 7h8g 6i7h 9i9h 8h9i"),
];

/// Whose it is, and the game.
const OPENINGS: [(&str, char, &str); 34] = [
    ("角交換型", 'w', "7g7f 3c3d 8h2b+ 3a2b"),
    ("矢倉", 'b', "7g7f 8c8d 7i6h 3c3d 6h7g"),
    ("角換わり", 'w', "7g7f 8c8d 2g2f 8d8e 8h7g 3c3d 7i8h 4a3b 6i7h 2b7g+ 8h7g"),
    ("一手損角換わり", 'w', "7g7f 3c3d 2g2f 4a3b 6i7h 2b8h+ 7i8h"),
    ("相掛かり", 'b', "2g2f 8c8d 2f2e 8d8e 6i7h 4a3b"),
    ("横歩取り", 'w', SIDE_PAWN),
    ("青野流", 'b', "7g7f 3c3d 2g2f 8c8d 2f2e 8d8e 6i7h 4a3b 2e2d 2c2d 2h2d 8e8f 8g8f 8b8f 2d3d 2b3c 5i5h"),
    (
        "相横歩取り",
        'b',
        "7g7f 3c3d 2g2f 8c8d 2f2e 8d8e 6i7h 4a3b 2e2d 2c2d 2h2d 8e8f 8g8f 8b8f 2d3d 2b8h+ 7i8h 8f7f",
    ),
    ("棒銀", 'b', "2g2f 8c8d 2f2e 8d8e 3i3h 4a3b 3h2g 9c9d 2g2f"),
    ("早繰り銀", 'b', "3g3f 8c8d 3i4h 8d8e 4h3g 4a3b 3g4f"),
    ("腰掛け銀", 'w', "2g2f 6c6d 2f2e 7a6b 6i7h 6b6c 9g9f 6c5d"),
    ("右四間飛車", 'b', "4g4f 3c3d 2h4h"),
    ("袖飛車", 'b', "3g3f 8c8d 2h3h"),
    (
        "ひねり飛車",
        'b',
        "2g2f 8c8d 2f2e 8d8e 6i7h 4a3b 2e2d 2c2d 2h2d P*2c 2d2f 7a7b 7g7f 6c6d 7f7e 7b6c 2f7f",
    ),
    ("嬉野流", 'b', "7i6h 3c3d 8h7i"),
    ("筋違い角", 'b', "7g7f 3c3d 8h2b+ 3a2b B*4e"),
    ("中飛車", 'w', "7g7f 8b5b"),
    ("ゴキゲン中飛車", 'w', "7g7f 3c3d 2g2f 5c5d 2f2e 8b5b"),
    ("ノーマル四間飛車", 'b', "7g7f 3c3d 6g6f 8c8d 2h6h"),
    ("角交換四間飛車", 'b', "7g7f 3c3d 2h6h 8c8d 8h2b+ 3a2b 7i8h"),
    ("藤井システム", 'b', "7g7f 3c3d 6g6f 8c8d 2h6h 8d8e 8h7g 7a6b 1g1f 5a4b 3i3h 4b3b 6i5h"),
    ("ノーマル三間飛車", 'w', "7g7f 3c3d 2g2f 4c4d 2f2e 2b3c 3i4h 8b3b"),
    ("早石田", 'b', "7g7f 3c3d 7f7e 8c8d 2h7h"),
    ("石田流", 'b', "7g7f 3c3d 7f7e 8c8d 2h7h 8d8e 7h7f"),
    ("向かい飛車", 'b', "7g7f 8c8d 8h7g 8d8e 2h8h"),
    ("ダイレクト向かい飛車", 'w', "7g7f 3c3d 2g2f 2b8h+ 7i8h 3a2b 3i4h 2b3c 5i6h 8b2b"),
    ("5七銀左急戦", 'b', "7g7f 8b4b 3i4h 5a6b 5i6h 6b7b 6h7h 7b8b 4i5h 7a7b 5g5f 9c9d 7i6h 1c1d 6h5g"),
    ("4五歩早仕掛け", 'b', "7g7f 8b4b 3i4h 5a6b 5i6h 6b7b 6h7h 7b8b 5g5f 7a7b 4g4f 9c9d 4f4e"),
    ("超速", 'b', "7g7f 3c3d 2g2f 5c5d 2f2e 8b5b 3i4h 5d5e 5i6h 2b3c 3g3f 5a6b 4h3g 6b7b 3g4f"),
    ("三間飛車", 'b', "2h7h"),
    ("阪田流向かい飛車", 'w', SAKATA),
    // By other orders of moves.
    ("超速", 'b', "2g2f 3c3d 7g7f 5c5d 2f2e 8b5b 3i4h 5d5e 3g3f 2b3c 4h3g 5a6b 3g4f 6b7b 5i6h"),
    ("右四間飛車", 'b', "7g7f 3c3d 2h4h 8c8d 4g4f"),
    ("嬉野流", 'b', "7i6h 3c3d 5g5f 8c8d 6h5g 8d8e 6i7h 7a6b 8h7i"),
];

const SAKATA: &str = "7g7f 3c3d 2g2f 4a3b 2f2e 2b3c 8h3c+ 3b3c 3i4h 8b2b";
const SIDE_PAWN: &str = "7g7f 3c3d 2g2f 8c8d 2f2e 8d8e 6i7h 4a3b 2e2d 2c2d 2h2d 8e8f 8g8f 8b8f 2d3d";

#[test]
fn each_castle_is_named_and_replaces_those_that_led_to_it() {
    for (name, moves) in CASTLES {
        let tags = alone(moves);
        assert_eq!(tags.black.castle(), Some(name), "{tags:?}");
    }
    assert_eq!(Vec::from_iter(alone(CASTLES[2].1).black.iter()), ["振り飛車", "四間飛車", "高美濃"]);
}

#[test]
fn each_opening_is_named() {
    for (name, side, moves) in OPENINGS {
        let tags = tags(moves);
        assert!(if side == 'b' { &tags.black } else { &tags.white }.has(name), "{name}: {tags:?}");
    }
}

#[test]
fn every_rule_has_an_example_above() {
    let shown = |name| {
        CASTLES.iter().any(|castle| castle.0 == name) || OPENINGS.iter().any(|opening| opening.0 == name)
    };
    let others: Vec<_> = known_names().map(|(name, _)| name).filter(|&name| !shown(name)).collect();
    assert_eq!(others, ["居飛車", "振り飛車", "相居飛車", "対抗形", "相振り飛車", "四間飛車"]);
}

#[test]
fn an_opening_that_only_looks_like_another_is_not_named_so() {
    assert!(!tags(SAKATA).white.has("ダイレクト向かい飛車"));
    assert!(!tags("7g7f 3c3d 2g2f 8b4b 3i4h 5a6b 5i6h 3d3e 6h7h 6b7b 2f2e 4b3b").white.has("早石田"));
}

#[test]
fn the_rooks_name_the_game() {
    let style = |moves| tags(moves).game.iter().next().unwrap().to_owned();
    assert_eq!(["7g7f 8c8d", "2h6h 8c8d", "2h6h 8b3b"].map(style), ["相居飛車", "対抗形", "相振り飛車"]);
}

#[test]
fn a_bishop_exchange_is_no_longer_one_when_a_rook_ranges() {
    let tags = tags("7g7f 3c3d 8h2b+ 3a2b 7i8h 2b3c 2h6h");
    assert!(!tags.game.has("角換わり") && !tags.white.has("角換わり"), "{tags:?}");
    assert_eq!(tags.black.opening(), Some("角交換四間飛車"));
}

#[test]
fn a_rook_that_goes_left_behind_a_castled_king_stays_static() {
    assert!(alone("7g7f 7i6h 6h7g 6i7h 5i6i 5g5f 2h5h").black.has("居飛車"));
}

#[test]
fn a_name_comes_at_the_move_that_earns_it() {
    let names = Names::of(&game("▲7六歩△3四歩▲2六歩△4四歩▲2五歩△3三角▲4八銀△4二飛"));
    assert_eq!(
        [7, 8].map(|ply| names.until(ply).tags().white.opening().map(str::to_owned)),
        ["居飛車", "ノーマル四間飛車"].map(|name| Some(name.to_owned()))
    );
}

#[test]
fn what_the_record_says_is_kept() {
    let tags = Names::of(&game("戦型：その他の戦型\n後手の囲い：美濃囲い, アヒル囲い\n▲7六歩")).tags();
    assert_eq!(Vec::from_iter(tags.game.iter()), ["その他の戦型", "相居飛車"]);
    assert_eq!(Vec::from_iter(tags.white.iter()), ["本美濃", "アヒル囲い", "居飛車"]);
}

#[test]
fn a_diagram_has_no_opening_and_a_side_with_no_rook_no_style() {
    assert_eq!(Names::of(&game("sfen 4k4/9/4P4/9/9/9/9/7R1/4K4 b G 1 moves 2h6h")).tags(), Tags::default());
    let tags = Names::of(&game("手合割：飛車落ち\n△3四歩▲6八飛")).tags();
    assert_eq!(
        (tags.black.opening(), tags.white.opening(), tags.game.opening()),
        (Some("四間飛車"), None, None)
    );
}

#[test]
fn names_are_in_both_languages() {
    assert_eq!(Language::ALL.map(|language| language.speaking(|| label("高美濃"))), ["High Mino", "高美濃"]);
    assert_eq!(
        ["high mino", "高美濃囲い", "unheard of"].map(known_name),
        [Some("高美濃"), Some("高美濃"), None]
    );
}

#[test]
fn a_rook_that_takes_back_late_has_not_ranged_again() {
    let after = |waits: usize| {
        let waiting = "5i4h 5a5b 4h5i 5b5a ".repeat(waits);
        tags(&format!("7g7f 3c3d 2h6h 1c1d {waiting}1g1f 2b8h+ 6h8h")).black
    };
    assert!(after(0).has("向かい飛車"));
    assert!(after(6).has("四間飛車") && !after(6).has("向かい飛車"));
}
