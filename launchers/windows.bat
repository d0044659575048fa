@echo off
rem Double-click to start cardref. The first start installs it into .venv.
setlocal
set "PYTHON=python"
where py >nul 2>nul && set "PYTHON=py -3"
%PYTHON% -c "pass" >nul 2>nul
if errorlevel 1 (
    echo cardref needs Python 3.14. Install it from python.org, and try again.
    pause
    exit /b 2
)
%PYTHON% "%~dp0..\run.py" %*
if errorlevel 1 pause
