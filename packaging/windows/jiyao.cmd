@echo off
rem The command, on the Node inside the app.
setlocal
set ELECTRON_RUN_AS_NODE=1
"%~dp0..\Jiyao.exe" "%~dp0..\resources\app.asar\out\main\cli.js" %*
