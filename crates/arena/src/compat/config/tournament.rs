//! The top of a tournament's file, and its `tournament`, `system`, `logging`, `rating` and `dashboard` blocks.

use std::net::SocketAddr;
use std::time::Duration;

use komadai_core::stats::RunningElo;
use komadai_core::tr;
use komadai_runtime::config::Home;

use super::engines::{Context, settle_names};
use super::generate::{self, is_self_play};
use crate::Error;
use crate::compat::yaml::{Block, Document, Paths, read_seconds};
use crate::config::{
    Config, Entrant, Flip, GameRules, Instance, Layout, Logging, MOST_ENGINES, MOST_GAMES, ModeConfig,
    OpeningSet, Order, Placing, Test, TimeControl, TrainingOutput, Tuning, USUAL_PORT, loopback,
};

const MOST_PARALLEL: u32 = 1024;

/// How many games an SPRT may take if it is not told.
const SPRT_GAMES: u32 = 100_000;

/// The `system` block. A check is `None` if it is off, and otherwise tells whether it refuses.
struct System {
    handshake: Option<Duration>,
    path_check: Option<bool>,
    capacity_check: Option<bool>,
}

/// Checks the keys of the top of a document, and returns it with its `tournament` and `rules` blocks.
pub fn read_outline(document: &Document) -> Result<[Block<'_>; 3], Error> {
    let top = Block::top(document).keys(
        "experiment_name engines rules tournament sprt rating dashboard logging system openbench instances \
         output_dir log_level spsa generate records_output",
        "",
    )?;
    let tournament = top
        .get("tournament")
        .keys("scheduler games_per_pair seed num_parallel game_order engine_lifecycle baseline_count", "")?;
    let rules = top
        .get("rules")
        .keys("time_control initial_positions adjudication repetition_occurrences_to_draw impasse", "")?;
    Ok([top, tournament, rules])
}

/// The count that `tournament` gives as `name`, or `sprt` or `generate` under its own. If both do, they must agree.
fn count(
    top: &Block<'_>,
    [name, in_sprt, in_generate]: [&str; 3],
    most: u32,
    usual: u32,
) -> Result<u32, Error> {
    let own = top.get("tournament").get(name);
    let other =
        if is_self_play(top) { top.get("generate").get(in_generate) } else { top.get("sprt").get(in_sprt) };
    let given = other.whole(1..=most)?;
    match own.whole_or(1..=most, given.unwrap_or(usual))? {
        count if given.is_none_or(|given| given == count) => Ok(count),
        count => Err(other.error(tr!("sprt-count-differs", name = name, value = count))),
    }
}

pub fn games_per_pair(top: &Block<'_>) -> Result<u32, Error> {
    let usual = match top.get("sprt").is_given() {
        true => SPRT_GAMES,
        false if is_self_play(top) => 100,
        false => 4,
    };
    count(top, ["games_per_pair", "max_games", "games"], MOST_GAMES, usual)
}

/// The number that is given, or else as many games as are `fitting`, but no more than ShogiArena's four.
pub fn read_parallel(top: &Block<'_>, fitting: u32) -> Result<u32, Error> {
    let usual = fitting.clamp(1, 4);
    match top.get("spsa") {
        spsa if spsa.is_given() => spsa.get("num_parallel").whole_or(1..=MOST_PARALLEL, usual),
        _ => count(top, ["num_parallel"; 3], MOST_PARALLEL, usual),
    }
}

/// The place in `entries` of the engine that an SPRT tests, given each one's name.
pub fn tested_engine(top: &Block<'_>, entries: &[Block<'_>], names: &[&str]) -> Result<usize, Error> {
    let block = top.get("sprt").get("tested_engine");
    let marks = entries.iter().map(|entry| entry.get("tested").flag()).collect::<Result<Vec<_>, _>>()?;
    let Some(word) = block.text()? else {
        return Ok(marks.iter().position(|&mark| mark == Some(true)).unwrap_or(0));
    };
    let unknown = || {
        block.error(tr!(
            "yaml-unknown-word",
            word = word,
            suggestion = komadai_core::text::suggestion(&word, names)
        ))
    };
    names.iter().position(|&name| name == word).ok_or_else(unknown)
}

impl System {
    fn read(top: &Block<'_>) -> Result<Self, Error> {
        let block = top.get("system").keys(
            "engine_handshake_timeout resource_poll_interval resource_poll_max_interval path_preflight \
             resource_capacity_preflight instance_scheduling extras",
            "",
        )?;
        // These make no difference: a game starts as soon as there is room, and ShogiArena reads no extra either.
        read_seconds(&block.get("resource_poll_interval"))?;
        read_seconds(&block.get("resource_poll_max_interval"))?;
        block.get("extras").entries()?;
        let off = ("off", None);
        let warn = ("warn", Some(false));
        let error = ("error", Some(true));
        Ok(Self {
            handshake: read_seconds(&block.get("engine_handshake_timeout"))?,
            path_check: block.get("path_preflight").choice(&[off, warn, error])?,
            capacity_check: block.get("resource_capacity_preflight").choice(&[error, warn, off])?,
        })
    }
}

impl Logging {
    fn read(top: &Block<'_>) -> Result<Self, Error> {
        let block =
            top.get("logging").keys("usi_transcript usi_transcript_detail usi_transcript_max_bytes", "")?;
        let usual = Self::default();
        Ok(Self {
            transcripts: block.get("usi_transcript").flag_or(usual.transcripts)?,
            info: block
                .get("usi_transcript_detail")
                .choice(&[("commands", false), ("commands_and_info", true)])?,
            most_bytes: block
                .get("usi_transcript_max_bytes")
                .whole_or(4096..=1 << 30, usual.most_bytes as u32)? as usize,
            is_chatty: ["INFO", "DEBUG"]
                .contains(&top.get("log_level").word("INFO DEBUG WARNING ERROR CRITICAL")?),
        })
    }
}

fn refuse_openbench(top: &Block<'_>) -> Result<(), Error> {
    let openbench = top.get("openbench");
    if !openbench.entries()?.is_empty() && openbench.get("enabled").flag()? != Some(false) {
        openbench.refuse()?;
    }
    Ok(())
}

fn entrants(top: &Block<'_>, context: &Context<'_>, instances: &[Instance]) -> Result<Vec<Entrant>, Error> {
    let entries = top.get("engines").items();
    let is_test = top.get("sprt").is_given() && !is_self_play(top);
    if is_test && entries.len() != 2 {
        return Err(top.get("engines").error(tr!("entrants-sprt")));
    }
    let is_tuning = top.get("spsa").is_given();
    if is_tuning && entries.len() != 1 {
        return Err(top.get("engines").error(tr!("spsa-one-engine")));
    }
    if is_self_play(top) && entries.len() != 1 {
        return Err(top.get("engines").error(tr!("generate-one-engine")));
    }
    if !is_tuning && !is_self_play(top) && !(2..=MOST_ENGINES).contains(&entries.len()) {
        return Err(top.get("engines").error(tr!("entrants-count", most = MOST_ENGINES)));
    }
    let read =
        |entry| Ok(Entrant { instance: Instance::of_entry(instances, entry)?, ..context.entrant(entry)? });
    // Every entry is read, for its refused keys, even if an earlier one has failed.
    let entrants: Vec<_> = entries.iter().map(read).collect();
    let mut entrants = entrants.into_iter().collect::<Result<Vec<_>, Error>>()?;
    settle_names(&mut entrants, &entries)?;
    if is_test {
        let index = tested_engine(top, &entries, &entrants.iter().map(Entrant::name).collect::<Vec<_>>())?;
        entrants.swap(0, index);
        top.get("sprt").get("tested_engine").fill(entrants[0].name());
    }
    Ok(entrants)
}

fn layout(top: &Block<'_>, engines: usize, flip: Flip) -> Result<Layout, Error> {
    let block = top.get("tournament");
    let baselines = block.get("baseline_count").whole_or(1..=u32::MAX, 1)? as usize;
    let is_gauntlet =
        !is_self_play(top) && block.get("scheduler").word("round_robin gauntlet selfplay")? == "gauntlet";
    let baselines = is_gauntlet.then(|| baselines.min(engines - 1));
    let order = block.get("game_order").choice(&[
        ("auto", if flip == Flip::PairBoth { Order::Pairwise } else { Order::Interleave }),
        ("pairwise", Order::Pairwise),
        ("interleave", Order::Interleave),
        ("shuffle", Order::Shuffle),
    ])?;
    let read_seed = |block: Block<'_>| block.get("seed").whole(i64::MIN..=i64::MAX);
    let seed = read_seed(top.get("generate"))?.or(read_seed(block.clone())?).unwrap_or(42);
    block.get("seed").fill(seed);
    Ok(Layout { engines, baselines, games_per_pair: games_per_pair(top)?, order, seed })
}

impl Config {
    pub fn read(document: &Document, home: &Home) -> Result<Self, Error> {
        document.gathering(|| Self::read_blocks(document, home))
    }

    fn read_blocks(document: &Document, home: &Home) -> Result<Self, Error> {
        let [top, tournament, rules] = read_outline(document)?;
        refuse_openbench(&top)?;
        let mut paths = Paths::new(home.data.clone())?;
        paths.output = paths.read(&top.get("output_dir"))?.unwrap_or(paths.output);
        let system = System::read(&top)?;
        let game_rules = GameRules::read(&rules)?;
        let time_control = TimeControl::default().overlaid(&rules.get("time_control"))?;
        let test = top.get("sprt").is_given().then(|| Test::read(&top.get("sprt"))).transpose()?;
        let running_elo = read_rating(&top.get("rating"))?;
        let logging = Logging::read(&top)?;
        let dashboard = read_dashboard(&top.get("dashboard"))?;
        let (placing, instances) = Placing::read(&top, &paths)?;
        let context = Context { home, paths: &paths, time_control, handshake: system.handshake };
        let mut entrants = entrants(&top, &context, &instances)?;
        let tuning =
            top.get("spsa").is_given().then(|| Tuning::read(&top, &paths, &mut entrants)).transpose()?;
        let mut openings = OpeningSet::read(&rules.get("initial_positions"), &paths, &game_rules)?;
        if is_self_play(&top) {
            generate::arrange(&top, &mut entrants, &mut openings)?;
        }
        let layout = tuning
            .as_ref()
            .map_or_else(|| layout(&top, entrants.len(), openings.flip), |tuning| Ok(tuning.layout()))?;
        let flip = openings.flip;
        let plain = Self::new(entrants, game_rules, openings, &layout)
            .map_err(|cause| tournament.get("games_per_pair").error(cause))?;
        if let Some(test) = &test {
            test.check(&top.get("sprt"), layout.games_per_pair, flip == Flip::PairBoth)?;
        }
        placing.check(&instances, &plain.entrants).map_err(|cause| top.get("engines").error(cause))?;
        let mut config = Self {
            name: top.get("experiment_name").text()?,
            mode: test.map_or(ModeConfig::Tournament, ModeConfig::Sprt),
            is_parallel_given: ["tournament", "sprt", "spsa", "generate"]
                .iter()
                .any(|block| top.get(block).get("num_parallel").is_given()),
            checks_capacity: system.capacity_check.is_some(),
            reuses_engines: tournament
                .get("engine_lifecycle")
                .choice(&[("reuse", true), ("per_game", false)])?,
            running_elo,
            logging,
            training: TrainingOutput::read(&top, &paths)?,
            dashboard,
            output: paths.output,
            instances,
            placing,
            ..plain
        };
        config.parallel = read_parallel(&top, config.fitting_games())? as usize;
        if is_self_play(&top) {
            config.mode = ModeConfig::Generate;
            config.schedule.keep_sides();
            // The resolved config says it all in `tournament`.
            top.get("generate").fill(serde_json::Value::Null);
            tournament.get("scheduler").fill("selfplay");
        }
        if let Some(tuning) = tuning {
            config.tune(tuning).map_err(|cause| top.get("spsa").get("space").error(cause))?;
        }
        config.preflight(&top, &system)?;
        Ok(config)
    }

    fn preflight(&mut self, top: &Block<'_>, system: &System) -> Result<(), Error> {
        let mut complaints = Vec::new();
        if let Some(refuses) = system.path_check {
            for entrant in &self.entrants {
                for path in entrant.missing_files() {
                    let complaint =
                        tr!("entrant-missing-file", engine = entrant.name(), path = path.display());
                    complaints.push((refuses, top.get("system").get("path_preflight"), complaint));
                }
            }
        }
        if let Some((refuses, complaint)) =
            system.capacity_check.and_then(|refuses| Some((refuses, self.overload()?)))
        {
            let key = top.get("tournament").get("num_parallel");
            complaints.push((refuses && self.instances[0].is_declared, key, complaint));
        }
        if let Some(complaint) = self.lack_of_files() {
            complaints.push((true, top.get("tournament").get("num_parallel"), complaint));
        }
        for (refuses, block, complaint) in complaints {
            if refuses {
                return Err(block.error(complaint));
            }
            self.warnings.push(complaint);
        }
        Ok(())
    }
}

/// The address that a config's `dashboard` block asks for, unless it is off.
fn read_dashboard(block: &Block<'_>) -> Result<Option<SocketAddr>, Error> {
    let block = block.clone().keys("enabled api_port api_host", "")?;
    let port = block.get("api_port").whole(0..=u16::MAX)?.unwrap_or(USUAL_PORT);
    let host = block.get("api_host").text()?.unwrap_or("localhost".into());
    let host = loopback(&host).ok_or_else(|| block.get("api_host").error(tr!("dashboard-not-loopback")))?;
    Ok(block.get("enabled").flag()?.unwrap_or(block.is_given()).then_some((host, port).into()))
}

pub fn read_rating(block: &Block<'_>) -> Result<RunningElo, Error> {
    let block = block.clone().keys("initial k_factor", "")?;
    let usual = RunningElo::default();
    let initial = block.get("initial").real_or(usual.initial)?;
    Ok(RunningElo { initial, k_factor: block.get("k_factor").real_or(usual.k_factor)? })
}
