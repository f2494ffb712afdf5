//! Spanish. A cell of a board is a "casilla", and one of a notebook a "celda".

use super::{CodeError, Excess, LeftOut, Phrase, Principle, SourceLine, count};
use crate::rules::minefield::{Defect, Orientation};

#[rustfmt::skip]
pub fn say(phrase: &Phrase) -> String {
    use Phrase as P;
    match phrase {
        P::Verbatim(text) => text.clone(),
        P::Parts(parts) => Vec::from_iter(parts.iter().map(say)).join("; "),

        P::Score { author, score } => format!("{author}: {score} sobre 100"),
        P::Points { earned, full } => format!("Tu nota es {} de {} puntos.", decimal(*earned), decimal(*full)),
        P::GradedFile(file) => format!("Archivo evaluado: {file}"),
        P::GradedFunction { function, file } => format!("Función evaluada: {function}, en {file}"),
        P::MainProgramUntested => "El programa principal no se evaluó, y no forma parte de esta nota.".into(),
        P::NothingTested => "No se pudo ejecutar tu entrega, así que no se hizo ninguna prueba:".into(),
        P::KindsPassed { passed, kinds } => format!("Tu código superó {passed} de los {kinds} tipos de prueba."),
        P::Weight { kind, times } => format!("El tipo {kind} cuenta {} veces.", decimal(*times)),
        P::DotIsSpace => "En los dibujos, un punto representa un espacio.".into(),
        P::DotIsEmpty => "En los dibujos, un punto representa una casilla vacía.".into(),
        P::DotIsZero => "En los dibujos, un punto representa un 0, y @ es la casilla donde empieza el jugador.".into(),
        P::NotesHeading => "Cómo se ejecutó tu entrega:".into(),
        P::Mistake { number, kind } => format!("Fallo {number}: {kind}"),
        P::Principle(principle) => state(*principle).into(),
        P::SameMistake => "Es probable que ese mismo fallo afecte a estas pruebas, así que corrígelo primero:".into(),
        P::WrongForm => "La respuesta es correcta, pero debe tener exactamente las letras y el tipo que se muestran aquí.".into(),
        P::BestMove => "Una jugada óptima conserva el mejor resultado que el jugador puede asegurar.".into(),
        P::AlsoFails(kinds) => format!("Por el mismo motivo fallan también: {kinds}."),
        P::IdleKinds(kinds) => format!("No cuentan, porque casi siempre da esa respuesta, o devuelve lo que recibe, también cuando es incorrecta: {kinds}."),
        P::SkippedKinds(kinds) => format!("No se probaron, porque tardó demasiado: {kinds}."),
        P::PassedKinds(kinds) => format!("Pruebas superadas: {kinds}."),

        P::ChoseFile { chosen, others } => format!("Se evaluó {chosen}, y ningún otro archivo da mejor nota: {others}."),
        P::IsCopy { copy, first } => format!("{copy} es una copia de {first}."),
        P::NotAllTried => "No hubo tiempo de probar todos los archivos.".into(),
        P::OtherName { found, wanted } => format!("Se tomó {found} por {wanted}."),
        P::Called { function, way } => format!("Se llamó a {function} con {}.", say(way)),
        P::AsArray => "el campo como array de numpy".into(),
        P::WithEmptyCell(cell) => format!("{cell:?} en las casillas vacías"),
        P::WithOrientations([horizontal, vertical]) => format!("las orientaciones {horizontal} y {vertical}"),
        P::FieldBeforePoints { function } => format!("{function} devuelve el campo antes que los puntos."),
        P::PausesSkipped { function } => format!("{function} hace pausas o espera a que se pulse Intro, y eso se omitió."),
        P::AlsoCalled { file, name } => format!("{file} también se pudo usar como {name}."),
        P::FileLeftOut(cause) => format!("Se omitió un archivo: {}.", say(cause)),
        P::LeftOut(part) => format!("{}.", leave_out(part)),
        P::DidNotEnd(time) => format!("no terminó en {time:?}"),
        P::EndedProcess(ending) => format!("terminó el programa ({})", say(ending)),
        P::MoreNotes(number) => format!("Hay {number} notas más como estas."),

        P::TheTest(call) => format!("La prueba: {call}"),
        P::ThisInput => "esta entrada".into(),
        P::CallForEachMove { function } => format!("{function}(campo, la casilla actual, la casilla siguiente)"),
        P::Moves(moves) => format!("movimientos: {moves}"),
        P::NoMoves => "movimientos: ninguno".into(),

        P::Returned(value) => format!("Devolvió       {}", say(value)),
        P::Gave(field) => format!("Dio {}", say(field)),
        P::Printed(text) => format!("Imprimió {}", say(text)),
        P::PrintedSeveral => "Imprimió más de una línea.".into(),
        P::Failed(error) => format!("Falló: {}", tell(error)),
        P::StoppedWith(error) => format!("Se detuvo con {}", tell(error)),
        P::OutOfTime(limit) => format!("Ya había gastado el tiempo para todas las pruebas ({limit:?}). ¿Puedes hacerlo más rápido?"),
        P::Flooded => "Produjo demasiada salida y hubo que detenerlo.".into(),
        P::NoAnswerIn(time) => format!("No respondió en {time:?}. ¿Hay algún bucle que no termina nunca?"),
        P::EndedEarly(ending) => format!("El programa terminó sin dar una respuesta ({}).", say(ending)),
        P::Exit(status) => status.replace("exit status", "código de salida").replace("signal", "señal"),
        P::Stopped(Excess::Processes) => "se detuvo porque inició demasiados procesos".into(),
        P::Stopped(Excess::Memory) => "se detuvo porque sus procesos ocuparon demasiada memoria".into(),
        P::Stopped(Excess::Files) => "se detuvo porque escribió demasiado en su carpeta".into(),
        P::AnswersOnlyAlone => "solo responde a esto cuando va primero, pero debe leer toda su entrada".into(),
        P::NeedsLeftOut(part) => format!("Necesita una línea que no se pudo ejecutar. {}.", leave_out(part)),
        P::KeepsState => "Si esta es la única prueba, la respuesta es correcta. Por tanto, queda algo de las \
            pruebas anteriores, quizá en una variable global.".into(),
        P::PointsAndField(points) => format!("{points}, con el campo así:"),
        P::NotAField(value) => format!("un campo que no son filas de números enteros, de 0 en adelante: {value}"),
        P::DefectiveField(defect) => format!("un campo en el que {}:", point_out(*defect)),
        P::SamePlaces { calls } => format!("las minas en los mismos lugares {calls} veces"),
        P::FewPlaces { different, calls } => format!("solo {different} campos distintos en {calls} llamadas"),

        P::ShouldReturn(value) => format!("Debía devolver {}", say(value)),
        P::ShouldRaise(statement) => format!("Debía ejecutar {statement}"),
        P::ShouldPrint(answer) => format!("Debía imprimir {}", say(answer)),
        P::OneOf(moves) => moves.join(" o "),
        P::ShouldPlaceMines => "Debía poner en el campo vacío esa cantidad de minas, numeradas desde 1 y de tres casillas cada una.".into(),
        P::ShouldPlaceAnew => "Debía elegir otros lugares para las minas cada vez.".into(),
        P::FirstDifference(difference) => format!("La primera diferencia: {}.", say(difference)),
        P::RowCount { found, wanted } => format!("hay {}, pero debía haber {wanted}", count(*found, "fila")),
        P::RowWidth { row, found, wanted } => format!("la fila {row} tiene {}, pero debía tener {wanted}", count(*found, "casilla")),
        P::WrongCell { at, found, wanted } => format!("la casilla {at} es {found:?}, pero debía ser {wanted:?}"),

        P::CodeError(error) => tell(error),
        P::LoadingTimedOut(time) => format!("el archivo no terminó de cargarse en {time:?}"),
        P::LoadingCrashed(cause) => format!("el programa terminó mientras se cargaba el archivo: {}", say(cause)),
        P::LoadingFlooded => "el archivo produjo demasiada salida al cargarse".into(),
        P::NoKindLeft => "no queda ningún tipo de prueba para su lenguaje".into(),
        P::UnknownEnding { endings } => format!("el nombre del archivo debe terminar en una de {endings}"),
        P::NotAProgram { endings } => format!("el nombre del programa debe terminar en una de {endings}"),
        P::NeedsProgramOption => "un programa que lee su entrada se corrige con --each o --contest".into(),
        P::WrongLanguage { function, languages } => format!("{function} tiene que estar escrita en {languages}"),
        P::ArrayNeedsPython => "solo Python admite --shape numpy; --shape cells pasa listas".into(),
        P::NeedsNewerNode => "TypeScript necesita Node 22.18, o 23.6 o posterior".into(),
        P::BuildFailed(error) => format!("no compila: {error}"),
        P::BuildTimedOut(time) => format!("la compilación no terminó en {time:?}"),
        P::NoMainMethod => "ninguna clase tiene un método main".into(),
        P::Unreadable(cause) => format!("no se puede leer el archivo: {cause}"),
        P::NotASmallFile => "no es un archivo que se pueda leer, o pasa de 64 MiB".into(),
        P::NotANotebook { file, cause } => format!("{file} no es un cuaderno de Jupyter válido (JSON): {cause}"),
        P::NoFiles => "la entrega no tiene ningún archivo".into(),
        P::NoneDefines { function, files } => format!("ningún archivo de código define {function}; entregaste {files}"),
        P::NoFunction(name) => format!("no existe la función {name}"),
        P::NearName(name) => format!("quizá sea {name}"),
        P::NoProgram { files } => format!("ningún archivo es un programa; entregaste {files}"),
        P::CannotUnpack { file, cause } => format!("no se puede leer {file}: {cause}"),
        P::TooLargeToUnpack { file, mebibytes } => format!("con {file}, los archivos ocupan más de {mebibytes} MiB al descomprimirse"),
        P::FileTooLarge { file } => format!("{file} ocupa más de 64 MiB"),
        P::IsLink { file } => format!("{file} es un enlace, que podría llevar al archivo de otra persona"),
        P::LeavesFolder { file } => format!("el nombre {file} lleva fuera de su carpeta"),
        P::RepeatsName { file } => format!("{file} contiene dos archivos con el mismo nombre"),

        P::Welcome { seed } => format!("Campo de minas, semilla {seed}.\n\
            Tú eres @. Si vas a una casilla vacía, destruyes las minas que rodean a la que dejas: +1 por casilla.\n\
            Pisar una mina resta 3. Escribe -1,-1 para salir."),
        P::Prompt(from) => format!("Mover de {from} a (fila,columna): "),
        P::NotAMove(entry) => format!("{entry} no es un movimiento. Escribe una fila y una columna, por ejemplo 3,4."),
        P::OutsideField(size) => format!("No puedes ir ahí: esa casilla está fuera del campo de {size}."),
        P::Hit { to, points, score } => format!("Pisaste una mina en {to}: {points} puntos, {score} en total."),
        P::Missed { to } => format!("Fuiste a {to}. No había minas junto a la casilla que dejaste."),
        P::Swept { to, cells, points: 1, score } => format!("Fuiste a {to} y destruiste {cells}: +1 punto, {score} en total."),
        P::Swept { to, cells, points, score } => format!("Fuiste a {to} y destruiste {cells}: +{points} puntos, {score} en total."),
        P::Cleared => "El campo está despejado.".into(),
        P::Totals { destroyed, score, cells_left, mines_left } => format!(
            "Casillas de mina destruidas: {destroyed}\nPuntos: {score}\nCasillas de mina restantes: {cells_left}\nMinas restantes: {mines_left}"
        ),
    }
}

#[rustfmt::skip]
fn tell(error: &CodeError) -> String {
    match error {
        CodeError::Exception { name, place, message } if message.is_empty() => format!("{name}{}", at(place.as_ref())),
        CodeError::Exception { name, place, message } => format!("{name}{}: {message}", at(place.as_ref())),
        CodeError::AskedForInput(place) => format!("pidió datos por teclado{}, y no hay nadie para escribirlos", at(place.as_ref())),
        CodeError::NotAnError(value) => format!("lanzó {value}, que no es un Error"),
        CodeError::ForJupyter => "es una orden para Jupyter, y no es Python".into(),
        CodeError::UnreadableResult(cause) => format!("no se puede leer el resultado: {cause}"),
    }
}

fn leave_out(LeftOut { place, text, cause }: &LeftOut) -> String {
    format!("Se omitió `{text}`{}: {}", at(Some(place)), say(cause))
}

fn at(place: Option<&SourceLine>) -> String {
    let Some(SourceLine { file, cell, line }) = place else {
        return String::new();
    };
    let cell = cell
        .map(|cell| format!(" de la celda {cell}"))
        .unwrap_or_default();
    let file = file
        .as_ref()
        .map(|file| format!(" de {file}"))
        .unwrap_or_default();
    format!(" en la línea {line}{cell}{file}")
}

#[rustfmt::skip]
fn point_out(defect: Defect) -> String {
    match defect {
        Defect::Size { found, wanted } => format!("el tamaño es {found} y no {wanted}"),
        Defect::Number { at, found, last } => format!("la casilla {at} vale {found}, pero la última mina es la {last}"),
        Defect::Length { mine, cells: 0 } => format!("falta la mina {mine}"),
        Defect::Length { mine, cells } => format!("la mina {mine} ocupa {} y no 3", count(cells, "casilla")),
        Defect::Scattered { mine, along: Orientation::Horizontal } => format!("la mina {mine} no ocupa casillas seguidas de una fila"),
        Defect::Scattered { mine, along: Orientation::Vertical } => format!("la mina {mine} no ocupa casillas seguidas de una columna"),
    }
}

fn decimal(number: f64) -> String {
    number.to_string().replace('.', ",")
}

#[rustfmt::skip]
fn state(principle: Principle) -> &'static str {
    use Principle as P;
    match principle {
        P::Ongoing => "Mientras nadie tenga tres en raya y quede una casilla libre, la partida sigue.",
        P::Draw => "Un tablero lleno en el que nadie tiene tres en raya es un empate.",
        P::WinRow => "Tres marcas iguales en una fila ganan la partida.",
        P::WinColumn => "Tres marcas iguales en una columna ganan la partida.",
        P::WinDiagonal => "Tres marcas iguales en cualquiera de las dos diagonales ganan la partida.",
        P::WinLastMove => "Hacer tres en raya con la última casilla libre es una victoria, no un empate.",
        P::WinDouble => "Una jugada puede completar dos líneas a la vez, y eso es una victoria normal.",
        P::OStarted => "Siempre empieza X, así que un tablero con más O que X es un error.",
        P::XWentTwice => "Se juega por turnos, así que un tablero donde X lleva dos o más marcas de ventaja es un error.",
        P::BothWon => "La partida acaba con el primer tres en raya, así que un tablero donde lo tienen los dos es un error.",
        P::PlayedAfterWin => "Quien gana hace la última jugada, así que un tablero donde el otro jugó después es un error.",

        P::NoCells => "Un jardín sin casillas se devuelve tal como está.",
        P::NoFlowers => "Una casilla sin flores alrededor sigue vacía, pues su cuenta es 0.",
        P::AllFlowers => "Una flor sigue siendo una flor, tenga lo que tenga alrededor.",
        P::OneRow => "En un jardín de una sola fila, una casilla solo tiene vecinas a la izquierda y a la derecha.",
        P::OneColumn => "En un jardín de una sola columna, una casilla solo tiene vecinas arriba y abajo.",
        P::Edges => "Una flor en un borde cuenta para las casillas que la tocan, y no para las del borde opuesto.",
        P::Counts => "Una casilla vacía muestra cuántas de las ocho que la rodean son flores, si hay alguna.",
        P::Wide => "Un jardín puede tener más columnas que filas.",
        P::Tall => "Un jardín puede tener más filas que columnas.",
        P::Ragged => "Un jardín cuyas filas no miden todas lo mismo es un error.",
        P::UnknownCell => "Un jardín con algo que no sea una flor o un espacio es un error.",

        P::NothingNear => "Si ninguna mina toca la casilla que deja el jugador, el movimiento da 0 puntos y no cambia nada.",
        P::Sweep => "Cada casilla de mina vecina de la que deja el jugador pasa a valer 0 y da 1 punto.",
        P::SweepDiagonal => "Las cuatro casillas en diagonal también son vecinas del jugador.",
        P::SweepEdge => "Una casilla en un borde tiene menos vecinas, y ninguna en el borde opuesto.",
        P::Hit => "Pisar una mina da -3 puntos, y solo esa casilla pasa a valer 0.",
        P::Game => "En una partida completa, cada movimiento usa el campo que dejó el anterior.",

        P::PlaceHorizontal => "Cada mina horizontal son tres casillas seguidas de una fila con su número, y las minas nunca se superponen.",
        P::PlaceVertical => "Cada mina vertical son tres casillas seguidas de una columna con su número, y las minas nunca se superponen.",
        P::PlaceRandom => "Las minas se colocan al azar, así que cada llamada da un campo distinto.",
    }
}
