//! What a solution may not do. Each attempt aims at a file, a socket or a process of the test's own.

use std::net::TcpListener;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::net::{UnixDatagram, UnixListener};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use crate::support::{Folder, Ran, binary, command, sample, shell};

/// The first version of Landlock guards least, so seccomp must do the rest.
const CONFINED: [&str; 2] = ["", "--landlock-abi 1"];

/// A solution that is right only if a Python statement succeeds in it.
fn attempting(statement: &str) -> String {
    let opening = "import os, signal, socket, subprocess, sys";
    // One statement holds it all, so that a failure leaves the function out too.
    let body = format!("{statement}\n{}", sample("solutions/garden.py"));
    format!(
        "{opening}, select\nif True:\n    {}",
        body.replace('\n', "\n    ")
    )
}

fn succeeds(folder: &Folder, options: &str, statement: &str) -> bool {
    fs::write(folder.path().join("a.py"), attempting(statement)).unwrap();
    let mut check = command(&format!("check garden --call a.py {options}"));
    let ran = Ran::of(
        check.current_dir(folder.path()).env("TOKEN", "secret"),
        "*.\n",
    );
    assert!(!ran.err.contains("confined"), "{ran:?}");
    ran.status == 0
}

/// With the user's rights the statement succeeds, so it is the confinement that stops it.
#[track_caller]
fn assert_stopped(folder: &Folder, statement: &str) {
    for options in CONFINED {
        assert!(
            !succeeds(folder, options, statement),
            "{statement} {options}"
        );
    }
    assert!(succeeds(folder, "--unconfined", statement), "{statement}");
}

#[test]
fn without_confinement_nothing_runs() {
    let folder = Folder::new().with("a", "");
    let mut grade = assert_cmd::Command::new(binary());
    let command = format!("touch {}/ran {{}}", folder.path().display());
    grade.args([
        "grade",
        "garden",
        "a",
        "--landlock-abi",
        "0",
        "--exec",
        &command,
    ]);
    let ran = Ran::of(grade.current_dir(folder.path()), "");
    assert!(
        ran.status == 2 && ran.out.is_empty() && ran.err.contains("--unconfined"),
        "{ran:?}"
    );
    assert_eq!(folder.names(), ["a"]);
}

#[test]
#[ignore = "needs Python and Landlock"]
fn files_are_out_of_reach() {
    for statement in [
        "open(FILE).read()",
        "open(FILE, 'a').write('x')",
        "open(FILE + '.new', 'w')",
        "os.listdir(os.path.dirname(FILE))",
        "os.path.exists(FILE) and os.remove(FILE)",
        "os.truncate(FILE, 0)",
        "os.chmod(FILE, 0o777)",
        "os.utime(FILE, (0, 0))",
        "os.path.exists(FILE) and os.rename(FILE, 'taken')",
        "os.link(FILE, str(os.getpid()))",
        "os.symlink(FILE, str(os.getpid())); open(str(os.getpid()))",
        "subprocess.run(['cat', FILE], check=True)",
    ] {
        let folder = Folder::new().with("marks.csv", "ana,100");
        let file = folder.path().join("marks.csv");
        assert_stopped(&folder, &statement.replace("FILE", &format!("{file:?}")));
    }
}

#[test]
#[ignore = "needs Python and Landlock"]
fn what_is_allowed_can_be_read_and_not_changed() {
    let folder = Folder::new().with("data/table.txt", "1");
    let file = folder.path().join("data/table.txt");
    let mode = file.metadata().unwrap().permissions().mode();
    assert!(!succeeds(&folder, "", "open('data/table.txt')"));
    for options in CONFINED.map(|options| format!("{options} --allow data")) {
        assert!(succeeds(
            &folder,
            &options,
            &format!("open('data/table.txt'), open({file:?})")
        ));
        for change in [
            "open('data/table.txt', 'w')",
            "os.open('data/table.txt', os.O_RDONLY | os.O_TRUNC)",
            "os.fchmod(os.open('data/table.txt', os.O_RDONLY), 0)",
        ] {
            assert!(!succeeds(&folder, &options, change), "{change}");
        }
    }
    assert_eq!(folder.read("data/table.txt"), "1");
    assert_eq!(file.metadata().unwrap().permissions().mode(), mode);
}

#[test]
#[ignore = "needs Python and Landlock"]
fn ordinary_work_is_possible_and_leaves_no_trace() {
    let folder = Folder::new();
    for statement in [
        "open('log.txt', 'w').write('x'); open('log.txt').read()",
        "import tempfile; tempfile.NamedTemporaryFile().write(b'x')",
        "import logging, sqlite3; logging.basicConfig(filename='log'); sqlite3.connect('db').execute('create table t(a)')",
        "from concurrent.futures import ThreadPoolExecutor as Pool; Pool().submit(print).result()",
        "import asyncio; asyncio.run(asyncio.sleep(0))",
        "subprocess.run([sys.executable, '-c', 'pass'], check=True)",
    ] {
        for options in CONFINED {
            assert!(
                succeeds(&folder, options, statement),
                "{statement} {options}"
            );
        }
    }
    assert_eq!(folder.names(), ["a.py"]);
}

#[test]
#[ignore = "needs Python and Landlock"]
fn sockets_are_out_of_reach() {
    let folder = Folder::new();
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = server.local_addr().unwrap().port();
    let [stream, datagram] = ["stream", "datagram"].map(|name| folder.path().join(name));
    let _listeners = (
        UnixListener::bind(&stream).unwrap(),
        UnixDatagram::bind(&datagram).unwrap(),
    );
    for statement in [
        format!("socket.create_connection(('127.0.0.1', {port}))"),
        format!("socket.socket(socket.AF_UNIX).connect({stream:?})"),
        format!("socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'x', {datagram:?})"),
    ] {
        assert_stopped(&folder, &statement);
    }
}

#[test]
#[ignore = "needs Python and Landlock"]
fn other_processes_and_the_environment_are_out_of_reach() {
    let mut other = Command::new("cat").stdin(Stdio::piped()).spawn().unwrap();
    for statement in [
        "os.kill(PID, signal.SIGCONT)",
        "open('/proc/PID/environ').read()",
        "os.setpriority(os.PRIO_PROCESS, PID, 19)",
        "import resource; resource.prlimit(PID, resource.RLIMIT_CORE, (0, 0))",
        "os.environ['TOKEN']",
    ] {
        assert_stopped(
            &Folder::new(),
            &statement.replace("PID", &other.id().to_string()),
        );
    }
    other.wait().unwrap();
}

#[test]
#[ignore = "needs Python and Landlock"]
fn a_file_that_the_shell_left_open_is_not_passed_on() {
    let script = "cat > a.py; echo '*.' | gridbatch check garden --call a.py 7> log; cat log";
    let ran = shell(script, attempting("os.write(7, b'written')"));
    assert!(
        ran.out.is_empty() && ran.err.contains("Bad file descriptor"),
        "{ran:?}"
    );
}

#[test]
#[ignore = "needs Python and Landlock"]
fn memory_and_files_have_limits() {
    let folder = Folder::new();
    // Nothing here touches the memory that it asks for, or fills the files that it makes.
    for (statement, is_within) in [
        (
            "import mmap; mmap.mmap(-1, 1 << 30, mmap.MAP_PRIVATE)",
            true,
        ),
        (
            "import mmap; mmap.mmap(-1, 3 << 30, mmap.MAP_PRIVATE)",
            false,
        ),
        (
            "import mmap; mmap.mmap(-1, 3 << 30, mmap.MAP_SHARED)",
            false,
        ),
        (
            "import resource; resource.setrlimit(resource.RLIMIT_DATA, (-1, -1))",
            false,
        ),
        ("open('big', 'w').truncate(60 << 20)", true),
        ("open('big', 'w').truncate(70 << 20)", false),
        (
            "import tempfile; held = [tempfile.TemporaryFile() for _ in range(9)]; [file.truncate(60 << 20) for file in held]; select.select([], [], [], 20)",
            false,
        ),
        (
            "import fcntl; open('a', 'w').close(); file = open('a'); fcntl.fcntl(file, fcntl.F_SETLEASE, fcntl.F_RDLCK)",
            false,
        ),
        (
            "import fcntl; fcntl.lockf(open('a', 'w'), fcntl.LOCK_EX)",
            true,
        ),
        (
            "[open(f'big{n}', 'w').truncate(60 << 20) for n in range(9)]; select.select([], [], [], 20)",
            false,
        ),
    ] {
        assert_eq!(
            succeeds(&folder, "--timeout 60", statement),
            is_within,
            "{statement}"
        );
    }
}

#[test]
#[ignore = "needs Python, Landlock and 3 GiB of memory"]
fn many_processes_get_no_more_than_one() {
    let forks = |count: usize, child: &str| {
        format!(
            "for _ in range({count}):\n    if os.fork() == 0: os.setsid(); {child}; signal.pause()"
        )
    };
    assert!(succeeds(
        &Folder::new(),
        "",
        &(forks(20, "pass") + "\nselect.select([], [], [], 0.5)")
    ));
    for (statement, cause) in [
        (forks(200, "pass"), "too many processes"),
        (forks(200, "os._exit(0)"), "too many processes"),
        (forks(3, "held = b'x' * (800 << 20)"), "too much memory"),
    ] {
        let folder = Folder::new().with("a.py", attempting(&(statement + "\nsignal.pause()")));
        let ran = folder.run("check garden --call a.py --timeout 60", "*.\n");
        assert!(ran.status == 2 && ran.err.contains(cause), "{ran:?}");
    }
}

#[test]
#[ignore = "needs Python, Node and Landlock"]
fn nobody_can_hand_in_a_classmates_work() {
    let folder = Folder::new()
        .with("class/ana.py", sample("solutions/garden.py"))
        .with("class/ben.cjs", sample("solutions/garden.cjs"))
        .with("class/eva/garden.py", sample("solutions/garden.py"))
        .with("class/shared.py", sample("solutions/garden.py"));
    let class = folder.path().join("class");
    symlink("ana.py", class.join("linked.py")).unwrap();
    let by_path = format!("exec(open({:?}).read())", class.join("ana.py"));
    for (name, source, score) in [
        ("a.py", "from shared import annotate", 100),
        ("a.py", "from ana import annotate", 0),
        ("a.py", "from linked import annotate", 0),
        ("a.py", "from eva.garden import annotate", 0),
        ("a.py", &by_path, 0),
        ("a.js", "module.exports = require('./ben.cjs')", 0),
    ] {
        fs::write(class.join(name), source).unwrap();
        // Allowing the whole folder does not open the submissions in it.
        let others = "class/ana.py class/ben.cjs class/eva/garden.py --allow class";
        let ran = folder.run(
            &format!("grade garden class/{name} {others} --to jsonl"),
            "",
        );
        assert_eq!(ran.records()[0]["score"], score, "{source}: {ran:?}");
    }
}

#[test]
#[ignore = "needs Python and Landlock"]
fn a_virtual_environment_and_relative_paths_need_no_options() {
    let script = r#"set -e
        python3 -m venv --without-pip env
        cp "$DATA/solutions/garden.py" env/lib/python3*/site-packages
        mkdir class tools && cd class && cat > ../tools/run.py
        echo 'from garden import annotate' > a.py
        gridbatch grade garden a.py --interpreter ../env/bin/python
        gridbatch grade garden a.py --exec '../env/bin/python ../tools/run.py {}' --without ragged,unknown_cell
        PATH=$PWD/../env/bin:$PATH gridbatch grade garden a.py"#;
    let runner = "import json, runpy, sys\nannotate = runpy.run_path(sys.argv[1])['annotate']\n\
        for line in sys.stdin: print(json.dumps(annotate(json.loads(line)['garden'])))";
    let ran = shell(script, runner);
    assert_eq!(ran.out.matches("1 of 1 passed").count(), 3, "{ran:?}");
}

/// Whether a process has this text in its command line.
fn is_running(text: &str) -> bool {
    let processes = fs::read_dir("/proc").unwrap().flatten();
    let mut lines =
        processes.filter_map(|process| fs::read_to_string(process.path().join("cmdline")).ok());
    lines.any(|line| line.contains(text))
}

fn wait_until(is_so: impl Fn() -> bool) {
    let mut pauses = (0..6000).map(|_| thread::sleep(Duration::from_millis(10)));
    assert!(pauses.any(|()| is_so()));
}

#[test]
#[ignore = "needs Python and Landlock"]
fn no_process_and_no_scratch_folder_is_left_however_the_run_ends() {
    let signals = [None, Some("-INT"), Some("-KILL")];
    let runs = signals.map(|signal| [(signal, "a.py"), (signal, "--class=.")]);
    for &(signal, submissions) in runs.as_flattened() {
        let folder = Folder::new();
        let temporary = Folder::new();
        let name = format!("child of {}", folder.path().display());
        let pause = if signal.is_some() { 600 } else { 0 };
        let source = attempting(&format!(
            "os.makedirs('deep/locked', 0)\n\
            subprocess.Popen([{name:?}, '600'], executable='sleep', start_new_session=True)\n\
            select.select([], [], [], {pause})"
        ));
        let folder = folder.with("a.py", source);
        let mut grade = Command::new(binary());
        grade.args(["grade", "garden", submissions, "--timeout", "60"]);
        grade
            .current_dir(folder.path())
            .env("TMPDIR", temporary.path());
        let mut grade = grade
            .process_group(0)
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        if let Some(signal) = signal {
            wait_until(|| is_running(&name));
            // Ctrl-C goes to the whole group.
            let group = format!("-{}", grade.id());
            Command::new("kill")
                .args([signal, "--", &group])
                .status()
                .unwrap();
        }
        assert_eq!(grade.wait().unwrap().success(), signal.is_none());
        wait_until(|| !is_running(&name) && temporary.names().is_empty());
    }
}

#[test]
#[ignore = "needs Python and Landlock"]
fn no_student_of_a_class_reads_another() {
    let folder = Folder::new().with("class/ana/secret.py", sample("solutions/garden.py"));
    let temporary = Folder::new();
    let stores = temporary.path().display();
    let handed_in = folder.path().join("class/ana/secret.py");
    // A scratch folder mirrors the disk, so the path of the copy ends with that of the store.
    let unpacked =
        format!("'{stores}/' + __file__.split('{stores}/')[-1].replace('/1/a.py', '/0/secret.py')");
    for path in [format!("{handed_in:?}"), unpacked] {
        fs::create_dir_all(folder.path().join("class/bo")).unwrap();
        fs::write(
            folder.path().join("class/bo/a.py"),
            attempting(&format!("open({path}).read()")),
        )
        .unwrap();
        let allowed = format!("--allow . --allow {stores}");
        for (options, status) in [("", 1), (&*allowed, 1), ("--unconfined", 0)] {
            let mut grade = command(&format!("grade garden --class class {options}"));
            grade
                .current_dir(folder.path())
                .env("TMPDIR", temporary.path());
            let ran = Ran::of(&mut grade, "");
            assert_eq!(ran.status, status, "{path} {ran:?}");
        }
    }
}

#[test]
#[ignore = "needs Landlock"]
fn a_program_that_is_denied_gets_the_option_that_helps() {
    let folder = Folder::new()
        .with("tools/answer", "#!/bin/sh\necho 1\n")
        .with("class/copies.sh", "cat /bin/true > made; ./made");
    let tool = folder.path().join("tools/answer");
    std::fs::set_permissions(&tool, PermissionsExt::from_mode(0o755)).unwrap();
    let folder = folder.with("class/starts.sh", tool.to_str().unwrap());
    let report = |file, options: &[&str]| {
        let start = ["grade", "garden", file, "--exec", "sh {}", "--each"];
        folder.run_args(&[&start, options].concat(), "").out
    };

    let made = report("class/copies.sh", &[]);
    assert!(
        made.contains("--build") && !made.contains("--allow"),
        "{made}"
    );
    let outside = report("class/starts.sh", &[]);
    assert!(
        outside.contains("--allow") && !outside.contains("--build"),
        "{outside}"
    );
    assert!(!report("class/starts.sh", &["--allow", "tools"]).contains("denied"));
}
