@echo off
rem Runs Keyhit from an unpacked package.
setlocal DisableDelayedExpansion
set "KEYHIT_JAVA=java"
if defined JAVA_HOME set "KEYHIT_JAVA=%JAVA_HOME:"=%\bin\java.exe"
if defined JAVA_HOME if not exist "%KEYHIT_JAVA%" goto missing
if not defined JAVA_HOME where /q java || goto missing

rem Every release answers -fullversion without starting a JVM, as in: openjdk full version "17.0.9+9"
"%KEYHIT_JAVA%" -fullversion 2>&1 | findstr /r /c:"version .1[0-9]*[^0-9]" /c:"version .9[^0-9]" /c:"version .2[0-4][^0-9]" >nul && goto old

"%KEYHIT_JAVA%" "@%~dp0..\libexec\jvm.args" -jar "%~dp0..\keyhit-cli.jar" %*
exit /b %ERRORLEVEL%

:missing
>&2 echo error: Keyhit needs Java 25 or later. Put java on the PATH, or set JAVA_HOME.
exit /b 3

:old
>&2 echo error: Keyhit needs Java 25 or later, and "%KEYHIT_JAVA%" is older. Install a newer one, and set JAVA_HOME to its folder.
exit /b 3
