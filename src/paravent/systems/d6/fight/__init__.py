"""D6 fights. `moves.apply` takes a `state.Round` to the next, at the `table` and in the simulations of `tactics`."""
