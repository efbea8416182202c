file-unreadable = { $path } を読み込めません：{ $cause }
file-unwritable = { $path } に書き込めません：{ $cause }
file-holds-one-game = 棋譜が{ $count }局ありますが、{ $format }は1ファイルに1局です。-o games/ のようにフォルダを指定してください
file-set-aside = { $path } には新しいファイルにない内容があったため、元のファイルを { $copy } に残しました

io-not-found = ファイルまたはフォルダが見つかりません
io-permission-denied = アクセス権がないか、保護されています
io-is-a-folder = ファイルではなくフォルダです
io-not-a-folder = フォルダが必要な場所に同じ名前のファイルがあります
io-name-taken = 同じ名前のものがすでにあります
io-disk-full = ディスクの空き容量が足りません
io-too-large = ファイルの大きさがシステムの上限を超えます
io-read-only = ディスクが読み取り専用です
io-bad-name = 名前が長すぎるか、使えない文字を含んでいます
io-busy = ほかのプログラムが使用中です
io-cut-short = ファイルが途中で終わっています
io-no-memory = メモリが足りません
io-other = システムがエラーを返しました（{ $error }）
