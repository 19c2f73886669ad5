//! `src/` imports one way: from layer to earlier layer, and with no ring among its files.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// Each may import only from those before it.
const LAYERS: [&str; 15] = [
    "error", "stats", "text", "spec", "outside", "play", "tally", "runner", "analysis", "render",
    "store", "study", "job", "cli", "internal",
];

/// A module's path, such as `play::referee`, and its source. The crate's root is the empty path.
type Modules = BTreeMap<String, String>;

fn read(folder: &Path, module: &str, modules: &mut Modules) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let own = if ["mod", "lib"].contains(&name) { module.into() } else { join(module, name) };
        if path.is_dir() {
            read(&path, &own, modules);
        } else if own != "main" {
            modules.insert(own, fs::read_to_string(&path).unwrap());
        }
    }
}

fn join(module: &str, name: &str) -> String {
    format!("{module}::{name}").trim_start_matches("::").to_owned()
}

/// The words of `source` with `::`, braces, commas and the like, without comments and unit tests.
fn tokens(source: &str) -> Vec<String> {
    let (before, tests) = source.split_once("#[cfg(test)]\nmod tests").unwrap_or((source, ""));
    let code = before.lines().chain(tests.lines().skip_while(|&line| line != "}"));
    let code =
        code.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join(" ");
    let letters: Vec<char> = code.replace("pub(in crate::", "").chars().collect();
    let is_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let runs = letters.chunk_by(|&a, &b| is_word(a) && is_word(b) || [a, b] == [':', ':']);
    runs.map(String::from_iter).filter(|token| !token.trim().is_empty()).collect()
}

/// Reads one path or tree of paths, such as `a::{b, c::d}`, and adds each whole path to `found`.
fn tree(tokens: &[String], at: &mut usize, prefix: &[String], found: &mut Vec<Vec<String>>) {
    *at += 1;
    if tokens[*at - 1] == "{" {
        while tokens[*at] != "}" {
            tree(tokens, at, prefix, found);
            *at += usize::from(tokens[*at] == ",");
        }
        return *at += 1;
    }
    let path = [prefix, &tokens[*at - 1..*at]].concat();
    if tokens.get(*at).is_some_and(|token| token == "::") {
        *at += 1;
        tree(tokens, at, &path, found);
    } else {
        found.push(path);
    }
}

/// Every path in `module` that starts at the crate, its parent or a child: in a `use` or anywhere.
fn paths(modules: &Modules, module: &str) -> Vec<Vec<String>> {
    let (tokens, mut found, mut at) = (tokens(&modules[module]), Vec::new(), 0);
    while at + 1 < tokens.len() {
        let word = tokens[at].as_str();
        let is_ours =
            ["crate", "super"].contains(&word) || modules.contains_key(&join(module, word));
        if is_ours && tokens[at + 1] == "::" {
            tree(&tokens, &mut at, &[], &mut found);
        } else {
            at += 1;
        }
    }
    found
}

/// The file that defines what `path` names in `module`, whichever files pass it on.
fn origin(modules: &Modules, module: &str, path: &[String]) -> String {
    let Some((first, rest)) = path.split_first() else { return module.to_owned() };
    let next = match first.as_str() {
        "crate" => String::new(),
        "super" => module.rsplit_once("::").map_or("", |(parent, _)| parent).to_owned(),
        child if modules.contains_key(&join(module, child)) => join(module, child),
        _ if !modules.keys().any(|child| child.starts_with(&join(module, ""))) => {
            return module.into();
        }
        _ => {
            let passed = paths(modules, module).into_iter().find(|path| path.last() == Some(first));
            return passed.map_or(module.to_owned(), |path| origin(modules, module, &path));
        }
    };
    origin(modules, &next, rest)
}

/// An import against the order of the layers, or else the files that a ring keeps from being ordered.
fn fault(modules: &Modules) -> Option<String> {
    let imports_of = |module: &String| {
        let origins = paths(modules, module).into_iter().map(|path| origin(modules, module, &path));
        (module.clone(), origins.filter(|origin| origin != module).collect())
    };
    let mut imports: BTreeMap<String, BTreeSet<String>> = modules.keys().map(imports_of).collect();
    imports.remove("");
    let rank = |module: &str| {
        let layer = module.split("::").next().unwrap();
        LAYERS
            .iter()
            .position(|&known| known == layer)
            .unwrap_or_else(|| panic!("no layer `{layer}`"))
    };
    for (module, origins) in &imports {
        if let Some(later) = origins.iter().find(|origin| rank(origin) > rank(module)) {
            return Some(format!("{module} imports from {later}, which is in a later layer"));
        }
    }
    // A file that imports from none of those left, or that none of them imports, is in no ring.
    loop {
        let left = imports.clone();
        imports.retain(|module, origins| {
            origins.iter().any(|origin| left.contains_key(origin))
                && left.values().any(|origins| origins.contains(module))
        });
        if imports.len() == left.len() {
            let ring: Vec<_> = left.into_keys().collect();
            return (!ring.is_empty()).then(|| format!("a ring among {}", ring.join(", ")));
        }
    }
}

fn source() -> Modules {
    let mut modules = Modules::new();
    read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), "", &mut modules);
    modules
}

#[test]
fn imports_run_one_way() {
    assert_eq!(fault(&source()), None);
}

#[test]
fn an_import_that_runs_the_other_way_is_found() {
    for (module, line, found) in [
        ("tally::race", "use crate::{error::Error, store::Saved};", "imports from store::saved"),
        ("spec::shard", "fn f() { crate::Catalog::standard(); }", "imports from play::catalog"),
        ("play::observer", "use super::Plan;", "a ring among"),
    ] {
        let mut modules = source();
        modules.get_mut(module).unwrap().insert_str(0, &format!("{line}\n"));
        let fault = fault(&modules).unwrap_or_default();
        assert!(fault.contains(found) && fault.contains(module), "{line}: {fault}");
    }
}
