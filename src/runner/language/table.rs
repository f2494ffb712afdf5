//! An entry for each language.

use super::source::{java_file_name, java_main_class, module_file_name};
use super::{Adapter, Language, Toolchain};
use crate::games::PLAIN_CALL;
use crate::runner::notebook;
use crate::sys::processes::PYTHON;

/// The defaults of an entry. Programs are built without optimisation, as the student has tested
/// them: an optimiser can turn a harmless slip into a crash.
const NATIVE: Toolchain = Toolchain {
    sources: &[],
    main: r"\bmain\s*\(",
    builds: &[],
    run: "{program}",
    home_query: &[],
    file_name: |_| None,
    find_start: |_, _| Some(String::new()),
    sample: "int main(void) { return 0; }\n",
};

pub static LANGUAGES: &[Language] = &[
    Language {
        name: "Python",
        endings: &["py", notebook::ENDING],
        adapter: Some(PYTHON_ADAPTER),
        toolchain: Toolchain {
            sources: &["py"],
            main: "",
            run: "{interpreter} {main}",
            sample: "",
            ..NATIVE
        },
    },
    Language {
        name: "JavaScript",
        endings: &["js", "mjs", "cjs", "ts", "mts", "cts"],
        adapter: Some(NODE_ADAPTER),
        toolchain: Toolchain {
            sources: &["js", "mjs", "cjs"],
            main: "",
            run: "{interpreter} {main}",
            file_name: module_file_name,
            sample: "",
            ..NATIVE
        },
    },
    Language {
        name: "C",
        endings: &["c", "h"],
        adapter: None,
        toolchain: Toolchain {
            sources: &["c"],
            builds: &["gcc -g -w -iquote{folders} -x c {sources} -o {program} -lm"],
            ..NATIVE
        },
    },
    Language {
        name: "C++",
        endings: &["cpp", "cc", "cxx", "h", "hpp"],
        adapter: None,
        toolchain: Toolchain {
            sources: &["cpp", "cc", "cxx"],
            builds: &[
                "g++ -g1 -w -iquote{folders} {sources} -o {program}",
                "g++ -g1 -w -std=gnu++2b -iquote{folders} {sources} -o {program}",
                "g++ -g1 -w -std=gnu++11 -iquote{folders} {sources} -o {program}",
            ],
            ..NATIVE
        },
    },
    Language {
        name: "Java",
        endings: &["java"],
        adapter: None,
        toolchain: Toolchain {
            sources: &["java"],
            main: r"\bvoid\s+main\s*\(",
            // Java sizes its heap and its threads by the machine, which would pass the limits on a large one.
            builds: &[
                "javac -J-Xms32m -J-Xmx1g -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData \
                -nowarn -proc:none -encoding UTF-8 -d {program} {sources}",
            ],
            run: "java -Xms32m -Xmx1g -Xss64m -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData -cp {program} {start}",
            file_name: java_file_name,
            find_start: java_main_class,
            sample: "class Sample { public static void main(String[] arguments) {} }\n",
            ..NATIVE
        },
    },
    Language {
        name: "Rust",
        endings: &["rs"],
        adapter: None,
        toolchain: Toolchain {
            sources: &["rs"],
            builds: &[
                "rustc --edition 2024 --cap-lints allow --error-format short --crate-name solution {main} -o {program}",
                "rustc --edition 2021 --cap-lints allow --error-format short --crate-name solution {main} -o {program}",
            ],
            home_query: &["--print", "sysroot"],
            sample: "fn main() {}\n",
            ..NATIVE
        },
    },
];

// A starter may stand in double quotes, so it must hold nothing that `sh` or `cmd.exe` expands there.

const PYTHON_ADAPTER: Adapter = Adapter {
    interpreters: &[PYTHON, "python", "pypy"],
    options: &["-c"],
    // The current folder is removed from the import path, since a student's `json.py` might be
    // there.
    starter: "\
        import sys; sys.path[:] = filter(None, sys.path); load, call = eval(sys.stdin.buffer.readline()); \
        sys.modules['load'] = module = type(sys)('load'); exec(load, vars(module)); exec(call)",
    sources: [
        include_str!("../adapter/load.py"),
        include_str!("../adapter/call.py"),
    ],
    calls: &[PLAIN_CALL, "play"],
    spared_kinds: &[],
    packages: None,
    data_modules: None,
    raise: "raise ValueError",
    literals: ["None", "True", "False"],
    array: Some("numpy.array"),
};

const NODE_ADAPTER: Adapter = Adapter {
    interpreters: &["node", "nodejs"],
    options: &["--no-warnings", "--random-seed=1", "-e"],
    starter: "\
        { let input = Buffer.alloc(0); const part = Buffer.alloc(65536);\
        while (input.indexOf(10) === -1) input = Buffer.concat([input, part.subarray(0, fs.readSync(0, part) || process.exit(1))]);\
        const end = input.indexOf(10), [load, call] = JSON.parse(input.subarray(0, end));\
        const url = (code) => 'data:text/javascript;base64,' + btoa(code);\
        import(url(call.replace('./load.mjs', url(load)))).then((adapter) => adapter.serve(input.subarray(end + 1))) }",
    sources: [
        include_str!("../adapter/load.mjs"),
        include_str!("../adapter/call.mjs"),
    ],
    calls: &[PLAIN_CALL],
    spared_kinds: &["ragged", "unknown_cell"],
    packages: Some("node_modules"),
    data_modules: Some("json"),
    raise: "throw new Error",
    literals: ["null", "true", "false"],
    array: None,
};
