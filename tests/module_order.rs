//! Each module uses only those that stand above it in `lib.rs`.

use std::path::{Path, PathBuf};

fn files(path: PathBuf) -> Vec<PathBuf> {
    match path.read_dir() {
        Ok(entries) => entries.flat_map(|entry| files(entry.unwrap().path())).collect(),
        Err(_) => Some(path.with_extension("rs")).filter(|file| file.exists()).into_iter().collect(),
    }
}

#[test]
fn no_module_uses_one_below_it() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let modules: Vec<_> = include_str!("../src/lib.rs")
        .lines()
        .filter_map(|line| line.strip_prefix("pub mod ")?.strip_suffix(';'))
        .collect();
    assert!(modules.len() > 10);

    let mut wrong = Vec::new();
    for (index, module) in modules.iter().enumerate() {
        for file in files(source.join(module)) {
            let text = std::fs::read_to_string(&file).unwrap();
            let used = text.split("crate::").skip(1).flat_map(|rest| match rest.strip_prefix('{') {
                Some(list) => list.split('}').next().unwrap().split(',').collect(),
                None => vec![rest],
            });
            let used =
                used.filter_map(|path| path.trim().split(|letter: char| !letter.is_alphanumeric()).next());
            wrong.extend(
                used.filter(|name| modules[index + 1..].contains(name))
                    .map(|name| format!("{} uses {name}", file.display())),
            );
        }
    }
    assert_eq!(wrong, [""; 0]);
}
