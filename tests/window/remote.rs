//! An engine on another machine, which a real `sshd` on loopback stands for.

use komadai::config::{EngineList, Home};
use komadai::gui::{Action, Command};

use crate::screen::Screen;

#[path = "../tournament/sshd.rs"]
#[expect(dead_code, reason = "the tests of tournaments use the rest")]
mod sshd;

crate::trials![an_engine_is_added_over_ssh];

fn an_engine_is_added_over_ssh() {
    let sshd = sshd::Sshd::start();
    let mut screen = Screen::new();
    std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_komadai-engine"), sshd.path("home/engine")).unwrap();
    screen.carry_out(Action::from(Command::Engines));
    screen.click(&["Add over SSH…"]);
    let arguments = format!("-F {}", sshd.path("ssh_config").display());
    for (field, text) in [("SSH host", sshd::HOST), ("SSH arguments", &arguments), ("File", "~/engine")] {
        screen.click(&[field]);
        screen.enter(text);
    }

    screen.click(&["Connect"]);
    screen.wait_for("USI_Hash");

    let saved = || Home::at(screen.folder.path()).load::<EngineList>().unwrap().engines.pop();
    let program = saved().unwrap().program;
    assert_eq!((program.path.to_str(), &*program.ssh.unwrap().host), (Some("~/engine"), sshd::HOST));
}
