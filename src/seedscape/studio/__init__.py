"""The editor in the browser. Python grows; the page draws and takes input."""
