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

## Councils

vote-majority = 多数決
vote-best-score = 楽観合議
council-of = 合議：{ $rule }
council-size = メンバーの数は1〜{ $most }にしてください
council-weight = 重みは1〜{ $most }にしてください
council-nested = { $name } は合議なので、メンバーにはできません
council-no-options = 合議そのものにオプションやプロファイルはありません。各メンバーで設定してください
config-bad-council = 合議 { $name }: { $cause }
config-in-council = { $engine } は合議 { $council } のメンバーです。先に合議から外してください
warning-member-left = { $cause }合議 { $council } は残りのメンバーで続けます。
failure-no-members = 合議 { $engine } のメンバーがすべて停止しました。

## The command line

cli-own-book = エンジン自身の定跡（go book）を使う。対応していなければ内蔵の定跡を使う
cli-engines-council = 合議（複数のエンジンの投票で指す）を作る、または変更する
cli-council-name = 合議の名前
cli-council-members = メンバー（重みは省略すると1）
cli-council-vote = 指し手の決め方（majority は多数決、score は楽観合議）
cli-not-a-vote = majority か score を指定してください
cli-engines-extensions = エンジンの申告にかかわらず、拡張を使うかどうかを決める
cli-not-a-switch = 名前=on、off、auto の形で指定してください。名前：{ $known }

## In the window

study-alone = { $mv } だけを読ませる
leave-out = { $mv } を除いて読ませる
restricted-to = 限定
restricted-without = 除外
restriction-lift = この指定を外す
restriction-clear = すべての手
what-about = この手は？
what-about-help = 手を進めずに、その手をエンジンに読ませます。読み筋を右クリックすると、その手だけを読ませたり除外したりできます。
what-about-prompt = 盤上でその手を指してください。
inspector = エンジンの視点
inspector-help = エンジン独自の解析コマンドの結果を盤上に表示します
inspector-engine = 問い合わせるエンジン
inspector-command = 解析コマンド
inspector-choose = コマンドを選択
inspector-legal-moves = 合法手をルールと照合
inspector-run = もう一度実行
inspector-repeat = 毎手実行
inspector-click-square = 盤上のマスをクリックしてください
inspector-other-square = { $square }（別のマスを選ぶ）
inspector-text = コマンドに渡す文字を入力して Enter
inspector-list-fault = コマンドの一覧：{ $cause }
legal-moves-agree = エンジンの合法手{ $count }手はルールと一致します。
legal-moves-missing = { $sign } 不足：{ $moves }
legal-moves-illegal = { $sign } 非合法：{ $moves }
show-expected-replies = エンジンの予想手を表示
own-book = エンジンの定跡を使う
console-tab = Tab で補完
ballot-thinking = 思考中
ballot-voted = 投票済み
ballot-carried = 採用
ballot-stopped = 打ち切り
ballot-out = 離脱
ballot-resign = 投了
ballot-declare = 宣言勝ち
councils = 合議
council-new = 合議を作る
council-numbered = 合議 { $number }
council-menu = この合議のメニュー
council-remove-question = 合議「{ $name }」を削除しますか？ メンバーのエンジンは一覧に残ります。
council-vote = 決め方
council-majority-help = 重みの合計が最も大きい手を、結果が確定した時点で指します。同点なら上のメンバーの手です。
council-score-help = 評価値が最も高いメンバーの手を指します。同点なら重みの大きいメンバーの手です。
council-member = メンバー { $number }
council-add = メンバーを追加
council-weight-label = 重み
council-weight-of = { $member } の重み
council-remove-member = { $member } を外す
engine-check = 診断
engine-check-named = { $engine } を診断
doctor-title = { $engine } の診断
doctor-copy = 結果をコピー
page-dialect = 方言・拡張
dialect-offer = このうち{ $count }件は、対局や検討のときにKomadai側で回避できます。
dialect-obsolete = 保存済みの方言にある癖は、もう見つかりません。
dialect-stored = 方言はエンジンに保存されています。
dialect-store = 方言を保存
dialect-quirks = 回避している癖
dialect-no-quirks = ありません。「診断」ボタンで調べられます。
dialect-forget = この回避をやめる
dialect-extensions = USIの拡張
dialect-extensions-help = エンジンが対応している拡張だけをオンにしてください。知らないコマンドで異常終了するエンジンもあります。
switch-announced = 申告どおり（オン）
switch-unannounced = 申告どおり（オフ）
switch-on = オン
switch-off = オフ
inspector-listing = エンジンに問い合わせています…
