## Notation

notation-japanese = 日本式
notation-western = 欧米式
notation-usi = USI形式
notation-not-a-move = 「{ $text }」を指し手として読めません（例：７六歩、P-7f、7g7f）
notation-out-of-turn = { $side }の手番です
notation-no-previous = 「同」が指す直前の手がありません
notation-none-reaches = { $square }に動ける{ $role }がありません
notation-none-fits = その方向から{ $square }に動ける{ $role }がありません
notation-ambiguous = { $square }に動ける{ $role }が複数あります。左・右・上・寄・引か移動元で指定してください
notation-other-piece = { $square }の駒は{ $named }ではなく{ $found }です
