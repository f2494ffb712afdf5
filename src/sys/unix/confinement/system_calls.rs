//! The system calls that a confined process may make.
//!
//! Landlock does not stop `chmod`, and its older versions stop neither sockets nor signals. A list
//! of what is allowed also shuts out io_uring, and whatever a later kernel adds.

use std::collections::BTreeMap;

use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule, apply_filter,
};
use syscalls::Sysno;

/// The calls that touch only the process itself, what it has open, or paths that Landlock guards.
/// Some processors lack some of them. `sendmsg` is left out, since it could hide an open file in a
/// socket.
const HARMLESS: &str = "
    read write readv writev pread64 pwrite64 preadv pwritev preadv2 pwritev2 lseek close close_range
    dup dup2 dup3 pipe pipe2 sendfile splice tee copy_file_range fsync fdatasync ftruncate flock fadvise64
    stat lstat fstat newfstatat fstatat statx statfs fstatfs access faccessat faccessat2 readlink readlinkat
    getdents getdents64 getcwd chdir fchdir umask creat mkdir mkdirat rmdir unlink unlinkat
    rename renameat renameat2 link linkat symlink symlinkat
    poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait epoll_pwait2
    eventfd eventfd2 signalfd signalfd4 timerfd_create timerfd_settime timerfd_gettime
    sendto recvfrom recvmsg shutdown getsockname getpeername getsockopt setsockopt
    brk munmap mprotect mremap madvise mincore msync membarrier get_mempolicy mbind
    pkey_alloc pkey_free pkey_mprotect map_shadow_stack
    fork vfork clone clone3 execve execveat exit exit_group wait4 waitid pidfd_open
    setsid getsid setpgid getpgid getpgrp getpid getppid gettid
    getuid geteuid getgid getegid getresuid getresgid getgroups capget
    futex futex_waitv set_robust_list set_tid_address rseq arch_prctl restart_syscall
    rt_sigaction rt_sigprocmask rt_sigreturn rt_sigpending rt_sigsuspend rt_sigtimedwait sigaltstack pause
    alarm getitimer setitimer timer_create timer_settime timer_gettime timer_getoverrun timer_delete
    nanosleep clock_nanosleep clock_gettime clock_getres gettimeofday time times
    sched_yield sched_getaffinity sched_getparam sched_getscheduler sched_get_priority_min
    sched_get_priority_max getcpu getpriority getrlimit setrlimit getrusage uname sysinfo getrandom
";

/// The calls that send signals. They are harmless where Landlock keeps signals among the confined
/// processes.
const SIGNALS: &str = "kill tkill tgkill rt_sigqueueinfo rt_tgsigqueueinfo pidfd_send_signal";

/// The numbers of the newer calls. A library tries such a call, and falls back on an older one only
/// if it seems not to exist.
const NEWER_CALLS: std::ops::Range<i64> = 435..600;

#[rustfmt::skip]
const FILE_COMMANDS: [i32; 14] = [
    libc::F_DUPFD, libc::F_DUPFD_CLOEXEC, libc::F_GETFD, libc::F_SETFD, libc::F_GETFL, libc::F_SETFL,
    libc::F_GETLK, libc::F_SETLK, libc::F_SETLKW, libc::F_OFD_GETLK, libc::F_OFD_SETLK, libc::F_OFD_SETLKW,
    libc::F_GETPIPE_SZ, libc::F_SETPIPE_SZ,
];

type Calls = BTreeMap<i64, Vec<SeccompRule>>;

pub fn restrict(allows_signals: bool) -> anyhow::Result<()> {
    let signals = if allows_signals { SIGNALS } else { "" };
    let names = HARMLESS
        .split_whitespace()
        .chain(signals.split_whitespace());
    let mut allowed: Calls = names
        .filter_map(number)
        .map(|call| (call, Vec::new()))
        .collect();
    for (name, choices) in with_some_arguments() {
        let rules = choices.into_iter().map(rule).collect::<Result<_, _>>()?;
        allowed.extend(number(name).map(|call| (call, rules)));
    }
    let unknown = NEWER_CALLS.filter(|call| !allowed.contains_key(call));
    let unknown: Calls = unknown.map(|call| (call, Vec::new())).collect();

    // If two filters refuse a call, the later one's error counts. The earlier one must allow the
    // call that installs the later.
    allowed.extend(number("seccomp").map(|call| (call, Vec::new())));
    apply(allowed, refusal(libc::EPERM), SeccompAction::Allow)?;
    apply(unknown, SeccompAction::Allow, refusal(libc::ENOSYS))
}

/// A condition on a call: an argument's index, a comparison and a value.
type Test = (u8, SeccompCmpOp, i32);

/// The calls that are allowed only with certain arguments. A call must pass all the tests of one of
/// its sets.
fn with_some_arguments() -> Vec<(&'static str, Vec<Vec<Test>>)> {
    use SeccompCmpOp::{Eq, Ne};
    const SOCKET_TYPE: i32 = 0xf;
    let masked = |index, mask: i32, value| (index, SeccompCmpOp::MaskedEq(mask as u64), value);
    // Before Linux 6.2, Landlock lets a file be emptied by whoever may read it.
    let open = |flags| {
        let modes = [libc::O_WRONLY, libc::O_RDWR].map(|mode| masked(flags, libc::O_ACCMODE, mode));
        let tests = modes.into_iter().chain([masked(flags, libc::O_TRUNC, 0)]);
        tests.map(|test| vec![test]).collect()
    };
    // The limit on memory counts neither shared memory nor stacks.
    let uncounted = libc::MAP_SHARED | libc::MAP_GROWSDOWN;
    let mappings = [masked(3, uncounted, 0), masked(3, libc::MAP_ANONYMOUS, 0)];
    let requests = [libc::FIONBIO, libc::FIONREAD, libc::FIOCLEX, libc::FIONCLEX];
    vec![
        ("open", open(1)),
        ("openat", open(2)),
        ("mmap", mappings.map(|test| vec![test]).into()),
        (
            "ioctl",
            requests.map(|request| vec![(1, Eq, request as i32)]).into(),
        ),
        // Other commands make the file send signals, or make others wait to open it.
        (
            "fcntl",
            FILE_COMMANDS.map(|command| vec![(1, Eq, command)]).into(),
        ),
        // This option would hide a process's open files from its supervisor.
        ("prctl", vec![vec![(0, Ne, libc::PR_SET_DUMPABLE)]]),
        // A pair of streams is a pipe to a child. One for datagrams could send to any socket.
        (
            "socketpair",
            [libc::SOCK_STREAM, libc::SOCK_SEQPACKET]
                .map(|kind| vec![masked(1, SOCKET_TYPE, kind)])
                .into(),
        ),
        // Process 0 is the caller.
        ("prlimit64", vec![vec![(0, Eq, 0)]]),
        ("sched_setaffinity", vec![vec![(0, Eq, 0)]]),
    ]
}

fn rule(tests: Vec<Test>) -> anyhow::Result<SeccompRule> {
    let condition = |(index, operator, value): Test| {
        SeccompCondition::new(index, SeccompCmpArgLen::Dword, operator, value as u64)
    };
    let conditions = tests.into_iter().map(condition).collect::<Result<_, _>>()?;
    Ok(SeccompRule::new(conditions)?)
}

fn number(name: &str) -> Option<i64> {
    Some(name.parse::<Sysno>().ok()?.id().into())
}

fn refusal(error: i32) -> SeccompAction {
    SeccompAction::Errno(error as u32)
}

fn apply(calls: Calls, otherwise: SeccompAction, on_match: SeccompAction) -> anyhow::Result<()> {
    let filter = SeccompFilter::new(
        calls,
        otherwise,
        on_match,
        std::env::consts::ARCH.try_into()?,
    )?;
    Ok(apply_filter(&BpfProgram::try_from(filter)?)?)
}

#[cfg(all(test, target_arch = "x86_64"))]
mod tests {
    use super::*;

    #[test]
    fn no_name_is_misspelt() {
        let listed = HARMLESS
            .split_whitespace()
            .chain(SIGNALS.split_whitespace());
        let names = listed.chain(with_some_arguments().into_iter().map(|(name, _)| name));
        let unknown: Vec<&str> = names.filter(|name| number(name).is_none()).collect();
        // `fstatat` is Arm's name for `newfstatat`.
        assert_eq!(unknown, ["fstatat"]);
    }
}
