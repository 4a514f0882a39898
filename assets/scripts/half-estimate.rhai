// If the map's own estimates are never too high, half of them
// is safe too. See how many more places A* then expands.
fn estimate(state) {
    state.estimate / 2.0
}
