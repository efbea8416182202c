## Who is better

lead-even = even
lead-edge = edge
lead-better = better
lead-winning = winning
lead-of = { $mark } { $lead }

## Lines

line-read = Read the whole line…
line-copy = Copy the line
line-to-comment = Put it in the comment
line-to-variation = Add it as a variation
lines-read = Step through the lines…
lines-none = No engine has a line for this position. Space starts analysis.
lines-copy = Copy all the lines
lines-to-comment = Put all in the comment
lines-to-variations = Add all as variations
line-text = [{ $facts }] { $moves }
line-text-separator = {", "}
line-title = The lines of { $engine }
line-keys = ← and → step through a line. ↑ and ↓ change lines.
line-play-to-here = Play to here
line-chance = { $side }'s chance to win: { $percent }
line-help = Click to read the whole line. Right-click to copy or keep it.
menu-analysis-settings = Time, scores and memory
emblem-sente = S
emblem-gote = G
analysis-limit = Time for each position
analysis-no-limit = No limit
analysis-seconds = { $count } s
analysis-minutes = { $count } min
analysis-from-mover = Scores from the mover's side

## The record

menu-comment-lines = Moves in the comment
command-next-transposition = Go to the same position elsewhere
same-position = Same position
same-position-main = { $number } { $mv }, main line
same-position-variation = { $number } { $mv }, variation
command-count-impasse = Count impasse points…
impasse-title = Impasse points
impasse-total = Points of all pieces
impasse-king = King in the far three ranks
impasse-pieces = Other pieces there
impasse-declared = Points there and in hand
impasse-check = In check
impasse-yes = yes
impasse-no = no
impasse-wins = wins
impasse-draws = draws
impasse-not-met = not met
impasse-help = Rooks and bishops count 5, and other pieces 1. Pieces given as a handicap count for the giver. In an agreed impasse, a side with under 24 points loses. A declaration is made on one's own turn, with the king and ten more pieces in the far ranks.

## What has been found before

findings-remember = Remember what engines find
findings-forget = Forget all that was found…
findings-forget-question = Forget what engines have found, in every position?
findings-forget-verb = Forget
findings-depth = remembered: depth { $depth }
findings-depth-and-now = remembered: depth { $depth }, now { $now }
findings-heading = Remembered: depth { $depth } · { $engine } · { $date }
findings-none = Nothing is remembered for this position.
findings-outdated = { $engine }, before a change
findings-help = An earlier search of this position. Another build, evaluation or set of options counts as another engine.
findings-newer = a newer Komadai has written it
findings-unusable = { $path } cannot be used: { $cause }. What engines find is remembered until this window closes.
findings-damaged = The file of remembered analysis was damaged, and a new one is begun. The old one is { $path }.

## Comparing profiles

command-compare-profiles = Compare profiles…
compare-title = Compare profiles
compare-needs-two = There must be two profiles or two engines to compare.
compare-all = All options
compare-left = Profile on the left
compare-right = Profile on the right
compare-absent = no such option
compare-same = Every option has the same value in both.
compare-to-left = Copy { $name } to the left
compare-to-right = Copy { $name } to the right

## Common options

option-threads = Threads
option-threads-help = How many processor threads search at once. More is faster, up to the number of cores.
option-hash = Hash size
option-hash-help = Memory for searched positions, in MB. Long analysis wants 1024 or more.
option-multipv = Lines
option-multipv-help = How many candidate moves it searches. More make its play weaker. In analysis the card decides.
option-ponder = Ponder
option-ponder-help = Thinks on the opponent's time in a game.
option-stochastic-ponder = Ponder on every reply
option-stochastic-ponder-help = Ponders on the position itself, and not on one expected reply.
option-eval-dir = Evaluation folder
option-eval-dir-help = The folder that holds nn.bin. A relative path starts at the engine's working folder.
option-eval-file = Evaluation file
option-eval-file-help = The network that it judges positions with.
option-fv-scale = Evaluation scale
option-fv-scale-help = Divides the network's output. Use the value that the network's author gives.
option-batch = Batch size
option-batch-help = How many positions the GPU evaluates at once.
option-own-book = Use its book
option-own-book-help = Plays from its own opening book while that has a move.
option-book-file = Book file
option-book-file-help = The opening book that it plays from.
option-book-dir = Book folder
option-book-dir-help = The folder that holds its opening books.
option-book-moves = Book length
option-book-moves-help = The book is used up to this move number.
option-book-eval-diff = Book margin
option-book-eval-diff-help = Book moves within this score of the best may be played.
option-book-on-the-fly = Read the book from disk
option-book-on-the-fly-help = Looks moves up in the file, so that a large book needs no memory.
option-narrow-book = Common book moves only
option-narrow-book-help = Leaves out book moves that are seldom played.
option-depth-limit = Depth limit
option-depth-limit-help = Ends each search at this depth, in analysis too. 0 is no limit.
option-nodes-limit = Node limit
option-nodes-limit-help = Ends each search after this many positions, in analysis too. 0 is no limit.
option-skill = Skill level
option-skill-help = Below the highest value, it makes mistakes on purpose.
option-delay = Time margin
option-delay-help = Milliseconds that it leaves unused on each move, for delays.
option-last-delay = Last time margin
option-last-delay-help = Milliseconds that it leaves when running over would lose the game.
option-least-time = Least thinking time
option-least-time-help = It takes at least this many milliseconds over a move.
option-slow-mover = Use of time
option-slow-mover-help = The time that it spends early in a game, in per cent of the usual.
option-resign = Resign at
option-resign-help = It resigns when it is behind by this score.
option-draw-black = Value of a draw as Sente
option-draw-black-help = The score that it gives a repetition. Below 0, it avoids one.
option-draw-white = Value of a draw as Gote
option-draw-white-help = The score that it gives a repetition. Below 0, it avoids one.
option-max-moves = Move limit
option-max-moves-help = It takes the game as drawn at this move. In a game, the game's rule decides.
option-entering-king = Impasse rule
option-entering-king-help = How it counts an entered king. In a game, the game's rule decides.
option-pv-interval = Interval of lines
option-pv-interval-help = The least milliseconds between its reports of a line.
option-consideration = Analysis mode
option-consideration-help = Reports lines in full, and not cut short.
option-bounds = Report bounds
option-bounds-help = Also reports a line whose score is only a bound, shown as ≥ or ≤.
option-all-moves = Search every legal move
option-all-moves-help = Also tries not promoting a pawn, bishop or rook, which mate problems can need.
option-clear-hash = Clear the hash
option-clear-hash-help = Has it forget the positions that it has searched.

## Running engines

command-monitor-engines = Running engines…
monitor-title = Running engines
monitor-none = No engine is analysing or playing a game.
monitor-state = State
monitor-speed = Speed
monitor-anomalies = Anomalies

## Saved games

menu-game-files = Save played games as
game-files-folder = In a folder of my choice…
game-files-usual = In Komadai's own folder
game-files-chosen = New games are saved in { $path }.
