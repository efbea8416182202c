## The server

cli-dashboard = Show a run in a browser
cli-dashboard-serve = Serve the page of a run's folder, until Ctrl+C
cli-dashboard-port = The port on this machine; 0 takes a free one

## The report

doctor-council = { $name } is a council. Check each of its members instead

## The command line

cli-doctor = Try an engine on each part of USI, and learn its dialect
cli-doctor-save = Store the dialect with the engine, and register the engine if need be
cli-doctor-saved = The dialect is stored with { $name }.
cli-doctor-offer = Run this again with --save to store the engine's dialect, and have its quirks worked around.
cli-doctor-failed = { $count ->
    [one] one check
    *[other] { $count } checks
    } failed

## The command line

cli-about = Play, analyse and manage USI shogi engines
cli-json = Print the result as one JSON value
cli-play = Play one game between two engines
cli-analyse = Search one position
cli-engines = Register engines and keep their option profiles
cli-time = Each side's main time
cli-increment = Time added before each move
cli-byoyomi = Time for each move once the main time is used
cli-movetime = The most time for one move
cli-nodes = The most nodes for one move
cli-depth = The greatest depth for one move
cli-position = startpos or an SFEN, and any "moves …"
cli-wait = How long an engine may stay silent while it starts; 60000 unless it is registered with another
cli-black = Sente: builtin, builtin:1 to builtin:8, NAME, NAME:PROFILE or a path
cli-white = Gote, in the same form
cli-engine = builtin, builtin:1 to builtin:8, NAME, NAME:PROFILE or a path
cli-max-plies = The game is drawn at this many moves; 0 for no limit
cli-impasse = The rule for an entered king
cli-grace = How late a move may be
cli-odds = In place of --{ $flag }, for this side alone
cli-ponder = Let both engines think on the opponent's time
cli-option = An option for this run, over the profile's
cli-out = Save the game here too, in the format of the extension
cli-log = Write every line to and from the engines here
cli-infinite = Search until Ctrl+C; with no limit at all, a search takes 3 seconds
cli-multipv = The number of lines
cli-restriction-ignored = the answer is not one of the moves that you asked about. Use another engine, or analyse the position after the move
cli-only = Search only this move; may be repeated
cli-ignore = Leave this move out; may be repeated
cli-engines-add = Start a program, read its options and register it
cli-engines-add-path = The engine's program, or its name on the PATH
cli-engines-add-name = Its name here, if not the one that it gives itself
cli-engines-add-replace = Put it in place of the engine with this name, keeping the profiles
cli-engines-add-folder = Its working folder, if not its own
cli-engines-add-env = A variable for its environment, by default with the value that it has now; may be repeated
cli-no-variable = the variable { $name } is not set; write NAME=VALUE
cli-engines-add-args = Its arguments
cli-engines-list = List the engines and their profiles
cli-engines-list-name = Show this engine alone, with its options
cli-engines-name = A registered engine
cli-engines-target = A registered engine, or one of its profiles
cli-engines-set = Set options in a profile, which is created if it is new
cli-engines-set-values = The options to set
cli-engines-set-reset = Put an option back to the engine's default; may be repeated
cli-engines-quirks = Have an engine's quirks worked around or not, whatever is known of it
cli-engines-remove = Remove an engine, or one of its profiles
cli-engines-import = Import ShogiHome's engines, or a profile
cli-engines-import-file = ShogiHome's usi_engine.json, if it is not in its usual place
cli-engines-import-into = FILE is a profile; add it to this engine
cli-engines-export = Write a profile to a file
cli-engines-export-file = The file to write
cli-engines-discover = List installed engines that are not registered
cli-error = error: { $error }
cli-warning = warning: { $warning }
cli-not-an-assignment = write it as NAME=VALUE, on one line
cli-starting = Starting…
cli-interrupted = interrupted
cli-anomalies = { $engine } sent { $count ->
    [one] one line that was
    *[other] { $count } lines that were
    } out of place. The first was { $kind }: { $line }
cli-saved = Saved as { $path }
cli-no-engines = No engine is registered. Add one with: komadai-cli engines add PATH
cli-no-shogihome = ShogiHome's list is not in its usual place; give the path of its usi_engine.json
cli-using-cached-options = the values are checked against the options as they were registered, since: { $error }

## Councils

council-of = council: { $rule }

## The command line

cli-own-book = Play from the engine's own book ("go book"), or from the built-in one if it has none
cli-engines-council = Make or change a council: several engines that vote on each move
cli-council-name = The council's name
cli-council-members = The members, each with a weight if it is not 1
cli-council-vote = By weighted majority, or by best score
cli-not-a-vote = it is "majority" or "score"
cli-engines-extensions = Use an extension or not, whatever the engine announces
cli-not-a-switch = write NAME=on, off or auto; the names are: { $known }

## Files

file-is-not-a-log = { $path } is one of this command's own files, so it cannot be the log. Name another file

## inspect and convert

inspect-game = { $black } vs { $white }, { $count ->
    [one] 1 move
    *[other] { $count } moves
    }
inspect-variations = { $count } more in variations
inspect-illegal = the last one illegal
inspect-winner = { $side } wins
convert-damaged = { $damage }. Give --lossy to convert what can be read
convert-would-lose = { $format } cannot hold { $lost }. Use --to { $better }, which can, or give --lossy
convert-lost = left out: { $lost }
convert-keeps-source = { $path } could not be converted, so it is not written over
convert-no-result = it has no game with a result
convert-unfinished = games left out for having no result: { $count }
convert-no-scores = it has no position with a score and both kings. Review it first, or give --lossy to write 0 for a missing score
convert-no-positions = there is no position to write
convert-over-source = { $path } is one of the records to convert, so it is not written over
convert-positions = Positions written to { $path }: { $number }
convert-other-extension = The name { $path } stands for another format than { $format }.
convert-needs-file = Training data are not text. Name a file with -o.
cli-replay = Search a position of a run's game again
cli-replay-game = The game's id, or the number of its row in game.db
cli-replay-ply = The number of the move to search for, from 1
cli-replay-engine = One of the run's engines, or any other. The default is the one that was to move
cli-replay-compare = Search with each of two engines
cli-replay-fresh = Search only this position, which is the default
cli-replay-history = First repeat the side's earlier searches, from its transcript
cli-replay-nodes = Stop after this many nodes. With no limit given, the game's own apply
cli-replay-depth = Stop at this depth
cli-replay-movetime = Think for this many milliseconds
cli-replay-infinite = Think until the timeout
cli-replay-timeout = Stop any search after this many seconds
cli-replay-searchmoves = Choose among these moves
cli-replay-transcript = Keep the engine's lines in the run's replay-transcripts folder
cli-replay-not-seconds = give a number of seconds above 0
cli-replay-illegal = { $text } cannot be played there: { $foul }
files-failed = { $count ->
    [one] the file failed
    *[other] { $failed } of { $count } files failed
    }
cli-inspect = Show what records hold
cli-convert = Convert records to another format
cli-records = Records, folders of them, or - for standard input
cli-convert-out = Where to write, in place of standard output
cli-convert-lossy = Convert even if the format cannot hold everything, or the file is damaged

## An engine on another machine

cli-engines-add-ssh = Run it over SSH on HOST, USER@HOST or ssh://USER@HOST:PORT. PATH and --folder are then paths there
cli-engines-add-ssh-arg = An argument for ssh itself, such as -p2222; may be repeated

## Instances

cli-run-provision = Whether engines' files are sent to other machines, or are in place there
cli-worker = Play games for a runner on another machine, which starts this itself

## The config

cli-run-spsa = Tune an engine's options by SPSA
cli-run-generate = Have an engine play itself, and write its games as training data
cli-run-training = Training data: { $positions } positions in { $count ->
    [one] 1 file
   *[other] { $count } files
}, in { $path }

## Books

cli-book = Show an opening book's moves for a position
cli-book-file = A YaneuraOu .db or .ybb, Apery .bin or ShogiGUI .sbk book
cli-seat-book = An opening book for this side to play from

## Review

review-no-moves = No move was reviewed.
review-other-format = the format of { $path } cannot hold a review, so it is saved as { $saved }
review-incomplete = Not every game could be reviewed and saved.
review-figures = Accuracy { $accuracy }  Agreement { $agreement }%
review-turning-points = Turning points: { $plies }
cli-review = Find the mistakes in games
cli-review-out = Where to save the games with their review
cli-review-engines = How many copies of the engine share the work; by default, as many as the cores allow
cli-review-engine = builtin, a registered NAME or NAME:PROFILE, or a path; by default, the strongest that you have
cli-review-from = The first move to review
cli-review-to = The last move to review
cli-review-side = Review only this side's moves
cli-review-scale = The score that wins 73% of games; by default, it is measured for the engine
review-bad-side = give black (sente) or white (gote)
review-backwards-range = --from { $from } comes after --to { $to }

## Mates

mate-no-problem = { $path } does not hold one problem. For a position within a game, use --position
cli-mate = Search for a mate
cli-mate-file = A record whose start position is the problem
cli-mate-engine = An engine to ask in place of the built-in solver
cli-mate-time = The longest time to search
cli-mate-any = Give the first mate that is found, and look for no shorter one
cli-second-solutions = Also look for second solutions, for as long again
cli-mate-maybe-shorter = There may be a shorter mate.

## Command line

cli-run = Run a tournament, an SPRT or an SPSA tuning
cli-run-tournament = Run a round robin or a gauntlet from a ShogiArena config
cli-run-sprt = Test whether one engine is stronger than another
cli-run-config = The YAML file
cli-run-dir = The run directory; an unfinished run in it is resumed
cli-run-output = Where run directories are made, in place of the data folder
cli-run-name = The name of the run
cli-run-no-resume = Start afresh; an earlier run is kept in the folder "previous"
cli-run-dry = Check the config and list the games, but play none
cli-run-validate = Only check the config
cli-run-games = Games for each pairing; in an SPRT, the most
cli-run-path-preflight = Check that the files named by options exist
cli-run-log-level = WARNING or above prints no line for an ordinary game
cli-run-block = Override keys of the { $block } block
cli-run-engine = One engine, such as path=./engine name=dev; these replace the file's list
cli-run-valid = The config is valid: { $games } games, { $parallel } at a time.
cli-run-resumed = Games played earlier: { $games }
cli-run-ended = { $status }: { $completed } of { $scheduled } games, { $invalid } invalid.
cli-run-resume-advice = The same command resumes the run.
cli-run-replay-advice = The same command plays the invalid games again.
cli-run-extend-advice = The same command with a larger --games goes on with the test.
cli-run-afresh-advice = To start afresh, add --no-resume or choose another directory.
cli-results = Read a run of Komadai's or ShogiArena's
cli-results-summary = Sum up the results
cli-results-verify = Check that the engines' files are still those that played
cli-results-path = The run directory
cli-results-format = The form of the output
cli-results-confidence = The level of the scores' intervals
cli-results-engine = Show only this engine; may be repeated
cli-results-engine-column = Engine
cli-results-not-confidence = expected a number between 0 and 1
cli-results-no-engine = no engine "{ $name }" is in this run. It has: { $known }
cli-results-unverified = the run stored no hash for { $engine }, so its program cannot be checked
cli-results-changed = the run's provenance does not hold: see the failures above
cli-results-ratings = Rate the engines of many runs in one list
cli-ratings-paths = Runs, or folders of runs. The default is all the runs in the data folder
ratings-over-run = { $path } is a file of one of the runs, so it is not written over
cli-ratings-anchor = The engine whose rating is fixed
cli-ratings-elo = The anchor's rating or, with no anchor, the average
cli-ratings-pgn = Also write the results as PGN, for Ordo
