//! `--lang es`.

use crate::support::{Folder, gridbatch, sample};

/// Common words of the English pages that no Spanish sentence has.
fn english_in(text: &str) -> Vec<&str> {
    const ENGLISH: [&str; 12] = [
        "the", "it", "is", "of", "at", "in", "to", "and", "with", "moves", "points", "line",
    ];
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
    words
        .filter(|word| ENGLISH.contains(&&*word.to_lowercase()))
        .collect()
}

#[test]
fn a_game_is_the_same_in_both_languages() {
    let keys = "3,4\nhola\n99,1\n0,0\n0,1\n";
    let [english, spanish] =
        ["en", "es"].map(|lang| gridbatch(&format!("play --seed 1 --lang {lang}"), keys).out);
    assert!(!english_in(&english).is_empty());
    assert!(english_in(&spanish).is_empty(), "{spanish}");
    assert!(
        spanish.contains("Fuiste a 3,4 y destruiste 0,2: +1 punto, 1 en total."),
        "{spanish}"
    );
    let fields = |text: &str| {
        text.lines()
            .filter(|line| line.contains('|'))
            .collect::<String>()
    };
    assert_eq!(fields(&english), fields(&spanish));
}

#[test]
#[ignore = "needs Python"]
fn a_page_is_all_in_spanish_and_the_sheet_is_not() {
    let right = sample("solutions/minefield.py");
    let folder = Folder::new()
        .with("class/a.py", right.replace("return -3", "return -2"))
        .with("class/b.py", right.replace("first + 3", "first + 2"))
        .with(
            "class/c.py",
            right.replace("points += 1", "raise KeyError(1)"),
        )
        .with(
            "class/d.py",
            right.replace("points += 1", "while True: input()"),
        )
        .with(
            "class/e.py",
            right.replace("def colocarMinas", "def colocar"),
        )
        .with("class/f.pdf", "");
    let ran = folder.run(
        "grade minefield --class class --points 40 --lang es --feedback pages --to jsonl",
        "",
    );
    assert!(ran.out.contains("no source file defines avance"), "{ran:?}");
    for (student, sentence) in [
        ("a", "Tu nota es 31,11 de 40 puntos."),
        ("b", "la mina 1 ocupa 2 casillas y no 3"),
        ("c", "KeyError en la línea"),
        ("d", "pidió datos por teclado"),
        ("e", "no existe la función colocarMinas"),
        ("f", "entregaste f.pdf"),
    ] {
        let page = folder.read(&format!("pages/{student}.txt"));
        assert!(
            page.contains(sentence) && english_in(&page).is_empty(),
            "{page}"
        );
    }
}
