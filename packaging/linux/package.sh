# Part of packaging/build: one tree, as it would lie under /usr, becomes a tarball and a .deb.
# shellcheck shell=bash disable=SC2154

prepare() {
    scripts/install-packages binutils dpkg-dev xz-utils
}

package() {
    local tree=$stage/linux
    install -D --strip -t "$tree/bin" "$programs"/komadai{,-cli,-engine}
    cp -R "$stage/generated/share" "$tree"
    gzip -9 --no-name --recursive "$tree/share/man"
    install -D -m 644 -t "$tree/share/applications" packaging/linux/komadai.desktop
    install -D -m 644 -t "$tree/share/mime/packages" packaging/linux/komadai.xml
    copy_documents "$tree/share/doc/komadai"
    tar --create --gzip --file "$out/$name.tar.gz" --owner 0 --group 0 --sort name \
        --directory "$tree" --transform "s,^,$name/," bin share

    if ! command -v dpkg-shlibdeps >/dev/null; then
        echo "There is no dpkg-shlibdeps here, so no .deb is made." >&2
    elif [ -z "${KOMADAI_MAINTAINER:-}" ]; then
        echo "A .deb names its maintainer. Set KOMADAI_MAINTAINER to 'NAME <ADDRESS>' to make one." >&2
    else
        package_deb
    fi
}

package_deb() {
    printf 'komadai (%s-1) unstable; urgency=medium\n\n  * See CHANGELOG.md.\n\n -- %s  %s\n' \
        "$version" "$KOMADAI_MAINTAINER" "$(date --rfc-email)" | gzip -9 --no-name >"$stage/changelog.gz"
    install_tool cargo-deb@3.8.0 --no-default-features
    cargo deb --package komadai --locked --no-build --no-strip --target "$target" --output "$out/" \
        --maintainer "$KOMADAI_MAINTAINER"
}
