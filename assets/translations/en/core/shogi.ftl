## Words for any dialog

name = Name

## The board

promote = Promote

## The record

bookmark = Bookmark

## Games

ponder = Think on the opponent's time

## Engines at work

lines = { $count ->
    [one] 1 line
    *[other] { $count } lines
    }

## Sides and pieces

side-black = Sente
side-white = Gote
side-shitate = Shitate
side-uwate = Uwate
role-pawn = pawn
role-lance = lance
role-knight = knight
role-silver = silver
role-gold = gold
role-bishop = bishop
role-rook = rook
role-king = king
role-tokin = tokin
role-promoted-lance = promoted lance
role-promoted-knight = promoted knight
role-promoted-silver = promoted silver
role-horse = horse
role-dragon = dragon

## Handicaps

handicap-even = Even
handicap-lance = Lance
handicap-right-lance = Right lance
handicap-bishop = Bishop
handicap-rook = Rook
handicap-rook-and-lance = Rook and lance
handicap-two = Two pieces
handicap-three = Three pieces
handicap-four = Four pieces
handicap-five = Five pieces
handicap-left-five = Five pieces, left
handicap-six = Six pieces
handicap-left-seven = Seven pieces, left
handicap-right-seven = Seven pieces, right
handicap-eight = Eight pieces
handicap-ten = Ten pieces

## Illegal moves

move-not-usi = "{ $text }" is not a USI move such as 7g7f, 8h2b+ or P*5e
foul-no-piece = the side to move has no piece on { $square }
foul-not-in-hand = there is no { $role } in hand
foul-occupied = { $square } is occupied
foul-out-of-reach = the { $role } cannot reach { $square }
foul-cannot-promote = the piece cannot promote on this move
foul-dead-piece = the { $role } could never move again
foul-two-pawns = there is already a pawn on file { $file }
foul-pawn-drop-mate = a pawn may not be dropped to give mate
foul-king-in-check = it leaves the king in check
foul-takes-king = a king cannot be captured

## Impossible positions

problem-no-king = there is no king on the board
problem-two-kings = { $side } has more than one king
problem-too-many = there are { $count } { $role }s, and a set has { $most }
problem-two-pawns = { $side } has two pawns on file { $file }
problem-dead-piece = the { $role } on { $square } can never move
problem-king-can-be-taken = { $side } is in check, but it is the other side's turn
position-impossible = the position is impossible: { $problem }
position-not-a-move = move { $number }, "{ $text }", is not a USI move such as 7g7f, 8h2b+ or P*5e
position-illegal-move = move { $number }, { $text }, is illegal: { $foul }

## SFEN

sfen-ranks = a position is "startpos" or an SFEN with 9 ranks parted by "/"; this has { $count }
sfen-rank-width = rank { $rank } of the SFEN has { $count } squares, not 9
sfen-not-a-piece = "{ $text }" in rank { $rank } of the SFEN is not a piece
sfen-side = the side to move in an SFEN is "b" or "w", not "{ $text }"
sfen-hand = "{ $text }" is not a list of pieces in hand such as "RG2Pb" or "-"
sfen-trailing = "{ $text }" follows the SFEN; put "moves" before any moves
