//! Evaluations in comments.

use komadai::record::{self, Evaluation, Format, Notes, Source};
use komadai::shogi::{Color, Score};

use crate::game;

fn notes(comment: &str) -> Notes {
    let record = game(&format!("1 ７六歩(77)\n{comment}\n"));
    record[record.end_of_main_line()].notes().clone()
}

fn evaluation(source: Source) -> Evaluation {
    let line = ["3c3d", "8h2b+", "3a2b"].map(|mv| mv.parse().unwrap()).to_vec();
    Evaluation { depth: Some(15), nodes: Some(2500), line, ..Evaluation::new(source, Score::Cp(-45)) }
}

#[test]
fn each_programs_evaluation_is_read() {
    let player = evaluation(Source::Player);
    let analysis = evaluation(Source::Analysis);
    for (comment, expected) in [
        ("*#評価値=-45\n*#読み筋=△３四歩▲２二角成△同　銀\n*#深さ=15\n*#ノード数=2500", analysis.clone()),
        (
            "**解析 0 ○ 候補1 時間 00:01.0 深さ 15/19 ノード数 2500 評価値 -45↓ 読み筋 △３四歩(33) ▲２二角成(88) △同　銀(31) ",
            analysis.clone(),
        ),
        (
            "**対局 深さ 15 ノード数 2500 評価値 -45 読み筋 ▲７六歩(77) △３四歩(33) ▲２二角成(88) △同　銀(31)",
            player.clone(),
        ),
        ("** -45 -3334FU +8822UM -3122GI #2500", Evaluation { depth: None, ..player.clone() }),
        ("** -45 3c3d 8h2b+ 3a2b", Evaluation { depth: None, nodes: None, ..player }),
        ("*#形勢[-45] 互角 △３四歩 ▲２二角成 △同銀", Evaluation { depth: None, nodes: None, ..analysis }),
    ] {
        assert_eq!(notes(comment), Notes { evaluations: vec![expected], ..Notes::default() }, "{comment}");
    }
}

#[test]
fn mates_keep_their_side_and_length() {
    let mate = |winner, plies| Some(Score::Mate { winner, plies });
    assert_eq!(notes("*#詰み=先手勝ち:5手").score(), mate(Color::Black, Some(5)));
    assert_eq!(notes("**詰み=後手勝ち").score(), mate(Color::White, None));
    assert_eq!(notes("**解析 0 評価値 -詰 7 読み筋").score(), mate(Color::White, Some(7)));
}

#[test]
fn the_score_that_counts_is_the_one_that_its_program_shows() {
    assert_eq!(notes("*#評価値=1\n*#評価値=2").score(), Some(Score::Cp(2)));
    assert_eq!(notes("**解析 0 候補1 評価値 1\n**解析 0 候補2 評価値 2").score(), Some(Score::Cp(1)));
}

#[test]
fn ours_are_written_as_shogihome_writes_them_and_shogiguis_as_they_came() {
    let theirs = "**解析 0 ○ 時間 00:01.0 深さ 15/19 評価値 52\n";
    let mut record = game(&format!("1 ７六歩(77)\n{theirs}"));
    let node = record.end_of_main_line();
    record[node]
        .notes_mut()
        .evaluations
        .insert(0, Evaluation { engine: Some("駒台".into()), ..evaluation(Source::Analysis) });
    let ours =
        "*#評価値=-45\n*#読み筋=△３四歩▲２二角成△同　銀\n*#深さ=15\n*#ノード数=2500\n*#エンジン=駒台\n";
    assert!(record::write(&record, Format::Kif).ends_with(&format!("(77)\n{theirs}{ours}")));
}

#[test]
fn prose_that_resembles_a_score_stays_prose() {
    for text in ["* 3 reasons to play this", "#評価値=高い", "評価値 100 くらい", "#深さ=3"] {
        assert_eq!(notes(&format!("*{text}")), Notes { comment: text.into(), ..Notes::default() });
    }
}

#[test]
fn in_csa_a_players_search_is_written_as_floodgate_writes_it() {
    let mut record = game("PI\n+\n+7776FU\n'** -45 -3334FU +8822UM -3122GI #2500\n-3334FU\n");
    let mate = Score::Mate { winner: Color::White, plies: Some(9) };
    let last = record.end_of_main_line();
    record[last]
        .notes_mut()
        .evaluations
        .push(Evaluation { depth: Some(7), ..Evaluation::new(Source::Player, mate) });

    let text = record::write(&record, Format::Csa);

    let moves = "+7776FU\n'** -45 -3334FU +8822UM -3122GI #2500\n-3334FU\n'** -30000\n'**詰み=後手勝ち:9手\n'**深さ=7\n";
    assert!(text.ends_with(moves), "{text}");
    assert_eq!(game(&text), record);
}
