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

## Networks

network-not-one = it is no network for YaneuraOu. If it is an archive, unpack it and name its nn.bin
network-too-large = it is larger than { $most } GB, the limit for a network
network-unknown-shape = its size fits no known shape of network, so it may be cut short or damaged
network-changed = it has been damaged since it was installed
network-install-again = install the network again, or run komadai-cli networks use none
network-unknown-buckets = it has { $count } buckets, and only those by kings (k3k3) and by progress are known
network-bad-progress = it needs its progress.bin beside it, and that is missing or has another size
