## The command

cli-suite = Search many positions with several engines, and see which are solved
cli-suite-files = Lines of a position, a tab and the right moves; records or their folders; ShogiHome's problem sets
cli-suite-engine = An engine to try; may be repeated
cli-suite-copies = How many copies of an engine share the positions

## Reading

suite-empty = { $path } has no position. Write one a line: startpos or an SFEN, a tab, and the right moves
suite-line = { $path }, line { $number }: { $cause }
suite-bad-move = { $text } cannot be a right move here: { $cause }
suite-too-large = a suite holds at most { $positions } positions, with { $moves } moves before them in all
suite-after-moves = { $name }, move { $count }

## Results

suite-right = Right: { $answer }
suite-mate = mate
suite-no-mate = no mate
suite-resigns = resigns
suite-declares = declares
suite-unsolved = unsolved
suite-fault = failed
suite-illegal = Its answer, { $text }, is not legal.
suite-late = It did not answer in time.
suite-seconds = { $seconds } s
suite-searched = { $count } searched
suite-solved = { $solved } of { $total } solved
suite-solved-in = { $solved } of { $total } solved, after { $seconds } s on average
suite-failed = { $count } failed
suite-disagreements = Largest disagreements

## The page

command-new-suite = Test suite
suite-title = Test suite
suite-settings = For the next run
suite-positions = Positions
suite-add-files = Add files…
suite-add-folder = Add a folder…
suite-remove = Remove { $name }
suite-help = A text file has a position, a tab and the right moves on each line. Records of problems, whole games and ShogiHome's problem sets are read too. Files can be dropped here.
suite-count = { $count ->
    [one] 1 position
   *[other] { $count } positions
}
suite-limit = Each position
suite-copies = Copies at once
suite-between = In between
suite-new-game = A new game for each position
suite-keep-hash = Keep the hash between positions
suite-restart = Restart the engine for each position
suite-start = Start
suite-again = Run again
suite-stop = Stop
suite-save = Save the results…
suite-progress = { $done } of { $total } searches
suite-no-results = Each position's results will be listed here.
suite-none-listed = No such position.
suite-listing = Positions to list
suite-all = All
suite-missed = Unsolved or failed
suite-scores = Scores, from Sente's side
suite-across = Engine across
suite-up = Engine up
suite-stopped = Stopped before the end.
suite-again-title = Run this suite again?
suite-discard = Discard and run
suite-close-title = Close this suite?
suite-close-text = Its results have not been saved.
