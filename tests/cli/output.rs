//! The output formats.

use crate::support::{Ran, command, gridbatch};

#[test]
fn csv_has_a_fixed_header_and_disarms_formulas() {
    let input = r#"{"id":"=A1","board":"XXXOO....","a":" +x","b":-1.5}
{"id":"-5","board":"X","b":"a\"b;c"}"#;
    assert_eq!(
        gridbatch("classify --to csv --keep b,a --with lines", input).out,
        "line,id,state,turn,winner,error_code,error_message,error_detail,lines,input.b,input.a\n\
         1,'=A1,win,,X,,,,\"[[[0,0],[0,1],[0,2]]]\",-1.5,' +x\n\
         2,-5,,,,invalid_board,The board is invalid with current input.,\"the board has one row of 1, not the 9 cells of 3x3\",,\"a\"\"b;c\",\n"
    );
}

#[test]
fn any_empty_character_is_escaped_for_its_format() {
    for empty in ["\"", "\\", ",", "·", "\u{1}"] {
        let args = format!("annotate --empty {empty}");
        let rows = [format!("*1{empty}"), format!("11{empty}")];
        assert_eq!(
            gridbatch(&args, "*../...").records()[0]["annotated"],
            serde_json::json!(rows)
        );
        let table = gridbatch(&format!("{args} --to csv"), "*../...").out;
        assert_eq!(
            &csv::Reader::from_reader(table.as_bytes())
                .records()
                .next()
                .unwrap()
                .unwrap()[2],
            rows.join("/")
        );
    }
}

#[test]
fn kept_fields_come_from_every_format() {
    for (input, kept) in [
        ("Note: hi\n*.\n", r#"{"Note":"hi","garden":["*."]}"#),
        ("Note,garden\n hi,*.\n", r#"{"Note":" hi","garden":"*."}"#),
        ("[\"*.\"]", r#"{"garden":["*."]}"#),
    ] {
        assert!(
            gridbatch("annotate --keep-all", input)
                .out
                .ends_with(&format!(",\"input\":{kept}}}\n")),
            "{input}"
        );
    }
}

#[test]
fn text_has_colour_only_when_asked_and_never_the_inputs_own() {
    let input = r#"{"id":"\u001b[2J\u009b\u202e","board":"X........"}"#;
    assert_eq!(
        gridbatch("classify --to text", input).out,
        "line 1: \\u{1b}[2J\\u{9b}\\u{202e}: ongoing, O to move\n"
    );
    assert!(
        gridbatch("classify --to text --color always", input)
            .out
            .contains("\x1b[1mongoing")
    );
}

#[test]
fn a_summary_counts_every_word_whatever_is_filtered() {
    assert_eq!(
        gridbatch("annotate --summary --only error", "*.\n\n?\n").out,
        "{\"records\":2,\"errors\":1,\"counts\":{\"annotated\":1,\"invalid_board\":1,\"invalid_record\":0,\"too_large\":0}}\n"
    );
}

#[test]
fn completions_and_manual_pages_cover_the_options() {
    assert!(
        gridbatch("completions bash", "")
            .out
            .contains("--counterexample")
    );
    assert!(
        gridbatch("man check garden", "")
            .out
            .contains("counterexample")
    );
}

#[test]
fn no_color_takes_the_colour_away_unless_an_option_asks_for_it() {
    let has_colour = |options: &str, no_color: &str| {
        let mut command = command(&format!("classify --to text {options}"));
        // This stands in for a terminal.
        command.env("CLICOLOR_FORCE", "1").env("NO_COLOR", no_color);
        Ran::of(&mut command, "X........").out.contains('\x1b')
    };
    assert!(has_colour("", ""));
    assert!(!has_colour("", "1"));
    assert!(has_colour("--color always", "1"));
}
