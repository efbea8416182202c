## Words for any dialog

ok = OK
close = Close
done = Done
versus = { $black } vs { $white }

## Commands

command-back = Back
command-forward = Forward
command-first = To the start
command-last = To the end

## The board

score-mate = { $sign }M{ $plies }

## Games

game-starting = Starting the engines…
result-draw = Draw

## Tournaments

tournament-progress = { $done } of { $total } games
tournament-invalid = { $count } invalid
time-left-at-most = at most { $time } left
time-left = about { $time } left
tournament-live = Game { $number }, move { $plies }
tournament-standings = Standings
tournament-crosstable = Crosstable (wins-draws-losses)
column-points = Points
column-tally = Won-drawn-lost
column-score = Score
column-rating = Rating
elo-interval = 95%: { $low } to { $high }
elo-normalized = Normalized Elo
elo-los = that it is stronger
sprt-limits = ends at { $low } or { $high }
sprt-accepts-h1 = Passed: a gain of { $high } { $unit } fits the games better than { $low }.
sprt-accepts-h0 = Failed: a gain of { $low } { $unit } fits the games better than { $high }.
sprt-goes-on = Undecided between a gain of { $low } and { $high } { $unit }.
sprt-late-games = Games that ended after the decision, and are left out of it: { $count }
tournament-no-games = No finished game to show
tournament-plies = { $count ->
    [one] 1 move
    *[other] { $count } moves
    }
filter-engine = Games of
filter-result = Result
filter-all-engines = All engines
filter-all-results = All results
filter-trouble = Forfeits and invalid

## After a panic

unit-normalized-elo = normalized Elo

## The command line

cli-told-to-stop = { $message } It is told to answer now; --wait-ms gives it longer.

## Config files

yaml-syntax = this is not valid YAML: { $cause }
yaml-place = { $path }, line { $line }: { $key }
yaml-place-command = command line: { $key }
yaml-override-form = "{ $text }" is not of the form KEY=VALUE. The config file must come before such options.
yaml-override-misfit = { $key } cannot be set: what holds it is of another kind, or is too short a list
yaml-unknown-key = there is no such key. { $suggestion }
yaml-unknown-word = "{ $word }" is not known here. { $suggestion }
yaml-unsupported = Komadai does not carry out this ShogiArena setting. Remove it to run.
yaml-only-one = only one of these may be given: { $keys }
affinity-bad-range = "{ $text }" is neither a processor's number nor a range such as 0-3, up to { $last }
affinity-over-ssh = an engine that is registered over SSH cannot be kept to processors. Declare its machine as an instance
generate-one-engine = self-play takes exactly one engine
generate-no-form = self-play is started on the command line, with komadai-cli run generate
generate-not-a-test = self-play can be neither a test nor a tuning
training-bad-prefix = it must be a name that a file can have, with no folder
training-foreign = { $path } holds training data of another run, format or prefix. Give records_output an empty output_dir, or resume the run that wrote the data.
training-no-scores = Some games gave no training data, since the engine sent no score with its moves.
replay-no-game = { $path } has no game { $id }
replay-no-ply = The game has no move { $ply }. Choose one from 1 to { $last }.
replay-no-limits = The run does not tell how that move was searched. Give --nodes, --depth or --movetime.
replay-no-transcript = The game has no transcript of that side. A run keeps them all with logging.usi_transcript.
yaml-wrong-value = expected { $expected }, but found { $found }
yaml-a-map = a map of keys and values
yaml-a-text = one line of text
yaml-a-flag = true or false
yaml-a-number = a number
yaml-a-whole-number = a whole number from { $least } to { $most }
yaml-not-seconds = expected a number of seconds above 0
yaml-required = this key is required
path-no-variable = the environment variable { $name } is not set
path-no-placeholder = "{ $name }" is no placeholder: a path takes output_dir and engine_dir
path-no-file = there is no file { $path }
path-circular = "{ $name }" refers to itself, or through too many other keys
clock-no-limit = a limit is needed: time_ms, byoyomi_ms, increment_ms, fixed_time_ms, node_limit or depth_limit
clock-increment-and-byoyomi = a clock cannot have both increment_ms and byoyomi_ms. Set one of them to 0.
clock-fixed-and-clock = fixed_time_ms cannot be combined with time_ms, increment_ms or byoyomi_ms
entrants-count = a tournament takes 2 to { $most } engines
entrants-sprt = an SPRT takes exactly 2 engines
entrant-one-source = an engine needs exactly one of engine_path, engine and artifact
entrant-bad-name = a name has 1 to 64 characters
entrant-takes-no-network = a network is for `builtin` at full strength or above level 8, with no EvalFile among its options
run-keeps-network = { $engine } goes on with the network that this run began with ({ $network }), and not the one in use
entrant-name-taken = the name "{ $name }" is used twice
entrant-args-list = expected a list, with an item for each argument
entrant-missing-file = the options of { $engine } name { $path }, which does not exist
option-refused = { $misfit }. { $advice }
option-send-anyway = To send it all the same, set option_validation: warn.
opening-place = { $path }, line { $line }
opening-none = it holds no opening
opening-has-moves = it has moves, but source_format is sfen
opening-too-long = it is { $plies } moves into the game, and games end at { $most }
opening-is-over = the game is over already. { $explanation }
opening-needs-pairs = "pair" needs flip_policy: pair_both
opening-needs-type = a source is read only with type: file
opening-record-place = { $path }, game { $number }
opening-plies-unused = it is only for records and books
opening-book-too-wide = it has over { $most } positions { $plies } moves into the game. Give fewer plies
opening-index-needs-order = it needs selection_policy: sequential
opening-index-too-high = there are only { $count } openings
schedule-too-long = that makes { $games } games, and a run holds at most { $most }
schedule-few-openings = without_replacement needs { $needed } openings, and there are { $has }
sprt-count-differs = it differs from tournament.{ $name }, which is { $value }
sprt-min-above-max = it is above the most games of the test, { $most }
sprt-needs-pairs = the pentanomial model needs flip_policy: pair_both and an even number of games
capacity-machine = { $count ->
    [one] One game is
    *[other] { $count } games at once are
    } reckoned to need { $slots } processors, and this computer has { $has }. Engines may get less time than their clocks show.
capacity-slots = { $parallel } games at once need { $slots } slots, and the instance { $name } has { $has }
capacity-engines = { $parallel } games at once run { $engines } engines, and max_engines of the instance { $name } is { $has }

## Runs

run-locked = another runner is using { $path }
run-foreign = { $path } holds a run of ShogiArena's, which Komadai can read but not resume. Choose another directory.
run-in-the-way = { $path } belongs to no run of Komadai's, and would be overwritten. Choose another directory.
run-differs = { $path } holds a run with { $difference }. New games would not belong with its games. To resume it, restore what has changed.
run-other-schedule = another schedule (engines, games, openings or seed)
run-other-files = other engine files ({ $changes })
run-other-rules = other options, clocks or rules ({ $changes })
run-other-test = other SPRT settings
run-passed-over = This is a new run: the unfinished one in { $path } has { $difference }.
run-file-changed = The run was stopped because { $path } has changed, so { $engine } is not the player that it was. To resume, restore that file.
run-games-missing = Games are missing from { $path }: it holds { $held } of the { $played } that were played. To resume, restore it from a copy.
run-unknown-schema = { $path } has schema_version { $version }, and this Komadai reads up to { $most }. Open it with the program that wrote it.
run-mirror-failed = The games are saved, but a file that mirrors them is out of date: { $cause }
run-repeats = Repeats left out of Elo: { $count }
run-no-database = there is no database of games at { $path }
run-no-manifest = { $path } is no run directory: it has no manifest.json
run-damaged-game = the game { $id } holds an unknown result or player: { $what }
run-disk-failed = The run was stopped because a game could not be saved: { $cause }
run-withdrawn = { $engine } failed to start three times in a row, and plays no more games. { $cause }
run-too-many-timeouts = The run was stopped because too many timeouts made games invalid. The last: { $cause }
run-own-book = { $engine } has its own book on, and may go on from it after the opening. To compare strength alone, turn it off (BookFile: no_book).
run-repeated-games = Some games repeat an earlier one move for move, and count only once in Elo, the intervals and the test. More openings give more distinct games.
run-starting = Starting
run-running = Running
run-paused = Paused
run-stopping = Stopping
run-killed = Stopped: its runner has gone
run-unfinished = Unfinished
run-with-anomalies = { $reason }, with anomalies
run-void = No valid game
ended-complete = Finished
ended-decided = Decided
ended-undecided = Undecided
run-decision-withdrawn = This test was ended as decided, but the games that count do not decide it: a repeated game counts only once. It can be resumed.
ended-repeating = Undecided, since the games only repeat
ended-cancelled = Stopped
ended-stalls = Stopped: too many stalls
ended-silence = Stopped: engines did not answer
ended-error = Stopped by an error
ended-incomplete = Ended early

## Results

reason-invalid = Invalid
reason-unstored = Not recorded
reason-resign = Resignation
reason-mate = Mate
reason-repetition = Repetition
reason-perpetual-check = Perpetual check
reason-declaration = Declaration
reason-try = Try
reason-impasse = Impasse
reason-max-plies = Move limit
reason-timeout = Timeout
reason-illegal-move = Illegal move
reason-engine-failure = Engine failure
reason-adjudication = Adjudication
reason-score-draw = Draw by score
reason-interrupted = Interrupted
incident-line = { $engine }: { $kind } ×{ $times }. The first: { $example }
incident-crash = a crash
incident-hang = no answer
incident-failed-start = a failure to start
sprt-line-undecided = undecided
sprt-accepted-h0 = H0 accepted (late games: { $count })
sprt-accepted-h1 = H1 accepted (late games: { $count })
summary-title = Result Summary
summary-folder = Run directory: { $path }
summary-version = { $program } version: { $version }
summary-status = Status: { $status }
summary-scheduled = Total scheduled games: { $games }
summary-completed = Completed games: { $games }
summary-incomplete = Incomplete games: { $games }
summary-failed = Failed/cancelled games: { $games }
summary-invalid = Invalid games: { $games }
summary-repeated = Repeated games: { $games }
summary-draw-rate = Draw rate: { $rate }
summary-timing = Timing metrics: engine_wall_time_ms for throughput, wall_time_ms as charged to the clock
summary-phases = Failures by phase:
summary-engines = Engines:
summary-results = Raw game_result counts:
summary-reasons = Reasons:
run-option-overridden = { $file } sets { $option } to { $forced }, so the engine would not play with your { $value }. Take the option out of that file, or out of the config
