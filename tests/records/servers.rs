//! The results that game servers give, and the endings of the CSA that is written.

use std::time::Duration;

use komadai::record::{self, Ending, Format, Record};
use komadai::shogi::Color::{self, Black, White};

use crate::{game, main_line, node};

/// Sente is to move after it.
const OPENING: &str = "V2\nN+hana\nN-kiri\nPI\n+\n+2726FU\nT2\n-8384FU\nT3\n";

fn result(record: &Record) -> (Option<&str>, Option<Color>) {
    (record.ending().map(Ending::id), record.winner_at(record.end_of_main_line()))
}

/// Each case is what follows the opening, the ending and the winner. Saving it keeps both.
#[track_caller]
fn assert_results(cases: &[(&str, &str, Option<Color>)]) {
    for &(tail, ending, winner) in cases {
        let record = game(&format!("{OPENING}{tail}\n"));
        assert_eq!(result(&record), (Some(ending), winner), "{tail}");
        for format in [Format::Csa, Format::Kifu] {
            assert_eq!(result(&game(&record::write(&record, format))), (Some(ending), winner), "{tail}");
        }
    }
}

#[test]
fn shogi_servers_summary_decides_the_result() {
    assert_results(&[
        ("%TORYO\n'P1-KY-KE-GI\n'+\n'summary:toryo:hana lose:kiri win", "resign", Some(White)),
        ("%KACHI\n'summary:kachi:hana win:kiri lose", "entering_king", Some(Black)),
        ("%KACHI\n'summary:illegal kachi:hana lose:kiri win", "foul_loss", Some(White)),
        ("'ILLEGAL_MOVE(+5755FU)\n'summary:illegal move:hana lose:kiri win", "foul_loss", Some(White)),
        ("'summary:illegal move:hana win:kiri lose", "foul_win", Some(Black)),
        ("'summary:uchifuzume:hana lose:kiri win", "foul_loss", Some(White)),
        ("'summary:oute_kaihimore:hana lose:kiri win", "foul_loss", Some(White)),
        ("'summary:outori:hana win:kiri lose", "foul_win", Some(Black)),
        ("'summary:oute_sennichite:hana win:kiri lose", "foul_win", Some(Black)),
        ("'summary:time up:hana lose:kiri win\n'$END_TIME:2024/01/02 03:04:05", "timeout", Some(White)),
        ("'summary:time up:kiri win:hana lose", "timeout", Some(White)),
        ("%TORYO\n'summary:abnormal:hana lose:kiri win", "resign", Some(White)),
        ("%TORYO\n'summary:abnormal:hana win:kiri lose", "foul_win", Some(Black)),
        ("'summary:sennichite:hana draw:kiri draw", "repetition", None),
        ("'summary:max_moves:hana draw:kiri draw", "max_moves", None),
    ]);
}

#[test]
fn shogi_wars_words_give_the_result() {
    assert_results(&[
        ("GOTE_WIN_TORYO", "resign", Some(White)),
        ("SENTE_WIN_TORYO", "default_win", Some(Black)),
        ("%GOTE_WIN_CHECKMATE", "mate", Some(White)),
        ("GOTE_WIN_TIMEOUT", "timeout", Some(White)),
        ("GOTE_WIN_DISCONNECT", "foul_loss", Some(White)),
        ("SENTE_WIN_DISCONNECT", "foul_win", Some(Black)),
        ("SENTE_WIN_ENTERINGKING", "entering_king", Some(Black)),
        ("SENTE_WIN_OUTE_SENNICHI", "foul_win", Some(Black)),
        ("DRAW_SENNICHI", "repetition", None),
    ]);
}

#[test]
fn shogi_wars_gives_the_time_that_is_left() {
    let record = game("+2726FU,L180\t-8384FU,L179\t+2625FU,L173\tSENTE_WIN_TIMEOUT");

    assert_eq!(result(&record), (Some("timeout"), Some(Black)));
    assert_eq!(record[node(&record, "2g2f 8c8d 2f2e")].time, Some(Duration::from_secs(7)));
}

#[test]
fn the_announcements_of_81dojo_give_the_result() {
    assert_results(&[
        ("%TORYO\n#RESIGN\n#GOTE_WIN", "resign", Some(White)),
        ("#RESIGN", "resign", Some(White)),
        ("#TIME_UP\n#GOTE_WIN", "timeout", Some(White)),
        ("+5755FU\n#ILLEGAL_MOVE\n#GOTE_WIN", "foul_win", Some(White)),
        ("#ILLEGAL_MOVE\n#SENTE_WIN", "foul_win", Some(Black)),
        ("%KACHI\n#ILLEGAL_MOVE", "foul_loss", Some(White)),
        ("#JISHOGI\n#SENTE_WIN", "entering_king", Some(Black)),
        ("#JISHOGI\n#DRAW", "impasse", None),
        ("#DISCONNECT\n#SENTE_WIN", "foul_win", Some(Black)),
        ("#TRY\n#GOTE_WIN", "try", Some(White)),
        ("#SENNICHITE\n#DRAW", "repetition", None),
        ("#SUSPEND", "interrupt", None),
    ]);
    let record =
        game("V2\nN+hana\nN-kiri\nTo_Move:-\nI+*1500,392,0\nI-1822,840,3\nPI22KA\n-3334FU\n#try it\n");
    assert_eq!((&*main_line(&record), record.ending()), ("3c3d", None));
}

#[test]
fn a_verdict_belongs_to_its_own_game() {
    let games = record::read_text(&format!("{OPENING}#TIME_UP\n#GOTE_WIN\n/\n{OPENING}#DRAW\n/\n{OPENING}"))
        .unwrap()
        .games;

    let results: Vec<_> = games.iter().map(result).collect();
    assert_eq!(results, [(Some("timeout"), Some(White)), (Some("draw"), None), (None, None)]);
}

#[test]
fn csa_ends_in_a_code_from_which_other_programs_get_the_winner() {
    for (read, written) in [
        ("%TSUMI", "%TORYO\n'ending:mate\n"),
        ("'%トライ", "%TORYO\n'ending:try\n"),
        ("+5755FU\nT4\n%+ILLEGAL_ACTION", "'illegal:+5755FU,T4\n%ILLEGAL_MOVE\n'ending:foul_win\n"),
    ] {
        let record = game(&format!("{OPENING}{read}"));
        let text = record::write(&record, Format::Csa);
        assert!(text.ends_with(&format!("T3\n{written}")), "{text}");
        assert_eq!(game(&text), record);
    }
}
