"""Reading and writing: the container, shipped resources, text streams and delimited rows."""
