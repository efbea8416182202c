//! `komadai-cli library`, as a user goes through it.

use std::fs;

use komadai::library::problems::ProblemSet;
use komadai::library::{GameId, Library};
use serde_json::json;
use tempfile::TempDir;

use crate::{cli, json, refusal};

/// Sente gives the bishop away at move 3, twice.
const GAMES: [&str; 3] = [
    "開始日時：2026/12/31 20:00\n先手：太郎 1級\n後手：花子\n▲7六歩△3四歩▲5五角\n*Ｏｏｐｓ\n△同角\nまで4手で後手の勝ち",
    "開始日時：2027/01/02\n棋戦：例会\n先手：太郎 初段\n後手：次郎\n▲7六歩△3四歩▲5五角△同角▲6八飛\nまで5手で先手の勝ち\n変化：3手\n▲2六歩",
    "先手：花子\n後手：taro\n▲2六歩△3四歩▲7六歩\nまで3手で千日手",
];

fn filled() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("in")).unwrap();
    for (number, text) in GAMES.iter().enumerate() {
        fs::write(folder.path().join(format!("in/{number}.ki2")), text).unwrap();
    }
    assert_eq!(json(folder.path(), &["add", "in"])["added"], 3);
    folder
}

#[test]
fn each_filter_chooses_its_games() {
    let folder = filled();
    json(folder.path(), &["me", "太郎", "Taro"]);
    let cases: [(&[&str], &[u64]); 14] = [
        (&[], &[2, 1, 3]),
        (&["--limit", "1"], &[2]),
        (&["--player", "太郎"], &[2, 1]),
        (&["--mine", "--side", "gote"], &[3]),
        (&["--player", "太郎", "--opponent", "花子"], &[1]),
        (&["--result", "loss"], &[1]),
        (&["--player", "花子", "--result", "win"], &[1]),
        (&["--result", "draw"], &[3]),
        (&["--since", "2027"], &[2]),
        (&["--until", "2026/12/31"], &[1]),
        (&["--words", "oops"], &[1]),
        (&["--event", "例"], &[2]),
        (&["--position", "startpos moves 7g7f 3c3d 2g2f"], &[3]),
        (&["--pieces", "9/9/9/9/4b4/9/9/9/9 b -", "--since", "2027-01-02"], &[2]),
    ];
    for (filters, expected) in cases {
        let listed = json(folder.path(), &[&["list"], filters].concat());
        assert_eq!(
            Vec::from_iter(
                listed["games"].as_array().unwrap().iter().map(|game| game["id"].as_u64().unwrap())
            ),
            expected,
            "{filters:?}"
        );
    }
    assert!(refusal(folder.path(), &["list", "--since", "2027-02-30"]).contains("expected a date"));
}

#[test]
fn explore_and_stats_have_the_promised_fields() {
    let folder = filled();
    let explored = json(folder.path(), &["explore", "--position", "startpos"]);
    assert_eq!(
        (&explored["games"], &explored["moves"][0]),
        (&json!(3), &json!({ "move": "7g7f", "games": 2, "black_wins": 1, "white_wins": 1, "draws": 0 }))
    );

    let stats = json(folder.path(), &["stats", "--player", "花子"]);
    assert_eq!(
        ["games", "wins", "draws", "losses"].map(|field| stats[field].as_u64().unwrap()),
        [2, 1, 1, 0]
    );
    assert_eq!((&stats["by_tag"][0]["tag"], &stats["by_tag"][0]["games"]), (&json!("居飛車"), &json!(2)));
    assert!(refusal(folder.path(), &["stats"]).contains("--player"));
}

#[test]
fn a_deleted_game_can_be_brought_back() {
    let folder = filled();
    let totals = || {
        [&["list"][..], &["list", "--deleted"]]
            .map(|list| json(folder.path(), list)["total"].as_u64().unwrap())
    };
    json(folder.path(), &["delete", "1"]);
    assert_eq!(totals(), [2, 1]);
    json(folder.path(), &["restore", "1"]);
    assert_eq!(totals(), [3, 0]);
    assert!(refusal(folder.path(), &["delete", "9"]).contains("no game 9"));
}

#[test]
fn an_export_is_whole_and_adds_no_files_when_it_is_repeated() {
    let folder = filled();
    for _ in 0..2 {
        assert_eq!(
            json(folder.path(), &["export", "--to", "csa", "-o", "out"]),
            json!({ "games": 3, "in_other_format": 1 })
        );
    }
    assert_eq!(
        json(folder.path(), &["add", "out", "--library", "other.db"]),
        json!({ "added": 3, "duplicates": 0, "deleted": 0, "failed": [] })
    );
    let copy = Library::open(&folder.path().join("other.db")).unwrap();
    assert_eq!(copy.record(GameId(2)).unwrap().move_count(), 6);

    assert!(refusal(folder.path(), &["export", "--to", "csa", "-o", "all.csa"]).contains("game 2"));
    assert!(
        refusal(folder.path(), &["export", "--to", "csa", "--lossy", "-o", "library.db"])
            .contains("the library itself")
    );
    json(folder.path(), &["export", "--to", "csa", "--lossy", "-o", "all.csa"]);
    assert_eq!(json(folder.path(), &["add", "all.csa"])["duplicates"], 3);
}

#[test]
fn a_review_is_stored_and_gives_statistics_and_problems() {
    let folder = filled();
    let folder = folder.path();
    for reviewed in [2, 0] {
        assert_eq!(json(folder, &["review", "--player", "太郎", "--nodes", "2000"])["reviewed"], reviewed);
    }
    let stats = json(folder, &["stats", "--player", "太郎"]);
    assert_eq!(
        stats["recurring"][0]["mistakes"],
        json!([{ "id": 2, "ply": 3, "move": "8h5e" }, { "id": 1, "ply": 3, "move": "8h5e" }])
    );
    assert_eq!(
        (&stats["by_phase"][0]["phase"], &stats["by_phase"][0]["moves"]),
        (&json!("opening"), &json!(5))
    );
    assert!(
        String::from_utf8(cli(folder, &["stats", "--player", "太郎"]).stdout).unwrap().contains("too few")
    );

    // There are many good third moves, so the gift makes no problem. Only one move takes a bishop that was left hanging.
    fs::write(folder.join("missed.ki2"), "先手：太郎\n▲7六歩△3四歩▲2六歩△8八角成▲2五歩").unwrap();
    json(folder, &["add", "missed.ki2"]);
    json(folder, &["review", "--id", "4", "--nodes", "2000"]);
    for new in [1, 0] {
        let made = json(folder, &["problems", "--player", "太郎", "--nodes", "20000", "-o", "set.json"]);
        assert_eq!(made, json!({ "problems": 1, "new": new }));
    }
    let set = ProblemSet::read(&fs::read_to_string(folder.join("set.json")).unwrap()).unwrap();
    assert!(
        set.problems[0].accepts("7i8h".parse().unwrap()) && !set.problems[0].accepts("2f2e".parse().unwrap())
    );
}

#[test]
fn a_review_that_ends_during_an_edit_is_kept_and_undoes_nothing() {
    let folder = filled();
    let mut library = Library::open(&folder.path().join("library.db")).unwrap();
    let opened = library.record(GameId(1)).unwrap();
    json(folder.path(), &["review", "--id", "1", "--nodes", "500", "--engines", "1"]);
    let edited = crate::game("先手：太郎 1級\n▲7六歩△3四歩▲5五角\n*悪手");

    let mut saved = library.save(GameId(1), &opened, &edited).unwrap();

    assert!(komadai::review::is_reviewed(&saved));
    komadai::review::clear(&mut saved);
    assert_eq!(saved, edited);
}

#[test]
fn a_mistyped_library_or_opening_is_pointed_out() {
    let folder = filled();
    let remark = |arguments: &[&str]| String::from_utf8(cli(folder.path(), arguments).stderr).unwrap();

    assert!(remark(&["list", "--library", "typo.db"]).contains("no library at typo.db"));
    assert!(remark(&["list", "--tag", "四間"]).contains("四間飛車"));
    assert!(remark(&["list", "--tag", "fourth"]).contains("Fourth-File Rook"));
    assert_eq!(remark(&["list", "--tag", "四間飛車"]) + &remark(&["add", "in", "--library", "new.db"]), "");
}

#[test]
fn one_game_is_spoken_of_as_one() {
    let folder = filled();
    let said = |arguments: &[&str]| String::from_utf8(cli(folder.path(), arguments).stdout).unwrap();

    assert!(said(&["explore", "--id", "1"]).starts_with("1 game:"));
    assert!(said(&["list", "--id", "1"]).ends_with("1 of 1 game\n"));
    assert!(said(&["delete", "1", "1"]).contains("game was moved"));
}
