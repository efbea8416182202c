//! `mate` on a record file.

use std::fs;

use komadai::record::{self, Format, Record};

use crate::{cli, game, json};

#[test]
fn the_diagram_of_a_record_is_solved_whatever_moves_follow_it() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in
        [("problem.kif", "4k4/9/4P4/9/9/9/9/9/9 b G moves G*5b"), ("game.kif", "startpos moves 7g7f")]
    {
        fs::write(folder.path().join(name), record::encode(&Record::from(&game(text)), Format::Kif)).unwrap();
    }

    assert_eq!(json(folder.path(), &["mate", "problem.kif"])["moves"][0], "G*5b");
    // An engine's line is shown as it came, so nothing is known of shorter ones.
    for (engine, is_unsure) in [(&[][..], false), (&["--engine", "builtin"], true)] {
        let report = cli(folder.path(), &[&["mate", "problem.kif"], engine].concat()).stdout;
        assert_eq!(String::from_utf8(report).unwrap().contains("may be a shorter"), is_unsure);
    }
    for (arguments, code) in [(["mate", "game.kif", "--json"], 1), (["mate", "--log", "no-engine.log"], 2)] {
        assert_eq!(cli(folder.path(), &arguments).status.code(), Some(code));
    }
}
