## Instances

instance-wrong-type = this key is not for an instance of type { $kind }
placing-no-tags = no instance has all of these tags: { $tags }
placing-no-local = the policy local needs a local instance. Use auto to play on other machines
placing-ruled-out = { $engine } names the instance { $name }, which the policy or required_tags rules out

## Workers

remote-lost = The instance { $name } was lost, and its games will be played again: { $cause }
remote-given-up = The instance { $name } cannot be used: { $cause }
remote-stranded = No instance is left for the next game. { $cause }
remote-queued = The instance { $name } is waiting in Slurm's queue.
remote-closed = the connection has closed.
remote-garbled = the worker said something that makes no sense here.
remote-silent = nothing came from it for { $seconds } s.
remote-no-worker = { $program } ended before a worker answered. Check that it works by hand, with no question asked, and that komadai-cli is installed there.
remote-version = its komadai-cli is version { $theirs }, and this is { $ours }. Install the same version on both machines.
remote-platform = it is declared as { $declared }, but is { $found }.
remote-file-differs = { $path } differs there from the file here. Copy it again, or use provision: cas.
remote-file-damaged = it was cut short, or changed while it was being sent
remote-too-many-files = { $path } holds more than { $most } files, which is too many for an engine on another machine.
remote-bad-name = the name of { $path } is not Unicode, so it cannot go to another machine.
worker-no-runner = No runner spoke to this worker. It is started by a tournament that has an ssh or slurm instance.
capacity-files = { $parallel } games at once need more open files than the system allows, which is enough for { $most }. Play fewer at once, or raise the hard limit (ulimit -Hn).
remote-council = { $engine } is a council, which plays only on this machine. Give it the instance_id of a local instance.
