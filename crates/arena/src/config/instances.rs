//! The machines that a config declares, and whether the parallel games fit them.

use komadai_core::tr;

use super::machine::Machine;
use super::placing::Place;

#[derive(Clone, Debug)]
pub struct Instance {
    pub name: String,
    pub slots: u32,
    pub max_engines: u32,
    /// The implicit local one is not, and its size is only advice.
    pub is_declared: bool,
    pub tags: Vec<String>,
    /// None if it is this one.
    pub machine: Option<Machine>,
}

/// The slots and the engines in use on each instance.
pub struct Load<'a> {
    instances: &'a [Instance],
    used: Vec<(u32, u32)>,
}

pub fn processors() -> u32 {
    std::thread::available_parallelism().map_or(1, |count| count.get().try_into().unwrap_or(u32::MAX))
}

impl Instance {
    /// The slots of a machine that does not say, until its worker tells its processors.
    pub const UNSIZED: u32 = 1 << 21;

    /// This machine, where no instance is declared.
    pub fn local() -> Self {
        Self {
            name: "local".into(),
            slots: processors(),
            max_engines: u32::MAX,
            is_declared: false,
            tags: Vec::new(),
            machine: None,
        }
    }
}

impl<'a> Load<'a> {
    pub fn new(instances: &'a [Instance]) -> Self {
        Self { instances, used: vec![(0, 0); instances.len()] }
    }

    /// Counts a game whose engines take `slots`, which is each one's [`Entrant::slots`](super::Entrant::slots).
    pub fn add(&mut self, place: Place, slots: [u32; 2]) {
        for (instance, slots) in place.into_iter().zip(slots) {
            let (used, engines) = &mut self.used[instance];
            *used += slots;
            *engines += 1;
        }
    }

    pub fn remove(&mut self, place: Place, slots: [u32; 2]) {
        for (instance, slots) in place.into_iter().zip(slots) {
            let (used, engines) = &mut self.used[instance];
            *used -= slots;
            *engines -= 1;
        }
    }

    /// The one of `places` that such a game would leave least full, and whether the game fits there.
    pub fn roomiest(
        &mut self,
        places: impl Iterator<Item = Place>,
        slots: [u32; 2],
    ) -> Option<(Place, bool)> {
        let weigh = |place: Place| {
            self.add(place, slots);
            let [first, second] = place.map(|index| {
                let Instance { slots, max_engines, .. } = &self.instances[index];
                let (used, engines) = self.used[index];
                (f64::from(used) / f64::from(*slots)).max(f64::from(engines) / f64::from(*max_engines))
            });
            self.remove(place, slots);
            (place, first.max(second))
        };
        places.map(weigh).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(place, fullness)| (place, fullness <= 1.0))
    }

    /// An instance that is asked for too much, with the slots and the engines that are asked of it.
    pub fn excess(&self) -> Option<(&'a Instance, (u32, u32))> {
        let mut loads = self.instances.iter().zip(self.used.iter().copied());
        loads.find(|(instance, (slots, engines))| *slots > instance.slots || *engines > instance.max_engines)
    }

    pub fn complaint(&self, parallel: usize) -> Option<String> {
        let (Instance { name, slots: has, max_engines, is_declared, .. }, (slots, engines)) =
            self.excess()?;
        Some(match (is_declared, slots > *has) {
            (false, _) => tr!("capacity-machine", count = parallel, slots = slots, has = has),
            (true, true) => tr!("capacity-slots", parallel = parallel, slots = slots, name = name, has = has),
            (true, false) => {
                tr!(
                    "capacity-engines",
                    parallel = parallel,
                    engines = engines,
                    name = name,
                    has = max_engines
                )
            }
        })
    }
}
