//! Starting games.

use std::path::PathBuf;

use super::levels;
use super::live_game::LiveGame;
use super::new_game::NewGameDialog;
use crate::book::{Book, BookError};
use crate::builtin::Style;
use crate::config::EngineChoice;
use crate::game::PieceToss;
use crate::gui::analysis::AnalysisAction;
use crate::gui::record::OpenRecord;
use crate::gui::shell::Shell;
use crate::gui::stored::{GameForm, Player, Setting, Start};
use crate::record::{Document, Editor, Record};
use crate::service::{GameSetup, SeatSetup};
use crate::shogi::{ByColor, Color, History, Position, PositionError};
use crate::{config, tr};

pub enum NewGameAction {
    /// Opens the dialog, with the remembered choices.
    OpenDialog,
    /// Opens the dialog for a game from the position on the board.
    OpenDialogFromBoard,
    Quick,
    /// With a file to save the game in when it ends.
    Start(Box<GameForm>, Option<PathBuf>),
    /// Looks for reasons to warn about these players.
    Check(Box<GameForm>),
    Rematch,
    /// A rematch against another level, which after an even game becomes that of the one-click game too.
    RematchAgainst(Style),
}

/// What the active tab shows, for a game that is to start from it.
pub struct Origin<'a> {
    pub position: Position,
    pub document: Option<&'a Document>,
    pub game: Option<&'a LiveGame>,
}

/// A game that has begun, and its record. As an action, it opens in a tab.
pub struct GameTab {
    pub record: OpenRecord,
    pub game: LiveGame,
}

/// Where a game starts and where it is saved, as they were when it was asked for.
struct NewGame {
    start: History,
    record: Record,
    out: Option<PathBuf>,
}

impl NewGameAction {
    pub(crate) fn carry_out(self, origin: &Origin, books: &[Book], shell: &mut Shell) {
        match self {
            Self::OpenDialog => open_dialog(shell.settings.game.clone(), shell),
            Self::OpenDialogFromBoard => {
                let form = origin.game.map_or(&shell.settings.game, |game| &game.form).clone();
                open_dialog(GameForm { start: Start::Board, ..form }, shell);
            }
            Self::Quick => shell.push(Self::Start(GameForm::against(shell.settings.opponent).into(), None)),
            Self::Start(form, out) => match origin.start_of(&form) {
                Ok(start) => {
                    let game = origin.new_game(&form, start, out);
                    begin_with_book(*form, game, books, shell);
                }
                Err(error) => shell.toasts.error(error),
            },
            Self::Check(form) => check(&form, origin, shell),
            Self::Rematch => rematch(origin, None, books, shell),
            Self::RematchAgainst(level) => rematch(origin, Some(level), books, shell),
        }
    }
}

fn open_dialog(form: GameForm, shell: &mut Shell) {
    levels::read_results(shell);
    shell.dialogs.open(NewGameDialog::new(form));
}

/// The players change sides unless one gave a handicap or they began from a position.
fn rematch(origin: &Origin, level: Option<Style>, books: &[Book], shell: &mut Shell) {
    let Some(last) = origin.game else { return };
    let is_even = last.start == History::default();
    let mut form = GameForm { random_sides: false, ..last.form.clone() };
    if let Some((level, human)) = level.zip(form.lone_human()) {
        form.players[!human] = Player::Engine(EngineChoice::Builtin(level));
        if is_even {
            shell.set(Setting::Opponent(level));
        }
    }
    let form = if is_even { form.swapped() } else { form };
    let game = origin.new_game(&form, last.start.clone(), None);
    begin_with_book(form, game, books, shell);
}

impl Origin<'_> {
    fn start_of(&self, form: &GameForm) -> Result<History, PositionError> {
        match (form.start, self.document) {
            (Start::Handicap(handicap), _) => History::with_moves(handicap.position(), []),
            (Start::Board, None) => History::with_moves(self.position, []),
            (Start::Board, Some(document)) => document.record().history_at(document.playable_node()),
        }
    }

    fn new_game(&self, form: &GameForm, start: History, out: Option<PathBuf>) -> NewGame {
        let mut record = Record::from(&start);
        if form.start == Start::Board
            && let Some(document) = self.document
        {
            record.moves_before = document.record().moves_before;
        }
        NewGame { start, record, out }
    }
}

/// A game that needs books begins once they are open. `books` are open already, the one on show first.
fn begin_with_book(form: GameForm, game: NewGame, books: &[Book], shell: &mut Shell) {
    let shown = books.first().map(|book| book.path().to_owned()).or(shell.settings.book.clone());
    let paths = ByColor::from_fn(|color| {
        let needs_book = form.books[color] && matches!(form.players[color], Player::Engine(_));
        form.book_files[color].clone().or(shown.clone()).filter(|_| needs_book)
    });
    let mut found = ByColor::from_fn(|color| {
        books.iter().find(|book| Some(book.path()) == paths[color].as_deref()).cloned()
    });
    if Color::ALL.into_iter().all(|color| found[color].is_some() == paths[color].is_some()) {
        return begin(form, game, found, shell);
    }
    shell.toasts.tell(tr!("game-awaits-book"));
    let open = move || {
        for color in Color::ALL {
            if found[color].is_none() {
                found[color] = paths[color].as_deref().map(Book::open).transpose()?;
            }
        }
        Ok::<_, BookError>(found)
    };
    shell.in_background(open, |shell, books| match books {
        Ok(books) => begin(form, game, books, shell),
        Err(error) => shell.toasts.error(error),
    });
}

fn begin(
    mut form: GameForm,
    NewGame { start, record, out }: NewGame,
    mut books: ByColor<Option<Book>>,
    shell: &mut Shell,
) {
    if form.random_sides {
        let toss = PieceToss::throw(&mut fastrand::Rng::new());
        if !toss.first_player_has_sente() {
            form = form.swapped();
            books = books.swapped();
        }
        shell.toasts.tell(tr!(
            "furigoma",
            pawns = toss.pawns,
            tokins = toss.tokins(),
            name = form.name(Color::Black)
        ));
    }
    let mut seats = match form.seats(&shell.engines) {
        Ok(seats) => seats,
        Err(error) => return shell.toasts.error(error),
    };
    for color in Color::ALL {
        if let SeatSetup::Engine(launch) = &mut seats[color] {
            launch.book = books[color].take().map(|book| book.with_choice(form.book_choices[color]));
        }
    }
    shell.push(AnalysisAction::Close);
    let GameForm { limits, rules, ponder, .. } = form;
    let files = shell.settings.game_files.clone();
    let handle =
        shell.service.play(GameSetup { seats, start: start.clone(), limits, rules, ponder, files, out });
    let mut record = OpenRecord::new(Editor::new(record));
    record.document.step(isize::MAX);
    record.near = form.lone_human().unwrap_or(Color::Black);
    let game = LiveGame::new(handle, form, start, record.document.cursor());
    shell.push(GameTab { record, game });
}

fn check(form: &GameForm, origin: &Origin, shell: &mut Shell) {
    let (Ok(ByColor { black, white }), Ok(start)) = (form.seats(&shell.engines), origin.start_of(form))
    else {
        return;
    };
    let engines = [black, white].into_iter().filter_map(|seat| match seat {
        SeatSetup::Engine(launch) => Some(*launch),
        SeatSetup::Human { .. } => None,
    });
    let launches: Vec<_> = engines.collect();
    shell.on_disk(
        move || config::warnings(&launches, start.position()),
        |shell, warnings| {
            if let Some(dialog) = shell.dialogs.top::<NewGameDialog>() {
                dialog.warnings = warnings.iter().map(ToString::to_string).collect();
            }
        },
    );
}
