## Words for any dialog

language-name = 日本語
ok = OK
cancel = キャンセル
close = 閉じる
done = 完了
add = 追加
remove = 登録を解除
delete = 削除
discard = 破棄
duplicate = 複製
rename = 名前を変更…
rename-title = 「{ $name }」の名前を変更
name = 名前
copy = コピー
copied = コピーしました。
browse = 参照…
filter = 絞り込み
restart = 再起動
try-again = 再試行
unit-minutes = 分
unit-seconds = 秒
unit-moves = 手
versus = { $black } 対 { $white }
untitled = 新しい棋譜
clipboard = クリップボード

## Starting

launch-no-window = ウィンドウを開けません：{ $cause }。komadai-cli ならウィンドウなしで対局や検討ができます。
launch-no-display = ディスプレイがありません（DISPLAY も WAYLAND_DISPLAY も未設定です）
launch-no-library = システムライブラリ { $name } が見つかりません

## Menus

menu-file = ファイル
menu-edit = 編集
menu-game = 対局
menu-analysis = 検討
menu-engines = エンジン
menu-view = 表示
menu-help = ヘルプ
menu-recent = 最近使った棋譜
clear-recent = 履歴を消去
menu-save-format = 形式を選んで保存
menu-picture = 盤面を画像で保存
menu-copy-as = 形式を選んでコピー
menu-this-move = この指し手
menu-ending = 終局を入力
menu-autoplay-pace = 自動再生の速さ
menu-notation = 棋譜の表記
menu-theme = テーマ
menu-language = 言語 (Language)
as-system = システムに合わせる
theme-light = ライト
theme-dark = ダーク
show-thinking = エンジンの読み筋を表示
show-arrows = 候補手を矢印で表示
seconds-a-move = 1手{ $seconds }秒

## Commands

command-new-tab = 新しい棋譜
command-open = 開く…
command-open-games = 過去の対局を開く…
command-save = 保存
command-save-as = 名前を付けて保存…
command-merge = 別の棋譜をマージ…
command-close-tab = タブを閉じる
command-next-tab = 次のタブ
command-previous-tab = 前のタブ
command-quit = 終了
command-undo = 元に戻す
command-redo = やり直す
command-copy-record = 棋譜をコピー
command-copy-position = 局面をコピー
command-paste = 棋譜・局面を貼り付け
command-delete-move = この手以降を削除
command-bookmark = しおりを付ける・外す
command-clear-marks = 矢印と丸を消す
command-edit-position = 局面編集
command-back = 1手戻る
command-forward = 1手進む
command-first = 開始局面へ
command-last = 最終局面へ
command-previous-variation = 前の変化へ
command-next-variation = 次の変化へ
command-autoplay = 自動再生
command-new-game = 新規対局…
command-quick-game = コンピュータと対局
command-play-from-here = この局面から対局…
command-take-back = 待った
command-hint = ヒント
command-move-now = すぐ指させる
command-pause = 一時停止
command-resume = 再開
command-declare = 入玉宣言
command-resign = 投了
command-abort = 対局を中断
command-rematch = もう一局
command-analyse = 検討する
stop-analysis = 検討を停止
command-close-analysis = 検討を終了
command-engines = エンジン管理…
command-add-engine = エンジンを追加…
command-import-engines = ShogiHomeから取り込む…
command-flip = 盤面反転
command-side-panel = サイドパネル
command-graph = グラフ
command-console = コンソール
command-keys = キー操作
command-about = Komadaiについて

## Help

keys-arrow = 矢印を描く
keys-circle = 丸を描く
keys-right-drag = 右ドラッグ
keys-right-click = 右クリック
about-text = USI将棋エンジンとの対局・観戦・検討ができます。
about-licences = ライセンスは MIT または Apache-2.0 です。フォント（Inter、BIZ UDPGothic、Yuji Syuku）は SIL Open Font License に従います。
welcome-title = さあ、一局どうぞ
welcome-text = 対局を始めるか、自由に駒を動かせます。棋譜やエンジンはこのウィンドウにドロップできます。
opponent = 対局相手

## The board

place-piece = { $square }、{ $side }の{ $role }
place-empty = { $square }、空きマス
place-hand = { $side }の持ち駒、{ $role }{ $count }枚
place-box = 駒箱、{ $role }{ $count }枚
promote = 成る
do-not-promote = 成らない
illegal-move = その手は指せません：{ $foul }。
to-move = { $side }の手番
win-rates = 期待勝率：先手 { $black }、後手 { $white }
clock-byoyomi = 秒読み
clock-then = +{ $seconds }秒
clock-used = 消費
type-move = 指し手を入力
type-move-help = 例：76歩、同歩、7g7f、P-7f
score-mate = { $sign }詰{ $plies }

## The record

start-position = 開始局面
page-moves = 棋譜
page-tree = 変化図
page-info = 棋譜情報
variations = 変化
move-foul = { $mv }（反則）
comment = コメント
comment-hint = この局面へのコメント
bookmark = しおり
bookmarks = しおりの一覧
bookmark-name = { $ply }手目
remove-bookmark = しおりを外す
node-make-main = この変化を本譜にする
node-promote = この変化を1段昇格する
node-move-up = 変化の順序を上げる
node-move-down = 変化の順序を下げる
node-cut = この手より後を削除
not-during-a-game = 対局中はできません。終局後に操作してください。
not-after-a-foul = 反則手の後には指せません。
header-event = 棋戦
header-started = 開始日時
header-ended = 終了日時
header-time-control = 持ち時間
header-site = 場所
header-opening = 戦型
header-shitate = 下手
header-uwate = 上手
header-handicap = 手合割
header-date = 対局日
header-title = 表題
header-byoyomi = 秒読み
header-time-used = 消費時間
header-published = 掲載
header-note = 備考
header-problem = 作品名
header-author = 作者
header-magazine = 発表誌
header-source = 出典
header-length = 手数
header-new = 追加する項目の名前
graph-evaluation = 評価値
graph-time = 消費時間
graph-stored = 保存された解析
graph-empty = エンジンの評価値がここに表示されます
graph-concealed = 終局後に表示されます

## Files

filter-records = 棋譜ファイル
filter-all = すべてのファイル
dialog-is-open = ファイルの選択画面がすでに開いています。
path-help = パスを入力してください。xdg-desktop-portal か zenity をインストールすると、ファイルの選択画面が使えます。
saved = { $path } に保存しました
replace-title = ファイルを上書きしますか？
replace-text = { $path } はすでにあります。
replace = 上書き
changed-on-disk = { $path } は、開いた後に別のプログラムで変更されています。
loss-title = { $format } では保存できない内容があります
loss-text = 次の内容が失われます。
save-as-format = .{ $format } で保存…
save-anyway = このまま保存
copied-without = コピーしました。この形式で表せない内容は含まれません。
    { $losses }
paste-failed = クリップボードの内容を棋譜・局面として読めません：{ $error }
merged = マージしました（{ $count }手を追加）
damaged-title = 棋譜の一部を読み込めませんでした
damaged-help = 読み込めた部分を表示しています。保存時には名前を確認するので、元のファイルはそのまま残ります。
picker-title = { $file }（{ $count }局）
picker-moves = { $count }手  { $ending }
picker-help = Shiftを押しながらクリックすると、続けて開けます。
close-unsaved-title = 変更を保存しますか？
close-unsaved-text = 「{ $name }」には保存されていない変更があります。
do-not-save = 保存しない
close-game-title = 対局を中断しますか？
close-game-text = 「{ $name }」は対局中です。ここまでの棋譜は「過去の対局」に残ります。
close-game = 中断して閉じる
close-position-title = 編集中の局面を破棄しますか？
close-position-text = 編集した局面は失われます。
recovered = 前回は正常に終了しなかったため、タブを復元しました。
recovery-newer = 新しいバージョンのKomadaiで保存されています
recovery-unreadable = タブを復元できませんでした。{ $path } に残してあります：{ $error }
recovery-failed = 異常終了に備えたコピーを保存できません：{ $error }

## The position editor

editor-title = 局面編集
editor-help = 盤・駒台・駒箱の間で駒を動かせます。右クリックで成駒や駒の向きを切り替えます。
editor-turn = 手番
editor-presets = 初期配置
editor-custom = カスタム
editor-empty = すべて駒箱へ
editor-mating-problem = 詰将棋
editor-rest-to-gote = 残りの駒を後手の持ち駒に
editor-one-king = { $side }の玉がありません。詰将棋には使えますが、対応していないエンジンもあります。

## Games

new-game-title = 新規対局
start-game = 対局開始
player-of = { $side }の対局者
player-human = 人
player-you = あなた
same-clock = 持ち時間を同じにする
random-sides = 振り駒
swap-sides = 先後入れ替え
game-start = 手合割
start-board = 現在の局面
handicap-help = 後手（上手）が駒を落とし、先に指します。
game-impasse = 入玉ルール
impasse-27 = 27点法（宣言法）
impasse-24 = 24点法（宣言法）
impasse-try = トライルール
impasse-off = なし
game-move-limit = 最大手数
draw-after = 引き分けにする手数
ponder = 相手の手番でも考える（先読み）
clock-preset = 持ち時間
clock-kind = 時間の方式
clock-main = 持ち時間（分）
clock-none = 時間無制限
clock-kind-byoyomi = 秒読み
clock-kind-fischer = フィッシャー
clock-kind-movetime = 思考時間固定
clock-kind-nodes = ノード数固定
clock-kind-depth = 深さ固定
preset-fischer = { $minutes }分＋1手ごとに{ $seconds }秒加算
preset-byoyomi = { $minutes }分＋秒読み{ $seconds }秒
preset-sudden-death = { $minutes }分切れ負け
clock-is-zero = 持ち時間がすべて0では、すぐに時間切れになります。
furigoma = 振り駒の結果は歩が{ $pawns }枚、と金が{ $tokins }枚。{ $name }の先手です。
game-starting = エンジンを起動しています…
game-paused = 一時停止中
game-your-move = あなたの手番です
game-in-check = 王手！
game-finding-hint = ヒントを考えています…
back-to-game = 現在の局面へ
hint-is = ヒント：{ $mv }
hint-none = おすすめできる手がありません。
resign-question = 投了しますか？
declare-question = 入玉宣言をしますか？
declare-draws = 現在の点数では持将棋（引き分け）になります。
declare-loses = 条件を満たしていないため、宣言すると負けになります。玉とほかの駒10枚以上が敵陣にあり、点数が足りていて、王手がかかっていないことが必要です。
declare-anyway = 宣言する
result-won = あなたの勝ちです
result-lost = あなたの負けです
result-winner = { $side }の勝ち
result-draw = 引き分け
result-none = 勝敗なし
game-saved = 自動保存：{ $file }

## Engines at work

engine = エンジン
engine-menu = エンジンのメニュー
engine-options = オプション設定…
add-analyst = 検討エンジンを追加
remove-analyst = このエンジンを外す
too-many-analysts = 同時に検討できるエンジンは{ $count }個までです。
line-count = 候補手の数
lines = 候補{ $count }手
state-starting = 起動中（{ $seconds }秒）
state-idle = 待機中
state-searching = 思考中
state-pondering = 先読み中
state-stopping = 停止中
state-failed = エラー
state-ended = 終了
figure-depth = 深さ { $depth }
figure-nodes = { $nodes } 局面
figure-speed = { $nodes } NPS
figure-hash = ハッシュ { $percent }%
figure-time = 時間 { $time }
figure-current = 探索手 { $mv }
anomalies = ⚠ 異常 { $count }件
anomalies-help = 古い・重複・反則などの理由で無視した出力です。盤面には反映されません。コンソールで確認できます。
engine-overdue = { $engine } が時間内に応答しません。読み込みに時間がかかっているだけかもしれません。
wait-longer = もう少し待つ
give-up = 中止する
console-empty = まだエンジンを起動していません。対局や検討を始めると、通信内容がここに表示されます。
console-engine = 表示するエンジン
console-menu = コンソールのメニュー
console-anomalies = 異常のみ（{ $count }）
console-save = ログを保存…
console-save-profile = 送信済みのオプションをプロファイルに保存…
console-type = USIコマンドを入力してEnter
press-option = 「{ $name }」を実行

## The list of engines

engines-found = このパソコンで見つかったエンジン
import-shogihome = + ShogiHomeのエンジン
engines-none = エンジンはまだ登録されていません（内蔵エンジンはいつでも使えます）。
    ボタンで追加するか、USIエンジンの実行ファイルをこのウィンドウにドロップしてください。
engines-saved = 変更は自動的に保存されます。
engines-notes = お知らせ
engine-refresh = 起動してオプションを読み直す
engine-refreshed = { $engine } の起動と応答を確認しました。
engine-remove-question = 「{ $engine }」の登録とプロファイルを削除しますか？
page-options = オプション
page-program = 起動設定
program-file = 実行ファイル
program-folder = 作業フォルダ
program-folder-hint = エンジンのあるフォルダ
program-arguments = 引数
program-arguments-hint = 空白区切り（空白を含む引数は " で囲みます）
program-environment = 環境変数
program-environment-hint = 1行に1つ、名前=値
program-wait = 起動の待ち時間
profile = プロファイル
profile-new = 新しいプロファイル
profile-menu = プロファイルのメニュー
profile-name-help = { $engine } のプロファイル名を入力してください（既定値からの変更：{ $count }件）
profile-needs-engine = プロファイルは登録済みのエンジンにだけ保存できます。先に { $engine } を登録してください。
profile-export = 書き出す…
profile-import = 読み込む…
profile-reset-question = 「{ $profile }」のオプションをすべて既定値に戻しますか？
profile-delete-question = プロファイル「{ $profile }」を削除しますか？
reset-all = すべて既定値に戻す
options-search = オプションを検索
options-changed-only = 変更のみ
options-none = 該当するオプションはありません。
option-reset = { $name } を既定値「{ $value }」に戻す
option-press = 実行
option-press-help = 検討中に実行できます
forget-value = 値を削除
command-tree = 棋譜と変化図の切り替え
