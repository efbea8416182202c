## Anomalies

anomaly-duplicate-bestmove = an answer that no search asked for
anomaly-early-bestmove = an answer while pondering
anomaly-illegal-move = an illegal move
anomaly-stale-info = a line that is not of the position being searched
anomaly-overlong-line = a line too long to read in full
anomaly-error-message = an error message

## Options

misfit-unknown = the engine has no option named { $option }
misfit-check = { $option } is true or false, not "{ $value }"
misfit-spin = { $option } is a whole number from { $min } to { $max }, not "{ $value }"
misfit-combo = "{ $value }" is not among the choices for { $option }: { $choices }
misfit-button = { $option } is a button, and takes no value
misfit-text = the value of { $option } cannot hold a line break

## How a game ends

outcome-win = { $cause } { $side } wins.
outcome-resign = { $side } resigns.
outcome-mate = { $side } is mated.
outcome-try = { $side }'s king has reached the other king's home square.
outcome-repetition = The same position has occurred four times. The game is drawn.
outcome-perpetual-check = { $side } repeated the position by perpetual check.
outcome-max-plies = The limit of { $plies } moves is reached. The game is drawn.
outcome-declaration = { $side } declares with an entered king.
outcome-impasse = { $side } declares with 24 to 30 points. The game is drawn.
outcome-false-declaration = { $side } declared without meeting the conditions.
outcome-timeout = { $side } has run out of time.
outcome-endless = { $side } has no clock, and did not move within max_wait_ms ({ $ms }). The game does not count.
outcome-illegal-move = { $side } played { $text }, which is illegal: { $foul }.
outcome-not-a-move = { $side } answered "{ $text }", which is not a move.
outcome-interrupted = The game was interrupted.

## Settings

builtin-name = Komadai ({ $style })
config-no-home = there is no home folder to keep settings in; set KOMADAI_HOME to a folder
config-no-thread = a background thread cannot be started: { $cause }
config-too-large = { $path } is larger than { $most } MB, and so is no settings file
config-damaged = { $path } cannot be read ({ $cause }). It is left as it is: mend it, or move it away to start afresh
config-newer = { $path } was written by a newer Komadai (format { $version }). It is left as it is: update Komadai to use it
config-newer-profile = it was written by a newer Komadai (format { $version })
config-not-a-list = { $path } is not ShogiHome's usi_engine.json: { $cause }
config-not-a-profile = this is not an option profile: { $cause }
config-no-such-engine = there is no engine or program named "{ $name }"; the engines are: { $known }
config-no-such-profile = { $engine } has no profile "{ $name }"; it has: { $known }
config-bad-name = "{ $name }" cannot be a name: a name is not empty, "builtin" or "human", and has no colon or slash
config-name-taken = the name "{ $name }" is taken
config-default-profile = the default profile cannot be renamed or deleted
difference-added = The option { $option } is new.
difference-removed = The option { $option } is gone.
difference-changed = The option { $option } has a new type, range or default.
difference-misfit = In the profile { $profile }: { $misfit }.
known-heading = What Komadai sets by itself
known-options = Unless you set them: { $values }
known-review-options = In a review: { $values }
known-gpu = It uses the GPU, so a review runs one copy.
known-value = Set by Komadai. The engine's own default is { $value }.
inherited-value = From the default profile.
import-already-there = { $name } is already in the list.
import-unreadable = { $name } is skipped: { $cause }
import-no-program = { $name } is skipped: it is not a program, but a WebAssembly engine or has no path.
import-missing = { $name }: there is no file { $path }. Set its path before you use it.
import-early-ponder = { $name }: early pondering is not taken over, since YaneuraOu 9 loses on time with it.
import-book = { $name }: the book that ShogiHome plays from for it is not taken over.
import-no-options = it holds no engine options

## Warnings

warning-memory = The engines' hash tables add up to { $hash } MB, and this computer has { $memory } MB of memory. Lower USI_Hash, unless the engines run on another computer.
warning-overrides = { $engine } reads { $file }, and what is set there beats the options set here.
warning-misfit-sent = { $engine }: { $misfit }. It is sent all the same.
warning-misfit-kept = { $engine }: { $misfit }. The saved value is kept, but not sent.
warning-no-king = { $side } has no king. Some engines crash on such a position.
warning-no-multipv = { $engine } has no MultiPV option, so it gives one line.
warning-ignored-searchmoves = { $engine } chose a move that it was told to leave out: it ignores searchmoves.

## An engine's failures

failure-not-started = { $engine } could not be started: { $cause }.
failure-exited = { $engine } stopped { $step } ({ $status }).
failure-advice = { $what } { $advice }
failure-unresponsive = { $engine } did not answer "stop" within { $seconds } seconds, and was ended.
failure-last-output = Its last output:
step-handshake = while starting, before "usiok"
step-loading = while loading, after "isready"
step-idle = while idle
step-searching = while searching
status-exit-code = exit code { $code }
status-closed-output = it closed its output
overdue-usiok = Timeout: { $engine } has not answered "usi" with "usiok" after { $seconds } seconds.
overdue-readyok = Timeout: { $engine } has not answered "isready" with "readyok" after { $seconds } seconds.
overdue-search = Timeout: { $engine } has said nothing for { $seconds } seconds of its search.
advice-wait = It may only be slow: to wait longer, raise its start-up wait (--wait-ms on the command line).
advice-processor = It was built for another kind of processor: try another of its editions, such as AVX2 or SSE42.
advice-memory = It was killed, which is what the system does when memory runs out: try a smaller USI_Hash.
advice-library = A DLL that it needs is missing: see its instructions.
advice-handshake = Check that it is a USI engine, and check its arguments.
advice-loading = Check its options for files and memory, such as EvalDir and USI_Hash.
start-no-file = there is no file { $path }
start-is-folder = { $path } is a folder; choose the program in it
start-no-folder = its working folder { $path } does not exist
start-not-executable = { $path } may not be run; if it is a program, allow that with chmod +x
start-no-interpreter = the interpreter that { $path } asks for is missing; if it is a script, check its first line and that its line ends are not CRLF
start-refused = the system cannot run { $path }: { $cause }

## The console

console-restart = Restarting.
console-not-running = The engine is not running.
console-queued = "{ $line }" is sent when the engine is idle.
console-refused = "{ $line }" is not sent: "go" must be the first word, in lower case.

## Commands that a game refuses

refused-illegal = { $text } is illegal: { $foul }
refused-starting = The engines are not ready yet.
refused-paused = The game is paused.
refused-not-your-turn = It is not your turn.
refused-no-human = Engines resign by themselves; the game can be aborted.
refused-no-moves = There is no move to take back.
game-awaits-book = The game begins once the book is open.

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
cli-ponder = Let both engines think on the opponent's time
cli-option = An option for this run, over the profile's
cli-out = Save the game here too, in the format of the extension
cli-log = Write every line to and from the engines here
cli-infinite = Search until Ctrl+C; with no limit at all, a search takes 3 seconds
cli-multipv = The number of lines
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
cli-told-to-stop = { $message } It is told to answer now; --wait-ms gives it longer.
cli-anomalies = { $engine } sent { $count ->
    [one] one line that was
    *[other] { $count } lines that were
    } out of place. The first was { $kind }: { $line }
cli-illegal-answer = { $engine } answered "{ $text }", which is not a legal move
cli-saved = Saved as { $path }
cli-no-engines = No engine is registered. Add one with: komadai-cli engines add PATH
cli-no-shogihome = ShogiHome's list is not in its usual place; give the path of its usi_engine.json
cli-using-cached-options = the values are checked against the options as they were registered, since: { $error }
