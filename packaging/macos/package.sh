# Part of packaging/build: an app bundle, in a zip.
# shellcheck shell=bash disable=SC2154

prepare() {
    export MACOSX_DEPLOYMENT_TARGET=11.0
}

package() {
    local app=$stage/Komadai.app
    mkdir -p "$app/Contents/MacOS"
    cp "$programs"/komadai{,-cli,-engine} "$app/Contents/MacOS"
    copy_documents "$app/Contents/Resources"
    iconutil --convert icns --output "$app/Contents/Resources/komadai.icns" "$stage/generated/komadai.iconset"
    sed -e "s/@VERSION@/${version%%[-+]*}/" -e "s/@OLDEST_SYSTEM@/$MACOSX_DEPLOYMENT_TARGET/" \
        -e "s,@EXTENSIONS@,$(sed 's,.*,<string>&</string>,' "$stage/generated/extensions" | tr -d '\n')," \
        packaging/macos/Info.plist >"$app/Contents/Info.plist"
    # macOS calls a bundle with no signature damaged. One with no identity is enough, made from the inside out.
    codesign --force --sign - "$app"/Contents/MacOS/komadai-{cli,engine}
    codesign --force --sign - "$app"
    ditto -c -k --keepParent "$app" "$out/$name.zip"
}
