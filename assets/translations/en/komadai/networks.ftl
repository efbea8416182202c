## Installing a network

networks-terms = About { $megabytes } MB · by { $author } · { $licence }
networks-no-licence = no licence stated
networks-untried = { $terms } · untried
networks-starting = Starting…
networks-connecting = Connecting…
networks-downloading = Downloading: { $done } MB
networks-downloading-of = Downloading: { $done } of { $total } MB
networks-unpacking = Unpacking…
networks-checking = Checking that it plays shogi…
networks-cancelled = it was cancelled
networks-not-downloaded = the download from { $host } failed: { $cause }
networks-wrong-hash = what { $host } sent is not the file that Komadai knows (its SHA-256 differs)
networks-not-stored = it cannot be stored: { $cause }
networks-none-inside = there is no nn.bin in it
networks-several-inside = there are several networks in it ({ $names }). Choose one nn.bin
networks-unproven = it saw who was winning in only { $right } of { $positions } one-sided positions, so it is damaged or laid out in a way that Komadai does not know
networks-bad-name = a name has 1 to { $most } characters, and is not "none"
networks-failed = { $title } was not installed: { $cause }. Nothing has changed.
networks-in-use = The built-in engine evaluates with { $title }.
networks-scale-estimated = Its FV_SCALE is not known, and was estimated as { $scale }.
networks-hand-made = Hand-made evaluation

## The window

command-networks = Networks…
networks-offer = Make Komadai's engine far stronger with a free neural network
networks-about = { $title } · { $terms }
networks-get = Download
networks-get-named = Download { $title }
networks-retry = Retry the installation
networks-from = From { $host }
networks-use = Use
networks-use-of = Use { $engine }'s network
networks-others = Others…
networks-decline = Do not offer this again
networks-declined = You can get a network at any time under Engines > Networks.
networks-forget-failure = Close this message
networks-busy = { $title } is still being installed.
networks-help = At full strength and from level 9, the built-in engine judges positions with the network that you choose here. Levels 1 to 8 play as they do without one.
networks-installed = Evaluate with
networks-hand-made-help = Built in, and much weaker than a network
networks-details = { $shape } · FV_SCALE { $scale } · { $megabytes } MB
networks-of-engines = From your other engines
networks-to-download = From their makers
networks-add = Add a file…
networks-add-help = Or drop an nn.bin, its folder or its archive on the window.
networks-files = Networks and archives
networks-remove = Remove
networks-remove-named = Remove { $title }
networks-remove-question = Remove Komadai's copy of { $title }?
networks-speaking = Network: { $title }
networks-speaking-kingless = Hand-made evaluation: { $title } needs both kings

## The command line

cli-networks = Neural networks for the built-in engine
cli-networks-list = List the networks that are installed, and those that can be downloaded
cli-networks-get = Download a network from its makers, and put it in use
cli-networks-add = Install a network from this computer, and put it in use
cli-networks-use = Choose the network that `builtin` evaluates with
cli-networks-remove = Remove an installed network
cli-networks-show = Show a network's shape, and its sum for a position
cli-networks-path = An nn.bin, or its folder
cli-networks-source = An nn.bin, its folder, or a 7z or zip archive
cli-networks-listed-name = A name from `networks list`
cli-networks-name-or-none = An installed network, or `none` for the hand-made evaluation
cli-networks-new-name = What to call it
cli-networks-scale = What its sum is divided by, if that is not to be found by itself
networks-needs-kings = a network needs both kings on the board
networks-shown = { $shape }: the sum is { $sum } for the side to move, before FV_SCALE ({ $scale })
networks-not-published = "{ $name }" is not in the catalogue, which has: { $known }
networks-try-next = The next in the catalogue is { $title } ({ $terms }): komadai-cli networks get { $name }
networks-installed-row = installed · FV_SCALE { $scale }
networks-missing-row = its file is missing
networks-engine-row = { $engine } has a network: komadai-cli networks add "{ $path }"
