//! The machines that a config declares, and whether the parallel games fit them.

use std::path::Path;

use komadai_core::text::suggestion;
use komadai_core::tr;

use super::block::Block;
use super::document::Document;
use super::machine::{KEYS, Machine};
use super::paths::Paths;
use super::placing::Place;
use crate::Error;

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

    /// Unless an instance says, its files are in place if `preplaced`.
    pub fn read_all(block: &Block<'_>, paths: &Paths, preplaced: bool) -> Result<Vec<Self>, Error> {
        let mut instances: Vec<Self> = Vec::new();
        for item in block.items() {
            for instance in Self::read(&paths.file(&item)?, paths, preplaced)? {
                if instances.iter().any(|earlier| earlier.name == instance.name) {
                    return Err(item.error(tr!("entrant-name-taken", name = instance.name)));
                }
                instances.push(instance);
            }
        }
        if instances.is_empty() {
            let name = "local".into();
            let slots = processors();
            let tags = Vec::new();
            instances.push(Self {
                name,
                slots,
                max_engines: u32::MAX,
                is_declared: false,
                tags,
                machine: None,
            });
        }
        Ok(instances)
    }

    /// A file with several hosts or jobs declares an instance for each.
    fn read(path: &Path, paths: &Paths, preplaced: bool) -> Result<Vec<Self>, Error> {
        let document = Document::load(path)?;
        let known =
            format!("name type slots max_engines tags operating_system architecture {}", KEYS.join(" "));
        let top = Block::top(&document).keys(&known, "should_install_requirements")?;
        let kind = top.get("type").word("local ssh slurm")?;
        let others = KEYS
            .iter()
            .zip([kind == "local", kind != "ssh", kind != "slurm"])
            .filter(|&(_, is_other)| is_other);
        // ShogiArena writes the keys of SSH into a local instance's file too, with their defaults.
        let is_usual =
            |block: &Block<'_>| ["null", "[]", "22", "true", "\"\""].contains(&&*block.meaning().to_string());
        if let Some(key) =
            others.flat_map(|(keys, _)| keys.split(' ')).map(|key| top.get(key)).find(|key| !is_usual(key))
        {
            return Err(key.error(tr!("instance-wrong-type", kind = kind)));
        }
        let stem = || path.file_stem().unwrap_or_default().display().to_string();
        let name = top.get("name").text()?.unwrap_or_else(stem);
        let usual = if kind == "local" { processors() } else { Self::UNSIZED };
        let slots = top.get("slots").whole_or(1..=1 << 20, usual)?;
        let max_engines = top.get("max_engines").whole_or(1..=1 << 20, slots)?;
        let local = Self {
            name,
            slots,
            max_engines,
            is_declared: true,
            tags: top.get("tags").texts()?,
            machine: None,
        };
        if kind == "local" {
            return Ok(vec![local]);
        }
        let machines = Machine::read_all(&top, kind == "ssh", paths, preplaced)?;
        let is_numbered = machines.len() > 1 || !top.get("hosts").items().is_empty();
        let instance = |(number, machine): (u32, _)| Self {
            name: if is_numbered { format!("{}-{number:03}", local.name) } else { local.name.clone() },
            machine: Some(machine),
            ..local.clone()
        };
        Ok((1..).zip(machines).map(instance).collect())
    }

    /// The one that an entry's `instance_id` names.
    pub fn of_entry(instances: &[Self], entry: &Block<'_>) -> Result<Option<usize>, Error> {
        let block = entry.get("instance_id");
        let Some(word) = block.text()? else { return Ok(None) };
        let known: Vec<_> = instances.iter().map(|instance| &*instance.name).collect();
        let unknown =
            || block.error(tr!("yaml-unknown-word", word = word, suggestion = suggestion(&word, &known)));
        known.iter().position(|&name| name == word).map(Some).ok_or_else(unknown)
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
