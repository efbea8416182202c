//! The workers of a run: which of them can take a game, and getting a lost one back.

use std::sync::Arc;
use std::time::Duration;

use komadai_core::tr;
use tokio::sync::mpsc::{self, UnboundedReceiver, UnboundedSender};
use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};

use super::cargo::{Cargo, Hashes};
use super::link::{Errand, Fault, Link};
use super::mirror::Mirror;
use super::wire::Host;
use crate::config::{Carrier, Instance, Load, Machine, Place};
use crate::run::director::on_thread;
use crate::run::roster::Hall;

/// A worker that is lost this often, without finishing a game in between, is given up. The waits double.
const MOST_LOSSES: u32 = 6;
const FIRST_WAIT: Duration = Duration::from_secs(1);

/// A longer wait in Slurm's queue is worth a remark.
const QUEUE_NOTICE: Duration = Duration::from_secs(15);

pub struct Fleet {
    hall: Arc<Hall>,
    /// With the sizes that their workers have told.
    instances: Vec<Instance>,
    states: Vec<State>,
    /// Whether each entrant may play on this machine.
    local: Vec<bool>,
    changes: UnboundedReceiver<(usize, State)>,
    closing: watch::Sender<bool>,
    keepers: JoinSet<()>,
}

enum State {
    Local,
    Awaited,
    Ready { errands: UnboundedSender<Errand>, processors: u32, most_engines: u32 },
    GivenUp(String),
}

/// Keeps one instance's worker at work.
struct Keeper {
    hall: Arc<Hall>,
    instance: usize,
    machine: Machine,
    /// Whether each entrant may play there.
    players: Vec<bool>,
    hashes: Arc<Hashes>,
    changes: UnboundedSender<(usize, State)>,
    /// None until it has been ready once.
    losses: Option<u32>,
    has_greeted: bool,
}

impl Fleet {
    /// Starts a worker on each remote instance that one of the games `due` may be played on.
    pub fn launch(hall: Arc<Hall>, due: impl Iterator<Item = usize>) -> Self {
        let config = hall.plan.config.clone();
        let mut players = vec![vec![false; config.entrants.len()]; config.instances.len()];
        for both in due.map(|index| config.schedule.games()[index].both()) {
            for place in config.places(both) {
                players[place[0]][both[0]] = true;
                players[place[1]][both[1]] = true;
            }
        }
        let (sender, changes) = mpsc::unbounded_channel();
        let hashes = Arc::<Hashes>::default();
        let closing = watch::Sender::new(false);
        let mut keepers = JoinSet::new();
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
                let hall = hall.clone();
                let hashes = hashes.clone();
                let changes = sender.clone();
                let keeper = Keeper {
                    hall,
                    instance,
                    machine,
                    players,
                    hashes,
                    changes,
                    losses: None,
                    has_greeted: false,
                };
                keepers.spawn(keeper.run(closing.subscribe()));
            }
        }
        Self { instances: config.instances.clone(), hall, states, local, changes, closing, keepers }
    }

    pub fn plays_here(&self, entrant: usize) -> bool {
        self.local[entrant]
    }

    /// Waits until a worker has come, or gone.
    pub async fn change(&mut self) -> Option<()> {
        let (index, state) = self.changes.recv().await?;
        if let State::Ready { processors, most_engines, .. } = state {
            let instance = &mut self.instances[index];
            instance.max_engines = instance.max_engines.min(most_engines.max(2));
            if instance.slots == Instance::UNSIZED {
                instance.slots = processors.max(2);
            }
        }
        self.states[index] = state;
        Some(())
    }

    fn places(&self, index: usize) -> impl Iterator<Item = Place> + Clone + '_ {
        let config = &self.hall.plan.config;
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
        let needs =
            |index: usize| self.hall.plan.config.schedule.games()[index].both().map(|player| slots[player]);
        let mut load = Load::new(&self.instances);
        let mut is_idle = true;
        for (index, place) in in_play {
            load.add(place, needs(index));
            is_idle = false;
        }
        let is_ready = |place: &Place| match &self.states[place[0]] {
            State::Local => true,
            State::Ready { errands, .. } => !errands.is_closed(),
            State::Awaited | State::GivenUp(_) => false,
        };
        let (place, fits) = load.roomiest(self.places(index).filter(is_ready), needs(index))?;
        let is_settled =
            |place: Place| is_ready(&place) || matches!(self.states[place[0]], State::GivenUp(_));
        (fits || !self.instances[place[0]].is_declared || (is_idle && self.places(index).all(is_settled)))
            .then_some(place)
    }

    /// Why the game at `index` can be played nowhere any more, if that is so.
    pub fn stranded(&self, index: usize) -> Option<String> {
        let cause = |place: Place| match &self.states[place[0]] {
            State::GivenUp(cause) => Some(cause),
            _ => None,
        };
        let causes: Vec<_> = self.places(index).map(cause).collect::<Option<_>>()?;
        Some(tr!("remote-stranded", cause = causes.first()?))
    }

    /// The way to play at `place`, if that is another machine.
    pub fn mirror(&self, [instance, _]: Place) -> Option<Mirror> {
        let State::Ready { errands, .. } = &self.states[instance] else { return None };
        Some(Mirror { hall: self.hall.clone(), instance, errands: errands.clone() })
    }

    pub async fn close(&mut self) {
        self.closing.send_replace(true);
        while self.keepers.join_next().await.is_some() {}
    }
}

impl Keeper {
    fn name(&self) -> &str {
        &self.hall.plan.config.instances[self.instance].name
    }

    fn announce(&self, state: State) {
        // The fleet outlives its keepers.
        let _ = self.changes.send((self.instance, state));
    }

    async fn run(mut self, mut closing: watch::Receiver<bool>) {
        loop {
            let (fault, remarks) = match Link::open(&self.machine) {
                Err(fault) => (Some(fault), String::new()),
                Ok(mut link) => {
                    self.has_greeted = false;
                    let fault = tokio::select! {
                        Err(fault) = self.serve(&mut link) => Some(fault),
                        _ = closing.wait_for(|&closing| closing) => None,
                    };
                    (fault, link.close(self.has_greeted).await)
                }
            };
            let (cause, losses) = match fault {
                None => return,
                Some(Fault::Unfit(cause)) => (cause, None),
                Some(Fault::Lost(cause)) => (cause + &remarks, self.losses.map(|losses| losses + 1)),
            };
            let Some(losses) = losses.filter(|&losses| losses < MOST_LOSSES) else {
                let message = tr!("remote-given-up", name = self.name(), cause = cause);
                self.hall.shown.warn(&message);
                return self.announce(State::GivenUp(message));
            };
            self.losses = Some(losses);
            self.hall.shown.warn(tr!("remote-lost", name = self.name(), cause = cause));
            if timeout(FIRST_WAIT * (1 << (losses - 1)), closing.wait_for(|&closing| closing)).await.is_ok() {
                return;
            }
        }
    }

    async fn greeting(&self, link: &mut Link) -> Result<Host, Fault> {
        let is_queued = matches!(self.machine.carrier, Carrier::Slurm(_));
        let patience =
            self.hall.plan.config.placing.allocation.or((!is_queued).then_some(self.machine.silence));
        let overdue = async {
            let Some(patience) = patience else {
                sleep(QUEUE_NOTICE).await;
                self.hall.shown.warn(tr!("remote-queued", name = self.name()));
                return std::future::pending().await;
            };
            sleep(patience).await;
            Fault::Lost(tr!("remote-silent", seconds = patience.as_secs_f64()))
        };
        tokio::select! {
            host = link.greeting() => host,
            fault = overdue => Err(fault),
        }
    }

    /// It ends only by failing.
    async fn serve(&mut self, link: &mut Link) -> Result<(), Fault> {
        let Host { home, platform, processors, most_engines } = self.greeting(link).await?;
        self.has_greeted = true;
        for (declared, found) in self.machine.platform.iter().zip(platform) {
            if let Some(declared) =
                declared.as_ref().filter(|declared| !declared.eq_ignore_ascii_case(&found))
            {
                return Err(Fault::Unfit(tr!("remote-platform", declared = declared, found = found)));
            }
        }
        let config = self.hall.plan.config.clone();
        let hashes = self.hashes.clone();
        let players = self.players.clone();
        let machine = self.machine.clone();
        link.deliver(on_thread(move || Cargo::pack(&config, &players, &machine, &home, &hashes)).await??)
            .await?;

        let (errands, mut inbox) = mpsc::unbounded_channel();
        self.announce(State::Ready { errands, processors, most_engines });
        let mut losses = self.losses.unwrap_or(0);
        let hear = |warning: Option<String>| match warning {
            Some(warning) => self.hall.shown.warn(format!("{}: {warning}", self.name())),
            None => losses = 0,
        };
        let fault = link.carry(&mut inbox, hear).await;
        self.losses = Some(losses);
        Err(fault)
    }
}
