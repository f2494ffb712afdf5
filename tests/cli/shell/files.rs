//! `-o` does what the shell's `>` does.

use crate::support::shell;

const RESULT: &str = "{\"line\":1,\"state\":\"win\",\"winner\":\"X\"}\n";

fn output_of(script: &str) -> String {
    shell(&format!("umask 022; echo XXXOO.... > in; {script}"), "").out
}

#[test]
fn links_are_followed_and_kept() {
    let mode = "ls -l sub/target | cut -c1-10";
    for (setup, wanted_mode) in [
        ("true", "-rw-r--r--"),
        ("touch sub/target; chmod 640 sub/target", "-rw-r-----"),
    ] {
        let links = "mkdir sub; ln -s target sub/link; ln -s sub/link out";
        let script = format!(
            "{links}; {setup}; gridbatch classify in -o out; readlink out; {mode}; cat sub/target"
        );
        assert_eq!(
            output_of(&script),
            format!("sub/link\n{wanted_mode}\n{RESULT}")
        );
    }
}

#[test]
fn a_loop_of_links_is_refused_and_kept() {
    let ran = shell(
        "ln -s a b; ln -s b a; gridbatch classify -o a; echo $?; readlink a",
        "",
    );
    assert!(
        ran.out == "2\nb\n" && ran.err.contains("symbolic links"),
        "{ran:?}"
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_refusal_names_its_real_cause() {
    // root may write anything, so it gives up that right.
    let as_user = "as_user() { if [ $UID = 0 ]; then setpriv --bounding-set -dac_override \"$@\"; else \"$@\"; fi; }";
    for (lock, cause) in [
        ("chmod 444 sub/out", "sub/out: Permission denied"),
        ("chmod 555 sub", "in the folder sub"),
    ] {
        let run = "as_user gridbatch classify -o sub/out; echo $?; cat sub/out; chmod 755 sub";
        let ran = shell(
            &format!("{as_user}; mkdir sub; echo old > sub/out; {lock}; {run}"),
            "XXXOO....\n",
        );
        assert!(ran.out == "2\nold\n" && ran.err.contains(cause), "{ran:?}");
    }
}

#[test]
fn the_standard_streams_are_not_opened_again() {
    for (name, redirection) in [
        ("/dev/stdout", "> all"),
        ("/dev/fd/1", "> all"),
        ("link", "> all"),
        ("/dev/stderr", "2> all >&2"),
    ] {
        let group =
            format!("{{ echo first; gridbatch classify in -o {name}; echo last; }} {redirection}");
        assert_eq!(
            output_of(&format!("ln -s /dev/stdout link; {group}; cat all")),
            format!("first\n{RESULT}last\n")
        );
    }
}

#[test]
fn pipes_are_written_directly() {
    assert_eq!(output_of("gridbatch classify in -o >(cat) | cat"), RESULT);
    assert_eq!(
        output_of("mkfifo out.gz; gridbatch classify in -o out.gz & gzip -dc < out.gz"),
        RESULT
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_failed_write_is_exit_2() {
    for command in [
        "classify",
        "classify --summary",
        "classify --to csv",
        "generate garden",
        "check classify",
        "man",
    ] {
        let ran = shell(&format!("gridbatch {command} > /dev/full"), "X........\n");
        assert!(
            ran.status == 2 && ran.err.contains("standard output"),
            "{command}: {ran:?}"
        );
    }
    let ran = shell("gridbatch play --record /dev/full", "1,1\n");
    assert!(ran.status == 2 && ran.err.contains("/dev/full"), "{ran:?}");
}
