"""One module or folder for each command. `dispatch` finds them, so no list names them."""
