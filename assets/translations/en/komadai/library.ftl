cli-library = Keep games in the library, search them, and learn from them
cli-library-file = Another library than the user's own
cli-library-add = Add games. The files are not changed
cli-library-paths = Records, folders, and zip or 7z archives
cli-library-fetch = Fetch an account's games; after the first time, only the new ones
cli-library-site = The site
cli-library-account = The account's name
cli-library-server = The server's address
cli-library-list = List games, the latest first
cli-library-limit = At most so many games
cli-library-explore = Show the moves played in --position, and their results
cli-library-stats = Show a player's results by opening, side and phase
cli-library-review = Review games, and store each review with its game
cli-library-export = Write games to files
cli-library-export-out = A folder, for a file a game; or one file
cli-library-lossy = Keep to the format even where it cannot hold all of a game
cli-library-problems = Make next-move problems from the mistakes in reviewed games
cli-library-problems-out = Write them as a set that ShogiHome reads too
cli-library-me = Show or set the names under which you play
cli-library-my-names = All of your names
cli-library-delete = Delete games. They can be restored
cli-library-restore = Bring deleted games back
cli-library-ids = Games, by the numbers that `library list` shows
cli-library-player = Games of this player, whatever rank follows the name. Repeat it for further names
cli-library-mine = Games under the names of `library me`
cli-library-opponent = Games against this player
cli-library-side = The player's side
cli-library-result = The player's result, or the side that won
cli-library-tag = An opening or castle of the player's, in Japanese or English
cli-library-opponent-tag = An opening or castle of the opponent's
cli-library-since = The first day, month or year
cli-library-until = The last day, month or year
cli-library-event = Part of the event's name
cli-library-words = Words in comments, names, the event or an opening
cli-library-position = Games that reach this position, by any order of moves
cli-library-pieces = Games in which these pieces stand so, for either side, whatever else is on the board
cli-library-deleted = The deleted games, in place of the others
cli-library-bad-result = expected win, loss, draw, black or white
cli-library-empty-name = A player's name cannot be empty.
cli-library-who = Say whose games are meant: give --player, or set your names with `library me NAME…`.
cli-library-made = There was no library at { $path }, so an empty one has been made.
cli-library-part-of-name = “{ $typed }” is only a part of a name. Whole names are: { $names }
cli-library-nobody = No names are set.
cli-library-listed = { $shown } of { $count ->
    [one] 1 game
   *[other] { $count } games
    }
cli-library-results = { $count ->
    [one] 1 game
   *[other] { $count } games
    }: ▲ { $black }, △ { $white }, drawn { $draws }
cli-library-columns = {" "}Games  Won-drawn-lost Score Accuracy
cli-library-reviewed = Newly reviewed: { $reviewed } of { $count ->
    [one] 1 game
   *[other] { $count } games
    }.
cli-library-unreviewed = Games that have no review yet, and so give no problems: { $count }. Run `library review` first.
cli-library-problems-made = Problems: { $total }, of which { $new } are new.
library-bad-date = expected a date such as 2027-01-02, 2027-01 or 2027
library-cannot-review = Game { $id } cannot be reviewed: { $cause }
problems-need-lines = { $engine } gives only one line, and problems need three. Choose another engine.
library-all-games = All games
library-by-opening = By opening and castle
library-by-opponent = By the opponent's opening and castle
library-by-phase = By phase
library-leads-thrown = Winning positions not won: { $thrown } of { $count ->
    [one] 1 game
   *[other] { $count } games
    }
library-mates-missed = Mates missed: { $count }
library-hardest-against = Lowest score: against { $name }, { $score }% in { $count } games
library-hardest-own = Lowest score: with { $name }, { $score }% in { $count } games
library-star = * marks a figure from fewer than 10 games: too few to mean much.
library-too-few = Fewer than 10 games: too few to mean much.
command-library = Library
command-library-statistics = Statistics
command-todays-problems = Today's problems
command-add-to-library = Add to the library
page-explorer = Explorer
panel-show-explorer = Explore this position
library-games = Games
library-statistics = Statistics
library-training = Training
library-menu = More of the library
library-add = Add games
library-add-files = Add files…
library-add-folder = Add a folder…
library-add-pasted = Paste a game
library-watch-folder = Watch a folder…
library-stop-watching = Stop watching
library-lishogi = Fetch from lishogi…
library-lishogi-title = Fetch from lishogi
library-lishogi-again = New games of { $name } on lishogi
library-lishogi-help = The name of an account. Its games are fetched from lishogi.org; no password is needed.
library-adding = Adding games: { $done } / { $total }
library-fetching = Fetching from lishogi: { $size } kB
library-failed-title = Some files were not added
library-empty-title = All your games in one place
library-empty-text = Add your games to see which openings you lose with, and to practise your own mistakes. You can also drop files, folders and archives here, or paste a game. Your files are not changed, and games played in Komadai come by themselves.
library-who = Which player are you?
library-who-answer = { $name } ({ $count })
library-who-other = Another name…
library-my-names = My names
library-my-names-help = All the names that you play under, with commas between them. A rank after a name does not matter.
library-search = Search
library-find = Find games
library-whose = Whose games
library-my-games = My games
library-any-side = Either side
library-any-result = Any result
library-any-opening = Any opening
library-any-castle = Any castle
library-won = Won
library-lost = Lost
library-drawn = Drawn
library-side-won = { $side } won
library-mark-won = { $mark } won
library-more = More filters
library-player = Player
library-opponent = Opponent
library-opponents-opening = Against any opening
library-since = From (date)
library-until = To (date)
library-clear = Clear the filters
library-with-position = With the position
library-with-pieces = With the pieces
library-deleted-games = Deleted games
library-column-date = Date
library-column-result = Result
library-column-moves = Moves
library-column-opening = Opening
library-column-castle = Castle
library-column-both = { $title } (own / opponent's)
library-column-event = Event
library-column-accuracy = Accuracy
library-none-match = No game matches.
library-count = { $count ->
    [one] 1 game
   *[other] { $count } games
}
library-chosen = { $chosen } of { $count } games chosen
library-open = Open the game
library-review = Review these
library-review-count = { $count ->
    [one] Review 1 game
   *[other] Review { $count } games
}
library-export = Export
library-delete = Delete
library-restore = Bring back
library-purge = Delete for good
library-purge-question = { $count ->
    [one] Delete this game for good?
   *[other] Delete { $count } games for good?
}
library-deleted = { $count ->
    [one] One game was moved to the deleted games.
   *[other] { $count } games were moved to the deleted games.
}
library-restored = { $count ->
    [one] One game was brought back.
   *[other] { $count } games were brought back.
}
library-saved = Saved in the library.
library-had-it = The library had this game already.
library-reviewing = { $count ->
    [one] Reviewing: 1 game left
   *[other] Reviewing: { $count } games left
}
library-review-paused = Review paused: { $count } left
library-review-waits = Review waits for the engines: { $count } left
library-review-stop = Stop the review
library-reviewed = The library's review is done.
library-making-problems = Making problems: { $done } / { $total }
library-review-why = A review shows accuracy, leads thrown away and missed mates, and makes problems of your mistakes. It goes on in the background.
library-statistics-whose = Choose your name above, or give a player under More filters.
library-games-column = Games
library-won-drawn-lost = Won – drawn – lost
library-score = Score
library-mistakes = Dubious or worse
library-accuracy-of = { $count ->
    [one] Accuracy, in 1 game
   *[other] Accuracy, in { $count } games
}
library-tally = Games: { $count }. Won { $wins }, drawn { $draws }, lost { $losses }.
library-own-openings = Openings
library-opponents-openings = The opponents' openings
library-own-castles = Castles
library-opponents-castles = The opponents' castles
library-by-side = By side
library-by-month = By month
library-by-time = By the time taken over a move
library-seconds = { $from } to { $to } s
library-seconds-or-more = { $from } s or more
library-show-more = Show more
library-show-fewer = Show fewer
library-list-these = List these games
library-at-move = Move { $ply }
library-recurring = Mistakes made again and again
library-recurring-count = In { $count } games, losing { $loss }% on average
library-departures = Where each game left the earlier ones
explorer-menu = More of the explorer
explorer-mine-as = Mine as { $side }
explorer-list = List these games in the library
explorer-pieces = Search by some pieces…
explorer-pieces-help = Choose the pieces that matter. Either side's are found.
explorer-player = Another player's games…
explorer-player-help = A name, with or without its rank.
explorer-none = No game in the library has this position.
explorer-open-library = Open the library
explorer-results = Games: { $count }. ☗ won { $black }, ☖ won { $white }, drawn { $draws }.
training-today = { $count ->
    [0] No problems are left for today
    [one] One problem for today
   *[other] { $count } problems for today
}
training-next-in = { $count ->
    [one] Done for today. More tomorrow
   *[other] Done for today. More in { $count } days
}
training-standing = Problems: { $count }. Solved at the first try of a day: { $solved } of { $tries }.
training-none-title = Problems from your own games
training-none-text = Say which player you are, and review your games. Each mistake or missed mate that has a clear answer then becomes a problem, and comes back just before you would forget it.
training-review-text = Review your games. Each mistake or missed mate that has a clear answer then becomes a problem, and comes back just before you would forget it.
training-begin = Begin
training-open-set = Open a set of problems…
training-export = Save my problems as a set…
training-set-count = { $count ->
    [one] The set has one problem.
   *[other] The set has { $count } problems.
}
training-in-order = In order
training-shuffled = Shuffled
training-keep = Add to my problems
training-added = Problems added: { $count }
training-progress = { $tried } of { $total } tried, { $solved } solved
training-done = You solved { $solved } of { $total }.
training-recall = { $side } to move. What does your repertoire play?
training-again = Once more, since you missed it
training-find = { $side } to move. What is best?
training-show = Show the answer
training-next = Next
training-open-game = Open the game
training-drop = Never ask this again
training-right = Right
training-wrong = Not that one
training-answer = The answer
training-played = In the game: { $line }
