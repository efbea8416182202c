file-unreadable = { $path } cannot be read: { $cause }
file-unwritable = { $path } cannot be written: { $cause }
file-holds-one-game = there are { $count } games, and a { $format } file holds one. Name a folder, as in -o games/
file-set-aside = { $path } held something that the new file lacks. It is kept as { $copy }

io-not-found = there is no such file or folder
io-permission-denied = you do not have permission, or it is protected
io-is-a-folder = it is a folder, and a file is needed
io-not-a-folder = a file stands where a folder is needed
io-name-taken = the name is taken
io-disk-full = the disk is full
io-too-large = the file would be larger than the system allows
io-read-only = the disk is read-only
io-bad-name = the name is too long, or has a character that the system forbids
io-busy = another program is using it
io-cut-short = it ends too soon
io-no-memory = there is not enough memory
io-other = the system refused ({ $error })
