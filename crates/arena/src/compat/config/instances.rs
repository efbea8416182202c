//! Instance files, and the `system.instance_scheduling` block.

use std::path::Path;
use std::time::Duration;

use komadai_core::text::suggestion;
use komadai_core::tr;
use komadai_runtime::config::Ssh;

use crate::Error;
use crate::compat::yaml::{Block, Document, Paths, locate, read_seconds};
use crate::config::{Instance, Machine, Placing, Policy, Provision, Transport, processors};

/// The keys of an instance file that only another machine has: of both kinds, of SSH, and of Slurm.
const KEYS: [&str; 3] = [
    "host hosts project_root worker provision path_map silence_timeout",
    "user port identity_file ssh_config is_strict_host_key_checking",
    "jobs srun_args",
];

const MOST_JOBS: u32 = 512;

/// Whether `block` says that files are in place, if it says anything.
fn is_preplaced(block: &Block<'_>) -> Result<Option<bool>, Error> {
    block.is_given().then(|| block.choice(&[("cas", false), ("preplaced", true)])).transpose()
}

fn ssh_arguments(top: &Block<'_>, paths: &Paths) -> Result<Vec<String>, Error> {
    let file = |key| {
        let block = top.get(key);
        block.is_given().then(|| paths.file(&block).map(|path| path.display().to_string())).transpose()
    };
    let is_strict = top.get("is_strict_host_key_checking").flag()?.unwrap_or(true);
    let flags = [
        ("-F", file("ssh_config")?),
        ("-i", file("identity_file")?),
        ("-l", top.get("user").text()?),
        ("-p", top.get("port").whole(1..=u16::MAX)?.map(|port| port.to_string())),
        // A key that has changed is refused even so.
        ("-o", (!is_strict).then(|| "StrictHostKeyChecking=accept-new".to_owned())),
    ];
    Ok(flags.into_iter().filter_map(|(flag, value)| Some([flag.to_owned(), value?])).flatten().collect())
}

fn transports(top: &Block<'_>, is_ssh: bool, paths: &Paths) -> Result<Vec<Transport>, Error> {
    let hosts = [top.get("host").texts()?, top.get("hosts").texts()?].concat();
    if is_ssh {
        if hosts.is_empty() {
            return Err(top.get("host").error(tr!("yaml-required")));
        }
        let args = ssh_arguments(top, paths)?;
        return Ok(hosts.into_iter().map(|host| Transport::Ssh(Ssh { host, args: args.clone() })).collect());
    }
    let slots = top.get("slots").whole(1..=u32::MAX)?;
    let slots = slots.ok_or_else(|| top.get("slots").error(tr!("yaml-required")))?;
    let given = top.get("srun_args").texts()?;
    let job = |node: Option<&String>| {
        let own = ["--job-name=komadai".to_owned(), format!("--cpus-per-task={slots}")].into_iter();
        let one_task = ["--nodes=1", "--ntasks=1"].map(String::from);
        let node = node.map(|node| format!("--nodelist={node}"));
        Transport::Slurm(own.chain(node).chain(given.clone()).chain(one_task).collect())
    };
    let jobs = top.get("jobs").whole_or(1..=MOST_JOBS, 1)? as usize;
    let nodes = hosts.iter().map(Some).chain(hosts.is_empty().then_some(None));
    Ok(nodes.flat_map(|node| vec![job(node); jobs]).collect())
}

impl Machine {
    /// The machines of an instance file. Unless it says, their files are in place if `preplaced`.
    pub fn read_all(
        top: &Block<'_>,
        is_ssh: bool,
        paths: &Paths,
        preplaced: bool,
    ) -> Result<Vec<Self>, Error> {
        let map = top.get("path_map");
        let folders = [top.document.folder().unwrap_or("".as_ref())];
        let mut map: Vec<_> = map
            .text_map()?
            .into_iter()
            .map(|(here, there)| (locate(here.as_ref(), &folders), there))
            .collect();
        map.sort_by_key(|(here, _)| std::cmp::Reverse(here.components().count()));
        let root = top.get("project_root").text()?.unwrap_or_else(|| "~/.cache/komadai".to_owned());
        let provision = if is_preplaced(&top.get("provision"))?.unwrap_or(preplaced) {
            Provision::InPlace { map }
        } else {
            Provision::Sent { root }
        };
        let worker = top.get("worker").text()?.unwrap_or_else(|| "komadai-cli".to_owned());
        let silence = read_seconds(&top.get("silence_timeout"))?.unwrap_or(Duration::from_secs(60));
        let silence = silence.clamp(Duration::from_secs(3), Duration::from_secs(86_400));
        let platform = [top.get("operating_system").text()?, top.get("architecture").text()?];
        let machine = |transport| Self {
            transport,
            worker: worker.clone(),
            provision: provision.clone(),
            silence,
            platform: platform.clone(),
        };
        Ok(transports(top, is_ssh, paths)?.into_iter().map(machine).collect())
    }
}

impl Instance {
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
            instances.push(Self::local());
        }
        Ok(instances)
    }

    /// A file with several hosts or jobs declares an instance for each.
    fn read(path: &Path, paths: &Paths, preplaced: bool) -> Result<Vec<Self>, Error> {
        let document = Document::load(path)?;
        let known =
            "name type slots max_engines tags operating_system architecture should_install_requirements";
        let top = Block::top(&document).keys(&format!("{known} {}", KEYS.join(" ")), "")?;
        // A worker needs nothing but itself.
        top.get("should_install_requirements").flag()?;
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

impl Placing {
    pub fn read(top: &Block<'_>, paths: &Paths) -> Result<(Self, Vec<Instance>), Error> {
        let block = top.get("system").get("instance_scheduling");
        let block = block.keys("policy allocation_timeout required_tags provision", "")?;
        let preplaced = is_preplaced(&block.get("provision"))?.unwrap_or(false);
        let instances = Instance::read_all(&top.get("instances"), paths, preplaced)?;
        let mut policies = [("local", Policy::Local), ("explicit", Policy::Explicit), ("auto", Policy::Auto)];
        // Whoever declares another machine means it to be used.
        if instances.iter().any(|instance| instance.machine.is_some()) {
            policies.reverse();
        }
        let policy = block.get("policy").choice(&policies)?;
        let tags = block.get("required_tags").texts()?;
        let mut eligible: Vec<_> = (0..instances.len()).collect();
        eligible.retain(|&index| tags.iter().all(|tag| instances[index].tags.contains(tag)));
        if eligible.is_empty() {
            return Err(block.get("required_tags").error(tr!("placing-no-tags", tags = tags.join(", "))));
        }
        eligible.retain(|&index| policy != Policy::Local || instances[index].machine.is_none());
        if eligible.is_empty() {
            return Err(block.get("policy").error(tr!("placing-no-local")));
        }
        Ok((
            Self { policy, eligible, allocation: read_seconds(&block.get("allocation_timeout"))? },
            instances,
        ))
    }
}
