//! Builds and runs a program by the commands of its language.

use std::collections::{BTreeSet, HashSet};
use std::ffi::OsString;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs};

use anyhow::{Context, anyhow, bail};
use regex::Regex;

use super::compile::{Product, Store};
use super::{Executable, tools};
use crate::input::decode;
use crate::phrases::Phrase;
use crate::runner::interpreter::Interpreter;
use crate::runner::language::{Language, has_ending, without_comments};
use crate::runner::launch::{Invocation, Launch};
use crate::runner::process::{self, Limits, RunEnd};
use crate::runner::sandbox::{Needs, Sandbox, mirrored};
use crate::runner::solution::Solution;
use crate::runner::time_limit::TimeLimit;
use crate::sys::folder_of;

const PROGRAM: &str = "gridbatch-program";
const TRIAL_TIME: Duration = Duration::from_secs(120);

pub struct InstalledToolchain {
    pub language: &'static Language,
    /// The first word of each command, with the program that it stands for.
    tools: Vec<(&'static str, Interpreter)>,
    main: Regex,
}

/// A source file as the compiler gets it.
#[derive(Clone)]
struct Source {
    /// The file's path in the scratch folder, with the name that its language demands.
    place: PathBuf,
    own_name: String,
    code: String,
}

/// The values of the placeholders in a command.
struct Words<'a> {
    /// The source files. The command starts in the folder of the first one.
    sources: &'a [&'a Source],
    folders: &'a BTreeSet<PathBuf>,
    start: &'a str,
}

impl InstalledToolchain {
    /// Finds a language's tools. Fails unless they can build and run a sample, in the same way as a
    /// solution.
    pub fn find(
        language: &'static Language,
        interpreter: Option<&str>,
        store: &Store,
        sandbox: &Sandbox,
    ) -> anyhow::Result<Self> {
        let toolchain = &language.toolchain;
        let commands = toolchain.builds.first().into_iter().chain([&toolchain.run]);
        let mut tools = Vec::new();
        for word in commands.filter_map(|command| command.split(' ').next()) {
            match word {
                "{program}" => {}
                "{interpreter}" => tools.push((word, Interpreter::find(language, interpreter)?)),
                name => tools.push((word, find_tool(name, language)?)),
            }
        }
        let installed = Self {
            language,
            tools,
            main: Regex::new(toolchain.main)?,
        };
        installed.try_sample(store, sandbox).map_err(|cause| {
            let name = language.name;
            anyhow!("not even an empty {name} program works here: {cause:#}; if it is refused a file, --allow PATH lets it read that")
        })?;
        Ok(installed)
    }

    fn try_sample(&self, store: &Store, sandbox: &Sandbox) -> anyhow::Result<()> {
        let tree = store.new_path();
        let file = tree
            .join("sample")
            .with_extension(self.language.toolchain.sources[0]);
        fs::create_dir(&tree)?;
        fs::write(&file, self.language.toolchain.sample)?;
        let solution = Solution {
            tree: Some(tree),
            ..Solution::of_file(&file)
        };
        let sample = self.build(&solution, store, sandbox, &TimeLimit::from_now(TRIAL_TIME))?;
        match process::run(
            &sample.launch,
            b"",
            Limits::of_one_reply(TRIAL_TIME),
            |line| !line.is_empty(),
        ) {
            (_, RunEnd::Exited(0)) => Ok(()),
            (_, RunEnd::Refused(cause)) => bail!(cause),
            (output, _) => {
                let printed = [output.lines.concat(), output.errors].concat();
                bail!("{}", String::from_utf8_lossy(&printed).trim())
            }
        }
    }

    pub fn has_main(&self, file: &Path) -> bool {
        self.is_main(&read_code(file))
    }

    fn is_main(&self, code: &str) -> bool {
        self.main.is_match(&without_comments(code))
    }

    pub fn build(
        &self,
        solution: &Solution,
        store: &Store,
        sandbox: &Sandbox,
        limit: &TimeLimit,
    ) -> anyhow::Result<Executable> {
        let toolchain = &self.language.toolchain;
        let main = self.source(&solution.file, &mirrored(&solution.file)?);
        let product = match toolchain.builds {
            [] => None,
            _ => Some(self.compile(solution, &main, store, sandbox, limit)?),
        };
        let folder = product.as_ref().map(|product| &*product.folder);
        let mut launch = self.launch(solution, folder, sandbox)?;
        if product.is_none() && !main.place.ends_with(&main.own_name) {
            launch
                .workspace()
                .write(main.code.clone(), main.place.clone());
        }
        let program = folder
            .unwrap_or(Path::new(""))
            .join(main.place.with_file_name(program_name()));
        let main_name = main.place.file_name().unwrap_or_default().to_string_lossy();
        let start = (toolchain.find_start)(&program, &main_name).ok_or(Phrase::NoMainMethod)?;
        let words = Words {
            sources: &[&main],
            folders: &BTreeSet::new(),
            start: &start,
        };
        launch.invocation = self.invocation(toolchain.run, &words);
        Ok(Executable {
            launch,
            _product: product,
        })
    }

    /// Tries each build command on each set of sources. If none succeeds, the error is that of the
    /// first try.
    fn compile(
        &self,
        solution: &Solution,
        main: &Source,
        store: &Store,
        sandbox: &Sandbox,
        limit: &TimeLimit,
    ) -> anyhow::Result<Product> {
        let mut launch = self.launch(solution, None, sandbox)?;
        let (mut helpers, mut folders) = (Vec::new(), BTreeSet::new());
        let mut places = HashSet::from([main.place.clone()]);
        for (file, place) in launch.workspace().copies() {
            if has_ending(file, self.language.endings) {
                folders.insert(folder_of(place).to_owned());
            }
            if has_ending(file, self.language.toolchain.sources)
                && mirrored(&solution.file)? != place
            {
                // Two versions of one Java class cannot both be built.
                helpers.extend(
                    Some(self.source(file, place))
                        .filter(|helper| places.insert(helper.place.clone())),
                );
            }
        }
        let mut renamed = Vec::new();
        for source in helpers.iter().chain([main]) {
            launch
                .workspace()
                .write(source.code.clone(), source.place.clone());
            let seen = path_from(folder_of(&main.place), &source.place);
            renamed.push([seen.display().to_string(), source.own_name.clone()]);
        }
        renamed.sort_by_key(|[seen, _]| std::cmp::Reverse(seen.len()));

        let mut tried = HashSet::new();
        let mut first_error = None;
        for sources in self.sets_of_sources(main, &helpers) {
            for command in self.language.toolchain.builds {
                let words = Words {
                    sources: &sources,
                    folders: &folders,
                    start: "",
                };
                launch.invocation = self.invocation(command, &words);
                if !tried.insert(launch.invocation.clone()) {
                    continue;
                }
                match store.compile(launch.clone(), limit, &renamed) {
                    Err(error) if matches!(error.downcast_ref(), Some(Phrase::BuildFailed(_))) => {
                        first_error.get_or_insert(error);
                    }
                    outcome => return outcome,
                }
            }
        }
        Err(first_error.expect("a language that is compiled has a command"))
    }

    /// The sets of files that may make up a program, in the order to try them. Another `main` may
    /// be a draft or a helper's own test, and a helper may be unused, or included by name.
    fn sets_of_sources<'s>(&self, main: &'s Source, helpers: &'s [Source]) -> [Vec<&'s Source>; 4] {
        let with_main = |helpers: &[&'s Source]| [&[main], helpers].concat();
        let all: Vec<&Source> = helpers.iter().collect();
        let mut plain = all.clone();
        plain.retain(|helper| !self.is_main(&helper.code));
        let mut beside = plain.clone();
        beside.retain(|helper| helper.place.parent() == main.place.parent());
        [
            with_main(&plain),
            with_main(&beside),
            vec![main],
            with_main(&all),
        ]
    }

    fn source(&self, file: &Path, place: &Path) -> Source {
        let code = read_code(file);
        let name = (self.language.toolchain.file_name)(&code);
        Source {
            place: name.map_or(place.to_owned(), |name| place.with_file_name(name)),
            own_name: place.file_name().unwrap_or_default().display().to_string(),
            code,
        }
    }

    /// A launch that still lacks its command.
    fn launch(
        &self,
        solution: &Solution,
        built: Option<&Path>,
        sandbox: &Sandbox,
    ) -> anyhow::Result<Launch> {
        let needs = Needs {
            installed: self
                .tools
                .iter()
                .flat_map(|(_, tool)| tool.installed())
                .collect(),
            built: built.map(Path::to_owned),
            ..Needs::default()
        };
        let mut launch =
            sandbox.launch(Invocation::Shell(String::new()), Some(solution), &needs)?;
        launch.workspace().start = Some(mirrored(folder_of(&solution.file))?.into());
        Ok(launch.for_solution())
    }

    fn invocation(&self, command: &str, words: &Words<'_>) -> Invocation {
        let mut parts = command.split_whitespace();
        let first = parts.next().unwrap_or_default();
        let arguments = parts.flat_map(|word| words.expand(word));
        match self.tools.iter().find(|(word, _)| *word == first) {
            Some((_, tool)) => tool.invocation(arguments),
            None => Invocation::Direct(words.expand(first).remove(0), arguments.collect()),
        }
    }
}

impl Words<'_> {
    fn expand(&self, word: &str) -> Vec<OsString> {
        let Some((prefix, name)) = word.split_once('{') else {
            return vec![word.into()];
        };
        let main = &self.sources[0].place;
        let places: Vec<PathBuf> = match name.trim_end_matches('}') {
            "start" => return vec![self.start.into()],
            "main" => vec![main.clone()],
            "sources" => self
                .sources
                .iter()
                .map(|source| source.place.clone())
                .collect(),
            "folders" => self.folders.iter().cloned().collect(),
            "program" => vec![main.with_file_name(program_name())],
            other => unreachable!("no command has {{{other}}}"),
        };
        let with_prefix = |place: &PathBuf| {
            [
                prefix.as_ref(),
                path_from(folder_of(main), place).as_os_str(),
            ]
            .into_iter()
            .collect()
        };
        places.iter().map(with_prefix).collect()
    }
}

fn program_name() -> String {
    format!("{PROGRAM}{}", env::consts::EXE_SUFFIX)
}

/// A relative path that starts with a dot, so that no compiler takes a student's file for an option.
fn path_from(folder: &Path, place: &Path) -> PathBuf {
    let shared = folder.iter().zip(place).take_while(|(a, b)| a == b).count();
    let ups = folder.iter().skip(shared).map(|_| "..".as_ref());
    [".".as_ref()]
        .into_iter()
        .chain(ups)
        .chain(place.iter().skip(shared))
        .collect()
}

/// Reads a source file as UTF-8. Compilers accept neither UTF-16 nor a byte order mark, and some
/// refuse an old code page even in a comment.
fn read_code(file: &Path) -> String {
    let mut bytes = Vec::new();
    if let Ok(file) = fs::File::open(file) {
        decode(Box::new(file)).read_to_end(&mut bytes).ok();
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

fn find_tool(name: &str, language: &Language) -> anyhow::Result<Interpreter> {
    let program = which::which(name).ok().with_context(|| {
        let language = language.name;
        format!("{language} needs {name}, which is not in PATH; install it, or give your own --build and --exec")
    })?;
    let in_place = || Interpreter::at(program.clone(), tools::installation(&program));
    Ok(tools::locate(&program).unwrap_or_else(in_place))
}
