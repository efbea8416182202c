# Part of packaging/build: one folder becomes a zip and an installer.
# shellcheck shell=bash disable=SC2154

prepare() {
    # Without this the programs would need Visual C++'s redistributable.
    export CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS=-Ctarget-feature=+crt-static
    if [[ $host == *-windows-* ]]; then
        # Git's own tar writes no zip.
        bsdtar=$(cygpath "$SYSTEMROOT")/System32/tar.exe
        PATH=$PATH:$(cygpath --folder 42)/NSIS
    else
        bsdtar=bsdtar
        scripts/install-packages gcc-mingw-w64-x86-64 libarchive-tools nsis
    fi
}

package() (
    copy_documents "$stage/Komadai"
    cp "$programs"/komadai{,-cli,-engine}.exe "$stage/Komadai"
    cp packaging/windows/installer.nsi "$stage"
    cd "$stage" || exit
    "$bsdtar" -a -cf "$name.zip" Komadai
    installer_lists >lists.nsh
    makensis -V2 -WX -INPUTCHARSET UTF8 "-DVERSION=$version" "-DNUMBER=${version%%[-+]*}.0" \
        "-DKILOBYTES=$(du -sk Komadai | cut -f1)" "-XOutFile $name-setup.exe" installer.nsi
    mv "$name.zip" "$name-setup.exe" "$out"
)

# The uninstaller deletes files by name, since users keep engines of their own beside the programs.
# shellcheck disable=SC2016
installer_lists() {
    echo '!macro DeleteFiles'
    find Komadai -depth -type d -printf 'RMDir "$INSTDIR/%P"\n' -o -printf 'Delete "$INSTDIR/%P"\n' | tr / '\134'
    echo '!macroend'
    echo '!macro EachExtension ACTION'
    sed 's/^/!insertmacro ${ACTION} ./' generated/extensions
    echo '!macroend'
}
