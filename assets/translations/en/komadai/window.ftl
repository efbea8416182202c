## Words for any dialog

language-name = English
cancel = Cancel
add = Add
remove = Remove
delete = Delete
discard = Discard
duplicate = Duplicate
rename = Rename…
rename-title = Rename “{ $name }”
copy = Copy
copied = Copied.
browse = Browse…
filter = Filter
restart = Restart
try-again = Try again
unit-minutes = min
unit-seconds = s
unit-moves = moves
untitled = New record
clipboard = Clipboard

## Starting

launch-no-window = cannot open a window: { $cause }. komadai-cli plays and analyses without one.
launch-no-display = there is no display (neither DISPLAY nor WAYLAND_DISPLAY is set)
launch-no-library = the system library { $name } is missing

## Menus

menu-file = File
menu-edit = Edit
menu-game = Game
menu-analysis = Analysis
menu-engines = Engines
menu-view = View
menu-help = Help
menu-recent = Open recent
clear-recent = Clear the list
menu-save-format = Save in another format
menu-picture = Export the board
menu-merge = Merge
menu-mistakes = Mistakes
menu-study = Study
menu-on-the-board = Marks on the board
menu-copy-as = Copy as
menu-this-move = This move
menu-ending = End the line with
menu-autoplay-pace = Autoplay speed
menu-notation = Notation
menu-theme = Theme
menu-language = Language
as-system = As the system
theme-light = Light
theme-dark = Dark
show-thinking = Show the engine's thinking
show-arrows = Show arrows for candidates
seconds-a-move = { $seconds } s a move

## Commands

command-new-tab = New record
command-open = Open…
command-open-games = Open a past game…
command-save = Save
command-save-as = Save as…
command-merge = Merge a record in…
command-close-tab = Close tab
command-next-tab = Next tab
command-previous-tab = Previous tab
command-quit = Quit
command-undo = Undo
command-redo = Redo
command-copy-record = Copy the record
command-copy-position = Copy the position
command-paste = Paste a record or position
command-delete-move = Delete from this move
command-bookmark = Bookmark this move
command-clear-marks = Clear arrows and circles
command-edit-position = Set up a position
command-previous-variation = Previous variation
command-next-variation = Next variation
command-autoplay = Autoplay
command-new-game = New game…
command-quick-game = Play the computer
command-play-from-here = Play from here…
command-take-back = Take back
command-hint = Hint
command-move-now = Move now
command-pause = Pause
command-resume = Go on
command-declare = Declare a win
command-resign = Resign
command-abort = Stop the game
command-rematch = Rematch
command-analyse = Analyse
stop-analysis = Stop
command-close-analysis = Close the engines
command-engines = Engines and profiles…
command-add-engine = Add an engine…
command-import-engines = Import from ShogiHome…
command-flip = Flip the board
command-side-panel = Side panel
command-graph = Graph
command-console = Console
command-keys = Keys
command-about = About Komadai

## Help

keys-arrow = Draw an arrow
keys-circle = Draw a circle
keys-right-drag = Right-drag
keys-right-click = Right-click
about-text = Play, watch and analyse USI shogi engines.
about-licences = MIT or Apache-2.0. The fonts Inter, BIZ UDPGothic and Yuji Syuku are under the SIL Open Font License.
welcome-title = Ready when you are
welcome-text = Start a game, move the pieces, or drop a record or an engine on this window.
opponent = Opponent

## The board

place-piece = { $square }, { $side }'s { $role }
place-empty = { $square }, empty
place-hand = { $side }'s stand, { $role }: { $count }
place-box = Piece box, { $role }: { $count }
do-not-promote = Do not promote
illegal-move = That move is illegal: { $foul }.
to-move = { $side } to move
win-rates = Chances to win: { $black }, { $white }
clock-byoyomi = byoyomi
clock-seconds = { $seconds } s
word-space = {" "}
clock-used = Used
type-move = Type a move
type-move-help = For example 7g7f, 76歩 or P-7f

## The record

page-moves = Moves
page-tree = Tree
page-info = Info
variations = Variations
move-foul = { $mv } (illegal)
comment-hint = Comment on this move
bookmarks = Bookmarks
bookmark-name = Move { $ply }
remove-bookmark = Remove the bookmark
node-make-main = Make this the main line
node-promote = Promote this variation
node-move-up = Move the variation up
node-move-down = Move the variation down
node-cut = Cut the moves after this
not-during-a-game = That would disturb the game. It can be done once the game is over.
not-after-a-foul = No move can follow an illegal move.
header-event = Event
header-started = Started
header-ended = Ended
header-time-control = Time control
header-site = Place
header-opening = Opening
header-shitate = Shitate (Sente)
header-uwate = Uwate (Gote)
header-handicap = Handicap
header-date = Date
header-title = Title
header-byoyomi = Byoyomi
header-time-used = Time used
header-published = Published in
header-note = Note
header-problem = Problem
header-author = Composer
header-magazine = Magazine
header-source = Source
header-length = Length
header-new = Name of another field
graph-evaluation = Evaluation
graph-time = Time
graph-stored = Saved analysis
graph-empty = Scores appear here as engines think
graph-concealed = Shown when the game is over

## Panels and layouts

command-main-line = Back to the main line
main-line-help = The board shows a variation. { $keys } returns to the main line.
command-next-panel = Next panel
command-previous-panel = Previous panel
command-full-screen = Full screen
menu-panels = Panels
menu-layout = Layout
layout-automatic = As the task calls for
layout-play = For playing
layout-analyse = For analysing
layout-study = For studying
layout-reset = Reset the layouts
layouts-unreadable = The ready layouts are used, since yours could not be read. { $error }
page-cards = Game and engines
page-comment = Comment
panel-menu = Move or close “{ $panel }”
panel-to-left = Move to the left edge
panel-to-right = Move to the right edge
panel-to-bottom = Move to the bottom
panel-stack-with = Stack with “{ $panel }”
panel-wider = Wider
panel-narrower = Narrower
panel-taller = Taller
panel-shorter = Shorter
panel-close = Close this panel
panel-no-room = There is no room for the panel there.
cards-empty = No engine is at work.
cards-start = Ask an engine
result-dismiss = Show the board
graph-time-chart = Chart of the time used
graph-no-times = No times are recorded
status-palette = { $keys } finds any command
status-engine = Open the console of { $engine }
tab-unsaved = Not saved
tab-not-reopened = A tab from last time was left closed: { $error }

## Files

filter-records = Shogi records
filter-all = All files
tab-was-closed = The tab that asked for this file has been closed.
dialog-is-open = A file dialog is open already.
path-help = Type the path. This desktop shows no file dialog; installing xdg-desktop-portal or zenity gives it one.
replace-title = Replace the file?
replace-text = { $path } exists already.
replace = Replace
changed-on-disk = { $path } has been changed by another program since it was opened.
loss-title = { $format } cannot hold all of this record
loss-text = These would be lost:
save-as-format = Save as .{ $format }
save-anyway = Save anyway
copied-without = Copied, without what this format cannot hold:
    { $losses }
paste-failed = The clipboard holds no record or position: { $error }
merged = Merged. New moves: { $count }
damaged-title = Part of this record could not be read
damaged-help = All that could be read is shown. Save will ask for a file name, so the original stays as it is.
picker-title = { $file }: { $count } games
picker-moves = { $count ->
    [one] 1 move
    *[other] { $count } moves
    }  { $ending }
picker-help = Hold Shift to open several.
close-unsaved-title = Save the changes?
close-unsaved-text = “{ $name }” has changes that are not saved.
do-not-save = Don't save
close-game-title = Stop this game?
close-game-text = “{ $name }” is still being played. The moves so far are kept among your past games.
close-game = Stop and close
close-position-title = Discard this position?
close-position-text = The position that you set up will be lost.
recovered = Komadai did not close properly. Your tabs are back.
recovery-newer = it was written by a newer Komadai
recovery-unreadable = A tab could not be brought back, and is kept in { $path }: { $error }
recovery-failed = Unsaved work is not protected against a crash: { $error }

## The position editor

editor-title = Set up a position
editor-help = Drag pieces between the board, the stands and the piece box. Right-click a piece, or choose it twice, to promote it or turn it round.
editor-turn = Side to move
editor-presets = Start from
editor-custom = Custom
editor-empty = Empty board
editor-mating-problem = Mating problem
editor-rest-to-gote = Give Gote the rest
editor-one-king = { $side } has no king. That suits a mating problem, but some engines cannot take it.

## Games

new-game-title = New game
start-game = Start
player-of = { $side }'s player
player-human = Human
player-you = You
same-clock = Same clock for both
random-sides = Random sides
swap-sides = Swap sides
game-start = Starting position
start-board = The position on the board
handicap-help = Gote gives the pieces and moves first.
game-impasse = Entering king
impasse-27 = 27-point declaration
impasse-24 = 24-point declaration
impasse-try = Try rule
impasse-off = None
game-move-limit = Move limit
draw-after = Draw after
clock-preset = Clock
clock-kind = Kind of limit
clock-main = Main time
clock-main-seconds = Main time in seconds
clock-kind-none = No clock
clock-kind-byoyomi = Byoyomi
clock-kind-fischer = Fischer
clock-kind-movetime = Fixed time
clock-kind-nodes = Fixed nodes
clock-kind-depth = Fixed depth
preset-fischer = { $minutes } min, +{ $seconds } s each move
preset-byoyomi = { $minutes } min, then { $seconds } s a move
preset-sudden-death = { $minutes } min, sudden death
clock-is-zero = A clock with no time at all would lose at once.
furigoma = Piece toss: { $pawns } up, { $tokins } down. Sente: { $name }.
game-paused = Paused
game-your-move = Your move
game-in-check = Check!
game-finding-hint = Looking for a hint…
back-to-game = Back to the game
hint-is = Hint: { $mv }
hint-none = The engine has no move to suggest.
resign-question = Resign this game?
declare-question = Declare now?
declare-draws = With these points a declaration only draws.
declare-loses = The conditions are not met, so a declaration loses. It needs your king and ten more pieces in the far three ranks, enough points, and no check.
declare-anyway = Declare anyway
result-won = You won
result-lost = You lost
result-winner = { $side } wins
result-none = No result
game-saved = Kept as { $file }

## Engines at work

engine-menu = More for this engine
engine-options = Options…
add-analyst = Analyse with another engine
remove-analyst = Remove this engine
too-many-analysts = At most { $count } engines can analyse at once.
line-count = Number of lines
state-starting = Starting ({ $seconds } s)
state-idle = Idle
state-searching = Searching
state-pondering = Pondering
state-stopping = Stopping
state-failed = Failed
state-ended = Ended
figure-depth = depth { $depth }
figure-nodes = { $nodes } nodes
figure-speed = { $nodes } n/s
figure-hash = hash { $percent }%
figure-time = time { $time }
figure-current = trying { $mv }
anomalies-help = Lines that were stale, doubled or illegal. They never reached the board; the console marks them.
engine-overdue = { $engine } has not answered in the time allowed. It may only be slow to load.
wait-longer = Wait longer
give-up = Give up
console-empty = No engine has run yet. Start a game or an analysis to see what is said.
console-engine = Console of
console-menu = More for this console
console-anomalies = Anomalies only ({ $count })
console-save = Save the log…
console-save-profile = Save the options sent as a profile…
console-type = Type a USI command, and press Enter
press-option = Press “{ $name }”

## The list of engines

engines-found = Found on this computer
import-shogihome = + ShogiHome's engines
engines-none = No engine has been added yet. The built-in one is always there.
    Add a USI engine with the button, or drop its program on this window.
engines-saved = Changes are saved as you make them.
engines-notes = Worth knowing
engine-refresh = Start it and read its options again
engine-refreshed = { $engine } started and answered.
engine-remove-question = Remove “{ $engine }” and its profiles?
page-options = Options
page-program = Program
program-file = File
program-folder = Working folder
program-folder-hint = The engine's own folder
program-arguments = Arguments
program-arguments-hint = Parted by spaces; put "quotes" around one that has any
program-environment = Environment
program-environment-hint = NAME=value, one to a line
program-wait = Wait at start
profile = Profile
profile-new = New profile
profile-menu = More for this profile
profile-name-help = A name for this profile of { $engine }. Options that differ from the defaults: { $count }
profile-needs-engine = Only an engine in your list has profiles. Add { $engine } under Engines first.
profile-export = Export…
profile-import = Import…
profile-reset-question = Reset every option of “{ $profile }”?
profile-delete-question = Delete the profile “{ $profile }”?
reset-all = Reset all
options-search = Search options
options-changed-only = Changed only
options-none = No option matches.
option-reset = Reset { $name } to “{ $value }”
option-press = Press
option-press-help = while this engine analyses
forget-value = Forget it
command-tree = Move list or tree

## Tournaments

menu-tournament = Tournament
command-new-tournament = New tournament
command-load-tournament = Load a tournament's YAML…
command-open-run = Open a run's folder…
tournament-new = New tournament
tournament-start = Start
tournament-save = Save YAML…
tournament-load = Load YAML…
tournament-open = Open a folder…
tournament-past = Past runs
tournament-past-none = Your runs are listed here.
    ShogiArena's can be opened too.
tournament-tested = Tested engine
tournament-against = Against
tournament-engine = Engine { $number }
tournament-add-engine = Add an engine
tournament-kind = Kind
tournament-round-robin = Round robin: each meets each
tournament-gauntlet = Gauntlet: the first meets the rest
tournament-sprt = SPRT: until it is clear which is stronger
tournament-bounds = Hypotheses
tournament-games = Games
tournament-games-each = for each pairing, { $count } in all
tournament-games-most = at most
tournament-parallel = Games at once
tournament-openings = Openings
openings-built-in = Built-in, varied and balanced
openings-none = Always the even start
openings-choose = Choose a file of openings…
tournament-adjudication = Adjudication
adjudicate-loss = A loss at a score of
adjudicate-draw = A draw at scores within
adjudicate-draw-score = Scores that count as even
adjudicate-draw-moves = Even moves running
adjudicate-draw-from = Not before move
adjudicate-moves = moves running
tournament-stop = Stop
tournament-resume = Resume
tournament-folder = Copy the folder's path: { $path }
tournament-game-count = { $count ->
    [one] 1 game
    *[other] { $count } games
    }
tournament-game = Game { $number }: { $reason }
tournament-game-title = #{ $number } { $players }
tournament-transcript = { $side }'s transcript
tournament-odds = Time odds: each engine has its own clock
run-again = Run again with changes
run-extend = Extend…
extend-to = Extend to
extend-pairing = games for each pairing (now { $number })
extend-test = games at most (now { $number })
extend-tuning = updates (now { $number })
extend-start = Play on
command-rating-list = Rating list
ratings-runs = Runs that count
ratings-add = Add a folder…
ratings-save = Save PGN for Ordo…
ratings-reading = Reading the runs…
ratings-anchor-label = Anchor
ratings-anchor-elo = The anchor's rating
ratings-average = The average of all
close-tournament-title = Stop this tournament?
close-tournament-text = “{ $name }” is still running. Its finished games are kept, and it can be resumed from the list of past runs.

## Study

page-review = Review
page-book = Book
command-review = Review
command-review-options = Review with…
command-review-folder = Review a folder…
command-previous-mistake = Previous mistake
command-next-mistake = Next mistake
command-find-mate = Search for mate
command-open-book = Open a book…
review-this-game = Review the game
review-invitation = An engine goes through the game, and shows where it turned and what would have been better.
review-running = Reviewing…
review-options-title = Review
review-each-position = For each position
review-strongest = The strongest: { $engine }
review-automatic = Automatic
review-side = Side
review-both-sides = Both sides
review-moves = Moves
review-all-moves = Whole game
review-from = First move
review-through = to
review-to = Last move
review-nothing-in-range = The game has no such moves to review.
review-scale-measured = Suit the engine
review-scale-help = A move is named by how much of the chance to win it gives away.
review-scale = Score scale
review-scale-unit = the score that wins 73% of games
review-accuracy = Accuracy
review-agreement = Same as the engine
review-turning-point = Turning point
review-again-with = Review again with { $title }
review-menu = More for this review
review-clear = Remove the review
review-no-mistakes = The review names no mistake to try again.
review-folder-games = Games reviewed: { $count }
train-title = Try again
train-side = Try { $side }'s mistakes again
train-number = Mistake { $number } of { $total }
train-solved = { $count } solved
train-task = Move { $ply } was { $mv } ({ $remark }).
train-your-move = Find a better move.
train-judging = Looking at { $mv }…
train-best = ✓ { $mv } is the engine's own choice.
train-good = ✓ { $mv } is about as good as the best.
train-wrong = { $mv } is no better. Step forward to see why.
train-solution = The engine plays { $mv }. Step forward to see its line.
train-next = Next
train-again = Retry
train-reveal = Show the answer
train-not-judged = The engine gave no verdict on that move.
mate-with-engine = Search for mate with
mate-close = Close the search for mate
mate-find-seconds = Check for second solutions
mate-finding-seconds = Looking for second solutions…
badge-mate = { $side } can be mated
badge-mate-help = Click to see it.
badge-threat = { $side } is threatened with mate
badge-threat-help = If nothing is done: { $line }
book-opening = Opening the book…
book-close = Close the book
book-move = Book move { $mv }
book-count = count { $times }
book-for-seat = Play from { $book }
menu-size = Scale

## Settings

command-settings = Settings…
settings-title = Settings
settings-folder = Your own go in { $path }. Click to copy the path.
theme-wood = Wood
theme-high-contrast = High contrast
theme-copy = Make my own
theme-copy-help = Saves a copy of this theme as a text file for you to edit.
theme-copied = Edit { $path }, and come back to this window to see the change.
theme-gone = The theme “{ $name }” is not in { $folder }.
theme-bad-color = “{ $text }” is not a colour; write "#rrggbb" or "#rrggbbaa"
theme-out-of-range = { $field } must be from { $low } to { $high }
theme-fault-on-line = line { $line }: { $cause }
theme-fault-in-field = { $field }, { $cause }
menu-pieces = Pieces
pieces-one-kanji = One kanji
pieces-two-kanji = Two kanji
pieces-international = International
pieces-missing = { $folder } lacks a PNG or SVG image for: { $names }. Its subfolders are not searched.
pieces-too-large = the file is larger than { $megabytes } MB
pieces-blank = nothing in it can be drawn; turn its text into paths, or use a PNG
sound-volume = Volume
sound-moves = Sound for moves
sound-byoyomi = Sound for byoyomi

## The palette and the keyboard

command-palette = Find a command…
command-use-keys = Move by keyboard
palette-hint = What would you like to do?
palette-none = Nothing has that name.
palette-tab = Tab
menu-candidates = Candidate moves
play-line = Play its line
keys-pick = Pick up or put down a piece
keys-tab = Next or previous control

## The guide

command-guide = How the pieces move
guide-king = One step any way.
guide-gold = One step, but not diagonally back.
guide-rook = Any distance, straight.
guide-bishop = Any distance, diagonally.
guide-silver = One step forward or diagonally.
guide-knight = Jumps, forward only.
guide-lance = Any distance forward.
guide-pawn = One step forward; it captures so too.
guide-dragon = As a rook or a king.
guide-horse = As a bishop or a king.
guide-as-gold = As a gold.
guide-promoted = Promoted →
guide-aim = The aim
guide-aim-text = Checkmate the other king; yours may never stay in check. Your pieces point away from you. Sente (☗) moves first, then Gote (☖).
guide-promotion = Promotion
guide-promotion-text = A piece that moves into, within or out of the far three rows may promote. It must, if it could not move again.
guide-drops = Drops
guide-drops-text = A piece that you capture is yours, and waits on the stand beside the board. Instead of moving, you may drop it, unpromoted, on an empty square.
guide-fouls = Not allowed
guide-fouls-text = Two unpromoted pawns of yours in a column, mate by dropping a pawn, a drop where the piece could never move, and endless checks.

## After a panic

crashed = Komadai met a fault of its own, and has closed. Its engines are ended, and your tabs will be back at the next start. The log is { $log }
crashed-before = Komadai closed last time on a fault of its own. The log is { $log }
mate-may-be-longer = It is a mate, but a shorter one has not been ruled out.
use-keys-help = The arrow keys walk over the board, Enter picks up and puts down, and Esc leaves it.
welcome-unfinished = Resume “{ $name }”…
tournament-needs-limit = The engines need a clock, or a limit on time, nodes or depth.
copy-path = Copy the path
command-comment = Write a comment
command-zoom-in = Zoom in
command-zoom-out = Zoom out
command-zoom-reset = Zoom to 100%
synonyms-analyse = analyze evaluate
synonyms-find-mate = tsume checkmate solve
synonyms-settings = preferences options sound volume
synonyms-take-back = undo retract
keys-menus = To the menus
all-tabs = All tabs
review-cancel = Cancel the review
review-partial = Only { $done } of the { $total } moves are reviewed.
review-left-out = These were not reviewed
mate-pieces-left = Pieces are left in hand, which a problem should not allow.
clock-kind-other = Other limits…
tournament-forfeits = ⚠ { $count ->
    [one] 1 forfeit
    *[other] { $count } forfeits
    }
theme-no-such-field = there is no field { $name }. { $advice }
theme-needs-quotes = a colour goes in quotes, as "#rrggbb"
theme-needs-comma = a comma is missing before this
theme-needs-opening = a ( is missing; a title needs // before it
theme-needs-closing = a ) is missing
pieces-not-png = it is not a PNG, whatever its name

## The server

dashboard-copy = Copy the address

## Settings

known-heading = What Komadai sets by itself
known-value = Set by Komadai. The engine's own default is { $value }.
inherited-value = From the default profile.

## Commands that a game refuses

game-awaits-book = The game begins once the book is open.

## In the window

study-alone = Study { $mv } alone
leave-out = Leave out { $mv }
restricted-to = Only
restricted-without = Without
restriction-lift = Lift this restriction
restriction-clear = All moves
what-about = What about…?
what-about-help = Have the engines study a move without playing it. Right-click a line to study it alone or leave it out.
what-about-prompt = Make the move on the board.
inspector = Engine's view
inspector-help = The engine's own analysis commands, drawn on the board
inspector-engine = Engine to ask
inspector-command = Analysis command
inspector-choose = Choose a command
inspector-legal-moves = Legal moves, against the rules
inspector-run = Ask again
inspector-repeat = Each move
inspector-click-square = Click a square on the board
inspector-other-square = Square { $square }: choose another
inspector-text = Type the command's text, and press Enter
inspector-list-fault = The list of commands: { $cause }
legal-moves-agree = The engine's list agrees with the rules: { $count ->
    [one] one move
    *[other] { $count } moves
    }.
legal-moves-missing = { $sign } Missing: { $moves }
legal-moves-illegal = { $sign } Illegal: { $moves }
show-expected-replies = Show the replies that engines expect
own-book = Play from its own opening book
console-tab = Tab completes
ballot-thinking = thinking
ballot-voted = voted
ballot-carried = carried
ballot-stopped = stopped
ballot-out = left out
ballot-resign = Resign
ballot-declare = Declare
councils = Councils
council-new = New council
council-numbered = Council { $number }
council-menu = More for this council
council-remove-question = Remove the council “{ $name }”? Its members stay in the list.
council-vote = Vote
council-majority-help = The move with the most weight is played as soon as it cannot be overturned. A tie goes to the earlier member.
council-score-help = The move of the member with the best score is played. A tie goes to the heavier member.
council-member = Member { $number }
council-add = Add a member
council-weight-label = Weight
council-weight-of = Weight of { $member }
council-remove-member = Remove { $member }
engine-check = Check
engine-check-named = Check { $engine }
doctor-title = Check of { $engine }
doctor-copy = Copy the report
page-dialect = Dialect
dialect-offer = Komadai can work around { $count ->
    [one] one
    *[other] { $count }
    } of these faults whenever this engine plays or analyses.
dialect-obsolete = The stored dialect works around quirks that the engine no longer has.
dialect-stored = The dialect is stored with the engine.
dialect-store = Store the dialect
dialect-quirks = Quirks that are worked around
dialect-no-quirks = None. The Check button finds any that the engine has.
dialect-forget = Forget this quirk
dialect-extensions = Extensions to USI
dialect-extensions-help = Switch one on only if the engine has it: some engines crash on a word that they do not know.
switch-announced = As announced: on
switch-unannounced = As announced: off
switch-on = On
switch-off = Off
inspector-listing = Asking the engine…

## An engine on another machine

engine-add-remote = Add over SSH…
engine-remote-title = An engine on another machine
engine-remote-help = Komadai starts it with ssh. Log in once from a terminal first, so that the machine's key is known and no password is asked. The file and the folder are paths on that machine.
engine-remote-connect = Connect
program-ssh-host = SSH host
program-ssh-host-hint = user@host; empty for this computer
program-ssh-arguments = SSH arguments
program-ssh-arguments-hint = Such as -p 2222

## The run

spsa-save = Save as a profile…

## Runs

run-restart = Start afresh

## Results

incidents-title = Crashes and anomalies
