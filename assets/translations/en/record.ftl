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
