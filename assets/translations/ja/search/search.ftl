## The built-in engine's analysis commands

insight-control = 各マスの利き
insight-worth = 各駒の価値
insight-danger = 玉の周りの危険度
insight-loose = 浮き駒
insight-attackers = 指定したマスに利いている駒
insight-line = 最善の読み筋
insight-line-after = 指定した手（USI）からの読み筋
insight-evaluation = 静的評価値
insight-attacker-count = 先手{ $black }枚、後手{ $white }枚
insight-value = 探索なしの評価値は先手から見て { $value }、合法手は{ $moves }手です。
insight-no-position = 正しい局面が指定されていません

## The built-in engine

builtin-unknown-option = 「{ $name }」というオプションはありません
builtin-bad-value = { $name } に「{ $text }」は指定できません
builtin-unknown-command = 「{ $text }」は USI のコマンドではありません

## Networks

network-not-one = やねうら王の評価関数ファイルではありません。圧縮ファイルの場合は、展開して nn.bin を指定してください
network-too-large = 評価関数の上限（{ $most } GB）を超えています
network-unknown-shape = 大きさが既知のどの構造にも合いません。途中で切れているか、壊れている可能性があります
network-changed = インストール後にファイルが壊れています
network-install-again = 評価関数を入れ直すか、komadai-cli networks use none で使用をやめてください
network-unknown-buckets = バケットが{ $count }個あります。対応しているのは玉の位置（k3k3）と進行度によるものだけです
network-bad-progress = 同じフォルダーに progress.bin が必要ですが、見つからないか大きさが違います
