## Words for any dialog

language-name = 日本語
cancel = キャンセル
add = 追加
remove = 登録を解除
delete = 削除
discard = 破棄
duplicate = 複製
rename = 名前を変更…
rename-title = 「{ $name }」の名前を変更
copy = コピー
copied = コピーしました。
browse = 参照…
filter = 絞り込み
restart = 再起動
try-again = 再試行
unit-minutes = 分
unit-seconds = 秒
unit-moves = 手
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
menu-merge = マージ
menu-mistakes = 悪手
menu-study = 研究
menu-on-the-board = 盤上の表示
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
command-close-analysis = 検討エンジンを閉じる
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
welcome-title = 一局指しましょう
welcome-text = 対局を始めるか、自由に駒を動かせます。棋譜やエンジンはこのウィンドウにドロップできます。
opponent = 対局相手

## The board

place-piece = { $square }、{ $side }の{ $role }
place-empty = { $square }、空きマス
place-hand = { $side }の持ち駒、{ $role }{ $count }枚
place-box = 駒箱、{ $role }{ $count }枚
do-not-promote = 不成
illegal-move = その手は指せません：{ $foul }。
to-move = { $side }の手番
win-rates = 期待勝率：{ $black }、{ $white }
clock-byoyomi = 秒読み
clock-seconds = { $seconds }秒
word-space = {""}
clock-used = 消費
type-move = 指し手を入力
type-move-help = 例：76歩、同歩、7g7f、P-7f

## The record

page-moves = 棋譜
page-tree = 分岐ツリー
page-info = 情報
variations = 変化
move-foul = { $mv }（反則）
comment-hint = この局面へのコメント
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

## Panels and layouts

command-main-line = 本譜に戻る
main-line-help = 変化手順を表示しています。{ $keys } キーで本譜に戻ります。
command-next-panel = 次のパネル
command-previous-panel = 前のパネル
command-full-screen = 全画面表示
menu-panels = パネル
menu-layout = レイアウト
layout-automatic = 作業に合わせる
layout-play = 対局用
layout-analyse = 検討用
layout-study = 研究用
layout-reset = レイアウトを初期状態に戻す
layouts-unreadable = 保存したレイアウトを読み込めないため、標準のレイアウトを使います。{ $error }
page-cards = 対局・検討
page-comment = コメント
panel-menu = 「{ $panel }」を移動・閉じる
panel-to-left = 左端に移動
panel-to-right = 右端に移動
panel-to-bottom = 下端に移動
panel-stack-with = 「{ $panel }」に重ねる
panel-wider = 幅を広げる
panel-narrower = 幅を狭める
panel-taller = 高さを増やす
panel-shorter = 高さを減らす
panel-close = このパネルを閉じる
panel-no-room = そこにはパネルを置く幅がありません。
cards-empty = エンジンは動いていません。
cards-start = 検討を始める
result-dismiss = 盤面を見る
graph-time-chart = 消費時間のグラフ
graph-no-times = 消費時間の記録がありません
status-palette = { $keys } でコマンドを検索できます
status-engine = { $engine } のコンソールを開く
tab-unsaved = 未保存
tab-not-reopened = 前回のタブを開けませんでした。{ $error }

## Files

filter-records = 棋譜ファイル
filter-all = すべてのファイル
tab-was-closed = このファイルを使うタブはすでに閉じられています。
dialog-is-open = ファイルの選択画面がすでに開いています。
path-help = パスを入力してください。xdg-desktop-portal か zenity をインストールすると、ファイルの選択画面が使えます。
replace-title = ファイルを上書きしますか？
replace-text = { $path } はすでにあります。
replace = 上書き
changed-on-disk = { $path } は、開いた後に別のプログラムで変更されています。
loss-title = { $format } では保存できない内容があります
loss-text = 次の内容が失われます。
save-as-format = .{ $format } で保存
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
editor-help = 盤・駒台・駒箱の間で駒を動かせます。右クリックするか2回選ぶと、成駒や駒の向きが切り替わります。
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
player-human = 人間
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
clock-preset = 持ち時間
clock-kind = 時間の方式
clock-main = 持ち時間（分）
clock-main-seconds = 持ち時間（秒）
clock-kind-none = 時間無制限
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
result-none = 勝敗なし
game-saved = 自動保存：{ $file }

## Engines at work

engine-menu = エンジンのメニュー
engine-options = オプション設定…
add-analyst = 検討エンジンを追加
remove-analyst = このエンジンを外す
too-many-analysts = 同時に検討できるエンジンは{ $count }個までです。
line-count = 候補手の数
state-starting = 起動中（{ $seconds }秒）
state-idle = 待機中
state-searching = 思考中
state-pondering = 先読み中
state-stopping = 停止中
state-failed = エラー
state-ended = 終了
figure-depth = 深さ { $depth }
figure-nodes = { $nodes }局面
figure-speed = { $nodes } NPS
figure-hash = ハッシュ { $percent }%
figure-time = 時間 { $time }
figure-current = 探索手 { $mv }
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
program-folder = 作業フォルダー
program-folder-hint = エンジンのあるフォルダー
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
command-tree = 棋譜と分岐ツリーの切り替え

## Tournaments

menu-tournament = 連続対局
command-new-tournament = 新しい連続対局・エンジン大会
command-load-tournament = 連続対局の設定（YAML）を読み込む…
command-open-run = 連続対局の結果フォルダーを開く…
tournament-new = 新しい連続対局
tournament-start = 開始
tournament-save = YAMLを保存…
tournament-load = YAMLを読み込む…
tournament-open = フォルダーを開く…
tournament-past = これまでの連続対局
tournament-past-none = 実行した連続対局がここに並びます。
    ShogiArenaの結果も開けます。
tournament-tested = 対象のエンジン
tournament-against = 対戦相手
tournament-engine = エンジン{ $number }
tournament-add-engine = エンジンを追加
tournament-kind = 方式
tournament-round-robin = 総当たり戦
tournament-gauntlet = ガントレット（1つが残り全部と対戦）
tournament-sprt = SPRT（強弱がわかるまで対戦）
tournament-bounds = 仮説
tournament-games = 対局数
tournament-games-each = 1組あたり（全{ $count }局）
tournament-games-most = 上限
tournament-parallel = 同時対局数
tournament-openings = 開始局面
openings-built-in = 内蔵の互角局面集
openings-none = 平手の初期局面のみ
openings-choose = 開始局面のファイルを選ぶ…
tournament-adjudication = 判定
adjudicate-loss = 負けにする評価値
adjudicate-draw = 引き分けにする評価値
adjudicate-draw-score = 互角とみなす評価値
adjudicate-draw-moves = 互角が続く手数
adjudicate-draw-from = 判定を始める手数
adjudicate-moves = 手連続
tournament-stop = 中止
tournament-resume = 続きから再開
tournament-folder = フォルダーのパスをコピー：{ $path }
tournament-game-count = { $count }局
tournament-game = 第{ $number }局：{ $reason }
tournament-game-title = 第{ $number }局 { $players }
tournament-transcript = { $side }の通信ログ
tournament-odds = エンジンごとに持ち時間を変える
run-again = 設定を変えて再実行
run-extend = 延長…
extend-to = 延長後
extend-pairing = 局（1組あたり、現在{ $number }局）
extend-test = 局まで（現在{ $number }局）
extend-tuning = 回まで更新（現在{ $number }回）
extend-start = 延長する
command-rating-list = レーティング表
ratings-runs = 集計する連続対局
ratings-add = フォルダーを追加…
ratings-save = Ordo用のPGNを保存…
ratings-reading = 結果を読み込んでいます…
ratings-anchor-label = 基準
ratings-anchor-elo = 基準のレーティング
ratings-average = 全体の平均
close-tournament-title = 連続対局を中断しますか？
close-tournament-text = 「{ $name }」は実行中です。終わった対局は残り、「これまでの連続対局」から再開できます。

## Study

page-review = 解析
page-book = 定跡
command-review = 棋譜解析
command-review-options = 解析の設定…
command-review-folder = フォルダーをまとめて解析…
command-previous-mistake = 前の悪手・疑問手へ
command-next-mistake = 次の悪手・疑問手へ
command-find-mate = 詰み探索
command-open-book = 定跡を開く…
review-this-game = この対局を解析
review-invitation = エンジンが棋譜を調べ、形勢が動いた局面とより良い手を示します。
review-running = 解析しています…
review-options-title = 棋譜解析の設定
review-each-position = 1局面あたり
review-strongest = 最も強いエンジン：{ $engine }
review-automatic = 自動
review-side = 手番
review-both-sides = 両方
review-moves = 範囲
review-all-moves = すべての手
review-from = 開始の手数
review-through = ～
review-to = 終了の手数
review-nothing-in-range = 指定した範囲に解析できる指し手がありません。
review-scale-measured = エンジンに合わせる
review-scale-help = 1手で失った期待勝率に応じて判定します。
review-scale = 勝率の係数
review-scale-unit = 期待勝率が73%になる評価値
review-accuracy = 精度
review-agreement = 一致率
review-turning-point = 形勢の分かれ目
review-again-with = { $title } で解析し直す
review-menu = 解析のメニュー
review-clear = 解析結果を削除
review-no-mistakes = 復習する手はありません。
review-folder-games = 解析済み：{ $count }局
train-title = 悪手を復習
train-side = { $side }の悪手を復習
train-number = 第{ $number }問（全{ $total }問）
train-solved = 正解 { $count }問
train-task = 実戦の{ $ply }手目は{ $mv }（{ $remark }）でした。
train-your-move = もっと良い手を探してください。
train-judging = { $mv }を調べています…
train-best = ✓ 正解！ { $mv }が最善手です。
train-good = ✓ 正解！ { $mv }も最善手に劣らない手です。
train-wrong = { $mv }は正解ではありません。手を進めると理由がわかります。
train-solution = 最善手は{ $mv }です。手を進めると読み筋を確認できます。
train-next = 次の問題
train-again = やり直す
train-reveal = 答えを見る
train-not-judged = エンジンがその手を判定できませんでした。
mate-with-engine = エンジンで詰み探索
mate-close = 詰み探索を閉じる
mate-find-seconds = 余詰を調べる
mate-finding-seconds = 余詰を調べています…
badge-mate = { $side }玉に詰みあり
badge-mate-help = クリックすると詰み手順を表示します。
badge-threat = { $side }玉に詰めろ
badge-threat-help = 放置すると：{ $line }
book-opening = 定跡を開いています…
book-close = 定跡を閉じる
book-move = 定跡手 { $mv }
book-count = 出現回数 { $times }
book-for-seat = 定跡を使う（{ $book }）
menu-size = 表示倍率

## Settings

command-settings = 設定…
settings-title = 設定
settings-folder = 自作のものは { $path } に置きます。クリックでパスをコピーします。
theme-wood = 木目
theme-high-contrast = ハイコントラスト
theme-copy = テーマを自作
theme-copy-help = このテーマの複製を、編集できるテキストファイルとして保存します。
theme-copied = { $path } を編集してこのウィンドウに戻ると、変更が反映されます。
theme-gone = テーマ「{ $name }」が { $folder } にありません。
theme-bad-color = 「{ $text }」は色として読めません。"#rrggbb" か "#rrggbbaa" の形で書いてください
theme-out-of-range = { $field } は { $low } 以上 { $high } 以下にしてください
theme-fault-on-line = { $line }行目：{ $cause }
theme-fault-in-field = { $field }、{ $cause }
menu-pieces = 駒
pieces-one-kanji = 一字駒
pieces-two-kanji = 二字駒
pieces-international = 動き方つき
pieces-missing = { $folder } の直下に、次の駒の画像（PNG か SVG）がありません：{ $names }
pieces-too-large = ファイルが { $megabytes } MB を超えています
pieces-blank = 描画できる図形がありません。文字をパスに変換するか、PNG を使ってください
sound-volume = 音量
sound-moves = 駒音を鳴らす
sound-byoyomi = 秒読みの音を鳴らす

## The palette and the keyboard

command-palette = コマンドを検索…
command-use-keys = キーボードで指す
palette-hint = 操作の名前を入力
palette-none = 該当する操作はありません。
palette-tab = タブ
menu-candidates = 候補手
play-line = 読み筋を並べる
keys-pick = 駒を持つ・置く
keys-tab = 次・前の項目へ

## The guide

command-guide = 駒の動かし方
guide-king = 全方向に1マス。
guide-gold = 斜め後ろ以外に1マス。
guide-rook = 縦と横に何マスでも。
guide-bishop = 斜めに何マスでも。
guide-silver = 前と斜めに1マス。
guide-knight = 2マス前の左右。駒を飛び越せます。
guide-lance = 前に何マスでも。
guide-pawn = 前に1マス。
guide-dragon = 飛車の動きと、斜めに1マス。
guide-horse = 角の動きと、縦横に1マス。
guide-as-gold = 金と同じ。
guide-promoted = 成ると →
guide-aim = 勝ち負け
guide-aim-text = 相手の玉を詰ませば勝ちです。先手（☗）と後手（☖）が1手ずつ交互に指します。
guide-promotion = 成り
guide-promotion-text = 敵陣（奥の3段）に入るとき、敵陣の中で動くとき、敵陣から出るときに成れます。
guide-drops = 持ち駒
guide-drops-text = 取った駒は持ち駒になります。盤上の駒を動かす代わりに、空いているマスへ表向きに打てます。
guide-fouls = 反則
guide-fouls-text = 二歩、打ち歩詰め、行き所のない駒、連続王手の千日手は反則です。王手を放置することもできません。

## After a panic

crashed = Komadaiの内部でエラーが起きたため、終了しました。エンジンは停止済みで、開いていたタブは次回の起動時に復元されます。ログ：{ $log }
crashed-before = 前回は内部エラーで終了しました。ログ：{ $log }
mate-may-be-longer = 詰むことは確かですが、最短手順とは限りません。
use-keys-help = 矢印キーでマスを選び、Enterで駒を持つ・置くことができます。Escで盤の操作をやめます。
welcome-unfinished = 連続対局「{ $name }」の続きを開く
tournament-needs-limit = 持ち時間か、思考時間・ノード数・深さの制限を設定してください。
copy-path = パスをコピー
command-comment = コメントを書く
command-zoom-in = 拡大
command-zoom-out = 縮小
command-zoom-reset = 100%に戻す
synonyms-analyse = 評価値 読み筋
synonyms-find-mate = 詰将棋 詰み
synonyms-settings = 環境設定 オプション 音量
synonyms-take-back = 戻す
keys-menus = メニューへ
all-tabs = すべてのタブ
review-cancel = 解析をキャンセル
review-partial = 全{ $total }手のうち{ $done }手だけ解析済みです。
review-left-out = 解析できなかったファイル
mate-pieces-left = 持ち駒が余ります（駒余り）。
clock-kind-other = その他の設定…
tournament-forfeits = ⚠ 反則・時間切れ { $count }局
theme-no-such-field = { $name } という項目はありません。{ $advice }
theme-needs-quotes = 色は "#rrggbb" のように引用符で囲んでください
theme-needs-comma = 直前にカンマがありません
theme-needs-opening = ( がありません。見出しなどの行には先頭に // を付けてください
theme-needs-closing = ) がありません
pieces-not-png = 中身がPNGではありません

## The server

dashboard-copy = アドレスをコピー

## Settings

known-heading = Komadaiが自動で行う設定
known-value = Komadaiが設定した値です。エンジン本来の既定値は { $value } です。
inherited-value = default プロファイルの値です。

## Commands that a game refuses

game-awaits-book = 定跡を開き終えたら対局を始めます。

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

## An engine on another machine

engine-add-remote = SSHで追加…
engine-remote-title = 別のマシンのエンジン
engine-remote-help = ssh でエンジンを起動します。先に端末から一度ログインして、ホスト鍵を登録し、パスワードなしで接続できるようにしてください。ファイルとフォルダーは接続先のパスです。
engine-remote-connect = 接続
program-ssh-host = SSH接続先
program-ssh-host-hint = user@host（空欄ならこのパソコン）
program-ssh-arguments = SSHの引数
program-ssh-arguments-hint = 例：-p 2222

## The run

spsa-save = プロファイルとして保存…

## Runs

run-restart = 最初からやり直す

## Results

incidents-title = 異常終了と異常な出力
