//! No folder is part of a circle of imports, at any depth, in any crate. Where a `lib.rs` or a `mod.rs` lists its
//! modules in the order in which they may use one another, that holds too.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

type ModulePath = Vec<String>;

/// The code of each module of a crate, without comments and tests.
struct Crate {
    source: PathBuf,
    modules: BTreeMap<ModulePath, String>,
}

fn crates() -> Vec<Crate> {
    let top = Path::new(env!("CARGO_MANIFEST_DIR"));
    let members = top.join("crates").read_dir().unwrap().map(|entry| entry.unwrap().path());
    members.chain([top.to_owned()]).map(|folder| Crate::read(folder.join("src"))).collect()
}

/// Every path in the tree with which `code` begins, such as `a::{b, c::D}`, and the code that follows it.
fn paths(code: &str) -> (Vec<ModulePath>, &str) {
    let code = code.trim_start();
    if let Some(mut rest) = code.strip_prefix('{') {
        let mut all = Vec::new();
        loop {
            let (some, after) = paths(rest);
            all.extend(some);
            let Some(end) = after.find([',', '}']) else { return (all, after) };
            rest = &after[end + 1..];
            if after[end..].starts_with('}') {
                return (all, rest);
            }
        }
    }
    let end = code.find(|letter: char| !letter.is_alphanumeric() && letter != '_').unwrap_or(code.len());
    let name = vec![code[..end].to_owned()];
    let rest = &code[end..];
    let Some(rest) = rest.strip_prefix("::") else { return (vec![name], rest) };
    let (tails, rest) = paths(rest);
    (tails.into_iter().map(|tail| [name.clone(), tail].concat()).collect(), rest)
}

impl Crate {
    fn read(source: PathBuf) -> Self {
        let mut modules = BTreeMap::new();
        let mut pending = vec![source.clone()];
        while let Some(path) = pending.pop() {
            if path.is_dir() && !path.ends_with("bin") && !path.ends_with("tests") {
                pending.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
            } else if path.extension().is_some_and(|extension| extension == "rs") {
                let name = path.strip_prefix(&source).unwrap().with_extension("");
                let name = name.iter().map(|part| part.to_str().unwrap().to_owned());
                let text = std::fs::read_to_string(&path).unwrap();
                let code = text.lines().take_while(|line| *line != "mod tests {");
                let code: Vec<_> = code.filter(|line| !line.trim_start().starts_with("//")).collect();
                modules.insert(name.filter(|part| part != "mod" && part != "lib").collect(), code.join("\n"));
            }
        }
        Self { source, modules }
    }

    fn is_folder(&self, module: &[String]) -> bool {
        self.source.join(module.join("/")).is_dir()
    }

    /// The module that defines what `path` names within `module`, through any re-exports.
    fn resolve(&self, module: &[String], path: &[String]) -> ModulePath {
        let Some((name, rest)) = path.split_first() else { return module.to_vec() };
        let child = [module, std::slice::from_ref(name)].concat();
        match name.as_str() {
            // A glob, or nothing after a last comma.
            "" => return module.to_vec(),
            "crate" => return self.resolve(&[], rest),
            "super" => return self.resolve(&module[..module.len() - 1], rest),
            "self" => return self.resolve(module, rest),
            _ if self.modules.contains_key(&child) => return self.resolve(&child, rest),
            _ if !self.is_folder(module) => return module.to_vec(),
            _ => {}
        }
        let imports = self.modules[module].split("use ").skip(1).flat_map(|code| paths(code).0);
        match imports.into_iter().find(|import| import[0] != *name && import.last() == Some(name)) {
            Some(import) => self.resolve(module, &[&import, rest].concat()),
            None => module.to_vec(),
        }
    }

    /// Each pair of siblings of which the first uses the second, with a module in which it does.
    fn imports(&self) -> BTreeMap<(ModulePath, ModulePath), ModulePath> {
        let mut imports = BTreeMap::new();
        for (module, code) in &self.modules {
            let starts = ["crate::", "super::"].into_iter().flat_map(|start| code.match_indices(start));
            for (at, _) in
                starts.filter(|&(at, _)| !code[..at].ends_with([':', '$']) && !code[..at].ends_with("(in "))
            {
                for used in paths(&code[at..]).0.iter().map(|path| self.resolve(module, path)) {
                    if let Some(depth) = module.iter().zip(&used).position(|(ours, theirs)| ours != theirs) {
                        imports.insert((module[..=depth].to_vec(), used[..=depth].to_vec()), module.clone());
                    }
                }
            }
        }
        imports
    }
}

#[test]
fn no_folder_is_in_a_circle_of_imports() {
    let mut circles = Vec::new();
    for member in crates() {
        let imports = member.imports();
        assert!(imports.len() > 1, "{}", member.source.display());
        for folder in member.modules.keys().filter(|module| member.is_folder(module)) {
            let mut seen = BTreeSet::new();
            let mut pending = std::collections::VecDeque::from([(folder, String::new())]);
            while let Some((user, way)) = pending.pop_front() {
                for ((_, used), place) in
                    imports.iter().filter(|((from, to), _)| from == user && seen.insert(to))
                {
                    let way = format!("{way}{} uses {}; ", place.join("::"), used.join("::"));
                    if used == folder {
                        circles.push(format!("{}: {way}", member.source.display()));
                    }
                    pending.push_back((used, way));
                }
            }
        }
    }
    assert!(circles.is_empty(), "{circles:#?}");
}

#[test]
fn no_module_uses_one_that_is_listed_below_it() {
    let mut wrong = Vec::new();
    let mut ordered = 0;
    for member in crates() {
        let imports = member.imports();
        for folder in member.modules.keys().filter(|module| member.is_folder(module)) {
            let list = member.source.join(folder.join("/")).join(if folder.is_empty() {
                "lib.rs"
            } else {
                "mod.rs"
            });
            let text = std::fs::read_to_string(list).unwrap_or_default();
            if !text.contains("in the order in which they may use one another") {
                continue;
            }
            ordered += 1;
            let place = |module: &ModulePath| text.find(&format!("mod {};", module[folder.len()]));
            for ((user, used), module) in &imports {
                if user[..user.len() - 1] == *folder && place(user) < place(used) {
                    wrong.push(format!("{} uses {}", module.join("::"), used.join("::")));
                }
            }
        }
    }
    assert!(ordered >= 3 && wrong.is_empty(), "{wrong:#?}");
}
