//! `engines`: the registered engines and their profiles.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail};
use serde_json::{Map, Value, json};

use super::arguments::{WaitArg, assignment};
use super::council;
use super::runner::{News, Runner};
use super::{print, remark};
use crate::config::{
    self, ConfigError, DEFAULT_PROFILE, EngineEntry, EngineList, Home, Import, Profile, Program, Ssh,
};
use crate::engine::EngineFailure;
use crate::service::Event;
use crate::tr;
use crate::usi::{Extension, Identity, OptionKind, OptionSpec, OptionValues, Quirk, assignments};

#[derive(clap::Subcommand)]
pub(super) enum Command {
    #[command(about = tr!("cli-engines-add"))]
    Add(Add),
    #[command(about = tr!("cli-engines-list"))]
    List {
        #[arg(help = tr!("cli-engines-list-name"))]
        name: Option<String>,
    },
    #[command(about = tr!("cli-engines-set"))]
    Set(Set),
    #[command(about = tr!("cli-engines-council"))]
    Council(council::Args),
    #[command(about = tr!("cli-engines-extensions"))]
    Extensions {
        #[arg(help = tr!("cli-engines-name"))]
        name: String,
        #[arg(value_name = "EXTENSION=on|off|auto", required = true, value_parser = extension_switch, help = Extension::ALL.map(Extension::word).join(", "))]
        switches: Vec<(Extension, Option<bool>)>,
    },
    #[command(about = tr!("cli-engines-quirks"))]
    Quirks {
        #[arg(help = tr!("cli-engines-name"))]
        name: String,
        #[arg(value_name = "QUIRK=on|off|auto", required = true, value_parser = quirk_switch, help = Quirk::ALL.map(Quirk::key).join(", "))]
        switches: Vec<(Quirk, Option<bool>)>,
    },
    #[command(about = tr!("cli-engines-remove"))]
    Remove {
        #[arg(value_name = "NAME[:PROFILE]", help = tr!("cli-engines-target"))]
        target: String,
    },
    #[command(about = tr!("cli-engines-import"))]
    Import {
        #[arg(help = tr!("cli-engines-import-file"))]
        file: Option<PathBuf>,
        #[arg(long, value_name = "NAME", requires = "file", help = tr!("cli-engines-import-into"))]
        into: Option<String>,
    },
    #[command(about = tr!("cli-engines-export"))]
    Export {
        #[arg(value_name = "NAME[:PROFILE]", help = tr!("cli-engines-target"))]
        target: String,
        #[arg(help = tr!("cli-engines-export-file"))]
        file: PathBuf,
    },
    #[command(about = tr!("cli-engines-discover"))]
    Discover,
}

#[derive(clap::Args)]
pub(super) struct Add {
    #[arg(help = tr!("cli-engines-add-path"))]
    path: PathBuf,
    #[arg(long, help = tr!("cli-engines-add-name"))]
    name: Option<String>,
    #[arg(long, requires = "name", help = tr!("cli-engines-add-replace"))]
    replace: bool,
    #[arg(long, help = tr!("cli-engines-add-folder"))]
    folder: Option<PathBuf>,
    #[arg(long, value_name = "NAME[=VALUE]", value_parser = variable, help = tr!("cli-engines-add-env"))]
    env: Vec<(String, String)>,
    #[arg(long, value_name = "HOST", help = tr!("cli-engines-add-ssh"))]
    ssh: Option<String>,
    #[arg(long, value_name = "WORD", requires = "ssh", allow_hyphen_values = true, help = tr!("cli-engines-add-ssh-arg"))]
    ssh_arg: Vec<String>,
    #[command(flatten)]
    wait: WaitArg,
    #[arg(last = true, help = tr!("cli-engines-add-args"))]
    args: Vec<String>,
}

#[derive(clap::Args)]
pub(super) struct Set {
    #[arg(value_name = "NAME[:PROFILE]", help = tr!("cli-engines-target"))]
    target: String,
    #[arg(value_name = "OPTION=VALUE", value_parser = assignment, help = tr!("cli-engines-set-values"))]
    values: Vec<(String, String)>,
    #[arg(long, value_name = "OPTION", help = tr!("cli-engines-set-reset"))]
    reset: Vec<String>,
}

fn split(target: &str) -> (&str, &str) {
    let (name, profile) = target.split_once(':').unwrap_or((target, DEFAULT_PROFILE));
    (name.trim(), profile.trim())
}

/// Reads `WORD=on`, `WORD=off` or `WORD=auto`, for one of `all`.
fn switch<T: Copy>(
    text: &str,
    all: &[T],
    word_of: fn(T) -> &'static str,
) -> Result<(T, Option<bool>), String> {
    let (word, state) = assignment(text)?;
    let switched = all.iter().copied().find(|&known| word_of(known).eq_ignore_ascii_case(&word));
    let states = [("on", Some(true)), ("off", Some(false)), ("auto", None)];
    let state =
        states.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(state.trim())).map(|(_, state)| state);
    let known: Vec<_> = all.iter().copied().map(word_of).collect();
    switched.zip(state).ok_or_else(|| tr!("cli-not-a-switch", known = known.join(", ")))
}

/// Reads `NAME=VALUE`, or a name whose value is taken from the environment and so is on no command line.
fn variable(text: &str) -> Result<(String, String), String> {
    if text.contains('=') {
        return assignment(text);
    }
    let value = std::env::var(text).map_err(|_| tr!("cli-no-variable", name = text))?;
    Ok((text.to_owned(), value))
}

fn extension_switch(text: &str) -> Result<(Extension, Option<bool>), String> {
    switch(text, &Extension::ALL, Extension::word)
}

fn quirk_switch(text: &str) -> Result<(Quirk, Option<bool>), String> {
    switch(text, &Quirk::ALL, Quirk::key)
}

fn warn_of(notes: impl IntoIterator<Item = impl std::fmt::Display>) {
    for note in notes {
        remark(tr!("cli-warning", warning = note));
    }
}

impl Command {
    pub fn run(self, json: bool) -> Result<()> {
        let home = Home::find()?;
        let list = match self {
            Self::Add(add) => add.run(&home)?,
            Self::List { name: None } => home.load()?,
            Self::List { name: Some(name) } => {
                let list: EngineList = home.load()?;
                match list.council(&name) {
                    Some(council) => EngineList { councils: vec![council.clone()], ..EngineList::default() },
                    None => return show_options(list.get(split(&name).0)?, json),
                }
            }
            Self::Set(set) => set.run(&home)?,
            Self::Council(council) => council.run(&home)?,
            Self::Extensions { name, switches } => home.update(|list: &mut EngineList| {
                let dialect = &mut list.get_mut(&name)?.dialect;
                for (extension, state) in switches {
                    dialect.switch(extension, state);
                }
                Ok(())
            })?,
            Self::Quirks { name, switches } => home.update(|list: &mut EngineList| {
                let dialect = &mut list.get_mut(&name)?.dialect;
                for (quirk, state) in switches {
                    dialect.switch_quirk(quirk, state);
                }
                Ok(())
            })?,
            Self::Remove { target } => home.update(|list: &mut EngineList| match split(&target) {
                (name, profile) if target.contains(':') => list.delete_profile(name, profile),
                (name, _) => list.remove(name),
            })?,
            Self::Import { file, into } => import(&home, file, into)?,
            Self::Export { target, file } => {
                let list = home.load::<EngineList>()?;
                let (name, profile) = split(&target);
                let profile = list.get(name)?.profile(profile)?;
                let saved = crate::files::write_typed(&file, &home.replaced(), |file| profile.export(file));
                if let Some(notice) = saved.map_err(anyhow::Error::msg)?.notice() {
                    remark(notice);
                }
                list
            }
            Self::Discover => return discover(&home, json),
        };
        match (&list.engines[..], &list.councils[..]) {
            (engines, councils) if json => print(
                engines.iter().map(entry_json).chain(councils.iter().map(council::json)).collect::<Value>(),
            ),
            ([], []) => print(tr!("cli-no-engines")),
            (engines, councils) => {
                engines.iter().try_for_each(show)?;
                councils.iter().try_for_each(council::show)
            }
        }
    }
}

fn probe(home: &Home, program: &Program) -> Result<Identity> {
    let runner = Runner::start(home, None)?;
    let probe = runner.service.probe(program.clone());
    loop {
        match runner.next(&[probe.engine()]) {
            News::Event(Event::Probed { identity, .. }) => return Ok(Arc::unwrap_or_clone(identity)),
            News::Event(Event::Failed { failure, .. }) => return Err(failure.into()),
            News::Interrupt => bail!(tr!("cli-interrupted")),
            News::Event(_) | News::Tick => {}
        }
    }
}

impl Add {
    fn program(&self) -> Result<Program> {
        let ssh = self.ssh.clone().map(|host| Ssh { host, args: self.ssh_arg.clone() });
        let (mut program, folder) = match ssh {
            Some(_) => (
                Program { path: self.path.clone(), ssh, ..Program::default() }.with_usual_arguments(),
                self.folder.clone(),
            ),
            None => (
                config::find_program(&self.path).unwrap_or_else(|| Program::new(&self.path)),
                self.folder.as_deref().map(std::path::absolute).transpose()?,
            ),
        };
        if !self.args.is_empty() {
            program.args.clone_from(&self.args);
        }
        Ok(Program {
            folder,
            env: self.env.iter().cloned().collect(),
            wait: self.wait.or(program.wait),
            ..program
        })
    }

    fn run(self, home: &Home) -> Result<EngineList> {
        // Settings that cannot be read are reported before a slow engine is waited for.
        home.load::<EngineList>()?;
        let program = self.program()?;
        let mut entry = EngineEntry::new(program.clone(), probe(home, &program)?);
        Ok(home.update(|list: &mut EngineList| {
            match list.get_mut(self.name.as_deref().unwrap_or(&entry.name).trim()) {
                Ok(known)
                    if self.replace
                        || (&known.program.path, &known.program.args, &known.program.ssh)
                            == (&program.path, &program.args, &program.ssh) =>
                {
                    known.program = program;
                    warn_of(known.refresh(entry.identity));
                }
                _ => {
                    entry.name = self.name.as_deref().map_or(Ok(entry.name), |name| list.check_name(name))?;
                    list.add(entry);
                }
            }
            Ok(())
        })?)
    }
}

impl Set {
    fn run(self, home: &Home) -> Result<EngineList> {
        let (name, profile) = split(&self.target);
        // The program may have been replaced since it was registered.
        let identity = probe(home, &home.load::<EngineList>()?.get(name)?.program);
        let identity = match identity {
            Err(error) if error.is::<Arc<EngineFailure>>() => {
                warn_of([tr!("cli-using-cached-options", error = error)]);
                None
            }
            identity => Some(identity?),
        };
        Ok(home.update(|list: &mut EngineList| {
            let entry = list.get_mut(name)?;
            if entry.profile(profile).is_err() {
                entry.create_profile(profile, entry.default_values())?;
            }
            let identity = identity.unwrap_or_else(|| entry.identity.clone());
            self.change(&mut entry.profile_mut(profile)?.values, &identity)?;
            warn_of(entry.refresh(identity));
            Ok(())
        })?)
    }

    fn change(&self, values: &mut OptionValues, identity: &Identity) -> Result<(), ConfigError> {
        let spelled = |name: &str| identity.meant_by(name).map_or(name, |option| &option.name).to_owned();
        for name in self.reset.iter().map(|name| spelled(name)) {
            if values.remove(&name).is_none() && identity.option(&name).is_none() {
                identity.check(&name, "").map_err(ConfigError::Misfit)?;
            }
        }
        for (name, value) in &self.values {
            if let Some(misfit) =
                identity.check(name, value).err().filter(|misfit| !misfit.is_unlisted_choice())
            {
                return Err(ConfigError::Misfit(misfit));
            }
            values.insert(spelled(name), value.clone());
        }
        Ok(())
    }
}

fn import(home: &Home, file: Option<PathBuf>, into: Option<String>) -> Result<EngineList> {
    let Some(file) = file.or_else(Import::shogihome_list) else { bail!(tr!("cli-no-shogihome")) };
    Ok(match into {
        Some(name) => import_profile(home, &file, &name)?,
        None => {
            let import = Import::read(&file)?;
            home.update(|list: &mut EngineList| {
                warn_of(list.merge(import));
                Ok(())
            })?
        }
    })
}

fn import_profile(home: &Home, file: &Path, engine: &str) -> Result<EngineList, ConfigError> {
    let profile = Profile::import(file)?;
    home.update(|list: &mut EngineList| {
        let entry = list.get_mut(engine)?;
        warn_of(entry.identity.misfits(&profile.values));
        entry.add_profile(profile);
        Ok(())
    })
}

fn discover(home: &Home, json: bool) -> Result<()> {
    let found = config::discover(&home.load()?);
    if json {
        print(
            found.iter().map(|program| json!({ "path": program.path.to_string_lossy() })).collect::<Value>(),
        )
    } else {
        for program in &found {
            print(program.path.display())?;
        }
        Ok(())
    }
}

fn show(entry: &EngineEntry) -> Result<()> {
    let arguments: String = entry.program.args.iter().flat_map(|word| [" ", word]).collect();
    let host: String = entry.program.ssh.iter().flat_map(|ssh| [&ssh.host, ":"]).collect();
    print(format!("{}  ({host}{}{arguments})", entry.name, entry.program.path.display()))?;
    for profile in &entry.profiles {
        let mut values = entry.inherited_values(profile);
        values.extend(profile.values.clone());
        print(format!("  {}", format!("{}: {}", profile.name, assignments(&values)).trim_end()))?;
    }
    let quirks = entry.dialect.quirks_of(&entry.identity);
    let quirks = quirks.into_iter().map(|quirk| format!("{}: {quirk}", quirk.key()));
    for remark in entry.remarks().into_iter().chain(quirks) {
        print(format!("  * {remark}"))?;
    }
    Ok(())
}

fn show_options(entry: &EngineEntry, json: bool) -> Result<()> {
    if json {
        return print(json!([entry_json(entry)]));
    }
    show(entry)?;
    print("")?;
    for option in &entry.identity.options {
        let range = match &option.kind {
            OptionKind::Spin { min, max, .. } => format!("{min}..{max}"),
            OptionKind::Combo { choices, .. } => choices.join("|"),
            kind => type_name(kind).to_owned(),
        };
        print(format!("  {:28} {:16} {range}", option.name, option.default_value().unwrap_or_default()))?;
    }
    Ok(())
}

fn type_name(kind: &OptionKind) -> &'static str {
    match kind {
        OptionKind::Check { .. } => "check",
        OptionKind::Spin { .. } => "spin",
        OptionKind::Combo { .. } => "combo",
        OptionKind::Button => "button",
        OptionKind::Text { .. } => "string",
        OptionKind::Filename { .. } => "filename",
    }
}

fn option_json(option: &OptionSpec) -> Value {
    let mut json =
        json!({ "name": option.name, "type": type_name(&option.kind), "default": option.default_value() });
    match &option.kind {
        OptionKind::Spin { min, max, .. } => (json["min"], json["max"]) = (json!(min), json!(max)),
        OptionKind::Combo { choices, .. } => json["vars"] = json!(choices),
        _ => {}
    }
    json
}

fn entry_json(entry: &EngineEntry) -> Value {
    let EngineEntry { name, program, identity, profiles, dialect } = entry;
    json!({
        "name": name,
        "id_name": identity.name,
        "author": identity.author,
        "path": program.path.to_string_lossy(),
        "args": program.args,
        "folder": program.folder.as_ref().map(|folder| folder.to_string_lossy()),
        "env": program.env,
        "ssh": program.ssh,
        "profiles": profiles.iter().map(|profile| (profile.name.clone(), json!(profile.values))).collect::<Map<_, _>>(),
        "quirks": dialect.quirks_of(identity).into_iter().map(Quirk::key).collect::<Value>(),
        "known": {
            "options": identity.known().options(Duration::ZERO),
            "review_options": identity.known().review_options(),
            "quirks": identity.known().quirks().into_iter().map(Quirk::key).collect::<Value>(),
            "uses_gpu": identity.known().uses_gpu(),
        },
        "extensions": Extension::ALL.into_iter().filter(|&it| dialect.extensions(identity).has(it)).map(Extension::word).collect::<Value>(),
        "options": identity.options.iter().map(option_json).collect::<Value>(),
    })
}
