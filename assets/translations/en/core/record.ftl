## Notation

notation-japanese = Japanese
notation-western = Western
notation-usi = USI
notation-not-a-move = "{ $text }" is not a move such as ７六歩, P-7f or 7g7f
notation-out-of-turn = it is { $side }'s turn
notation-no-previous = 同 needs a move before it
notation-none-reaches = no { $role } can reach { $square }
notation-none-fits = no { $role } reaches { $square } from that direction
notation-ambiguous = more than one { $role } can reach { $square }; say which, with 左, 右, 上, 寄, 引 or its square
notation-other-piece = the piece on { $square } is a { $found }, not a { $named }

## Endings

ending-resign = Resignation
ending-mate = Checkmate
ending-timeout = Loss on time
ending-foul-loss = Loss by foul
ending-foul-win = Win by foul
ending-entering-king = Entering king
ending-try = Try
ending-repetition = Repetition
ending-impasse = Impasse
ending-draw = Draw
ending-max-moves = Move limit
ending-interrupt = Interrupted
ending-no-mate = No mate
ending-default-win = Win by default
ending-default-loss = Loss by default

## Reading

format-unknown = "{ $text }" is not a record format; use one of { $known }
read-empty = it is empty
read-not-a-record = it holds no game or position in KIF, KI2, CSA, JKF, PSN, USI, USEN, SFEN or BOD
read-too-large = it is larger than { $most } MB, the limit for a record
read-too-many-moves = it has more than { $most } moves, the limit for a file
read-too-many-headers = a game has more than { $most } headers, the limit
damage-at-line = line { $line }: { $cause }
damage-unreadable = "{ $text }" cannot be read
damage-move = { $text } is not legal here: { $why }
damage-number = move { $expected } should come here, but the number is { $found }
damage-after-ending = { $text } comes after the end of the game
damage-no-branch-point = a variation replaces move { $number }, but no line that was read has that move
damage-moves-missing = the result speaks of { $stated } moves, but there are { $read }
damage-cut-short = the file breaks off here
damage-bytes = some bytes here are not text in the file's encoding
damage-row = "{ $text }" is not the next row of the board, with nine squares
damage-rows = the board has { $rows } rows, not 9
damage-hand = "{ $text }" is not a list of pieces
damage-handicap = the handicap "{ $text }" is unknown, and there is no board diagram
damage-json = the JSON is not as JKF has it: { $why }

## Saving and editing

loss-moves = the moves
loss-illegal-move = the illegal move
loss-variations = variations
loss-ending = the ending
loss-numbering = the move numbers that go on from the diagram
loss-headers = game information ({ $keys })
loss-comments = comments
loss-bookmarks = bookmarks
loss-evaluations = evaluations
loss-marks = arrows and circles
loss-times = times
loss-fractions = fractions of a second
loss-characters = characters outside Shift_JIS ({ $text })
site-piyo = Piyo Shogi
merge-not-reached = the other record never reaches the position on the board
merge-other-start = the two records start from different positions

## inspect and convert

files-none-in-folder = the folder holds no file named as a record
start-position = Start position
