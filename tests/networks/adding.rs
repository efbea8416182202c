//! `networks add`: files, folders and archives.

use std::fs;

use komadai::config::{EngineEntry, EngineList, Home, Program};
use komadai::networks::of_engines;
use komadai::usi::Identity;
use sha2::{Digest, Sha256};

use crate::material::material_network;
use crate::{Sandbox, zip};

/// Made by 7-Zip: `水匠/eval` has `material_network(127)` and an `eval_options.txt` of 24, after a `README.txt`.
const SEVEN_Z: &[u8] = include_bytes!("archives/material.7z");
/// The same, with the README renamed to `../escaped.bin`.
const ESCAPING_7Z: &[u8] = include_bytes!("archives/escaping.7z");

#[test]
fn a_file_a_folder_and_an_archive_of_one_network_install_it_once() {
    let sandbox = Sandbox::new();
    let network = material_network(127);
    let options = "FV_SCALE 24\r\n".as_bytes();
    sandbox.write("水匠/eval/nn.bin", &network);
    sandbox.write("水匠/eval/eval_options.txt", options);
    sandbox.write("packed.7z", SEVEN_Z);
    let files =
        [("__MACOSX/._nn.bin", options), (r"a\b\nn.bin", &network), (r"a\b\eval_options.txt", options)];
    sandbox.write("packed.zip", zip(&files));

    let first = sandbox.networks("add 水匠/eval/nn.bin");
    assert!(first["name"] == "水匠" && first["shape"] == "NNUE_kp_32x2_8_8" && first["fv_scale"] == 24);
    for source in ["水匠", "水匠/eval", "packed.7z", "packed.zip"] {
        assert!(sandbox.networks("use none").is_null());
        assert_eq!(sandbox.networks(&format!("add {source}")), first, "{source}");
    }
    assert_eq!(sandbox.stored(), [first["path"].as_str().unwrap()].map(std::path::PathBuf::from));

    assert!(sandbox.networks("remove 水匠").is_null() && sandbox.stored().is_empty());
    assert_eq!(fs::read(sandbox.path("水匠/eval/nn.bin")).unwrap(), network);
}

#[test]
fn another_network_never_takes_the_place_of_one() {
    let sandbox = Sandbox::new();
    sandbox.write("dev/nn.bin", material_network(127));
    sandbox.networks("add dev");
    sandbox.write("dev/nn.bin", material_network(120));

    sandbox.refuse(sandbox.cli("networks add dev --name DEV"), "is taken");
    sandbox.refuse(sandbox.cli("networks add dev --name hao"), "is taken");
    sandbox.refuse(sandbox.cli("networks add dev --name none"), "a name has");
    sandbox.refuse(sandbox.cli("networks use other"), "The choices are: dev, none");

    assert_eq!(sandbox.networks("add dev")["name"], "dev-2");
    assert_eq!(sandbox.stored().len(), 2);
}

#[test]
fn adding_a_network_again_mends_its_file() {
    let sandbox = Sandbox::new();
    sandbox.write("dev/nn.bin", material_network(127));
    sandbox.networks("add dev");
    let file = sandbox.stored().remove(0);
    let whole = fs::read(&file).unwrap();
    fs::write(&file, vec![0; whole.len()]).unwrap();

    sandbox.networks("add dev");

    assert!(fs::read(&file).unwrap() == whole);
}

#[test]
fn the_scale_is_the_users_or_the_catalogues_and_is_estimated_only_where_the_usual_is_far_out() {
    let sandbox = Sandbox::new();
    let hash = data_encoding::HEXLOWER.encode(&Sha256::digest(material_network(100)));
    let known = format!(
        r#"(version: 1, data: [(name: "known", title: "Known", author: "", licence: None, shape: "", fv_scale: 28,
            address: "", megabytes: 1, sha256: "", network_sha256: Some("{hash}"))])"#
    );
    fs::write(sandbox.home().join("catalogue.ron"), known).unwrap();
    let add = |weight, words: &str| {
        sandbox.write("nn.bin", material_network(weight));
        sandbox.networks(&format!("add nn.bin {words}"))
    };

    assert_eq!(add(127, "")["fv_scale"], 16);
    assert_eq!(add(127, "--fv-scale 40")["fv_scale"], 40);
    assert_eq!(add(127, "")["fv_scale"], 40);
    assert_eq!(add(30, "")["fv_scale"], 2);
    let row = add(100, "");
    assert!(row["name"] == "known" && row["fv_scale"] == 28, "{row}");
}

#[test]
fn a_network_that_does_not_know_who_is_winning_is_refused() {
    let sandbox = Sandbox::new();
    let mut networks = vec![material_network(-127), material_network(0)];
    for seed in 0..5 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut network = material_network(127);
        for weight in network[16..][..2 * 32 * 1711].chunks_mut(2) {
            weight.copy_from_slice(&random.i16(-3..=4).to_le_bytes());
        }
        networks.push(network);
    }
    for network in networks {
        sandbox.write("nn.bin", network);
        sandbox.refuse(sandbox.cli("networks add nn.bin"), "it saw who was winning in only");
    }
}

#[test]
fn what_is_damaged_huge_or_no_network_is_refused() {
    let sandbox = Sandbox::new();
    let network = material_network(127);
    let packed = zip(&[("nn.bin", &network)]);
    let spoilt = |bytes: &[u8], at: usize| [&bytes[..at], &[!bytes[at]], &bytes[at + 1..]].concat();
    for (bytes, complaint) in [
        (Vec::new(), "it is no network"),
        (network[..network.len() - 1].to_vec(), "cut short or damaged"),
        (packed[..packed.len() / 2].to_vec(), "the archive is damaged"),
        (spoilt(&packed, 200), "the archive is damaged"),
        (SEVEN_Z[..200].to_vec(), "the archive is damaged"),
        (spoilt(SEVEN_Z, 200), "the archive is damaged"),
        (zip(&[("game.kif", b"")]), "there is no nn.bin in it"),
        (zip(&[("a/nn.bin", &network), ("b/nn.bin", &network)]), "several networks"),
    ] {
        sandbox.write("file", bytes);
        sandbox.refuse(sandbox.cli("networks add file"), complaint);
    }
    sandbox.write("file", &network);
    fs::File::options().write(true).open(sandbox.path("file")).unwrap().set_len(3 << 30).unwrap();
    sandbox.refuse(sandbox.cli("networks add file"), "larger than 2 GB");
    sandbox.refuse(sandbox.cli("networks add missing"), "missing cannot be read");
}

#[test]
fn an_archive_with_a_path_that_leaves_its_folder_is_refused_whole() {
    let sandbox = Sandbox::new();
    let network = material_network(127);
    let absolute = sandbox.path("escaped.bin").display().to_string();
    let names = ["../../../../escaped.bin", r"a\..\..\..\escaped.bin", &absolute];
    let zips = names.map(|name| zip(&[("nn.bin", &network), (name, b"out")]));
    for archive in zips.iter().map(Vec::as_slice).chain([ESCAPING_7Z]) {
        sandbox.write("archive", archive);

        sandbox.refuse(sandbox.cli("networks add archive"), "leads out of its folder");

        let mut files = komadai::files::walk(sandbox.0.path(), |_| true).flatten();
        assert!(!files.any(|file| file.ends_with("escaped.bin")));
    }
}

#[test]
fn an_archive_is_unpacked_only_within_its_limits() {
    let sandbox = Sandbox::new();
    sandbox.write("bomb.zip", zip(&[("a", &[0; 5000]), ("b", b"")]));
    sandbox.write("bomb.7z", SEVEN_Z);
    for name in ["bomb.zip", "bomb.7z"] {
        for (most_bytes, most_files) in [(4999, 100), (1 << 20, 1)] {
            let unpacking = komadai::fetch::Unpacking { wants: &|_| true, most_bytes, most_files };
            let goes_on = |_| std::ops::ControlFlow::Continue(());
            let result = unpacking.unpack(&sandbox.path(name), &sandbox.path("out"), &goes_on);
            assert!(matches!(result, Err(komadai::fetch::ArchiveError::TooLarge)), "{name}: {result:?}");
        }
    }
    assert!(!sandbox.path("out").exists());
}

#[test]
fn the_networks_of_other_engines_are_offered_until_they_are_installed() {
    let sandbox = Sandbox::new();
    sandbox.write("yo/weights/nn.bin", material_network(127));
    sandbox.write("other/eval/nn.bin", "the network of another program");
    let home = Home::at(sandbox.home());
    let register = |list: &mut EngineList| {
        for name in ["yo", "other"] {
            let options = "option name EvalDir type string default eval\n\
                option name FV_SCALE type spin default 16 min 1 max 128";
            let identity = Identity::parse(&format!("id name {name}\n{options}"));
            list.add(EngineEntry::new(Program::new(sandbox.path(name).join("engine")), identity));
        }
        let values = [("EvalDir", "weights"), ("FV_SCALE", "24")];
        list.engines[0].profiles[0].values.extend(values.map(|(name, value)| (name.into(), value.into())));
        Ok(())
    };

    let offered = of_engines(&home.update(register).unwrap());
    let found: Vec<_> = offered.iter().map(|it| (&*it.engine, &it.path, it.fv_scale)).collect();
    assert_eq!(found, [("yo", &sandbox.path("yo/weights/nn.bin"), Some(24))]);

    sandbox.networks("add yo");
    assert_eq!(of_engines(&home.load().unwrap()), []);
}

#[test]
#[ignore = "needs the shared data"]
fn shared_data_has_a_real_network_that_passes_and_keeps_the_usual_scale() {
    let shared = std::env::var_os("KOMADAI_SHARED").unwrap_or("../shared".into());
    let sandbox = Sandbox::new();
    sandbox
        .write("real/nn.bin", fs::read(std::path::Path::new(&shared).join("engines/kp256/nn.bin")).unwrap());

    let row = sandbox.networks("add real");

    assert!(row["shape"] == "NNUE_kp_256x2_32_32" && row["fv_scale"] == 16, "{row}");
    let shown = sandbox.cli("networks show --json").arg(row["path"].as_str().unwrap()).output().unwrap();
    assert_eq!(serde_json::from_slice::<serde_json::Value>(&shown.stdout).unwrap()["sum"], 2002);
}
