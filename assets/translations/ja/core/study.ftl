## Books

book-unreadable = 読み込めません：{ $cause }
book-unknown-format = 定跡ファイルの拡張子は .db（やねうら王）、.bin（Apery）、.sbk（ShogiGUI）のいずれかです
book-not-a-book = { $program } 形式の定跡ファイルではないか、壊れています
book-version = やねうら王定跡のバージョン { $version } には対応していません（対応は 1.00 のみ）
book-bad-line = { $number }行目：「{ $text }」は「指し手 予想応手 評価値 深さ 出現回数」の形式ではありません
book-too-large = ShogiGUI形式の定跡は { $most } MB まで読み込めます
book-forced = 絶対手
book-good = 好手

## Review

verdict-inaccuracy = 緩手
verdict-dubious = 疑問手
verdict-mistake = 悪手
verdict-blunder = 大悪手
review-missed-mate = 詰み逃し
review-allowed-mate = 頓死
review-both = { $first }・{ $second }
