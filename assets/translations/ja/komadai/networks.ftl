## Installing a network

networks-terms = 約 { $megabytes } MB · 作者 { $author } · { $licence }
networks-no-licence = ライセンス表記なし
networks-untried = { $terms } · 動作未確認
networks-starting = 準備しています…
networks-connecting = 接続しています…
networks-downloading = ダウンロード中：{ $done } MB
networks-downloading-of = ダウンロード中：{ $done } / { $total } MB
networks-unpacking = 展開しています…
networks-checking = 正しく形勢判断できるか確認しています…
networks-cancelled = キャンセルされました
networks-not-downloaded = { $host } からのダウンロードに失敗しました。{ $cause }
networks-wrong-hash = { $host } から届いたファイルが、登録されているものと違います（SHA-256 が不一致）
networks-not-stored = 保存できません。{ $cause }
networks-none-inside = 中に nn.bin がありません
networks-several-inside = 評価関数が複数あります（{ $names }）。nn.bin を一つ選んでください
networks-unproven = 大差の{ $positions }局面のうち、{ $right }局面しか正しく判断できませんでした。壊れているか、対応していない構造です
networks-bad-name = 名前は1〜{ $most }文字で、none 以外にしてください
networks-failed = { $title } をインストールできませんでした。{ $cause }。設定は変わっていません。
networks-in-use = 内蔵エンジンは { $title } で評価します。
networks-scale-estimated = FV_SCALE が不明のため、{ $scale } と推定しました。
networks-hand-made = 標準の評価関数

## The window

command-networks = 評価関数…
networks-offer = 無料の評価関数（NNUE）で、内蔵エンジンがずっと強くなります
networks-about = { $title } · { $terms }
networks-get = ダウンロード
networks-get-named = { $title } をダウンロード
networks-retry = インストールを再試行
networks-from = 配布元：{ $host }
networks-use = 使う
networks-use-of = { $engine } の評価関数を使う
networks-others = その他…
networks-decline = 今後は表示しない
networks-declined = 評価関数は「エンジン」メニューの「評価関数」からいつでも入手できます。
networks-forget-failure = このメッセージを閉じる
networks-busy = { $title } をインストールしています。終わるまでお待ちください。
networks-help = 最強設定とレベル9以上の内蔵エンジンは、ここで選んだ評価関数で形勢を判断します。レベル1〜8の指し手は変わりません。
networks-installed = 使う評価関数
networks-hand-made-help = 最初から入っています。NNUE よりかなり弱めです
networks-details = { $shape } · FV_SCALE { $scale } · { $megabytes } MB
networks-of-engines = 登録済みのエンジンから
networks-to-download = 配布元から
networks-add = ファイルを追加…
networks-add-help = nn.bin やそのフォルダー、圧縮ファイルのドロップでも追加できます。
networks-files = 評価関数と圧縮ファイル
networks-remove = 削除
networks-remove-named = { $title } を削除
networks-remove-question = Komadai に取り込んだ { $title } を削除しますか？
networks-speaking = 評価関数：{ $title }
networks-speaking-kingless = 標準の評価関数（{ $title } には両方の玉が必要）

## The command line

cli-networks = 内蔵エンジン用の評価関数（NNUE）
cli-networks-list = インストール済みの評価関数と、ダウンロードできる評価関数を一覧表示する
cli-networks-get = 評価関数を配布元からダウンロードして使う
cli-networks-add = このパソコンにある評価関数をインストールして使う
cli-networks-use = `builtin` が使う評価関数を選ぶ
cli-networks-remove = インストール済みの評価関数を削除する
cli-networks-show = 評価関数の構造と、局面に対する出力を表示する
cli-networks-path = nn.bin またはそのフォルダー
cli-networks-source = nn.bin、そのフォルダー、または 7z か zip の圧縮ファイル
cli-networks-listed-name = `networks list` に表示される名前
cli-networks-name-or-none = インストール済みの評価関数。標準の評価関数に戻すには `none`
cli-networks-new-name = 付ける名前
cli-networks-scale = 出力を割る値。省略すると自動で決める
networks-needs-kings = 評価関数を使うには、盤上に両方の玉が必要です
networks-shown = { $shape }：手番側から見た出力は { $sum }（FV_SCALE の { $scale } で割る前の値）
networks-not-published = 「{ $name }」はカタログにありません。あるのは { $known } です
networks-try-next = 次の候補は { $title }（{ $terms }）です：komadai-cli networks get { $name }
networks-installed-row = インストール済み · FV_SCALE { $scale }
networks-missing-row = ファイルが見つかりません
networks-engine-row = { $engine } の評価関数を使えます：komadai-cli networks add "{ $path }"
