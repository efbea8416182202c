//! USEN, with its variations and endings.

use komadai::record::{self, Cause, Ending, Format, Loss, Record, Step};

use crate::{game, lines, main_line, random};

fn usen(record: &Record) -> String {
    record::write(record, Format::Usen).trim_end().to_owned()
}

#[test]
fn moves_and_endings_have_their_known_codes() {
    let record = game("~0.6y236e7ku4be.j");
    assert_eq!(
        (main_line(&record).as_str(), record.ending()),
        ("2g2f 8c8d 7g7f 8d8e", Some(&Ending::Impasse))
    );
    assert_eq!(usen(&record), "~0.6y236e7ku4be.j");
    assert_eq!(usen(&Record::default()), "~0..");

    let drop = game("sfen 4k4/9/9/9/9/9/9/9/+R3K4 b G 1 moves G*5b");
    assert_eq!(usen(&drop), "4k4_9_9_9_9_9_9_9_zR3K4.b.G~0.b9q.");
    assert_eq!(game(&usen(&drop)), drop);
}

#[test]
fn a_line_branches_from_the_line_before_it() {
    let record = game("▲76歩△34歩▲26歩\n変化：2手\n△84歩▲26歩\n変化：3手\n▲68銀\n変化：1手\n▲26歩");
    assert_eq!(usen(&record), "~0.7ku2jm6y2.~1.36e6y2.~2.9us.~0.6y2.");
    assert_eq!(game(&usen(&record)), record);
    assert_eq!(record::losses(&record, Format::Usen), []);
}

#[test]
fn random_trees_keep_all_their_lines() {
    for seed in 0..200 {
        let record = random::record(seed);
        let mut joined = Record::new(*record.start());
        joined.merge(&record).unwrap();
        let moves = |record: &Record| -> Vec<Step> {
            record.walk().map(|node| record[node].step().clone()).filter(|step| step.mv().is_some()).collect()
        };
        assert_eq!(moves(&game(&usen(&joined))), moves(&joined), "{seed}");
    }
}

#[test]
fn what_it_cannot_hold_is_named() {
    let record = game("先手：太郎\n1 ７六歩(77)\n*一手\n2 千日手");
    assert_eq!(
        record::losses(&record, Format::Usen),
        [Loss::Ending, Loss::Headers(vec!["先手".into()]), Loss::Comments]
    );
}

#[test]
fn it_reads_the_same_as_people_paste_it() {
    let clean = "~0.7ku2jm6y2.r~1.36e6y2.";
    let mut forms = ["\u{feff}{}\r\n", "> {}", "`{}`", "USEN: {}", "```\n{}\n```", "  \"{}\" "]
        .map(|form| form.replace("{}", clean))
        .to_vec();
    forms.extend((3..clean.len()).map(|at| format!("{}\n{}", &clean[..at], &clean[at..])));
    for text in forms {
        assert_eq!(game(&text), game(clean), "{text}");
    }
    assert_eq!(record::read_text("~0.7ku.\n~0.6y2.\n").unwrap().games.len(), 2);
}

#[test]
fn damage_is_named_and_the_rest_is_kept() {
    for (text, kept, cause) in [
        ("~0.7ku2j", &["7g7f"][..], Cause::CutShort),
        ("~0.7ku2jm", &["7g7f 3c3d"], Cause::CutShort),
        ("~0.7kuzzz6y2.", &["7g7f"], Cause::Unreadable("zzz".into())),
        ("~0.7ku.x", &["7g7f"], Cause::Unreadable("x".into())),
        ("~0.7ku.~5.36e.~0.6y2.", &["7g7f", "2g2f"], Cause::NoBranchPoint(6)),
    ] {
        let reading = record::read_text(text).unwrap();
        assert_eq!(lines(&reading.games[0]), kept, "{text}");
        assert_eq!(
            reading.damage.into_iter().map(|damage| damage.cause).collect::<Vec<_>>(),
            [cause],
            "{text}"
        );
    }
    assert!(record::read_text("4k4_9_9_9_9_9.b.-~0.7ku.").is_err());
}
