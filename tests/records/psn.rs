//! PSN.

use std::time::Duration;

use komadai::record::{self, Ending, Format, Headers};
use komadai::shogi::{Color, Handicap};

use crate::{game, lines, main_line, node};

const SHOGIDOKORO: &str = r#"[Sente "Hana"]
[Gote "Kiri"]
[SFEN "3k5/9/3P5/9/9/9/9/9/8K b GSr 1"]
1.S*5c            (00:03 / 00:00:03)
{
Too slow.
}
2.R*1a            (01:02 / 00:01:02)
3.Resigns         (00:01 / 00:00:04)

Variation:1
1.G*6b            (00:02 / 00:00:02)
2.Mate            (00:00 / 00:00:00)
"#;

#[test]
fn shogidokoros_psn_has_its_position_names_times_and_variations() {
    let record = game(SHOGIDOKORO);

    assert_eq!(record::read_text(SHOGIDOKORO).unwrap().format, Format::Psn);
    assert_eq!(record.start().sfen(), "3k5/9/3P5/9/9/9/9/9/8K b GSr");
    assert_eq!(Color::ALL.map(|color| record.headers.player(color)), [Some("Hana"), Some("Kiri")]);
    assert_eq!(
        (lines(&record), record.ending()),
        (vec!["S*5c R*1a".into(), "G*6b".into()], Some(&Ending::Resign))
    );
    assert_eq!(record[node(&record, "S*5c")].notes().comment, "Too slow.");
    assert_eq!(record[node(&record, "S*5c R*1a")].time, Some(Duration::from_secs(62)));
    assert_eq!(record::write(&record, Format::Psn), SHOGIDOKORO);
}

#[test]
fn a_western_collection_has_its_games_results_and_bracketed_variations() {
    let text = r#"Club games
[Event "Spring cup"] [Sente "Hana"]
[Result "0-1"]
1.P7g-7f P3c-3d (1...P-8d {solid} 2.S-6h (2.P-2f)) 2.B8hx2b+!? S3ax2b

[Black "Kiri"]
[Handicap "2-piece"]
1 S-6b 2 P-7f 1-0 --adjudicated--
"#;
    let reading = record::read_text(text).unwrap();
    let [first, second] = &reading.games[..] else { panic!("{reading:?}") };

    assert_eq!(reading.damage, []);
    assert_eq!(lines(first), ["7g7f 3c3d 8h2b+ 3a2b", "7g7f 8c8d 7i6h", "7g7f 8c8d 2g2f"]);
    assert_eq!(first.headers.get(Headers::EVENT), Some("Spring cup"));
    assert_eq!((Handicap::of(second.start()), &*main_line(second)), (Some(Handicap::TwoPieces), "7a6b 7g7f"));
    assert_eq!(
        [first, second].map(|game| game.winner_at(game.end_of_main_line())),
        [Some(Color::White), Some(Color::Black)]
    );
}

#[test]
fn what_cannot_be_read_is_named_by_its_line() {
    for (right, wrong, line) in [
        ("R*1a", "R*1z", 8),
        ("2.R*1a", "2.oops 2.R*1a", 8),
        ("Variation:1", "Variation:9", 11),
        ("}", "", 13),
    ] {
        let reading = record::read_text(&SHOGIDOKORO.replace(right, wrong)).unwrap();
        assert_eq!(reading.damage[0].line, line, "{wrong}");
    }
    assert!(record::read_text(&SHOGIDOKORO.replace("3k5", "3k9")).is_err());
}
