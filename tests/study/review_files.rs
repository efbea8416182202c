//! Reviews of files and folders, run again and run over files that are there.

use std::fs;
use std::path::{Path, PathBuf};

use komadai::files::read_record;
use komadai::record::{self, Format, NodeId, Record};
use komadai::review::{self, ReviewSummary, VerdictScale};
use tempfile::TempDir;

use crate::{cli, game, json};

const BLUNDER: &str = "startpos moves 7g7f 3c3d 2g2f 4a3b 8h3c+ 2b3c";
const QUIET: &str = "startpos moves 2g2f 8c8d";
/// No quiet move is a fault on this scale, so the position after the engine's own move is not searched.
const LENIENT: &str = "--scale 5000";

struct Desk(TempDir);

impl Desk {
    fn with(games: &[(&str, &str)]) -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        for (name, moves) in games {
            desk.write(name, &Record::from(&game(moves)));
        }
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, record: &Record) {
        let bytes = record::encode(record, Format::from_path(Path::new(name)).unwrap());
        komadai::files::write_atomically(&self.path(name), &bytes).unwrap();
    }

    fn read(&self, name: &str) -> Record {
        read_record(&self.path(name)).unwrap().games.remove(0)
    }

    fn names(&self, folder: &str) -> Vec<String> {
        let entries = self.path(folder).read_dir().unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// Whether `review` succeeded, and what it said on standard error.
    fn review(&self, line: &str) -> (bool, String) {
        let nodes = if line.contains("--nodes") { "" } else { " --nodes 1000" };
        let output = cli(self.0.path(), &format!("review {line}{nodes}").split(' ').collect::<Vec<_>>());
        (output.status.success(), String::from_utf8(output.stderr).unwrap())
    }

    /// How many of the games' positions are searched.
    fn searches(&self, line: &str) -> usize {
        assert_eq!(self.review(&format!("{line} --log searches.log")), (true, String::new()));
        let log = fs::read_to_string(self.path("searches.log")).unwrap();
        // The positions that measure the engine's scale are given as SFEN.
        let positions =
            log.lines().filter_map(|line| Some(line.split_once("> position ")?.1.split_once("startpos")?.1));
        positions.collect::<std::collections::BTreeSet<_>>().len()
    }
}

#[test]
fn reviewing_a_folder_again_takes_only_new_games_and_keeps_comments() {
    let desk = Desk::with(&[("g/a.csa", BLUNDER)]);
    desk.review("g -o out");
    let mut noted = desk.read("out/a.kifu");
    noted[NodeId::ROOT].notes_mut().comment = "角をただで渡した".into();
    desk.write("out/a.kifu", &noted);
    desk.write("g/b.kif", &Record::from(&game("startpos moves 2g2f")));

    assert_eq!(desk.searches(&format!("g -o out {LENIENT}")), 2);
    assert_eq!(
        (desk.read("out/a.kifu"), desk.names("out")),
        (noted.clone(), vec!["a.kifu".into(), "b.kif".into()])
    );

    assert!(desk.searches("g -o out --nodes 20000") >= 9);
    let deeper = desk.read("out/a.kifu");
    assert_eq!(deeper[NodeId::ROOT].notes().comment, "角をただで渡した");
    assert!(
        review::candidates(&deeper, NodeId::ROOT)[0].nodes
            > review::candidates(&noted, NodeId::ROOT)[0].nodes
    );
    assert_eq!((desk.searches("g -o out"), desk.names("out").len()), (0, 2));
}

#[test]
fn a_note_added_to_the_source_reaches_its_result() {
    let desk = Desk::with(&[("g/a.kif", QUIET)]);
    desk.review("g -o out");
    let mut source = desk.read("g/a.kif");
    source[NodeId::ROOT].notes_mut().comment = "相掛かり".into();
    desk.write("g/a.kif", &source);

    assert_eq!(desk.searches("g -o out"), 0);

    assert_eq!(desk.read("out/a.kif")[NodeId::ROOT].notes().comment, "相掛かり");
}

#[test]
fn a_result_never_takes_the_name_of_another_game() {
    let desk = Desk::with(&[
        ("g/game.csa", BLUNDER),
        ("g/game.kifu", QUIET),
        ("jan/x.kif", QUIET),
        ("feb/x.kif", BLUNDER),
    ]);
    for _ in 0..2 {
        for line in ["g/game.csa -o g/", "jan -o all/", "feb -o all/"] {
            assert!(desk.review(line).0);
        }
    }
    assert_eq!(desk.names("g"), ["game (2).kifu", "game.csa", "game.kifu"]);
    assert_eq!(desk.read("g/game.kifu"), Record::from(&game(QUIET)));
    assert_eq!(
        ["all/x.kif", "all/x (2).kif"].map(|name| ReviewSummary::of(
            &desk.read(name),
            &VerdictScale::default()
        )
        .moves
        .len()),
        [2, 6]
    );
    assert_eq!(desk.names("all").len(), 2);
}

#[test]
fn a_typed_name_that_holds_another_game_is_set_aside() {
    let desk = Desk::with(&[("a.kif", BLUNDER), ("b.kif", QUIET)]);

    let (_, said) = desk.review("-o a.kif b.kif");

    let copy = said.trim_end().split_once("kept as ").unwrap().1;
    assert_eq!(desk.read(copy), Record::from(&game(BLUNDER)));
    assert_eq!(ReviewSummary::of(&desk.read("a.kif"), &VerdictScale::default()).moves.len(), 2);
}

#[test]
fn a_review_that_another_engine_overwrites_is_set_aside_and_both_are_named() {
    for (line, result) in [("r.kif -o r.kif", "r.kif"), ("r.kif -o out/", "out/r.kif")] {
        let desk = Desk::with(&[("r.kif", BLUNDER)]);
        desk.review(line);
        let text = record::encode(&desk.read(result), Format::Kifu);
        let by_network = String::from_utf8(text).unwrap().replace("=Komadai [", "=Komadai (net) [");
        let first = record::read(by_network.as_bytes()).unwrap().games.remove(0);
        desk.write(result, &first);

        let (_, said) = desk.review(&format!("{line} --from 5"));

        assert_eq!(desk.read(said.trim_end().split_once("kept as ").unwrap().1), first);
        assert_eq!(
            ReviewSummary::of(&desk.read(result), &VerdictScale::default()).byline().unwrap(),
            "Reviewed in parts by Komadai (net), Komadai (hand-made evaluation)"
        );
    }
}

#[test]
fn an_input_is_never_the_log_and_another_record_is_set_aside() {
    let desk = Desk::with(&[("g/x.kif", QUIET), ("y.kif", BLUNDER)]);
    for line in ["g/x.kif --log g/x.kif", "g --log ./g/../g/x.kif"] {
        let (is_done, said) = desk.review(line);
        assert!(!is_done && said.contains("cannot be the log"), "{said}");
    }
    assert_eq!(desk.read("g/x.kif"), Record::from(&game(QUIET)));

    let (_, said) = desk.review("g --log y.kif");
    assert_eq!(desk.read(said.trim_end().split_once("kept as ").unwrap().1), Record::from(&game(BLUNDER)));
}

#[test]
fn the_output_is_not_read_back_as_input() {
    let desk = Desk::with(&[("g/a.kif", QUIET), ("h/a.csa", BLUNDER)]);
    for _ in 0..3 {
        assert!(desk.review("g -o g/reviewed/").0 && desk.review("h -o h/").0);
    }
    assert_eq!([desk.names("g/reviewed"), desk.names("h")], [vec!["a.kif"], vec!["a.csa", "a.kifu"]]);
    assert_eq!(
        json(desk.0.path(), &["review", "h", "-o", "h", "--nodes", "1000"]).as_array().unwrap().len(),
        1
    );
}

#[test]
fn a_review_in_place_keeps_the_encoding_and_the_lines_that_begin_with_a_hash() {
    let desk = Desk::with(&[]);
    fs::write(desk.path("a.kif"), "# 道場の記録係より\n先手：太郎\n1 ２六歩(27)\n2 ８四歩(83)\n# 以下略\n")
        .unwrap();

    for line in ["a.kif -o a.kif", "a.kif -o a.kif --nodes 2000"] {
        assert_eq!(desk.review(line), (true, String::new()));
    }

    let text = fs::read_to_string(desk.path("a.kif")).unwrap();
    assert_eq!(
        text.lines().filter(|line| line.starts_with("# ")).collect::<Vec<_>>(),
        ["# 道場の記録係より", "# 以下略"]
    );
    assert!(text.contains("[nodes=2000] [review]"), "{text}");
}

#[test]
fn an_output_that_cannot_be_written_is_refused_before_any_search() {
    let desk = Desk::with(&[("a.kif", QUIET)]);
    for out in ["a.kif/b.kif", "a.kif/folder/"] {
        let (is_done, said) = desk.review(&format!("a.kif -o {out} --log searches.log"));
        assert!(!is_done && said.contains("cannot be written"), "{said}");
        assert!(!fs::read_to_string(desk.path("searches.log")).unwrap().contains("> go "));
    }
}

#[test]
fn a_shallower_review_leaves_the_deeper_one_standing() {
    let desk = Desk::with(&[("a.kif", QUIET)]);
    desk.review("a.kif -o r/ --nodes 20000");
    let best = || {
        review::candidates(&desk.read("r/a.kif"), NodeId::ROOT).first().map(|line| (line.score, line.nodes))
    };
    let deep = best();

    for shallow in ["--depth 1 --nodes 30000", "--nodes 300 --multipv 2", "--nodes 300 --option USI_Hash=32"]
    {
        desk.review(&format!("a.kif -o r/ {shallow}"));
        assert_eq!((best(), desk.searches(&format!("a.kif -o r/ {shallow}"))), (deep, 0), "{shallow}");
    }

    assert_eq!(desk.searches("a.kif -o r/ --nodes 20000"), 0);
    assert_eq!(review::candidates(&desk.read("r/a.kif"), NodeId::ROOT).len(), 2);
}

#[test]
fn two_peoples_notes_on_one_game_meet_in_its_result() {
    let desk = Desk::with(&[]);
    for name in ["a", "b"] {
        let mut noted = Record::from(&game(QUIET));
        noted[NodeId::ROOT].notes_mut().comment = name.into();
        desk.write(&format!("{name}/x.kif"), &noted);
    }

    assert!(desk.review("a -o r/").0 && desk.review("b -o r/").0);

    assert_eq!(desk.read("r/x.kif")[NodeId::ROOT].notes().comment, "a\nb");
}

#[test]
fn a_game_keeps_its_result_when_others_are_put_before_it_in_its_file() {
    let desk = Desk::with(&[]);
    let mut text = String::new();
    for moves in ["7g7f", "2g2f", "5g5f"] {
        text.insert_str(0, &format!("position startpos moves {moves}\n"));
        fs::write(desk.path("all.usi"), &text).unwrap();
        assert_eq!(desk.searches(&format!("all.usi -o r/ {LENIENT}")), 2, "{moves}");
    }
    assert_eq!(desk.names("r").len(), 3);
}

#[test]
fn a_jkf_file_with_another_programs_fields_is_set_aside() {
    let desk = Desk::with(&[("plain.jkf", QUIET)]);
    let text =
        fs::read_to_string(desk.path("plain.jkf")).unwrap().replacen('{', r#"{"tags":["precious"],"#, 1);
    fs::write(desk.path("tagged.jkf"), &text).unwrap();

    assert_eq!(desk.review("plain.jkf -o plain.jkf"), (true, String::new()));
    let (_, said) = desk.review("tagged.jkf -o tagged.jkf");

    assert_eq!(fs::read_to_string(said.trim_end().split_once("kept as ").unwrap().1).unwrap(), text);
}

#[test]
fn a_log_never_empties_an_input_that_has_its_name_too() {
    let desk = Desk::with(&[("a.kif", QUIET)]);
    fs::hard_link(desk.path("a.kif"), desk.path("other.kif")).unwrap();

    assert!(desk.review("a.kif --log other.kif").0);

    assert_eq!(desk.read("a.kif"), Record::from(&game(QUIET)));
}
