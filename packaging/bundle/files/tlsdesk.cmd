@"%~dp0runtime\python.exe" -m tlsdesk %*
