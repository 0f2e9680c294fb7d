@echo off
rem Start paravent from a clone on Windows, installing it into .venv first if need be.
setlocal
set "python=py -3"
%python% -I -c "import sys; sys.exit(sys.version_info < (3, 11))" <nul >nul 2>&1
if not errorlevel 1 goto install
set "python=python"
%python% -I -c "import sys; sys.exit(sys.version_info < (3, 11))" <nul >nul 2>&1
if not errorlevel 1 goto install
echo paravent needs Python 3.11 or later, and none was found. Get it from https://www.python.org/downloads/ 1>&2
goto failed

:install
rem Standard input holds the caller's lines, and standard output is for their answers.
%python% -I "%~dp0tools\install.py" run <nul 1>&2
if errorlevel 1 goto failed
"%~dp0.venv\Scripts\paravent.exe" %*
if not errorlevel 1 exit /b 0
if errorlevel 3 exit /b %errorlevel%

:failed
set status=%errorlevel%
if %status% gtr 2 set status=1
rem A window that a double click opened would close before its error can be read.
if "%~1"=="" pause
exit /b %status%
