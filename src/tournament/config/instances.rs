//! The machines that a config declares, and whether the parallel games fit them.

use super::block::{Block, suggestion};
use super::document::Document;
use super::entrant::Entrant;
use super::paths::Paths;
use crate::tournament::Error;
use crate::tr;

#[derive(Clone, Debug)]
pub struct Instance {
    pub name: String,
    pub slots: u32,
    max_engines: u32,
    /// The implicit local one is not, and its size is only advice.
    pub is_declared: bool,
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
    pub fn read_all(block: &Block<'_>, paths: &Paths) -> Result<Vec<Self>, Error> {
        let mut instances: Vec<Self> = Vec::new();
        for item in block.items() {
            let path = paths.file(&item)?;
            let document = Document::load(&path)?;
            let top = Block::top(&document);
            top.get("type").only("local")?;
            let top = top.keys(
                "name type slots max_engines tags operating_system architecture",
                "host hosts user port identity_file project_root is_strict_host_key_checking \
                 should_install_requirements",
            )?;
            let stem = || path.file_stem().unwrap_or_default().display().to_string();
            let name = top.get("name").text()?.unwrap_or_else(stem);
            if instances.iter().any(|earlier| earlier.name == name) {
                return Err(item.error(tr!("entrant-name-taken", name = name)));
            }
            let slots = top.get("slots").whole_or(1..=1 << 20, processors())?;
            let max_engines = top.get("max_engines").whole_or(1..=1 << 20, slots)?;
            instances.push(Self { name, slots, max_engines, is_declared: true });
        }
        if instances.is_empty() {
            let slots = processors().max(2);
            instances.push(Self { name: "local".into(), slots, max_engines: u32::MAX, is_declared: false });
        }
        Ok(instances)
    }

    /// The one that an entry's `instance_id` names, or else the first.
    pub fn of_entry(instances: &[Self], entry: &Block<'_>) -> Result<usize, Error> {
        let block = entry.get("instance_id");
        let Some(word) = block.text()? else { return Ok(0) };
        let known: Vec<_> = instances.iter().map(|instance| &*instance.name).collect();
        let unknown =
            || block.error(tr!("yaml-unknown-word", word = word, suggestion = suggestion(&word, &known)));
        known.iter().position(|&name| name == word).ok_or_else(unknown)
    }
}

impl<'a> Load<'a> {
    pub fn new(instances: &'a [Instance]) -> Self {
        Self { instances, used: vec![(0, 0); instances.len()] }
    }

    /// Counts an engine that takes `slots`, which is [`Entrant::slots`].
    pub fn add(&mut self, entrant: &Entrant, slots: u32) {
        let (used, engines) = &mut self.used[entrant.instance];
        (*used, *engines) = (*used + slots, *engines + 1);
    }

    pub fn remove(&mut self, entrant: &Entrant, slots: u32) {
        let (used, engines) = &mut self.used[entrant.instance];
        (*used, *engines) = (*used - slots, *engines - 1);
    }

    /// An instance that is asked for too much, with the slots and the engines that are asked of it.
    pub fn excess(&self) -> Option<(&'a Instance, (u32, u32))> {
        let mut loads = self.instances.iter().zip(self.used.iter().copied());
        loads.find(|(instance, (slots, engines))| *slots > instance.slots || *engines > instance.max_engines)
    }

    pub fn complaint(&self, parallel: usize) -> Option<String> {
        let (Instance { name, slots: has, max_engines, is_declared }, (slots, engines)) = self.excess()?;
        Some(match (is_declared, slots > *has) {
            (false, _) => tr!("capacity-machine", parallel = parallel, slots = slots, has = has),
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
