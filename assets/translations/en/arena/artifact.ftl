## The config

artifact-form = write it as Repo/commit, Repo/branch or Repo/tag
artifact-needed = it belongs beside an artifact
artifact-no-repo = { $repo } is not a known repository. Add repos.{ $repo }, with its path and build_config, to { $path }
artifact-no-commit = { $path } has no commit, branch or tag { $commit }. Fetch it there first
artifact-moved = { $artifact } has moved from { $was } to { $is } (artifact: { $pinned } with name: { $name } is the engine that played)
artifact-unused-option = the repository's build config does not use this option
artifact-no-blank = nothing is known for { $name }; write a brace itself twice
artifact-outside = it is outside the repository, so it would not hold the commit
artifact-a-list = it must be a list that is not empty
artifact-a-mode = it must be an octal mode in quotes, such as "755"

## The build

artifact-building = Building { $name }
artifact-no-product = the commands made none of the artifacts, such as { $path }
artifact-failed = { $name } could not be built: { $cause }
    The end of its log, { $path }:
