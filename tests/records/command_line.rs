//! `inspect` and `convert`.

use std::fs;
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{game, main_line};

const BRANCHED: &str = "先手：太郎\n▲76歩△34歩\nまで2手で後手の勝ち\n変化：2手\n△84歩\n";
const DAMAGED: &str = "1 ７六歩(77)\n2 ３四ほ(33)\n";
const TWO_GAMES: &str = "PI\n+\n+7776FU\n/\nPI\n+\n+2726FU\n";

struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        Self(folder)
    }

    /// The exit code, standard output and standard error.
    fn run(&self, line: &str) -> (i32, String, String) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_komadai-cli"));
        command.args(line.split(' ')).current_dir(&self.0).env("KOMADAI_HOME", self.0.path().join(".home"));
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
    }

    fn text(&self, name: &str) -> Option<String> {
        fs::read_to_string(self.0.path().join(name)).ok()
    }

    fn count(&self, folder: &str) -> usize {
        self.0.path().join(folder).read_dir().unwrap().count()
    }

    fn moves(&self, name: &str) -> String {
        main_line(&game(&self.text(name).unwrap()))
    }
}

#[test]
fn inspect_reads_folders_and_goes_on_after_a_bad_file() {
    let folder =
        Folder::with(&[("in/a.kif", DAMAGED), ("in/b/c.csa", BRANCHED), ("in/notes.txt", "no record")]);
    let (code, out, errors) = folder.run("inspect missing.kif in --json");
    let entries: Vec<Value> = serde_json::from_str(&out).unwrap();

    assert_eq!((code, entries.len()), (1, 3));
    assert!(entries[0]["error"].is_string() && entries[0].get("games").is_none());
    assert_eq!(
        (&entries[1]["games"][0]["moves"], &entries[1]["damage"][0]["line"]),
        (&json!(["7g7f"]), &json!(2))
    );
    assert!(entries[1]["error"].is_string() && errors.contains("2 ３四ほ(33)"));
    let expected = json!({
        "start_sfen": "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b -",
        "moves": ["7g7f", "3c3d"],
        "final_sfen": "lnsgkgsnl/1r5b1/pppppp1pp/6p2/9/2P6/PP1PPPPPP/1B5R1/LNSGKGSNL b -",
        "ending": "resign", "node_count": 3, "black": "太郎", "white": null,
        "winner": "white", "illegal_last_move": false,
        "tags": {"game": ["相居飛車"], "black": ["居飛車"], "white": ["居飛車"]},
    });
    assert_eq!((&entries[2]["games"], &entries[2]["format"]), (&json!([expected]), &json!("ki2u")));
}

#[test]
fn convert_loses_nothing_without_leave() {
    let folder = Folder::with(&[("a.kif", BRANCHED), ("b.kif", DAMAGED)]);
    let (code, _, errors) = folder.run("convert a.kif --to csa -o a.csa");
    assert!(code == 1 && errors.contains("--to kifu") && folder.text("a.csa").is_none(), "{errors}");
    assert_eq!(folder.run("convert a.kif --to csa -o a.csa --lossy").0, 0);
    assert_eq!(folder.moves("a.csa"), "7g7f 3c3d");

    for line in [
        "convert b.kif --to kif -o b.kif",
        "convert b.kif --to kif -o .",
        "convert a.kif b.kif --to kif -o b.kif",
    ] {
        assert_eq!((folder.run(line).0, folder.text("b.kif").unwrap()), (1, DAMAGED.to_owned()), "{line}");
    }
}

#[test]
fn convert_gives_each_game_a_file_of_its_own_name() {
    let files = [
        ("in/a.csa", "▲56歩"),
        ("in/a.kifu", "▲16歩"),
        ("in/a.usi", "▲96歩"),
        ("in/bad.kif", ""),
        ("in/x/v1.2.csa", TWO_GAMES),
    ];
    let folder = Folder::with(&files);
    assert_eq!(folder.run("convert in --to kifu -o out").0, 1);
    let names = ["a", "a (2)", "a (3)", "x/v1.2-1", "x/v1.2-2"];
    assert_eq!(
        names.map(|name| folder.moves(&format!("out/{name}.kifu"))),
        ["5g5f", "1g1f", "9g9f", "7g7f", "2g2f"]
    );

    folder.run("convert in --to kifu -o in");
    assert_eq!(["in/a.kifu", "in/a (2).kifu"].map(|name| folder.moves(name)), ["1g1f", "5g5f"]);
}

#[test]
fn convert_joins_games_only_where_the_format_can() {
    let folder = Folder::with(&[("two.csa", TWO_GAMES)]);
    let (code, out, _) = folder.run("convert two.csa --to usi");
    assert_eq!((code, &*out), (0, "position startpos moves 7g7f\nposition startpos moves 2g2f\n"));
    assert_eq!((folder.run("convert two.csa --to kif -o one.kif").0, folder.text("one.kif")), (1, None));
    assert_eq!(
        (folder.run("convert two.csa --to kifu -o new").0, folder.moves("new/two-2.kifu")),
        (0, "2g2f".into())
    );
    assert_eq!(folder.run("convert two.csa --to pgn").0, 2);
}

#[test]
fn a_derived_name_never_replaces_another_game_or_notes() {
    let folder =
        Folder::with(&[("jan/game.csa", "▲76歩"), ("feb/game.csa", "▲26歩"), ("all/game.kifu", "▲56歩")]);
    for line in
        ["convert jan --to kifu -o all/", "convert feb --to kifu -o all/", "convert jan --to kifu -o all/"]
    {
        assert_eq!(folder.run(line).0, 0);
    }
    assert_eq!(
        ["game", "game (2)", "game (3)"].map(|name| folder.moves(&format!("all/{name}.kifu"))),
        ["5g5f", "7g7f", "2g2f"]
    );
    assert_eq!(folder.count("all"), 3);

    let noted = folder.text("all/game (2).kifu").unwrap() + "*定跡\n";
    fs::write(folder.0.path().join("all/game (2).kifu"), &noted).unwrap();
    folder.run("convert jan --to kifu -o all/");

    assert_eq!(
        (folder.text("all/game (2).kifu"), folder.moves("all/game (4).kifu")),
        (Some(noted), "7g7f".into())
    );
}

#[test]
fn a_typed_name_is_written_after_what_it_held_is_set_aside() {
    let folder = Folder::with(&[("a.csa", "▲76歩"), ("mine.kifu", BRANCHED)]);

    let (code, _, said) = folder.run("convert a.csa --to kifu -o mine.kifu");

    assert_eq!((code, folder.moves("mine.kifu")), (0, "7g7f".into()));
    assert_eq!(fs::read_to_string(said.trim_end().split_once("kept as ").unwrap().1).unwrap(), BRANCHED);
    assert_eq!(
        (folder.run("convert a.csa --to kifu -o mine.kifu").2, folder.count(".home/replaced")),
        (String::new(), 1)
    );
}

#[test]
fn a_game_is_played_into_a_typed_name_after_what_it_held_is_set_aside() {
    let folder = Folder::with(&[("mine.kifu", BRANCHED)]);

    let (code, _, said) =
        folder.run("play --black builtin:random --white builtin:random --max-plies 4 --out mine.kifu");

    assert_eq!((code, folder.moves("mine.kifu").split(' ').count()), (0, 4));
    assert_eq!(fs::read_to_string(said.trim_end().split_once("kept as ").unwrap().1).unwrap(), BRANCHED);
}

#[test]
fn the_output_of_convert_is_not_read_back() {
    let folder = Folder::with(&[("g/a.csa", "▲76歩")]);
    for _ in 0..3 {
        folder.run("convert g --to kifu -o g/converted/");
    }
    assert_eq!(folder.count("g/converted"), 1);
    for _ in 0..2 {
        folder.run("convert g/a.csa g --to usi -o g/all.usi");
    }
    assert_eq!(folder.text("g/all.usi").unwrap().lines().count(), 3);
}

#[test]
fn fractions_of_a_second_do_not_stop_a_conversion() {
    let folder = Folder::with(&[("a.csa", "V3.0\nPI\n+\n+7776FU\nT1.25\n")]);
    let (code, out, _) = folder.run("convert a.csa --to kifu");
    assert!(code == 0 && out.contains("( 0:01/00:00:01)"), "{out}");
}

#[test]
fn a_missing_file_or_a_folder_is_explained_in_the_users_language() {
    let folder = Folder::with(&[("in/a.kif", "▲76歩")]);
    let said = |path: &str| {
        let error = komadai::files::read_record(&folder.0.path().join(path)).unwrap_err();
        komadai::i18n::Language::Japanese.speaking(|| error.to_string())
    };
    assert_eq!(
        [said("none.kif"), said("in")],
        ["ファイルまたはフォルダーが見つかりません", "ファイルではなくフォルダーです"]
    );
}

#[test]
fn usen_is_written_and_read_with_its_variations() {
    let folder = Folder::with(&[("a.ki2", "▲76歩△34歩\n変化：2手\n△84歩\n")]);
    assert_eq!(folder.run("convert a.ki2 --to usen -o a.usen").0, 0);
    assert_eq!(folder.text("a.usen").unwrap(), "~0.7ku2jm.~1.36e.\n");
    assert_eq!(game(&folder.run("convert a.usen --to jkf").1), game(&folder.text("a.ki2").unwrap()));
}

#[test]
fn a_sheet_has_each_game_and_is_not_made_from_a_damaged_file() {
    let folder = Folder::with(&[("two.csa", TWO_GAMES), ("bad.kif", DAMAGED)]);
    let (code, out, _) = folder.run("sheet two.csa -o out.html --json");
    assert_eq!(
        (code, serde_json::from_str::<Value>(&out).unwrap()),
        (0, json!({ "games": 2, "written": "out.html", "text": null }))
    );
    let sheet = folder.text("out.html").unwrap();
    assert_eq!(sheet.matches("<article>").count(), 2);

    let (code, _, error) = folder.run("sheet bad.kif -o out.html");
    assert!(code == 1 && error.contains("bad.kif: line 2"), "{error}");
    assert_eq!(folder.text("out.html").unwrap(), sheet);
}

#[test]
fn a_usen_is_a_position_too() {
    let folder = Folder::with(&[]);
    let (code, out, error) =
        folder.run("mate --position 4k4_9_4P4_9_9_9_9_9_9.b.G2r2b3g4s4n4l17p~0.. --json");
    assert!(code == 0 && out.contains("G*5b"), "{out}{error}");
    let (code, _, error) = folder.run("mate --position ~0.7kuzzz.");
    assert!(code == 1 && error.contains("zzz"), "{error}");
}

#[test]
fn convert_writes_the_scored_moves_of_finished_games_as_training_data() {
    let scored = "PI\n+\n+7776FU\n'** 30\n-3334FU\n'** 45\n+2726FU\n%TORYO\n";
    let folder = Folder::with(&[("in/a.csa", scored), ("in/b.csa", TWO_GAMES), ("bare.ki2", BRANCHED)]);
    let bytes = |name: &str| fs::read(folder.0.path().join(name)).unwrap();

    let (code, out, errors) = folder.run("convert in --to psv -o all.psv --json");

    assert_eq!(
        (code, &serde_json::from_str::<Value>(&out).unwrap()["positions"]),
        (1, &json!(2)),
        "{errors}"
    );
    let psv = bytes("all.psv");
    // The second position is Gote's, who is 45 behind, plays move 2 and loses.
    assert_eq!((psv.len(), &psv[72..74], &psv[76..]), (80, &(-45i16).to_le_bytes()[..], &[2, 0, 255, 0][..]));
    assert_eq!(folder.run("convert bare.ki2 --to psv -o all.psv").0, 1);
    assert_eq!(folder.run("convert in/a.csa --to psv -o in/a.csa").0, 1);
    assert_eq!((bytes("all.psv"), folder.text("in/a.csa").as_deref()), (psv, Some(scored)));
    assert_eq!(folder.run("convert bare.ki2 --to hcpe -o bare.hcpe --lossy").0, 0);
    assert_eq!(bytes("bare.hcpe").len(), 2 * 38);
}
