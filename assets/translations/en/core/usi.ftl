## The report

quirk-no-byoyomi = Byoyomi is sent as a fixed time.
quirk-no-increment = An increment is sent as byoyomi.
quirk-no-movetime = A fixed time is sent as byoyomi, and ended with "stop".
quirk-no-nodes = Komadai watches the nodes itself, and sends "stop".
quirk-no-depth = Komadai watches the depth itself, and sends "stop".
quirk-no-searchmoves = "searchmoves" is not sent, and you are told when a move that you left out is chosen.
quirk-no-ponder = It is not asked to ponder.
quirk-swapped-clocks = The two clocks are sent the other way round.
quirk-one-clock = The clock of the side to move is sent as both.
quirk-at-drops = Drops are written and read with "@".

## Extensions

extension-list-commands = Lists its commands and extensions
extension-id = Marks each line with its search
extension-ignoremoves = Leaves moves out of a search
extension-book = Gives a move from its own book
extension-declarewin = Says whether it can declare a win
extension-freeponder = Ponders on any replies it likes
extension-legalmoves = Lists the legal moves
extension-analyze-commands = Has commands that draw on the board
anomaly-stale-reply = a reply that no query asked for

## Replies

reply-refused = The engine refused: { $text }
reply-silent = The engine did not answer within { $seconds } seconds.
reply-too-long = The answer is longer than { $most } KB.
reply-unasked = The engine was not asked: it is not running, or does not have this command.
reply-malformed = The answer is malformed at line { $number }: { $cause }.
reply-not-nine-lines = The answer has { $found } lines, and a board has 9.
reply-not-nine-words = it has { $found } words, and a rank has 9
reply-not-a-square = "{ $text }" is not a square
reply-not-a-move = "{ $text }" is not a USI move
reply-illegal-move = { $text } is illegal ({ $foul })
reply-not-a-value = "{ $text }" is not a number from -1 to 1
reply-not-a-colour = "{ $text }" is not a colour such as #ff8000
reply-not-a-command = "{ $text }" is not of the form type/Label/command
reply-unknown-type = "{ $text }" is not a type of answer
reply-unknown-mark = "{ $text }" is not ARROW, CIRCLE, COLOR, LABEL, INFLUENCE or TEXT

## Councils

vote-majority = Majority
vote-best-score = Best score
