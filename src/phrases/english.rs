//! The phrases in English.

use super::{CodeError, Excess, LeftOut, Phrase, Principle, SourceLine, count};

#[rustfmt::skip]
pub fn say(phrase: &Phrase) -> String {
    use Phrase as P;
    match phrase {
        P::Verbatim(text) => text.clone(),
        P::Parts(parts) => Vec::from_iter(parts.iter().map(say)).join("; "),

        P::Score { author, score } => format!("{author}: score {score} of 100"),
        P::Points { earned, full } => format!("That is {earned} of {full} points."),
        P::GradedFile(file) => format!("The file that was tested: {file}"),
        P::GradedFunction { function, file } => format!("The function that was tested: {function}, in {file}"),
        P::MainProgramUntested => "The main program was not tested, and is no part of this score.".into(),
        P::NothingTested => "Your file could not be run, so nothing was tested:".into(),
        P::KindsPassed { passed, kinds } => format!("It passed {passed} of the {kinds} kinds of test."),
        P::Weight { kind, times } => format!("The kind {kind} counts {times} times."),
        P::DotIsSpace => "In the pictures, a dot stands for a space.".into(),
        P::DotIsEmpty => "In the pictures, a dot stands for an empty cell.".into(),
        P::DotIsZero => "In the pictures, a dot stands for 0, and @ is where the player starts.".into(),
        P::NotesHeading => "How your work was run:".into(),
        P::Mistake { number, kind } => format!("Mistake {number}: {kind}"),
        P::Principle(principle) => state(*principle).into(),
        P::SameMistake => "The same mistake is probably why these fail too, so fix it first:".into(),
        P::WrongForm => "The answer is right, but it must have just the letters and the type that are shown here.".into(),
        P::BestMove => "A best move keeps the best result that the player can force.".into(),
        P::AlsoFails(kinds) => format!("For the same reason these fail too: {kinds}."),
        P::IdleKinds(kinds) => format!("Not counted, because it nearly always gives that answer, or hands back what it got, also where that is wrong: {kinds}."),
        P::SkippedKinds(kinds) => format!("Not tried, because it took too long: {kinds}."),
        P::PassedKinds(kinds) => format!("Passed: {kinds}."),

        P::ChoseFile { chosen, others } => format!("{chosen} was graded, and no other file does better: {others}."),
        P::IsCopy { copy, first } => format!("{copy} is a copy of {first}."),
        P::NotAllTried => "There was no time to try every file.".into(),
        P::OtherName { found, wanted } => format!("{found} was taken for {wanted}."),
        P::Called { function, way } => format!("{function} was called with {}.", say(way)),
        P::AsArray => "the field as a numpy array".into(),
        P::WithEmptyCell(cell) => format!("{cell:?} in the empty cells"),
        P::WithOrientations([horizontal, vertical]) => format!("the orientations {horizontal} and {vertical}"),
        P::FieldBeforePoints { function } => format!("{function} returns the field before the points."),
        P::PausesSkipped { function } => format!("{function} sleeps or waits for Enter, which was skipped."),
        P::AlsoCalled { file, name } => format!("{file} could also be used as {name}."),
        P::FileLeftOut(cause) => format!("A file was left out: {}.", say(cause)),
        P::LeftOut(part) => format!("{}.", leave_out(part)),
        P::DidNotEnd(time) => format!("it did not end in {time:?}"),
        P::EndedProcess(ending) => format!("it ended the program ({})", say(ending)),
        P::MoreNotes(number) => format!("There are {number} more notes like these."),

        P::TheTest(call) => format!("The test: {call}"),
        P::ThisInput => "this input".into(),
        P::CallForEachMove { function } => format!("{function}(campo, the last cell, the next cell)"),
        P::Moves(moves) => format!("moves:   {moves}"),
        P::NoMoves => "moves:   none".into(),

        P::Returned(value) => format!("It returned      {}", say(value)),
        P::Gave(field) => format!("It gave {}", say(field)),
        P::Printed(text) => format!("It printed {}", say(text)),
        P::PrintedSeveral => "It printed more than one line.".into(),
        P::Failed(error) => format!("It failed: {}", tell(error)),
        P::StoppedWith(error) => format!("It stopped with {}", tell(error)),
        P::OutOfTime(limit) => format!("It had used up its {limit:?} for all the tests. Can it be made faster?"),
        P::Flooded => "It gave far too much output, and was stopped.".into(),
        P::NoAnswerIn(time) => format!("It gave no answer in {time:?}. Is there a loop that never ends?"),
        P::EndedEarly(ending) => format!("The program ended without an answer ({}).", say(ending)),
        P::Exit(status) => status.clone(),
        P::Stopped(Excess::Processes) => "it was stopped, since it started too many processes".into(),
        P::Stopped(Excess::Memory) => "it was stopped, since its processes took too much memory".into(),
        P::Stopped(Excess::Files) => "it was stopped, since it wrote too much into its folder".into(),
        P::AnswersOnlyAlone => "it answers this only when it comes first, but must read all of its input".into(),
        P::NeedsLeftOut(part) => format!("It needs a line that could not be run. {}.", leave_out(part)),
        P::KeepsState => "When this is the only question, the answer is right. So something is left over \
            from earlier ones, perhaps in a global variable.".into(),
        P::PointsAndField(points) => format!("{points}, with the field like this:"),
        P::NotAField(value) => format!("a field that is not rows of whole numbers from 0 up: {value}"),
        P::DefectiveField(defect) => format!("a field in which {defect}:"),
        P::SamePlaces { calls } => format!("mines in the same places {calls} times"),
        P::FewPlaces { different, calls } => format!("only {different} different sets of places in {calls} calls"),

        P::ShouldReturn(value) => format!("It should return {}", say(value)),
        P::ShouldRaise(statement) => format!("It should {statement}"),
        P::ShouldPrint(answer) => format!("It should print {}", say(answer)),
        P::OneOf(moves) => moves.join(" or "),
        P::ShouldPlaceMines => "It should fill the empty field with that many mines, numbered from 1, each on three cells.".into(),
        P::ShouldPlaceAnew => "It should choose new places for the mines each time.".into(),
        P::FirstDifference(difference) => format!("The first difference: {}.", say(difference)),
        P::RowCount { found, wanted } => format!("it has {}, but should have {wanted}", count(*found, "row")),
        P::RowWidth { row, found, wanted } => format!("row {row} has {}, but should have {wanted}", count(*found, "cell")),
        P::WrongCell { at, found, wanted } => format!("the cell at {at} is {found:?}, but should be {wanted:?}"),

        P::CodeError(error) => tell(error),
        P::LoadingTimedOut(time) => format!("loading the file did not end in {time:?}"),
        P::LoadingCrashed(cause) => format!("loading the file ended the process: {}", say(cause)),
        P::LoadingFlooded => "loading the file gave far too much output".into(),
        P::NoKindLeft => "no kind is left for its language".into(),
        P::UnknownEnding { endings } => format!("only a file whose name ends in one of {endings} can be called"),
        P::NotAProgram { endings } => format!("only a file whose name ends in one of {endings} can be run without --exec"),
        P::NeedsProgramOption => "a program that reads its input needs --each or --contest, and in check also --exec".into(),
        P::WrongLanguage { function, languages } => format!("{function} can be called only in {languages}"),
        P::ArrayNeedsPython => "only Python takes --shape numpy; --shape cells passes lists".into(),
        P::NeedsNewerNode => "TypeScript needs Node 22.18, or 23.6 or later; --interpreter CMD names another Node".into(),
        P::BuildFailed(error) => format!("it does not compile: {error}"),
        P::BuildTimedOut(time) => format!("compiling it did not end in {time:?}"),
        P::NoMainMethod => "no class has a method main".into(),
        P::Unreadable(cause) => format!("the file cannot be read: {cause}"),
        P::NotASmallFile => "it is not a readable file of up to 64 MiB".into(),
        P::NotANotebook { file, cause } => format!("{file} is not a notebook in Jupyter's JSON: {cause}"),
        P::NoFiles => "no file was handed in".into(),
        P::NoneDefines { function, files } => format!("no source file defines {function}; the files are {files}"),
        P::NoFunction(name) => format!("there is no function {name}"),
        P::NearName(name) => format!("perhaps {name} is meant"),
        P::NoProgram { files } => format!("no file is a program; the files are {files}"),
        P::CannotUnpack { file, cause } => format!("{file} cannot be read: {cause}"),
        P::TooLargeToUnpack { file, mebibytes } => format!("with {file}, the files unpack to more than {mebibytes} MiB"),
        P::FileTooLarge { file } => format!("{file} is larger than 64 MiB"),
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
fn tell(error: &CodeError) -> String {
    match error {
        CodeError::Exception { name, place, message } if message.is_empty() => format!("{name}{}", at(place.as_ref())),
        CodeError::Exception { name, place, message } => format!("{name}{}: {message}", at(place.as_ref())),
        CodeError::AskedForInput(place) => format!("it asks for input{}, and nobody is there to type any", at(place.as_ref())),
        CodeError::NotAnError(value) => format!("it threw {value}, which is not an Error"),
        CodeError::ForJupyter => "it is for Jupyter, and is not Python".into(),
        CodeError::UnreadableResult(cause) => format!("the result cannot be read: {cause}"),
    }
}

fn leave_out(LeftOut { place, text, cause }: &LeftOut) -> String {
    format!("`{text}`{} was left out: {}", at(Some(place)), say(cause))
}

fn at(place: Option<&SourceLine>) -> String {
    let Some(SourceLine { file, cell, line }) = place else {
        return String::new();
    };
    let cell = cell
        .map(|cell| format!(" of cell {cell}"))
        .unwrap_or_default();
    let file = file
        .as_ref()
        .map(|file| format!(" of {file}"))
        .unwrap_or_default();
    format!(" at line {line}{cell}{file}")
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
        P::NoFlowers => "A cell with no flower around it stays empty, since its count is 0.",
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
