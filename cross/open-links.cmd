@echo off
rem Has Windows open sortie:// links with the Sortie.exe beside this file, for this user alone.
set "key=HKCU\Software\Classes\sortie"
reg add "%key%" /f /ve /d "URL:Sortie"
reg add "%key%" /f /v "URL Protocol" /d ""
reg add "%key%\shell\open\command" /f /ve /d "\"%~dp0Sortie.exe\" -- \"%%1\""
pause
