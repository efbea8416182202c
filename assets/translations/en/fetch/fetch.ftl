fetch-cancelled = it was cancelled

## Downloads

download-bad-address = that is no http or https address
download-unreachable = the server cannot be reached ({ $cause }). Check the connection
download-insecure = the connection cannot be trusted ({ $cause }). Check this computer's date, and any proxy
download-bad-redirect = the server redirects without end, or to an address that is not secure
download-gone = the file is not there any more (HTTP { $status })
download-refused = the server refused (HTTP { $status })
download-cut = the connection was cut before the end
download-too-large = the file is larger than the { $most } MB that it may be
download-too-slow = the server has stopped answering

## Archives

archive-not-one = it is neither a 7z nor a zip archive
archive-damaged = the archive is damaged ({ $cause })
archive-unsupported = the archive needs a password, or is packed by a rare method. Unpack it with another program
archive-leaves-folder = the archive has a path that leads out of its folder ({ $name })
archive-too-large = the archive is too large to unpack
