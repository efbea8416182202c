//! Records as people save, paste and type them.

use std::time::Duration;

use komadai::record::{self, Ending, NodeId, Step};
use komadai::shogi::{Color, Handicap, Position};

use crate::{game, lines, main_line, node};

const MOVES: &str = "7g7f 3c3d 8h2b+ 3a2b B*4e";

const KIF: &str = "手合割：平手\n先手：太郎\n後手：花子\n手数----指手---------消費時間--
   1 ７六歩(77)   ( 0:01/00:00:01)\n   2 ３四歩(33)   ( 0:04/00:00:04)\n   3 ２二角成(88) ( 1:07/00:01:08)
   4 同　銀(31)   ( 0:03/00:00:07)\n   5 ４五角打     ( 0:06/00:01:14)\n   6 投了\nまで5手で先手の勝ち\n";

const CSA: &str =
    "V2.2\nN+太郎\nN-花子\nPI\n+\n+7776FU\nT1\n-3334FU\nT4\n+8822UM\nT67\n-3122GI\nT3\n+0045KA\nT6\n%TORYO\n";

pub const PROBLEM: &str = "後手の持駒：残り全部\n  ９ ８ ７ ６ ５ ４ ３ ２ １\n+---------------------------+
| ・ ・ ・ ・v玉 ・ ・ ・ ・|一\n| ・ ・ ・ ・ ・ ・ ・ ・ ・|二\n| ・ ・ ・ ・ 歩 ・ ・ ・ ・|三
| ・ ・ ・ ・ ・ ・ ・ ・ ・|四\n| ・ ・ ・ ・ ・ ・ ・ ・ ・|五\n| ・ ・ ・ ・ ・ ・ ・ ・ ・|六
| ・ ・ ・ ・ ・ ・ ・ ・ ・|七\n| ・ ・ ・ ・ ・ ・ ・ ・ ・|八\n| ・ ・ ・ ・ ・ ・ ・ ・ ・|九
+---------------------------+\n先手の持駒：金二　歩十一\n";

fn wide(text: &str) -> String {
    let widen = |letter| match letter {
        '!'..='~' => char::from_u32(letter as u32 + 0xfee0).unwrap(),
        _ => letter,
    };
    text.chars().map(widen).collect()
}

/// What mail, editors and web pages do to any text.
fn handled(text: &str) -> Vec<String> {
    let each_line =
        |before: &str, after: &str| text.lines().map(|line| [before, line, after].concat()).collect();
    let mut forms = vec![
        each_line("> ", "\n"),
        each_line(">> > ", "\r\n"),
        each_line("\t", " \u{3000}\r"),
        each_line("", "\r\r\n\n"),
    ];
    forms.extend(["\u{a0}", "\t", "\u{3000}", "  "].map(|space| text.replace(' ', space)));
    forms.extend([
        text.trim_end().to_owned(),
        format!("\u{feff}{text}\u{1a}"),
        format!("```\n{text}```\n"),
        wide(text),
    ]);
    forms
}

#[test]
fn spaces_quoting_widths_and_line_ends_change_nothing() {
    for text in [KIF, CSA, PROBLEM] {
        for form in handled(text).iter() {
            assert_eq!(game(form), game(text), "{form}");
        }
    }
    for text in [KIF, PROBLEM] {
        for form in [text.replace(' ', ""), text.replace('：', ":"), text.replace('：', " : ")] {
            assert_eq!(game(&form), game(text), "{form}");
        }
    }
    assert_eq!(game(KIF), game(CSA));
}

#[test]
fn every_encoding_reads_the_same() {
    let utf16 = |order: fn(u16) -> [u8; 2]| format!("\u{feff}{KIF}").encode_utf16().flat_map(order).collect();
    let legacy = [encoding_rs::SHIFT_JIS, encoding_rs::EUC_JP, encoding_rs::ISO_2022_JP]
        .map(|to| to.encode(KIF).0.into_owned());
    for bytes in legacy.into_iter().chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]) {
        assert_eq!(record::read(&bytes).unwrap().games, [game(KIF)]);
    }
}

#[test]
fn an_sfen_may_have_any_spaces() {
    let sfen = Position::start().sfen().replace('/', " / ");
    for form in handled(&format!("{sfen}\n")).iter() {
        assert_eq!(*game(form).start(), Position::start(), "{form}");
    }
}

#[test]
fn moves_are_read_in_any_layout() {
    for form in [
        "76歩 34歩 22角成 同銀 45角",
        "7六歩3四歩2二角成同銀4五角打",
        "▲７六歩、△３四歩、▲２二角成、△同　銀、▲４五角。",
        "▼７六歩→▽３四歩→▼２二角成→▽２二同銀→▼４五角",
        "☗ ７六歩 ☖ ３四歩\n☗ ２二角成 ☖ 同銀\n☗ ４五角",
        "1.▲７六歩 2.△３四歩 3.▲２二角成 4.△同銀 5.▲４五角",
        "1. ▲７六歩 △３四歩\n2. ▲２二角成 △同銀\n3. ▲４五角",
        "1手目 ７六歩\n2手目：３四歩\n(3) ２二角成\n4) 同銀\n５　４五角",
        "0 開始局面\n001 ▲７六歩(77)\n002 △３四歩(33)\n003 ▲２二角成(88)\n004 △同銀(31)\n005 ▲４五角(00)",
        "初手から▲７六歩△３四歩▲２二角成△同銀▲４五角",
        "棋譜：▲７六歩△３四歩▲２二角成△同銀▲４五角",
        "先手：７六歩\n後手：３四歩\n先手：２二角成\n後手：同銀\n先手：４五角",
        "先手 ７六歩　後手 ３四歩　先手 ２二角成　後手 同銀　先手 ４五角",
        "▲７六歩 角道を開ける\n△３四歩（同じく）▲２二角成！ △同銀 ▲４五角!?",
        "▲７六歩△３\n四歩▲２二角\n成△同銀▲\n４五角",
        "・７六歩\n- ３四歩\n\"２二角成\"\n「同銀」\n…４五角",
        "①７六歩<77> ②３四歩〔33〕\n三、２二角成\n四手目 〃銀\n第5手 ４五角",
        "初手 7-6ふ\n2手目 3 4 歩\n※２六歩も有力\n以下 先２二角 成 後同ぎん 先４五角",
        "▲７六歩1　△３四歩2　▲２二角成13△同銀　▲４五角10",
        "PI\n+\n1 +7776FU\n2 - 3334FU\n3 +88 22 UM\n4 -3122GI\n5 +0045KA\n-- \nSent from my phone",
        "position startpos moves 1.7g7f 2. 3c3d 3.8h2b+ 4.3a2b 5.B*4e",
        r#"["7g7f","3c3d","8h2b+","3a2b","B*4e"]"#,
        "1. P-7f P-3d 2. Bx2b+ Sx2b 3. B*4e",
        "1.P76 P34 2.Bx22+ Sx 3.B'45",
        "7g7f 3c3d 8h2b+ 3a2b B*4e",
        "startpos 7g7f, 3c3d, 8H2B+,\n3a2b b*4e",
        "12:00:01 > position startpos moves 7g7f 3c3d\n8h2b+ 3a2b B*4e\ngo infinite",
        "\"sfen lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1 7g7f 3c3d 8h2b+ 3a2b B*4e\"",
        "+7776FU -3334FU +8822UM -3122GI +0045KA",
        "pi\n+7776fu,t3\n-3334fu\n+8822um\n-3122gi\n+0045ka",
        r#"{"moves":[{"move":{"to":{"x":7,"y":6},"piece":"FU"}},{"move":{"to":{"x":3,"y":4},"piece":"FU"}},
            {"move":{"to":{"x":2,"y":2},"piece":"KA","promote":true}},{"move":{"same":true,"piece":"GI"},"forks":null},
            {"move":{"to":{"x":4,"y":5},"piece":"KA"}}],"header":{"手数":5}}"#,
    ] {
        assert_eq!(main_line(&game(form)), MOVES, "{form}");
    }
}

#[test]
fn a_title_or_a_signature_stays_as_a_comment() {
    let jkf = record::write(&game(KIF), record::Format::Jkf);
    let titles = [
        "1 月の例会",
        "▲７六歩の研究",
        "76歩からの筋違い角",
        "2025/03/08 21:14",
        "☗太郎 vs ☖花子",
        "Part 1",
        "76歩 研究",
        "3四半期の大会",
        "[club]",
    ];
    for title in titles {
        for body in
            [KIF, CSA, &jkf, "▲76歩△34歩▲22角成△同銀▲45角\n", &format!("position startpos moves {MOVES}\n")]
        {
            let record = game(&format!("{title}\n\n{body}\n-- \niPhoneから送信\n"));
            assert_eq!(main_line(&record), MOVES, "{title}\n{body}");
            assert_eq!(record[NodeId::ROOT].notes().comment.lines().next(), Some(title), "{body}");
        }
    }
}

#[test]
fn players_are_found_under_any_spelling_of_the_key() {
    for names in [
        "▲先手：太郎\n△後手：花子",
        "先　手：太郎\n後　手：花子",
        "【先手】太郎\n【後手】花子",
        "先手 太郎\n後手 花子",
        "☗：太郎\n☖：花子",
        "Sente: 太郎\nGote: 花子",
    ] {
        for text in [format!("{names}\n▲76歩"), format!("▲76歩\n{names}")] {
            let record = game(&text);
            assert_eq!(
                Color::ALL.map(|color| record.headers.player(color)),
                [Some("太郎"), Some("花子")],
                "{text}"
            );
        }
    }
}

#[test]
fn two_players_may_share_a_line_and_a_handicap_may_have_no_key() {
    let record = game("下手：太郎　上手：花子\n二枚落ち\n△62銀");
    assert_eq!(record, game("下手：太郎\n上手：花子\n手合割：二枚落ち\n△62銀"));
}

#[test]
fn an_sfen_may_be_wrapped_between_any_two_fields() {
    let line = "position sfen 4k4/9/9/9/9/9/9/9/ 4K4 w Pp 1 moves 5a5b";
    for (at, _) in line.match_indices(' ').skip(2) {
        assert_eq!(game(&format!("> {}\n> {}", &line[..at], &line[at..])), game(line), "{at}");
    }
}

#[test]
fn times_are_read_in_any_form() {
    for time in [
        "( 1:07/00:01:07)",
        "(1:7/0:1:7)+",
        "(01:07 / )",
        "(1:07)",
        "(0:01:07/0:01:07)",
        "1:07/1:07",
        "(1分7秒)",
        "[67秒]",
    ] {
        let record = game(&format!("1 ７六歩(77) {time}\n"));
        assert_eq!(record[record.end_of_main_line()].time, Some(Duration::from_secs(67)), "{time}");
    }
}

#[test]
fn handicaps_are_known_by_any_spelling() {
    use Handicap::*;
    for (name, handicap) in [
        ("2枚落ち", TwoPieces),
        ("二枚落", TwoPieces),
        ("飛落ち", Rook),
        ("左香落ち", Lance),
        ("１０枚落ち", TenPieces),
        ("Bishop", Bishop),
    ] {
        assert_eq!(*game(&format!("手合割：{name}\n△５四歩\n")).start(), handicap.position());
    }
}

#[test]
fn endings_are_read_in_any_words() {
    use Ending::*;
    for (words, ending) in [
        ("4 時間切れ", Timeout),
        ("4 Time-up", Timeout),
        ("△投了", Resign),
        ("投了", Resign),
        ("後手投了", Resign),
        ("まで、３手で先手勝ち。", Resign),
        ("まで3手で太郎四段の勝ち", Resign),
        ("3手で先手の勝ち", Resign),
        ("まで4手で先手の勝ち", Resign),
        ("まで三手詰", Mate),
        ("まで3手で先手の勝ち（時間切れ）", Timeout),
        ("まで3手で後手の入玉勝ち", EnteringKing),
        ("まで3手で先手の反則負け", FoulWin),
        ("4 反則負け\nまで3手で先手の反則負け", FoulWin),
        ("まで3手で千日手成立", Repetition),
        ("4 引き分け", Draw),
        ("4 不戦敗", DefaultLoss),
        ("4 接続切れ (0:01/0:00:01)", Other("接続切れ".into())),
        ("まで3手で後手の勝ち", Other("後手の勝ち".into())),
    ] {
        let record = game(&format!("1 ７六歩(77)\n2 ３四歩(33)\n3 ２六歩(27)\n{words}\n"));
        assert_eq!(record.ending(), Some(&ending), "{words}");
    }
}

#[test]
fn an_adjourned_game_goes_on() {
    for number in [2, 3] {
        assert_eq!(main_line(&game(&format!("1 ７六歩(77)\n2 中断\n{number} ３四歩(33)\n"))), "7g7f 3c3d");
    }
}

#[test]
fn a_diagram_is_read_in_any_spelling() {
    let expected = Position::from_sfen("4k4/9/4P4/9/9/9/9/9/9 b 2G11P2r2b2g4s4n4l6p").unwrap();
    let hands =
        ["先手の持ち駒：金2、歩11", "持駒　金金歩十一", "先手の持駒：金二\n歩十一", "攻方持駒：歩×11 金×2"];
    for hand in hands {
        assert_eq!(
            *game(&PROBLEM.replace("先手の持駒：金二　歩十一", hand).replace('・', "･")).start(),
            expected
        );
    }
    let csa = "P-51OU\nP+53FU00KI00KI".to_owned() + &"00FU".repeat(11) + "\nP-00AL\n";
    assert_eq!(*game(&csa).start(), expected);
}

#[test]
fn moves_after_a_diagram_may_have_any_number_and_tell_the_turn() {
    let record = game(&format!("{PROBLEM}手数＝40\n41 ５二金打\n42 詰み\n変化：41手\n41 ６二金打\n"));
    assert_eq!(lines(&record), ["G*5b", "G*6b"]);
    for sign in ["△４一玉", "後手番です。", "（後手番）", "手番：後手", "△手番"] {
        assert_eq!(game(&format!("{PROBLEM}{sign}")).start().turn(), Color::White, "{sign}");
    }
}

#[test]
fn the_count_of_moves_before_a_diagram_is_kept() {
    use komadai::record::{Format, Loss, losses, write};

    let line = game(&format!("{PROBLEM}手数＝40\n41 ５二金打\n42 詰み\n"));
    let tree = game(&format!("{PROBLEM}41 ５二金打\n変化：41手\n41 ６二金打\n"));
    let text = write(&line, Format::Kifu);
    assert!(["\n手数＝40\n", "  41 ５二金打", "まで41手"].iter().all(|part| text.contains(part)), "{text}");
    assert!(write(&tree, Format::Kifu).contains("変化：1手"), "ShogiHome counts from 1");

    for record in [&line, &tree] {
        assert_eq!(record.moves_before, 40);
        for format in [Format::Kifu, Format::Ki2u, Format::Jkf] {
            assert_eq!(&game(&write(record, format)), record, "{format:?}");
        }
        let counts =
            [Format::Usi, Format::Sfen, Format::Bod].map(|format| game(&write(record, format)).moves_before);
        assert_eq!(counts, [40, 41, 41]);
        assert!(losses(record, Format::Csa).contains(&Loss::Numbering));
    }
    assert_eq!(game("手数＝2\n▲７六歩△３四歩").moves_before, 0);
}

#[test]
fn a_link_to_a_position_is_read() {
    let sfen = "4k4/9/4+P4/9/9/9/9/9/9 w G 12";
    let escaped = sfen.replace('/', "%2F").replace(' ', "%20").replace('+', "%2B");
    for link in
        [format!("analysis/standard/{}", sfen.replace(' ', "_")), format!("draw?sfen={escaped}&lm=53")]
    {
        assert_eq!(game(&format!("https://example.org/{link}\n")), game(sfen), "{link}");
    }
}

#[test]
fn variations_are_found_in_any_order_and_spelling() {
    let record =
        game("▲76歩△34歩▲26歩△84歩\n変化: ２手目\n*別案\n△84歩\n【変化 4手】△44歩\n変化：3手\n▲22角成△同銀");
    assert_eq!(
        lines(&record),
        ["7g7f 3c3d 2g2f 8c8d", "7g7f 3c3d 2g2f 4c4d", "7g7f 3c3d 8h2b+ 3a2b", "7g7f 8c8d"]
    );
    assert_eq!(record[node(&record, "7g7f 8c8d")].notes().comment, "別案");
}

#[test]
fn files_joined_together_give_all_their_games() {
    let jkf = record::write(&game(KIF), record::Format::Jkf);
    let ki2 = record::write(&game(KIF), record::Format::Ki2u);
    let unfinished = "先手：太郎\n手合割：平手\n▲76歩△34歩\n";
    for text in [
        KIF,
        CSA,
        PROBLEM,
        &jkf,
        &ki2,
        unfinished,
        "▲76歩△34歩\nまで2手で後手の勝ち\n",
        "startpos moves 7g7f\n",
    ] {
        let reading = record::read_text(&text.repeat(3)).unwrap();
        assert_eq!((reading.games, reading.damage), (vec![game(text); 3], Vec::new()), "{text}");
    }
}

#[test]
fn whoever_plays_an_illegal_move_loses_whichever_word_follows() {
    for ending in ["", "5 反則勝ち", "5 反則負け", "まで4手で先手の勝ち"] {
        let record = game(&format!("1 ７六歩(77)\n2 ３四歩(33)\n3 ３三角成(88)\n4 ８四歩(83)\n{ending}\n"));
        assert_eq!(
            *record[node(&record, "7g7f 3c3d 8h3c+ 8c8d")].step(),
            Step::Foul("8c8d".parse().unwrap())
        );
        assert_eq!(record.winner_at(record.end_of_main_line()), Some(Color::Black), "{ending}");
    }
}

#[test]
fn a_name_may_look_like_a_move() {
    for (black, white) in [("２六歩愛好会", "8四飛戦法"), ("７六歩", "P76"), ("4五桂 太郎", "花子")]
    {
        let names = format!("先手：{black}\n後手：{white}\n");
        let kif = KIF.replace("先手：太郎\n後手：花子\n", &names);
        let written = record::write(&game(&kif), record::Format::Kifu);
        let second =
            record::read_text(&format!("{KIF}\n{names}{}", &KIF[KIF.find("手数").unwrap()..])).unwrap();
        for record in [
            game(&kif),
            game(&written),
            game(&format!("{names}▲76歩△34歩▲22角成△同銀▲45角")),
            second.games[1].clone(),
        ] {
            assert_eq!(Color::ALL.map(|color| record.headers.player(color)), [Some(black), Some(white)]);
            assert_eq!(main_line(&record), MOVES);
        }
    }
}

#[test]
fn a_hash_begins_a_remark_except_in_a_name_or_a_comment() {
    let remarked = |text: &str| text.lines().map(|line| format!("{line}#7六歩の話\n")).collect::<String>();
    let record = game(&remarked(KIF));
    assert_eq!((&*main_line(&record), record.ending()), (MOVES, Some(&Ending::Resign)));
    assert_eq!(record.headers.player(Color::Black), Some("太郎#7六歩の話"));
    assert_eq!(game(&remarked(PROBLEM)).start(), game(PROBLEM).start());
}

#[test]
fn lishogis_handicaps_are_known_by_name() {
    for (header, gotes, hands) in [
        ("裸玉", "4k4/9/9", "-"),
        ("歩三兵", "4k4/9/9", "3p"),
        ("両香落ち", "1nsgkgsn1/1r5b1/ppppppppp", "-"),
        ("7枚落", "3gkgs2/9/ppppppppp", "-"),
        ("トンボ+桂香", "ln2k2nl/1r5b1/ppppppppp", "-"),
        ("飛香得", "lnsgkgsn1/7b1/ppppppppp", "RL"),
        ("三枚落ち", "lnsgkgsn1/9/ppppppppp", "-"),
        ("三枚落ち\n場所：https://lishogi.org/abcdefgh", "1nsgkgsnl/9/ppppppppp", "-"),
    ] {
        let record = game(&format!("手合割：{header}\n手数----指手--\n1 ４二玉(51)\n"));
        assert_eq!(record.start().sfen(), format!("{gotes}/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w {hands}"));
        assert_eq!(game(&record::write(&record, record::Format::Kif)), record);
    }
}

#[test]
fn csa_stays_csa_whatever_its_comments_quote() {
    let quoting = format!("'手合割：平手\n'手数----指手--\n{}", CSA.replace("T4\n", "T4\n'△３四歩\n"));
    assert_eq!(record::read_text(&quoting).unwrap().format, record::Format::Csa);
    assert_eq!(main_line(&game(&quoting)), MOVES);
}

#[test]
fn a_mark_may_stand_for_the_last_space_of_a_csa_row() {
    let written = record::write(&game(CSA), record::Format::Csa);
    for mark in ["|", "$", "_", ".", "␣", " '", ";"] {
        assert_eq!(game(&written.replace("* \n", &format!("*{mark}\n"))), game(CSA), "{mark}");
    }
    assert!(record::read_text(&written.replace("* \n", "*  * \n")).is_err());
}

#[test]
fn early_jkf_has_true_for_sente() {
    let record = game(&format!("{PROBLEM}後手番\n△４一玉▲４二金"));
    let written: String = record::write(&record, record::Format::Jkf).split_whitespace().collect();
    let early = written.replace("\"color\":0", "\"color\":true").replace("\"color\":1", "\"color\":false");
    assert!(early.contains("false"));
    assert_eq!(game(&early), record);
}

#[test]
fn a_summary_may_give_the_game_to_the_side_to_move() {
    for words in ["先手の勝ち", "時間切れにより先手の勝ち"] {
        let record = game(&format!("▲76歩△34歩\nまで2手で{words}"));
        for read in
            [record::Format::Kifu, record::Format::Csa].map(|format| game(&record::write(&record, format)))
        {
            assert_eq!(read.winner_at(read.end_of_main_line()), Some(Color::Black), "{words}");
        }
    }
}
