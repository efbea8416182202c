## The built-in engine's analysis commands

insight-control = Control of each square
insight-worth = Worth of each piece
insight-danger = Danger around the kings
insight-loose = Undefended pieces
insight-attackers = Pieces that bear on a square
insight-line = Best line
insight-line-after = Best line after USI moves
insight-evaluation = Evaluation without search
insight-attacker-count = Sente: { $black }. Gote: { $white }.
insight-value = { $value } for Sente, with no search. Legal moves: { $moves }.
insight-no-position = there is no legal position

## The built-in engine

builtin-unknown-option = there is no option "{ $name }"
builtin-bad-value = { $name } cannot be "{ $text }"
builtin-unknown-command = "{ $text }" is not a USI command
