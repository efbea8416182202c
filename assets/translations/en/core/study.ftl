## Books

book-unreadable = cannot be read: { $cause }
book-unknown-format = a book's name must end in .db (YaneuraOu), .bin (Apery) or .sbk (ShogiGUI)
book-not-a-book = this is no { $program } book, or it is damaged
book-version = the header names version { $version } of YaneuraOu's book format, and only 1.00 is known
book-bad-line = line { $number }: "{ $text }" is not of the form "move reply score depth count"
book-too-large = a ShogiGUI book may have up to { $most } MB
book-forced = Forced
book-good = Good

## Review

verdict-inaccuracy = Inaccuracy
verdict-dubious = Dubious
verdict-mistake = Mistake
verdict-blunder = Blunder
review-missed-mate = Missed mate
review-allowed-mate = Allows mate
review-both = { $first }, { $second }
