//! Links that hold a game, and addresses that lead to one.

use komadai::record::{self, NodeId, ReadError, Record, Site, Viewpoint};
use komadai::shogi::Color;

use crate::{game, lines, main_line, moves_to, node};

const TREE: &str =
    "先手：太郎 A+B&C\n後手：花子\n▲76歩△34歩▲22角成△同銀▲45角\n変化：2手\n△84歩▲26歩\n変化：3手\n▲68銀";

fn link(site: Site, record: &Record, moves: &str) -> record::Link {
    let node = node(record, moves);
    site.link(record, node, Viewpoint { node, near: Color::White })
}

/// The game of a link, and the moves to where it is shown.
#[track_caller]
fn opened(address: &str) -> (Record, String) {
    let record = game(address);
    let shown = moves_to(&record, record::read_text(address).unwrap().viewpoint.unwrap().node);
    (record, shown)
}

#[test]
fn each_site_gets_its_own_form() {
    let record = game("後手：A B\n▲76歩△34歩▲22角成△同銀▲45角");
    assert_eq!(
        Site::ALL.map(|site| link(site, &record, "7g7f").address),
        [
            "https://sunfish-shogi.github.io/shogihome/webapp/index.html?usen=~0.7ku2jm8rl09kbxo.&branch=0&ply=1&wname=A%20B",
            "https://lishogi.org/analysis?moves=7g7f_3c3d_8h2b%2B_3a2b_B%2A4e&color=gote#1",
            "https://www.kento-shogi.com/?moves=7g7f.3c3d.8h2b%2B.3a2b.B%2A4e#1",
            "https://www.studiok-i.net/kifu/?sfen=position%20startpos%20moves%207g7f%203c3d%208h2b%2B%203a2b%20B%2A4e&gote_name=A%20B",
            "https://play.mogproject.com/?u=~0.7ku2jm8rl09kbxo.&move=1&flip=true&wn=A%20B",
        ]
    );
}

#[test]
fn a_link_that_holds_the_tree_opens_at_its_variation_with_the_names() {
    let record = game(TREE);
    for site in [Site::ShogiHome, Site::Playground] {
        let link = link(site, &record, "7g7f 8c8d 7i6h");
        assert!(link.has_all_moves);
        assert_eq!(opened(&link.address), (record.clone(), "7g7f 8c8d 7i6h".into()), "{}", link.address);
    }
}

#[test]
fn shogi_playgrounds_variations_branch_from_the_main_line() {
    let ours = link(Site::Playground, &game(TREE), "").address;
    assert!(ours.contains(".~1.36e6y2.~1.36e9us.&"), "{ours}");

    let (theirs, _) = opened("https://play.mogproject.com/?u=~0.7ku2jm6y2.~1.36e.~2.9us.");
    assert_eq!(lines(&theirs), ["7g7f 3c3d 2g2f", "7g7f 3c3d 7i6h", "7g7f 8c8d"]);
    let (by_shogihome, _) = opened("https://play.mogproject.com/?u=~0.7ku2jm.~1.36e6y24be.~3.2jm.");
    assert_eq!(lines(&by_shogihome)[2], "7g7f 8c8d 2g2f 3c3d");
}

#[test]
fn a_link_of_one_line_has_the_line_on_the_board_and_says_so() {
    let record = game(TREE);
    for site in [Site::Lishogi, Site::Kento, Site::Piyo] {
        let link = link(site, &record, "7g7f 8c8d");
        assert!(!link.has_all_moves);
        assert_eq!(lines(&game(&link.address)), ["7g7f 8c8d 2g2f"]);
    }
}

#[test]
fn any_start_comes_back_from_every_site() {
    for text in [
        "startpos",
        "sfen 4k4/9/9/9/9/9/9/9/+R3K4 w G2p 1 moves P*5e G*5b",
        "sfen 4k4/9/+P8/9/9/9/9/9/9 b G 1",
    ] {
        let record = game(text);
        for site in Site::ALL {
            let first = record[NodeId::ROOT].next().map_or(String::new(), |node| moves_to(&record, node));
            let address = link(site, &record, &first).address;
            let (read, shown) = opened(&address);
            assert_eq!(read, record, "{address}");
            assert_eq!(shown, if site == Site::Piyo { "" } else { &first }, "{address}");
        }
    }
}

#[test]
fn lishogi_gets_the_three_hundred_moves_before_the_board() {
    let record = game(&format!("startpos moves 7g7f 3c3d {}", "2h3h 8b7b 3h2h 7b8b ".repeat(100)));
    let link = link(Site::Lishogi, &record, &main_line(&record));
    let (read, shown) = opened(&link.address);
    assert_eq!((link.has_all_moves, read.move_count(), shown), (false, 300, main_line(&read)));
    assert_eq!(read.position_at(read.end_of_main_line()), record.position_at(record.end_of_main_line()));
}

#[test]
fn links_are_read_as_others_write_them() {
    let even = "lnsgkgsnl%2F1r5b1%2Fppppppppp%2F9%2F9%2F9%2FPPPPPPPPP%2F1B5R1%2FLNSGKGSNL";
    for address in [
        " <https://example.org/?moves=7g7f.3c3d.8h2b+>\r\n",
        &format!("https://example.org/?initpos={even}+b+-+1&amp;moves=7g7f.3c3d.8h2b%2B"),
        "https://example.org/?branch=7g7f.3c3d.8h2b%2B&branchFrom=0",
        "https://example.org/kifu/?sfen=position startpos moves 7g7f 3c3d 8h2b+",
        "piyoshogi://?sfen=position+startpos+moves+7g7f+3c3d+8h2b%2B",
        "https://example.org/share-board?xbody=cG9zaXRpb24gc3RhcnRwb3MgbW92ZXMgN2c3ZiAzYzNkIDhoMmIr",
        "https://example.org/?usen=%7E0.7ku2jm8rl.",
    ] {
        assert_eq!(lines(&game(address)), ["7g7f 3c3d 8h2b+"], "{address}");
    }
    let (record, shown) = opened("https://example.org/?moves=7g7f.3c3d&branch=8c8d.2g2f&branchFrom=1#2");
    assert_eq!(
        (lines(&record), shown.as_str()),
        (vec!["7g7f 3c3d".into(), "7g7f 8c8d 2g2f".into()], "7g7f 8c8d")
    );
}

#[test]
fn moves_are_never_played_from_a_guessed_start() {
    for address in [
        "https://lishogi.org/analysis/minishogi?moves=2e3d",
        "https://lishogi.org/analysis/standard/4k4/9/9_b_-_1?moves=7g7f",
        "https://www.kento-shogi.com/?initpos=4k4%2F9&moves=7g7f",
    ] {
        assert!(record::read_text(address).is_err(), "{address}");
    }
}

#[test]
fn an_address_with_no_game_names_the_file_to_fetch() {
    for (text, file) in [
        (
            "https://example.org/7g7f/対局.kif?moves=true#top\n",
            "https://example.org/7g7f/%E5%AF%BE%E5%B1%80.kif?moves=true",
        ),
        ("piyoshogi://?url=https%3A%2F%2Fexample.org%2Fa.kif", "https://example.org/a.kif"),
        ("https://www.kento-shogi.com/?kifu=https://example.org/a.kif", "https://example.org/a.kif"),
        ("https://lishogi.org/Ab3dEf7h/gote#12", "https://lishogi.org/game/export/Ab3dEf7h"),
    ] {
        assert_eq!(record::read_text(text).err(), Some(ReadError::NotARecord), "{text}");
        assert_eq!(record::file_address(text).as_deref(), Some(file));
    }
    for text in ["file:///game.kif", "piyoshogi://?url=file:///game.kif", "see https://example.org/a.kif"] {
        assert_eq!(record::file_address(text), None);
    }
}
