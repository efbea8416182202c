//! The keys that say how an engine's process is run: `cpu_affinity`, `isready_*`, `mate_*` and `enable_early_ponder`.

use komadai_core::tr;

use crate::Error;
use crate::compat::yaml::Block;
use crate::config::{Entrant, LoadingLock};

/// An entry, an engine file and an overlay's `engine` block may all have these.
pub const PROCESS_KEYS: &str = "cpu_affinity enable_early_ponder mate_default_ply_limit mate_default_node_limit \
    mate_default_infinite mate_wait_for_bestmove isready_sync_strategy isready_lock_key isready_lock_template \
    isready_lock_check_key isready_lock_check_template isready_lock_check_templates isready_lock_skip_if_exists";

const LAST_CPU: usize = 4095;

/// Lays the keys of `block` over what `entrant` has.
pub fn read_process(block: &Block<'_>, entrant: &mut Entrant) -> Result<(), Error> {
    // `isready` is sent only to an idle engine, where the three are the same.
    block.get("isready_sync_strategy").word("direct wait stop")?;
    check_mate_search(block)?;
    entrant.loading.overlay(block)?;
    let launch = &mut entrant.launch;
    launch.early_ponder = block.get("enable_early_ponder").flag()?.unwrap_or(launch.early_ponder);
    let affinity = block.get("cpu_affinity");
    if affinity.is_given() {
        let cpus = read_cpus(&affinity)?;
        if launch.program.ssh.is_some() && !cpus.is_empty() {
            return Err(affinity.error(tr!("affinity-over-ssh")));
        }
        for member in launch.council.iter_mut().flat_map(|council| &mut council.members) {
            member.engine.program.cpus.clone_from(&cpus);
        }
        launch.program.cpus = cpus;
    }
    Ok(())
}

/// They are for `go mate`, which no game sends.
fn check_mate_search(block: &Block<'_>) -> Result<(), Error> {
    block.get("mate_wait_for_bestmove").flag()?;
    let plies = block.get("mate_default_ply_limit").whole(1..=u32::MAX)?;
    let nodes = block.get("mate_default_node_limit").whole(1..=u64::MAX)?;
    let is_infinite = block.get("mate_default_infinite").flag()? == Some(true);
    if [plies.is_some(), nodes.is_some(), is_infinite].into_iter().filter(|&is_set| is_set).count() > 1 {
        let keys = "mate_default_ply_limit, mate_default_node_limit, mate_default_infinite";
        return Err(block.error(tr!("yaml-only-one", keys = keys)));
    }
    Ok(())
}

/// Numbers and ranges such as `0-3`, in a list or between commas.
fn read_cpus(block: &Block<'_>) -> Result<Vec<usize>, Error> {
    let mut cpus = Vec::new();
    for text in block.texts()? {
        for part in text.split(',').map(str::trim).filter(|part| !part.is_empty()) {
            let (first, last) = part.split_once('-').unwrap_or((part, part));
            match (first.trim().parse::<usize>(), last.trim().parse()) {
                (Ok(first), Ok(last @ ..=LAST_CPU)) if first <= last => cpus.extend(first..=last),
                _ => return Err(block.error(tr!("affinity-bad-range", text = part, last = LAST_CPU))),
            }
        }
    }
    cpus.sort_unstable();
    cpus.dedup();
    Ok(cpus)
}

/// The texts under whichever one of `keys` has any.
fn one_of(block: &Block<'_>, keys: &[&str]) -> Result<Vec<String>, Error> {
    let mut found = Vec::new();
    for key in keys {
        let texts = block.get(key).texts()?;
        let texts: Vec<_> =
            texts.iter().map(|text| text.trim().to_owned()).filter(|text| !text.is_empty()).collect();
        if !texts.is_empty() && !found.is_empty() {
            return Err(block.get(key).error(tr!("yaml-only-one", keys = keys.join(", "))));
        }
        found.extend(texts);
    }
    Ok(found)
}

impl LoadingLock {
    fn overlay(&mut self, block: &Block<'_>) -> Result<(), Error> {
        if let Some(key) = one_of(block, &["isready_lock_key", "isready_lock_template"])?.pop() {
            self.key = Some(key);
        }
        let products = one_of(
            block,
            &["isready_lock_check_key", "isready_lock_check_template", "isready_lock_check_templates"],
        )?;
        if !products.is_empty() {
            self.products = products;
        }
        self.ends_with_product =
            block.get("isready_lock_skip_if_exists").flag()?.unwrap_or(self.ends_with_product);
        Ok(())
    }
}
