//! `networks`: the neural networks that the built-in engine can evaluate with.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use clap::value_parser;
use serde_json::{Value, json};

use super::arguments::PositionArg;
use super::runner::{Runner, TICK};
use super::{print, remark};
use crate::config::{EngineList, Home, InstalledNetwork, NO_NETWORK, NetworkList};
use crate::networks::{self, Catalogue, InstallError, Order, Published, Source};
use crate::search::nnue::Network;
use crate::tr;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    #[command(about = tr!("cli-networks-list"))]
    List,
    #[command(about = tr!("cli-networks-get"))]
    Get {
        #[arg(help = tr!("cli-networks-listed-name"))]
        name: String,
    },
    #[command(about = tr!("cli-networks-add"))]
    Add {
        #[arg(help = tr!("cli-networks-source"))]
        path: PathBuf,
        #[arg(long, help = tr!("cli-networks-new-name"))]
        name: Option<String>,
        #[arg(long, value_name = "N", value_parser = value_parser!(i32).range(1..=128), help = tr!("cli-networks-scale"))]
        fv_scale: Option<i32>,
    },
    #[command(about = tr!("cli-networks-use"))]
    Use {
        #[arg(help = tr!("cli-networks-name-or-none"))]
        name: String,
    },
    #[command(about = tr!("cli-networks-remove"))]
    Remove {
        #[arg(help = tr!("cli-networks-listed-name"))]
        name: String,
    },
    #[command(about = tr!("cli-networks-show"))]
    Show {
        #[arg(help = tr!("cli-networks-path"))]
        path: PathBuf,
        #[command(flatten)]
        position: PositionArg,
    },
}

impl Command {
    pub fn run(self, json: bool) -> Result<()> {
        if let Self::Show { path, position } = &self {
            return show(path, position, json);
        }
        let home = Home::find()?;
        let catalogue: Catalogue = home.load()?;
        match self {
            Self::List | Self::Show { .. } => {}
            Self::Get { name } => {
                let published = catalogue.get(&name).with_context(|| {
                    let known: Vec<_> = catalogue.0.iter().map(|network| &*network.name).collect();
                    tr!("networks-not-published", name = name, known = known.join(", "))
                })?;
                remark(format!("{} ({})", published.title, published.terms()));
                install(&home, &catalogue, Source::Published(published.clone().into()).into())?;
            }
            Self::Add { path, name, fv_scale } => {
                install(&home, &catalogue, Order { name, fv_scale, ..Source::Path(path).into() })?;
            }
            Self::Use { name } => _ = home.update_networks(|list| list.put_in_use(&name))?,
            Self::Remove { name } => _ = home.update_networks(|list| list.remove(&name))?,
        }
        let list: NetworkList = home.load()?;
        if json { print(as_json(&list, &catalogue)) } else { print(as_text(&home, &list, &catalogue)) }
    }
}

fn show(path: &Path, position: &PositionArg, json: bool) -> Result<()> {
    let game = position.history()?;
    let network = Network::open(path)?;
    let sum = network.sum(game.position()).with_context(|| tr!("networks-needs-kings"))?;
    let shape = network.shape().to_string();
    if json {
        return print(json!({ "shape": shape, "sum": sum, "fv_scale": network.scale() }));
    }
    print(tr!("networks-shown", shape = shape, sum = sum, scale = network.scale()))
}

fn install(home: &Home, catalogue: &Catalogue, order: Order) -> Result<()> {
    let runner = Runner::start(home, None)?;
    let mut installation = runner.service.install_network(order);
    let result = loop {
        if let Some(result) = installation.result.wait(TICK) {
            break result;
        }
        runner.progress.set_message(installation.stage().text());
        if runner.catch_up(&[]) {
            installation.cancel();
        }
    };
    drop(runner);
    let error = match result {
        Ok(installed) => {
            remark(installed.news());
            return Ok(());
        }
        Err(error) => error,
    };
    let mut message = tr!("networks-failed", title = installation.order.title(), cause = error);
    if let (Source::Published(failed), InstallError::Network(_)) = (&installation.order.source, error)
        && let Some(next) = catalogue.after(&failed.name, &home.load()?)
    {
        message.push('\n');
        message += &tr!("networks-try-next", title = next.title, terms = next.terms(), name = next.name);
    }
    Err(anyhow!(message))
}

/// The catalogue's networks in its order, and then the user's own.
fn as_json(list: &NetworkList, catalogue: &Catalogue) -> Value {
    let installed = |network: &InstalledNetwork| {
        json!({
            "name": network.name,
            "shape": network.shape,
            "installed": network.path.is_file(),
            "in_use": list.in_use() == Some(network),
            "title": network.title,
            "fv_scale": network.fv_scale,
            "path": network.path.to_string_lossy(),
        })
    };
    let published = |network: &Published| {
        let mut row = network.installed(list).map(installed).unwrap_or_else(|| {
            json!({
                "name": network.name,
                "shape": network.shape,
                "installed": false,
                "in_use": false,
                "title": network.title,
                "fv_scale": network.fv_scale,
                "path": null,
            })
        });
        row["author"] = json!(network.author);
        row["licence"] = json!(network.licence);
        row["megabytes"] = json!(network.megabytes);
        row["untried"] = json!(network.untried);
        row
    };
    let own = list.installed.iter().filter(|network| catalogue.get(&network.name).is_none());
    catalogue.0.iter().map(published).chain(own.map(installed)).collect()
}

fn as_text(home: &Home, list: &NetworkList, catalogue: &Catalogue) -> String {
    let row = |is_in_use: bool, name: &str, shape: &str, about: String| {
        format!("{} {name:<17} {shape:<29} {about}", if is_in_use { '*' } else { ' ' })
    };
    let mut rows = vec![row(list.in_use().is_none(), NO_NETWORK, "", tr!("networks-hand-made"))];
    for network in &list.installed {
        let state = if network.path.is_file() {
            tr!("networks-installed-row", scale = network.fv_scale)
        } else {
            tr!("networks-missing-row")
        };
        rows.push(row(list.in_use() == Some(network), &network.name, &network.shape, state));
    }
    for network in catalogue.not_installed(list) {
        rows.push(row(
            false,
            &network.name,
            &network.shape,
            format!("{}: {}", network.title, network.terms()),
        ));
    }
    // A list of engines that cannot be read is for `engines` to tell of.
    for network in networks::of_engines(&home.load::<EngineList>().unwrap_or_default()) {
        let scale = network.fv_scale.map(|scale| format!(" --fv-scale {scale}")).unwrap_or_default();
        rows.push(
            tr!("networks-engine-row", engine = network.engine, path = network.path.display()) + &scale,
        );
    }
    rows.join("\n")
}
