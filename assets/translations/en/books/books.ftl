book-unreadable = cannot be read: { $cause }
book-unknown-format = a book's name must end in .db or .ybb (YaneuraOu), .bin (Apery) or .sbk (ShogiGUI)
book-not-a-book = this is no { $program } book, or it is damaged
book-version = the header names version { $version } of YaneuraOu's book format, and only 1.00 is known
book-bad-line = line { $number }: "{ $text }" is not of the form "move reply score depth count"
book-too-large = a ShogiGUI book may have up to { $most } MB
book-forced = Forced
book-good = Good
book-bad-position = "{ $text }" is not a position
book-unwritable = cannot be written: { $cause }
book-holds-no-counts = A .ybb book does not hold how often each move was played. Build a .db to keep that.
book-holds-no-scores = a ShogiGUI book holds no scores of moves; use .db or .ybb
book-being-grown = another Komadai is growing this book
book-cancelled = stopped, and left as it was
book-loss = { $what } ({ $times })
book-loss-scores = Scores
book-loss-depths = Depths
book-loss-counts = Counts
book-loss-large-counts = Counts that are too large
book-loss-replies = Expected replies
book-loss-marks = Marks on moves
book-loss-move-comments = Comments on moves
book-loss-comments = Comments on positions
book-loss-plies = Move numbers
book-loss-statistics = Results and analyses of positions
book-loss-impossible = Positions that lack a king or have too many pieces
book-loss-unreached = Positions that no line from the start reaches
book-choice-sound = Good moves, by count
book-choice-best = The best move
book-choice-count = Any move, by count
book-choice-score = Any move, by score
book-choice-unknown = "{ $text }" is no rule of choice: use sound, best, count or score
book-size = { $positions }, { $count ->
    [one] 1 move
   *[other] { $count } moves
}
book-size-positions = { $count ->
    [one] 1 position
   *[other] { $count } positions
}
