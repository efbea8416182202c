## Instances

instance-wrong-type = このキーは type が { $kind } のインスタンスには使えません
placing-no-tags = 次のタグをすべて持つインスタンスがありません：{ $tags }
placing-no-local = policy が local のときはローカルのインスタンスが必要です。別のマシンで対局するには auto にしてください
placing-ruled-out = { $engine } が指定するインスタンス { $name } は、policy または required_tags の条件に合いません

## Workers

remote-lost = インスタンス { $name } との接続が切れました。対局中だった分は指し直します：{ $cause }
remote-given-up = インスタンス { $name } は使えません：{ $cause }
remote-stranded = 次の対局を指せるインスタンスがありません。{ $cause }
remote-queued = インスタンス { $name } はSlurmのキューで順番を待っています。
remote-closed = 接続が閉じられました。
remote-garbled = ワーカーから解釈できない応答が届きました。
remote-silent = { $seconds }秒間、応答がありません。
remote-no-worker = ワーカーが応答する前に { $program } が終了しました。手動で実行して何も尋ねられずに動くことと、接続先に komadai-cli があることを確認してください。
remote-version = 接続先の komadai-cli のバージョンは { $theirs }、こちらは { $ours } です。両方に同じバージョンを入れてください。
remote-platform = { $declared } と指定されていますが、実際は { $found } です。
remote-file-differs = 接続先の { $path } の内容が手元のファイルと違います。コピーし直すか、provision: cas を指定してください。
remote-file-damaged = 転送が途中で切れたか、転送中に内容が変わりました
remote-too-many-files = { $path } にはファイルが{ $most }個より多くあり、別のマシンのエンジンには使えません。
remote-bad-name = { $path } の名前はUnicodeではないため、別のマシンでは使えません。
worker-no-runner = 連続対局からの指示がありません。ワーカーは、ssh か slurm のインスタンスを使う連続対局が起動します。
capacity-files = { $parallel }局を同時に指すには、開けるファイルの数が足りません（{ $most }局まで）。同時対局数を減らすか、上限（ulimit -Hn）を引き上げてください。
remote-council = { $engine } は合議なので、このパソコンでしか対局できません。instance_id でローカルのインスタンスを指定してください。
