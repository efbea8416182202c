//! The workers of a run: which of them can take a game, and getting a lost one back.

use std::sync::Arc;
use std::time::Duration;

use komadai_core::tr;
use komadai_runtime::config::{Launch, Ssh};
use tokio::sync::mpsc::{self, UnboundedReceiver, UnboundedSender};
use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};

use super::connection::{Connection, Fault, LastOutput, Outgoing, WorkerNotice};
use super::game::WorkerHandle;
use super::upload::{FileHashes, Upload};
use super::wire::{HostInfo, RemoteEntrant};
use crate::config::{Config, Entrant, Instance, Load, Machine, Place, Transport};
use crate::error::on_thread;
use crate::game::IncidentReport;
use crate::play::{EngineProcess, Launcher, Warn};

/// A worker that is lost this often, without finishing a game in between, is given up. The waits double.
const MOST_LOSSES: u32 = 6;
const FIRST_WAIT: Duration = Duration::from_secs(1);

/// A longer wait in Slurm's queue is worth a remark.
const QUEUE_NOTICE: Duration = Duration::from_secs(15);

pub struct Workers {
    config: Arc<Config>,
    /// With the sizes that their workers have told.
    instances: Vec<Instance>,
    states: Vec<State>,
    /// Whether each entrant may play on this machine.
    local: Vec<bool>,
    changes: UnboundedReceiver<WorkerEvent>,
    closing: watch::Sender<bool>,
    supervisors: JoinSet<()>,
}

enum State {
    Local,
    Awaited,
    Ready {
        calls: UnboundedSender<Outgoing>,
        processors: u32,
        most_engines: u32,
        entrants: Vec<Option<Arc<Entrant>>>,
    },
    GivenUp(String),
}

enum WorkerEvent {
    /// The worker of this instance has come, or is given up.
    Changed(usize, State),
    Incidents(Vec<IncidentReport>),
}

/// Keeps one instance's worker at work.
struct Supervisor {
    config: Arc<Config>,
    warn: Warn,
    instance: usize,
    machine: Machine,
    /// Whether each entrant may play there.
    players: Vec<bool>,
    hashes: Arc<FileHashes>,
    changes: UnboundedSender<WorkerEvent>,
    /// None until it has been ready once.
    losses: Option<u32>,
    has_greeted: bool,
}

impl Workers {
    /// Starts a worker on each remote instance that one of the games `due` may be played on.
    pub fn launch(config: Arc<Config>, warn: Warn, due: impl Iterator<Item = usize>) -> Self {
        let mut players = vec![vec![false; config.entrants.len()]; config.instances.len()];
        for both in due.map(|index| config.schedule.games()[index].both()) {
            for place in config.places(both) {
                players[place[0]][both[0]] = true;
                players[place[1]][both[1]] = true;
            }
        }
        let (sender, changes) = mpsc::unbounded_channel();
        let hashes = Arc::<FileHashes>::default();
        let closing = watch::Sender::new(false);
        let mut supervisors = JoinSet::new();
        let mut states = Vec::new();
        let mut local = vec![false; config.entrants.len()];
        for (instance, players) in players.into_iter().enumerate() {
            let Some(machine) = config.instances[instance].machine.clone() else {
                for (local, plays) in local.iter_mut().zip(players) {
                    *local |= plays;
                }
                states.push(State::Local);
                continue;
            };
            states.push(State::Awaited);
            if players.contains(&true) {
                let supervisor = Supervisor {
                    config: config.clone(),
                    warn: warn.clone(),
                    instance,
                    machine,
                    players,
                    hashes: hashes.clone(),
                    changes: sender.clone(),
                    losses: None,
                    has_greeted: false,
                };
                supervisors.spawn(supervisor.run(closing.subscribe()));
            }
        }
        Self { instances: config.instances.clone(), config, states, local, changes, closing, supervisors }
    }

    pub fn plays_here(&self, entrant: usize) -> bool {
        self.local[entrant]
    }

    /// Waits until a worker has come or gone, or tells of incidents outside any game, which it returns.
    pub async fn next_event(&mut self) -> Option<Vec<IncidentReport>> {
        let (index, state) = match self.changes.recv().await? {
            WorkerEvent::Changed(index, state) => (index, state),
            WorkerEvent::Incidents(reports) => return Some(reports),
        };
        if let State::Ready { processors, most_engines, .. } = state {
            let instance = &mut self.instances[index];
            instance.max_engines = instance.max_engines.min(most_engines.max(2));
            if instance.slots == Instance::UNSIZED {
                instance.slots = processors.max(2);
            }
        }
        self.states[index] = state;
        Some(Vec::new())
    }

    fn places(&self, index: usize) -> impl Iterator<Item = Place> + Clone + '_ {
        let config = &self.config;
        config.places(config.schedule.games()[index].both())
    }

    /// Where the game at `index` can be played beside the games `in_play`, whose entrants take `slots`.
    /// With nothing in play and no worker to wait for, a game fits however large it is.
    pub fn place(
        &self,
        index: usize,
        in_play: impl Iterator<Item = (usize, Place)>,
        slots: &[u32],
    ) -> Option<Place> {
        let needs = |index: usize| self.config.schedule.games()[index].both().map(|player| slots[player]);
        let mut load = Load::new(&self.instances);
        let mut is_idle = true;
        for (index, place) in in_play {
            load.add(place, needs(index));
            is_idle = false;
        }
        let is_there = |&instance: &usize| match &self.states[instance] {
            State::Local => true,
            State::Ready { calls, .. } => !calls.is_closed(),
            State::Awaited | State::GivenUp(_) => false,
        };
        let is_ready = |place: &Place| place.iter().all(is_there);
        let (place, fits) = load.roomiest(self.places(index).filter(is_ready), needs(index))?;
        let is_settled = |place: Place| is_ready(&place) || self.why_given_up(place).is_some();
        (fits || !self.instances[place[0]].is_declared || (is_idle && self.places(index).all(is_settled)))
            .then_some(place)
    }

    /// Why the game at `index` can be played nowhere any more, if that is so.
    pub fn stranded(&self, index: usize) -> Option<String> {
        let causes: Vec<_> =
            self.places(index).map(|place| self.why_given_up(place)).collect::<Option<_>>()?;
        Some(tr!("remote-stranded", cause = causes.first()?))
    }

    fn why_given_up(&self, place: Place) -> Option<&String> {
        place.iter().find_map(|&instance| match &self.states[instance] {
            State::GivenUp(cause) => Some(cause),
            _ => None,
        })
    }

    /// The way to play at `place`, if that is all on one other machine.
    pub fn handle(&self, [instance, other]: Place) -> Option<WorkerHandle> {
        let State::Ready { calls, .. } = &self.states[instance] else { return None };
        (instance == other)
            .then(|| WorkerHandle { name: self.instances[instance].name.clone(), calls: calls.clone() })
    }

    /// A new engine of `entrant` on `instance`, for a game that is refereed here.
    pub fn process(&self, launcher: &Launcher, entrant: usize, instance: usize) -> EngineProcess {
        if let State::Ready { entrants, .. } = &self.states[instance]
            && let (Some(there), Some(worker)) = (&entrants[entrant], self.handle([instance; 2]))
        {
            return launcher.relayed(entrant, there.clone(), worker.relay(entrant));
        }
        launcher.process(entrant)
    }

    /// Ends the workers, and returns the incidents that showed as their engines quit.
    pub async fn close(&mut self) -> Vec<IncidentReport> {
        self.closing.send_replace(true);
        while self.supervisors.join_next().await.is_some() {}
        let mut incidents = Vec::new();
        while let Ok(event) = self.changes.try_recv() {
            if let WorkerEvent::Incidents(reports) = event {
                incidents.extend(reports);
            }
        }
        incidents
    }
}

impl Supervisor {
    fn name(&self) -> &str {
        &self.config.instances[self.instance].name
    }

    fn announce(&self, state: State) {
        // The receiver outlives every supervisor.
        let _ = self.changes.send(WorkerEvent::Changed(self.instance, state));
    }

    /// Passes on those of `reports` that are about an engine that plays there.
    fn report(&self, mut reports: Vec<IncidentReport>) {
        reports.retain(|report| self.players.get(report.incident.engine) == Some(&true));
        if !reports.is_empty() {
            let _ = self.changes.send(WorkerEvent::Incidents(reports));
        }
    }

    async fn run(mut self, mut closing: watch::Receiver<bool>) {
        loop {
            let (fault, output) = match Connection::open(&self.machine) {
                Err(fault) => (Some(fault), LastOutput::default()),
                Ok(mut connection) => {
                    self.has_greeted = false;
                    let fault = tokio::select! {
                        Err(fault) = self.serve(&mut connection) => Some(fault),
                        _ = closing.wait_for(|&closing| closing) => None,
                    };
                    (fault, connection.close(self.has_greeted).await)
                }
            };
            let (cause, losses) = match fault {
                // When a worker is lost its engines may be killed with it, which is no fault of theirs.
                None => return self.report(output.incidents),
                Some(Fault::Unfit(cause)) => (cause, None),
                Some(Fault::Lost(cause)) => (cause + &output.stderr, self.losses.map(|losses| losses + 1)),
            };
            let Some(losses) = losses.filter(|&losses| losses < MOST_LOSSES) else {
                let message = tr!("remote-given-up", name = self.name(), cause = cause);
                (self.warn)(message.clone());
                return self.announce(State::GivenUp(message));
            };
            self.losses = Some(losses);
            (self.warn)(tr!("remote-lost", name = self.name(), cause = cause));
            if timeout(FIRST_WAIT * (1 << (losses - 1)), closing.wait_for(|&closing| closing)).await.is_ok() {
                return;
            }
        }
    }

    async fn greeting(&self, connection: &mut Connection) -> Result<HostInfo, Fault> {
        let is_queued = matches!(self.machine.transport, Transport::Slurm(_));
        let patience = self.config.placing.allocation.or((!is_queued).then_some(self.machine.silence));
        let overdue = async {
            let Some(patience) = patience else {
                sleep(QUEUE_NOTICE).await;
                (self.warn)(tr!("remote-queued", name = self.name()));
                return std::future::pending().await;
            };
            sleep(patience).await;
            Fault::Lost(tr!("remote-silent", seconds = patience.as_secs_f64()))
        };
        tokio::select! {
            host = connection.greeting() => host,
            fault = overdue => Err(fault),
        }
    }

    /// The entrant whose process runs `there`, and whose book is read here.
    fn as_seen_from_here(&self, here: &Entrant, there: &RemoteEntrant) -> Entrant {
        let mut launch = Launch { book: here.launch.book.clone(), ..there.launch.clone() };
        launch.program.ssh.get_or_insert_with(|| Ssh { host: self.name().to_owned(), args: Vec::new() });
        Entrant { launch, options: there.options.clone(), ..here.clone() }
    }

    /// It ends only by failing.
    async fn serve(&mut self, connection: &mut Connection) -> Result<(), Fault> {
        let HostInfo { home, platform, processors, most_engines } = self.greeting(connection).await?;
        self.has_greeted = true;
        for (declared, found) in self.machine.platform.iter().zip(platform) {
            if let Some(declared) =
                declared.as_ref().filter(|declared| !declared.eq_ignore_ascii_case(&found))
            {
                return Err(Fault::Unfit(tr!("remote-platform", declared = declared, found = found)));
            }
        }
        let config = self.config.clone();
        let hashes = self.hashes.clone();
        let players = self.players.clone();
        let machine = self.machine.clone();
        let upload = on_thread(move || Upload::pack(&config, &players, &machine, &home, &hashes)).await??;
        let entries = self.config.entrants.iter().zip(&upload.setup.entries);
        let entrants = entries
            .map(|(here, there)| Some(Arc::new(self.as_seen_from_here(here, there.as_ref()?))))
            .collect();
        connection.deliver(upload).await?;

        let (calls, mut inbox) = mpsc::unbounded_channel();
        self.announce(State::Ready { calls, processors, most_engines, entrants });
        let mut losses = self.losses.unwrap_or(0);
        let notify = |notice| match notice {
            WorkerNotice::Warning(warning) => (self.warn)(format!("{}: {warning}", self.name())),
            WorkerNotice::Incidents(reports) => self.report(reports),
            WorkerNotice::GameFinished => losses = 0,
        };
        let fault = connection.carry(&mut inbox, notify).await;
        self.losses = Some(losses);
        Err(fault)
    }
}
