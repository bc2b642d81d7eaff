@echo off
rem Runs Keyhit from an unpacked package.
setlocal DisableDelayedExpansion
set "KEYHIT_JAVA=java"
if defined JAVA_HOME set "KEYHIT_JAVA=%JAVA_HOME:"=%\bin\java.exe"
if defined JAVA_HOME if not exist "%KEYHIT_JAVA%" goto missing
if not defined JAVA_HOME where /q java || goto missing

"%KEYHIT_JAVA%" "@%~dp0..\libexec\jvm.args" -jar "%~dp0..\keyhit-cli.jar" %*
exit /b %ERRORLEVEL%

:missing
>&2 echo error: Keyhit needs Java 17 or later. Put java on the PATH, or set JAVA_HOME.
exit /b 3
