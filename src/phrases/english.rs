//! English.

use super::{Mishap, Phrase, Principle, SourceLine, count};

#[rustfmt::skip]
pub fn say(phrase: &Phrase) -> String {
    use Phrase as P;
    match phrase {
        P::Verbatim(text) => text.clone(),

        P::Score { author, score } => format!("{author}: score {score} of 100"),
        P::Points { earned, full } => format!("That is {earned} of {full} points."),
        P::GradedFile(file) => format!("The file that was tested: {file}"),
        P::NothingTested => "Your file could not be run, so nothing was tested:".into(),
        P::KindsPassed { passed, kinds } => format!("It passed {passed} of the {kinds} kinds of test."),
        P::DotIsSpace => "In the pictures, a dot stands for a space.".into(),
        P::DotIsZero => "In the pictures, a dot stands for 0, and @ is where the player starts.".into(),
        P::CellsUnfinished => "These cells failed, and one with a syntax error was left out. All cells count, from 1:".into(),
        P::Mistake { number, kind } => format!("Mistake {number}: {kind}"),
        P::Principle(principle) => state(*principle).into(),
        P::SameMistake => "The same mistake is probably why these fail too, so mend it first:".into(),
        P::IdleKinds(kinds) => format!("Not counted, because it gives one answer to everything, or hands back what it got: {kinds}."),
        P::SkippedKinds(kinds) => format!("Not tried, because it took too long: {kinds}."),
        P::PassedKinds(kinds) => format!("Passed: {kinds}."),

        P::TheTest(call) => format!("The test: {call}"),
        P::CallForEachMove { function } => format!("{function}(campo, the last cell, the next cell)"),
        P::Moves(moves) => format!("moves:   {moves}"),
        P::NoMoves => "moves:   none".into(),

        P::Returned(value) => format!("It returned      {}", say(value)),
        P::Gave(field) => format!("It gave {}", say(field)),
        P::Printed(text) => format!("It printed {text}"),
        P::PrintedSeveral => "It printed more than one line.".into(),
        P::Failed(mishap) => format!("It failed: {}", tell(mishap)),
        P::StoppedWith(mishap) => format!("It stopped with {}", tell(mishap)),
        P::OutOfTime(limit) => format!("It had used up its {limit:?} for all the tests. Can it be made faster?"),
        P::Flooded => "It gave far too much output, and was stopped.".into(),
        P::NoAnswerIn(time) => format!("It gave no answer in {time:?}. Is there a loop that never ends?"),
        P::EndedEarly(ending) => format!("The program ended without an answer ({ending})."),
        P::KeepsState => "When this is the only question, the answer is right. So something is left over \
            from earlier ones, perhaps in a global variable.".into(),
        P::PointsAndField(points) => format!("{points}, with the field like this:"),
        P::NotAField(value) => format!("a field that is not rows of whole numbers from 0 up: {value}"),
        P::DefectiveField(defect) => format!("a field in which {defect}:"),
        P::SamePlaces { calls } => format!("mines in the same places {calls} times"),
        P::FewPlaces { different, calls } => format!("only {different} different sets of places in {calls} calls"),

        P::ShouldReturn(value) => format!("It should return {}", say(value)),
        P::ShouldRaise(statement) => format!("It should {statement}"),
        P::ShouldPrint(answer) => format!("It should print {answer}"),
        P::ShouldPlaceMines => "It should fill the empty field with that many mines, numbered from 1, each on three cells.".into(),
        P::ShouldPlaceAnew => "It should choose new places for the mines each time.".into(),
        P::FirstDifference(difference) => format!("The first difference: {}.", say(difference)),
        P::RowCount { found, wanted } => format!("it has {}, but should have {wanted}", count(*found, "row")),
        P::RowWidth { row, found, wanted } => format!("row {row} has {}, but should have {wanted}", count(*found, "cell")),
        P::WrongCell { at, found, wanted } => format!("the cell at {at} is {found:?}, but should be {wanted:?}"),

        P::Mishap(mishap) => tell(mishap),
        P::LoadingTimedOut(time) => format!("loading the file did not end in {time:?}"),
        P::LoadingCrashed(cause) => format!("loading the file ended the process: {cause}"),
        P::LoadingFlooded => "loading the file gave far too much output".into(),
        P::NoKindLeft => "no kind is left for its language".into(),
        P::UnknownEnding => "only a notebook, or a file whose name ends in .py, .js, .mjs or .cjs, can be called".into(),
        P::OnlyInPython { function } => format!("{function} can be called only in Python"),
        P::Unreadable(cause) => format!("the file cannot be read: {cause}"),
        P::NotASmallFile => "it is not a readable file of up to 64 MiB".into(),
        P::NotANotebook { file, cause } => format!("{file} is not a notebook in Jupyter's JSON: {cause}"),
        P::NoFiles => "no file was handed in".into(),
        P::NoneDefines { function, files } => format!("no source file defines {function}; the files are {files}"),
        P::SeveralDefine { function, files } => format!("more than one file defines {function}: {files}"),
        P::NoProgram { files } => format!("no file is a program; the files are {files}"),
        P::SeveralPrograms { files } => format!("more than one file could be the program: {files}"),
        P::CannotUnpack { file, cause } => format!("{file} cannot be read: {cause}"),
        P::TooLargeToUnpack { file, mebibytes } => format!("with {file}, the files unpack to more than {mebibytes} MiB"),
        P::SourceTooLarge { file } => format!("{file} is larger than 64 MiB"),
        P::IsLink { file } => format!("{file} is a link, which could lead to someone else's file"),
        P::LeavesFolder { file } => format!("the name {file} leads out of its folder"),
        P::RepeatsName { file } => format!("{file} holds two entries of one name"),

        P::Welcome { seed } => format!("Minefield, seed {seed}.\n\
            You are @. Leaving a cell for an empty one destroys the mines beside it: +1 for each cell.\n\
            Stepping on a mine costs 3. Enter -1,-1 to quit."),
        P::Prompt(from) => format!("Move from {from} to (row,column): "),
        P::NotAMove(entry) => format!("{entry} is not a move. Enter a row and a column, such as 3,4."),
        P::OutsideField(size) => format!("You cannot move there: the cell is outside the {size} field."),
        P::Hit { to, points, score } => format!("Stepped on a mine at {to}: {points} points, {score} in all."),
        P::Missed { to } => format!("Moved to {to}, with no mine beside the cell left behind."),
        P::Swept { to, cells, points: 1, score } => format!("Moved to {to} and destroyed {cells}: +1 point, {score} in all."),
        P::Swept { to, cells, points, score } => format!("Moved to {to} and destroyed {cells}: +{points} points, {score} in all."),
        P::Cleared => "The field is cleared.".into(),
        P::Totals { destroyed, score, cells_left, mines_left } => format!(
            "Mine cells destroyed: {destroyed}\nPoints: {score}\nMine cells left: {cells_left}\nMines left: {mines_left}"
        ),
    }
}

#[rustfmt::skip]
fn tell(mishap: &Mishap) -> String {
    match mishap {
        Mishap::Exception { name, place, message } if message.is_empty() => format!("{name}{}", at(*place)),
        Mishap::Exception { name, place, message } => format!("{name}{}: {message}", at(*place)),
        Mishap::AskedForInput(place) => format!("InputRequested{}: nobody is there to type an answer", at(*place)),
        Mishap::NotAnError(value) => format!("it threw {value}, which is not an Error"),
        Mishap::NoFunction(name) => format!("there is no function {name}"),
        Mishap::NoExport(name) => format!("no function {name} is exported"),
        Mishap::UnreadableResult(cause) => format!("the result cannot be read: {cause}"),
    }
}

#[rustfmt::skip]
fn at(place: Option<SourceLine>) -> String {
    match place {
        None => String::new(),
        Some(SourceLine { cell: None, line }) => format!(" at line {line}"),
        Some(SourceLine { cell: Some(cell), line }) => format!(" at line {line} of cell {cell}"),
    }
}

#[rustfmt::skip]
fn state(principle: Principle) -> &'static str {
    use Principle as P;
    match principle {
        P::Ongoing => "While nobody has three in a line and a cell is free, the game is still going on.",
        P::Draw => "A full board on which nobody has three in a line is a draw.",
        P::WinRow => "Three equal marks in a row win the game.",
        P::WinColumn => "Three equal marks in a column win the game.",
        P::WinDiagonal => "Three equal marks on either diagonal win the game.",
        P::WinLastMove => "A line that is completed on the last free cell is a win, not a draw.",
        P::WinDouble => "One move can complete two lines at once, and that is an ordinary win.",
        P::OStarted => "X moves first, so a board with more O than X is an error.",
        P::XWentTwice => "The players take turns, so a board where X is two or more marks ahead is an error.",
        P::BothWon => "The first line ends the game, so a board where both players have one is an error.",
        P::PlayedAfterWin => "The winner makes the last move, so a board where the loser moved after that is an error.",

        P::NoCells => "A garden without any cells comes back as it is.",
        P::NoFlowers => "A cell with no flower around it stays a space.",
        P::AllFlowers => "A flower stays a flower, whatever is around it.",
        P::OneRow => "In a garden of one row, a cell has neighbours only to its left and right.",
        P::OneColumn => "In a garden of one column, a cell has neighbours only above and below it.",
        P::Edges => "A flower on an edge counts for the cells that touch it, and not for the opposite edge.",
        P::Counts => "An empty cell shows how many of the eight cells around it are flowers, if any are.",
        P::Wide => "A garden can have more columns than rows.",
        P::Tall => "A garden can have more rows than columns.",
        P::Ragged => "A garden whose rows are not all of the same length is an error.",
        P::UnknownCell => "A garden with anything but flowers and spaces in it is an error.",

        P::NothingNear => "If no mine touches the cell that the player leaves, the move gives 0 points and changes nothing.",
        P::Sweep => "Each mine cell next to the cell that the player leaves becomes 0, and gives 1 point.",
        P::SweepDiagonal => "The four cells on the diagonals are next to the player too.",
        P::SweepEdge => "A cell on an edge has fewer neighbours, and none on the opposite edge.",
        P::Hit => "A move onto a mine gives -3 points, and only that one cell becomes 0.",
        P::Game => "In a whole game, each move works on the field that the last one left.",

        P::PlaceHorizontal => "Each horizontal mine is three cells side by side that hold its number, and mines never overlap.",
        P::PlaceVertical => "Each vertical mine is three cells, one below the other, that hold its number, and mines never overlap.",
        P::PlaceRandom => "The mines are placed at random, so each call gives another field.",
    }
}
