## Books

book-unreadable = cannot be read: { $cause }
book-unknown-format = a book's name must end in .db (YaneuraOu), .bin (Apery) or .sbk (ShogiGUI)
book-not-a-book = this is no { $program } book, or it is damaged
book-version = the header names version { $version } of YaneuraOu's book format, and only 1.00 is known
book-bad-line = line { $number }: "{ $text }" is not of the form "move reply score depth count"
book-too-large = a ShogiGUI book may have up to { $most } MB
book-forced = Forced
book-good = Good
book-illegal = (illegal)
book-no-moves = The book has no moves for this position.
cli-book = Show an opening book's moves for a position
cli-book-file = A YaneuraOu .db, Apery .bin or ShogiGUI .sbk book
cli-seat-book = An opening book for this side to play from

## Review

verdict-inaccuracy = Inaccuracy
verdict-dubious = Dubious
verdict-mistake = Mistake
verdict-blunder = Blunder
review-missed-mate = Missed mate
review-allowed-mate = Allows mate
review-both = { $first }, { $second }
review-no-scores = { $engine } gave no scores, so it cannot review. Choose another engine.
review-was-done = This game is reviewed already. Give the engine more time or nodes for a deeper review.
review-no-moves = No move was reviewed.
review-needs-folder = { $path } is one file, and there are several games. Name a folder to save them in.
review-other-format = the format of { $path } cannot hold a review, so it is saved as { $saved }
review-incomplete = Not every game could be reviewed and saved.
review-progress = { $done } of { $total } positions, { $left } left
review-figures = Accuracy { $accuracy }  Agreement { $agreement }%
review-turning-points = Turning points: { $plies }
review-better = Better: { $line }
cli-review = Find the mistakes in games
cli-review-out = Where to save the games with their review
cli-review-engines = How many games to review at once; by default, as many as the cores allow

## Mates

mate-searching = Searching for a mate
mate-in = Mate in { $count }
mate-none = There is no mate.
mate-unknown = No mate was found in the time, and none is ruled out.
mate-no-problem = { $path } does not hold one problem. For a position within a game, use --position
mate-unsupported = { $engine } cannot search for mates. The built-in engine can.
mate-bad-answer = { $engine } answered "{ $text }", which is not a mate
mate-second-solution = Second solution at move { $ply }: { $line }
mate-minor-dual = Minor dual at move { $ply }: { $line }
mate-no-second-solution = There is no second solution.
mate-seconds-unfinished = Time ran out before every other check was settled.
cli-mate = Search for a mate
cli-mate-file = A record whose start position is the problem
cli-mate-engine = An engine to ask in place of the built-in solver
cli-mate-time = The longest time to search
cli-second-solutions = Also look for second solutions, for as long again
cli-mate-maybe-shorter = There may be a shorter mate.
