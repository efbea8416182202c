//! How many games fit at once: by the instances' slots, this computer's processors and its open files.

use std::collections::VecDeque;

use komadai_core::tr;
use komadai_core::usi::Identity;
use komadai_runtime::config::Launch;
use komadai_runtime::engine::most_engines;

use super::entrant::Entrant;
use super::instances::Load;
use super::tournament::Config;

/// How many engines may wait for a later game, besides one for each seat.
pub const SPARE_ENGINES: usize = 16;

/// The processors that a game keeps busy: without pondering, only one side thinks at a time.
fn processors_of_game([first, second]: [&Entrant; 2]) -> u32 {
    if first.ponders() || second.ponders() {
        first.threads() + second.threads()
    } else {
        first.threads().max(second.threads())
    }
}

impl Config {
    /// How many of the heaviest games fit at once.
    pub(crate) fn fitting_games(&self) -> u32 {
        let of_game = |entrant| {
            if self.instances[0].is_declared {
                2 * Entrant::slots(entrant)
            } else {
                self.most_processors(entrant)
            }
        };
        let heaviest = self.entrants.iter().map(of_game).max().unwrap_or(1);
        let games = self.placing.open().iter().map(|&open| self.instances[open].slots / heaviest);
        games.fold(0, u32::saturating_add).max(1)
    }

    /// The processors of the heaviest game that `entrant` could play.
    fn most_processors(&self, entrant: &Entrant) -> u32 {
        let others = self.entrants.iter().filter(|&other| !std::ptr::eq(other, entrant));
        others.map(|other| processors_of_game([entrant, other])).max().unwrap_or(1)
    }

    /// What is wrong, if some games that follow one another do not fit their instances together.
    pub(crate) fn overload(&self) -> Option<String> {
        let games = self.schedule.games();
        let slots = self.slots();
        let count = self.entrants.len();
        let needs_of = |pair: usize| match [pair / count, pair % count] {
            players if self.instances[0].is_declared => players.map(|player| slots[player]),
            players => [processors_of_game(players.map(|player| &self.entrants[player])), 0],
        };
        let needs_of_pairs: Vec<_> = (0..count * count).map(needs_of).collect();
        let mut load = Load::new(&self.instances);
        let mut in_play = VecDeque::new();
        games.iter().enumerate().find_map(|(index, game)| {
            if in_play.len() == self.parallel
                && let Some((place, needs)) = in_play.pop_front()
            {
                load.remove(place, needs);
            }
            let [black, white] = game.both();
            let needs = needs_of_pairs[black * count + white];
            let (place, _) = load.roomiest(self.places(game.both()), needs)?;
            load.add(place, needs);
            in_play.push_back((place, needs));
            load.complaint(self.parallel).filter(|_| index + 1 >= self.parallel.min(games.len()))
        })
    }

    /// How many entrants' processes the open files allow, if each is as large as the largest council.
    fn most_seats(&self) -> usize {
        let councils = self.entrants.iter().filter_map(|entrant| entrant.launch.council.as_ref());
        let links = self.instances.iter().filter(|instance| instance.machine.is_some()).count();
        most_engines().saturating_sub(links)
            / councils.map(|council| council.members.len()).max().unwrap_or(1)
    }

    /// How many engines play on this computer at most.
    fn local_seats(&self) -> usize {
        let local = self.instances.iter().filter(|instance| instance.machine.is_none());
        let room = local.map(|instance| instance.max_engines).fold(0, u32::saturating_add);
        (2 * self.parallel.min(self.schedule.games().len())).min(room as usize)
    }

    /// What is wrong, if the engines in play need more open files than the system allows.
    pub(crate) fn lack_of_files(&self) -> Option<String> {
        let most = self.most_seats();
        (self.local_seats() > most).then(|| tr!("capacity-files", parallel = self.parallel, most = most / 2))
    }

    /// How many engines may be running on this computer, in play and idle together.
    pub fn most_running(&self) -> usize {
        (self.local_seats() + SPARE_ENGINES).min(self.most_seats())
    }

    /// Counts the defaults of what the programs have declared, which `identity_of` tells. Returns a warning
    /// that those call for.
    pub fn count_defaults(&mut self, identity_of: impl Fn(&Launch) -> Option<Identity>) -> Option<String> {
        let threads = |config: &Self| config.entrants.iter().map(Entrant::threads).collect::<Vec<_>>();
        let reckoned = threads(self);
        let warned = self.overload();
        let identify = |launch: &mut Launch| launch.identity = identity_of(launch).or(launch.identity.take());
        for Entrant { launch, .. } in &mut self.entrants {
            identify(launch);
            for member in launch.council.iter_mut().flat_map(|council| &mut council.members) {
                identify(&mut member.engine);
            }
        }
        if threads(self) == reckoned {
            return None;
        }
        if !self.is_parallel_given {
            self.parallel = self.parallel.min(self.fitting_games() as usize);
        }
        self.overload().filter(|_| self.checks_capacity && warned.is_none())
    }
}
