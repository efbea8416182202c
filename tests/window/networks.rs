//! The banner that offers a network, the dialog of networks, and the line that says which evaluation speaks.

use egui::Key;
use komadai::config::{EngineEntry, EngineList, Home, Program};
use komadai::files::write_copy;
use komadai::gui::{Command, Opening};
use komadai::usi::Identity;

use crate::material::material_network;
use crate::screen::{Screen, home_with};
use crate::server::Server;

crate::trials![
    the_first_analysis_offers_a_network_and_moves_to_it,
    a_download_is_cancelled_and_one_that_fails_offers_the_next,
    a_review_offers_it_too_until_that_is_declined_and_the_dialog_still_has_it,
    a_dropped_network_is_used_but_not_where_a_king_is_missing,
    another_engines_network_is_offered_chosen_and_removed,
];

const OFFER: &str = "far stronger";

/// A window whose catalogue has the networks `a` and `b`, of which `a` is served in this `manner`.
fn offering(manner: &str) -> (Screen, Server) {
    let (folder, server) = (home_with(""), Server::start());
    let network = material_network(127);
    server.publish(folder.path(), &[("a", manner, &network), ("b", "whole", &network)]);
    let mut screen = Screen::open(folder, Opening::default());
    screen.paste("startpos moves 7g7f 3c3d");
    (screen, server)
}

fn analyse(screen: &mut Screen) {
    screen.key(Key::Space);
    screen.wait_for(OFFER);
    screen.settle();
}

fn the_first_analysis_offers_a_network_and_moves_to_it() {
    let (mut screen, server) = offering("moved");
    assert!(!screen.shows(OFFER));
    analyse(&mut screen);
    screen.wait_for("Searching");
    assert!(screen.shows("About 1 MB · by The tests · MIT") && screen.shows("Hand-made evaluation"));

    let before = screen.app().position();
    for key in [Key::Enter, Key::Escape, Key::End] {
        screen.key(key);
    }
    assert!(screen.app().position() != before && screen.shows(OFFER));
    assert!(server.asked.lock().unwrap().is_empty());

    screen.click(&["Download Net a"]);
    screen.wait_for("Network: Net a");
    screen.wait_for("Searching");
    assert!(!screen.shows(OFFER));
}

fn a_download_is_cancelled_and_one_that_fails_offers_the_next() {
    let (mut screen, _server) = offering("stalled");
    analyse(&mut screen);
    screen.click(&["Download Net a"]);
    screen.wait_for("Downloading: 0.1 of 0.1 MB");
    screen.click(&["Cancel"]);
    screen.wait_for(OFFER);

    let (mut screen, _server) = offering("changed");
    analyse(&mut screen);
    screen.click(&["Download Net a"]);
    screen.wait_for("its SHA-256 differs");
    screen.settle();
    assert!(screen.shows("Hand-made evaluation"));
    assert!(screen.shows("Retry the installation") && !screen.shows("Try again"));
    screen.click(&["Download Net b"]);
    screen.wait_for("Network: Net b");
}

fn a_review_offers_it_too_until_that_is_declined_and_the_dialog_still_has_it() {
    let (mut screen, _server) = offering("whole");
    screen.carry_out(Command::Review.into());
    screen.wait_for(OFFER);
    screen.settle();
    screen.click(&["Do not offer this again"]);
    assert!(!screen.shows(OFFER));

    let mut screen = Screen::open(screen.folder.clone(), Opening::default());
    screen.key(Key::Space);
    screen.wait_for("Searching");
    assert!(!screen.shows(OFFER));
    screen.click(&["Hand-made evaluation"]);
    screen.settle();
    screen.click(&["Download Net b"]);
    screen.wait_for("Remove Net b");
}

fn a_dropped_network_is_used_but_not_where_a_king_is_missing() {
    let mut screen = Screen::new();
    write_copy(&screen.path("cut/nn.bin"), b"half").unwrap();
    write_copy(&screen.path("mine/eval/nn.bin"), &material_network(127)).unwrap();
    screen.drop_file(screen.path("cut/nn.bin"));
    screen.wait_for("nn.bin was not installed: it is no network");

    screen.drop_file(screen.path("mine"));
    screen.wait_for("The built-in engine evaluates with mine.");
    screen.key(Key::Space);
    screen.wait_for("Network: mine");

    screen.paste("sfen 4k4/9/9/9/9/9/9/9/P8 b - 1");
    screen.wait_for("Hand-made evaluation: mine needs both kings");
}

fn another_engines_network_is_offered_chosen_and_removed() {
    let folder = home_with("");
    let home = Home::at(folder.path());
    let file = folder.path().join("yo/eval/nn.bin");
    write_copy(&file, &material_network(127)).unwrap();
    let register = |list: &mut EngineList| {
        list.add(EngineEntry::new(Program::new(folder.path().join("yo/run")), Identity::parse("id name Yo")));
        Ok(())
    };
    home.update(register).unwrap();
    let in_use = || home.load::<EngineList>().unwrap().network().map(|network| network.name.clone());
    let mut screen = Screen::open(folder.clone(), Opening::default());
    analyse(&mut screen);

    screen.click(&["Use Yo's network"]);
    screen.wait_for("Network: Yo");

    screen.carry_out(Command::Networks.into());
    screen.settle();
    screen.click(&["Hand-made evaluation"]);
    assert_eq!(in_use(), None);
    screen.click(&["Yo"]);
    assert_eq!(in_use().as_deref(), Some("Yo"));
    screen.click(&["Remove Yo", "Remove"]);
    assert!(in_use().is_none() && file.exists());
}
