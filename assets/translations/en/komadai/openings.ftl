## Making openings

cli-openings = Make openings for tournaments
cli-openings-make = Make a set of different, balanced openings with an engine
cli-openings-out = The file to write, with an opening a line
cli-openings-count = How many openings to make
cli-openings-plies = How many moves an opening has; up to 4 more finish an exchange
cli-openings-balance = How far from even the engine may score an opening
cli-openings-moves = How many of the engine's best moves to choose among
cli-openings-book = The book that lines begin in, in place of the built-in one
cli-openings-no-book = Have the engine choose every move
cli-openings-seed = Another number gives another set
openings-written = Openings written to { $path }: { $number }
openings-too-few = Only { $number } of { $wanted } openings could be found. Give more --plies, a wider --balance, or an engine that gives scores and has MultiPV.
