## The report

quirk-no-byoyomi = 秒読みの代わりに movetime を送ります。
quirk-no-increment = 加算時間を秒読みとして送ります。
quirk-no-movetime = movetime の代わりに秒読みを送り、stop で止めます。
quirk-no-nodes = ノード数はKomadaiが監視し、stop で止めます。
quirk-no-depth = 深さはKomadaiが監視し、stop で止めます。
quirk-no-searchmoves = searchmoves は送らず、除外した手が選ばれたときに知らせます。
quirk-no-ponder = 先読みをさせません。
quirk-swapped-clocks = 先後の持ち時間を入れ替えて送ります。
quirk-one-clock = 手番側の持ち時間を先後両方の値として送ります。
quirk-at-drops = 駒打ちを「@」で読み書きします。

## Extensions

extension-list-commands = コマンドと拡張の一覧を返す
extension-id = どの思考に対する出力かを id で示す
extension-ignoremoves = 指定した手を除いて思考する
extension-book = エンジン自身の定跡から指す
extension-declarewin = 入玉宣言できるかを答える
extension-freeponder = 相手の応手を自由に先読みする
extension-legalmoves = 合法手の一覧を返す
extension-analyze-commands = 盤上に表示する解析コマンドがある
anomaly-stale-reply = 問い合わせていない応答

## Replies

reply-refused = エンジンが拒否しました：{ $text }
reply-silent = エンジンが{ $seconds }秒以内に応答しませんでした。
reply-too-long = 応答が { $most } KB を超えています。
reply-unasked = エンジンが動いていないか、このコマンドに対応していないため、送っていません。
reply-malformed = 応答の{ $number }行目が正しくありません：{ $cause }。
reply-not-nine-lines = 応答は{ $found }行ですが、盤は9行です。
reply-not-nine-words = 1段は9項目ですが、{ $found }項目あります
reply-not-a-square = 「{ $text }」はマスではありません
reply-not-a-move = 「{ $text }」はUSIの指し手ではありません
reply-illegal-move = { $text } は指せません（{ $foul }）
reply-not-a-value = 「{ $text }」は -1〜1 の数ではありません
reply-not-a-colour = 「{ $text }」は #ff8000 のような色ではありません
reply-not-a-command = 「{ $text }」は type/Label/command の形式ではありません
reply-unknown-type = 「{ $text }」という応答の型はありません
reply-unknown-mark = 「{ $text }」は ARROW、CIRCLE、COLOR、LABEL、INFLUENCE、TEXT のどれでもありません

## Councils

vote-majority = 多数決
vote-best-score = 楽観合議
