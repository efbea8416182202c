; Installs for the current user alone, so it needs no administrator. package.sh gives the defines and lists.nsh.

; A Wine for 64 bits alone runs no other installer. NSIS for Windows comes without these parts.
!if /FileExists "${NSISDIR}/Stubs/lzma_solid-amd64-unicode"
  Target amd64-unicode
!else
  Unicode true
!endif
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma
; The three programs have much in common, which only a dictionary that spans them finds.
SetCompressorDictSize 64

!include LogicLib.nsh
!include MUI2.nsh
!include lists.nsh

!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Komadai"
!define RECORD "Komadai.Record"

Name "Komadai"
BrandingText "Komadai ${VERSION}"
InstallDir "$LOCALAPPDATA\Programs\Komadai"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" "InstallLocation"

!define MUI_ICON "generated\komadai.ico"
!define MUI_UNICON "generated\komadai.ico"
!define MUI_COMPONENTSPAGE_NODESC
!define MUI_FINISHPAGE_RUN "$INSTDIR\komadai.exe"
!insertmacro MUI_PAGE_COMPONENTS
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE Japanese

LangString Records ${LANG_ENGLISH} "Open shogi records with Komadai"
LangString Records ${LANG_JAPANESE} "棋譜ファイルの関連付け"
LangString Shortcut ${LANG_ENGLISH} "Shortcut on the desktop"
LangString Shortcut ${LANG_JAPANESE} "デスクトップのショートカット"
LangString RecordType ${LANG_ENGLISH} "Shogi record"
LangString RecordType ${LANG_JAPANESE} "将棋の棋譜"
LangString Running ${LANG_ENGLISH} "Komadai or its engine is running. Close it, and try again."
LangString Running ${LANG_JAPANESE} "Komadai または内蔵エンジンが実行中です。終了してから再試行してください。"

VIProductVersion "${NUMBER}"
VIAddVersionKey /LANG=0 "ProductName" "Komadai"
VIAddVersionKey /LANG=0 "FileDescription" "Komadai Setup"
VIAddVersionKey /LANG=0 "FileVersion" "${VERSION}"
VIAddVersionKey /LANG=0 "LegalCopyright" "Copyright (c) 2027 The Komadai authors"

; The file of a running program cannot be opened for writing.
!macro AwaitExit PROGRAM
  ${DoWhile} ${FileExists} "$INSTDIR\${PROGRAM}"
    ClearErrors
    FileOpen $0 "$INSTDIR\${PROGRAM}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(Running)" /SD IDCANCEL IDRETRY +2
    Abort "$(Running)"
  ${Loop}
!macroend

!macro AwaitExits
  !insertmacro AwaitExit komadai.exe
  !insertmacro AwaitExit komadai-cli.exe
  !insertmacro AwaitExit komadai-engine.exe
!macroend

; An extension that another program has keeps it, and gains Komadai under "Open with".
!macro Associate EXTENSION
  ReadRegStr $0 HKCU "Software\Classes\${EXTENSION}" ""
  ReadRegStr $1 HKLM "Software\Classes\${EXTENSION}" ""
  ${If} "$0$1" == ""
    WriteRegStr HKCU "Software\Classes\${EXTENSION}" "" "${RECORD}"
  ${EndIf}
  WriteRegStr HKCU "Software\Classes\${EXTENSION}\OpenWithProgids" "${RECORD}" ""
!macroend

!macro Dissociate EXTENSION
  ReadRegStr $0 HKCU "Software\Classes\${EXTENSION}" ""
  ${If} $0 == "${RECORD}"
    DeleteRegValue HKCU "Software\Classes\${EXTENSION}" ""
  ${EndIf}
  DeleteRegValue HKCU "Software\Classes\${EXTENSION}\OpenWithProgids" "${RECORD}"
  DeleteRegKey /ifempty HKCU "Software\Classes\${EXTENSION}\OpenWithProgids"
  DeleteRegKey /ifempty HKCU "Software\Classes\${EXTENSION}"
!macroend

!macro AnnounceAssociations
  !define /ifndef SHCNE_ASSOCCHANGED 0x08000000
  System::Call "shell32::SHChangeNotify(i ${SHCNE_ASSOCCHANGED}, i 0, p 0, p 0)"
!macroend

Section "Komadai"
  SectionIn RO
  !insertmacro AwaitExits
  SetOutPath "$INSTDIR"
  File /r "Komadai\*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\Komadai.lnk" "$INSTDIR\komadai.exe"

  WriteRegStr HKCU "${UNINSTALL_KEY}" "DisplayName" "Komadai"
  WriteRegStr HKCU "${UNINSTALL_KEY}" "DisplayVersion" "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" "DisplayIcon" "$INSTDIR\komadai.exe"
  WriteRegStr HKCU "${UNINSTALL_KEY}" "Publisher" "The Komadai authors"
  WriteRegStr HKCU "${UNINSTALL_KEY}" "InstallLocation" "$INSTDIR"
  WriteRegStr HKCU "${UNINSTALL_KEY}" "UninstallString" '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKCU "${UNINSTALL_KEY}" "QuietUninstallString" '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" "EstimatedSize" ${KILOBYTES}
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" "NoModify" 1
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" "NoRepair" 1
SectionEnd

Section "$(Records)"
  WriteRegStr HKCU "Software\Classes\${RECORD}" "" "$(RecordType)"
  WriteRegStr HKCU "Software\Classes\${RECORD}\DefaultIcon" "" "$INSTDIR\komadai.exe,0"
  WriteRegStr HKCU "Software\Classes\${RECORD}\shell\open\command" "" '"$INSTDIR\komadai.exe" "%1"'
  !insertmacro EachExtension Associate
  !insertmacro AnnounceAssociations
SectionEnd

Section "$(Shortcut)"
  CreateShortcut "$DESKTOP\Komadai.lnk" "$INSTDIR\komadai.exe"
SectionEnd

; Settings and games stay.
Section "Uninstall"
  !insertmacro AwaitExits
  Delete "$INSTDIR\uninstall.exe"
  !insertmacro DeleteFiles
  Delete "$SMPROGRAMS\Komadai.lnk"
  Delete "$DESKTOP\Komadai.lnk"
  !insertmacro EachExtension Dissociate
  DeleteRegKey HKCU "Software\Classes\${RECORD}"
  DeleteRegKey HKCU "${UNINSTALL_KEY}"
  !insertmacro AnnounceAssociations
SectionEnd
