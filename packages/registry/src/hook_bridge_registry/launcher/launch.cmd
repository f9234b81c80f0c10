@(
echo off
rem Written by `hook-bridge install`. Commit it, and do not edit it.
rem An entry sets agnos to the registry's folder, goes there, sets agnos_call to the runner's
rem arguments, and calls this file. Each step is a block, which does not run if it is cut short.
rem There are no labels, because cmd can miss one in a file with LF line ends.
setlocal EnableExtensions DisableDelayedExpansion
for %%v in (runner noted script case reply gate words known hooks) do set "agnos_%%v="
if exist "%USERPROFILE%\@POINTER@" call "%USERPROFILE%\@POINTER@"
)
(
for %%f in (hook-bridge-runner.exe) do set "agnos_runner=%%~$PATH:f"
for %%f in (@PROJECT_RUNNER@"%agnos_noted%" "%USERPROFILE%\.local\bin\hook-bridge-runner.exe") do (
  if not defined agnos_runner if not "%%~f"=="" if exist %%f set "agnos_runner=%%~f"
)
)
if defined agnos_runner (
@RUN@
)
(
for /f "tokens=2,4,5" %%a in ("%agnos_call%") do (
  set "agnos_harness=%%a"
  set "agnos_event=%%a:%%b"
  set "agnos_script=%%c"
)
for %%j in ("%agnos%\agnos.json") do set "agnos_size=%%~zj"
set "agnos_why=@WHY@"
set "agnos_state=%LOCALAPPDATA%\hook-bridge\state"
if defined XDG_STATE_HOME set "agnos_state=%XDG_STATE_HOME%\hook-bridge"
)
(
@CHOICES@
)
@REFUSALS@
if exist "%agnos_state%\registries" (
  rem A saved version with the same text knows which gates have hooks.
  cd /d "%agnos_state%\registries"
  for /r %%k in (agnos*.json) do (
    if "%%~zk"=="%agnos_size%" (
      "%SystemRoot%\System32\fc.exe" /b "%agnos%\agnos.json" "%%k" >nul 2>nul
      if not errorlevel 1 set "agnos_known=%%~dpk\gates"
    )
  )
)
if defined agnos_known (
  set agnos_words=
  for /f "usebackq" %%g in ("%agnos_known%") do (
    if "%%g"=="%agnos_event%" set agnos_hooks=1
  )
)
if defined agnos_words (
  rem Without one, these words may declare a hook.
  for %%w in (%agnos_words%) do (
    "%SystemRoot%\System32\find.exe" %%w "%agnos%\agnos.json" >nul 2>nul
    if errorlevel 2 set agnos_hooks=1
    if not errorlevel 1 set agnos_hooks=1
  )
)
if defined agnos_script (
  rem A native script is a hook, and is no filter.
  set "agnos_hooks=%agnos_gate%"
)
if exist "%agnos%\agnos.json" (
  echo %agnos_why% >&2
  if defined agnos_reply (
    if defined agnos_hooks (
      echo %agnos_reply%
      exit 0
    )
  )
)
(
@SILENCES@
exit 0
)
